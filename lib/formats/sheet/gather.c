/* Reads the rows of one record, and tells what each is for. */
#include "formats/sheet/sheet.h"

enum { LONGEST_GARBLED = 12 };

/* What the rows so far have shown. */
struct seen {
    bool keys, listed_keys, moves;
    bool pair;          /* of moves, in the last row that had any */
    bool ending;        /* in a cell */
    bool closed;        /* by a line of prose that gives the result */
    bool apart;         /* a row with no moves has come since the last that had some */
    bool named_again;   /* and it named the columns */
    uint32_t highest;   /* of the move numbers */
    const char *record; /* what the column of that name held */
    size_t rows;        /* how many surely belong to this record */
    struct table table; /* as it stood after them */
};

static bool starts_key_line(struct reading *reading, const struct cell *cell, struct key_line *line)
{
    return cell->kind == CELL_TEXT &&
           key_line_scan(reading, cell->text, cell->text + strlen(cell->text), line) &&
           line->known != KEY_OTHER;
}

const char *row_result(struct reading *reading, const struct row *row, const struct cell **cell)
{
    const struct sheet *sheet = &reading->sheet;
    const size_t first = sheet_next_filled(sheet, row, 0);
    struct key_line line;
    *cell = sheet_cell(sheet, row, first);
    if (row->form == FORM_LISTED)
        return NULL;
    if (row->form == FORM_PROSE && (*cell)->kind == CELL_ENDING)
        return (*cell)->text;
    if (cell_key(reading, *cell) == KEY_RESULT)
        return (*cell = sheet_cell(sheet, row, sheet_next_filled(sheet, row, first + 1)))->text;
    return starts_key_line(reading, *cell, &line) && line.known == KEY_RESULT ? line.value : NULL;
}

/* A short word with a letter and a digit in it, or with a question mark, is meant as a move. */
static bool is_garbled(const struct cell *cell)
{
    const char *const text = cell->text;
    bool has_letter = false;
    if (cell->kind != CELL_TEXT || strlen(text) > LONGEST_GARBLED || strchr(text, ' '))
        return false;
    for (const char *at = text; *at; at++)
        has_letter |= is_letter(*at);
    return *text == '?' || (has_letter && strpbrk(text, "0123456789?"));
}

static enum row_kind kind_of_cells(struct reading *reading, const struct row *row,
                                   const struct seen *seen)
{
    struct sheet *sheet = &reading->sheet;
    const struct cell *first = sheet_cell(sheet, row, sheet_next_filled(sheet, row, 0));
    const enum key key = cell_key(reading, first);
    const bool expected = seen->moves || sheet->table.named;
    bool moves = first->kind == CELL_NUMBER && (expected || first->number == 1), ending = false,
         unsure = false;
    for (size_t i = 0; i < row->count; i++) {
        const struct cell *cell = sheet_cell(sheet, row, i);
        moves |= cell->kind == CELL_ACTION;
        ending |= cell->kind == CELL_ENDING;
        unsure |= cell->kind == CELL_POINT || (expected && is_garbled(cell));
    }
    if (row_names_columns(reading, row, &sheet->table))
        return ROW_NAMES;
    const bool is_side = key == KEY_WHITE || key == KEY_BLACK;
    if (is_side ? !moves && !(expected && (unsure || ending))
                : key != KEY_OTHER || starts_key_line(reading, first, &(struct key_line){0}))
        return ROW_KEYS;
    if (!moves && !seen->moves && row > sheet->rows && row[-1].kind == ROW_NAMES && !unsure &&
        first->kind == CELL_TEXT &&
        sheet->table.columns[first - sheet_cell(sheet, row, 0)].role == COLUMN_KEY)
        return ROW_VALUES;
    return moves || (ending && expected) ||
                   (unsure && (expected || row_starts_table(reading, row) || cell_is_move(first)))
               ? ROW_MOVES
               : ROW_TEXT;
}

static enum row_kind kind_of_row(struct reading *reading, const struct row *row,
                                 const struct seen *seen)
{
    const struct sheet *sheet = &reading->sheet;
    const struct cell *first = sheet_cell(sheet, row, sheet_next_filled(sheet, row, 0));
    struct key_line line;
    if (first->kind == CELL_EMPTY && row->form != FORM_LISTED)
        return ROW_EMPTY;
    if (row->form == FORM_CELLS)
        return kind_of_cells(reading, row, seen);
    if (row->form == FORM_LISTED)
        return ROW_KEYS;
    /* Below a list of keys, a line that looks like one more is a comment. */
    const bool is_key = row->form == FORM_PROSE && starts_key_line(reading, first, &line) &&
                        (line.known == KEY_RESULT
                             ? result_parse(line.value, true, &(enum outcome){OUTCOME_OPEN}) != NULL
                             : !seen->listed_keys);
    const bool is_ending =
        row->form == FORM_PROSE && first->kind == CELL_ENDING && seen->moves && !seen->closed;
    return is_key || is_ending ? ROW_KEYS : ROW_TEXT;
}

static const struct cell *named_cell(const struct sheet *sheet, const struct row *row,
                                     enum column_role role)
{
    for (size_t i = 0; i < sheet->table.named; i++)
        if (sheet->table.columns[i].role == role && sheet_cell(sheet, row, i)->kind != CELL_EMPTY)
            return sheet_cell(sheet, row, i);
    return NULL;
}

/* The number of a row's first move, or 0. */
static uint32_t row_number(const struct sheet *sheet, const struct row *row)
{
    const struct cell *cell = named_cell(sheet, row, COLUMN_NUMBER);
    for (size_t i = 0; !cell && i < row->count; i++) {
        const struct cell *next = sheet_cell(sheet, row, i);
        const enum column_role role =
            i < sheet->table.named ? sheet->table.columns[i].role : COLUMN_SPARE;
        if (cell_is_move(next) ||
            (next->kind == CELL_NUMBER && role != COLUMN_RECORD && role != COLUMN_KEY))
            cell = next;
    }
    return cell && cell->kind != CELL_TEXT ? cell->number : 0;
}

static bool starts_next_game(const struct sheet *sheet, const struct row *row,
                             const struct seen *seen)
{
    const struct cell *record = named_cell(sheet, row, COLUMN_RECORD),
                      *ply = named_cell(sheet, row, COLUMN_PLY);
    const uint32_t number = row_number(sheet, row);
    if (record && seen->record && !same(record->text, seen->record))
        return true;
    if (ply && ply->kind == CELL_NUMBER)
        return ply->number == 1;
    if (number)
        return number == 1 && ((seen->highest > 1 && (seen->apart || seen->highest > 2)) ||
                               seen->named_again || ((seen->ending || seen->pair) && seen->apart));
    return !seen->highest && (seen->named_again || (seen->ending && seen->apart));
}

static void see_moves(const struct sheet *sheet, const struct row *row, struct seen *seen)
{
    const struct cell *record = named_cell(sheet, row, COLUMN_RECORD);
    const uint32_t number = row_number(sheet, row);
    seen->record = record ? record->text : seen->record;
    seen->highest = number > seen->highest ? number : seen->highest;
    seen->ending = seen->apart = seen->named_again = false;
    seen->moves = true;
    size_t moves = 0;
    for (size_t i = 0; i < row->count; i++)
        moves += cell_is_move(sheet_cell(sheet, row, i));
    seen->pair = moves > 1;
    for (size_t i = 0; i < row->count; i++)
        seen->ending |= sheet_cell(sheet, row, i)->kind == CELL_ENDING &&
                        (i >= sheet->table.named || sheet->table.columns[i].key != KEY_RESULT);
}

/* Tells whether the row may belong to this record. */
static bool see_row(struct reading *reading, const struct row *row, struct seen *seen)
{
    const struct sheet *sheet = &reading->sheet;
    const bool is_result =
        row->kind == ROW_KEYS && row_result(reading, row, &(const struct cell *){NULL});
    /* Above the moves, a result closes only the list of a game that has none. */
    const bool closes =
        is_result &&
        (seen->moves ? !seen->keys
                     : row->form == FORM_PROSE &&
                           (seen->listed_keys || (!seen->keys && reading->record->line > 1)));
    if (seen->closed ? row->kind > ROW_TEXT
                     : seen->moves && row->kind == ROW_MOVES && starts_next_game(sheet, row, seen))
        return false;
    if (row->kind == ROW_MOVES)
        see_moves(sheet, row, seen);
    seen->apart |= row->kind != ROW_MOVES;
    seen->named_again |= row->kind == ROW_NAMES;
    seen->keys = row->kind != ROW_MOVES && !closes && (seen->keys || row->kind == ROW_KEYS);
    seen->listed_keys |= row->form == FORM_LISTED;
    seen->ending |= closes;
    seen->closed |= closes && row->form == FORM_PROSE;
    if (row->kind == ROW_MOVES || closes) {
        seen->rows = sheet->row_count;
        seen->table.named = sheet->table.named;
        memcpy(seen->table.columns, sheet->table.columns,
               sheet->table.named * sizeof(struct column));
    }
    return true;
}

const char *sheet_gather(struct reading *reading)
{
    struct sheet *sheet = &reading->sheet;
    const uint64_t line = reading->record->line;
    if (line == 1)
        sheet->inherited.named = 0;
    else if (line != sheet->line)
        sheet->inherited = sheet->table;
    sheet->line = line;
    sheet->table = sheet->inherited;
    sheet_clear(sheet);

    struct seen seen = {.keys = false};
    const char *at = reading->start;
    bool belongs = true;
    while (belongs && at < reading->end && !sheet->failed) {
        const size_t index = sheet->row_count;
        sheet->furthest = at;
        at = reading->format->read_row(reading, at, reading->end);
        if (sheet->furthest > reading->furthest)
            reading->furthest = sheet->furthest;
        if (sheet->failed || sheet->row_count == index)
            continue;
        struct row *row = &sheet->rows[index];
        row->end = at;
        row->kind = kind_of_row(reading, row, &seen);
        if (!(belongs = see_row(reading, row, &seen)))
            sheet->row_count = seen.rows;
    }
    if (at > reading->furthest)
        reading->furthest = at;
    if (seen.rows)
        sheet->table = seen.table;
    reading->no_record = !seen.rows && !sheet->failed;
    return belongs || sheet->failed || !seen.rows ? reading->end : sheet_last_row(sheet)->end;
}
