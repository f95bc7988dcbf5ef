/* Nearly every action in a record is legal, in the standard spelling, and stays on the board. This
 * reads and plays those with a few look-ups, and leaves all others to the scanner and the judge. A
 * property test holds the two ways together.
 *
 * Which way an action goes is as good as random, so it is found by tables and not by branches. A
 * stack that grows past three carries into its owner's bits. */
#include "games/gounki/gounki.h"

#include <endian.h>

enum { OWNERS = 3 * OWNED_BY_WHITE };

/* A move without a rebound. */
struct run {
    _Alignas(8) uint16_t stacks; /* a bit for the shapes of each stack that can make it */
    int8_t first, second;        /* the cells that it passes, from its origin */
    uint8_t passes;              /* all ones if it passes any */
    uint8_t piece;               /* what a deployment drops, if it is one step */
};

#define RUNS(step, piece, one, two, three)                                                         \
    [(uint8_t)(step)] = {one, 0, 0, 0, piece},                                                     \
    [(uint8_t)(2 * (step))] = {two, step, step, 0xFF, 0},                                          \
    [(uint8_t)(3 * (step))] = {three, step, 2 * (step), 0xFF, 0}
#define SQUARE_RUNS(step) RUNS(step, ONE_SQUARE, 0xFFF0, 0xFF00, 0xF000)
#define CIRCLE_RUNS(step) RUNS(step, ONE_CIRCLE, 0xEEEE, 0xCCCC, 0x8888)
#define ALL_RUNS(ahead)                                                                            \
    SQUARE_RUNS(1), SQUARE_RUNS(-1), SQUARE_RUNS(ahead), CIRCLE_RUNS((ahead)-1),                   \
        CIRCLE_RUNS((ahead) + 1)

/* By side, and by the difference of the two cells. */
static const struct run runs[2][256] = {{ALL_RUNS(RANK_STEP)}, {ALL_RUNS(-RANK_STEP)}};

/* What a move meets on its target. */
struct landing {
    gk_move action; /* all but its cells and its stack */
    uint8_t joined, taken;
    char sign;
    uint8_t size; /* of its text */
};

#define HEIGHT(shapes) ((shapes) % 4 + (shapes) / 4)
#define STACK(shapes, side) ((shapes) | HEIGHT(shapes) << 4 | OWNED_BY_WHITE << (side))
#define MOVE_OF(side) (MOVE_VALID | (side) << 1 | 1 << AT_COUNT)
#define LANDINGS(shapes, side)                                                                     \
    [STACK(shapes, side)] = {MOVE_OF(side) | (gk_move)1 << AT_JOINS, STACK(shapes, side) & PIECES, \
                             0, '-', 6},                                                           \
                   [STACK(shapes, 1 - (side))] = {MOVE_OF(side) | 1 << AT_CAPTURE |                \
                                                      (gk_move)(shapes) << AT_VICTIM,              \
                                                  0, HEIGHT(shapes), 'x', 5}
#define ALL_LANDINGS(side)                                                                         \
    {MOVE_OF(side), 0, 0, '-', 5}, LANDINGS(1, side), LANDINGS(2, side), LANDINGS(3, side),        \
        LANDINGS(4, side), LANDINGS(5, side), LANDINGS(6, side), LANDINGS(8, side),                \
        LANDINGS(9, side), LANDINGS(12, side)

/* By side, and by what stands there. */
static const struct landing landings[2][256] = {{ALL_LANDINGS(GK_WHITE)}, {ALL_LANDINGS(GK_BLACK)}};

/* Whether a second drop of one shape leaves the direction of the first. A circle on an edge has
 * only one way on. */
static inline unsigned turns(unsigned before, unsigned cell, unsigned after, unsigned first,
                             unsigned second)
{
    const unsigned rebounds = (first == ONE_CIRCLE) & (((cell + 1) & 6) == 0);
    return (first == second) & (after - cell != cell - before) & !rebounds;
}

/* Text is read eight bytes at a time. Taking "a1" from a cell leaves its file and its rank, each
 * below 8, in two bytes. */
#define CELL_BASE ((uint64_t)'a' | (uint64_t)'1' << 8)
#define CELL_EXCESS ((uint64_t)0xF8F8)

static inline uint64_t load(const char *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return le64toh(word);
}

static inline unsigned cell_in(uint64_t word)
{
    return (unsigned)(word | word >> 4) & 0x77;
}

/* Whether the action surely ends here: one space or line end, then a letter or a digit. */
static inline bool surely_ends(const char *at)
{
    static const bool blanks[256] = {[' '] = true, ['\n'] = true};
    return blanks[(unsigned char)at[0]] && (unsigned char)(at[1] - '0') <= 'z' - '0';
}

/* With two drops, the third is one of nothing, on the origin. Drops that pass these tests are each
 * on a cell of their own. */
__attribute__((noinline)) static const char *
take_deployment(struct gounki *game, const char *at, unsigned from, unsigned a, gk_move *played)
{
    const unsigned joins_a = *at == '+';
    const uint64_t second = load(at += joins_a) - (',' | CELL_BASE << 8);
    const unsigned joins_b = (uint8_t)(second >> 24) == '+';
    if (UNLIKELY(second & (0xFF | CELL_EXCESS << 8)))
        return NULL;
    const uint64_t last = load(at += 3 + joins_b) - (',' | CELL_BASE << 8);
    const unsigned third = 0U - !(last & (0xFF | CELL_EXCESS << 8)),
                   joins_c = ((uint8_t)(last >> 24) == '+') & third;
    at += (3 & third) + joins_c;

    const size_t side = game->state.turn;
    const unsigned b = cell_in(second >> 8), c = (cell_in(last >> 8) & third) | (from & ~third),
                   own = stack_owner_bit((gk_side)side);
    const unsigned on_a = runs[side][(uint8_t)(a - from)].piece,
                   on_b = runs[side][(uint8_t)(b - a)].piece;
    const unsigned on_c = runs[side][(uint8_t)(c - b)].piece & third, stack = game->cells[from];
    if (UNLIKELY(stack != own + on_a + on_b + on_c) || UNLIKELY(stack_height(stack) != 2 - third) ||
        UNLIKELY(((on_a == on_c) & (on_a != on_b)) | turns(from, a, b, on_a, on_b) |
                 turns(a, b, c, on_b, on_c)))
        return NULL;
    const unsigned at_a = game->cells[a], at_b = game->cells[b], at_c = game->cells[c] & third;
    const unsigned new_a = (at_a | own) + on_a, new_b = (at_b | own) + on_b,
                   new_c = (at_c | own) + on_c;
    const unsigned joins = (at_a != 0) | (unsigned)(at_b != 0) << 1 | (unsigned)(at_c != 0) << 2;
    if (UNLIKELY((new_a | new_b | new_c | at_a | at_b | at_c) & ~(own | PIECES)) ||
        UNLIKELY((joins_a | joins_b << 1 | joins_c << 2) & ~joins) || UNLIKELY(!surely_ends(at)))
        return NULL;
    const unsigned squares = (on_a >> 2 & 1) | (on_b >> 1 & 2) | (on_c & 4);
    *played = action_by(action_new(ACTION_DEPLOY, from), (gk_side)side, stack) |
              action_put(2 - third, AT_COUNT) |
              action_put(a | b << 8 | (c & third) << 16, AT_TARGETS) |
              action_put(joins | (squares & 1) << 3 | squares << 4, AT_JOINS);
    pass_turn(&game->state);
    game->cells[a] = (uint8_t)new_a;
    game->cells[b] = (uint8_t)new_b;
    game->cells[c] = (uint8_t)new_c;
    game->cells[from] = 0;
    return at;
}

const char *gounki_take(struct state *state, const char *at, gk_move *played)
{
    struct gounki *game = (struct gounki *)state;
    const uint64_t word = load(at) - (CELL_BASE | CELL_BASE << 24);
    const size_t from = cell_in(word), to = cell_in(word >> 24), side = state->turn;
    if (UNLIKELY(word & (CELL_EXCESS | CELL_EXCESS << 24)) ||
        UNLIKELY(state->winner != GK_NOBODY) || UNLIKELY(state->number < game->first_moves))
        return NULL;
    if (at[2] == '*')
        return take_deployment(game, at + 5, (unsigned)from, (unsigned)to, played);

    const struct run *run = &runs[side][(uint8_t)(to - from)];
    uint8_t *const origin = &game->cells[from];
    const unsigned stack = *origin;
    if (UNLIKELY(stack >> 6 != side + 1) || UNLIKELY(!(run->stacks >> (stack & SHAPES) & 1)) ||
        UNLIKELY((origin[run->first] | origin[run->second]) & run->passes))
        return NULL;

    const struct landing *landing = &landings[side][game->cells[to]];
    const unsigned sum = stack + landing->joined;
    const char *const end = at + 5 + (at[5] == '+');
    if (UNLIKELY((sum ^ stack) & OWNERS) || UNLIKELY(at[2] != landing->sign) ||
        UNLIKELY(end != at + landing->size) || UNLIKELY(!surely_ends(end)))
        return NULL;
    *played = landing->action | (gk_move)from << AT_ORIGIN | (gk_move)to << AT_TARGETS |
              action_put(stack & SHAPES, AT_STACK);
    capture(state, landing->taken);
    pass_turn(state);
    *origin = 0;
    game->cells[to] = (uint8_t)sum;
    return end;
}
