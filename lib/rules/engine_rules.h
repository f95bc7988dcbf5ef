/* What the engine needs of a game: a search that ranks the moves of a position. */
#ifndef RULES_ENGINE_RULES_H
#define RULES_ENGINE_RULES_H

#include "rules/game.h"

/* A score is for the side to move. An estimate is the log-odds of a win, in hundredths, and stays
 * within MOST_ESTIMATE. A proved win is SCORE_WIN less the plies before the winning move, and a
 * proved loss is the negative of the other side's win. */
enum { SCORE_WIN = 30000, MOST_ESTIMATE = 9999, DEEPEST_PLY = 96 };

struct ranked_move {
    int score;
    size_t count;
    gk_move line[DEEPEST_PLY]; /* the move, and the play that is expected after it */
};

struct ranking {
    const struct state *state; /* a position that nobody has won */
    const gk_move *history;    /* the moves that led here, latest first; a repetition is a draw */
    size_t history_count;
    size_t wanted; /* how many of the best moves need a score and a line */
    unsigned most_depth;
    uint64_t most_nodes;
    /* `must_stop` is asked every thousand nodes or so, and `on_depth` is told of each depth that is
     * finished. Either may be NULL. The first depth is always finished. */
    bool (*must_stop)(void *user);
    void (*on_depth)(void *user);
    void *user;

    /* The caller gives the first move of each line, and the search sorts them, best first. */
    struct ranked_move *moves;
    size_t move_count;
    unsigned depth;
    uint64_t nodes;
};

/* A game's own tables, and what it has learnt from its earlier searches. */
struct engine_memory;

struct engine_rules {
    uint64_t usual_nodes; /* the default limit on the nodes of a search */

    /* The caller frees the memory with free(). */
    struct engine_memory *(*create)(size_t table_bytes);
    void (*forget)(struct engine_memory *memory);
    /* `rank` and `estimate` may be called only for a position that this function accepts. */
    bool (*accepts)(const struct state *state);
    void (*rank)(struct engine_memory *memory, struct ranking *ranking);
    /* Scores a position by searching only captures and threats. Earlier searches have no effect. */
    int (*estimate)(struct engine_memory *memory, const struct state *state);
};

#endif
