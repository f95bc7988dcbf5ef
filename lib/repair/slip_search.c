/* Searches for the slips (mistakes of writing) that make a score sheet illegal. It plays the sheet
 * as far as it is legal, and then takes the moves back one by one, trying every slip at each. A
 * limit on the cost rises from round to round, so that the likeliest games are found first. The
 * search recurses once for each slip, not for each ply.
 *
 * Each function that explores returns a lower bound on the cost of the games that it could reach.
 * The bounds are cached for later rounds and for transpositions. */
#include "repair/slip_search.h"

#include "base/map.h"

#include <stdlib.h>

enum {
    BOUND_COUNT = 1 << 15,
    LEAST_RISE = 25 /* how much the limit rises from one round to the next, at least */
};

struct cached_bound {
    uint64_t key;
    uint32_t generation;
    int32_t rest; /* the least cost from this word to the end */
};

bool candidate_copy(struct repair_candidate *to, const struct repair_candidate *from)
{
    if (!ARRAY_ROOM(to->plies, to->capacity, from->count + 1))
        return false;
    const struct repair_candidate memory = *to;
    *to = *from;
    to->plies = memcpy(memory.plies, from->plies, from->count * sizeof *from->plies);
    to->capacity = memory.capacity;
    return true;
}

static size_t least_likely(const struct candidate_list *found)
{
    size_t worst = 0;
    for (size_t i = 1; i < found->count; i++)
        if (found->candidates[i].cost >= found->candidates[worst].cost)
            worst = i;
    return worst;
}

/* Adds a copy of the candidate, unless the list explains the same game at least as well already. A
 * full list drops its least likely game. Gives false if memory ran out. */
static bool candidates_add(struct candidate_list *found, const struct repair_candidate *candidate)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < candidate->count; i++)
        hash = hash_mix(hash ^ candidate->plies[i].played);
    size_t index = 0;
    while (index < found->count && found->candidates[index].hash != hash)
        index++;
    if (index < found->count && found->candidates[index].evidence <= candidate->evidence)
        return true;
    if (index == MOST_CANDIDATES)
        index = least_likely(found);
    if (!candidate_copy(&found->candidates[index], candidate))
        return false;
    found->candidates[index].hash = hash;
    found->count += index == found->count;
    found->best = lesser(found->best, candidate->cost);
    return true;
}

void candidates_release(struct candidate_list *found)
{
    for (size_t i = 0; i < MOST_CANDIDATES; i++)
        free(found->candidates[i].plies);
}

void search_take_back(struct search_run *run)
{
    const struct candidate_ply *ply = &run->search->plies[--run->depth];
    for (unsigned i = 0; i < ply->commands; i++)
        run->game->undo(run->state, 0);
    run->game->undo(run->state, ply->played);
}

int32_t search_play(struct search_run *run, gk_move written, const struct sheet_word *word,
                    const struct sheet_word *slot, enum slip slip)
{
    const struct slip_query *query = run->query;
    const uint32_t number = run->state->number;
    gk_move played;
    run->search->budget--;
    const enum code code = run->game->play(run->state, written, &played);
    if (code == CODE_MEMORY)
        search_out_of_memory(run);
    if (code != CODE_NONE && code_severity(code) == GK_ERROR)
        return COST_NEVER;
    struct candidate_ply *ply = &run->search->plies[run->depth++];
    *ply = (struct candidate_ply){played, word,          slot,
                                  number, (uint8_t)slip, .false_mark = code == CODE_FALSE_MARK};
    bool is_allowed = !(ply->false_mark && query->only_true_marks) &&
                      (!query->target || (run->depth <= query->target->count &&
                                          query->target->plies[run->depth - 1].played == played));
    if (is_allowed && word && word->has_commands) {
        const enum code commanded =
            sheet_command(query->sheet, run->state, word->notes, word->end, &ply->commands);
        is_allowed = commanded == CODE_NONE;
        if (commanded == CODE_MEMORY)
            search_out_of_memory(run);
    }
    if (!is_allowed) {
        search_take_back(run);
        return COST_NEVER;
    }
    return ply->false_mark ? COST_FALSE_MARK_IN_SEARCH : code != CODE_NONE ? COST_WARNING : 0;
}

int32_t search_play_word(struct search_run *run, gk_move written, struct sheet_word *word,
                         const struct sheet_word *slot, enum slip slip)
{
    const int32_t cost = written ? search_play(run, written, word, slot, slip) : COST_NEVER;
    return cost == COST_NEVER ? cost
                              : cost + sheet_marks_cost(run->query->sheet, word,
                                                        run->search->plies[run->depth - 1].played);
}

static bool has_other_winner(const struct search_run *run)
{
    const enum outcome claim = run->query->sheet->claim;
    return run->state->winner != GK_NOBODY && claim != OUTCOME_OPEN &&
           claim != (run->state->winner == GK_WHITE ? OUTCOME_WHITE : OUTCOME_BLACK);
}

/* Makes a candidate of the plies played so far. Unlike its cost, its evidence leaves out the choice
 * of each inserted move, counts false marks in full, and counts an unfinished game and any gap left
 * in the move numbers. */
static struct repair_candidate played_game(const struct search_run *run, int32_t cost,
                                           int32_t slip_cost)
{
    const struct score_sheet *sheet = run->query->sheet;
    struct candidate_ply *plies = run->search->plies;
    const bool leaves_gap =
        sheet->gaps && (int64_t)run->depth != (int64_t)sheet->readings[0].count + sheet->gaps;
    int32_t for_slips = leaves_gap ? COST_WARNING : 0, for_the_rest = 0;
    for (const struct candidate_ply *ply = plies; ply < plies + run->depth; ply++) {
        for_slips -= ply->word ? 0 : search_choice(run);
        for_the_rest += ply->false_mark ? COST_FALSE_MARK - COST_FALSE_MARK_IN_SEARCH : 0;
    }
    if (run->state->winner == GK_NOBODY)
        for_the_rest += sheet->claims_board ? COST_FALSE_TERMINATION : COST_RESIGNATION;
    return (struct repair_candidate){run->reading,
                                     plies,
                                     run->depth,
                                     .cost = cost,
                                     .slip_cost = slip_cost + for_slips,
                                     .evidence = cost + for_slips + for_the_rest};
}

static void lower_limit(struct search_run *run)
{
    const struct candidate_list *found = run->found;
    const int32_t highest =
        highest_rival_cost(lesser(found->best, found->wrong_result), run->query->window);
    run->limit =
        lesser(run->limit, highest > run->query->least_cost ? highest : run->query->least_cost);
    /* A full list takes only a game that is likelier than one of its own. */
    if (found->count == MOST_CANDIDATES)
        run->limit = lesser(run->limit, found->candidates[least_likely(found)].cost - 1);
}

/* Adds the plies played so far as a candidate, now that the sheet or the target has ended. Gives
 * their cost. */
static int32_t finish(struct search_run *run, struct sheet_cursor place)
{
    const struct slip_query *query = run->query;
    const bool is_whole = !query->target || (run->depth == query->target->count &&
                                             place.index == run->reading->count);
    if (!run->depth || (!is_whole && !query->any_length))
        return COST_NEVER;
    const bool contradicts_result = has_other_winner(run) && !query->any_length;
    const int32_t cost = place.cost + (is_whole ? 0 : COST_OTHER_LENGTH) +
                         (has_other_winner(run) ? COST_WRONG_RESULT : 0);
    if (cost > run->limit)
        return cost;
    const struct repair_candidate candidate = played_game(run, cost, place.slip_cost);
    run->search->budget -= (int64_t)run->depth;
    if (contradicts_result)
        run->found->wrong_result = lesser(run->found->wrong_result, cost);
    else if (!candidates_add(run->found, &candidate))
        search_out_of_memory(run);
    lower_limit(run);
    return cost;
}

static uint64_t key_of(const struct search_run *run, struct sheet_cursor place)
{
    const uint64_t position = run->query->target ? run->depth : run->game->key(run->state);
    const uint64_t reading = (uint64_t)(run->reading - run->query->readings);
    return hash_mix(position ^ (reading << 56 | (uint64_t)place.slips << 48 | place.index << 24)) |
           1;
}

static struct cached_bound *bound_of(const struct search_run *run, uint64_t key)
{
    return &run->search->bounds[key >> 1 & (BOUND_COUNT - 1)];
}

/* Plays the words as written, and leaves `place` after the last word at which slips are worth
 * trying. `played` tells whether that word was played. Gives a lower bound on the cost of the games
 * that have no slip in these words. */
static int32_t play_as_written(struct search_run *run, struct sheet_cursor *place, bool *played)
{
    struct slip_search *search = run->search;
    for (*played = true;;) {
        struct word_visit *visit = &search->visits[place->index];
        if (place->cost > run->limit)
            return place->cost;
        if (place->index == run->reading->count)
            return finish(run, *place);
        visit->cost = place->cost;
        /* Where no slip can follow, the cache costs more time than it saves. */
        const bool may_slip = place->slips && place->cost + COST_LEAST_IN_MOVE <= run->limit;
        visit->key = search->bounds && may_slip ? key_of(run, *place) : 0;
        const struct cached_bound *known = visit->key ? bound_of(run, visit->key) : NULL;
        if (known && known->key == visit->key && known->generation == search->generation &&
            place->cost + known->rest > run->limit)
            return known->rest == COST_NEVER ? COST_NEVER : place->cost + known->rest;
        struct sheet_word *word = &run->reading->words[place->index];
        const int32_t marks = search_play_word(run, word->written, word, word, SLIP_NONE);
        if (marks == COST_NEVER) {
            const bool ends = run->query->target && run->depth == run->query->target->count;
            const int32_t bound = ends ? finish(run, *place) : COST_NEVER;
            place->index++;
            *played = false;
            return bound;
        }
        place->index++;
        place->cost += marks;
    }
}

int32_t search_explore(struct search_run *run, struct sheet_cursor place)
{
    struct slip_search *search = run->search;
    const size_t first = place.index;
    if (search->visits[first].unreadable > place.slips || search_is_stopped(run))
        return COST_NEVER;
    bool played;
    int32_t bound = play_as_written(run, &place, &played);
    for (; place.index > first; played = true) {
        const struct word_visit visit = search->visits[--place.index];
        const struct sheet_word *word = &run->reading->words[place.index];
        if (played)
            search_take_back(run);
        place.cost = visit.cost;
        if ((place.slips || word->alternative || word->only_on_one) && !search_is_stopped(run))
            bound = lesser(bound, search_explore_slips(run, place));
        if (visit.key)
            *bound_of(run, visit.key) =
                (struct cached_bound){visit.key, search->generation,
                                      bound == COST_NEVER ? COST_NEVER : bound - visit.cost};
    }
    return bound;
}

static int32_t explore_reading(struct search_run *run, const struct sheet_reading *reading)
{
    struct slip_search *search = run->search;
    if (reading->slips > run->query->most_slips)
        return COST_NEVER;
    if (reading->cost > run->limit)
        return reading->cost;
    if (!ARRAY_ROOM(search->visits, search->visit_capacity, reading->count + 1) ||
        !ARRAY_ROOM(search->plies, search->ply_capacity,
                    reading->count + 2 * (size_t)run->query->most_slips + 1)) {
        search_out_of_memory(run);
        return COST_NEVER;
    }
    run->reading = reading;
    search->visits[reading->count].unreadable = 0;
    for (size_t i = reading->count; i--;)
        search->visits[i].unreadable =
            search->visits[i + 1].unreadable + (!reading->words[i].written &&
                                                !reading->words[i].only_on_one &&
                                                !reading->words[i].alternative);
    return search_explore(run, (struct sheet_cursor){0, reading->cost, reading->cost,
                                                     run->query->most_slips - reading->slips});
}

void search_for_games(struct slip_search *search, const struct slip_query *query,
                      struct candidate_list *found)
{
    const struct state *start = query->sheet->start.state;
    struct search_run run = {
        search,
        query,
        found,
        query->sheet->game,
        query->sheet->start.state,
        .choice = cost_of_choice((uint64_t)start->columns * (uint64_t)start->rows) - COST_BIT};
    found->count = 0;
    found->best = found->wrong_result = COST_NEVER;
    found->searched = -1;
    search->generation++;
    if (!query->only_characters && !search->bounds &&
        !(search->bounds = calloc(BOUND_COUNT, sizeof *search->bounds)))
        search_out_of_memory(&run);
    const int32_t most = query->most_cost ? query->most_cost : COST_NEVER - 1;
    /* With one slip of one kind, or one game to reach, a single round is the least work. */
    int32_t limit = query->only_characters || query->target ? most : query->least_cost;
    while (!search_is_stopped(&run)) {
        int32_t bound = COST_NEVER;
        run.limit = limit;
        lower_limit(&run);
        for (size_t i = 0; i < query->reading_count; i++)
            bound = lesser(bound, explore_reading(&run, &query->readings[i]));
        if (query->sheet->failed)
            search_out_of_memory(&run);
        if (search_is_stopped(&run))
            break;
        found->searched = bound == COST_NEVER ? COST_NEVER : run.limit;
        if (bound == COST_NEVER || run.limit < limit || limit == most)
            break;
        const int32_t rise = found->count ? 2 * LEAST_RISE : LEAST_RISE;
        limit = lesser(bound > limit + rise ? bound : limit + rise, most);
    }
}

void search_release_memory(struct slip_search *search)
{
    free(search->plies);
    free(search->visits);
    free(search->moves);
    free(search->bounds);
}
