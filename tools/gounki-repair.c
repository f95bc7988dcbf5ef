/* gounki-repair: finds the slips in wrong records, and writes them corrected. */
#include "input/run.h"
#include "output/guard.h"
#include "output/records.h"

#include <gounki/repair.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct option_spec options[] = {
    {"write", 'w', NULL, "rewrite each file in place"},
    {"with", 0, "FILE", "use the other player's sheets as evidence"},
    {"pick", 0, "N", "where the repair is ambiguous, take the one listed as N"},
    {"max-slips", 0, "N", "the most slips in a game (default 2)"},
    {"budget", 0, "N", "the most positions to search in a game (default 3000000)"},
    {"without", 0, "KINDS", "kinds of slip that are not looked for, with commas between"},
    {"to", 0, "FORMAT", "json for the candidates, or a format for the records"},
    {"spelling", 0, "NAME|FILE", "the spelling of the records that are written anew"},
    {0}};

static const struct program program = {
    "gounki-repair", "Finds the likeliest slips in wrong records, and corrects them.", options,
    "  gounki-repair -o game.gkr sheet.txt\n"
    "  gounki-repair --with black.txt white.txt\n"
    "  gounki-repair --to json round-3/ | jq -r .status\n"};

/* The other player's sheets. They are read only as far as is needed to find each record's match. */
struct other_sheets {
    const char *name; /* NULL without --with */
    struct input file;
    struct input_cursor cursor;
    gk_reader *reader;
    gk_record **unused; /* the sheets that were read and that no record has taken, in their order */
    size_t unused_count;
    uint64_t sheets_read, records_seen;
};

struct repairing {
    struct cli cli;
    gk_repair *repair;
    struct other_sheets others;
    struct output *report;        /* with --to json */
    struct output *file;          /* with -w, while an input is open */
    gk_writer *file_writer;       /* with -w */
    struct record_output records; /* with neither of those options */
    gk_record *held;              /* a first record, until it is known to be the only one */
    bool is_alone;     /* all records of the only input are written, so none needs a separator */
    bool has_repaired; /* a record of the open file was changed */
};

/* Starts on the file, or on its next member if it is a container. */
static void open_member(struct repairing *self)
{
    struct other_sheets *others = &self->others;
    const gk_status status = inputs_next(&others->cursor, &others->reader, self->cli.why);
    if (status != GK_END)
        cli_require(&self->cli, status, others->cursor.name);
}

/* Adds one more sheet to the unused ones, or gives false. */
static bool read_other(struct repairing *self)
{
    struct other_sheets *others = &self->others;
    for (; others->cursor.open; open_member(self)) {
        gk_record *sheet = cli_need(gk_record_new());
        const gk_status status = gk_reader_next(others->reader, sheet, self->cli.why);
        if (status == GK_OK && gk_record_number(sheet)) {
            gk_record_renumber(sheet, ++others->sheets_read);
            CLI_ADD(others->unused, others->unused_count, sheet);
            return true;
        }
        gk_record_free(sheet);
        if (status != GK_END)
            cli_check(&self->cli, status, others->cursor.open->path);
    }
    return false;
}

static void open_others(struct repairing *self, const char *name)
{
    struct cli *cli = &self->cli;
    struct other_sheets *others = &self->others;
    *others = (struct other_sheets){name,
                                    inputs_named(cli, name),
                                    {cli, &others->file, 1, .only_looks = true},
                                    .reader = inputs_reader(cli)};
    if (others->file.standard && cli_reads_standard_input(cli))
        cli_misuse(cli, "--with: standard input cannot hold both players' sheets");
    inputs_protect(cli, others->file.standard ? NULL : others->file.path);
    open_member(self);
    if (!read_other(self))
        cli_misuse(cli, "--with: %s holds no record", name);
}

static void close_others(struct other_sheets *others)
{
    inputs_stop(&others->cursor);
    for (size_t i = 0; i < others->unused_count; i++)
        gk_record_free(others->unused[i]);
    free(others->unused);
    free(others->file.path);
    gk_reader_free(others->reader);
}

/* Gives the index of the unused sheet whose header agrees best with the record's, or SIZE_MAX.
 * Among equals it prefers the sheet whose number in its file is the record's number in the input. A
 * sheet that agrees in no key is taken only if it has that number. */
static size_t find_other(struct repairing *self, const gk_record *record, unsigned *agreement)
{
    struct other_sheets *others = &self->others;
    const uint64_t place = ++others->records_seen;
    const bool has_keys = gk_repair_match_headers(record, record).agreement > 0;
    size_t best = SIZE_MAX;
    *agreement = 0;
    for (size_t i = 0; i < others->unused_count || read_other(self); i++) {
        const gk_repair_match match = gk_repair_match_headers(record, others->unused[i]);
        const uint64_t number = gk_record_number(others->unused[i]);
        if (!match.contradicts &&
            (match.agreement > *agreement || (match.agreement == *agreement && number == place))) {
            best = i;
            *agreement = match.agreement;
        }
        if (match.is_complete || (!has_keys && number >= place))
            break;
    }
    return best;
}

/* Repairs a record, unless --record leaves it out. The matching sheet of the other player is used
 * up in either case. */
static gk_repair_outcome repair_record(struct repairing *self, gk_record *record, bool is_picked)
{
    struct other_sheets *others = &self->others;
    gk_repair_outcome outcome = GK_REPAIR_VALID;
    unsigned agreement;
    const size_t index = find_other(self, record, &agreement);
    gk_record *other = index == SIZE_MAX ? NULL : others->unused[index];
    if (!other && is_picked && others->name)
        cli_remark(&self->cli, record, "warning: %s has no sheet of this game", others->name);
    if (is_picked)
        cli_need_status(gk_repair_record(self->repair, record, other, &outcome));
    /* A sheet that was chosen only by its number is kept, since its header may match a later
     * record. */
    if (other && (agreement || !gk_repair_match_headers(other, other).agreement)) {
        gk_record_free(other);
        memmove(others->unused + index, others->unused + index + 1,
                (--others->unused_count - index) * sizeof(gk_record *));
    }
    return outcome;
}

/* Whether this format keeps a whole record, with the [%was] commands that show the repairs. */
static bool holds_repairs(const char *format)
{
    return is_listed(format, "gkr pgn sgf json");
}

static void put_in_place(struct repairing *self, gk_record *record, bool is_repaired)
{
    if (is_repaired)
        cli_need_status(gk_writer_write(self->file_writer, record, self->cli.text));
    else
        cli_need_status(gk_record_source(record, self->cli.text));
    self->has_repaired |= is_repaired;
    output_text(self->file, self->cli.text);
    run_copy_rest(&self->cli, self->file);
}

/* Text that the reader set aside, such as a mail's greeting and signature, is no part of a record.
 * It is copied only into the file that it came from. */
static bool can_copy_source(struct repairing *self, const gk_record *record)
{
    const gk_diagnostic *found;
    for (size_t i = 0; (found = gk_record_diagnostic(record, i)) != NULL; i++)
        if (!strcmp(found->code, "skipped-text"))
            return inputs_include_output(&self->cli);
    return true;
}

static void put_record(struct repairing *self, gk_record *record, bool is_repaired)
{
    struct record_output *records = &self->records;
    if (self->is_alone && !is_repaired && !strcmp(records->format, "source") &&
        can_copy_source(self, record)) {
        cli_need_status(gk_record_source(record, self->cli.text));
        output_text(records->output, self->cli.text);
    } else {
        records_render(records, record);
        records_put_text(records, self->cli.text, gk_record_seam(record));
    }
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

/* Writes a record. An input in a format that cannot show repairs is copied only if it has one
 * record and that is unchanged, so its first record is held back. Otherwise the output switches to
 * gkr. With --line-buffered, no record is held back. */
static void offer_record(struct repairing *self, gk_record *record, bool is_repaired)
{
    struct record_output *records = &self->records;
    if (!strcmp(records->format, "source") && !holds_repairs(gk_record_format(record))) {
        if (!is_repaired && !self->held && !cli_has(&self->cli, "line-buffered")) {
            self->held = run_keep(&self->cli);
            return;
        }
        records->format = "gkr";
        gk_writer_set(records->writer, "to", records->format, NULL);
        output_declare(records->output, HOLDS_RECORDS);
        put_held(self);
    }
    put_record(self, record, is_repaired);
}

static void take(void *context, gk_record *record)
{
    struct repairing *self = context;
    struct cli *cli = &self->cli;
    const bool is_picked = inputs_pick(cli->inputs, record), is_record = gk_record_number(record);
    const gk_repair_outcome outcome =
        is_record ? repair_record(self, record, is_picked) : GK_REPAIR_VALID;
    if (self->report && is_picked && is_record) {
        cli_need_status(gk_repair_json(self->repair, record, self->cli.text));
        output_text(self->report, self->cli.text);
    } else if (self->file) {
        put_in_place(self, record, outcome == GK_REPAIR_REPAIRED);
    } else if (self->records.output && is_record && (is_picked || inputs_include_output(cli))) {
        offer_record(self, record, outcome == GK_REPAIR_REPAIRED);
    }
    /* Text that holds no record is reported, and is not in the output. */
    if (!is_record && gk_record_errors(record))
        guard_lose_from_all(cli);
    if (is_picked)
        cli_diagnose(cli, record);
}

static void begin(void *context, const struct input *file)
{
    struct repairing *self = context;
    if (!self->file_writer || !file->format)
        return;
    self->file = output_new_file(&self->cli, file->path);
    self->has_repaired = false;
}

static void end(void *context, const struct input *file)
{
    struct repairing *self = context;
    if (!self->file)
        return;
    const char *const obstacle = file->flags & GK_INPUT_GZIP   ? "gzip"
                                 : holds_repairs(file->format) ? NULL
                                                               : file->format;
    if (self->has_repaired && obstacle)
        cli_say(&self->cli, EXIT_TROUBLE,
                "%s: a %s file is not rewritten in place; write its repairs with -o FILE.gkr",
                file->path, obstacle);
    output_close(self->file, self->has_repaired && !obstacle && !(file->losses & LOSS_FAILED));
    self->file = NULL;
}

static void open_output(struct repairing *self)
{
    struct cli *cli = &self->cli;
    if (cli_has(cli, "write")) {
        if (cli_has(cli, "output") || cli_has(cli, "to"))
            cli_misuse(cli, "-w cannot go with %s", cli_has(cli, "to") ? "--to" : "-o");
        if (cli_reads_standard_input(cli))
            cli_misuse(cli, "-w needs files: standard input cannot be rewritten");
        self->file_writer = cli_writer(cli, "source");
        return;
    }
    const char *const wanted = cli_output_format(cli, NULL);
    if (wanted && !strcasecmp(wanted, "json")) {
        self->report = output_new_report(cli);
        return;
    }
    const bool is_one_text = inputs_is_one_text(cli);
    self->is_alone = is_one_text && !cli_has(cli, "record");
    records_open(&self->records, cli,
                 is_one_text && !wanted ? "source" : records_filter_format(cli));
}

int main(int argc, char **argv)
{
    struct repairing self = {0};
    struct cli *cli = &self.cli;
    cli_start(cli, &program, argc, argv);
    self.repair = cli_need(gk_repair_new());
    CLI_PASS(cli, gk_repair_set, self.repair, "max-slips budget pick without");
    if (cli_has(cli, "with"))
        open_others(&self, cli_value(cli, "with"));
    open_output(&self);
    run_tool(cli, &(struct tool){&self, .take = take, .begin = begin, .end = end,
                                 .own_diagnostics = true, .one_thread = true, .wants_empty = true,
                                 .wants_unselected = true});
    if (self.report)
        output_close(self.report, true);
    put_held(&self);
    if (self.records.output)
        records_close(&self.records);
    if (self.others.name)
        close_others(&self.others);
    gk_writer_free(self.file_writer);
    gk_repair_free(self.repair);
    return cli_finish(cli);
}
