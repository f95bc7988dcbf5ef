/* Gounki: its cells, stacks and actions. The rules are in gounki-rules(7). */
#ifndef GAMES_GOUNKI_GAME_H
#define GAMES_GOUNKI_GAME_H

#include "rules/game.h"

extern const struct game gounki_game;
extern const struct search_rules gounki_search;
extern const struct engine_rules gounki_engine;

/* A cell is rank * 16 + file, so that the difference of two cells tells the step between them.
 * CELL_OUT stands for leaving the board, and is more than three files from every real cell. */
enum { FILES = 8, RANK_STEP = 16, CELL_OUT = 0x0B, TALLEST = 3 };

/* No stack has more than 20 actions, and in a figure every cell may hold one. */
enum { MOST_ACTIONS = 20 * FILES * FILES };

static inline int cell_x(unsigned cell)
{
    return (int)(cell % RANK_STEP);
}

static inline int cell_y(unsigned cell)
{
    return (int)(cell / RANK_STEP);
}

static inline unsigned cell_at(int x, int y)
{
    return (unsigned)(y * RANK_STEP + x);
}

/* A stack is a byte. Bits 0-1 count its circles, bits 2-3 its squares, and bits 4-5 all its pieces,
 * so two stacks are joined by adding these bits. Bit 6 means White and bit 7 Black. */
enum { ONE_CIRCLE = 0x11, ONE_SQUARE = 0x14, SHAPES = 0x0F, PIECES = 0x3F, OWNED_BY_WHITE = 0x40 };

static inline unsigned stack_circles(unsigned stack)
{
    return stack & 3;
}

static inline unsigned stack_squares(unsigned stack)
{
    return stack >> 2 & 3;
}

static inline unsigned stack_height(unsigned stack)
{
    return stack >> 4 & 3;
}

static inline unsigned stack_owner_bit(gk_side side)
{
    return (unsigned)OWNED_BY_WHITE << side;
}

static inline unsigned stack_of(unsigned shapes, gk_side side)
{
    return shapes | (stack_circles(shapes) + stack_squares(shapes)) << 4 | stack_owner_bit(side);
}

/* An action's bits, after the two of rules/game.h:
 *
 *    2-3   its kind       4-6  how many targets were written, at most 4       7  it captures
 *    8-15  the origin    16-39 three targets
 *   40-42  each target joins       43  squares are dropped first   44-46  each drop is a square
 *   48-51  the stack's shapes   52-55  played: the shapes captured
 *   56-58  written: each drop's shape is named                        59  the stack is named
 *   60-61  written: a figurine is white, is black                     62  a name that no stack has
 */
enum action_kind { ACTION_MOVE, ACTION_DEPLOY, ACTION_SKIP, ACTION_WIN /* paris's e6# */ };

enum action_bit {
    AT_KIND = 2,
    AT_COUNT = 4,
    AT_CAPTURE = 7,
    AT_ORIGIN = 8,
    AT_TARGETS = 16,
    AT_JOINS = 40,
    AT_SQUARES_FIRST = 43,
    AT_SQUARE_DROPS = 44,
    AT_STACK = 48,
    AT_VICTIM = 52,
    AT_NAMED_DROPS = 56,
    AT_NAMED_STACK = 59,
    AT_FIGURINES = 60,
    AT_ODD_NAME = 62
};

/* The bits that tell one action from another, and those that its marks x and + claim. */
#define ACTION_IDENTITY                                                                            \
    ((action_put(1, AT_JOINS) - 1) & ~(MOVE_BY_BLACK | action_put(1, AT_CAPTURE)))
#define ACTION_CLAIMS (action_put(1, AT_CAPTURE) | action_put(0xF, AT_JOINS))

static inline gk_move action_put(unsigned value, unsigned at)
{
    return (gk_move)value << at;
}

static inline unsigned action_get(gk_move action, unsigned at, unsigned bits)
{
    return (unsigned)(action >> at) & ((1U << bits) - 1);
}

static inline enum action_kind action_kind(gk_move action)
{
    return (enum action_kind)action_get(action, AT_KIND, 2);
}

static inline unsigned action_origin(gk_move action)
{
    return action_get(action, AT_ORIGIN, 7);
}

static inline unsigned action_count(gk_move action)
{
    return action_get(action, AT_COUNT, 3);
}

static inline unsigned action_target(gk_move action, unsigned index)
{
    return action_get(action, AT_TARGETS + 8 * index, 7);
}

static inline gk_move action_new(enum action_kind kind, unsigned origin)
{
    return MOVE_VALID | action_put(kind, AT_KIND) | action_put(origin, AT_ORIGIN);
}

/* Adds a target, of which there must be fewer than three so far. */
static inline gk_move action_add(gk_move action, unsigned target)
{
    return (action | action_put(target, AT_TARGETS + 8 * action_count(action))) +
           action_put(1, AT_COUNT);
}

/* Adds what is known only once the action is played: the side and the stack. */
static inline gk_move action_by(gk_move action, gk_side side, unsigned stack)
{
    return action | action_put(side, 1) | action_put(stack & SHAPES, AT_STACK);
}

struct gounki {
    struct state state;
    uint8_t cells[FILES * RANK_STEP];
    bool exit_limited;    /* the handicap exit-c-f */
    uint32_t first_moves; /* Black skips while the move number is below this */
};

static inline int forward_of(gk_side side)
{
    return 1 - 2 * (int)side;
}

static inline int far_rank(gk_side side)
{
    return side == GK_WHITE ? FILES - 1 : 0;
}

/* Gives the direction of the next step across the files, which reverses at a side edge. */
static inline int rebound(int x, int dx)
{
    return x + dx < 0 || x + dx >= FILES ? -dx : dx;
}

static inline bool exit_open(const struct gounki *game, int x)
{
    return !game->exit_limited || game->state.turn == GK_WHITE || (x >= 2 && x <= 5);
}

/* The steps that an action takes, and the place where it fails if it does. */
struct route {
    gk_step steps[TALLEST];
    size_t count;
    size_t fault; /* the index of the step or drop at fault */
};

/* legality.c: whether one written action is legal, and what it is once played. */
enum code gounki_judge(const struct gounki *game, gk_move written, gk_move *played,
                       struct route *route);

/* play.c */
enum code gounki_play(struct state *state, gk_move written, gk_move *played);
void gounki_undo(struct state *state, gk_move played);

/* shortcut.c */
size_t gounki_take(struct state *state, const char *text, const char **place, struct item *items);

/* list.c: all the legal actions. It shares no logic with legality.c, and tests check that the two
 * agree. */
size_t gounki_actions(const struct gounki *game, gk_move *actions);
/* The legal action that e6# means, or 0. `choices` receives the number of deployments that it could
 * also have meant, itself included. */
gk_move gounki_winning_action(const struct gounki *game, unsigned origin, size_t *choices);

/* gounki_notation.c */
/* `state` is NULL where the position is not known. */
const char *gounki_scan(const struct state *state, const char *at, gk_move *written);
const char *gounki_scan_blind(const char *at, gk_move *written);
char *gounki_spell(gk_move played, enum spelling spelling, char *out);

/* explain.c */
size_t gounki_suggest(const struct state *state, gk_move written, gk_move *moves);
void gounki_explain_mark(gk_move written, gk_move played, gk_text *message, gk_text *hint);
void gounki_explain(struct state *state, gk_move written, enum code code, gk_text *message,
                    gk_text *hint);

#endif
