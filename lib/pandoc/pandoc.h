/* The pandoc filter. It works in three steps:
 *
 *   1. The text, the code and the pictures of pandoc's tree are written out as a plain article, and
 *      each node that may have to be replaced is noted as a slot, with its range in that text.
 *   2. That article is read and added to a book, exactly as gounki-book does it.
 *   3. The tree is written out again. Every part of the book knows its place in the article,
 *      so each slot is replaced by the parts that came from it.
 *
 * A function that takes the list `out` appends its nodes to that list. */
#ifndef PANDOC_PANDOC_H
#define PANDOC_PANDOC_H

#include "book/layout/layout.h"
#include "pandoc/pandoc_formats.h"
#include "pandoc/pandoc_nodes.h"

enum slot_kind { SLOT_SPAN, SLOT_BLOCK, SLOT_BREAK, SLOT_HEADING, SLOT_PICTURE, SLOT_MISSED_FENCE };

struct slot {
    enum slot_kind kind;
    const json_t *node;
    size_t start, end; /* its range in the article */
    /* The first and the last of the book's parts that came from it, or NULL. */
    const gk_part *first, *last;
};

struct pandoc_conversion {
    const gk_pandoc_job *job;
    const struct pandoc_format *format;
    gk_book *book;
    gk_article *article;
    json_t *root, *meta; /* the document, and its metadata */
    gk_text folder;      /* of the first source, with a slash after it; or empty */

    gk_text text; /* the article */
    struct slot *slots;
    size_t slot_capacity;
    struct map slot_nodes; /* gives the index of a slot by the address of its node */
    struct map ids;        /* all that the tree has */
    struct map slugs; /* the ids that gounki-book would give to the headings, each with its slot */

    gk_text *why;
    struct fonts *fonts;
    struct page_plan plan; /* of the page that pandoc is likely to use */
    size_t heading_level;  /* of the last heading that was written, or 0 */
    bool in_link;          /* so there can be no other link, and no footnote */
    bool loses_pictures;   /* pandoc would, in the node that is being written */
    unsigned half_points;  /* the size of the type in a table that Word must set small, or 0 */
    bool keeps_text;       /* as pandoc gave it, without the language's quotes and spaces */
    gk_status status;      /* the first failure */
};

static inline void keep_failure(struct pandoc_conversion *conversion, gk_status status)
{
    if (conversion->status == GK_OK)
        conversion->status = status;
}

/* Releases a text, and keeps its failure if it has one. */
static inline void finish_text(struct pandoc_conversion *conversion, gk_text *text)
{
    keep_failure(conversion, text_status(text));
    text_release(text);
}

static inline bool is_latex(const struct pandoc_conversion *conversion)
{
    return conversion->format->rows == ROWS_BY_LATEX;
}

/* Formats a string that lasts as long as the book. write_tree() checks for a failure. */
#define BOOK_STRING(conversion, ...) document_format(&(conversion)->book->document, __VA_ARGS__)

/* ---- pandoc_filter.c ---- */

/* The slot of a node, or NULL. */
const struct slot *slot_of(const struct pandoc_conversion *conversion, const json_t *node);
/* The slot that has a place of the article in its range, or NULL. */
struct slot *slot_at(const struct pandoc_conversion *conversion, size_t place);
/* The heading that gounki-book would take as the title, or NULL. */
const struct slot *title_heading(const struct pandoc_conversion *conversion);

/* ---- missed_tables.c ---- */

/* Makes a table of each one that pandoc took for a part of the paragraph above it. Gives false if
 * memory ran out. */
bool mend_missed_tables(json_t *tree);

/* ---- extract_article.c ---- */

/* Step 1: fills in `text`, the slots, `ids` and `slugs`. */
void extract_article(struct pandoc_conversion *conversion);

/* ---- pandoc_metadata.c ---- */

/* Appends the options among the metadata to the article, as its front matter. */
void extract_front_matter(struct pandoc_conversion *conversion);
/* Whether the metadata gives a value to one of our options. */
bool has_option(const struct pandoc_conversion *conversion, const char *name);
/* Writes the members of the metadata, with what pandoc needs to know of our options. */
void put_metadata(struct pandoc_conversion *conversion, struct node_list out);

/* ---- source_places.c ---- */

/* Moves the article's diagnostics to the source files. */
gk_status place_diagnostics(struct pandoc_conversion *conversion);

/* ---- rewrite_tree.c ---- */

/* Step 3: writes the whole document. */
void write_document(struct pandoc_conversion *conversion, gk_text *json);
/* Writes a value of the tree, with its slots replaced. `key` is as for gk_json_open(). */
void put_value(struct pandoc_conversion *conversion, struct node_list out, const char *key,
               const json_t *value);
/* The same for the elements of a list, without its brackets. */
void put_elements(struct pandoc_conversion *conversion, struct node_list out, const json_t *list);

/* ---- book_nodes.c ---- */

/* Writes a RawInline if the output is LaTeX, and else nothing. */
void put_tex(struct pandoc_conversion *conversion, struct node_list out, const char *tex);
/* The id that an anchor of the book has in the output. */
const char *id_of_anchor(struct pandoc_conversion *conversion, const char *anchor);
/* Starts a link to an id, and gives the list for its words, which then goes to end_link(). There
 * is no link if the id is empty, or within another link. */
struct node_list begin_link(const struct pandoc_conversion *conversion, struct node_list out,
                            const char *id);
void end_link(struct pandoc_conversion *conversion, struct node_list words, const char *id);
/* A number with at most `places` decimals, as a string that lasts as long as the book. */
const char *decimal_string(struct pandoc_conversion *conversion, double number, int places);
/* Writes a text as inline nodes. */
void put_book_text(struct pandoc_conversion *conversion, struct node_list out, const char *text);
/* Writes words as inline nodes. Only the flags of their style that are in `styles` count. */
void put_book_words(struct pandoc_conversion *conversion, struct node_list out, struct words words,
                    unsigned styles);
void put_page_break(struct pandoc_conversion *conversion, struct node_list out);
/* Writes the blocks that came from a slot. */
void put_book_blocks(struct pandoc_conversion *conversion, struct node_list out,
                     const struct slot *slot);
void put_contents(struct pandoc_conversion *conversion, struct node_list out);

/* ---- picture_nodes.c ---- */

void put_piece(struct pandoc_conversion *conversion, struct node_list out, const gk_part *word);
/* Writes the picture of a figure, `width` points wide. */
void put_board(struct pandoc_conversion *conversion, struct node_list out,
               const struct illustration *illustration, double width);
/* What the book made of one of the author's Image nodes, or NULL if it was left to pandoc. */
const struct illustration *photo_of(const struct pandoc_conversion *conversion,
                                    const json_t *image);
/* Writes such a node. Unless `width` is 0, that is its width in points. */
void put_photo(struct pandoc_conversion *conversion, struct node_list out, const json_t *image,
               double width, bool keeps_id);

/* ---- figure_nodes.c ---- */

/* Writes a row of figures or a grid of puzzles. */
void put_figures(struct pandoc_conversion *conversion, struct node_list out, const gk_part *block);
/* The Image of a block that pandoc takes for a figure with one picture and a caption, or NULL. */
const json_t *lone_picture(const json_t *block);
/* If a block holds only pictures that pandoc would not set as gounki-book does, this writes them
 * and gives true. */
bool put_photo_block(struct pandoc_conversion *conversion, struct node_list out,
                     const json_t *block);

#endif
