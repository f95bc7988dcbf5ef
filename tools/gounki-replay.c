/* gounki-replay: shows the board after each ply. */
#include "common/answers.h"
#include "common/plies.h"
#include "input/run.h"
#include "replay/viewer.h"

#include <gounki/report.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct option_spec options[] = {
    {"ply", 0, "PLY", "a number, 12w, 12b, a path such as 12w/1/14b, last, or all (default)"},
    {"to", 0, "FORM", "board, position or json (default: by -o, or board)"},
    {"ascii", 0, NULL, "draw with ASCII only"},
    {"flip", 0, NULL, "show the board from the other side"},
    {"score", 0, NULL, "count a game of Go, by territory and by area"},
    {"interactive", 'i', NULL, "step through in the terminal with the arrow keys"},
    {0}};

static const struct program program = {
    "gounki-replay", "Shows the board after each ply of a record's main line.", options,
    "  gounki-replay game.gkr\n"
    "  gounki-replay --ply last --to position club.gkr\n"
    "  gounki-replay -i game.gkr\n"};

struct replay {
    struct cli cli;
    struct output *output;
    const char *ply; /* NULL for all */
    const char *form;
    unsigned flags;
    gk_record **games; /* for -i */
    size_t game_count;
};

static void show(void *self, gk_record *record)
{
    struct replay *replay = self;
    struct cli *cli = &replay->cli;
    size_t item = GK_START;
    gk_board *board = NULL;
    if (!gk_record_number(record) && !gk_record_errors(record))
        return; /* the input is blank */
    if (!replay->ply || ply_find_item(cli, record, replay->ply, &item))
        cli_need_status(gk_board_new(record, &board));
    if (!board)
        answer_missing_ply(cli, !strcmp(replay->form, "json"), record,
                           replay->ply ? replay->ply : "0");
    else if (replay->ply)
        cli_need_status(gk_board_show_item(board, item, replay->form, replay->flags, cli->text));
    for (size_t ply = 0; board && !replay->ply && ply <= gk_record_plies(record); ply++) {
        cli_need_status(gk_board_show_ply(board, ply, replay->form, replay->flags, cli->text));
        output_styled(replay->output, cli->text);
    }
    if (board || gk_text_size(cli->text)) {
        output_styled(replay->output, cli->text);
        output_next(replay->output);
    }
    gk_board_free(board);
}

static void collect(void *self, gk_record *record)
{
    struct replay *replay = self;
    gk_board *board = NULL;
    cli_need_status(gk_board_new(record, &board));
    if (!board)
        return;
    gk_board_free(board);
    CLI_ADD(replay->games, replay->game_count, run_keep(&replay->cli));
}

static void step_through(struct replay *replay)
{
    struct cli *cli = &replay->cli;
    size_t item = GK_START;
    if (!isatty(STDOUT_FILENO) || cli_has(cli, "output") || cli_has(cli, "to"))
        cli_misuse(cli, "-i needs a terminal, and cannot go with -o or --to");
    run_tool(cli, &(struct tool){replay, .take = collect});
    if (replay->game_count &&
        (!replay->ply || ply_find_item(cli, replay->games[0], replay->ply, &item)))
        viewer_run(cli, replay->games, replay->game_count, item,
                   replay->flags & ~(unsigned)GK_SHOW_COLOR);
    for (size_t i = 0; i < replay->game_count; i++)
        gk_record_free(replay->games[i]);
    free(replay->games);
}

int main(int argc, char **argv)
{
    struct replay replay = {0};
    struct cli *cli = &replay.cli;
    cli_start(cli, &program, argc, argv);
    const char *const form = cli_output_form(cli, "board");
    replay.form = cli_has(cli, "to") || !strcmp(form, "json") ? form : "board";
    if (strcmp(replay.form, "board") != 0 && strcmp(replay.form, "position") != 0 &&
        strcmp(replay.form, "json") != 0)
        cli_misuse(cli, "--to: '%s' is not known here; use board, position or json", replay.form);
    if (cli_has(cli, "ply") && strcmp(cli_value(cli, "ply"), "all") != 0)
        replay.ply = cli_value(cli, "ply");
    ply_check(cli, replay.ply);
    replay.flags = (cli_has(cli, "ascii") ? GK_SHOW_ASCII : 0) |
                   (cli_has(cli, "flip") ? GK_SHOW_FLIP : 0) |
                   (cli_has(cli, "score") ? GK_SHOW_SCORE : 0) |
                   (cli_color(cli, STDOUT_FILENO) ? GK_SHOW_COLOR : 0);
    if (cli_has(cli, "interactive")) {
        step_through(&replay);
        return cli_finish(cli);
    }
    replay.output = output_new(cli, cli_value(cli, "output"));
    run_tool(cli, &(struct tool){&replay, .take = show, .wants_empty = true});
    output_finish(replay.output);
    return cli_finish(cli);
}
