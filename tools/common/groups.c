/* The copies of each game. A spooled copy's extra bytes are its line, its file, its format and, if
 * the text to write is another, its source. */
#include "common/groups.h"

#include "common/guard.h"

#include <stdlib.h>
#include <string.h>

void groups_open(struct groups *groups, struct cli *cli, const char *format)
{
    *groups = (struct groups){cli,
                              .copies = cli_need(gk_copies_new(cli_has(cli, "moves-only"))),
                              .reader = cli_need(gk_reader_new()),
                              .merger = cli_need(gk_merger_new()),
                              .first = cli_need(gk_record_new()),
                              .copy = cli_need(gk_record_new()),
                              .text = cli_need(gk_text_new()),
                              .extra = cli_need(gk_text_new())};
    records_open(&groups->records, cli, format);
    groups->spool = spool_new(cli);
    gk_reader_use(groups->reader, cli->read_spelling, NULL);
    if (cli_has(cli, "game"))
        cli_require_option(
            cli, gk_reader_set(groups->reader, "game", cli_value(cli, "game"), cli->why), "game");
}

void groups_close(struct groups *groups)
{
    records_close(&groups->records, !groups->altered);
    spool_free(groups->spool);
    gk_copies_free(groups->copies);
    free(groups->last);
    free(groups->places);
    gk_reader_free(groups->reader);
    gk_merger_free(groups->merger);
    gk_record_free(groups->first);
    gk_record_free(groups->copy);
    gk_text_free(groups->text);
    gk_text_free(groups->extra);
}

static void make_room(uint64_t **places, size_t *capacity, size_t used)
{
    if (used < *capacity)
        return;
    *capacity += *capacity / 2 + 64;
    *places = cli_need(realloc(*places, *capacity * sizeof **places));
}

size_t groups_find(struct groups *groups, gk_record *record, bool *best)
{
    size_t group;
    cli_need_status(gk_copies_add(groups->copies, record, &group, best));
    cli_need_status(gk_copies_warn(groups->copies, record));
    if (group == groups->count) {
        make_room(&groups->last, &groups->capacity, groups->count);
        groups->last[groups->count++] = SPOOL_NONE;
    }
    return group;
}

uint64_t groups_add(struct groups *groups, size_t group, gk_record *record, bool written)
{
    struct record_output *records = &groups->records;
    const char *const file = gk_record_file(record), *const format = gk_record_format(record);
    const uint64_t line = gk_record_line(record);
    const bool is_copied = written && records_copies(records, record);
    gk_text *extra = groups->extra, *text = groups->text;
    gk_text_clear(text);
    gk_text_clear(extra);
    cli_need_status(gk_text_append(extra, (const char *)&line, sizeof line));
    cli_need_status(gk_text_append(extra, file, strlen(file) + 1));
    cli_need_status(gk_text_append(extra, format, strlen(format) + 1));
    if (!is_copied && !gk_record_errors(record))
        cli_need_status(gk_record_source(record, extra));
    if (written)
        groups->altered |= !records_render(records, records->writer, record, text);
    if (written && !gk_text_size(text))
        records_miss(records, record);
    groups->last[group] =
        spool_put(groups->spool,
                  &(struct spooled){groups->last[group], gk_record_seam(record), gk_text_data(text),
                                    gk_text_data(extra), gk_text_size(text), gk_text_size(extra)});
    if (is_copied)
        spool_put_rest(groups->spool);
    return groups->last[group];
}

size_t groups_list(struct groups *groups, size_t group)
{
    size_t count = 0;
    for (uint64_t place = groups->last[group]; place != SPOOL_NONE;
         place = spool_get(groups->spool, place).link) {
        make_room(&groups->places, &groups->place_capacity, count);
        groups->places[count++] = place;
    }
    for (size_t i = 0; i < count / 2; i++) {
        const uint64_t place = groups->places[i];
        groups->places[i] = groups->places[count - 1 - i];
        groups->places[count - 1 - i] = place;
    }
    return count;
}

/* GK_END, with nothing read, for a copy that is letter for letter the one that was read last. */
static gk_status read_again(struct groups *groups, uint64_t place, gk_record *record)
{
    const struct spooled entry = spool_get(groups->spool, place);
    uint64_t line;
    memcpy(&line, entry.extra, sizeof line);
    const char *const file = entry.extra + sizeof line, *const format = file + strlen(file) + 1;
    const char *source = format + strlen(format) + 1;
    size_t size = (size_t)(entry.extra + entry.extra_size - source);
    if (!size) {
        source = entry.text;
        size = entry.size;
    }
    if (size == gk_text_size(groups->text) && !memcmp(source, gk_text_data(groups->text), size))
        return GK_END;
    gk_text_clear(groups->text);
    cli_need_status(gk_text_append(groups->text, source, size));
    gk_text *why = groups->cli->why;
    gk_status status = gk_reader_set(groups->reader, "from", format, why);
    if (status == GK_OK)
        status = gk_reader_open_memory(groups->reader, source, size, file, why);
    if (status == GK_OK)
        status = gk_reader_next(groups->reader, record, why);
    if (status == GK_OK)
        gk_record_revisit(record, line);
    return status == GK_END ? GK_ERROR_RECORD : status;
}

gk_status groups_merge(struct groups *groups, uint64_t first, size_t count, unsigned flags,
                       unsigned *gains)
{
    struct cli *cli = groups->cli;
    gk_text_clear(groups->text);
    gk_status status = read_again(groups, first, groups->first);
    if (status == GK_OK)
        status = gk_merger_begin(groups->merger, groups->first, flags, cli->why);
    *gains = 0;
    for (size_t i = 0; i < count && status == GK_OK; i++) {
        unsigned gained = 0;
        status = groups->places[i] == first ? GK_END
                                            : read_again(groups, groups->places[i], groups->copy);
        if (status == GK_OK)
            status = gk_merger_add(groups->merger, groups->copy, &gained, cli->why);
        if (status == GK_OK) {
            cli_diagnose(cli, groups->copy);
            guard_note(cli, groups->copy);
        }
        status = status == GK_END ? GK_OK : status;
        *gains |= gained;
    }
    cli_need_status(status);
    return status;
}

gk_status groups_write_merged(struct groups *groups)
{
    struct cli *cli = groups->cli;
    struct record_output *records = &groups->records;
    gk_record *merged = groups->copy;
    const gk_status status = gk_merger_finish(groups->merger, merged, cli->why);
    cli_need_status(status);
    if (status != GK_OK)
        return status;
    const bool as_it_came = records_copies(records, merged);
    gk_text_clear(groups->text);
    if (as_it_came)
        records_rewrite(records->writer, merged, groups->text);
    else
        records_render(records, records->writer, merged, groups->text);
    if (as_it_came) /* what another format drops was said of each copy */
        cli_diagnose(cli, merged);
    guard_note(cli, merged);
    if (gk_text_size(groups->text)) {
        records_put(records, gk_text_data(groups->text), gk_text_size(groups->text),
                    gk_record_seam(merged));
        output_next(records->output);
    }
    return GK_OK;
}
