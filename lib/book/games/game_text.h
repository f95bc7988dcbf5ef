/* From a record to blocks. Each function adds to the book's document, in its language. */
#ifndef BOOK_GAMES_GAME_TEXT_H
#define BOOK_GAMES_GAME_TEXT_H

#include "book/book.h"

/* ---- branches.c: which of a record's problems and side lines are set ---- */

/* Adds a node and what follows from it as one game or puzzle. */
gk_status compose_branch(gk_book *book, const struct outline *whole, size_t root);
/* Adds each problem of a collection, which is a branch that sets up its own stones. Any other
 * record is one problem. */
gk_status compose_problems(gk_book *book, struct outline *whole);

/* ---- game_text.c ---- */

/* Adds a game or, if the book has a grid of puzzles, a puzzle and its solution. */
gk_status compose_game(gk_book *book, struct outline *outline);
/* Adds the comments of a node that introduces some problems, before their solutions. */
void compose_preface(gk_book *book, struct outline *outline, size_t node);

/* ---- game_heading.c ---- */

/* Fills in a game's heading, players and details, and whether it is a puzzle. A game with no title
 * or players is named by its number. */
void compose_heading(gk_book *book, struct book_game *game, const struct outline *outline);
/* Appends how the game ended, such as "Black resigns", if the result alone does not tell it. With
 * `always`, a result that is no score is put in words as well. */
void describe_ending(const struct language *language, const gk_record *record, bool always,
                     gk_text *out);
/* Appends what a puzzle asks of the side to move. */
void describe_task(const struct language *language, const gk_record *record, gk_side side,
                   gk_text *out);

/* ---- comment_paragraphs.c ---- */

/* Appends the words of a comment, with single spaces between them and LF between paragraphs. */
void comment_paragraphs(const struct language *language, const char *comment, gk_text *out);

#endif
