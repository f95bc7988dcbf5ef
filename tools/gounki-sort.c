/* gounki-sort: puts records in the order of their header keys. */
#include "input/run.h"
#include "output/spool.h"

#include <gounki/archive.h>

static const struct option_spec options[] = {
    {"by", 0, "KEY,...", "header keys, or plies (default: date,round)"},
    {"reverse", 'r', NULL, "the greatest first; missing values stay last"},
    {"to", 0, "FORMAT", "write this format, not the records as they came"},
    {0}};

static const struct program program = {
    "gounki-sort", "Sorts records by their header keys or their length.", options,
    "  gounki-sort -o club.gkr club.gkr\n"
    "  gounki-sort --by event,round archive/\n"
    "  gounki-sort -r --by plies club.pgn\n"};

struct sort {
    struct cli cli;
    struct record_output records;
    struct spool *spool;
    const char *by;
    gk_text *key;
    bool reverse;
};

static void take(void *self, gk_record *record)
{
    struct sort *sort = self;
    struct record_output *records = &sort->records;
    gk_text_clear(sort->key);
    /* The key is taken after rendering, which may cut a wrong record short at its error. */
    records_render(records, record);
    cli_need_status(gk_record_sort_key(record, sort->by, sort->reverse, sort->key, NULL));
    cli_diagnose(&sort->cli, record);
    if (!gk_text_size(sort->cli.text)) {
        records_miss(records, record);
        return;
    }
    spool_put_keyed(sort->spool, sort->key, record, sort->cli.text);
    if (records_copies(records, record))
        spool_put_rest(sort->spool);
}

int main(int argc, char **argv)
{
    struct sort sort = {.key = cli_need(gk_text_new())};
    struct cli *cli = &sort.cli;
    cli_start(cli, &program, argc, argv);
    sort.by = cli_has(cli, "by") ? cli_value(cli, "by") : "date,round";
    sort.reverse = cli_has(cli, "reverse");
    gk_record *empty = cli_need(gk_record_new());
    cli_require_option(cli, gk_record_sort_key(empty, sort.by, false, sort.key, cli->why), "by");
    gk_record_free(empty);
    records_open(&sort.records, cli, records_filter_format(cli));
    sort.spool = spool_new(cli);
    run_tool(cli, &(struct tool){&sort, .take = take, .own_diagnostics = true});
    for (size_t i = 0, count = spool_sort(sort.spool); i < count; i++)
        spool_write(sort.spool, spool_place(sort.spool, i), &sort.records);
    records_close(&sort.records);
    spool_free(sort.spool);
    gk_text_free(sort.key);
    return cli_finish(cli);
}
