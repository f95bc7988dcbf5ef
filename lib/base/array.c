/* Growing arrays and an arena for strings. */
#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool array_detach(void *address, size_t capacity, size_t element_size)
{
    void *shared, *own = capacity ? malloc(capacity * element_size) : NULL;
    memcpy(&shared, address, sizeof shared);
    memcpy(address, &own, sizeof own);
    if (own)
        memcpy(own, shared, capacity * element_size);
    return own || !capacity;
}

struct arena_block {
    struct arena_block *older;
    size_t size;
    char bytes[];
};

enum { FIRST_BLOCK = 512, LARGEST_BLOCK = 1 << 20 };

bool array_grow(void *address, size_t *capacity, size_t wanted, size_t element_size)
{
    size_t count = *capacity ? *capacity + *capacity / 2 : 8;
    if (count < wanted)
        count = wanted;
    if (count > SIZE_MAX / element_size)
        return false;
    void *array;
    memcpy(&array, address, sizeof array);
    array = realloc(array, count * element_size);
    if (!array)
        return false;
    memcpy(address, &array, sizeof array);
    *capacity = count;
    return true;
}

static bool add_block(struct arena *arena, size_t wanted)
{
    size_t size = arena->block ? arena->block->size * 2 : FIRST_BLOCK;
    if (size > LARGEST_BLOCK)
        size = LARGEST_BLOCK;
    if (size < wanted)
        size = wanted;
    struct arena_block *block = malloc(sizeof *block + size);
    if (!block)
        return false;
    block->older = arena->block;
    block->size = size;
    *arena = (struct arena){block, block->bytes, size};
    return true;
}

void *arena_take(struct arena *arena, size_t size)
{
    size = (size + sizeof(void *) - 1) & ~(sizeof(void *) - 1);
    if (size > arena->left && !add_block(arena, size))
        return NULL;
    void *taken = arena->free;
    arena->free += size;
    arena->left -= size;
    return taken;
}

char *arena_copy(struct arena *arena, const char *data, size_t size)
{
    char *copy = arena_take(arena, size + 1);
    if (copy) {
        if (size)
            memcpy(copy, data, size);
        copy[size] = '\0';
    }
    return copy;
}

bool arena_append(struct arena *arena, void *address, size_t *count, const void *element,
                  size_t element_size)
{
    const size_t used = *count * element_size;
    char *array;
    memcpy(&array, address, sizeof array);
    if (!(*count & (*count - 1))) {
        char *const larger = arena_take(arena, used ? 2 * used : element_size);
        if (!larger)
            return false;
        array = used ? memcpy(larger, array, used) : larger;
        memcpy(address, &array, sizeof array);
    }
    memcpy(array + used, element, element_size);
    ++*count;
    return true;
}

static void free_blocks(struct arena_block *block)
{
    while (block) {
        struct arena_block *older = block->older;
        free(block);
        block = older;
    }
}

void arena_reset(struct arena *arena)
{
    struct arena_block *block = arena->block;
    if (block) {
        free_blocks(block->older);
        block->older = NULL;
        *arena = (struct arena){block, block->bytes, block->size};
    }
}

void arena_release(struct arena *arena)
{
    free_blocks(arena->block);
    *arena = (struct arena){0};
}
