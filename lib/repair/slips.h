/* The kinds of slip, and how unlikely each is.
 *
 * A cost is a probability's negative logarithm in tenths of a bit: costs add up, and ten more is
 * half as likely. They are whole numbers so that every machine gives the same answer. No measured
 * rates of players' slips are known, so these are estimates: each kind strikes about one ply in a
 * few hundred, and is then shared among the ways in which it can strike. */
#ifndef REPAIR_SLIPS_H
#define REPAIR_SLIPS_H

#include <stdint.h>

enum slip {
    SLIP_NONE,
    SLIP_CHARACTER,
    SLIP_MIRROR,
    SLIP_UNREADABLE,
    SLIP_MISSING_PLY,
    SLIP_MISSING_PAIR,
    SLIP_REPEATED_PLY,
    SLIP_REPEATED_PAIR,
    SLIP_SWAPPED,
    SLIP_COLUMNS,
    SLIP_OTHER_SIDE
};

enum cost {
    COST_BIT = 10,
    COST_NEVER = 1 << 28,

    COST_NEAR_CHARACTER = 105, /* a look-alike, or a neighbouring file or rank */
    COST_ANY_CHARACTER = 155,  /* any other, one too many or too few, or two in the wrong order */
    COST_MIRROR = 95,
    COST_HALF_TURN = 110,
    COST_SWAP = 90,
    COST_FAR_SWAP = 150,
    COST_MISSING = 85, /* besides the choice of each move that is put in */
    COST_REPEATED_PAIR = 30,
    COST_REPEATED_PLY = 50,
    COST_SHEET_TURNED = 90, /* its columns, or the board by half a turn */
    COST_SHEET_MIRRORED = 130,
    COST_NONSENSE = 190, /* a word that is no move and resembles none, besides the choice of one */

    /* What is taken off a slip when the sheet itself shows that it is there. */
    EVIDENT_IN_WORD = 85,
    EVIDENT_IN_NUMBERS = 75,

    /* These do not count as slips, since the record stays legal. */
    COST_FALSE_MARK = 110,
    COST_FALSE_MARK_IN_SEARCH = 40, /* in full, it would send the search far past the true game */
    COST_WARNING = 60,
    COST_RESIGNATION = 30,
    COST_FALSE_TERMINATION = 100,
    COST_OTHER_LENGTH = 60, /* the other player's sheet stops earlier or later */

    /* No repair mends a result, but that it is miswritten competes with them all. */
    COST_WRONG_RESULT = 100
};

/* A repair is made if it is this much likelier than all the others together: ten to one. */
enum { SURE_MARGIN = 33 };

/* A cost's probability, as a fraction of WEIGHT_OF_ONE. */
enum { WEIGHT_OF_ONE = 1 << 30 };

static inline uint64_t weight_of(int32_t cost)
{
    static const uint32_t tenths[COST_BIT] = {1024, 955, 891, 832, 776, 724, 676, 630, 588, 549};
    return cost >= 30 * COST_BIT ? 0 : (uint64_t)tenths[cost % COST_BIT] << 20 >> cost / COST_BIT;
}

/* The cost of a choice of one in `count`. */
static inline int32_t cost_of_choice(uint64_t count)
{
    static const uint8_t sixteenths[] = {0, 1, 2, 2, 3, 4, 5, 5, 6, 6, 7, 8, 8, 9, 9, 10};
    const int bits = 63 - __builtin_clzll(count | 1);
    return bits * COST_BIT +
           sixteenths[(bits > 4 ? count >> (bits - 4) : count << (4 - bits)) & 15];
}

#endif
