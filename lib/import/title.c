/* Reads a title, such as "Round 7: A - B" or "Paris Open, A vs B, 2003-04-12, 1-0". A title is a
 * list of pieces. Those that are understood become header keys, and the others are set aside. */
#include "header/date.h"
#include "import/typed.h"

enum { MOST_WORDS_OF_A_NAME = 4, LONGEST_TITLE = 300, LONGEST_DATE = 32 };

struct slice {
    const char *at, *end;
};

struct title {
    struct importer *importer;
    const char *stop;
    bool takes;        /* it gives the draft what it finds */
    bool is_announced; /* a round or a label has said that two players come next */
    unsigned parts;    /* enum title_part */
};

/* Whether the header lacks the key, or has just this value. */
static bool admits(const struct title *title, enum key key, struct slice value)
{
    const char *const given = record_value(title->importer->reading->record, key);
    return !given || !value.at || same_slice(value.at, (size_t)(value.end - value.at), given);
}

static void take(const struct title *title, enum key key, struct slice value)
{
    if (!title->takes || !value.at)
        return;
    if (key == KEY_RESULT || admits(title, key, value))
        key_take_value(title->importer, key, value.at, value.end);
    else
        aside_note(title->importer, value.at, value.end);
}

static const char *skip_separators(const char *at, const char *stop)
{
    for (const char *end; (at = skip_spaces(at)) < stop; at = end) {
        const bool is_forfeit = *at == '-' && is_one_of(at[1], "/:+");
        end = *at == '[' ? wrapper_end(at) : at + (is_one_of(*at, ",:;|.#=*_") ? 1 : dash_size(at));
        if (!end || end == at || is_forfeit || memchr(at + 1, '=', (size_t)(end - at - 1)))
            break;
    }
    return at;
}

static bool ends_piece(const struct title *title, const char *at)
{
    const char *const next = skip_spaces(at);
    return next >= title->stop || is_one_of(*next, ",:;|.#=*_()[") ||
           (next > at && dash_size(next));
}

const char *player_name_end(struct importer *importer, const char *at, const char *stop,
                            bool is_announced)
{
    const char *end = NULL;
    for (int words = 0; words < MOST_WORDS_OF_A_NAME && at < stop && !is_digit(*at); words++) {
        const char *word = skip_letters(at);
        const bool is_initial = utf8_length(at, (size_t)(word - at)) == 1 && starts_capital(at);
        for (size_t sign;
             word > at &&
             (sign = starts_with(word, "’") ? strlen("’") : is_one_of(*word, "-'_")) != 0 &&
             skip_letters(word + sign) > word + sign;)
            word = skip_letters(word + sign);
        const struct known_word known = words_find(&importer->words, at, word);
        const bool is_common =
            known.key != KEY_OTHER ||
            known.kinds & (WORD_OCCASION | WORD_VERSUS | WORD_MOVE | WORD_BOARD | WORD_COMMENT |
                           WORD_RECORD | WORD_PLAYER | WORD_COURTESY) ||
            (!words && known.kinds & (WORD_TIME | WORD_NUMBER));
        if (word == at || (is_common && !is_initial))
            return known.kinds & WORD_OCCASION ? NULL : end;
        if (starts_capital(at) || (is_announced && !words))
            end = word += is_initial && *word == '.';
        else if (!(known.kinds & WORD_NAME_PARTICLE))
            break;
        if ((at = skip_spaces(word)) > word + space_size(word))
            break;
    }
    return end;
}

struct title_player {
    struct slice name, rating;
    struct slice remark; /* in brackets, such as a club */
    gk_side side;
};

/* Reads a name such as "Ann Lee", "Lee, Ann" if it `has_comma`, "Ann (1500)" or "Ann (White)". */
static const char *scan_player(const struct title *title, const char *at, bool has_comma,
                               struct title_player *player)
{
    struct importer *importer = title->importer;
    const char *end = player_name_end(importer, at, title->stop, title->is_announced);
    if (end && has_comma)
        end = *end == ',' ? player_name_end(importer, skip_spaces(end + 1), title->stop, false)
                          : NULL;
    *player = (struct title_player){{at, end}, .side = GK_NOBODY};
    const char *const open = end ? skip_spaces(end) : NULL;
    const char *const close = open && open < title->stop && *open == '('
                                  ? memchr(open, ')', (size_t)(title->stop - open))
                                  : NULL;
    if (!close)
        return end;
    const struct known_word word = words_longest(&importer->words, open + 1);
    const char *const digits = word.kinds & WORD_RATING ? skip_spaces(word.end) : open + 1;
    if (word.end == close && word.kinds & WORD_ANY_SIDE)
        player->side = side_of_kinds(word.kinds);
    else if (is_digit(*digits) && skip_letters(digits) == close)
        player->rating = (struct slice){digits, close};
    else if (title->is_announced && starts_capital(open + 1) && !word.end)
        player->remark = (struct slice){open, close + 1};
    else
        return end;
    return close + 1;
}

void title_report_guess(struct importer *importer, gk_severity severity, struct span span)
{
    gk_record *record = importer->reading->record;
    finding_hint(
        record,
        record_report_as(
            record, CODE_ASSUMED_PLAYERS, severity, span,
            "these are taken for the names of the players, and %.*s for White",
            QUOTED_STRING(record->known[KEY_WHITE] ? record_value(record, KEY_WHITE) : "")),
        "lines such as 'White: Name' above the moves leave no doubt");
}

static void take_players(const struct title *title, const struct title_player *first, bool is_sure,
                         struct slice whole)
{
    const gk_record *record = title->importer->reading->record;
    const bool swaps = first[0].side == GK_BLACK || first[1].side == GK_WHITE;
    const struct title_player *white = &first[swaps], *black = &first[!swaps];
    const char *const game = record_value(record, KEY_GAME);
    const struct game *played = game ? game_find(game) : title->importer->reading->usual_start.game;
    const bool is_known = record->known[KEY_WHITE] || record->known[KEY_BLACK];
    if (!admits(title, KEY_WHITE, white->name) || !admits(title, KEY_BLACK, black->name)) {
        aside_note(title->importer, whole.at, whole.end);
        return;
    }
    take(title, KEY_WHITE, white->name);
    take(title, KEY_WHITE_RATING, white->rating);
    take(title, KEY_BLACK, black->name);
    take(title, KEY_BLACK_RATING, black->rating);
    for (const struct title_player *player = first; player < first + 2; player++)
        if (player->remark.at)
            aside_note(title->importer, player->remark.at, player->remark.end);
    /* Where Black starts, people list the players in either order. */
    const bool white_starts = played && played->first == GK_WHITE;
    if (!is_known && white->side == black->side && (!is_sure || !white_starts))
        title_report_guess(title->importer, white_starts ? GK_NOTE : GK_WARNING,
                           span_of(&title->importer->reading->draft, whole.at, whole.end));
}

/* The end of a score or a sign for a forfeit that is all of a piece, or NULL. */
static const char *result_end(const struct title *title, const char *at)
{
    struct closing_phrase phrase;
    const char *end = at;
    while (end < title->stop && !(is_one_of(*end, ",|") && !is_digit(end[1])))
        end++;
    return phrase_scan_value(title->importer, at, end, &phrase) &&
                   (phrase.score || !phrase.has_words)
               ? trim_end(at, end)
               : NULL;
}

/* What stands between the names of two players. */
struct title_pairing {
    const char *end;    /* or NULL */
    struct slice score; /* as in "Ann 1-0 Bo" */
    bool is_sure;       /* that it joins two opponents */
};

static struct title_pairing scan_pairing(const struct title *title, const char *name_end)
{
    struct known_words *words = &title->importer->words;
    const char *const at = skip_spaces(name_end);
    const char *end = words_skip(words, WORD_VERSUS, at);
    if (end && at > name_end)
        return (struct title_pairing){end, .is_sure = true};
    if (is_digit(*at) || starts_with(at, "½")) {
        end = result_scan(at, false, &(enum outcome){OUTCOME_OPEN});
        return (struct title_pairing){end, {at, end}, true};
    }
    end = dash_size(at) ? at + dash_size(at) : NULL;
    if (!end && title->is_announced && at > name_end)
        end = is_one_of(*at, "/:") ? at + 1 : words_skip(words, WORD_AND, at);
    return (struct title_pairing){end, .is_sure = false};
}

/* In the second place, "bye" is no greeting. */
static const char *scan_opponent(const struct title *title, const char *at, bool has_comma,
                                 struct title_player *player)
{
    const char *const end = skip_letters(at);
    if (!same_slice(at, (size_t)(end - at), "bye"))
        return scan_player(title, at, has_comma, player);
    *player = (struct title_player){{at, end}, .side = GK_NOBODY};
    return end;
}

static const char *scan_players(struct title *title, const char *at, bool has_commas)
{
    struct title_player players[2];
    struct title announced = *title;
    announced.is_announced = true;
    const char *end = scan_player(&announced, at, has_commas, &players[0]);
    const struct title_pairing pairing =
        end ? scan_pairing(title, end) : (struct title_pairing){.end = NULL};
    /* Only a word such as "vs" makes names of words that have no capitals. */
    const struct title *const rules = pairing.is_sure && !pairing.score.at ? &announced : title;
    if (!pairing.end || scan_player(rules, at, has_commas, &players[0]) != end ||
        !(end = scan_opponent(rules, skip_spaces(pairing.end), has_commas, &players[1])))
        return NULL;
    const bool has_score = result_end(title, skip_spaces(end)) != NULL;
    if (!ends_piece(title, end) && !has_score)
        return NULL;
    /* In "Ann and Bo", nothing says that the first has White. */
    const bool is_sure =
        pairing.is_sure || has_score || (title->is_announced && !is_letter(pairing.end[-1]));
    if (title->takes)
        take_players(title, players, is_sure, (struct slice){at, end});
    take(title, KEY_RESULT, pairing.score);
    title->parts |= TITLE_PLAYERS | (pairing.score.at ? TITLE_RESULT : 0);
    return end;
}

/* After a round, "Ann-Bo" is taken for two names, though it may be one. */
static const char *scan_joined_players(struct title *title, const char *at)
{
    const char *const dash = skip_letters(at), *const end = skip_letters(dash + (*dash == '-'));
    if (!(title->parts & TITLE_ROUND) || *dash != '-' || !starts_capital(dash + 1) ||
        player_name_end(title->importer, at, title->stop, false) != end || !ends_piece(title, end))
        return NULL;
    const struct title_player players[] = {{{at, dash}, .side = GK_NOBODY},
                                           {{dash + 1, end}, .side = GK_NOBODY}};
    if (title->takes)
        take_players(title, players, false, (struct slice){at, end});
    title->parts |= TITLE_PLAYERS;
    return end;
}

/* A word with its number, such as "Round 7", "Rd. 7", "R7", "Ronde n° 7", "7e ronde" or "7. Runde".
 */
struct numbered_word {
    struct known_word word;
    struct slice number; /* it may be empty */
    const char *end;
};

static struct numbered_word scan_numbered_word(struct known_words *words, const char *at)
{
    struct slice number = {at, scan_number(at, &(uint32_t){0})};
    if (number.end > at) {
        const struct known_word word = words_longest(
            words, skip_spaces(*number.end == '.' ? number.end + 1 : skip_letters(at)));
        return (struct numbered_word){word, number, word.end};
    }
    const struct known_word word = *at == 'R' && is_digit(at[1])
                                       ? (struct known_word){at + 1, 0, KEY_ROUND}
                                       : words_longest(words, at);
    if (!word.end)
        return (struct numbered_word){word, number, NULL};
    const char *const sign = words_skip(words, WORD_NUMBER, skip_spaces(word.end));
    const char *const before = sign ? sign : word.end;
    number.at = skip_spaces(before + (*before == '.'));
    number.end = scan_number(number.at, &(uint32_t){0});
    if (number.end > number.at && *number.end == '.' && is_digit(number.end[1]))
        number.end = scan_number(number.end + 1, &(uint32_t){0});
    return (struct numbered_word){word, number, number.end > number.at ? number.end : word.end};
}

/* Reads the round, the board, or a label such as "Game 2:" or "Players:". */
static const char *scan_label(struct title *title, const char *at)
{
    const bool in_brackets = *at == '(';
    const struct numbered_word label =
        scan_numbered_word(&title->importer->words, at + in_brackets);
    const bool has_number = label.number.end > label.number.at;
    const bool is_round = has_number && label.word.key == KEY_ROUND;
    const bool is_board = has_number && label.word.kinds & WORD_BOARD;
    const bool announces =
        label.word.kinds & (WORD_RECORD | WORD_PLAYER) && *skip_spaces(label.end) == ':';
    if ((!is_round && !is_board && !announces) || (in_brackets && *label.end != ')'))
        return NULL;
    if (!ends_piece(title, label.end) &&
        !words_skip(&title->importer->words, WORD_OCCASION, skip_spaces(label.end)) &&
        !player_name_end(title->importer, skip_spaces(label.end), title->stop, false))
        return NULL;
    if (is_round)
        take(title, KEY_ROUND, label.number);
    if (is_board && title->takes)
        key_take_board(
            title->importer, label.number.at, label.number.end,
            span_of(&title->importer->reading->draft, label.number.at, label.number.end));
    title->parts |= is_round ? TITLE_ROUND : 0;
    title->is_announced = true;
    return label.end + in_brackets;
}

static const char *scan_result(struct title *title, const char *at)
{
    const char *const end = title->parts & TITLE_PLAYERS && !(title->parts & TITLE_RESULT)
                                ? result_end(title, at)
                                : NULL;
    if (end)
        take(title, KEY_RESULT, (struct slice){at, end});
    title->parts |= end ? TITLE_RESULT : 0;
    return end;
}

/* Reads any other piece. It is the date if players are named too, since a letter may have a date of
 * its own. */
static const char *scan_other(const struct title *title, const char *at, bool names_players)
{
    const char *end = at + 1;
    while (end < title->stop && !is_one_of(*end, ",;|") && !(*end == ':' && !is_digit(end[1])) &&
           !(end[-1] == ' ' && dash_size(end) && end[dash_size(end)] == ' '))
        end++;
    const struct slice piece = {at, trim_end(at, end)};
    char text[LONGEST_DATE + TEXT_SLACK] = "";
    struct date date = {0};
    if (piece.end - at < LONGEST_DATE)
        memcpy(text, at, (size_t)(piece.end - at));
    const enum date_kind kind = date_parse(text, false, &date);
    if (names_players && (kind == DATE_AMBIGUOUS || (kind == DATE_EXACT && date.day)))
        take(title, KEY_DATE, piece);
    else if (title->takes)
        aside_loose(title->importer, at, piece.end, false);
    return end;
}

static unsigned read_title(struct title *title, const char *at, bool names_players)
{
    /* The games of a list may be numbered. */
    const char *const number = move_number_end(at, &(uint32_t){0});
    if (number && scan_players(&(struct title){title->importer, title->stop, .takes = false},
                               skip_spaces(number), false))
        at = number;
    /* In "Lee, Ann - Roy", the first name is not just Ann. */
    for (bool follows_name = false; (at = skip_separators(at, title->stop)) < title->stop;) {
        const char *end = scan_label(title, at);
        if (!end && !follows_name && !(title->parts & TITLE_PLAYERS) &&
            !(end = scan_players(title, at, true)) && !(end = scan_players(title, at, false)))
            end = scan_joined_players(title, at);
        end = end ? end : scan_result(title, at);
        const char *const name =
            end ? NULL : player_name_end(title->importer, at, title->stop, false);
        follows_name = name && *name == ',';
        at = end ? end : scan_other(title, at, names_players);
    }
    return title->parts;
}

/* The title may be the next game's, so the record that is being read must have no say. */
unsigned title_scan(struct importer *importer, const char *at, const char *stop)
{
    gk_record *const record = importer->reading->record;
    if (stop - at > LONGEST_TITLE)
        return 0;
    importer->reading->record = NULL;
    const unsigned parts = read_title(&(struct title){importer, stop, .takes = false}, at, false);
    importer->reading->record = record;
    return parts;
}

void title_take(struct importer *importer, const char *at, const char *stop)
{
    read_title(&(struct title){importer, stop, .takes = true}, at,
               title_scan(importer, at, stop) & TITLE_PLAYERS);
}

bool title_has_result_below(struct importer *importer, const struct typed_line *line)
{
    if (line->kind != LINE_TITLE ||
        title_scan(importer, line->at, line->end) != (TITLE_ROUND | TITLE_PLAYERS))
        return false;
    const char *const next = skip_margin(importer->reading, line->end);
    struct closing_phrase phrase;
    return phrase_scan(importer, next, typed_line_end(importer->reading, next), GK_NOBODY,
                       &phrase) &&
           phrase.outcome != OUTCOME_OPEN;
}
