/* A buffer's diagnostics, and the names in its headers. Both are kept for each segment, and a
 * segment whose text has not changed is not read again. */
#include "buffer/buffer.h"

#include <stdlib.h>

/* A hint that points to an earlier slip takes a search of up to a few milliseconds, so only this
 * many wrong games get one in each check. A long game of Go would take ten times as long. */
enum { MOST_HINTED = 8, LONGEST_HINTED = 200 /* items */ };

struct checker {
    gk_buffer *buffer;
    struct findings_cache cache; /* the new one */
    gk_repair *repair;
    unsigned hinted;
};

static void add_diagnostic(struct checker *checker, const gk_diagnostic *diagnostic, gk_range range)
{
    struct findings_cache *cache = &checker->cache;
    const gk_diagnostic kept =
        buffer_keep_diagnostic(checker->buffer, &cache->arena, diagnostic, range);
    checker->buffer->failed |=
        !ARENA_ADD(&cache->arena, cache->diagnostics, cache->diagnostic_count, kept);
}

static void add_name(struct checker *checker, struct known_name name)
{
    struct findings_cache *cache = &checker->cache;
    name.text = buffer_keep(checker->buffer, &cache->arena, name.text);
    checker->buffer->failed |= !ARENA_ADD(&cache->arena, cache->names, cache->name_count, name);
}

static bool is_full(const struct checker *checker)
{
    return checker->cache.diagnostic_count > FINDING_LIMIT;
}

static bool take_game(void *self, const struct placed_record *placed)
{
    static const enum key keys[] = {KEY_WHITE, KEY_BLACK, KEY_ANNOTATOR, KEY_EVENT, KEY_SITE};
    struct checker *checker = self;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const struct entry *entry = record_entry(placed->record, keys[i]);
        if (entry && !entry->nested && *entry->value && !same(entry->value, "?"))
            add_name(checker, (struct known_name){
                                  keys[i] == KEY_EVENT || keys[i] == KEY_SITE ? keys[i] : KEY_WHITE,
                                  entry->value, placed_range(placed, entry->value_span).offset});
    }
    if (placed->record->errors && placed->record->item_count <= LONGEST_HINTED &&
        checker->hinted++ < MOST_HINTED) {
        if (!checker->repair)
            checker->repair = gk_repair_new();
        checker->buffer->failed |=
            !checker->repair || gk_repair_hint(checker->repair, placed->record) != GK_OK;
    }
    return !is_full(checker);
}

static void take_report(void *self, const struct placed_record *placed)
{
    struct checker *checker = self;
    for (size_t i = 0; i < placed->record->finding_count && !is_full(checker); i++) {
        const struct finding *finding = &placed->record->findings[i];
        add_diagnostic(checker, &finding->shown, placed_range(placed, finding->span));
    }
}

/* Copies what was found in a segment of the last check, which now stands at `start`. */
static void copy_segment(struct checker *checker, const struct buffer_segment *old, size_t start)
{
    const struct findings_cache *cache = &checker->buffer->cache;
    const size_t shift = start - old->range.offset;
    for (size_t i = 0; i < old->diagnostic_count && !is_full(checker); i++) {
        const gk_diagnostic *diagnostic = &cache->diagnostics[old->first_diagnostic + i];
        add_diagnostic(checker, diagnostic,
                       (gk_range){diagnostic->range.offset + shift, diagnostic->range.size});
    }
    for (size_t i = 0; i < old->name_count; i++) {
        const struct known_name *name = &cache->names[old->first_name + i];
        add_name(checker, (struct known_name){name->key, name->text, name->offset + shift});
    }
}

/* Finds a segment of the last check that has the same text. A change leaves the segments before it
 * at the same index, and those after it equally far from the end. */
static const struct buffer_segment *find_unchanged(const gk_buffer *buffer, size_t index)
{
    const struct buffer_segment *now = &buffer->segments.list[index],
                                *before = buffer->cache.segments;
    const size_t count = buffer->cache.segment_count;
    const size_t places[] = {index, count - (buffer->segments.count - index)};
    /* An article depends on the files that it names as well. */
    if (buffer_is_markdown(buffer))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (places[i] < count && !places[i] == !index && !before[places[i]].is_cut_short &&
            before[places[i]].range.size == now->range.size && before[places[i]].hash == now->hash)
            return &before[places[i]];
    return NULL;
}

static void check_segment(struct checker *checker, size_t index)
{
    gk_buffer *buffer = checker->buffer;
    struct buffer_segment *segment = &buffer->segments.list[index];
    segment->first_diagnostic = checker->cache.diagnostic_count;
    segment->first_name = checker->cache.name_count;
    const struct buffer_segment *old = find_unchanged(buffer, index);
    if (old)
        copy_segment(checker, old, segment->range.offset);
    else if (!is_full(checker))
        buffer_read(buffer, buffer_passage(buffer, index, index),
                    &(struct text_visitor){checker, take_game, .report = take_report});
    segment->diagnostic_count = checker->cache.diagnostic_count - segment->first_diagnostic;
    segment->name_count = checker->cache.name_count - segment->first_name;
    segment->is_cut_short = is_full(checker);
}

static int by_offset(const void *left, const void *right)
{
    const gk_diagnostic *a = left, *b = right;
    if (a->range.offset != b->range.offset)
        return a->range.offset < b->range.offset ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

static void list_shown(gk_buffer *buffer, struct findings_cache *cache)
{
    const size_t count = cache->diagnostic_count;
    gk_diagnostic *shown = cache->shown =
        buffer_keep_array(buffer, &cache->arena, cache->diagnostics, count * sizeof *shown);
    if (!shown)
        return;
    for (size_t i = 0; i < count; i++)
        shown[i].line = i; /* until it is exported, this keeps ties in order */
    /* Games that stand side by side in a table share their lines. */
    qsort(shown, count, sizeof *shown, by_offset);
    if (count > FINDING_LIMIT)
        shown[FINDING_LIMIT] =
            (gk_diagnostic){code_name(CODE_TOO_MANY), GK_NOTE,
                            "there are more diagnostics for this text than are listed",
                            .range = shown[FINDING_LIMIT].range};
    for (size_t i = 0; i < count; i++)
        buffer_export_diagnostic(buffer, &shown[i]);
}

void buffer_check(gk_buffer *buffer)
{
    if (buffer->stage == BUFFER_CHECKED)
        return;
    const struct segments *segments = &buffer->segments;
    struct checker checker = {buffer, .cache.segment_count = segments->count};
    for (size_t i = 0; i < segments->count && !buffer->failed; i++)
        check_segment(&checker, i);
    gk_repair_free(checker.repair);
    checker.cache.segments = buffer_keep_array(buffer, &checker.cache.arena, segments->list,
                                               segments->count * sizeof *segments->list);
    list_shown(buffer, &checker.cache);
    arena_release(&buffer->cache.arena);
    buffer->cache = checker.cache;
    buffer->stage = BUFFER_CHECKED;
}

gk_status gk_buffer_diagnostics(gk_buffer *buffer, const gk_diagnostic **list, size_t *count)
{
    static const gk_diagnostic too_large = {
        "limit",       GK_ERROR,       "this text is larger than 16 MiB, and is not checked", 1, 1,
        .end_line = 1, .end_column = 1};
    if (!buffer_begin(buffer) && !buffer->failed) {
        *list = &too_large;
        *count = 1;
        return GK_OK;
    }
    if (!buffer->failed)
        buffer_check(buffer);
    *list = buffer->cache.shown;
    *count = buffer->failed ? 0 : buffer->cache.diagnostic_count;
    return buffer_status(buffer);
}
