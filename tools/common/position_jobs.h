/* What gounki-solve and gounki-analyse share. Each turns its input into jobs, which are positions
 * or games to search. It does them on several threads, and writes the results in order. */
#ifndef COMMON_POSITION_JOBS_H
#define COMMON_POSITION_JOBS_H

#include "common/pool.h"
#include "common/positions.h"
#include "output/records.h"

#include <gounki/engine.h>

struct position_job {
    gk_record *record; /* NULL for --position */
    gk_board *board;   /* NULL for a job on a whole game */
    gk_review *review; /* NULL unless gounki-analyse reviews the record */
    bool is_last;      /* it is the last job of its record, and owns the record and the review */
    const char *file;  /* NULL for a position on the command line */
    uint64_t number;   /* of the record, or of the position's line; 0 on the command line */
    size_t ply;

    gk_status status;
    gk_text *text;    /* the answer, or why there is none */
    gk_record **made; /* the records that gounki-solve has made */
    size_t made_count;
    uint64_t unsettled; /* how many of its searches ran out of nodes */
};

enum jobs_output {
    JOBS_TEXT,
    JOBS_JSON,
    JOBS_NEW_RECORDS,
    JOBS_ANNOTATED /* the records of the input, with notes added */
};

/* This must be the first member of the tool's own struct. The tool sets the first three fields. */
struct position_jobs {
    struct cli cli;
    enum jobs_output writes;
    /* Adds the jobs of a record. `job` has the record and its place, and is marked as the last. */
    void (*add_record)(void *self, struct position_job job);
    struct record_output records;
    struct pool *pool;
};

/* Gives a copy of the job, with a new, empty `text`. */
struct position_job *job_new(struct position_job job);
void job_free(struct position_job *job);
/* Appends a line with the job's position, which may have its file, record and ply before it. */
void job_put_heading(const struct position_job *job, bool has_place, gk_text *out);

/* Does the jobs of all the input. `format` is that of any records that are written. */
void jobs_run(struct position_jobs *jobs, const struct pool_tool *tool, const char *format);
/* Closes the output, frees everything, and gives the exit status. */
int jobs_finish(struct position_jobs *jobs);
/* Adds a job for the ply with this name. If the record lacks that ply, it calls jobs_put_failure()
 * and gives false. */
bool jobs_add_ply(struct position_jobs *jobs, struct position_job job, const char *name);
/* With JSON, or with text and --line-buffered, writes a line for a record that has no answer, since
 * another program may be waiting for one. */
void jobs_put_failure(struct position_jobs *jobs, const gk_record *record, const char *cause);
void jobs_put_record(struct position_jobs *jobs, gk_record *record);

#endif
