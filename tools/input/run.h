/* Runs a tool over the records of all its inputs, in order, on one thread or several. */
#ifndef INPUT_RUN_H
#define INPUT_RUN_H

#include "common/pool.h"
#include "output/output.h"

/* Every function is optional. A tool with only `take` gets each record, in order. */
struct tool {
    void *self;
    /* These make and free what one thread needs for `work`. */
    void *(*worker_new)(void *self);
    void (*worker_free)(void *worker);
    /* Called on any thread, in any order. It appends the record's output, and tells whether
     * `deliver` needs the record itself. A record with diagnostics is always delivered. The
     * record's number is not final yet. */
    bool (*work)(const void *self, void *worker, gk_record *record, gk_text *out);
    /* Called in order, one call at a time, with the output of `work`. `record` is NULL for the
     * output of records that were not needed. The record may be changed, and is reused after the
     * call. */
    void (*deliver)(void *self, gk_record *record, const char *text, size_t size);
    /* Called in order, before and after each input that could be opened. */
    void (*begin)(void *self, const struct input *file);
    void (*end)(void *self, const struct input *file);
    /* Replaces `deliver` in a tool that has no output from `work`. What is said of `deliver` below
     * holds for `take` too. */
    void (*take)(void *self, gk_record *record);
    /* Called in order for an input that could not be read as asked, after the error is printed. */
    void (*failure)(void *self, const char *path, const char *cause);
    /* A pool to which the tool adds jobs, or NULL. Its jobs are finished before a wait for input.
     */
    struct pool *pool;
    /* The tool prints the diagnostics itself. Otherwise they are printed before `deliver` is
     * called. */
    bool own_diagnostics;
    /* Never call `work` on another thread, so that a record's number is final in it. */
    bool one_thread;
    /* Deliver also the record numbered 0 that stands for an input with none. */
    bool wants_empty;
    /* Pass on also the records that --record does not pick. */
    bool wants_unselected;
};

struct totals {
    uint64_t records, plies;
};

struct totals run_tool(struct cli *cli, const struct tool *tool);
/* Finishes all pending work and flushes the outputs. It takes the `struct cli`. */
void run_before_waiting(void *cli);
/* How many threads -j asks for. */
unsigned run_threads(struct cli *cli);

/* To be called from `deliver`. The caller takes the record over, and must free it. */
gk_record *run_keep(struct cli *cli);
/* To be called from `deliver`, once the record's source is written. If the record is past the size
 * limit, each call gives the next piece of the text that was not read. It then gives NULL. */
const gk_text *run_next_rest(struct cli *cli);
/* Writes all that run_next_rest() gives. */
void run_copy_rest(struct cli *cli, struct output *output);

#endif
