/* What the reader and the writer of Go's SGF agree on. */
#ifndef FORMATS_SGF_GO_H
#define FORMATS_SGF_GO_H

#include "formats/format.h"
#include "record/comment.h"
#include "rules/point.h"

enum { SGF_USUAL_SIZE = 19 };

/* The properties that are glyphs 1 to 6. */
static const char sgf_glyphs[][6] = {"TE[1]", "BM[1]", "TE[2]", "BM[2]", "IT[]", "DO[]"};

/* The prefix of our private properties. A prefixed property holds a value that FF[4] does not allow
 * in the real property, or a value that would repeat the property in a node. */
#define SGF_PRIVATE "GK"
#define SGF_MORE_GLYPHS SGF_PRIVATE "NAG"

/* Whether the command stands for SGF properties. Any other stays in the text of a comment. */
static inline bool command_is_properties(const gk_command *command)
{
    return command_is(command, "sgf") || command_is(command, "setup") ||
           command_is(command, "territory") || command_is(command, "node");
}

/* The stones of a board, by row from the top and by column: 'b', 'W' or 0. */
struct stone_grid {
    char at[MOST_LINES][MOST_LINES];
};

/* A position to start from. */
struct go_start {
    int columns, rows;
    gk_side turn;
    struct span span; /* of the first text that set a stone up */
    struct stone_grid stones;
};

void go_derive_start(struct reading *reading, const struct go_start *start);

/* A rectangle of points, with y from the bottom. */
struct sgf_points {
    int left, right, bottom, top;
};

/* Reads "aa" or "aa:cc". False if that is no point of this board. */
bool sgf_points(const struct sgf_tree *tree, struct span value, int columns, int rows,
                struct sgf_points *points);
/* Counts the points of a rectangle. Returns false, and reports a limit, once the record's
 * rectangles cover too many points. */
bool sgf_afford(struct reading *reading, const struct sgf_points *points);
/* The place of a coordinate letter, or -1. */
static inline int sgf_coordinate(char letter)
{
    return letter >= 'a' && letter <= 'z' ? letter - 'a'
           : is_upper(letter)             ? letter - 'A' + 26
                                          : -1;
}

static inline char sgf_letter(int coordinate)
{
    return (char)(coordinate < 26 ? 'a' + coordinate : 'A' + coordinate - 26);
}

/* Whether the property has a value that is not empty. */
bool sgf_has_points(const struct sgf_property *property);

/* A repeated property is reported once in a record, since a program that writes one writes many. */
static inline bool sgf_first_repeat(struct sgf_tree *tree)
{
    return !tree->repeats++;
}

/* Reads the game information and the root's stones. `taken` gets a flag for each property up to the
 * last that the header has taken. */
void sgf_read_root(struct reading *reading, gk_text *taken);

/* Appends the standard form of a result such as "White wins by 2.5" or "흑 불계승". False, with
 * nothing appended, unless every word of it is understood. */
bool go_result_of_sentence(const char *sentence, gk_text *out);

/* ---- strict.c: what FF[4] asks of a writer ---- */

/* Appends game information. A value that FF[4] does not allow goes into a private property, and the
 * real property gets the part that is allowed. */
void sgf_put_information(gk_text *out, const char *name, const char *value);
/* Rewrites the properties from `start` on so that each stands once. */
void sgf_join_repeats(gk_text *out, size_t start);

#endif
