/* Turns the parts of an article into the blocks of a book's document. */
#ifndef DRAW_ARTICLE_SETTER_H
#define DRAW_ARTICLE_SETTER_H

#include "draw/book/book.h"

#include <gounki/article.h>

struct setter {
    gk_book *book;
    struct document *document;
    gk_article *article;
    struct outline outline; /* of the game in prose that was last seen... */
    size_t chapter;         /* ...and its chapter */
    size_t first_plate, first_cell, across;
    gk_text scratch, why;
    bool failed; /* an allocation did */
};

/* Tells whether the status is GK_OK. If not, flags `setter->why` at a place, after the subject
 * unless that is NULL. */
bool setter_check(struct setter *setter, gk_status status, size_t place, const char *subject);
/* The last with that name, or NULL. */
const gk_setting *find_setting(const gk_part *part, const char *name);
/* Whether the article's reader has seen to a setting already. */
bool was_read(const gk_setting *setting);

/* ---- plates.c ---- */

void set_figure(struct setter *setter, const gk_part *part);
void set_piece(struct setter *setter, const gk_part *part);
void set_picture(struct setter *setter, const gk_part *part);

/* ---- games.c ---- */

void set_move(struct setter *setter, const gk_part *part);
void set_game(struct setter *setter, const gk_part *part, bool alone);
void set_stats(struct setter *setter, const gk_table *table);

#endif
