/* Makes a reader, sets its options, and opens it on an input, which includes choosing the input's
 * format. */
#include "base/chars.h"
#include "formats/table/table.h"
#include "io/reader.h"
#include "settings/option.h"

#include <stdlib.h>

gk_reader *gk_reader_new(void)
{
    gk_reader *reader = calloc(1, sizeof *reader);
    if (reader)
        reader->importer.reading = &reader->reading;
    return reader;
}

void gk_reader_free(gk_reader *reader)
{
    if (!reader)
        return;
    draft_release(&reader->reading.draft);
    import_release(&reader->importer);
    line_release(&reader->reading.usual_start);
    matcher_release(&reader->reading.matcher);
    row_release(&reader->reading.row);
    text_release(&reader->reading.scratch);
    sgf_tree_release(&reader->reading.tree);
    window_release(&reader->window);
    text_release(&reader->name);
    free(reader->encoding);
    free(reader);
}

static gk_status set_encoding(gk_reader *reader, const char *name, gk_text *why)
{
    struct charset charset = {0};
    const gk_status status = charset_open(&charset, name);
    charset_close(&charset);
    if (status == GK_ERROR_ARGUMENT)
        return text_fail(why, status,
                         "the encoding '%s' is not known; 'iconv -l' lists those that are", name);
    free(reader->encoding);
    reader->encoding = status == GK_OK ? strdup(name) : NULL;
    return reader->encoding ? GK_OK : GK_ERROR_MEMORY;
}

/* Takes the option `set`, whose text is KEY=VALUE, or if `sets` is false the option `unset`, whose
 * text is a key. */
static gk_status add_override(struct draft *draft, const char *text, bool sets, gk_text *why)
{
    const size_t size = sets ? strcspn(text, "=") : strlen(text);
    if (!size || size > KEY_LIMIT / 8 || (sets && !text[size]))
        return text_fail(why, GK_ERROR_ARGUMENT, "'%s' is not %s", text,
                         sets ? "KEY=VALUE" : "a key");
    if (!utf8_valid(text, strlen(text)))
        return text_fail(why, GK_ERROR_ARGUMENT, "a key and its value must be UTF-8");
    if (!ARRAY_ROOM(draft->overrides, draft->override_capacity, draft->override_count + 1))
        return GK_ERROR_MEMORY;
    char *const key = strdup(text);
    if (!key)
        return GK_ERROR_MEMORY;
    char *const equals = sets ? strchr(key, '=') : NULL;
    if (equals)
        *equals = '\0';
    draft->overrides[draft->override_count++] = (struct override){key, equals ? equals + 1 : NULL};
    return GK_OK;
}

gk_status gk_reader_set(gk_reader *reader, const char *option, const char *value, gk_text *why)
{
    struct draft *draft = &reader->reading.draft;
    if (same(option, "encoding"))
        return set_encoding(reader, value, why);
    if (same(option, "found"))
        return option_switch(value, &reader->hints.is_found, why);
    if (same(option, "line-buffered"))
        return option_switch(value, &reader->reading.line_buffered, why);
    if (same(option, "set") || same(option, "unset"))
        return add_override(draft, value, same(option, "set"), why);
    if (same(option, "from")) {
        if (gk_format_flags(value) & GK_FORMAT_READ) {
            reader->hints.named = format_find(value);
            return GK_OK;
        }
        text_fail(why, GK_OK, "'%s' is no format that can be read; use ", value);
        format_names(GK_FORMAT_READ, why);
    } else if (same(option, "game")) {
        if ((draft->default_game = game_find(value)) != NULL)
            return GK_OK;
        text_fail(why, GK_OK, "there is no game '%s'; use ", value);
        if (why)
            game_names(why);
    } else {
        return option_unknown(option, why);
    }
    return GK_ERROR_ARGUMENT;
}

void gk_reader_use(gk_reader *reader, const gk_spelling *spelling, const gk_schema *schema)
{
    reader->reading.spelling = spelling && spelling->read.count ? spelling : NULL;
    reader->reading.draft.judge.club = schema;
}

void gk_reader_on_wait(gk_reader *reader, void (*call)(void *self), void *self)
{
    reader->waiter = (struct waiter){call, self};
}

/* Notes what the input's extension, and its kind if it is a member of a container, suggest about
 * its format. An ending .gz is ignored. */
static void take_hints(gk_reader *reader, const char *name)
{
    const gk_member *member = &reader->window.source.member;
    const char *const path = member->name ? member->file_name : name;
    size_t size = path ? strlen(path) : 0;
    char extension[16] = "";
    size -= size > 3 && same_word(path + size - 3, ".gz") ? 3 : 0;
    const char *const dot = size ? memrchr(path, '.', size) : NULL;
    if (dot && (size_t)(path + size - dot) < sizeof extension)
        memcpy(extension, dot, (size_t)(path + size - dot));
    const char *const format = gk_format_of_path(extension);
    reader->hints.by_extension =
        format && gk_format_flags(format) & GK_FORMAT_READ ? format_find(format) : NULL;
    reader->hints.is_plain_text =
        same_word(extension, ".txt") || member->kind == GK_MEMBER_MAIL_BODY;
    reader->hints.is_tab = member->kind == GK_MEMBER_TAB;
}

/* Reads more and more of the start of the input, until there is enough to tell its format. A pipe
 * that has stalled is waited for only if it has not yet sent enough for that. */
static gk_status choose_format(gk_reader *reader)
{
    struct reading *reading = &reader->reading;
    struct window *window = &reader->window;
    reading->record = NULL;
    /* Until the format is known, comments are recognised by the syntax of gkr. */
    reading->format = &gkr_format;
    reading->row.failed = false;
    for (size_t wanted = (size_t)2 * LOOKAHEAD, least = 1;;) {
        if (!window_fill_live(window, wanted, least, (int)(least / BYTES_A_MILLISECOND)))
            return GK_ERROR_MEMORY;
        const bool final = window->final || window_size(window) > RECORD_LIMIT ||
                           (window->stalled && live_format_is_settled(reader));
        reading->source = reading->text = reading->start = reading->furthest = window_start(window);
        reading->end = window_end(window);
        if (import_choose(&reader->importer, &reader->hints, final))
            break;
        least = window_size(window) + 1;
        wanted = window->stalled ? wanted : window_size(window) * 2;
    }
    const struct format *format = reading->format = reader->importer.choice.format;
    decoder_start(&window->decoder, format && format->own_charset ? sgf_decode_games : NULL,
                  window->final, &window->text);
    return window->text.failed || reader_lacks_memory(reader) ? GK_ERROR_MEMORY : GK_OK;
}

/* Opens the reader on `member` if that is not NULL, or else on `descriptor` if that is not
 * negative, or else on `data`. */
static gk_status start(gk_reader *reader, int descriptor, const char *data, size_t size,
                       const gk_member *member, const char *name, gk_text *why)
{
    struct source *source = &reader->window.source;
    window_reset(&reader->window);
    gk_text_clear(&reader->name);
    gk_text_clear(&reader->reading.scratch);
    gk_text_clear(&reader->reading.row.pending);
    text_put_as_utf8(&reader->name, name);
    reader->count = 0;
    reader->open = reader->gave_any = reader->in_oversize = reader->has_open_error = false;
    reader->reading.format = NULL;
    if (member)
        source_open_member(source, member);
    else if (descriptor >= 0 && (reader->waiter.call || reader->reading.line_buffered))
        source_open_live(source, descriptor, reader->waiter);
    else
        source_open(source, descriptor, data, size);
    /* A source that has ended already could not be opened, or is a container. */
    if (source->ended)
        return text_fail(why, source->status, "%s", text_string(&source->fault));
    gk_status status =
        decoder_open(&reader->window.decoder, source->member.is_utf8 ? "UTF-8" : reader->encoding,
                     &source->plain.bytes);
    if (status == GK_ERROR_ARGUMENT)
        return text_fail(why, status, "iconv lacks this encoding");
    reader->reading.decoded = reader->window.decoder.encoding != NULL;
    take_hints(reader, name);
    if (status == GK_OK)
        status = reader->name.failed ? GK_ERROR_MEMORY : choose_format(reader);
    reader->open = status == GK_OK;
    return status;
}

gk_status gk_reader_open(gk_reader *reader, int descriptor, const char *name, gk_text *why)
{
    return descriptor < 0 ? text_fail(why, GK_ERROR_ARGUMENT, "that is no descriptor")
                          : start(reader, descriptor, NULL, 0, NULL, name, why);
}

gk_status gk_reader_open_memory(gk_reader *reader, const void *data, size_t size, const char *name,
                                gk_text *why)
{
    return start(reader, -1, data, size, NULL, name, why);
}

gk_status gk_reader_open_member(gk_reader *reader, const gk_member *member, gk_text *why)
{
    return start(reader, -1, NULL, 0, member, member->name, why);
}

const void *gk_reader_container(const gk_reader *reader, size_t *size)
{
    const struct source *source = &reader->window.source;
    *size = source_first_bytes(source)->size;
    return source->container != CONTAINER_NONE ? source_first_bytes(source)->data : NULL;
}

const char *gk_reader_format(const gk_reader *reader)
{
    return reader->reading.format ? reader->reading.format->name : NULL;
}

unsigned gk_reader_flags(const gk_reader *reader)
{
    const struct window *window = &reader->window;
    return (window->decoder.recoded ? GK_INPUT_RECODED : 0) |
           (window->source.gzip ? GK_INPUT_GZIP : 0) |
           (window->final && !window_size(window) ? GK_INPUT_ENDED : 0);
}
