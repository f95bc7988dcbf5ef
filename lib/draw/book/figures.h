/* Decides which figures a chapter has, and builds them. */
#ifndef DRAW_BOOK_FIGURES_H
#define DRAW_BOOK_FIGURES_H

#include "draw/book/book.h"

/* Where a node stands among the numbered figures. */
struct cover {
    bool shown;       /* a figure has passed it */
    size_t variation; /* the number of its line's figures, or 0 */
    size_t shift;     /* how much less than its ply the annotator has numbered it */
};

struct figure_plan {
    gk_book *book;
    struct outline *outline;
    struct region extent; /* of all the stones of the record */
    struct cover *covers; /* one a node, for stones */
    size_t figures, variations;
};

/* `covers` is the caller's to free, even after a failure. */
gk_status plan_figures(struct figure_plan *plan, gk_book *book, struct outline *outline);
/* Builds the figure that belongs at a node, if there is one: GK_END if not. Nodes are asked for in
 * order. The figure starts zeroed, and is the caller's to release. */
gk_status figure_at(struct figure_plan *plan, size_t node, struct figure *figure);
/* The end of the main line, if dead stones or territory are marked there; GK_END if not. */
gk_status closing_figure(struct figure_plan *plan, struct figure *figure);
/* Appends the name of the figure that starts at a node of a variation. */
void name_variation(const struct figure_plan *plan, size_t node, gk_text *out);
gk_status puzzle_figure(struct figure_plan *plan, struct figure *figure);
/* The position at a node, with its markup and its move. */
gk_status node_figure(gk_book *book, struct outline *outline, size_t node, struct figure *figure);
/* Crops a board of lines to `extent` and its own stones, if they leave much of it empty. */
void crop_to_play(struct figure *figure, struct region extent);

#endif
