/* The measures of pages, figures and text that need no font, which the back ends share. Lengths are
 * in points unless a comment says otherwise. */
#ifndef BOOK_LAYOUT_LAYOUT_H
#define BOOK_LAYOUT_LAYOUT_H

#include "book/book.h"

/* These are multiples of the size of the type. */
#define LEADING 1.32    /* from one line to the next */
#define BASELINE 0.98   /* from the top of a line */
#define SMALL 0.93      /* the type of captions, variations and tables */
#define CODE_SCALE 0.86 /* the type of code */
#define PIECE_DROP 0.17 /* how far a piece in the line hangs below the baseline */
#define CELL_GAP 0.9    /* between the columns of a table */

/* ---- page_plan.c ---- */

struct page_plan {
    double width, height; /* as trimmed */
    struct page_margins margins;
    double text_width, text_height;
    unsigned columns;
    double gutter, column_width;
    double type_size;
    double figure_scale; /* 1, unless smaller figures fill the pages better */
};

/* GK_ERROR_ARGUMENT if the columns or the puzzles would be too small. */
gk_status plan_page(const gk_book *book, struct page_plan *plan, gk_text *why);
/* Whether the puzzles have pages to themselves, with the solutions on the next. */
bool has_puzzle_pages(const gk_book *book);

/* Whether the block is a heading that starts a chapter, on a new page. */
bool starts_chapter(const gk_book *book, const gk_part *block);

/* ---- page_walk.c ---- */

/* An article's reader refuses quotes and lists that are nested nearly this deep. */
enum { MOST_OPEN_BLOCKS = 40 };

/* A walk through the blocks of a finished document, which works out the room that each has. */
struct page_walk {
    const gk_book *book;
    const struct page_plan *plan;
    const gk_part *block;
    const struct language *language;
    bool wide;             /* the block goes across all the columns */
    double left, width;    /* within the column; for a quote or a list, of what it holds */
    size_t indents, lists; /* how many open blocks are not games, and how many are lists */
    size_t depth;
    struct open_block {
        const gk_part *block;
        double left, width; /* the measures outside the block */
        size_t items;       /* how many items of a list have been reached */
    } open[MOST_OPEN_BLOCKS];
};

/* The walk starts before the first block. */
struct page_walk walk_begin(const gk_book *book, const struct page_plan *plan);
/* Moves to the next block, or gives false after the last. */
bool walk_next(struct page_walk *walk);
/* Returns the list that holds the current item. */
static inline const struct open_block *walk_list(const struct page_walk *walk)
{
    return &walk->open[walk->depth - 2];
}

/* ---- figure_sizes.c ---- */

/* How wide to draw a figure on its own in a column of this size. */
double figure_width(const gk_book *book, const struct figure *figure, double width, double height);
/* The size of a piece in a line of type. */
struct point piece_size(const struct figure *piece, double type_size);

/* How a row of figures or a grid of puzzles is laid out. */
struct row_plan {
    size_t across;
    double width;
    double slot, gap; /* the widths of one illustration's room, and of the space between two */
    double height;    /* of a column, or of a row on a page of puzzles */
    double scales[2]; /* points to a unit of the scene, for boards of cells and of lines */
    double type_size;
    double tallest; /* that a picture may be; or 0 if only `height` limits it */
};

/* Plans a row of figures, or a grid of puzzles that stands among text. */
struct row_plan plan_row(const gk_book *book, const struct page_plan *plan,
                         struct illustrations all, double width);
/* `height` is that of all the rows of a page. */
struct row_plan plan_grid(const gk_book *book, const struct page_plan *plan,
                          struct illustrations all, double width, double height);
struct point illustration_size(const struct illustration *illustration, const struct row_plan *row);

/* ---- text_widths.c ---- */

/* The widths that some words need: `least` for the longest word, and `most` for all on one line. */
struct width_range {
    double least, most;
};

/* These three give ems. */
struct width_range estimate_words(const struct document *document, struct words words);
struct width_range estimate_column(const struct document *document, const gk_part *table,
                                   size_t column);
/* The width of a table in which cells wider than `longest` are wrapped, with a gap for each column.
 */
double estimate_table(const struct document *document, const gk_part *table, double longest,
                      double gap);
/* Shares out a width among a table's columns, and sets the `most` of each to its share. Gives the
 * factor, at most 1, by which the type and the gaps must shrink. */
double share_width(struct width_range *columns, size_t count, double width, double gap);
/* The factor by which lines of code shrink to fit a width of `ems`. */
double code_shrink(struct words lines, double ems);

#endif
