/* The diagnostics of a repair: what was changed, or why nothing was. */
#include "repair/repairer.h"

#include <inttypes.h>

/* Copies the message in `repair->words` into the record's memory, and clears `repair->words`. */
static const char *take_words(gk_repair *repair, gk_record *record)
{
    const char *const words = record_keep_text(record, &repair->words);
    gk_text_clear(&repair->words);
    return words;
}

void report_repaired(gk_repair *repair, const struct repair_candidate *candidate)
{
    static const char *const endings[SLIP_COUNT] = {
        [SLIP_MIRROR] = ": it was written as in a mirror",
        [SLIP_BACKWARDS] = ": it was written backwards",
        [SLIP_SWAPPED] = ": moves were swapped",
        [SLIP_MISSING_PLY] = ", and is put in",
        [SLIP_MISSING_PAIR] = ", and is put in",
        [SLIP_REPEATED_PLY] = ", and is kept once",
        [SLIP_REPEATED_PAIR] = ", and is kept once",
        [SLIP_EXTRA_PLY] = ", and is taken out"};
    const struct corrections list = corrections_of(&repair->sheet, candidate);
    for (const struct correction *correction = list.at; correction < list.at + list.count;
         correction++) {
        put_correction(&repair->sheet, candidate, correction, "is changed to", &repair->words);
        text_put(&repair->words, endings[correction->slip] ? endings[correction->slip] : "");
        struct finding *finding =
            record_report(repair->rebuilt, CODE_REPAIRED, correction->was->span, "%s",
                          take_words(repair, repair->rebuilt));
        if (finding)
            finding->shown.ply = correction->ply + 1;
    }
}

static const struct finding *first_error(const gk_record *record)
{
    for (size_t i = 0; i < record->finding_count; i++)
        if (record->findings[i].shown.severity == GK_ERROR)
            return &record->findings[i];
    return NULL;
}

static struct span place_of_error(const gk_record *record)
{
    const struct finding *error = first_error(record);
    return error ? error->span : (struct span){record->begin, 0};
}

/* Whether the first `close` candidates have different moves at this ply. */
static bool is_in_dispute(const gk_repair *repair, size_t close, size_t index)
{
    const struct game *game = repair->sheet.game;
    const uint64_t best = move_identity(game, repair->ranked[0]->plies[index].played);
    for (size_t i = 1; i < close; i++)
        if (index >= repair->ranked[i]->count ||
            move_identity(game, repair->ranked[i]->plies[index].played) != best)
            return true;
    return false;
}

/* Appends the names of the moves that the user should look up on the sheet, and gives the first of
 * them. They are the moves that one of the first `close` candidates corrects and on which those
 * candidates disagree. */
static const struct candidate_ply *put_moves_to_look_up(gk_repair *repair, size_t close)
{
    enum { MOST_NAMED = 6 };
    const struct repair_candidate *best = repair->ranked[0];
    bool is_corrected[2 * MOST_WORDS + 2 * MOST_SLIPS] = {false};
    for (size_t i = 0; i < close; i++) {
        const struct corrections list = corrections_of(&repair->sheet, repair->ranked[i]);
        for (const struct correction *correction = list.at; correction < list.at + list.count;
             correction++)
            if (correction->ply < best->count && correction->slip != SLIP_COLUMNS &&
                correction->slip != SLIP_OTHER_SIDE)
                is_corrected[correction->ply] = true;
    }
    const struct candidate_ply *named[MOST_NAMED + 1] = {best->plies};
    size_t count = 0;
    for (size_t i = 0; i < best->count && count <= MOST_NAMED; i++) {
        const struct candidate_ply *ply = &best->plies[i];
        /* In Go one side may play twice under one number. */
        const bool is_named = count && named[count - 1]->number == ply->number &&
                              move_side(named[count - 1]->played) == move_side(ply->played);
        if (is_corrected[i] && !is_named && (close == 1 || is_in_dispute(repair, close, i)))
            named[count++] = ply;
    }
    for (size_t i = 0; i < count; i++) {
        text_put(&repair->words, !i ? "" : i + 1 < count ? ", " : " and ");
        if (i == MOST_NAMED)
            text_put(&repair->words, "later ones");
        else
            text_format(&repair->words, "%s's move %" PRIu32,
                        side_name(move_side(named[i]->played)), named[i]->number);
    }
    text_put(&repair->words, count ? "" : "the first moves");
    return named[0];
}

static void hint_budget(const gk_repair *repair, gk_record *record, struct finding *finding)
{
    if (repair->is_cut_short)
        finding_hint(record, finding,
                     "the search stopped after %" PRIu32 " positions; --budget allows more",
                     repair->budget);
}

void report_ambiguous(gk_repair *repair, gk_record *record)
{
    enum { CLOSE = 60 }; /* the games within this of the best are named, or else the best two */
    size_t close = repair_count_within(repair, CLOSE);
    close += close == 1 && repair->ranked_count > 1;
    const size_t listed = close < MOST_LISTED ? close : MOST_LISTED;
    const bool doubts_result = repair->found.wrong_result < repair->found.best + SURE_MARGIN;
    gk_text *words = &repair->words;
    if (close > 1)
        text_format(words, "%zu%s repairs fit about equally well", close,
                    close == MOST_CANDIDATES ? " or more" : "");
    else
        text_put(words, doubts_result ? "one repair fits, but so does another result"
                                      : "one repair fits, but other slips could not be ruled out");
    text_put(words, doubts_result ? "; look up the result, and " : "; look up ");
    const struct candidate_ply *first = put_moves_to_look_up(repair, listed);
    struct finding *finding = record_report(record, CODE_AMBIGUOUS_REPAIR, first->slot->span,
                                            "%s on the sheet", take_words(repair, record));
    if (finding)
        finding->shown.ply = (size_t)(first - repair->ranked[0]->plies) + 1;
    for (size_t i = 0; i < listed; i++)
        finding_hint(record, finding, "--pick %zu: %s", i + 1,
                     repair->results.candidates[i].summary);
    if (repair->pick)
        finding_hint(record, finding, "there is no repair %" PRIu32 " to pick", repair->pick);
    hint_budget(repair, record, finding);
}

void report_unsuitable(gk_record *record, const char *reason)
{
    record_report(record, CODE_NO_REPAIR, place_of_error(record), "%s", reason);
}

void report_failed(gk_repair *repair, gk_record *record, const struct repair_candidate *built)
{
    const struct span span = place_of_error(record);
    if (built) {
        struct finding *finding =
            record_report(record, CODE_NO_REPAIR, span,
                          "the main line can be repaired, but an error would remain");
        const struct finding *error = first_error(repair->rebuilt);
        put_corrections(&repair->sheet, built, "was", &repair->words);
        finding_hint(record, finding, "if %s, the main line is legal", take_words(repair, record));
        if (error)
            finding_hint(record, finding, "then, at line %" PRIu64 ", column %" PRIu64 ": %s",
                         error->shown.line, error->shown.column, error->shown.message);
    } else if (repair->found.wrong_result != COST_NEVER) {
        report_unsuitable(record, "no likely slip in the moves bears the result out; look up the "
                                  "result on the sheet");
    } else {
        struct finding *finding =
            record_report(record, CODE_NO_REPAIR, span, "no repair of up to %" PRIu32 " slip%s %s",
                          repair->most_slips, repair->most_slips == 1 ? "" : "s",
                          repair->is_cut_short ? "was found" : "makes this record legal");
        hint_budget(repair, record, finding);
        finding_hint(record, finding,
                     "--max-slips allows more slips, and --with takes the other player's sheet");
    }
}

void report_unrelated_sheet(gk_record *record, const gk_record *other)
{
    record_report(record, CODE_OTHER_SHEET, (struct span){record->begin, 0},
                  "the sheet at %s:%" PRIu64 " does not seem to be of this game, so it is not used",
                  gk_record_file(other), gk_record_line(other));
}

void report_other_reading(gk_repair *repair, gk_record *record, const gk_record *other)
{
    const struct sheet_reading *ours = &repair->sheet.readings[0],
                               *theirs = &repair->other.readings[0];
    size_t index = 0;
    while (index < ours->count && index < theirs->count &&
           ours->words[index].identity == theirs->words[index].identity)
        index++;
    if (index == ours->count || index == theirs->count)
        return;
    put_typed(&theirs->words[index], 1, &repair->words);
    struct finding *finding =
        record_report(record, CODE_OTHER_SHEET, ours->words[index].span,
                      "this record is legal, but the sheet at %s:%" PRIu64 " has %s here",
                      gk_record_file(other), gk_record_line(other), take_words(repair, record));
    if (finding)
        finding->shown.ply = index + 1;
}
