/* Makes the folders that outputs go in. */
#ifndef CONVERT_FOLDERS_H
#define CONVERT_FOLDERS_H

#include "common/cli.h"

/* Makes each folder on the way to this file. A failure exits 2. */
void make_folders_for(struct cli *cli, const char *file);

#endif
