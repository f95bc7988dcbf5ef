/* Tells what each line of a typed text is. */
#include "import/typed.h"

enum { LONGEST_WRAPPER = 200, LINES_TO_LOOK_AT = 60, LONGEST_LINE = 2000 };

const char *typed_line_end(const struct reading *reading, const char *at)
{
    if (reading->end - at <= LONGEST_LINE)
        return line_end(at, reading->end);
    const char *end = memchr(at, '\n', LONGEST_LINE);
    end = end ? end : memrchr(at + 1, ' ', LONGEST_LINE);
    return end ? end : at + utf8_clip(at, (size_t)(reading->end - at), LONGEST_LINE);
}

/* ---- Quoting and wrappers ---- */

const char *skip_quote_marks(const char *line)
{
    const char *at = skip_spaces(line);
    while (*at == '>')
        at = skip_spaces(at + 1);
    return at;
}

const char *start_of_bare_line(const struct reading *reading, const char *at)
{
    while (at > reading->text && is_one_of(at[-1], "> \t"))
        at--;
    return at == reading->text || at[-1] == '\n' ? at : NULL;
}

bool is_on_quoted_line(const struct reading *reading, const char *at)
{
    return *skip_spaces(find_line_start(reading->text, at)) == '>';
}

const char *wrapper_end(const char *at)
{
    static const char *const tags[] = {"quote",   "pgn", "sgf", "code", "pre",
                                       "spoiler", "b",   "i",   "u",    NULL};
    if (starts_with(at, "**") && at[2] != '*')
        return at + 2;
    if (starts_with(at, "```") || starts_with(at, "~~~")) {
        const char *const name = at + strspn(at, "`~"), *end = name;
        while (is_letter(*end) || (end > name && *end == '-'))
            end++;
        return is_one_of(*skip_spaces(end), "\n") || !*skip_spaces(end) ? end : name;
    }
    if (*at != '[')
        return NULL;
    const char *const name = at + 1 + (at[1] == '/'), *end = name;
    while (is_letter(*end))
        end++;
    if (find_word(tags, name, (size_t)(end - name)) < 0 || !is_one_of(*end, "]= ") ||
        *skip_spaces(end) == '"')
        return NULL;
    while (end - at < LONGEST_WRAPPER && *end && !is_one_of(*end, "]\n"))
        end++;
    return *end == ']' ? end + 1 : NULL;
}

const char *skip_margin(struct reading *reading, const char *at)
{
    for (const char *end; is_one_of(*(at = skip_blanks(at)), ">`~[*"); at = end) {
        end =
            *at == '>' && start_of_bare_line(reading, at) ? skip_quote_marks(at) : wrapper_end(at);
        if (!end || memchr(at, '=', (size_t)(end - at)))
            break;
    }
    reading_look_at(reading, at);
    return at;
}

/* Whether a blank line or a change of quoting lies between the text that ends at `last` and `at`.
 */
static bool stands_apart(const struct reading *reading, const char *last, const char *at)
{
    const char *const end = trim_end(reading->text, last);
    const size_t lines = count_lines(end, (size_t)(at - end));
    if (lines != 1 || end == reading->text)
        return lines > 1 || end == reading->text;
    return is_on_quoted_line(reading, end) != is_on_quoted_line(reading, at);
}

/* ---- The envelope of a message ---- */

static bool is_mail_field(struct importer *importer, const char *at)
{
    const char *const end = words_skip(&importer->words, WORD_MAIL, at + strspn(at, "*"));
    return end && *skip_spaces(end) == ':';
}

/* Two dashes open a signature, alone on a line or before a name. They are a pass too, so it depends
 * on what follows them. Mail programs put a space after the dashes, which people do not type. */
static bool opens_signature(struct importer *importer, const char *at, const char *stop)
{
    struct reading *reading = importer->reading;
    if (!starts_with(at, "--") || (at + 2 < stop && !space_size(at + 2)))
        return false;
    const char *const next = skip_margin(reading, at + 2), *const end =
                                                               typed_line_end(reading, next);
    if (moves_start(importer, next, end) || stones_start(next) ||
        phrase_scan(importer, next, end, GK_WHITE, &(struct closing_phrase){0}))
        return false;
    if (next < stop)
        return starts_capital(next) && !looks_garbled(next);
    const bool may_be_movetext = is_one_of(*next, "-[{;%()*");
    return stop > at + 2 ? !may_be_movetext ||
                               (is_one_of(*next, "(*") && !moves_start(importer, next + 1, end))
                         : !may_be_movetext && next < end && !stands_apart(reading, stop, next);
}

bool envelope_takes(struct importer *importer, const char *at, const char *stop, bool is_apart)
{
    struct typed_key key;
    const bool has_colon = memchr(at, ':', (size_t)(stop - at)) != NULL;
    const bool has_key = has_colon && key_scan(importer, at, stop, &key);
    const bool is_date = has_key && key.meaning.key == KEY_DATE;
    const bool goes_on = importer->seen.in_mail_header && !is_apart &&
                         (has_key ? is_date || key.meaning.key == KEY_OTHER
                                  : at > importer->reading->text + 1 && is_one_of(at[-1], " \t") &&
                                        at[-2] != '>' && !moves_start(importer, at, stop));
    importer->seen.in_mail_header =
        goes_on || (has_colon && is_mail_field(importer, at)) ||
        (is_date &&
         is_mail_field(importer, skip_quote_marks(next_line(stop, importer->reading->end))));
    if (importer->seen.in_mail_header)
        return true;
    const bool opens = opens_signature(importer, at, stop);
    importer->seen.in_signature |=
        opens || (!is_digit(*at) && words_skip(&importer->words, WORD_COURTESY, at));
    importer->seen.has_dashes |= opens;
    return opens;
}

/* ---- Lines ---- */

/* Whether a numbered line starts with a single letter where its move should be, and has nothing
 * else or only stones after that. */
static bool starts_with_cut_move(const char *at, const char *stop)
{
    const char *const number = move_number_end(at, &(uint32_t){0});
    const char *const word = number ? skip_spaces(number) : at;
    if (!number || !is_letter(*word))
        return false;
    const char *const next = skip_spaces(word + 1);
    return next >= stop || (next > word + 1 && stones_start(next));
}

/* Whether the moves of an open game go on here. */
static bool moves_go_on(struct importer *importer, const char *at, const char *stop)
{
    const struct draft *draft = &importer->reading->draft;
    const char *const dotted = move_number_end(at, &(uint32_t){0});
    if (dotted)
        return !is_digit(*dotted) || draft_scan(draft, dotted, &(gk_move){0}) ||
               result_scan(dotted, false, &(enum outcome){OUTCOME_OPEN});
    const char *const number = any_number_end(at, &(uint32_t){0});
    const char *const word = number ? skip_spaces(number) : at + strspn(at, "( ");
    if (word >= stop)
        return !number || draft_scan(draft, *at == '0' ? at : skip_blanks(word), &(gk_move){0});
    return draft_scan(draft, word, &(gk_move){0}) || draft_scan(draft, at, &(gk_move){0}) ||
           is_one_of(*word, "){!?$") || (word > at && *at == '(' && is_digit(*word)) ||
           (is_letter(*word) && looks_garbled(word)) || skip_dots(word) > word + 1 ||
           words_skip(&importer->words, WORD_PASS, word) == trim_end(word, stop) ||
           (number && phrase_scan(importer, word, stop, GK_WHITE, &(struct closing_phrase){0}));
}

/* A title may start with one move, as in "a1-b2 opening survey", if only words follow it and the
 * game below has numbers. A numbered line of words is moves if the next line goes on counting. */
static bool starts_game(struct importer *importer, const char *at, const char *stop)
{
    uint32_t number, next_number;
    const char *const next = skip_margin(importer->reading, stop);
    const char *const next_stop = typed_line_end(importer->reading, next);
    const bool next_counts = any_number_end(next, &next_number) != NULL;
    if (!moves_start(importer, at, stop))
        return move_number_end(at, &number) && next_counts && next_number == number + 1 &&
               moves_start(importer, next, next_stop);
    const char *const move = action_end(importer, at, stop), *const words =
                                                                 move ? skip_spaces(move) : at;
    return !move || words >= stop || skip_letters(words) - words < 2 ||
           strcspn(words, "0123456789{;(\n") < (size_t)(stop - words) ||
           phrase_is_suggested(importer, words, stop, true) ||
           (next_counts ? next_number != 1
                        : next == next_stop || moves_start(importer, next, next_stop));
}

/* Whether the record's closing result stands earlier on the same line. */
static bool is_beside_result(const struct reading *reading, const char *at)
{
    const char *const result = reading->source + reading->record->closing_span.at;
    return reading->record->closing && !memchr(result, '\n', (size_t)(at - result));
}

bool line_starts_game(struct importer *importer, const char *at)
{
    uint32_t number;
    return *at != ';' &&
           (!is_beside_result(importer->reading, at) ||
            (any_number_end(at, &number) && number == 1)) &&
           starts_game(importer, at, typed_line_end(importer->reading, at));
}

static bool starts_header(struct importer *importer, const char *at)
{
    const char *const below = header_rule_end(at);
    if (!below)
        return tag_starts(at) || (*at == '[' && is_letter(at[1]) &&
                                  words_longest(&importer->words, at + 1).key != KEY_OTHER);
    const char *const next = skip_quote_marks(below);
    reading_look_at(importer->reading, next);
    return header_key_end(next, false) || *next == '#' || header_rule_end(next) ||
           (importer->choice.is_declared && next == below);
}

/* The end of a label before moves, such as "Moves:" or the "White:" of "White: c1-b1"; or NULL. */
static const char *label_end(struct importer *importer, const char *at, const char *stop)
{
    const char *const word =
        words_skip(&importer->words, WORD_MOVE | WORD_RECORD | WORD_ANY_SIDE, at);
    if (!word || *skip_spaces(word) != ':')
        return NULL;
    const char *const next = skip_spaces(skip_spaces(word) + 1);
    return (next < stop ? moves_start(importer, next, stop)
                        : words_skip(&importer->words, WORD_MOVE, at) != NULL)
               ? next
               : NULL;
}

static enum line_kind kind_of_words(struct importer *importer, const char *at, const char *stop)
{
    const unsigned title = title_scan(importer, at, stop);
    enum line_kind kind = LINE_PROSE;
    struct typed_key key;
    for (const char *next = at; next < stop && key_scan(importer, next, stop, &key);
         next = key.rest)
        if (key.meaning.kinds & WORD_ANY_SIDE)
            return LINE_PLAYERS;
        else if (kind != LINE_KEYS)
            kind = key.meaning.key == KEY_OTHER ? LINE_OTHER_KEYS : LINE_KEYS;
    return kind == LINE_KEYS || !title ? kind : title & TITLE_RESULT ? LINE_PLAYERS : LINE_TITLE;
}

static bool names_players(struct importer *importer, const char *at, const char *stop)
{
    return kind_of_words(importer, at, stop) == LINE_PLAYERS ||
           title_scan(importer, at, stop) & TITLE_PLAYERS;
}

/* Where a game's moves start on the line that names its players, or NULL. */
static const char *find_moves_on_line(struct importer *importer, const char *at, const char *stop)
{
    static const char number[] = " 1.";
    for (const char *first = at;
         (first = memmem(first, (size_t)(stop - first), number, strlen(number))) != NULL; first++)
        if (action_end(importer, skip_spaces(first + strlen(number)), stop))
            return names_players(importer, at, first) ? first : NULL;
    return NULL;
}

/* Sets the kind of the line, and its end if something else follows on the same line. */
static enum line_kind classify(struct importer *importer, struct typed_line *line,
                               enum line_context context)
{
    const char *const at = line->at, *const stop = line->end, *end;
    struct closing_phrase phrase;
    if (starts_header(importer, at))
        return LINE_HEADER;
    if (header_rule_end(at))
        return LINE_MARKUP;
    if (comment_starts(importer->reading, at) && !(*at == ';' && is_one_of(at[1], "-)")))
        return LINE_COMMENT;
    if ((end = wrapper_end(at)) != NULL) {
        line->end = end;
        return LINE_ENVELOPE;
    }
    const size_t signs = strspn(at, "-=_*#+ ");
    if (at + signs == stop && strspn(at, "-=_*#+") > 2)
        return LINE_ENVELOPE;
    if (memchr(at, ':', (size_t)(stop - at)) && (end = label_end(importer, at, stop)) != NULL) {
        line->end = end;
        return LINE_MARKUP;
    }
    const gk_side turn = context == AMONG_MOVES ? GK_WHITE : GK_NOBODY;
    if (!(is_letter(at[0]) && is_digit(at[1])) && phrase_scan(importer, at, stop, turn, &phrase))
        return phrase.has_words ? LINE_ENDING : LINE_SCORE;
    if (context == AMONG_MOVES && !is_letter(*at) &&
        closing_scan(importer->reading, at, &(enum outcome){OUTCOME_OPEN}) &&
        !starts_with(at, "**"))
        return LINE_SCORE;
    if (starts_capital(at) && !is_digit(at[1]) &&
        (end = find_moves_on_line(importer, at, stop)) != NULL)
        return kind_of_words(importer, at, line->end = end);
    if (context == AMONG_MOVES
            ? moves_go_on(importer, at, stop) || moves_start(importer, at, stop)
            : starts_game(importer, at, stop) ||
                  (context == BELOW_HEADER && (stones_start(at) || starts_with_cut_move(at, stop))))
        return LINE_MOVES;
    return kind_of_words(importer, at, stop);
}

struct typed_line line_next(struct importer *importer, const char *at, enum line_context context)
{
    struct reading *reading = importer->reading;
    const char *const text = skip_margin(reading, at);
    struct typed_line line = {text, typed_line_end(reading, text), LINE_MARKUP,
                              stands_apart(reading, at, text)};
    if (text >= reading->end)
        return line;
    line.kind = envelope_takes(importer, text, line.end, line.is_apart)
                    ? LINE_ENVELOPE
                    : classify(importer, &line, context);
    return line;
}

enum line_kind lines_lead_to(struct importer *importer, const char *at)
{
    struct reading *reading = importer->reading;
    const bool in_mail_header = importer->seen.in_mail_header;
    const bool in_signature = importer->seen.in_signature;
    enum line_kind kind = LINE_PROSE;
    const char *halfway = at;
    if (at < importer->seen.far_from_game)
        return LINE_PROSE;
    for (int i = 0; i < LINES_TO_LOOK_AT && at < reading->end; i++) {
        halfway = i == LINES_TO_LOOK_AT / 2 ? at : halfway;
        const struct typed_line line = line_next(importer, at, BELOW_HEADER);
        bool closed;
        kind = line.kind;
        if (kind == LINE_MOVES || kind == LINE_PLAYERS || kind == LINE_HEADER ||
            importer->seen.in_mail_header)
            break;
        at = kind == LINE_COMMENT ? comment_end(reading, line.at, &closed) : line.end;
    }
    importer->seen.in_mail_header = in_mail_header;
    importer->seen.in_signature = in_signature;
    if (kind == LINE_MOVES || kind == LINE_PLAYERS)
        return kind;
    importer->seen.far_from_game = halfway;
    return LINE_PROSE;
}
