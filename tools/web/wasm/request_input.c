/* Reads the input of a request, and writes a record back as text. */
#include "request.h"

#include <string.h>

/* A new reader parses the library's built-in tables, which takes longer than reading a game. So one
 * reader serves all calls, for as long as their settings are the same. */
gk_status request_reader(const struct request *request, gk_reader **reader)
{
    static gk_reader *kept;
    static json_t *kept_settings;
    json_t *const settings = json_object_get(request->options, "reader");
    gk_status status = GK_OK;
    if (!json_equal(settings, kept_settings)) {
        gk_reader_free(kept);
        json_decref(kept_settings);
        kept = gk_reader_new();
        status = kept ? GK_OK : GK_ERROR_MEMORY;
        struct setting setting;
        for (size_t i = 0; status == GK_OK && request_setting(request, "reader", i, &setting); i++)
            status = gk_reader_set(kept, setting.name, setting.value, request->why);
        kept_settings = status == GK_OK ? json_incref(settings) : NULL;
    }
    *reader = kept;
    return status == GK_OK ? gk_reader_open_memory(kept, request->input, request->size,
                                                   request_string(request, "name"), request->why)
                           : status;
}

gk_status request_game(const struct request *request, struct open_game *game)
{
    *game = (struct open_game){.record = gk_record_new(), .node = request_number(request, "node")};
    gk_status status = game->record ? request_reader(request, &game->reader) : GK_ERROR_MEMORY;
    const size_t wanted = request_number(request, "record");
    for (size_t read = 0; status == GK_OK && (!read || read < wanted); read++)
        status = gk_reader_next(game->reader, game->record, request->why);
    if (status == GK_END)
        return request_fail(request, GK_ERROR_ARGUMENT, "the input has no such record");
    if (status == GK_OK)
        status = gk_tree_new(game->record, &game->tree);
    if (status != GK_OK)
        return status;
    if (game->node >= gk_tree_size(game->tree))
        return request_fail(request, GK_ERROR_ARGUMENT, "the record has no such node");
    status = gk_board_new(game->record, &game->board);
    if (status == GK_ERROR_RECORD)
        return GK_OK;
    return status == GK_OK ? gk_board_seek_item(game->board, item_of_node(game->tree, game->node))
                           : status;
}

gk_status request_board(const struct request *request, struct open_game *game)
{
    const gk_status status = request_game(request, game);
    if (status != GK_OK || game->board)
        return status;
    return gk_record_errors(game->record)
               ? require_no_error(request, game->record)
               : request_fail(request, GK_ERROR_RECORD, "the input holds no record");
}

void open_game_release(struct open_game *game)
{
    gk_board_free(game->board);
    gk_tree_free(game->tree);
    gk_record_free(game->record);
}

size_t item_of_node(const gk_tree *tree, size_t node)
{
    const size_t item = gk_tree_node(tree, node)->last_item;
    return item == GK_NONE ? GK_START : item;
}

size_t main_line_end(const gk_tree *tree)
{
    size_t node = 0;
    while (gk_tree_node(tree, node)->next != GK_NONE)
        node = gk_tree_node(tree, node)->next;
    return node;
}

gk_status require_no_error(const struct request *request, const gk_record *record)
{
    const gk_diagnostic *found;
    for (size_t i = 0; (found = gk_record_diagnostic(record, i)) != NULL; i++)
        if (found->severity == GK_ERROR)
            return request_fail(request, GK_ERROR_RECORD, found->message);
    return GK_OK;
}

gk_status write_as_gkr(const struct request *request, gk_record *record)
{
    gk_writer *writer = gk_writer_new();
    gk_status status = writer ? GK_OK : GK_ERROR_MEMORY;
    if (status == GK_OK && !strcmp(gk_record_format(record), "gkr"))
        status = gk_writer_set(writer, "to", "same", NULL);
    struct setting setting;
    for (size_t i = 0; status == GK_OK && request_setting(request, "writer", i, &setting); i++)
        status = gk_writer_set(writer, setting.name, setting.value, request->why);
    if (status == GK_OK)
        status = gk_writer_write(writer, record, request->scratch);
    gk_writer_free(writer);
    return status;
}
