/* Keeps the rows and cells of a sheet, and tells what a cell holds. */
#include "formats/table/table.h"
#include "import/typed.h"
#include "record/comment.h"

#include <stdlib.h>

static const char no_text[TEXT_SLACK + 1];

void sheet_clear(struct importer *importer)
{
    importer->sheet.row_count = importer->sheet.cell_count = 0;
    importer->sheet.is_too_large = false;
    arena_reset(&importer->reading->row.texts);
}

void sheet_forget(struct typed_sheet *sheet)
{
    memset(&sheet->before, 0, sizeof sheet->before);
    sheet->game = sheet->first_result.size = 0;
    sheet->was_read = sheet->has_more_games = false;
}

bool sheet_commit(struct typed_sheet *sheet)
{
    if (sheet->was_read && sheet->has_more_games)
        memcpy(sheet->before.shared, sheet->after.shared, sizeof sheet->after.shared);
    else if (sheet->was_read)
        sheet->before = sheet->after;
    sheet->game = sheet->was_read && sheet->has_more_games ? sheet->game + 1 : 0;
    sheet->was_read = false;
    sheet->first_result.size = 0;
    return sheet->game > 0;
}

void typed_sheet_release(struct typed_sheet *sheet)
{
    free(sheet->rows);
    free(sheet->cells);
}

const struct sheet_cell *sheet_cell(const struct sheet_row *row, size_t column)
{
    static const struct sheet_cell none = {.is = {.text = no_text, .marked = no_text}};
    return column < row->count ? &row->cells[column] : &none;
}

size_t sheet_next_filled(const struct sheet_row *row, size_t column)
{
    while (column < row->count && sheet_cell(row, column)->kind == CELL_EMPTY)
        column++;
    return column;
}

const struct sheet_cell *sheet_filled_cell(const struct sheet_row *row, size_t column)
{
    return sheet_cell(row, sheet_next_filled(row, column));
}

/* ---- What a cell holds ---- */

struct known_word cell_word(struct importer *importer, const struct sheet_cell *cell)
{
    const char *const end = cell_end(cell);
    if (cell->kind != CELL_TEXT)
        return (struct known_word){.key = KEY_OTHER};
    return words_find(&importer->words, cell->is.text,
                      trim_end(cell->is.text, end - is_one_of(end[-1], ".:")));
}

enum key cell_key(struct importer *importer, const struct sheet_cell *cell)
{
    struct typed_key key;
    return key_scan(importer, cell->is.text, cell_end(cell), &key) ? key.meaning.key : KEY_OTHER;
}

gk_side cell_side(struct importer *importer, const struct sheet_cell *cell)
{
    if (cell->is.size == 1)
        return is_one_of(*cell->is.text, "wW")   ? GK_WHITE
               : is_one_of(*cell->is.text, "bB") ? GK_BLACK
                                                 : GK_NOBODY;
    return side_of_kinds(cell_word(importer, cell).kinds);
}

static bool play_cell(const struct line *line, const struct sheet_cell *cell, gk_move *move)
{
    return line->game->scan(line->state, cell->is.text, move) &&
           code_severity(line->game->play(line->state, *move, move)) != GK_ERROR;
}

bool cells_open_game(struct importer *importer, const struct sheet_cell *cell,
                     const struct sheet_cell *reply)
{
    const struct line *start = &importer->reading->usual_start;
    gk_move first, second;
    if (!cell || start->game->point_moves || !play_cell(start, cell, &first))
        return false;
    const bool has_reply = reply && play_cell(start, reply, &second);
    if (has_reply)
        start->game->undo(start->state, second);
    start->game->undo(start->state, first);
    return has_reply || !reply;
}

/* A spreadsheet may have made a decimal of it. */
static bool is_number(const char *text, uint32_t *number)
{
    const char *const digits_end = scan_number(text, number), *end = any_number_end(text, number);
    if (digits_end > text && is_one_of(*digits_end, ".,") && digits_end[1] == '0')
        end = digits_end + 1 + strspn(digits_end + 1, "0");
    return end && !*end;
}

/* A dash or dots stand where a side has no move. Two dashes are a pass. */
static bool is_filler(const char *text)
{
    return !*skip_dots(text) || (dash_size(text) && !text[dash_size(text)]);
}

static bool is_ending(struct importer *importer, const char *at, const char *stop)
{
    struct closing_phrase phrase;
    return phrase_scan(importer, at, stop, GK_WHITE, &phrase) && skip_spaces(phrase.end) >= stop;
}

static enum cell_kind classify(struct importer *importer, struct sheet_cell *cell)
{
    const char *at = cell->is.text, *const stop = cell_end(cell);
    if (is_filler(at))
        return CELL_EMPTY;
    if (is_number(at, &cell->number))
        return CELL_NUMBER;
    const char *const numbered = move_number_end(at, &cell->number);
    const char *const move = numbered ? skip_spaces(numbered) : at;
    const char *end = any_move_end(importer, move, stop);
    cell->number = numbered && end ? cell->number : 0;
    if (!end)
        return is_ending(importer, at, stop) || (numbered && is_ending(importer, move, stop))
                   ? CELL_ENDING
                   : CELL_TEXT;
    const bool is_action = action_end(importer, move, stop) != NULL;
    for (const char *glyph; (glyph = glyph_scan(end = skip_blanks(end), &(unsigned){0})) != NULL;)
        end = glyph;
    if (end >= stop || (*end == '{' && !move_number_end(at, &(uint32_t){0})) ||
        is_ending(importer, end, stop))
        return is_action ? CELL_ACTION : CELL_POINT;
    return numbered || *end == '(' || move_number_end(end, &(uint32_t){0}) ||
                   any_move_end(importer, end + (*end == ','), stop) || looks_garbled(end)
               ? is_action || numbered || looks_like_point(end) ? CELL_MOVES : CELL_TEXT
               : CELL_TEXT;
}

/* ---- Rows ---- */

/* Sets a cell to all the source from its start to `end`. */
static void extend_cell(struct importer *importer, struct sheet_cell *cell, const char *end)
{
    struct reading *reading = importer->reading;
    const struct table_cell first = reading->row.cells[0];
    const size_t count = reading->row.count;
    reading->row.count = 0;
    row_add_cell(reading, cell->is.at, end, cell->is.at, (size_t)(end - cell->is.at));
    cell->is = reading->row.cells[0];
    cell->kind = classify(importer, cell);
    reading->row.cells[0] = first;
    reading->row.count = count;
}

void sheet_join_cells(struct importer *importer, struct sheet_row *row, size_t column)
{
    size_t last = row->count - 1;
    while (last > column && !row->cells[last].is.size)
        last--;
    extend_cell(importer, &row->cells[column], row->cells[last].is.end);
    row->count = (uint32_t)column + 1;
    row->is_prose = !column;
}

/* The commas of a deployment that was typed without quotes have cut it into cells. */
static bool goes_on_deploying(struct importer *importer, const struct sheet_cell *before,
                              const struct table_cell *cell)
{
    const char *const star = strrchr(before->is.text, '*'), *const drop = cell->text;
    if (importer->reading->row.separator != ',' || !cell_has_moves(before) || !star ||
        *before->is.end != ',' || cell->at[-1] == '"' ||
        (before->kind == CELL_MOVES && strchr(skip_spaces(star + 1), ' ')))
        return false;
    const bool is_cell =
        (is_letter(*drop) || *drop == '?') && (is_digit(drop[1]) || drop[1] == '?');
    const char *const rest = is_cell ? drop + 2 + strspn(drop + 2, "+!?#") : drop;
    return is_cell ? !*rest || (*rest == ' ' && (before->kind == CELL_MOVES || !is_letter(rest[1])))
                   : starts_with_word(drop, "out") || words_skip(&importer->words, WORD_EXIT, drop);
}

const char *sheet_add_row(struct importer *importer, const struct format *format, const char *at)
{
    struct typed_sheet *sheet = &importer->sheet;
    struct table_row *read = &importer->reading->row;
    if (format != &csv_format)
        read->separator = '\0';
    const char *const end = format->read_row(importer->reading, at);
    const size_t capacity = sheet->cell_capacity;
    sheet->is_too_large |= read->is_too_wide || sheet->cell_count + read->count > CELL_LIMIT ||
                           sheet->row_count == CELL_LIMIT;
    read->failed |=
        !ARRAY_ROOM(sheet->rows, sheet->row_capacity, sheet->row_count + 1) ||
        !ARRAY_ROOM(sheet->cells, sheet->cell_capacity, sheet->cell_count + read->count + 1);
    if (sheet->cell_capacity != capacity) /* the cells may have moved */
        for (size_t i = 0; i < sheet->row_count; i++)
            sheet->rows[i].cells = &sheet->cells[sheet->rows[i].first];
    if (read->failed)
        return end;
    struct sheet_row *row = &sheet->rows[sheet->row_count++];
    *row = (struct sheet_row){at, end, &sheet->cells[sheet->cell_count],
                              (uint32_t)sheet->cell_count, .is_prose = read->is_prose};
    for (size_t i = 0; i < read->count; i++) {
        struct sheet_cell *cell = &sheet->cells[sheet->cell_count];
        if (i && goes_on_deploying(importer, cell - 1, &read->cells[i])) {
            extend_cell(importer, cell - 1, read->cells[i].end);
            continue;
        }
        *cell = (struct sheet_cell){.is = read->cells[i]};
        cell->kind = classify(importer, cell);
        sheet->cell_count++;
        row->count++;
    }
    return end;
}
