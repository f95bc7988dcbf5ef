/* gounki-stats: counts results, lengths, terminations, standings and openings. */
#include "common/answers.h"
#include "input/run.h"

#include <gounki/tables.h>
#include <strings.h>

static const struct option_spec options[] = {
    {"to", 0, "FORM", "text, csv or json; a cross table also markdown (default: by -o)"},
    {"openings", 0, "DEPTH", "also a tree of the first DEPTH plies, with scores"},
    {"symmetric", 0, NULL, "fold reflected and turned openings into one"},
    {"games", 0, NULL, "one row for each game, and no totals"},
    {"crosstable", 0, NULL, "a tournament's ranks, points, tie-breaks and results"},
    {"tie-breaks", 0, "LIST",
     "of sb, buchholz, buchholz-cut-1, direct, wins (default sb,buchholz)"},
    {"every-record", 0, NULL, "count each record as a game, even a copy"},
    {"bom", 0, NULL, "start CSV with a byte order mark, which Excel needs for accents"},
    {0}};

static const struct program program = {
    "gounki-stats", "Counts the results, lengths, terminations, standings and openings of games.",
    options,
    "  gounki-stats club.gkr\n"
    "  gounki-stats --openings 3 archive/\n"
    "  gounki-stats --crosstable -o table.md open/\n"
    "  gounki-stats --games -o games.csv archive/\n"};

struct stats {
    struct cli cli;
    struct output *output;
    gk_stats *counts;
    gk_tournament *tournament;
    const char *form;
    bool answers_each; /* a program awaits a line for each record */
};

static void take(void *self, gk_record *record)
{
    struct stats *stats = self;
    cli_need_status(gk_stats_add(stats->counts, record, stats->cli.text));
    if (gk_record_errors(record) && stats->answers_each)
        answer_none(&stats->cli, !strcasecmp(stats->form, "json"), record, "");
    cli_need_status(gk_stats_warn(stats->counts, record));
    cli_diagnose(&stats->cli, record);
    output_text(stats->output, stats->cli.text);
}

static void take_game(void *self, gk_record *record)
{
    struct stats *stats = self;
    struct cli *cli = &stats->cli;
    const gk_status status =
        cli_need_status(gk_tournament_add(stats->tournament, record, cli->why));
    cli_diagnose(cli, record);
    if (status != GK_OK)
        cli_remark(cli, record, "warning: this game is not counted: %s", gk_text_data(cli->why));
    gk_text_clear(cli->why);
}

/* Settles the output's form, and applies --bom. `status` tells whether the library accepted the
 * form. If it refused a form that came from the extension of -o, text is written. */
static void apply_form(struct stats *stats, gk_status status)
{
    struct cli *cli = &stats->cli;
    if (cli_has(cli, "to"))
        cli_require_option(cli, status, "to");
    stats->form = status == GK_OK ? stats->form : "text";
    gk_text_clear(cli->why);
    gk_text_clear(cli->text);
    if (cli_has(cli, "bom") && strcasecmp(stats->form, "csv") != 0)
        cli_misuse(cli, "--bom is only for csv");
    if (cli_has(cli, "bom"))
        cli_put(cli->text, "\xEF\xBB\xBF");
}

/* Reports the errors that show only once all records have been counted. */
static void report_last_errors(struct stats *stats)
{
    struct cli *cli = &stats->cli;
    for (size_t next = 0;; gk_text_clear(cli->why)) {
        const gk_status status = stats->counts
                                     ? gk_stats_next_error(stats->counts, &next, cli->why)
                                     : gk_tournament_next_error(stats->tournament, &next, cli->why);
        if (cli_need_status(status) == GK_OK)
            return;
        cli_say(cli, EXIT_WRONG, "%s", gk_text_data(cli->why));
    }
}

static void count_games(struct stats *stats)
{
    struct cli *cli = &stats->cli;
    stats->counts = cli_need(gk_stats_new());
    apply_form(stats, gk_stats_set(stats->counts, "to", stats->form, cli->why));
    CLI_PASS(cli, gk_stats_set, stats->counts, "tie-breaks every-record openings symmetric games");
    stats->answers_each = cli_has(cli, "games") && cli_has(cli, "line-buffered");
    if (stats->answers_each)
        gk_stats_set(stats->counts, "every-record", "yes", NULL);
    run_tool(cli,
             &(struct tool){stats, .take = take, .own_diagnostics = true, .wants_empty = true});
    report_last_errors(stats);
    cli_need_status(gk_stats_finish(stats->counts, cli->text));
    gk_stats_free(stats->counts);
}

static void make_cross_table(struct stats *stats)
{
    struct cli *cli = &stats->cli;
    if (cli_has(cli, "games") || cli_has(cli, "openings"))
        cli_misuse(cli, "--crosstable cannot go with --%s",
                   cli_has(cli, "games") ? "games" : "openings");
    stats->tournament = cli_need(gk_tournament_new());
    /* The empty table is written first, so that a wrong form is refused before anything is read. */
    apply_form(stats, gk_tournament_write(stats->tournament, stats->form, cli->text, cli->why));
    CLI_PASS(cli, gk_tournament_set, stats->tournament, "tie-breaks every-record");
    run_tool(cli, &(struct tool){stats, .take = take_game, .own_diagnostics = true});
    report_last_errors(stats);
    cli_require(cli, gk_tournament_write(stats->tournament, stats->form, cli->text, cli->why),
                NULL);
    gk_tournament_free(stats->tournament);
}

int main(int argc, char **argv)
{
    struct stats stats = {0};
    struct cli *cli = &stats.cli;
    cli_start(cli, &program, argc, argv);
    if (cli_has(cli, "symmetric") && !cli_has(cli, "openings"))
        cli_misuse(cli, "--symmetric needs --openings");
    stats.form = cli_output_form(cli, "text");
    stats.output = output_new_report(cli);
    (cli_has(cli, "crosstable") ? make_cross_table : count_games)(&stats);
    output_text(stats.output, cli->text);
    output_finish(stats.output);
    return cli_finish(cli);
}
