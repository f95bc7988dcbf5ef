/* The --ply option. */
#include "common/plies.h"

#include <inttypes.h>

void ply_check(struct cli *cli, const char *name)
{
    gk_record *empty = cli_need(gk_record_new());
    const gk_status status =
        name ? gk_record_find_item(empty, name, &(size_t){0}, cli->why) : GK_OK;
    gk_record_free(empty);
    cli_require_option(cli, status == GK_ERROR_RECORD ? GK_OK : status, "ply");
}

static bool was_found(struct cli *cli, const gk_record *record, gk_status status)
{
    if (status != GK_OK && !gk_record_errors(record))
        cli_say(cli, EXIT_TROUBLE, "%s: record %" PRIu64 ": %s", gk_record_file(record),
                gk_record_number(record), gk_text_data(cli->why));
    gk_text_clear(cli->why);
    return status == GK_OK;
}

bool ply_find(struct cli *cli, const gk_record *record, const char *name, size_t *ply)
{
    return was_found(cli, record, gk_record_find_ply(record, name, ply, cli->why));
}

bool ply_find_item(struct cli *cli, const gk_record *record, const char *name, size_t *item)
{
    return was_found(cli, record, gk_record_find_item(record, name, item, cli->why));
}
