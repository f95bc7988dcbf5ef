/* A board, or a part of one, to search for. In its position string, `?` is any cell. */
#ifndef FILTER_BOARD_PATTERN_H
#define FILTER_BOARD_PATTERN_H

#include "compare/symmetry.h"
#include "rules/position.h"

struct wanted_cell {
    uint8_t x, y;    /* from the pattern's lower left corner */
    uint8_t content; /* its owner and its pieces, or 0 if it is empty */
};

/* The pattern under one symmetry, for one game and size. */
struct board_image {
    int columns, rows;
    int x, y; /* where its corner must be, or -1 for anywhere */
    gk_side turn;
    struct wanted_cell *cells; /* the occupied ones first */
};

struct board_pattern {
    bool is_whole;
    char *corner;          /* the name of the cell under its lower left corner, or NULL */
    size_t corner_letters; /* how many letters start that name */
    uint32_t corner_row;   /* the number that ends it */
    struct position position;
    struct wanted_cell *cells;
    size_t cell_count;

    /* board_pattern_prepare() sets the rest: the kind of board, and the images made for it. */
    const struct game *game;
    int columns, rows;
    struct board_image images[SYMMETRIES];
    size_t image_count;
};

/* The pattern must be zeroed, and be released whatever the status. */
gk_status board_pattern_parse(struct board_pattern *pattern, const char *text, bool is_whole,
                              gk_text *why);
gk_status board_pattern_anchor(struct board_pattern *pattern, const char *cell, gk_text *why);
void board_pattern_release(struct board_pattern *pattern);
/* Whether the pattern fits on a board of this game and size. */
bool board_pattern_suits(const struct board_pattern *pattern, const struct state *state,
                         bool symmetric, gk_text *why);
/* Makes the pattern's images for boards of this game and size. */
void board_pattern_prepare(struct board_pattern *pattern, const struct state *state,
                           bool symmetric);
bool board_pattern_fits(const struct board_pattern *pattern, const struct state *state);

#endif
