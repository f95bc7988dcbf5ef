/* The score of one engine against another, as an Elo difference and as a sequential test. */
#ifndef MATCH_RATING_H
#define MATCH_RATING_H

#include <stdint.h>
#include <stdio.h>

struct match_tally {
    uint64_t games[3]; /* counts of games, indexed by the first engine's half points */
    /* Counts of the pairs of games from one opening, indexed likewise. The variance is taken over
     * pairs, since an opening that favours one side gives each engine a win, and tells nothing. */
    uint64_t pairs[5];
};

/* The Elo differences between which a sequential probability ratio test decides. */
struct sprt {
    double elo0, elo1;
};

enum sprt_verdict { SPRT_OPEN, SPRT_ELO0, SPRT_ELO1 };

uint64_t tally_games(const struct match_tally *tally);
double tally_points(const struct match_tally *tally);
enum sprt_verdict sprt_verdict_of(const struct sprt *sprt, const struct match_tally *tally);

/* Prints the wins, losses and draws, the score, and the Elo with its error, on one line. */
void tally_print(const struct match_tally *tally, FILE *out);
void sprt_print(const struct sprt *sprt, const struct match_tally *tally, FILE *out);

#endif
