/* The inside of a gk_stats: what stats.c counts, and summary.c and game_rows.c print. */
#ifndef STATS_STATS_H
#define STATS_STATS_H

#include "stats/opening_tree.h"
#include "stats/tournament.h"

enum stats_form { STATS_TEXT, STATS_CSV, STATS_JSON };

/* What one game adds to the counts. It is taken back when a later record changes the game. */
struct counted_game {
    uint32_t plies, termination;
    union {
        uint32_t opening; /* its node in the opening tree */
        uint32_t row;     /* where games are listed: the index of its held row plus one, or 0 */
    };
    uint8_t outcome; /* enum outcome */
    bool is_counted, has_length;
};

struct gk_stats {
    enum stats_form form;
    uint32_t depth;
    bool symmetric, lists_games;
    gk_tournament *tournament;
    struct counted_game *games; /* numbered as the tournament's */
    size_t game_capacity;

    uint64_t wrong, byes, repeats, plies;
    uint64_t *lengths; /* how many games have each number of plies */
    size_t length_count, length_capacity;
    uint64_t measured;            /* how many games have a length, which a listed result does not */
    struct map terminations;      /* the value of each is how many games ended in that way */
    struct opening_tree openings; /* its first node has the results of all games */
    struct line line;

    bool has_heading; /* the heading row has been printed */
    /* Rows that are not printed yet, since a later record may still change the first of them. */
    struct held_row *held;
    size_t held_count, held_capacity;
    struct arena cells;
};

/* Appends a record's row to `out`, or holds it for later. `record` is NULL if it has an error. */
void game_rows_add(gk_stats *stats, const gk_record *record, struct counted_game *game,
                   gk_text *out);
void game_rows_finish(gk_stats *stats, gk_text *out);
void stats_write_summary(gk_stats *stats, gk_text *out);

#endif
