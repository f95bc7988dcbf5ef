/* Runs the jobs of gounki-solve and gounki-analyse, and writes what their outputs have in common.
 */
#include "common/position_jobs.h"

#include "common/answers.h"
#include "common/plies.h"
#include "input/run.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

struct position_job *job_new(struct position_job job)
{
    struct position_job *copy = cli_need(malloc(sizeof *copy));
    *copy = job;
    copy->text = cli_need(gk_text_new());
    return copy;
}

void job_free(struct position_job *job)
{
    for (size_t i = 0; i < job->made_count; i++)
        gk_record_free(job->made[i]);
    free(job->made);
    gk_text_free(job->text);
    gk_board_free(job->board);
    if (job->is_last) {
        gk_review_free(job->review);
        gk_record_free(job->record);
    }
    free(job);
}

void job_put_heading(const struct position_job *job, bool has_place, gk_text *out)
{
    if (has_place) {
        cli_need_status(gk_text_append_visible(out, job->file));
        cli_append(out, ": record %" PRIu64 ", ply %zu: ", job->number, job->ply);
    }
    cli_need_status(gk_board_position(job->board, out));
    cli_put(out, "\n");
}

void jobs_put_failure(struct position_jobs *jobs, const gk_record *record, const char *cause)
{
    if (jobs->writes == JOBS_TEXT || jobs->writes == JOBS_JSON)
        answer_none(&jobs->cli, jobs->writes == JOBS_JSON, record, cause);
    output_text(jobs->records.output, jobs->cli.text);
}

void jobs_put_record(struct position_jobs *jobs, gk_record *record)
{
    struct record_output *records = &jobs->records;
    const bool is_input = jobs->writes == JOBS_ANNOTATED;
    size_t known = 0;
    while (gk_record_diagnostic(record, known))
        known++;
    records_render(records, record);
    if (is_input || gk_record_diagnostic(record, known))
        cli_diagnose(&jobs->cli, record);
    if (gk_text_size(jobs->cli.text))
        records_put_text(records, jobs->cli.text, gk_record_seam(record));
    if (is_input && gk_record_errors(record) &&
        !strcasecmp(records->format, gk_record_format(record)))
        run_copy_rest(&jobs->cli, records->output);
}

bool jobs_add_ply(struct position_jobs *jobs, struct position_job job, const char *name)
{
    struct cli *cli = &jobs->cli;
    if (job.number && (job.board = ply_board(cli, job.record, name, &job.ply))) {
        run_keep(cli);
        pool_add(jobs->pool, job_new(job));
        return true;
    }
    pool_wait(jobs->pool);
    gk_record_find_item(job.record, name, &(size_t){0}, cli->why);
    jobs_put_failure(jobs, job.record, gk_text_data(cli->why));
    gk_text_clear(cli->why);
    return false;
}

static void take_position(void *self, const struct given_position *position)
{
    struct position_jobs *jobs = self;
    struct position_job job = {.is_last = true, .file = position->file, .number = position->number};
    cli_need_status(gk_board_copy(position->board, &job.board));
    pool_add(jobs->pool, job_new(job));
    pool_wait(jobs->pool);
}

static void take_record(void *self, gk_record *record)
{
    struct position_jobs *jobs = self;
    const bool is_wrong = gk_record_errors(record) > 0;
    jobs->add_record(jobs,
                     (struct position_job){record, .is_last = true, .file = gk_record_file(record),
                                           .number = gk_record_number(record)});
    /* A record past the size limit has unread text, which must be copied before the reader moves
     * on. */
    if (is_wrong)
        pool_wait(jobs->pool);
}

void jobs_run(struct position_jobs *jobs, const struct pool_tool *tool, const char *format)
{
    struct cli *cli = &jobs->cli;
    const bool reads_records = !cli_has(cli, "position");
    const bool annotates = jobs->writes == JOBS_ANNOTATED, is_json = jobs->writes == JOBS_JSON;
    jobs->pool = pool_new(cli, tool, reads_records ? run_threads(cli) : 1);
    records_open(&jobs->records, cli, format);
    if (!annotates)
        output_declare(jobs->records.output, HOLDS_REPORT);
    struct output *answers = jobs->writes == JOBS_NEW_RECORDS ? NULL : jobs->records.output;
    if (reads_records)
        run_tool(cli,
                 &(struct tool){jobs, .take = take_record, .pool = jobs->pool, .one_thread = true,
                                .own_diagnostics = annotates, .wants_empty = is_json});
    else
        positions_run(cli, &(struct position_tool){jobs, take_position, answers, is_json});
    pool_close(jobs->pool);
}

int jobs_finish(struct position_jobs *jobs)
{
    if (jobs->cli.status != EXIT_WELL)
        guard_lose_from_all(&jobs->cli);
    records_close(&jobs->records);
    return cli_finish(&jobs->cli);
}
