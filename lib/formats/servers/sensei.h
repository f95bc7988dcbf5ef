/* What the reader and the writer of Sensei's Library diagrams share. */
#ifndef FORMATS_SERVERS_SENSEI_H
#define FORMATS_SERVERS_SENSEI_H

#include "formats/servers/server_game.h"

enum { SENSEI_MOVES = 10 };

static const char sensei_digits[] = "1234567890";

/* Each SGF mark, with its signs on a white stone, a black stone and an empty point. */
static const struct {
    char name[3], signs[4];
} sensei_marks[] = {{"CR", "WBC"}, {"SQ", "@#S"}, {"TR", "QYT"}, {"MA", "PZM"}};

struct sensei_diagram {
    struct piece lines, title;
    struct piece opening; /* its first $$ */
    gk_side first_side;
    int first_number, stated_size;
    int columns, rows;                      /* of the board */
    int left, top, width, height;           /* of the part that is shown */
    char signs[MOST_LINES][MOST_LINES];     /* of that part, by row from the top */
    struct server_move moves[SENSEI_MOVES]; /* in that part; one that is not shown has no source */
    const char *fault;                      /* what is wrong at `fault_place`, or NULL */
    struct piece fault_place;
};

/* Appends the marks and labels as [%sgf] commands. */
void sensei_put_marks(const struct sensei_diagram *diagram, gk_text *out);
/* Whether a part of the title, such as "7 at 1", would be read as a move. */
bool sensei_title_has_note(const char *title);

void sensei_write(struct writing *writing);

#endif
