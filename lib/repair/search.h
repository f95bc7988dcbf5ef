/* Finds the legal games that a sheet may stand for, the likeliest first. */
#ifndef REPAIR_SEARCH_H
#define REPAIR_SEARCH_H

#include "repair/sheet.h"

enum { MOST_SLIPS = 9, POOL_SIZE = 200 };

/* One ply of a game, and where on the sheet it comes from. */
struct step {
    gk_move played;
    const struct word *word; /* NULL if the sheet lacks it */
    const struct word *slot; /* what stands in its place; or after it, if it is missing */
    uint32_t number;         /* of its move */
    uint8_t slip;            /* enum slip */
    bool false_mark;
    uint8_t copies, stride; /* how often the word is written again, and how many words apart */
    unsigned commands;      /* how many were played after it */
};

struct candidate {
    const struct view *view;
    struct step *steps;
    size_t count, capacity;
    uint64_t hash;    /* of its moves */
    int32_t cost;     /* what the search charged, with the choice of each move that is put in */
    int32_t evidence; /* how unlikely the sheet is, given this game */
    int32_t total;    /* with all else that is known: see weigh.c */
};

/* The cheapest games, each once. A zeroed struct is empty. */
struct pool {
    struct candidate candidates[POOL_SIZE];
    size_t count;
    int32_t best;         /* the least cost, or COST_NEVER */
    int32_t wrong_result; /* the least cost of a legal game with another winner */
    int32_t searched;     /* no game that costs this much or less is missing */
};

struct query {
    struct sheet *sheet;
    const struct view *views;
    size_t view_count;
    unsigned most_slips;
    int32_t window;    /* how much more than the best a game may cost */
    int32_t most_cost; /* or 0 for no limit */
    bool only_characters, only_true_marks;
    const struct candidate *target; /* if not NULL, the only game that counts */
    bool any_length;                /* the sheet may stop before or after the target */
};

/* Memory for searches, and what is left of their budget. A zeroed struct is ready for use. */
struct search {
    int64_t budget; /* in positions; negative once a search has been cut short */
    bool failed;    /* an allocation did */

    struct step *steps;
    struct node *nodes;
    gk_move *moves;
    size_t step_capacity, node_capacity, move_capacity;
    struct bound *bounds;
    uint32_t generation;
};

/* ---- search.c ---- */

/* Empties the pool, and fills it. */
void search_run(struct search *search, const struct query *query, struct pool *pool);
void search_release_memory(struct search *search);

/* ---- pool.c ---- */

void pool_clear(struct pool *pool);
/* Keeps a copy, unless the pool has that game or is full of cheaper ones. False if memory ran out.
 */
bool pool_add(struct pool *pool, const struct candidate *candidate);
bool candidate_copy(struct candidate *to, const struct candidate *from);
/* The most that a game may cost, to be kept. */
int32_t pool_ceiling(const struct pool *pool);
void pool_release(struct pool *pool);

#endif
