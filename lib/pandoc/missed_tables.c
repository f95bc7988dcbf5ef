/* pandoc's Markdown sees no table right under a line of text, and gives its bars as words of the
 * paragraph. In an article that is a table, so it is made one here. */
#include "base/chars.h"
#include "pandoc/pandoc.h"

/* Takes over the value and gives the list. If either is NULL or memory runs out, it frees both and
 * gives NULL. json_pack() fails on a NULL too, so one failure reaches the top. */
static json_t *append(json_t *list, json_t *value)
{
    if (json_array_append_new(list, value) == 0)
        return list;
    json_decref(list);
    return NULL;
}

static bool ends_line(const json_t *node)
{
    return node_is(node, "SoftBreak") || node_is(node, "LineBreak");
}

static size_t end_of_line(const json_t *words, size_t start)
{
    while (start < json_array_size(words) && !ends_line(json_array_get(words, start)))
        start++;
    return start;
}

/* Takes over the words, and makes a cell of them without the spaces at their ends. */
static json_t *make_cell(json_t *words)
{
    while (node_is_space(json_array_get(words, 0)))
        json_array_remove(words, 0);
    while (node_is_space(json_array_get(words, json_array_size(words) - 1)))
        json_array_remove(words, json_array_size(words) - 1);
    return json_pack("[[s[][]]{ss}ii[{ssso}]]", "", "t", "AlignDefault", 1, 1, "t", "Plain", "c",
                     words);
}

/* Cuts the line from `start` into cells at its bars. */
static json_t *make_row(const json_t *line, size_t start)
{
    json_t *cells = json_array(), *words = json_array();
    for (size_t i = start, end = end_of_line(line, start); i < end; i++) {
        json_t *node = json_array_get(line, i);
        const char *text = string_of(node_content(node));
        if (!node_is(node, "Str"))
            words = append(words, json_incref(node));
        for (const char *at = text; *at; at += *at == '|') {
            const size_t size = strcspn(at, "|");
            if (size)
                words = append(words, json_pack("{ssss%}", "t", "Str", "c", at, size));
            at += size;
            if (*at && !(i == start && at == text)) {
                cells = append(cells, make_cell(words));
                words = json_array();
            }
        }
    }
    if (!words || json_array_size(words))
        cells = append(cells, make_cell(words));
    else
        json_decref(words);
    return json_pack("[[s[][]]o]", "", cells);
}

/* Appends the line from `start` to `rule`, and tells whether it is such as "|---|--:|". By now
 * pandoc may have made dashes of its hyphens. */
static bool read_rule(const json_t *words, size_t start, gk_text *rule)
{
    gk_text_clear(rule);
    for (size_t i = start, end = end_of_line(words, start); i < end; i++)
        if (node_is(json_array_get(words, i), "Str"))
            text_put(rule, string_of(node_content(json_array_get(words, i))));
        else if (!node_is_space(json_array_get(words, i)))
            return false;
    const char *at = text_string(rule);
    size_t dashes = 0;
    for (; dash_size(at) || is_one_of(*at, "|:"); at += dash_size(at) ? dash_size(at) : 1)
        dashes += dash_size(at) > 0;
    return !*at && dashes && strchr(rule->data, '|');
}

static json_t *make_columns(const char *rule)
{
    json_t *columns = json_array();
    for (rule += *rule == '|'; *rule; rule += *rule == '|') {
        const size_t size = strcspn(rule, "|");
        const bool left = *rule == ':', right = size && rule[size - 1] == ':';
        const char *alignment = left && right ? "AlignCenter"
                                : right       ? "AlignRight"
                                : left        ? "AlignLeft"
                                              : "AlignDefault";
        columns = append(columns, json_pack("[{ss}{ss}]", "t", alignment, "t", "ColWidthDefault"));
        rule += size;
    }
    return columns;
}

/* `head` is where the line above the rule starts. */
static json_t *make_table(const json_t *words, size_t head, const char *rule)
{
    json_t *rows = json_array();
    size_t line = end_of_line(words, end_of_line(words, head) + 1) + 1;
    for (; line < json_array_size(words); line = end_of_line(words, line) + 1)
        rows = append(rows, make_row(words, line));
    return json_pack("{sss[[s[][]][n[]]o[[s[][]][o]][[[s[][]]i[]o]][[s[][]][]]]}", "t", "Table",
                     "c", "", make_columns(rule), "", make_row(words, head), "", 0, rows, "");
}

/* Cuts the table off the paragraph at this index, and puts it after that. */
static bool mend_paragraph(json_t *blocks, size_t index)
{
    json_t *words = node_content(json_array_get(blocks, index));
    gk_text rule = {0};
    size_t head = end_of_line(words, 0) + 1;
    while (head < json_array_size(words) && !read_rule(words, end_of_line(words, head) + 1, &rule))
        head = end_of_line(words, head) + 1;
    bool right = !rule.failed;
    if (right && head < json_array_size(words)) {
        right = json_array_insert_new(blocks, index + 1, make_table(words, head, rule.data)) == 0;
        while (json_array_size(words) >= head)
            json_array_remove(words, json_array_size(words) - 1);
    }
    text_release(&rule);
    return right;
}

bool mend_missed_tables(json_t *tree)
{
    if (json_is_object(tree))
        return mend_missed_tables(node_content(tree));
    bool right = true;
    for (size_t i = 0; right && i < json_array_size(tree); i++)
        right = (!node_is_paragraph(json_array_get(tree, i)) || mend_paragraph(tree, i)) &&
                mend_missed_tables(json_array_get(tree, i));
    return right;
}
