/* Tie-breaks and ranks, by FIDE's rules of 2026. gounki-stats(1) states them. Every sum is a
 * multiple of a quarter, so floating point is exact for all but the direct encounter. */
#include "stats/tournament.h"

#include <math.h>
#include <stdlib.h>

static bool is_open(const struct encounter *encounter)
{
    return encounter->pairing->outcome == OUTCOME_OPEN;
}

static bool is_played(const struct encounter *encounter)
{
    return encounter->pairing->is_played && encounter->opponent != NO_PLAYER;
}

/* FIDE's "voluntary unplayed round": a loss by forfeit, or a bye for less than a point. */
static bool is_given_up(const struct encounter *encounter)
{
    return !is_played(encounter) && !is_open(encounter) && encounter_points(encounter) < 1;
}

/* Counts a player's absences, and sets `adjusted_points`, which opponents' tie-breaks use. In
 * those, each round with no opponent after the player's withdrawal is a draw. `last_seen` has room
 * for a number for each round. */
static void adjust_points(const struct tournament_ranking *ranking, struct standing *row,
                          uint32_t *last_seen)
{
    size_t present = 0, withdrawn = 0;
    for (size_t i = 0; i < row->encounter_count; i++) {
        const struct encounter *encounter = &row->encounters[i];
        /* A game that gives no round may belong to any round, so it also hides a withdrawal. */
        present += encounter->column == ranking->rounds_held ||
                   last_seen[encounter->column] != row->player + 1;
        last_seen[encounter->column] = row->player + 1;
        if (!is_given_up(encounter) && encounter->column >= withdrawn)
            withdrawn = (size_t)encounter->column + 1;
    }
    row->adjusted_points = row->points;
    /* Where no game gives a round, nobody is known to have missed one. */
    if (ranking->is_round_robin || !ranking->rounds)
        return;
    row->absences = present < ranking->rounds_held ? ranking->rounds_held - present : 0;
    size_t draws = withdrawn < ranking->rounds_held ? ranking->rounds_held - withdrawn : 0;
    for (size_t i = 0; i < row->encounter_count; i++) {
        const struct encounter *encounter = &row->encounters[i];
        if (encounter->column >= withdrawn && encounter->opponent == NO_PLAYER)
            row->adjusted_points -=
                encounter->column < ranking->rounds_held ? encounter_points(encounter) : 0;
        else if (encounter->column >= withdrawn && draws)
            draws--;
    }
    row->adjusted_points += (double)draws / 2;
}

static double lesser(double a, double b)
{
    return a < b ? a : b;
}

static void sum_opponents(const struct tournament_ranking *ranking, struct standing *row)
{
    /* An unplayed round is a game against a dummy. The dummy has the player's own points, but at
     * most half the rounds after a bye, and at most the opponent's points after a forfeit. */
    const double bye_dummy = lesser(row->points, (double)ranking->rounds_held / 2);
    double sum = (double)row->absences * bye_dummy;
    double least = INFINITY, least_given_up = row->absences ? bye_dummy : INFINITY;
    for (size_t i = 0; i < row->encounter_count; i++) {
        const struct encounter *encounter = &row->encounters[i];
        const bool is_bye = encounter->opponent == NO_PLAYER;
        if (is_open(encounter) || (is_bye && ranking->is_round_robin))
            continue;
        double points = is_bye ? bye_dummy : ranking->rows[encounter->opponent].adjusted_points;
        if (!is_played(encounter) && !ranking->is_round_robin)
            points = lesser(points, row->points);
        sum += points;
        row->tie_breaks[TIE_SB] += points * encounter_points(encounter);
        least = lesser(least, points);
        if (is_given_up(encounter) && !ranking->is_round_robin)
            least_given_up = lesser(least_given_up, points);
    }
    const double cut = isinf(least_given_up) ? least : least_given_up;
    row->tie_breaks[TIE_BUCHHOLZ] = sum;
    row->tie_breaks[TIE_BUCHHOLZ_CUT_1] = isinf(cut) ? 0 : sum - cut;
    row->tie_breaks[TIE_WINS] = (double)row->wins;
}

/* A player among those that are being put in order. */
struct contender {
    struct standing *row;
    double score;
    double most; /* in a direct encounter: its score if it won the games that were not played */
};

/* The games of one player against another who is tied with it. */
struct meetings {
    bool is_tied;
    double points, count;
};

struct ranker {
    const struct tournament_ranking *ranking;
    const gk_tournament *tournament;
    struct meetings *meetings; /* by opponent */
};

static int by_score(const void *left, const void *right)
{
    const struct contender *a = left, *b = right;
    return (a->score < b->score) - (a->score > b->score);
}

/* How many of the sorted players share the first one's score. */
static size_t count_equals(const struct contender *players, size_t count)
{
    size_t equals = 1;
    while (equals < count && players[equals].score == players[0].score)
        equals++;
    return equals;
}

/* Scores a player by the games against the other tied players. Several games against one opponent
 * count as their mean. */
static void score_direct(const struct ranker *ranker, struct contender *player, size_t tied)
{
    enum { SCALE = 720720 }; /* every number up to 16 divides it, so that equal means stay equal */
    const struct standing *row = player->row;
    size_t met = 0;
    for (size_t i = 0; i < row->encounter_count; i++) {
        const struct encounter *encounter = &row->encounters[i];
        if (encounter->opponent != NO_PLAYER && ranker->meetings[encounter->opponent].is_tied &&
            !is_open(encounter) && (is_played(encounter) || ranker->ranking->is_round_robin)) {
            ranker->meetings[encounter->opponent].points += encounter_points(encounter);
            ranker->meetings[encounter->opponent].count++;
        }
    }
    player->score = 0;
    for (size_t i = 0; i < row->encounter_count; i++) {
        const uint32_t opponent = row->encounters[i].opponent;
        if (opponent != NO_PLAYER && ranker->meetings[opponent].count > 0) {
            player->score +=
                ranker->meetings[opponent].points * SCALE / ranker->meetings[opponent].count;
            ranker->meetings[opponent] = (struct meetings){.is_tied = true};
            met++;
        }
    }
    player->most = player->score + (double)(tied - 1 - met) * SCALE;
}

/* Whether the first player would stay ahead even if the others won all their missing games. */
static bool is_sure_to_lead(const struct contender *players, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (players[i].most >= players[0].score)
            return false;
    return true;
}

/* Gives tied players their places from `first` on, by the games among them. The rule is applied
 * again to those that it leaves tied. */
static void place_by_direct(const struct ranker *ranker, struct contender *players, size_t count,
                            size_t first)
{
    bool have_all_met = true;
    for (size_t i = 0; i < count; i++)
        ranker->meetings[players[i].row->player].is_tied = true;
    for (size_t i = 0; i < count; i++) {
        score_direct(ranker, &players[i], count);
        have_all_met &= players[i].most == players[i].score;
        players[i].row->tie_breaks[TIE_DIRECT] = (double)first;
    }
    for (size_t i = 0; i < count; i++)
        ranker->meetings[players[i].row->player].is_tied = false;
    qsort(players, count, sizeof *players, by_score);
    for (size_t done = 0, part; done < count; done += part) {
        part = have_all_met ? count_equals(players + done, count - done)
               : is_sure_to_lead(players + done, count - done) ? 1
                                                               : count - done;
        if (part < count)
            place_by_direct(ranker, players + done, part, first + done);
    }
}

/* Gives tied players their scores for a tie-break. */
static void score_by(const struct ranker *ranker, struct contender *players, size_t count,
                     enum tie_break tie_break)
{
    if (tie_break == TIE_DIRECT)
        place_by_direct(ranker, players, count, 1);
    const bool is_undecided =
        tie_break == TIE_DIRECT && players[count - 1].row->tie_breaks[TIE_DIRECT] == 1;
    for (size_t i = 0; i < count; i++) {
        double *const value = &players[i].row->tie_breaks[tie_break];
        *value = is_undecided ? 0 : *value;
        players[i].score = tie_break == TIE_DIRECT ? -*value : *value;
    }
}

/* Ranks players from `rank` on by their scores. Each run of equals is then ranked by the tie-breaks
 * from `level` on. */
static void rank_by_score(const struct ranker *ranker, struct contender *players, size_t count,
                          size_t rank, size_t level)
{
    qsort(players, count, sizeof *players, by_score);
    for (size_t done = 0, part; done < count; done += part) {
        part = count_equals(players + done, count - done);
        for (size_t i = done; i < done + part; i++)
            players[i].row->rank = (uint32_t)(rank + done);
        if (part > 1 && level < ranker->tournament->tie_break_count) {
            score_by(ranker, players + done, part, ranker->tournament->tie_breaks[level]);
            rank_by_score(ranker, players + done, part, rank + done, level + 1);
        }
    }
}

bool tie_breaks_rank(struct tournament_ranking *ranking, const gk_tournament *tournament)
{
    const size_t count = ranking->row_count;
    struct contender *const players = calloc(count + 1, sizeof *players);
    const struct ranker ranker = {ranking, tournament, calloc(count + 1, sizeof *ranker.meetings)};
    uint32_t *const last_seen = calloc(ranking->round_count + 1, sizeof *last_seen);
    const bool fine = players && ranker.meetings && last_seen;
    for (size_t i = 0; fine && i < count; i++)
        adjust_points(ranking, &ranking->rows[i], last_seen);
    for (size_t i = 0; fine && i < count; i++) {
        sum_opponents(ranking, &ranking->rows[i]);
        players[i] = (struct contender){&ranking->rows[i], .score = ranking->rows[i].points};
    }
    if (fine)
        rank_by_score(&ranker, players, count, 1, 0);
    free(last_seen);
    free(players);
    free(ranker.meetings);
    return fine;
}
