/* Merges the trees of several copies of a game. A main line is matched only with the main line, so
 * a variation that repeats its move stays a variation.
 *
 * A "step" is a node with a move or a [%node] comment. An "introduction" is the node of the
 * comments that open a variation before its first step. Variations are matched by their first
 * steps. */
#include "edit/merged_moves.h"

#include "record/comment.h"
#include "rules/point.h"
#include "tree/tree.h"

#include <stdlib.h>

enum { BYTES_OF_A_STEP = 16 };

/* What a step is matched by. */
struct step {
    gk_move move;
    uint64_t setup; /* a hash of the stones that its comments and its introduction set up */
    /* A step with no move is known by a hash of its comments, and by the move that follows it. */
    uint64_t comments;
    gk_move next_move;
    bool is_node;  /* it is a [%node] comment */
    uint32_t copy; /* the last copy that had it */
};

static bool is_node_comment(const gk_tree *tree, const gk_node *node)
{
    return !node->move && node->parent != GK_NONE && node->note != GK_NONE &&
           starts_with(gk_tree_note(tree, node->note)->text, NODE_COMMAND);
}

static bool is_introduction(const gk_tree *tree, size_t index)
{
    const gk_node *node = gk_tree_node(tree, index);
    return index && !node->move && node->next != GK_NONE && !is_node_comment(tree, node);
}

static uint64_t hash_setup(const gk_tree *tree, size_t node, uint64_t hash)
{
    for (const gk_note *note = gk_tree_note(tree, gk_tree_node(tree, node)->note); note;
         note = gk_tree_note(tree, note->next))
        for (gk_command command = {.end = note->text}; gk_comment_command(command.end, &command);)
            if (command_is(&command, "setup"))
                hash = hash_bytes(command.arguments, command.arguments_size, hash);
    return hash;
}

/* A node's move, whether or not its colour was written. */
static gk_move plain_move(const gk_tree *tree, size_t index)
{
    const gk_move ignored = tree->record->game->point_moves ? POINT_NAMES_SIDE : 0;
    return gk_tree_node(tree, index)->move & ~ignored;
}

static struct step describe(const struct merged_moves *merged, size_t index)
{
    const gk_tree *tree = merged->copy;
    const gk_node *node = gk_tree_node(tree, index);
    struct step step = {plain_move(tree, index), .is_node = is_node_comment(tree, node),
                        .copy = merged->copies};
    if (index && tree->record->holds & HOLDS_COMMANDS)
        step.setup = hash_setup(
            tree, index,
            is_introduction(tree, node->parent) ? 2 * hash_setup(tree, node->parent, 0) : 0);
    if (node->move)
        return step;
    step.next_move = node->next == GK_NONE ? 0 : gk_tree_node(tree, node->next)->move;
    for (const gk_note *note = gk_tree_note(tree, node->note); note;
         note = gk_tree_note(tree, note->next))
        step.comments = hash_bytes(note->text, strlen(note->text), step.comments);
    return step;
}

/* Enters a key in `notes`, and tells whether it is new. */
static bool enter_key(struct merged_moves *merged, const void *key, size_t size)
{
    const size_t known = merged->notes.count;
    merged->failed |= merged->name.failed || map_add(&merged->notes, key, size) == MAP_NONE;
    return merged->notes.count > known;
}

/* Enters a text among the notes of a node, and tells whether it is new there. Texts that differ
 * only in their blanks are the same. */
static bool enter_text(struct merged_moves *merged, size_t node, const char *at, const char *end)
{
    gk_text *name = &merged->name;
    text_cut(name, 0);
    text_add(name, (const char *)&node, sizeof node);
    while (at < end && (at = skip_blanks(at)) < end) {
        text_char(name, ' ');
        for (; at < end && skip_blanks(at) == at; at++)
            text_char(name, *at);
    }
    return enter_key(merged, text_string(name), name->size);
}

/* SGF joins the comments of a move as the lines of one, so a comment is not new if all its lines
 * are known. */
static bool enter_comment(struct merged_moves *merged, size_t node, const char *comment)
{
    const char *const start = skip_blanks(comment), *const end = trim_end(start, strchr(start, 0));
    if (start >= end || !enter_text(merged, node, start, end))
        return false;
    bool is_new = line_end(start, end) == end;
    for (const char *at = is_new ? end : start; (at = skip_blanks(at)) < end;
         at = line_end(at, end))
        is_new |= enter_text(merged, node, at, line_end(at, end));
    return is_new;
}

static void add_note(struct merged_moves *merged, size_t node, gk_item_kind kind, const char *text)
{
    merged->failed |= gk_tree_add_note(merged->tree, node, kind, text) != GK_OK;
    merged->added += strlen(text) + BYTES_OF_A_STEP;
}

void merged_moves_preface(struct merged_moves *merged, const char *comment)
{
    if (!merged->failed && enter_comment(merged, 0, comment))
        add_note(merged, 0, GK_ITEM_COMMENT, comment);
}

static bool enter_glyph(struct merged_moves *merged, size_t node, const char *text)
{
    unsigned glyph = 0;
    glyph_scan(text, &glyph);
    /* This key cannot equal a comment's key, in which a space follows the node. */
    const size_t name[] = {node, 0, glyph};
    return enter_key(merged, name, sizeof name);
}

/* Copies to `node` of the merged tree those notes of the copy's node `from` that it lacks. */
static void add_notes(struct merged_moves *merged, size_t from, size_t node)
{
    const gk_node *source = gk_tree_node(merged->copy, from);
    for (size_t at = source->note; at != GK_NONE; at = gk_tree_note(merged->copy, at)->next) {
        const gk_note *note = gk_tree_note(merged->copy, at);
        const bool starts_step = at == source->note && is_node_comment(merged->copy, source);
        const char *text =
            starts_step ? skip_spaces(note->text + strlen(NODE_COMMAND)) : note->text;
        const bool is_new =
            (note->kind == GK_ITEM_GLYPH ? enter_glyph : enter_comment)(merged, node, text);
        if (starts_step && gk_tree_node(merged->tree, node)->note == GK_NONE)
            add_note(merged, node, note->kind, note->text);
        else if (is_new && merged->copy != merged->tree)
            add_note(merged, node, note->kind, text);
    }
    merged->steps[node].copy = merged->copies;
}

/* Stores the step of a new node. Gives the node, or GK_NONE if `status` says that adding it failed.
 */
static size_t keep_step(struct merged_moves *merged, gk_status status, size_t node,
                        struct step step)
{
    merged->failed |=
        status != GK_OK || !ARRAY_ROOM(merged->steps, merged->step_capacity, node + 1);
    if (merged->failed)
        return GK_NONE;
    merged->steps[node] = step;
    merged->added += BYTES_OF_A_STEP;
    return node;
}

void merged_moves_begin(struct merged_moves *merged, const gk_record *first)
{
    gk_tree_free(merged->tree);
    map_clear(&merged->notes);
    gk_text_clear(&merged->name);
    merged->copies = 0;
    merged->failed = gk_tree_new(first, &merged->tree) != GK_OK;
    merged->copy = merged->tree;
    for (size_t node = 0; !merged->failed && node < gk_tree_size(merged->tree); node++)
        if (keep_step(merged, GK_OK, node, describe(merged, node)) == node)
            add_notes(merged, node, node);
    merged->added = 0;
}

void merged_moves_release(struct merged_moves *merged)
{
    gk_tree_free(merged->tree);
    free(merged->steps);
    map_release(&merged->notes);
    text_release(&merged->name);
}

/* The node that matches a step best, among those that have been tried. */
struct best_match {
    size_t node;
    int likeness; /* 0 for none, and 2 for an exact match */
};

/* Two steps of one copy that have no move are never the same step. */
static void try_node(const struct merged_moves *merged, size_t node, const struct step *step,
                     struct best_match *best)
{
    const struct step *old = &merged->steps[node];
    if (old->move != step->move || old->setup != step->setup || old->is_node != step->is_node)
        return;
    const int likeness = step->move                ? 2
                         : old->copy == step->copy ? 0
                                                   : (old->comments == step->comments) +
                                                         (old->next_move == step->next_move);
    if (likeness > best->likeness)
        *best = (struct best_match){node, likeness};
}

static void try_children(const struct merged_moves *merged, size_t parent, size_t main_child,
                         const struct step *step, struct best_match *best)
{
    for (size_t child = gk_tree_node(merged->tree, parent)->child; child != GK_NONE;
         child = gk_tree_node(merged->tree, child)->sibling)
        if (is_introduction(merged->tree, child))
            try_children(merged, child, GK_NONE, step, best);
        else if (child != main_child)
            try_node(merged, child, step, best);
}

/* Finds a step of the copy among the children of `parent` other than `main_child`, or adds it. */
static size_t place_in_variation(struct merged_moves *merged, size_t from, size_t parent,
                                 size_t main_child)
{
    const struct step step = describe(merged, from);
    struct best_match best = {0};
    try_children(merged, parent, main_child, &step, &best);
    if (best.likeness)
        return best.node;
    const gk_status status =
        gk_tree_add(merged->tree, parent, gk_tree_node(merged->copy, from)->move, &best.node);
    return keep_step(merged, status, best.node, step);
}

/* Finds a step of the copy on the main line after `last`. Copies may differ in the steps between
 * two moves, so a step with no move can be added. GK_NONE if the main line has another move. */
static size_t place_on_main_line(struct merged_moves *merged, size_t from, size_t last)
{
    const gk_move move = plain_move(merged->copy, from);
    size_t next = gk_tree_node(merged->tree, last)->next;
    if (move) {
        while (next != GK_NONE && !merged->steps[next].move)
            next = gk_tree_node(merged->tree, next)->next;
        return next != GK_NONE && merged->steps[next].move == move ? next : GK_NONE;
    }
    const struct step step = describe(merged, from);
    struct best_match best = {0};
    for (; next != GK_NONE && !merged->steps[next].move;
         next = gk_tree_node(merged->tree, next)->next)
        try_node(merged, last = next, &step, &best);
    if (best.likeness)
        return best.node;
    const gk_status status = gk_tree_insert(merged->tree, last, &best.node);
    return keep_step(merged, status, best.node, step);
}

/* The node for the comments that come before a step. It is made if the step opens a variation. */
static size_t node_before(struct merged_moves *merged, size_t node)
{
    const size_t parent = gk_tree_node(merged->tree, node)->parent;
    size_t added = 0;
    if (gk_tree_node(merged->tree, parent)->next == node)
        return parent;
    const gk_status status = tree_insert_above(merged->tree, node, &added);
    return keep_step(merged, status, added, (struct step){0});
}

static bool add_line(struct merged_moves *merged, size_t from, size_t node, bool is_main);

/* Adds each variation that starts at the copy's node `fork`, as a child of `parent`. */
static void add_variations(struct merged_moves *merged, size_t fork, size_t parent,
                           size_t main_child)
{
    const gk_node *source = gk_tree_node(merged->copy, fork);
    for (size_t child = source->child; child != GK_NONE && !merged->failed;
         child = gk_tree_node(merged->copy, child)->sibling) {
        if (child == source->next)
            continue;
        const bool is_introduced = is_introduction(merged->copy, child);
        const size_t first = is_introduced ? gk_tree_node(merged->copy, child)->next : child;
        const size_t node = place_in_variation(merged, first, parent, main_child);
        if (node == GK_NONE)
            return;
        add_line(merged, first, node, false);
        const size_t before = is_introduced ? node_before(merged, node) : GK_NONE;
        if (before != GK_NONE) {
            add_notes(merged, child, before);
            add_variations(merged, child, parent, main_child);
        }
    }
}

/* Adds all that follows the copy's node `from`, whose match is `node`. The recursion is as deep
 * as the variations are. */
static bool add_line(struct merged_moves *merged, size_t from, size_t node, bool is_main)
{
    add_notes(merged, from, node);
    for (;;) {
        const size_t next = gk_tree_node(merged->copy, from)->next;
        if (next == GK_NONE)
            return true;
        const size_t placed = is_main ? place_on_main_line(merged, next, node)
                                      : place_in_variation(merged, next, node, GK_NONE);
        if (placed == GK_NONE)
            return merged->failed;
        const gk_node *step = gk_tree_node(merged->copy, next);
        if (step->note != GK_NONE || !step->move)
            add_notes(merged, next, placed);
        if (step->sibling != GK_NONE)
            add_variations(merged, from,
                           is_main ? gk_tree_node(merged->tree, placed)->parent : node,
                           is_main ? placed : GK_NONE);
        from = next;
        node = placed;
    }
}

bool merged_moves_add(struct merged_moves *merged, const gk_record *record)
{
    gk_tree *tree = NULL;
    merged->copies++;
    merged->failed |= !merged->failed && gk_tree_new(record, &tree) != GK_OK;
    merged->copy = tree;
    const bool fits = merged->failed || add_line(merged, 0, 0, true);
    gk_tree_free(tree);
    return fits;
}
