/* One tree that holds the moves and the annotation of several copies of a game, each once. */
#ifndef EDIT_MERGED_MOVES_H
#define EDIT_MERGED_MOVES_H

#include "base/map.h"
#include "record/record.h"

#include <gounki/tree.h>

/* A zeroed struct is empty. */
struct merged_moves {
    gk_tree *tree;
    const gk_tree *copy; /* the tree that is being added to it */
    struct step *steps;  /* by node */
    size_t step_capacity;
    /* The keys are a node's number followed by a note, or by one line of a comment. */
    struct map notes;
    gk_text name;    /* of the note that is being looked up */
    uint32_t copies; /* how many have been added after the first */
    size_t added;    /* about how many bytes those have added */
    bool failed;     /* memory ran out */
};

/* Starts a new merge from this record, which must outlive the merge. */
void merged_moves_begin(struct merged_moves *merged, const gk_record *first);
/* Adds a copy. Returns false unless its main line equals the first record's, or is a prefix of it.
 */
bool merged_moves_add(struct merged_moves *merged, const gk_record *copy);
/* Adds a comment before the first move, unless it is there already. */
void merged_moves_preface(struct merged_moves *merged, const char *comment);
void merged_moves_release(struct merged_moves *merged);

#endif
