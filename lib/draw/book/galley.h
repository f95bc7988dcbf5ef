/* A galley: a booklet as one long strip of boxes, mostly lines of type, which is then cut into
 * columns and pages. A failed allocation is remembered in `failed`. */
#ifndef DRAW_BOOK_GALLEY_H
#define DRAW_BOOK_GALLEY_H

#include "draw/book/book.h"
#include "draw/render/canvas.h"

enum box_kind {
    BOX_LINE,
    BOX_ENTRY, /* a line that ends an entry of the contents, with leaders and a page number */
    BOX_FIGURE,
    BOX_RULE,
    BOX_SPACE
};

struct box {
    enum box_kind kind;
    double space, height; /* the space above it is dropped at the top of a column */
    bool keep;            /* the next box goes in the same column */
    bool floats;          /* with those kept to it, it may wait for the next column */
    bool barrier;         /* no float waits past it */
    /* What is drawn, from the box's top left corner. A line is drawn from its baseline. */
    struct point offset;
    double width;
    PangoLayoutLine *line;
    const struct figure *figure;
    size_t chapter; /* that an entry leads to */
    /* Where it went, within the margins. */
    size_t page;
    struct point at;
};

struct galley {
    struct fonts *fonts;
    struct box *boxes;
    size_t count, capacity;
    size_t *order; /* the boxes that have been placed, page by page */
    size_t placed, order_capacity;
    GPtrArray *layouts; /* own the lines */
    bool failed;
};

/* ---- galley.c: setting type ---- */

struct setting {
    enum face face;
    double size;
    double left, width;
    double space; /* above */
    bool centred;
    bool keep;      /* all its lines stay together, and with the next box */
    int most_lines; /* after which it is cut short, or 0 */
    /* For a paragraph of a chapter. */
    const struct span *spans;
    size_t span_count;
    bool bold_spans;
};

#define LEADING 1.32

/* Gives the box, good until the next is added, or NULL. */
struct box *galley_add(struct galley *galley, struct box box);
/* Adds a box for each line of the text from `start` to `end`, and gives their height. */
double galley_set(struct galley *galley, const char *text, size_t start, size_t end,
                  const struct setting *setting);
void galley_release(struct galley *galley);

/* ---- columns.c: cutting it up ---- */

/* How far down which page the boxes have come. */
struct position {
    size_t page;
    double y;
};

/* Places the boxes that have no place yet, in `columns` columns, and moves `position` on. */
void galley_place(struct galley *galley, const struct page_plan *plan, unsigned columns,
                  struct position *position);

#endif
