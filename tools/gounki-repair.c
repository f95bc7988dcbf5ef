/* gounki-repair: finds the slips in wrong records, and writes them mended. */
#include "common/guard.h"
#include "common/records.h"
#include "common/run.h"

#include <gounki/repair.h>
#include <string.h>
#include <strings.h>

static const struct option_spec options[] = {
    {"write", 'w', NULL, "rewrite each file in place"},
    {"with", 0, "FILE", "use the other player's sheets as evidence"},
    {"pick", 0, "N", "where repairs tie, take the one listed as N"},
    {"max-slips", 0, "N", "the most slips in a game (default 2)"},
    {"budget", 0, "N", "the most positions to search in a game (default 3000000)"},
    {"to", 0, "FORMAT", "json for the candidates, or a format for the records"},
    {"spelling", 0, "NAME|FILE", "the spelling of the records that are written anew"},
    {0}};

static const struct program program = {
    "gounki-repair", "Finds the likeliest slips in wrong records, and mends them.", options,
    "  gounki-repair -o game.gkr sheet.txt\n"
    "  gounki-repair --with black.txt white.txt\n"
    "  gounki-repair --to json round-3/ | jq -r .status\n"};

/* The other player's sheets, which are read in step with the inputs. */
struct other_sheets {
    struct input input;
    gk_reader *reader; /* NULL without --with, and after the last */
    gk_record *record;
};

struct repairing {
    struct cli cli;
    gk_repair *repair;
    gk_text *text;
    struct other_sheets others;
    struct output *report;        /* with --to json */
    struct output *file;          /* with -w, while an input is open */
    gk_writer *file_writer;       /* with -w */
    struct record_output records; /* otherwise */
    gk_record *held;              /* a first record, until it is known to be the only one */
    bool is_alone; /* all records of one input go out, so they need nothing between them */
    bool has_lost;
    bool has_mended; /* a record of the open file */
};

static void open_others(struct repairing *self, const char *path)
{
    struct cli *cli = &self->cli;
    struct other_sheets *others = &self->others;
    const bool is_standard = !strcmp(path, "-");
    for (size_t i = 0; is_standard && (i < cli->path_count || !i); i++)
        if (!cli->path_count || !strcmp(cli->paths[i], "-"))
            cli_misuse(cli, "--with: standard input cannot hold both players' sheets");
    inputs_protect(cli, is_standard ? NULL : path);
    *others = (struct other_sheets){{(char *)path, is_standard, .descriptor = -1},
                                    inputs_reader(cli),
                                    cli_need(gk_record_new())};
    cli_require(cli, inputs_open(&others->input, &others->reader, cli->why), path);
    if (!gk_reader_format(others->reader))
        cli_misuse(cli, "--with: %s holds no record", path);
}

static void close_others(struct other_sheets *others)
{
    if (others->reader)
        inputs_close(&others->input);
    gk_reader_free(others->reader);
    others->reader = NULL;
}

static const gk_record *next_other(struct repairing *self)
{
    struct other_sheets *others = &self->others;
    if (!others->reader)
        return NULL;
    const gk_status status = gk_reader_next(others->reader, others->record, self->cli.why);
    if (status == GK_OK)
        return others->record;
    if (status != GK_END)
        cli_check(&self->cli, status, others->input.path);
    else if (!cli_has(&self->cli, "quiet"))
        cli_say(&self->cli, EXIT_WELL, "%s: warning: it has no sheet for the records that follow",
                others->input.path);
    close_others(others);
    return NULL;
}

/* Whether a record comes back whole from this format, with its was commands. */
static bool holds_repairs(const char *format)
{
    static const char *const formats[] = {"gkr", "pgn", "sgf", "json"};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (!strcmp(format, formats[i]))
            return true;
    return false;
}

static void put_in_place(struct repairing *self, gk_record *record, bool is_mended)
{
    if (is_mended)
        cli_need_status(gk_writer_write(self->file_writer, record, self->text));
    else
        cli_need_status(gk_record_source(record, self->text));
    self->has_mended |= is_mended;
    output_text(self->file, self->text);
    run_copy_rest(&self->cli, self->file);
}

static void put_record(struct repairing *self, gk_record *record, bool is_mended)
{
    struct record_output *records = &self->records;
    if (self->is_alone && !is_mended && !strcmp(records->format, "source")) {
        cli_need_status(gk_record_source(record, self->text));
        output_text(records->output, self->text);
    } else {
        self->has_lost |= !records_render(records, records->writer, record, self->text);
        records_put(records, gk_text_data(self->text), gk_text_size(self->text),
                    gk_record_seam(record));
    }
    gk_text_clear(self->text);
    if (!strcmp(records->format, "source") && record != self->held)
        run_copy_rest(&self->cli, records->output);
    output_next(records->output);
}

static void put_held(struct repairing *self)
{
    if (self->held)
        put_record(self, self->held, false);
    gk_record_free(self->held);
    self->held = NULL;
}

/* A format that could not show repairs is copied only if it has one record, and that unchanged.
 * Otherwise the output is gkr. */
static void offer_record(struct repairing *self, gk_record *record, bool is_mended)
{
    struct record_output *records = &self->records;
    if (!strcmp(records->format, "source") && !holds_repairs(gk_record_format(record))) {
        if (!is_mended && !self->held) {
            guard_note(&self->cli, record);
            self->held = run_keep(&self->cli);
            return;
        }
        records->format = "gkr";
        gk_writer_set(records->writer, "to", records->format, NULL);
        output_allow_inputs(records->output);
        put_held(self);
    }
    put_record(self, record, is_mended);
}

static void deliver(void *context, gk_record *record, const char *text, size_t size)
{
    struct repairing *self = context;
    struct cli *cli = &self->cli;
    const bool is_picked = inputs_pick(cli->inputs, record), is_record = gk_record_number(record);
    const gk_record *other = is_record ? next_other(self) : NULL;
    gk_repair_outcome outcome = GK_REPAIR_VALID;
    (void)text, (void)size;
    if (is_picked && is_record)
        cli_need_status(gk_repair_record(self->repair, record, other, &outcome));
    if (self->report && is_picked && is_record) {
        cli_need_status(gk_repair_json(self->repair, record, self->text));
        output_text(self->report, self->text);
    } else if (self->file) {
        put_in_place(self, record, outcome == GK_REPAIR_REPAIRED);
    } else if (self->records.output && is_record &&
               (is_picked || inputs_include(cli, cli_value(cli, "output")))) {
        offer_record(self, record, outcome == GK_REPAIR_REPAIRED);
    }
    if (is_picked)
        cli_diagnose(cli, record);
}

static void begin(void *context, const struct input_file *file)
{
    struct repairing *self = context;
    if (!self->file_writer || !file->format)
        return;
    self->file = output_new_file(&self->cli, file->path);
    self->has_mended = false;
}

static void end(void *context, const struct input_file *file)
{
    struct repairing *self = context;
    if (!self->file)
        return;
    const char *const hindrance = file->flags & GK_INPUT_GZIP   ? "gzip"
                                  : holds_repairs(file->format) ? NULL
                                                                : file->format;
    if (self->has_mended && hindrance)
        cli_say(&self->cli, EXIT_TROUBLE,
                "%s: a %s file is not rewritten in place; write its repairs with -o FILE.gkr",
                file->path, hindrance);
    output_close(self->file, self->has_mended && !hindrance && !file->failed);
    self->file = NULL;
}

static void open_output(struct repairing *self)
{
    struct cli *cli = &self->cli;
    if (cli_has(cli, "write")) {
        if (cli_has(cli, "output") || cli_has(cli, "to"))
            cli_misuse(cli, "-w cannot go with %s", cli_has(cli, "to") ? "--to" : "-o");
        for (size_t i = 0; i < cli->path_count || !i; i++)
            if (!cli->path_count || !strcmp(cli->paths[i], "-"))
                cli_misuse(cli, "-w needs files: standard input cannot be rewritten");
        self->file_writer = cli_writer(cli, "source");
        return;
    }
    const char *const wanted = cli_output_format(cli);
    if (wanted && !strcasecmp(wanted, "json")) {
        self->report = output_new_report(cli);
        return;
    }
    inputs_list(cli);
    const bool is_alone = !wanted && cli->inputs->count == 1;
    self->is_alone = cli->inputs->count == 1 && !cli_has(cli, "record");
    records_open(&self->records, cli, is_alone ? "source" : records_filter_format(cli));
}

int main(int argc, char **argv)
{
    static const char *const passed_on[] = {"max-slips", "budget", "pick"};
    struct repairing self = {0};
    struct cli *cli = &self.cli;
    cli_start(cli, &program, argc, argv);
    self.repair = cli_need(gk_repair_new());
    self.text = cli_need(gk_text_new());
    for (size_t i = 0; i < sizeof passed_on / sizeof *passed_on; i++)
        if (cli_has(cli, passed_on[i]))
            cli_require_option(
                cli,
                gk_repair_set(self.repair, passed_on[i], cli_value(cli, passed_on[i]), cli->why),
                passed_on[i]);
    if (cli_has(cli, "with"))
        open_others(&self, cli_value(cli, "with"));
    open_output(&self);
    run_tool(cli, &(struct tool){&self, .deliver = deliver, .begin = begin, .end = end,
                                 .own_diagnostics = true, .one_thread = true, .wants_empty = true,
                                 .wants_unselected = true});
    if (self.report)
        output_close(self.report, true);
    put_held(&self);
    if (self.records.output)
        records_close(&self.records, !self.has_lost);
    close_others(&self.others);
    gk_record_free(self.others.record);
    gk_writer_free(self.file_writer);
    gk_text_free(self.text);
    gk_repair_free(self.repair);
    return cli_finish(cli);
}
