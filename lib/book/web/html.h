/* What html.c and html_text.c share while they write a web page. */
#ifndef BOOK_WEB_HTML_H
#define BOOK_WEB_HTML_H

#include "book/layout/layout.h"

struct web_page {
    gk_book *book;
    struct document *document;
    gk_text *out;
    size_t game; /* the game that is being set, or NONE */
    bool in_solutions;
};

/* ---- html_text.c ---- */

/* Appends nothing if the content is empty. */
void html_element(gk_text *out, const char *open, const char *content, const char *close);
void html_words(struct web_page *page, struct words words);
void html_board(struct web_page *page, const struct figure *figure, double width);
void html_illustration(struct web_page *page, const struct illustration *illustration);
/* Sets any block but those that html.c does: games, puzzles, contents and solutions. */
void html_block(struct web_page *page, const gk_part *block);

#endif
