/* The parts of gk_buffer_complete(). */
#ifndef BUFFER_COMPLETION_H
#define BUFFER_COMPLETION_H

#include "buffer/buffer.h"

struct completer {
    gk_buffer *buffer;
    size_t cursor;
    struct passage passage; /* the cursor's segment and the one before it */
    gk_range word;          /* what a completion replaces */
    gk_completion *list;
    size_t count;
    struct map labels; /* of those in the list */
};

/* Whether a character may be in a header's key or in the name of an option. */
static inline bool is_key_character(char c)
{
    return is_alnum(c) || c == '-';
}

/* ---- completion.c ---- */

/* Adds a completion with `suffix` after its text, unless one has the same label. The strings are
 * copied. */
void completer_add(struct completer *completer, gk_completion completion, const char *suffix);
/* Whether a text starts with the part of the word before the cursor, in any letter case. */
bool completer_agrees(const struct completer *completer, const char *text);

/* The first two of these tell whether the cursor is at a place for their kind of thing. */
bool complete_header(struct completer *completer); /* header_completion.c */
bool complete_option(struct completer *completer); /* option_completion.c */
void complete_move(struct completer *completer);   /* move_completion.c */

#endif
