/* A list of written actions, each of which is played from the same position by either side. */
#ifndef BASE_ACTIONS_H
#define BASE_ACTIONS_H

#include "base/text.h"

/* Moves `*list` to its next action, past any numbers and glyphs, and gives its size, or 0. */
size_t actions_next(const char **list);
/* The side whose stack a written action starts from; failing that, the side to move. */
gk_side actions_side(const gk_board *board, const char *action);

#endif
