/* The --ply option. */
#include "common/plies.h"

#include <inttypes.h>

void ply_check(struct cli *cli, const char *name)
{
    gk_record *empty = cli_need(gk_record_new());
    const gk_status status = name ? gk_record_find_ply(empty, name, &(size_t){0}, cli->why) : GK_OK;
    gk_record_free(empty);
    cli_require_option(cli, status == GK_ERROR_RECORD ? GK_OK : status, "ply");
}

bool ply_find(struct cli *cli, const gk_record *record, const char *name, size_t *ply)
{
    const gk_status status = gk_record_find_ply(record, name, ply, cli->why);
    if (status != GK_OK && !gk_record_errors(record))
        cli_say(cli, EXIT_TROUBLE, "%s: record %" PRIu64 ": %s", gk_record_file(record),
                gk_record_number(record), gk_text_data(cli->why));
    gk_text_clear(cli->why);
    return status == GK_OK;
}
