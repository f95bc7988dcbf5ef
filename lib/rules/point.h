/* The move of every game that places stones on points, so that SGF can name one without knowing
 * the game. After the two bits of rules/game.h:
 *
 *   2  the move names its side; once played, only if it was out of turn
 *   3  a pass     4  it captures     5  written from the centre
 *   6  it is played though it retakes a ko or is suicide; once played, only if it does or is
 *   8-15 x, from the left     16-23 y, from the bottom     24-31, 32-39 the centre's x and y
 */
#ifndef RULES_POINT_H
#define RULES_POINT_H

#include "rules/game.h"

enum {
    POINT_NAMES_SIDE = 1 << 2,
    POINT_PASS = 1 << 3,
    POINT_CAPTURES = 1 << 4,
    POINT_FROM_CENTRE = 1 << 5,
    POINT_FORCED = 1 << 6,
    POINT_WRONG_SPELLING = 1 << 7, /* a point's name in a record that counts from the centre */
    POINT_PLACE = 0xFFFF << 8,
    /* The bits to compare in two played moves. They do not depend on the size of the board. */
    POINT_SPELLED =
        MOVE_VALID | MOVE_BY_BLACK | POINT_NAMES_SIDE | POINT_PASS | POINT_FORCED | POINT_PLACE,
    POINT_FAR = 255 /* any coordinate that is off every board */
};

static inline gk_move point_move(int x, int y)
{
    const unsigned column = x < 0 || x > POINT_FAR ? POINT_FAR : (unsigned)x;
    const unsigned row = y < 0 || y > POINT_FAR ? POINT_FAR : (unsigned)y;
    return MOVE_VALID | column << 8 | row << 16;
}

static inline gk_move point_by(gk_move move, gk_side side)
{
    return (move & ~(gk_move)MOVE_BY_BLACK) | POINT_NAMES_SIDE |
           (side == GK_BLACK ? MOVE_BY_BLACK : 0);
}

static inline int point_x(gk_move move)
{
    return (int)(move >> 8 & 0xFF);
}

static inline int point_y(gk_move move)
{
    return (int)(move >> 16 & 0xFF);
}

/* Columns run from A to Z without I, then from AA. Rows count from 1. */
const char *point_column_name(int x);
char *point_spell(int x, int y, char *out);
void point_put(gk_text *out, int x, int y);
const char *point_scan(const char *at, int *x, int *y);

/* Reads "19", "5:7" or "5x7", from 2 to MOST_LINES each way. */
bool point_parse_size(const char *text, int *columns, int *rows);

/* Walks the arguments of a command, such as "B:D4,Q16 W:C3". */
struct point_list {
    const char *at, *end;
    char label; /* the letter of the last label, such as B:, in upper case; or 0 */
};

enum point_item { POINT_LIST_END, POINT_LIST_POINT, POINT_LIST_TURN, POINT_LIST_WRONG };

/* POINT_LIST_TURN is "P:B" or "P:W", and sets x to that gk_side. After POINT_LIST_WRONG, `at` is
 * the text at fault. */
enum point_item point_list_next(struct point_list *list, int *x, int *y);

#endif
