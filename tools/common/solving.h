/* The solver's options, for the tools that have them. */
#ifndef COMMON_SOLVING_H
#define COMMON_SOLVING_H

#include "common/cli.h"

#include <gounki/solve.h>

/* A solver with --depth, --nodes, --memory and --language, if given. A wrong value is misuse. */
gk_solver *solving_new(struct cli *cli);

#endif
