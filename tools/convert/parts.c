/* The parts of a record that --plies and --split-variations ask for. */
#include "convert/parts.h"

#include "output/guard.h"

#include <gounki/archive.h>
#include <stdlib.h>
#include <string.h>

static void parse_range(struct parts *parts, const char *range)
{
    char *const dash = strchr(parts->first = cli_need(strdup(range)), '-');
    if (dash)
        *dash = '\0';
    parts->last = !dash ? parts->first : dash[1] ? dash + 1 : "last";
    const char *const first = dash == parts->first ? "1" : parts->first;
    char *first_end, *last_end;
    const bool runs_back = strtoull(first, &first_end, 10) > strtoull(parts->last, &last_end, 10) &&
                           last_end > parts->last && !*first_end == !*last_end;
    if (gk_record_find_ply(parts->cut, first, &(size_t){0}, NULL) == GK_ERROR_ARGUMENT ||
        gk_record_find_ply(parts->cut, parts->last, &(size_t){0}, NULL) == GK_ERROR_ARGUMENT ||
        runs_back)
        cli_misuse(parts->cli, "--plies: '%s' is not a range such as 1-20, 25-last or 12w-15b",
                   range);
}

bool parts_open(struct parts *parts, struct cli *cli)
{
    *parts = (struct parts){cli, .splits = cli_has(cli, "split-variations"),
                            .builder = cli_need(gk_builder_new()), .cut = cli_need(gk_record_new()),
                            .line = cli_need(gk_record_new())};
    if (cli_has(cli, "plies"))
        parse_range(parts, cli_value(cli, "plies"));
    return parts->first || parts->splits;
}

void parts_close(struct parts *parts)
{
    free(parts->first);
    gk_builder_free(parts->builder);
    gk_record_free(parts->cut);
    gk_record_free(parts->line);
}

/* Copies the range of --plies into `parts->cut`. The range stops early if the game does. */
static bool cut(struct parts *parts, const gk_record *record)
{
    struct cli *cli = parts->cli;
    size_t first = 0, last;
    if (*parts->first && strcmp(parts->first, "1") != 0 &&
        !cli_check_record(cli, gk_record_find_ply(record, parts->first, &first, cli->why), record))
        return false;
    if (gk_record_find_ply(record, parts->last, &last, NULL) != GK_OK)
        last = gk_record_plies(record);
    if (first > 1 || last < gk_record_plies(record))
        guard_lose(cli, LOSS_DROPPED);
    return cli_check_record(
        cli, gk_record_cut(record, first ? first : 1, last, parts->builder, parts->cut, cli->why),
        record);
}

/* Copies the line of play that starts at `item` into `parts->line`. */
static bool extract(struct parts *parts, const gk_record *record, size_t item)
{
    struct cli *cli = parts->cli;
    const gk_status status = gk_record_extract(record, item, parts->builder, parts->line, cli->why);
    if (status != GK_END)
        return cli_check_record(cli, status, record);
    guard_lose(cli, LOSS_DROPPED);
    cli_remark(cli, record, "warning: %s, so it is left out [lossy]", gk_text_data(cli->why));
    gk_text_clear(cli->why);
    return false;
}

bool parts_write(struct parts *parts, const gk_record *record,
                 bool (*write)(void *self, gk_record *part), void *self)
{
    if (parts->first && !cut(parts, record))
        return true;
    if (!parts->splits)
        return write(self, parts->cut);
    if (parts->first) {
        record = parts->cut;
        cli_diagnose(parts->cli, record);
    }
    if (!extract(parts, record, GK_START))
        return true;
    bool written = write(self, parts->line);
    for (size_t item = 0; written && item < gk_record_items(record); item++)
        if (gk_item_type(record, item) == GK_ITEM_OPEN && extract(parts, record, item))
            written = write(self, parts->line);
    return written;
}
