/* Growing arrays and an arena for strings. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

/* Grows the array that `address` points to, so that it holds `wanted` elements. */
bool array_grow(void *address, size_t *capacity, size_t wanted, size_t element_size);

/* True if `array` has, or could be given, room for `wanted` elements. */
#define ARRAY_ROOM(array, capacity, wanted)                                                        \
    ((wanted) <= (capacity) ||                                                                     \
     array_grow(&(array), &(capacity), (wanted), sizeof(__typeof__(*(array)))))

/* Appends a value to `array`, which has `count` elements. False if memory ran out. */
#define ARRAY_ADD(array, count, capacity, ...)                                                     \
    (ARRAY_ROOM(array, capacity, (count) + 1) && ((array)[(count)++] = (__VA_ARGS__), true))

bool array_detach(void *address, size_t capacity, size_t element_size);

/* Points `array` at a new copy of the array that it points at. If that fails, it becomes NULL. */
#define ARRAY_DETACH(array, capacity) array_detach(&(array), (capacity), sizeof(*(array)))

/* Memory that is given out piece by piece and taken back at once. A zeroed struct is empty. */
struct arena {
    struct arena_block *block;
    char *free;
    size_t left;
};

void *arena_take(struct arena *arena, size_t size);
char *arena_copy(struct arena *arena, const char *data, size_t size); /* adds a NUL */
void arena_reset(struct arena *arena);                                /* keeps a block for reuse */
void arena_release(struct arena *arena);

bool arena_append(struct arena *arena, void *address, size_t *count, const void *element,
                  size_t element_size);

/* Appends a value to an array that is allocated only by this macro. False if memory ran out. No
 * capacity is stored, since the array is doubled whenever `count` is a power of two. */
#define ARENA_ADD(arena, array, count, ...)                                                        \
    arena_append(arena, &(array), &(count), (__typeof__(*(array))[]){__VA_ARGS__},                 \
                 sizeof(__typeof__(*(array))))

#endif
