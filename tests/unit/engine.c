/* The engine, against the solver, the rules and the table of wins. No test depends on the fitted
 * weights, beyond their being sensible. */
#include "base/map.h"
#include "games/gounki/engine/alpha_beta.h"
#include "unit/help.h"

#include <gounki/engine.h>
#include <gounki/solve.h>
#include <stdlib.h>

/* Options and values follow in pairs, and then NULL. */
static gk_engine *engine_with(const char *const *options)
{
    static gk_engine *engines[4];
    static size_t count;
    gk_engine *engine = engines[count++] = gk_engine_new();
    cr_assert_eq(gk_engine_set(engine, "memory", "1", NULL), GK_OK);
    for (; *options; options += 2)
        cr_assert_eq(gk_engine_set(engine, options[0], options[1], NULL), GK_OK);
    return engines[count - 1];
}

#define ENGINE_WITH(...) engine_with((const char *const[]){__VA_ARGS__, NULL})

static const gk_ranking *ranking_of(gk_engine *engine, const gk_board *board)
{
    const gk_ranking *ranking;
    cr_assert_eq(gk_engine_rank(engine, board, &ranking, NULL), GK_OK);
    return ranking;
}

/* Plays one random move, unless the game is over. */
static bool play_at_random(gk_board *board, uint64_t *seed)
{
    const gk_move *moves;
    size_t count;
    cr_assert_eq(gk_board_moves(board, &moves, &count), GK_OK);
    return count && gk_board_move(board, moves[random_next(seed) % count]) == GK_OK;
}

/* Gives the winner at the end of a line, each move of which must be legal. */
static gk_side winner_after(gk_board *board, const gk_engine_line *line)
{
    for (size_t i = 0; i < line->count; i++)
        cr_assert_eq(gk_board_move(board, line->moves[i]), GK_OK);
    const gk_side winner = gk_board_winner(board);
    for (size_t i = 0; i < line->count; i++)
        gk_board_undo(board);
    return winner;
}

Test(engine, a_quickest_win_comes_first_and_its_line_wins)
{
    gk_engine *engine = ENGINE_WITH("depth", "2");
    char *rows = file_text("tests/data/conformance/wins.tsv");
    int wins = 0;
    next_piece(&rows, '\n');
    for (char *row; (row = next_piece(&rows, '\n')) != NULL;) {
        const char *position = next_piece(&row, '\t'), *win_in = next_piece(&row, '\t');
        if (same(win_in, "0"))
            continue;
        gk_board *board = board_of(NULL, position);
        const gk_engine_line *best = ranking_of(engine, board)->lines;
        cr_expect_eq(best->evaluation.winner, gk_board_turn(board), "%s", position);
        cr_expect_str_eq(printed("%u", best->evaluation.win_in), win_in, "%s", position);
        cr_expect(strstr(printed(" %s ", next_piece(&row, '\t')),
                         printed(" %s ", spelled(board, best->moves[0]))),
                  "%s", position);
        cr_expect_eq(winner_after(board, best), gk_board_turn(board), "%s", position);
        wins++;
    }
    cr_expect_eq(wins, 180);
}

/* Whether the solver agrees that the side to move wins, or loses, in so many actions. */
static bool solver_agrees(gk_solver *solver, gk_board *board, const gk_evaluation *claim)
{
    const gk_solution *solution;
    if (gk_board_winner(board) != GK_NOBODY)
        return gk_board_winner(board) == claim->winner;
    if (gk_board_turn(board) == claim->winner) {
        cr_assert_eq(gk_solver_set(solver, "depth", printed("%u", claim->win_in), NULL), GK_OK);
        cr_assert_eq(gk_solver_solve(solver, board, &solution, NULL), GK_OK);
        return solution->win_in > 0;
    }
    const gk_move *legal;
    gk_move moves[MOST_CHOICES];
    size_t count;
    cr_assert_eq(gk_board_moves(board, &legal, &count), GK_OK);
    memcpy(moves, legal, count * sizeof *moves);
    bool agrees = true;
    for (size_t i = 0; i < count && agrees; i++) {
        gk_board_move(board, moves[i]);
        agrees = solver_agrees(solver, board, claim);
        gk_board_undo(board);
    }
    return agrees;
}

/* With `play`, the solver has no hand in the answer, and the table is kept between positions. */
Test(engine, what_the_search_calls_proved_is_so_under_any_handicap_and_limit)
{
    static const char *const handicaps[] = {"none", "exit-c-f", "first-moves-3"};
    gk_engine *engine = ENGINE_WITH("play", "yes");
    gk_solver *solver = gk_solver_new();
    uint64_t seed = 1;
    int proofs = 0;
    for (size_t game = 0; game < 12; game++) {
        gk_board *board =
            board_at_end(record_of(printed("---\nhandicap: %s\n---\n*", handicaps[game % 3])));
        do {
            gk_engine_set(engine, "nodes", printed("%u", 1 + (unsigned)(random_next(&seed) % 2000)),
                          NULL);
            const gk_ranking *ranking = ranking_of(engine, board);
            cr_assert_eq(ranking->count, gk_board_winner(board) == GK_NOBODY);
            if (!ranking->count)
                continue;
            const gk_evaluation *claim = &ranking->lines->evaluation;
            winner_after(board, ranking->lines);
            if (claim->winner != GK_NOBODY && claim->win_in <= 4) {
                cr_expect(solver_agrees(solver, board, claim), "%s", position_of(board));
                proofs++;
            }
        } while (play_at_random(board, &seed));
    }
    cr_expect_gt(proofs, 50);
    gk_solver_free(solver);
}

Test(engine, a_ranking_of_all_moves_has_each_once_and_in_order)
{
    gk_engine *engine = ENGINE_WITH("lines", "500", "nodes", "3000");
    gk_board *board = board_of(NULL, NULL);
    uint64_t seed = 2;
    while (play_at_random(board, &seed)) {
        const gk_ranking *ranking = ranking_of(engine, board);
        const int sign = gk_board_turn(board) == GK_WHITE ? 1 : -1;
        const gk_move *moves;
        size_t count;
        cr_assert_eq(gk_board_moves(board, &moves, &count), GK_OK);
        cr_assert_eq(ranking->count, count);
        for (const gk_engine_line *line = ranking->lines; line < ranking->lines + count; line++) {
            winner_after(board, line);
            for (const gk_engine_line *better = ranking->lines; better < line; better++) {
                cr_assert_neq(better->moves[0], line->moves[0]);
                cr_assert_geq(sign * better->evaluation.chance, sign * line->evaluation.chance);
            }
        }
    }
}

Test(engine, the_network_follows_a_game_as_if_it_started_afresh)
{
    struct engine_memory *memory = gounki_engine.create(0);
    const char *values[KEY_OTHER] = {NULL};
    struct gounki game;
    enum key key;
    struct neuron_sums sums, followed, fresh;
    uint64_t seed = 3;
    gounki_game.start(&game.state, values, &key, NULL);
    struct sets sets = sets_of(&game, GK_WHITE);
    network_start(gounki_weights, &sets, &sums);
    for (int ply = 0; ply < 200; ply++) {
        plan_index plans[MOST_CHOICES];
        const size_t count = list_plans(memory, &sets, &ANY_TARGET, plans);
        if (!count)
            break;
        const plan_index index = plans[random_next(&seed) % count];
        const struct plan *plan = &memory->all.plans[index];
        const struct sets next = sets_after(memory, &sets, index);
        network_follow(gounki_weights, &sets, &next, plan_lands(plan) | (cell_set)1 << plan->origin,
                       &sums, &followed);
        network_start(gounki_weights, &next, &fresh);
        cr_assert_arr_eq(&followed, &fresh, sizeof fresh);
        sets = next;
        sums = followed;
    }
    free(memory);
}

Test(engine, the_chance_grows_with_the_pieces_and_is_the_same_for_either_colour)
{
    gk_engine *engine = ENGINE_WITH("nodes", "2000");
    const double even = ranking_of(engine, board_of(NULL, NULL))->lines->evaluation.chance;
    const double white =
        ranking_of(engine, board_of(NULL, "cs4cs/scscscsc/8/8/8/8/CSCSCSCS/SCSCSCSC w 1"))
            ->lines->evaluation.chance;
    const double black =
        ranking_of(engine, board_of(NULL, "scscscsc/cscscscs/8/8/8/8/SCSCSCSC/CS4CS b 1"))
            ->lines->evaluation.chance;
    cr_expect(even > 0.4 && even < 0.65, "%f", even);
    cr_expect(white > 0.8 && white < 1, "%f", white);
    cr_expect_float_eq(black, 1 - white, 0.05);
}

Test(engine, an_answer_does_not_depend_on_earlier_ones)
{
    gk_engine *engine = ENGINE_WITH("nodes", "20000");
    const gk_ranking first = *ranking_of(engine, board_of(NULL, NULL));
    const gk_evaluation evaluation = first.lines->evaluation;
    ranking_of(engine, board_of(NULL, "cscscscs/scscscsc/8/8/8/1S6/C1CSCSCS/SCSCSCSC b 1"));
    const gk_ranking *again = ranking_of(engine, board_of(NULL, NULL));
    cr_expect_eq(again->nodes, first.nodes);
    cr_expect_eq(again->depth, first.depth);
    cr_expect_eq(again->lines->evaluation.score, evaluation.score);
}

struct watch {
    unsigned questions, depths;
};

static bool stops_when_asked_enough(void *user)
{
    return ++((struct watch *)user)->questions >= 20;
}

static void count_depth(void *user, const gk_ranking *ranking)
{
    cr_expect_eq(ranking->depth, ++((struct watch *)user)->depths);
}

Test(engine, a_watcher_can_stop_an_unlimited_search)
{
    gk_engine *engine = ENGINE_WITH("nodes", "unlimited");
    struct watch watch = {0};
    gk_engine_watch(engine, &(gk_engine_watcher){stops_when_asked_enough, count_depth, &watch});
    const gk_ranking *ranking = ranking_of(engine, board_of(NULL, NULL));
    cr_expect_eq(ranking->count, 1);
    cr_expect_eq(ranking->depth, watch.depths);
    cr_expect(ranking->depth > 1 && ranking->nodes < 50000);
}

Test(engine, other_games_and_impossible_positions_are_refused)
{
    gk_engine *engine = ENGINE_WITH("nodes", "1");
    const gk_ranking *ranking;
    gk_board *crowded;
    gk_review *review;
    const gk_reviewed_move *moves;
    cr_expect_eq(gk_engine_rank(engine, board_of("go", NULL), &ranking, NULL), GK_ERROR_ARGUMENT);
    cr_assert_eq(
        gk_board_parse_figure(NULL, "s7/8/8/8/8/SSSSSSSS/SSSSSSSS/SSSSSSSS w 1", &crowded, NULL),
        GK_OK);
    cr_expect_eq(gk_engine_rank(engine, crowded, &ranking, NULL), GK_ERROR_RECORD);
    gk_board_free(crowded);
    cr_assert_eq(gk_review_new(record_of("1. b2-b3 *"), &review, NULL), GK_OK);
    cr_expect_eq(gk_review_search(review, 2, engine), GK_ERROR_ARGUMENT);
    cr_expect_eq(gk_review_judge(review, &moves), GK_ERROR_ARGUMENT);
    gk_review_free(review);
}
