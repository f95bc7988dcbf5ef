/* The moves and annotation of several copies of a game, as one tree in which each stands once. */
#ifndef ARCHIVE_WEAVE_H
#define ARCHIVE_WEAVE_H

#include "archive/making.h"
#include "base/map.h"

/* A zeroed struct is empty. */
struct weave {
    struct step *steps; /* the first stands for the start */
    struct remark *remarks;
    size_t step_count, step_capacity, remark_count, remark_capacity;
    struct map said; /* each remark, and each line of one, after the number of its step */
    struct arena texts;
    gk_text scratch;
    uint32_t copies;
    size_t size; /* about how many bytes the later copies have added */
    bool failed; /* memory ran out */
};

/* Empties it. */
void weave_begin(struct weave *weave);
/* False if the record has another main line than the first one, which must last. */
bool weave_add(struct weave *weave, const gk_record *record);
/* Adds a comment before the first move, unless it is there. */
void weave_preface(struct weave *weave, const char *comment);
/* The origin is the record that was added first. */
void weave_write(struct weave *weave, struct making *making);
void weave_release(struct weave *weave);

#endif
