/* What the parts of the LaTeX back end share. */
#ifndef BOOK_LATEX_LATEX_H
#define BOOK_LATEX_LATEX_H

#include "book/layout/layout.h"

struct tex {
    gk_book *book;
    struct document *document;
    struct page_plan plan;
    gk_text *out;
    size_t line_start; /* in `out` */
    struct page_walk walk;
    bool in_columns;
    bool other_languages;    /* some text was not in English, which TeX starts with */
    bool after_marker;       /* nothing yet stands beside the last bullet */
    const char *hyphenation; /* the language that TeX is using, or NULL if that is not known */
};

/* ---- latex_text.c ---- */

void tex_string(struct tex *tex, const char *text);
/* Appends a string in braces. */
void tex_argument(struct tex *tex, const char *text);
void tex_words(struct tex *tex, struct words words);
void tex_code_line(struct tex *tex, const char *line);
/* Appends the name that hyperref is to know an anchor by, in braces. */
void tex_anchor(gk_text *out, const char *anchor);
void tex_figure(struct tex *tex, const struct figure *figure, double width);

/* ---- latex_blocks.c ---- */

void tex_figures(struct tex *tex, struct illustrations all);
void tex_puzzles(struct tex *tex, struct illustrations all);
void tex_table(struct tex *tex, const gk_part *block);

#endif
