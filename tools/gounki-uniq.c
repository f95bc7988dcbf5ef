/* gounki-uniq: drops repeated games. A later copy may be the one to keep, so every record that is
 * the best so far is spooled. So is a copy that may have something which the best one lacks. */
#include "common/groups.h"
#include "common/guard.h"
#include "common/run.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct option_spec options[] = {
    {"moves-only", 0, NULL, "ignore the players, the date and the round"},
    {"repeated", 'd', NULL, "only list each copy's file:line, and the kept one's"},
    {"to", 0, "FORMAT", "write this format, not the records as they came"},
    {0}};

static const struct program program = {
    "gounki-uniq", "Drops repeated games, and keeps the copy with the most annotation.", options,
    "  gounki-uniq -o all.gkr archive/\n"
    "  gounki-uniq -d club.gkr club.pgn\n"
    "  gounki-uniq --moves-only engine.gkr\n"};

/* What tells which game a record is, and so must survive its copies. */
static const char *const identity[] = {"white", "black", "date", "round", "result"};

struct game {
    uint64_t kept;           /* the place of its best record; with -d, of that one's file:line */
    uint8_t given, kept_has; /* a bit for each key of the identity that any copy gives; that one */
};

struct uniq {
    struct cli cli;
    struct groups groups;
    struct game *games;
    size_t capacity;
    uint64_t *listed; /* with -d, the place of every record's file:line */
    size_t listed_count, listed_capacity;
    bool lists, replaces_input;
};

static struct game *find_game(struct uniq *uniq, gk_record *record, bool *best)
{
    const size_t known = uniq->groups.count, group = groups_find(&uniq->groups, record, best);
    if (group == uniq->capacity) {
        uniq->capacity += uniq->capacity / 2 + 64;
        uniq->games = cli_need(realloc(uniq->games, uniq->capacity * sizeof *uniq->games));
    }
    if (group == known)
        uniq->games[group] = (struct game){0};
    return &uniq->games[group];
}

static void list_record(void *self, gk_record *record, const char *text, size_t size)
{
    struct uniq *uniq = self;
    bool best;
    char *name = NULL;
    (void)text, (void)size;
    struct game *game = find_game(uniq, record, &best);
    if (asprintf(&name, "%s:%" PRIu64, gk_record_file(record), gk_record_line(record)) < 0)
        cli_need(NULL);
    if (uniq->listed_count == uniq->listed_capacity) {
        uniq->listed_capacity += uniq->listed_capacity / 2 + 64;
        uniq->listed =
            cli_need(realloc(uniq->listed, uniq->listed_capacity * sizeof *uniq->listed));
    }
    const uint64_t place = uniq->listed[uniq->listed_count++] =
        spool_put(uniq->groups.spool, &(struct spooled){(uint64_t)(game - uniq->games),
                                                        .text = name, .size = strlen(name)});
    game->kept = best ? place : game->kept;
    free(name);
    cli_diagnose(&uniq->cli, record);
}

static void list_copies(struct uniq *uniq)
{
    static const char between[] = ": a copy of ";
    struct output *output = uniq->groups.records.output;
    for (size_t i = 0; i < uniq->listed_count; i++) {
        struct spooled entry = spool_get(uniq->groups.spool, uniq->listed[i]);
        if (uniq->games[entry.link].kept == uniq->listed[i])
            continue;
        output_write(output, entry.text, entry.size);
        output_write(output, between, strlen(between));
        entry = spool_get(uniq->groups.spool, uniq->games[entry.link].kept);
        output_write(output, entry.text, entry.size);
        output_write(output, "\n", 1);
    }
}

static void keep_record(void *self, gk_record *record, const char *text, size_t size)
{
    struct uniq *uniq = self;
    bool best;
    uint8_t has = 0;
    (void)text, (void)size;
    struct game *game = find_game(uniq, record, &best);
    for (size_t i = 0; i < sizeof identity / sizeof *identity && !cli_has(&uniq->cli, "moves-only");
         i++)
        has |= (uint8_t)((gk_record_value(record, identity[i]) != NULL) << i);
    if (best || uniq->replaces_input || has & ~game->given) {
        const uint64_t place =
            groups_add(&uniq->groups, (size_t)(game - uniq->games), record, best);
        if (best)
            *game = (struct game){place, game->given, has};
    }
    game->given |= has;
    cli_diagnose(&uniq->cli, record);
}

static void write_kept(struct uniq *uniq, size_t group)
{
    struct groups *groups = &uniq->groups;
    const struct game *game = &uniq->games[group];
    const bool lacks = game->given != game->kept_has;
    const size_t count = lacks || uniq->replaces_input ? groups_list(groups, group) : 1;
    unsigned gains = 0;
    gk_status status =
        count > 1 ? groups_merge(groups, game->kept, count, GK_MERGE_HEADER_ONLY, &gains) : GK_OK;
    if (uniq->replaces_input && gains & GK_GAIN_ANNOTATION)
        cli_say(&uniq->cli, EXIT_TROUBLE,
                "%s:%" PRIu64
                ": a copy of this game has annotation that it lacks; gounki-merge keeps it all",
                gk_record_file(groups->first), gk_record_line(groups->first));
    if (status == GK_OK && lacks)
        status = groups_write_merged(groups);
    if (status != GK_OK && !cli_has(&uniq->cli, "quiet"))
        cli_say(&uniq->cli, EXIT_WELL,
                "%s:%" PRIu64 ": warning: this game takes nothing from its copies: %s",
                gk_record_file(groups->first), gk_record_line(groups->first),
                gk_text_data(uniq->cli.why));
    gk_text_clear(uniq->cli.why);
    if (status != GK_OK || !lacks)
        spool_write(groups->spool, game->kept, &groups->records);
    groups->altered |= status != GK_OK || gains & GK_GAIN_ANNOTATION;
}

int main(int argc, char **argv)
{
    struct uniq uniq = {0};
    struct cli *cli = &uniq.cli;
    cli_start(cli, &program, argc, argv);
    uniq.lists = cli_has(cli, "repeated");
    groups_open(&uniq.groups, cli, uniq.lists ? "source" : records_filter_format(cli));
    if (uniq.lists)
        output_refuse_inputs(uniq.groups.records.output);
    uniq.replaces_input = inputs_include(cli, cli_value(cli, "output"));
    run_tool(cli, &(struct tool){&uniq, .deliver = uniq.lists ? list_record : keep_record,
                                 .own_diagnostics = true});
    if (uniq.lists)
        list_copies(&uniq);
    for (size_t group = 0; !uniq.lists && group < uniq.groups.count; group++)
        write_kept(&uniq, group);
    groups_close(&uniq.groups);
    free(uniq.games);
    free(uniq.listed);
    return cli_finish(cli);
}
