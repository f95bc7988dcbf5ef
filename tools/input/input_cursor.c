/* Opens a tool's inputs in turn, and goes through the members of those that are containers. */
#include "input/members.h"
#include "input/run.h"
#include "output/guard.h"

#include <errno.h>
#include <fcntl.h>
#include <gounki/container.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

gk_reader *inputs_reader(struct cli *cli)
{
    gk_reader *reader = cli_need(gk_reader_new());
    gk_reader_use(reader, cli->read_spelling, cli->schema);
    gk_reader_on_wait(reader, run_before_waiting, cli);
    CLI_PASS_EACH(cli, gk_reader_set, reader, "from encoding game set unset line-buffered");
    return reader;
}

static gk_status fail(gk_text *why, const char *cause)
{
    gk_text_clear(why);
    cli_put(why, cause);
    return GK_ERROR_IO;
}

static bool is_container(const struct input *input, const gk_reader *reader)
{
    size_t size;
    return input->descriptor >= 0 && gk_reader_container(reader, &size);
}

/* Starts the reader on a file. If the file is a container, this fails and is_container() is
 * true. */
static gk_status open_file(struct input *input, gk_reader **reader, gk_text *why)
{
    if (input->opened) {
        gk_reader_free(*reader);
        *reader = input->opened;
        input->opened = NULL;
        return is_container(input, *reader) ? fail(why, "this has to be unpacked first") : GK_OK;
    }
    if (!input->error && !input->refusal) {
        input->descriptor =
            input->standard ? STDIN_FILENO : open(input->path, O_RDONLY | O_CLOEXEC);
        input->error = input->descriptor < 0 ? errno : 0;
    }
    if (input->error || input->refusal)
        return fail(why, input->refusal ? input->refusal : strerror(input->error));
    gk_reader_set(*reader, "found", input->found ? "yes" : "no", NULL);
    return gk_reader_open(*reader, input->descriptor, input->path, why);
}

void inputs_close(struct input *input)
{
    if (input->descriptor >= 0 && !input->standard)
        close(input->descriptor);
    input->descriptor = -1;
}

void inputs_release(struct input *input, uint64_t records)
{
    if (!input->container)
        return;
    if (input->container->most_records < records)
        input->container->most_records = records;
    free(input->path);
    free(input);
}

gk_status inputs_read_to_end(gk_reader *reader, record_taker *take, void *self, gk_text *why)
{
    gk_record *record = cli_need(gk_record_new());
    gk_status status;
    while ((status = gk_reader_next(reader, record, why)) == GK_OK)
        if (take) {
            take(self, record);
            record = cli_need(gk_record_new());
        }
    gk_record_free(record);
    return status;
}

/* Prepares to go through a container's members, or skips the container. Both give GK_END. */
static gk_status open_container(struct input_cursor *cursor, struct input *file,
                                const gk_reader *reader, gk_text *why)
{
    struct cli *cli = cursor->cli;
    const bool rewrites = cli_has(cli, "write") && !cursor->only_looks;
    file->losses |= LOSS_CONTAINER;
    /* gounki-fmt --check lists the files that -w would rewrite. */
    if (file->found && (rewrites || cli_has(cli, "check"))) {
        gk_text_clear(why);
        return GK_END;
    }
    if (rewrites)
        return fail(why, "an archive, a workbook or a mail is never rewritten in place; write its "
                         "records to another file with -o");
    cursor->members = members_open(cursor, file, reader, why);
    return cursor->members ? GK_END : GK_ERROR_IO;
}

/* Gives GK_END if the file is passed over, or if it is a container whose members follow. */
static gk_status open_next_file(struct input_cursor *cursor, gk_reader **reader, gk_text *why)
{
    struct input *file = cursor->next++;
    cursor->left--;
    const bool may_hold_none = file->found && inputs_is_table_or_markdown(file->path);
    cursor->name = file->member_name ? file->member_name : file->path;
    /* In `gounki-stats club/ >club/standings.csv`, skip the empty file that the shell has made. */
    gk_status status = may_hold_none && file->refusal && !file->seen.st_size
                           ? GK_END
                           : open_file(file, reader, why);
    if (is_container(file, *reader))
        status = open_container(cursor, file, *reader, why);
    else if (status == GK_OK && file->member_name)
        status = fail(why, "the file is no archive, workbook or mail, so it has no members");
    else if (status == GK_OK && may_hold_none && !gk_reader_format(*reader))
        status = inputs_read_to_end(*reader, NULL, NULL, why);
    cursor->open = status == GK_OK ? file : NULL;
    if (cursor->open || cursor->members)
        return status;
    inputs_close(file);
    if (status == GK_END && !cursor->only_looks) {
        file->losses |= LOSS_PASSED_OVER;
        inputs_pass_over(cursor->cli, file->path);
    }
    return status;
}

static void leave_input(struct input_cursor *cursor)
{
    if (cursor->open) {
        inputs_close(cursor->open);
        inputs_release(cursor->open, 0);
    }
    cursor->open = NULL;
}

void inputs_stop(struct input_cursor *cursor)
{
    leave_input(cursor);
    members_close(cursor->members);
    cursor->members = NULL;
}

gk_status inputs_next(struct input_cursor *cursor, gk_reader **reader, gk_text *why)
{
    gk_status status = GK_END;
    leave_input(cursor);
    while (status == GK_END && (cursor->members || cursor->left))
        if (!cursor->members)
            status = open_next_file(cursor, reader, why);
        else if ((status = members_next(cursor, *reader, why)) == GK_END)
            inputs_stop(cursor);
    if (status == GK_OK)
        cursor->open->format = gk_reader_format(*reader);
    return status;
}

gk_status inputs_read_file(struct cli *cli, const char *name, gk_reader **reader,
                           record_taker *take, void *self, gk_text *why)
{
    struct input file = inputs_named(cli, name);
    struct input_cursor cursor = {cli, &file, 1, .only_looks = true};
    gk_text *cause = cli_need(gk_text_new());
    gk_status status;
    inputs_protect(cli, file.standard ? NULL : file.path);
    while ((status = inputs_next(&cursor, reader, cause)) == GK_OK) {
        /* A workbook may have a tab with no game, so such a tab is skipped with no diagnostic. */
        const bool is_skipped = cursor.open->found && !cursor.open->format;
        if (!is_skipped && (status = inputs_read_to_end(*reader, take, self, cause)) != GK_END)
            break;
    }
    if (status != GK_END && strcmp(cursor.name, name) != 0)
        cli_append(why, "%s: ", cursor.name);
    cli_put(why, gk_text_data(cause));
    inputs_stop(&cursor);
    gk_text_free(cause);
    free(file.path);
    return status == GK_END ? GK_OK : status;
}

static bool can_be_read_twice(const struct input *file)
{
    return !file->standard && (!file->seen.st_ino || S_ISREG(file->seen.st_mode));
}

/* Starts a reader on a file, which may be a pipe, and leaves it in `file->opened`. Gives false if
 * the file holds a container. */
static bool open_ahead(struct cli *cli, struct input *file)
{
    if (!file->opened && !file->error && !file->refusal) {
        gk_reader *reader = inputs_reader(cli);
        const gk_status status = open_file(file, &reader, cli->why);
        if (file->error)
            gk_reader_free(reader);
        else
            file->opened = reader;
        if (!file->error && !is_container(file, reader))
            /* Report the failure now, since a pipe cannot be read again. */
            cli_require(cli, status, file->path);
        gk_text_clear(cli->why);
    }
    return !file->opened || !is_container(file, file->opened);
}

/* Gives false if `format` differs from the formats before it. */
static bool agree(const char **common, const char *format)
{
    const bool agrees = !format || !*common || !strcmp(format, *common);
    *common = format ? format : *common;
    return agrees;
}

const char *inputs_common_format(struct cli *cli)
{
    const char *common = NULL;
    gk_reader *reader = inputs_reader(cli);
    bool agrees = true;
    inputs_look(cli);
    for (size_t i = 0; i < cli->inputs->count && agrees; i++) {
        struct input *file = &cli->inputs->files[i];
        if (!can_be_read_twice(file)) {
            agrees = open_ahead(cli, file) &&
                     agree(&common, file->opened ? gk_reader_format(file->opened) : NULL);
            continue;
        }
        struct input_cursor cursor = {cli, file, 1, .only_looks = true};
        while (agrees && inputs_next(&cursor, &reader, cli->why) != GK_END) {
            gk_text_clear(cli->why);
            agrees = agree(&common, cursor.open ? cursor.open->format : NULL);
        }
        inputs_stop(&cursor);
    }
    gk_reader_free(reader);
    return agrees ? common : NULL;
}

bool inputs_is_one_text(struct cli *cli)
{
    inputs_look(cli);
    return cli->inputs->count == 1 && open_ahead(cli, &cli->inputs->files[0]);
}
