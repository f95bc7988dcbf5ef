/* The text of an article as md4c is given it: without comments and the texts of footnotes, and with
 * a blank line above each table. */
#ifndef ARTICLE_MARKDOWN_TEXT_H
#define ARTICLE_MARKDOWN_TEXT_H

#include "article/article.h"

#include <md4c.h>

enum { MARKDOWN_FLAGS = MD_FLAG_TABLES | MD_FLAG_NOHTML };

enum byte_kind { BYTE_MARKUP, BYTE_TEXT, BYTE_TABLE_TEXT, BYTE_CODE };

/* A zeroed struct is empty. */
struct markdown_text {
    struct excerpt source;
    uint8_t *kinds; /* the byte_kind of each byte of `source` */
    struct map note_labels;
    struct excerpt *notes; /* the text of each footnote, in the order of `note_labels` */
    size_t note_capacity;
};

/* ---- markdown_text.c ---- */

/* Fills `markdown` from the article's source, from the offset `start` on. Gives false if it cannot
 * be read. */
bool markdown_prepare(gk_article *article, uint32_t start, struct markdown_text *markdown);
void markdown_text_release(struct markdown_text *markdown);
/* Takes the text of the next footnote whose mark stands between the offsets `*from` and `end`, or
 * gives false. The caller releases the text. */
bool markdown_take_note(struct markdown_text *markdown, size_t *from, size_t end,
                        struct excerpt *note);

/* ---- links.c ---- */

/* Appends an address or the text after a fence, with its entities decoded. */
void decode_attribute(const MD_ATTRIBUTE *attribute, gk_text *out);
/* Replaces each "%20" and the like by its byte. */
void unescape_address(gk_text *address);
/* Whether the address is relative, or has a scheme that cannot run a program. */
bool address_is_safe(const char *address);

/* ---- extensions.c ---- */

void extensions_find(gk_article *article, const struct markdown_text *markdown);

#endif
