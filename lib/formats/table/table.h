/* The formats that are tables: csv, and the move tables of markdown, wiki and latex. */
#ifndef FORMATS_TABLE_TABLE_H
#define FORMATS_TABLE_TABLE_H

#include "base/chars.h"
#include "formats/format.h"

/* How one markup language writes a move table. */
struct table_style {
    void (*escape)(gk_text *out, const char *string);
    const char *emphasis, *emphasis_end;
    const char *bracket; /* a '(' that does not open a variation */
    const char *colon;   /* a ':' that does not make a line the result */
    const char *move_quote;
    const char *key_open, *key_close, *key_end, *keys_end;
    const char *table_open, *table_close;
    const char *head_open, *head_between, *head_close;
    const char *rule, *rule_of_notes, *rule_close; /* the line below the names of the columns */
    const char *row_open, *between, *row_close;
    const char *prose_open;
    /* Adds the marked-up text as a cell of the row. It is NULL if the format is not read; the table
     * then has no column of notes, and stops for each note. */
    void (*add_cell)(struct reading *reading, const char *at, const char *end);
};

/* ---- cells.c ---- */

void row_clear(struct table_row *row);
void row_release(struct table_row *row);
/* Adds a cell with this text, which stands in the source from `at` to `end`. */
void row_add_cell(struct reading *reading, const char *at, const char *end, const char *text,
                  size_t size);
/* Adds a cell with the marked text in row.pending, and empties that. */
void row_add_pending(struct reading *reading, const char *at, const char *end);
/* Appends marked text without its marks. */
void marks_strip(const char *at, const char *end, gk_text *out);
/* The place of a part of a cell's text. It is exact unless an escape comes before it. */
struct span cell_span(const struct reading *reading, const struct table_cell *cell, size_t offset,
                      size_t size);
/* The place of all of its text. */
struct span cell_place(const struct reading *reading, const struct table_cell *cell);
/* Reads a cell's text as moves, glyphs and brackets. False if it holds anything else. */
bool cell_read_moves(struct reading *reading, const struct table_cell *cell);
/* Whether a cell that holds this text gives it back unchanged. */
bool cell_holds(const char *text, bool with_line_breaks);

/* ---- csv.c and csv_write.c ---- */

#define CSV_HEADING                                                                                \
    "record,game,white,black,event,site,date,round,result,ply,number,side,move,glyphs,comment"

enum { CSV_KEY_COUNT = 6 };
extern const enum key csv_keys[CSV_KEY_COUNT];

/* Whether a spreadsheet would run this text as a formula, once its apostrophes are taken off. */
bool csv_is_formula(const char *text);
void csv_write(struct writing *writing);

/* ---- move_table_read.c and move_table_write.c ---- */

#define RESULT_LABEL "Result: "

bool move_table_starts(const struct table_style *style, const char *at, const char *end);
const char *move_table_read(struct reading *reading);
void move_table_write(struct writing *writing);

/* ---- notes_write.c: comments, glyphs and variations as prose ---- */

/* Sets `out` to the move at this item with the signs of its glyphs, not escaped. */
void notes_spell_move(struct writing *writing, size_t index, gk_text *out);
/* Appends to writing->notes, escaped, what stands from this item up to the next move of the main
 * line. */
void notes_write(struct writing *writing, size_t index);
/* Warns of all that prose leaves out or changes. */
void notes_report_losses(struct writing *writing);

#endif
