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
    gk_reader *part;        /* the reader of the block's share of the input */
    struct input *begins;   /* the file that begins with this block, or NULL */
    const char *format;     /* the format of `begins` */
    struct input_file ends; /* the file that ends with this block; if none does, its path is NULL */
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
    const gk_status status = gk_reader_split(run->reader, block->part);
    cli_need_status(status);
    block->ends.path = NULL;
    if (status == GK_OK && gk_reader_flags(run->reader) & GK_INPUT_ENDED) {
        block->ends = (struct input_file){run->input->path, gk_reader_format(run->reader),
                                          gk_reader_flags(run->reader), false};
        inputs_close(run->input);
        run->input = NULL;
    }
    return status == GK_OK;
}

/* Fills in the next block. Gives false when all the input has been read. */
static bool fill_block(struct run *run, struct block *block)
{
    for (;;) {
        const bool opens = !run->input;
        const gk_status status =
            opens ? inputs_next(&run->cursor, &run->reader, &run->input, run->why) : GK_OK;
        if (status == GK_END)
            return false;
        block->begins = opens ? run->input : NULL;
        block->format = block->begins ? gk_reader_format(run->reader) : NULL;
        if (status == GK_OK && split(run, block))
            return true;
        pool_wait(run->pool);
        if (status != GK_OK) {
            run_report(run, status, run->cursor.name);
            continue;
        }
        if (opens)
            run_begin_file(run, block->begins, block->format);
        run_directly(run, PLIES_WITHOUT_BLOCKS);
    }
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
        const gk_status status = gk_reader_next(block->part, kept->record, NULL);
        cli_need_status(status);
        if (status != GK_OK)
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

static void *worker_new(struct cli *cli, void *run)
{
    const struct tool *tool = ((const struct run *)run)->tool;
    (void)cli;
    return tool->worker_new ? tool->worker_new(tool->self) : NULL;
}

static void worker_free(void *run, void *worker)
{
    const struct tool *tool = ((const struct run *)run)->tool;
    if (tool->worker_free)
        tool->worker_free(worker);
}

void run_in_parallel(struct run *run, unsigned threads)
{
    const struct pool_tool tool = {run, worker_new, worker_free, work_on, deliver, NULL};
    run->pool = pool_new(run->cli, &tool, threads);
    const size_t count = pool_backlog(run->pool) + 1;
    struct block *blocks = cli_need(calloc(count, sizeof *blocks));
    for (size_t i = 0; fill_block(run, &blocks[i]); i = (i + 1) % count)
        pool_add(run->pool, &blocks[i]);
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
