/* Reads a gkr or pgn record: what stands above the header, the moves, and what follows the result.
 */
#include "formats/native/native.h"
#include "record/comment.h"

static bool is_escape(const char *at)
{
    return at[0] == '\\' && is_one_of(at[1], "}\\-[");
}

const char *comment_end(const char *at, const char *end, line_test *resumes, bool *closed)
{
    const char *const start = at;
    *closed = true;
    if (*at == ';')
        return line_end(at, end);
    for (at++; (at += strcspn(at, "}\\\n")) < end; at += is_escape(at) ? 2 : 1) {
        if (*at == '}')
            return at + 1;
        if (*at == '\n' && resumes(start, at + 1)) {
            end = at + 1;
            break;
        }
    }
    *closed = false;
    return end;
}

static const char *end_of_comment(struct reading *reading, const char *at, bool *closed)
{
    line_test *const resumes = reading->format->resumes;
    const char *end = comment_end(at, reading->end, resumes ? resumes : gkr_starts, closed);
    if (end > reading->furthest)
        reading->furthest = end;
    return end;
}

const char *skip_comments(struct reading *reading, const char *at)
{
    for (bool closed; is_one_of(*(at = skip_blanks(at)), "{;");) {
        const char *end = end_of_comment(reading, at, &closed);
        if (!closed)
            break;
        at = end;
    }
    if (at > reading->furthest)
        reading->furthest = at;
    return at;
}

/* In braces, a space at both ends is padding, and one at a single end is text. */
static void unescape_comment(const char *at, const char *end, gk_text *out)
{
    if (end - at >= 2 && *at == ' ' && end[-1] == ' ') {
        at++;
        end--;
    }
    for (const char *slash; (slash = memchr(at, '\\', (size_t)(end - at))) != NULL;) {
        text_add(out, at, (size_t)(slash - at));
        at = slash + is_escape(slash);
        text_char(out, *at++);
    }
    text_add(out, at, (size_t)(end - at));
}

/* A comment that lacks its brace runs on to the end of the next one. It then holds numbered moves
 * or tags, and after them a brace that it never closes. */
static bool has_run_on(const char *at, const char *end)
{
    const char *const brace = memrchr(at, '{', (size_t)(end - at));
    if (!brace || memchr(brace, '}', (size_t)(end - brace)))
        return false;
    for (const char *number; at < brace; at++)
        if ((at[-1] == '\n' && tag_starts(at)) ||
            (is_one_of(at[-1], " \n") && (number = move_number_end(at, &(uint32_t){0})) != NULL &&
             is_letter(*(number = skip_blanks(number))) && is_digit(number[1])))
            return true;
    return false;
}

static const char *read_comment(struct reading *reading, const char *at, unsigned flags,
                                bool *closed)
{
    struct draft *draft = &reading->draft;
    const char *const end = end_of_comment(reading, at, closed);
    const struct span span = span_of(draft, at, end);
    if (!*closed) {
        reading->record->typed |= TYPED_OPEN_ENDED;
        draft_fault(draft,
                    (struct fault){CODE_UNCLOSED_COMMENT, .hint = "a comment ends with '}'",
                                   .is_urgent = true},
                    span_of(draft, at, at + 1), "this comment is never closed");
    } else if (*at == ';') {
        const char *const text = skip_spaces(at + 1);
        draft_comment(draft, text, (size_t)(trim_end(text, end) - text), span, flags | ITEM_TO_EOL);
    } else {
        if (has_run_on(at + 1, end - 1))
            record_report_as(
                reading->record, CODE_UNCLOSED_COMMENT, GK_WARNING, span_of(draft, at, at + 1),
                "this comment holds moves and another '{', so its own '}' may be missing");
        gk_text_clear(&reading->scratch);
        unescape_comment(at + 1, end - 1, &reading->scratch);
        reading->record->failed |= reading->scratch.failed;
        draft_comment(draft, reading->scratch.data, reading->scratch.size, span, flags);
    }
    return end;
}

/* Reads the comments above and between the tags, which had to wait for the game to start. */
static void read_early_comments(struct reading *reading, const char *at, const char *end,
                                unsigned flags)
{
    for (bool closed; at && (at = skip_blanks(at)) < end && is_one_of(*at, "[{;");)
        at = *at == '[' ? tag_end(at, end) : read_comment(reading, at, flags, &closed);
}

static const char *skip_dots(const char *at)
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

static const char *word_end(const char *at, const char *end)
{
    do
        at++;
    while (at < end && !is_one_of(*at, "\n{;()") && !space_size(at));
    return at;
}

static const char *read_club_move(struct reading *reading, const char *at)
{
    gk_text *text = &reading->scratch;
    gk_text_clear(text);
    const char *const end =
        spelling_read(reading->spelling, &reading->matcher, at, reading->end, text);
    if (!text_seal(text))
        reading->record->failed = true;
    else if (end)
        draft_spelled(&reading->draft, text->data, span_of(&reading->draft, at, end), GK_NOBODY,
                      (struct span){0});
    return end;
}

static const char *refuse_glyph(struct draft *draft, const char *at)
{
    const char *const end =
        *at == '$' ? scan_number(at + 1, &(uint32_t){0}) : at + strspn(at, "!?");
    draft_fault(draft, (struct fault){.code = CODE_SYNTAX}, span_of(draft, at, end),
                "'%.*s' is no glyph: there are ! ? !! ?? !? ?! and $0 to $255",
                QUOTED(at, (size_t)(end - at)));
    return end;
}

static const char *refuse_word(struct reading *reading, const char *at)
{
    struct draft *draft = &reading->draft;
    const char *end = word_end(at, reading->end);
    if (is_digit(*at) && scan_number(at, &(uint32_t){0}) == end) {
        draft_fault(draft, (struct fault){.code = CODE_SYNTAX}, span_of(draft, at, end),
                    "a move number needs its dot: '%.*s.'", QUOTED(at, (size_t)(end - at)));
        return end;
    }
    if (end - at == 2 && is_digit(at[1]) && *end == ' ' && is_letter(end[1]))
        end = word_end(end, reading->end); /* the first half of an action in the loose spelling */
    draft_word(draft, NULL, span_of(draft, at, end));
    return end;
}

/* Reads a number, a glyph or a move, in whatever form. */
static const char *read_word(struct reading *reading, const char *at)
{
    struct draft *draft = &reading->draft;
    const char *end;
    uint32_t number;
    gk_move written;
    unsigned glyph;
    if ((end = move_number_end(at, &number)) != NULL) {
        draft_number(draft, number, end[-1] != '.' || end[-2] == '.', span_of(draft, at, end));
        return end;
    }
    if ((end = skip_dots(at)) > at + 1)
        return end; /* as in "12. ... a8-b7" */
    if (spelling_covers(reading->spelling, reading->record->game) &&
        (end = read_club_move(reading, at)) != NULL)
        return end;
    if ((end = glyph_scan(at, &glyph)) != NULL) {
        draft_glyph(draft, glyph, span_of(draft, at, end), *at == '$' ? ITEM_NUMERIC : 0);
        return end;
    }
    if (is_one_of(*at, "!?$"))
        return refuse_glyph(draft, at);
    if (!(end = draft_scan(draft, at, &written)))
        return refuse_word(reading, at);
    draft_move(draft, written, span_of(draft, at, end), 0);
    return end;
}

static bool starts_record(const char *at)
{
    return header_rule_end(at) || tag_starts(at);
}

static const char *scan_closing(const struct reading *reading, const char *at,
                                enum outcome *outcome)
{
    const gk_record *record = reading->record;
    if (*at == '?') { /* pente.org's open result */
        const struct entry *stated = record_entry(record, KEY_RESULT);
        const char *const next = skip_blanks(at + 1);
        *outcome = OUTCOME_OPEN;
        return stated && stated->typed_value && same(stated->typed_value, "?") &&
                       is_one_of(at[-1], " \n") && (next >= reading->end || tag_starts(next))
                   ? at + 1
                   : NULL;
    }
    if (*at == '*' && record_item(record, record->item_count - 1)->kind == ITEM_WORD) {
        /* After a word that is no move, a star before a cell is a deployment's. */
        const char *next = skip_spaces(at + 1);
        next = *next == '\n' ? skip_spaces(next + 1) : next;
        if (is_letter(*next) || (*next & 0x80))
            return NULL;
    }
    return result_scan(at, record->game->count || !record->started, outcome);
}

/* Comments after the result belong to this record, unless they stand on later lines above tags. */
static const char *read_late_comments(struct reading *reading, const char *at)
{
    bool closed = true, ours = false;
    for (const char *next; closed && is_one_of(*(next = skip_blanks(at)), "{;");) {
        if (!ours && memchr(at, '\n', (size_t)(next - at))) {
            if (tag_starts(skip_comments(reading, next)))
                break;
            ours = true;
        }
        at = read_comment(reading, next, ITEM_BELOW, &closed);
    }
    return at;
}

static void report_open_variation(struct draft *draft)
{
    if (draft_depth(draft) && !draft->record->failed)
        record_report(draft->record, CODE_UNCLOSED_VARIATION, draft_last_open(draft),
                      "this variation is never closed");
}

static const char *read_moves(struct reading *reading, const char *at)
{
    struct draft *draft = &reading->draft;
    const bool plain =
        reading->record->game->take && !spelling_covers(reading->spelling, reading->record->game);
    for (bool closed = true; closed;) {
        at = skip_blanks(at);
        if (plain)
            at = draft_take(draft, at);
        enum outcome outcome;
        const char *const result = scan_closing(reading, at, &outcome);
        if (at >= reading->end || starts_record(at)) {
            report_open_variation(draft);
            break;
        }
        if (result && draft_depth(draft) && *skip_comments(reading, result) == ')') {
            draft_comment(draft, at, (size_t)(result - at), span_of(draft, at, result), 0);
            at = result;
        } else if (result) {
            if (at == skip_blanks(reading->start))
                draft_fault(draft, (struct fault){.code = CODE_SYNTAX}, span_of(draft, at, result),
                            "this result follows no moves and no header");
            report_open_variation(draft);
            draft_result(draft, at, (size_t)(result - at), outcome, span_of(draft, at, result));
            return read_late_comments(reading, result);
        } else if (*at == '{' || *at == ';') {
            at = read_comment(reading, at, 0, &closed);
        } else if (*at == '(') {
            draft_open(draft, span_of(draft, at, at + 1));
            at++;
        } else if (*at == ')') {
            if (!draft_close(draft, span_of(draft, at, at + 1)))
                draft_fault(draft, (struct fault){.code = CODE_SYNTAX}, span_of(draft, at, at + 1),
                            "this ')' closes no variation");
            at++;
        } else {
            at = read_word(reading, at);
        }
    }
    return at;
}

const char *native_read(struct reading *reading)
{
    struct draft *draft = &reading->draft;
    const char *const header = skip_comments(reading, reading->start), *at = header;
    bool closed = true;
    if (header_rule_end(header)) {
        reading->record->format = gkr_format.name;
        at = header_read(reading, header, &closed);
    } else if (tag_starts(header) || (*header == '[' && is_letter(header[1]))) {
        reading->record->format = pgn_format.name;
        at = tags_read(reading, header);
    }
    if (reading->record->typed & TYPED_HEADER)
        reading->record->typed |= TYPED_NEEDS_RESULT;
    if (is_one_of(reading->text[reading->record->begin], "{;"))
        reading->record->typed |= TYPED_COMMENTS_ABOVE;
    draft_start(draft);
    read_early_comments(reading, reading->start, header, ITEM_ABOVE);
    if (*header == '[')
        read_early_comments(reading, header, at, 0);
    if (closed)
        at = read_moves(reading, at);
    draft_finish(draft, span_of(draft, trim_end(reading->start, at), at).at);
    return at;
}
