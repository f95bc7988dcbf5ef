/* The inside of run_tool(): what its sequential and its parallel halves share. */
#ifndef INPUT_RUNNER_H
#define INPUT_RUNNER_H

#include "input/run.h"
#include "output/guard.h"

struct run {
    struct cli *cli;
    const struct tool *tool;

    /* The state of reading. */
    gk_reader *reader;
    struct input_cursor cursor;
    void *worker;
    gk_record *spare;
    gk_text *text, *rest, *why;
    struct pool *pool; /* while there are several threads */

    /* The state of delivering, which may be some blocks behind. */
    uint64_t number; /* of the file's last record so far */
    struct totals totals;
    gk_record **delivered; /* where the record in `deliver` is held */
    bool reads_directly;   /* that record came straight from `reader` */
    bool shows_progress;
    int64_t last_progress; /* by clock_ms() */
};

/* Opens the next input, unless one is open. Gives false when none is left. */
bool run_open_input(struct run *run);
/* Closes the open input, which has been read. Some of its records may still await delivery. */
void run_close_input(struct run *run);
/* Starts to deliver an input, unless its delivery has begun. */
void run_begin_file(struct run *run, struct input *input);
/* Ends the input that is being delivered. */
void run_end_file(struct run *run);
/* Reads and delivers records of the open input, up to about this many plies or its end. */
void run_directly(struct run *run, uint64_t plies);
/* Calls the tool's `work`, and tells whether the record must be delivered. */
bool run_work(const struct run *run, void *worker, gk_record *record, gk_text *out);
/* Passes a record and its output to the tool. `record` may be NULL, and `*record` is NULL
 * afterwards if the tool kept the record. */
void run_deliver(struct run *run, gk_record **record, const char *text, size_t size);
void run_show_progress(struct run *run);

/* parallel.c: reads all the input that is left, on several threads. */
void run_in_parallel(struct run *run, unsigned threads);

#endif
