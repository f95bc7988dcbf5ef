/* Annotation: the commands in comments that the library itself acts on, and glyphs. */
#ifndef RECORD_COMMENT_H
#define RECORD_COMMENT_H

#include "base/chars.h"

/* A comment that starts with this stands for an SGF node without a move. A variation can replace it
 * as it would replace a move. */
#define NODE_COMMAND "[%node]"

static inline bool command_is(const gk_command *command, const char *name)
{
    return same_slice(command->name, command->name_size, name);
}

/* These tell whether a command, or any command in a comment, is setup, dead or territory. */
bool command_changes_play(const gk_command *command);
bool comment_changes_play(const char *comment);
/* Whether a setup or territory command lacks its closing bracket. */
bool comment_has_open_command(const char *comment);

/* Finds a command whose name is one typing mistake away from a known one. Gives the known name, or
 * NULL. */
const char *comment_misspelt_command(const char *comment, gk_command *command);

/* Gives the sign of the glyphs 1 to 6, which are "!" to "?!", and NULL for the others. */
const char *glyph_sign(unsigned glyph);
/* Reads one of those signs, a number such as $14, or a sign such as += that players type. Gives its
 * end, or NULL. */
const char *glyph_scan(const char *at, unsigned *glyph);

#endif
