/* Reads a line of play and its variations, up to the result or the next record. */
#include "formats/native/native.h"

static void report_open_variation(struct draft *draft)
{
    if (draft_depth(draft) && !draft->record->failed)
        record_report(draft->record, CODE_UNCLOSED_VARIATION, draft_last_open(draft),
                      "this variation is never closed");
}

static void read_bracket(struct draft *draft, const char *at)
{
    const struct span span = span_of(draft, at, at + 1);
    if (*at == '(')
        draft_open(draft, span);
    else if (!draft_close(draft, span))
        draft_fault(draft, (struct fault){.code = CODE_SYNTAX}, span,
                    "this ')' closes no variation");
}

/* A reply often quotes a game, and then gives it again from the start. */
static bool starts_again(const struct reading *reading, const char *last, const char *at)
{
    uint32_t number;
    const char *const line = *at == '1' ? start_of_bare_line(reading, at) : NULL;
    const char *const end = line ? any_number_end(at, &number) : NULL;
    enum outcome outcome;
    if (!end || result_scan(at, false, &outcome) || number != 1 ||
        (end - at > 2 && end[-2] == '.') || draft_ply(&reading->draft) < 2 ||
        draft_depth(&reading->draft))
        return false;
    const char *const before =
        memrchr(reading->start, '\n', (size_t)(trim_end(reading->start, last) - reading->start));
    const bool was_quoted = *skip_spaces(before ? before + 1 : reading->start) == '>';
    return was_quoted || memchr(line, '>', (size_t)(at - line)) || skip_blanks(last) < line;
}

/* Tells whether the result ends the moves. In a variation, it is only a remark. */
static bool take_closing(struct reading *reading, const char *at, const struct closing *closing)
{
    struct draft *draft = &reading->draft;
    if (draft_depth(draft) && *skip_comments(reading, closing->end) == ')') {
        draft_comment(draft, at, (size_t)(closing->end - at), span_of(draft, at, closing->end), 0);
        return false;
    }
    if (at == skip_blanks(reading->start) && reading->format->has_movetext)
        draft_fault(draft, (struct fault){.code = CODE_SYNTAX}, span_of(draft, at, closing->end),
                    "this result follows no moves and no header");
    closing_take(reading, closing);
    return true;
}

/* Where reading stands. */
struct cursor {
    const char *at;
    const char *last; /* the end of the word before */
    gk_side side;     /* whose column this is, or GK_NOBODY */
};

/* Reads what stands at the cursor, and tells whether the moves go on. */
static bool read_next(struct reading *reading, struct cursor *cursor)
{
    struct draft *draft = &reading->draft;
    const char *const at = cursor->at;
    struct closing closing;
    bool closed = true;
    if (at >= reading->end || header_rule_end(at) || tag_starts(at))
        return false;
    if (closing_scan(reading, at, &closing)) {
        cursor->at = closing.end;
        return !take_closing(reading, at, &closing);
    }
    if (comment_starts(reading, at)) {
        cursor->at = comment_read(reading, at, 0, &closed);
        return closed;
    }
    if (*at == '(' || *at == ')') {
        read_bracket(draft, cursor->at++);
        return true;
    }
    /* Two dashes open a signature as well as being a pass. */
    if (LIKELY(*at != '-' || !sign_off_starts(reading, cursor->last, at)) &&
        (cursor->at = word_read(reading, at)) != NULL)
        return true;
    if (closing_scan_words(
            reading, at, cursor->side == GK_NOBODY ? draft_turn(draft) : cursor->side, &closing)) {
        cursor->at = closing.end;
        return !take_closing(reading, at, &closing);
    }
    const bool ends = sign_off_starts(reading, cursor->last, at);
    cursor->at = ends ? cursor->last : word_refuse(reading, at);
    return !ends;
}

const char *moves_read(struct reading *reading, const char *at, gk_side side)
{
    const bool plain =
        reading->record->game->take && !spelling_covers(reading->spelling, reading->record->game);
    struct cursor cursor = {at, at, side};
    for (bool goes_on = true; goes_on;) {
        cursor.last = cursor.at;
        cursor.at = skip_wrapping(reading, cursor.last);
        if (UNLIKELY(*cursor.at == '1') && starts_again(reading, cursor.last, cursor.at))
            return cursor.last;
        const char *const taken = plain ? draft_take(&reading->draft, cursor.at) : cursor.at;
        if (taken > cursor.at) {
            cursor.last = taken - 1;
            cursor.at = skip_wrapping(reading, taken);
        }
        if (UNLIKELY(*cursor.at == '1') && starts_again(reading, cursor.last, cursor.at))
            return cursor.last;
        goes_on = read_next(reading, &cursor);
    }
    if (!(reading->record->typed & TYPED_OPEN_ENDED) && reading->format->has_movetext)
        report_open_variation(&reading->draft);
    return cursor.at;
}
