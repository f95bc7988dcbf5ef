/* Decides which figures a chapter has, and builds them. */
#ifndef DRAW_BOOK_FIGURES_H
#define DRAW_BOOK_FIGURES_H

#include "draw/book/book.h"

struct figure_plan {
    gk_book *book;
    struct outline *outline;
    struct region extent; /* of all the stones of the record */
    bool *covered;        /* one a node: a numbered figure already shows it */
    size_t figures, variations;
};

/* `covered` is the caller's to free, even after a failure. */
gk_status plan_figures(struct figure_plan *plan, gk_book *book, struct outline *outline);
/* Builds the figure that belongs at a node, if there is one: GK_END if not. Nodes are asked for in
 * order. The figure starts zeroed, and is the caller's to release. */
gk_status figure_at(struct figure_plan *plan, size_t node, struct figure *figure);
gk_status puzzle_figure(struct figure_plan *plan, struct figure *figure);
/* The position at a node, with its markup and its move. */
gk_status node_figure(gk_book *book, struct outline *outline, size_t node, struct figure *figure);
/* Crops a board of lines to `extent` and its own stones, if they leave much of it empty. */
void crop_to_play(struct figure *figure, struct region extent);

#endif
