/* gounki-merge: makes one record of the copies of a game, or one opening tree of all games. */
#include "common/groups.h"
#include "common/guard.h"
#include "common/run.h"

#include <inttypes.h>
#include <strings.h>

static const struct option_spec options[] = {
    {"moves-only", 0, NULL, "copies need not agree in players, date and round"},
    {"tree", 0, NULL, "fold all games into an opening tree, with counts and scores"},
    {"plies", 0, "N", "the depth of that tree (default: whole games)"},
    {"to", 0, "FORMAT", "write this format, not that of the inputs"},
    {0}};

static const struct program program = {
    "gounki-merge", "Makes one record of the copies of a game, with all their annotation.", options,
    "  gounki-merge -o all.gkr archive/\n"
    "  gounki-merge anna.pgn boris.gkr\n"
    "  gounki-merge --tree --plies 8 -o openings.gkr archive/\n"};

struct tree {
    struct cli *cli;
    gk_openings *openings;
};

static void add_copy(void *self, gk_record *record, const char *text, size_t size)
{
    struct groups *groups = self;
    (void)text, (void)size;
    const size_t known = groups->count, group = groups_find(groups, record, &(bool){false});
    groups_add(groups, group, record, true);
    cli_diagnose(groups->cli, record);
    groups->altered |= group < known && guard_losses(record) & LOSS_UNREAD;
}

/* Whether records in this format may have header keys of any name. */
static bool holds_any_key(const char *format)
{
    return gk_format_flags(format) & GK_FORMAT_TIDY || !strcasecmp(format, "json");
}

static void write_group(struct groups *groups, size_t group, unsigned flags)
{
    struct cli *cli = groups->cli;
    const size_t count = groups_list(groups, group);
    unsigned gains = 0;
    gk_status status =
        count > 1 ? groups_merge(groups, groups->places[0], count, flags, &gains) : GK_OK;
    if (status == GK_OK && gains)
        status = groups_write_merged(groups);
    if (status != GK_OK && !cli_has(cli, "quiet"))
        cli_say(cli, EXIT_WELL, "%s:%" PRIu64 ": warning: the copies of this game stay apart: %s",
                gk_record_file(groups->first), gk_record_line(groups->first),
                gk_text_data(cli->why));
    gk_text_clear(cli->why);
    for (size_t i = 0; i < (status != GK_OK ? count : !gains); i++)
        spool_write(groups->spool, groups->places[i], &groups->records);
}

static void merge_copies(struct cli *cli)
{
    struct groups groups;
    const char *const format = records_filter_format(cli);
    const char *const written = gk_format_flags(format) ? format : inputs_common_format(cli);
    groups_open(&groups, cli, format);
    run_tool(cli, &(struct tool){&groups, .deliver = add_copy, .own_diagnostics = true});
    for (size_t group = 0; group < groups.count; group++)
        write_group(&groups, group, holds_any_key(written) ? 0 : GK_MERGE_KNOWN_KEYS);
    groups_close(&groups);
}

static void add_game(void *self, gk_record *record, const char *text, size_t size)
{
    struct tree *tree = self;
    (void)text, (void)size;
    const gk_status status = gk_openings_add(tree->openings, record, tree->cli->why);
    cli_need_status(status);
    if (status != GK_OK)
        cli_misuse(tree->cli, "%s, which is more than a record can hold; ask for fewer --plies",
                   gk_text_data(tree->cli->why));
}

static void fold_games(struct cli *cli)
{
    struct tree tree = {
        cli, cli_need(gk_openings_new(cli_number(cli, "plies", 0, UINT32_MAX, UINT32_MAX)))};
    struct record_output records;
    const char *const format = cli_output_format(cli);
    records_open(&records, cli, format ? format : "gkr");
    output_refuse_inputs(records.output);
    run_tool(cli, &(struct tool){&tree, .deliver = add_game});
    gk_record *record = cli_need(gk_record_new());
    gk_text *text = cli_need(gk_text_new());
    gk_status status;
    for (size_t i = 0; (status = gk_openings_tree(tree.openings, i, record, cli->why)) != GK_END;
         i++) {
        cli_require(cli, status, "the tree cannot be written");
        gk_text_clear(text);
        gk_record_renumber(record, i + 1);
        if (!records_render(&records, records.writer, record, text))
            cli_misuse(cli, "%s cannot hold a game of %s", records.format, gk_record_game(record));
        cli_diagnose(cli, record);
        records_put(&records, gk_text_data(text), gk_text_size(text), gk_record_seam(record));
        output_next(records.output);
    }
    records_close(&records, true);
    gk_text_free(text);
    gk_record_free(record);
    gk_openings_free(tree.openings);
}

int main(int argc, char **argv)
{
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    if (cli_has(&cli, "plies") && !cli_has(&cli, "tree"))
        cli_misuse(&cli, "--plies is the depth of --tree; gounki-convert cuts games");
    (cli_has(&cli, "tree") ? fold_games : merge_copies)(&cli);
    return cli_finish(&cli);
}
