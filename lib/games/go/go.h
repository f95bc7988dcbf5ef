/* Go. The rules are in gounki-go(7). */
#ifndef GAMES_GO_H
#define GAMES_GO_H

#include "games/grid/grid.h"

/* A step to each of a point's four neighbours. */
static const int steps[] = {1, -1, GRID_STRIDE, -GRID_STRIDE};

enum repetition { REPETITION_ALLOWED, REPETITION_POSITIONAL, REPETITION_SITUATIONAL };

/* What White gets in an area count for N handicap stones. */
enum compensation { COMPENSATE_NOTHING, COMPENSATE_ALL, COMPENSATE_ALL_BUT_ONE };

enum tax { TAX_NONE, TAX_SEKI, TAX_GROUPS };

struct go_rules {
    bool suicide; /* suicide of two or more stones is allowed */
    bool by_area;
    enum repetition repetition;
    enum compensation compensation;
    enum tax tax;
    bool has_button; /* the side that passes first gets half a point in an area count */
};

/* A position that has occurred. Those in one bucket are linked, the newest first. */
struct seen {
    uint64_t hash;
    uint32_t older; /* an index plus one */
};

enum { MOST_BARRED = 16 };

struct go {
    struct grid grid;
    struct go_rules rules;
    double komi;
    uint32_t handicap;
    uint16_t barred[MOST_BARRED]; /* the points that superko forbids in the start position */
    size_t barred_count;
    struct seen *seen;
    uint32_t *buckets;
    size_t seen_count, seen_capacity, bucket_count;
    uint32_t visit, visited[GRID_AREA]; /* a point is visited if its entry equals `visit` */
    uint16_t chain[MOST_LINES * MOST_LINES + 1]; /* a search writes one beyond its end */
};

/* Sets the rules that have this name. An unknown name gives false and the default rules. */
bool go_rules_named(const char *name, struct go_rules *rules);
/* The winner by the count, once play has ended and dead stones or territory are marked. */
gk_side go_winner(const struct state *state);
void go_count(const struct state *state, struct score *score);

#endif
