/* A table that somebody typed, as rows of cells, and what each row and each column is for. */
#ifndef IMPORT_SHEET_SHEET_H
#define IMPORT_SHEET_SHEET_H

#include "formats/format.h"
#include "import/words.h"

enum { CELL_LIMIT = 1000000, LONGEST_SHARED_VALUE = 200 };

enum cell_kind {
    CELL_EMPTY,
    CELL_NUMBER,
    CELL_ACTION,
    CELL_POINT,  /* a stone's, which may as well be a word such as R1 */
    CELL_MOVES,  /* several */
    CELL_ENDING, /* a result, or words for one */
    CELL_TEXT
};

struct sheet_cell {
    struct table_cell is;
    uint32_t number; /* that it holds, or that leads its move; else 0 */
    enum cell_kind kind;
};

enum row_kind {
    ROW_EMPTY,
    ROW_ENVELOPE,  /* of a message */
    ROW_SIGNATURE, /* which is set aside unless it looks like a part of a game */
    ROW_TEXT,      /* keys, a title, a closing phrase or prose */
    ROW_NAMES,     /* of the columns */
    ROW_PLAYERS,   /* a game's players and other keys, below their names, with no moves */
    ROW_MOVES
};

struct sheet_row {
    const char *at, *end;
    struct sheet_cell *cells; /* they lie in the sheet's array, from the index `first` on */
    uint32_t first, count;
    uint32_t count_beside; /* how many more follow those: keys that stand beside the table */
    bool is_prose;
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
    COLUMN_RECORD,  /* it tells one game from another */
    COLUMN_BOARD,   /* so does this, and it is kept as a key */
    COLUMN_FORFEIT, /* a mark in it says that the game was not played */
    COLUMN_KEY
};

struct sheet_column {
    enum column_role role;
    enum key key; /* of COLUMN_KEY */
    gk_side side; /* that its name speaks of */
};

static const struct sheet_column spare_column = {COLUMN_SPARE, KEY_OTHER, GK_NOBODY};

/* The columns of a table, by their names alone or also by what they hold. */
struct sheet_columns {
    size_t count;
    struct sheet_column list[COLUMN_LIMIT];
};

/* What a game leaves to the next one in its table. */
struct sheet_memory {
    struct sheet_columns names;
    bool is_noted[COLUMN_LIMIT];                  /* that the column is not read */
    char shared[KEY_OTHER][LONGEST_SHARED_VALUE]; /* the keys that stood above the table */
    char first_game[LONGEST_SHARED_VALUE];        /* what the column of games calls the first */
    char last_round[LONGEST_SHARED_VALUE];        /* the last that a list's column has given */
    bool has_other_game;                          /* that column has had another value since */
};

/* A zeroed struct is empty. */
struct typed_sheet {
    struct sheet_row *rows;
    struct sheet_cell *cells;
    size_t row_count, row_capacity, cell_count, cell_capacity;
    bool is_too_large;

    struct sheet_columns latest;  /* the names in the last row that had any */
    struct sheet_columns players; /* the names above the record's row of players */
    /* A record may be read more than once, so it changes only a copy of the memory. */
    struct sheet_memory before, after;
    bool was_read;            /* since the last record was committed */
    size_t game;              /* which of the games that share these rows is read, from 0 */
    bool has_more_games;      /* after that one */
    struct span first_result; /* the first score beside two names that the search met, if any */
};

/* Columns that stand side by side form a block. A block holds a game, or goes on with the last. */
struct sheet_block {
    size_t from, to;
    bool starts_game;
};

struct sheet_layout {
    struct sheet_columns columns;
    struct sheet_block blocks[COLUMN_LIMIT];
    size_t block_count;
};

/* What the lines of an input have shown of a table so far. */
struct table_search {
    const struct format *named;  /* by the user or the extension, or NULL */
    const struct format *format; /* of a row of names or keys, or NULL */
    char separator;
    bool is_tab; /* of a workbook, so only tabs divide cells */
    /* The format of the first row with two names and a score, or NULL. Such a row may be a title,
     * so it counts only if the input holds no game. */
    const struct format *results_format;
};

struct importer;
struct typed_line;

/* ---- sheet_cells.c ---- */

/* Adds the row at `at`, and gives its end. */
const char *sheet_add_row(struct importer *importer, const struct format *format, const char *at);
void sheet_clear(struct importer *importer);
/* Past the row's end, this is an empty cell. */
const struct sheet_cell *sheet_cell(const struct sheet_row *row, size_t column);
/* The first column from this one on whose cell is not empty, or the row's count. */
size_t sheet_next_filled(const struct sheet_row *row, size_t column);
/* The first cell from this column on that is not empty, or an empty one. */
const struct sheet_cell *sheet_filled_cell(const struct sheet_row *row, size_t column);
/* Makes one cell of all those from this column on. */
void sheet_join_cells(struct importer *importer, struct sheet_row *row, size_t column);
/* The word or phrase that is all of a cell, but for a colon or a dot after it. */
struct known_word cell_word(struct importer *importer, const struct sheet_cell *cell);
/* The known key that the cell starts with, as in "Date: 2003-04-12"; or KEY_OTHER. */
enum key cell_key(struct importer *importer, const struct sheet_cell *cell);
/* The side that all of a cell names, or GK_NOBODY. */
gk_side cell_side(struct importer *importer, const struct sheet_cell *cell);
/* Whether the cell's move is legal as the first of a game, and `reply`, unless it is NULL, as the
 * second. */
bool cells_open_game(struct importer *importer, const struct sheet_cell *cell,
                     const struct sheet_cell *reply);
void sheet_forget(struct typed_sheet *sheet);
/* As import_commit(). */
bool sheet_commit(struct typed_sheet *sheet);
void typed_sheet_release(struct typed_sheet *sheet);

static inline bool cell_has_moves(const struct sheet_cell *cell)
{
    return cell->kind == CELL_ACTION || cell->kind == CELL_POINT || cell->kind == CELL_MOVES;
}

static inline const char *cell_end(const struct sheet_cell *cell)
{
    return cell->is.text + cell->is.size;
}

/* ---- sheet_columns.c ---- */

/* What a column's name says. A player's name in it, as in "White (Ann)", is left in `player`. */
struct sheet_column column_by_name(struct importer *importer, const struct sheet_cell *cell,
                                   struct table_cell *player);
/* Whether a row names the columns. If so, `names` is set. */
bool row_names_columns(struct importer *importer, const struct sheet_row *row,
                       struct sheet_columns *names);
/* The first column with this role and, for COLUMN_KEY, this key; or COLUMN_LIMIT. */
size_t columns_find(const struct sheet_columns *columns, enum column_role role, enum key key);

static inline bool columns_have(const struct sheet_columns *columns, enum column_role role,
                                enum key key)
{
    return columns_find(columns, role, key) != COLUMN_LIMIT;
}

/* Past the last column, this is a spare one. */
static inline const struct sheet_column *column_at(const struct sheet_columns *columns,
                                                   size_t index)
{
    return index < columns->count ? &columns->list[index] : &spare_column;
}

/* Gives each column its role, by its name and by what it holds, and finds the blocks. */
void columns_settle(struct importer *importer, struct sheet_layout *layout);

/* ---- sheet_search.c ---- */

/* The format of the table of games that this line shows to be there, or NULL. */
const struct format *sheet_search(struct importer *importer, struct table_search *search,
                                  const struct typed_line *line);
/* Remembers the names in a strict format's heading, for the records that the importer must read. */
void sheet_expect_heading(struct importer *importer, const struct format *format, const char *at);

/* ---- sheet_games.c ---- */

/* Leaves the rows of one record in the sheet, each with its kind, and gives their end. */
const char *sheet_gather(struct importer *importer);

/* ---- sheet_header.c ---- */

/* Reads the header of the game in these columns: the text above its moves, and columns of keys. */
void sheet_read_header(struct importer *importer, const struct sheet_layout *layout, size_t from,
                       size_t to);
/* Reads the text in these columns of a row below the moves. */
void sheet_read_footer(struct importer *importer, const struct sheet_row *row, size_t from,
                       size_t to);

/* ---- sheet_list.c ---- */

/* Twice the points in a cell, or -1 if it holds none. */
int half_points(const struct sheet_cell *cell);
/* Reads a result that is given as points: those of both players, or of White after a bye. Gives the
 * column of the second player's points, `column` for a bye, and COLUMN_LIMIT for anything else. */
size_t list_read_points(struct importer *importer, const struct sheet_row *row, size_t column);
/* Gives a record with no round that of its tab, if the tab has a name such as "Round 3" or "R3". */
void list_take_round_of_tab(struct importer *importer);
/* A list may give each round only in its first row. A list that numbers its records was written by
 * a program, and there an empty cell means that the round is not known. */
void list_carry_round_down(struct importer *importer, const struct sheet_row *row);

/* Takes a cell in the column of forfeits, which may also say that the game was none. */
void list_take_forfeit(struct importer *importer, const struct sheet_cell *cell);
/* Reports a table that has results, but no moves and no names for the columns of its players.
 * False if the table is not so. */
bool list_refuse_unnamed(struct importer *importer);
/* Reports a score such as 1-0 where Black's column comes before White's, since it may then speak of
 * either player first. False if the result in the cell leaves no doubt. */
bool list_refuse_turned_score(struct importer *importer, const struct sheet_columns *columns,
                              const struct sheet_cell *cell);
/* Reports a row that names a side again, as two lists side by side do. False if it does not. */
bool list_refuse_second_list(struct importer *importer, const struct sheet_row *row);
/* Reports a line such as "Bye: Ann" in a list, since setting it aside would lose a point. */
void list_refuse_loose_bye(struct importer *importer, const struct sheet_row *row);

/* ---- sheet_read.c ---- */

/* Reads one game, and gives the end of its rows. */
const char *sheet_import(struct importer *importer);
/* Sets aside a cell of a column that is not read. */
void sheet_skip_cell(struct importer *importer, const struct sheet_cell *cell, size_t column,
                     bool is_doubted);
/* Reports a cell that holds a formula or a spreadsheet's error in place of a value. False if it
 * holds a value. */
bool cell_refuse_formula(struct importer *importer, const struct table_cell *cell);
/* Lets the readers of text read the cell, at its own place. It must be left with reading_leave().
 */
struct reading_view cell_enter(struct reading *reading, const struct sheet_cell *cell);

#endif
