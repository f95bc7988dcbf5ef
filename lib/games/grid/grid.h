/* What Go and Pente share: stones on a grid, a journal of changes for undoing moves, the setup
 * commands, and the spelling of a move. */
#ifndef GAMES_GRID_H
#define GAMES_GRID_H

#include "base/map.h"
#include "rules/point.h"
#include "rules/position.h"

/* A point is an index into rows of GRID_STRIDE, with a border of EDGE round the board and a spare
 * row beyond it at each end, so that even the border has neighbours. */
enum { GRID_STRIDE = 64, GRID_AREA = (MOST_LINES + 4) * GRID_STRIDE, DEFAULT_LINES = 19 };

enum content { EMPTY, WHITE_STONE, BLACK_STONE, EDGE };

/* What a move or a command changes besides the stones. */
struct recent {
    uint32_t seen;      /* how many positions Go has remembered */
    uint16_t ko;        /* the point that may not be retaken, or 0 */
    uint8_t passes;     /* in a row, at most 2 */
    uint8_t mover;      /* the gk_side that played last */
    uint8_t first_pass; /* the stone of the side that passed first, or EMPTY */
    bool has_dead, has_territory;
};

struct frame {
    uint32_t changes, number, captures[2];
    struct recent recent;
    uint8_t turn, winner;
};

struct change {
    uint16_t point;
    uint8_t before;
};

struct grid {
    struct state state;
    struct recent recent;
    bool hashed;
    uint64_t hash; /* a hash of the changes to the stones since `hashed` was set */
    struct frame *frames;
    struct change *changes;
    size_t frame_count, frame_capacity, change_count, change_capacity;
    /* Each point's enum content; then, GRID_AREA further on, its gk_cell_flag marks. */
    uint8_t cells[2 * GRID_AREA];
};

static inline int grid_point(int x, int y)
{
    return (y + 2) * GRID_STRIDE + x + 1;
}

static inline bool grid_holds(const struct grid *grid, int x, int y)
{
    return x < grid->state.columns && y < grid->state.rows;
}

static inline enum content stone_of(gk_side side)
{
    return (enum content)(WHITE_STONE + side);
}

static inline gk_side grid_mover(const struct grid *grid, gk_move written)
{
    return written & POINT_NAMES_SIDE ? move_side(written) : grid->state.turn;
}

/* Clears the board to the header's size, and sets up its position. `apply` is given the grid and
 * each condition of that position. */
enum code grid_start(struct grid *grid, const char *const *values, position_condition *apply,
                     enum key *key, gk_text *why);
void grid_release(struct state *state);
bool grid_detach(struct state *copy);

static inline void grid_toggle(struct grid *grid, int point, unsigned content, uint32_t delta)
{
    if (content != EMPTY) {
        if (UNLIKELY(grid->hashed))
            grid->hash ^= hash_mix((uint64_t)point * 4 + content);
        grid->state.pieces[content == BLACK_STONE ? GK_BLACK : GK_WHITE] += delta;
    }
}

/* Changes a point without the journal, so that the change cannot be taken back. */
static inline void grid_store(struct grid *grid, int point, unsigned value)
{
    if (point < GRID_AREA) {
        grid_toggle(grid, point, grid->cells[point], UINT32_MAX);
        grid_toggle(grid, point, value, 1);
    }
    grid->cells[point] = (uint8_t)value;
}

static inline void grid_set(struct grid *grid, int point, unsigned value)
{
    grid->changes[grid->change_count++] = (struct change){(uint16_t)point, grid->cells[point]};
    grid_store(grid, point, value);
}

static inline bool grid_make_room(struct grid *grid)
{
    return ARRAY_ROOM(grid->changes, grid->change_capacity,
                      grid->change_count + (size_t)(grid->state.columns * grid->state.rows) + 3);
}

/* Starts a move or a command in the journal, with room to change every point. False if memory ran
 * out. */
static inline bool grid_begin(struct grid *grid)
{
    const struct state *state = &grid->state;
    if (!grid_make_room(grid) ||
        !ARRAY_ROOM(grid->frames, grid->frame_capacity, grid->frame_count + 1))
        return false;
    grid->frames[grid->frame_count++] = (struct frame){(uint32_t)grid->change_count,
                                                       state->number,
                                                       {state->captures[0], state->captures[1]},
                                                       grid->recent,
                                                       (uint8_t)state->turn,
                                                       (uint8_t)state->winner};
    return true;
}

/* Ends a move that grid_begin() started. It passes the turn, and gives the move as played. */
static inline gk_move grid_finish(struct grid *grid, gk_move written, bool captures)
{
    struct state *state = &grid->state;
    const gk_side side = grid_mover(grid, written);
    const gk_move place =
        written & POINT_PASS ? MOVE_VALID | POINT_PASS : MOVE_VALID | (written & POINT_PLACE);
    const gk_move played = place | (gk_move)side << 1 |
                           (side != state->turn ? POINT_NAMES_SIDE : 0) |
                           (captures ? POINT_CAPTURES : 0) | (gk_move)(state->columns / 2) << 24 |
                           (gk_move)(state->rows / 2) << 32;
    grid->recent.mover = (uint8_t)side;
    state->number += side != state->game->first;
    state->turn = other_side(side);
    return played;
}

void grid_undo(struct state *state, gk_move played);

enum code grid_command(struct state *state, const char *comment, gk_text *why);
void grid_position(const struct state *state, gk_text *out);
uint64_t grid_key(const struct state *state);
struct cell_view grid_view(const struct state *state, int x, int y);
size_t grid_trace(struct state *state, gk_move played, gk_step *steps);
size_t grid_list(struct state *state, gk_move *moves);

/* Reads the optional "W:" or "B:" before a move. */
const char *grid_scan_side(const char *at, gk_move *named);
const char *grid_scan(const struct state *state, const char *at, gk_move *written);
char *grid_spell_side(gk_move played, char *out);
char *grid_spell(gk_move played, enum spelling spelling, char *out);
/* Writes the message for the codes off-board and occupied. */
void grid_explain(const struct grid *grid, gk_move written, enum code code, gk_text *message);

#endif
