/* The public functions for a record's items as they were written, and for their places. */
#include "base/chars.h"
#include "record/record.h"

size_t gk_record_written(const gk_record *record)
{
    return record->item_count;
}

gk_item_kind gk_written_type(const gk_record *record, size_t item)
{
    const struct item *it = record_item(record, item);
    return item_is_move(it)         ? GK_ITEM_MOVE
           : it->kind == ITEM_FAULT ? GK_ITEM_UNREAD
                                    : (gk_item_kind)it->kind;
}

size_t gk_written_depth(const gk_record *record, size_t item)
{
    return record_item(record, item)->depth;
}

size_t gk_written_ply(const gk_record *record, size_t item)
{
    return record_item(record, item)->ply;
}

gk_move gk_written_move(const gk_record *record, size_t item)
{
    const struct item *it = record_item(record, item);
    return it->kind == GK_ITEM_MOVE ? it->move : 0;
}

gk_status gk_written_text(const gk_record *record, size_t item, gk_text *out)
{
    const struct item *it = record_item(record, item);
    const bool is_as_typed =
        it->size && (!(record->typed & TYPED_IN_CELLS) || it->kind == ITEM_FAULT);
    if (is_as_typed && (item_is_move(it) || it->kind == ITEM_FAULT))
        text_add(out, record->source.data + it->at, it->size);
    else if (it->kind == ITEM_WORD && it->word)
        text_put(out, it->word);
    else
        record_put_item(record, it, NULL, out);
    return text_status(out);
}

/* Given the line and column of the offset `from`, changes them to those of the offset `to`. */
static void move_place(const gk_record *record, size_t from, size_t to, uint64_t *line,
                       uint64_t *column)
{
    const char *const source = text_string(&record->source);
    const size_t low = from < to ? from : to, size = (from < to ? to : from) - low;
    const size_t lines = count_lines(source + low, size);
    if (lines) {
        const char *const before = memrchr(source, '\n', to);
        const char *const start = before ? before + 1 : source;
        *line = from < to ? *line + lines : *line - lines;
        *column =
            (before ? 1 : record->column + 1) + utf8_length(start, (size_t)(source + to - start));
    } else {
        const size_t length = utf8_length(source + low, size);
        *column = from < to ? *column + length : *column - length;
    }
}

void record_place(const gk_record *record, struct span span, gk_place *place)
{
    if (!place->line || place->offset > record->source.size)
        *place = (gk_place){.line = record->line, .column = record->column + 1};
    move_place(record, place->offset, span.at, &place->line, &place->column);
    *place = (gk_place){place->line, place->column, place->line, place->column, span.at};
    move_place(record, span.at, span.at + span.size, &place->end_line, &place->end_column);
}

gk_status gk_written_place(const gk_record *record, size_t item, gk_place *place)
{
    if (item >= record->item_count)
        return GK_ERROR_ARGUMENT;
    record_place(record, item_span(&record->items[item]), place);
    return GK_OK;
}

gk_range gk_written_range(const gk_record *record, size_t item)
{
    return span_range(item_span(record_item(record, item)));
}

/* Every item is checked, because in SGF and tables the items are not in the order of the text. */
size_t gk_written_at(const gk_record *record, size_t offset)
{
    size_t found = GK_START;
    for (size_t i = 0; i < record->item_count; i++) {
        const struct item *item = &record->items[i];
        if (item->size && item->at <= offset &&
            (found == GK_START || item->at > record->items[found].at))
            found = i;
    }
    return found;
}

size_t gk_item_of_written(const gk_record *record, size_t written)
{
    return written < record->item_count ? record_judged_of_index(record, written) : GK_START;
}

size_t gk_written_of_item(const gk_record *record, size_t item)
{
    return item < gk_record_items(record) ? record_index_of_judged(record, item) : GK_START;
}
