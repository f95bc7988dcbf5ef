/* Writes CSV, a row for each ply of the main line. */
#include "base/escape.h"
#include "formats/sheet/sheet.h"
#include "record/comment.h"

/* Appends the comments or the glyphs from `index` up to the next move of the main line. */
static void gather(const struct writing *writing, size_t index, gk_item_kind kind, gk_text *out)
{
    const gk_record *record = writing->record;
    for (const size_t end = record_next_move(record, index); index < end;
         index = record_skip(record, index)) {
        const struct item *item = &record->items[index];
        if (item->kind != kind || (kind == GK_ITEM_COMMENT && !*item->comment))
            continue;
        if (out->size && !(kind == GK_ITEM_GLYPH && glyph_sign(item->glyph) &&
                           !is_one_of(out->data[out->size - 1], "!?")))
            text_char(out, ' ');
        gk_item_text(record, index, NULL, out);
    }
}

static void put_cell(gk_text *out, gk_text *cell)
{
    escape_csv(out, text_string(cell));
    out->failed |= cell->failed;
    gk_text_clear(cell);
}

static const enum key csv_keys[] = {KEY_WHITE, KEY_BLACK, KEY_EVENT, KEY_SITE, KEY_DATE, KEY_ROUND};

void csv_begin_table(gk_text *out)
{
    text_put(out, "record,game,");
    for (size_t i = 0; i < COUNT_OF(csv_keys); i++)
        text_format(out, "%s,", key_name(csv_keys[i]));
    text_put(out, "result,ply,number,side,move,glyphs,comment\n");
}

static bool has_column(struct writing *writing, const struct entry *entry)
{
    bool found = entry->known == KEY_RESULT;
    for (size_t i = 0; i < COUNT_OF(csv_keys); i++)
        found |= entry->known == csv_keys[i];
    return found && writing->record->plies;
}

void csv_write_table(struct writing *writing)
{
    const gk_record *record = writing->record;
    gk_text *out = writing->out, *cell = &writing->notes;
    gk_text_clear(cell);
    for (size_t i = record_next_move(record, 0); i < record->item_count;
         i = record_next_move(record, i + 1)) {
        const struct item *item = &record->items[i];
        text_number(out, record->number);
        text_format(out, ",%s,", record->game->name);
        for (size_t k = 0; k < COUNT_OF(csv_keys); k++) {
            escape_csv(out, record->known[csv_keys[k]] ? record_value(record, csv_keys[k]) : "");
            text_char(out, ',');
        }
        text_format(out, "%s,%u,%u,%s,", record->result, (unsigned)item->ply,
                    (unsigned)item->number, side_word(move_side(item->move)));
        spelling_write(writing->spelling, &writing->matcher, record->game, item->move, cell);
        put_cell(out, cell);
        text_char(out, ',');
        gather(writing, i + 1, GK_ITEM_GLYPH, cell);
        put_cell(out, cell);
        text_char(out, ',');
        if (item->ply == 1)
            gather(writing, 0, GK_ITEM_COMMENT, cell);
        gather(writing, i + 1, GK_ITEM_COMMENT, cell);
        put_cell(out, cell);
        text_char(out, '\n');
    }
    writing_lose_keys(writing, has_column);
    writing_lose_parts(writing, PART_VARIATIONS | (record->plies ? 0 : PART_COMMENTS));
}
