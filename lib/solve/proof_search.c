/* A depth-first search for a forced win, which leaves a position at the first action that succeeds
 * for the side to move. It skips no action on a guess: it only orders the actions, and remembers
 * what it has proved. */
#include "solve/proof_search.h"

#include <stdlib.h>

/* MOST_LISTS is one list of actions for each ply of the deepest search. That search may start with
 * the defender's action, but the attacker's last action needs no list. */
enum { MOST_LISTS = 2 * DEEPEST_SEARCH, PROMISE_SHIFT = 16 };

static enum outlook explore(struct search *search, bool attacks, unsigned depth,
                            struct candidate *room);

static inline enum outlook visit(struct search *search, bool attacks, unsigned depth,
                                 struct candidate *room)
{
    struct searcher *searcher = search->searcher;
    if (UNLIKELY(searcher->nodes++ >= search->most_nodes))
        return OUTLOOK_OPEN;
    const enum outlook outlook =
        (attacks ? search->rules->attack : search->rules->defend)(searcher, depth);
    return outlook == OUTLOOK_OPEN ? explore(search, attacks, depth, room) : outlook;
}

/* The result of a position in which every action of the side to move has failed. */
static enum outlook failure_of(bool attacks)
{
    return attacks ? OUTLOOK_NO_WIN : OUTLOOK_WIN;
}

static inline enum outlook try_move(struct search *search, bool attacks, unsigned depth,
                                    search_move move, struct candidate *room)
{
    if (!search->rules->play(search->searcher, move))
        return failure_of(attacks);
    const enum outlook outlook = visit(search, !attacks, depth - attacks, room);
    search->rules->undo(search->searcher);
    return outlook;
}

static uint16_t *history_of(struct search *search, bool attacks, search_move move)
{
    return &search->history[attacks][move & ((1U << SEARCH_MOVE_BITS) - 1)];
}

static void remember(struct search *search, bool attacks, unsigned depth, search_move move)
{
    search_move *killers = search->killers[attacks][depth];
    uint16_t *history = history_of(search, attacks, move);
    *history = (uint16_t)(*history + (*history < UINT16_MAX));
    if (killers[0] != move) {
        killers[1] = killers[0];
        killers[0] = move;
    }
}

static void bring_best_forward(struct candidate *first, const struct candidate *end)
{
    struct candidate *best = first;
    for (struct candidate *other = first + 1; other < end; other++)
        best = other->promise > best->promise ? other : best;
    const struct candidate chosen = *best;
    *best = *first;
    *first = chosen;
}

static enum outlook try_list(struct search *search, bool attacks, unsigned depth,
                             struct candidate *room)
{
    enum { SORTED_ATTACKS = 4 }; /* if these fail, the others will probably fail too */
    struct candidate *const end = room + search->rules->list(search->searcher, depth, room);
    for (struct candidate *each = room; each < end; each++)
        each->promise = each->promise << PROMISE_SHIFT | *history_of(search, attacks, each->move);
    for (struct candidate *each = room; each < end; each++) {
        if (!attacks || each < room + SORTED_ATTACKS)
            bring_best_forward(each, end);
        const enum outlook outlook = try_move(search, attacks, depth, each->move, end);
        if (outlook != failure_of(attacks)) {
            remember(search, attacks, depth, each->move);
            return outlook;
        }
    }
    return failure_of(attacks);
}

/* The actions that succeeded in other positions at this depth are tried before any are listed. */
static enum outlook try_all(struct search *search, bool attacks, unsigned depth,
                            struct candidate *room)
{
    for (size_t i = 0; i < KILLERS; i++) {
        const search_move move = search->killers[attacks][depth][i];
        const enum outlook outlook =
            move ? try_move(search, attacks, depth, move, room) : failure_of(attacks);
        if (outlook != failure_of(attacks)) {
            remember(search, attacks, depth, move);
            return outlook;
        }
    }
    return try_list(search, attacks, depth, room);
}

static enum outlook explore(struct search *search, bool attacks, unsigned depth,
                            struct candidate *room)
{
    if (!attacks && depth < 3)
        return try_all(search, attacks, depth, room);
    const struct search_key key = search->rules->key(search->searcher);
    enum outlook outlook = table_find(&search->table, key, depth);
    if (outlook == OUTLOOK_OPEN &&
        (outlook = try_all(search, attacks, depth, room)) != OUTLOOK_OPEN)
        table_add(&search->table, key, depth, outlook == OUTLOOK_WIN);
    return outlook;
}

enum outlook search_ask(struct search *search, struct state *state, gk_side attacker,
                        unsigned depth)
{
    if (state->winner != GK_NOBODY || !depth)
        return state->winner == attacker ? OUTLOOK_WIN : OUTLOOK_NO_WIN;
    if (search_failed(search))
        return OUTLOOK_OPEN;
    search->rules->load(search->searcher, state, attacker);
    const enum outlook outlook = visit(search, state->turn == attacker, depth, search->candidates);
    return search_failed(search) ? OUTLOOK_OPEN : outlook;
}

bool search_begin(struct search *search, const struct game *game, uint64_t most_nodes,
                  size_t most_bytes)
{
    if (search->rules != game->search || !search->searcher || !search->candidates) {
        free(search->searcher);
        free(search->candidates);
        search->rules = game->search;
        search->searcher = calloc(1, game->search->searcher_size);
        search->candidates = malloc(MOST_LISTS * game->most_moves * sizeof *search->candidates);
    }
    if (!search->searcher || !search->candidates)
        return false;
    *search->searcher = (struct searcher){0};
    search->most_nodes = most_nodes ? most_nodes : game->search->usual_nodes;
    search->table.most_bytes = most_bytes;
    table_clear(&search->table);
    memset(search->killers, 0, sizeof search->killers);
    memset(search->history, 0, sizeof search->history);
    return !search_failed(search);
}

void search_release(struct search *search)
{
    free(search->searcher);
    free(search->candidates);
    free(search->table.facts);
}
