/* Gives the rows of a sheet to the draft. */
#include "formats/sheet/sheet.h"
#include "record/comment.h"

struct walk {
    struct reading *reading;
    const struct sheet *sheet;
    struct roles roles;
    size_t from, to;          /* the columns of the block */
    bool is_ours;             /* it is laid out as we write it, so its prose is comments */
    bool noted[COLUMN_LIMIT]; /* that a column is not read */
};

static const struct cell *cell_with_role(const struct walk *walk, const struct row *row,
                                         enum column_role role)
{
    for (size_t i = walk->from; i < walk->to; i++)
        if (walk->roles.columns[i].role == role &&
            sheet_cell(walk->sheet, row, i)->kind != CELL_EMPTY)
            return sheet_cell(walk->sheet, row, i);
    return NULL;
}

static void read_text(struct reading *reading, const struct cell *cell, const char *text,
                      gk_side side)
{
    cell_read_moves(reading, cell, (size_t)(text - cell->text), text, strlen(text), side);
}

/* A column of plies may count either them or the moves. */
static void read_number(const struct walk *walk, const struct row *row, size_t columns)
{
    struct draft *draft = &walk->reading->draft;
    const struct cell *cell = cell_with_role(walk, row, COLUMN_NUMBER);
    if (cell && cell->kind == CELL_NUMBER && (columns > 1 || cell->number != draft_ply(draft) + 1))
        draft_number(draft, cell->number, false,
                     cell_span(walk->reading, cell, 0, strlen(cell->text)));
}

static void read_move(struct reading *reading, const struct cell *cell, gk_side side)
{
    struct draft *draft = &reading->draft;
    const struct state *position = draft_position(draft);
    const char *text = cell->text;
    if (!text[strspn(text, "?")]) {
        draft_word(draft, "???", cell_span(reading, cell, 0, strlen(text)));
        return;
    }
    /* A stone out of turn is known only by its column. */
    if (cell->kind == CELL_POINT && !cell->number && side != GK_NOBODY && position &&
        position->game->point_moves && position->turn != side) {
        char move[16 + TEXT_SLACK] = "";
        const size_t size = (size_t)(sheet_move_end(reading, text) - text);
        const struct span span = cell_span(reading, cell, 0, size);
        draft_spelled(draft, memcpy(move, text, size < 16 ? size : 15), span, side, span);
        text += size;
    }
    read_text(reading, cell, text, side);
}

/* Our CSV has no row for what comes before the first move, so stones that are set up lead that
 * move's comment. Gives the size of those commands. */
static size_t read_setup(const struct walk *walk, const struct cell *cell)
{
    struct reading *reading = walk->reading;
    if (!cell || cell->marked || draft_ply(&reading->draft) || !strstr(cell->text, "[%setup "))
        return 0;
    const char *end = cell->text;
    for (gk_command command = {.end = end}; gk_comment_command(command.end, &command);)
        end = command_is(&command, "setup") ? command.end : end;
    const size_t size = (size_t)(end - cell->text);
    if (size)
        draft_comment(&reading->draft, cell->text, size, cell_span(reading, cell, 0, size), 0);
    return size;
}

static void skip_cell(struct walk *walk, const struct cell *cell, size_t column)
{
    struct reading *reading = walk->reading;
    const bool is_move = cell->kind == CELL_ACTION;
    if (is_move || !walk->noted[column])
        record_report_as(reading->record, CODE_SKIPPED_TEXT, is_move ? GK_WARNING : GK_NOTE,
                         cell_span(reading, cell, 0, strlen(cell->text)),
                         "column %zu is not read%s", column + 1,
                         is_move ? ", though it seems to hold a move" : "");
    walk->noted[column] = true;
}

/* Lists a block's columns in the order of play, which may not be that of the page. Gives how many
 * hold moves. */
static size_t order_columns(struct walk *walk, size_t *order)
{
    struct column *columns = walk->roles.columns;
    const gk_side first = walk->reading->record->game->first;
    size_t count = 0, pair[2] = {0};
    for (size_t i = walk->from; i < walk->to; i++) {
        order[i] = i;
        if (columns[i].role == COLUMN_MOVE && count++ < 2)
            pair[count - 1] = i;
    }
    const bool named =
        count == 2 && columns[pair[0]].side != GK_NOBODY && columns[pair[1]].side != GK_NOBODY;
    for (size_t i = walk->from; i < walk->to && !named; i++)
        columns[i].side = count != 2 || columns[i].role != COLUMN_MOVE ? GK_NOBODY
                          : i == pair[0]                               ? first
                                                                       : other_side(first);
    if (named && columns[pair[0]].side != first) {
        /* Each takes along the columns that lie between the two, such as its comment. */
        const size_t width = pair[1] - pair[0], second = pair[1] + width <= walk->to ? width : 1;
        for (size_t i = 0; i < width + second; i++)
            order[pair[0] + i] = i < second ? pair[1] + i : pair[0] + i - second;
    }
    /* Notes to the left of all the moves still follow them. */
    for (size_t i = count ? pair[0] : walk->from; i-- > walk->from;)
        if (columns[i].role == COLUMN_COMMENT || columns[i].role == COLUMN_GLYPHS) {
            memmove(order + i, order + i + 1, (walk->to - i - 1) * sizeof *order);
            order[walk->to - 1] = i;
        }
    return count;
}

static void read_row(struct walk *walk, const struct row *row, const size_t *order,
                     size_t move_columns)
{
    struct reading *reading = walk->reading;
    const struct cell *side = cell_with_role(walk, row, COLUMN_SIDE),
                      *comment = cell_with_role(walk, row, COLUMN_COMMENT);
    const size_t setup = read_setup(walk, comment);
    bool numbered = false;
    for (size_t i = walk->from; i < walk->to; i++) {
        const struct column *column = &walk->roles.columns[order[i]];
        const struct cell *cell = sheet_cell(walk->sheet, row, order[i]);
        if (cell->kind == CELL_EMPTY || column->role == COLUMN_KEY || column->role == COLUMN_RECORD)
            continue;
        if (column->role == COLUMN_MOVE) {
            if (!numbered && cell->kind != CELL_ENDING)
                read_number(walk, row, move_columns);
            numbered = true;
            read_move(reading, cell, side ? cell_side(reading, side) : column->side);
        } else if (column->role == COLUMN_COMMENT) {
            cell_read_notes(reading, cell, cell == comment ? setup : 0);
        } else if (column->role == COLUMN_GLYPHS || cell->kind == CELL_ENDING) {
            read_text(reading, cell, cell->text, GK_NOBODY);
        } else if (column->role == COLUMN_SPARE ||
                   (column->role != COLUMN_SIDE && cell->kind != CELL_NUMBER)) {
            skip_cell(walk, cell, order[i]);
        }
    }
}

/* Words in a column of moves, right below the moves, are not taken for a footer. */
static void claim_text_rows(struct walk *walk)
{
    struct sheet *sheet = &walk->reading->sheet;
    bool is_open = false;
    for (struct row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        const size_t first = sheet_next_filled(sheet, row, 0);
        const enum column_role role =
            first < walk->roles.count ? walk->roles.columns[first].role : COLUMN_SPARE;
        if (is_open && row->kind == ROW_TEXT && row->form == FORM_CELLS &&
            row->count <= walk->roles.count && (role == COLUMN_MOVE || role == COLUMN_COMMENT))
            row->kind = ROW_MOVES;
        is_open = row->kind == ROW_MOVES;
        for (size_t i = 0; i < row->count && i < walk->roles.count; i++)
            is_open &= sheet_cell(sheet, row, i)->kind != CELL_ENDING ||
                       walk->roles.columns[i].role == COLUMN_KEY;
    }
}

/* Deals with the run of text that starts at a row, and gives its last row. */
static const struct row *read_margin(const struct walk *walk, const struct row *row,
                                     bool after_moves)
{
    struct reading *reading = walk->reading;
    const struct row *last = row, *const end = walk->sheet->rows + walk->sheet->row_count;
    if (row->form == FORM_PROSE && walk->is_ours && !after_moves) {
        cell_read_notes(reading, sheet_cell(walk->sheet, row, 0), 0);
        return row;
    }
    for (const struct row *next = row + 1;
         next < end && (next->kind == ROW_EMPTY ||
                        (next->kind == ROW_TEXT && (!walk->is_ours || next->form == row->form)));
         next++)
        last = next->kind == ROW_TEXT ? next : last;
    const char *const start = skip_blanks(row->at), *const stop = trim_end(start, last->end);
    const bool keeps = after_moves && row->form != FORM_CELLS;
    if (keeps)
        margin_keep(reading, start, stop, 0);
    margin_report(reading, start, stop,
                  keeps ? "the text after the moves is kept as a comment"
                        : "this text is no part of the table, and is skipped");
    return last;
}

static void read_block(struct walk *walk)
{
    struct reading *reading = walk->reading;
    const struct sheet *sheet = walk->sheet;
    const struct row *row = sheet->rows, *const end = row + sheet->row_count;
    size_t order[COLUMN_LIMIT];
    const size_t move_columns = order_columns(walk, order);
    const bool is_first = !walk->from, is_last = walk->to == walk->roles.count;
    for (bool after_moves = false; row < end && !reading->record->failed; row++) {
        const struct cell *cell;
        const char *const result =
            row->kind == ROW_KEYS && is_last && (after_moves || walk->is_ours)
                ? row_result(reading, row, &cell)
                : NULL;
        if (row->kind == ROW_MOVES)
            read_row(walk, row, order, move_columns);
        else if (row->kind == ROW_TEXT && (after_moves ? is_last : is_first))
            row = read_margin(walk, row, after_moves);
        else if (result && *result)
            read_text(reading, cell, result, GK_NOBODY);
        after_moves |= row->kind == ROW_MOVES;
    }
}

/* Our tables close with their result as a line of prose, and list their keys. */
static bool is_laid_out_by_us(struct reading *reading)
{
    const struct sheet *sheet = &reading->sheet;
    bool follows = reading->record->line > 1;
    for (const struct row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        if (row->kind == ROW_KEYS && row->form == FORM_PROSE)
            return follows && row_result(reading, row, &(const struct cell *){NULL});
        follows |= row->kind == ROW_MOVES || row->form == FORM_LISTED;
    }
    return false;
}

static bool has_moves_column(const struct roles *roles)
{
    for (size_t i = 0; i < roles->count; i++)
        if (roles->columns[i].role == COLUMN_MOVE)
            return true;
    return false;
}

const char *sheet_read_record(struct reading *reading)
{
    struct draft *draft = &reading->draft;
    const char *const end = sheet_gather(reading);
    struct walk walk = {.reading = reading, .sheet = &reading->sheet};
    if (walk.sheet->is_too_large)
        record_exceed(reading->record, "256 columns or a million cells");
    reading->record->failed |= walk.sheet->failed;
    if (reading->record->failed || reading->no_record)
        return end;
    reading->record->typed |= TYPED_IN_CELLS;
    walk.is_ours = is_laid_out_by_us(reading);
    columns_settle(reading, &walk.roles);
    claim_text_rows(&walk);
    sheet_read_header(reading, &walk.roles);
    draft_start(draft);
    for (size_t block = 0; block < walk.roles.blocks; block++, walk.from = walk.to) {
        walk.to = walk.roles.block_ends[block];
        read_block(&walk);
    }
    for (size_t i = 0; i < walk.roles.count; i++) {
        const struct column *column = &walk.roles.columns[i];
        const struct cell *result = column->role == COLUMN_KEY && column->key == KEY_RESULT
                                        ? column_value(walk.sheet, i)
                                        : NULL;
        if (result && result->kind == CELL_ENDING)
            read_text(reading, result, result->text, GK_NOBODY);
    }
    if (draft_depth(draft) && !reading->record->failed)
        record_report(reading->record, CODE_UNCLOSED_VARIATION, draft_last_open(draft),
                      "this variation is never closed");
    /* An empty form is no game, and nor is a table of something else. */
    const gk_record *record = reading->record;
    if (!draft_ply(draft) && !walk.is_ours &&
        (!record->closing || !has_moves_column(&walk.roles))) {
        reading->no_record = end == reading->end && record->line == 1;
        draft_fault(draft, (struct fault){.code = CODE_SYNTAX}, (struct span){record->begin, 0},
                    "this table holds no moves");
    }
    draft_finish(draft, span_of(draft, trim_end(reading->start, end), end).at);
    return end;
}
