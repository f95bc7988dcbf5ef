/* gounki-fmt: pretty-prints records in the format that they came in. */
#include "input/run.h"
#include "output/guard.h"
#include "output/records.h"

#include <gounki/archive.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct option_spec options[] = {
    {"write", 'w', NULL, "rewrite each file in place"},
    {"check", 0, NULL, "only list the files that would change, and exit 1 if any"},
    {"width", 0, "N", "the longest line (default 79; 0 for no limit)"},
    {"layout", 0, "LAYOUT", "wrap, lines or columns"},
    {"spelling", 0, "NAME|FILE", "standard, loose, long, figurine, paris or traditional"},
    {"strip", 0, "PART,...", "leave out comments, variations or glyphs"},
    {"set", 0, "KEY=VALUE", "set a header key; {file} is the input's name"},
    {"unset", 0, "KEY", "remove a header key"},
    {"names", 0, "FILE", "give each player one name, from a YAML map of spellings"},
    {"part", 0, NULL, "the input may be only some lines of a game, as an editor sends them"},
    {"all-formats", 0, NULL, "also tidy SGF and JSON, as the four options above do"},
    {0}};

static const struct program program = {
    "gounki-fmt", "Pretty-prints and edits records, in the format that they came in.", options,
    "  gounki-fmt game.gkr\n"
    "  gounki-fmt -w archive/\n"
    "  gounki-fmt -w --set 'event=Paris Open' --names players.yaml open/\n"
    "  gounki-fmt --layout columns --strip comments game.pgn\n"};

struct fmt {
    struct cli cli;
    struct output *result; /* the records, or with --check the names */
    struct output *output; /* where the open file's records go, or NULL */
    gk_writer *joiner;
    gk_editor *editor;
    const char *single; /* the format of a record already written, if a file holds only one */
    uint64_t last_line; /* of the record before */
    bool in_place, checks, numbered;
    bool edits, all_formats, takes_parts;
    bool tidy;     /* the open file is in a format that is pretty-printed */
    bool changed;  /* with --check, a record of the open file would change */
    bool new_file; /* nothing of the open file has been written yet */
};

struct fmt_worker {
    gk_writer *writer;
    gk_builder *builder;
    gk_text *text;
};

static void *worker_new(void *self)
{
    struct fmt *fmt = self;
    struct fmt_worker *worker = cli_need(malloc(sizeof *worker));
    *worker = (struct fmt_worker){cli_writer(&fmt->cli, "same"), cli_need(gk_builder_new()),
                                  cli_need(gk_text_new())};
    gk_writer_set(worker->writer, "part", fmt->takes_parts ? "yes" : "no", NULL);
    if (!fmt->edits && !fmt->numbered && !cli_has(&fmt->cli, "record"))
        gk_writer_set(worker->writer, "in-order", "yes", NULL);
    return worker;
}

static void worker_free(void *self)
{
    struct fmt_worker *worker = self;
    gk_writer_free(worker->writer);
    gk_builder_free(worker->builder);
    gk_text_free(worker->text);
    free(worker);
}

static bool differs(const gk_record *record, gk_text *source, const char *text, size_t size)
{
    gk_text_clear(source);
    cli_need_status(gk_record_source(record, source));
    return size != gk_text_size(source) || memcmp(text, gk_text_data(source), size) != 0;
}

/* Tables that can be read, such as CSV, hold too little of a record to be written back. */
static bool is_tidied(const struct fmt *fmt, const char *format)
{
    const unsigned flags = gk_format_flags(format);
    return flags & GK_FORMAT_TIDY || (fmt->all_formats && flags & GK_FORMAT_JOIN);
}

/* Whether the record is only a part of a game, as when an editor sends one line: it has no header,
 * and its first move number is not that of a game's start. Formatted as a whole game, it would get
 * wrong numbers and marks. */
static bool is_part_of_game(const gk_record *record)
{
    const gk_diagnostic *first = gk_record_diagnostic(record, 0);
    return first && first->ply == 1 && !strcmp(first->code, "move-number") &&
           !gk_record_key(record, 0);
}

/* Appends the record edited and tidied, or else gives a failure and appends nothing. */
static gk_status render(const struct fmt *fmt, const struct fmt_worker *worker, gk_record *record,
                        gk_text *out)
{
    const char *const format = gk_record_format(record);
    if (!inputs_pick(fmt->cli.inputs, record) || !is_tidied(fmt, format) ||
        (fmt->takes_parts && is_part_of_game(record)))
        return GK_ERROR_RECORD;
    cli_need_status(gk_editor_apply(fmt->editor, worker->builder, record));
    if (gk_format_flags(format) & GK_FORMAT_TIDY)
        return gk_writer_write(worker->writer, record, out);
    gk_text_clear(worker->text);
    gk_writer_set(worker->writer, "to", format, NULL);
    const gk_status status = records_rewrite(worker->writer, record, worker->text);
    gk_writer_set(worker->writer, "to", "same", NULL);
    return status == GK_OK
               ? gk_text_append(out, gk_text_data(worker->text), gk_text_size(worker->text))
               : status;
}

static bool work(const void *self, void *state, gk_record *record, gk_text *out)
{
    const struct fmt *fmt = self;
    const struct fmt_worker *worker = state;
    const size_t start = gk_text_size(out);
    const gk_status status = render(fmt, worker, record, out);
    cli_need_status(status == GK_ERROR_RECORD ? gk_record_source(record, out) : status);
    return records_need_seam(record) || fmt->numbered ||
           !is_tidied(fmt, gk_record_format(record)) ||
           (fmt->checks &&
            differs(record, worker->text, gk_text_data(out) + start, gk_text_size(out) - start));
}

/* Whether the text that the reader skipped around a record survives the record's rewriting. */
static bool keeps_skipped_text(struct fmt *fmt, const gk_record *record)
{
    gk_text_clear(fmt->cli.text);
    cli_need_status(gk_record_margin(record, false, fmt->cli.text));
    cli_need_status(gk_record_margin(record, true, fmt->cli.text));
    return gk_format_flags(gk_record_format(record)) & GK_FORMAT_TIDY ||
           gk_text_size(fmt->cli.text);
}

static void report(struct fmt *fmt, const gk_record *record)
{
    struct cli *cli = &fmt->cli;
    cli_diagnose(cli, record);
    if (!gk_record_errors(record) && guard_losses(record) & LOSS_UNREAD &&
        !keeps_skipped_text(fmt, record))
        guard_lose(cli, LOSS_DROPPED);
    if (gk_record_errors(record) && gk_record_number(record) && fmt->edits)
        cli_remark(cli, record, "note: this record has an error, so it is not edited");
}

/* Prints the encoding warnings of a record that is only copied. Its other diagnostics are not
 * shown, but the copy is in UTF-8 and may have lost letters. */
static void report_misread_copy(struct cli *cli, const gk_record *record)
{
    const gk_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = gk_record_diagnostic(record, i)) != NULL; i++)
        if (!strcmp(diagnostic->code, "encoding"))
            cli_say(cli, EXIT_WELL, "%s:%" PRIu64 ":%" PRIu64 ": warning: %s [encoding]",
                    gk_record_file(record), diagnostic->line, diagnostic->column,
                    diagnostic->message);
}

static void deliver(void *self, gk_record *record, const char *text, size_t size)
{
    struct fmt *fmt = self;
    if (record && fmt->tidy && inputs_pick(fmt->cli.inputs, record))
        report(fmt, record);
    if (record && fmt->checks && !fmt->changed)
        fmt->changed = differs(record, fmt->cli.text, text, size);
    /* Games that stand side by side in a table have the same source, which is copied once. */
    const bool is_repeated = record && !fmt->tidy && !fmt->new_file && !fmt->numbered &&
                             gk_record_line(record) == fmt->last_line &&
                             !(gk_format_flags(gk_record_format(record)) & GK_FORMAT_JOIN);
    fmt->last_line = record ? gk_record_line(record) : 0;
    if (!fmt->output || is_repeated)
        return;
    if (record && !fmt->tidy && !cli_has(&fmt->cli, "quiet"))
        report_misread_copy(&fmt->cli, record);
    gk_text_clear(fmt->cli.text);
    if (output_is_fresh(fmt->output))
        cli_need_status(gk_writer_begin(fmt->joiner, fmt->cli.text));
    cli_need_status(gk_writer_join(fmt->joiner,
                                   record && fmt->tidy ? gk_record_seam(record) : (gk_seam){0},
                                   !fmt->new_file, text, size, fmt->cli.text));
    output_text(fmt->output, fmt->cli.text);
    fmt->new_file = false;
    if (record)
        run_copy_rest(&fmt->cli, fmt->output);
    output_next(fmt->output);
}

static void begin(void *self, const struct input *file)
{
    struct fmt *fmt = self;
    struct cli *cli = &fmt->cli;
    fmt->tidy = !file->format || is_tidied(fmt, file->format);
    fmt->changed = false;
    fmt->new_file = true;
    if (file->format && fmt->tidy && !(gk_format_flags(file->format) & GK_FORMAT_MANY) &&
        fmt->output && !fmt->numbered) {
        if (fmt->single)
            cli_misuse(
                cli,
                "%s: %s holds one record, and this is a second: use -w, or -o 'game-%%03d.txt'",
                file->path, fmt->single);
        fmt->single = file->format;
    }
    if (!fmt->tidy && fmt->edits)
        cli_say(cli, EXIT_TROUBLE, "%s: %s cannot be edited; gounki-convert can rewrite it",
                file->path, file->format);
    else if (!fmt->tidy && !cli_has(cli, "quiet"))
        cli_say(cli, EXIT_WELL, "%s: note: %s is left alone; %s can rewrite it", file->path,
                file->format,
                gk_format_flags(file->format) & GK_FORMAT_JOIN ? "--all-formats or gounki-convert"
                                                               : "gounki-convert");
    if (fmt->in_place)
        fmt->output = fmt->tidy && file->format ? output_new_file(cli, file->path) : NULL;
}

static void end(void *self, const struct input *file)
{
    struct fmt *fmt = self;
    const bool packed = file->flags & GK_INPUT_GZIP;
    if (fmt->checks && fmt->tidy && file->format &&
        (fmt->changed || file->flags & GK_INPUT_RECODED)) {
        output_write(fmt->result, file->path, strlen(file->path));
        output_write(fmt->result, "\n", 1);
        cli_raise(&fmt->cli, EXIT_WRONG);
    }
    if (!fmt->in_place || !fmt->output)
        return;
    if (packed)
        cli_say(&fmt->cli, EXIT_TROUBLE,
                "%s: a gzip file is not rewritten in place; unpack it first", file->path);
    output_close(fmt->output, !packed);
    fmt->output = NULL;
}

/* Sets up the editor. --set and --unset are applied by the reader, so that a record is checked with
 * its new header. */
static void choose_edits(struct fmt *fmt)
{
    struct cli *cli = &fmt->cli;
    fmt->editor = cli_need(gk_editor_new());
    CLI_PASS_EACH(cli, gk_editor_set, fmt->editor, "names strip");
    for (const struct cli_setting *set = NULL; (set = cli_next_setting(cli, set, "set"));)
        if (!strncasecmp(set->value, "result=", strlen("result=")))
            gk_editor_set(fmt->editor, "result", "yes", NULL);
    fmt->edits = cli_next_setting(cli, NULL, "names strip set unset") != NULL;
    fmt->all_formats = fmt->edits || cli_has(cli, "all-formats");
}

int main(int argc, char **argv)
{
    struct fmt fmt = {0};
    struct cli *cli = &fmt.cli;
    cli_start(cli, &program, argc, argv);
    const char *const path = cli_value(cli, "output");
    fmt.checks = cli_has(cli, "check");
    fmt.in_place = cli_has(cli, "write");
    fmt.takes_parts = cli_has(cli, "part");
    if (fmt.in_place && (fmt.checks || path))
        cli_misuse(cli, "-w cannot go with %s", fmt.checks ? "--check" : "-o");
    if (fmt.in_place && cli_reads_standard_input(cli))
        cli_misuse(cli, "-w needs files: standard input cannot be rewritten");
    fmt.joiner = cli_writer(cli, "same");
    choose_edits(&fmt);
    fmt.result = fmt.checks ? output_new_report(cli) : output_new(cli, path);
    fmt.output = fmt.checks || fmt.in_place ? NULL : fmt.result;
    if (fmt.output)
        output_declare(fmt.output, HOLDS_SOURCE);
    fmt.numbered = output_is_numbered(fmt.result);
    run_tool(cli, &(struct tool){&fmt, worker_new, worker_free, work, deliver, begin, end,
                                 .own_diagnostics = true, .wants_empty = true,
                                 .wants_unselected = fmt.in_place || inputs_include_output(cli)});
    output_finish(fmt.result);
    gk_writer_free(fmt.joiner);
    gk_editor_free(fmt.editor);
    return cli_finish(cli);
}
