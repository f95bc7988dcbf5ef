/* Works out the points and the rounds of each player, and puts the players in order. */
#include "compare/collation.h"
#include "stats/tournament.h"

#include <stdlib.h>

double encounter_points(const struct encounter *encounter)
{
    const enum outcome outcome = (enum outcome)encounter->pairing->outcome;
    const enum outcome win = encounter->side == GK_WHITE ? OUTCOME_WHITE : OUTCOME_BLACK;
    return outcome == win ? 1 : outcome == OUTCOME_DRAW ? 0.5 : 0;
}

struct sorted_round {
    gk_text key;
    uint32_t round;
};

static int by_key(const void *left, const void *right)
{
    const struct sorted_round *a = left, *b = right;
    const int order = strcmp(text_string(&a->key), text_string(&b->key));
    return order ? order : (a->round > b->round) - (a->round < b->round);
}

/* Names the columns, and fills in the column of each round. Games with no round come last. */
static bool order_rounds(struct tournament_ranking *ranking, const struct map *rounds,
                         uint32_t *columns)
{
    if (!(ranking->rounds = calloc(rounds->count + 1, sizeof *ranking->rounds)))
        return false;
    struct sorted_round *const sorted = calloc(rounds->count, sizeof *sorted);
    if (!sorted)
        return false;
    for (uint32_t i = 0; i < rounds->count; i++) {
        collation_key(&sorted[i].key, rounds->keys[i].text);
        sorted[i].round = i;
    }
    qsort(sorted, rounds->count, sizeof *sorted, by_key);
    bool failed = false;
    for (uint32_t i = 0; i < rounds->count; i++) {
        ranking->rounds[i] = rounds->keys[sorted[i].round].text;
        columns[sorted[i].round] = i;
        failed |= text_release(&sorted[i].key);
    }
    ranking->rounds[rounds->count] = "?";
    free(sorted);
    return !failed;
}

/* When no game gives a round, a game goes in the first column after the last games of both its
 * players. */
static uint32_t next_free_column(const struct tournament_ranking *ranking,
                                 const struct pairing *pairing)
{
    uint32_t column = 0;
    for (int side = 0; side < 2; side++) {
        if (pairing->players[side] == NO_PLAYER)
            continue;
        const struct standing *row = &ranking->rows[pairing->players[side]];
        if (row->encounter_count && row->encounters[row->encounter_count - 1].column >= column)
            column = row->encounters[row->encounter_count - 1].column + 1;
    }
    return column;
}

static void add_encounter(struct standing *row, struct encounter encounter)
{
    const double points = encounter_points(&encounter);
    row->encounters[row->encounter_count++] = encounter;
    if (encounter.pairing->outcome == OUTCOME_OPEN)
        return;
    row->games++;
    row->points += points;
    ++*(points == 1 ? &row->wins : points == 0 ? &row->losses : &row->draws);
}

/* Gives each row its games. The rows must still be in the order of the players' numbers. */
static void assign_encounters(struct tournament_ranking *ranking, const gk_tournament *tournament,
                              const uint32_t *columns)
{
    for (size_t i = 0; i < 2 * tournament->count; i++)
        if (tournament->pairings[i / 2].players[i % 2] != NO_PLAYER)
            ranking->rows[tournament->pairings[i / 2].players[i % 2]].encounter_count++;
    struct encounter *next = ranking->encounters;
    for (uint32_t i = 0; i < ranking->row_count; i++) {
        const size_t count = ranking->rows[i].encounter_count;
        ranking->rows[i] = (struct standing){
            tournament->players[i].name,
            tournament->folded.keys[tournament->players[i].folded].text, i, .encounters = next};
        next += count;
    }
    for (size_t i = 0; i < tournament->count; i++) {
        const struct pairing *pairing = &tournament->pairings[i];
        const uint32_t column = !ranking->rounds             ? next_free_column(ranking, pairing)
                                : pairing->round == NO_ROUND ? (uint32_t)tournament->rounds.count
                                                             : columns[pairing->round];
        if (column >= ranking->round_count)
            ranking->round_count = (size_t)column + 1;
        for (gk_side side = GK_WHITE; side != GK_NOBODY; side++)
            if (pairing->players[side] != NO_PLAYER)
                add_encounter(
                    &ranking->rows[pairing->players[side]],
                    (struct encounter){pairing, side, pairing->players[other_side(side)], column});
    }
}

/* `last_met` has room for a number for each player. */
static bool have_all_met(const struct tournament_ranking *ranking, uint32_t *last_met)
{
    for (uint32_t i = 0; i < ranking->row_count; i++) {
        size_t met = 0;
        for (size_t j = 0; j < ranking->rows[i].encounter_count; j++) {
            const uint32_t opponent = ranking->rows[i].encounters[j].opponent;
            if (opponent != NO_PLAYER && last_met[opponent] != i + 1) {
                last_met[opponent] = i + 1;
                met++;
            }
        }
        if (met + 1 < ranking->row_count)
            return false;
    }
    return ranking->row_count > 1;
}

int standings_by_name(const void *left, const void *right)
{
    const struct standing *a = left, *b = right;
    const int order = strcmp(a->folded, b->folded);
    return order ? order : strcmp(a->name, b->name);
}

static int by_rank(const void *left, const void *right)
{
    const struct standing *a = left, *b = right;
    return a->rank == b->rank ? standings_by_name(a, b) : (a->rank > b->rank) - (a->rank < b->rank);
}

int encounters_by_round(const void *left, const void *right)
{
    const struct encounter *a = left, *b = right;
    if (a->column != b->column)
        return a->column < b->column ? -1 : 1;
    return (a->pairing > b->pairing) - (a->pairing < b->pairing);
}

void ranking_sort_encounters(struct tournament_ranking *ranking,
                             int (*compare)(const void *, const void *))
{
    for (struct standing *row = ranking->rows; row < ranking->rows + ranking->row_count; row++)
        qsort(row->encounters, row->encounter_count, sizeof *row->encounters, compare);
}

static void sort_rows(struct tournament_ranking *ranking, uint32_t *row_of)
{
    qsort(ranking->rows, ranking->row_count, sizeof *ranking->rows, by_rank);
    for (uint32_t i = 0; i < ranking->row_count; i++) {
        ranking->shares_ranks |= ranking->rows[i].rank != i + 1;
        row_of[ranking->rows[i].player] = i;
    }
    for (struct standing *row = ranking->rows; row < ranking->rows + ranking->row_count; row++)
        for (size_t i = 0; i < row->encounter_count; i++)
            if (row->encounters[i].opponent != NO_PLAYER)
                row->encounters[i].opponent = row_of[row->encounters[i].opponent];
}

bool ranking_make(struct tournament_ranking *ranking, const gk_tournament *tournament)
{
    const size_t players = tournament->player_keys.count, rounds = tournament->rounds.count;
    *ranking = (struct tournament_ranking){
        calloc(players + 1, sizeof *ranking->rows), players,
        .encounters = calloc(2 * tournament->count + 1, sizeof *ranking->encounters)};
    uint32_t *const by_player = calloc(players + 1, sizeof *by_player);
    uint32_t *const columns = calloc(rounds + 1, sizeof *columns);
    bool fine = ranking->rows && ranking->encounters && by_player && columns &&
                (!rounds || order_rounds(ranking, &tournament->rounds, columns));
    if (fine) {
        assign_encounters(ranking, tournament, columns);
        ranking->rounds_held = rounds ? rounds : ranking->round_count;
        ranking->is_round_robin = have_all_met(ranking, by_player);
        fine = tie_breaks_rank(ranking, tournament);
    }
    if (fine)
        sort_rows(ranking, by_player);
    free(by_player);
    free(columns);
    return fine;
}

void ranking_release(struct tournament_ranking *ranking)
{
    free(ranking->rows);
    free(ranking->encounters);
    free(ranking->rounds);
}
