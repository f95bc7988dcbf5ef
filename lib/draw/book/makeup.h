/* A booklet made up into pages, ready to be drawn. */
#ifndef DRAW_BOOK_MAKEUP_H
#define DRAW_BOOK_MAKEUP_H

#include "draw/book/galley.h"

struct makeup {
    gk_book *book;
    const struct page_plan *plan;
    struct galley galley;
    size_t *headings;           /* one a chapter: the first box of its heading */
    size_t contents, solutions; /* the same for those headings, or NONE */
    size_t pages;
};

/* Fills and places the galley, whose fonts are set. `headings` is the caller's to free. */
gk_status make_up(struct makeup *makeup, const char *title);
/* Appends a chapter's heading, with its number in a booklet of several. */
void numbered_heading(const gk_book *book, size_t index, gk_text *out);

#endif
