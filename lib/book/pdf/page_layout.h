/* A document laid out as pages of boxes, ready to be drawn. */
#ifndef BOOK_PDF_PAGE_LAYOUT_H
#define BOOK_PDF_PAGE_LAYOUT_H

#include "book/pdf/boxes.h"

/* How much the spaces round a figure may grow, as multiples of the size of the type. There is less
 * below it, where its own text is. */
#define STRETCH_ABOVE_FIGURE 2.4
#define STRETCH_BELOW_FIGURE 1.1

struct page_layout {
    gk_book *book;
    const struct page_plan *plan;
    struct box_list boxes;
    size_t pages;
    struct page_walk walk;         /* at the block that is being set */
    struct page_position position; /* how far the boxes have been placed */
    bool wide;                     /* the boxes not yet placed go across all the columns */
    size_t marker;                 /* the box after the last item's bullet, which shares its line */
    size_t section;                /* the level of the last heading's bookmark */
};

/* ---- page_layout.c ---- */

/* Fills and places the boxes. Only `book`, `plan` and what the boxes borrow have been set. */
gk_status lay_out_pages(struct page_layout *layout);
/* Places the boxes that have no place yet, and goes on to a new page unless this one is empty. */
void turn_page(struct page_layout *layout);
/* The name must last as long as the document. */
void add_bookmark_to(struct page_layout *layout, size_t box, const char *name, size_t level);
/* Adds the heading of a chapter, at the top of a page. `name` is the text of the words. */
void add_chapter_heading(struct page_layout *layout, struct words words, const char *name);

/* ---- page_fitting.c ---- */

/* Calls lay_out_pages() as often as is needed, and may lower the `figure_scale` of the layout's
 * plan. */
gk_status fit_pages(struct page_layout *layout, struct page_plan *plan);

/* ---- front_matter.c ---- */

void lay_out_title(struct page_layout *layout);
void lay_out_contents(struct page_layout *layout);

/* ---- figure_boxes.c and table_boxes.c ---- */

void lay_out_figures(struct page_layout *layout, const gk_part *block);
void lay_out_puzzles(struct page_layout *layout, const gk_part *block);
void lay_out_table(struct page_layout *layout, const gk_part *block);

#endif
