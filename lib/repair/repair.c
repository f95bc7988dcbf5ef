/* The public functions of a gk_repair: its options, and the steps of repairing a wrong record. */
#include "base/chars.h"
#include "repair/repairer.h"
#include "settings/option.h"

#include <stdlib.h>

enum { DEFAULT_SLIPS = 2, DEFAULT_BUDGET = 3000000, MOST_TO_BUILD = 30 };

gk_repair *gk_repair_new(void)
{
    gk_repair *repair = calloc(1, sizeof *repair);
    if (repair) {
        repair->most_slips = DEFAULT_SLIPS;
        repair->budget = DEFAULT_BUDGET;
    }
    return repair;
}

void gk_repair_free(gk_repair *repair)
{
    if (!repair)
        return;
    arena_release(&repair->arena);
    search_release_memory(&repair->search);
    plausibility_free(repair->plausibility);
    candidates_release(&repair->found);
    candidates_release(&repair->explanations);
    gk_record_free(repair->rebuilt);
    text_release(&repair->words);
    arena_release(&repair->results.arena);
    text_release(&repair->results.json);
    free(repair);
}

void gk_repair_cancel(gk_repair *repair, bool cancel)
{
    repair->search.must_stop = cancel;
}

static gk_status rule_out(gk_repair *repair, const char *kinds, gk_text *why)
{
    const char *const *const names = slip_names + 1; /* without SLIP_NONE */
    const char *word;
    slip_set ruled_out = 0;
    for (size_t size; option_next_word(&kinds, &word, &size);) {
        const int index = find_word(names, word, size);
        if (index < 0)
            return text_fail(why, GK_ERROR_ARGUMENT,
                             "'%.*s' is no kind of slip; gounki-repair(1) lists them",
                             QUOTED(word, size));
        ruled_out |= 1U << (index + 1);
    }
    repair->ruled_out = ruled_out;
    return GK_OK;
}

gk_status gk_repair_set(gk_repair *repair, const char *option, const char *value, gk_text *why)
{
    if (same(option, "max-slips"))
        return option_number(value, 1, MOST_SLIPS, &repair->most_slips, why);
    if (same(option, "budget"))
        return option_number(value, 1, INT32_MAX, &repair->budget, why);
    if (same(option, "pick"))
        return option_number(value, 1, MOST_LISTED, &repair->pick, why);
    if (same(option, "without"))
        return rule_out(repair, value, why);
    return option_unknown(option, why);
}

void repair_release_record(gk_repair *repair)
{
    sheet_release(&repair->sheet);
    sheet_release(&repair->other);
    arena_reset(&repair->arena);
    repair->ranked_count = 0;
    repair->search.is_cancelled = repair->uses_other = false;
}

/* Adds a cost to each candidate whose rebuilt record still has an error, as in a variation. */
static gk_status weigh_variations(gk_repair *repair)
{
    gk_status status = GK_OK;
    size_t tried = 0;
    for (; tried < repair->ranked_count && tried < MOST_TO_BUILD && status == GK_OK; tried++) {
        status = repair_build(repair, repair->ranked[tried]);
        if (status == GK_OK && repair->rebuilt->errors)
            repair->ranked[tried]->total += COST_NEAR_CHARACTER;
    }
    /* Untried candidates get that cost too, so that they do not overtake the tried ones. */
    for (size_t i = tried; i < repair->ranked_count; i++)
        repair->ranked[i]->total += COST_NEAR_CHARACTER;
    repair_rank(repair);
    return status;
}

/* Replaces the record by the best or the picked candidate, or reports why the record is
 * unchanged. */
static gk_status decide(gk_repair *repair, gk_record *record)
{
    if (!repair->ranked_count || repair->found.wrong_result < repair->found.best) {
        report_failed(repair, record, NULL);
        return GK_OK;
    }
    const bool is_sure = repair_is_sure(repair);
    const bool is_picked = !is_sure && repair->pick && repair->pick <= repair->ranked_count;
    const struct repair_candidate *chosen = repair->ranked[is_picked ? repair->pick - 1 : 0];
    const gk_status status = repair_build(repair, chosen);
    if (status != GK_OK)
        return status;
    if (repair->rebuilt->errors) {
        report_failed(repair, record, chosen);
    } else if (is_sure || is_picked) {
        report_repaired(repair, chosen);
        const gk_record wrong = *record;
        *record = *repair->rebuilt;
        *repair->rebuilt = wrong;
        repair->results.outcome = GK_REPAIR_REPAIRED;
    } else {
        report_ambiguous(repair, record);
        repair->results.outcome = GK_REPAIR_AMBIGUOUS;
    }
    return GK_OK;
}

/* Whether the error may lie in the main line's moves. */
static bool has_wrong_moves(const gk_repair *repair, const gk_record *record)
{
    const struct sheet_reading *reading = &repair->sheet.readings[0];
    const struct item *last = reading->count ? reading->words[reading->count - 1].item : NULL;
    return reading->count && (!last || last->kind != GK_ITEM_MOVE || record->result_wrong);
}

static gk_status read_other(gk_repair *repair, const gk_record *record, const gk_record *other)
{
    const gk_status status = other->game == record->game
                                 ? sheet_read(&repair->other, other, &repair->arena)
                                 : GK_ERROR_RECORD;
    if (status == GK_OK)
        sheet_add_readings(&repair->other, 0);
    repair->uses_other = status == GK_OK;
    return status == GK_ERROR_MEMORY || repair->other.failed ? GK_ERROR_MEMORY : GK_OK;
}

static gk_status repair_wrong_record(gk_repair *repair, gk_record *record, const gk_record *other)
{
    gk_status status = sheet_read(&repair->sheet, record, &repair->arena);
    if (status == GK_ERROR_MEMORY)
        return status;
    if (status != GK_OK || !has_wrong_moves(repair, record)) {
        report_unsuitable(record, repair->sheet.is_too_long
                                      ? "a main line of more than 2000 plies is not repaired"
                                      : "the error is not in the moves of the main line, and only "
                                        "those are repaired");
        return GK_OK;
    }
    sheet_add_readings(&repair->sheet, repair->ruled_out);
    if (other)
        status = read_other(repair, record, other);
    if (status == GK_OK)
        status = repair_weigh(repair);
    if (status == GK_OK && record->holds & HOLDS_VARIATIONS)
        status = weigh_variations(repair);
    if (status != GK_OK)
        return status;
    if (search_is_cancelled(&repair->search)) {
        repair->results.outcome = GK_REPAIR_CANCELLED;
        return GK_OK;
    }
    results_keep_edits(repair, repair->ranked_count);
    results_keep_json(repair);
    status = decide(repair, record);
    if (other && !repair->uses_other)
        report_unrelated_sheet(record, other);
    return status;
}

/* Reports where the other player's sheet differs from a legal record, which is never changed. */
static gk_status compare_sheets(gk_repair *repair, gk_record *record, const gk_record *other)
{
    gk_status status = sheet_read(&repair->sheet, record, &repair->arena);
    if (status == GK_OK)
        status = read_other(repair, record, other);
    if (status == GK_OK && !repair->uses_other)
        report_unrelated_sheet(record, other);
    else if (status == GK_OK)
        report_other_reading(repair, record, other);
    return status == GK_ERROR_MEMORY ? status : GK_OK;
}

gk_status gk_repair_record(gk_repair *repair, gk_record *record, const gk_record *other,
                           gk_repair_outcome *outcome)
{
    results_clear(&repair->results);
    if (repair->search.must_stop) {
        *outcome = repair->results.outcome = GK_REPAIR_CANCELLED;
        return GK_OK;
    }
    repair->results.outcome = record->errors ? GK_REPAIR_FAILED : GK_REPAIR_VALID;
    const gk_status status = record->errors ? repair_wrong_record(repair, record, other)
                             : other        ? compare_sheets(repair, record, other)
                                            : GK_OK;
    repair_release_record(repair);
    record_locate(record);
    *outcome = repair->results.outcome;
    return record->failed || repair->results.failed ? GK_ERROR_MEMORY : status;
}
