/* Writes move tables for people to read, in any style of markup. */
#include "formats/table/table.h"

enum { ROWS_OF_A_TABULAR = 20 }; /* LaTeX breaks a page only between two tabulars */

/* Writes writing->notes as a paragraph, and empties it. */
static void put_paragraph(struct writing *writing, const struct table_style *style)
{
    gk_text *notes = &writing->notes;
    const size_t label = strlen(RESULT_LABEL);
    if (starts_with(text_string(notes), RESULT_LABEL))
        text_format(writing->out, "%sResult%s %s\n\n", style->prose_open, style->colon,
                    notes->data + label);
    else if (notes->size)
        text_format(writing->out, "%s%s\n\n", style->prose_open, notes->data);
    text_cut(notes, 0);
}

static void put_keys(struct writing *writing, const struct table_style *style)
{
    const gk_record *record = writing->record;
    const struct entry *changed = NULL;
    for (size_t i = 0; i < record->entry_count; i++) {
        const struct entry *entry = &record->entries[i];
        text_put(writing->out, style->key_open);
        style->escape(writing->out, entry->key);
        text_put(writing->out, style->key_close);
        style->escape(writing->out, entry->value);
        text_put(writing->out, style->key_end);
        if (!changed && style->add_cell &&
            (entry->nested || !cell_holds(entry->key, false) || !cell_holds(entry->value, false)))
            changed = entry;
    }
    text_put(writing->out, record->entry_count ? style->keys_end : "");
    if (changed)
        writing_lose(writing, changed->key_span.at,
                     "nested values, line breaks or outer spaces in a header, so they become plain "
                     "text");
}

static void put_heading(struct writing *writing, const struct table_style *style, bool has_notes)
{
    const gk_side first = writing->record->game->first;
    text_format(writing->out, "%s%sNo.%s%s%s%s", style->table_open, style->head_open,
                style->head_between, side_name(first), style->head_between,
                side_name(other_side(first)));
    if (has_notes)
        text_format(writing->out, "%sNotes", style->head_between);
    text_format(writing->out, "%s%s%s%s", style->head_close, style->rule,
                has_notes ? style->rule_of_notes : "", style->rule_close);
}

/* Writes one move number's row, and gives the next move. Its notes are left in writing->notes. */
static size_t put_row(struct writing *writing, const struct table_style *style, size_t index)
{
    const gk_record *record = writing->record;
    text_put(writing->out, style->row_open);
    text_number(writing->out, record->items[index].number);
    for (int column = 0; column < 2; column++) {
        const gk_side side = column ? other_side(record->game->first) : record->game->first;
        text_put(writing->out, style->between);
        if (gk_item_side(record, index) != side || writing->notes.size)
            continue;
        notes_spell_move(writing, index, &writing->scratch);
        if (*style->move_quote &&
            !writing->spelling) /* backquotes keep the stars of deployments from being escaped */
            text_format(writing->out, "%s%s%s", style->move_quote, text_string(&writing->scratch),
                        style->move_quote);
        else
            style->escape(writing->out, text_string(&writing->scratch));
        notes_write(writing, index + 1);
        index = record_next_move(record, index + 1);
    }
    return index;
}

static bool has_notes(struct writing *writing)
{
    const gk_record *record = writing->record;
    for (size_t i = record_next_move(record, 0); i < record->item_count && !writing->notes.size;
         i = record_next_move(record, i + 1))
        notes_write(writing, i + 1);
    const bool found = writing->notes.size > 0;
    text_cut(&writing->notes, 0);
    return found;
}

void move_table_write(struct writing *writing)
{
    const struct table_style *style = writing->format->style;
    const gk_record *record = writing->record;
    gk_text *out = writing->out;
    size_t index = record_next_move(record, 0);
    const bool has_column = style->add_cell && has_notes(writing);
    /* With no moves, only a record that is nothing but its keys goes without a table. */
    bool is_open = index < record->item_count ||
                   (style->add_cell && (record->item_count || !record->entry_count));
    notes_report_losses(writing);
    put_keys(writing, style);
    notes_write(writing, 0);
    put_paragraph(writing, style);
    if (is_open)
        put_heading(writing, style, has_column);
    for (size_t rows = 1; index < record->item_count; rows++) {
        text_put(out, is_open ? "" : style->table_open);
        index = put_row(writing, style, index);
        if (has_column) {
            text_put(out, style->between);
            text_join(out, &writing->notes);
            text_cut(&writing->notes, 0);
        }
        text_put(out, style->row_close);
        is_open = style->add_cell || (!writing->notes.size && rows < ROWS_OF_A_TABULAR);
        if (!is_open) {
            text_put(out, style->table_close);
            put_paragraph(writing, style);
            rows = 0;
        }
    }
    text_format(out, "%s%s" RESULT_LABEL, is_open ? style->table_close : "", style->prose_open);
    style->escape(out, record->result);
    text_put(out, "\n\n");
}
