/* The inside of gk_book. Records and articles are composed into one document, and a back end then
 * typesets that. */
#ifndef BOOK_BOOK_H
#define BOOK_BOOK_H

#include "book/document/document.h"

#include <gounki/draw.h>

enum book_format { BOOK_PDF, BOOK_HTML, BOOK_LATEX, BOOK_MARKDOWN };
enum solutions_place { SOLUTIONS_END, SOLUTIONS_NEXT_PAGE, SOLUTIONS_NONE };
enum side_lines { VARIATIONS_ALL, VARIATIONS_MARKED, VARIATIONS_NONE };

/* Variations deeper than this are indented no further. */
enum { DEEPEST_INDENT = 4 };

/* The outer margin is the right one on an odd page, and the left one on an even page. */
struct page_margins {
    double top, outer, bottom, inner;
};

/* The plies after which the main line's figures are to end, in order. */
struct figure_ends {
    const uint32_t *plies;
    size_t count;
};

struct gk_book {
    enum book_format to;
    struct style style;
    double paper_width, paper_height;
    struct page_margins margins;
    bool has_margins;
    double bleed;
    double font_size, diagram_width; /* or 0 */
    unsigned first_page;
    unsigned columns, every;    /* or 0 */
    struct puzzle_grid puzzles; /* or zeroes, for games */
    struct figure_ends figure_ends;
    enum side_lines variations;
    enum solutions_place solutions;
    bool title_page, chapters;
    bool contents, contents_chosen; /* the second tells whether an option set the first */
    gk_text title, author, date;
    /* These are set when the book is finished. The byline has the author and the date. */
    const char *printed_title, *printed_author, *printed_date, *byline;
    const gk_spelling *spelling;
    /* An article counts its own figures and those of its games together. */
    bool article;
    bool refused;      /* the article has an error, so only a part of it is here */
    struct map chosen; /* the options that the program set, which overrule an article's */
    /* Maps the bytes of each file beside the book to its name, so no picture is kept twice. */
    struct map attachments;
    gk_text attachment_stem; /* the start of those names, or empty */

    struct document document;
    size_t record_count;
    size_t game_number; /* for the next game of an article, or 0 */
    /* The language of the whole book is the chosen one, or else that of the first record. */
    const struct language *language;
    gk_text event, game; /* what all the records have in common, or empty */
    /* A web page holds each of these once, and its games refer to them by index. A fragment is the
     * SVG of one part of a scene, such as a stack, after its layer as a digit. A move is the JSON
     * of a LegalMove, which web/script/move_entry.js describes. */
    struct map fragments, moves;
    struct scene scene;
    struct warnings warnings;
};

/* ---- book_options.c ---- */

/* Like gk_book_set(), but may also be called after records have been added. */
gk_status book_set(gk_book *book, const char *option, const char *value, gk_text *why);

/* ---- book.c ---- */

/* Ends a page or a block of puzzles, with their solutions if those are to be on the next page. */
void book_end_puzzles(gk_book *book);

/* ---- attachments.c ---- */

/* Adds a file beside the book. Returns its name, which lasts as long as the book, or NULL if memory
 * ran out. */
const char *book_attach(gk_book *book, const gk_text *bytes);
/* Like book_attach(), but the caller gives a name that lasts as long as the book. */
const char *book_attach_as(gk_book *book, const gk_text *bytes, const char *name);
/* Appends a "data:" address that holds the bytes, to stand in for such a file. */
void append_data_address(const gk_text *bytes, const char *media_type, gk_text *out);

/* ---- web/steps.c ---- */

/* Fills in the `board` and the `steps` of a game. `extent` holds all the stones of its record. */
gk_status compose_steps(gk_book *book, struct book_game *game, struct outline *outline,
                        struct region extent);

/* ---- The back ends. Each appends the finished document as a whole file. ---- */

gk_status typeset_pdf(gk_book *book, gk_text *out, gk_text *why);
gk_status typeset_html(gk_book *book, gk_text *out);
gk_status typeset_latex(gk_book *book, gk_text *out, gk_text *why);
gk_status typeset_markdown(gk_book *book, gk_text *out, gk_text *why);

#endif
