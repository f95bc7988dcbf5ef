/* Ways from one move of a record to another. */
#include "replay/cursor.h"

static size_t depth_of(const gk_record *record, size_t move)
{
    return move == NOWHERE ? 0 : gk_item_depth(record, move);
}

static bool is_at(const gk_record *record, size_t item, gk_item_kind kind, size_t depth)
{
    return gk_item_type(record, item) == kind && gk_item_depth(record, item) == depth;
}

/* The next move after `item` on a line of this depth, before that line closes. */
static size_t next_on_line(const gk_record *record, size_t item, size_t depth)
{
    for (item++; item < gk_record_items(record) && !is_at(record, item, GK_ITEM_CLOSE, depth);
         item++)
        if (is_at(record, item, GK_ITEM_MOVE, depth))
            return item;
    return NOWHERE;
}

/* The move before `item` on a line of this depth, since that line opened. */
static size_t previous_on_line(const gk_record *record, size_t item, size_t depth)
{
    while (item-- > 0 && !is_at(record, item, GK_ITEM_OPEN, depth))
        if (is_at(record, item, GK_ITEM_MOVE, depth))
            return item;
    return NOWHERE;
}

size_t cursor_next(const gk_record *record, size_t move)
{
    return next_on_line(record, move, depth_of(record, move));
}

size_t cursor_replaced(const gk_record *record, size_t move)
{
    size_t found = NOWHERE;
    for (size_t depth = depth_of(record, move); found == NOWHERE && depth > 0; depth--)
        found = previous_on_line(record, move, depth - 1);
    return found;
}

size_t cursor_previous(const gk_record *record, size_t move)
{
    const size_t ply = move == NOWHERE ? 0 : gk_item_ply(record, move);
    while (move != NOWHERE && gk_item_ply(record, move) >= ply) {
        const size_t before = previous_on_line(record, move, depth_of(record, move));
        move = before != NOWHERE ? before : cursor_replaced(record, move);
    }
    return move;
}

size_t cursor_last_note(const gk_record *record, size_t move)
{
    const size_t depth = depth_of(record, move);
    size_t last = move;
    for (size_t item = move + 1;
         item < gk_record_items(record) && !is_at(record, item, GK_ITEM_MOVE, depth) &&
         !is_at(record, item, GK_ITEM_CLOSE, depth);
         item++)
        last = gk_item_depth(record, item) == depth ? item : last;
    return last;
}

/* The first move of the next variation of this depth after `item`, before its parent line goes on.
 */
static size_t next_variation(const gk_record *record, size_t item, size_t depth)
{
    for (item++; item < gk_record_items(record) && !is_at(record, item, GK_ITEM_MOVE, depth - 1) &&
                 !is_at(record, item, GK_ITEM_CLOSE, depth - 1);
         item++)
        if (is_at(record, item, GK_ITEM_OPEN, depth) &&
            next_on_line(record, item, depth) != NOWHERE)
            return next_on_line(record, item, depth);
    return NOWHERE;
}

size_t cursor_alternative(const gk_record *record, size_t move)
{
    size_t depth = depth_of(record, move), found = next_variation(record, move, depth + 1);
    for (size_t first = move;
         found == NOWHERE && depth > 0 && previous_on_line(record, first, depth) == NOWHERE;
         depth--) {
        found = next_variation(record, move, depth);
        if ((first = cursor_replaced(record, first)) == NOWHERE)
            break;
    }
    return found;
}

size_t cursor_at(const gk_record *record, size_t item)
{
    if (item == GK_START)
        return NOWHERE;
    const size_t ply = gk_item_ply(record, item);
    size_t depth = gk_item_depth(record, item);
    for (size_t i = item + 1; i-- > 0;) {
        if (gk_item_depth(record, i) > depth)
            continue;
        if (gk_item_type(record, i) == GK_ITEM_MOVE && gk_item_ply(record, i) == ply)
            return i;
        depth -= gk_item_type(record, i) == GK_ITEM_OPEN;
    }
    return NOWHERE;
}
