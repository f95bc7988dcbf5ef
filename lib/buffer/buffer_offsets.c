/* Changes to a buffer's text, and the three ways to name a place in it: an outer offset, a plain
 * offset, and a line with a column. */
#include "buffer/buffer.h"
#include "source/decoder.h"

static bool is_within_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* How many of the offsets are at or before `offset`. */
static size_t count_up_to(const struct offsets *offsets, size_t offset)
{
    size_t low = 0, high = offsets->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (offsets->list[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The last of the first `count` offsets, or 0 if `count` is 0. */
static size_t last_of(const struct offsets *offsets, size_t count)
{
    return count ? offsets->list[count - 1] : 0;
}

/* ---- Lines ---- */

static bool starts_line(const char *text, size_t offset)
{
    return offset &&
           (text[offset - 1] == '\n' || (text[offset - 1] == '\r' && text[offset] != '\n'));
}

/* Corrects the line starts after `range` was replaced by `size` bytes. There is room for them. */
static void update_lines(gk_buffer *buffer, gk_range range, size_t size)
{
    size_t *const starts = buffer->line_starts.list, added = 0;
    const size_t first = range.offset ? count_up_to(&buffer->line_starts, range.offset - 1) : 0;
    const size_t rest = count_up_to(&buffer->line_starts, range_end(range)),
                 later = buffer->line_starts.count - rest;
    for (size_t at = range.offset; at <= range.offset + size; at++)
        added += starts_line(buffer->outer.data, at);
    memmove(starts + first + added, starts + rest, later * sizeof *starts);
    buffer->line_starts.count = first + added + later;
    for (size_t i = first + added; i < buffer->line_starts.count; i++)
        starts[i] = starts[i] - range.size + size;
    for (size_t at = range.offset, i = first; i < first + added; at++)
        if (starts_line(buffer->outer.data, at))
            starts[i++] = at;
}

gk_status gk_buffer_replace(gk_buffer *buffer, gk_range range, const char *text, size_t size)
{
    gk_text *outer = &buffer->outer;
    if (range.offset > outer->size || range.size > outer->size - range.offset ||
        is_within_character(outer->data[range.offset]) ||
        is_within_character(outer->data[range_end(range)]) || !utf8_valid(text, size))
        return GK_ERROR_ARGUMENT;
    size_t most_lines = buffer->line_starts.count + 1;
    for (size_t i = 0; i < size; i++)
        most_lines += text[i] == '\n' || text[i] == '\r';
    buffer->stage = BUFFER_CHANGED; /* even to make room moves the text */
    if (!ARRAY_ROOM(buffer->line_starts.list, buffer->line_starts.capacity, most_lines) ||
        !text_reserve(outer, (size > range.size ? size - range.size : 0) + TEXT_SLACK)) {
        outer->failed = false;
        return GK_ERROR_MEMORY;
    }
    memmove(outer->data + range.offset + size, outer->data + range_end(range),
            outer->size - range_end(range));
    if (size)
        memcpy(outer->data + range.offset, text, size);
    outer->size = outer->size - range.size + size;
    memset(outer->data + outer->size, 0, TEXT_SLACK);
    update_lines(buffer, range, size);
    buffer->last_cursor.offset = buffer->last_cursor.column = 0;
    return GK_OK;
}

/* ---- Columns ---- */

/* How many units a byte adds to a column. A character's first byte counts for all of it. */
static size_t units_of(char byte, gk_unit unit)
{
    if (unit == GK_UNIT_BYTE)
        return 1;
    return is_within_character(byte)                              ? 0
           : unit == GK_UNIT_UTF16 && (unsigned char)byte >= 0xF0 ? 2
                                                                  : 1;
}

size_t gk_buffer_offset(const gk_buffer *buffer, gk_cursor cursor, gk_unit unit)
{
    const char *const text = buffer->outer.data;
    if (cursor.line > buffer->line_starts.count)
        return buffer->outer.size;
    size_t at = last_of(&buffer->line_starts, cursor.line);
    for (size_t column = 0; at < buffer->outer.size && text[at] != '\n' && text[at] != '\r'; at++)
        if ((column += units_of(text[at], unit)) > cursor.column)
            break;
    while (is_within_character(text[at]))
        at--;
    return at;
}

gk_cursor gk_buffer_cursor(gk_buffer *buffer, size_t offset, gk_unit unit)
{
    offset = offset < buffer->outer.size ? offset : buffer->outer.size;
    const size_t line = count_up_to(&buffer->line_starts, offset);
    size_t at = last_of(&buffer->line_starts, line), column = 0;
    if (buffer->last_cursor.unit == unit &&
        count_up_to(&buffer->line_starts, buffer->last_cursor.offset) == line) {
        at = buffer->last_cursor.offset;
        column = buffer->last_cursor.column;
    }
    while (at < offset)
        column += units_of(buffer->outer.data[at++], unit);
    while (at > offset)
        column -= units_of(buffer->outer.data[--at], unit);
    buffer->last_cursor.offset = offset;
    buffer->last_cursor.column = column;
    buffer->last_cursor.unit = unit;
    return (gk_cursor){line, column};
}

/* ---- The plain text ---- */

static void add_gap(gk_buffer *buffer, size_t outer)
{
    struct offsets *outers = &buffer->outer_gaps, *plains = &buffer->plain_gaps;
    buffer->failed |=
        !ARRAY_ADD(outers->list, outers->count, outers->capacity, outer) ||
        !ARRAY_ADD(plains->list, plains->count, plains->capacity, buffer->converted.size);
}

/* This must leave out just what a reader's decoder does: a CR before an LF, and the byte order
 * marks that start a line. */
void buffer_make_plain(gk_buffer *buffer)
{
    const gk_text *outer = &buffer->outer;
    gk_text *converted = &buffer->converted;
    buffer->outer_gaps.count = buffer->plain_gaps.count = 0;
    buffer->plain = outer->data;
    buffer->plain_size = outer->size;
    if (!memchr(outer->data, '\r', outer->size) &&
        !memchr(outer->data, *BYTE_ORDER_MARK, outer->size))
        return;
    gk_text_clear(converted);
    for (size_t line = 0; line <= buffer->line_starts.count; line++) {
        const bool is_last = line == buffer->line_starts.count;
        size_t at = last_of(&buffer->line_starts, line);
        const size_t next = is_last ? outer->size : buffer->line_starts.list[line];
        while (starts_with(outer->data + at, BYTE_ORDER_MARK))
            add_gap(buffer, at += strlen(BYTE_ORDER_MARK));
        const bool has_two = !is_last && next - at > 1 && outer->data[next - 2] == '\r';
        text_add(converted, outer->data + at, next - at - !is_last - has_two);
        text_add(converted, "\n", !is_last);
        if (has_two)
            add_gap(buffer, next);
    }
    buffer->failed |= !text_seal(converted);
    buffer->plain = converted->data;
    buffer->plain_size = converted->size;
}

size_t buffer_plain_offset(const gk_buffer *buffer, size_t outer)
{
    const struct offsets *outers = &buffer->outer_gaps, *plains = &buffer->plain_gaps;
    const size_t gaps = count_up_to(outers, outer);
    const size_t plain = last_of(plains, gaps) + (outer - last_of(outers, gaps));
    const size_t most = gaps < plains->count ? plains->list[gaps] : buffer->plain_size;
    return plain < most ? plain : most;
}

static size_t outer_offset(const gk_buffer *buffer, size_t plain)
{
    const size_t gaps = count_up_to(&buffer->plain_gaps, plain);
    return last_of(&buffer->outer_gaps, gaps) + (plain - last_of(&buffer->plain_gaps, gaps));
}

gk_range buffer_plain_range(const gk_buffer *buffer, gk_range outer)
{
    const size_t end = outer.size < SIZE_MAX - outer.offset ? range_end(outer) : SIZE_MAX;
    const size_t start = buffer_plain_offset(buffer, outer.offset);
    return (gk_range){start, buffer_plain_offset(buffer, end) - start};
}

gk_range buffer_outer_range(const gk_buffer *buffer, gk_range plain)
{
    const size_t start = outer_offset(buffer, plain.offset);
    return (gk_range){start, outer_offset(buffer, range_end(plain)) - start};
}

static gk_place place_of(gk_buffer *buffer, gk_range outer)
{
    const gk_cursor start = gk_buffer_cursor(buffer, outer.offset, GK_UNIT_CHARACTER);
    const gk_cursor end = gk_buffer_cursor(buffer, range_end(outer), GK_UNIT_CHARACTER);
    return (gk_place){start.line + 1, start.column + 1, end.line + 1, end.column + 1, 0};
}

void buffer_export_diagnostic(gk_buffer *buffer, gk_diagnostic *diagnostic)
{
    diagnostic->range = buffer_outer_range(buffer, diagnostic->range);
    const gk_place place = place_of(buffer, diagnostic->range);
    diagnostic->line = place.line;
    diagnostic->column = place.column;
    diagnostic->end_line = place.end_line;
    diagnostic->end_column = place.end_column;
}

/* The line end that the first line has. */
static const char *line_end_of(const gk_buffer *buffer)
{
    const size_t next = buffer->line_starts.count ? buffer->line_starts.list[0] : 0;
    const char *const text = buffer->outer.data;
    if (next && text[next - 1] == '\r')
        return "\r";
    return next > 1 && text[next - 2] == '\r' ? "\r\n" : "\n";
}

void buffer_export_edit(gk_buffer *buffer, gk_edit *edit)
{
    const gk_range range = buffer_outer_range(buffer, (gk_range){edit->offset, edit->size});
    const gk_place place = place_of(buffer, range);
    const char *const newline = line_end_of(buffer);
    *edit = (gk_edit){range.offset,   range.size,       place.line, place.column,
                      place.end_line, place.end_column, edit->text};
    if (same(newline, "\n"))
        return;
    for (const char *at = edit->text; *at; at++)
        text_add(&buffer->scratch, *at == '\n' ? newline : at, *at == '\n' ? strlen(newline) : 1);
    edit->text = buffer_take_scratch(buffer);
}
