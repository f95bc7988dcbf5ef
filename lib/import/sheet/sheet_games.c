/* Reads the rows of one record, and finds where the next game starts. */
#include "import/sheet/gathering.h"

/* The number of a row's first move, or 0. */
static uint32_t row_number(const struct typed_sheet *sheet, const struct sheet_row *row)
{
    const struct sheet_cell *cell = named_cell(sheet, row, COLUMN_NUMBER, KEY_OTHER);
    const struct sheet_cell *moves = named_cell(sheet, row, COLUMN_MOVE, KEY_OTHER);
    if (moves->number && cell_has_moves(moves))
        return moves->number;
    for (size_t i = 0; cell->kind == CELL_EMPTY && i < row->count; i++) {
        const struct sheet_cell *next = sheet_cell(row, i);
        const enum column_role role = column_at(&sheet->latest, i)->role;
        if (cell_has_moves(next) || (next->kind == CELL_NUMBER && role < COLUMN_RECORD))
            cell = next;
    }
    return cell->number;
}

/* Whether a column that tells games apart has another value here than in the game's first row. A
 * column of rounds may as well count the moves, unless it has kept its value for three plies. */
static bool names_other_game(const struct gathering *seen, const struct sheet_row *row)
{
    const struct typed_sheet *sheet = &seen->importer->sheet;
    const struct sheet_row *first = &sheet->rows[seen->first_moves];
    const bool has_players = row_names_players(seen, row) && row_names_players(seen, first);
    for (size_t i = 0; i < sheet->latest.count && !seen->since.names; i++) {
        const struct sheet_column *column = &sheet->latest.list[i];
        const struct sheet_cell *cell = sheet_cell(row, i), *old = sheet_cell(first, i);
        const bool is_round =
            column->key == KEY_ROUND &&
            (has_players || named_cell(sheet, row, COLUMN_NUMBER, KEY_OTHER)->is.size ||
             (seen->plies > 2 && same(old->is.text, sheet_cell(row - 1, i)->is.text)));
        const bool tells = column->role == COLUMN_RECORD || column->role == COLUMN_BOARD ||
                           column->key == KEY_GAME || is_round ||
                           (has_players && column->role == COLUMN_KEY && column->side != GK_NOBODY);
        if (tells && cell->is.size && old->is.size && !same(cell->is.text, old->is.text))
            return true;
    }
    return false;
}

/* The moves of one row. */
struct row_moves {
    const struct sheet_cell *first, *second; /* or NULL */
    size_t plies;                            /* a cell of several counts as two */
    size_t width;                            /* the column after the last */
};

static struct row_moves find_moves(const struct typed_sheet *sheet, const struct sheet_row *row)
{
    struct row_moves moves = {.plies = 0};
    for (size_t i = 0; i < row->count; i++) {
        const struct sheet_cell *cell = sheet_cell(row, i);
        const struct sheet_column *named = column_at(&sheet->latest, i);
        if (!cell_has_moves(cell) || (named->role > COLUMN_MOVE && named->side == GK_NOBODY))
            continue;
        if (!moves.second)
            *(moves.first ? &moves.second : &moves.first) = cell;
        moves.plies += cell->kind == CELL_MOVES ? 2 : 1;
        moves.width = i + 1;
    }
    return moves;
}

/* Black's column may be the first. */
static bool open_game(struct importer *importer, const struct row_moves *moves)
{
    return cells_open_game(importer, moves->first, moves->second) ||
           cells_open_game(importer, moves->second, moves->first);
}

/* A column of any name tells games apart if it has had one value in all the rows so far, and has
 * another in this row. No column may go on counting in this row. Gives COLUMN_LIMIT for none. */
static size_t find_changed_column(const struct gathering *seen, const struct sheet_row *row)
{
    const struct typed_sheet *sheet = &seen->importer->sheet;
    const struct sheet_row *const first = &sheet->rows[seen->first_moves],
                                  *const last = &sheet->rows[seen->last_moves];
    size_t found = COLUMN_LIMIT;
    for (size_t i = 0; i < row->count && seen->plies > 2 && last > first; i++) {
        const struct sheet_cell *cell = sheet_cell(row, i), *old = sheet_cell(last, i);
        const enum column_role role = column_at(&sheet->latest, i)->role;
        bool is_first_change = (role == COLUMN_SPARE || role == COLUMN_KEY) && old->is.size &&
                               cell->is.size && !cell_has_moves(old) &&
                               !same(cell->is.text, old->is.text);
        for (const struct sheet_row *above = last; is_first_change && above-- > first;)
            is_first_change =
                above->kind != ROW_MOVES || same(sheet_cell(above, i)->is.text, old->is.text);
        if (is_first_change)
            found = i;
        else if (old->kind == CELL_NUMBER && cell->number == old->number + 1)
            return COLUMN_LIMIT;
    }
    return found;
}

/* Numbers that have told two games apart do so for the rest of the table, and count no moves. */
static void remember_column_of_games(struct sheet_columns *names, size_t column)
{
    for (; names->count <= column; names->count++)
        names->list[names->count] = spare_column;
    if (names->list[column].role == COLUMN_SPARE)
        names->list[column].role = COLUMN_RECORD;
}

static bool has_column_that_starts_game(const struct gathering *seen, const struct sheet_row *row,
                                        const struct row_moves *moves)
{
    struct typed_sheet *sheet = &seen->importer->sheet;
    const size_t column = !seen->since.names && open_game(seen->importer, moves)
                              ? find_changed_column(seen, row)
                              : COLUMN_LIMIT;
    if (sheet_cell(row, column)->kind == CELL_NUMBER)
        remember_column_of_games(&sheet->after.names, column);
    return column < COLUMN_LIMIT;
}

/* Whether a row with the number 1 starts a game. The number may also come twice for the two plies
 * of the first move, or by a slip. */
static bool number_starts_again(const struct gathering *seen, const struct sheet_row *row,
                                const struct row_moves *moves)
{
    const bool is_named =
        named_cell(&seen->importer->sheet, row, COLUMN_NUMBER, KEY_OTHER)->is.size;
    return seen->highest > (seen->since.gap ? 1 : 2) || seen->since.names ||
           ((seen->since.ending || seen->has_pair) && seen->since.gap) ||
           (is_named && seen->plies > 1 && open_game(seen->importer, moves));
}

/* With no numbers, something must stand between two games. Empty rows count only if the game above
 * has none of its own. */
static bool starts_unnumbered_game(const struct gathering *seen, const struct row_moves *moves)
{
    if (seen->since.names || (seen->since.ending && seen->since.gap))
        return true;
    if (seen->since.ending || seen->since.text)
        return cells_open_game(seen->importer, moves->first, NULL);
    return seen->since.gap && !seen->has_gaps && seen->last_moves > seen->first_moves &&
           moves->second && open_game(seen->importer, moves);
}

static bool starts_next_game(const struct gathering *seen, const struct sheet_row *row,
                             const struct row_moves *moves)
{
    const struct typed_sheet *sheet = &seen->importer->sheet;
    const struct sheet_cell *ply = named_cell(sheet, row, COLUMN_PLY, KEY_OTHER);
    const uint32_t number = row_number(sheet, row);
    /* While the plies count on, another name in one row is only a slip. */
    if (ply->kind == CELL_NUMBER && ply->number == seen->plies + 1 &&
        !open_game(seen->importer, moves))
        return false;
    if (names_other_game(seen, row) || has_column_that_starts_game(seen, row, moves))
        return true;
    if (ply->kind == CELL_NUMBER)
        return ply->number <= 1;
    /* A row is a whole game if it has several moves, and either its players or a cell that starts
     * at the first move. */
    if (number <= 1 && seen->has_pair && moves->plies > 1 &&
        ((moves->first->kind == CELL_MOVES && moves->first->number) ||
         row_names_players(seen, row)))
        return true;
    if (number)
        return number == 1 && number_starts_again(seen, row, moves);
    return !seen->highest && moves->first && starts_unnumbered_game(seen, moves);
}

/* The row is a part of this record, and so are all above it. */
static void keep_rows(struct gathering *seen)
{
    struct typed_sheet *sheet = &seen->importer->sheet;
    struct sheet_memory *memory = &sheet->after;
    seen->rows = sheet->row_count;
    memory->names.count = sheet->latest.count;
    memcpy(memory->names.list, sheet->latest.list,
           sheet->latest.count * sizeof *sheet->latest.list);
    if (seen->since.names) {
        memset(memory->is_noted, 0, sizeof memory->is_noted);
        *memory->first_game = *memory->last_round = '\0';
        memory->has_other_game = false;
    }
    memset(&seen->since, 0, sizeof seen->since);
}

static bool see_moves(struct gathering *seen, const struct sheet_row *row)
{
    struct typed_sheet *sheet = &seen->importer->sheet;
    const struct row_moves moves = find_moves(sheet, row);
    if (seen->has_moves ? starts_next_game(seen, row, &moves)
                        : seen->has_players && (seen->is_listed || (!seen->since.names &&
                                                                    row_names_players(seen, row))))
        return false;
    const uint32_t number = row_number(sheet, row);
    seen->last_moves = sheet->row_count - 1;
    seen->first_moves = seen->has_moves ? seen->first_moves : seen->last_moves;
    seen->highest = number > seen->highest ? number : seen->highest;
    seen->width = moves.width > seen->width ? moves.width : seen->width;
    seen->plies += moves.plies;
    seen->has_pair = moves.plies > 1;
    seen->has_gaps |= seen->has_moves && seen->since.gap;
    seen->has_moves = true;
    seen->is_by_side = cell_side(seen->importer, sheet_filled_cell(row, 0)) != GK_NOBODY;
    keep_rows(seen);
    for (size_t i = 0; i < row->count; i++)
        seen->since.ending |= sheet_cell(row, i)->kind == CELL_ENDING &&
                              column_at(&sheet->latest, i)->key != KEY_RESULT;
    return true;
}

/* The text of the row that gives this key its value, or NULL. */
static const char *row_value(struct importer *importer, const struct sheet_row *row, enum key key)
{
    for (size_t i = 0; (i = sheet_next_filled(row, i)) < row->count; i++) {
        const struct sheet_cell *cell = sheet_cell(row, i);
        const char *const value = cell_word(importer, cell).key == key
                                      ? sheet_filled_cell(row, i + 1)->is.text
                                      : keys_value(importer, cell->is.text, cell_end(cell), key);
        if (value)
            return value;
    }
    return NULL;
}

static bool see_text(struct gathering *seen, const struct sheet_row *row)
{
    struct importer *importer = seen->importer;
    const struct sheet_cell *first = sheet_filled_cell(row, 0);
    const char *const white = row_value(importer, row, KEY_WHITE);
    if (white && seen->rows && (seen->is_listed || (seen->white && !same(seen->white, white))))
        return false;
    const bool is_result = first->kind == CELL_ENDING || row_value(importer, row, KEY_RESULT);
    /* A result below other keys is the next game's, unless this game has no moves so far. */
    if (is_result && (seen->has_moves ? !seen->since.keys : seen->white || white)) {
        seen->rows = importer->sheet.row_count;
        seen->since.ending = true;
    }
    seen->white = seen->white || seen->has_moves ? seen->white : white;
    seen->since.keys |= white || row_value(importer, row, KEY_BLACK) ||
                        title_scan(importer, first->is.text, cell_end(first));
    seen->since.text = true;
    return true;
}

/* Tells whether the row may belong to this record. */
static bool see_row(struct gathering *seen, const struct sheet_row *row)
{
    struct typed_sheet *sheet = &seen->importer->sheet;
    if (row->kind == ROW_MOVES)
        return see_moves(seen, row);
    if (row->kind == ROW_PLAYERS) {
        if (seen->has_players || seen->has_moves)
            return false;
        seen->has_players = true;
        seen->is_listed = !seen->has_names;
        seen->white = named_cell(sheet, row, COLUMN_KEY, KEY_WHITE)->is.text;
        sheet->players = sheet->latest;
        keep_rows(seen);
        return true;
    }
    seen->since.gap = true;
    seen->since.names |= row->kind == ROW_NAMES;
    seen->has_names |= row->kind == ROW_NAMES;
    return row->kind != ROW_TEXT || see_text(seen, row);
}

const char *sheet_gather(struct importer *importer)
{
    struct reading *reading = importer->reading;
    struct typed_sheet *sheet = &importer->sheet;
    struct gathering seen = {importer, .rows = 0};
    sheet->after = sheet->before;
    sheet->latest = sheet->before.names;
    sheet->was_read = true;
    sheet->has_more_games = false;
    sheet_clear(importer);
    for (const char *at = reading->start;
         at < reading->end && !reading->row.failed && !sheet->is_too_large;) {
        reading->row.separator =
            (char)(importer->choice.separator ? importer->choice.separator : ',');
        at = sheet_add_row(importer, reading->format,
                           *skip_spaces(at) == '>' ? skip_quote_marks(at) : at);
        reading_look_at(reading, at);
        if (reading->row.failed)
            break;
        struct sheet_row *row = &sheet->rows[sheet->row_count - 1];
        row->kind = row_classify(&seen, row);
        if (!see_row(&seen, row)) {
            sheet->row_count = seen.rows;
            return sheet->rows[seen.rows - 1].end;
        }
    }
    reading->no_record = !seen.rows && !reading->row.failed && !sheet->is_too_large;
    return reading->end;
}
