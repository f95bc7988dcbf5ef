/* gounki-convert: writes records in another format or spelling. */
#include "common/answers.h"
#include "convert/folders.h"
#include "convert/named.h"
#include "convert/parts.h"
#include "convert/rejects.h"
#include "input/run.h"

#include <stdlib.h>
#include <strings.h>

static const struct option_spec options[] = {
    {"to", 0, "FORMAT", "{write} (default: by -o, or gkr)"},
    {"spelling", 0, "NAME|FILE", "standard, loose, long, figurine, paris or traditional"},
    {"set", 0, "KEY=VALUE", "set a header key; {file} is the input's name"},
    {"unset", 0, "KEY", "remove a header key"},
    {"plies", 0, "RANGE", "only these plies, such as 25-last, from their position"},
    {"split-variations", 0, NULL, "write each line of play as a game"},
    {"rejects", 0, "DIR", "save wrong records there as they came"},
    {"keep-valid-part", 0, NULL, "write a wrong record up to its error, the rest as a comment"},
    {"bom", 0, NULL, "start with a byte order mark, which Excel needs in CSV"},
    {"schema", 0, "FILE", "also hold headers to a club's own rules"},
    {0}};

static const struct program program = {
    "gounki-convert", "Writes game records in another format or spelling.", options,
    "  gounki-convert -o club.pgn club.gkr\n"
    "  gounki-convert --to json --set 'source={file}' archive/\n"
    "  gounki-convert --to paris -o 'game-%03d.txt' club.gkr\n"
    "  gounki-convert -o '{date}-{white}.gkr' archive/\n"
    "  gounki-convert --plies 25-last game.gkr\n"};

struct convert {
    struct cli cli;
    struct record_output records;
    struct output *rejects; /* of the open input, once it has any */
    char *rejects_path;
    struct named_output named;
    struct parts parts;
    bool is_named, has_parts, salvages, singly;
};

static void *new_writer(void *self)
{
    struct convert *convert = self;
    return cli_writer(&convert->cli, convert->records.format);
}

static void free_writer(void *writer)
{
    gk_writer_free(writer);
}

/* Writes a valid record, unless `singly` leaves the writing of every record to deliver(). */
static bool work(const void *self, void *writer, gk_record *record, gk_text *out)
{
    const struct convert *convert = self;
    if (convert->singly || gk_record_errors(record) || !inputs_pick(convert->cli.inputs, record))
        return true;
    cli_need_status(gk_writer_write(writer, record, out));
    return false;
}

static void reject(struct convert *convert, gk_record *record)
{
    struct cli *cli = &convert->cli;
    const char *const directory = cli_value(cli, "rejects");
    if (!directory)
        return;
    if (!convert->rejects) {
        convert->rejects_path = name_rejects(directory, gk_record_file(record));
        make_folders_for(cli, convert->rejects_path);
        convert->rejects = output_new_file(cli, convert->rejects_path);
    }
    cli_need_status(gk_record_source(record, convert->cli.text));
    output_text(convert->rejects, convert->cli.text);
    run_copy_rest(cli, convert->rejects);
}

/* Writes a record, and tells whether the format could hold it. */
static bool write_record(struct convert *convert, gk_record *record)
{
    struct record_output *records = &convert->records;
    gk_text *text = convert->cli.text;
    const gk_status status = cli_need_status(gk_writer_write(records->writer, record, text));
    if (status == GK_OK && convert->is_named) {
        named_put(&convert->named, record, text);
    } else if (status == GK_OK) {
        records_put_text(records, text, (gk_seam){0});
        output_next(records->output);
    }
    gk_text_clear(text);
    return status == GK_OK;
}

/* A part of a record has only the diagnostics that arise from writing it. */
static bool write_part(void *self, gk_record *part)
{
    struct convert *convert = self;
    const bool written = write_record(convert, part);
    cli_diagnose(&convert->cli, part);
    return written;
}

/* With --line-buffered, another program may wait for a line even for an unwritten record. */
static void leave_out(struct convert *convert, const gk_record *record)
{
    guard_lose_from_all(&convert->cli);
    if (!cli_has(&convert->cli, "line-buffered") || convert->singly)
        return;
    answer_none(&convert->cli, !strcasecmp(convert->records.format, "json"), record, "");
    output_text(convert->records.output, convert->cli.text);
}

static void deliver(void *self, gk_record *record, const char *text, size_t size)
{
    struct convert *convert = self;
    /* Such a record is delivered only if -o names one of the inputs. */
    if (record && !inputs_pick(convert->cli.inputs, record)) {
        guard_lose_from_all(&convert->cli);
        return;
    }
    bool written = size > 0,
         is_right = record && gk_record_number(record) && !gk_record_errors(record);
    if (record && convert->salvages && gk_record_errors(record))
        is_right = cli_need_status(gk_record_salvage(record)) == GK_OK;
    const bool has_parts = is_right && convert->has_parts;
    if (is_right && !has_parts && !written && (convert->singly || gk_record_errors(record)))
        written = write_record(convert, record);
    if (record)
        cli_diagnose(&convert->cli, record);
    if (has_parts)
        written = parts_write(&convert->parts, record, write_part, convert);
    if (size)
        records_put(&convert->records, text, size, (gk_seam){0});
    /* A record also has an error if the format cannot hold it. */
    if (record && (first_error(record) || (has_parts && !written))) {
        if (!written)
            leave_out(convert, record);
        reject(convert, record);
    }
}

static void end(void *self, const struct input *file)
{
    struct convert *convert = self;
    (void)file;
    if (convert->rejects)
        output_close(convert->rejects, true);
    free(convert->rejects_path);
    convert->rejects = NULL;
    convert->rejects_path = NULL;
}

int main(int argc, char **argv)
{
    struct convert convert = {0};
    struct cli *cli = &convert.cli;
    cli_start(cli, &program, argc, argv);
    const char *const format = cli_output_format(cli, "gkr");
    convert.has_parts = parts_open(&convert.parts, cli);
    convert.is_named = is_named_by_header(cli_value(cli, "output"));
    if (convert.is_named) {
        named_open(&convert.named, cli, format);
        convert.records =
            (struct record_output){.format = format, .writer = cli_writer(cli, format)};
    } else {
        records_open(&convert.records, cli, format);
    }
    convert.salvages = cli_has(cli, "keep-valid-part");
    convert.singly = convert.is_named || convert.has_parts || records_go_singly(&convert.records);
    run_tool(cli, &(struct tool){&convert, new_writer, free_writer, work, deliver, .end = end,
                                 .own_diagnostics = true, .wants_empty = true,
                                 .wants_unselected = inputs_include_output(cli)});
    if (convert.is_named) {
        named_close(&convert.named);
        gk_writer_free(convert.records.writer);
    } else {
        records_close(&convert.records);
    }
    parts_close(&convert.parts);
    return cli_finish(cli);
}
