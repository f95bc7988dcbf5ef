/* gounki-merge: makes one record of the copies of a game, or one opening tree of all games. */
#include "input/inputs.h"
#include "input/run.h"
#include "output/groups.h"

#include <strings.h>

static const struct option_spec options[] = {
    {"moves-only", 0, NULL, "copies need not agree in players, date and round"},
    {"tree", 0, NULL, "fold all games into an opening tree, with counts and scores"},
    {"plies", 0, "N", "the depth of that tree (default: whole games)"},
    {"symmetric", 0, NULL, "in that tree, fold reflected and turned openings into one"},
    {"every-record", 0, NULL, "in that tree, count each copy of a game"},
    {"to", 0, "FORMAT", "write this format, not that of the inputs"},
    {0}};

static const struct program program = {
    "gounki-merge", "Makes one record of the copies of a game, with all their annotation.", options,
    "  gounki-merge -o all.gkr archive/\n"
    "  gounki-merge anna.pgn boris.gkr\n"
    "  gounki-merge --tree --plies 8 -o openings.gkr archive/\n"};

struct folding {
    struct cli *cli;
    gk_openings *openings;
};

/* Whether records in this format may have header keys of any name. */
static bool holds_any_key(const char *format)
{
    return gk_format_flags(format) & GK_FORMAT_TIDY || !strcasecmp(format, "json");
}

static void merge_copies(struct cli *cli)
{
    struct groups groups;
    const char *const format = records_filter_format(cli);
    const char *const written = gk_format_flags(format) ? format : inputs_common_format(cli);
    groups_open(&groups, cli, format, false);
    groups_run(&groups, holds_any_key(written) ? 0 : GK_MERGE_KNOWN_KEYS);
    groups_close(&groups);
}

static void add_game(void *self, gk_record *record)
{
    struct folding *tree = self;
    if (cli_need_status(gk_openings_add(tree->openings, record, tree->cli->why)) != GK_OK)
        cli_misuse(tree->cli, "%s, which is more than a record can hold; ask for fewer --plies",
                   gk_text_data(tree->cli->why));
}

static void fold_games(struct cli *cli)
{
    struct folding tree = {
        cli, cli_need(gk_openings_new(cli_number(cli, "plies", 0, UINT32_MAX, UINT32_MAX)))};
    struct record_output records;
    CLI_PASS(cli, gk_openings_set, tree.openings, "symmetric every-record");
    records_open(&records, cli, cli_output_format(cli, "gkr"));
    output_declare(records.output, HOLDS_REPORT);
    run_tool(cli, &(struct tool){&tree, .take = add_game});
    gk_record *record = cli_need(gk_record_new());
    gk_status status;
    for (size_t i = 0; (status = gk_openings_tree(tree.openings, i, record, cli->why)) != GK_END;
         i++) {
        cli_require(cli, status, "the tree cannot be written");
        gk_record_renumber(record, i + 1);
        if (!records_render(&records, record))
            cli_misuse(cli, "%s cannot hold a game of %s", records.format, gk_record_game(record));
        cli_diagnose(cli, record);
        records_put_text(&records, cli->text, gk_record_seam(record));
        output_next(records.output);
    }
    records_close(&records);
    gk_record_free(record);
    gk_openings_free(tree.openings);
}

int main(int argc, char **argv)
{
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    if (cli_has(&cli, "plies") && !cli_has(&cli, "tree"))
        cli_misuse(&cli, "--plies is the depth of --tree; gounki-convert cuts games");
    if ((cli_has(&cli, "symmetric") || cli_has(&cli, "every-record")) && !cli_has(&cli, "tree"))
        cli_misuse(&cli, "--%s needs --tree",
                   cli_has(&cli, "symmetric") ? "symmetric" : "every-record");
    (cli_has(&cli, "tree") ? fold_games : merge_copies)(&cli);
    return cli_finish(&cli);
}
