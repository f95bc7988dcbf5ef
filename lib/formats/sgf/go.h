/* What the reader and the writer of Go's SGF agree on. */
#ifndef FORMATS_SGF_GO_H
#define FORMATS_SGF_GO_H

#include "formats/format.h"
#include "record/comment.h"
#include "rules/point.h"

/* The properties that are glyphs 1 to 6. */
static const char sgf_glyphs[][6] = {"TE[1]", "BM[1]", "TE[2]", "BM[2]", "IT[]", "DO[]"};

/* Whether the command stands for SGF properties. Any other stays in the text of a comment. */
static inline bool command_is_properties(const gk_command *command)
{
    return command_is(command, "sgf") || command_is(command, "setup") ||
           command_is(command, "territory") || command_is(command, "node");
}

/* A rectangle of points, with y from the bottom. */
struct sgf_points {
    int left, right, bottom, top;
};

/* Reads "aa" or "aa:cc". False if that is no point of this board. */
bool sgf_points(const struct sgf_tree *tree, struct span value, int columns, int rows,
                struct sgf_points *points);
/* The place of a coordinate letter, or -1. */
static inline int sgf_coordinate(char letter)
{
    return letter >= 'a' && letter <= 'z' ? letter - 'a'
           : is_upper(letter)             ? letter - 'A' + 26
                                          : -1;
}

/* Whether the property has a value that is not empty. */
bool sgf_has_points(const struct sgf_tree *tree, const struct sgf_property *property);

/* Reads the root's game information and stones. `taken` gets a flag for each of the root's
 * properties, set if the header has taken it. */
void sgf_read_root(struct reading *reading, gk_text *taken);

#endif
