/* Finds a sheet's header: in rows of keys, and in columns that hold one value throughout. */
#include "formats/sheet/sheet.h"

const struct cell *column_value(const struct sheet *sheet, size_t column)
{
    for (const struct row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++)
        if (row->kind == ROW_MOVES && sheet_cell(sheet, row, column)->kind != CELL_EMPTY)
            return sheet_cell(sheet, row, column);
    return NULL;
}

/* A key may be given again with the same value, as on each page of a sheet. */
static void take(struct reading *reading, const struct key_line *line, struct span key,
                 struct span value)
{
    const char *const given =
        line->known == KEY_OTHER ? NULL : record_value(reading->record, line->known);
    if (!given || !same_slice(line->value, (size_t)(line->value_end - line->value), given))
        key_line_take(reading, line, key, value);
}

static void take_cells(struct reading *reading, enum key known, const struct cell *key,
                       const struct cell *value)
{
    const size_t key_size = strlen(key->text), value_size = strlen(value->text);
    const struct key_line line = {key->text, key->text + key_size, value->text,
                                  value->text + value_size, .known = known};
    const struct span key_span = cell_span(reading, key, 0, key_size);
    if (key_size > KEY_LIMIT)
        draft_bad_header(&reading->draft, CODE_LIMIT, key_span, "this key is longer than %d bytes",
                         KEY_LIMIT);
    else if (key_size)
        take(reading, &line, key_span,
             value_size ? cell_span(reading, value, 0, value_size) : key_span);
}

/* Tells whether the cell is "White: A", or several of those. */
static bool take_key_lines(struct reading *reading, const struct cell *cell)
{
    const char *at = cell->text, *const end = at + strlen(at);
    for (struct key_line line;
         at < end && key_line_scan(reading, at, end, &line) && line.known != KEY_OTHER;
         at = skip_blanks(line.rest))
        take(reading, &line,
             cell_span(reading, cell, (size_t)(line.key - cell->text),
                       (size_t)(line.key_end - line.key)),
             cell_span(reading, cell, (size_t)(line.value - cell->text),
                       (size_t)(line.value_end - line.value)));
    return at >= end;
}

static void skip_cell(struct reading *reading, const struct cell *cell)
{
    record_report(reading->record, CODE_SKIPPED_TEXT,
                  cell_span(reading, cell, 0, strlen(cell->text)),
                  "this cell belongs to no header key, and is skipped");
}

static void take_keys(struct reading *reading, const struct row *row)
{
    const struct sheet *sheet = &reading->sheet;
    for (size_t i = sheet_next_filled(sheet, row, 0); i < row->count;
         i = sheet_next_filled(sheet, row, i + 1)) {
        const struct cell *cell = sheet_cell(sheet, row, i);
        const size_t next = sheet_next_filled(sheet, row, i + 1);
        const struct cell *value = sheet_cell(sheet, row, next);
        const enum key key = row->kind == ROW_KEYS ? cell_key(reading, cell) : KEY_OTHER;
        if (key != KEY_OTHER && (next == i + 1 || cell_key(reading, value) == KEY_OTHER)) {
            take_cells(reading, key, cell, value);
            i = next;
        } else if (key == KEY_OTHER && !take_key_lines(reading, cell) && row->kind == ROW_KEYS) {
            skip_cell(reading, cell);
        }
    }
}

static void take_values(struct reading *reading, const struct row *names, const struct row *row)
{
    const struct sheet *sheet = &reading->sheet;
    for (size_t i = sheet_next_filled(sheet, row, 0); i < row->count;
         i = sheet_next_filled(sheet, row, i + 1)) {
        const struct cell *name = sheet_cell(sheet, names, i);
        if (cell_key(reading, name) == KEY_OTHER)
            skip_cell(reading, sheet_cell(sheet, row, i));
        else
            take_cells(reading, cell_key(reading, name), name, sheet_cell(sheet, row, i));
    }
}

/* The game is a key only where it is not the usual one, and the result only beside other keys. */
static void take_column(struct reading *reading, enum key key, const struct cell *value)
{
    const struct game *game = key == KEY_GAME ? game_find(value->text) : NULL;
    if (game)
        reading->draft.implied_game = game;
    else if (key != KEY_RESULT || (reading->record->entry_count && !same(value->text, "*")) ||
             value->kind != CELL_ENDING)
        take_cells(reading, key, value, value);
}

void sheet_read_header(struct reading *reading, const struct roles *roles)
{
    const struct sheet *sheet = &reading->sheet;
    bool after_moves = false, listed = false;
    for (const struct row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        const struct cell *first = sheet_cell(sheet, row, 0);
        after_moves |= row->kind == ROW_MOVES;
        listed |= row->form == FORM_LISTED;
        if (row->form == FORM_LISTED)
            take_cells(reading,
                       words_key(&reading->words, first->text, first->text + strlen(first->text)),
                       first, sheet_cell(sheet, row, 1));
        else if (row->kind == ROW_VALUES)
            take_values(reading, row - 1, row);
        else if (row->kind == ROW_NAMES ||
                 (row->kind == ROW_KEYS &&
                  !((after_moves || listed) && row_result(reading, row, &first))))
            take_keys(reading, row);
    }
    for (size_t i = 0; i < roles->count; i++)
        if (roles->columns[i].role == COLUMN_KEY && column_value(sheet, i))
            take_column(reading, roles->columns[i].key, column_value(sheet, i));
}
