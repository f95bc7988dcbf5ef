/* The solver's options, for the tools that have them. */
#ifndef COMMON_SOLVING_H
#define COMMON_SOLVING_H

#include "common/cli.h"

#include <gounki/solve.h>

/* These serve as a pool's `worker_new` and `worker_free`. `self` is a struct that starts with a
 * `struct cli`. The gk_solver has --depth, --nodes, --memory and --language, and a wrong value of
 * one is misuse. */
void *solving_new(void *self);
void solving_free(void *solver);

#endif
