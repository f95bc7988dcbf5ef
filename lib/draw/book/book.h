/* The inside of gk_book. Each record is composed into a chapter of paragraphs and figures, which
 * says nothing of fonts or pages; a back end then typesets all the chapters. */
#ifndef DRAW_BOOK_BOOK_H
#define DRAW_BOOK_BOOK_H

#include "base/map.h"
#include "draw/scene/scene.h"

#include <gounki/draw.h>

enum book_format { BOOK_PDF, BOOK_HTML, BOOK_LATEX };

/* Variations deeper than this are indented no further. */
enum { DEEPEST_INDENT = 4 };

/* A move with its number and glyphs, or a result. It is never split, and on the main line it is
 * bold. The rest of a paragraph is prose. */
struct span {
    size_t start, end; /* in the chapter's text */
    size_t node;       /* or NONE */
};

struct block {
    struct figure *figure; /* or NULL for a paragraph */
    size_t start, end;     /* in the chapter's text */
    size_t first_span, end_span;
    size_t depth;
    bool clings; /* it stays with the block before it */
};

struct chapter {
    gk_text heading; /* the title, or else the players */
    gk_text players; /* under a title */
    gk_text details; /* event, date and result */
    gk_text text;
    struct block *blocks;
    size_t block_count, block_capacity;
    struct span *spans;
    size_t span_count, span_capacity;
    struct figure puzzle; /* the start, in a book of puzzles */
    struct figure board;  /* for a web page: the end of the main line... */
    gk_text steps;        /* ...and what its script needs to show any other node, as JSON */
};

/* The distinct pieces of SVG that a web page's boards are made of. */
struct part_table {
    struct map parts; /* each starts with its layer, as a digit */
    size_t *seen;     /* for each, the serial number of the last scene that had it */
    size_t capacity, serial;
    gk_text markup; /* of the part that is being made */
};

struct gk_book {
    enum book_format to;
    struct style style;
    double paper_width, paper_height;
    double diagram_width;                  /* or 0 */
    unsigned columns, every;               /* or 0 */
    unsigned puzzles_across, puzzles_down; /* or 0 */
    gk_text title;
    const gk_spelling *spelling;

    struct chapter *chapters;
    size_t chapter_count, chapter_capacity;
    gk_text event, game; /* what all the records have in common, or empty */
    struct part_table parts;
    struct scene scene;
    struct warnings warnings;
};

/* The measures of a printed page, in points. */
struct page_plan {
    double width, height;
    double side, top, bottom; /* margins */
    double text_width, text_height;
    unsigned columns;
    double gutter, column_width;
    double type_size;
};

/* ---- page.c ---- */

/* GK_ERROR_ARGUMENT if the columns or the puzzles would be too small. */
gk_status plan_page(const gk_book *book, struct page_plan *plan, gk_text *why);
/* How wide to draw a figure in a column of this size. */
double figure_width(const gk_book *book, const struct figure *figure, double width, double height);
/* The same for a puzzle, which fills its room. */
double puzzle_width(const gk_book *book, const struct figure *figure, double width, double height);

/* ---- heading.c, compose.c, steps.c: from a record to a chapter ---- */

/* The result, as the header has it where that is a word such as Void. */
const char *result_words(const gk_record *record);
void compose_heading(struct chapter *chapter, const struct outline *outline, size_t number,
                     bool puzzle);
gk_status compose_chapter(gk_book *book, struct chapter *chapter, struct outline *outline);
gk_status compose_steps(gk_book *book, struct chapter *chapter, struct outline *outline,
                        struct region extent);
void chapter_release(struct chapter *chapter);
/* Appends the table as a JSON list. */
void parts_write(const struct part_table *table, gk_text *out);
void parts_release(struct part_table *table);

/* ---- The back ends ---- */

gk_status typeset_pdf(gk_book *book, const struct page_plan *plan, const char *title, gk_text *out,
                      gk_text *why);
gk_status typeset_html(gk_book *book, const char *title, gk_text *out);
gk_status typeset_latex(gk_book *book, const struct page_plan *plan, const char *title,
                        gk_text *out);

#endif
