/* Reads and writes the nodes of pandoc's JSON. */
#include "pandoc/pandoc_nodes.h"

#include "base/chars.h"
#include "base/escape.h"

/* ---- Reading ---- */

const char *string_of(const json_t *value)
{
    const char *string = json_string_value(value);
    return string ? string : "";
}

const char *node_type(const json_t *node)
{
    return string_of(json_object_get(node, "t"));
}

bool node_is(const json_t *node, const char *type)
{
    return same(node_type(node), type);
}

json_t *node_content(const json_t *node)
{
    return json_object_get(node, "c");
}

json_t *node_field(const json_t *node, size_t index)
{
    return json_array_get(node_content(node), index);
}

bool node_is_space(const json_t *node)
{
    return node_is(node, "Space") || node_is(node, "SoftBreak");
}

bool node_is_paragraph(const json_t *node)
{
    return node_is(node, "Para") || node_is(node, "Plain");
}

bool node_is_comment(const json_t *node)
{
    if (!node_is(node, "RawBlock") && !node_is(node, "RawInline"))
        return false;
    const char *const text = skip_blanks(string_of(node_field(node, 1)));
    const char *const close = starts_with(text, "<!--") ? strstr(text, "-->") : NULL;
    return close && !*skip_blanks(close + strlen("-->"));
}

const char *node_address(const json_t *node)
{
    return string_of(json_array_get(node_field(node, 2), 0));
}

const char *node_id(const json_t *node)
{
    return string_of(json_array_get(node_field(node, node_is(node, "Header") ? 1 : 0), 0));
}

bool node_has_class(const json_t *node, const char *name)
{
    const json_t *classes = json_array_get(node_field(node, 0), 1);
    for (size_t i = 0; i < json_array_size(classes); i++)
        if (same(string_of(json_array_get(classes, i)), name))
            return true;
    return false;
}

const char *node_attribute(const json_t *node, const char *key)
{
    const json_t *pairs = json_array_get(node_field(node, 0), 2);
    for (size_t i = 0; i < json_array_size(pairs); i++)
        if (same(string_of(json_array_get(json_array_get(pairs, i), 0)), key))
            return string_of(json_array_get(json_array_get(pairs, i), 1));
    return NULL;
}

void append_plain_text(const json_t *value, gk_text *out)
{
    if (node_is(value, "Str") || node_is(value, "MetaString"))
        text_put(out, string_of(node_content(value)));
    else if (node_is(value, "Code") || node_is(value, "Math"))
        text_put(out, string_of(node_field(value, 1)));
    else if (node_is_space(value) || node_is(value, "LineBreak"))
        text_char(out, ' ');
    else if (json_is_object(value) && !node_is(value, "Note"))
        append_plain_text(node_content(value), out);
    for (size_t i = 0; i < json_array_size(value); i++)
        append_plain_text(json_array_get(value, i), out);
}

/* ---- Writing ---- */

gk_text *resume_list(struct node_list list)
{
    gk_text *closers = &list.writer->closers;
    for (; closers->size > list.depth; closers->size--)
        gk_json_close(list.writer->out, closers->data[closers->size - 1]);
    return list.writer->out;
}

struct node_list add_nested(struct node_list list, const char *key, char bracket)
{
    gk_json_open(resume_list(list), key, bracket);
    text_char(&list.writer->closers, bracket == '[' ? ']' : '}');
    return (struct node_list){list.writer, list.depth + 1};
}

struct node_list add_list(struct node_list list)
{
    return add_nested(list, NULL, '[');
}

struct node_list add_object(struct node_list list, const char *key, const char *type)
{
    const struct node_list object = add_nested(list, key, '{');
    gk_json_string(resume_list(object), "t", type);
    return object;
}

struct node_list add_node(struct node_list list, const char *type)
{
    return add_nested(add_object(list, NULL, type), "c", '[');
}

static void add_slice(struct node_list list, const char *key, const char *text, size_t size)
{
    gk_json_raw(resume_list(list), key, "");
    escape_json_slice(list.writer->out, text, size);
}

void add_text_nodes(struct node_list list, const char *text, size_t size)
{
    for (const char *const end = text + size; text < end;) {
        const char *const space = memchr(text, ' ', (size_t)(end - text));
        const char *const word_end = space ? space : end;
        if (word_end > text)
            add_slice(add_object(list, NULL, "Str"), "c", text, (size_t)(word_end - text));
        if (space)
            add_object(list, NULL, "Space");
        text = space ? space + 1 : end;
    }
}

void add_pair(struct node_list list, const char *first, const char *second)
{
    if (!second)
        return;
    gk_text *out = resume_list(add_list(list));
    gk_json_string(out, NULL, first);
    gk_json_string(out, NULL, second);
}

void add_raw_node(struct node_list list, const char *type, const char *format, const char *text)
{
    gk_text *out = resume_list(add_node(list, type));
    gk_json_string(out, NULL, format);
    gk_json_string(out, NULL, text);
}

struct node_list add_attributes(struct node_list list, const char *id, const char *class)
{
    const struct node_list attributes = add_list(list);
    gk_json_string(resume_list(attributes), NULL, id ? id : "");
    const struct node_list classes = add_list(attributes);
    for (const char *at = class; at && *at; at = skip_spaces(at + strcspn(at, " ")))
        add_slice(classes, NULL, at, strcspn(at, " "));
    return add_list(attributes);
}

struct node_list add_container(struct node_list list, const char *type,
                               struct node_attributes attributes)
{
    const struct node_list fields = add_node(list, type);
    add_pair(add_attributes(fields, attributes.id, attributes.class), attributes.key,
             attributes.value);
    return add_list(fields);
}

struct node_list add_table(struct node_list list, const char *class)
{
    const struct node_list table = add_node(list, "Table");
    add_attributes(table, NULL, class);
    const struct node_list caption = add_list(table);
    gk_json_string(resume_list(caption), NULL, NULL); /* its short form */
    add_list(caption);
    return table;
}

struct node_list add_table_body(struct node_list table)
{
    const struct node_list body = add_list(add_list(table));
    add_attributes(body, NULL, NULL);
    gk_json_count(resume_list(body), NULL, 0); /* how many columns hold headings */
    add_list(body);                            /* the body's own head */
    return add_list(body);
}

void add_column(struct node_list columns, const char *alignment, double share)
{
    const struct node_list column = add_list(columns);
    add_object(column, NULL, alignment);
    if (share > 0)
        gk_json_decimal(resume_list(add_object(column, NULL, "ColWidth")), "c", share, 4);
    else
        add_object(column, NULL, "ColWidthDefault");
}

struct node_list add_row(struct node_list rows)
{
    const struct node_list row = add_list(rows);
    add_attributes(row, NULL, NULL);
    return add_list(row);
}

struct node_list add_cell(struct node_list cells)
{
    const struct node_list cell = add_list(cells);
    add_attributes(cell, NULL, NULL);
    add_object(cell, NULL, "AlignDefault");
    gk_json_count(resume_list(cell), NULL, 1); /* how many rows it spans */
    gk_json_count(resume_list(cell), NULL, 1); /* and how many columns */
    return add_list(cell);
}
