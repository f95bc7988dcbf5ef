/* Gives the moves of a sheet to the draft, in the order of play. */
#include "formats/table/table.h"
#include "import/typed.h"

/* One block of columns, while its rows are read. */
struct block_reader {
    struct importer *importer;
    struct sheet_column *columns;
    size_t from, to;
    size_t order[COLUMN_LIMIT]; /* of the columns, as they are played */
    size_t move_columns;
};

struct reading_view cell_enter(struct reading *reading, const struct sheet_cell *cell)
{
    /* A link's text can be longer than its source, and its places must stay within the source. */
    const uint32_t end = (uint32_t)(cell->is.end - reading->source),
                   at = (uint32_t)(cell->is.at - reading->source);
    return reading_enter(reading, cell->is.text, cell->is.size,
                         at + cell->is.size <= end ? at
                         : end > cell->is.size     ? end - cell->is.size
                                                   : 0);
}

void sheet_skip_cell(struct importer *importer, const struct sheet_cell *cell, size_t column,
                     bool is_doubted)
{
    struct reading *reading = importer->reading;
    const struct span span = cell_place(reading, &cell->is);
    const char *const doubt = !is_doubted ? NULL
                              : cell->kind == CELL_ACTION
                                  ? "a move"
                                  : aside_doubt(importer, cell->is.text, cell_end(cell), true);
    if (doubt)
        aside_refuse(importer, span, "if the column holds remarks, name it Notes",
                     "this cell looks like %s, but column %zu is not read", doubt, column + 1);
    else if (!importer->sheet.after.is_noted[column])
        record_report(reading->record, CODE_SKIPPED_TEXT, span,
                      "column %zu is not read, and is set aside", column + 1);
    importer->sheet.after.is_noted[column] |= !doubt;
}

/* ---- Cells ---- */

bool cell_refuse_formula(struct importer *importer, const struct table_cell *cell)
{
    static const char *const errors[] = {"#n/a",  "#ref!",   "#value!", "#name?",
                                         "#num!", "#div/0!", "#null!",  NULL};
    gk_record *record = importer->reading->record;
    const bool is_unsaved =
        record->typed & TYPED_IN_WORKBOOK && *cell->text == '=' &&
        (skip_letters(cell->text + 1) > cell->text + 1 || is_one_of(cell->text[1], "$'\"[("));
    if (!is_unsaved && find_word(errors, cell->text, cell->size) < 0)
        return false;
    aside_refuse(importer, cell_place(importer->reading, cell),
                 "open the file in a spreadsheet, see that the cell shows its value, and save it",
                 "'%.*s' is a formula %s", QUOTED(cell->text, cell->size),
                 is_unsaved ? "whose value was not saved" : "that has failed");
    return true;
}

/* Reads a cell's text from `at` on as moves, glyphs or a result. */
static void read_text(struct importer *importer, const struct sheet_cell *cell, const char *at,
                      gk_side side)
{
    struct reading *reading = importer->reading;
    const struct span span = cell_place(reading, &cell->is);
    if (span.size < cell->is.size) {
        draft_word(&reading->draft, cell->is.text, span);
        return;
    }
    const struct reading_view outer = cell_enter(reading, cell);
    for (const char *next; (at = skip_blanks(at)) < reading->end && !reading->record->failed;
         at = next) {
        struct closing_phrase phrase;
        if (reading->record->closing && phrase_scan(importer, at, reading->end, side, &phrase)) {
            phrase_take(importer, &phrase);
            next = phrase.end;
        } else if ((next = typed_moves_read(importer, at, side)) <= at) {
            draft_word(&reading->draft, NULL, span_of(&reading->draft, at, next = reading->end));
        }
    }
    reading_leave(reading, outer);
}

static void read_move(struct importer *importer, const struct sheet_cell *cell, gk_side side)
{
    struct reading *reading = importer->reading;
    struct draft *draft = &reading->draft;
    const struct state *position = draft_position(draft);
    const struct span span = cell_place(reading, &cell->is);
    const char *text = cell->is.text;
    if (!text[strspn(text, "?")]) {
        draft_word(draft, "???", span);
    } else if (!cell_has_moves(cell) && cell->kind != CELL_ENDING && looks_like_date(text)) {
        draft_fault(draft,
                    (struct fault){CODE_SYNTAX, .hint = SPREADSHEET_HINT, .is_move = true,
                                   .is_urgent = true},
                    span,
                    "'%.*s' is a date or a time where a move or a result should be: the "
                    "spreadsheet has changed what was typed",
                    QUOTED_STRING(text));
    } else if (cell->kind == CELL_NUMBER && cell->number) {
        draft_word(draft, text, span);
    } else {
        if (cell_has_moves(cell) && reading->record->closing && position)
            draft_fault(
                draft,
                (struct fault){CODE_SYNTAX, .hint = "the numbers of another game start again at 1"},
                span, "this move comes after the result");
        /* A stone out of turn is known only by its column. */
        if (cell->kind == CELL_POINT && !cell->number && side != GK_NOBODY && position &&
            position->game->point_moves && position->turn != side && looks_like_point(text)) {
            char move[TEXT_SLACK * 2] = "";
            const size_t size = (size_t)(any_move_end(importer, text, cell_end(cell)) - text);
            const struct span place = cell_span(reading, &cell->is, 0, size);
            draft_spelled(draft, memcpy(move, text, size < TEXT_SLACK ? size : TEXT_SLACK), place,
                          side, place);
            text += size;
        }
        read_text(importer, cell, text, side);
    }
}

/* A quote that opens a cell by mistake may be closed rows later, and so take in their moves. */
static bool hides_rows(struct importer *importer, const struct sheet_cell *cell)
{
    const char separator = importer->choice.separator;
    for (const char *at = strchr(cell->is.text, '\n'); separator && at; at = strchr(at + 1, '\n')) {
        const char *const digits = any_number_end(at + 1, &(uint32_t){0});
        const char *const move = digits ? digits : scan_number(at + 1, &(uint32_t){0});
        const char *const end = action_end(importer, move + (*move == separator), cell_end(cell));
        if (end && (*move == separator || *end == separator))
            return true;
    }
    return false;
}

static void read_comment(struct importer *importer, const struct sheet_cell *cell)
{
    struct reading *reading = importer->reading;
    const struct span span = cell_place(reading, &cell->is);
    if (hides_rows(importer, cell))
        aside_refuse(importer, (struct span){span.at - 1, 1},
                     "take the quote out, or close it on the same line",
                     "this quote is closed only on a later line, so rows of moves "
                     "have become part of its cell");
    if (!cell_refuse_formula(importer, &cell->is))
        draft_comment(&reading->draft, cell->is.text, cell->is.size, span, 0);
}

/* ---- Rows ---- */

static const struct sheet_cell *cell_with_role(const struct block_reader *block,
                                               const struct sheet_row *row, enum column_role role)
{
    for (size_t i = block->from; i < block->to; i++)
        if (block->columns[i].role == role && sheet_cell(row, i)->kind != CELL_EMPTY)
            return sheet_cell(row, i);
    return NULL;
}

/* Beside one column of moves, the numbers may count either plies or moves. Beside whole games, they
 * count the games. */
static void read_number(const struct block_reader *block, const struct sheet_row *row,
                        const struct sheet_cell *move)
{
    struct reading *reading = block->importer->reading;
    const struct sheet_cell *cell = cell_with_role(block, row, COLUMN_NUMBER);
    if (cell && cell->kind == CELL_NUMBER && !reading->record->closing &&
        !(move->kind == CELL_MOVES && (move->number || !draft_ply(&reading->draft))) &&
        (block->move_columns > 1 || cell->number != draft_ply(&reading->draft) + 1))
        draft_number(&reading->draft, cell->number, false, cell_place(reading, &cell->is));
}

static void read_row(const struct block_reader *block, const struct sheet_row *row)
{
    struct importer *importer = block->importer;
    const struct sheet_cell *side = cell_with_role(block, row, COLUMN_SIDE);
    bool is_numbered = false;
    for (size_t i = block->from; i < block->to; i++) {
        const struct sheet_column *column = &block->columns[block->order[i]];
        const struct sheet_cell *cell = sheet_cell(row, block->order[i]);
        if (column->role == COLUMN_COMMENT && cell->is.size &&
            !(cell->kind == CELL_EMPTY && dash_size(cell->is.text))) {
            read_comment(importer, cell);
        } else if (cell->kind == CELL_EMPTY || column->role >= COLUMN_RECORD ||
                   cell_word(importer, cell).key == KEY_RESULT) {
            continue;
        } else if (column->role == COLUMN_MOVE) {
            if (!is_numbered && cell->kind != CELL_ENDING)
                read_number(block, row, cell);
            is_numbered = true;
            read_move(importer, cell, side ? cell_side(importer, side) : column->side);
        } else if (column->role == COLUMN_GLYPHS || cell->kind == CELL_ENDING) {
            read_text(importer, cell, cell->is.text, GK_NOBODY);
        } else if (column->role == COLUMN_SPARE ||
                   (column->role == COLUMN_SIDE ? cell_side(importer, cell) == GK_NOBODY
                                                : cell->kind != CELL_NUMBER)) {
            sheet_skip_cell(importer, cell, block->order[i], true);
        }
    }
}

/* Lists a block's columns in the order of play, which may not be that of the page. */
static void order_columns(struct block_reader *block)
{
    struct sheet_column *columns = block->columns;
    const gk_side first = block->importer->reading->record->game->first;
    size_t count = 0, pair[2] = {0}, *const order = block->order;
    for (size_t i = block->from; i < block->to; i++) {
        order[i] = i;
        if (columns[i].role == COLUMN_MOVE && count++ < 2)
            pair[count - 1] = i;
    }
    const bool are_named =
        count == 2 && columns[pair[0]].side != GK_NOBODY && columns[pair[1]].side != GK_NOBODY;
    for (size_t i = block->from; i < block->to && !are_named; i++)
        columns[i].side = count != 2 || columns[i].role != COLUMN_MOVE ? GK_NOBODY
                          : i == pair[0]                               ? first
                                                                       : other_side(first);
    if (are_named && columns[pair[0]].side != first) {
        /* Each takes along the columns that lie between the two, such as its comment. */
        const size_t width = pair[1] - pair[0], second = pair[1] + width <= block->to ? width : 1;
        for (size_t i = 0; i < width + second; i++)
            order[pair[0] + i] = i < second ? pair[1] + i : pair[0] + i - second;
    }
    /* Notes to the left of all the moves still follow them. */
    for (size_t i = count ? pair[0] : block->from; i-- > block->from;)
        if (columns[i].role == COLUMN_COMMENT || columns[i].role == COLUMN_GLYPHS) {
            memmove(order + i, order + i + 1, (block->to - i - 1) * sizeof *order);
            order[block->to - 1] = i;
        }
    block->move_columns = count;
}

/* Words in a column of moves or notes, right below the moves, are not taken for a footer. */
static void claim_text_rows(struct importer *importer, const struct sheet_columns *columns)
{
    struct typed_sheet *sheet = &importer->sheet;
    bool is_open = false;
    for (struct sheet_row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        const size_t first = sheet_next_filled(row, 0);
        const struct sheet_cell *cell = sheet_cell(row, first);
        const enum column_role role = column_at(columns, first)->role;
        if (is_open && row->kind == ROW_TEXT && !row->is_prose &&
            (role == COLUMN_MOVE || role == COLUMN_COMMENT) &&
            sheet_next_filled(row, columns->count) >= row->count &&
            cell_word(importer, cell).key == KEY_OTHER &&
            !key_scan(importer, cell->is.text, cell_end(cell), &(struct typed_key){0}))
            row->kind = ROW_MOVES;
        is_open = row->kind == ROW_MOVES;
        for (size_t i = 0; i < row->count && i < columns->count; i++)
            is_open &=
                sheet_cell(row, i)->kind != CELL_ENDING || columns->list[i].role == COLUMN_KEY;
    }
}

/* Reads what follows the header outside the rows of moves. */
static void read_footers(struct importer *importer, bool has_moves, size_t from, size_t to)
{
    const struct typed_sheet *sheet = &importer->sheet;
    bool is_below = false;
    for (const struct sheet_row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        if (is_below && (row->kind == ROW_TEXT || row->kind == ROW_SIGNATURE))
            sheet_read_footer(importer, row, from, to);
        for (size_t i = 0; row->kind == ROW_PLAYERS && !from && i < sheet->players.count; i++)
            if (sheet->players.list[i].role == COLUMN_COMMENT && sheet_cell(row, i)->is.size)
                read_comment(importer, sheet_cell(row, i));
        is_below |= row->kind == ROW_MOVES || (row->kind == ROW_PLAYERS && !has_moves);
    }
}

/* Finds the blocks of the game that is due, and gives the first. */
static const struct sheet_block *find_game(struct typed_sheet *sheet,
                                           const struct sheet_layout *layout,
                                           const struct sheet_block **end)
{
    const struct sheet_block *first = layout->blocks, *const last = first + layout->block_count;
    size_t game = 0;
    for (*end = first + 1; *end < last && (!(*end)->starts_game || game++ < sheet->game); ++*end)
        first = (*end)->starts_game ? *end : first;
    sheet->has_more_games = *end < last;
    return first;
}

const char *sheet_import(struct importer *importer)
{
    struct reading *reading = importer->reading;
    struct draft *draft = &reading->draft;
    gk_record *record = reading->record;
    struct typed_sheet *sheet = &importer->sheet;
    const char *const end = sheet_gather(importer);
    struct sheet_layout layout;
    if (sheet->is_too_large)
        record_exceed(record, "256 columns or a million cells");
    if (record->failed || reading->row.failed)
        return end;
    if (list_refuse_unnamed(importer)) {
        reading->no_record = false;
        keys_finish(importer);
        draft_finish(draft, trim_end(reading->start, end));
        return end;
    }
    if (reading->no_record)
        return end;
    record->typed |= TYPED_IN_CELLS;
    importer->seen.in_signature = false;
    columns_settle(importer, &layout);
    claim_text_rows(importer, &layout.columns);
    const struct sheet_block *stop, *const first = find_game(sheet, &layout, &stop);
    sheet_read_header(importer, &layout, first->from, stop[-1].to);
    keys_finish(importer);
    for (const struct sheet_block *next = first; next < stop; next++) {
        struct block_reader block = {
            importer, layout.columns.list, next->from,
            next->to < layout.columns.count ? next->to : layout.columns.count, .move_columns = 0};
        order_columns(&block);
        for (size_t i = 0; i < sheet->row_count && !record->failed; i++)
            if (sheet->rows[i].kind == ROW_MOVES)
                read_row(&block, &sheet->rows[i]);
    }
    read_footers(importer, layout.columns.count > 0, first->from, stop[-1].to);
    draft_report_open_variation(draft);
    /* An empty form is no game, and nor is a table of something else. */
    const bool has_players = record->known[KEY_WHITE] || record->known[KEY_BLACK];
    const bool is_listed =
        !layout.columns.count && columns_have(&sheet->after.names, COLUMN_KEY, KEY_RESULT);
    const bool has_result = record->closing || record->known[KEY_RESULT];
    if (!draft_ply(draft) && !is_listed && !record->errors &&
        !(has_result && (has_players || columns_have(&layout.columns, COLUMN_MOVE, KEY_OTHER)))) {
        reading->no_record =
            end == reading->end && !record->offset && !sheet->game && !sheet->has_more_games;
        /* Points beside the players may be their totals so far, so they are not taken for a result.
         */
        static const char hint[] = "head the column of results 'Result'; if two columns give the "
                                   "points of the game, head both so, in the order of the players";
        const bool lacks_results = !layout.columns.count && sheet->after.names.count;
        draft_fault(draft, (struct fault){CODE_SYNTAX, .hint = lacks_results ? hint : NULL},
                    (struct span){record->begin, 0}, "this table holds no moves%s",
                    lacks_results ? ", and has no column named Result" : "");
    }
    draft_finish(draft, trim_end(reading->start, end));
    return end;
}
