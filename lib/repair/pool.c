/* The cheapest games that a search has found. */
#include "base/map.h"
#include "repair/search.h"

#include <stdlib.h>

void pool_clear(struct pool *pool)
{
    pool->count = 0;
    pool->best = pool->wrong_result = COST_NEVER;
    pool->searched = -1;
}

bool candidate_copy(struct candidate *to, const struct candidate *from)
{
    if (!ARRAY_ROOM(to->steps, to->capacity, from->count + 1))
        return false;
    const struct candidate memory = *to;
    *to = *from;
    to->steps = memcpy(memory.steps, from->steps, from->count * sizeof *from->steps);
    to->capacity = memory.capacity;
    return true;
}

static size_t dearest(const struct pool *pool)
{
    size_t found = 0;
    for (size_t i = 1; i < pool->count; i++)
        if (pool->candidates[i].cost >= pool->candidates[found].cost)
            found = i;
    return found;
}

int32_t pool_ceiling(const struct pool *pool)
{
    return pool->count < POOL_SIZE ? COST_NEVER : pool->candidates[dearest(pool)].cost - 1;
}

bool pool_add(struct pool *pool, const struct candidate *candidate)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < candidate->count; i++)
        hash = hash_mix(hash ^ candidate->steps[i].played);
    size_t index = 0;
    while (index < pool->count && pool->candidates[index].hash != hash)
        index++;
    if (index == POOL_SIZE)
        index = dearest(pool);
    if (index < pool->count && pool->candidates[index].cost <= candidate->cost)
        return true;
    if (!candidate_copy(&pool->candidates[index], candidate))
        return false;
    pool->candidates[index].hash = hash;
    pool->count += index == pool->count;
    if (candidate->cost < pool->best)
        pool->best = candidate->cost;
    return true;
}

void pool_release(struct pool *pool)
{
    for (size_t i = 0; i < POOL_SIZE; i++)
        free(pool->candidates[i].steps);
}
