/* A writer's options, and what is the same for every format. */
#include "base/chars.h"
#include "base/option.h"
#include "formats/format.h"

#include <stdlib.h>

enum { DEFAULT_WIDTH = 79 };

struct gk_writer {
    struct writing writing;
    const struct format *format; /* NULL for the record's own */
    bool copies, follows;
};

gk_writer *gk_writer_new(void)
{
    gk_writer *writer = calloc(1, sizeof *writer);
    if (writer) {
        writer->format = format_find("gkr");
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
    writer->writing.tidy = same(name, "same");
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
    const bool native = format_find(record->format)->read == native_read;
    const size_t start = out->size;
    gk_record_source(record, out);
    if (out->failed || out->size == start || record->source.size >= RECORD_LIMIT - 4)
        return;
    if (out->data[out->size - 1] != '\n')
        text_char(out, '\n');
    if (native && !out->failed && (out->size - start < 2 || out->data[out->size - 2] != '\n'))
        text_char(out, '\n');
}

/* Each line as a comment, in which no command comes to life. */
static void put_title(const char *at, const char *end, gk_text *out)
{
    while ((at = skip_blanks(at)) < end) {
        text_put(out, "; ");
        for (; at < end && *at != '\n'; at++) {
            text_char(out, *at);
            text_put(out, starts_with(at, "[%") ? " " : "");
        }
        text_char(out, '\n');
    }
}

/* After another record, a title would be no title, and a comment above a header would be that
 * record's. So the record that was written from `start` on gets its header first, or a move number
 * if it has none, and its title as comments. Tags keep what is above them. */
static void lower_lead(const gk_record *record, gk_text *out, size_t start, gk_text *copy)
{
    gk_text_clear(copy);
    text_add(copy, out->data + start, out->size - start);
    if ((out->failed |= !text_seal(copy)))
        return;
    text_cut(out, start);
    const char *const end = copy->data + copy->size, *const title_end =
                                                         copy->data + record->skipped.size;
    const char *const lead = skip_blanks(title_end);
    const char *header = record->header.size
                             ? memmem(lead, (size_t)(end - lead),
                                      record->source.data + record->header.at, record->header.size)
                             : NULL;
    const char *const moves = header ? next_line(header + record->header.size, end) : lead;
    header = header ? header : lead;
    text_add(out, header, (size_t)(moves - header));
    const bool native = format_find(record->format)->read == native_read;
    if (native && !record->has_header)
        text_put(out, "1.\n");
    if (native)
        put_title(copy->data, title_end, out);
    text_add(out, lead, (size_t)(header - lead));
    text_add(out, moves, (size_t)(end - moves));
}

static gk_status write_as(const struct format *format, struct writing *writing)
{
    gk_record *record = writing->record;
    if (format->holds && !format->holds(record->game)) {
        struct finding *finding =
            record_report(record, CODE_UNSUPPORTED, (struct span){record->begin, 0},
                          "%s cannot hold a game of %s", format->name, record->game->title);
        if (format->write == sgf_write && record->game == game_default())
            finding_hint(record, finding, "Gounki's dialect of SGF is the format boardspace");
        return GK_ERROR_RECORD;
    }
    writing->format = format->name;
    choose_spelling(writing);
    format->write(writing);
    if (record->has_header_comments && !writing->tidy)
        record_report(record, CODE_LOSSY, (struct span){record->header.at, 0},
                      "converting drops the YAML comments in this header");
    if (record->unread)
        record_report(record, CODE_LOSSY, (struct span){record->begin, 0}, "converting drops %s",
                      record->unread);
    return GK_OK;
}

gk_status gk_writer_write(gk_writer *writer, gk_record *record, gk_text *out)
{
    const struct format *format = writer->format ? writer->format : format_find(record->format);
    const size_t start = out->size, findings = record->finding_count;
    const bool lowers = writer->follows && gk_record_edges(record) & GK_EDGE_LEAD;
    if (writer->copies) {
        copy_source(record, out);
        if (lowers && !out->failed)
            lower_lead(record, out, start, &writer->writing.scratch);
        return text_status(out);
    }
    if (!record->started || (record->errors && !record->salvaged) ||
        (writer->writing.tidy && !(format->flags & GK_FORMAT_TIDY)))
        return GK_ERROR_RECORD;
    writer->writing.record = record;
    writer->writing.out = out;
    gk_status status = write_as(format, &writer->writing);
    if (lowers && writer->writing.tidy && status == GK_OK && !out->failed)
        lower_lead(record, out, start, &writer->writing.scratch);
    if (record->finding_count > findings)
        record_locate(record);
    if (out->failed || record->failed)
        status = GK_ERROR_MEMORY;
    if (status != GK_OK)
        text_cut(out, start);
    return status;
}
