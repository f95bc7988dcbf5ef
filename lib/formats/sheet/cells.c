/* Keeps the rows and cells of a sheet, and tells what a cell holds. */
#include "formats/sheet/sheet.h"
#include "record/comment.h"

#include <stdlib.h>

static const char no_text[TEXT_SLACK + 1];

void sheet_clear(struct sheet *sheet)
{
    sheet->row_count = sheet->cell_count = 0;
    sheet->failed = sheet->is_too_large = false;
    arena_reset(&sheet->texts);
    gk_text_clear(&sheet->text);
    gk_text_clear(&sheet->shadow);
}

void sheet_release_rows(struct sheet *sheet)
{
    free(sheet->rows);
    free(sheet->cells);
    arena_release(&sheet->texts);
    text_release(&sheet->text);
    text_release(&sheet->shadow);
}

void sheet_add_row(struct sheet *sheet, const char *at, enum row_form form)
{
    sheet->is_too_large |= sheet->row_count == CELL_LIMIT;
    sheet->failed |=
        sheet->is_too_large || !ARRAY_ROOM(sheet->rows, sheet->row_capacity, sheet->row_count + 1);
    if (!sheet->failed)
        sheet->rows[sheet->row_count++] =
            (struct row){at, at, (uint32_t)sheet->cell_count, .form = form};
}

const struct row *sheet_last_row(const struct sheet *sheet)
{
    static const struct row none;
    return sheet->row_count && (!sheet->failed || sheet->is_too_large)
               ? &sheet->rows[sheet->row_count - 1]
               : &none;
}

const struct cell *sheet_cell(const struct sheet *sheet, const struct row *row, size_t column)
{
    static const struct cell none = {.text = no_text};
    return column < row->count ? &sheet->cells[row->first + column] : &none;
}

size_t sheet_next_filled(const struct sheet *sheet, const struct row *row, size_t column)
{
    while (column < row->count && sheet_cell(sheet, row, column)->kind == CELL_EMPTY)
        column++;
    return column;
}

const char *sheet_line_text(const char *line, const char *end)
{
    const char *const stop = line_end(line, end);
    while (*skip_spaces(line) == '>')
        line = skip_spaces(line) + 1;
    const char *const wrapper = wrapper_end(skip_spaces(line));
    return wrapper && skip_spaces(wrapper) >= stop && !memchr(line, '=', (size_t)(stop - line))
               ? stop
               : line;
}

/* ---- What a cell holds ---- */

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
    return !*text || !*skip_dots(text) || (dash_size(text) && !text[dash_size(text)]);
}

static bool is_ending(struct reading *reading, const char *text)
{
    gk_side side;
    const char *const named = words_side(&reading->words, text, &side);
    const char *end = result_scan(text, true, &(enum outcome){OUTCOME_OPEN});
    end = end ? end : words_match(&reading->words, WORD_RESIGNS, named ? skip_spaces(named) : text);
    end = end ? end : words_match(&reading->words, WORD_DRAW, text);
    return end && (!end[strspn(end, ".!")] ||
                   result_scan(skip_spaces(end), true, &(enum outcome){OUTCOME_OPEN}));
}

static const char *action_end(struct reading *reading, const char *at)
{
    const struct game *game = game_default();
    gk_text_clear(&reading->scratch);
    const char *end = spelling_covers(reading->spelling, game)
                          ? spelling_read(reading->spelling, &reading->matcher, at, at + strlen(at),
                                          &reading->scratch)
                          : NULL;
    end = end ? end : game->scan_blind(at, &(gk_move){0});
    return end || !looks_like_action(at) ? end : at + strcspn(at, " \n()");
}

const char *sheet_move_end(struct reading *reading, const char *at)
{
    const char *const end = action_end(reading, at);
    if (end || !looks_like_point(at))
        return end ? end : words_match(&reading->words, WORD_PASS, at);
    return scan_number(at + strcspn(at, "0123456789"), &(uint32_t){0});
}

static enum cell_kind classify(struct reading *reading, struct cell *cell)
{
    const char *at = cell->text;
    if (is_filler(at))
        return CELL_EMPTY;
    if (is_number(at, &cell->number))
        return CELL_NUMBER;
    const char *const numbered = move_number_end(at, &cell->number);
    cell->number = numbered ? cell->number : 0;
    at = numbered ? skip_spaces(numbered) : at;
    const char *end = sheet_move_end(reading, at);
    if (!end)
        return is_ending(reading, at) ? CELL_ENDING : CELL_TEXT;
    for (const char *glyph; (glyph = glyph_scan(end = skip_spaces(end), &(unsigned){0})) != NULL;)
        end = glyph;
    if (*end && *end != '{' && !is_ending(reading, end))
        return CELL_TEXT;
    return action_end(reading, at) && !dash_size(at) ? CELL_ACTION : CELL_POINT;
}

void marks_strip(const char *at, const char *end, gk_text *out)
{
    for (; at < end; at++)
        if (*at != MARK_EMPHASIS && *at != MARK_EMPHASIS_END)
            text_char(out, (char)(*at == MARK_BRACKET ? '(' : *at));
}

static const char *keep_trimmed(struct sheet *sheet, gk_text *text)
{
    sheet->failed |= !text_seal(text);
    const char *const start = sheet->failed ? no_text : skip_blanks(text->data);
    const size_t size =
        sheet->failed ? 0 : (size_t)(trim_end(start, text->data + text->size) - start);
    char *const kept = size ? arena_take(&sheet->texts, size + TEXT_SLACK + 1) : NULL;
    sheet->failed |= size && !kept;
    if (!kept)
        return no_text;
    memset(mempcpy(kept, start, size), 0, TEXT_SLACK + 1);
    return kept;
}

void sheet_add_cell(struct reading *reading, const char *at, const char *end, bool has_marks)
{
    struct sheet *sheet = &reading->sheet;
    struct cell cell = {at, end, .text = keep_trimmed(sheet, &sheet->text)};
    gk_text_clear(&sheet->text);
    if (has_marks) {
        cell.marked = cell.text;
        marks_strip(cell.marked, cell.marked + strlen(cell.marked), &sheet->text);
        cell.text = same(text_string(&sheet->text), cell.marked)
                        ? cell.marked
                        : keep_trimmed(sheet, &sheet->text);
        gk_text_clear(&sheet->text);
    }
    /* A spreadsheet may pad a row with any number of empty cells. */
    const bool is_past_limit = sheet_last_row(sheet)->count == COLUMN_LIMIT;
    sheet->is_too_large |= (is_past_limit && *cell.text) || sheet->cell_count == CELL_LIMIT;
    sheet->failed |= sheet->is_too_large ||
                     !ARRAY_ROOM(sheet->cells, sheet->cell_capacity, sheet->cell_count + 1);
    if (sheet->failed || is_past_limit)
        return;
    const char *const first = *cell.text ? memchr(at, *cell.text, (size_t)(end - at)) : NULL;
    cell.at = first && is_alnum(*first) ? first : skip_spaces(at) < end ? skip_spaces(at) : at;
    cell.kind = classify(reading, &cell);
    sheet->cells[sheet->cell_count++] = cell;
    sheet->rows[sheet->row_count - 1].count++;
}

/* ---- Where a table starts ---- */

bool row_starts_table(struct reading *reading, const struct row *row)
{
    const struct sheet *sheet = &reading->sheet;
    const struct game *game = reading->draft.default_game;
    size_t column = sheet_next_filled(sheet, row, 0), moves = 0, others = 0;
    const struct cell *first = sheet_cell(sheet, row, column), *before = NULL;
    bool is_led = false; /* a number or a side stands before the first move */
    if (row->form != FORM_CELLS || row->count < 2)
        return false;
    if (first->kind == CELL_TEXT &&
        (strchr(first->text, '{') ||
         moves_start(reading, first->text, first->text + strlen(first->text))))
        return false;
    for (; column < row->count; column = sheet_next_filled(sheet, row, column + 1)) {
        const struct cell *cell = sheet_cell(sheet, row, column);
        if (!moves && cell_is_move(cell) && before) {
            is_led = before->kind == CELL_NUMBER ||
                     (cell_side(reading, before) != GK_NOBODY &&
                      (cell->kind == CELL_ACTION || first->kind == CELL_NUMBER));
            if (!is_led)
                return false;
        }
        const bool counts = cell->kind == CELL_ACTION ||
                            (cell->kind == CELL_POINT && (is_led || (game && game->point_moves)));
        moves += counts;
        others += !counts;
        before = cell;
    }
    return is_led || moves > 1 ||
           (moves && !others && sheet_cell(sheet, row, 0)->kind != CELL_EMPTY) ||
           row_names_columns(reading, row, NULL);
}

enum sighting listed_keys_start(const struct probe *probe, const char *opening, const char *table)
{
    bool has_moves = false;
    if (!starts_with(probe->at, opening))
        return SIGHTING_NO;
    for (const char *at = probe->at; at < probe->end; at = next_line(at, probe->end)) {
        if (starts_with(at, table) || starts_with(at, "<nowiki/>"))
            return SIGHTING_YES;
        if (starts_with(at, "Result: "))
            return has_moves ? SIGHTING_NO : SIGHTING_YES;
        has_moves |= moves_start(probe->reading, at, probe->end);
    }
    return probe->final || has_moves ? SIGHTING_NO : SIGHTING_NEEDS_MORE;
}
