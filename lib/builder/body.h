/* Appends items to a record, and keeps its brackets paired. */
#ifndef BUILDER_BODY_H
#define BUILDER_BODY_H

#include "record/record.h"

#include <assert.h>

struct body {
    gk_record *record;
    uint32_t depth;
    uint32_t opens[VARIATION_LIMIT]; /* the index of each variation that is open */
};

static inline void body_begin(struct body *body, gk_record *record)
{
    body->record = record;
    body->depth = 0;
}

/* Gives the new item; or NULL, once memory has run out. */
static inline struct item *body_add(struct body *body, unsigned kind, struct span span,
                                    unsigned flags)
{
    gk_record *record = body->record;
    if (UNLIKELY(record->item_count >= STONE_ITEM_LIMIT) && !record->is_built) {
        if (record->game->point_moves)
            record_exceed(record, "2 million moves, comments, glyphs and brackets");
        else if (record->item_count >= ITEM_LIMIT)
            record_exceed(record, "4 million moves, comments, glyphs and brackets");
    }
    if (UNLIKELY(record->failed) ||
        UNLIKELY(!ARRAY_ROOM(record->items, record->item_capacity, record->item_count + 1))) {
        record->failed = true;
        return NULL;
    }
    const uint32_t index = (uint32_t)record->item_count++;
    if (kind == GK_ITEM_OPEN) {
        assert(body->depth < VARIATION_LIMIT);
        body->opens[body->depth++] = index;
    }
    record->items[index] = (struct item){.at = span.at,
                                         .size = span.size,
                                         .depth = (uint16_t)body->depth,
                                         .kind = (uint8_t)kind,
                                         .flags = (uint8_t)flags};
    if (kind == GK_ITEM_CLOSE) {
        assert(body->depth > 0);
        record->items[body->opens[--body->depth]].close = index;
    }
    return &record->items[index];
}

#endif
