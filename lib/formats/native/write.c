/* Writes gkr and pgn records. */
#include "base/chars.h"
#include "formats/native/native.h"

static void put_source(struct writing *writing, struct span span)
{
    if (span.size) {
        text_add(writing->out, writing->record->source.data + span.at, span.size);
        text_char(writing->out, '\n');
    }
}

static void put_above(struct writing *writing)
{
    if (writing->tidy) {
        put_source(writing, writing->record->skipped);
        moves_write_above(writing);
    }
    writing_lose_characters(writing, false);
    if (spelling_covers(writing->spelling, writing->record->game))
        writing_check_spelling(writing, writing->spelling->base);
}

void gkr_write(struct writing *writing)
{
    const gk_record *record = writing->record;
    put_above(writing);
    writing->header_start = writing->out->size;
    if (writing->tidy)
        header_write_as_typed(writing);
    else if (record->entry_count || !record->item_count || record->items[0].kind != GK_ITEM_MOVE)
        header_write(writing);
    writing->moves_start = writing->out->size;
    moves_write(writing, writing->moves_start == writing->header_start);
}

void pgn_write(struct writing *writing)
{
    writing->for_other_readers = true;
    put_above(writing);
    const size_t header = writing->out->size;
    tags_write(writing);
    const bool bare = writing->out->size == header;
    if (!bare)
        text_char(writing->out, '\n');
    moves_write(writing, bare);
    writing->for_other_readers = false;
}
