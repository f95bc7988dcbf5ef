/* One walk of the search along a sheet. search.c drives it, and trials.c tries the slips. */
#ifndef REPAIR_WALK_H
#define REPAIR_WALK_H

#include "repair/search.h"

/* Where the search stands on the sheet. */
struct place {
    size_t index; /* of the next word */
    int32_t cost;
    unsigned slips; /* that are left */
};

/* A word on the way down. */
struct node {
    uint64_t key; /* 0 if it is not in the table */
    int32_t cost;
    unsigned unreadable; /* how many words from here on need a slip each */
};

struct walk {
    struct search *search;
    const struct query *query;
    struct pool *pool;
    const struct game *game;
    struct state *state;
    const struct view *view;
    size_t depth, move_count;
    int32_t limit;
    int32_t choice; /* the cost of choosing a move that is put in */
};

static inline int32_t lesser(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline bool walk_is_stopped(const struct walk *walk)
{
    return walk->search->budget < 0;
}

static inline void walk_out_of_memory(struct walk *walk)
{
    walk->search->failed = true;
    walk->search->budget = -1;
}

static inline struct place after_slip(struct place place, size_t words, int32_t cost,
                                      unsigned slips)
{
    return (struct place){place.index + words, place.cost + cost, place.slips - slips};
}

/* ---- search.c ---- */

/* Plays a move for the step's word, and gives what its marks cost; or COST_NEVER. */
int32_t walk_play(struct walk *walk, gk_move written, struct word *word, const struct word *slot,
                  enum slip slip);
void walk_take_back(struct walk *walk);
/* Gives a lower bound on the cost of the games that go on from `place`. */
int32_t walk_explore(struct walk *walk, struct place place);

/* ---- trials.c ---- */

/* The same for every way on but that the next word is right. */
int32_t walk_explore_slips(struct walk *walk, struct place place);

#endif
