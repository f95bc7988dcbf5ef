/* The inside of gk_diagram: its options, and the positions that it has yet to draw. */
#ifndef DRAW_DIAGRAM_DIAGRAM_H
#define DRAW_DIAGRAM_DIAGRAM_H

#include "draw/figure/figure_build.h"
#include "draw/scene/scene.h"

#include <gounki/draw.h>

enum picture_format { TO_TEXT, TO_SVG, TO_PDF, TO_PNG, TO_EPS, TO_TIKZ, TO_GIF, TO_SENSEI };

/* One picture of a series. */
struct series_entry {
    size_t node;
    struct ply_range numbers; /* the plies to number, or zeroed to follow the option `numbers` */
    size_t numbered_before;   /* the moves of its range that earlier pictures have numbered */
    size_t held_back;         /* the actions of the option `then` that are yet to be played */
};

struct gk_diagram {
    enum picture_format to;
    struct figure_options options;
    struct style style;
    gk_text ply;
    double margins[4], bleed, caption_size; /* in points */
    unsigned dpi, page;                     /* 0 if not set */
    unsigned delay;                         /* in hundredths of a second */
    bool standalone, ascii, color, partial, board_only;
    const gk_spelling *spelling;

    struct outline outline;
    const struct language *language;
    struct series_entry *entries;
    size_t entry_count, entry_capacity, drawn;

    struct scene scene;
    gk_grid grid;        /* where the board lies in `scene` */
    struct fonts *fonts; /* made when first needed */
    struct warnings warnings;
};

/* diagram.c: builds the next picture's figure without drawing it, or gives GK_END. The figure
 * starts zeroed and is to be released even after a failure. Its `look` has the theme, size and so
 * on that were asked for, and it borrows the diagram's language. */
gk_status diagram_take_figure(gk_diagram *diagram, struct figure *figure, gk_text *why);

/* series.c: series_add() adds one entry. series_list() adds an entry for each position of the
 * outline that the options name. */
gk_status series_add(gk_diagram *diagram, struct series_entry entry);
gk_status series_list(gk_diagram *diagram, gk_text *why);

/* diagram_output.c: each appends one file. An animation uses all the remaining entries. */
gk_status draw_figure(gk_diagram *diagram, const struct figure *figure, gk_text *out, gk_text *why);
gk_status draw_animation(gk_diagram *diagram, gk_text *out, gk_text *why);

#endif
