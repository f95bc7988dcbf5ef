/* The engine's search of Gounki positions, on the plans of repertoire.h. A plan is named by its
 * index; 0 is the skipped turn, and also stands for no plan where one is only a hint.
 *
 * The search prunes by guesses, but never while every move tried so far loses, and it takes no win
 * from a null move. So a score beyond MOST_ESTIMATE is a proof, although a quicker win may exist.
 */
#ifndef GAMES_GOUNKI_ENGINE_ALPHA_BETA_H
#define GAMES_GOUNKI_ENGINE_ALPHA_BETA_H

#include "games/gounki/engine/network.h"
#include "rules/engine_rules.h"

typedef uint16_t plan_index;

/* Eight pairs of a square and a circle have the most actions, 17 each. */
enum { MOST_CHOICES = 160, MOST_HISTORY = 64, SCORE_NONE = -SCORE_WIN - 1 };

struct plan_line {
    int score;
    unsigned count;
    plan_index plans[DEEPEST_PLY];
};

/* One ply of the line that is being searched. */
struct search_ply {
    struct neuron_sums sums;
    struct engine_position position;
    plan_index arrival;    /* the plan that led here */
    plan_index killers[2]; /* quiet plans that refuted other moves at this ply */
    int standing; /* the static evaluation, or SCORE_NONE if the opponent threatens to exit */
    unsigned reversible; /* how many plies before this one might hold the same position */
    struct plan_line best;
};

enum score_bound { BOUND_UPPER = 1, BOUND_LOWER = 2, BOUND_EXACT = 3 };

struct table_entry {
    uint64_t key;
    int16_t score;
    plan_index plan;
    uint8_t depth, bound, age;
};

struct engine_memory {
    struct search_ply plies[DEEPEST_PLY + 1];
    uint64_t keys[MOST_HISTORY + DEEPEST_PLY + 1]; /* the root's is at MOST_HISTORY */
    const int16_t *weights;
    struct ranking *ranking; /* gives the limits, and counts the nodes */
    uint64_t next_check;     /* the number of nodes at which the limits are next looked at */
    bool stopped;
    gk_side root_side;

    struct plan_line root[MOST_CHOICES];
    size_t root_count;

    /* By the side that plays: how often a quiet plan has been best, overall and after a plan that
     * ended on a given cell. The second table knows a plan by its origin and its last cell. */
    int16_t merits[2][MOST_PLANS];
    int16_t reply_merits[2][CELLS][CELLS * 32];

    struct repertoires all;
    uint8_t age;
    size_t table_size; /* a power of two */
    _Alignas(16) struct table_entry table[];
};

uint64_t sets_key(const struct sets *sets);
/* The position after a plan, turned over for the other side. */
struct sets sets_after(const struct engine_memory *memory, const struct sets *sets,
                       plan_index plan);
/* Lists the legal plans that reach a target, of which there are at most MOST_CHOICES. */
size_t list_plans(const struct engine_memory *memory, const struct sets *sets,
                  const struct targets *targets, plan_index *plans);

/* Sets the root position, and clears the history and the root moves. */
void alpha_beta_begin(struct engine_memory *memory, const struct sets *sets, gk_side side,
                      struct ranking *ranking);
/* Searches the root moves one ply deeper, and sorts the `wanted` best to the front. False if a
 * limit stopped the search; the order and the scores are then the best that are known. */
bool alpha_beta_deepen(struct engine_memory *memory, size_t wanted);
/* The plan that the table remembers as the best in this position, or 0. */
plan_index alpha_beta_remembered_plan(struct engine_memory *memory, const struct sets *sets);
/* The score of the root by captures and threats alone. */
int alpha_beta_quiet_score(struct engine_memory *memory);

#endif
