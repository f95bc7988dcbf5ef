/* gounki-fmt: pretty-prints records in the format that they came in. */
#include "common/inputs.h"
#include "common/run.h"
#include "common/seam.h"

#include <stdlib.h>
#include <string.h>

static const struct option_spec options[] = {
    {"write", 'w', NULL, "rewrite each file in place"},
    {"check", 0, NULL, "only list the files that would change, and exit 1 if any"},
    {"width", 0, "N", "the longest line (default 79; 0 for no limit)"},
    {"layout", 0, "LAYOUT", "wrap, lines or columns"},
    {"spelling", 0, "NAME|FILE", "standard, loose, long, figurine, paris or traditional"},
    {"strip", 0, "PART,...", "leave out comments, variations or glyphs"},
    {0}};

static const struct program program = {
    "gounki-fmt", "Pretty-prints gkr, pgn and paris records, with true marks and numbers.", options,
    "  gounki-fmt game.gkr\n"
    "  gounki-fmt -w archive/\n"
    "  gounki-fmt --layout columns --strip comments game.pgn\n"};

struct fmt {
    struct cli cli;
    struct output *result; /* the records, or with --check the names */
    struct output *output; /* where the open file's records go, or NULL */
    gk_text *source;
    unsigned paris_files;
    bool in_place, checks, numbered;
    bool tidy;      /* the open file is in a format that can be pretty-printed */
    bool changed;   /* with --check: one of its records would */
    bool new_file;  /* nothing of the open file has been written yet */
    unsigned edges; /* of what was written last */
    bool damaged;   /* the open file has a byte that no text has */
    bool line_open; /* what was written last has no line end */
};

struct worker {
    const struct fmt *fmt;
    gk_writer *writer;
    gk_text *source;
};

static void *worker_new(void *self)
{
    struct fmt *fmt = self;
    struct worker *worker = cli_need(malloc(sizeof *worker));
    *worker = (struct worker){fmt, cli_writer(&fmt->cli, "same"), cli_need(gk_text_new())};
    return worker;
}

static void worker_free(void *self)
{
    struct worker *worker = self;
    gk_writer_free(worker->writer);
    gk_text_free(worker->source);
    free(worker);
}

static bool differs(const gk_record *record, gk_text *source, const char *text, size_t size)
{
    gk_text_clear(source);
    cli_need_status(gk_record_source(record, source));
    return size != gk_text_size(source) || memcmp(text, gk_text_data(source), size) != 0;
}

/* Appends the record tidied or else as it came, and gives the gk_edge_flag that it then has. */
static unsigned render(const struct fmt *fmt, gk_writer *writer, gk_record *record, gk_text *out)
{
    const gk_status status = inputs_pick(fmt->cli.inputs, record)
                                 ? gk_writer_write(writer, record, out)
                                 : GK_ERROR_RECORD;
    cli_need_status(status == GK_ERROR_RECORD ? gk_record_source(record, out) : status);
    return gk_record_edges(record) & (status == GK_OK ? GK_EDGE_LEAD : ~0U);
}

static bool work(void *self, gk_record *record, gk_text *out)
{
    struct worker *worker = self;
    const struct fmt *fmt = worker->fmt;
    const size_t start = gk_text_size(out);
    return render(fmt, worker->writer, record, out) || fmt->numbered ||
           (fmt->checks &&
            differs(record, worker->source, gk_text_data(out) + start, gk_text_size(out) - start));
}

/* Writes a record that has text above it after others. */
static void put_following(struct fmt *fmt, gk_record *record)
{
    gk_writer *writer = cli_writer(&fmt->cli, gk_record_errors(record) ? "source" : "same");
    gk_writer_set(writer, "follows", "yes", NULL);
    gk_text_clear(fmt->source);
    render(fmt, writer, record, fmt->source);
    seam_close(fmt->output, fmt->edges, gk_text_data(fmt->source));
    output_text(fmt->output, fmt->source);
    gk_writer_free(writer);
}

static void deliver(void *self, gk_record *record, const char *text, size_t size)
{
    struct fmt *fmt = self;
    if (record && fmt->tidy && inputs_pick(fmt->cli.inputs, record))
        cli_diagnose(&fmt->cli, record);
    for (size_t i = 0; record && gk_record_diagnostic(record, i); i++)
        fmt->damaged |= !strcmp(gk_record_diagnostic(record, i)->code, "bad-byte");
    if (record && fmt->checks && !fmt->changed)
        fmt->changed = differs(record, fmt->source, text, size);
    if (!fmt->output)
        return;
    const unsigned edges = record ? gk_record_edges(record) : 0;
    const bool joins = fmt->new_file && !output_is_fresh(fmt->output);
    if (joins && fmt->tidy && edges & GK_EDGE_LEAD) {
        put_following(fmt, record);
    } else {
        seam_close(fmt->output, joins ? fmt->edges : 0, text);
        output_write(fmt->output, text, size);
    }
    fmt->edges = record && gk_record_errors(record) ? edges : 0;
    fmt->new_file = false;
    if (record)
        run_copy_rest(&fmt->cli, fmt->output);
    fmt->line_open = size && text[size - 1] != '\n' && !fmt->numbered;
    output_next(fmt->output);
}

static void begin(void *self, const struct input_file *file)
{
    struct fmt *fmt = self;
    fmt->tidy = !file->format || gk_format_flags(file->format) & GK_FORMAT_TIDY;
    fmt->changed = fmt->damaged = false;
    fmt->new_file = true;
    if (file->format && !strcmp(file->format, "paris") && fmt->output && !fmt->numbered &&
        fmt->paris_files++)
        cli_misuse(
            &fmt->cli,
            "%s: paris holds one record, and this is a second: use -w, or -o 'game-%%03d.txt'",
            file->path);
    if (!fmt->tidy && !cli_has(&fmt->cli, "quiet"))
        cli_say(&fmt->cli, EXIT_WELL, "%s: note: %s is left alone; gounki-convert can rewrite it",
                file->path, file->format);
    if (fmt->in_place)
        fmt->output = fmt->tidy && file->format ? output_new_file(&fmt->cli, file->path) : NULL;
    else if (fmt->output && fmt->line_open)
        output_write(fmt->output, "\n", 1);
    fmt->line_open = false;
}

static void end(void *self, const struct input_file *file)
{
    struct fmt *fmt = self;
    const bool packed = file->flags & GK_INPUT_GZIP, doubtful = file->flags & GK_INPUT_DOUBTFUL;
    const bool mixed = fmt->damaged && file->flags & GK_INPUT_RECODED;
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
    if (doubtful)
        cli_say(&fmt->cli, EXIT_TROUBLE, "%s: it is not rewritten without --encoding", file->path);
    else if (mixed)
        cli_say(&fmt->cli, EXIT_TROUBLE, "%s: it may mix encodings, so it is not rewritten",
                file->path);
    output_close(fmt->output, !packed && !doubtful && !mixed && !file->failed &&
                                  !output_is_unchanged(fmt->output));
    fmt->output = NULL;
}

int main(int argc, char **argv)
{
    struct fmt fmt = {0};
    struct cli *cli = &fmt.cli;
    cli_start(cli, &program, argc, argv);
    const char *const path = cli_value(cli, "output");
    fmt.checks = cli_has(cli, "check");
    fmt.in_place = cli_has(cli, "write");
    if (fmt.in_place && (fmt.checks || path))
        cli_misuse(cli, "-w cannot go with %s", fmt.checks ? "--check" : "-o");
    for (size_t i = 0; fmt.in_place && (i < cli->path_count || !i); i++)
        if (!cli->path_count || strcmp(cli->paths[i], "-") == 0)
            cli_misuse(cli, "-w needs files: standard input cannot be rewritten");
    fmt.result = fmt.checks ? output_new_report(cli) : output_new(cli, path);
    fmt.output = fmt.checks || fmt.in_place ? NULL : fmt.result;
    if (fmt.output)
        output_allow_sources(fmt.output);
    fmt.numbered = output_is_numbered(fmt.result);
    fmt.source = cli_need(gk_text_new());
    run_tool(cli, &(struct tool){&fmt, worker_new, worker_free, work, deliver, begin, end,
                                 .own_diagnostics = true, .wants_empty = true,
                                 .wants_unselected = fmt.in_place || inputs_include(cli, path)});
    output_finish(fmt.result, true);
    gk_text_free(fmt.source);
    return cli_finish(cli);
}
