/* The command edit, which makes one change to a record. It answers with the new text, and with the
 * node of that text at which the change took place. */
#include "request.h"

#include <stdlib.h>
#include <string.h>

/* ---- Moves ---- */

static bool is_named(const gk_command *command, const char *name)
{
    return command->name_size == strlen(name) && !memcmp(command->name, name, command->name_size);
}

/* Finds the move among a node's children, also behind a comment that opens a variation. */
static size_t find_move(const struct request *request, gk_move move)
{
    const gk_tree *tree = request->tree;
    const uint64_t key = gk_board_key(request->board);
    size_t found = gk_tree_find(tree, request->node, move);
    for (size_t child = gk_tree_node(tree, request->node)->child;
         found == GK_NONE && child != GK_NONE; child = gk_tree_node(tree, child)->sibling)
        if (!gk_tree_node(tree, child)->move &&
            gk_board_seek_item(request->board, item_of_node(tree, child)) == GK_OK &&
            gk_board_key(request->board) == key)
            found = gk_tree_find(tree, child, move);
    return found;
}

/* Gives GK_END if the record has the move already. */
static gk_status play(struct request *request, const char *written)
{
    const uint64_t key = gk_board_key(request->board);
    const gk_status status = gk_board_play(request->board, written, request->why);
    if (status != GK_OK)
        return status;
    const gk_move move = gk_board_undo(request->board);
    if (!move || gk_board_key(request->board) != key)
        return request_fail(request, GK_ERROR_ARGUMENT, "give exactly one move");
    const size_t known = find_move(request, move);
    if (known == GK_NONE)
        return gk_tree_add(request->tree, request->node, move, &request->node);
    request->node = known;
    return GK_END;
}

/* A comment that opens a variation is removed with the variation's first move. */
static gk_status remove_node(struct request *request)
{
    if (!request->node)
        return request_fail(request, GK_ERROR_ARGUMENT, "the start cannot be removed");
    size_t node = request->node;
    const size_t parent = gk_tree_node(request->tree, node)->parent;
    const gk_node *above = gk_tree_node(request->tree, parent);
    const gk_note *note = gk_tree_note(request->tree, above->note);
    gk_command command;
    if (parent && !above->move && above->child == node &&
        gk_tree_node(request->tree, node)->sibling == GK_NONE &&
        !(note && gk_comment_command(note->text, &command)))
        node = parent;
    request->node = gk_tree_node(request->tree, node)->parent;
    gk_tree_remove(request->tree, node);
    return GK_OK;
}

/* Exchanges the node's variation with the line that it branches from. */
static gk_status promote(struct request *request)
{
    for (size_t node = request->node; node; node = gk_tree_node(request->tree, node)->parent) {
        const size_t parent = gk_tree_node(request->tree, node)->parent;
        if (gk_tree_node(request->tree, parent)->next != node) {
            gk_tree_continue(request->tree, parent, node);
            return GK_OK;
        }
    }
    return GK_END;
}

/* ---- Notes ---- */

static gk_status set_glyphs(struct request *request, const char *glyphs)
{
    for (size_t note = gk_tree_node(request->tree, request->node)->note; note != GK_NONE;
         note = gk_tree_note(request->tree, note)->next)
        if (gk_tree_note(request->tree, note)->kind == GK_ITEM_GLYPH)
            gk_tree_remove_note(request->tree, request->node, note);
    char *const list = strdup(glyphs);
    gk_status status = list ? GK_OK : GK_ERROR_MEMORY;
    for (char *rest = list; status == GK_OK && rest;) {
        const char *const glyph = strsep(&rest, " ");
        if (*glyph)
            status = gk_tree_add_note(request->tree, request->node, GK_ITEM_GLYPH, glyph);
    }
    free(list);
    return status;
}

/* Appends a piece of a comment without its outer spaces, and with a space before it if needed. */
static void append_piece(gk_text *comment, const char *start, const char *end)
{
    start += strspn(start, " \n");
    while (end > start && (end[-1] == ' ' || end[-1] == '\n'))
        end--;
    if (start >= end)
        return;
    text_append_string(comment, gk_text_size(comment) ? " " : "");
    gk_text_append(comment, start, (size_t)(end - start));
}

/* Removes the node's comments. Appends them to `kept`, without the commands that are named
 * `dropped`, or without their prose if that is NULL. */
static void take_comments(struct request *request, const char *dropped, gk_text *kept)
{
    for (size_t note = gk_tree_node(request->tree, request->node)->note; note != GK_NONE;
         note = gk_tree_note(request->tree, note)->next) {
        if (gk_tree_note(request->tree, note)->kind != GK_ITEM_COMMENT)
            continue;
        const char *at = gk_tree_note(request->tree, note)->text;
        for (gk_command command; gk_comment_command(at, &command); at = command.end) {
            if (dropped)
                append_piece(kept, at, command.start);
            if (!dropped || !is_named(&command, dropped))
                append_piece(kept, command.start, command.end);
        }
        if (dropped)
            append_piece(kept, at, at + strlen(at));
        gk_tree_remove_note(request->tree, request->node, note);
    }
}

/* Gives the node one comment, in which `value` replaces its prose or its commands of one name. */
static gk_status set_comment(struct request *request, const char *name, const char *value)
{
    gk_text *comment = request->scratch;
    take_comments(request, name, comment);
    if (name && *value) {
        text_append_string(comment, gk_text_size(comment) ? " [%" : "[%");
        text_append_string(comment, name);
        text_append_string(comment, " ");
        text_append_string(comment, value);
        text_append_string(comment, "]");
    } else if (!name) {
        append_piece(comment, value, value + strlen(value));
    }
    gk_status status = gk_text_status(comment);
    if (status == GK_OK && gk_text_size(comment))
        status =
            gk_tree_add_note(request->tree, request->node, GK_ITEM_COMMENT, gk_text_data(comment));
    gk_text_clear(comment);
    return status;
}

/* Gives GK_END if the record stays as it is. */
static gk_status change_tree(struct request *request)
{
    const char *value;
    if ((value = request_string(request, "play")) != NULL)
        return play(request, value);
    if (request_flag(request, "remove"))
        return remove_node(request);
    if (request_flag(request, "promote"))
        return promote(request);
    if ((value = request_string(request, "glyphs")) != NULL)
        return set_glyphs(request, value);
    if ((value = request_string(request, "comment")) != NULL)
        return set_comment(request, NULL, value);
    gk_status status = GK_OK;
    for (struct setting command = {0};
         status == GK_OK && request_setting(request, "commands", &command);)
        status = set_comment(request, command.name, command.value);
    return status;
}

/* ---- The new record ---- */

/* An empty value removes its key. The result is set after the moves too. */
static gk_status set_key(gk_builder *builder, const char *key, const char *value, gk_text *why)
{
    value = *value ? value : NULL;
    const gk_status status = gk_builder_key(builder, key, value, why);
    return status == GK_OK && !strcmp(key, "result") ? gk_builder_result(builder, value, why)
                                                     : status;
}

struct rebuilding {
    gk_builder *builder;
    gk_record *record;
    size_t *items; /* the first item of each node of the changed tree */
};

static gk_status build(const struct request *request, const struct rebuilding *built,
                       bool drops_result)
{
    gk_status status = gk_builder_begin(built->builder, request->record);
    for (struct setting key = {0}; status == GK_OK && request_setting(request, "header", &key);)
        status = set_key(built->builder, key.name, key.value, request->why);
    if (status == GK_OK && drops_result)
        status = set_key(built->builder, "result", "", request->why);
    if (status == GK_OK && drops_result)
        status = set_key(built->builder, "termination", "", request->why);
    if (status == GK_OK && (status = gk_builder_tree(built->builder, request->tree,
                                                     built->items)) == GK_ERROR_ARGUMENT)
        return request_fail(request, status, "a glyph is unknown, or variations go too deep");
    return status == GK_OK ? gk_builder_finish(built->builder, built->record, request->why)
                           : status;
}

/* A result is dropped if the board decided it at the old end of the main line, or if it does not
 * fit the new end. A resignation stays, since the last move may only have been miscopied. */
static gk_status rebuild(const struct request *request, size_t old_end,
                         const struct rebuilding *built)
{
    const bool end_moved = main_line_end(request->tree) != old_end;
    gk_status status = gk_board_seek_ply(request->board, gk_record_plies(request->record));
    const bool was_won = gk_board_winner(request->board) != GK_NOBODY;
    if (status == GK_OK)
        status = build(request, built, end_moved && was_won);
    if (status == GK_OK && end_moved && gk_record_errors(built->record))
        status = build(request, built, true);
    return status == GK_OK ? require_no_error(request, built->record) : status;
}

static gk_status put_changed(struct request *request, size_t old_end)
{
    const struct rebuilding built = {gk_builder_new(), gk_record_new(),
                                     calloc(gk_tree_size(request->tree), sizeof(size_t))};
    gk_tree *tree = NULL;
    gk_status status = built.builder && built.record && built.items
                           ? rebuild(request, old_end, &built)
                           : GK_ERROR_MEMORY;
    if (status == GK_OK)
        status = write_as_gkr(request, built.record);
    if (status == GK_OK)
        status = gk_tree_new(built.record, &tree);
    if (status == GK_OK) {
        gk_json_open(request->answer, NULL, '{');
        request_put_scratch(request, "text");
        gk_json_format(request->answer, "'node': %zu}",
                       gk_tree_node_at(tree, built.items[request->node]));
    }
    gk_tree_free(tree);
    free(built.items);
    gk_record_free(built.record);
    gk_builder_free(built.builder);
    return status;
}

gk_status answer_edit(struct request *request)
{
    const size_t old_end = main_line_end(request->tree);
    const gk_status status = change_tree(request);
    if (status != GK_END)
        return status == GK_OK ? put_changed(request, old_end) : status;
    gk_json_format(request->answer, "{'node': %zu}", request->node);
    return GK_OK;
}
