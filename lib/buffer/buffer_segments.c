/* Divides a buffer's text into segments, so that a change has only its own segment read again.
 *
 * Most formats have lines at which a record surely starts. Tables, and games with typed headers or
 * with none, have no such lines. They are divided by reading them, and each division reuses the
 * segments of the one before it that have not changed. */
#include "buffer/buffer.h"

#include "io/reader.h"

#include <stdlib.h>

enum {
    /* A text up to this size is one segment, and so is read exactly as a file is. */
    SMALLEST_FIRST_SEGMENT = 16 << 10,
    /* If the sure starts of records leave a larger segment, the text is divided by reading. */
    LARGEST_SEGMENT = 32 << 10,
    SIZE_BY_READING = 2 << 10
};

static void add_segment(gk_buffer *buffer, struct buffer_segment segment)
{
    struct segments *segments = &buffer->segments;
    buffer->failed |= !ARRAY_ADD(segments->list, segments->count, segments->capacity, segment);
}

/* The segment is read with the text up to `seen` in view. */
static struct buffer_segment make_segment(const gk_buffer *buffer, size_t start, size_t end,
                                          size_t seen)
{
    const bool reaches_end = seen > end && seen == buffer->plain_size;
    const uint64_t hash = hash_bytes(buffer->plain + start, seen - start, reaches_end);
    return (struct buffer_segment){{start, end - start}, seen - end, .hash = hash};
}

/* The format is detected in the first segment, as in a file. The others are told what it is. */
static struct passage passage_from(const gk_buffer *buffer, size_t start, size_t end, size_t seen)
{
    return (struct passage){
        buffer->plain + start, end - start, start, start ? buffer->choice.format : NULL, seen - end,
        .resumes = start > 0};
}

/* ---- At the sure starts of records ---- */

/* Gives where the first record ends if the text may be divided after that, as it would be among
 * threads, and otherwise the end of the text. */
static size_t end_of_first_record(gk_buffer *buffer)
{
    gk_status status = gk_reader_next(buffer->detecting_reader, buffer->record, NULL);
    if (status == GK_OK)
        status = gk_reader_split(buffer->detecting_reader, buffer->told_reader);
    buffer->failed |= status == GK_ERROR_MEMORY;
    return status == GK_OK ? buffer->record->source.size : buffer->plain_size;
}

/* Gives the size of the largest segment. */
static size_t divide_at_starts(gk_buffer *buffer, line_test *splits)
{
    const char *const text = buffer->plain, *const end = text + buffer->plain_size;
    const size_t first = end_of_first_record(buffer);
    const char *at = text + (first > SMALLEST_FIRST_SEGMENT ? first : SMALLEST_FIRST_SEGMENT) - 1;
    size_t start = 0, largest = 0;
    while (at < end)
        if ((at = next_line(at, end)) == end || splits(text, at)) {
            const size_t stop = (size_t)(at - text);
            add_segment(buffer, make_segment(buffer, start, stop, stop));
            largest = stop - start > largest ? stop - start : largest;
            start = stop;
        }
    return largest;
}

/* ---- By reading ---- */

static int by_start(const void *key, const void *element)
{
    const size_t start = *(const size_t *)key;
    const size_t other = ((const struct buffer_segment *)element)->range.offset;
    return (start > other) - (start < other);
}

/* The old segment that started at an offset. A change leaves the text before it where it was, and
 * that after it as far `from_end` as it was. */
static const struct buffer_segment *
old_segment_at(const gk_buffer *buffer, const struct segments *old, size_t offset, bool from_end)
{
    if (!old->count)
        return NULL;
    if (from_end)
        offset += range_end(old->list[old->count - 1].range) - buffer->plain_size;
    return bsearch(&offset, old->list, old->count, sizeof *old->list, by_start);
}

/* Adds an old segment at `start`, if it has the same text there and so has all that its reader
 * looked at. */
static bool reuse_segment(gk_buffer *buffer, const struct buffer_segment *old, size_t start)
{
    if (!old || !old->following || !old->range.offset != !start ||
        start + old->range.size + old->following > buffer->plain_size)
        return false;
    const size_t end = start + old->range.size;
    const struct buffer_segment segment = make_segment(buffer, start, end, end + old->following);
    if (segment.hash == old->hash)
        add_segment(buffer, segment);
    return segment.hash == old->hash;
}

/* The games of a table depend on the names of its columns, and on more that its first rows give. So
 * a later segment can start only where the reader remembers just what it did after the first. */
static bool remembers_first_segment(const gk_buffer *buffer, const gk_reader *reader)
{
    const struct sheet_memory *now = &reader->importer.sheet.before, *first = &buffer->sheet_memory;
    for (size_t key = 0; key < KEY_OTHER; key++)
        if (!same(now->shared[key], first->shared[key]))
            return false;
    return now->names.count == first->names.count &&
           !memcmp(now->names.list, first->names.list,
                   now->names.count * sizeof *now->names.list) &&
           !memcmp(now->is_noted, first->is_noted, sizeof now->is_noted) &&
           same(now->first_game, first->first_game) && now->has_other_game == first->has_other_game;
}

/* Whether a segment from `start` is to end where the reader has come to. */
static bool ends_segment(const gk_buffer *buffer, const struct segments *old,
                         const gk_reader *reader, size_t start, size_t end)
{
    if (end == start || buffer->plain[end - 1] != '\n' || reader->importer.sheet.game)
        return false;
    if (!start)
        return end >= SMALLEST_FIRST_SEGMENT;
    return (end - start >= SIZE_BY_READING || old_segment_at(buffer, old, end, true)) &&
           remembers_first_segment(buffer, reader);
}

/* Adds a segment of the records from `start` on. */
static void read_segment(gk_buffer *buffer, struct segments *old, size_t start)
{
    const size_t size = buffer->plain_size;
    const gk_record *record = buffer->record;
    gk_reader *reader = buffer_open(buffer, passage_from(buffer, start, size, size), NULL);
    gk_status status = GK_END;
    size_t end = start, seen = start;
    while (reader && (status = gk_reader_next(reader, buffer->record, NULL)) == GK_OK) {
        const size_t first = start + (size_t)record->offset;
        const size_t furthest = first + (size_t)(reader->reading.furthest - reader->reading.source);
        end = first + record->source.size;
        seen = furthest > seen ? furthest : seen;
        if (ends_segment(buffer, old, reader, start, end))
            break;
    }
    buffer->failed |= status == GK_ERROR_MEMORY;
    if (reader && !start && !remembers_first_segment(buffer, reader)) {
        buffer->sheet_memory = reader->importer.sheet.before;
        old->count = buffer->cache.segment_count = 0;
    }
    end = status == GK_OK ? end : size;
    seen = (seen > end ? seen : end) + LOOKAHEAD;
    add_segment(buffer, make_segment(buffer, start, end, seen < size ? seen : size));
}

static void divide_by_reading(gk_buffer *buffer, struct segments *old)
{
    const struct segments *segments = &buffer->segments;
    buffer->segments.count = 0;
    for (size_t start = 0; start < buffer->plain_size && !buffer->failed;) {
        if (!reuse_segment(buffer, old_segment_at(buffer, old, start, false), start) &&
            !reuse_segment(buffer, old_segment_at(buffer, old, start, true), start))
            read_segment(buffer, old, start);
        start = buffer->failed ? start : range_end(segments->list[segments->count - 1].range);
    }
}

/* ---- The whole ---- */

/* What is known of the text is forgotten if it is now to be read in another way. */
static void choose_format(gk_buffer *buffer)
{
    const struct passage whole = {buffer->plain, .size = buffer->plain_size};
    const gk_reader *reader = buffer_is_markdown(buffer) ? NULL : buffer_open(buffer, whole, NULL);
    const struct format_choice choice =
        reader ? reader->importer.choice : (struct format_choice){0};
    if (choice.format != buffer->choice.format || choice.is_strict != buffer->choice.is_strict ||
        choice.is_declared != buffer->choice.is_declared ||
        choice.separator != buffer->choice.separator)
        buffer->segments.count = buffer->cache.segment_count = 0;
    buffer->choice = choice;
}

void buffer_divide(gk_buffer *buffer)
{
    choose_format(buffer);
    const struct format *format = buffer->choice.format;
    struct segments old = buffer->segments;
    const size_t size = buffer->plain_size;
    buffer->segments = (struct segments){0};
    if (!format || (!format->splits && format != &csv_format) || size <= SMALLEST_FIRST_SEGMENT)
        add_segment(buffer, make_segment(buffer, 0, size, size));
    else if (!format->splits || !buffer->choice.is_strict ||
             (divide_at_starts(buffer, format->splits) > LARGEST_SEGMENT && format->has_movetext))
        divide_by_reading(buffer, &old);
    free(old.list);
}

size_t buffer_segment_at(const gk_buffer *buffer, size_t offset)
{
    size_t index = buffer->segments.count - 1;
    while (index && buffer->segments.list[index].range.offset > offset)
        index--;
    return index;
}

struct passage buffer_passage(const gk_buffer *buffer, size_t first, size_t last)
{
    const struct buffer_segment *segments = buffer->segments.list;
    const size_t start = segments[first].range.offset, end = range_end(segments[last].range);
    size_t seen = end;
    for (size_t i = first; i <= last; i++)
        if (range_end(segments[i].range) + segments[i].following > seen)
            seen = range_end(segments[i].range) + segments[i].following;
    return passage_from(buffer, start, end, seen);
}
