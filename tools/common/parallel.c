/* Runs a tool on several threads. Each takes the next block of whole records, works on it alone,
 * and leaves it in a ring; whichever thread completes the oldest block delivers all that are ready.
 * Where no block can be split off, one thread waits for the ring to empty and reads on directly. */
#include "common/runner.h"

#include <pthread.h>
#include <stdlib.h>

enum { BLOCKS_PER_THREAD = 3, PLIES_WITHOUT_BLOCKS = 100000, STACK_SIZE = 2 << 20 };

/* A record that the tool needs to see, and its share of the block's output. */
struct kept {
    gk_record *record;
    size_t start, end;
};

struct block {
    struct input *begins;   /* the file that begins with this block, or NULL */
    const char *format;     /* of that file */
    struct input_file ends; /* the file that ends with it; else its path is NULL */
    gk_text *text;
    struct kept *kept; /* the records past kept_count are spares */
    size_t kept_count, kept_capacity;
    struct totals totals;
    bool ready;
};

struct ring {
    struct run *run;
    pthread_mutex_t reading, lock;
    pthread_cond_t moved;
    struct block *blocks;
    size_t block_count;
    uint64_t taken, delivered;
    bool delivering;
};

struct worker {
    struct ring *ring;
    pthread_t thread;
    gk_reader *part;
    void *state;
};

static void wait_until_at_most(struct ring *ring, uint64_t outstanding)
{
    pthread_mutex_lock(&ring->lock);
    while (ring->taken - ring->delivered > outstanding)
        pthread_cond_wait(&ring->moved, &ring->lock);
    pthread_mutex_unlock(&ring->lock);
}

void run_wait_for_threads(struct ring *ring)
{
    wait_until_at_most(ring, 0);
}

/* Tries for a block of the open file, and notes in it if that was the file's last. */
static bool split(struct run *run, gk_reader *part, struct block *block)
{
    const gk_status status = gk_reader_split(run->reader, part);
    cli_need_status(status);
    if (status == GK_OK && gk_reader_flags(run->reader) & GK_INPUT_ENDED) {
        block->ends = (struct input_file){run->input->path, gk_reader_format(run->reader),
                                          gk_reader_flags(run->reader), false};
        inputs_close(run->input);
        run->input = NULL;
    }
    return status == GK_OK;
}

/* Gives the next block, with its text in `part`; or NULL when all is read. */
static struct block *take(struct ring *ring, gk_reader *part)
{
    struct run *run = ring->run;
    struct block *block;
    pthread_mutex_lock(&ring->reading);
    for (;;) {
        wait_until_at_most(ring, ring->block_count - 1);
        block = &ring->blocks[ring->taken % ring->block_count];
        block->begins = NULL;
        block->ends.path = NULL;
        const bool opens = !run->input;
        const gk_status status = opens ? run_open_next(run, run->why) : GK_OK;
        if (status == GK_END) {
            block = NULL;
            break;
        }
        if (status == GK_OK && opens) {
            block->begins = run->input;
            block->format = gk_reader_format(run->reader);
        }
        if (status == GK_OK && split(run, part, block)) {
            pthread_mutex_lock(&ring->lock);
            ring->taken++;
            pthread_mutex_unlock(&ring->lock);
            break;
        }
        wait_until_at_most(ring, 0);
        if (status != GK_OK) {
            run_report(run, status, run->cli->inputs->files[run->next_input - 1].path, run->why);
            continue;
        }
        if (opens)
            run_begin_file(run, block->begins, block->format);
        run_directly(run, PLIES_WITHOUT_BLOCKS);
    }
    pthread_mutex_unlock(&ring->reading);
    return block;
}

static struct kept *next_kept(struct block *block)
{
    if (block->kept_count == block->kept_capacity) {
        block->kept_capacity = block->kept_capacity * 2 + 1;
        block->kept = cli_need(realloc(block->kept, block->kept_capacity * sizeof *block->kept));
        for (size_t i = block->kept_count; i < block->kept_capacity; i++)
            block->kept[i].record = NULL;
    }
    struct kept *kept = &block->kept[block->kept_count];
    if (!kept->record)
        kept->record = cli_need(gk_record_new());
    return kept;
}

static void work_on(struct worker *worker, struct block *block)
{
    struct totals totals = {0, 0};
    gk_text_clear(block->text);
    block->kept_count = 0;
    for (struct kept *kept = next_kept(block);; kept = next_kept(block)) {
        const gk_status status = gk_reader_next(worker->part, kept->record, NULL);
        cli_need_status(status);
        if (status != GK_OK)
            break;
        totals.records += gk_record_number(kept->record) != 0;
        totals.plies += gk_record_plies(kept->record);
        const size_t start = gk_text_size(block->text);
        if (run_work(worker->ring->run, worker->state, kept->record, block->text)) {
            *kept = (struct kept){kept->record, start, gk_text_size(block->text)};
            block->kept_count++;
        }
    }
    block->totals = totals;
}

static void deliver(struct run *run, struct block *block)
{
    const char *const text = gk_text_data(block->text);
    size_t done = 0;
    if (block->begins)
        run_begin_file(run, block->begins, block->format);
    for (size_t i = 0; i < block->kept_count; i++) {
        struct kept *kept = &block->kept[i];
        if (gk_record_number(kept->record))
            gk_record_renumber(kept->record, run->number + gk_record_number(kept->record));
        run_deliver(run, NULL, text + done, kept->start - done);
        run_deliver(run, &kept->record, text + kept->start, kept->end - kept->start);
        done = kept->end;
    }
    run_deliver(run, NULL, text + done, gk_text_size(block->text) - done);
    run->number += block->totals.records;
    run->totals.records += block->totals.records;
    run->totals.plies += block->totals.plies;
    if (block->ends.path)
        run_end_file(run, &block->ends);
    run_show_progress(run);
}

static void hand_in(struct ring *ring, struct block *block)
{
    pthread_mutex_lock(&ring->lock);
    block->ready = true;
    while (!ring->delivering &&
           (block = &ring->blocks[ring->delivered % ring->block_count])->ready) {
        ring->delivering = true;
        pthread_mutex_unlock(&ring->lock);
        deliver(ring->run, block);
        pthread_mutex_lock(&ring->lock);
        ring->delivering = block->ready = false;
        ring->delivered++;
        pthread_cond_signal(&ring->moved);
    }
    pthread_mutex_unlock(&ring->lock);
}

static void *serve(void *argument)
{
    struct worker *worker = argument;
    for (struct block *block; (block = take(worker->ring, worker->part)) != NULL;) {
        work_on(worker, block);
        hand_in(worker->ring, block);
    }
    return NULL;
}

static void free_blocks(struct ring *ring)
{
    for (size_t i = 0; i < ring->block_count; i++) {
        for (size_t j = 0; j < ring->blocks[i].kept_capacity; j++)
            gk_record_free(ring->blocks[i].kept[j].record);
        free(ring->blocks[i].kept);
        gk_text_free(ring->blocks[i].text);
    }
    free(ring->blocks);
}

void run_in_parallel(struct run *run, unsigned threads)
{
    const struct tool *tool = run->tool;
    struct ring ring = {run, PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER,
                        PTHREAD_COND_INITIALIZER,
                        .block_count = (size_t)threads * BLOCKS_PER_THREAD};
    struct worker *workers = cli_need(calloc(threads, sizeof *workers));
    ring.blocks = cli_need(calloc(ring.block_count, sizeof *ring.blocks));
    for (size_t i = 0; i < ring.block_count; i++)
        ring.blocks[i].text = cli_need(gk_text_new());
    for (unsigned i = 0; i < threads; i++)
        workers[i] =
            (struct worker){.ring = &ring,
                            .part = inputs_reader(run->cli),
                            .state = tool->worker_new ? tool->worker_new(tool->self) : tool->self};

    run->ring = &ring;
    pthread_attr_t attributes;
    unsigned started = 1; /* if a thread cannot be had, the others do its share */
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    while (started < threads &&
           pthread_create(&workers[started].thread, &attributes, serve, &workers[started]) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    serve(&workers[0]);
    for (unsigned i = 1; i < started; i++)
        pthread_join(workers[i].thread, NULL);
    run->ring = NULL;

    for (unsigned i = 0; i < threads; i++) {
        gk_reader_free(workers[i].part);
        if (tool->worker_free)
            tool->worker_free(workers[i].state);
    }
    free(workers);
    free_blocks(&ring);
}
