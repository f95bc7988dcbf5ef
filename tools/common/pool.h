/* Shares out searches among threads, and takes their results back in order. run_tool() shares out
 * blocks of text, which is too coarse where one position may take seconds. */
#ifndef COMMON_POOL_H
#define COMMON_POOL_H

#include "common/cli.h"

#include <gounki/solve.h>

struct pool_tool {
    void *self;
    /* On any thread, with that thread's solver. */
    void (*work)(const void *self, gk_solver *solver, void *job);
    /* In order, on the thread that calls these functions. It frees the job. */
    void (*finish)(void *self, void *job);
    const char *unit; /* what the progress line counts */
};

struct pool;

/* A pool of one thread does each job at once. */
struct pool *pool_new(struct cli *cli, const struct pool_tool *tool, unsigned threads);
void pool_add(struct pool *pool, void *job);
/* Finishes every job that has been added. */
void pool_wait(struct pool *pool);
/* The same, and gives how many positions were left unsettled. */
uint64_t pool_close(struct pool *pool);

#endif
