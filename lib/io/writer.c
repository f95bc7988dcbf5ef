/* A writer's options, and what is the same for every format. */
#include "base/chars.h"
#include "io/aside_text.h"
#include "io/join.h"
#include "settings/option.h"

#include <stdlib.h>

enum { DEFAULT_WIDTH = 79 };

struct gk_writer {
    struct writing writing;
    const struct format *format; /* NULL for the record's own */
    bool copies;
    bool keeps_order; /* each record is written below the one that it was read below */
    bool has_bom;     /* a file starts with a byte order mark */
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
    if (format ? !format->write : !same(name, "same") && !same(name, "source")) {
        text_fail(why, GK_OK,
                  format ? "%s is only read, and cannot be written; use "
                         : "there is no format '%s'; use ",
                  name);
        format_names(GK_FORMAT_WRITE, why);
        return GK_ERROR_ARGUMENT;
    }
    writer->format = format;
    writer->copies = same(name, "source");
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
        return option_strip(value, &writing->strip, why);
    if (same(option, "part"))
        return option_switch(value, &writing->is_part, why);
    if (same(option, "in-order"))
        return option_switch(value, &writer->keeps_order, why);
    if (same(option, "bom"))
        return option_switch(value, &writer->has_bom, why);
    if (same(option, "width")) {
        uint32_t width = DEFAULT_WIDTH;
        status = option_number(value, 0, UINT32_MAX, &width, why);
        writing->width = width ? width : SIZE_MAX;
    } else if (same(option, "layout")) {
        status = option_choice(value, layouts, &writing->layout, why);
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
    text_put(out, writer->has_bom ? "\xEF\xBB\xBF" : "");
    text_put(out, writer->format && writer->format->heading ? writer->format->heading : "");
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
static void copy_source(const gk_record *record, bool drops_aside, gk_text *out)
{
    const struct format *format = format_find(record->format);
    const size_t start = out->size;
    if (drops_aside)
        aside_copy_rest(record, out);
    else
        gk_record_source(record, out);
    if (out->failed || out->size == start || record->source.size >= RECORD_LIMIT - 4)
        return;
    if (out->data[out->size - 1] != '\n')
        text_char(out, '\n');
    if (format->has_movetext && format->flags & GK_FORMAT_MANY && !out->failed &&
        (out->size - start < 2 || out->data[out->size - 2] != '\n'))
        text_char(out, '\n');
}

static gk_status write_as(const struct format *format, struct writing *writing)
{
    gk_record *record = writing->record;
    if (format->only_game && !same(format->only_game, record->game->name)) {
        struct finding *finding =
            record_report(record, CODE_UNSUPPORTED, (struct span){record->begin, 0},
                          "%s cannot hold a game of %s", format->name, record->game->title);
        if (format->instead)
            finding_hint(record, finding, "%s", format->instead);
        return GK_ERROR_RECORD;
    }
    writing->format = format;
    choose_spelling(writing);
    gk_text_clear(&writing->scratch);
    gk_text_clear(&writing->notes);
    format->write(writing);
    writing->out->failed |= writing->scratch.failed || writing->notes.failed;
    if (record->typed & TYPED_HEADER_COMMENTS && !writing->tidy)
        record_report(record, CODE_LOSSY, (struct span){record->header.at, 0},
                      "converting drops the YAML comments in this header");
    if (record->unread)
        record_report(record, CODE_LOSSY, (struct span){record->begin, 0}, "converting drops %s",
                      record->unread);
    return GK_OK;
}

static gk_status write_anew(const struct format *format, struct writing *writing, bool keeps_aside)
{
    gk_record *record = writing->record;
    const size_t start = writing->out->size;
    if (!record->started || (record->errors && !record->salvaged) ||
        (writing->tidy &&
         (!(format->flags & GK_FORMAT_TIDY) || record->finding_count > FINDING_LIMIT)))
        return GK_ERROR_RECORD;
    if (keeps_aside)
        aside_write(record, false, writing->out);
    const size_t comments = writing->header_start = writing->moves_start = writing->out->size;
    writing->has_result = true;
    const gk_status status = write_as(format, writing);
    if (keeps_aside)
        aside_write(record, true, writing->out);
    record->seam = writing->tidy
                       ? seam_of_text(record, writing->has_result, comments - start,
                                      writing->header_start - start, writing->moves_start - start)
                       : (gk_seam){0};
    return status;
}

/* The text that was set aside stays round the record, unless it would be read as a part of the game
 * in its new place. */
static gk_status write_tidy(const struct format *own, struct writing *writing)
{
    gk_record *record = writing->record;
    const size_t start = writing->out->size, findings = record->finding_count;
    const struct span *aside = aside_next(record, &(size_t){0});
    const struct span place = {aside ? aside->at : 0, 0};
    const gk_status status = write_anew(own, writing, true);
    if (status != GK_OK || !aside || aside_reads_back(writing, start))
        return status;
    text_cut(writing->out, start);
    record_forget_findings(record, findings);
    record_report(record, CODE_LOSSY, place,
                  "the text that is set aside is left out, since it would be read as a part of the "
                  "tidied game");
    return write_anew(own, writing, false);
}

/* Text that was set aside is no part of a record, so a copy of movetext leaves it out. A record
 * that was built has no text of its own to copy. */
static gk_status write_copy(const struct format *own, struct writing *writing)
{
    gk_record *record = writing->record;
    const struct span *aside = own->has_movetext ? aside_next(record, &(size_t){0}) : NULL;
    const struct span place = aside ? *aside : (struct span){0};
    gk_status status = GK_ERROR_RECORD;
    writing->tidy = own->flags & GK_FORMAT_TIDY;
    if (record->is_built || (!record->errors && (aside || record->typed & TYPED_NOT_COPIED)))
        status = write_anew(own->write ? own : &gkr_format, writing, false);
    if (status == GK_ERROR_RECORD && !record->is_built) {
        copy_source(record, place.size, writing->out);
        record->seam = seam_of_source(record);
        if (place.size || record->typed & TYPED_NOT_COPIED) /* its header cannot be moved */
            record->seam = (gk_seam){.flags = record->seam.flags & ~(unsigned)SEAM_COMMENTS_ABOVE};
        status = GK_OK;
    }
    if (place.size)
        record_report_as(record, CODE_LOSSY, GK_NOTE, (struct span){place.at, 0},
                         "the copy leaves out the text that is set aside");
    return status;
}

/* Not even a line end is added, since it could change where a wrong record ends. */
static gk_status write_unchanged(gk_record *record, gk_text *out)
{
    if (!record->errors)
        record_report_as(record, CODE_UNSUPPORTED, GK_NOTE, (struct span){record->begin, 0},
                         "this record is not tidied, since that could change how the wrong record "
                         "above it is read");
    text_join(out, &record->source);
    record->seam = seam_of_source(record);
    return GK_OK;
}

gk_status gk_writer_write(gk_writer *writer, gk_record *record, gk_text *out)
{
    struct writing *writing = &writer->writing;
    const struct format *own = format_find(record->format);
    record_forget_stages(record, STAGE_WRITING);
    const size_t start = out->size, findings = record->finding_count, errors = record->errors;
    writing->record = record;
    writing->out = out;
    writing->tidy = !writer->format;
    const bool stays = writer->keeps_order && (errors || record->typed & TYPED_AFTER_ERROR);
    gk_status status = writer->format   ? write_anew(writer->format, writing, false)
                       : writer->copies ? write_copy(own, writing)
                       : stays          ? write_unchanged(record, out)
                                        : write_tidy(own, writing);
    /* The writer's findings stay in the record until the next write, and do not count as its
     * errors. */
    record->errors = errors;
    for (size_t i = findings; i < record->finding_count; i++)
        record->findings[i].stage = STAGE_WRITING;
    if (record->finding_count > findings)
        record_locate(record);
    if (out->failed || record->failed)
        status = GK_ERROR_MEMORY;
    record->is_written = status == GK_OK;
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
