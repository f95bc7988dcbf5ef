/* A buffer's options and its memory. */
#include "buffer/buffer.h"

#include "settings/option.h"

#include <stdlib.h>

static gk_status set_readers(gk_buffer *buffer, const char *option, const char *value, gk_text *why)
{
    const gk_status status = gk_reader_set(buffer->detecting_reader, option, value, why);
    return status == GK_OK ? gk_reader_set(buffer->told_reader, option, value, why) : status;
}

gk_buffer *gk_buffer_new(void)
{
    gk_buffer *buffer = calloc(1, sizeof *buffer);
    if (buffer &&
        (!(buffer->detecting_reader = gk_reader_new()) ||
         !(buffer->told_reader = gk_reader_new()) || !(buffer->record = gk_record_new()) ||
         !(buffer->writer = gk_writer_new()) ||
         /* The editor has decoded the text, whatever an SGF game declares. */
         set_readers(buffer, "encoding", "UTF-8", NULL) != GK_OK || !text_seal(&buffer->outer))) {
        gk_buffer_free(buffer);
        return NULL;
    }
    return buffer;
}

void gk_buffer_free(gk_buffer *buffer)
{
    if (!buffer)
        return;
    gk_text *const texts[] = {&buffer->name,  &buffer->game,      &buffer->width,  &buffer->layout,
                              &buffer->outer, &buffer->converted, &buffer->scratch};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        text_release(texts[i]);
    free(buffer->line_starts.list);
    free(buffer->outer_gaps.list);
    free(buffer->plain_gaps.list);
    free(buffer->segments.list);
    arena_release(&buffer->cache.arena);
    gk_reader_free(buffer->detecting_reader);
    gk_reader_free(buffer->told_reader);
    gk_writer_free(buffer->writer);
    gk_record_free(buffer->record);
    gk_schema_free(buffer->builtin);
    arena_release(&buffer->answer);
    free(buffer);
}

gk_status gk_buffer_copy(const gk_buffer *buffer, gk_buffer **copy)
{
    static const char *const names[] = {"name", "game", "width", "layout"};
    const gk_text *const values[] = {&buffer->name, &buffer->game, &buffer->width, &buffer->layout};
    gk_status status = (*copy = gk_buffer_new()) ? GK_OK : GK_ERROR_MEMORY;
    for (size_t i = 0; status == GK_OK && i < COUNT_OF(names); i++)
        if (values[i]->size)
            status = gk_buffer_set(*copy, names[i], values[i]->data, NULL);
    if (status == GK_OK) {
        const struct buffer_options *options = &buffer->options;
        (*copy)->options = *options;
        gk_buffer_use(*copy, options->read_spelling, options->written_spelling, options->schema);
        text_join(&(*copy)->outer, &buffer->outer);
        struct offsets *lines = &(*copy)->line_starts;
        *lines = (struct offsets){buffer->line_starts.list, buffer->line_starts.count,
                                  buffer->line_starts.count};
        if (!ARRAY_DETACH(lines->list, lines->count) || !text_seal(&(*copy)->outer))
            status = GK_ERROR_MEMORY;
    }
    if (status != GK_OK) {
        gk_buffer_free(*copy);
        *copy = NULL;
    }
    return status;
}

/* With other options, the same text may have other diagnostics. */
static void forget_check(gk_buffer *buffer)
{
    buffer->stage = BUFFER_CHANGED;
    buffer->segments.count = buffer->cache.segment_count = 0;
}

/* Keeps the value of an option, unless `status` says that a reader or the writer refused it. */
static gk_status store(gk_text *text, const char *value, gk_status status)
{
    if (status != GK_OK)
        return status;
    gk_text_clear(text);
    return gk_text_append(text, value, strlen(value));
}

gk_status gk_buffer_set(gk_buffer *buffer, const char *option, const char *value, gk_text *why)
{
    forget_check(buffer);
    if (same(option, "name"))
        return store(&buffer->name, value, GK_OK);
    if (same(option, "game"))
        return store(&buffer->game, value, set_readers(buffer, option, value, why));
    if (same(option, "width"))
        return store(&buffer->width, value, gk_writer_set(buffer->writer, option, value, why));
    if (same(option, "layout"))
        return store(&buffer->layout, value, gk_writer_set(buffer->writer, option, value, why));
    if (same(option, "files"))
        return option_switch(value, &buffer->options.uses_files, why);
    if (same(option, "ascii"))
        return option_switch(value, &buffer->options.is_ascii, why);
    if (same(option, "all-formats"))
        return option_switch(value, &buffer->options.tidies_all_formats, why);
    return option_unknown(option, why);
}

void gk_buffer_use(gk_buffer *buffer, const gk_spelling *read, const gk_spelling *written,
                   const gk_schema *schema)
{
    forget_check(buffer);
    buffer->options.read_spelling = read;
    buffer->options.written_spelling = written;
    buffer->options.schema = schema;
    gk_reader_use(buffer->detecting_reader, read, schema);
    gk_reader_use(buffer->told_reader, read, schema);
    gk_writer_use(buffer->writer, written);
}

void gk_buffer_use_loader(gk_buffer *buffer, gk_container_loader *loader, void *self)
{
    forget_check(buffer);
    buffer->loader = loader;
    buffer->loader_self = self;
}

const gk_text *gk_buffer_text(const gk_buffer *buffer)
{
    return &buffer->outer;
}

bool buffer_begin(gk_buffer *buffer)
{
    /* What was being worked out when memory ran out may be incomplete. */
    if (buffer->failed)
        forget_check(buffer);
    buffer->failed = false;
    arena_reset(&buffer->answer);
    if (buffer->outer.size > BUFFER_LIMIT)
        return false;
    if (buffer->stage == BUFFER_CHANGED) {
        buffer_make_plain(buffer);
        if (!buffer->failed)
            buffer_divide(buffer);
        buffer->stage = BUFFER_DIVIDED;
    }
    return !buffer->failed;
}

const char *buffer_keep(gk_buffer *buffer, struct arena *arena, const char *text)
{
    const char *const copy = arena_copy(arena, text, strlen(text));
    buffer->failed |= !copy;
    return copy ? copy : "";
}

const char *buffer_take_scratch(gk_buffer *buffer)
{
    const char *const copy = buffer_keep(buffer, &buffer->answer, text_string(&buffer->scratch));
    buffer->failed |= buffer->scratch.failed;
    gk_text_clear(&buffer->scratch);
    return copy;
}

void *buffer_keep_array(gk_buffer *buffer, struct arena *arena, const void *array, size_t size)
{
    void *const copy = size ? arena_take(arena, size) : NULL;
    buffer->failed |= size && !copy;
    return copy ? memcpy(copy, array, size) : NULL;
}

gk_diagnostic buffer_keep_diagnostic(gk_buffer *buffer, struct arena *arena,
                                     const gk_diagnostic *diagnostic, gk_range range)
{
    const char **hints =
        buffer_keep_array(buffer, arena, diagnostic->hints, diagnostic->hint_count * sizeof *hints);
    for (size_t i = 0; hints && i < diagnostic->hint_count; i++)
        hints[i] = buffer_keep(buffer, arena, hints[i]);
    return (gk_diagnostic){.code = diagnostic->code,
                           .severity = diagnostic->severity,
                           .message = buffer_keep(buffer, arena, diagnostic->message),
                           .ply = diagnostic->ply,
                           .hints = hints,
                           .hint_count = hints ? diagnostic->hint_count : 0,
                           .range = range};
}
