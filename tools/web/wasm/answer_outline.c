/* The command outline, which gives the header of a record and its moves as a tree. */
#include "request.h"

static void put_place(gk_text *out, const gk_place *place)
{
    gk_json_format(out,
                   "'place': {'line': %" PRIu64 ", 'column': %" PRIu64 ", 'end_line': %" PRIu64
                   ", 'end_column': %" PRIu64 "}",
                   place->line, place->column, place->end_line, place->end_column);
}

static void put_slice(const struct request *request, const char *key, const char *at, size_t size)
{
    gk_text_append(request->scratch, at, size);
    request_put_scratch(request, key);
}

static void put_commands(const struct request *request, const char *comment)
{
    gk_command command;
    for (; gk_comment_command(comment, &command); comment = command.end) {
        gk_json_open(request->answer, NULL, '{');
        put_slice(request, "name", command.name, command.name_size);
        put_slice(request, "value", command.arguments, command.arguments_size);
        gk_json_close(request->answer, '}');
    }
}

static void put_notes(const struct request *request, const gk_node *node)
{
    const gk_tree *tree = request->tree;
    const gk_note *const first = gk_tree_note(tree, node->note);
    gk_text *out = request->answer;
    gk_json_open(out, "glyphs", '[');
    for (const gk_note *note = first; note; note = gk_tree_note(tree, note->next))
        if (note->kind == GK_ITEM_GLYPH)
            gk_json_string(out, NULL, note->text);
    gk_json_format(out, "], 'comments': [");
    for (const gk_note *note = first; note; note = gk_tree_note(tree, note->next))
        if (note->kind == GK_ITEM_COMMENT &&
            gk_comment_prose(note->text, request->scratch) == GK_OK &&
            gk_text_size(request->scratch))
            request_put_scratch(request, NULL);
    gk_json_format(out, "], 'commands': [");
    for (const gk_note *note = first; note; note = gk_tree_note(tree, note->next))
        if (note->kind == GK_ITEM_COMMENT)
            put_commands(request, note->text);
    gk_json_close(out, ']');
}

static void put_link(gk_text *out, const char *key, size_t node)
{
    if (node == GK_NONE)
        gk_json_raw(out, key, "null");
    else
        gk_json_count(out, key, node);
}

/* `place` is that of an earlier move, from which counting goes on. */
static void put_node(const struct request *request, const gk_node *node, gk_place *place)
{
    gk_text *out = request->answer;
    gk_json_open(out, NULL, '{');
    put_link(out, "parent", node->parent);
    put_link(out, "next", node->next);
    gk_json_open(out, "children", '[');
    for (size_t at = node->child; at != GK_NONE; at = gk_tree_node(request->tree, at)->sibling)
        gk_json_count(out, NULL, at);
    gk_json_format(out, "], 'ply': %zu", node->ply);
    if (node->move) {
        gk_json_open(out, "move", '{');
        gk_item_text(request->record, node->item, NULL, request->scratch);
        request_put_scratch(request, "name");
        gk_item_number(request->record, node->item, request->scratch);
        request_put_scratch(request, "number");
        gk_json_string(out, "side", side_in_json(gk_item_side(request->record, node->item)));
        const size_t written = gk_written_of_item(request->record, node->item);
        if (gk_written_place(request->record, written, place) == GK_OK)
            put_place(out, place);
        gk_json_close(out, '}');
    }
    put_notes(request, node);
    gk_json_close(out, '}');
}

/* The moves of the main line, from the first that could not be played. */
static void put_unplayed(const struct request *request, const gk_record *record)
{
    gk_place place = {0};
    gk_json_open(request->answer, "unplayed", '[');
    for (size_t i = 0; i < gk_record_written(record); i++) {
        const gk_item_kind kind = gk_written_type(record, i);
        if (gk_written_depth(record, i) || gk_written_move(record, i) ||
            (kind != GK_ITEM_MOVE && kind != GK_ITEM_UNREAD) ||
            gk_written_place(record, i, &place) != GK_OK)
            continue;
        gk_json_open(request->answer, NULL, '{');
        gk_written_text(record, i, request->scratch);
        request_put_scratch(request, "text");
        put_place(request->answer, &place);
        gk_json_close(request->answer, '}');
    }
    gk_json_close(request->answer, ']');
}

static void put_header(gk_text *out, const gk_record *record)
{
    gk_json_format(out, "'game': %s, 'format': %s, 'result': %s, 'errors': %zu, 'header': {",
                   gk_record_game(record),
                   gk_record_number(record) ? gk_record_format(record) : NULL,
                   gk_record_result(record), gk_record_errors(record));
    for (size_t i = 0; gk_record_key(record, i); i++)
        gk_json_string(out, gk_record_key(record, i),
                       gk_record_meta(record, gk_record_key(record, i)));
    gk_json_close(out, '}');
}

gk_status answer_outline(struct request *request)
{
    gk_text *out = request->answer;
    gk_place place = {0};
    gk_json_open(out, NULL, '{');
    put_header(out, request->record);
    gk_json_bool(out, "hasBoard", request->board != NULL);
    gk_json_open(out, "nodes", '[');
    for (size_t node = 0; node < gk_tree_size(request->tree); node++)
        put_node(request, gk_tree_node(request->tree, node), &place);
    gk_json_close(out, ']');
    put_unplayed(request, request->record);
    const gk_status status = gk_reader_next(request->reader, request->record, request->why);
    gk_json_bool(out, "hasMoreRecords", status == GK_OK);
    gk_json_close(out, '}');
    return status == GK_END ? GK_OK : status;
}
