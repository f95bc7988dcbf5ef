/* The slips that the search tries at one word: the word is miswritten, was not played or is out of
 * order, or moves are missing before it. Each trial plays what the slip implies, explores the rest
 * of the sheet, and gives a lower bound on the cost as search_explore() does. */
#include "repair/slip_search.h"

/* This is added to a slip that both players would have had to make. */
enum { COST_IF_ON_BOTH = 100 };

static bool allows(const struct search_run *run, enum slip slip)
{
    return !slip_set_has(run->query->ruled_out, slip);
}

/* Explores from `after`, and then takes back the move just played. If `cost_of_play` is COST_NEVER,
 * that move was refused, and nothing is done. */
static int32_t explore_after(struct search_run *run, int32_t cost_of_play,
                             struct sheet_cursor after)
{
    if (cost_of_play == COST_NEVER)
        return COST_NEVER;
    after.cost += cost_of_play;
    const int32_t bound = search_explore(run, after);
    search_take_back(run);
    return bound;
}

/* Pushes the legal moves onto the stack of moves, and gives their number. If the query has a target
 * game, only that game's next move is pushed. */
static size_t push_moves(struct search_run *run)
{
    struct slip_search *search = run->search;
    const struct repair_candidate *target = run->query->target;
    size_t count = SIZE_MAX;
    if (ARRAY_ROOM(search->moves, search->move_capacity, run->move_count + run->game->most_moves)) {
        if (!target)
            count = run->game->list(run->state, search->moves + run->move_count);
        else if ((count = run->depth < target->count))
            search->moves[run->move_count] = target->plies[run->depth].played;
    }
    if (count == SIZE_MAX) {
        search_out_of_memory(run);
        return 0;
    }
    search->budget -= (int64_t)count;
    run->move_count += count;
    return count;
}

/* Tries inserting every sequence of `plies` legal moves before the next word. */
static int32_t explore_missing(struct search_run *run, struct sheet_cursor after, enum slip slip,
                               unsigned plies)
{
    if (!plies || after.cost > run->limit)
        return search_explore(run, after);
    const size_t first = run->move_count, count = push_moves(run);
    int32_t bound = COST_NEVER;
    for (size_t i = first; i < first + count && !search_is_stopped(run); i++)
        if (search_play(run, run->search->moves[i], NULL, &run->reading->words[after.index],
                        slip) != COST_NEVER) {
            bound = lesser(bound, explore_missing(run, after, slip, plies - 1));
            search_take_back(run);
        }
    run->move_count = first;
    return bound;
}

/* Tries each legal move in place of a word, at a cost that depends on how much the two differ. A
 * move that matches a word with question marks costs nothing. */
static int32_t explore_any_move(struct search_run *run, const struct sheet_word *word,
                                struct sheet_cursor place)
{
    const struct score_sheet *sheet = run->query->sheet;
    const bool is_illegible =
        !word->written && strchr(word->text.data, '?') && allows(run, SLIP_UNREADABLE);
    const int32_t evident = word->written ? 0 : EVIDENT_IN_GARBLE;
    const int32_t least = place.cost + (is_illegible ? 0 : COST_LEAST_IN_MOVE - evident);
    if (least > run->limit)
        return least;
    const struct move_cells cells = word_cells(sheet, word);
    const size_t first = run->move_count, count = push_moves(run);
    int32_t bound = COST_NEVER;
    for (size_t i = first; i < first + count && !search_is_stopped(run); i++) {
        const gk_move move = run->search->moves[i];
        const struct word_guess guess =
            is_illegible && word_fits(sheet, word, move)
                ? (struct word_guess){move, 0, SLIP_UNREADABLE, 1}
                : guess_by_resemblance(sheet, &cells, move, run->query->ruled_out);
        if (guess.cost == COST_NEVER || !allows(run, guess.slip))
            continue;
        const struct sheet_cursor after =
            after_slip(place, 1, guess.cost ? guess.cost - evident : 0, 1);
        const enum slip slip =
            !word->written && guess.slip == SLIP_WRONG_MOVE ? SLIP_UNREADABLE : guess.slip;
        bound = lesser(bound,
                       after.cost > run->limit
                           ? after.cost
                           : explore_after(run, search_play(run, move, word, word, slip), after));
    }
    run->move_count = first;
    return bound;
}

/* Tries each of a word's guesses in its place. `spare` is how many slips the word may have. */
static int32_t explore_guesses(struct search_run *run, struct sheet_word *word,
                               struct sheet_cursor place, unsigned spare)
{
    const struct slip_query *query = run->query;
    const int32_t least = place.cost + (word->written ? COST_MIRROR : 0);
    if (least > run->limit)
        return least;
    if (!word->guesses)
        run->search->budget -= (int64_t)word_list_guesses(query->sheet, word, query->most_slips,
                                                          !query->only_characters) /
                               4;
    int32_t bound = COST_NEVER;
    for (size_t i = 0; i < word->guess_count && !search_is_stopped(run); i++) {
        const struct word_guess *guess = &word->guesses[i];
        if (guess->slips > spare || !allows(run, guess->slip))
            continue;
        const struct sheet_cursor after = after_slip(place, 1, guess->cost, guess->slips);
        if (after.cost > run->limit)
            return lesser(bound, after.cost);
        bound = lesser(
            bound, explore_after(
                       run, search_play_word(run, guess->written, word, word, guess->slip), after));
    }
    return bound;
}

static int32_t explore_miswritten(struct search_run *run, struct sheet_word *word,
                                  struct sheet_cursor place, unsigned spare)
{
    const char *const text = word->text.data;
    const bool only_characters = run->query->only_characters;
    const bool is_illegible = !word->written && strchr(text, '?');
    /* Text with no digit and no question mark is prose, and a move in its place would be invented.
     */
    const bool is_prose = !word->written && *text && !strpbrk(text, "?0123456789");
    const int32_t bound =
        is_illegible && !only_characters ? COST_NEVER : explore_guesses(run, word, place, spare);
    return is_prose || only_characters ? bound : lesser(bound, explore_any_move(run, word, place));
}

/* The orders in which words may have been meant, the cheapest first. */
static const struct reordering {
    uint8_t count, order[LONGEST_REORDERING];
    int32_t cost;
} reorderings[] = {{3, {2, 1, 0}, COST_SWAP},                 /* two successive moves of one side */
                   {2, {1, 0}, COST_SWAP},                    /* two successive plies */
                   {5, {4, 1, 0, 3, 2}, COST_DISPLACED},      /* a move two rows too late */
                   {5, {2, 1, 4, 3, 0}, COST_DISPLACED},      /* two rows too early */
                   {7, {6, 1, 0, 3, 2, 5, 4}, COST_FAR_SWAP}, /* three rows too late */
                   {7, {2, 1, 4, 3, 6, 5, 0}, COST_FAR_SWAP}, /* three rows too early */
                   {4, {2, 3, 0, 1}, COST_FAR_SWAP},          /* two rows */
                   {5, {4, 1, 2, 3, 0}, COST_FAR_SWAP}, /* moves of one side, two rows apart */
                   {7, {6, 1, 2, 3, 4, 5, 0}, COST_FAR_SWAP + COST_BIT}};

static int32_t explore_reordered(struct search_run *run, struct sheet_cursor place,
                                 const struct reordering *reordering)
{
    struct sheet_word *words = &run->reading->words[place.index];
    struct sheet_cursor after = after_slip(place, reordering->count, reordering->cost, 1);
    if (after.index > run->reading->count)
        return COST_NEVER;
    if (after.cost > run->limit)
        return after.cost;
    size_t done = 0;
    for (; done < reordering->count; done++) {
        struct sheet_word *word = &words[reordering->order[done]], *slot = &words[done];
        const int32_t marks = search_play_word(run, word->written, word, slot,
                                               word == slot ? SLIP_NONE : SLIP_SWAPPED);
        if (marks == COST_NEVER)
            break;
        after.cost += marks;
    }
    const int32_t bound = done == reordering->count ? search_explore(run, after) : COST_NEVER;
    while (done--)
        search_take_back(run);
    return bound;
}

/* Leaves out the next `count` words, as repeats of those before them or as moves that were never
 * played. */
static int32_t explore_surplus(struct search_run *run, struct sheet_cursor place, int count)
{
    const struct sheet_word *words = &run->reading->words[place.index];
    if (place.index + (size_t)count > run->reading->count)
        return COST_NEVER;
    for (int i = 0; i < count; i++)
        if (!words[i].written || words[i].has_commands)
            return COST_NEVER;
    /* The last move of a game that is not over is likelier miswritten than never played. */
    const bool is_last =
        place.index + (size_t)count == run->reading->count && run->state->winner == GK_NOBODY;
    int32_t cost = count * (COST_EXTRA + run->choice);
    if (allows(run, count == 1 ? SLIP_REPEATED_PLY : SLIP_REPEATED_PAIR) &&
        words_repeat(run->reading, place.index, (size_t)count, (size_t)count))
        cost = COST_REPEATED;
    else if (is_last || !allows(run, SLIP_EXTRA_PLY))
        return COST_NEVER;
    if (words->gap == -count)
        cost -= lesser(EVIDENT_IN_NUMBERS, cost - COST_BIT);
    return search_explore(run, after_slip(place, (size_t)count, cost, 1));
}

/* The slips that concern more than one word. */
static int32_t explore_order_slips(struct search_run *run, struct sheet_cursor place)
{
    const int gap = run->reading->words[place.index].gap;
    int32_t bound = COST_NEVER;
    for (size_t i = 0; i < COUNT_OF(reorderings) && allows(run, SLIP_SWAPPED); i++) {
        bound = lesser(bound, explore_reordered(run, place, &reorderings[i]));
        if (place.cost + reorderings[i].cost > run->limit)
            break;
    }
    for (int plies = 1; plies <= 2; plies++) {
        const enum slip missing = plies == 1 ? SLIP_MISSING_PLY : SLIP_MISSING_PAIR;
        const int32_t cost =
            COST_MISSING - (gap == plies ? EVIDENT_IN_NUMBERS : 0) + plies * search_choice(run);
        bound = lesser(bound, explore_surplus(run, place, plies));
        if (allows(run, missing))
            bound = lesser(bound, explore_missing(run, after_slip(place, 0, cost, 1), missing,
                                                  (unsigned)plies));
    }
    return bound;
}

int32_t search_explore_slips(struct search_run *run, struct sheet_cursor place)
{
    const struct word_visit *visit = &run->search->visits[place.index];
    struct sheet_word *word = &run->reading->words[place.index];
    const struct sheet_cursor next = after_slip(place, 1, 0, 0);
    int32_t bound = word->only_on_one ? search_explore(run, next) : COST_NEVER;
    struct sheet_word *theirs = word->alternative;
    if (theirs)
        bound = lesser(
            bound,
            explore_after(run, search_play_word(run, theirs->written, theirs, theirs, SLIP_NONE),
                          next));
    const unsigned spare = place.slips - visit[1].unreadable;
    if (!spare)
        return bound;
    place.cost += word->on_both ? COST_IF_ON_BOTH : 0;
    bound = lesser(bound, explore_miswritten(run, word, place, spare));
    if (theirs)
        bound = lesser(bound, explore_miswritten(run, theirs, place, spare));
    if (place.slips > visit->unreadable && !run->query->only_characters)
        bound = lesser(bound, explore_order_slips(run, place));
    return bound;
}
