/* The names of the known header keys. */
#include "header/keys.h"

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
    if (size == 0 || size >= sizeof *names)
        return KEY_OTHER;
    const char first = to_lower(*name);
    int key = 0;
    for (; key < KEY_OTHER; key++) {
        if (names[key][0] != first || names[key][size] || !names[key][size - 1])
            continue;
        size_t i = 1;
        while (i < size && (name[i] == names[key][i] || to_lower(name[i]) == names[key][i]))
            i++;
        if (i == size)
            break;
    }
    return (enum key)key;
}

enum key key_find_short(const char *name, size_t size)
{
    static const char ones[16] = "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";
    uint64_t word, mask;
    if (size >= sizeof word)
        return KEY_OTHER;
    memcpy(&word, name, sizeof word);
    memcpy(&mask, ones + sizeof mask - size, sizeof mask);
    word &= mask;
    int key = 0;
    while (key < KEY_OTHER && memcmp(names[key], &word, sizeof word) != 0)
        key++;
    return (enum key)key;
}
