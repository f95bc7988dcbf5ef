/* gounki-replay -i: steps through records in the terminal. */
#ifndef REPLAY_VIEWER_H
#define REPLAY_VIEWER_H

#include "common/cli.h"

/* Opens the first record at this item. Each record must have a board. `flags` are gk_show_flag. */
void viewer_run(struct cli *cli, gk_record *const *records, size_t count, size_t item,
                unsigned flags);

#endif
