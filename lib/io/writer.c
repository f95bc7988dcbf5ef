/* A writer's options, and what is the same for every format. */
#include "base/chars.h"
#include "base/option.h"
#include "io/join.h"

#include <stdlib.h>

enum { DEFAULT_WIDTH = 79 };

struct gk_writer {
    struct writing writing;
    const struct format *format; /* NULL for the record's own */
    bool copies;
    bool follows; /* each record is written as it must be after another */
    struct joiner joiner;
};

gk_writer *gk_writer_new(void)
{
    gk_writer *writer = calloc(1, sizeof *writer);
    if (writer) {
        writer->format = format_find(NATIVE_FORMAT);
        writer->writing.width = DEFAULT_WIDTH;
    }
    return writer;
}

void gk_writer_free(gk_writer *writer)
{
    if (!writer)
        return;
    gk_schema_free(writer->writing.builtin);
    matcher_release(&writer->writing.matcher);
    line_release(&writer->writing.line);
    text_release(&writer->writing.scratch);
    text_release(&writer->writing.notes);
    free(writer);
}

static gk_status set_format(gk_writer *writer, const char *name, gk_text *why)
{
    const struct format *format = format_find(name);
    if (!format && !same(name, "same") && !same(name, "source")) {
        text_fail(why, GK_OK, "there is no format '%s'; use ", name);
        format_names(GK_FORMAT_WRITE, why);
        return GK_ERROR_ARGUMENT;
    }
    writer->format = format;
    writer->copies = same(name, "source");
    return GK_OK;
}

static gk_status set_strip(struct writing *writing, const char *list, gk_text *why)
{
    static const char *const parts[] = {"comments", "variations", "glyphs", NULL};
    const char *word;
    for (size_t size; option_next_word(&list, &word, &size);) {
        const int part = find_word(parts, word, size);
        if (part < 0)
            return text_fail(why, GK_ERROR_ARGUMENT,
                             "'%.*s' cannot be stripped; use comments, variations or glyphs",
                             (int)size, word);
        writing->strip |= 1U << part;
    }
    return GK_OK;
}

gk_status gk_writer_set(gk_writer *writer, const char *option, const char *value, gk_text *why)
{
    static const char *const layouts[] = {"wrap", "lines", "columns", NULL};
    struct writing *writing = &writer->writing;
    gk_status status;
    if (same(option, "to"))
        return set_format(writer, value, why);
    if (same(option, "strip"))
        return set_strip(writing, value, why);
    if (same(option, "follows"))
        return option_switch(value, &writer->follows, why);
    if (same(option, "width")) {
        uint32_t width = DEFAULT_WIDTH;
        status = option_number(value, 0, UINT32_MAX, &width, why);
        writing->width = width ? width : SIZE_MAX;
    } else if (same(option, "layout")) {
        int layout = (int)writing->layout;
        status = option_choice(value, layouts, &layout, why);
        writing->layout = (enum layout)layout;
    } else {
        status = option_unknown(option, why);
    }
    return status;
}

void gk_writer_use(gk_writer *writer, const gk_spelling *spelling)
{
    const bool is_standard =
        spelling && spelling->base == SPELLING_STANDARD && !spelling->write.count;
    writer->writing.chosen = is_standard ? NULL : spelling;
}

gk_status gk_writer_begin(gk_writer *writer, gk_text *out)
{
    writer->joiner = (struct joiner){0};
    if (writer->format && writer->format->begin)
        writer->format->begin(out);
    return text_status(out);
}

static void choose_spelling(struct writing *writing)
{
    const gk_record *record = writing->record;
    const struct game *game = record->game;
    writing->spelling = spelling_covers(writing->chosen, game) ? writing->chosen : NULL;
    if (!writing->spelling || !game->opens_spelling)
        return;
    size_t first = 0;
    while (first < record->item_count && record->items[first].kind != GK_ITEM_MOVE)
        first++;
    if (first < record->item_count &&
        !game->opens_spelling(record->items[first].move, writing->spelling->base)) {
        writing->spelling = NULL;
        record_report(writing->record, CODE_LOSSY, (struct span){record->items[first].at, 0},
                      "that spelling cannot hold a game that opens with this move, so the standard "
                      "one is written");
    }
}

/* The source, with a line end and a blank line after it as the format has them. */
static void copy_source(const gk_record *record, gk_text *out)
{
    const bool spaced = format_find(record->format)->flags & GK_FORMAT_MANY &&
                        format_find(record->format)->has_movetext;
    const size_t start = out->size;
    gk_record_source(record, out);
    if (out->failed || out->size == start || record->source.size >= RECORD_LIMIT - 4)
        return;
    if (out->data[out->size - 1] != '\n')
        text_char(out, '\n');
    if (spaced && !out->failed && (out->size - start < 2 || out->data[out->size - 2] != '\n'))
        text_char(out, '\n');
}

static gk_status write_as(const struct format *format, struct writing *writing)
{
    gk_record *record = writing->record;
    if (format->holds && !format->holds(record->game)) {
        struct finding *finding =
            record_report(record, CODE_UNSUPPORTED, (struct span){record->begin, 0},
                          "%s cannot hold a game of %s", format->name, record->game->title);
        if (format->instead)
            finding_hint(record, finding, "%s", format->instead);
        return GK_ERROR_RECORD;
    }
    writing->format = format->name;
    choose_spelling(writing);
    format->write(writing);
    if (record->typed & TYPED_HEADER_COMMENTS && !writing->tidy)
        record_report(record, CODE_LOSSY, (struct span){record->header.at, 0},
                      "converting drops the YAML comments in this header");
    if (record->unread)
        record_report(record, CODE_LOSSY, (struct span){record->begin, 0}, "converting drops %s",
                      record->unread);
    return GK_OK;
}

/* What the writer finds is the record's until the next write, and is no error of the record's. */
static gk_status write_anew(const struct format *format, struct writing *writing)
{
    gk_record *record = writing->record;
    const size_t findings = record->finding_count, errors = record->errors;
    if (!record->started || (errors && !record->salvaged) ||
        (writing->tidy && !(format->flags & GK_FORMAT_TIDY)))
        return GK_ERROR_RECORD;
    const gk_status status = write_as(format, writing);
    record->errors = errors;
    for (size_t i = findings; i < record->finding_count; i++)
        record->findings[i].stage = STAGE_WRITING;
    if (record->finding_count > findings)
        record_locate(record);
    return status;
}

/* Rewrites the record that stands in `out` from `start` on, as it must be after another. */
static void make_follow(gk_writer *writer, gk_record *record, gk_text *out, size_t start)
{
    gk_text *copy = &writer->writing.scratch;
    gk_text_clear(copy);
    text_add(copy, out->data + start, out->size - start);
    text_cut(out, start);
    out->failed |= copy->failed;
    join_record(&(struct joiner){.has_text = true}, record->seam, false, text_string(copy),
                copy->size, out);
    record->seam = seam_once_joined(record->seam);
}

gk_status gk_writer_write(gk_writer *writer, gk_record *record, gk_text *out)
{
    struct writing *writing = &writer->writing;
    const struct format *own = format_find(record->format),
                        *format = writer->format ? writer->format : own;
    const bool copies = writer->copies && !record->is_built;
    const size_t start = out->size;
    gk_status status = GK_OK;
    record_forget_stages(record, STAGE_WRITING);
    writing->record = record;
    writing->out = out;
    writing->header_start = writing->moves_start = start;
    /* A record that was built has no text of its own to copy. */
    writing->tidy = !writer->format && (!writer->copies || own->flags & GK_FORMAT_TIDY);
    if (copies)
        copy_source(record, out);
    else
        status = write_anew(format, writing);
    record->is_written = status == GK_OK && !out->failed;
    if (record->is_written) {
        record->seam = copies          ? seam_of_source(record)
                       : writing->tidy ? seam_of_start(record, writing->header_start - start,
                                                       writing->moves_start - start)
                                       : (gk_seam){0};
        if (writer->follows && record->seam.flags & SEAM_LEAD)
            make_follow(writer, record, out, start);
    }
    if (out->failed || record->failed)
        status = GK_ERROR_MEMORY;
    if (status != GK_OK)
        text_cut(out, start);
    return status;
}

gk_status gk_writer_join(gk_writer *writer, gk_seam seam, bool neighbour, const char *text,
                         size_t size, gk_text *out)
{
    join_record(&writer->joiner, seam, neighbour, text, size, out);
    return text_status(out);
}
