/* Implements rules/search.h for Pente and Go bang, so that the solver can search them. Stones are
 * placed by the game's own `play` function. This file finds the points that are worth trying, by
 * "marking" each with a promise: the higher its promise, the sooner the solver tries a point. */
#include "games/pente/pente.h"
#include "rules/search.h"

enum {
    MOST_PLIES = 2 * DEEPEST_SEARCH,
    NEIGHBOURHOOD = 3 * 3,   /* a point and the eight points round it */
    TOURNAMENT_ZONE = 5 * 5, /* the centre, which the tournament rule may forbid */
    POINTS_PER_NODE = 32,    /* looking at this many points counts as visiting one more node */
    MOST_PROMISE = 255
};

struct pente_searcher {
    struct searcher searcher;
    struct pente *pente;
    gk_side attacker;
    size_t ply;
    /* The number of empty points that had no stone beside them when the position was loaded. */
    size_t isolated;
    struct search_key keys[MOST_PLIES + 1]; /* the hash of the stones at each ply */
    /* The points on which each side has placed a stone. Some of those stones may have been captured
     * since. */
    uint16_t stones[2][MOST_STEPS + MOST_PLIES];
    size_t stone_count[2];
    /* The points that have been marked, and the promise of each. */
    uint16_t marked[MOST_STEPS];
    size_t marked_count;
    uint8_t promise[GRID_AREA];
};

/* Adds a feature of the position to a hash, or removes the feature if the hash has it already. */
static void toggle(struct search_key *key, uint64_t feature)
{
    key->low ^= random_next(&feature);
    key->high ^= random_next(&feature);
}

static void toggle_stone(struct search_key *key, int point, unsigned content)
{
    if (content != EMPTY)
        toggle(key, (uint64_t)point * 4 + content);
}

/* Whether none of the eight neighbours of a point holds a stone. Taking a neighbour's content
 * modulo EDGE makes a point beyond the edge count as empty. */
static bool is_isolated(const uint8_t *cell)
{
    for (size_t i = 0; i < COUNT_OF(pente_lines); i++)
        if (cell[pente_lines[i]] % EDGE != EMPTY || cell[-pente_lines[i]] % EDGE != EMPTY)
            return false;
    return true;
}

static void load(struct searcher *searcher, struct state *state, gk_side attacker)
{
    struct pente_searcher *self = (struct pente_searcher *)searcher;
    self->pente = (struct pente *)state;
    self->attacker = attacker;
    self->ply = self->isolated = self->stone_count[GK_WHITE] = self->stone_count[GK_BLACK] = 0;
    self->keys[0] = (struct search_key){0, 0};
    const uint8_t *const cells = self->pente->grid.cells;
    for (int y = 0; y < state->rows; y++)
        for (int point = grid_point(0, y); cells[point] != EDGE; point++) {
            const gk_side side = cells[point] == BLACK_STONE ? GK_BLACK : GK_WHITE;
            toggle_stone(&self->keys[0], point, cells[point]);
            if (cells[point] == EMPTY)
                self->isolated += is_isolated(cells + point);
            else
                self->stones[side][self->stone_count[side]++] = (uint16_t)point;
        }
    searcher->nodes += (uint64_t)(state->rows * state->columns) / POINTS_PER_NODE;
}

static struct search_key key_of(const struct searcher *searcher)
{
    const struct pente_searcher *self = (const struct pente_searcher *)searcher;
    const struct state *state = &self->pente->grid.state;
    struct search_key key = self->keys[self->ply];
    toggle(&key, (uint64_t)state->captures[GK_WHITE] << 44 |
                     (uint64_t)state->captures[GK_BLACK] << 24 |
                     (4U | self->attacker << 1 | state->turn) << 16);
    return key;
}

static void mark(struct pente_searcher *self, int point, unsigned promise)
{
    if (!self->promise[point])
        self->marked[self->marked_count++] = (uint16_t)point;
    promise += self->promise[point];
    self->promise[point] = (uint8_t)(promise < MOST_PROMISE ? promise : MOST_PROMISE);
}

static void clear_marks(struct pente_searcher *self)
{
    while (self->marked_count)
        self->promise[self->marked[--self->marked_count]] = 0;
}

/* Looks at each run of five points, in the direction `step`, whose first stone is the one on
 * `point`. If the run holds at least `least` stones of that colour and none of the other, its empty
 * points are marked. A run with more stones gives a higher promise. */
static void mark_rows_from(struct pente_searcher *self, int point, int step, unsigned least)
{
    const uint8_t *const cells = self->pente->grid.cells;
    /* own[n] counts the stones from `point` to n steps ahead. It stays 0 from the first enemy stone
     * or edge on. */
    unsigned own[WINNING_ROW] = {1};
    int ahead = 1;
    for (; ahead < WINNING_ROW; ahead++) {
        const unsigned there = cells[point + ahead * step];
        if (there != EMPTY && there != cells[point])
            break;
        own[ahead] = own[ahead - 1] + (there != EMPTY);
    }
    /* Each run starts `back` steps behind `point`, and the points behind `point` must be empty. */
    for (int back = 0; own[ahead - 1] >= least && back < WINNING_ROW &&
                       (!back || cells[point - back * step] == EMPTY);
         back++) {
        const unsigned stones = own[WINNING_ROW - 1 - back];
        for (int i = -back; stones >= least && i < WINNING_ROW - back; i++)
            if (cells[point + i * step] == EMPTY)
                mark(self, point + i * step, 1U << stones);
    }
}

static void mark_rows(struct pente_searcher *self, gk_side side, unsigned least)
{
    for (size_t i = 0; i < self->stone_count[side]; i++) {
        const int point = self->stones[side][i];
        for (size_t line = 0; line < COUNT_OF(pente_lines); line++)
            if (self->pente->grid.cells[point] == stone_of(side))
                mark_rows_from(self, point, pente_lines[line], least);
    }
}

/* Whether the next two points from `cell` hold stones of the opponent of `side`, and the third
 * holds `far_end`. */
static bool brackets(const uint8_t *cell, int step, gk_side side, enum content far_end)
{
    const enum content enemy = stone_of(other_side(side));
    return cell[step] == enemy && cell[2 * (ptrdiff_t)step] == enemy &&
           cell[3 * (ptrdiff_t)step] == far_end;
}

static unsigned stones_taken(const uint8_t *cell, gk_side side)
{
    unsigned pairs = 0;
    for (size_t i = 0; i < COUNT_OF(pente_lines); i++)
        pairs += (unsigned)brackets(cell, pente_lines[i], side, stone_of(side)) +
                 brackets(cell, -pente_lines[i], side, stone_of(side));
    return 2 * pairs;
}

/* Marks the points on which a stone of this side would capture at least `least` stones. If `least`
 * is 0, it also marks those on which a stone would threaten a capture. */
static void mark_captures(struct pente_searcher *self, gk_side side, unsigned least)
{
    const uint8_t *const cells = self->pente->grid.cells;
    const gk_side enemy = other_side(side);
    for (size_t i = 0; i < self->stone_count[enemy]; i++)
        for (size_t way = 0; way < 2 * COUNT_OF(pente_lines); way++) {
            const int step = way % 2 ? -pente_lines[way / 2] : pente_lines[way / 2];
            const int point = self->stones[enemy][i] - step;
            if (cells[point + 2 * step] != stone_of(enemy) || cells[point] != EMPTY)
                continue;
            if (brackets(cells + point, step, side, stone_of(side))
                    ? stones_taken(cells + point, side) >= least
                    : !least && brackets(cells + point, step, side, EMPTY))
                mark(self, point, 1U << 3);
        }
}

/* Whether this side could win with one stone. Afterwards, the points that win are the only marked
 * ones. */
static bool wins_at_once(struct pente_searcher *self, gk_side side)
{
    const struct state *state = &self->pente->grid.state;
    const uint32_t wanted = self->pente->target - state->captures[side];
    clear_marks(self);
    self->searcher.nodes += self->stone_count[side] / POINTS_PER_NODE;
    mark_rows(self, side, WINNING_ROW - 1);
    if (state->pieces[other_side(side)] >= wanted)
        mark_captures(self, side, wanted);
    return self->marked_count > 0;
}

static bool play(struct searcher *searcher, search_move move)
{
    struct pente_searcher *self = (struct pente_searcher *)searcher;
    struct grid *grid = &self->pente->grid;
    const gk_side side = grid->state.turn;
    const size_t first_change = grid->change_count;
    const int offset = (int)move - grid_point(0, 0);
    gk_move played;
    const enum code code = grid->state.game->play(
        &grid->state, point_move(offset % GRID_STRIDE, offset / GRID_STRIDE), &played);
    searcher->failed |= code == CODE_MEMORY;
    if (code != CODE_NONE)
        return false;
    struct search_key *key = &self->keys[++self->ply];
    *key = key[-1];
    for (const struct change *change = grid->changes + first_change;
         change < grid->changes + grid->change_count; change++)
        toggle_stone(key, change->point, change->before ^ grid->cells[change->point]);
    self->stones[side][self->stone_count[side]++] = (uint16_t)move;
    return true;
}

static void undo(struct searcher *searcher)
{
    struct pente_searcher *self = (struct pente_searcher *)searcher;
    struct state *state = &self->pente->grid.state;
    grid_undo(state, 0);
    self->stone_count[state->turn]--;
    self->ply--;
}

/* Whether the defender is sure to have a waiting move two plies from now, which is a stone on an
 * isolated point. Each stone that has been played since the position was loaded can have spoilt at
 * most nine such points. */
static bool defender_can_wait(const struct pente_searcher *self)
{
    return self->isolated > TOURNAMENT_ZONE + NEIGHBOURHOOD * (self->ply + 1);
}

/* Whether the side to move has a legal move. It has none if the board is full, or if the rules of
 * the opening forbid every empty point. */
static bool has_move(struct pente_searcher *self)
{
    const struct grid *grid = &self->pente->grid;
    for (int y = 0; y < grid->state.rows; y++)
        for (int point = grid_point(0, y); grid->cells[point] != EDGE; point++)
            if (grid->cells[point] == EMPTY && play(&self->searcher, (search_move)point)) {
                undo(&self->searcher);
                return true;
            }
    return false;
}

static enum outlook attack(struct searcher *searcher, unsigned depth)
{
    struct pente_searcher *self = (struct pente_searcher *)searcher;
    return wins_at_once(self, self->attacker) ? OUTLOOK_WIN
           : depth == 1                       ? OUTLOOK_NO_WIN
                                              : OUTLOOK_OPEN;
}

/* The attacker has no win if the defender wins at once or has no move. Nor has it one if it has
 * only one action left, threatens nothing, and the defender can make a waiting move. */
static enum outlook defend(struct searcher *searcher, unsigned depth)
{
    struct pente_searcher *self = (struct pente_searcher *)searcher;
    const struct state *state = &self->pente->grid.state;
    const bool can_wait = defender_can_wait(self) && state->pieces[self->attacker];
    return (depth == 1 && can_wait && !wins_at_once(self, self->attacker)) ||
                   wins_at_once(self, state->turn) || (!can_wait && !has_move(self))
               ? OUTLOOK_NO_WIN
               : OUTLOOK_OPEN;
}

/* Lists the points to try, in one of three ways. If the opponent threatens to win, the only answers
 * are to play on the winning point or to capture. If the attacker has two actions left and the
 * defender has a waiting move, the attacker must threaten to win now. Otherwise every empty point
 * is listed. */
static size_t list(struct searcher *searcher, unsigned depth, struct candidate *candidates)
{
    struct pente_searcher *self = (struct pente_searcher *)searcher;
    const struct grid *grid = &self->pente->grid;
    const gk_side side = grid->state.turn;
    if (wins_at_once(self, other_side(side))) {
        mark_captures(self, side, 2);
    } else if (side == self->attacker && depth == 2 && defender_can_wait(self)) {
        mark_rows(self, side, WINNING_ROW - 2);
        mark_captures(self, side, 0);
    } else {
        for (gk_side each = GK_WHITE; each <= GK_BLACK; each++) {
            mark_rows(self, each, 2);
            mark_captures(self, each, 2);
        }
        for (int y = 0; y < grid->state.rows; y++)
            for (int point = grid_point(0, y); grid->cells[point] != EDGE; point++)
                if (grid->cells[point] == EMPTY)
                    mark(self, point, 1);
    }
    for (size_t i = 0; i < self->marked_count; i++)
        candidates[i] = (struct candidate){self->marked[i], self->promise[self->marked[i]]};
    searcher->nodes += self->marked_count / POINTS_PER_NODE;
    return self->marked_count;
}

const struct search_rules pente_search = {.usual_nodes = 10000000,
                                          .searcher_size = sizeof(struct pente_searcher),
                                          .load = load,
                                          .key = key_of,
                                          .attack = attack,
                                          .defend = defend,
                                          .list = list,
                                          .play = play,
                                          .undo = undo};
