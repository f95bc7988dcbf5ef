/* gounki-check: validates records. Its result is their diagnostics. */
#include "common/solving.h"
#include "input/articles.h"
#include "input/inputs.h"
#include "input/run.h"

#include <gounki/repair.h>
#include <gounki/report.h>
#include <gounki/tables.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const struct option_spec options[] = {
    {"to", 0, "FORM", "text, json, github, sarif or junit (default: by -o)"},
    {"board", 0, NULL, "show the position at each error"},
    {"strict", 0, NULL, "let warnings fail too"},
    {"ignore", 0, "CODE,...", "leave these diagnostics out"},
    {"explain", 0, "CODE", "say what a code means, and read nothing"},
    {"schema", 0, "FILE", "also check headers against a club's own rules"},
    {"tournament", 0, NULL, "also compare the results and score sheets of all the inputs"},
    {"prove", 0, NULL, "also prove the win that each puzzle claims"},
    {"nodes", 0, "N", "give up on a puzzle after N (default 50000000 in Gounki)"},
    {"memory", 0, "SIZE", "for each thread's table, in MiB or with K, M or G (default 64)"},
    {"allow-outside", 0, NULL, "let an article use files outside its folder"},
    {0}};

static const struct program program = {
    "gounki-check", "Validates the syntax, header, moves and result of game records.", options,
    "  gounki-check club.gkr\n"
    "  gounki-check --strict --ignore move-number archive/\n"
    "  gounki-check --to json club.gkr | jq -r .code\n"};

/* A listed result that was read before its score sheet. It is reported last. */
struct waiting_result {
    gk_record *record;
    size_t game;
};

struct check {
    struct cli cli;
    struct output *output;
    gk_report *report;
    struct pool *proofs;       /* with --prove */
    gk_tournament *tournament; /* with --tournament */
    struct waiting_result *waiting;
    size_t waiting_count;
    bool lists_every_record, lists_fixes;
    struct totals in_articles;
};

static void *new_repair(void *self)
{
    (void)self;
    return cli_need(gk_repair_new());
}

static void free_repair(void *repair)
{
    gk_repair_free(repair);
}

static bool work(const void *self, void *repair, gk_record *record, gk_text *out)
{
    const struct check *check = self;
    (void)out;
    if (gk_record_diagnostic(record, 0))
        cli_need_status(gk_repair_hint(repair, record));
    if (gk_record_diagnostic(record, 0) && check->lists_fixes)
        cli_need_status(gk_record_find_fixes(record));
    return check->lists_every_record || check->tournament ||
           (check->proofs && (gk_record_claim(record) || gk_record_meta(record, "stipulation")));
}

static void prove(const void *self, void *solver, void *record)
{
    (void)self;
    cli_need_status(gk_solver_prove(solver, record, GK_ERROR));
}

static void report(struct check *check, const gk_record *record)
{
    cli_need_status(gk_report_add(check->report, record, check->cli.text));
    output_styled(check->output, check->cli.text);
}

/* Takes over a record that has been proved, or that needs no proof. */
static void take_record(void *self, void *record)
{
    struct check *check = self;
    size_t game = GK_NO_GAME;
    if (check->tournament)
        cli_need_status(gk_tournament_check(check->tournament, record, &game));
    if (game != GK_NO_GAME) {
        CLI_ADD(check->waiting, check->waiting_count, (struct waiting_result){record, game});
        return;
    }
    report(check, record);
    gk_record_free(record);
}

static void report_waiting_results(struct check *check)
{
    for (size_t i = 0; i < check->waiting_count; i++) {
        gk_record *record = check->waiting[i].record;
        cli_need_status(
            gk_tournament_check_sheet(check->tournament, record, check->waiting[i].game));
        report(check, record);
        gk_record_free(record);
    }
    free(check->waiting);
}

static void take(void *self, gk_record *record)
{
    struct check *check = self;
    if (check->proofs)
        pool_add(check->proofs, run_keep(&check->cli));
    else if (check->tournament)
        take_record(check, run_keep(&check->cli));
    else
        report(check, record);
}

static void add_failure(void *self, const char *path, const char *cause)
{
    struct check *check = self;
    pool_wait(check->proofs);
    cli_need_status(gk_report_add_failure(check->report, path, cause, check->cli.text));
    output_text(check->output, check->cli.text);
}

static void take_article(void *self, gk_article *article)
{
    struct check *check = self;
    uint64_t games, plies;
    output_admit_all(&check->cli);
    for (size_t i = 0; gk_article_report(article, i); i++)
        report(check, gk_article_report(article, i));
    gk_article_count(article, &games, &plies);
    check->in_articles.records += games;
    check->in_articles.plies += plies;
}

static void explain(struct check *check, const char *code)
{
    const char *const meaning = gk_code_explain(code);
    if (!meaning)
        cli_misuse(&check->cli, "--explain: there is no code '%s'; see gounki-diagnostics(7)",
                   code);
    cli_append(check->cli.text, "%s: %s\n", code, meaning);
    output_text(check->output, check->cli.text);
}

static const char *form_of_path(const char *path)
{
    static const char *const forms[][2] = {
        {".json", "json"}, {".jsonl", "json"}, {".sarif", "sarif"}, {".xml", "junit"}};
    const char *const dot = path ? strrchr(path, '.') : NULL;
    for (size_t i = 0; dot && i < sizeof forms / sizeof *forms; i++)
        if (!strcasecmp(dot, forms[i][0]))
            return forms[i][1];
    return "text";
}

static void set_up_report(struct check *check)
{
    struct cli *cli = &check->cli;
    const char *const form =
        cli_has(cli, "to") ? cli_value(cli, "to") : form_of_path(cli_value(cli, "output"));
    cli_require_option(cli, gk_report_set(check->report, "to", form, cli->why), "to");
    gk_report_set(check->report, "color", cli_color(cli, STDOUT_FILENO) ? "yes" : "no", NULL);
    CLI_PASS_EACH(cli, gk_report_set, check->report, "board strict ignore");
    if (!is_listed(form, "text json"))
        output_allow_trouble(check->output);
    const bool answers = cli_has(cli, "line-buffered") && !cli_has(cli, "tournament");
    gk_report_set(check->report, "answers", answers ? "yes" : "no", NULL);
    check->lists_every_record = answers || !strcasecmp(form, "junit");
    check->lists_fixes = is_listed(form, "json sarif");
}

static void put_count(gk_text *out, uint64_t count, const char *singular, const char *plural)
{
    cli_append(out, "%s%" PRIu64 " %s", gk_text_size(out) ? ", " : "", count,
               count == 1 ? singular : plural);
}

int main(int argc, char **argv)
{
    struct check check = {0};
    struct cli *cli = &check.cli;
    cli_start(cli, &program, argc, argv);
    check.output = output_new_report(cli);
    if (cli_has(cli, "explain")) {
        explain(&check, cli_value(cli, "explain"));
        output_close(check.output, true);
        return cli_finish(cli);
    }
    check.report = cli_need(gk_report_new());
    set_up_report(&check);
    const struct pool_tool prover = {&check, solving_new, solving_free,
                                     prove,  take_record, "puzzles"};
    if (cli_has(cli, "prove"))
        check.proofs = pool_new(cli, &prover, run_threads(cli));
    else if (cli_has(cli, "nodes") || cli_has(cli, "memory"))
        cli_misuse(cli, "--%s needs --prove", cli_has(cli, "nodes") ? "nodes" : "memory");
    if (cli_has(cli, "tournament"))
        check.tournament = cli_need(gk_tournament_new());
    cli->inputs->takes_found_articles = true;
    articles_take(cli, check.proofs ? "yes" : "no", take_article, &check);
    struct totals totals =
        run_tool(cli, &(struct tool){&check, new_repair, free_repair, .work = work,
                                     .pool = check.proofs, .take = take, .failure = add_failure,
                                     .own_diagnostics = true, .wants_empty = true});
    if (check.proofs)
        pool_close(check.proofs);
    report_waiting_results(&check);
    totals.records += check.in_articles.records;
    totals.plies += check.in_articles.plies;
    cli_need_status(gk_report_finish(check.report, cli->text));
    output_styled(check.output, cli->text);
    output_close(check.output, true);

    const uint64_t errors = gk_report_count(check.report, GK_ERROR),
                   warnings = gk_report_count(check.report, GK_WARNING);
    put_count(cli->text, totals.records, "record", "records");
    put_count(cli->text, totals.plies, "ply", "plies");
    put_count(cli->text, errors, "error", "errors");
    put_count(cli->text, warnings, "warning", "warnings");
    if (cli->inputs->passed_over)
        put_count(cli->text, cli->inputs->passed_over, "file passed over", "files passed over");
    if (!cli_has(cli, "quiet"))
        fprintf(stderr, "%s\n", gk_text_data(cli->text));
    if (errors || (warnings && cli_has(cli, "strict")))
        cli_raise(cli, EXIT_WRONG);
    gk_tournament_free(check.tournament);
    gk_report_free(check.report);
    return cli_finish(cli);
}
