/* SGF's grammar, which Go's files and Boardspace's share: a tree of nodes with properties. */
#ifndef FORMATS_SGF_TREE_H
#define FORMATS_SGF_TREE_H

#include "formats/sgf/skim.h"
#include "record/record.h"

struct reading;
struct writing;

struct sgf_property {
    uint32_t at;     /* of its name */
    uint32_t values; /* of its first bracket */
    uint32_t close;  /* of the bracket that closes its first value */
    uint32_t end;
    uint32_t id; /* see SGF_ID; 0 for a longer name */
};

#define SGF_ID(first, second) ((uint32_t)(first) | (uint32_t)(second) << 8)
/* The id of a move of Go that lacks its value or its ']'. It has no values. */
#define SGF_UNFINISHED_MOVE SGF_ID('?', '?')

/* Links are indices. Node 0 is the root, so as a link 0 is none. */
struct sgf_node {
    uint32_t first_property, property_end;
    uint32_t child, last_child, sibling;
    uint32_t at, end; /* the end is that of the branch that the node starts */
    /* If this is not 0, the node stands for all the text from `at` to here: a run of nodes that are
     * each one move, of which only the first has its property listed. */
    uint32_t run_end;
};

/* Steps over one node of such a run. */
static inline const char *sgf_after_move_node(const char *at)
{
    return UNLIKELY(at[6] == '\n') ? at + 7 : at + 6;
}

struct sgf_branch {
    uint32_t parent, first;
};

struct sgf_tree {
    const char *text; /* UTF-8, with TEXT_SLACK after it */
    uint32_t size;
    size_t repeats, expanded; /* properties given again, and points in rectangles, so far */
    struct sgf_node *nodes;
    struct sgf_property *properties;
    struct sgf_branch *branches;
    size_t node_count, node_capacity, property_count, property_capacity, branch_capacity;
};

/* Parses one tree into reading->tree, reporting what is wrong with its grammar. Gives its end. */
const char *sgf_parse(struct reading *reading, const char *at);
/* Parses the next tree, and reports the text round it. `end` is where all that ends. False if there
 * is no tree to go on with. */
bool sgf_load(struct reading *reading, const char **end);
void sgf_tree_release(struct sgf_tree *tree);

/* Gives each value of a property in turn, as it is written. Start with a zeroed span. */
bool sgf_next_value(const struct sgf_tree *tree, const struct sgf_property *property,
                    struct span *value);
/* Gives the value without its escapes, in the reading's scratch buffer. */
const char *sgf_text(struct reading *reading, struct span value);
/* Appends the name, without the lower-case letters that old files have in it. */
void sgf_put_name(const struct sgf_tree *tree, const struct sgf_property *property, gk_text *out);
const struct sgf_property *sgf_find(const struct sgf_tree *tree, uint32_t node, uint32_t id);

static inline struct span sgf_first_value(const struct sgf_property *property)
{
    return (struct span){property->values + 1, property->close - property->values - 1};
}

static inline struct span sgf_span(const struct sgf_property *property)
{
    return (struct span){property->at, property->end - property->at};
}

/* Appends text as SGF's SimpleText: line breaks and tabs are spaces, and none is at either end. */
void sgf_put_simple_text(gk_text *out, const char *text);
/* Appends text with SGF's escapes. */
void sgf_put_text(gk_text *out, const char *text, size_t size);
void sgf_put_property(gk_text *out, const char *name, const char *text);

void sgf_write(struct writing *writing);
void boardspace_write(struct writing *writing);

/* Reports that the record is of another game, by the name in its GM property. */
void sgf_refuse_game(struct reading *reading, const struct sgf_property *game, const char *wanted);

#endif
