/* Tidies the records in a range of a buffer. The tidied text is then read, and the edits are given
 * only if it has the same games. */
#include "buffer/buffer.h"

struct formatter {
    gk_buffer *buffer;
    gk_range range;
    gk_text text;
    gk_edit *edits;
    size_t count;
};

/* Sets the formatter's text to the tidied record. False if that would lose anything. */
static bool write_tidied(struct formatter *formatter, gk_record *record)
{
    const unsigned flags = gk_format_flags(record->format);
    const bool is_tidied = flags & GK_FORMAT_TIDY;
    gk_text *text = &formatter->text;
    if (!is_tidied && !(formatter->buffer->options.tidies_all_formats && flags & GK_FORMAT_JOIN))
        return false;
    gk_text_clear(text);
    gk_writer_set(formatter->buffer->writer, "to", is_tidied ? "same" : record->format, NULL);
    gk_record_margin(record, false, text);
    const gk_status status = gk_writer_write(formatter->buffer->writer, record, text);
    gk_record_margin(record, true, text);
    formatter->buffer->failed |= status == GK_ERROR_MEMORY || text->failed;
    for (size_t i = 0; i < record->finding_count; i++)
        if (record->findings[i].code == CODE_LOSSY)
            return false;
    return status == GK_OK && !text->failed;
}

/* An edit that leaves out what does not change keeps the editor's cursor and marks in place. */
static gk_edit smallest_edit(const gk_text *old, gk_text *new)
{
    size_t start = 0, tail = 0;
    while (start < old->size && start < new->size && old->data[start] == new->data[start])
        start++;
    start = utf8_clip(old->data, old->size, start);
    while (start + tail < old->size && start + tail < new->size &&
           old->data[old->size - 1 - tail] == new->data[new->size - 1 - tail])
        tail++;
    while ((old->data[old->size - tail] & 0xC0) == 0x80)
        tail--;
    text_cut(new, new->size - tail);
    return (gk_edit){start, old->size - tail - start, .text = new->data + start};
}

/* A range of no size means the record that holds it. Any other must overlap the record. */
static bool is_chosen(gk_range range, gk_range record)
{
    return range.offset < range_end(record) &&
           (record.offset < range_end(range) || record.offset == range.offset);
}

static bool format_game(void *self, const struct placed_record *placed)
{
    struct formatter *formatter = self;
    gk_record *record = placed->record;
    gk_text *text = &formatter->text;
    /* Markdown that reads as a record is still Markdown to its writer, so only blocks are tidied.
     */
    if (!record->number || record->errors ||
        (!placed->block && buffer_is_markdown(formatter->buffer)) ||
        !is_chosen(formatter->range,
                   placed_range(placed, (struct span){0, (uint32_t)record->source.size})) ||
        !write_tidied(formatter, record))
        return true;
    /* The blank line that follows a record is not wanted before the fence of a block. */
    if (placed->block && placed->start + record->source.size == placed->block->text.size)
        while (text->size > 1 && text->data[text->size - 2] == '\n')
            text_cut(text, text->size - 1);
    const gk_edit edit = smallest_edit(&record->source, text);
    const gk_fix fix =
        placed_fix(formatter->buffer, placed, &(gk_fix){"", &edit, edit.size || *edit.text});
    if (fix.edit_count)
        ANSWER_ADD(formatter->buffer, formatter->edits, formatter->count, *fix.edits);
    return true;
}

static uint64_t hash_string(const char *text, uint64_t seed)
{
    return hash_bytes(text, strlen(text), seed);
}

/* Adds to a hash what makes a game: its players, start, moves, variations and result. */
static bool hash_game(void *self, const struct placed_record *placed)
{
    static const enum key keys[] = {KEY_WHITE, KEY_BLACK};
    const gk_record *record = placed->record;
    uint64_t hash =
        hash_string(record->game->name, *(uint64_t *)self + record->outcome) + !record->errors;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *const value = record_value(record, keys[i]);
        hash = hash_string(value && !same(value, "?") ? value : "", hash);
    }
    for (size_t i = 0; i < record->item_count; i++) {
        const struct item *item = &record->items[i];
        char move[SPELLED_SIZE];
        if (item->kind == GK_ITEM_MOVE)
            hash = hash_bytes(
                move, (size_t)(record->game->spell(item->move, SPELLING_STANDARD, move) - move),
                hash + item->depth);
    }
    *(uint64_t *)self = hash;
    return true;
}

static bool keeps_games(struct formatter *formatter, struct passage passage)
{
    uint64_t before = 0, after = 0;
    buffer_read(formatter->buffer, passage, &(struct text_visitor){&before, .game = hash_game});
    buffer_read_edited(formatter->buffer, passage, formatter->edits, formatter->count,
                       &(struct text_visitor){&after, .game = hash_game});
    return before == after;
}

gk_status gk_buffer_format(gk_buffer *buffer, gk_range range, const gk_edit **edits, size_t *count)
{
    *edits = NULL;
    *count = 0;
    if (!buffer_begin(buffer))
        return buffer_status(buffer);
    struct formatter formatter = {.buffer = buffer, .range = buffer_plain_range(buffer, range)};
    /* The segment after the range is read too, to show that the last record still ends before it.
     */
    const size_t last = buffer_segment_at(buffer, range_end(formatter.range));
    const struct passage passage =
        buffer_passage(buffer, buffer_segment_at(buffer, formatter.range.offset),
                       last + (last + 1 < buffer->segments.count));
    buffer_read(buffer, passage, &(struct text_visitor){&formatter, .game = format_game});
    if (formatter.count && !buffer->failed && keeps_games(&formatter, passage)) {
        for (size_t i = 0; i < formatter.count; i++)
            buffer_export_edit(buffer, &formatter.edits[i]);
        *edits = formatter.edits;
        *count = buffer->failed ? 0 : formatter.count;
    }
    text_release(&formatter.text);
    return buffer_status(buffer);
}
