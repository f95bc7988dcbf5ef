/* The position string that all games share: ranks from the top, the side to move, the number. */
#ifndef RULES_POSITION_H
#define RULES_POSITION_H

#include "rules/game.h"

struct position {
    int columns, rows;
    gk_side turn;    /* GK_NOBODY if left out */
    uint32_t number; /* 1 if left out */
    bool allows_any; /* `?` is read as the letter of a cell */
};

/* Called for each occupied cell with its letters, without parentheses. `rank` counts from the top.
 * Gives false after saying why. */
typedef bool position_cell(void *user, int x, int rank, const char *letters, size_t size,
                           gk_text *why);

/* Reads a position. `columns` and `rows` say what size it must have, or are 0 for any. */
bool position_parse(const char *text, struct position *position, position_cell *cell, void *user,
                    gk_text *why);

/* Gives a cell's letters, or "" if it is empty. */
typedef const char *position_letters(const void *user, int x, int y);

void position_write(const struct position *position, position_letters *letters, const void *user,
                    gk_text *out);

#endif
