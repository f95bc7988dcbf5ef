/* Hashes what was played in a record: its game, its start and its main line. */
#ifndef COMPARE_MAIN_LINE_H
#define COMPARE_MAIN_LINE_H

#include "replay/line.h"

/* A zeroed struct is ready for use. */
struct main_line {
    bool symmetric; /* records that are reflected or turned images of each other hash alike */
    uint64_t hash;
    uint32_t *prefixes;  /* a shorter hash after each ply */
    size_t prefix_count; /* 0 if stones are set up after the first move */
    size_t prefix_capacity;
    /* The start of the last record. It is kept for the next if it is the usual one of its game. */
    struct line line;
    bool is_usual_start;
    uint64_t start_hash;
    unsigned start_symmetries;
    gk_text text;
};

/* Sets a line to the position in which a record's first move is played, with that move's side to
 * play. If there is no move, it goes to the link `otherwise`. False if memory ran out. */
bool main_line_start(struct line *line, const gk_record *record, uint32_t otherwise);
/* The record must have a starting position. A record with no main line is hashed by its variations,
 * and one with no moves at all by its header, comments and result. Returns false if memory ran out.
 */
bool main_line_hash(struct main_line *main_line, const gk_record *record);
void main_line_release(struct main_line *main_line);

#endif
