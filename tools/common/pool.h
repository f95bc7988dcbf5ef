/* Shares out jobs among threads, and takes their results back in the order of the jobs. */
#ifndef COMMON_POOL_H
#define COMMON_POOL_H

#include "common/cli.h"

struct pool_tool {
    void *self;
    /* These make and free what one thread needs for its work, such as a solver. Both may be NULL.
     */
    void *(*worker_new)(void *self);
    void (*worker_free)(void *worker);
    /* Called on any thread. */
    void (*work)(const void *self, void *worker, void *job);
    /* Called in order, on the thread that adds the jobs. */
    void (*finish)(void *self, void *job);
    /* For jobs that may take seconds, the noun that the progress line counts, such as "games". NULL
     * means that the jobs are short, and the thread that adds them also does some of them. */
    const char *unit;
};

struct pool;

/* A pool of one thread does each job at once. */
struct pool *pool_new(struct cli *cli, const struct pool_tool *tool, unsigned threads);
/* The most jobs that are unfinished when pool_add() returns. */
size_t pool_backlog(const struct pool *pool);
void pool_add(struct pool *pool, void *job);
/* Finishes every job that has been added. It accepts NULL. */
void pool_wait(struct pool *pool);
/* Finishes every job, and frees the pool. */
void pool_close(struct pool *pool);

#endif
