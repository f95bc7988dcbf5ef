/* The copies of each game, for gounki-uniq and gounki-merge: they wait in a spool, from which they
 * can be written or read again. */
#ifndef COMMON_GROUPS_H
#define COMMON_GROUPS_H

#include "common/spool.h"

#include <gounki/archive.h>

struct groups {
    struct cli *cli;
    struct record_output records;
    struct spool *spool;
    gk_copies *copies;
    uint64_t
        *last; /* for each group, the place of its latest copy, which links to the one before */
    size_t count, capacity;
    uint64_t *places; /* what groups_list() gave */
    size_t place_capacity;
    gk_reader *reader;
    gk_merger *merger;
    gk_record *first, *copy;
    gk_text *text, *extra;
    bool altered; /* the output does not hold all that the input does */
};

void groups_open(struct groups *groups, struct cli *cli, const char *format);
void groups_close(struct groups *groups);
/* Gives the record's group, which is new if it is the old count. `best` as in gk_copies_add(). */
size_t groups_find(struct groups *groups, gk_record *record, bool *best);
/* Spools a copy and gives its place. Only one that is `written` can be given to spool_write(). */
uint64_t groups_add(struct groups *groups, size_t group, gk_record *record, bool written);
/* Leaves the places of a group's copies in `places`, in order, and gives how many there are. */
size_t groups_list(struct groups *groups, size_t group);
/* Gives the merger the copy at `first`, and then the others of those that were listed. `gains` is
 * all their gk_gain_flag. A failure's cause is left in cli->why. */
gk_status groups_merge(struct groups *groups, uint64_t first, size_t count, unsigned flags,
                       unsigned *gains);
/* Finishes the merger, and writes its record. */
gk_status groups_write_merged(struct groups *groups);

#endif
