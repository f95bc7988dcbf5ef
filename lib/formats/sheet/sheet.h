/* Reads score sheets: gounki-sheets(7). A format gives rows, gather.c finds those of one record,
 * columns.c says what each column holds, and read.c gives the cells to the draft. */
#ifndef FORMATS_SHEET_SHEET_H
#define FORMATS_SHEET_SHEET_H

#include "base/chars.h"
#include "formats/looks.h"

/* ---- cells.c ---- */

void sheet_clear(struct sheet *sheet);
/* Starts a row, to which cells are then added. */
void sheet_add_row(struct sheet *sheet, const char *at, enum row_form form);
/* Adds a cell whose text is sheet->text, and empties that. */
void sheet_add_cell(struct reading *reading, const char *at, const char *end, bool has_marks);
/* The last row; an empty one if there is none. */
const struct row *sheet_last_row(const struct sheet *sheet);
/* Past the row's end, an empty cell. */
const struct cell *sheet_cell(const struct sheet *sheet, const struct row *row, size_t column);
/* The first column from this one on whose cell is not empty, or the row's count. */
size_t sheet_next_filled(const struct sheet *sheet, const struct row *row, size_t column);
/* Appends marked text without its marks. */
void marks_strip(const char *at, const char *end, gk_text *out);
/* The end of a move in any game, right or nearly so, or NULL. */
const char *sheet_move_end(struct reading *reading, const char *at);
/* Where a line's text starts, after any marks that quote it; its end if it only wraps the table. */
const char *sheet_line_text(const char *line, const char *end);
/* Whether a table plainly starts with this row, which holds moves or the names of columns. */
bool row_starts_table(struct reading *reading, const struct row *row);

static inline bool cell_is_move(const struct cell *cell)
{
    return cell->kind == CELL_ACTION || cell->kind == CELL_POINT;
}

/* ---- columns.c ---- */

/* Whether a row names the columns. If so, and `table` is not NULL, it takes the names. */
bool row_names_columns(struct reading *reading, const struct row *row, struct table *table);
/* The header key that all of a cell names, with or without a colon; or KEY_OTHER. */
enum key cell_key(struct reading *reading, const struct cell *cell);
/* The side that all of a cell names, or GK_NOBODY. */
gk_side cell_side(struct reading *reading, const struct cell *cell);

/* A long game may go on in a second block of columns, beside the first. */
struct roles {
    struct column columns[COLUMN_LIMIT];
    size_t count;
    size_t block_ends[COLUMN_LIMIT], blocks;
};

/* Gives each column its role, by its name and by what it holds. */
void columns_settle(struct reading *reading, struct roles *roles);

/* ---- gather.c ---- */

/* Leaves the rows of one record in the sheet, each with its kind, and gives their end. */
const char *sheet_gather(struct reading *reading);
/* The place of the result in a row such as "Result: 1-0", or NULL. */
const char *row_result(struct reading *reading, const struct row *row, const struct cell **cell);

/* ---- header.c ---- */

void sheet_read_header(struct reading *reading, const struct roles *roles);
/* The first cell of this column that is not empty, among the moves; or NULL. */
const struct cell *column_value(const struct sheet *sheet, size_t column);

/* ---- movetext.c ---- */

/* The place of a part of a cell's text, as near as the source allows. */
struct span cell_span(const struct reading *reading, const struct cell *cell, size_t offset,
                      size_t size);
/* Reads text, which stands at this offset in a cell, as moves. `side` may be GK_NOBODY. */
void cell_read_moves(struct reading *reading, const struct cell *cell, size_t offset,
                     const char *text, size_t size, gk_side side);
/* Reads a comment, and the variations that may follow it. */
void cell_read_notes(struct reading *reading, const struct cell *cell, size_t offset);

/* ---- read.c ---- */

const char *sheet_read_record(struct reading *reading);

/* ---- Each format ---- */

/* Whether a list of keys, of which `opening` starts each, stands above `table` or a result. */
enum sighting listed_keys_start(const struct probe *probe, const char *opening, const char *table);

void markdown_write(struct writing *writing);
void wiki_write(struct writing *writing);
void csv_begin_table(gk_text *out);
void csv_write_table(struct writing *writing);

#endif
