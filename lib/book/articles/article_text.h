/* Copies the parts of an article into a book, and on the way draws its figures and sets its games.
 */
#ifndef BOOK_ARTICLES_ARTICLE_TEXT_H
#define BOOK_ARTICLES_ARTICLE_TEXT_H

#include "book/book.h"

#include <gounki/article.h>

struct article_import {
    gk_book *book;
    struct document *document;
    gk_article *article;
    struct outline outline; /* of the latest game whose moves are in the prose */
    size_t game;            /* its index among the document's games */

    /* These map the address of each record that the article prints as a game to its number in the
     * book and, once it is set, to the number in its anchor. Both start at 1. */
    struct map game_numbers, game_anchors;
    size_t numbered;    /* how many of them have been set */
    bool numbers_games; /* their headings show their numbers */
    const char *link;   /* the article's string for the link that the document's words have */
    gk_text scratch, why;
};

/* Adds a diagnostic to the article. */
void import_flag(struct article_import *import, size_t place, gk_severity severity,
                 const char *message);
/* Tells whether the status is GK_OK. If not, flags `import->why` at a place, after the subject
 * unless that is NULL. */
bool import_check(struct article_import *import, gk_status status, size_t place,
                  const char *subject);
/* The document's copy of an id or of a link to one. An id such as game-1 gets a prefix, since the
 * book's own games and puzzles have those anchors. */
const char *import_anchor(struct article_import *import, const char *id);
/* Returns the part's last setting with this name, or NULL. */
const gk_setting *find_setting(const gk_part *part, const char *name);
/* Whether the article's reader has already applied this setting. */
bool was_read(const gk_setting *setting);

/* ---- article_figures.c ---- */

void import_figure(struct article_import *import, const gk_part *part);
void import_piece(struct article_import *import, const gk_part *part);
void import_picture(struct article_import *import, const gk_part *part);

/* ---- article_games.c ---- */

void import_move(struct article_import *import, const gk_part *part);
/* `last` is true for the last game of a block. */
void import_game(struct article_import *import, const gk_part *part, bool last);

/* ---- article_tables.c ---- */

/* Lists the games that will be printed, so that a table can cite those that come after it. */
void list_games(struct article_import *import);
/* Gives a record a number in one of the maps of games, unless it has one there. */
void number_record(struct article_import *import, struct map *games, const gk_record *record,
                   size_t number);
bool is_index(const gk_part *part);
void import_stats(struct article_import *import, const gk_part *part);
/* Once all games are set, gives the tables' citations their links. */
void link_citations(struct article_import *import);

#endif
