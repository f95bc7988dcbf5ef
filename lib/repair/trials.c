/* The slips that the search tries at one word: the word is misread, repeated or out of order, or
 * moves are missing before it. Each trial plays what the slip implies and explores from there. */
#include "repair/walk.h"

enum { COST_IF_CONFIRMED = 100, LONGEST_REORDERING = 7 };

/* Plays a move for a word, and explores from `after`. */
static int32_t explore_move(struct walk *walk, gk_move written, struct word *word, enum slip slip,
                            struct place after)
{
    const int32_t marks = walk_play(walk, written, word, word, slip);
    if (marks == COST_NEVER)
        return COST_NEVER;
    after.cost += marks;
    const int32_t bound = walk_explore(walk, after);
    walk_take_back(walk);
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
        walk_out_of_memory(walk);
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
        return walk_explore(walk, after);
    const size_t first = walk->move_count, count = push_moves(walk);
    int32_t bound = COST_NEVER;
    for (size_t i = first; i < first + count && !walk_is_stopped(walk); i++)
        if (walk_play(walk, walk->search->moves[i], NULL, &walk->view->words[after.index], slip) !=
            COST_NEVER) {
            bound = lesser(bound, explore_missing(walk, after, slip, plies - 1));
            walk_take_back(walk);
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
    for (size_t i = first; i < first + count && !walk_is_stopped(walk); i++)
        if (!must_fit || word_fits(walk->query->sheet, word, walk->search->moves[i]))
            bound = lesser(
                bound, explore_move(walk, walk->search->moves[i], word, SLIP_UNREADABLE, after));
    walk->move_count = first;
    return bound;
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
    for (size_t i = 0; i < word->guess_count && !walk_is_stopped(walk); i++) {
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
        const int32_t marks = word->written ? walk_play(walk, word->written, word, slot,
                                                        word == slot ? SLIP_NONE : SLIP_SWAPPED)
                                            : COST_NEVER;
        if (marks == COST_NEVER)
            break;
        after.cost += marks;
    }
    const int32_t bound = done == reordering->count ? walk_explore(walk, after) : COST_NEVER;
    while (done--)
        walk_take_back(walk);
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
        walk_explore(walk, after_slip(place, plies, words->gap == -plies ? cost / 3 : cost, 1));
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

int32_t walk_explore_slips(struct walk *walk, struct place place)
{
    const struct node *node = &walk->search->nodes[place.index];
    struct word *word = &walk->view->words[place.index];
    const struct place next = after_slip(place, 1, 0, 0);
    int32_t bound = word->optional ? walk_explore(walk, next) : COST_NEVER;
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
