/* Runs a tool on several threads. The first thread cuts the input into blocks of whole records and
 * gives them to a pool. Where no block can be cut off, that thread waits for the pool and then
 * handles the next records itself. */
#include "input/runner.h"

#include <stdlib.h>

enum { PLIES_WITHOUT_BLOCKS = 100000 };

/* A record that the tool needs to see, and where its output is in the block's text. */
struct kept {
    gk_record *record;
    size_t start, end;
};

struct block {
    gk_reader *part; /* the reader of the block's share of the input */
    struct input *input;
    bool is_last; /* its input ends with it */
    gk_text *text;
    struct kept *kept; /* the records from kept_count up to made_count are spare, for reuse */
    size_t kept_count, made_count;
    struct totals totals;
};

/* Tries to cut a block off the open file, and notes in the block whether it is the file's last. */
static bool split(struct run *run, struct block *block)
{
    if (!block->part) {
        block->part = inputs_reader(run->cli);
        block->text = cli_need(gk_text_new());
    }
    if (cli_need_status(gk_reader_split(run->reader, block->part)) != GK_OK)
        return false;
    block->input = run->cursor.open;
    block->is_last = gk_reader_flags(run->reader) & GK_INPUT_ENDED;
    if (block->is_last)
        run_close_input(run);
    return true;
}

static struct kept *next_kept(struct block *block)
{
    if (block->kept_count == block->made_count)
        CLI_ADD(block->kept, block->made_count, (struct kept){0});
    struct kept *kept = &block->kept[block->kept_count];
    if (!kept->record)
        kept->record = cli_need(gk_record_new());
    return kept;
}

static void work_on(const void *run, void *worker, void *job)
{
    struct block *block = job;
    struct totals totals = {0, 0};
    gk_text_clear(block->text);
    block->kept_count = 0;
    for (struct kept *kept = next_kept(block);; kept = next_kept(block)) {
        if (cli_need_status(gk_reader_next(block->part, kept->record, NULL)) != GK_OK)
            break;
        totals.records += gk_record_number(kept->record) != 0;
        totals.plies += gk_record_plies(kept->record);
        const size_t start = gk_text_size(block->text);
        if (run_work(run, worker, kept->record, block->text)) {
            *kept = (struct kept){kept->record, start, gk_text_size(block->text)};
            block->kept_count++;
        }
    }
    block->totals = totals;
}

static void deliver(void *self, void *job)
{
    struct run *run = self;
    struct block *block = job;
    const char *const text = gk_text_data(block->text);
    size_t done = 0;
    run_begin_file(run, block->input);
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
    if (block->is_last)
        run_end_file(run);
    run_show_progress(run);
}

static void *worker_new(void *run)
{
    const struct tool *tool = ((const struct run *)run)->tool;
    return tool->worker_new ? tool->worker_new(tool->self) : NULL;
}

void run_in_parallel(struct run *run, unsigned threads)
{
    const struct pool_tool tool = {run, worker_new, run->tool->worker_free, work_on, deliver, NULL};
    run->pool = pool_new(run->cli, &tool, threads);
    const size_t count = pool_backlog(run->pool) + 1;
    struct block *blocks = cli_need(calloc(count, sizeof *blocks));
    for (size_t added = 0; run_open_input(run);)
        if (split(run, &blocks[added % count])) {
            pool_add(run->pool, &blocks[added++ % count]);
        } else {
            pool_wait(run->pool);
            run_directly(run, PLIES_WITHOUT_BLOCKS);
        }
    pool_close(run->pool);
    run->pool = NULL;
    for (struct block *block = blocks; block < blocks + count; block++) {
        for (size_t i = 0; i < block->made_count; i++)
            gk_record_free(block->kept[i].record);
        free(block->kept);
        gk_text_free(block->text);
        gk_reader_free(block->part);
    }
    free(blocks);
}
