/* Reads and writes the nodes of pandoc's JSON. A node is {"t": TYPE, "c": CONTENT}, and attributes
 * are [ID, [CLASS...], [[KEY, VALUE]...]].
 *
 * The functions that read take NULL or any value, and give NULL or "" where it has another shape.
 */
#ifndef PANDOC_PANDOC_NODES_H
#define PANDOC_PANDOC_NODES_H

#include "base/text.h"

#include <jansson.h>

/* ---- Reading ---- */

const char *string_of(const json_t *value);
const char *node_type(const json_t *node);
bool node_is(const json_t *node, const char *type);
json_t *node_content(const json_t *node);
/* An element of a node whose content is a list. */
json_t *node_field(const json_t *node, size_t index);
/* Whether it is a Space or a SoftBreak. */
bool node_is_space(const json_t *node);
/* Whether it is a Para or a Plain. */
bool node_is_paragraph(const json_t *node);
/* Whether it is a RawBlock or a RawInline that is one comment of HTML. */
bool node_is_comment(const json_t *node);
/* The address of a Link or an Image. */
const char *node_address(const json_t *node);
/* These three are for a node whose first field is its attributes. node_id() also takes a Header. */
const char *node_id(const json_t *node);
bool node_has_class(const json_t *node, const char *name);
const char *node_attribute(const json_t *node, const char *key); /* NULL if it has none */
/* Appends the words of a node or a list, without footnotes. */
void append_plain_text(const json_t *value, gk_text *out);

/* ---- Writing ---- */

struct node_writer {
    gk_text *out;
    gk_text closers; /* the closing bracket of each list and object that is open */
};

/* A list or an object that is being written. Adding to it closes all that is open within it, so
 * nothing is closed by hand, and lists must be filled in the order in which they are written.
 * A function below that returns a node_list gives the new list that it has left to be filled. */
struct node_list {
    struct node_writer *writer;
    size_t depth;
};

/* Closes all that is open within the list, and gives the text to write its next value to. */
gk_text *resume_list(struct node_list list);
/* Adds a list or an object. `key` and `bracket` are as for gk_json_open(). */
struct node_list add_nested(struct node_list list, const char *key, char bracket);
struct node_list add_list(struct node_list list);
/* Adds a node without its content, and gives its object. */
struct node_list add_object(struct node_list list, const char *key, const char *type);
/* Adds a node whose content is a list. */
struct node_list add_node(struct node_list list, const char *type);
/* Adds a text as Str and Space nodes. */
void add_text_nodes(struct node_list list, const char *text, size_t size);
/* Adds a list of two strings, such as an attribute or the content of a RawBlock. It adds nothing
 * if `second` is NULL. */
void add_pair(struct node_list list, const char *first, const char *second);
/* Adds a RawBlock or a RawInline. */
void add_raw_node(struct node_list list, const char *type, const char *format, const char *text);
/* Adds attributes and gives their list of pairs. Several classes have spaces between. */
struct node_list add_attributes(struct node_list list, const char *id, const char *class);

/* Any of these may be NULL. */
struct node_attributes {
    const char *id, *class, *key, *value;
};

/* Adds a Div, a Span or a Link. */
struct node_list add_container(struct node_list list, const char *type,
                               struct node_attributes attributes);

/* Adds a Table, and gives its fields. The caller goes on with add_list() for the columns, add_row()
 * for the head, add_table_body(), and add_row() for the foot. The head and the body hold rows. */
struct node_list add_table(struct node_list list, const char *class);
struct node_list add_table_body(struct node_list table);
/* `alignment` is such as "AlignLeft". `share` is of the text's width, or 0 to leave it open. */
void add_column(struct node_list columns, const char *alignment, double share);
/* A row holds cells, and a cell holds blocks. */
struct node_list add_row(struct node_list rows);
struct node_list add_cell(struct node_list cells);

#endif
