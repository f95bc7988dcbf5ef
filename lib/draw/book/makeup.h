/* A document made up into pages, ready to be drawn. */
#ifndef DRAW_BOOK_MAKEUP_H
#define DRAW_BOOK_MAKEUP_H

#include "draw/book/galley.h"

struct makeup {
    gk_book *book;
    const struct page_plan *plan;
    struct galley galley;
    size_t *headings; /* one a chapter: the first box of its heading */
    size_t pages;

    /* Where the next block goes. */
    struct position position;
    bool wide;          /* across all the columns */
    double left, width; /* within its column */
};

/* makeup.c: fills and places the galley, whose fonts are set. `headings` is the caller's to free.
 */
gk_status make_up(struct makeup *makeup, const char *title);
void set_runs(struct makeup *makeup, struct range runs, const struct setting *setting);
/* Marks a box as the place of a chapter's anchor, whose name starts with `kind`. */
void anchor_chapter(struct makeup *makeup, size_t box, const char *kind, size_t chapter);
const char *link_to_chapter(struct makeup *makeup, const char *kind, size_t chapter);
void turn_page(struct makeup *makeup);

/* plates.c */
void make_up_figures(struct makeup *makeup, const struct block *block);
void make_up_puzzles(struct makeup *makeup, const struct block *block);

/* table.c */
void make_up_table(struct makeup *makeup, const struct block *block);

#endif
