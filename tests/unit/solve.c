/* The solver, against data from a separate one and against a plain search with the games' own
 * rules.
 */
#include "base/map.h"
#include "games/gounki/repertoire.h"
#include "solve/proof_table.h"
#include "unit/help.h"

#include <gounki/solve.h>
#include <stdlib.h>

static gk_solver *solver_with(const char *option, const char *value)
{
    static gk_solver *solver;
    gk_solver_free(solver);
    solver = gk_solver_new();
    cr_assert_eq(gk_solver_set(solver, option, value, NULL), GK_OK);
    return solver;
}

static const gk_solution *solution_of(gk_solver *solver, const gk_board *board)
{
    const gk_solution *solution;
    cr_assert_eq(gk_solver_solve(solver, board, &solution, NULL), GK_OK);
    return solution;
}

static const char *keys_of(const gk_board *board, const gk_solution *solution)
{
    gk_text *text = new_text();
    for (size_t i = 0; i < solution->key_count; i++)
        text_format(text, "%s%s", i ? " " : "", spelled(board, solution->keys[i]));
    return gk_text_data(text);
}

static void expect_every_row(gk_solver *solver)
{
    char *rows = file_text("tests/data/conformance/wins.tsv");
    int count = 0;
    next_piece(&rows, '\n');
    for (char *row; (row = next_piece(&rows, '\n')) != NULL; count++) {
        const char *position = next_piece(&row, '\t'), *win_in = next_piece(&row, '\t');
        const gk_board *board = board_of(NULL, position);
        const gk_solution *solution = solution_of(solver, board);
        cr_expect(solution->complete);
        cr_expect_str_eq(printed("%u", solution->win_in), win_in, "%s", position);
        cr_expect_str_eq(keys_of(board, solution), next_piece(&row, '\t'), "%s", position);
    }
    cr_expect_eq(count, 504);
}

Test(solve, every_row_has_its_win_and_its_keys)
{
    expect_every_row(solver_with("depth", "4"));
}

Test(solve, a_full_table_changes_no_answer)
{
    expect_every_row(solver_with("memory", "16K"));
}

Test(solve, a_stored_result_holds_only_for_the_depths_that_it_proves)
{
    const struct search_key key = {.high = 1, .low = 2}, other = {.high = 3, .low = 2};
    struct proof_table table = {.most_bytes = 1 << 20};
    table_clear(&table);
    table_add(&table, key, 2, false);
    table_add(&table, key, 5, true);
    for (unsigned depth = 1; depth < 8; depth++) {
        cr_expect_eq(table_find(&table, key, depth), depth <= 2   ? OUTLOOK_NO_WIN
                                                     : depth >= 5 ? OUTLOOK_WIN
                                                                  : OUTLOOK_OPEN);
        cr_expect_eq(table_find(&table, other, depth), OUTLOOK_OPEN);
    }
    free(table.facts);
}

/* A fresh search knows nothing that an earlier one stored, so it shows up a result that is used at
 * the wrong depth. */
Test(solve, a_fresh_search_agrees_with_each_step_of_a_main_line)
{
    gk_solver *solver = solver_with("depth", "4");
    char *rows = file_text("tests/data/conformance/wins.tsv");
    next_piece(&rows, '\n');
    for (char *row; (row = next_piece(&rows, '\n')) != NULL;) {
        const char *const position = next_piece(&row, '\t');
        gk_board *board = board_of(NULL, position);
        const gk_solution *solution = solution_of(solver, board);
        const unsigned win_in = solution->win_in;
        gk_move line[7] = {0};
        cr_assert_eq(solution->line_count, win_in ? 2 * win_in - 1 : 0, "%s", position);
        for (size_t i = 0; i < solution->line_count; i++)
            line[i] = solution->line[i];
        for (size_t done = 1; done < win_in; done++) {
            cr_assert_eq(gk_board_move(board, line[2 * done - 2]), GK_OK);
            cr_assert_eq(gk_board_move(board, line[2 * done - 1]), GK_OK);
            solution = solution_of(solver, board);
            cr_assert_eq(solution->win_in, win_in - done, "%s", position);
            bool is_key = false;
            for (size_t i = 0; i < solution->key_count; i++)
                is_key |= solution->keys[i] == line[2 * done];
            cr_expect(is_key, "%s", position);
        }
    }
}

Test(solve, running_out_claims_nothing_false)
{
    gk_board *board = board_at_end(record_of(file_text("samples/2003-beta-test.gkr")));
    cr_assert_eq(gk_board_seek_ply(board, 26), GK_OK);
    int unknown = 0, partial = 0;
    for (uint64_t nodes = 1;; nodes += nodes / 8 + 1) {
        gk_solver *solver = solver_with("nodes", printed("%lu", (unsigned long)nodes));
        const gk_solution *solution = solution_of(solver, board);
        cr_expect_eq(gk_solver_unsettled(solver), !solution->complete);
        cr_expect(solution->no_win_in < 4 && (!solution->win_in || solution->win_in == 4));
        cr_expect(!solution->key_count || same(keys_of(board, solution), "f6xe6"));
        if (solution->complete) {
            cr_expect_eq(solution->line_count, 7);
            break;
        }
        ++*(solution->win_in ? &partial : &unknown);
    }
    cr_expect(unknown && partial);
}

Test(solve, the_repertoires_fit_their_arrays)
{
    static struct repertoires all;
    repertoires_fill(&all);
    cr_expect(all.plan_count <= MOST_PLANS && all.exit_count <= MOST_EXITS);
}

/* ---- The plain search ---- */

static bool plainly_wins(gk_board *board, gk_side attacker, unsigned depth)
{
    if (gk_board_winner(board) != GK_NOBODY || !depth)
        return gk_board_winner(board) == attacker;
    const bool attacks = gk_board_turn(board) == attacker;
    const gk_move *listed;
    size_t count;
    gk_board_moves_unsorted(board, &listed, &count);
    gk_move *moves = memcpy(malloc((count + 1) * sizeof *moves), listed, count * sizeof *moves);
    bool wins = !attacks && count;
    for (size_t i = 0; i < count && wins != attacks; i++) {
        gk_board_move(board, moves[i]);
        wins = plainly_wins(board, attacker, depth - attacks);
        gk_board_undo(board);
    }
    free(moves);
    return wins;
}

static void expect_plain_keys(gk_board *board, const gk_solution *solution, const char *name)
{
    const gk_move *listed;
    size_t count, keys = 0;
    gk_board *copy;
    gk_board_copy(board, &copy);
    gk_board_moves(copy, &listed, &count);
    for (size_t i = 0; i < count; i++) {
        gk_board_move(board, listed[i]);
        if (plainly_wins(board, solution->side, solution->win_in - 1))
            cr_assert(keys < solution->key_count && solution->keys[keys++] == listed[i], "%s",
                      name);
        gk_board_undo(board);
    }
    cr_assert_eq(keys, solution->key_count, "%s", name);
    gk_board_free(copy);
}

/* The solver, its keys and its line must agree with the plain search. Gives the length of the win.
 */
static unsigned compare(gk_solver *solver, unsigned depth, const char *header)
{
    gk_record *record = record_of(printed("---\n%s\n---\n*\n", header));
    gk_board *board;
    if (gk_board_new(record, &board) != GK_OK || gk_board_winner(board) != GK_NOBODY) {
        gk_board_free(board);
        return 0;
    }
    const gk_solution *solution = solution_of(solver, board);
    const unsigned win_in = solution->win_in;
    cr_assert(solution->complete && solution->no_win_in == (win_in ? win_in - 1 : depth));
    cr_assert(!plainly_wins(board, solution->side, solution->no_win_in), "%s", header);
    if (win_in) {
        expect_plain_keys(board, solution, header);
        cr_assert_eq(solution->line_count, 2 * win_in - 1, "%s", header);
        for (size_t i = 0; i < solution->line_count; i++)
            cr_assert_eq(gk_board_move(board, solution->line[i]), GK_OK, "%s", header);
        cr_assert_eq(gk_board_winner(board), solution->side, "%s", header);
    }
    gk_board_free(board);
    return win_in;
}

static unsigned below(uint64_t *seed, unsigned limit)
{
    return (unsigned)(random_next(seed) % limit);
}

enum { WIDEST = 13 };

static const char *position_from(const char *cells[WIDEST][WIDEST], int size, uint64_t *seed)
{
    gk_text *text = new_text();
    for (int y = 0; y < size; y++) {
        for (int x = 0, gap = 0; x <= size; x++) {
            if (x < size && !cells[y][x]) {
                gap++;
                continue;
            }
            if (gap)
                text_number(text, (uint64_t)gap);
            text_put(text, x < size ? cells[y][x] : y + 1 < size ? "/" : "");
            gap = 0;
        }
    }
    text_format(text, " %c %u", "wb"[below(seed, 2)], 1 + below(seed, 2));
    return gk_text_data(text);
}

/* The stacks crowd into a part of the board, so that they get in each other's way. */
static const char *gounki_position(uint64_t *seed, unsigned most_stacks)
{
    static const char *const stacks[2][11] = {
        {"S", "C", "S", "C", "(SS)", "(SC)", "(CC)", "(SSS)", "(SSC)", "(CCS)", "(CCC)"},
        {"s", "c", "s", "c", "(ss)", "(sc)", "(cc)", "(sss)", "(ssc)", "(ccs)", "(ccc)"}};
    const char *cells[WIDEST][WIDEST] = {{0}};
    const unsigned width = 2 + below(seed, 4), left = below(seed, 9 - width);
    const unsigned height = 4 + below(seed, 5), top = below(seed, 9 - height);
    for (int side = 0; side < 2; side++)
        for (unsigned count = 1 + below(seed, most_stacks); count; count--) {
            const unsigned y = top + below(seed, height), x = left + below(seed, width);
            cells[y][x] = stacks[side][below(seed, 11)];
        }
    return position_from(cells, 8, seed);
}

/* SOLVE_ROUNDS=100 in the environment makes the hunt a hundred times as long. */
static int rounds(int usual)
{
    const char *const more = getenv("SOLVE_ROUNDS");
    return usual * (more ? (int)strtol(more, NULL, 10) : 1);
}

static void compare_gounki(uint64_t seed, int count, unsigned depth, unsigned most_stacks)
{
    static const char *const handicaps[] = {"none", "exit-c-f", "first-moves-2", "exit-c-f",
                                            "first-moves-3"};
    gk_solver *solver = solver_with("depth", printed("%u", depth));
    int deepest = 0;
    for (int i = 0; i < rounds(count); i++)
        deepest += compare(solver, depth,
                           printed("handicap: %s\nposition: %s", handicaps[i % 5],
                                   gounki_position(&seed, most_stacks))) == depth;
    cr_expect_gt(deepest, count / 40);
}

Test(solve, gounki_agrees_with_a_plain_search_to_two)
{
    compare_gounki(2, 2500, 2, 6);
}

Test(solve, gounki_agrees_with_a_plain_search_to_three)
{
    compare_gounki(3, 400, 3, 4);
}

Test(solve, gounki_agrees_with_a_plain_search_to_four)
{
    compare_gounki(4, 100, 4, 2);
}

static void compare_pente(uint64_t seed, int count, unsigned depth, int size, unsigned stones)
{
    const unsigned corner = size < 6 ? (unsigned)size : 6;
    gk_solver *solver = solver_with("depth", printed("%u", depth));
    int deepest = 0;
    for (int i = 0; i < rounds(count); i++) {
        const char *cells[WIDEST][WIDEST] = {{0}};
        for (unsigned left = stones; left; left--) {
            const unsigned y = below(&seed, corner), x = below(&seed, corner);
            cells[y][x] = left % 2 ? "W" : "b";
        }
        deepest += compare(solver, depth,
                           printed("game: %s\nposition: %s", i % 4 ? "gobang" : "pente",
                                   position_from(cells, size, &seed))) == depth;
    }
    cr_expect_gt(deepest, count / 100);
}

Test(solve, pente_agrees_with_a_plain_search_on_a_crowded_board)
{
    compare_pente(5, 300, 3, 6, 56);
}

/* Here the defender has idle stones to play, which lets the solver pass over most points. */
Test(solve, pente_agrees_with_a_plain_search_on_an_open_board)
{
    compare_pente(6, 300, 2, 11, 50);
}
