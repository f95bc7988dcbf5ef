/* The jobs wait in a ring. Threads start as they are needed. */
#include "common/pool.h"

#include "common/solving.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { RING = 1024, JOBS_A_THREAD = 16, PROGRESS_EVERY_S = 1 };

struct worker {
    struct pool *pool;
    pthread_t thread;
    gk_solver *solver;
};

struct pool {
    struct cli *cli;
    struct pool_tool tool;
    pthread_mutex_t lock;
    pthread_cond_t has_job, has_result;
    struct {
        void *job;
        bool done;
    } ring[RING];
    uint64_t added, taken, finished;
    bool closing, shows_progress;
    bool is_prompt; /* no result may wait for more input */
    time_t start, last_progress;
    unsigned most_workers, worker_count;
    struct worker workers[];
};

struct pool *pool_new(struct cli *cli, const struct pool_tool *tool, unsigned threads)
{
    struct pool *pool = cli_need(calloc(1, sizeof *pool + threads * sizeof *pool->workers));
    pool->cli = cli;
    pool->tool = *tool;
    pool->most_workers = threads;
    pool->is_prompt = cli_has(cli, "line-buffered");
    pool->shows_progress = !cli_has(cli, "quiet") && isatty(STDERR_FILENO);
    pool->start = pool->last_progress = time(NULL);
    pool->workers[0].solver = solving_new(cli);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_job, NULL);
    pthread_cond_init(&pool->has_result, NULL);
    return pool;
}

static void *serve(void *self)
{
    const struct worker *worker = self;
    struct pool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    while (pool->taken < pool->added || !pool->closing) {
        if (pool->taken == pool->added) {
            pthread_cond_wait(&pool->has_job, &pool->lock);
            continue;
        }
        const size_t slot = pool->taken++ % RING;
        pthread_mutex_unlock(&pool->lock);
        pool->tool.work(pool->tool.self, worker->solver, pool->ring[slot].job);
        pthread_mutex_lock(&pool->lock);
        pool->ring[slot].done = true;
        pthread_cond_signal(&pool->has_result);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void start_worker(struct pool *pool)
{
    struct worker *worker = &pool->workers[pool->worker_count];
    worker->pool = pool;
    if (!worker->solver)
        worker->solver = solving_new(pool->cli);
    const int error = pthread_create(&worker->thread, NULL, serve, worker);
    if (error)
        cli_misuse(pool->cli, "a thread cannot be started: %s", strerror(error));
    pool->worker_count++;
}

static void show_progress(struct pool *pool)
{
    const time_t now = time(NULL);
    if (!pool->shows_progress || now - pool->start <= PROGRESS_EVERY_S ||
        (pool->cli->progress_shown && now == pool->last_progress))
        return;
    pool->last_progress = now;
    pool->cli->progress_shown = true;
    fprintf(stderr, "\r%s: %" PRIu64 " %s done in %.0f s\033[K", pool->cli->program->name,
            pool->finished, pool->tool.unit, difftime(now, pool->start));
}

/* Finishes the jobs that are done, and waits for more until only so many are left. */
static void collect(struct pool *pool, uint64_t most_left)
{
    pthread_mutex_lock(&pool->lock);
    while (pool->finished < pool->added) {
        const size_t slot = pool->finished % RING;
        if (pool->ring[slot].done) {
            pthread_mutex_unlock(&pool->lock);
            pool->tool.finish(pool->tool.self, pool->ring[slot].job);
            pthread_mutex_lock(&pool->lock);
            pool->finished++;
        } else if (pool->added - pool->finished > most_left) {
            show_progress(pool);
            const struct timespec until = {.tv_sec = time(NULL) + 1 + PROGRESS_EVERY_S};
            pthread_cond_timedwait(&pool->has_result, &pool->lock, &until);
        } else {
            break;
        }
    }
    pthread_mutex_unlock(&pool->lock);
}

void pool_add(struct pool *pool, void *job)
{
    if (pool->most_workers == 1 && !pool->shows_progress) {
        pool->tool.work(pool->tool.self, pool->workers[0].solver, job);
        pool->tool.finish(pool->tool.self, job);
        return;
    }
    if (pool->worker_count < pool->most_workers)
        start_worker(pool);
    pthread_mutex_lock(&pool->lock);
    const size_t slot = pool->added++ % RING;
    pool->ring[slot].job = job;
    pool->ring[slot].done = false;
    pthread_cond_signal(&pool->has_job);
    pthread_mutex_unlock(&pool->lock);
    const uint64_t ahead = pool->is_prompt ? 0 : (uint64_t)(pool->most_workers - 1) * JOBS_A_THREAD;
    collect(pool, ahead < RING ? ahead : RING - 1);
}

void pool_wait(struct pool *pool)
{
    collect(pool, 0);
}

uint64_t pool_close(struct pool *pool)
{
    uint64_t unsettled = 0;
    collect(pool, 0);
    cli_clear_progress(pool->cli);
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->has_job);
    pthread_mutex_unlock(&pool->lock);
    for (unsigned i = 0; i < pool->most_workers && pool->workers[i].solver; i++) {
        if (i < pool->worker_count)
            pthread_join(pool->workers[i].thread, NULL);
        unsettled += gk_solver_unsettled(pool->workers[i].solver);
        gk_solver_free(pool->workers[i].solver);
    }
    pthread_mutex_destroy(&pool->lock);
    pthread_cond_destroy(&pool->has_job);
    pthread_cond_destroy(&pool->has_result);
    free(pool);
    return unsettled;
}
