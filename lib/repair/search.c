/* The search for slips. It plays the sheet as far as it goes, and then takes the moves back one by
 * one, trying every slip at each. A limit on the cost rises from round to round, so that the
 * likeliest games are found first. Only a slip costs a level of the C stack.
 *
 * Each function that explores gives a lower bound on the cost of the games that lie that way. A
 * table keeps those bounds, which spares later rounds and other orders of the same moves. */
#include "repair/walk.h"

#include "base/map.h"

#include <stdlib.h>

enum {
    BOUND_COUNT = 1 << 15,
    LEAST_RISE = 25 /* of the limit, from one round to the next */
};

struct bound {
    uint64_t key;
    uint32_t generation;
    int32_t rest;
};

void walk_take_back(struct walk *walk)
{
    const struct step *step = &walk->search->steps[--walk->depth];
    for (unsigned i = 0; i < step->commands; i++)
        walk->game->undo(walk->state, 0);
    walk->game->undo(walk->state, step->played);
}

int32_t walk_play(struct walk *walk, gk_move written, struct word *word, const struct word *slot,
                  enum slip slip)
{
    const struct query *query = walk->query;
    const uint32_t number = walk->state->number;
    gk_move played;
    walk->search->budget--;
    const enum code code = walk->game->play(walk->state, written, &played);
    if (code == CODE_MEMORY)
        walk_out_of_memory(walk);
    if (code != CODE_NONE && code_severity(code) == GK_ERROR)
        return COST_NEVER;
    struct step *step = &walk->search->steps[walk->depth++];
    *step = (struct step){played, word,          slot,
                          number, (uint8_t)slip, .false_mark = code == CODE_FALSE_MARK};
    bool stands = !(step->false_mark && query->only_true_marks) &&
                  (!query->target || (walk->depth <= query->target->count &&
                                      query->target->steps[walk->depth - 1].played == played));
    if (stands && word && word->has_commands) {
        const enum code commanded =
            sheet_command(query->sheet, walk->state, word->notes, word->end, &step->commands);
        stands = commanded == CODE_NONE;
        if (commanded == CODE_MEMORY)
            walk_out_of_memory(walk);
    }
    if (!stands) {
        walk_take_back(walk);
        return COST_NEVER;
    }
    return (step->false_mark    ? COST_FALSE_MARK_IN_SEARCH
            : code != CODE_NONE ? COST_WARNING
                                : 0) +
           (word && slip != SLIP_UNREADABLE ? sheet_marks_cost(query->sheet, word, played) : 0);
}

static bool has_other_winner(const struct walk *walk)
{
    const enum outcome claim = walk->query->sheet->claim;
    return walk->state->winner != GK_NOBODY && claim != OUTCOME_OPEN &&
           claim != (walk->state->winner == GK_WHITE ? OUTCOME_WHITE : OUTCOME_BLACK);
}

/* What the search charged for the game that stands, corrected to what the sheet says of it. */
static int32_t evidence_of(const struct walk *walk, int32_t cost)
{
    const struct step *steps = walk->search->steps;
    for (const struct step *step = steps; step < steps + walk->depth; step++)
        cost += !step->word        ? -walk->choice
                : step->false_mark ? COST_FALSE_MARK - COST_FALSE_MARK_IN_SEARCH
                                   : 0;
    if (walk->state->winner == GK_NOBODY)
        cost += walk->query->sheet->claims_board ? COST_FALSE_TERMINATION : COST_RESIGNATION;
    return cost;
}

static void lower_limit(struct walk *walk)
{
    const struct pool *pool = walk->pool;
    walk->limit = lesser(walk->limit, lesser(pool->best, pool->wrong_result) + walk->query->window);
    walk->limit = lesser(walk->limit, pool_ceiling(pool));
}

/* Takes the game that stands, now that the sheet or the target has ended. */
static int32_t finish(struct walk *walk, struct place place)
{
    const struct query *query = walk->query;
    const bool is_whole =
        !query->target || (walk->depth == query->target->count && place.index == walk->view->count);
    if (!is_whole && !query->any_length)
        return COST_NEVER;
    const bool is_rival = has_other_winner(walk) && !query->any_length;
    const int32_t cost = place.cost + (is_whole ? 0 : COST_OTHER_LENGTH) +
                         (has_other_winner(walk) ? COST_WRONG_RESULT : 0);
    if (cost > walk->limit)
        return cost;
    const struct candidate candidate = {walk->view, walk->search->steps, walk->depth, .cost = cost,
                                        .evidence = evidence_of(walk, cost)};
    walk->search->budget -= (int64_t)walk->depth;
    if (is_rival)
        walk->pool->wrong_result = lesser(walk->pool->wrong_result, cost);
    else if (!pool_add(walk->pool, &candidate))
        walk_out_of_memory(walk);
    lower_limit(walk);
    return cost;
}

static uint64_t key_of(const struct walk *walk, struct place place)
{
    const uint64_t position = walk->query->target ? walk->depth : walk->game->key(walk->state);
    const uint64_t view = (uint64_t)(walk->view - walk->query->views);
    return hash_mix(position ^ (view << 56 | (uint64_t)place.slips << 48 | place.index << 24)) | 1;
}

static struct bound *bound_of(const struct walk *walk, uint64_t key)
{
    return &walk->search->bounds[key >> 1 & (BOUND_COUNT - 1)];
}

/* Plays the words as they stand, and leaves `place` after the last at which slips are worth trying.
 * Gives the bound for what lies beyond, and whether that last word was played. */
static int32_t go_down(struct walk *walk, struct place *place, bool *played)
{
    struct search *search = walk->search;
    for (*played = true;;) {
        struct node *node = &search->nodes[place->index];
        if (place->cost > walk->limit)
            return place->cost;
        if (place->index == walk->view->count)
            return finish(walk, *place);
        node->cost = place->cost;
        /* Where no slip can follow, a key costs more than it saves. */
        const bool may_slip = place->slips && place->cost + COST_MIRROR <= walk->limit;
        node->key = search->bounds && may_slip ? key_of(walk, *place) : 0;
        const struct bound *known = node->key ? bound_of(walk, node->key) : NULL;
        if (known && known->key == node->key && known->generation == search->generation &&
            place->cost + known->rest > walk->limit)
            return known->rest == COST_NEVER ? COST_NEVER : place->cost + known->rest;
        struct word *word = &walk->view->words[place->index];
        const int32_t marks =
            word->written ? walk_play(walk, word->written, word, word, SLIP_NONE) : COST_NEVER;
        if (marks == COST_NEVER) {
            const bool ends = walk->query->target && walk->depth == walk->query->target->count;
            const int32_t bound = ends ? finish(walk, *place) : COST_NEVER;
            place->index++;
            *played = false;
            return bound;
        }
        *place = after_slip(*place, 1, marks, 0);
    }
}

int32_t walk_explore(struct walk *walk, struct place place)
{
    struct search *search = walk->search;
    const size_t first = place.index;
    if (search->nodes[first].unreadable > place.slips || walk_is_stopped(walk))
        return COST_NEVER;
    bool played;
    int32_t bound = go_down(walk, &place, &played);
    for (; place.index > first; played = true) {
        const struct node node = search->nodes[--place.index];
        const struct word *word = &walk->view->words[place.index];
        if (played)
            walk_take_back(walk);
        place.cost = node.cost;
        if ((place.slips || word->twin || word->optional) && !walk_is_stopped(walk))
            bound = lesser(bound, walk_explore_slips(walk, place));
        if (node.key)
            *bound_of(walk, node.key) = (struct bound){
                node.key, search->generation, bound == COST_NEVER ? COST_NEVER : bound - node.cost};
    }
    return bound;
}

static int32_t explore_view(struct walk *walk, const struct view *view)
{
    struct search *search = walk->search;
    if (view->slips > walk->query->most_slips)
        return COST_NEVER;
    if (view->cost > walk->limit)
        return view->cost;
    if (!ARRAY_ROOM(search->nodes, search->node_capacity, view->count + 1) ||
        !ARRAY_ROOM(search->steps, search->step_capacity,
                    view->count + 2 * (size_t)walk->query->most_slips + 1)) {
        walk_out_of_memory(walk);
        return COST_NEVER;
    }
    walk->view = view;
    search->nodes[view->count].unreadable = 0;
    for (size_t i = view->count; i--;)
        search->nodes[i].unreadable =
            search->nodes[i + 1].unreadable +
            (!view->words[i].written && !view->words[i].optional && !view->words[i].twin);
    return walk_explore(walk, (struct place){0, view->cost, walk->query->most_slips - view->slips});
}

void search_run(struct search *search, const struct query *query, struct pool *pool)
{
    const struct state *start = query->sheet->start.state;
    struct walk walk = {
        search,
        query,
        pool,
        query->sheet->game,
        query->sheet->start.state,
        .choice = query->target ? 0
                                : cost_of_choice((uint64_t)start->columns * (uint64_t)start->rows) -
                                      COST_BIT};
    pool_clear(pool);
    search->generation++;
    if (!query->only_characters && !search->bounds &&
        !(search->bounds = calloc(BOUND_COUNT, sizeof *search->bounds)))
        walk_out_of_memory(&walk);
    const int32_t most = query->most_cost ? query->most_cost : COST_NEVER - 1;
    /* With one slip of one kind, or one game to reach, a single round is the least work. */
    int32_t limit = query->only_characters || query->target ? most : 0;
    while (!walk_is_stopped(&walk)) {
        int32_t bound = COST_NEVER;
        walk.limit = limit;
        lower_limit(&walk);
        for (size_t i = 0; i < query->view_count; i++)
            bound = lesser(bound, explore_view(&walk, &query->views[i]));
        if (query->sheet->failed)
            walk_out_of_memory(&walk);
        if (walk_is_stopped(&walk))
            break;
        pool->searched = bound == COST_NEVER ? COST_NEVER : walk.limit;
        if (bound == COST_NEVER || walk.limit < limit || limit == most)
            break;
        const int32_t rise = pool->count ? SURE_MARGIN : LEAST_RISE;
        limit = lesser(bound > limit + rise ? bound : limit + rise, most);
    }
}

void search_release_memory(struct search *search)
{
    free(search->steps);
    free(search->nodes);
    free(search->moves);
    free(search->bounds);
}
