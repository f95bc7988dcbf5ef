/* The inside of a gk_board: a line in a record, and the actions played on from there. */
#ifndef REPLAY_BOARD_H
#define REPLAY_BOARD_H

#include "replay/line.h"

struct gk_board {
    const gk_record *record; /* NULL if the board was made from a position */
    struct line line;
    uint32_t *ply_links; /* the link of each ply of the main line; NULL until needed */
    gk_move *extra;      /* the moves played on from the record's position */
    size_t extra_count, extra_capacity;
    gk_move *moves; /* what gk_board_moves() gave */
    gk_step *steps; /* what gk_board_trace() gave */
};

/* A board of the game at this position, without any other header key. */
gk_status board_at(const struct game *game, const char *position, gk_board **board, gk_text *why);
/* As gk_board_play(). If an action is wrong, `*stop` is its offset in `actions`. */
gk_status board_play_text(gk_board *board, const char *actions, size_t *stop, gk_text *why);
/* Sorts played moves by their standard spelling. */
void moves_sort(const struct game *game, gk_move *moves, size_t count);

#endif
