/* The inside of a gk_solver. */
#ifndef SOLVE_SOLVER_H
#define SOLVE_SOLVER_H

#include "language/language.h"
#include "solve/analysis.h"

#include <gounki/solve.h>

struct gk_solver {
    unsigned depth;
    uint64_t most_nodes; /* 0 for the game's usual number */
    size_t most_bytes;
    const struct language *language; /* of the option, which overrides a record's; or NULL */
    uint64_t unsettled;

    struct analysis analysis;
    gk_solution solution;
    struct action_list keys;
    struct winning_line line;
    size_t *plies; /* what gk_solver_find_puzzles() gave */
    size_t ply_capacity;
};

/* Reads the value of the option `nodes`, which the engine has too. */
gk_status solver_read_nodes(const char *value, uint64_t *nodes, gk_text *why);
/* Gives GK_ERROR_ARGUMENT for a game that cannot be solved. */
gk_status solver_accepts(const struct game *game, gk_text *why);
/* Makes a board on the record, if its game can be solved. On failure `board` receives NULL. */
gk_status solver_open_game(const gk_record *record, gk_board **board, gk_text *why);
/* Starts the analysis of a position, with a fresh budget. */
gk_status solver_begin(gk_solver *solver, const gk_board *board, gk_text *why);
/* Counts the position as unsettled if the analysis stopped early. Gives GK_ERROR_MEMORY if memory
 * ran out. */
gk_status solver_end(gk_solver *solver);
/* Fills in the solution of the position that was begun. Tells whether it would make a puzzle: it is
 * complete, and the winner has only one winning action at each turn but the last. */
bool solver_solve(gk_solver *solver);
/* The language that a solver's or an engine's option names, or else the record's. Either may be
 * NULL. */
const struct language *solver_language(const struct language *option, const gk_record *record);
/* Appends the language's phrase with this key, filled in with a side and a number of actions. */
void solver_say(const struct language *language, const char *key, gk_side side, unsigned count,
                gk_text *out);
/* Appends what the solution proves and what it leaves open, with `between` after each sentence but
 * the last. */
void solver_put_verdict(const gk_solver *solver, const char *between, gk_text *out);

#endif
