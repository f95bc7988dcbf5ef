/* gounki-grep: prints the records that pass all the tests given. */
#include "input/run.h"
#include "output/guard.h"
#include "output/records.h"

#include <gounki/archive.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const struct option_spec options[] = {
    {"meta", 0, "KEY=PATTERN", "the header has this key, and its value matches"},
    {"player", 0, "PATTERN", "White's or Black's name matches"},
    {"moves", 0, "PATTERN", "the main line matches, in standard spelling without numbers"},
    {"comment", 0, "PATTERN", "a comment matches"},
    {"position", 0, "STRING", "the main line reaches it; ? is any cell"},
    {"pattern", 0, "STRING", "it reaches a position with this part, such as 'W?/bW'"},
    {"line", 0, "MOVES", "it has these moves in a row, in any spelling"},
    {"symmetric", 0, NULL, "those three may be reflected or turned, or swap colours"},
    {"variations", 0, NULL, "search the side lines too"},
    {"after", 0, "DATE", "played after this day, month or year"},
    {"before", 0, "DATE", "played before it"},
    {"min-plies", 0, "N", "the main line has at least N plies"},
    {"max-plies", 0, "N", "it has at most N"},
    {"at", 0, "CELL", "the lower left corner of the pattern is on this cell"},
    {"valid", 0, NULL, "the record has no error"},
    {"invalid", 0, NULL, "it has one"},
    {"ignore-case", 'i', NULL, "patterns match in any letter case"},
    {"invert-match", 'v', NULL, "print the other records"},
    {"count", 'c', NULL, "only count them, for each file"},
    {"files-with-matches", 'l', NULL, "only name the files that have one"},
    {"to", 0, "FORMAT", "write this format, not the records as they came"},
    {0}};

static const struct program program = {
    "gounki-grep", "Prints the records that pass all the tests given. Patterns are PCRE2.", options,
    "  gounki-grep --player Malavasi --after 2002 archive/\n"
    "  gounki-grep -c --moves '^c1-b1\\+ a8-b7\\+' club.gkr\n"
    "  gounki-grep --pattern 'W?/bW' --symmetric --variations go/\n"
    "  gounki-grep -l --invalid archive/\n"};

struct grep_worker {
    struct grep *grep;
    gk_filter *filter;
    gk_writer *writer;
    gk_text *why;
};

struct grep {
    struct cli cli;
    struct record_output records;
    struct grep_worker *main_worker; /* tests the records that are delivered */
    bool inverts, counts, lists, singly;
    uint64_t in_file;
    bool matched;
    /* whether boards have room for what is searched for */
    atomic_bool some_board_fits, some_board_misfits;
    gk_text *size_error; /* the message for the first board that has no room */
};

/* An --at belongs to the last --pattern before it, or else to the first one. */
static void anchor_pattern(struct cli *cli, gk_filter *filter, size_t pattern, bool is_first)
{
    for (size_t i = is_first ? 0 : pattern; i < cli->setting_count; i++) {
        const struct cli_setting *setting = &cli->settings[i];
        if (i > pattern && !strcmp(setting->name, "pattern"))
            break;
        if (!strcmp(setting->name, "at"))
            cli_require_option(cli, gk_filter_add(filter, "at", setting->value, cli->why), "at");
    }
}

static void *worker_new(void *self)
{
    struct grep *grep = self;
    struct cli *cli = &grep->cli;
    struct grep_worker *worker = cli_need(malloc(sizeof *worker));
    *worker = (struct grep_worker){grep, cli_need(gk_filter_new()),
                                   cli_writer(cli, grep->records.format), cli_need(gk_text_new())};
    CLI_PASS(cli, gk_filter_add, worker->filter, "ignore-case");
    for (size_t i = 0, patterns = 0; i < cli->setting_count; i++) {
        const struct cli_setting *setting = &cli->settings[i];
        if (is_listed(setting->name, "meta player moves comment position pattern line symmetric "
                                     "variations after before min-plies max-plies"))
            cli_require_option(
                cli, gk_filter_add(worker->filter, setting->name, setting->value, cli->why),
                setting->name);
        if (!strcmp(setting->name, "pattern"))
            anchor_pattern(cli, worker->filter, i, !patterns++);
        if (is_listed(setting->name, "valid invalid"))
            cli_need_status(gk_filter_add(worker->filter, "valid",
                                          setting->name[0] == 'v' ? "yes" : "no", NULL));
    }
    return worker;
}

static void worker_free(void *self)
{
    struct grep_worker *worker = self;
    gk_filter_free(worker->filter);
    gk_writer_free(worker->writer);
    gk_text_free(worker->why);
    free(worker);
}

/* Gives GK_OK for a record to print, and GK_END for one to skip. */
static gk_status judge(struct grep_worker *worker, const gk_record *record)
{
    bool match;
    gk_text_clear(worker->why);
    const gk_status status = gk_filter_match(worker->filter, record, &match, worker->why);
    if (cli_need_status(status) != GK_OK)
        return status;
    return match != worker->grep->inverts ? GK_OK : GK_END;
}

static void check_board_size(struct grep_worker *worker, const gk_record *record)
{
    struct grep *grep = worker->grep;
    gk_text_clear(worker->why);
    const gk_status status = cli_need_status(gk_filter_suits(worker->filter, record, worker->why));
    if (status == GK_OK)
        grep->some_board_fits = true;
    else if (status == GK_ERROR_RECORD && !atomic_exchange(&grep->some_board_misfits, true))
        cli_put(grep->size_error, gk_text_data(worker->why));
}

/* With -c or -l, a match appends one byte, which deliver() counts. A record that cannot be written
 * here, such as one with an error, is tested again in deliver(). */
static bool work(const void *self, void *state, gk_record *record, gk_text *out)
{
    const struct grep *grep = self;
    struct grep_worker *worker = state;
    if (!grep->some_board_fits)
        check_board_size(worker, record);
    const gk_status status = judge(worker, record);
    if (status == GK_OK && (grep->counts || grep->lists))
        cli_put(out, "+");
    else if (status == GK_OK && !grep->singly && !gk_record_errors(record))
        return !records_render_with(&grep->records, worker->writer, record, out) ||
               records_need_seam(record);
    else
        return status != GK_END;
    return false;
}

static void deliver(void *self, gk_record *record, const char *text, size_t size)
{
    struct grep *grep = self;
    struct cli *cli = &grep->cli;
    bool altered = false;
    const gk_status status = size ? GK_OK : judge(grep->main_worker, record);
    if (status == GK_ERROR_ARGUMENT)
        cli_misuse(cli, "%s:%" PRIu64 ": %s", gk_record_file(record), gk_record_line(record),
                   gk_text_data(grep->main_worker->why));
    if (status == GK_OK && !size) {
        altered = !records_render(&grep->records, record);
        if (altered && !gk_text_size(cli->text))
            cli_raise(cli, EXIT_TROUBLE);
        text = gk_text_data(cli->text);
        size = gk_text_size(cli->text);
    }
    /* With --valid or --invalid, errors are the test itself, so they are not printed. */
    if (record && (status == GK_OK || gk_record_errors(record)) && !cli_has(cli, "valid") &&
        (!cli_has(cli, "invalid") || altered))
        cli_diagnose(cli, record);
    /* A record that is left out is a loss if what could not be read of it might have matched. */
    if (status != GK_OK && (guard_losses(record) & LOSS_UNREAD ||
                            (gk_record_errors(record) && !cli_has(cli, "valid"))))
        guard_lose(cli, LOSS_DROPPED);
    grep->matched |= status == GK_OK;
    if (grep->counts || grep->lists) {
        grep->in_file += size;
    } else if (size) {
        records_put(&grep->records, text, size, record ? gk_record_seam(record) : (gk_seam){0});
        if (record && records_copies(&grep->records, record))
            run_copy_rest(cli, grep->records.output);
        output_next(grep->records.output);
    }
}

static void end(void *self, const struct input *file)
{
    struct grep *grep = self;
    const bool is_named = grep->cli.inputs->count > 1 || file->found;
    gk_text *line = grep->cli.text;
    gk_text_clear(line);
    if (grep->lists && grep->in_file)
        cli_append(line, "%s\n", file->path);
    else if (!grep->lists && grep->counts)
        cli_append(line, "%s%s%" PRIu64 "\n", is_named ? file->path : "", is_named ? ":" : "",
                   grep->in_file);
    output_text(grep->records.output, line);
    grep->in_file = 0;
}

int main(int argc, char **argv)
{
    struct grep grep = {0};
    struct cli *cli = &grep.cli;
    cli_start(cli, &program, argc, argv);
    grep.inverts = cli_has(cli, "invert-match");
    grep.counts = cli_has(cli, "count");
    grep.lists = cli_has(cli, "files-with-matches");
    if (cli_has(cli, "at") && !cli_has(cli, "pattern"))
        cli_misuse(cli, "--at needs a --pattern to put there");
    grep.size_error = cli_need(gk_text_new());
    grep.records.format = "source";
    grep.main_worker =
        worker_new(&grep); /* so that a bad pattern is refused before anything is read */
    records_open(&grep.records, cli,
                 grep.counts || grep.lists ? "source" : records_filter_format(cli));
    if (grep.counts || grep.lists)
        output_declare(grep.records.output, HOLDS_REPORT);
    grep.singly = records_go_singly(&grep.records);
    run_tool(cli, &(struct tool){&grep, worker_new, worker_free, work, deliver, .end = end,
                                 .own_diagnostics = true});
    if (grep.some_board_misfits && !grep.some_board_fits)
        cli_say(cli, EXIT_TROUBLE, "no record has a board of the right size: %s",
                gk_text_data(grep.size_error));
    gk_text_free(grep.size_error);
    records_close(&grep.records);
    worker_free(grep.main_worker);
    return cli_finish(cli) == EXIT_TROUBLE ? EXIT_TROUBLE : grep.matched ? EXIT_WELL : EXIT_WRONG;
}
