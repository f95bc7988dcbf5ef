/* gounki-solve: proves wins, annotates games and finds puzzles. */
#include "common/answers.h"
#include "common/plies.h"
#include "common/position_jobs.h"
#include "common/solving.h"
#include "input/run.h"
#include "solve/seen.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

static const struct option_spec options[] = {
    {"ply", 0, "PLY", "where in each record: a number, 12w, 12w/1/14b, last or all"},
    {"position", 0, "STRING", "this position, or with - one on each line of input"},
    {"depth", 0, "N", "look for a win in up to N of the winner's actions (default 4)"},
    {"nodes", 0, "N", "give up on a position after N (default 50000000 in Gounki)"},
    {"memory", 0, "SIZE", "for each thread's table, in MiB or with K, M or G (default 64)"},
    {"to", 0, "FORM", "text, json, or a format of records such as gkr (default: by -o)"},
    {"annotate", 0, NULL, "write each game with its turning points"},
    {"puzzles", 0, NULL, "write the puzzles that are found in the games"},
    {"language", 0, "NAME|FILE", "en, fr or de (default: the header's language, or en)"},
    {"spelling", 0, "NAME|FILE", "how to spell the moves, except in JSON (default standard)"},
    {0}};

static const struct program program = {
    "gounki-solve", "Proves forced wins, marks the turning points of games, and finds puzzles.",
    options,
    "  gounki-solve --ply 26 game.gkr\n"
    "  gounki-solve --annotate game.gkr -o annotated.gkr\n"
    "  gounki-solve --puzzles club.gkr | gounki-book --puzzles 2x3 -o puzzles.pdf\n"};

struct solve {
    struct position_jobs jobs;
    bool finds_puzzles;
    struct seen_puzzles seen;
    uint64_t unsettled; /* the searches that ran out of nodes */
};

static gk_status put_json(struct position_job *job, gk_solver *solver)
{
    gk_text *out = job->text;
    const gk_solution *solution;
    const gk_status status = gk_solver_solve(solver, job->board, &solution, out);
    if (status != GK_OK)
        return status;
    answer_begin_position(out, job->file, job->number, job->ply, job->board);
    gk_json_ordinal(out, "win_in", solution->win_in);
    answer_add_moves(out, "keys", job->board, NULL, solution->keys, solution->key_count);
    answer_add_moves(out, "line", job->board, NULL, solution->line, solution->line_count);
    gk_json_bool(out, "complete", solution->complete);
    answer_end(out, job->record, NULL);
    return GK_OK;
}

static gk_record *make_record(struct position_job *job)
{
    return CLI_ADD(job->made, job->made_count, cli_need(gk_record_new()));
}

static gk_status find_puzzles(struct position_job *job, gk_solver *solver)
{
    const size_t *plies;
    size_t count;
    gk_status status = gk_solver_find_puzzles(solver, job->record, &plies, &count, job->text);
    for (size_t i = 0; i < count && status == GK_OK; i++)
        status = gk_solver_puzzle(solver, job->record, plies[i], make_record(job), job->text);
    return status;
}

/* This runs on any thread, so it prints nothing. */
static void work(const void *self, void *solver, void *task)
{
    const struct solve *solve = self;
    struct position_job *job = task;
    const uint64_t unsettled = gk_solver_unsettled(solver);
    if (solve->jobs.writes == JOBS_TEXT)
        job->status =
            gk_solver_describe(solver, job->board, solve->jobs.cli.spelling, job->text, job->text);
    else if (solve->jobs.writes == JOBS_JSON)
        job->status = put_json(job, solver);
    else if (solve->jobs.writes == JOBS_ANNOTATED)
        job->status = gk_solver_annotate(solver, job->record, job->text);
    else if (solve->finds_puzzles)
        job->status = find_puzzles(job, solver);
    else
        job->status = gk_solver_record(solver, job->board, make_record(job), job->text);
    job->unsettled = gk_solver_unsettled(solver) - unsettled;
}

static void put_answer(struct position_jobs *jobs, struct position_job *job)
{
    struct output *output = jobs->records.output;
    const bool has_heading = jobs->writes == JOBS_TEXT && job->file;
    if (has_heading && job->record && !output_is_fresh(output))
        output_write(output, "\n", 1);
    if (has_heading)
        job_put_heading(job, job->record != NULL, jobs->cli.text);
    output_text(output, jobs->cli.text);
    output_text(output, job->text);
    if (has_heading && !job->record)
        output_write(output, "\n", 1);
    output_next(output);
}

/* A numbered output moves on to its next file only if the failure has got a line. */
static void end_failure(struct position_jobs *jobs)
{
    if (!output_is_fresh(jobs->records.output))
        output_next(jobs->records.output);
}

static void put_failure(struct position_jobs *jobs, const gk_record *record, const char *cause)
{
    jobs_put_failure(jobs, record, cause);
    end_failure(jobs);
}

static void finish(void *self, void *done)
{
    struct solve *solve = self;
    struct position_jobs *jobs = &solve->jobs;
    struct position_job *job = done;
    cli_need_status(job->status);
    solve->unsettled += job->unsettled;
    if (job->status == GK_OK && (jobs->writes == JOBS_TEXT || jobs->writes == JOBS_JSON))
        put_answer(jobs, job);
    else if (job->status != GK_OK && !job->record)
        cli_misuse(&jobs->cli, "%s", gk_text_data(job->text));
    else if (job->status != GK_OK && job->is_last && !gk_record_errors(job->record))
        cli_say(&jobs->cli, EXIT_TROUBLE, "%s: record %" PRIu64 ": %s", job->file, job->number,
                gk_text_data(job->text));
    if (job->status != GK_OK && job->is_last)
        put_failure(jobs, job->record, gk_text_data(job->text));
    for (size_t i = 0; i < job->made_count && job->status == GK_OK; i++)
        if (!solve->finds_puzzles || seen_add(&solve->seen, job->made[i])) {
            jobs_put_record(jobs, job->made[i]);
            output_next(jobs->records.output);
        }
    if (jobs->writes == JOBS_ANNOTATED) {
        jobs_put_record(jobs, job->record);
        output_next(jobs->records.output);
    }
    job_free(job);
}

static void add_every_ply(struct position_jobs *jobs, struct position_job job)
{
    gk_board *board;
    cli_need_status(gk_board_new(job.record, &board));
    size_t count = board ? gk_record_plies(job.record) + 1 : 0;
    if (board) {
        cli_need_status(gk_board_seek_ply(board, count - 1));
        count -= gk_board_winner(board) != GK_NOBODY;
    }
    if (!count) {
        gk_board_free(board);
        pool_wait(jobs->pool);
        put_failure(jobs, job.record, "the game is over");
        return;
    }
    run_keep(&jobs->cli);
    for (; job.ply < count; job.ply++) {
        cli_need_status(gk_board_seek_ply(board, job.ply));
        job.is_last = job.ply + 1 == count;
        job.board = board; /* the last job takes it over, and the others get copies */
        if (!job.is_last)
            cli_need_status(gk_board_copy(board, &job.board));
        pool_add(jobs->pool, job_new(job));
    }
}

static void add_record(void *self, struct position_job job)
{
    struct solve *solve = self;
    struct position_jobs *jobs = &solve->jobs;
    const char *const name = cli_value(&jobs->cli, "ply");
    const char *const usual = gk_record_meta(job.record, "position") ? "0" : "last";
    if (!job.number) {
        pool_wait(jobs->pool);
        put_failure(jobs, job.record, "it holds no record");
    } else if (jobs->writes == JOBS_ANNOTATED || solve->finds_puzzles) {
        run_keep(&jobs->cli);
        pool_add(jobs->pool, job_new(job));
    } else if (name && !strcmp(name, "all")) {
        add_every_ply(jobs, job);
    } else if (!jobs_add_ply(jobs, job, name ? name : usual)) {
        end_failure(jobs);
    }
}

/* Gives the format of the records that are written, if any are. */
static const char *choose_output(struct solve *solve)
{
    struct position_jobs *jobs = &solve->jobs;
    struct cli *cli = &jobs->cli;
    const bool annotates = cli_has(cli, "annotate");
    solve->finds_puzzles = cli_has(cli, "puzzles");
    if (annotates && solve->finds_puzzles)
        cli_misuse(cli, "--annotate cannot go with --puzzles");
    if ((annotates || solve->finds_puzzles) && (cli_has(cli, "position") || cli_has(cli, "ply")))
        cli_misuse(cli, "--%s goes through whole games, so it cannot go with --position or --ply",
                   annotates ? "annotate" : "puzzles");
    positions_check(cli);
    jobs->writes = annotates ? JOBS_ANNOTATED : JOBS_NEW_RECORDS;
    if (annotates || solve->finds_puzzles)
        return cli_output_format(cli, "gkr");
    const char *const form = cli_output_form(cli, "text");
    if (!strcasecmp(form, "text"))
        jobs->writes = JOBS_TEXT;
    else if (!strcasecmp(form, "json"))
        jobs->writes = JOBS_JSON;
    else if (!(gk_format_flags(form) & GK_FORMAT_WRITE))
        cli_misuse(cli, "--to: '%s' is not known here; use text, json or a format such as gkr",
                   form);
    return jobs->writes == JOBS_NEW_RECORDS ? form : "gkr";
}

int main(int argc, char **argv)
{
    struct solve solve = {.jobs.add_record = add_record};
    struct cli *cli = &solve.jobs.cli;
    cli_start(cli, &program, argc, argv);
    const char *const format = choose_output(&solve), *const ply = cli_value(cli, "ply");
    const char *const unit =
        cli_has(cli, "annotate") || solve.finds_puzzles ? "games" : "positions";
    if (ply && strcmp(ply, "all") != 0)
        ply_check(cli, ply);
    jobs_run(&solve.jobs,
             &(struct pool_tool){&solve, solving_new, solving_free, work, finish, unit}, format);
    if (solve.unsettled && !cli_has(cli, "quiet"))
        cli_say(cli, EXIT_WELL,
                "warning: %" PRIu64
                " search%s ran out of nodes and left something unproved; --nodes allows more",
                solve.unsettled, solve.unsettled == 1 ? "" : "es");
    seen_release(&solve.seen);
    return jobs_finish(&solve.jobs);
}
