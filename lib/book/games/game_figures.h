/* Decides which figures a game has, and builds them. */
#ifndef BOOK_GAMES_GAME_FIGURES_H
#define BOOK_GAMES_GAME_FIGURES_H

#include "book/book.h"

/* Where a node stands among the numbered figures. */
struct node_info {
    int x, y;              /* of the stone that its move places; x is -1 if there is none */
    bool passed;           /* the node has been put in a figure, or needs none */
    bool drawn;            /* a figure shows it */
    bool repeats;          /* some label of its comments repeats a move's number */
    bool last;             /* the node ends its figure */
    size_t variation;      /* the number of its line's figures, or 0 */
    size_t shift;          /* its number in the game, less the number that the annotator gives it */
    const char *mark_note; /* where the marks of its comment are, if its figure cannot show them */
};

struct figure_plan {
    gk_book *book;
    struct outline *outline;
    bool puzzle;
    struct region extent;       /* of all the stones of the record */
    struct node_info *infos;    /* one for each node in a game of stones; otherwise NULL */
    size_t figures, variations; /* how many of each the game has had */
    bool after_variation;       /* no text of the main line has come since a variation's figure */
    size_t name_size; /* of a name such as "Dia. 4 (1-7)" that starts the last caption, or 0 */
    bool shows_end;   /* a figure with no numbers has shown the final position */
    bool in_brackets; /* the current variation is printed in brackets within a paragraph */
};

/* ---- game_figures.c ---- */

/* Finds the point of each stone. `infos` is the caller's to free, even after a failure. */
gk_status plan_figures(struct figure_plan *plan, gk_book *book, struct outline *outline);
/* Whether the starting position gets a figure: it was set up, or it is all that the record has. A
 * game with a result and no moves, such as a forfeit, gets none. */
bool shows_start(const struct outline *outline);
/* Builds the diagram that follows a node's move, if there is one: GK_END if not. The figure starts
 * zeroed, and is the caller's to release. */
gk_status diagram_at(struct figure_plan *plan, size_t at, struct figure *figure);
/* Builds the final position if dead stones or territory are marked there. Otherwise returns GK_END.
 */
gk_status closing_figure(struct figure_plan *plan, struct figure *figure);
gk_status puzzle_figure(struct figure_plan *plan, struct figure *figure);
/* Both build the position at a node, with the markup of its comments. After marked_figure(), the
 * caller must call figure_settle_labels(). node_figure() does that itself, and also shows the
 * node's move. */
gk_status marked_figure(gk_book *book, struct outline *outline, size_t node, struct figure *figure);
gk_status node_figure(gk_book *book, struct outline *outline, size_t node, struct figure *figure);
/* Adds the caption that the node asks for to any that the figure has, and tells whether it did. */
bool add_asked_caption(struct outline *outline, size_t node, struct figure *figure);
/* Takes away the part of the caption before `rest`, and any punctuation at `rest`. */
void drop_caption_start(struct figure *figure, const char *rest);
/* Whether the option `figures` ends a figure after this ply. */
bool figure_ends_at(const gk_book *book, size_t ply);

/* ---- numbered_figures.c ---- */

/* As diagram_at(), for the figure of stones that starts at a node. Nodes are asked for in order. */
gk_status numbered_at(struct figure_plan *plan, size_t start, struct figure *figure);
/* Whether a node asks for a diagram, or has markup that its text may speak of. */
bool needs_figure(struct outline *outline, size_t node);
/* A figure's name followed by its moves, as in "Figure 2 (51-75)". */
const char *with_move_range(struct document *document, const char *name, size_t first, size_t last);
/* The number that a node's move has in the text and in its figure. */
size_t stone_number(const struct figure_plan *plan, size_t node);
/* Appends the side and that number, as in "Black 12". */
void name_stone(const struct figure_plan *plan, size_t node, gk_text *out);

/* ---- comment_marks.c ---- */

/* Gives the `shift` of the variation that opens at a node, or NONE if the annotator has not
 * numbered its stones. */
size_t find_shift(struct figure_plan *plan, size_t opening);
/* Finds where the annotator restarts the numbering further along the line that starts at a node,
 * and gives those moves their shifts. */
void follow_renumbering(struct figure_plan *plan, size_t first);
/* Whether a node's markup says more than the numbers of the moves. */
bool has_own_marks(struct figure_plan *plan, size_t node);
/* Adds the marks of the nodes from `start` to `last` to a figure, which has those of `last`
 * already. A mark that would clash goes into its node's `mark_note` instead. With `last_wins`, the
 * marks of `last` stay even where they hide a number. */
gk_status gather_marks(struct figure_plan *plan, size_t start, size_t last, bool last_wins,
                       struct figure *figure);

/* ---- puzzle_task.c ---- */

/* Adds the diagram and the task of the game with this index to the grid of puzzles, and sets the
 * game's `unsolved`. The comments before the item `*task_end` have then been printed. */
gk_status compose_puzzle(struct figure_plan *plan, size_t game, size_t *task_end);

/* ---- crop.c ---- */

/* Crops a board of lines to `extent` and its own stones, if they leave much of it empty. */
void crop_to_play(struct figure *figure, struct region extent);
/* Crops a figure to the corner or side that holds its moves, its marks, `extent` and the groups
 * that they touch. */
void crop_to_subject(struct figure *figure, struct region extent);

#endif
