/* The names of the known header keys. */
#include "record/keys.h"

#include "base/chars.h"

static const char names[KEY_OTHER][16] = {
    "white",        "black",        "event",        "site",        "date",      "round",
    "result",       "game",         "gkr",          "title",       "annotator", "source",
    "time-control", "white-rating", "black-rating", "termination", "position",  "handicap",
    "rules",        "size",         "komi"};

const char *key_name(enum key key)
{
    return names[key];
}

enum key key_find(const char *name, size_t size)
{
    char lower[sizeof *names] = "";
    if (size >= sizeof lower)
        return KEY_OTHER;
    for (size_t i = 0; i < size; i++)
        lower[i] = to_lower(name[i]);
    int key = 0;
    while (key < KEY_OTHER && memcmp(lower, names[key], sizeof lower) != 0)
        key++;
    return (enum key)key;
}
