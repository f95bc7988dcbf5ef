/* libgounki-draw: diagrams and booklets. See gounki-draw(3).
 *
 * The conventions of <gounki/gounki.h> hold here too. A switch takes "yes" or "no". PDF and PNG
 * hold NUL bytes, so take their length from gk_text_size(). A call that fails appends nothing.
 */
#ifndef GOUNKI_DRAW_H
#define GOUNKI_DRAW_H

#include <gounki/article.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Diagrams: one picture a position ---- */

/* It takes the options of gounki-diagram(1) without their dashes, and the switches color (for text)
 * and partial (draw what can be reached in a wrong record). One handle serves many records. */
typedef struct gk_diagram gk_diagram;

gk_diagram *gk_diagram_new(void);
void gk_diagram_free(gk_diagram *diagram);
gk_status gk_diagram_set(gk_diagram *diagram, const char *option, const char *value, gk_text *why);
void gk_diagram_use(gk_diagram *diagram, const gk_spelling *spelling); /* borrowed */
/* Picks the positions of a record that the options name. The record must last, unchanged, until
 * they are drawn. GK_ERROR_RECORD if it has an error or lacks one of them, unless that is partial.
 */
gk_status gk_diagram_open(gk_diagram *diagram, const gk_record *record, gk_text *why);
/* Picks one position, given as for gk_board_parse_figure(). A piece and the legend take NULL. */
gk_status gk_diagram_open_position(gk_diagram *diagram, const char *game, const char *position,
                                   gk_text *why);
/* Appends the next picture as a whole file, or all of them as one GIF. GK_END follows the last. */
gk_status gk_diagram_next(gk_diagram *diagram, gk_text *out, gk_text *why);
/* Takes the oldest warning, such as a missing glyph, or gives NULL. It is good until the next call
 * on this handle. */
const char *gk_diagram_warning(gk_diagram *diagram);

/* ---- Booklets: whole games, typeset ---- */

/* Options, all to be set before the first record: to (pdf, html, latex), paper, columns, every,
 * title, theme, font, diagram-size, puzzles, and the switches flip and coordinates. */
typedef struct gk_book gk_book;

gk_book *gk_book_new(void);
void gk_book_free(gk_book *book);
gk_status gk_book_set(gk_book *book, const char *option, const char *value, gk_text *why);
void gk_book_use(gk_book *book, const gk_spelling *spelling); /* borrowed */
/* Copies what it needs of the record. GK_ERROR_RECORD, with nothing added, if that has an error. */
gk_status gk_book_add(gk_book *book, const gk_record *record, gk_text *why);
/* Copies an article into an empty book. Its front matter gives the options that have not been set.
 * GK_ERROR_RECORD if it has an error or is given one here; the book then cannot be finished. */
gk_status gk_book_add_article(gk_book *book, gk_article *article, gk_text *why);
/* Appends the booklet, as a whole file. GK_ERROR_RECORD if no record was added. */
gk_status gk_book_finish(gk_book *book, gk_text *out, gk_text *why);
/* After that, gives the name and the bytes of each file that must go beside it, then NULL. The
 * option `attachments` is the start of their names. */
const char *gk_book_attachment(const gk_book *book, size_t index, const void **data, size_t *size);
const char *gk_book_warning(gk_book *book); /* as gk_diagram_warning() */

#ifdef __cplusplus
}
#endif

#endif
