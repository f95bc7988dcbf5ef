/* What a record claims: by its stipulation, or by the moves that it plays from a position. */
#ifndef SOLVE_CLAIM_H
#define SOLVE_CLAIM_H

#include "record/record.h"

#define STIPULATION_KEY "stipulation"

struct claim {
    const struct entry *stipulation; /* or NULL */
    uint32_t win_in;                 /* 0 if there is no claim, or it is not understood */
    gk_side side;                    /* that the stipulation names, or GK_NOBODY */
};

struct claim claim_of(const gk_record *record);

#endif
