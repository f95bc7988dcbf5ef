/* Gathers the games that a score sheet may stand for, ranks them, and decides whether the best can
 * be trusted. A higher cost means less likely; see slips.h. */
#include "repair/repairer.h"

#include <stdlib.h>

enum {
    /* Rivals of the best game are searched for up to this much above its cost. */
    WINDOW = 85,
    WINDOW_WITH_OTHER = 110, /* enough for one slip that both sheets have */
    /* The best game is not trusted unless the search got this far past its cost. That is far enough
     * for a wholly wrong move to be found as the rival of a wrong character. */
    LEAST_WINDOW = COST_UNRELATED_MOVE - COST_NEAR_CHARACTER,

    MORE_SLIPS_IN_OTHER = 2,
    MOST_FOR_OTHER = 600, /* the most that the other sheet adds to a game's cost */
    MOST_FOR_OWN = 300    /* our own sheet may cost this much more for each allowed slip */
};

static void search_readings(gk_repair *repair, const struct sheet_reading *readings, size_t count,
                            int64_t budget, int32_t window, int32_t least_cost)
{
    repair->search.budget = budget;
    search_for_games(&repair->search,
                     &(struct slip_query){&repair->sheet, readings, count, repair->most_slips,
                                          window, least_cost, .ruled_out = repair->ruled_out},
                     &repair->found);
    repair->is_cut_short = repair->search.budget < 0;
}

/* Finds the likeliest slips that turn this game into this sheet, or gives NULL. */
static const struct repair_candidate *explain(gk_repair *repair, struct score_sheet *sheet,
                                              const struct repair_candidate *game)
{
    const bool is_other = sheet == &repair->other;
    const struct slip_query query = {
        sheet,
        sheet->readings,
        sheet->reading_count,
        repair->most_slips + (is_other ? MORE_SLIPS_IN_OTHER : 0),
        .most_cost = MOST_FOR_OTHER + (is_other ? 0 : MOST_FOR_OWN * (int32_t)repair->most_slips),
        .ruled_out = is_other ? 0 : repair->ruled_out,
        .target = game,
        .any_length = is_other};
    const struct candidate_list *found = &repair->explanations;
    const struct repair_candidate *best = NULL;
    repair->search.budget = repair->budget / MOST_CANDIDATES + MOST_WORDS * 100;
    search_for_games(&repair->search, &query, &repair->explanations);
    for (size_t i = 0; i < found->count; i++)
        if (!best || found->candidates[i].cost < best->cost)
            best = &found->candidates[i];
    return best;
}

/* Searches the two sheets merged, and keeps the games that our own sheet can stand for. Each game
 * gets the plies and the evidence of our sheet, but keeps its costs from the merged search. Gives
 * false if no game is left. */
static bool search_both(gk_repair *repair)
{
    struct sheet_reading merged[MOST_READINGS];
    struct candidate_list *found = &repair->found;
    const size_t readings = sheets_merge(&repair->sheet, &repair->other, merged);
    repair->uses_other = readings > 0;
    if (!readings)
        return false;
    search_readings(repair, merged, readings, repair->budget, WINDOW_WITH_OTHER, 0);
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        const struct repair_candidate *game = &found->candidates[i];
        const struct repair_candidate *explained = explain(repair, &repair->sheet, game);
        if (!explained)
            continue;
        struct repair_candidate own = *explained;
        own.cost = game->cost;
        own.slip_cost = game->slip_cost;
        repair->sheet.failed |= !candidate_copy(&found->candidates[kept++], &own);
    }
    found->count = kept;
    return kept > 0;
}

static int by_total(const void *left, const void *right)
{
    const struct repair_candidate *a = *(const struct repair_candidate *const *)left,
                                  *b = *(const struct repair_candidate *const *)right;
    if (a->total != b->total)
        return a->total < b->total ? -1 : 1;
    return (a > b) - (a < b);
}

void repair_rank(gk_repair *repair)
{
    repair->ranked_count = repair->found.count;
    for (size_t i = 0; i < repair->found.count; i++)
        repair->ranked[i] = &repair->found.candidates[i];
    qsort(repair->ranked, repair->ranked_count, sizeof(const struct repair_candidate *), by_total);
}

static void add_up_totals(gk_repair *repair)
{
    for (size_t i = 0; i < repair->found.count && !search_is_cancelled(&repair->search); i++) {
        struct repair_candidate *game = &repair->found.candidates[i];
        if (repair->uses_other) {
            const struct repair_candidate *theirs = explain(repair, &repair->other, game);
            game->evidence += theirs ? theirs->evidence : MOST_FOR_OTHER;
        }
        game->total = game->evidence;
        if (repair->found.count > 1)
            game->total += plausibility_cost(repair, game);
    }
    repair_rank(repair);
}

/* The cost that the search must reach to have found the best game's rivals. If that game leaves a
 * false mark, its rivals include the games in which a slip explains the mark. */
static int32_t cost_to_search(const gk_repair *repair)
{
    const struct repair_candidate *best = repair->ranked[0];
    bool has_false_mark = false;
    for (size_t i = 0; i < best->count; i++)
        has_false_mark |= best->plies[i].false_mark;
    return highest_rival_cost(
        best->cost + (has_false_mark ? COST_FALSE_MARK - COST_FALSE_MARK_IN_SEARCH : 0),
        LEAST_WINDOW);
}

/* The sheet may be wrong in a way that the search does not know, and known slips may fit it by
 * chance. This gives how much less likely such an unknown slip is than the candidate. The result is
 * lower if the candidate's slips are rare, lie close together, are followed by few moves, or are
 * followed by the game's first false mark. */
static int32_t cost_of_unknown_slip(const gk_repair *repair,
                                    const struct repair_candidate *candidate)
{
    enum { NEAR_PLIES = 3, CONFIRMING_PLIES = 4 };
    const struct corrections list = corrections_of(&repair->sheet, candidate);
    const size_t first = list.at[0].ply, last = list.count ? list.at[list.count - 1].ply : 0;
    int32_t cost = COST_UNKNOWN - candidate->slip_cost;
    for (size_t i = 1; i < list.count; i++)
        cost += list.at[i].ply > list.at[i - 1].ply + NEAR_PLIES ? COST_UNKNOWN_AGAIN : 0;
    size_t false_mark = 0;
    while (false_mark < candidate->count && !candidate->plies[false_mark].false_mark)
        false_mark++;
    if (false_mark >= first && false_mark < candidate->count)
        cost -= COST_WARNING;
    return last + CONFIRMING_PLIES >= candidate->count ? cost - COST_UNCONFIRMED : cost;
}

/* Whether the best game is clearly likelier than the other games found and an unknown slip. */
static bool leads_clearly(const gk_repair *repair)
{
    const struct repair_candidate *best = repair->ranked[0];
    uint64_t others = 0;
    for (size_t i = 1; i < repair->ranked_count; i++)
        others += weight_of(repair->ranked[i]->total - best->total);
    return others <= weight_of(SURE_MARGIN) && cost_of_unknown_slip(repair, best) >= SURE_MARGIN &&
           repair->found.wrong_result >= repair->found.best + SURE_MARGIN;
}

static bool is_thorough(const gk_repair *repair)
{
    return repair->found.searched >= cost_to_search(repair);
}

gk_status repair_weigh(gk_repair *repair)
{
    struct score_sheet *sheet = &repair->sheet;
    const bool uses_both = repair->uses_other && search_both(repair);
    if (!uses_both)
        search_readings(repair, sheet->readings, sheet->reading_count, repair->budget, WINDOW, 0);
    const int64_t budget_left = repair->search.budget;
    add_up_totals(repair);
    /* If the best game cost nearly as much as the search's limit, its rivals have not been found
     * yet. */
    if (!uses_both && !repair->is_cut_short && repair->ranked_count && !is_thorough(repair) &&
        leads_clearly(repair)) {
        search_readings(repair, sheet->readings, sheet->reading_count, budget_left, WINDOW,
                        cost_to_search(repair));
        add_up_totals(repair);
    }
    return sheet->failed || repair->other.failed ? GK_ERROR_MEMORY : GK_OK;
}

bool repair_is_sure(const gk_repair *repair)
{
    return is_thorough(repair) && leads_clearly(repair);
}

size_t repair_count_within(const gk_repair *repair, int32_t window)
{
    size_t count = 0;
    while (count < repair->ranked_count &&
           repair->ranked[count]->total <= repair->ranked[0]->total + window)
        count++;
    return count;
}
