/* The inside of a gk_solver. */
#ifndef SOLVE_SOLVER_H
#define SOLVE_SOLVER_H

#include "base/language.h"
#include "solve/analysis.h"

#include <gounki/solve.h>

struct gk_solver {
    unsigned depth;
    uint64_t most_nodes; /* 0 for the game's usual number */
    size_t most_bytes;
    const struct language *language;
    bool has_language; /* an option chose it, so a header cannot */
    uint64_t unsettled;

    struct analysis analysis;
    gk_solution solution;
    struct moves keys, line;
    size_t *plies; /* what gk_solver_find_puzzles() gave */
    size_t ply_capacity;
};

/* GK_ERROR_ARGUMENT for a game that cannot be solved. */
gk_status solver_accepts(const struct game *game, gk_text *why);
/* A board on a record of a game that can be solved; NULL on failure. */
gk_status solver_open_game(const gk_record *record, gk_board **board, gk_text *why);
/* Starts the analysis of a position, with a fresh budget. */
gk_status solver_begin(gk_solver *solver, const gk_board *board, gk_text *why);
/* Counts the position if it was left unsettled, and tells whether memory lasted. */
gk_status solver_end(gk_solver *solver);
/* Fills in the solution of the position that was begun. Tells whether it is a complete one with
 * one key and no dual in its line. */
bool solver_solve(gk_solver *solver);
/* `record` may be NULL. */
const struct language *solver_language(const gk_solver *solver, const gk_record *record);
/* Appends a phrase about one side and a number of actions. */
void solver_say(const struct language *language, const char *key, gk_side side, unsigned count,
                gk_text *out);
/* Appends what the solution proves and what it leaves open, with `between` after each sentence but
 * the last. */
void solver_put_verdict(const gk_solver *solver, const char *between, gk_text *out);

#endif
