/* Finds the game that a record belongs to, among those seen so far. Two records agree on a fact
 * unless both give it and their values differ. A search takes constant time, and no text is kept.
 */
#ifndef COMPARE_GAME_INDEX_H
#define COMPARE_GAME_INDEX_H

#include "compare/pairing_words.h"

#define NO_GAME SIZE_MAX

enum fact {
    FACT_PLAY, /* FACT_PLAY and FACT_MORE_PLAY are the halves of the hash of the moves */
    FACT_MORE_PLAY,
    FACT_WHITE,
    FACT_BLACK,
    FACT_ROUND,
    FACT_BOARD,
    FACT_DATE,
    FACT_DAY, /* the date, with its day and its month in either order */
    FACT_YEAR,
    FACT_EVENT,
    FACT_OUTCOME,
    FACTS
};

/* The bits of a set of facts. */
enum fact_bit {
    HAS_PLAY = 1 << FACT_PLAY | 1 << FACT_MORE_PLAY,
    HAS_PLAYERS = 1 << FACT_WHITE | 1 << FACT_BLACK,
    HAS_ROUND = 1 << FACT_ROUND,
    HAS_BOARD = 1 << FACT_BOARD,
    HAS_DATE = 1 << FACT_DATE,
    HAS_DAY = 1 << FACT_DAY,
    HAS_YEAR = 1 << FACT_YEAR,
    HAS_EVENT = 1 << FACT_EVENT,
    HAS_OUTCOME = 1 << FACT_OUTCOME,
    /* The next three bits have no value in `values`. A record is either a sheet or a listed result,
     * and a game can have both. */
    HAS_SHEET = 1 << FACTS,    /* a record with moves or a position */
    HAS_LISTING = 2 << FACTS,  /* a record with neither, such as a row in a list of results */
    WAS_UNPLAYED = 4 << FACTS, /* that row is a bye or a forfeit */
    /* What the copies of a game must agree on. */
    COPIES_SHARE = HAS_PLAY | HAS_PLAYERS | HAS_ROUND | HAS_BOARD | HAS_DATE | HAS_YEAR
};

struct game_facts {
    uint32_t values[FACTS]; /* each is a hash, except the year and the outcome */
    uint32_t given;         /* enum fact_bit */
};

/* Each member is a set of enum fact_bit. */
struct game_query {
    unsigned compared;  /* the facts on which the game must agree */
    unsigned required;  /* what the game must have */
    unsigned forbidden; /* what it must not have */
};

/* A zeroed struct is empty. */
struct game_index {
    struct game_facts *games; /* all that the records of each game have given */
    size_t count, capacity;
    struct game_class *classes;
    size_t class_count, class_capacity;
    unsigned ever_given; /* enum fact_bit: what any game has had */
    bool failed;         /* memory ran out */
    /* game_facts_of() leaves these, which are about the record that it was given. */
    const char *names[2]; /* by player_name() */
    gk_text keys[2];      /* by player_put_key() */
    gk_text event;        /* by collation_fold() */
    struct round_name round;
};

void game_index_release(struct game_index *index);
/* Whether a game suits a query. */
bool game_index_suits(const struct game_index *index, size_t game, const struct game_facts *facts,
                      struct game_query query);
/* The earliest game other than `except` that suits the query, or NO_GAME. Nothing is found unless
 * `facts` also has a value for each fact that the query requires. */
size_t game_index_find_other(struct game_index *index, const struct game_facts *facts,
                             struct game_query query, size_t except);

static inline size_t game_index_find(struct game_index *index, const struct game_facts *facts,
                                     struct game_query query)
{
    return game_index_find_other(index, facts, query, NO_GAME);
}

/* Adds the facts to a game, or with NO_GAME makes a new one. Gives the game, or NO_GAME if memory
 * ran out. A game keeps each value that it has, except that its first sheet replaces the hash of
 * its moves. */
size_t game_index_add(struct game_index *index, size_t game, const struct game_facts *facts);

/* ---- game_facts.c ---- */

/* Gives what the header says, and the outcome unless it is open. The play is not filled in. */
struct game_facts game_facts_of(struct game_index *index, const gk_record *record,
                                enum outcome outcome);
/* Gives the facts with White and Black the other way round. */
struct game_facts game_facts_swapped(const struct game_facts *facts);
void game_facts_set_play(struct game_facts *facts, uint64_t hash);
/* Finds the game with these players in this round, whatever its moves are. `also` is a set of
 * further facts that must agree. */
size_t game_index_find_pairing(struct game_index *index, const struct game_facts *facts,
                               unsigned also);
/* Finds the listed result that belongs to a sheet, or the sheet that belongs to a listed result. */
size_t game_index_find_other_half(struct game_index *index, const struct game_facts *facts,
                                  unsigned also);
/* The header's termination, or else how the game ended on the board or by its result; or NULL. */
const char *termination_of(const gk_record *record);

#endif
