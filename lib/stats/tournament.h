/* The inside of a gk_tournament, and the ranking that every table is made from. */
#ifndef STATS_TOURNAMENT_H
#define STATS_TOURNAMENT_H

#include "base/map.h"
#include "compare/game_index.h"
#include "compare/main_line.h"

#include <gounki/tables.h>

#define NO_PLAYER UINT32_MAX /* the other side of a bye */
#define NO_ROUND UINT32_MAX

enum tie_break { TIE_SB, TIE_BUCHHOLZ, TIE_BUCHHOLZ_CUT_1, TIE_DIRECT, TIE_WINS, TIE_BREAKS };

/* Where a result comes from. If two records disagree, the later value in this list counts. */
enum evidence { FROM_NOTHING, FROM_LIST, FROM_SHEET, FROM_BOARD };

struct record_place {
    uint32_t file; /* its number among the tournament's files */
    uint32_t line;
};

/* One game, with all that its records have said. */
struct pairing {
    uint32_t number;     /* of its fullest record, among all that were added, from 1 */
    uint32_t players[2]; /* by gk_side */
    uint32_t round;
    struct record_place place; /* of the record that its result comes from */
    uint32_t plies;            /* of its longest sheet */
    uint32_t first_hash;       /* where that sheet starts among the tournament's `ply_hashes` */
    uint8_t outcome;           /* enum outcome; open if equally strong records disagree */
    uint8_t evidence;          /* enum evidence */
    bool has_right_sheet, is_played;
};

enum clash { CLASH_NONE, CLASH_RESULTS, CLASH_COLOURS, CLASH_MOVES };

/* What tournament_enter() found out about a record. */
struct admission {
    size_t game; /* NO_GAME if the record names no players */
    bool is_new;
    bool is_fullest_sheet; /* so far, among those with no error */
    bool is_sheet, is_bye;
    enum outcome outcome; /* that the record gives */
    enum clash clash;
    struct pairing earlier; /* the game before this record came, unless it is new */
    size_t rivals[2];       /* another game that each player has in this round, or NO_GAME */
    uint32_t similar[2];    /* another player whose name is like each new one, or NO_PLAYER */
};

struct player {
    const char *name;     /* as first seen, without outer spaces */
    uint32_t folded;      /* the number of its folded name */
    uint32_t first_alike; /* the first player whose name is like this one, which may be itself */
};

struct gk_tournament {
    bool counts_every_record;
    bool is_one_event; /* a player should have only one game in a round; false for an archive */
    enum tie_break tie_breaks[TIE_BREAKS];
    size_t tie_break_count;

    struct map player_keys; /* it numbers the players */
    /* Their names without case, accents and punctuation, each with the first player who has it. */
    struct map folded;
    struct map rounds, files;
    struct player *players;
    struct arena names;
    struct game_index games;
    struct pairing *pairings; /* numbered as those games */
    struct game_index seats;  /* each player in each round, with its game as FACT_PLAY */
    gk_text ply_hashes;       /* a byte for each ply of the sheets that give a round */
    size_t count, capacity, player_capacity;
    uint32_t added;
    struct admission last;
    struct main_line main_line;
    gk_text text;
};

bool tournament_breaks_ties_by(const gk_tournament *tournament, enum tie_break tie_break);
/* Counts a record as gk_tournament_add() does, and leaves its findings in `last`. */
gk_status tournament_enter(gk_tournament *tournament, const gk_record *record, gk_text *why);
/* Adds the findings in `last` to the record as diagnostics. */
gk_status tournament_warn(const gk_tournament *tournament, gk_record *record);

/* A game as one of its players saw it. */
struct encounter {
    const struct pairing *pairing;
    gk_side side;
    uint32_t opponent; /* a row, or NO_PLAYER */
    uint32_t column;   /* of its round */
};

struct standing {
    const char *name, *folded;
    uint32_t player, rank;
    uint64_t games, wins, draws, losses;
    double points;
    double adjusted_points;        /* as its opponents' tie-breaks count them */
    double tie_breaks[TIE_BREAKS]; /* TIE_DIRECT is its place among equals, or 0 */
    size_t absences;               /* rounds for which it has no record */
    struct encounter *encounters;  /* in the order of the games */
    size_t encounter_count;
};

struct tournament_ranking {
    struct standing *rows; /* the winner first */
    size_t row_count;
    struct encounter *encounters;
    const char **rounds; /* the name of each column; NULL if no game gives a round */
    size_t round_count;
    size_t rounds_held; /* without the column for games that give no round */
    bool is_round_robin, shares_ranks;
};

/* ---- tie_breaks.c ---- */

/* Works out the tie-breaks and assigns the ranks. The rows must be in the order of the players'
 * numbers. False if memory ran out. */
bool tie_breaks_rank(struct tournament_ranking *ranking, const gk_tournament *tournament);

/* ---- ranking.c ---- */

/* False if memory ran out. The ranking must be released either way. */
bool ranking_make(struct tournament_ranking *ranking, const gk_tournament *tournament);
void ranking_release(struct tournament_ranking *ranking);
/* Puts the encounters of each row in the order that a function for qsort() gives. */
void ranking_sort_encounters(struct tournament_ranking *ranking,
                             int (*compare)(const void *, const void *));
int encounters_by_round(const void *left, const void *right);
int standings_by_name(const void *left, const void *right);
/* 1, 0.5 or 0; and 0 for a game that is open. */
double encounter_points(const struct encounter *encounter);

/* ---- table_cells.c ---- */

/* As gk_table_new(). `for_machines` gives the cross table of CSV: the fixed columns first, under
 * the names that JSON has, and only ASCII in the results. */
gk_status table_make(const gk_tournament *tournament, gk_table_kind kind, bool for_machines,
                     gk_table **table, gk_text *why);

#endif
