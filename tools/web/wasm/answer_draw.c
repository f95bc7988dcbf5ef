/* The command draw, which gives the pictures that gounki-diagram would write. */
#include "request.h"

static gk_status make_diagram(struct request *request)
{
    gk_status status = (request->diagram = gk_diagram_new()) ? GK_OK : GK_ERROR_MEMORY;
    for (struct setting setting = {0};
         status == GK_OK && request_setting(request, "diagram", &setting);) {
        text_append_string(request->why, setting.name);
        text_append_string(request->why, ": ");
        status = gk_diagram_set(request->diagram, setting.name, setting.value, request->why);
        if (status == GK_OK)
            gk_text_clear(request->why);
    }
    return status == GK_OK ? request_spelling(request) : status;
}

static gk_status open_diagram(struct request *request)
{
    gk_diagram_use(request->diagram, request->spelling);
    if (!request_flag(request, "hasRecord"))
        return gk_diagram_open_position(request->diagram, request_string(request, "game"),
                                        request_string(request, "position"), request->why);
    const gk_status status =
        request_flag(request, "partial") ? request_board(request) : request_valid_game(request);
    if (status != GK_OK)
        return status;
    return json_object_get(request->options, "node")
               ? gk_diagram_open_item(request->diagram, request->record,
                                      item_of_node(request->tree, request->node), request->why)
               : gk_diagram_open(request->diagram, request->record, request->why);
}

gk_status answer_draw(struct request *request)
{
    gk_text *out = request->answer;
    gk_status status = make_diagram(request);
    if (status != GK_OK || (status = open_diagram(request)) != GK_OK)
        return status;
    gk_json_open(out, NULL, '[');
    while ((status = gk_diagram_next(request->diagram, request->scratch, request->why)) == GK_OK) {
        const gk_grid *grid = gk_diagram_grid(request->diagram);
        gk_json_open(out, NULL, '{');
        request_put_scratch(request, "text");
        gk_json_format(out,
                       "'box': [%.6f, %.6f, %.6f, %.6f], 'view': [%d, %d, %d, %d], 'warnings': [",
                       grid->left, grid->top, grid->width, grid->height, grid->first_x,
                       grid->first_y, grid->last_x, grid->last_y);
        for (const char *warning; (warning = gk_diagram_warning(request->diagram)) != NULL;)
            gk_json_string(out, NULL, warning);
        gk_json_format(out, "]}");
    }
    gk_json_close(out, ']');
    return status == GK_END ? GK_OK : status;
}
