/* The search for slips. It plays the sheet as far as it goes, and then takes the moves back one by
 * one, trying every slip at each. A limit on the cost rises from round to round, so that the
 * likeliest games are found first. Only a slip costs a level of the C stack.
 *
 * Each function that explores gives a lower bound on the cost of the games that lie that way. A
 * table keeps those bounds, which spares later rounds and other orders of the same moves. */
#include "repair/search.h"

#include "base/map.h"

#include <stdlib.h>

enum {
    BOUND_COUNT = 1 << 15,
    LEAST_RISE = 25, /* of the limit, from one round to the next */
    COST_IF_CONFIRMED = 100,
    LONGEST_REORDERING = 7
};

struct bound {
    uint64_t key;
    uint32_t generation;
    int32_t rest;
};

/* Where the search stands on the sheet. */
struct place {
    size_t index; /* of the next word */
    int32_t cost;
    unsigned slips; /* that are left */
};

/* A word on the way down. */
struct node {
    uint64_t key; /* 0 if it is not in the table */
    int32_t cost;
    unsigned unreadable; /* how many words from here on need a slip each */
};

struct walk {
    struct search *search;
    const struct query *query;
    struct pool *pool;
    const struct game *game;
    struct state *state;
    const struct view *view;
    size_t depth, move_count;
    int32_t limit;
    int32_t choice; /* the cost of choosing a move that is put in */
};

static int32_t explore(struct walk *walk, struct place place);

static int32_t lesser(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static bool is_stopped(const struct walk *walk)
{
    return walk->search->budget < 0;
}

static void out_of_memory(struct walk *walk)
{
    walk->search->failed = true;
    walk->search->budget = -1;
}

static void take_back(struct walk *walk)
{
    const struct step *step = &walk->search->steps[--walk->depth];
    for (unsigned i = 0; i < step->commands; i++)
        walk->game->undo(walk->state, 0);
    walk->game->undo(walk->state, step->played);
}

/* Plays a move for the step's word, and gives what its marks cost; or COST_NEVER. */
static int32_t play(struct walk *walk, gk_move written, struct word *word, const struct word *slot,
                    enum slip slip)
{
    const struct query *query = walk->query;
    const uint32_t number = walk->state->number;
    gk_move played;
    walk->search->budget--;
    const enum code code = walk->game->play(walk->state, written, &played);
    if (code == CODE_MEMORY)
        out_of_memory(walk);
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
            out_of_memory(walk);
    }
    if (!stands) {
        take_back(walk);
        return COST_NEVER;
    }
    return (step->false_mark    ? COST_FALSE_MARK_IN_SEARCH
            : code != CODE_NONE ? COST_WARNING
                                : 0) +
           (word && slip != SLIP_UNREADABLE ? sheet_marks_cost(query->sheet, word, played) : 0);
}

/* Plays a move for a word, and explores from `after`. */
static int32_t explore_move(struct walk *walk, gk_move written, struct word *word, enum slip slip,
                            struct place after)
{
    const int32_t marks = play(walk, written, word, word, slip);
    if (marks == COST_NEVER)
        return COST_NEVER;
    after.cost += marks;
    const int32_t bound = explore(walk, after);
    take_back(walk);
    return bound;
}

/* Puts the legal moves on the stack of moves, and gives how many they are. */
static size_t push_moves(struct walk *walk)
{
    struct search *search = walk->search;
    const struct candidate *target = walk->query->target;
    size_t count = SIZE_MAX;
    if (ARRAY_ROOM(search->moves, search->move_capacity,
                   walk->move_count + walk->game->most_moves)) {
        if (!target)
            count = walk->game->list(walk->state, search->moves + walk->move_count);
        else if ((count = walk->depth < target->count))
            search->moves[walk->move_count] = target->steps[walk->depth].played;
    }
    if (count == SIZE_MAX) {
        out_of_memory(walk);
        return 0;
    }
    search->budget -= (int64_t)count;
    walk->move_count += count;
    return count;
}

/* Puts in every line of `plies` legal moves before the next word. */
static int32_t explore_missing(struct walk *walk, struct place after, enum slip slip,
                               unsigned plies)
{
    if (!plies || after.cost > walk->limit)
        return explore(walk, after);
    const size_t first = walk->move_count, count = push_moves(walk);
    int32_t bound = COST_NEVER;
    for (size_t i = first; i < first + count && !is_stopped(walk); i++)
        if (play(walk, walk->search->moves[i], NULL, &walk->view->words[after.index], slip) !=
            COST_NEVER) {
            bound = lesser(bound, explore_missing(walk, after, slip, plies - 1));
            take_back(walk);
        }
    walk->move_count = first;
    return bound;
}

/* Reads a word as every legal move that what is left of it allows. */
static int32_t explore_unreadable(struct walk *walk, struct word *word, struct place after,
                                  bool must_fit)
{
    if (after.cost > walk->limit)
        return after.cost;
    const size_t first = walk->move_count, count = push_moves(walk);
    int32_t bound = COST_NEVER;
    for (size_t i = first; i < first + count && !is_stopped(walk); i++)
        if (!must_fit || word_fits(walk->query->sheet, word, walk->search->moves[i]))
            bound = lesser(
                bound, explore_move(walk, walk->search->moves[i], word, SLIP_UNREADABLE, after));
    walk->move_count = first;
    return bound;
}

static struct place after_slip(struct place place, size_t words, int32_t cost, unsigned slips)
{
    return (struct place){place.index + words, place.cost + cost, place.slips - slips};
}

/* `spare` is how many slips the word may take. */
static int32_t explore_guesses(struct walk *walk, struct word *word, struct place place,
                               unsigned spare)
{
    const struct query *query = walk->query;
    const int32_t least = place.cost + (word->written ? COST_MIRROR : 0);
    if (least > walk->limit)
        return least;
    if (!word->guesses)
        walk->search->budget -=
            (int64_t)word_guess(query->sheet, word, query->most_slips, !query->only_characters) / 4;
    int32_t bound = COST_NEVER;
    for (size_t i = 0; i < word->guess_count && !is_stopped(walk); i++) {
        const struct guess *guess = &word->guesses[i];
        if (guess->slips > spare)
            continue;
        const struct place after = after_slip(place, 1, guess->cost, guess->slips);
        if (after.cost > walk->limit)
            return lesser(bound, after.cost);
        bound = lesser(bound, explore_move(walk, guess->written, word, guess->slip, after));
    }
    return bound;
}

static int32_t explore_misread(struct walk *walk, struct word *word, struct place place,
                               unsigned spare)
{
    if (word->written || walk->query->only_characters)
        return explore_guesses(walk, word, place, spare);
    const int32_t nonsense = COST_NONSENSE - EVIDENT_IN_WORD + walk->choice;
    const int32_t bound = word_is_illegible(word)
                              ? explore_unreadable(walk, word, after_slip(place, 1, 0, 1), true)
                              : explore_guesses(walk, word, place, spare);
    /* A word with no digit and no question mark is prose, and a move would be an invention. */
    return !strpbrk(word->text.data, "?0123456789") && *word->text.data
               ? bound
               : lesser(bound,
                        explore_unreadable(walk, word, after_slip(place, 1, nonsense, 1), false));
}

/* Words in another order: two moves of one side, the two of a row, or two rows. */
static const struct reordering {
    uint8_t count, order[LONGEST_REORDERING];
    int32_t cost;
} reorderings[] = {{3, {2, 1, 0}, COST_SWAP},
                   {2, {1, 0}, COST_SWAP},
                   {4, {2, 3, 0, 1}, COST_FAR_SWAP},
                   {5, {4, 1, 2, 3, 0}, COST_FAR_SWAP},
                   {7, {6, 1, 2, 3, 4, 5, 0}, COST_FAR_SWAP + COST_BIT}};

static int32_t explore_reordered(struct walk *walk, struct place place,
                                 const struct reordering *reordering)
{
    struct word *words = &walk->view->words[place.index];
    struct place after = after_slip(place, reordering->count, reordering->cost, 1);
    if (after.index > walk->view->count)
        return COST_NEVER;
    if (after.cost > walk->limit)
        return after.cost;
    size_t done = 0;
    for (; done < reordering->count; done++) {
        struct word *word = &words[reordering->order[done]], *slot = &words[done];
        const int32_t marks = word->written ? play(walk, word->written, word, slot,
                                                   word == slot ? SLIP_NONE : SLIP_SWAPPED)
                                            : COST_NEVER;
        if (marks == COST_NEVER)
            break;
        after.cost += marks;
    }
    const int32_t bound = done == reordering->count ? explore(walk, after) : COST_NEVER;
    while (done--)
        take_back(walk);
    return bound;
}

/* Drops the next `plies` words, if they repeat those of the last steps. */
static int32_t explore_repeated(struct walk *walk, struct place place, uint8_t plies, int32_t cost)
{
    const struct word *words = &walk->view->words[place.index];
    if (walk->depth < plies || place.index + plies > walk->view->count)
        return COST_NEVER;
    struct step *steps = &walk->search->steps[walk->depth - plies];
    for (size_t i = 0; i < plies; i++)
        if (!words[i].written || words[i].has_commands || steps[i].word != steps[i].slot ||
            steps[i].word->identity != words[i].identity ||
            (steps[i].copies && steps[i].stride != plies) ||
            &words[i] - steps[i].word != (ptrdiff_t)plies * (steps[i].copies + 1))
            return COST_NEVER;
    for (size_t i = 0; i < plies; i++) {
        steps[i].copies++;
        steps[i].stride = plies;
    }
    const int32_t bound =
        explore(walk, after_slip(place, plies, words->gap == -plies ? cost / 3 : cost, 1));
    for (size_t i = 0; i < plies; i++)
        steps[i].copies--;
    return bound;
}

/* The slips that concern more than one word. */
static int32_t explore_disorder(struct walk *walk, struct place place)
{
    const int gap = walk->view->words[place.index].gap;
    int32_t bound = explore_repeated(walk, place, 2, COST_REPEATED_PAIR);
    bound = lesser(bound, explore_repeated(walk, place, 1, COST_REPEATED_PLY));
    for (size_t i = 0; i < COUNT_OF(reorderings); i++)
        bound = lesser(bound, explore_reordered(walk, place, &reorderings[i]));
    for (int plies = 1; plies <= 2; plies++) {
        const int32_t cost =
            COST_MISSING - (gap == plies ? EVIDENT_IN_NUMBERS : 0) + plies * walk->choice;
        bound = lesser(bound, explore_missing(walk, after_slip(place, 0, cost, 1),
                                              plies == 1 ? SLIP_MISSING_PLY : SLIP_MISSING_PAIR,
                                              (unsigned)plies));
    }
    return bound;
}

/* Every way on but that the next word is right. */
static int32_t explore_slips(struct walk *walk, struct place place)
{
    const struct node *node = &walk->search->nodes[place.index];
    struct word *word = &walk->view->words[place.index];
    const struct place next = after_slip(place, 1, 0, 0);
    int32_t bound = word->optional ? explore(walk, next) : COST_NEVER;
    if (word->twin)
        bound = lesser(bound, explore_move(walk, word->twin->written, word->twin, SLIP_NONE, next));
    const unsigned spare = place.slips - node[1].unreadable;
    if (!spare)
        return bound;
    place.cost += word->confirmed ? COST_IF_CONFIRMED : 0;
    bound = lesser(bound, explore_misread(walk, word, place, spare));
    if (word->twin)
        bound = lesser(bound, explore_misread(walk, word->twin, place, spare));
    if (place.slips > node->unreadable && !walk->query->only_characters)
        bound = lesser(bound, explore_disorder(walk, place));
    return bound;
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
        out_of_memory(walk);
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
            word->written ? play(walk, word->written, word, word, SLIP_NONE) : COST_NEVER;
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

static int32_t explore(struct walk *walk, struct place place)
{
    struct search *search = walk->search;
    const size_t first = place.index;
    if (search->nodes[first].unreadable > place.slips || is_stopped(walk))
        return COST_NEVER;
    bool played;
    int32_t bound = go_down(walk, &place, &played);
    for (; place.index > first; played = true) {
        const struct node node = search->nodes[--place.index];
        const struct word *word = &walk->view->words[place.index];
        if (played)
            take_back(walk);
        place.cost = node.cost;
        if ((place.slips || word->twin || word->optional) && !is_stopped(walk))
            bound = lesser(bound, explore_slips(walk, place));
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
        out_of_memory(walk);
        return COST_NEVER;
    }
    walk->view = view;
    search->nodes[view->count].unreadable = 0;
    for (size_t i = view->count; i--;)
        search->nodes[i].unreadable =
            search->nodes[i + 1].unreadable +
            (!view->words[i].written && !view->words[i].optional && !view->words[i].twin);
    return explore(walk, (struct place){0, view->cost, walk->query->most_slips - view->slips});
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
        out_of_memory(&walk);
    const int32_t most = query->most_cost ? query->most_cost : COST_NEVER - 1;
    /* With one slip of one kind, or one game to reach, a single round is the least work. */
    int32_t limit = query->only_characters || query->target ? most : 0;
    while (!is_stopped(&walk)) {
        int32_t bound = COST_NEVER;
        walk.limit = limit;
        lower_limit(&walk);
        for (size_t i = 0; i < query->view_count; i++)
            bound = lesser(bound, explore_view(&walk, &query->views[i]));
        if (query->sheet->failed)
            out_of_memory(&walk);
        if (is_stopped(&walk))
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
