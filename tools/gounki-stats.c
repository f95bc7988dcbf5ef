/* gounki-stats: counts results, lengths, terminations, standings and openings. */
#include "common/run.h"

#include <gounki/tables.h>
#include <inttypes.h>

static const struct option_spec options[] = {
    {"to", 0, "FORM", "text, csv or json; a cross table also markdown (default: by -o)"},
    {"openings", 0, "DEPTH", "also a tree of the first DEPTH plies, with scores"},
    {"games", 0, NULL, "one row for each game, and no totals"},
    {"crosstable", 0, NULL, "a tournament's ranks, points, tie-breaks and results"},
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
    gk_text *text;
};

static void deliver(void *self, gk_record *record, const char *text, size_t size)
{
    struct stats *stats = self;
    (void)text, (void)size;
    cli_need_status(gk_stats_add(stats->counts, record, stats->text));
    output_text(stats->output, stats->text);
}

static void deliver_game(void *self, gk_record *record, const char *text, size_t size)
{
    struct stats *stats = self;
    struct cli *cli = &stats->cli;
    (void)text, (void)size;
    const gk_status status = gk_tournament_add(stats->tournament, record, cli->why);
    cli_need_status(status);
    cli_diagnose(cli, record);
    if (status != GK_OK && !cli_has(cli, "quiet"))
        cli_say(cli, EXIT_WELL, "%s:%" PRIu64 ": warning: this game is not counted: %s",
                gk_record_file(record), gk_record_line(record), gk_text_data(cli->why));
    gk_text_clear(cli->why);
}

/* `implied` is the format that the ending of -o names. Any but the tool's own means text. */
static void count_games(struct stats *stats, const char *implied)
{
    struct cli *cli = &stats->cli;
    stats->counts = cli_need(gk_stats_new());
    gk_stats_set(stats->counts, "to", implied, NULL);
    for (const struct option_spec *option = options; option->name; option++)
        if (cli_has(cli, option->name))
            cli_require_option(
                cli,
                gk_stats_set(stats->counts, option->name, cli_value(cli, option->name), cli->why),
                option->name);
    run_tool(cli, &(struct tool){stats, .deliver = deliver});
    cli_need_status(gk_stats_finish(stats->counts, stats->text));
    gk_stats_free(stats->counts);
}

static void make_cross_table(struct stats *stats, const char *implied)
{
    struct cli *cli = &stats->cli;
    if (cli_has(cli, "games") || cli_has(cli, "openings"))
        cli_misuse(cli, "--crosstable cannot go with --%s",
                   cli_has(cli, "games") ? "games" : "openings");
    stats->tournament = cli_need(gk_tournament_new());
    /* The empty table is written first, so that a wrong form is refused before anything is read. */
    const char *form = cli_has(cli, "to") ? cli_value(cli, "to") : implied;
    const gk_status status = gk_tournament_write(stats->tournament, form, stats->text, cli->why);
    if (cli_has(cli, "to"))
        cli_require_option(cli, status, "to");
    form = status == GK_OK ? form : "text";
    gk_text_clear(stats->text);
    gk_text_clear(cli->why);
    run_tool(cli, &(struct tool){stats, .deliver = deliver_game, .own_diagnostics = true});
    cli_require(cli, gk_tournament_write(stats->tournament, form, stats->text, cli->why), NULL);
    gk_tournament_free(stats->tournament);
}

int main(int argc, char **argv)
{
    struct stats stats = {0};
    struct cli *cli = &stats.cli;
    cli_start(cli, &program, argc, argv);
    const char *const path = cli_value(cli, "output");
    const char *const implied = path ? gk_format_of_path(path) : NULL;
    stats.output = output_new_report(cli);
    stats.text = cli_need(gk_text_new());
    (cli_has(cli, "crosstable") ? make_cross_table : count_games)(&stats,
                                                                  implied ? implied : "text");
    output_text(stats.output, stats.text);
    output_finish(stats.output, true);
    gk_text_free(stats.text);
    return cli_finish(cli);
}
