/* One item of a record's moves: a move, a comment, a glyph or a bracket. */
#ifndef RECORD_ITEM_H
#define RECORD_ITEM_H

#include "base/text.h"

enum item_flag {
    ITEM_PLAYED = 1,  /* it changes the position: a move, or a comment with commands */
    ITEM_NODE = 2,    /* a comment that is a step of its own */
    ITEM_TO_EOL = 4,  /* a comment typed after a semicolon */
    ITEM_ABOVE = 8,   /* a comment typed above the header */
    ITEM_BELOW = 16,  /* a comment typed after the result */
    ITEM_NUMERIC = 32 /* a glyph typed as a number */
};

/* Played items form a tree by their links. A link is an item's index plus one; 0 is the start. */
struct item {
    union {
        gk_move move;
        const char *comment;
        unsigned glyph;
        uint32_t close;  /* of GK_ITEM_OPEN: the index of its GK_ITEM_CLOSE */
        uint32_t unread; /* how many bytes */
    };
    uint32_t at;
    uint32_t number; /* of a move */
    uint32_t link;   /* the last played item before this one, on its line */
    uint32_t ply;
    uint16_t depth;
    uint8_t kind; /* gk_item_kind */
    uint8_t flags;
};

#endif
