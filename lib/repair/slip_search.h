/* Finds the legal games that a score sheet may stand for, the likeliest first. */
#ifndef REPAIR_SLIP_SEARCH_H
#define REPAIR_SLIP_SEARCH_H

#include "repair/score_sheet.h"

#include <stdatomic.h>

enum { MOST_CANDIDATES = 200 };

/* One ply of a game, and where on the sheet it comes from. */
struct candidate_ply {
    gk_move played;
    const struct sheet_word *word; /* the word that stands for it, or NULL if it is missing */
    /* The word that the sheet has at this ply's place, which differs from `word` if moves were
     * swapped. For a missing ply it is the next word. A word that is no ply's slot is left out of
     * the game. */
    const struct sheet_word *slot;
    uint32_t number; /* its move number */
    uint8_t slip;    /* enum slip */
    bool false_mark;
    unsigned commands; /* how many commands were played after it */
};

/* A legal game that the sheet may stand for. It has at least one ply. */
struct repair_candidate {
    const struct sheet_reading *reading;
    struct candidate_ply *plies;
    size_t count, capacity;
    uint64_t hash;     /* of its moves */
    int32_t cost;      /* including the choice of each inserted move */
    int32_t slip_cost; /* of its slips alone, and of gaps in the move numbers that remain */
    int32_t evidence;  /* how unlikely the sheet is, given this game */
    int32_t total;     /* the evidence plus how unlikely the game itself is */
};

/* The cheapest games that a search has found, each once. A zeroed struct is empty. */
struct candidate_list {
    struct repair_candidate candidates[MOST_CANDIDATES];
    size_t count;
    int32_t best;         /* the least cost, or COST_NEVER */
    int32_t wrong_result; /* the least cost of a legal game that contradicts the sheet's result */
    int32_t searched;     /* the list has every game that costs this much or less */
};

struct slip_query {
    struct score_sheet *sheet;
    const struct sheet_reading *readings;
    size_t reading_count;
    unsigned most_slips;
    int32_t window;     /* how much a game's cost may exceed the best cost */
    int32_t least_cost; /* games up to this cost are looked for, whatever the window */
    int32_t most_cost;  /* or 0 for no limit */
    slip_set ruled_out;
    bool only_characters, only_true_marks;
    const struct repair_candidate *target; /* if not NULL, the only game that counts */
    bool any_length;                       /* the sheet may stop before or after the target */
};

/* Memory for searches, and what is left of their budget. A zeroed struct is ready for use. */
struct slip_search {
    int64_t budget;        /* in positions; negative once a search has been cut short */
    atomic_bool must_stop; /* another thread may set or clear this at any time */
    bool is_cancelled;     /* `must_stop` was seen to be set while this record was being repaired */

    struct candidate_ply *plies; /* the game that is being tried */
    struct word_visit *visits;   /* one for each word of the reading */
    gk_move *moves;              /* a stack of lists of legal moves */
    size_t ply_capacity, visit_capacity, move_capacity;
    struct cached_bound *bounds;
    uint32_t generation; /* counts the searches, so that `bounds` need not be cleared */
};

static inline bool search_is_cancelled(struct slip_search *search)
{
    search->is_cancelled |= atomic_load_explicit(&search->must_stop, memory_order_relaxed);
    return search->is_cancelled;
}

/* The highest cost up to which rivals of a game with this cost are searched for. The work grows
 * steeply with the cost, so beyond the cost of any single slip the window is narrow. */
static inline int32_t highest_rival_cost(int32_t cost, int32_t window)
{
    enum { ANY_SINGLE_SLIP = 190, NARROW_WINDOW = 45 };
    return lesser(cost + window,
                  cost + NARROW_WINDOW > ANY_SINGLE_SLIP ? cost + NARROW_WINDOW : ANY_SINGLE_SLIP);
}

/* Empties `found`, and fills it with the games that match the query. If memory runs out, it sets
 * `failed` in the sheet. */
void search_for_games(struct slip_search *search, const struct slip_query *query,
                      struct candidate_list *found);
void search_release_memory(struct slip_search *search);
bool candidate_copy(struct repair_candidate *to, const struct repair_candidate *from);
void candidates_release(struct candidate_list *found);

/* ---- The rest is shared by slip_search.c and slip_trials.c alone ---- */

/* Where the search stands on the sheet. */
struct sheet_cursor {
    size_t index;      /* of the next word */
    int32_t cost;      /* so far */
    int32_t slip_cost; /* the part of `cost` that comes from slips */
    unsigned slips;    /* how many more are allowed */
};

/* What the search remembers of a word while it explores what follows. */
struct word_visit {
    uint64_t key;        /* for the cache of bounds, or 0 if it is not cached */
    int32_t cost;        /* of the game before this word */
    unsigned unreadable; /* how many words from here on need a slip each */
};

/* One call of search_for_games(). */
struct search_run {
    struct slip_search *search;
    const struct slip_query *query;
    struct candidate_list *found;
    const struct game *game;
    struct state *state;
    const struct sheet_reading *reading;
    size_t depth;      /* how many plies are played */
    size_t move_count; /* the height of the stack of moves */
    int32_t limit;     /* the most that a game may cost in this round */
    int32_t choice;    /* the cost of choosing one move */
};

/* The cost of choosing an inserted move. It is 0 if the query has a target, which leaves no
 * choice. */
static inline int32_t search_choice(const struct search_run *run)
{
    return run->query->target ? 0 : run->choice;
}

static inline bool search_is_stopped(const struct search_run *run)
{
    return search_is_cancelled(run->search) || run->search->budget < 0;
}

static inline void search_out_of_memory(struct search_run *run)
{
    run->query->sheet->failed = true;
    run->search->budget = -1;
}

static inline struct sheet_cursor after_slip(struct sheet_cursor place, size_t words, int32_t cost,
                                             unsigned slips)
{
    return (struct sheet_cursor){place.index + words, place.cost + cost, place.slip_cost + cost,
                                 place.slips - slips};
}

/* Plays a move as the next ply, and gives the cost of any warning that it earns. If the move is
 * refused, nothing is played and this gives COST_NEVER. */
int32_t search_play(struct search_run *run, gk_move written, const struct sheet_word *word,
                    const struct sheet_word *slot, enum slip slip);
/* Like search_play(), but adds the cost of the marks that the word lacks. `written` may be 0, which
 * is refused. */
int32_t search_play_word(struct search_run *run, gk_move written, struct sheet_word *word,
                         const struct sheet_word *slot, enum slip slip);
void search_take_back(struct search_run *run);
/* Finds the games within the limit that continue from `place`. Gives a lower bound on the cost of
 * every game that continues from there. */
int32_t search_explore(struct search_run *run, struct sheet_cursor place);
/* Like search_explore(), but only for games in which the next word is not played as written. */
int32_t search_explore_slips(struct search_run *run, struct sheet_cursor place);

#endif
