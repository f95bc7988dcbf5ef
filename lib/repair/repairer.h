/* The inside of a gk_repair. A record is read into a score sheet, the sheet is searched for legal
 * games, and those are ranked. The record is then rebuilt as the best game, or gets a diagnostic
 * that says why it is not. */
#ifndef REPAIR_REPAIRER_H
#define REPAIR_REPAIRER_H

#include "repair/slip_search.h"

#include <gounki/repair.h>

enum { MOST_LISTED = 10 };

/* What a program can ask for after a repair. */
struct repair_results {
    gk_repair_outcome outcome;
    gk_fix candidates[MOST_LISTED];
    size_t count;
    struct arena arena; /* holds the candidates' edits and strings */
    gk_text json;       /* the candidates as an array, or empty if there are none */
    bool failed;        /* memory ran out */
};

struct gk_repair {
    uint32_t most_slips, budget, pick;
    slip_set ruled_out;

    /* Memory that is kept from one record to the next. */
    struct arena arena;
    struct slip_search search;
    struct plausibility *plausibility; /* NULL until plausibility_cost() needs it */
    struct candidate_list found;
    struct candidate_list explanations; /* the ways in which a sheet comes from one given game */
    gk_record *rebuilt;
    gk_text words; /* where a message is put together; whoever uses it leaves it empty */

    /* The record that is being repaired. */
    struct score_sheet sheet, other;
    struct repair_candidate *ranked[MOST_CANDIDATES]; /* the best first */
    size_t ranked_count;
    bool is_cut_short; /* the search ran out of budget */
    bool uses_other;   /* the other player's sheet is given, and seems to be of this game */

    struct repair_results results;
};

/* ---- repair.c ---- */

/* Releases the memory used for the current record, except for the results. */
void repair_release_record(gk_repair *repair);

/* ---- plausibility.c ---- */

/* How unlikely players are to choose the candidate's moves. If memory runs out, it sets `failed` in
 * the sheet. */
int32_t plausibility_cost(gk_repair *repair, const struct repair_candidate *candidate);
void plausibility_free(struct plausibility *plausibility);

/* ---- weigh.c ---- */

/* Searches, and ranks what is found. It clears `uses_other` if the two sheets differ too much. */
gk_status repair_weigh(gk_repair *repair);
/* Sorts the candidates that were found by their totals. */
void repair_rank(gk_repair *repair);
/* Whether the best candidate is clearly likelier than all other explanations together. */
bool repair_is_sure(const gk_repair *repair);
/* How many candidates, the best included, have a total that is within `window` of the best. */
size_t repair_count_within(const gk_repair *repair, int32_t window);

/* ---- corrections.c ---- */

/* One difference between a sheet and a candidate. */
struct correction {
    enum slip slip;
    size_t ply;                   /* the index of the ply that it concerns */
    const struct sheet_word *was; /* the first of `was_count` words, which may be none */
    size_t was_count;
    size_t stride; /* how many plies the left-out words belong to; 0 if none is left out */
};

/* All the differences between a sheet and a candidate, in the order of play. */
struct corrections {
    struct correction at[MOST_SLIPS * LONGEST_REORDERING];
    size_t count;
};

struct corrections corrections_of(const struct score_sheet *sheet,
                                  const struct repair_candidate *candidate);
/* The names of the slips, by enum slip. NULL follows the last. */
extern const char *const slip_names[SLIP_COUNT + 1];
/* Appends words as they were typed, on one line. */
void put_typed(const struct sheet_word *words, size_t count, gk_text *out);
/* Appends a clause such as "7. f3-h5 was f3-d5", in which "was" is the verb. */
void put_correction(const struct score_sheet *sheet, const struct repair_candidate *candidate,
                    const struct correction *correction, const char *verb, gk_text *out);
void put_corrections(const struct score_sheet *sheet, const struct repair_candidate *candidate,
                     const char *verb, gk_text *out);

/* ---- repaired_record.c ---- */

/* Builds the record that the candidate stands for into `repair->rebuilt`, and judges it. */
gk_status repair_build(gk_repair *repair, const struct repair_candidate *candidate);

/* ---- repair_report.c ---- */

void report_repaired(gk_repair *repair, const struct repair_candidate *candidate);
void report_ambiguous(gk_repair *repair, gk_record *record);
/* `built` is NULL, or a candidate whose record, now in `repair->rebuilt`, still has an error. */
void report_failed(gk_repair *repair, gk_record *record, const struct repair_candidate *built);
void report_unsuitable(gk_record *record, const char *reason);
void report_unrelated_sheet(gk_record *record, const gk_record *other);
/* Names the first ply at which the other sheet differs from a legal record. */
void report_other_reading(gk_repair *repair, gk_record *record, const gk_record *other);

/* ---- repair_results.c ---- */

void results_clear(struct repair_results *results);
/* Keeps the first `count` ranked candidates as edits. */
void results_keep_edits(gk_repair *repair, size_t count);
void results_keep_json(gk_repair *repair);

#endif
