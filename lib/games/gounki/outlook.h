/* What can be proved of a Gounki position with no table: that the edge is too far, and the outcome
 * of the attacker's last two actions. */
#ifndef GAMES_GOUNKI_OUTLOOK_H
#define GAMES_GOUNKI_OUTLOOK_H

#include "games/gounki/sets.h"

/* As `attack` and `defend` in rules/search.h. Both add the positions that they visit to `nodes`. */
enum outlook outlook_of_attack(const struct repertoires *all, const struct sets *sets,
                               unsigned depth, uint64_t *nodes);
enum outlook outlook_of_defence(const struct repertoires *all, const struct sets *sets,
                                unsigned depth, uint64_t *nodes);
/* Where the attacker must land to have any hope of a win within `depth`, from 3 up. */
struct targets hopeful_targets(const struct repertoires *all, const struct sets *sets,
                               unsigned depth);

/* Where a stack of this role may become armed. */
ALWAYS_INLINE struct targets arming_targets(const struct sets *sets, enum role role)
{
    const cell_set own = sets->stacks[role];
    const cell_set by_one = within_steps(role, 1) | (within_steps(role, 2) & own) |
                            (within_steps(role, 3) & own & sets->height.twos);
    const cell_set by_two = within_steps(role, 2) | (within_steps(role, 3) & own);
    const cell_set rebounds = FILE_A << 1 | FILE_H >> 1; /* can take two drops */
    return (struct targets){{0, by_one, by_two, within_steps(role, 3)},
                            by_one | (by_two & rebounds)};
}

#endif
