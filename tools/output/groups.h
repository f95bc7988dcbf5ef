/* The copies of each game, for gounki-uniq and gounki-merge. They wait in a spool (a temporary
 * file) until all the inputs are read, and each group is then written as one record. */
#ifndef OUTPUT_GROUPS_H
#define OUTPUT_GROUPS_H

#include "output/spool.h"

#include <gounki/archive.h>

/* Places in the spool. */
struct spooled_group {
    uint64_t last; /* of its latest copy, which links to the one before */
    uint64_t kept; /* of the copy that the others are added to */
};

struct groups {
    struct cli *cli;
    struct record_output records;
    struct spool *spool;
    gk_copies *copies;
    bool keeps_one; /* the copy with the most annotation takes only header keys from the others */
    struct spooled_group *groups;
    size_t count;
    uint64_t *places; /* of the copies of the group that is being written */
    gk_reader *reader;
    gk_writer *json;
    gk_merger *merger;
    gk_record *first, *copy;
    gk_text *extra;
    bool has_unread, has_copies; /* some record has unread text; some game has two copies */
};

/* Takes --moves-only, --symmetric and --prefix from the command line. */
void groups_open(struct groups *groups, struct cli *cli, const char *format, bool keeps_one);
void groups_close(struct groups *groups);
/* Gives the number of the record's group. `best` is as in gk_copies_add(). */
size_t groups_find(struct groups *groups, gk_record *record, bool *best);
/* Reads all the inputs, and writes one record for each group. `flags` are gk_merge_flag bits. */
void groups_run(struct groups *groups, unsigned flags);

#endif
