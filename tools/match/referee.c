/* Plays one game between two engines, with the library's rules as the judge. Both engines are
 * started afresh, so that no game depends on another. This runs on any thread, and prints nothing.
 */
#include "match/protocol.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/wait.h>

/* An engine has this long, plus the margin, for any answer except a move with a time limit. */
enum { ANSWER_MS = 10000, GO_ANSWER_MS = 60000, NODES_A_MS = 100, LONGEST_MOVE = 24 };

/* The shell reports a death by a signal as this plus its number. */
enum { SIGNAL_BASE = 128 };

struct refereed_game {
    const struct match_rules *rules;
    const struct contestant *const *players;
    const struct protocol *protocol;
    struct seated_engine engines[2];
    struct game_view view;
    gk_side opener; /* the side of player 0 */
    gk_board *board;
    gk_builder *builder;
    gk_text *moves, *why;
    uint64_t *keys; /* of the position at each ply */
    size_t plies;
    unsigned passes; /* in a row, at the end */

    const char *termination; /* NULL while the game goes on */
    char result[32];         /* a result such as B+3.5, or empty if it says only who won */
    struct played_game played;
};

static unsigned player_of(const struct refereed_game *game, gk_side side)
{
    return side != game->opener;
}

static gk_side side_of(const struct refereed_game *game, unsigned player)
{
    return (gk_side)(game->opener ^ player);
}

static void add_comment(struct refereed_game *game, const char *text)
{
    cli_need_status(gk_builder_add(game->builder, GK_ITEM_COMMENT, text, NULL));
}

static void end_game(struct refereed_game *game, gk_side winner, const char *termination)
{
    game->termination = termination;
    game->played.half_points = winner == GK_NOBODY ? 1 : winner == game->opener ? 2 : 0;
}

/* Ends the game as a loss for this player, with the reason in a comment. The reason may quote the
 * engine, so anything but plain ASCII is replaced, as are the signs that could end the comment or
 * begin a command in it. */
__attribute__((format(printf, 4, 5))) static void forfeit(struct refereed_game *game,
                                                          unsigned player, const char *termination,
                                                          const char *format, ...)
{
    char reason[320];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    for (char *at = reason; *at; at++)
        if (*at < ' ' || *at > '~' || strchr("{}%\\", *at))
            *at = '?';
    cli_append(game->played.remark, "%s forfeits: %s.",
               side_of(game, player) == GK_WHITE ? "White" : "Black", reason);
    add_comment(game, gk_text_data(game->played.remark));
    end_game(game, side_of(game, !player), termination);
}

static void fail_to_start(struct refereed_game *game, unsigned player, const char *cause)
{
    cli_append(game->played.remark, "cannot run '%s': %s", game->players[player]->command, cause);
    game->played.end = GAME_NOT_STARTED;
    game->termination = "abandoned";
}

/* Ends the game after a function of the protocol has failed. */
static void end_after_failure(struct refereed_game *game, unsigned player, bool started)
{
    struct child *child = game->engines[player].child;
    child_stop(child);
    const int code = WIFEXITED(child->status) ? WEXITSTATUS(child->status)
                                              : SIGNAL_BASE + WTERMSIG(child->status);
    if (child->fault == LINE_WOKEN) {
        game->played.end = GAME_INTERRUPTED;
        game->termination = "abandoned";
    } else if (child->fault == LINE_READ) {
        forfeit(game, player, "forfeit", "the engine refused the command '%s'",
                gk_text_data(game->engines[player].answer));
    } else if (child->fault == LINE_LATE) {
        forfeit(game, player, started ? "time" : "forfeit", "the engine did not answer in time%s",
                started ? "" : " when it was started");
    } else if (child->fault == LINE_TOO_LONG) {
        forfeit(game, player, "forfeit", "the engine flooded its output");
    } else if (!started && (code == 126 || code == 127)) {
        fail_to_start(game, player,
                      code == 126 ? "it is not executable" : "there is no such command");
    } else if (code <= SIGNAL_BASE || code >= SIGNAL_BASE + NSIG) {
        forfeit(game, player, "forfeit", "the engine exited with status %d", code);
    } else if (code == SIGNAL_BASE + SIGKILL) {
        forfeit(game, player, "forfeit", "the engine was killed, or closed its output");
    } else {
        forfeit(game, player, "forfeit", "the engine crashed with signal %d", code - SIGNAL_BASE);
    }
}

static void allow_usual_time(const struct refereed_game *game, struct child *child)
{
    child_allow(child,
                (game->rules->is_go ? GO_ANSWER_MS : ANSWER_MS) + game->rules->control.margin);
}

static void start_engine(struct refereed_game *game, unsigned player)
{
    struct seated_engine *engine = &game->engines[player];
    if (!(engine->child = child_start(game->players[player]->command, game->rules->wake))) {
        fail_to_start(game, player, strerror(errno));
        return;
    }
    child_allow(engine->child, ANSWER_MS + game->rules->control.margin);
    if (!game->protocol->begin(engine, &game->view))
        end_after_failure(game, player, false);
}

/* Plays a legal move on the board, and adds it to the record and to the moves for the engines. */
static void enter_move(struct refereed_game *game, gk_move move)
{
    const gk_step *steps;
    size_t count;
    cli_need_status(gk_board_trace(game->board, move, &steps, &count));
    game->passes = count ? 0 : game->passes + 1;
    gk_text_append(game->moves, " ", 1);
    cli_need_status(gk_board_spell(game->board, move, NULL, game->moves));
    cli_need_status(gk_board_move(game->board, move));
    cli_need_status(gk_builder_move(game->builder, move));
    game->keys[++game->plies] = gk_board_key(game->board);
}

static unsigned times_position_occurred(const struct refereed_game *game)
{
    unsigned times = 0;
    for (size_t ply = 0; ply <= game->plies; ply++)
        times += game->keys[ply] == game->keys[game->plies];
    return times;
}

/* The move that the text names, or 0 with the cause in game->why. The notation of records allows
 * more than an engine may say: move numbers, several moves, and in Go a move of the other side
 * or a forbidden one with "ko:" before it. */
static gk_move legal_move(struct refereed_game *game, const char *text)
{
    gk_board *board;
    gk_move move = 0;
    const gk_side turn = gk_board_turn(game->board);
    cli_need_status(gk_board_copy(game->board, &board));
    gk_text_clear(game->why);
    if (strlen(text) <= LONGEST_MOVE && !strcasestr(text, "ko:") &&
        gk_board_play(board, text, game->why) == GK_OK && gk_board_turn(board) != turn) {
        move = gk_board_undo(board);
        move = gk_board_key(board) == game->keys[game->plies] ? move : 0;
    }
    gk_board_free(board);
    return move;
}

/* Whether the stone brings back an earlier board. The library plays such a stone with a warning,
 * but does not list it as a legal move. */
static bool breaks_superko(struct refereed_game *game, gk_move move)
{
    const gk_move *moves;
    size_t count;
    cli_need_status(gk_board_moves_unsorted(game->board, &moves, &count));
    while (count && moves[count - 1] != move)
        count--;
    return !count;
}

static void judge_answer(struct refereed_game *game, unsigned player)
{
    struct seated_engine *engine = &game->engines[player];
    const char *const answer = gk_text_data(engine->answer);
    const gk_move move = legal_move(game, answer);
    const char *const cause = gk_text_data(game->why);
    if (!strcasecmp(answer, "resign")) {
        end_game(game, side_of(game, !player), "resignation");
    } else if (!move) {
        forfeit(game, player, "forfeit", "the engine played the illegal move '%.*s'%s%.*s",
                LONGEST_MOVE, answer, *cause ? ": " : "", (int)strcspn(cause, ";"), cause);
    } else if (game->rules->is_go && breaks_superko(game, move)) {
        forfeit(game, player, "forfeit",
                "the engine played the illegal move '%s': it repeats an earlier board", answer);
    } else {
        enter_move(game, move);
        engine->moves_told = gk_text_size(game->moves);
        engine->next_told = !player;
    }
}

static void play_turn(struct refereed_game *game)
{
    const struct time_control *control = &game->rules->control;
    const unsigned player = game->view.mover = player_of(game, gk_board_turn(game->board));
    struct seated_engine *engine = &game->engines[player];
    int64_t *const clock = &game->view.clocks[player];
    allow_usual_time(game, engine->child);
    if (!game->protocol->prepare(engine, &game->view)) {
        end_after_failure(game, player, true);
        return;
    }
    allow_usual_time(game, engine->child);
    if (control->clock)
        child_allow(engine->child, *clock + control->margin);
    else if (control->move_time)
        child_allow(engine->child, control->move_time + control->margin);
    else
        engine->child->deadline += (int64_t)(control->nodes / NODES_A_MS);
    const int64_t start = clock_ms();
    const bool answered = game->protocol->choose(engine, &game->view);
    *clock += control->increment - (clock_ms() - start);
    if (answered)
        judge_answer(game, player);
    else
        end_after_failure(game, player, true);
}

/* Asks the engines for the dead stones, and lists them in a comment. A stone is dead if every
 * engine that answers says so. */
static void count_board(struct refereed_game *game)
{
    const size_t size = (size_t)gk_board_rows(game->board);
    unsigned char *votes = cli_need(calloc(size * size, 1)), voters = 0;
    for (unsigned player = 0; player < 2; player++) {
        struct seated_engine *engine = &game->engines[player];
        allow_usual_time(game, engine->child);
        if (!game->protocol->list_dead(engine, &game->view)) {
            game->played.end =
                engine->child->fault == LINE_WOKEN ? GAME_INTERRUPTED : game->played.end;
            continue;
        }
        voters |= (unsigned char)(1 << player);
        int x, y;
        for (const char *at = gk_text_data(engine->answer);
             (at = gk_board_find_cell(game->board, at + (*at == ' '), &x, &y)) != NULL;)
            if (gk_board_owner(game->board, x, y) != GK_NOBODY)
                votes[(size_t)y * size + (size_t)x] |= (unsigned char)(1 << player);
    }
    gk_text *dead = game->why;
    gk_text_clear(dead);
    for (size_t point = 0; voters && point < size * size; point++)
        if (votes[point] == voters)
            cli_append(dead, "%s%s%zu", gk_text_size(dead) ? "," : "[%dead ",
                       gk_board_column_name(game->board, (int)(point % size)), point / size + 1);
    free(votes);
    if (gk_text_size(dead)) {
        cli_need_status(gk_text_append(dead, "]", 1));
        add_comment(game, gk_text_data(dead));
    }
    game->termination = "count";
}

static void play_to_the_end(struct refereed_game *game)
{
    const struct match_rules *rules = game->rules;
    while (!game->termination) {
        if (gk_board_winner(game->board) != GK_NOBODY) {
            end_game(game, gk_board_winner(game->board), "");
        } else if (rules->is_go && game->passes >= 2) {
            count_board(game);
        } else if (!rules->is_go && times_position_occurred(game) >= 3) {
            add_comment(game, "Drawn: the same position has stood three times.");
            end_game(game, GK_NOBODY, "repetition");
        } else if (game->plies >= rules->most_plies) {
            char sentence[80];
            snprintf(sentence, sizeof sentence,
                     "Drawn: the game has reached the limit of %zu plies.", rules->most_plies);
            add_comment(game, sentence);
            end_game(game, GK_NOBODY, "adjudication");
        } else {
            play_turn(game);
        }
    }
}

/* Scores a game of Go. The library reads the dead stones from a record, so the record is built
 * here, and the builder is then refilled so that the result can be added. */
static void settle_count(struct refereed_game *game)
{
    gk_record *record = game->played.record;
    gk_board *board;
    double territory, area;
    cli_need_status(gk_builder_finish(game->builder, record, NULL));
    cli_need_status(gk_board_new(record, &board));
    cli_need_status(gk_board_seek_ply(board, game->plies));
    gk_board_score(board, &territory, &area);
    gk_board_free(board);
    end_game(game, area > 0 ? GK_BLACK : area < 0 ? GK_WHITE : GK_NOBODY, "count");
    if (area != 0)
        snprintf(game->result, sizeof game->result, "%c+%g", area > 0 ? 'B' : 'W',
                 area > 0 ? area : -area);
    cli_need_status(gk_builder_begin(game->builder, record));
    cli_need_status(gk_builder_copy(game->builder, record, 0, gk_record_written(record)));
}

static void make_record(struct refereed_game *game, uint64_t round)
{
    static const char *const results[] = {"0-1", "1/2-1/2", "1-0"};
    const unsigned white = player_of(game, GK_WHITE);
    char number[24];
    snprintf(number, sizeof number, "%" PRIu64, round);
    game->played.record = cli_need(gk_record_new());
    if (!strcmp(game->termination, "count"))
        settle_count(game);
    const unsigned points = white ? 2 - game->played.half_points : game->played.half_points;
    /* Go's results say how a game was won: B+R, B+T or B+F. */
    if (game->rules->is_go && points != 1 && !*game->result)
        snprintf(game->result, sizeof game->result, "%c+%c", points ? 'W' : 'B',
                 *game->termination - 'a' + 'A');
    const char *const result = *game->result ? game->result : results[points];
    const char *const keys[][2] = {{"white", game->players[white]->name},
                                   {"black", game->players[!white]->name},
                                   {"event", "engine match"},
                                   {"date", game->rules->date},
                                   {"round", number},
                                   {"time-control", game->rules->control_name},
                                   {"result", result},
                                   {"termination", *game->termination ? game->termination : NULL}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        cli_need_status(gk_builder_key(game->builder, keys[i][0], keys[i][1], NULL));
    cli_need_status(gk_builder_finish(game->builder, game->played.record, NULL));
}

struct played_game referee_game(const struct match_rules *rules,
                                const struct contestant *const players[2],
                                const struct match_opening *opening, uint64_t round)
{
    gk_record *start;
    struct refereed_game game = {
        rules,
        players,
        rules->is_go ? &gtp_protocol : &ugi_protocol,
        {{.answer = cli_need(gk_text_new())}, {.answer = cli_need(gk_text_new())}},
        .opener = rules->is_go ? GK_BLACK : GK_WHITE,
        .board = opening_board(rules, opening->position, &start),
        .builder = opening_begin_record(rules, opening->position),
        .moves = cli_need(gk_text_new()),
        .why = cli_need(gk_text_new()),
        .keys = cli_need(calloc(rules->most_plies + opening->count + 1, sizeof(uint64_t))),
        .played.remark = cli_need(gk_text_new())};
    game.view = (struct game_view){rules, opening->position, game.moves,
                                   .clocks = {rules->control.clock, rules->control.clock}};
    game.keys[0] = gk_board_key(game.board);
    for (size_t i = 0; i < opening->count; i++)
        enter_move(&game, opening->moves[i]);
    if (opening->count)
        add_comment(&game, "The opening ends here.");
    for (unsigned player = 0; player < 2 && !game.termination; player++)
        start_engine(&game, player);
    play_to_the_end(&game);
    for (unsigned player = 0; player < 2; player++) {
        if (game.engines[player].child)
            child_stop(game.engines[player].child);
        free(game.engines[player].child);
        gk_text_free(game.engines[player].answer);
    }
    if (game.played.end == GAME_FINISHED)
        make_record(&game, round);
    gk_board_free(game.board);
    gk_record_free(start);
    gk_builder_free(game.builder);
    gk_text_free(game.moves);
    gk_text_free(game.why);
    free(game.keys);
    return game.played;
}
