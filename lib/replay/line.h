/* A game's state, standing at some point of a record. It reaches any other point by undoing up to
 * the nearest fork and playing down from there. */
#ifndef REPLAY_LINE_H
#define REPLAY_LINE_H

#include "record/record.h"

/* A zeroed struct has no game yet. */
struct line {
    const struct game *game;
    struct state *state;
    /* A link names a position by the last item that was played to reach it: that item's index plus
     * one, or 0 for the start. This is the link of the state's position. */
    uint32_t last;
    uint32_t *path;
    size_t path_capacity;
};

/* Calls game->start. Gives CODE_MEMORY if the state cannot be allocated. */
enum code line_start(struct line *line, const struct game *game, const char *const *values,
                     enum key *key, gk_text *why);
/* Sets up the starting position of a judged record. GK_ERROR_RECORD if its header gives none. */
gk_status line_start_record(struct line *line, const gk_record *record);
/* Copies a line and its state into a zeroed line. False if memory ran out. */
bool line_copy(struct line *copy, const struct line *line);
/* Undoes and plays items to reach the position that `link` names. False if memory ran out. */
bool line_go(struct line *line, const gk_record *record, uint32_t link);
void line_release(struct line *line);

/* The link of the last move that was played on a line, or 0. */
static inline uint32_t line_last_move(const struct line *line, const gk_record *record)
{
    uint32_t link = line->last;
    while (link && record->items[link - 1].kind != GK_ITEM_MOVE)
        link = record->items[link - 1].link;
    return link;
}

#endif
