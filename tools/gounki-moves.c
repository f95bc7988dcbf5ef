/* gounki-moves: lists legal moves, counts sequences of them, and plays random games. */
#include "common/answers.h"
#include "common/plies.h"
#include "common/positions.h"
#include "input/run.h"
#include "output/records.h"

#include <gounki/json.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { DEEPEST = 64 };

static const struct option_spec options[] = {
    {"ply", 0, "PLY", "a number, 12w, 12b, a path such as 12w/1/14b, or last (default)"},
    {"position", 0, "STRING", "this position, or with - one on each line of input"},
    {"to", 0, "FORM", "text or json (default: by -o); with --random, a format"},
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
    unsigned depth;
    uint64_t games, seed;
    bool json;
    bool ends_lists; /* a blank line ends each list, for a program that waits for it */
};

static uint64_t count_sequences(gk_board *board, unsigned depth)
{
    uint64_t sequences;
    cli_need_status(gk_board_perft(board, depth, &sequences));
    return sequences;
}

static uint64_t count_after(const struct moves *moves, gk_board *board, gk_move move)
{
    cli_need_status(gk_board_move(board, move));
    const uint64_t sequences = count_sequences(board, moves->depth - 1);
    gk_board_undo(board);
    return sequences;
}

static void answer_in_text(struct moves *moves, gk_board *board)
{
    const bool divides = cli_has(&moves->cli, "divide");
    const gk_move *legal;
    size_t count;
    if (cli_has(&moves->cli, "perft") && !divides) {
        cli_append(moves->cli.text, "%" PRIu64 "\n", count_sequences(board, moves->depth));
        return;
    }
    cli_need_status(gk_board_moves(board, &legal, &count));
    for (size_t i = 0; i < count; i++) {
        cli_need_status(gk_board_spell(board, legal[i], moves->cli.spelling, moves->cli.text));
        if (divides)
            cli_append(moves->cli.text, " %" PRIu64, count_after(moves, board, legal[i]));
        cli_put(moves->cli.text, "\n");
        output_text(moves->records.output, moves->cli.text);
    }
    cli_put(moves->cli.text, moves->ends_lists ? "\n" : "");
}

static void answer_in_json(struct moves *moves, const struct given_position *position)
{
    gk_board *board = position->board;
    const gk_move *legal;
    size_t count;
    gk_text *out = moves->cli.text;
    answer_begin_position(out, position->file, position->number, position->ply, board);
    cli_need_status(gk_board_moves(board, &legal, &count));
    answer_add_moves(out, "moves", board, moves->cli.spelling, legal, count);
    uint64_t total = 0;
    if (cli_has(&moves->cli, "divide")) {
        gk_json_open(out, "divide", '[');
        for (size_t i = 0; i < count; i++) {
            const uint64_t sequences = count_after(moves, board, legal[i]);
            gk_json_count(out, NULL, sequences);
            total += sequences;
        }
        gk_json_close(out, ']');
    } else if (cli_has(&moves->cli, "perft")) {
        total = count_sequences(board, moves->depth);
    }
    if (cli_has(&moves->cli, "perft"))
        gk_json_count(out, "perft", total);
    answer_end(out, position->record, NULL);
}

/* Writes the game in moves->cli.text again, in the format and the spelling that were asked for. */
static void rewrite(struct moves *moves)
{
    gk_reader *reader = cli_need(gk_reader_new());
    gk_record *record = cli_need(gk_record_new());
    cli_need_status(gk_reader_open_memory(reader, gk_text_data(moves->cli.text),
                                          gk_text_size(moves->cli.text), "-", NULL));
    cli_need_status(gk_reader_next(reader, record, NULL));
    gk_text_clear(moves->cli.text);
    if (cli_need_status(gk_writer_write(moves->records.writer, record, moves->cli.text)) != GK_OK)
        cli_misuse(&moves->cli, "%s cannot hold a game of %s", moves->records.format,
                   gk_record_game(record));
    gk_record_free(record);
    gk_reader_free(reader);
}

static void answer(void *self, const struct given_position *position)
{
    struct moves *moves = self;
    const struct cli *cli = &moves->cli;
    for (uint64_t i = 0; i < moves->games; i++) {
        cli_need_status(gk_board_random_game(position->board, &moves->seed, moves->cli.text));
        if (cli->spelling || strcmp(moves->records.format, "gkr") != 0)
            rewrite(moves);
        records_put_text(&moves->records, moves->cli.text, (gk_seam){0});
        output_next(moves->records.output);
    }
    if (cli_has(cli, "random"))
        return;
    if (moves->json)
        answer_in_json(moves, position);
    else
        answer_in_text(moves, position->board);
    output_text(moves->records.output, moves->cli.text);
    output_next(moves->records.output);
}

static void take(void *self, gk_record *record)
{
    struct moves *moves = self;
    struct cli *cli = &moves->cli;
    const char *const name = cli_has(cli, "ply") ? cli_value(cli, "ply") : "last";
    size_t ply;
    if (!gk_record_number(record) && !gk_record_errors(record))
        return; /* the input is blank */
    gk_board *board = ply_board(cli, record, name, &ply);
    if (board) {
        answer(moves, &(struct given_position){board, gk_record_file(record),
                                               gk_record_number(record), ply, record});
    } else if (moves->json) {
        answer_missing_ply(cli, true, record, name);
        output_text(moves->records.output, moves->cli.text);
        output_next(moves->records.output);
    } else if (moves->ends_lists) {
        output_write(moves->records.output, "\n", 1);
    }
    gk_board_free(board);
}

static bool wants_json(struct cli *cli)
{
    const char *const form = cli_output_form(cli, "text");
    if (cli_has(cli, "to") && !is_listed(form, "text json"))
        cli_misuse(cli, "--to: '%s' is not known here; use text or json", form);
    return !strcasecmp(form, "json");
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
    positions_check(cli);
    ply_check(cli, cli_value(cli, "ply"));
    const bool plays = cli_has(cli, "random");
    moves.json = !plays && wants_json(cli);
    moves.ends_lists = !plays && (positions_are_lines(cli) || cli_has(cli, "line-buffered"));
    records_open(&moves.records, cli, plays ? cli_output_format(cli, "gkr") : "gkr");
    struct output *output = moves.records.output;
    output_declare(output, HOLDS_REPORT);
    if (cli_has(cli, "position") || (plays && !cli->path_count && !cli_has(cli, "ply")))
        positions_run(cli,
                      &(struct position_tool){&moves, answer, plays ? NULL : output, moves.json});
    else
        run_tool(cli, &(struct tool){&moves, .take = take, .wants_empty = true});
    records_close(&moves.records);
    return cli_finish(cli);
}
