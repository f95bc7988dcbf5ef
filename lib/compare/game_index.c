/* Games that give the same set of facts form a class. A class has a hash table for each subset of
 * those facts that a search has compared. An archive has few classes, and most often one. */
#include "compare/game_index.h"

#include "base/map.h"

#include <stdlib.h>

enum { FIRST_SLOTS = 64, VALUED = (1 << FACTS) - 1 };

/* A fact on which a game's records disagree has its bit shifted left by this much. */
enum { DISPUTED = 16 };

/* A slot holds the index of a ring's last link, plus one, in its low bits. The bits above them are
 * part of the hash, so that a search passes most other rings without fetching their games. */
#define LINK_BITS (UINT32_MAX >> 4)

/* The games in one slot of a table form a ring, in the order in which they were entered. */
struct ring_link {
    uint32_t game, next;
};

/* A game that gains a fact moves to another class. Its old links are dropped when they are met. */
struct fact_table {
    unsigned compared;
    uint32_t *slots;
    size_t slot_count, used;
    struct ring_link *links;
    size_t link_count, link_capacity;
};

struct game_class {
    unsigned given;
    size_t members;
    struct fact_table *tables;
    size_t table_count, table_capacity;
};

void game_index_release(struct game_index *index)
{
    for (size_t i = 0; i < index->class_count; i++) {
        for (size_t j = 0; j < index->classes[i].table_count; j++) {
            free(index->classes[i].tables[j].slots);
            free(index->classes[i].tables[j].links);
        }
        free(index->classes[i].tables);
    }
    free(index->classes);
    free(index->games);
    text_release(&index->keys[GK_WHITE]);
    text_release(&index->keys[GK_BLACK]);
    text_release(&index->event);
}

static bool have_same_values(const struct game_facts *a, const struct game_facts *b, unsigned facts)
{
    while (facts && a->values[__builtin_ctz(facts)] == b->values[__builtin_ctz(facts)])
        facts &= facts - 1;
    return !facts;
}

static bool has_right_facts(unsigned given, struct game_query query)
{
    return !(query.required & ~given) && !(query.forbidden & given);
}

bool game_index_suits(const struct game_index *index, size_t game, const struct game_facts *facts,
                      struct game_query query)
{
    const struct game_facts *known = &index->games[game];
    return has_right_facts(known->given, query) &&
           have_same_values(known, facts, query.compared & known->given & facts->given & VALUED);
}

static struct ring_link *last_link(const struct fact_table *table, uint32_t slot)
{
    return &table->links[(slot & LINK_BITS) - 1];
}

/* The slot of the games that agree with these facts, or the free one for them. `hash_bits` gets the
 * high bits for that slot. */
static uint32_t *find_slot(const struct game_index *index, const struct fact_table *table,
                           const struct game_facts *facts, uint32_t *hash_bits)
{
    uint64_t hash = 0;
    for (unsigned left = table->compared; left; left &= left - 1)
        hash = hash * 0x9E3779B97F4A7C15U + facts->values[__builtin_ctz(left)];
    hash = hash_mix(hash);
    const uint32_t high = *hash_bits = (uint32_t)(hash >> 32) & ~LINK_BITS;
    for (;; hash++) {
        uint32_t *const slot = &table->slots[hash & (table->slot_count - 1)];
        if (!*slot || ((*slot & ~LINK_BITS) == high &&
                       have_same_values(&index->games[last_link(table, *slot)->game], facts,
                                        table->compared)))
            return slot;
    }
}

static bool grow_table(const struct game_index *index, struct fact_table *table)
{
    struct fact_table larger = *table;
    larger.slot_count = table->slot_count ? 2 * table->slot_count : FIRST_SLOTS;
    if (!(larger.slots = calloc(larger.slot_count, sizeof *larger.slots)))
        return false;
    for (size_t i = 0; i < table->slot_count; i++) {
        const uint32_t old = table->slots[i];
        if (!old)
            continue;
        uint32_t high;
        uint32_t *const slot =
            find_slot(index, &larger, &index->games[last_link(table, old)->game], &high);
        if (!*slot)
            *slot = high | (old & LINK_BITS);
    }
    free(table->slots);
    *table = larger;
    return true;
}

static void enter(struct game_index *index, struct fact_table *table, size_t game)
{
    index->failed |= (table->used * 4 >= table->slot_count * 3 && !grow_table(index, table)) ||
                     table->link_count == LINK_BITS ||
                     !ARRAY_ROOM(table->links, table->link_capacity, table->link_count + 1);
    if (index->failed)
        return;
    uint32_t high;
    uint32_t *const slot = find_slot(index, table, &index->games[game], &high);
    const uint32_t added = (uint32_t)table->link_count++;
    table->links[added] =
        (struct ring_link){(uint32_t)game, *slot ? last_link(table, *slot)->next : added};
    if (*slot)
        last_link(table, *slot)->next = added;
    table->used += !*slot;
    *slot = high | (added + 1);
}

/* Returns the class's table for these facts, building it if necessary, or NULL if memory ran out.
 */
static struct fact_table *table_of(struct game_index *index, struct game_class *class,
                                   unsigned compared)
{
    for (size_t i = 0; i < class->table_count; i++)
        if (class->tables[i].compared == compared)
            return &class->tables[i];
    index->failed |= !ARRAY_ADD(class->tables, class->table_count, class->table_capacity,
                                (struct fact_table){.compared = compared});
    if (index->failed)
        return NULL;
    struct fact_table *table = &class->tables[class->table_count - 1];
    for (size_t game = 0; game < index->count; game++)
        if (index->games[game].given == class->given)
            enter(index, table, game);
    return index->failed ? NULL : table;
}

static size_t find_in_class(struct game_index *index, struct game_class *class,
                            const struct game_facts *facts, unsigned compared, size_t except)
{
    struct fact_table *table =
        table_of(index, class, compared & class->given & facts->given & VALUED);
    const uint32_t slot = table ? *find_slot(index, table, facts, &(uint32_t){0}) : 0;
    if (!slot)
        return NO_GAME;
    struct ring_link *const last = last_link(table, slot);
    for (struct ring_link *before = last;;) {
        struct ring_link *const link = &table->links[before->next];
        const bool is_in_class = index->games[link->game].given == class->given;
        if (is_in_class && link->game != except)
            return link->game;
        if (link == last)
            return NO_GAME;
        if (is_in_class)
            before = link;
        else
            before->next = link->next;
    }
}

size_t game_index_find_other(struct game_index *index, const struct game_facts *facts,
                             struct game_query query, size_t except)
{
    if (query.required & VALUED & ~facts->given)
        return NO_GAME;
    size_t earliest = NO_GAME;
    for (size_t i = 0; i < index->class_count && !index->failed; i++) {
        struct game_class *class = &index->classes[i];
        if (!class->members || !has_right_facts(class->given, query))
            continue;
        const size_t found = find_in_class(index, class, facts, query.compared, except);
        earliest = found < earliest ? found : earliest;
    }
    return earliest;
}

/* Returns the class for these facts, adding it if necessary, or NULL if memory ran out. */
static struct game_class *class_of(struct game_index *index, unsigned given)
{
    for (size_t i = 0; i < index->class_count; i++)
        if (index->classes[i].given == given)
            return &index->classes[i];
    return ARRAY_ADD(index->classes, index->class_count, index->class_capacity,
                     (struct game_class){.given = given})
               ? &index->classes[index->class_count - 1]
               : NULL;
}

/* Returns the game's set of facts after `facts` are added. A date or an event on which its records
 * differ is dropped for good, so that a further copy of either record still finds the game. */
static unsigned join_facts(const struct game_facts *game, const struct game_facts *facts)
{
    static const enum fact may_differ[] = {FACT_DATE, FACT_DAY, FACT_EVENT};
    unsigned given = game->given | facts->given;
    for (size_t i = 0; i < COUNT_OF(may_differ); i++) {
        const unsigned bit = 1U << may_differ[i];
        if (game->given & bit << DISPUTED ||
            (game->given & facts->given & bit &&
             game->values[may_differ[i]] != facts->values[may_differ[i]]))
            given = (given & ~bit) | bit << DISPUTED;
    }
    return given;
}

size_t game_index_add(struct game_index *index, size_t game, const struct game_facts *facts)
{
    const unsigned had = game == NO_GAME ? 0 : index->games[game].given;
    const unsigned given = game == NO_GAME ? facts->given : join_facts(&index->games[game], facts);
    if (game != NO_GAME && given == had)
        return index->failed ? NO_GAME : game;
    struct game_class *class = class_of(index, given);
    index->failed |= !class || index->count >= UINT32_MAX - 1 ||
                     !ARRAY_ROOM(index->games, index->capacity, index->count + 1);
    if (index->failed || !class)
        return NO_GAME;
    if (game == NO_GAME)
        index->games[game = index->count++] = *facts;
    else
        class_of(index, had)->members--;
    const unsigned kept = facts->given & ~had & HAS_SHEET ? had & ~(unsigned)HAS_PLAY : had;
    for (unsigned fact = 0; had && fact < FACTS; fact++)
        if (!(kept >> fact & 1))
            index->games[game].values[fact] = facts->values[fact];
    index->games[game].given = class->given;
    index->ever_given |= given;
    class->members++;
    for (size_t i = 0; i < class->table_count; i++)
        enter(index, &class->tables[i], game);
    return index->failed ? NO_GAME : game;
}
