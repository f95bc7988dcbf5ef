/* The inside of a gk_engine. Scores are those of rules/engine_rules.h. */
#ifndef ENGINE_ENGINE_STATE_H
#define ENGINE_ENGINE_STATE_H

#include "rules/engine_rules.h"
#include "solve/solver.h"

#include <gounki/engine.h>

struct gk_engine {
    uint64_t most_nodes; /* 0 for the game's usual number */
    uint32_t most_depth, lines_wanted, level, mebibytes;
    bool plays;
    const struct language *language; /* of the option, which overrides a record's; or NULL */
    gk_engine_watcher watcher;

    const struct engine_rules *rules; /* the rules that made `memory` */
    struct engine_memory *memory;
    struct analysis solver;
    struct ranking ranking;
    size_t move_capacity, line_capacity;
    gk_engine_line *lines;
    gk_ranking answer;
};

static inline bool score_is_proved(int score)
{
    return score > MOST_ESTIMATE || score < -MOST_ESTIMATE;
}

/* The actions that the winner needs, for a score that is proved. */
static inline unsigned score_actions(int score)
{
    return (unsigned)(score > 0 ? SCORE_WIN - score + 2 : SCORE_WIN + score + 1) / 2;
}

/* The chance that an estimate stands for, rounded to a number from 1 to `whole` - 1. */
int chance_of_score(int score, int whole);
gk_evaluation evaluation_of(int score, gk_side mover);

/* Fails as gk_engine_rank() does for a position that the engine cannot search. */
gk_status engine_accepts(const struct state *state, gk_text *why);
/* Leaves the best moves other than `left_out`, which may be 0, at the front of engine->ranking, and
 * their number in engine->answer. The engine must accept the position. */
gk_status engine_search(gk_engine *engine, const gk_board *board, gk_move left_out, size_t wanted);

/* proofs.c: has the solver look for wins that the search missed, and shorten those that it found.
 */
gk_status engine_prove(gk_engine *engine, const gk_board *board);

#endif
