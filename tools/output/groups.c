/* Gathers the copies of each game in a spool, and then merges them.
 *
 * The `text` of a spooled copy is its output, and is empty if the copy will never be written. Its
 * `extra` bytes let it be read again for merging: its line number, its file's name, a format's
 * name, and its source in that format. The source is left out if it is the same as the `text`. */
#include "output/groups.h"

#include "input/run.h"
#include "output/guard.h"

#include <stdlib.h>
#include <string.h>

void groups_open(struct groups *groups, struct cli *cli, const char *format, bool keeps_one)
{
    *groups = (struct groups){cli,
                              .copies = cli_need(gk_copies_new(cli_has(cli, "moves-only"))),
                              .keeps_one = keeps_one,
                              .reader = cli_need(gk_reader_new()),
                              .json = cli_need(gk_writer_new()),
                              .merger = cli_need(gk_merger_new()),
                              .first = cli_need(gk_record_new()),
                              .copy = cli_need(gk_record_new()),
                              .extra = cli_need(gk_text_new())};
    CLI_PASS(cli, gk_copies_set, groups->copies, "symmetric prefix");
    cli_need_status(gk_writer_set(groups->json, "to", "json", NULL));
    records_open(&groups->records, cli, format);
    groups->spool = spool_new(cli);
    gk_reader_use(groups->reader, cli->read_spelling, NULL);
    CLI_PASS(cli, gk_reader_set, groups->reader, "game");
}

void groups_close(struct groups *groups)
{
    if (groups->has_unread && groups->has_copies)
        guard_lose_from_all(groups->cli);
    records_close(&groups->records);
    spool_free(groups->spool);
    gk_copies_free(groups->copies);
    free(groups->groups);
    free(groups->places);
    gk_reader_free(groups->reader);
    gk_writer_free(groups->json);
    gk_merger_free(groups->merger);
    gk_record_free(groups->first);
    gk_record_free(groups->copy);
    gk_text_free(groups->extra);
}

size_t groups_find(struct groups *groups, gk_record *record, bool *best)
{
    size_t group;
    cli_need_status(gk_copies_add(groups->copies, record, &group, best));
    cli_need_status(gk_copies_warn(groups->copies, record));
    groups->has_copies |= group < groups->count;
    if (group == groups->count)
        CLI_ADD(groups->groups, groups->count, (struct spooled_group){SPOOL_NONE, SPOOL_NONE});
    return group;
}

/* The source of a row in a table cannot be read without the rest of that table. */
static bool source_stands_alone(const gk_record *record)
{
    return gk_format_flags(gk_record_format(record)) & GK_FORMAT_JOIN;
}

static void spool_copy(struct groups *groups, struct spooled_group *group, gk_record *record,
                       bool may_be_written)
{
    struct record_output *records = &groups->records;
    const char *const file = gk_record_file(record);
    const char *const format = source_stands_alone(record) ? gk_record_format(record) : "json";
    const uint64_t line = gk_record_line(record);
    const bool is_copied = may_be_written && records_copies(records, record);
    gk_text *extra = groups->extra, *text = groups->cli->text;
    gk_text_clear(text);
    gk_text_clear(extra);
    cli_need_status(gk_text_append(extra, (const char *)&line, sizeof line));
    cli_need_status(gk_text_append(extra, file, strlen(file) + 1));
    cli_need_status(gk_text_append(extra, format, strlen(format) + 1));
    if (!is_copied && !gk_record_errors(record))
        cli_need_status(source_stands_alone(record) ? gk_record_source(record, extra)
                                                    : gk_writer_write(groups->json, record, extra));
    if (may_be_written && !records_render(records, record) && !gk_text_size(text))
        records_miss(records, record);
    const struct spooled entry = {group->last,
                                  gk_text_size(text),
                                  gk_text_size(extra),
                                  gk_record_seam(record),
                                  .text = gk_text_data(text),
                                  .extra = gk_text_data(extra)};
    group->last = spool_put(groups->spool, &entry);
    if (is_copied)
        spool_put_rest(groups->spool);
}

static void add_copy(void *self, gk_record *record)
{
    struct groups *groups = self;
    bool best;
    const size_t number = groups_find(groups, record, &best);
    struct spooled_group *group = &groups->groups[number];
    const unsigned flags = gk_copies_last(groups->copies);
    if (!(flags & GK_COPY_IDENTICAL) || best || !source_stands_alone(record))
        spool_copy(groups, group, record, best || !groups->keeps_one);
    if (groups->keeps_one ? best : flags & GK_COPY_LONGEST)
        group->kept = group->last;
    cli_diagnose(groups->cli, record);
    groups->has_unread |= guard_losses(record) & LOSS_UNREAD;
}

/* Leaves the places of a group's copies in `places`, the latest first, and gives their number. */
static size_t list_places(struct groups *groups, const struct spooled_group *group)
{
    size_t count = 0;
    for (uint64_t place = group->last; place != SPOOL_NONE;
         place = spool_get(groups->spool, place).link)
        CLI_ADD(groups->places, count, place);
    return count;
}

/* Reads the spooled copy at `place` into `record`. Gives GK_END and reads nothing if its source is
 * identical to that of the copy read last. */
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
    if (size == gk_text_size(groups->cli->text) &&
        !memcmp(source, gk_text_data(groups->cli->text), size))
        return GK_END;
    gk_text_clear(groups->cli->text);
    cli_need_status(gk_text_append(groups->cli->text, source, size));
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

/* Gives the merger the copy at `kept`, and then the others in their order. `gains` gets all their
 * gk_gain_flag bits. The cause of a failure is left in cli->why. */
static gk_status merge_copies(struct groups *groups, uint64_t kept, size_t count, unsigned flags,
                              unsigned *gains)
{
    struct cli *cli = groups->cli;
    gk_text_clear(groups->cli->text);
    gk_status status = read_again(groups, kept, groups->first);
    if (status == GK_OK)
        status = gk_merger_begin(groups->merger, groups->first, flags, cli->why);
    while (count-- && status == GK_OK) {
        unsigned gained = 0;
        status = groups->places[count] == kept
                     ? GK_END
                     : read_again(groups, groups->places[count], groups->copy);
        if (status == GK_OK)
            status = gk_merger_add(groups->merger, groups->copy, &gained, cli->why);
        if (status == GK_OK)
            cli_diagnose(cli, groups->copy);
        status = status == GK_END ? GK_OK : status;
        *gains |= gained;
    }
    return status;
}

static gk_status write_merged(struct groups *groups)
{
    struct cli *cli = groups->cli;
    struct record_output *records = &groups->records;
    gk_record *merged = groups->copy;
    const gk_status status = gk_merger_finish(groups->merger, merged, cli->why);
    if (status != GK_OK)
        return status;
    const bool keeps_format = records_copies(records, merged);
    gk_text_clear(cli->text);
    if (keeps_format)
        records_rewrite(records->writer, merged, cli->text);
    else
        records_render(records, merged);
    /* In the remaining case, each copy's losses in this format were reported when it was
     * spooled. */
    if (keeps_format || groups->keeps_one)
        cli_diagnose(cli, merged);
    guard_note(cli, merged);
    if (gk_text_size(cli->text)) {
        records_put_text(records, cli->text, gk_record_seam(merged));
        output_next(records->output);
    }
    return GK_OK;
}

static void write_group(struct groups *groups, const struct spooled_group *group, unsigned flags)
{
    struct cli *cli = groups->cli;
    size_t count = list_places(groups, group);
    unsigned gains = 0;
    gk_status status = count > 1 ? merge_copies(groups, group->kept, count, flags, &gains) : GK_OK;
    const bool is_changed = groups->keeps_one ? gains & GK_GAIN_HEADER : gains;
    if (status == GK_OK && is_changed)
        status = write_merged(groups);
    if (cli_need_status(status) == GK_OK) {
        if (!is_changed)
            spool_write(groups->spool, group->kept, &groups->records);
    } else if (groups->keeps_one) {
        cli_remark(cli, groups->first,
                   "warning: this game takes nothing from its copies: %s [lossy]",
                   gk_text_data(cli->why));
        guard_lose_from_all(cli);
        spool_write(groups->spool, group->kept, &groups->records);
    } else {
        cli_remark(cli, groups->first, "warning: the copies of this game stay apart: %s",
                   gk_text_data(cli->why));
        while (count--)
            spool_write(groups->spool, groups->places[count], &groups->records);
    }
    gk_text_clear(cli->why);
}

void groups_run(struct groups *groups, unsigned flags)
{
    run_tool(groups->cli, &(struct tool){groups, .take = add_copy, .own_diagnostics = true});
    for (size_t i = 0; i < groups->count; i++)
        write_group(groups, &groups->groups[i], flags);
}
