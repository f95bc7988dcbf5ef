/* The kinds of slip that a player can make on a score sheet, and how unlikely each is.
 *
 * A cost is the negative logarithm of a probability, in tenths of a bit. Costs add up, and ten more
 * means half as likely. They are whole numbers so that every machine gives the same answer. No
 * measured rates of players' slips are known, so the costs are estimates: each kind affects about
 * one ply in a few hundred, and that rate is divided among the forms that the slip can take. */
#ifndef REPAIR_SLIPS_H
#define REPAIR_SLIPS_H

#include <stdbool.h>
#include <stdint.h>

/* gounki-repair(1) describes each kind. Their names are in corrections.c. */
enum slip {
    SLIP_NONE,
    SLIP_CHARACTER,
    SLIP_MIRROR,
    SLIP_SHIFTED,
    SLIP_BACKWARDS,
    SLIP_MISSING_DROP,
    SLIP_EXTRA_DROP,
    SLIP_DROP_ORDER,
    SLIP_UNREADABLE,
    SLIP_MISSING_PLY,
    SLIP_MISSING_PAIR,
    SLIP_REPEATED_PLY,
    SLIP_REPEATED_PAIR,
    SLIP_EXTRA_PLY,
    SLIP_SWAPPED,
    SLIP_COLUMNS,
    SLIP_OTHER_SIDE,
    SLIP_WRONG_MOVE, /* a move that is wrong in any other way */
    SLIP_COUNT
};

/* The most slips in a game, and the most plies that one slip can change. */
enum { MOST_SLIPS = 9, LONGEST_REORDERING = 7 };

/* A set of kinds, with the bit 1 << kind for each. */
typedef uint32_t slip_set;

static inline bool slip_set_has(slip_set set, enum slip slip)
{
    return set >> slip & 1;
}

enum cost {
    COST_BIT = 10,
    COST_NEVER = 1 << 28,

    /* Slips within one move. */
    COST_NEAR_CHARACTER = 105, /* a look-alike, or a neighbouring file or rank */
    COST_ANY_CHARACTER = 155,  /* any other character, an extra or missing one, or two swapped */
    COST_MIRROR = 95,
    COST_HALF_TURN = 110,
    COST_SHIFTED = 115,
    COST_BACKWARDS = 95,
    COST_MISSING_DROP = 90,
    COST_EXTRA_DROP = 105,
    COST_DROP_ORDER = 95,
    COST_WRONG_MOVE = 95,      /* plus the cost of each difference from what was written */
    COST_UNRELATED_MOVE = 165, /* the most that a wrong move costs */
    COST_LEAST_IN_MOVE = COST_MISSING_DROP,

    /* Slips in the order of the moves. */
    COST_SWAP = 90,
    COST_DISPLACED = 130, /* a move is written two or three rows too early or too late */
    COST_FAR_SWAP = 150,
    COST_MISSING = 85, /* plus the choice of each move that is put in */
    COST_REPEATED = 60,
    COST_EXTRA = 90, /* for each move that was written but not played, plus the choice of it */

    /* Slips of the whole sheet. */
    COST_SHEET_TURNED = 90, /* its columns are swapped, or the board is turned by half a turn */
    COST_SHEET_MIRRORED = 130,

    /* Something that no slip above describes: see cost_of_unknown_slip() in weigh.c. */
    COST_UNKNOWN = 190,
    COST_UNKNOWN_AGAIN = 110, /* for each further place on the sheet */
    COST_UNCONFIRMED = 25,    /* is taken off near the end of the game */

    /* What is taken off a slip's cost when the sheet itself shows that the slip is there. */
    EVIDENT_IN_WORD = 85,    /* the text is no move */
    EVIDENT_IN_GARBLE = 40,  /* the text is no move, and more than one character is wrong */
    EVIDENT_IN_NUMBERS = 75, /* the move numbers jump */

    /* These do not count as slips, since the record stays legal. */
    COST_FALSE_MARK = 110,
    /* At their full cost, a few false marks would make the search try far too many slips. */
    COST_FALSE_MARK_IN_SEARCH = 40,
    COST_WARNING = 60,
    COST_RESIGNATION = 30,
    COST_FALSE_TERMINATION = 100,
    COST_OTHER_LENGTH = 60, /* the other player's sheet stops earlier or later */

    /* A repair never changes the result, but it must be likelier than a miswritten result. */
    COST_WRONG_RESULT = 100
};

/* A repair is made if it is sixteen times (four bits) as likely as all its rivals together. */
enum { SURE_MARGIN = 40 };

/* The probability that a cost stands for, times 2 to the power of 30. */
static inline uint64_t weight_of(int32_t cost)
{
    static const uint32_t tenths[COST_BIT] = {1024, 955, 891, 832, 776, 724, 676, 630, 588, 549};
    return cost >= 30 * COST_BIT ? 0 : (uint64_t)tenths[cost % COST_BIT] << 20 >> cost / COST_BIT;
}

/* The cost of a choice of one among `count` things that are equally likely. */
static inline int32_t cost_of_choice(uint64_t count)
{
    static const uint8_t sixteenths[] = {0, 1, 2, 2, 3, 4, 5, 5, 6, 6, 7, 8, 8, 9, 9, 10};
    const int bits = 63 - __builtin_clzll(count | 1);
    return bits * COST_BIT +
           sixteenths[(bits > 4 ? count >> (bits - 4) : count << (4 - bits)) & 15];
}

static inline int32_t lesser(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

#endif
