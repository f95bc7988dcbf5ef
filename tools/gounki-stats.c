/* gounki-stats: counts results, lengths, terminations, standings and openings. */
#include "common/run.h"

static const struct option_spec options[] = {
    {"to", 0, "FORM", "text, csv or json (default: by -o, or text)"},
    {"openings", 0, "DEPTH", "also a tree of the first DEPTH plies, with scores"},
    {"games", 0, NULL, "one row for each game, and no totals"},
    {0}};

static const struct program program = {
    "gounki-stats", "Counts the results, lengths, terminations, standings and openings of games.",
    options,
    "  gounki-stats club.gkr\n"
    "  gounki-stats --openings 3 archive/\n"
    "  gounki-stats --games -o games.csv archive/\n"};

struct stats {
    struct cli cli;
    struct output *output;
    gk_stats *counts;
    gk_text *text;
};

static void deliver(void *self, gk_record *record, const char *text, size_t size)
{
    struct stats *stats = self;
    (void)text, (void)size;
    cli_need_status(gk_stats_add(stats->counts, record, stats->text));
    output_text(stats->output, stats->text);
}

int main(int argc, char **argv)
{
    struct stats stats = {0};
    struct cli *cli = &stats.cli;
    cli_start(cli, &program, argc, argv);
    const char *const path = cli_value(cli, "output"), *const implied =
                                                           path ? gk_format_of_path(path) : NULL;
    stats.output = output_new_report(cli);
    stats.counts = cli_need(gk_stats_new());
    stats.text = cli_need(gk_text_new());
    if (implied)
        gk_stats_set(stats.counts, "to", implied, NULL); /* any other ending means text */
    for (const struct option_spec *option = options; option->name; option++)
        if (cli_has(cli, option->name))
            cli_require_option(
                cli,
                gk_stats_set(stats.counts, option->name, cli_value(cli, option->name), cli->why),
                option->name);
    run_tool(cli, &(struct tool){&stats, .deliver = deliver});
    cli_need_status(gk_stats_finish(stats.counts, stats.text));
    output_text(stats.output, stats.text);
    output_finish(stats.output, true);
    gk_stats_free(stats.counts);
    gk_text_free(stats.text);
    return cli_finish(cli);
}
