/* Reads the moves of gkr and pgn, with their numbers, glyphs, variations and result. */
#include "formats/native/native.h"
#include "record/comment.h"
#include "rules/point.h"

/* ---- Numbers ---- */

const char *skip_dots(const char *at)
{
    while (*at == '.' || (*at & 0x80 && starts_with(at, "…")))
        at += *at == '.' ? 1 : 3;
    return at;
}

const char *move_number_end(const char *at, uint32_t *number)
{
    const char *const digits_end = scan_number(at, number), *const dots = skip_spaces(digits_end);
    const char *const end = skip_dots(dots);
    return digits_end > at && end > dots ? end : NULL;
}

const char *any_number_end(const char *at, uint32_t *number)
{
    const char *const dotted = move_number_end(at, number);
    if (dotted || !is_digit(*at))
        return dotted;
    const char *const end = scan_number(at, number);
    return is_one_of(*end, "):") ? end + 1 : !*end || skip_blanks(end) > end ? end : NULL;
}

static bool is_ellipsis(const char *number_end)
{
    return number_end[-1] != '.' || number_end[-2] == '.';
}

static const char *read_number(struct draft *draft, const char *at)
{
    uint32_t number;
    const char *end = move_number_end(at, &number);
    const bool ellipsis = end && is_ellipsis(end);
    /* With no dot, a zero is a move in Pente, and a bracket may close a variation. */
    if (!end && (*at == '0' || !(end = any_number_end(at, &number)) ||
                 (end[-1] == ')' && draft_depth(draft))))
        return NULL;
    draft_number(draft, number, ellipsis, span_of(draft, at, end));
    return end;
}

bool numbers_start_again(const struct reading *reading, const char *at, bool is_apart)
{
    const struct draft *draft = &reading->draft;
    uint32_t number;
    const char *const end = any_number_end(at, &number);
    return end && number == 1 && !(move_number_end(at, &number) && is_ellipsis(end)) &&
           !result_scan(at, false, &(enum outcome){OUTCOME_OPEN}) && !draft_depth(draft) &&
           draft_ply(draft) > (is_apart ? 1 : 2) &&
           !(draft_position(draft) && draft_position(draft)->number == 1);
}

/* ---- Results ---- */

/* Whether a move, a note, a result, or a number that does not start a game, comes next. */
static bool moves_go_on(const char *at)
{
    uint32_t number;
    return is_one_of(*at, "?({*") || result_scan(at, false, &(enum outcome){OUTCOME_OPEN}) ||
           (is_letter(*at) && is_digit(at[1])) || (move_number_end(at, &number) && number > 1);
}

/* A star before a lone cell or OUT belongs to a deployment whose start was misread. If it ended the
 * record, the rest of the game would become another. */
static bool is_deploying_star(const struct reading *reading, const char *star)
{
    const gk_record *record = reading->record;
    const bool has_stopped = record->started && !draft_position(&reading->draft);
    const char *next = skip_spaces(star + 1);
    next = has_stopped && *next == '\n' ? skip_spaces(next + 1) : next;
    const char *const before = trim_end(reading->text, star);
    const bool follows_cell =
        before - reading->text >= 2 && is_letter(before[-2]) && is_digit(before[-1]);
    if (record_item(record, record->item_count - 1)->kind == ITEM_WORD)
        return is_letter(*skip_spaces(star + 1)) || *skip_spaces(star + 1) & 0x80 ||
               (follows_cell && moves_go_on(next));
    if (record->game->point_moves || !is_letter(*next))
        return false;
    return starts_with_word(next, "out") ||
           (is_digit(next[1]) && !is_alnum(next[2]) && !is_one_of(next[2], "*#") &&
            !dash_size(next + 2) && !starts_with(next + 2, "×")) ||
           (is_digit(next[1]) && next == star + 1 && star > reading->start && is_alnum(star[-1]));
}

const char *closing_scan(const struct reading *reading, const char *at, enum outcome *outcome)
{
    const gk_record *record = reading->record;
    if (*at == '?') { /* pente.org's open result */
        const struct entry *stated = record_entry(record, KEY_RESULT);
        const char *const next = skip_blanks(at + 1);
        *outcome = OUTCOME_OPEN;
        return stated && stated->typed_value && same(stated->typed_value, "?") &&
                       at > reading->text && is_one_of(at[-1], " \n") &&
                       (next >= reading->end || tag_starts(next))
                   ? at + 1
                   : NULL;
    }
    /* In *1-0*, the stars are marks for emphasis. */
    const char *const inner =
        *at == '*' && at[1] != '*' ? result_scan(at + 1, true, outcome) : NULL;
    if (*at == '*' && ((inner && *inner == '*') || is_deploying_star(reading, at)))
        return NULL;
    const char *const end = result_scan(at, record->game->count || !record->started, outcome);
    if (end && UNLIKELY(record->typed & TYPED_BLACK_FIRST) && is_digit(*at))
        *outcome = outcome_swapped(*outcome);
    return end;
}

void closing_take(struct reading *reading, const char *at, const char *end, enum outcome outcome)
{
    gk_record *record = reading->record;
    const struct span span = span_of(&reading->draft, at, end);
    if (!record->closing || record->closing_outcome == OUTCOME_OPEN ||
        (record->closing_outcome == outcome && at[1] == '+'))
        draft_result(&reading->draft, at, span.size, outcome, span);
    else if (record->closing_outcome != outcome && outcome != OUTCOME_OPEN)
        record_report(record, CODE_RESULT_MISMATCH, span,
                      "the result is given as %s, and here as %s", record->closing,
                      outcome_text(outcome));
}

/* At the end of a variation, a result is only a remark. */
static enum token read_result(struct reading *reading, const char *at, const char *end,
                              enum outcome outcome)
{
    struct draft *draft = &reading->draft;
    const gk_record *record = reading->record;
    if (draft_depth(draft) && *comments_skip(reading, end) == ')') {
        draft_comment(draft, at, (size_t)(end - at), span_of(draft, at, end), 0);
        return TOKEN_READ;
    }
    if (span_of(draft, at, end).at == record->begin && !(record->typed & TYPED_IN_CELLS))
        draft_fault(draft, (struct fault){.code = CODE_SYNTAX}, span_of(draft, at, end),
                    "this result follows no moves and no header");
    closing_take(reading, at, end, outcome);
    return TOKEN_LAST;
}

/* ---- Moves and glyphs ---- */

static const char *read_club_move(struct reading *reading, const char *at)
{
    gk_text *text = reading_scratch(reading);
    const char *const end =
        spelling_read(reading->spelling, &reading->matcher, at, reading->end, text);
    if (text_seal(text) && end)
        draft_spelled(&reading->draft, text->data, span_of(&reading->draft, at, end), GK_NOBODY,
                      (struct span){0});
    return end;
}

static const char *read_glyph(struct draft *draft, const char *at)
{
    unsigned glyph;
    const char *end = glyph_scan(at, &glyph);
    if (end) {
        draft_glyph(draft, glyph, span_of(draft, at, end), *at == '$' ? ITEM_NUMERIC : 0);
    } else if (is_one_of(*at, "!?$")) {
        end = *at == '$' ? scan_number(at + 1, &(uint32_t){0}) : at + strspn(at, "!?");
        draft_fault(draft, (struct fault){.code = CODE_SYNTAX}, span_of(draft, at, end),
                    "'%.*s' is no glyph: there are ! ? !! ?? !? ?! and $0 to $255",
                    QUOTED(at, (size_t)(end - at)));
    }
    return end;
}

/* Reads a number, a glyph or a move, and gives its end; or NULL if the word is none of them. */
static const char *read_word(struct reading *reading, const char *at)
{
    struct draft *draft = &reading->draft;
    const char *end;
    gk_move written = 0;
    if (is_digit(*at) && (end = read_number(draft, at)) != NULL)
        return end;
    if (!is_letter(*at) && (end = skip_dots(at)) > at + 1)
        return end; /* as in "12. ... a8-b7" */
    if (spelling_covers(reading->spelling, reading->record->game) &&
        (end = read_club_move(reading, at)) != NULL)
        return end;
    if (!is_letter(*at) && (end = read_glyph(draft, at)) != NULL)
        return end;
    if (UNLIKELY(*at == 'Z') && at[1] == '0' && !is_alnum(at[2]) && draft_depth(draft)) {
        static const char pass[2 + TEXT_SLACK] = "--"; /* chess programs write a null move as Z0 */
        draft_spelled(draft, pass, span_of(draft, at, at + 2), GK_NOBODY, (struct span){0});
        return at + 2;
    }
    if (UNLIKELY(reading->record->typed & TYPED_BLACK_FIRST) && starts_with(at, "A0") &&
        !is_alnum(at[2])) {
        written = MOVE_VALID | POINT_PASS;
        end = at + 2;
    } else if (!(end = draft_scan(draft, at, &written))) {
        return read_glyph(draft, at);
    }
    draft_move(draft, written, span_of(draft, at, end), 0);
    return end;
}

/* Reads a result, a comment or a bracket, or recognises the next header. */
static enum token read_mark(struct reading *reading, const char **place)
{
    struct draft *draft = &reading->draft;
    const char *const at = *place, *end;
    enum outcome outcome;
    bool closed;
    if (at >= reading->end || header_rule_end(at) || tag_starts(at))
        return TOKEN_HEADER;
    if ((end = closing_scan(reading, at, &outcome)) != NULL)
        return read_result(reading, at, *place = end, outcome);
    if (comment_starts(reading, at)) {
        *place = comment_read(reading, at, 0, &closed);
        return closed ? TOKEN_READ : TOKEN_LAST;
    }
    if (*at != '(' && *at != ')')
        return TOKEN_UNKNOWN;
    const struct span span = span_of(draft, at, ++*place);
    if (*at == '(')
        draft_open(draft, span);
    else if (!draft_close(draft, span))
        draft_fault(draft, (struct fault){.code = CODE_SYNTAX}, span,
                    "this ')' closes no variation");
    return TOKEN_READ;
}

enum token token_read(struct reading *reading, const char **at)
{
    const bool is_word =
        (is_letter((*at)[0]) && is_digit((*at)[1])) || (is_digit((*at)[0]) && (*at)[0] > '1');
    const enum token token = is_word ? TOKEN_UNKNOWN : read_mark(reading, at);
    const char *const end = token == TOKEN_UNKNOWN ? read_word(reading, *at) : NULL;
    *at = end ? end : *at;
    return end ? TOKEN_READ : token;
}

const char *moves_read(struct reading *reading, const char *at)
{
    const bool has_shortcut = !spelling_covers(reading->spelling, reading->record->game);
    for (enum token token = TOKEN_READ; token == TOKEN_READ;) {
        at = skip_blanks(at);
        if (has_shortcut)
            at = skip_blanks(draft_take(&reading->draft, at));
        if (UNLIKELY(*at == '1') && at > reading->start + 1 && at[-1] == '\n' &&
            numbers_start_again(reading, at, at[-2] == '\n'))
            return at;
        /* A question mark is a glyph only where it touches its move. */
        const bool is_stray = UNLIKELY(*at == '?') &&
                              (at == reading->start || !(is_alnum(at[-1]) || at[-1] == '+')) &&
                              !closing_scan(reading, at, &(enum outcome){OUTCOME_OPEN});
        if (is_stray || (token = token_read(reading, &at)) == TOKEN_UNKNOWN) {
            reading_look_at(reading, at);
            return NULL;
        }
    }
    return at;
}
