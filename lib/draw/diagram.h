/* The inside of gk_diagram: its options, and the positions that it has yet to draw. */
#ifndef DRAW_DIAGRAM_H
#define DRAW_DIAGRAM_H

#include "draw/scene/scene.h"

#include <gounki/draw.h>

enum picture_format { TO_TEXT, TO_SVG, TO_PDF, TO_PNG, TO_EPS, TO_TIKZ };
enum shown_action { SHOW_LAST, SHOW_NEXT, SHOW_NONE, SHOW_DEFAULT };

/* One picture of a series. */
struct stop {
    size_t node;
    size_t first, last; /* the moves to number, or 0 */
};

struct gk_diagram {
    enum picture_format to;
    enum shown_action show;
    struct style style;
    double width; /* 0 for the board's natural width */
    unsigned dpi;
    bool standalone, ascii, color, captioned;
    gk_text caption, ply, then, options, arrows, marks, numbers, crop;
    const gk_spelling *spelling;

    struct outline outline;
    gk_text game;
    struct stop *stops;
    size_t stop_count, stop_capacity, drawn;

    struct scene scene;
    struct fonts *fonts; /* made when first needed */
    struct warnings warnings;
};

/* series.c: checks the form of the option `numbers`, and lists the stops of the open outline. */
gk_status series_check_numbers(const char *ranges, gk_text *why);
gk_status series_list(gk_diagram *diagram, gk_text *why);

#endif
