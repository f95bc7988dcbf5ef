/* A hash table of what has been proved of positions. It starts small, so that it fits the
 * processor's cache, and grows up to a limit. In a full table, a new fact replaces an old one. A
 * zeroed struct is ready for table_clear(), and its owner frees `facts`. */
#ifndef SOLVE_TABLE_H
#define SOLVE_TABLE_H

#include "rules/search.h"

struct proved_fact {
    uint64_t high;
    uint32_t low;
    uint8_t win_in;    /* the attacker wins within this many actions; 0 if that is not known */
    uint8_t no_win_in; /* the attacker does not win within this many actions */
};

struct proof_table {
    struct proved_fact *facts;
    size_t size, capacity, used;
    size_t most_bytes;
    bool failed; /* memory ran out */
};

void table_clear(struct proof_table *table);
enum outlook table_find(const struct proof_table *table, struct search_key key, unsigned depth);
void table_add(struct proof_table *table, struct search_key key, unsigned depth, bool wins);

#endif
