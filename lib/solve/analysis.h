/* Questions about forced wins in one position and those that follow from it. An action is one
 * side's move. All questions share one table and one budget of nodes. Once the budget is spent,
 * every answer is "no", so a "no" is proved only while `stopped` is false. */
#ifndef SOLVE_ANALYSIS_H
#define SOLVE_ANALYSIS_H

#include "replay/board.h"
#include "solve/proof_search.h"

struct action_list {
    size_t count;
    gk_move at[MOST_LEGAL_MOVES];
};

/* The actions of both sides up to a win. */
struct winning_line {
    gk_move at[2 * DEEPEST_SEARCH];
    size_t count;
    bool has_dual; /* the attacker had several winning actions at a turn other than its last */
};

struct analysis {
    struct search search;
    gk_board *board;     /* a copy of the caller's */
    struct state *state; /* of that board */
    gk_side attacker;    /* at first the side to move */
    bool stopped;        /* nodes or memory ran out */
    bool failed;         /* memory ran out */
};

/* What analysis_fastest() gives if there is no win. */
enum { NEVER = UINT8_MAX };

gk_status analysis_begin(struct analysis *analysis, const gk_board *board, uint64_t most_nodes,
                         size_t most_bytes);
void analysis_release(struct analysis *analysis);
/* Stops the analysis if the status says that memory ran out. */
void analysis_check_memory(struct analysis *analysis, gk_status status);

/* Plays an action, if it is legal here and memory allows. */
bool analysis_play(struct analysis *analysis, gk_move move);
void analysis_undo(struct analysis *analysis, size_t count);
/* Lists the legal actions, those that take the most pieces first. */
void analysis_actions(struct analysis *analysis, struct action_list *actions);

/* Whether the attacker wins within `depth` more actions of its own, whoever is to move. */
bool analysis_wins(struct analysis *analysis, unsigned depth);
/* Like analysis_wins(), but after this action, which counts towards `depth` if it is the
 * attacker's. Gives false if the action is not legal. */
bool analysis_wins_with(struct analysis *analysis, gk_move move, unsigned depth);
/* The fewest actions, up to `most`, in which the attacker wins; 0 if the attacker has won. */
unsigned analysis_fastest(struct analysis *analysis, unsigned most);
unsigned analysis_fastest_with(struct analysis *analysis, gk_move move, unsigned most);
/* Lists at most `most` of the attacker's actions that win within `depth`, sorted by spelling. */
void analysis_keys(struct analysis *analysis, unsigned depth, size_t most,
                   struct action_list *keys);
/* An action of the defender after which there is no win within `depth`, or 0. */
gk_move analysis_escape(struct analysis *analysis, unsigned depth);
/* Gives a line in which the attacker wins against the longest defence. `depth` must be the fastest
 * win. The line opens with `first`, or if that is 0 with the best action. No dual is looked for in
 * the place of `first`. */
struct winning_line analysis_line(struct analysis *analysis, gk_move first, unsigned depth);

/* Appends actions from this position, with their numbers. */
void analysis_put_line(struct analysis *analysis, const gk_move *line, size_t count,
                       const gk_spelling *spelling, gk_text *out);

#endif
