/* The --ply option. */
#include "common/plies.h"

#include <string.h>

void ply_check(struct cli *cli, const char *name)
{
    gk_record *empty = cli_need(gk_record_new());
    const gk_status status =
        name ? gk_record_find_item(empty, name, &(size_t){0}, cli->why) : GK_OK;
    gk_record_free(empty);
    cli_require_option(cli, status == GK_ERROR_RECORD ? GK_OK : status, "ply");
}

bool ply_find_item(struct cli *cli, const gk_record *record, const char *name, size_t *item)
{
    if (gk_record_errors(record))
        return gk_record_find_item(record, name, item, NULL) == GK_OK;
    return cli_check_record(cli, gk_record_find_item(record, name, item, cli->why), record);
}

gk_board *ply_board(struct cli *cli, const gk_record *record, const char *name, size_t *ply)
{
    gk_board *board = NULL;
    size_t item = GK_START;
    if (!(gk_record_errors(record) && !strcmp(name, "last")) &&
        ply_find_item(cli, record, name, &item))
        cli_need_status(gk_board_new(record, &board));
    if (board)
        cli_need_status(gk_board_seek_item(board, item));
    *ply = item == GK_START ? 0 : gk_item_ply(record, item);
    return board;
}
