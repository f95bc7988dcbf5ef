/* A board as text for a terminal. */
#include "base/chars.h"
#include "replay/board.h"

enum { CELL_WIDTH = 3 };

struct canvas {
    const gk_board *board;
    gk_text *out;
    bool ascii, flip, bare, color;
    int columns, rows;
    size_t width; /* of a cell, without the space before it */
};

static void put_pieces(const struct canvas *canvas, const struct cell_view *view)
{
    static const char *const signs[2][2][3] = {{{"□", "○", "○"}, {"■", "●", "●"}},
                                               {{"S", "C", "O"}, {"s", "c", "X"}}};
    if (canvas->color)
        text_put(canvas->out, view->owner == GK_WHITE ? "\033[38;5;231m" : "\033[38;5;16m");
    for (int shape = 0; shape <= GK_SHAPE_STONE; shape++)
        for (int i = 0; i < view->count[shape]; i++)
            text_put(canvas->out, signs[canvas->ascii][view->owner][shape]);
}

static void put_cell(const struct canvas *canvas, int x, int y)
{
    const struct state *state = canvas->board->line.state;
    const struct cell_view view = state->game->view(state, x, y);
    const size_t pieces = (size_t)view.count[0] + (size_t)view.count[1] + (size_t)view.count[2];
    const size_t spare = canvas->width - (pieces ? pieces : 1);
    if (canvas->color)
        text_put(canvas->out,
                 view.flags & GK_CELL_DARK ? "\033[48;5;95;38;5;94m" : "\033[48;5;137;38;5;94m");
    text_repeat(canvas->out, ' ', 1 + spare / 2);
    if (pieces)
        put_pieces(canvas, &view);
    else
        text_put(canvas->out, view.flags & GK_CELL_STAR ? "+" : canvas->ascii ? "." : "·");
    text_repeat(canvas->out, ' ', spare - spare / 2);
}

static void put_column_names(const struct canvas *canvas)
{
    text_repeat(canvas->out, ' ', canvas->rows > 9 ? 4 : 3);
    for (int i = 0; i < canvas->columns; i++) {
        const char *const name =
            gk_board_column_name(canvas->board, canvas->flip ? canvas->columns - 1 - i : i);
        const size_t spare = canvas->width - strlen(name);
        text_repeat(canvas->out, ' ', 1 + spare / 2);
        text_put(canvas->out, name);
        text_repeat(canvas->out, ' ', i + 1 < canvas->columns ? spare - spare / 2 : 0);
    }
    text_char(canvas->out, '\n');
}

static void put_edge(const struct canvas *canvas, const char *left, const char *right)
{
    text_repeat(canvas->out, ' ', canvas->bare ? 0 : canvas->rows > 9 ? 3 : 2);
    text_put(canvas->out, canvas->ascii ? "+" : left);
    for (size_t i = 0; i <= (size_t)canvas->columns * (canvas->width + 1); i++)
        text_put(canvas->out, canvas->ascii ? "-" : "─");
    text_format(canvas->out, "%s\n", canvas->ascii ? "+" : right);
}

gk_status gk_board_show(const gk_board *board, unsigned flags, gk_text *out)
{
    struct canvas canvas = {board,
                            out,
                            flags & GK_SHOW_ASCII,
                            flags & GK_SHOW_FLIP,
                            flags & GK_SHOW_BARE,
                            flags & GK_SHOW_COLOR,
                            gk_board_columns(board),
                            gk_board_rows(board),
                            CELL_WIDTH};
    if (gk_board_has_lines(board))
        canvas.width = strlen(gk_board_column_name(board, canvas.columns - 1));
    const char *const side = canvas.ascii ? "|" : "│";
    put_edge(&canvas, "┌", "┐");
    for (int row = 0; row < canvas.rows; row++) {
        const int y = canvas.flip ? row : canvas.rows - 1 - row;
        if (!canvas.bare)
            text_format(out, "%*d ", canvas.rows > 9 ? 2 : 1, y + 1);
        text_put(out, side);
        for (int i = 0; i < canvas.columns; i++)
            put_cell(&canvas, canvas.flip ? canvas.columns - 1 - i : i, y);
        text_format(out, " %s%s\n", canvas.color ? "\033[0m" : "", side);
    }
    put_edge(&canvas, "└", "┘");
    if (!canvas.bare)
        put_column_names(&canvas);
    return text_status(out);
}
