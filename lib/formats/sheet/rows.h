/* A table as rows of cells, whether it was CSV, Markdown or MediaWiki. */
#ifndef FORMATS_SHEET_ROWS_H
#define FORMATS_SHEET_ROWS_H

#include "base/array.h"
#include "base/text.h"
#include "header/keys.h"

enum { COLUMN_LIMIT = 256, CELL_LIMIT = 1000000 };

enum cell_kind {
    CELL_EMPTY,
    CELL_NUMBER,
    CELL_ACTION,
    CELL_POINT,  /* a stone's, which may as well be a word such as R1 */
    CELL_ENDING, /* a result, or a word for one */
    CELL_TEXT
};

/* What markup leaves in a cell's text: emphasis, and a bracket that was escaped. */
#define MARK_EMPHASIS '\1'
#define MARK_EMPHASIS_END '\2'
#define MARK_BRACKET '\3'

struct cell {
    const char *at, *end; /* in the source */
    const char *text;     /* trimmed, with TEXT_SLACK after it */
    const char *marked;   /* the same with its marks; NULL in CSV */
    uint32_t number;
    enum cell_kind kind;
};

/* How a row was written. */
enum row_form {
    FORM_CELLS,
    FORM_LISTED, /* a key and its value, in a list */
    FORM_PROSE,  /* a line outside any table, as one cell */
    FORM_HEADING
};

/* What it is for. */
enum row_kind {
    ROW_EMPTY,
    ROW_TEXT,
    ROW_KEYS,   /* header keys, each before its value */
    ROW_NAMES,  /* of the columns */
    ROW_VALUES, /* of the header keys that the row above names */
    ROW_MOVES
};

struct row {
    const char *at, *end;
    uint32_t first, count; /* of the sheet's cells */
    enum row_form form;
    enum row_kind kind;
};

enum column_role {
    COLUMN_SPARE,
    COLUMN_NUMBER,
    COLUMN_PLY,
    COLUMN_MOVE,
    COLUMN_SIDE,
    COLUMN_GLYPHS,
    COLUMN_COMMENT,
    COLUMN_RECORD,
    COLUMN_KEY
};

struct column {
    enum column_role role;
    enum key key; /* of COLUMN_KEY */
    gk_side side; /* that its name speaks of */
};

/* What a record leaves to the next one in its file. */
struct table {
    size_t named; /* how many columns the last row of names had */
    struct column columns[COLUMN_LIMIT];
};

/* A zeroed struct is empty. */
struct sheet {
    struct row *rows;
    struct cell *cells;
    size_t row_count, row_capacity, cell_count, cell_capacity;
    struct arena texts;
    gk_text text;   /* of the cell that is being read */
    gk_text shadow; /* holds a cell's text at the offset of its source */
    bool failed, is_too_large;
    char separator;       /* of CSV */
    const char *furthest; /* that the search for a closing quote went */

    struct table table;
    struct table inherited; /* by the record on `line`, which may be read more than once */
    uint64_t line;
};

void sheet_release_rows(struct sheet *sheet);

#endif
