/* What the solver needs of a game: a position that is quick to play on, and whatever the game can
 * prove without a search. One side is the attacker, who tries to win; `depth` is always the number
 * of actions that the attacker has left. Everything that a game answers here must be exact. */
#ifndef RULES_SEARCH_H
#define RULES_SEARCH_H

#include "rules/game.h"

enum { DEEPEST_SEARCH = 32 };

/* An action as the game codes it for the search; never 0. Actions that are much alike share the low
 * SEARCH_MOVE_BITS bits, by which the search remembers what has worked. */
typedef uint32_t search_move;

enum { SEARCH_MOVE_BITS = 12 };

struct candidate {
    search_move move;
    uint32_t promise; /* the higher, the sooner it is tried; below 256 */
};

/* Two independent hashes of the position. */
struct search_key {
    uint64_t low, high;
};

/* Whether the attacker wins within the depth. */
enum outlook { OUTLOOK_NO_WIN, OUTLOOK_WIN, OUTLOOK_OPEN };

/* The first member of a game's own structure, which holds the position. */
struct searcher {
    uint64_t nodes; /* the game adds those that it visits by itself */
    bool failed;    /* memory ran out */
};

struct search_rules {
    uint64_t usual_nodes; /* the default limit on the nodes of a search */
    size_t searcher_size; /* of the game's own structure, which starts zeroed */

    /* Starts from a position that nobody has won. The searcher may change `state` until the next
     * call. */
    void (*load)(struct searcher *searcher, struct state *state, gk_side attacker);
    struct search_key (*key)(const struct searcher *searcher);

    /* `attack` judges a position with the attacker to move, and `defend` one with the defender to
     * move. Neither may give OUTLOOK_OPEN if the side to move can win at once, nor may `attack` at
     * a depth of 1. */
    enum outlook (*attack)(struct searcher *searcher, unsigned depth);
    enum outlook (*defend)(struct searcher *searcher, unsigned depth);

    /* Lists the actions in a position whose outlook is OUTLOOK_OPEN. It may leave out those that
     * are sure to fail for the side to move, and gives at most the game's most_moves. */
    size_t (*list)(struct searcher *searcher, unsigned depth, struct candidate *candidates);
    /* Plays an action if it is legal here. It may have been listed for this side in another
     * position. */
    bool (*play)(struct searcher *searcher, search_move move);
    void (*undo)(struct searcher *searcher);
};

#endif
