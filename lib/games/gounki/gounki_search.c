/* Implements rules/search.h for Gounki, so that the solver can search it. This file keeps the
 * positions of the line that is being searched, and lists their actions with a rating of how likely
 * each is to succeed. A "plan" is an action whose effect has been worked out in advance, in
 * repertoire.h. */
#include "base/map.h"
#include "games/gounki/outlook.h"

struct gounki_searcher {
    struct searcher searcher;
    struct sets *now; /* the current position, which is one of those in `path` */
    enum solver_role turn;
    struct sets path[2 * DEEPEST_SEARCH + 1]; /* the position at each ply of the line */
    struct repertoires all;                   /* the plans of every kind of stack on every cell */
};

/* Converts a position to sets of cells. If the attacker is Black, the ranks are reversed, so that
 * the attacker always moves up the board. */
struct sets sets_of(const struct gounki *game, gk_side attacker)
{
    const enum solver_role black_role = attacker == GK_BLACK ? ATTACKER : DEFENDER;
    struct sets sets = {0};
    for (int y = 0; y < FILES; y++)
        for (int x = 0; x < FILES; x++) {
            const unsigned stack = game->cells[cell_at(x, y)];
            const unsigned cell = cell_bit(x, y, black_role == ATTACKER);
            if (!stack)
                continue;
            sets.stacks[stack & stack_owner_bit(attacker) ? ATTACKER : DEFENDER] |= (cell_set)1
                                                                                    << cell;
            counts_add(&sets.height, counts_on(cell, stack_height(stack)));
            counts_add(&sets.circles, counts_on(cell, stack_circles(stack)));
        }
    sets.limited[black_role] = game->exit_limited;
    if (game->first_moves > game->state.number)
        sets.waits[black_role] = (uint8_t)(game->first_moves - game->state.number);
    return sets;
}

static void load(struct searcher *searcher, struct state *state, gk_side attacker)
{
    struct gounki_searcher *self = (struct gounki_searcher *)searcher;
    if (!self->all.plan_count)
        repertoires_fill(&self->all);
    self->turn = state->turn == attacker ? ATTACKER : DEFENDER;
    *(self->now = self->path) = sets_of((const struct gounki *)state, attacker);
}

static struct search_key key_of(const struct searcher *searcher)
{
    const struct gounki_searcher *self = (const struct gounki_searcher *)searcher;
    const struct sets *sets = self->now;
    const uint64_t turn_and_handicaps = self->turn | (unsigned)sets->limited[ATTACKER] << 1 |
                                        (unsigned)sets->limited[DEFENDER] << 2 |
                                        (unsigned)sets->waits[ATTACKER] << 8 |
                                        (unsigned)sets->waits[DEFENDER] << 16;
    const uint64_t words[] = {sets->stacks[ATTACKER], sets->height.ones,  sets->height.twos,
                              sets->circles.ones,     sets->circles.twos, turn_and_handicaps};
    struct search_key key = {0, 0};
    uint64_t salt = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const uint64_t mixed = hash_mix(words[i] + random_next(&salt));
        key.high += mixed;
        key.low = key.low * 0x9E3779B97F4A7C15U ^ mixed;
    }
    key.low >>= 32;
    return key;
}

static enum outlook attack(struct searcher *searcher, unsigned depth)
{
    const struct gounki_searcher *self = (const struct gounki_searcher *)searcher;
    return outlook_of_attack(&self->all, self->now, depth, &searcher->nodes);
}

static enum outlook defend(struct searcher *searcher, unsigned depth)
{
    const struct gounki_searcher *self = (const struct gounki_searcher *)searcher;
    return outlook_of_defence(&self->all, self->now, depth, &searcher->nodes);
}

/* Rates an action, so that the solver tries the best first. An action that lands on `arming` may
 * bring a stack within reach of the far edge. Such threats and captures come first, since they
 * leave the other side the fewest answers. A capture counts for more if the captured stack is tall
 * or has advanced far. */
ALWAYS_INLINE uint32_t promise_of(const struct sets *sets, enum solver_role role,
                                  const struct plan *plan, const struct targets *arming)
{
    const cell_set lands = plan_lands(plan), taken = lands & sets->stacks[other_role(role)];
    uint32_t promise =
        lands & (plan->deploys ? arming->drops : arming->moves[plan->kind / 4]) ? 16 : 0;
    if (taken) {
        /* A stack's kind, divided by 4, is its height. */
        const unsigned cell = first_cell(taken), rank = cell / FILES;
        promise += (role == DEFENDER ? rank : FILES - 1 - rank) + 2 * (kind_at(sets, cell) / 4);
    }
    return promise;
}

/* Lists the actions of `role` that land on `targets`, or only the skipped turn if it must skip. */
ALWAYS_INLINE size_t list_for(const struct gounki_searcher *self, enum solver_role role,
                              struct targets targets, struct candidate *candidates)
{
    const struct sets *sets = self->now;
    const struct targets arming = arming_targets(sets, role);
    size_t count = 0;
    if (must_skip(&self->all, sets, role)) {
        candidates[0] = (struct candidate){self->all.plans[0].code, 0}; /* the skipped turn */
        return 1;
    }
    /* If the other side threatens to leave the board, this narrows `targets` to the cells on which
     * an action can stop it. */
    can_exit(&self->all, sets, other_role(role), &targets);
    for (cell_set left = sets->stacks[role]; left; left &= left - 1) {
        const struct plan *plans[MOST_STACK_ACTIONS + 1];
        const struct plan **end =
            list_stack(&self->all, sets, role, first_cell(left), &targets, plans);
        for (const struct plan **plan = plans; plan < end; plan++)
            candidates[count++] =
                (struct candidate){(*plan)->code, promise_of(sets, role, *plan, &arming)};
    }
    return count;
}

static size_t list(struct searcher *searcher, unsigned depth, struct candidate *candidates)
{
    const struct gounki_searcher *self = (const struct gounki_searcher *)searcher;
    return self->turn == ATTACKER
               ? list_for(self, ATTACKER, hopeful_targets(&self->all, self->now, depth), candidates)
               : list_for(self, DEFENDER, ANY_TARGET, candidates);
}

/* Plays a plan if it is legal here. The solver also tries plans that were listed in other
 * positions, so every condition is checked. */
ALWAYS_INLINE bool play_for(struct gounki_searcher *self, enum solver_role role,
                            const struct plan *plan)
{
    struct sets *sets = self->now;
    if (UNLIKELY(plan == self->all.plans)) { /* The first plan is the skipped turn. */
        if (!must_skip(&self->all, sets, role))
            return false;
        skip_turn(sets, role, sets + 1);
    } else {
        if (!(sets->stacks[role] >> plan->origin & 1) ||
            kind_at(sets, plan->origin) != plan->kind || !is_open(sets, role, plan) ||
            sets->waits[role])
            return false;
        play_plan(sets, role, plan, sets + 1);
    }
    self->now++;
    self->turn = other_role(role);
    return true;
}

static bool play(struct searcher *searcher, search_move move)
{
    struct gounki_searcher *self = (struct gounki_searcher *)searcher;
    const struct plan *plan = &self->all.plans[move >> SEARCH_MOVE_BITS];
    return self->turn == ATTACKER ? play_for(self, ATTACKER, plan) : play_for(self, DEFENDER, plan);
}

static void undo(struct searcher *searcher)
{
    struct gounki_searcher *self = (struct gounki_searcher *)searcher;
    self->now--;
    self->turn = other_role(self->turn);
}

const struct search_rules gounki_search = {.usual_nodes = 50000000,
                                           .searcher_size = sizeof(struct gounki_searcher),
                                           .load = load,
                                           .key = key_of,
                                           .attack = attack,
                                           .defend = defend,
                                           .list = list,
                                           .play = play,
                                           .undo = undo};
