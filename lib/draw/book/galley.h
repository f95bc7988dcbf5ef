/* A galley: a booklet as one long strip of boxes, mostly lines of type, which is then cut into
 * columns and pages. A failed allocation is remembered in `failed`. */
#ifndef DRAW_BOOK_GALLEY_H
#define DRAW_BOOK_GALLEY_H

#include "draw/book/book.h"
#include "draw/book/hyphens.h"
#include "draw/render/canvas.h"

enum ink_kind {
    INK_LINE, /* of type, drawn from its baseline */
    INK_PIECE,
    INK_PLATE,
    INK_RULE,
    INK_LEADERS, /* dots and the page of a chapter, on a baseline */
    INK_LINK,
    INK_ANCHOR,
    INK_BOOKMARK
};

/* One thing that a box draws or marks. */
struct ink {
    enum ink_kind kind;
    struct point at, size; /* from the box's top left corner */
    union {
        PangoLayoutLine *line;
        const struct figure *piece;
        const struct plate *plate;
        size_t chapter;
        const char *text; /* of a link, an anchor or a bookmark */
    };
    size_t level; /* of a bookmark, from 1 */
    size_t next;  /* in the same box, or 0 */
};

struct box {
    double space, height;       /* the space above it is dropped at the top of a column */
    bool keep;                  /* the next box goes in the same column */
    bool floats;                /* with those kept to it, it may wait for the next column */
    bool barrier;               /* no float waits past it */
    size_t first_ink, last_ink; /* or 0 */
    size_t head;                /* the box to repeat above it at the top of a column, or 0 */
    /* Where it went, within the margins. */
    size_t page;
    struct point at;
    bool headed;
};

struct galley {
    struct fonts *fonts;
    struct hyphens hyphens;
    struct box *boxes;
    size_t count, capacity;
    struct ink *inks; /* from 1 */
    size_t ink_count, ink_capacity;
    size_t *order; /* the boxes that have been placed, page by page */
    size_t placed, order_capacity;
    GPtrArray *layouts; /* own the lines */
    struct box spare;
    bool failed;
};

/* ---- galley.c: boxes ---- */

void galley_add(struct galley *galley, struct box box);
/* A box, good until the next is added. If there is no such box, it is a spare. */
struct box *galley_box(struct galley *galley, size_t index);
struct box *galley_last(struct galley *galley);
void galley_ink(struct galley *galley, size_t box, struct ink ink);
/* Makes one box of those from `first` on, and gives its height. */
double galley_fuse(struct galley *galley, size_t first);
/* Moves the boxes from `second` on up beside those from `first`, line by line. */
void galley_beside(struct galley *galley, size_t first, size_t second);
/* Keeps the first two of the boxes from `first` on together, and the last two. */
void galley_bind_ends(struct galley *galley, size_t first);
void galley_release(struct galley *galley);

/* ---- lines.c: setting type ---- */

struct setting {
    enum face face;
    double size;
    double left, width;
    double space; /* above */
    enum alignment alignment;
    bool justified;                  /* if it has prose, which is then hyphenated... */
    const struct language *language; /* ...in this language */
    const char *label;               /* goes first, in bold; or NULL */
    bool keep;                       /* all its lines stay together, and with the next box */
};

/* Each adds a box for each line, and gives the width of the last. */
double galley_set(struct galley *galley, const struct run *runs, size_t count,
                  const struct setting *setting);
double galley_set_string(struct galley *galley, const char *text, const struct setting *setting);
/* The width of the longest word, and of all the words on one line. */
struct reach galley_measure(struct galley *galley, const struct run *runs, size_t count,
                            const struct setting *setting);

/* ---- stacked.c ---- */

/* Mends a line in which a font lacks U+2A71 or U+2A72. */
void stack_missing_signs(PangoLayoutLine *line, double size);

/* ---- columns.c: cutting it up ---- */

/* How far down which page the boxes have come. */
struct position {
    size_t page;
    double y;
};

/* Places the boxes that have no place yet, in `columns` columns, and moves `position` on. With
 * `last`, nothing follows them. */
void galley_place(struct galley *galley, const struct page_plan *plan, unsigned columns, bool last,
                  struct position *position);

#endif
