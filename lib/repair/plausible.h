/* How likely players are to make a game's moves. It only tells apart games that fit a sheet about
 * equally well, so it is a rough guess from what any game shows of a move. */
#ifndef REPAIR_PLAUSIBLE_H
#define REPAIR_PLAUSIBLE_H

#include "repair/search.h"

/* A zeroed struct is ready for use. */
struct plausibility {
    struct known_move *known;
    gk_move *moves;
    gk_step *steps;
    size_t move_capacity;
    bool failed; /* an allocation did */
};

/* The cost of choosing each of its moves. */
int32_t plausibility_cost(struct plausibility *plausibility, const struct sheet *sheet,
                          const struct candidate *candidate);
void plausibility_release(struct plausibility *plausibility);

#endif
