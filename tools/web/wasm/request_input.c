/* Reads the input of a request, and writes a record back as text. */
#include "request.h"

#include <string.h>

/* A new reader parses the library's built-in tables, which takes longer than reading a game. So one
 * reader serves all calls, for as long as their settings are the same. */
gk_status request_reader(struct request *request)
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
        for (struct setting setting = {0};
             status == GK_OK && request_setting(request, "reader", &setting);)
            status = gk_reader_set(kept, setting.name, setting.value, request->why);
        kept_settings = status == GK_OK ? json_incref(settings) : NULL;
    }
    request->reader = kept;
    return status == GK_OK ? gk_reader_open_memory(kept, request->input, request->size,
                                                   request_string(request, "name"), request->why)
                           : status;
}

gk_status request_game(struct request *request)
{
    gk_status status = request_reader(request);
    request->node = request_number(request, "node");
    const size_t wanted = request_number(request, "record");
    for (size_t read = 0; status == GK_OK && (!read || read < wanted); read++)
        status = gk_reader_next(request->reader, request->record, request->why);
    if (status == GK_END)
        return request_fail(request, GK_ERROR_ARGUMENT, "the input has no such record");
    if (status == GK_OK)
        status = gk_tree_new(request->record, &request->tree);
    if (status != GK_OK)
        return status;
    if (request->node >= gk_tree_size(request->tree))
        return request_fail(request, GK_ERROR_ARGUMENT, "the record has no such node");
    status = gk_board_new(request->record, &request->board);
    if (status == GK_ERROR_RECORD)
        return GK_OK;
    return status == GK_OK
               ? gk_board_seek_item(request->board, item_of_node(request->tree, request->node))
               : status;
}

gk_status request_board(struct request *request)
{
    const gk_status status = request_game(request);
    if (status != GK_OK || request->board)
        return status;
    return gk_record_errors(request->record)
               ? require_no_error(request, request->record)
               : request_fail(request, GK_ERROR_RECORD, "the input holds no record");
}

gk_status request_valid_game(struct request *request)
{
    const gk_status status = request_board(request);
    return status == GK_OK ? require_no_error(request, request->record) : status;
}

gk_status request_spelling(struct request *request)
{
    const char *const name = request_string(request, "spelling");
    return name ? gk_spelling_new(name, &request->spelling, request->why) : GK_OK;
}

gk_status request_writer(struct request *request, const char *format)
{
    gk_writer_free(request->writer);
    gk_writer *writer = request->writer = gk_writer_new();
    if (!writer)
        return GK_ERROR_MEMORY;
    gk_writer_use(writer, request->spelling);
    gk_status status = format ? gk_writer_set(writer, "to", format, NULL) : GK_OK;
    for (struct setting setting = {0};
         status == GK_OK && request_setting(request, "writer", &setting);)
        status = gk_writer_set(writer, setting.name, setting.value, request->why);
    return status;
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

gk_status write_as_gkr(struct request *request, gk_record *record)
{
    const gk_status status =
        request_writer(request, strcmp(gk_record_format(record), "gkr") ? NULL : "same");
    return status == GK_OK ? gk_writer_write(request->writer, record, request->scratch) : status;
}
