/* A pool of threads. Its jobs wait in a ring buffer, and its threads start as they are needed. */
#include "common/pool.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    /* Long jobs differ much in length, so more of them must wait to keep every thread busy. */
    SHORT_JOBS_A_THREAD = 3,
    LONG_JOBS_A_THREAD = 16,
    PROGRESS_EVERY_S = 1,
    STACK_SIZE = 2 << 20
};

struct pool_worker {
    struct pool *pool;
    pthread_t thread;
    void *state;
};

struct job_slot {
    void *job;
    bool done;
};

struct pool {
    struct cli *cli;
    struct pool_tool tool;
    pthread_mutex_t lock;
    pthread_cond_t has_job, has_result;
    struct job_slot *ring;
    size_t ring_size;
    uint64_t added, taken, finished;
    bool closing, shows_progress;
    time_t start, last_progress;
    unsigned most_workers, worker_count;
    struct pool_worker workers[]; /* the first is the thread that adds the jobs */
};

static struct pool_worker make_worker(struct pool *pool)
{
    const struct pool_tool *tool = &pool->tool;
    return (struct pool_worker){pool,
                                .state = tool->worker_new ? tool->worker_new(tool->self) : NULL};
}

static void release_worker(const struct pool_worker *worker)
{
    if (worker->pool->tool.worker_free)
        worker->pool->tool.worker_free(worker->state);
}

struct pool *pool_new(struct cli *cli, const struct pool_tool *tool, unsigned threads)
{
    const bool shows_progress = tool->unit && !cli_has(cli, "quiet") && isatty(STDERR_FILENO);
    /* With long jobs, the first thread stays free to pass on results and to show the progress. */
    const unsigned workers = threads + (tool->unit && (threads > 1 || shows_progress));
    const size_t ring_size = !tool->unit ? threads * SHORT_JOBS_A_THREAD
                             : cli_has(cli, "line-buffered")
                                 ? 1
                                 : (threads - 1) * LONG_JOBS_A_THREAD + 1;
    struct pool *pool = cli_need(calloc(1, sizeof *pool + workers * sizeof *pool->workers));
    *pool = (struct pool){cli,
                          *tool,
                          PTHREAD_MUTEX_INITIALIZER,
                          PTHREAD_COND_INITIALIZER,
                          PTHREAD_COND_INITIALIZER,
                          cli_need(calloc(ring_size, sizeof *pool->ring)),
                          ring_size,
                          .shows_progress = shows_progress,
                          .start = time(NULL),
                          .most_workers = workers,
                          .worker_count = 1};
    pool->workers[0] = make_worker(pool);
    return pool;
}

size_t pool_backlog(const struct pool *pool)
{
    return pool->ring_size - 1;
}

/* Does the oldest waiting job. The caller holds the lock, which is released during the work. */
static void do_next_job(const struct pool_worker *worker)
{
    struct pool *pool = worker->pool;
    struct job_slot *slot = &pool->ring[pool->taken++ % pool->ring_size];
    pthread_mutex_unlock(&pool->lock);
    pool->tool.work(pool->tool.self, worker->state, slot->job);
    pthread_mutex_lock(&pool->lock);
    slot->done = true;
    pthread_cond_signal(&pool->has_result);
}

static void *serve(void *self)
{
    const struct pool_worker *worker = self;
    struct pool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing)
        if (pool->taken < pool->added)
            do_next_job(worker);
        else
            pthread_cond_wait(&pool->has_job, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* If the system has no more threads to give, those that are running do all the work. */
static void start_worker(struct pool *pool)
{
    struct pool_worker *worker = &pool->workers[pool->worker_count];
    *worker = make_worker(pool);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    if (pthread_create(&worker->thread, &attributes, serve, worker) == 0) {
        pool->worker_count++;
    } else {
        release_worker(worker);
        pool->most_workers = pool->worker_count;
    }
    pthread_attr_destroy(&attributes);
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

/* Passes done jobs to the tool's `finish` in order, and works or waits until at most `most_left`
 * jobs are unfinished. */
static void collect(struct pool *pool, uint64_t most_left)
{
    const bool shares_work = !pool->tool.unit || pool->worker_count == 1;
    pthread_mutex_lock(&pool->lock);
    while (pool->finished < pool->added) {
        const struct job_slot *oldest = &pool->ring[pool->finished % pool->ring_size];
        if (oldest->done) {
            pthread_mutex_unlock(&pool->lock);
            pool->tool.finish(pool->tool.self, oldest->job);
            pthread_mutex_lock(&pool->lock);
            pool->finished++;
        } else if (pool->added - pool->finished <= most_left) {
            break;
        } else if (shares_work && pool->taken < pool->added) {
            if (pool->added - pool->taken > 1)
                pthread_cond_signal(&pool->has_job);
            do_next_job(&pool->workers[0]);
        } else {
            show_progress(pool);
            const struct timespec until = {.tv_sec = time(NULL) + 1 + PROGRESS_EVERY_S};
            pthread_cond_timedwait(&pool->has_result, &pool->lock, &until);
        }
    }
    pthread_mutex_unlock(&pool->lock);
}

void pool_add(struct pool *pool, void *job)
{
    if (pool->worker_count < pool->most_workers)
        start_worker(pool);
    pthread_mutex_lock(&pool->lock);
    pool->ring[pool->added++ % pool->ring_size] = (struct job_slot){job, false};
    /* Waking a thread can cost more than a short job does, so it is woken for several at once. */
    if (pool->tool.unit || pool->added - pool->taken > SHORT_JOBS_A_THREAD)
        pthread_cond_signal(&pool->has_job);
    pthread_mutex_unlock(&pool->lock);
    collect(pool, pool_backlog(pool));
}

void pool_wait(struct pool *pool)
{
    if (pool)
        collect(pool, 0);
}

void pool_close(struct pool *pool)
{
    collect(pool, 0);
    cli_clear_progress(pool->cli);
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->has_job);
    pthread_mutex_unlock(&pool->lock);
    for (unsigned i = 0; i < pool->worker_count; i++) {
        if (i)
            pthread_join(pool->workers[i].thread, NULL);
        release_worker(&pool->workers[i]);
    }
    free(pool->ring);
    free(pool);
}
