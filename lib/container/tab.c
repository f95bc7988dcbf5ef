/* Collects the cells of a workbook's tab, and writes them as text: a line for each row, with a tab
 * character between cells. So a place in the text tells the row and the column of its cell. */
#include "base/array.h"
#include "base/chars.h"
#include "container/workbook.h"

#include <glib.h>
#include <stdlib.h>

enum {
    MOST_ROWS = 1 << 20, /* these two are the limits of Excel and LibreOffice */
    MOST_COLUMNS = 1 << 14,
    MOST_CELLS = 2000000,
    MOST_REPEATED_CELLS = 100000,
    MOST_TEXT = 30 * MIB,
};

static const char too_much_text[] = "30 MiB of text";

void tab_add_text(struct workbook *book, const char *text, size_t size)
{
    gk_text *strings = &book->strings;
    const size_t start = strings->size;
    if (size > MOST_TEXT - start)
        workbook_exceed(book, too_much_text);
    else
        text_add(strings, text, size);
    workbook_check_memory(book, !strings->failed);
    size_t kept = start;
    for (size_t i = start; i < strings->size; i++) {
        if (!is_one_of(strings->data[i], "\t\n\r\v\f"))
            strings->data[kept++] = strings->data[i];
        else if (kept && strings->data[kept - 1] != ' ')
            strings->data[kept++] = ' ';
    }
    text_cut(strings, kept);
}

void tab_add_string(struct workbook *book, const char *string)
{
    tab_add_text(book, string, strlen(string));
}

/* A spreadsheet shows 15 digits, and the digits after them are the noise of binary fractions. */
void tab_add_number(struct workbook *book, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    tab_add_string(book, g_ascii_formatd(text, sizeof text, "%.15g", number));
}

void tab_add_time(struct workbook *book, double seconds)
{
    if (!(seconds >= 0 && seconds < INT32_MAX)) {
        tab_add_number(book, seconds);
        return;
    }
    const unsigned whole = (unsigned)(seconds + 0.5);
    char text[32];
    g_snprintf(text, sizeof text, "%02u:%02u:%02u", whole / 3600, whole / 60 % 60, whole % 60);
    tab_add_string(book, text);
}

struct cell_text tab_text_since(const struct workbook *book, size_t start)
{
    size_t end = book->strings.size;
    while (start < end && book->strings.data[start] == ' ')
        start++;
    while (start < end && book->strings.data[end - 1] == ' ')
        end--;
    return (struct cell_text){(uint32_t)start, (uint32_t)(end - start)};
}

void tab_add_cell(struct workbook *book, uint64_t row, uint64_t column, struct cell_text text)
{
    const struct tab_cell cell = {(uint32_t)row, (uint32_t)column, text};
    if (!text.size)
        return;
    if (row >= MOST_ROWS || column >= MOST_COLUMNS)
        workbook_exceed(book, row >= MOST_ROWS ? "1,048,576 rows" : "16,384 columns");
    else if (book->cell_count == MOST_CELLS)
        workbook_exceed(book, "2,000,000 cells in a tab");
    else
        workbook_check_memory(book,
                              ARRAY_ADD(book->cells, book->cell_count, book->cell_capacity, cell));
}

static bool may_repeat(struct workbook *book)
{
    if (++book->repeated_cells > MOST_REPEATED_CELLS)
        workbook_exceed(book, "100,000 repeated cells");
    return book->status == GK_OK;
}

void tab_repeat_cell(struct workbook *book, uint64_t row, uint64_t column, struct cell_text text)
{
    if (may_repeat(book))
        tab_add_cell(book, row, column, text);
}

void tab_add_merge(struct workbook *book, struct tab_merge merge)
{
    if (merge.last_row > merge.row && may_repeat(book))
        workbook_check_memory(
            book, ARRAY_ADD(book->merges, book->merge_count, book->merge_capacity, merge));
}

static int by_place(const void *left, const void *right)
{
    const struct tab_cell *a = left, *b = right;
    if (a->row != b->row)
        return a->row < b->row ? -1 : 1;
    return (a->column > b->column) - (a->column < b->column);
}

static void sort_cells(struct workbook *book)
{
    for (size_t i = 1; i < book->cell_count; i++)
        if (by_place(&book->cells[i - 1], &book->cells[i]) > 0) {
            qsort(book->cells, book->cell_count, sizeof *book->cells, by_place);
            return;
        }
}

/* The index of the first of `count` sorted cells that is at this place or after it. */
static size_t find_cell(const struct workbook *book, size_t count, uint32_t row, uint32_t column)
{
    const struct tab_cell wanted = {row, column, {0, 0}};
    size_t first = 0;
    while (first < count) {
        const size_t middle = first + (count - first) / 2;
        if (by_place(&book->cells[middle], &wanted) < 0)
            first = middle + 1;
        else
            count = middle;
    }
    return first;
}

/* The text of the cell at this place among the first `count`, which is empty if there is none. */
static struct cell_text text_at(const struct workbook *book, size_t count, uint32_t row,
                                uint32_t column)
{
    const size_t i = find_cell(book, count, row, column);
    return i < count && book->cells[i].row == row && book->cells[i].column == column
               ? book->cells[i].text
               : (struct cell_text){0, 0};
}

/* Whether the text is a number, a date, or a word and a number such as "Round 2". */
static bool can_label_rows(const char *text, size_t size)
{
    const char *const space = memchr(text, ' ', size), *const end = text + size;
    const char *at = space && !is_digit(*text) ? space + 1 : text;
    if (at == end || !is_digit(*at))
        return false;
    const bool is_date = end - at == 10 && at[4] == '-' && at[7] == '-';
    while (at < end && (is_digit(*at) || (is_date && *at == '-')))
        at++;
    return at == end;
}

/* A round or a date that is merged down over several games belongs to each of them. Any other
 * merged cell, such as a title or a comment, stays in its first row alone. */
static void fill_merged_cells(struct workbook *book)
{
    const size_t count = book->cell_count;
    for (size_t i = 0; i < book->merge_count; i++) {
        const struct tab_merge merge = book->merges[i];
        const struct cell_text text = text_at(book, count, merge.row, merge.column);
        if (!text.size || text.size > 32 ||
            !can_label_rows(book->strings.data + text.at, text.size))
            continue;
        for (uint32_t row = merge.row;;) {
            const size_t below = find_cell(book, count, row + 1, 0);
            if (below == count || (row = book->cells[below].row) > merge.last_row ||
                !may_repeat(book))
                break;
            if (!text_at(book, count, row, merge.column).size)
                tab_add_cell(book, row, merge.column, text);
        }
    }
}

static void write_cell(const char *text, size_t size, gk_text *out)
{
    if (!memchr(text, '"', size)) {
        text_add(out, text, size);
        return;
    }
    text_char(out, '"');
    for (size_t i = 0; i < size; i++)
        text_repeat(out, text[i], text[i] == '"' ? 2 : 1);
    text_char(out, '"');
}

static void write_cells(struct workbook *book, gk_text *out)
{
    uint32_t row = 0, column = 0;
    for (size_t i = 0; i < book->cell_count && book->status == GK_OK; i++) {
        const struct tab_cell *cell = &book->cells[i];
        if (i && !by_place(cell, cell - 1))
            workbook_fail(book, GK_ERROR_IO, "it is damaged (two cells are in one place)");
        text_repeat(out, '\n', cell->row - row);
        text_repeat(out, '\t', cell->row > row ? cell->column : cell->column - column);
        row = cell->row;
        column = cell->column;
        write_cell(book->strings.data + cell->text.at, cell->text.size, out);
        if (book->tab_bytes + out->size > MOST_TEXT)
            workbook_exceed(book, too_much_text);
    }
    text_char(out, '\n');
    book->tab_bytes += out->size;
}

void tab_finish(struct workbook *book, const char *label)
{
    struct level *level = book->file->level;
    struct held_member tab = {.given.member = {.kind = GK_MEMBER_TAB, .is_utf8 = true}};
    if (book->status == GK_OK && book->cell_count) {
        sort_cells(book);
        fill_merged_cells(book);
        sort_cells(book);
        write_cells(book, &tab.bytes);
    }
    /* A stopped parser cannot go on to the next tab of the same XML file. */
    tab.is_unreadable = book->status == GK_ERROR_IO && !book->is_past_limit &&
                        !level->budget->is_exceeded && !book->parser;
    if (tab.is_unreadable) {
        text_release(&tab.bytes);
        tab.bytes = book->fault;
        book->fault = (gk_text){0};
        book->status = GK_OK;
    }
    if (book->status == GK_OK && (book->cell_count || tab.is_unreadable))
        level_hold(level, level->name.data, label, tab);
    else
        text_release(&tab.bytes);
    book->cell_count = book->merge_count = 0;
}
