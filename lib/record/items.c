/* The public face of a record's items. An index past the end behaves as an empty comment. */
#include "record/comment.h"
#include "record/record.h"
#include "rules/spelling.h"

static const struct item *item_at(const gk_record *record, size_t index)
{
    static const struct item nothing = {.comment = "", .kind = GK_ITEM_COMMENT};
    return index < record->item_count ? &record->items[index] : &nothing;
}

size_t gk_record_items(const gk_record *record)
{
    return record->item_count;
}

gk_item_kind gk_item_type(const gk_record *record, size_t item)
{
    return (gk_item_kind)item_at(record, item)->kind;
}

size_t gk_item_depth(const gk_record *record, size_t item)
{
    return item_at(record, item)->depth;
}

size_t gk_item_ply(const gk_record *record, size_t item)
{
    return item_at(record, item)->ply;
}

gk_move gk_item_move(const gk_record *record, size_t item)
{
    return gk_item_type(record, item) == GK_ITEM_MOVE ? record->items[item].move : 0;
}

gk_side gk_item_side(const gk_record *record, size_t item)
{
    const gk_move move = gk_item_move(record, item);
    return move ? move_side(move) : GK_NOBODY;
}

gk_status gk_item_text(const gk_record *record, size_t item, const gk_spelling *spelling,
                       gk_text *out)
{
    const struct item *it = item_at(record, item);
    if (it->kind == GK_ITEM_MOVE) {
        struct matcher matcher = {0};
        spelling_write(spelling, &matcher, record->game, it->move, out);
        matcher_release(&matcher);
    } else if (it->kind == GK_ITEM_COMMENT) {
        text_put(out, it->comment);
    } else if (it->kind == GK_ITEM_GLYPH && glyph_sign(it->glyph)) {
        text_put(out, glyph_sign(it->glyph));
    } else if (it->kind == GK_ITEM_GLYPH) {
        text_format(out, "$%u", it->glyph);
    } else if (it->kind == GK_ITEM_UNREAD) {
        text_add(out, record->source.data + it->at, it->unread);
    }
    return text_status(out);
}

gk_status gk_item_number(const gk_record *record, size_t item, gk_text *out)
{
    if (gk_item_type(record, item) != GK_ITEM_MOVE)
        return GK_ERROR_ARGUMENT;
    text_number(out, record->items[item].number);
    text_put(out, gk_item_side(record, item) == record->game->first ? "." : "...");
    return text_status(out);
}
