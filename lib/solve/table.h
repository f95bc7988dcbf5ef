/* What has been proved of positions. It starts small, so that an easy position stays in the cache,
 * and grows up to a limit; a full table forgets. A zeroed struct is ready for table_clear(). */
#ifndef SOLVE_TABLE_H
#define SOLVE_TABLE_H

#include "rules/search.h"

struct fact {
    uint64_t high;
    uint32_t low;
    uint8_t win_in;    /* the attacker wins within this many; 0 if that is not known */
    uint8_t no_win_in; /* and not within this many */
};

struct table {
    struct fact *facts;
    size_t size, capacity, used;
    size_t most_bytes;
    bool failed; /* memory ran out */
};

void table_clear(struct table *table);
void table_release(struct table *table);
enum outlook table_find(const struct table *table, struct search_key key, unsigned depth);
void table_add(struct table *table, struct search_key key, unsigned depth, bool wins);

#endif
