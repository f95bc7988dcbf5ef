/* Tells moves from titles, so that a slip in the first move is an error and is not skipped. */
#include "formats/looks.h"

#include "base/chars.h"

enum { LONGEST_MOVE = 24 };

const char *skip_dots(const char *at)
{
    while (*at == '.' || starts_with(at, "…"))
        at += *at == '.' ? 1 : 3;
    return at;
}

const char *move_number_end(const char *at, uint32_t *number)
{
    const char *const digits_end = scan_number(at, number), *const end =
                                                                skip_dots(skip_spaces(digits_end));
    return digits_end > at && end > skip_spaces(digits_end) ? end : NULL;
}

const char *any_number_end(const char *at, uint32_t *number)
{
    const char *const dotted = move_number_end(at, number), *const end = scan_number(at, number);
    if (dotted || end == at)
        return dotted;
    return is_one_of(*end, "):") ? end + 1 : !*end || skip_blanks(end) > end ? end : NULL;
}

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
        const char *const target =
            at + first +
            (sign ? sign : first == 2 && !is_cell(at + 2) && !is_cell(at + 1) && !is_letter(at[2]));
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
    const char *const digits = at + is_letter(*at), *const end =
                                                        scan_number(digits, &(uint32_t){0});
    return digits > at && end > digits && end - digits <= 2 && !is_alnum(*end);
}

bool stones_start(const char *at)
{
    const char *const number = any_number_end(at, &(uint32_t){0}), *const word =
                                                                       number ? skip_spaces(number)
                                                                              : at;
    const char *const result = result_scan(at, true, &(enum outcome){OUTCOME_OPEN});
    if (result && is_one_of(*skip_spaces(result), "\n{"))
        return true;
    const char *const next = skip_blanks(word + word_size(word));
    const bool is_stone =
        looks_like_point(word) || starts_with_word(word, "pass") || (number && *word == '0');
    return is_stone && (number || !*next || looks_like_point(next) ||
                        result_scan(next, true, &(enum outcome){OUTCOME_OPEN}));
}

static bool starts_action(struct reading *reading, const char *at, const char *end)
{
    const struct line *line = &reading->usual_start;
    gk_move written;
    gk_text_clear(&reading->scratch);
    if (spelling_covers(reading->spelling, line->game) &&
        spelling_read(reading->spelling, &reading->matcher, at, end, &reading->scratch))
        return true;
    return looks_like_action(at) || (!dash_size(at) && line->game->scan(line->state, at, &written));
}

/* Whether more than half the words of a line, numbers aside, are moves or their cells. */
static bool is_mostly_moves(struct reading *reading, const char *at, const char *stop,
                            const char *end)
{
    enum { WORDS_TO_TELL = 12 };
    const bool points = reading->usual_start.game->point_moves;
    unsigned words = 0, moves = 0;
    for (size_t size;
         words < WORDS_TO_TELL && (at = skip_spaces(at)) < stop && (size = word_size(at)) != 0;
         at += size) {
        if (any_number_end(at, &(uint32_t){0}) == at + size)
            continue;
        words++;
        moves += starts_action(reading, at, end) || (is_cell(at) && !is_alnum(at[2])) ||
                 (points && words == 1 && size <= 3 && is_upper(*at) &&
                  strcspn(at, "0123456789?") < size);
    }
    return words > 1 && moves * 2 > words;
}

bool moves_start(struct reading *reading, const char *at, const char *end)
{
    const struct game *game =
        reading->draft.default_game ? reading->draft.default_game : game_default();
    if (reading->usual_start.game != game && !reading_usual_start(reading, game)) {
        reading->scratch.failed = true;
        return false;
    }
    const char *const stop = line_end(at, end);
    const char *word = move_number_end(at, &(uint32_t){0});
    enum outcome outcome;
    if (!word) {
        word = any_number_end(at, &(uint32_t){0});
        return starts_action(reading, at, end) ||
               (word && starts_action(reading, skip_spaces(word), end)) ||
               is_mostly_moves(reading, at, stop, end);
    }
    word = skip_blanks(word);
    if (is_one_of(*word, "{;%") || starts_with(word, "--") || result_scan(word, false, &outcome))
        return true;
    /* A numbered line is a title only if none of its first words is an action. */
    for (int words = 0; words < 4 && *word && (!words || word < stop); words++) {
        if (starts_action(reading, word, end))
            return true;
        word = skip_blanks(word + strcspn(word, " \t\n"));
    }
    return false;
}
