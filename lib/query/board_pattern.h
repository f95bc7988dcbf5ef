/* A position string in which `?` is any cell. It fits any game with a board of its size. */
#ifndef QUERY_BOARD_PATTERN_H
#define QUERY_BOARD_PATTERN_H

#include "replay/line.h"
#include "rules/position.h"

struct board_pattern {
    struct position position;
    struct wanted_cell {
        bool any;
        uint8_t count[3];            /* by gk_shape */
        uint8_t owner;               /* gk_side, if there are pieces */
    } cells[MOST_LINES][MOST_LINES]; /* by rank from the top */
};

/* The pattern must be zeroed. */
bool board_pattern_parse(struct board_pattern *pattern, const char *text, gk_text *why);
bool board_pattern_fits(const struct board_pattern *pattern, const struct state *state);

#endif
