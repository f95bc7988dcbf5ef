/* Adds a hint to an error or a false mark (a sign of a capture or join that did not happen), if
 * changing one character of the record would remove it. */
#include "base/chars.h"
#include "repair/repairer.h"

enum { HINTED_BYTES = 1 << 20, HINT_BUDGET = 100000, HINT_WINDOW = 30, MOST_HINTS = 3 };
/* One wrong character does not explain more false marks than this. */
enum { MOST_FALSE_MARKS = 4 };

/* Gives the finding for the main line's wrong move, or else for its first false mark, or NULL. */
static struct finding *finding_to_explain(gk_record *record)
{
    struct finding *false_mark = NULL;
    size_t index = 0, false_marks = 0;
    for (struct finding *finding = record->findings;
         finding < record->findings + record->finding_count; finding++) {
        while (index < record->item_count && record->items[index].at < finding->span.at)
            index++;
        const struct item *item = record_item(record, index);
        if (item->at != finding->span.at || item->depth || !item_is_move(item))
            continue;
        if (finding->shown.severity == GK_ERROR)
            return finding;
        if (finding->code == CODE_FALSE_MARK && !false_marks++)
            false_mark = finding;
    }
    return false_marks <= MOST_FALSE_MARKS ? false_mark : NULL;
}

/* Whether the finding's existing hint already names the repaired move, and no other. */
static bool is_already_hinted(const struct finding *finding, const struct score_sheet *sheet,
                              const struct repair_candidate *candidate)
{
    const size_t ply = finding->shown.ply;
    if (finding->shown.hint_count != 1 || !ply || ply > candidate->count ||
        candidate->plies[ply - 1].slip == SLIP_NONE)
        return false;
    const char *const hint = finding->shown.hints[0], *const last_word = strrchr(hint, ' ');
    return last_word && !strstr(hint, " or ") &&
           same(
               last_word + 1,
               move_spelled(sheet->game, candidate->plies[ply - 1].played, SPELLING_STANDARD).data);
}

static void add_hints(gk_repair *repair, gk_record *record, struct finding *finding)
{
    for (size_t i = 0; i < repair->found.count; i++)
        repair->found.candidates[i].total = repair->found.candidates[i].evidence;
    repair_rank(repair);
    const size_t count = repair_count_within(repair, HINT_WINDOW);
    /* If many changes fit, a hint that named only a few might leave out the true one. */
    if (count > MOST_HINTS)
        return;
    results_keep_edits(repair, count);
    for (size_t i = 0; i < count; i++) {
        finding_add_fix(record, finding, SIZE_MAX, gk_repair_candidate_at(repair, i));
        put_corrections(&repair->sheet, repair->ranked[i], "was", &repair->words);
        record->failed |= repair->words.failed;
        if (repair->words.size &&
            (count > 1 || !is_already_hinted(finding, &repair->sheet, repair->ranked[i])))
            finding_hint(record, finding, "if %s, the rest is legal", text_string(&repair->words));
        gk_text_clear(&repair->words);
    }
    record_locate(record);
}

gk_status gk_repair_hint(gk_repair *repair, gk_record *record)
{
    results_clear(&repair->results);
    struct finding *finding = record->offset < HINTED_BYTES ? finding_to_explain(record) : NULL;
    if (!finding)
        return GK_OK;
    struct score_sheet *sheet = &repair->sheet;
    const gk_status status = sheet_read(sheet, record, &repair->arena);
    if (status == GK_OK) {
        repair->search.budget = HINT_BUDGET;
        search_for_games(&repair->search,
                         &(struct slip_query){sheet, sheet->readings, 1, 1, HINT_WINDOW,
                                              .only_characters = true,
                                              .only_true_marks = finding->code == CODE_FALSE_MARK},
                         &repair->found);
        if (!search_is_cancelled(&repair->search))
            add_hints(repair, record, finding);
    }
    const bool failed =
        status == GK_ERROR_MEMORY || sheet->failed || repair->results.failed || record->failed;
    repair_release_record(repair);
    return failed ? GK_ERROR_MEMORY : GK_OK;
}
