/* Writes CSV, a row for each ply of the main line. */
#include "base/escape.h"
#include "formats/table/table.h"
#include "record/comment.h"

/* Turns each "[%" that is never closed into "(%", from `start` on, so that no text that is joined
 * to it can make a command of it. */
static void break_open_commands(gk_text *text, size_t start)
{
    const char *rest = text_string(text) + start;
    for (gk_command command; gk_comment_command(rest, &command);)
        rest = command.end;
    for (size_t at = (size_t)(rest - text_string(text)); at < text->size; at++)
        if (starts_with(text->data + at, "[%"))
            text->data[at] = '(';
}

/* Appends the comments or the glyphs from `index` up to the next move of the main line, and tells
 * whether they read back as they are. */
static bool gather(const gk_record *record, size_t index, gk_item_kind kind, gk_text *out)
{
    bool is_exact = true;
    size_t last = 0; /* where the text that was appended last starts */
    for (const size_t end = record_next_move(record, index); index < end;
         index = record_skip(record, index)) {
        const struct item *item = &record->items[index];
        if (item->kind != kind)
            continue;
        if (kind == GK_ITEM_COMMENT)
            is_exact &= !out->size && *item->comment && cell_holds(item->comment, true);
        break_open_commands(out, last);
        last = out->size;
        text_put(out, out->size && (kind == GK_ITEM_GLYPH || *item->comment) ? " " : "");
        gk_item_text(record, index, NULL, out);
    }
    return is_exact;
}

/* Writes the cell with the separator after it, and empties it. */
static void put_cell(gk_text *out, gk_text *cell, char separator)
{
    /* The reader takes one apostrophe off, so text that has its own gets one more. */
    if (*text_string(cell) == '\'' && csv_is_formula(cell->data) && text_reserve(cell, 1)) {
        memmove(cell->data + 1, cell->data, cell->size);
        text_commit(cell, 1);
    }
    escape_csv(out, text_string(cell));
    text_char(out, separator);
    text_cut(cell, 0);
}

static bool has_column(struct writing *writing, const struct entry *entry)
{
    if (entry->known == KEY_RESULT)
        return same(entry->value, writing->record->result) || same(entry->value, "*");
    for (size_t i = 0; i < CSV_KEY_COUNT; i++)
        if (entry->known == csv_keys[i])
            return true;
    return false;
}

/* Gives the columns that all the rows of the record share. */
static void put_header(struct writing *writing, gk_text *out)
{
    const gk_record *record = writing->record;
    text_number(out, record->number);
    text_format(out, ",%s,", record->game->name);
    for (size_t i = 0; i < CSV_KEY_COUNT; i++) {
        const struct entry *entry = record_entry(record, csv_keys[i]);
        if (entry && (entry->nested || !*entry->value || !cell_holds(entry->value, true)))
            writing_lose(writing, entry->key_span.at, "the value of %s just as it is", entry->key);
        text_put(&writing->notes, entry ? entry->value : "");
        put_cell(out, &writing->notes, ',');
    }
    text_format(out, "%s,", record->result);
}

void csv_write(struct writing *writing)
{
    const gk_record *record = writing->record;
    gk_text *out = writing->out, *cell = &writing->notes, *header = &writing->scratch;
    const size_t first = record_next_move(record, 0);
    bool is_exact = true;
    put_header(writing, header);
    if (first == record->item_count) {
        text_join(out, header);
        text_put(out, "0,,,,,");
        is_exact = gather(record, 0, GK_ITEM_COMMENT, cell);
        put_cell(out, cell, '\n');
    }
    for (size_t i = first; i < record->item_count; i = record_next_move(record, i + 1)) {
        const struct item *item = &record->items[i];
        text_join(out, header);
        text_format(out, "%u,%u,%s,", (unsigned)item->ply, (unsigned)item->number,
                    side_word(move_side(item->move)));
        spelling_write(writing->spelling, &writing->matcher, record->game, item->move, cell);
        put_cell(out, cell, ',');
        gather(record, i + 1, GK_ITEM_GLYPH, cell);
        put_cell(out, cell, ',');
        if (i == first)
            gather(record, 0, GK_ITEM_COMMENT, cell);
        is_exact &= gather(record, i + 1, GK_ITEM_COMMENT, cell);
        if (i == first && strstr(text_string(cell), "[%setup"))
            writing_lose(writing, item->at,
                         "where stones are set up, without which these moves may not be legal");
        else if (i == first && first)
            writing_lose(writing, record->items[0].at,
                         "a comment before the first move, so it goes after that move");
        put_cell(out, cell, '\n');
    }
    if (!is_exact)
        writing_lose(writing, record->begin,
                     "more than one comment on a move, an empty comment, outer spaces or control "
                     "characters, so comments are joined and tidied");
    writing_lose_keys(writing, has_column);
    writing_lose_parts(writing, PART_VARIATIONS);
}
