/* A book as one long list of boxes, most of them lines of type, which is then divided into columns
 * and pages. A failed allocation is remembered in `failed`. */
#ifndef BOOK_PDF_BOXES_H
#define BOOK_PDF_BOXES_H

#include "book/layout/layout.h"
#include "book/pdf/hyphens.h"
#include "draw/cairo/canvas.h"

enum element_kind {
    ELEMENT_LINE, /* of type, drawn from its baseline */
    ELEMENT_PIECE,
    ELEMENT_ILLUSTRATION,
    ELEMENT_RULE,
    ELEMENT_LEADERS, /* dots and the page of an anchor, on a baseline */
    ELEMENT_LINK,
    ELEMENT_ANCHOR,
    ELEMENT_BOOKMARK
};

/* One thing that a box draws or marks. */
struct element {
    enum element_kind kind;
    struct point at, size; /* from the box's top left corner */
    union {
        PangoLayoutLine *line;
        const struct figure *piece;
        const struct illustration *illustration;
        const char *text; /* of the other kinds */
    };
    size_t level; /* of a bookmark, from 1 */
    size_t next;  /* in the same box, or 0 */
};

/* Whether a figure that does not fit may wait for the next column, while later text fills this one.
 * Each rule keeps that text from seeming to belong to the wrong figure. */
enum float_rule {
    FLOAT_NEVER,
    FLOAT_FREELY,
    FLOAT_IF_FIRST,     /* only if no other figure stands above it in the column */
    FLOAT_PAST_COMMENTS /* only whole comments may move ahead of the figure, so that none continues
                           under it */
};

struct box {
    double space, height; /* the space above it is dropped at the top of a column */
    double stretch;       /* how much that space may grow, to fill a column */
    enum float_rule floats;
    bool keep;      /* the next box goes in the same column */
    bool continues; /* the next box is a line of the same comment */
    bool is_figure; /* it is the last box of a figure */
    bool spans;     /* it waits for the top of the next page, and goes across all the columns */
    bool attached;  /* it is text of the figure before it, and floats with that figure */
    bool barrier;   /* a figure that is waiting must be placed before it */
    bool ends_column;
    const char *chapter; /* the name of the chapter that it opens, for running heads; or NULL */
    size_t first_element, last_element; /* or 0 */
    size_t head; /* the head of its table, which is repeated at the top of a column; or 0 */

    /* These are set when the box is placed. */
    size_t page;
    struct point at; /* within the margins */
    bool ends_short; /* it is the last of a column that is left with a large gap */
    bool headed;     /* the head of its table is repeated above it */
};

/* The list borrows its guesses, document, fonts and hyphens. */
struct box_list {
    struct map anchors; /* the box of each anchor */
    /* The page of each anchor that is cited before it is placed. The pages are kept from one
     * attempt at the layout to the next. */
    struct map *guesses;
    size_t first_page;
    const struct document *document;
    struct fonts *fonts;
    struct hyphens *hyphens;
    struct box *list;
    size_t count, capacity;
    struct element *elements; /* from 1 */
    size_t element_count, element_capacity;
    size_t *order; /* the boxes that have been placed, page by page */
    size_t placed, order_capacity;
    GSList *layouts; /* the Pango layouts that own the elements' lines */
    struct box spare;
    bool failed;
};

/* ---- boxes.c ---- */

void boxes_add(struct box_list *boxes, struct box box);
/* The pointer is valid until the next box is added. For an index with no box, it points to a spare
 * box whose changes have no effect. */
struct box *boxes_get(struct box_list *boxes, size_t index);
struct box *boxes_last(struct box_list *boxes);
void boxes_add_element(struct box_list *boxes, size_t box, struct element element);
/* A rule is a black rectangle, whose top left corner is `at`. */
void boxes_add_rule(struct box_list *boxes, size_t box, struct point at, double width,
                    double height);
void boxes_add_anchor(struct box_list *boxes, size_t box, struct point at, const char *name);
/* The page of an anchor, from 0, once its box is placed. Otherwise NONE. */
size_t boxes_anchor_page(const struct box_list *boxes, const char *name);
/* The number of an anchor's page, to print in a text. If the anchor has not been placed yet, this
 * is a guess: the page that it had in the last attempt at the layout. */
size_t boxes_cite_page(struct box_list *boxes, const char *name);
/* Tells whether every guess of boxes_cite_page() was right, and keeps the true pages for another
 * attempt. */
bool boxes_check_guesses(struct box_list *boxes);
/* Makes one box of those from `first` on, and gives its height. */
double boxes_join(struct box_list *boxes, size_t first);
/* Moves the boxes from `second` on up beside those from `first`, line by line. */
void boxes_put_beside(struct box_list *boxes, size_t first, size_t second);
/* Keeps the first two of the boxes from `first` on together, and the last two. */
void boxes_keep_ends(struct box_list *boxes, size_t first);
void boxes_release(struct box_list *boxes);

/* ---- paragraph.c: lines of type ---- */

struct type_style {
    enum face face;
    double size;
    double left, width;
    double space; /* above */
    gk_alignment alignment;
    bool justified;                  /* if it is mostly prose, which is then hyphenated */
    const struct language *language; /* for the hyphens */
    const char *label;               /* goes first, in bold; or NULL */
    bool keep;                       /* all its lines stay together, and with the next box */
};

/* Each adds a box for each line, and gives the width of the last. */
double boxes_add_words(struct box_list *boxes, struct words words, const struct type_style *type);
double boxes_add_string(struct box_list *boxes, const char *text, const struct type_style *type);
/* The width of the longest word, and of all the words on one line. */
struct width_range measure_words(struct box_list *boxes, struct words words,
                                 const struct type_style *type);

/* ---- advantage_signs.c ---- */

/* Draws U+2A71 and U+2A72 from + and = where the line's font lacks them. */
void stack_missing_signs(PangoLayoutLine *line, double size);

/* ---- column_breaks.c ---- */

/* The page and the height that the placed boxes have reached. */
struct page_position {
    size_t page;
    double y;
};

/* Places the boxes that have no place yet, in `columns` columns, and moves `position` on. With
 * `last`, nothing follows them on their page. */
void boxes_place(struct box_list *boxes, const struct page_plan *plan, unsigned columns, bool last,
                 struct page_position *position);

#endif
