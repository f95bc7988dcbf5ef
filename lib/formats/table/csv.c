/* The format csv: a row for each ply, under a fixed heading. Its rows are divided as spreadsheets
 * do it, at whichever separator the caller names. */
#include "formats/table/table.h"
#include "record/comment.h"

enum csv_column {
    CSV_RECORD,
    CSV_GAME,
    CSV_KEYS,
    CSV_RESULT = CSV_KEYS + CSV_KEY_COUNT,
    CSV_PLY,
    CSV_NUMBER,
    CSV_SIDE,
    CSV_MOVE,
    CSV_GLYPHS,
    CSV_COMMENT,
    CSV_COLUMNS
};

const enum key csv_keys[CSV_KEY_COUNT] = {KEY_WHITE, KEY_BLACK, KEY_EVENT,
                                          KEY_SITE,  KEY_DATE,  KEY_ROUND};

/* ---- Rows ---- */

bool csv_is_formula(const char *text)
{
    return is_one_of(*skip_blanks(text + strspn(text, "'")), "=+-@");
}

/* An apostrophe in front keeps a spreadsheet from running a cell as a formula. */
static void add_cell(struct reading *reading, const char *at, const char *end, const char *text,
                     size_t size)
{
    const bool is_guarded = size > 1 && *text == '\'' && csv_is_formula(text);
    row_add_cell(reading, at + is_guarded, end, text + is_guarded, size - is_guarded);
}

static const char *skip_padding(const char *at)
{
    while (*at == ' ')
        at++;
    return at;
}

/* Adds the cell that opens with this quote, and gives its end. Gives NULL if the next undoubled
 * quote does not end a cell, since the first one is then only text. */
static const char *add_quoted_cell(struct reading *reading, const char *quote)
{
    gk_text *text = &reading->row.pending;
    const char *at = quote + 1, *close;
    text_cut(text, 0);
    for (; (close = memchr(at, '"', (size_t)(reading->end - at))) && close[1] == '"';
         at = close + 2)
        text_add(text, at, (size_t)(close + 1 - at));
    reading_look_at(reading, close ? close : reading->end);
    const char *const end = close ? skip_padding(close + 1) : NULL;
    if (!end || (end < reading->end && *end != '\n' && *end != reading->row.separator))
        return NULL;
    text_add(text, at, (size_t)(close - at));
    add_cell(reading, quote + 1, close, text_string(text), text->size);
    return end;
}

static const char *csv_read_row(struct reading *reading, const char *at)
{
    const char separator = reading->row.separator;
    row_clear(&reading->row);
    for (const char *end;; at = end + 1) {
        const char *const first = skip_padding(at);
        if (*first != '"' || !(end = add_quoted_cell(reading, first))) {
            for (end = at; end < reading->end && *end != separator && *end != '\n';)
                end++;
            add_cell(reading, at, end, at, (size_t)(end - at));
        }
        if (end == reading->end || *end == '\n')
            return end + (end < reading->end);
    }
}

/* ---- Records ---- */

static bool csv_starts(const char *at, const char *end)
{
    return starts_with(at, CSV_HEADING) && line_end(at, end) == at + strlen(CSV_HEADING);
}

static void add_entry(struct reading *reading, enum key key, const struct table_cell *cell)
{
    if (cell->size)
        draft_derive(&reading->draft, key, cell->text, cell_place(reading, cell));
}

/* Reads the header columns. The result becomes a header key only if there are other keys. Returns
 * false if the game or the result is unknown. */
static bool read_header(struct reading *reading, enum outcome *outcome)
{
    const struct table_cell *const cells = reading->row.cells, *const result = &cells[CSV_RESULT];
    const struct game *game = game_find(cells[CSV_GAME].text);
    if (!game || !result_parse(result->text, game->count != NULL, outcome))
        return false;
    reading->draft.implied_game = game;
    for (size_t i = 0; i < CSV_KEY_COUNT; i++)
        add_entry(reading, csv_keys[i], &cells[CSV_KEYS + i]);
    if (reading->record->entry_count && *outcome != OUTCOME_OPEN)
        add_entry(reading, KEY_RESULT, result);
    draft_start(&reading->draft);
    return true;
}

/* No row comes before the first move, so the stones that are set up are at the start of that move's
 * comment. Gives the size of those commands. */
static size_t read_setup(struct reading *reading, const struct table_cell *cell)
{
    const char *end = cell->text;
    for (gk_command command = {.end = end}; gk_comment_command(command.end, &command);)
        end = command_is(&command, "setup") ? command.end : end;
    const size_t size = (size_t)(end - cell->text);
    if (size)
        draft_comment(&reading->draft, cell->text, size, cell_span(reading, cell, 0, size), 0);
    return (size_t)(skip_blanks(end) - cell->text);
}

static bool read_ply(struct reading *reading)
{
    struct draft *draft = &reading->draft;
    const struct table_cell *const cells = reading->row.cells, *const comment = &cells[CSV_COMMENT];
    const uint32_t ply = draft_ply(draft);
    const size_t setup = !ply && cells[CSV_MOVE].size ? read_setup(reading, comment) : 0;
    uint32_t number;
    if (cells[CSV_MOVE].size) {
        if (!parse_number(cells[CSV_NUMBER].text, &number))
            return false;
        draft_number(draft, number, false, cell_place(reading, &cells[CSV_NUMBER]));
        if (!cell_read_moves(reading, &cells[CSV_MOVE]) || draft_ply(draft) != ply + 1 ||
            draft_depth(draft))
            return false;
        const struct item *move = record_item(reading->record, reading->record->item_count - 1);
        if (move->kind == GK_ITEM_MOVE &&
            !same(cells[CSV_SIDE].text, side_word(move_side(move->move))))
            return false;
    }
    if (cells[CSV_GLYPHS].size &&
        (!cell_read_moves(reading, &cells[CSV_GLYPHS]) || draft_depth(draft)))
        return false;
    if (comment->size > setup)
        draft_comment(draft, comment->text + setup, comment->size - setup,
                      cell_span(reading, comment, setup, comment->size - setup), 0);
    return true;
}

/* Reads a row, and gives its end; or NULL if it does not have our columns. */
static const char *read_our_row(struct reading *reading, const char *at, uint32_t *ply)
{
    arena_reset(&reading->row.texts);
    reading->row.separator = ',';
    const char *const end = csv_read_row(reading, at);
    reading_look_at(reading, end);
    return reading->row.count == CSV_COLUMNS && parse_number(reading->row.cells[CSV_PLY].text, ply)
               ? end
               : NULL;
}

/* All the rows of a record have the same text before the column of plies. A record with no moves
 * has one row, for ply 0. */
static const char *csv_read(struct reading *reading)
{
    const char *at = skip_blanks(reading->start), *end;
    while (csv_starts(at, reading->end))
        at = skip_blanks(at + strlen(CSV_HEADING));
    const char *const first = at;
    const struct table_cell *const cells = reading->row.cells;
    enum outcome outcome;
    uint32_t ply;
    if (!(end = read_our_row(reading, at, &ply)) || ply > 1 || !read_header(reading, &outcome))
        return NULL;
    const size_t shared = (size_t)(cells[CSV_RESULT].end - first) + 1;
    const struct span span = cell_place(reading, &cells[CSV_RESULT]);
    const char *const result = record_keep(reading->record, cells[CSV_RESULT].text, span.size);
    reading->record->typed |= TYPED_IN_CELLS;
    do {
        if (!read_ply(reading))
            return NULL;
        at = skip_blanks(end);
        if (at == reading->end || csv_starts(at, reading->end) || reading->record->failed)
            break;
        if (!(end = read_our_row(reading, at, &ply)) ||
            (ply > 1 && strncmp(at, first, shared) != 0))
            return NULL;
    } while (ply > 1);
    draft_result(&reading->draft, result, strlen(result), outcome, span);
    draft_finish(&reading->draft, trim_end(first, at));
    return at;
}

const struct format csv_format = {
    "csv",
    "csv tsv ",
    READ_AND_WRITE | GK_FORMAT_MANY,
    .starts = csv_starts,
    .read = csv_read,
    .read_row = csv_read_row,
    .heading = CSV_HEADING "\n",
    .write = csv_write,
};
