/* jansson takes over a hundred bytes for each value, so the main line of a large record is left out
 * of its tree, and parsed one move at a time. */
#ifndef FORMATS_JSON_LARGE_H
#define FORMATS_JSON_LARGE_H

#include "formats/json/places.h"

#include <jansson.h>

enum {
    PLACE_LIMIT = 4000000, /* keys and values in a record */
    TREE_LIMIT = 250000    /* and in what is parsed at once */
};

/* The place of the record's "moves", if that is a closed array; else 0. */
uint32_t large_find_moves(const struct places *places, const char *text);
/* Whether the record, without the array at `moves`, and each element of that are within the limits.
 */
bool large_fits(const struct places *places, uint32_t moves);
/* Parses `whole` as if the array at `moves` were empty. An error's position counts from its start.
 */
json_t *large_load_without(const char *text, struct span whole, struct span moves, size_t flags,
                           json_error_t *error);
/* Whether only blanks, and one comma if it is wanted, lie between two values. */
bool large_is_gap(const char *at, const char *end, bool comma);

#endif
