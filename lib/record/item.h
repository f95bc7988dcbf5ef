/* One item of a record's body: a move, a comment, a glyph or a bracket. */
#ifndef RECORD_ITEM_H
#define RECORD_ITEM_H

#include "base/codes.h"
#include "base/text.h"

/* A place in a record's source. */
struct span {
    uint32_t at, size;
};

static inline gk_range span_range(struct span span)
{
    return (gk_range){span.at, span.size};
}

/* The kinds that an item can have besides those of gk_item_kind. The judge turns each legal move
 * into a GK_ITEM_MOVE, so a record without errors has none of these kinds. */
enum written_kind {
    ITEM_WRITTEN = GK_ITEM_UNREAD + 1, /* a move that has not been played */
    ITEM_WORD, /* text where a move belongs, which has not been read as one */
    ITEM_FAULT /* text that breaks its format's grammar */
};

enum item_flag {
    /* How it was written. The first four share a bit, since each is for another kind of item. */
    ITEM_TO_EOL = 1,      /* a comment typed after a semicolon */
    ITEM_NUMERIC = 1,     /* a glyph typed as a number */
    ITEM_OUR_MARKS = 1,   /* a move whose marks, such as +, came from the judge and need no check */
    ITEM_OUT_OF_STEP = 1, /* a '(' whose move number is not that of the move before it */
    ITEM_ABOVE = 2,       /* a comment typed above the header */
    ITEM_BELOW = 4,       /* a comment typed after the result */
    ITEM_NAMES_SIDE = 8,  /* a stone whose colour was written */
    /* What the judge made of it. */
    ITEM_PLAYED = 16,    /* it changes the position: a move, or a comment with commands */
    ITEM_NODE = 32,      /* a comment that is a step of its own */
    ITEM_UNREACHED = 64, /* its line of play has stopped, here or before */
    ITEM_AT_FAULT = 128, /* an error in this item stopped its line of play */
    ITEM_JUDGED = ITEM_PLAYED | ITEM_NODE | ITEM_UNREACHED | ITEM_AT_FAULT
};

/* What a reader found wrong with an ITEM_FAULT. The judge reports it once the line gets that far.
 */
struct fault {
    enum code code;
    const char *message, *hint; /* the hint may be NULL */
    bool is_move;               /* it counts as a move, so variations may replace it */
    bool is_urgent;             /* it hides other text, so it is reported even after an error */
};

/* Played items form a tree by their links. A link is an item's index plus one; 0 is the start. */
struct item {
    union {
        gk_move move;
        const char *comment;
        const char *word; /* NULL if it is the text at the item's place */
        const struct fault *fault;
        unsigned glyph;
        uint32_t close; /* of GK_ITEM_OPEN: the index of its GK_ITEM_CLOSE */
    };
    uint32_t at, size; /* its place; the size is 0 if a program added the item */
    uint32_t number;   /* the move number: corrected once played, else as written, or 0 */
    uint32_t link;     /* the last played item before this one, on its line */
    uint32_t ply;      /* the moves written up to here, itself included */
    uint16_t depth;
    uint8_t kind; /* gk_item_kind or enum written_kind */
    uint8_t flags;
};

static inline struct span item_span(const struct item *item)
{
    return (struct span){item->at, item->size};
}

/* Whether an item counts as a move, legal or not. */
static inline bool item_is_move(const struct item *item)
{
    return item->kind == GK_ITEM_MOVE || item->kind == ITEM_WRITTEN || item->kind == ITEM_WORD ||
           (item->kind == ITEM_FAULT && item->fault->is_move);
}

/* Whether an item is a "step": a move or a [%node] comment, which a variation can replace. */
static inline bool item_is_step(const struct item *item)
{
    return item_is_move(item) || item->flags & ITEM_NODE;
}

#endif
