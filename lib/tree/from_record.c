/* Makes a tree from a record's flat list of items. */
#include "tree/tree.h"

#include <stdlib.h>

/* How far one line of play has been read. */
struct line_so_far {
    size_t node;   /* its latest node or, while it has none, the node that it branches from */
    size_t fork;   /* the node from which a variation that starts here branches */
    bool is_empty; /* it is a variation that has no node yet */
};

static gk_status add_node(gk_tree *tree, struct line_so_far *line, size_t item)
{
    const size_t parent = line->node, next = tree->nodes[parent].shown.next;
    size_t node;
    if (gk_tree_add(tree, parent, gk_item_move(tree->record, item), &node) != GK_OK)
        return GK_ERROR_MEMORY;
    tree->nodes[node].shown.item = item;
    tree->nodes[parent].shown.next = line->is_empty ? next : node;
    *line = (struct line_so_far){node, parent, false};
    return GK_OK;
}

static gk_status add_note(gk_tree *tree, size_t node, size_t item, const struct item *written)
{
    gk_note note = {(gk_item_kind)written->kind, NULL, item, GK_NONE};
    if (written->kind == GK_ITEM_COMMENT) {
        note.text = written->comment;
    } else {
        gk_text glyph = {0};
        if (gk_item_text(tree->record, item, NULL, &glyph) == GK_OK)
            note.text = arena_copy(&tree->texts, glyph.data, glyph.size);
        text_release(&glyph);
    }
    return tree_link_note(tree, node, tree->nodes[node].last_note, note);
}

/* Adds a move, a comment or a glyph to a line. */
static gk_status add_to_line(gk_tree *tree, struct line_so_far *line, size_t item)
{
    const struct item *written = &tree->record->items[record_index_of_judged(tree->record, item)];
    if ((line->is_empty || item_is_step(written)) && add_node(tree, line, item) != GK_OK)
        return GK_ERROR_MEMORY;
    tree->nodes[line->node].shown.last_item = item;
    return written->kind == GK_ITEM_MOVE ? GK_OK : add_note(tree, line->node, item, written);
}

static gk_status add_items(gk_tree *tree)
{
    const gk_record *record = tree->record;
    const size_t count = gk_record_items(record);
    struct line_so_far lines[VARIATION_LIMIT + 1] = {{0}}, *line = lines;
    tree->node_at_item = malloc((count + 1) * sizeof *tree->node_at_item);
    if (!tree->node_at_item || !ARRAY_ROOM(tree->nodes, tree->node_capacity, record->plies + 1))
        return GK_ERROR_MEMORY;
    gk_status status = GK_OK;
    for (size_t item = 0; status == GK_OK && item < count; item++) {
        const gk_item_kind kind = gk_item_type(record, item);
        if (kind == GK_ITEM_OPEN) {
            line[1] = (struct line_so_far){line->fork, line->fork, true};
            line++;
        } else if (kind == GK_ITEM_CLOSE) {
            line -= line > lines;
        } else if (kind != GK_ITEM_UNREAD) {
            status = add_to_line(tree, line, item);
        } else if (item_is_move(&record->items[record_index_of_judged(record, item)])) {
            /* The variations that follow replace the wrong move, which has no node. */
            line->fork = line->node;
        }
        tree->node_at_item[item] = line->node;
    }
    return status;
}

gk_status gk_tree_new(const gk_record *record, gk_tree **tree)
{
    size_t start;
    *tree = calloc(1, sizeof **tree);
    if (*tree)
        (*tree)->record = record;
    if (*tree && gk_tree_add(*tree, GK_NONE, 0, &start) == GK_OK &&
        (!record || add_items(*tree) == GK_OK))
        return GK_OK;
    gk_tree_free(*tree);
    *tree = NULL;
    return GK_ERROR_MEMORY;
}
