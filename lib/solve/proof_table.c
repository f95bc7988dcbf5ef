/* The hash table of proved results. The low bits of a position's key choose its bucket. */
#include "solve/proof_table.h"

#include "base/array.h"

enum { BUCKET = 4, FIRST_SIZE = 1024 };

static bool is_empty(const struct proved_fact *fact)
{
    return !fact->win_in && !fact->no_win_in;
}

static bool resize(struct proof_table *table, size_t size)
{
    if (!ARRAY_ROOM(table->facts, table->capacity, size)) {
        table->failed = true;
        return false;
    }
    memset(table->facts + table->size, 0, (size - table->size) * sizeof *table->facts);
    table->size = size;
    return true;
}

void table_clear(struct proof_table *table)
{
    table->size = table->used = 0;
    table->failed = false;
    resize(table, FIRST_SIZE);
}

static struct proved_fact *bucket_of(const struct proof_table *table, uint32_t low)
{
    return &table->facts[(size_t)low * BUCKET & (table->size - 1)];
}

/* Doubles the table, if memory allows. Each fact stays in its bucket or moves to the matching
 * bucket in the new half. */
static void grow(struct proof_table *table)
{
    const size_t half = table->size;
    if (2 * half * sizeof *table->facts > table->most_bytes || !resize(table, 2 * half))
        return;
    for (struct proved_fact *old = table->facts; old < table->facts + half; old += BUCKET) {
        struct proved_fact *stays = old, *leaves = old + half;
        for (size_t i = 0; i < BUCKET && !is_empty(&old[i]); i++) {
            const struct proved_fact fact = old[i];
            old[i] = (struct proved_fact){0};
            *(bucket_of(table, fact.low) == old ? stays++ : leaves++) = fact;
        }
    }
}

static bool is_about(const struct proved_fact *fact, struct search_key key)
{
    return fact->high == key.high && fact->low == (uint32_t)key.low;
}

enum outlook table_find(const struct proof_table *table, struct search_key key, unsigned depth)
{
    const struct proved_fact *fact = bucket_of(table, (uint32_t)key.low);
    for (const struct proved_fact *end = fact + BUCKET; fact < end; fact++)
        if (is_about(fact, key))
            return fact->no_win_in >= depth                ? OUTLOOK_NO_WIN
                   : fact->win_in && fact->win_in <= depth ? OUTLOOK_WIN
                                                           : OUTLOOK_OPEN;
    return OUTLOOK_OPEN;
}

/* The depth to which a fact was searched. In a full bucket, the shallowest fact is replaced. */
static unsigned depth_of(const struct proved_fact *fact)
{
    return fact->win_in > fact->no_win_in ? fact->win_in : fact->no_win_in;
}

void table_add(struct proof_table *table, struct search_key key, unsigned depth, bool wins)
{
    if (table->used > table->size / 2)
        grow(table);
    struct proved_fact *const bucket = bucket_of(table, (uint32_t)key.low), *fact = bucket;
    for (size_t i = 1; i < BUCKET && !is_about(fact, key); i++)
        if (is_about(&bucket[i], key) || depth_of(&bucket[i]) < depth_of(fact))
            fact = &bucket[i];
    if (!is_about(fact, key)) {
        table->used += is_empty(fact);
        *fact = (struct proved_fact){key.high, (uint32_t)key.low, 0, 0};
    }
    *(wins ? &fact->win_in : &fact->no_win_in) = (uint8_t)depth;
}
