/* The command position, which tells what stands on the board and what can be played there. */
#include "request.h"

gk_status put_legal_move(const struct request *request, gk_board *board, gk_move move)
{
    const gk_step *steps = NULL;
    size_t count = 0;
    gk_text *out = request->answer;
    gk_status status = gk_board_spell(board, move, NULL, request->scratch);
    gk_json_open(out, NULL, '{');
    request_put_scratch(request, "name");
    if (status == GK_OK)
        status = gk_board_trace(board, move, &steps, &count);
    gk_json_open(out, "steps", '[');
    for (size_t i = 0; i < count; i++)
        gk_json_format(out, "[%d, %d, %d, %d]", steps[i].kind, steps[i].x, steps[i].y,
                       steps[i].shape);
    gk_json_format(out, "]}");
    return status;
}

/* Writes a cell with the letters of a position string, such as "SSC", "c" or "". */
static void put_cell(const struct request *request, const gk_board *board, int x, int y)
{
    static const char letters[][4] = {[GK_WHITE] = "SCW", [GK_BLACK] = "scb"};
    const gk_side owner = gk_board_owner(board, x, y);
    for (gk_shape shape = GK_SHAPE_SQUARE; owner != GK_NOBODY && shape <= GK_SHAPE_STONE; shape++)
        for (int left = gk_board_count(board, x, y, shape); left > 0; left--)
            gk_text_append(request->scratch, &letters[owner][shape], 1);
    request_put_scratch(request, NULL);
}

static void put_cells(const struct request *request, const gk_board *board)
{
    gk_text *out = request->answer;
    gk_json_open(out, "columns", '[');
    for (int x = 0; x < gk_board_columns(board); x++)
        gk_json_string(out, NULL, gk_board_column_name(board, x));
    gk_json_format(out, "], 'cells': [");
    for (int y = 0; y < gk_board_rows(board); y++) {
        gk_json_open(out, NULL, '[');
        for (int x = 0; x < gk_board_columns(board); x++)
            put_cell(request, board, x, y);
        gk_json_close(out, ']');
    }
    gk_json_close(out, ']');
}

gk_status answer_position(struct request *request)
{
    gk_text *out = request->answer;
    gk_board *board = request->board;
    const gk_move *moves = NULL;
    size_t count = 0;
    gk_json_open(out, NULL, '{');
    gk_board_position(board, request->scratch);
    request_put_scratch(request, "position");
    gk_json_format(out, "'turn': %s, 'winner': %s, 'captures': {'white': %zu, 'black': %zu}",
                   side_in_json(gk_board_turn(board)), side_in_json(gk_board_winner(board)),
                   gk_board_captures(board, GK_WHITE), gk_board_captures(board, GK_BLACK));
    put_cells(request, board);
    gk_json_open(out, "moves", '[');
    gk_status status = gk_board_moves(board, &moves, &count);
    for (size_t i = 0; status == GK_OK && i < count; i++)
        status = put_legal_move(request, board, moves[i]);
    gk_json_format(out, "]}");
    return status;
}
