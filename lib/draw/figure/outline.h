/* The nodes of a record's tree, with what their comments ask of a diagram, and a board to visit
 * them. */
#ifndef DRAW_FIGURE_OUTLINE_H
#define DRAW_FIGURE_OUTLINE_H

#include "draw/figure/option_values.h"

#include <gounki/tree.h>

#define NONE GK_NONE
#define TO_THE_END ((size_t)UINT32_MAX) /* later than any ply */

enum node_flag {
    NODE_PROSE = 1,   /* a comment has words */
    NODE_DIAGRAM = 2, /* a comment asks for a diagram */
    NODE_BREAK = 4,   /* a numbered figure starts afresh here */
    NODE_OPENS = 8,   /* the first of a variation */
    NODE_FIGURE = 16  /* a comment gives options for its diagram */
};

/* How stones show their numbers, as SGF's PM asks. */
enum numerals { NUMERALS_WHOLE, NUMERALS_NONE, NUMERALS_WITHOUT_HUNDREDS };

/* A move with its comments, or comments alone. Nodes are in the record's order, the start first. */
struct node {
    size_t parent, next; /* nodes, or NONE; `next` stays in the same line of play */
    size_t move;         /* its item in the record, or NONE */
    gk_side side;        /* that plays the move, or GK_NOBODY */
    size_t last;         /* the last item of the record that belongs to the node, or NONE */
    size_t note;         /* the first of its comments and glyphs in the tree, or NONE */
    /* The comments that last held SGF's VW and DD on this line of play, or NULL. */
    const char *view, *dimming;
    enum numerals numerals;
    size_t ply;
    size_t depth;  /* how deeply it is nested in variations */
    size_t number; /* of its latest move: the ply, unless SGF's MN has set another */
    unsigned flags;
};

struct outline {
    const gk_record *record; /* NULL for a position on its own, which has only a start */
    gk_tree *tree;
    gk_board *board;
    const char *game; /* or NULL for the default */
    struct node *nodes;
    size_t count;
};

/* These three take a zeroed or released struct, which must be released even after a failure. */
gk_status outline_open(struct outline *outline, const gk_record *record, gk_text *why);
/* Also takes a record with errors. The outline then has the positions that can be reached. */
gk_status outline_open_partly(struct outline *outline, const gk_record *record, gk_text *why);
gk_status outline_open_position(struct outline *outline, const char *game, const char *position,
                                gk_text *why);
void outline_release(struct outline *outline);

/* Puts the board at the position after a node. */
gk_status outline_seek(struct outline *outline, size_t node);
/* Passes over the nodes after this one that have no move, and gives the last node before the next
 * move. */
size_t outline_last_before_move(const struct outline *outline, size_t node);
/* The node of the line's next move, or NONE. */
size_t outline_next_move(const struct outline *outline, size_t node);
/* The node at a ply with a name such as "last", "12w" or "12w/1/14b". */
gk_status outline_find(const struct outline *outline, const char *name, size_t *node, gk_text *why);
/* Follows the line of play from `node`, and gives its last node that is no later than `ply`. */
size_t outline_follow(const struct outline *outline, size_t node, size_t ply);
/* These move to a node's next comment or glyph, or give false. The note starts as NULL. */
bool next_comment(const struct outline *outline, size_t node, const gk_note **comment);
bool next_glyph(const struct outline *outline, size_t node, const gk_note **glyph);
bool node_has_glyph(const struct outline *outline, size_t node, const char *sign);

/* Walks the commands in the comments of a node. Start from `{.node = node}`. */
struct command_walk {
    size_t node;
    const gk_note *comment;
    gk_command command;
};

bool outline_command(const struct outline *outline, struct command_walk *walk);
bool command_is(const gk_command *command, const char *name);
/* Whether the command is [%sgf ...] with this SGF property. */
bool command_is_sgf(const gk_command *command, const char *property);
/* Reads the command's next bracketed value and removes its escapes. `*cursor` starts at the
 * command's arguments. */
bool command_next_value(const gk_command *command, const char **cursor, gk_text *value);
/* If the command is SGF's GB, GW, DM or UC, gives the key of the phrase for that judgement, and
 * else NULL. `side` is set to the side that is better off. */
const char *command_judgement(const gk_command *command, gk_side *side);
/* Whether the command is SGF's game comment (GC) or node name (N), and is not empty. */
bool command_has_words(const gk_command *command);

#endif
