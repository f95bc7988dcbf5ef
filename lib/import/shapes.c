/* Tells moves from other text, so that a move with a slip in it is an error and is not set aside.
 */
#include "header/date.h"
#include "import/typed.h"

enum { LONGEST_MOVE = 24, LONGEST_GARBLED = 8 };

static size_t word_size(const char *at)
{
    size_t size = 0;
    while (size <= LONGEST_MOVE && at[size] && at[size] != '\n' && !space_size(at + size))
        size++;
    return size;
}

static bool is_cell(const char *at)
{
    return is_one_of(to_lower(at[0]), "abcdefgh") && is_one_of(at[1], "12345678");
}

static bool may_be_cell(const char *at)
{
    return (is_alnum(at[0]) || at[0] == '?') && (is_alnum(at[1]) || is_one_of(at[1], "?|!"));
}

static size_t sign_size(const char *at)
{
    return is_one_of(*at, "xX*+") ? 1 : dash_size(at);
}

bool looks_like_action(const char *at)
{
    const size_t size = word_size(at);
    if (size < 3 || size > LONGEST_MOVE)
        return false;
    if (strspn(at, "?") == size ||
        (is_letter(at[0]) && is_digit(at[1]) && (sign_size(at + 2) || at[2] == '#')))
        return true;
    for (size_t first = 1; first <= 3 && first < size; first++) {
        const size_t sign = sign_size(at + first);
        const bool has_odd_sign =
            first == 2 && !is_cell(at + 2) && !is_cell(at + 1) && !is_letter(at[2]);
        const char *const target = at + first + (sign ? sign : has_odd_sign);
        if (target + 2 > at + size || is_alnum(target[2]) || !may_be_cell(target))
            continue;
        if (sign ? is_cell(target) || (*at == '?' && may_be_cell(at))
                 : first == 2 && is_cell(at) && is_cell(target))
            return true;
    }
    return false;
}

bool looks_like_point(const char *at)
{
    at += is_one_of(*at, "BWbw") && at[1] == ':' ? 2 : 0;
    const char *const digits = at + is_letter(*at);
    const char *const end = scan_number(digits, &(uint32_t){0});
    return digits > at && end > digits && end - digits <= 2 && !is_alnum(*end);
}

bool looks_garbled(const char *at)
{
    const size_t size = word_size(at);
    bool has_letter = false;
    for (size_t i = 0; i < size; i++)
        has_letter |= is_letter(at[i]);
    const size_t doubt = strcspn(at, "?\n");
    return *at == '?' || (size <= LONGEST_GARBLED && has_letter &&
                          (strcspn(at, "0123456789\n") < size || doubt + 1 < size));
}

bool looks_like_date(const char *text)
{
    enum { SERIAL_DIGITS = 5, SHORTEST_MONTH = 3 };
    const char *const first = skip_letters(text), *const second = first + strspn(first, "-/.: ");
    const char *const end = skip_letters(second);
    const size_t digits = strspn(text, "0123456789");
    if (!text[digits])
        return digits == SERIAL_DIGITS;
    if (date_parse(text, false, &(struct date){0}) != DATE_WRONG)
        return digits || is_letter(*text);
    if (first == text || end == second || (*end && !is_one_of(*end, "-/.:")))
        return false;
    /* As in 01-Jan, janv.-00, 01/02 and 01:00:00. */
    if (digits && is_digit(*second))
        return *end || (digits == 2 && *text == '0') || (*first == ':' && end - second == 2);
    return *first != ' ' && (digits ? end - second >= SHORTEST_MONTH
                                    : is_digit(*second) && first - text >= SHORTEST_MONTH);
}

const char *action_end(struct importer *importer, const char *at, const char *stop)
{
    struct reading *reading = importer->reading;
    const struct game *game = game_default();
    const char *end = spelling_covers(reading->spelling, game)
                          ? spelling_read(reading->spelling, &reading->matcher, at, stop,
                                          reading_scratch(reading))
                          : NULL;
    end = end || dash_size(at) ? end : game->scan_blind(at, &(gk_move){0});
    return end || !looks_like_action(at) ? end : at + strcspn(at + 1, " \t\n();") + 1;
}

const char *any_move_end(struct importer *importer, const char *at, const char *stop)
{
    const char *const end = action_end(importer, at, stop);
    if (end || dash_size(at))
        return end ? end : game_default()->scan_blind(at, &(gk_move){0});
    return looks_like_point(at)   ? scan_number(at + strcspn(at, "0123456789"), &(uint32_t){0})
           : to_lower(*at) == 'p' ? words_skip(&importer->words, WORD_PASS, at)
                                  : NULL;
}

bool stones_start(const char *at)
{
    const char *const number = any_number_end(at, &(uint32_t){0});
    const char *const word = number ? skip_spaces(number) : at;
    const char *const next = skip_spaces(word + word_size(word));
    const bool is_stone = looks_like_point(word) || same_slice(word, word_size(word), "pass") ||
                          (*word == '0' && !is_alnum(word[1]));
    return is_stone && (number || !*next || is_one_of(*next, "\n{(") || looks_like_point(next) ||
                        result_scan(next, true, &(enum outcome){OUTCOME_OPEN}));
}

/* A move of the game that a record with no header is of, or an action. */
static bool starts_move(struct importer *importer, const char *at, const char *stop)
{
    const struct line *start = &importer->reading->usual_start;
    return action_end(importer, at, stop) || (start->game->point_moves && !dash_size(at) &&
                                              start->game->scan(start->state, at, &(gk_move){0}));
}

/* Whether more than half the words of a line, numbers aside, are moves or their cells. */
static bool is_mostly_moves(struct importer *importer, const char *at, const char *stop)
{
    enum { WORDS_TO_TELL = 12 };
    const bool has_points = importer->reading->usual_start.game->point_moves;
    unsigned words = 0, moves = 0;
    for (size_t size;
         words < WORDS_TO_TELL && (at = skip_spaces(at)) < stop && (size = word_size(at)) != 0;
         at += size) {
        if (any_number_end(at, &(uint32_t){0}) == at + size)
            continue;
        words++;
        moves += starts_move(importer, at, stop) || (is_cell(at) && !is_alnum(at[2])) ||
                 (has_points && words == 1 && is_upper(*at) && looks_garbled(at));
    }
    return words > 1 && moves * 2 > words;
}

bool moves_start(struct importer *importer, const char *at, const char *stop)
{
    enum { WORDS_TO_TELL = 4 };
    const char *word = skip_dots(at) > at + 1 ? skip_dots(at) : move_number_end(at, &(uint32_t){0});
    if (!word) {
        word = any_number_end(at, &(uint32_t){0});
        return starts_move(importer, at, stop) ||
               (word && starts_move(importer, skip_spaces(word), stop)) ||
               is_mostly_moves(importer, at, stop);
    }
    word = skip_blanks(word);
    word = skip_dots(word) > word + 1 ? skip_blanks(skip_dots(word)) : word; /* "1. ... a8-b7" */
    if (is_one_of(*word, "{;%") || starts_with(word, "--") ||
        result_scan(word, false, &(enum outcome){OUTCOME_OPEN}))
        return true;
    /* A numbered line is a title only if none of its first words is a move. */
    for (int words = 0; words < WORDS_TO_TELL && *word && (!words || word < stop); words++) {
        if (starts_move(importer, word, stop > word ? stop : word))
            return true;
        word = skip_blanks(word + word_size(word));
    }
    return false;
}
