/* gounki-moves: lists legal moves, counts sequences of them, and plays random games. */
#include "common/plies.h"
#include "common/records.h"
#include "common/run.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { DEEPEST = 64 };

static const struct option_spec options[] = {
    {"ply", 0, "PLY", "where in the record: a number, 12w, 12b or last (default)"},
    {"position", 0, "STRING", "this position, and read no record"},
    {"perft", 0, "N", "count the sequences of exactly N moves"},
    {"divide", 0, NULL, "split that count by first move"},
    {"random", 0, "N", "write N random whole games"},
    {"seed", 0, "S", "for the random games (default 1)"},
    {"spelling", 0, "NAME|FILE", "how to spell the moves (default standard)"},
    {0}};

static const struct program program = {
    "gounki-moves", "Lists the legal moves at the end of a record, at a ply, or in a position.",
    options,
    "  gounki-moves --ply 12b game.gkr\n"
    "  gounki-moves --position 's7/8/8/8/8/8/3(SC)4/8 w 1' --perft 3\n"
    "  gounki-moves --random 1000 --seed 7 > generated.gkr\n"};

struct moves {
    struct cli cli;
    struct record_output records;
    gk_text *text;
    unsigned depth;
    uint64_t games, seed;
};

static void put_count(struct moves *moves, const char *before, uint64_t count)
{
    char line[48];
    const int size = snprintf(line, sizeof line, "%s%" PRIu64, before, count);
    cli_need_status(gk_text_append(moves->text, line, (size_t)size));
}

static void end_line(struct moves *moves)
{
    cli_need_status(gk_text_append(moves->text, "\n", 1));
    output_text(moves->records.output, moves->text);
}

static void list(struct moves *moves, gk_board *board, bool divides)
{
    const gk_move *legal;
    size_t count;
    cli_need_status(gk_board_moves(board, &legal, &count));
    for (size_t i = 0; i < count; i++) {
        uint64_t sequences;
        cli_need_status(gk_board_spell(board, legal[i], moves->cli.spelling, moves->text));
        if (divides) {
            cli_need_status(gk_board_move(board, legal[i]));
            cli_need_status(gk_board_perft(board, moves->depth - 1, &sequences));
            gk_board_undo(board);
            put_count(moves, " ", sequences);
        }
        end_line(moves);
    }
}

/* Writes the game in moves->text again, in the format and the spelling that were asked for. */
static void rewrite(struct moves *moves)
{
    gk_reader *reader = cli_need(gk_reader_new());
    gk_record *record = cli_need(gk_record_new());
    cli_need_status(gk_reader_open_memory(reader, gk_text_data(moves->text),
                                          gk_text_size(moves->text), "-", NULL));
    cli_need_status(gk_reader_next(reader, record, NULL));
    gk_text_clear(moves->text);
    const gk_status status = gk_writer_write(moves->records.writer, record, moves->text);
    cli_need_status(status);
    if (status != GK_OK)
        cli_misuse(&moves->cli, "%s cannot hold a game of %s", moves->records.format,
                   gk_record_game(record));
    gk_record_free(record);
    gk_reader_free(reader);
}

static void answer(struct moves *moves, gk_board *board)
{
    const struct cli *cli = &moves->cli;
    uint64_t sequences;
    for (uint64_t i = 0; i < moves->games; i++) {
        cli_need_status(gk_board_random_game(board, &moves->seed, moves->text));
        if (cli->spelling || strcmp(moves->records.format, "gkr") != 0)
            rewrite(moves);
        records_put(&moves->records, gk_text_data(moves->text), gk_text_size(moves->text), 0);
        gk_text_clear(moves->text);
        output_next(moves->records.output);
    }
    if (cli_has(cli, "random"))
        return;
    if (cli_has(cli, "perft") && !cli_has(cli, "divide")) {
        cli_need_status(gk_board_perft(board, moves->depth, &sequences));
        put_count(moves, "", sequences);
        end_line(moves);
    } else {
        list(moves, board, cli_has(cli, "divide"));
    }
    output_next(moves->records.output);
}

static void deliver(void *self, gk_record *record, const char *text, size_t size)
{
    struct moves *moves = self;
    struct cli *cli = &moves->cli;
    const char *const name = cli_has(cli, "ply") ? cli_value(cli, "ply") : "last";
    gk_board *board = NULL;
    size_t ply;
    (void)text, (void)size;
    /* A wrong record has no end to list moves at, but its earlier plies stand. */
    if ((gk_record_errors(record) && strcmp(name, "last") == 0) ||
        !ply_find(cli, record, name, &ply))
        return;
    cli_need_status(gk_board_new(record, &board));
    if (board) {
        cli_need_status(gk_board_seek_ply(board, ply));
        answer(moves, board);
    }
    gk_board_free(board);
}

int main(int argc, char **argv)
{
    struct moves moves = {0};
    struct cli *cli = &moves.cli;
    cli_start(cli, &program, argc, argv);
    moves.depth = (unsigned)cli_number(cli, "perft", cli_has(cli, "divide"), DEEPEST, 0);
    moves.games = cli_number(cli, "random", 0, UINT64_MAX, 0);
    moves.seed = cli_number(cli, "seed", 0, UINT64_MAX, 1);
    if (cli_has(cli, "divide") && !cli_has(cli, "perft"))
        cli_misuse(cli, "--divide needs --perft");
    if (cli_has(cli, "random") && cli_has(cli, "perft"))
        cli_misuse(cli, "--random cannot go with --perft");
    if (cli_has(cli, "position") && (cli->path_count || cli_has(cli, "ply")))
        cli_misuse(cli, "--position cannot go with files or --ply");
    ply_check(cli, cli_value(cli, "ply"));
    const char *const format = cli_has(cli, "random") ? cli_output_format(cli) : NULL;
    records_open(&moves.records, cli, format ? format : "gkr");
    moves.text = cli_need(gk_text_new());
    if (cli_has(cli, "position") ||
        (cli_has(cli, "random") && !cli->path_count && !cli_has(cli, "ply"))) {
        gk_board *board;
        cli_require(
            cli,
            gk_board_parse(cli_value(cli, "game"), cli_value(cli, "position"), &board, cli->why),
            NULL);
        answer(&moves, board);
        gk_board_free(board);
    } else {
        run_tool(cli, &(struct tool){&moves, .deliver = deliver});
    }
    records_close(&moves.records, cli->status == EXIT_WELL);
    gk_text_free(moves.text);
    return cli_finish(cli);
}
