/* Crops a board of stones to the part that a figure is about. */
#include "book/games/game_figures.h"

#include <stdlib.h>

enum { PLAY_MARGIN = 2, SUBJECT_MARGIN = 2, NEAR_EDGE = 3 };

/* Undoes a crop that removes less than a quarter of the board. */
static void undo_slight_crop(struct figure *figure)
{
    const struct region view = figure->view;
    if (4 * (view.right - view.left + 1) * (view.top - view.bottom + 1) >
        3 * figure->columns * figure->rows)
        figure->view = figure_whole(figure);
}

void crop_to_play(struct figure *figure, struct region extent)
{
    if (!figure->lined || !figure_is_whole(figure))
        return;
    figure_extent(figure, true, &extent);
    figure_crop_around(figure, extent, PLAY_MARGIN);
    undo_slight_crop(figure);
}

/* Adds to `extent` the groups of `side` that are on or next to a point. With GK_NOBODY it adds
 * those of both sides, diagonal neighbours too. The recursion is as deep as a group is large. */
static void add_groups_around(const struct figure *figure, int x, int y, gk_side side, bool *seen,
                              struct region *extent)
{
    for (int near_y = y - 1; near_y <= y + 1; near_y++)
        for (int near_x = x - 1; near_x <= x + 1; near_x++) {
            const int at = near_y * figure->columns + near_x;
            const bool diagonal = near_x != x && near_y != y;
            if (!region_holds(figure_whole(figure), near_x, near_y) || seen[at])
                continue;
            const gk_side owner = figure->spots[at].owner;
            if (owner == GK_NOBODY || (side != GK_NOBODY && (owner != side || diagonal)))
                continue;
            seen[at] = true;
            region_add(extent, near_x, near_y);
            add_groups_around(figure, near_x, near_y, owner, seen, extent);
        }
}

static void add_groups(struct figure *figure, struct region *extent)
{
    const int points = figure->columns * figure->rows;
    bool *seen = calloc((size_t)points, sizeof *seen);
    figure->failed |= !seen;
    for (int at = 0; seen && at < points; at++) {
        const struct spot *spot = &figure->spots[at];
        if (spot->number || spot->label || spot->mark)
            add_groups_around(figure, at % figure->columns, at / figure->columns, GK_NOBODY, seen,
                              extent);
    }
    free(seen);
}

/* Play on one half of the lines is shown from that edge to the middle at least, and play that
 * reaches the middle is shown from edge to edge. */
static void widen_to_edge(int *low, int *high, int size)
{
    const int middle = size / 2, from = *low - SUBJECT_MARGIN, to = *high + SUBJECT_MARGIN;
    const bool lower = *low + *high < size - 1, central = *low >= middle - 2 && *high <= middle + 2;
    *low = central || lower || from <= NEAR_EDGE ? 0 : from < middle ? from : middle;
    *high = central || !lower || to >= size - 1 - NEAR_EDGE ? size - 1 : to > middle ? to : middle;
}

void crop_to_subject(struct figure *figure, struct region extent)
{
    enum { SMALLEST_BOARD = 13 };
    if (figure->columns < SMALLEST_BOARD || figure->rows < SMALLEST_BOARD)
        return;
    figure_extent(figure, false, &extent);
    add_groups(figure, &extent);
    if (extent.left > extent.right)
        return;
    widen_to_edge(&extent.left, &extent.right, figure->columns);
    widen_to_edge(&extent.bottom, &extent.top, figure->rows);
    figure->view = extent;
    undo_slight_crop(figure);
}
