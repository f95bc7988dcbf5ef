/* gounki-engine: plays Gounki by the Universal Game Interface, on standard input and output.
 *
 * It has one thread. While it searches, it looks at its input about once a millisecond. */
#include "common/cli.h"
#include "common/line_input.h"

#include <gounki/engine.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const struct option_spec options[] = {
    {"level", 0, "N", "from 1, a beginner, to 10, full strength (the default)"}, {0}};

static const struct program program = {
    "gounki-engine", "Plays Gounki by the Universal Game Interface (UGI).", options,
    "  printf 'position startpos moves b2-b3\\ngo movetime 100\\n' | gounki-engine\n"};

/* The options of the protocol, with the library's name for each. */
static const struct {
    const char *name, *library_name;
    unsigned usual, most;
} ugi_options[] = {
    {"Level", "level", 10, 10}, {"Hash", "memory", 16, 2048}, {"MultiPV", "lines", 1, 200}};

enum {
    UGI_OPTION_COUNT = sizeof ugi_options / sizeof *ugi_options,
    CLOCK_RESERVE_MS = 30, /* for the pipes and the referee */
    USUAL_MOVES_TO_GO = 20
};

static const char blanks[] = " \t";

struct ugi_player {
    struct cli cli;
    struct line_input input;
    gk_engine *engine;
    gk_board *board; /* NULL after a wrong position */

    /* The search that is running. Times are those of clock_ms(). */
    int64_t start, last_look;
    int64_t deadline, last_start; /* no new depth is begun after `last_start` */
    bool endless;                 /* only `stop` ends it */
    bool stops;
};

static const char *next_word(char **line)
{
    const char *const word = strtok_r(NULL, blanks, line);
    return word ? word : "";
}

/* Reports a failure as the protocol's "info string", and tells whether there was none. */
static bool succeeds(struct ugi_player *player, gk_status status, const char *subject)
{
    if (cli_need_status(status) != GK_OK) {
        gk_text_clear(player->cli.text);
        gk_text_append_visible(player->cli.text, gk_text_data(player->cli.why));
        printf("info string error: %s: %s\n", subject, gk_text_data(player->cli.text));
    }
    gk_text_clear(player->cli.why);
    return status == GK_OK;
}

static void put_move(struct ugi_player *player, gk_move move)
{
    gk_text_clear(player->cli.text);
    cli_need_status(gk_board_spell(player->board, move, NULL, player->cli.text));
    printf(" %s", gk_text_data(player->cli.text));
}

/* ---- Searching ---- */

/* Reads input during a search. It answers `isready` and obeys `stop`. Any other command waits until
 * the search ends, so that a script can send all its commands at once. A search with no limit is
 * ended by such a command, or by the end of the input. */
static void look_at_input(struct ugi_player *player, int64_t deadline)
{
    char *line;
    const enum line_status status = line_input_peek(&player->input, deadline, &line);
    if (status == LINE_LATE)
        return;
    const bool asks = status == LINE_READ && after_word(line, "isready");
    if (asks)
        puts("readyok"), fflush(stdout);
    if (asks || (status == LINE_READ && !line[strspn(line, blanks)]))
        line_input_drop(&player->input);
    else if (player->endless || (status == LINE_READ && after_word(line, "stop")))
        player->stops = true;
}

static bool must_stop(void *self)
{
    struct ugi_player *player = self;
    const int64_t now = clock_ms();
    if (now != player->last_look)
        look_at_input(player, player->last_look = now);
    return player->stops || now >= player->deadline;
}

static void on_depth(void *self, const gk_ranking *ranking)
{
    struct ugi_player *player = self;
    const int64_t now = clock_ms(), spent = now - player->start;
    const gk_side mover = gk_board_turn(player->board);
    for (size_t i = 0; i < ranking->count; i++) {
        const gk_engine_line *line = &ranking->lines[i];
        const gk_evaluation *evaluation = &line->evaluation;
        printf("info depth %u", ranking->depth);
        if (ranking->count > 1)
            printf(" multipv %zu", i + 1);
        if (evaluation->winner == GK_NOBODY)
            printf(" score cp %d", mover == GK_WHITE ? evaluation->score : -evaluation->score);
        else
            printf(" score mate %s%u", evaluation->winner == mover ? "" : "-", evaluation->win_in);
        printf(" nodes %" PRIu64 " time %" PRId64 " pv", ranking->nodes, spent);
        for (size_t j = 0; j < line->count; j++)
            put_move(player, line->moves[j]);
        putchar('\n');
    }
    fflush(stdout);
    player->stops |= now >= player->last_start;
}

/* The limits that a `go` command gives. Each is -1 if it is absent. */
enum limit { P1_TIME, P2_TIME, P1_INC, P2_INC, MOVES_TO_GO, MOVE_TIME, DEPTH, NODES, LIMIT_COUNT };

static void read_limits(char *line, int64_t limits[LIMIT_COUNT], bool *infinite)
{
    static const char *const names[LIMIT_COUNT] = {"p1time",    "p2time",   "p1inc", "p2inc",
                                                   "movestogo", "movetime", "depth", "nodes"};
    const int64_t most = INT64_C(1) << 50;
    for (size_t i = 0; i < LIMIT_COUNT; i++)
        limits[i] = -1;
    for (const char *word; *(word = next_word(&line));) {
        *infinite |= !strcmp(word, "infinite");
        for (size_t i = 0; i < LIMIT_COUNT; i++)
            if (!strcmp(word, names[i])) {
                const int64_t value = strtoll(next_word(&line), NULL, 10);
                limits[i] = value < 0 ? 0 : value > most ? most : value;
            }
    }
}

/* With a clock, a move gets a share of the time that is left. A depth that has begun may run on to
 * three times that share, but never past two thirds of the clock. */
static void plan_time(struct ugi_player *player, const int64_t limits[LIMIT_COUNT])
{
    const gk_side side = gk_board_turn(player->board);
    const int64_t clock = limits[P1_TIME + side], increment = limits[P1_INC + side];
    player->deadline = player->last_start = NO_DEADLINE;
    if (clock >= 0) {
        const int64_t left = clock > CLOCK_RESERVE_MS ? clock - CLOCK_RESERVE_MS : 0;
        const int64_t moves = limits[MOVES_TO_GO] > 0 ? limits[MOVES_TO_GO] : USUAL_MOVES_TO_GO;
        const int64_t share = left / moves + (increment > 0 ? increment * 3 / 4 : 0);
        player->last_start = player->start + share * 2 / 3;
        player->deadline = player->start + (3 * share < left * 2 / 3 ? 3 * share : left * 2 / 3);
    }
    if (limits[MOVE_TIME] >= 0 && player->start + limits[MOVE_TIME] < player->deadline)
        player->deadline = player->start + limits[MOVE_TIME];
}

static void set_limit(struct ugi_player *player, const char *option, int64_t value, int64_t most)
{
    char number[24];
    snprintf(number, sizeof number, "%" PRId64, value < 0 || value > most ? most : value + !value);
    gk_engine_set(player->engine, option, number, NULL);
}

static void go(struct ugi_player *player, char *line)
{
    int64_t limits[LIMIT_COUNT];
    const gk_ranking *ranking = NULL;
    player->start = clock_ms();
    player->stops = player->endless = false;
    read_limits(line, limits, &player->endless);
    if (player->board) {
        plan_time(player, limits);
        player->endless |=
            player->deadline == NO_DEADLINE && limits[DEPTH] < 0 && limits[NODES] < 0;
        set_limit(player, "depth", limits[DEPTH], 64);
        set_limit(player, "nodes", limits[NODES], INT64_MAX);
        succeeds(player, gk_engine_rank(player->engine, player->board, &ranking, player->cli.why),
                 "go");
    }
    fflush(stdout);
    while (player->endless && !player->stops)
        look_at_input(player, NO_DEADLINE);
    fputs("bestmove", stdout);
    if (ranking && ranking->count)
        put_move(player, ranking->lines[0].moves[0]);
    puts(ranking && ranking->count ? "" : " none");
}

/* ---- The other commands ---- */

static void introduce(struct ugi_player *player)
{
    printf("id name gounki-engine %s\nid author the gounki project\n", gk_version());
    for (size_t i = 0; i < UGI_OPTION_COUNT; i++)
        printf("option name %s type spin default %" PRIu64 " min 1 max %u\n", ugi_options[i].name,
               cli_number(&player->cli, ugi_options[i].library_name, 1, ugi_options[i].most,
                          ugi_options[i].usual),
               ugi_options[i].most);
    puts("ugiok");
}

static void set_option(struct ugi_player *player, char *line)
{
    const char *words[4];
    for (size_t i = 0; i < 4; i++)
        words[i] = next_word(&line);
    for (size_t i = 0; i < UGI_OPTION_COUNT; i++)
        if (!strcasecmp(words[1], ugi_options[i].name))
            succeeds(player,
                     gk_engine_set(player->engine, ugi_options[i].library_name, words[3],
                                   player->cli.why),
                     ugi_options[i].name);
}

static void set_position(struct ugi_player *player, char *line)
{
    const char *const kind = next_word(&line);
    char *const moves = strstr(line, "moves");
    if (moves)
        *moves = '\0';
    gk_board_free(player->board);
    player->board = NULL;
    if (strcmp(kind, "fen") != 0 && strcmp(kind, "startpos") != 0) {
        puts("info string error: position: the next word must be startpos or fen");
        return;
    }
    gk_status status =
        gk_board_parse(NULL, *kind == 'f' ? line : NULL, &player->board, player->cli.why);
    if (status == GK_OK && moves)
        status = gk_board_play(player->board, moves + strlen("moves"), player->cli.why);
    if (!succeeds(player, status, "position")) {
        gk_board_free(player->board);
        player->board = NULL;
    }
}

/* Some referees know no rules, and rely on this to end a game that would go on for ever. */
static bool has_stood_three_times(const gk_board *board)
{
    gk_board *earlier;
    unsigned times = 1;
    cli_need_status(gk_board_copy(board, &earlier));
    while (gk_board_undo(earlier))
        times += gk_board_key(earlier) == gk_board_key(board);
    gk_board_free(earlier);
    return times >= 3;
}

static void answer_query(const gk_board *board, const char *query)
{
    const gk_side winner = board ? gk_board_winner(board) : GK_NOBODY;
    const bool drawn = board && has_stood_three_times(board);
    if (!strcmp(query, "p1turn"))
        printf("response %s\n", !board || gk_board_turn(board) == GK_WHITE ? "true" : "false");
    else if (!strcmp(query, "gameover"))
        printf("response %s\n", winner != GK_NOBODY || drawn ? "true" : "false");
    else if (!strcmp(query, "result"))
        printf("response %s\n", winner == GK_WHITE   ? "p1win"
                                : winner == GK_BLACK ? "p2win"
                                : drawn              ? "draw"
                                                     : "none");
    else
        puts("info string error: query: the next word must be p1turn, gameover or result");
}

/* Carries out any command but `quit`. */
static void obey(struct ugi_player *player, char *line)
{
    const char *const command = strtok_r(line, blanks, &line);
    if (!command || !strcmp(command, "stop"))
        return;
    if (!strcmp(command, "ugi"))
        introduce(player);
    else if (!strcmp(command, "isready"))
        puts("readyok");
    else if (!strcmp(command, "setoption"))
        set_option(player, line);
    else if (!strcmp(command, "uginewgame"))
        gk_engine_forget(player->engine);
    else if (!strcmp(command, "position"))
        set_position(player, line);
    else if (!strcmp(command, "go"))
        go(player, line);
    else if (!strcmp(command, "query"))
        answer_query(player->board, next_word(&line));
    else
        puts("info string error: this command is not known; see gounki-engine(1)");
}

int main(int argc, char **argv)
{
    struct ugi_player player = {.input = {.descriptor = STDIN_FILENO, .wake = -1}};
    struct cli *cli = &player.cli;
    cli_start(cli, &program, argc, argv);
    if (cli->path_count)
        cli_misuse(cli, "it takes no files, only commands on standard input; see gounki-engine(1)");
    player.engine = cli_need(gk_engine_new());
    gk_engine_set(player.engine, "play", "yes", NULL);
    CLI_PASS(cli, gk_engine_set, player.engine, "level");
    gk_engine_watch(player.engine, &(gk_engine_watcher){must_stop, on_depth, &player});
    cli_need_status(gk_board_parse(NULL, NULL, &player.board, NULL));

    char *line;
    enum line_status status;
    while ((status = line_input_next(&player.input, NO_DEADLINE, &line)) == LINE_READ &&
           !after_word(line, "quit")) {
        char *const copy = cli_need(strdup(line)); /* a search reads further lines */
        obey(&player, copy);
        free(copy);
        if (fflush(stdout) != 0)
            cli_misuse(cli, "standard output cannot be written");
    }
    if (status == LINE_TOO_LONG)
        cli_say(cli, EXIT_TROUBLE, "a command is longer than %d KiB", LONGEST_INPUT_LINE >> 10);
    gk_engine_free(player.engine);
    gk_board_free(player.board);
    return cli_finish(cli);
}
