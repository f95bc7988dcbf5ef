/* Where each value of a JSON text stands. jansson parses, but keeps no places. */
#ifndef FORMATS_JSON_PLACES_H
#define FORMATS_JSON_PLACES_H

#include "record/record.h"

/* Keys and values, in the order of the text. A collection's members follow it. */
struct place {
    struct span span;
    uint32_t next; /* the place after this one and all its members */
};

struct places {
    struct place *at;
    size_t count, capacity;
};

/* The end of the record that starts at `at`: its closing brace, or where it is plainly broken. */
const char *json_record_end(const char *at, const char *end);
/* Spans count from `text`, and mean something only in valid JSON. It stops past `most` places.
 * False if memory ran out. */
bool places_find(struct places *places, const char *text, const char *at, const char *end,
                 size_t most);

#endif
