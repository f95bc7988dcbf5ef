/* Reads a gkr or pgn record: what stands above the header, the header, and what follows the moves.
 */
#include "formats/native/native.h"

enum { LONGEST_RESULT = sizeof "1/2-1/2" - 1 };

/* Reads the comments above and between the tags, which had to wait for the game to start. */
static void read_early_comments(struct reading *reading, const char *at, const char *end,
                                unsigned flags)
{
    for (bool closed; at && (at = skip_wrapping(reading, at)) < end &&
                      (*at == '[' || comment_starts(reading, at));)
        at = *at == '[' ? tag_end(at, end) : comment_read(reading, at, flags, &closed);
}

static bool is_quoted(const struct reading *reading, const char *at)
{
    const char *const line = start_of_bare_line(reading, at);
    return line && memchr(line, '>', (size_t)(at - line));
}

/* ---- Text before and after the moves ---- */

static bool moves_follow_comments(struct reading *reading, const char *at)
{
    const char *const after = comment_starts(reading, at) ? skip_comments(reading, at) : at;
    return after > at && (moves_start(reading, after, reading->end) || stones_start(after));
}

/* The first line from this one on where a record or a comment starts, or the end. A header of plain
 * lines counts only if moves follow it. */
static const char *prose_end(struct reading *reading, const char *at)
{
    const char *header = NULL;
    for (bool alone = true; at < reading->end; at = next_line(at, reading->end)) {
        const char *text = skip_quote_marks(at);
        for (const char *wrapper; (wrapper = wrapper_end(text)) != NULL;)
            text = skip_spaces(wrapper);
        if (header && moves_follow_comments(reading, text))
            break;
        const struct format *format = format_at_line(reading, text);
        if (header && (format ? key_lines_belong(format, text) : stones_start(text)))
            break;
        if (format || (!header && (comment_starts(reading, text) && !is_one_of(text[1], "-)")))) {
            header = NULL;
            break;
        }
        if (!header && key_lines_start(reading, text, reading->end, alone))
            header = at;
        alone = *text == '\n';
    }
    if (at > reading->furthest)
        reading->furthest = at;
    return header && at < reading->end ? header : at;
}

/* A short word with a digit in it is more likely a miswritten move than the start of a sign-off. */
static bool starts_as_prose(const char *at, const char *end)
{
    const size_t size = strcspn(at, " \t\n");
    return at < end && at + strcspn(at, "\n") == line_end(at, end) /* it has no NUL */ &&
           !looks_like_action(at) && !is_one_of(*at, "(){}[]?!$") &&
           (size > 8 || strcspn(at, "0123456789?") >= size);
}

bool sign_off_starts(struct reading *reading, const char *last, const char *at)
{
    if (!reading->format->has_movetext || draft_depth(&reading->draft) ||
        !start_of_bare_line(reading, at))
        return false;
    if (key_lines_start(reading, at, reading->end, false) &&
        (draft_ply(&reading->draft) || reading->record->entry_count))
        return true;
    const char *const word = trim_end(reading->start, last), *const before = memrchr(
                                                                 reading->start, '\n',
                                                                 (size_t)(word - reading->start));
    const bool was_quoted = *skip_spaces(before ? before + 1 : reading->start) == '>';
    const bool is_apart =
        count_lines(word, (size_t)(at - word)) > 1 || was_quoted != is_quoted(reading, at);
    const char *const below = skip_blanks(next_line(at, reading->end));
    const char *const first =
        *at == '-' && starts_with(at, "--") && skip_blanks(at + 2) == below ? below : at;
    if (!is_apart || !draft_ply(&reading->draft) || !starts_as_prose(first, reading->end) ||
        draft_scan(&reading->draft, first, &(gk_move){0}))
        return false;
    /* If the moves go on after it, it stands among them. */
    const char *const end = prose_end(reading, first), *const next = skip_wrapping(reading, end);
    const char *const last_word = trim_end(first, end);
    uint32_t number;
    /* Text that ends in a result is more of the game, however garbled. */
    for (const char *sign = last_word; sign > first && last_word - sign < LONGEST_RESULT;)
        if (is_digit(*--sign) &&
            result_scan(sign, false, &(enum outcome){OUTCOME_OPEN}) == last_word)
            return false;
    return end > first && (end == reading->end || header_rule_end(next) || tag_starts(next) ||
                           key_lines_start(reading, next, reading->end, true) ||
                           (any_number_end(next, &number) && number == 1));
}

static void take_prose(struct reading *reading, const char *at, const char *end, unsigned flags)
{
    end = trim_end(at, end);
    margin_keep(reading, at, end, flags);
    margin_report(reading, at, end,
                  flags & ITEM_BELOW ? "the text after the game is kept as a comment"
                                     : "the text before the moves is kept as a comment");
}

/* Comments after the result belong to this record, unless they stand on later lines above tags. So
 * does any text up to the next record. */
static const char *read_after_moves(struct reading *reading, const char *at)
{
    bool closed = true, ours = false;
    for (const char *next; closed && (next = skip_wrapping(reading, at)) < reading->end;) {
        const char *const line = start_of_bare_line(reading, next);
        if (reading->line_buffered && reading->record->closing &&
            count_lines(at, (size_t)(next - at)) > 1)
            return at;
        const bool is_comment = comment_starts(reading, next);
        if (is_comment && !ours && memchr(at, '\n', (size_t)(next - at))) {
            if (tag_starts(skip_comments(reading, next)))
                return at;
            ours = true;
        }
        if (is_comment) {
            at = comment_read(reading, next, ITEM_BELOW, &closed);
            continue;
        }
        const bool is_record =
            header_rule_end(next) || tag_starts(next) ||
            (!starts_as_prose(next, reading->end) && *next != '(' && !is_digit(*next));
        const char *const end = is_record ? next : prose_end(reading, next);
        if (end == next || result_scan(next, false, &(enum outcome){OUTCOME_OPEN}))
            return line && line > at && (is_quoted(reading, next) || skip_blanks(at) < next) ? line
                                                                                             : at;
        take_prose(reading, next, end, ITEM_BELOW);
        at = trim_end(next, end);
    }
    return closed ? reading->end : at;
}

/* ---- The header ---- */

/* YAML needs its lines unquoted. In a copy, each line's quote marks become spaces at its end, so
 * that every line keeps its place. */
static const char *read_quoted_header(struct reading *reading, const char *at, bool *closed)
{
    const char *const text = reading->text, *const end = reading->end,
                      *line = start_of_bare_line(reading, at);
    const size_t marks = (size_t)(at - line), first = (size_t)(line - text);
    gk_text copy = {0};
    text_add(&copy, text, first);
    for (int rules = 0; rules < 2 && line < end && *skip_spaces(line) == '>';
         line = next_line(line, end)) {
        const size_t size = (size_t)(line_end(line, end) - line), there = strspn(line, "> "),
                     cut = there < marks ? there : marks;
        text_add(&copy, line + cut, size - cut);
        text_repeat(&copy, ' ', cut);
        text_put(&copy, line + size < end ? "\n" : "");
        rules += header_rule_end(line + cut) != NULL;
    }
    *closed = text_seal(&copy);
    reading->record->failed |= !*closed;
    if (*closed) {
        reading_move_text(reading, copy.data, copy.data + copy.size);
        line = text + (header_read(reading, copy.data + first, closed) - copy.data);
        reading_move_text(reading, text, end);
    }
    reading->record->header = (struct span){0};
    reading->record->typed |= TYPED_HEADER_CHANGED;
    text_release(&copy);
    return line;
}

/* Words such as "Round 3" may stand among the keys. Gives the key line below them, or else `at`. */
static const char *skip_words_among_keys(struct reading *reading, const char *at)
{
    struct key_line line;
    const char *const below = skip_wrapping(reading, next_line(at, reading->end));
    if (key_line_scan(reading, at, reading->end, &line) || !starts_as_prose(at, reading->end) ||
        comment_starts(reading, at) || format_at_line(reading, at) || stones_start(at) ||
        !key_line_scan(reading, below, reading->end, &line) || line.known == KEY_OTHER ||
        draft_has_key(&reading->draft, line.known, NULL))
        return at;
    record_report(reading->record, CODE_SKIPPED_TEXT,
                  span_of(&reading->draft, at, line_end(at, reading->end)),
                  "this line of the header names no key, and is skipped");
    return below;
}

static const char *read_key_lines(struct reading *reading, const char *at)
{
    struct draft *draft = &reading->draft;
    gk_record *record = reading->record;
    const char *const first = at, *end = at;
    struct key_line line;
    for (; at - first <= HEADER_LIMIT && key_line_scan(reading, at, reading->end, &line) &&
           !line.of_mail;
         at = skip_words_among_keys(reading, skip_wrapping(reading, end))) {
        if (line.known == KEY_OTHER &&
            (moves_start(reading, at, reading->end) || line.value == line.value_end))
            break;
        key_line_take(reading, &line, span_of(draft, line.key, line.key_end),
                      span_of(draft, line.value, line.value_end));
        end = line.rest;
    }
    const char *const rule = header_rule_end(at);
    if (rule && end > first && !gkr_starts(reading->text, at))
        end = trim_end(at, rule);
    record->typed |= TYPED_HEADER;
    if (is_quoted(reading, first) || memmem(first, (size_t)(end - first), "\n>", 2))
        record->typed |= TYPED_HEADER_CHANGED;
    else /* with one blank line after it, if it has any */
        record->header =
            span_of(draft, first, end + (end < reading->end && *skip_spaces(end + 1) == '\n'));
    return end;
}

/* Words may introduce the moves, where no rule or tag has ended the header. Comments may stand
 * above them, as a title does once records are joined. */
static const char *read_introduction(struct reading *reading, const char *at)
{
    const char *const next = skip_comments(reading, skip_wrapping(reading, at));
    const bool is_prose = start_of_bare_line(reading, next) &&
                          starts_as_prose(next, reading->end) && !comment_starts(reading, next) &&
                          !draft_scan(&reading->draft, next, &(gk_move){0});
    const char *const end = is_prose ? prose_end(reading, next) : next;
    if (end == next || end == reading->end ||
        !moves_start(reading, skip_wrapping(reading, end), reading->end))
        return at;
    read_early_comments(reading, at, next, 0);
    take_prose(reading, next, end, 0);
    reading->record->typed |= TYPED_INTRODUCED;
    return end;
}

const char *native_read(struct reading *reading)
{
    struct draft *draft = &reading->draft;
    gk_record *record = reading->record;
    const char *const first = skip_wrapping(reading, reading->start),
                      *const header = skip_comments(reading, first), *at = header;
    bool closed = true, plain = false;
    if (header_rule_end(header)) {
        record->format = gkr_format.name;
        at = (UNLIKELY(is_quoted(reading, header)) ? read_quoted_header
                                                   : header_read)(reading, header, &closed);
    } else if (tag_starts(header) || (*header == '[' && is_letter(header[1]))) {
        record->format = pgn_format.name;
        at = tags_read(reading, header);
    } else if ((plain =
                    !is_digit(*header) && key_lines_start(reading, header, reading->end, true))) {
        record->format = gkr_format.name;
        at = read_key_lines(reading, header);
    }
    if (record->typed & TYPED_HEADER && !plain)
        record->typed |= TYPED_NEEDS_RESULT;
    if (comment_starts(reading, first))
        record->typed |= TYPED_COMMENTS_ABOVE;
    draft_start(draft);
    if (UNLIKELY(first > skip_blanks(reading->start))) /* it came in a mail, which is kept whole */
        margin_keep(reading, reading->text, reading->start, ITEM_ABOVE);
    read_early_comments(reading, first, header, ITEM_ABOVE);
    if (*header == '[')
        read_early_comments(reading, header, at, 0);
    if (plain)
        at = read_introduction(reading, at);
    if (closed)
        at = moves_read(reading, at, GK_NOBODY);
    if (at < reading->end && is_quoted(reading, at) && start_of_bare_line(reading, at) > first)
        at = start_of_bare_line(reading, at);
    if (!(record->typed & TYPED_OPEN_ENDED))
        at = read_after_moves(reading, at);
    draft_finish(draft, span_of(draft, trim_end(reading->start, at), at).at);
    return at;
}
