/* Computes Elo differences and the sequential test. The formulas are in gounki-match(1). */
#include "match/rating.h"

#include <inttypes.h>
#include <math.h>

static const double deviations_for_95_percent = 1.96;
static const double sprt_bound = 2.94; /* ln(0.95 / 0.05) */

uint64_t tally_games(const struct match_tally *tally)
{
    return tally->games[0] + tally->games[1] + tally->games[2];
}

double tally_points(const struct match_tally *tally)
{
    return (double)tally->games[2] + (double)tally->games[1] / 2;
}

struct pair_scores {
    double count, mean, variance;
};

/* If all pairs have the same score, the variance would be 0. It is then estimated as if one more
 * pair had differed by a whole game. */
static struct pair_scores pair_scores_of(const struct match_tally *tally)
{
    double count = 0, sum = 0, squares = 0;
    for (int i = 0; i <= 4; i++) {
        count += (double)tally->pairs[i];
        sum += (double)tally->pairs[i] * i / 4;
        squares += (double)tally->pairs[i] * i * i / 16;
    }
    if (count == 0)
        return (struct pair_scores){0, 0.5, 0.25};
    const double mean = sum / count, variance = squares / count - mean * mean;
    return (struct pair_scores){count, mean, variance > 1e-12 ? variance : 0.25 / (count + 1)};
}

static double elo_of(double score)
{
    return 400 * log10(score / (1 - score));
}

static double score_of(double elo)
{
    return 1 / (1 + pow(10, -elo / 400));
}

static double log_likelihood_ratio(const struct sprt *sprt, const struct match_tally *tally)
{
    const struct pair_scores pairs = pair_scores_of(tally);
    const double low = score_of(sprt->elo0), high = score_of(sprt->elo1);
    return pairs.count * (high - low) * (2 * pairs.mean - low - high) / (2 * pairs.variance);
}

enum sprt_verdict sprt_verdict_of(const struct sprt *sprt, const struct match_tally *tally)
{
    const double ratio = log_likelihood_ratio(sprt, tally);
    return ratio >= sprt_bound ? SPRT_ELO1 : ratio <= -sprt_bound ? SPRT_ELO0 : SPRT_OPEN;
}

void tally_print(const struct match_tally *tally, FILE *out)
{
    const double games = (double)tally_games(tally), score = tally_points(tally) / games;
    const struct pair_scores pairs = pair_scores_of(tally);
    fprintf(out, "+%" PRIu64 " -%" PRIu64 " =%" PRIu64 ", %g of %.0f (%.1f%%)", tally->games[2],
            tally->games[0], tally->games[1], tally_points(tally), games, 100 * score);
    if (pairs.count == 0) {
        fputs(", too few games for an Elo\n", out);
    } else if (score == 0 || score == 1) {
        /* Winning or losing every game gives only a bound: the strength at which that would happen
         * one time in 20. */
        const double least = pow(0.05, 1 / games);
        fprintf(out, ", Elo %s %+.0f\n", score == 1 ? "above" : "below",
                elo_of(score == 1 ? least : 1 - least));
    } else {
        const double error = deviations_for_95_percent * sqrt(pairs.variance / pairs.count);
        fprintf(out, ", Elo %+.0f +/- %.0f\n", elo_of(score),
                error * 400 / log(10) / (score * (1 - score)));
    }
}

void sprt_print(const struct sprt *sprt, const struct match_tally *tally, FILE *out)
{
    static const char *const verdicts[] = {"undecided", "H0 accepted", "H1 accepted"};
    fprintf(out, "SPRT of Elo %g (H0) against %g (H1): LLR %.2f, bounds -%g and %g: %s\n",
            sprt->elo0, sprt->elo1, log_likelihood_ratio(sprt, tally), sprt_bound, sprt_bound,
            verdicts[sprt_verdict_of(sprt, tally)]);
}
