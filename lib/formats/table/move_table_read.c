/* Reads a move table of Markdown or MediaWiki, laid out as move_table_write.c does it: a list of
 * header keys, a comment, the table and the result. */
#include "formats/native/native.h"
#include "formats/table/table.h"

/* Where the parts of a record start. Each is NULL if the record does not have it. */
struct table_parts {
    const char *comment, *heading, *rows, *result;
};

static const char *skip_text(const char *at, const char *text)
{
    return at && starts_with(at, text) ? at + strlen(text) : NULL;
}

/* The place of the mark that closes the key on this line, or NULL if the line lists no key. */
static const char *key_close(const struct table_style *style, const char *at, const char *end)
{
    const char *const key = skip_text(at, style->key_open);
    return key ? memmem(key, (size_t)(line_end(key, end) - key), style->key_close,
                        strlen(style->key_close) - 1 /* an editor may have cut its last space */)
               : NULL;
}

/* The first row of moves, or NULL if our table's heading does not stand here. */
static const char *skip_heading(const struct table_style *style, const char *at, const char *end)
{
    at = skip_text(skip_text(skip_text(at, style->table_open), style->head_open), "No.");
    at = skip_text(at, style->head_between);
    if (!at || !(starts_with(at, "White") || starts_with(at, "Black")))
        return NULL;
    at = next_line(at, end);
    return !*style->rule ? at : starts_with(at, style->rule) ? next_line(at, end) : NULL;
}

static const char *skip_result_label(const struct table_style *style, const char *at)
{
    return skip_text(skip_text(at, style->prose_open), RESULT_LABEL);
}

/* Finds the parts up to the table, and gives false if the text is not laid out as ours. */
static bool find_parts(const struct table_style *style, const char *at, const char *end,
                       struct table_parts *parts)
{
    const char *const keys = at;
    while (key_close(style, at, end))
        at = next_line(at, end);
    const bool has_keys = at > keys;
    at = skip_blanks(at);
    *parts =
        (struct table_parts){NULL, at, skip_heading(style, at, end), skip_result_label(style, at)};
    if (parts->rows || parts->result)
        return true;
    /* A '#' would have been escaped. Release 1.1 wrote a comment with no table below it. */
    const char *const below = skip_blanks(next_line(at, end));
    *parts =
        (struct table_parts){*at == '#' ? NULL : skip_text(at, style->prose_open), below,
                             skip_heading(style, below, end),
                             has_keys && !is_digit(*at) ? skip_result_label(style, below) : NULL};
    return parts->comment &&
           (parts->rows || (parts->result && !is_upper(keys[strlen(style->key_open)])));
}

bool move_table_starts(const struct table_style *style, const char *at, const char *end)
{
    struct table_parts parts;
    return find_parts(style, at, end, &parts) &&
           (parts.rows || *style->prose_open || key_close(style, at, end));
}

static void read_keys(struct reading *reading, const struct table_style *style, const char *at)
{
    const struct table_cell *const key = &reading->row.cells[0], *const value = key + 1;
    for (const char *close; (close = key_close(style, at, reading->end)) != NULL;
         at = next_line(at, reading->end)) {
        row_clear(&reading->row);
        style->add_cell(reading, at + strlen(style->key_open), close);
        style->add_cell(reading, close + strlen(style->key_close) - 1, line_end(at, reading->end));
        struct entry entry = {.value = record_keep(reading->record, value->text, value->size),
                              .key_span = cell_place(reading, key),
                              .value_span = cell_place(reading, value)};
        draft_set_key(&reading->draft, &entry, key->text, key->size);
        if (key->size > KEY_LIMIT)
            draft_bad_header(&reading->draft, CODE_LIMIT, entry.key_span,
                             "this key is longer than %d bytes", KEY_LIMIT);
        else
            draft_entry(&reading->draft, &entry);
    }
}

/* Adds a part of the cell's marked text as a comment, unless it is blank. */
static void add_comment(struct reading *reading, const struct table_cell *cell, const char *at,
                        const char *end)
{
    gk_text *plain = &reading->row.pending;
    if ((at = skip_blanks(at)) >= end)
        return;
    end = trim_end(at, end);
    text_cut(plain, 0);
    marks_strip(at, end, plain);
    draft_comment(&reading->draft, text_string(plain), plain->size,
                  cell_span(reading, cell, (size_t)(at - cell->marked), (size_t)(end - at)), 0);
}

/* Notes are a comment and then variations, whose own comments are emphasised. */
static bool read_notes(struct reading *reading, const struct table_cell *cell)
{
    const char *at = cell->marked;
    while (*(at = strchrnul(at, '(')) && at[1] != MARK_EMPHASIS &&
           !move_number_end(at + 1, &(uint32_t){0}))
        at++;
    add_comment(reading, cell, cell->marked, at);
    while (*at) {
        const char *const words = strchrnul(at, MARK_EMPHASIS);
        const char *const end = strchrnul(words, MARK_EMPHASIS_END);
        const struct span span = cell_span(reading, cell, (size_t)(at - cell->marked), 0);
        row_clear(&reading->row);
        row_add_cell(reading, reading->source + span.at, cell->end, at, (size_t)(words - at));
        if (!cell_read_moves(reading, &reading->row.cells[0]))
            return false;
        add_comment(reading, cell, words, end);
        at = end + (*end != '\0');
    }
    return !draft_depth(&reading->draft);
}

static bool read_move(struct reading *reading, const struct table_cell *cell)
{
    const uint32_t ply = draft_ply(&reading->draft);
    return !cell->size || (cell_read_moves(reading, cell) && !draft_depth(&reading->draft) &&
                           draft_ply(&reading->draft) == ply + 1);
}

/* A row is a number, a move of each side, and notes if the table has any. */
static bool read_row(struct reading *reading)
{
    const struct table_row *row = &reading->row;
    uint32_t number;
    if (row->count < 3 || row->count > 4 || !parse_number(row->cells[0].text, &number))
        return false;
    draft_number(&reading->draft, number, false, cell_place(reading, &row->cells[0]));
    const struct table_cell notes = row->cells[row->count - 1];
    return read_move(reading, &row->cells[1]) && read_move(reading, &row->cells[2]) &&
           (row->count == 3 || read_notes(reading, &notes));
}

/* Gives the line below the table, or NULL. */
static const char *read_rows(struct reading *reading, const char *heading, const char *at)
{
    /* The side that starts has the first column. */
    if (*strpbrk(heading, "WB") != *side_name(reading->record->game->first))
        return NULL;
    while (*at == '|' && !reading->record->failed) {
        arena_reset(&reading->row.texts);
        at = reading->format->read_row(reading, at);
        reading_look_at(reading, at);
        if (reading->row.count && !read_row(reading))
            return NULL;
    }
    return skip_blanks(at);
}

const char *move_table_read(struct reading *reading)
{
    const struct table_style *style = reading->format->style;
    struct draft *draft = &reading->draft;
    const struct table_cell *const cell = &reading->row.cells[0];
    const char *const first = skip_blanks(reading->start);
    struct table_parts parts;
    if (!find_parts(style, first, reading->end, &parts))
        return NULL;
    reading->record->typed |= TYPED_IN_CELLS;
    arena_reset(&reading->row.texts);
    read_keys(reading, style, first);
    draft_start(draft);
    if (parts.comment) {
        row_clear(&reading->row);
        style->add_cell(reading, parts.comment, line_end(parts.comment, reading->end));
        add_comment(reading, cell, cell->marked, cell->marked + strlen(cell->marked));
    }
    if (parts.rows)
        parts.result = skip_result_label(style, read_rows(reading, parts.heading, parts.rows));
    if (!parts.result)
        return NULL;
    const char *const end = line_end(parts.result, reading->end);
    enum outcome outcome;
    row_clear(&reading->row);
    style->add_cell(reading, parts.result, end);
    const bool is_counted = reading->record->game->count || !reading->record->started;
    if (result_scan(cell->text, is_counted, &outcome) != cell->text + cell->size)
        return NULL;
    draft_result(draft, cell->text, cell->size, outcome, cell_place(reading, cell));
    draft_finish(draft, end);
    return end;
}
