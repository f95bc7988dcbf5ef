/* gounki-analyse: judges every move of a game, or ranks the moves of a position. */
#include "analyse/analysis_output.h"
#include "common/plies.h"
#include "input/run.h"

#include <inttypes.h>
#include <strings.h>

static const struct option_spec options[] = {
    {"ply", 0, "PLY", "rank the moves there: a number, 12w, 12w/1/14b or last"},
    {"position", 0, "STRING", "rank the moves here, or with - on each line of input"},
    {"lines", 0, "N", "how many moves to rank (default 3)"},
    {"nodes", 0, "N", "the effort for a position (default 1000000)"},
    {"to", 0, "FORM", "json; for games a format such as gkr, for positions text"},
    {"language", 0, "NAME|FILE", "en, fr or de (default: the header's language, or en)"},
    {"spelling", 0, "NAME|FILE", "how to spell the moves, except in JSON (default standard)"},
    {0}};

static const struct program program = {
    "gounki-analyse", "Judges every move of a game, or ranks the moves of a position.", options,
    "  gounki-analyse --nodes 20000 game.gkr -o analysed.gkr\n"
    "  gounki-analyse --ply 23 --lines 5 game.gkr\n"
    "  gounki-analyse --nodes 5000 --to json game.gkr | jq 'select(.judgement)'\n"};

struct analyse {
    struct position_jobs jobs;
    gk_engine *engine; /* gives the language of the annotations */
};

static void *new_engine(void *self)
{
    struct cli *cli = self;
    gk_engine *engine = cli_need(gk_engine_new());
    gk_engine_set(engine, "lines", "3", NULL);
    CLI_PASS(cli, gk_engine_set, engine, "nodes lines language");
    return engine;
}

static void free_engine(void *engine)
{
    gk_engine_free(engine);
}

static void work(const void *self, void *engine, void *task)
{
    const struct position_jobs *jobs = self;
    struct position_job *job = task;
    const gk_ranking *ranking;
    if (job->review)
        job->status = gk_review_search(job->review, job->ply, engine);
    if (!job->board || (job->status = gk_engine_rank(engine, job->board, &ranking, job->text)))
        return;
    if (jobs->writes == JOBS_JSON)
        put_ranking_json(job, ranking);
    else
        put_ranking_text(job, ranking, jobs->cli.spelling);
    job->status = gk_text_status(job->text);
}

static void put_game(struct analyse *analyse, const struct position_job *job)
{
    struct position_jobs *jobs = &analyse->jobs;
    if (jobs->writes == JOBS_ANNOTATED) {
        if (job->review)
            cli_check(&jobs->cli,
                      gk_review_annotate(job->review, analyse->engine, job->record, jobs->cli.why),
                      job->file);
        jobs_put_record(jobs, job->record);
    } else if (!job->review || !gk_record_plies(job->record)) {
        jobs_put_failure(jobs, job->record,
                         job->review ? "the game has no moves" : gk_text_data(job->text));
    } else {
        put_review_json(job, jobs->cli.text);
        output_text(jobs->records.output, jobs->cli.text);
    }
}

static void finish(void *self, void *task)
{
    struct position_jobs *jobs = self;
    struct position_job *job = task;
    struct output *output = jobs->records.output;
    const enum exit_status failure = job->status == GK_ERROR_RECORD ? EXIT_WRONG : EXIT_TROUBLE;
    cli_need_status(job->status);
    if (job->status != GK_OK && job->board && job->file && jobs->writes == JOBS_JSON) {
        put_error_json(job, jobs->cli.text);
        output_text(output, jobs->cli.text);
    } else if (job->status != GK_OK && job->board && job->record) {
        jobs_put_failure(jobs, job->record, gk_text_data(job->text));
    }
    if (job->status != GK_OK && !job->file) {
        cli_misuse(&jobs->cli, "%s", gk_text_data(job->text));
    } else if (job->status != GK_OK) {
        cli_say(&jobs->cli, failure, "%s: record %" PRIu64 ": %s", job->file, job->number,
                gk_text_data(job->text));
    } else if (job->board) {
        if (jobs->writes == JOBS_TEXT && !output_is_fresh(output))
            output_write(output, "\n", 1);
        output_text(output, job->text);
    }
    if (job->is_last && !job->board)
        put_game(self, job);
    if (job->is_last)
        output_next(output);
    job_free(job);
}

static void rank_ply(void *self, struct position_job job)
{
    struct position_jobs *jobs = self;
    if (!jobs_add_ply(jobs, job, cli_value(&jobs->cli, "ply")))
        output_next(jobs->records.output);
}

/* A record that cannot be reviewed still gets one job, so that it is written in its turn. */
static void review_game(void *self, struct position_job job)
{
    struct position_jobs *jobs = self;
    struct position_job *last = job_new(job);
    run_keep(&jobs->cli);
    if (!gk_record_errors(job.record))
        last->status = gk_review_new(job.record, &last->review, last->text);
    job.review = last->review;
    job.is_last = false;
    for (; job.review && job.ply < gk_record_plies(job.record); job.ply++)
        pool_add(jobs->pool, job_new(job));
    last->ply = job.ply;
    pool_add(jobs->pool, last);
}

/* Gives the format of the records that are written, if any are. */
static const char *choose_output(struct position_jobs *jobs)
{
    struct cli *cli = &jobs->cli;
    const bool ranks = cli_has(cli, "position") || cli_has(cli, "ply");
    positions_check(cli);
    if (cli_has(cli, "lines") && !ranks)
        cli_misuse(cli, "--lines ranks the moves of one position, so it needs --ply or --position");
    ply_check(cli, cli_value(cli, "ply"));
    const char *const to = cli_value(cli, "to");
    const bool is_text = ranks && to && !strcasecmp(to, "text");
    if (ranks && to && !is_text && strcasecmp(to, "json") != 0)
        cli_misuse(cli, "--to: a ranking cannot be written as '%s'; use text or json", to);
    const char *const format = is_text ? "gkr" : cli_output_format(cli, "gkr");
    jobs->add_record = ranks ? rank_ply : review_game;
    jobs->writes = ranks ? JOBS_TEXT : JOBS_ANNOTATED;
    if (!strcasecmp(format, "json"))
        jobs->writes = JOBS_JSON;
    return jobs->writes == JOBS_ANNOTATED ? format : "gkr";
}

int main(int argc, char **argv)
{
    struct analyse analyse = {0};
    cli_start(&analyse.jobs.cli, &program, argc, argv);
    const char *const format = choose_output(&analyse.jobs);
    analyse.engine = new_engine(&analyse);
    jobs_run(&analyse.jobs,
             &(struct pool_tool){&analyse, new_engine, free_engine, work, finish, "positions"},
             format);
    gk_engine_free(analyse.engine);
    return jobs_finish(&analyse.jobs);
}
