/* What a puzzle's record says of each of its lines: whether it solves the puzzle. */
#ifndef BOOK_WEB_PUZZLE_LINES_H
#define BOOK_WEB_PUZZLE_LINES_H

#include "draw/figure/outline.h"

/* How a line ends for the side that is to solve the puzzle. */
enum line_outcome { LINE_UNSAID, LINE_WINS, LINE_FAILS };

/* There is one for each node. Nodes without a move are passed over by the links. */
struct puzzle_line {
    size_t first_move;  /* the first node whose move can come next, or NONE */
    size_t alternative; /* the next node whose move can be played in place of this one, or NONE */
    enum line_outcome outcome;
    bool called_right; /* a comment here or further on calls the line right, as in Go problems */
};

/* Sets `*lines` to an array for the caller to free, even after a failure. */
gk_status read_puzzle_lines(struct outline *outline, gk_side solver, struct puzzle_line **lines);

#endif
