/* The cells of a row: their text, their places, and reading moves from them. */
#include "formats/native/native.h"
#include "formats/table/table.h"

static const char no_text[TEXT_SLACK + 1];

void row_clear(struct table_row *row)
{
    row->count = 0;
    row->is_prose = row->is_too_wide = false;
    text_cut(&row->pending, 0);
}

void row_release(struct table_row *row)
{
    arena_release(&row->texts);
    text_release(&row->pending);
}

void row_add_cell(struct reading *reading, const char *at, const char *end, const char *text,
                  size_t size)
{
    struct table_row *row = &reading->row;
    const char *const stop = size && is_alnum(text[size - 1]) ? text + size
                                                              : trim_end(text, text + size),
                      *const start = stop > text ? skip_blanks(text) : stop;
    size = (size_t)(stop - start);
    /* A spreadsheet may pad a row with any number of empty cells. */
    if (row->count == COLUMN_LIMIT) {
        row->is_too_wide |= size > 0;
        return;
    }
    char *const kept = size ? arena_take(&row->texts, size + TEXT_SLACK + 1) : NULL;
    reading->row.failed |= size && !kept;
    if (!kept) {
        row->cells[row->count++] = (struct table_cell){at, end, no_text, no_text, 0};
        return;
    }
    memset(mempcpy(kept, start, size), 0, TEXT_SLACK + 1);
    const char *const first = *at == *kept ? at : memchr(at, *kept, (size_t)(end - at));
    row->cells[row->count++] =
        (struct table_cell){first && (size_t)(end - first) >= size ? first : skip_spaces(at), end,
                            kept, kept, (uint32_t)size};
}

void marks_strip(const char *at, const char *end, gk_text *out)
{
    for (; at < end; at++)
        if (*at != MARK_EMPHASIS && *at != MARK_EMPHASIS_END)
            text_char(out, (char)(*at == MARK_BRACKET ? '(' : *at));
}

void row_add_pending(struct reading *reading, const char *at, const char *end)
{
    struct table_row *row = &reading->row;
    gk_text *pending = &row->pending;
    const size_t index = row->count;
    row_add_cell(reading, at, end, text_string(pending), pending->size);
    text_cut(pending, 0);
    const char *const marked = row->count > index ? row->cells[index].marked : "";
    if (!strpbrk(marked, (const char[]){MARK_EMPHASIS, MARK_EMPHASIS_END, MARK_BRACKET, '\0'}))
        return;
    marks_strip(marked, marked + row->cells[--row->count].size, pending);
    row_add_cell(reading, at, end, text_string(pending), pending->size);
    row->cells[index].marked = marked;
    text_cut(pending, 0);
}

struct span cell_span(const struct reading *reading, const struct table_cell *cell, size_t offset,
                      size_t size)
{
    const size_t room = (size_t)(cell->end - cell->at), start = offset < room ? offset : room;
    return (struct span){(uint32_t)(cell->at + start - reading->source),
                         (uint32_t)(size < room - start ? size : room - start)};
}

struct span cell_place(const struct reading *reading, const struct table_cell *cell)
{
    return cell_span(reading, cell, 0, cell->size);
}

bool cell_read_moves(struct reading *reading, const struct table_cell *cell)
{
    const struct span span = cell_place(reading, cell);
    if (span.size < cell->size) /* text that is longer than its source, as a link is, is no move */
        return false;
    const struct reading_view outer = reading_enter(reading, cell->text, cell->size, span.at);
    const char *at = cell->text;
    while (*(at = skip_blanks(at)) && token_read(reading, &at) == TOKEN_READ)
        continue;
    reading_leave(reading, outer);
    return !*at && !reading->record->closing;
}

bool cell_holds(const char *text, bool with_line_breaks)
{
    const char *const end = text + strlen(text);
    for (const char *at = text; at < end; at++) {
        const unsigned char c = (unsigned char)at[0], next = (unsigned char)at[1];
        /* Writers replace the control characters, and those that reorder text. */
        const bool reorders =
            c == 0xE2 && ((next == 0x80 && is_one_of(at[2], "\xAA\xAB\xAC\xAD\xAE")) ||
                          (next == 0x81 && is_one_of(at[2], "\xA6\xA7\xA8\xA9")));
        if ((c < ' ' && !(with_line_breaks && c == '\n')) || c == 0x7F ||
            (c == 0xC2 && next < 0xA0) || reorders || starts_with(at, "\n\xEF\xBB\xBF"))
            return false;
    }
    return skip_blanks(text) == text && trim_end(text, end) == end;
}
