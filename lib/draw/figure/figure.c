/* Fills a figure from a board: the position, actions, and the part to show. */
#include "draw/figure/figure.h"

#include "base/chars.h"

#include <stdlib.h>

/* A crop that would leave out no more lines than this goes on to the edge. */
enum { NEAR_EDGE = 2 };

void figure_take_spot(struct figure *figure, const gk_board *board, int x, int y)
{
    struct spot *spot = figure_spot(figure, x, y);
    spot->owner = gk_board_owner(board, x, y);
    spot->flags = (uint8_t)gk_board_flags(board, x, y);
    if (spot->flags & (GK_CELL_DEAD | GK_CELL_WHITE_TERRITORY | GK_CELL_BLACK_TERRITORY))
        figure->turn = GK_NOBODY; /* the game is being counted */
    for (int shape = 0; shape < SHAPE_COUNT; shape++)
        spot->pieces[shape] =
            spot->owner == GK_NOBODY ? 0 : (uint8_t)gk_board_count(board, x, y, (gk_shape)shape);
}

gk_status figure_take(struct figure *figure, const gk_board *board)
{
    figure->columns = gk_board_columns(board);
    figure->rows = gk_board_rows(board);
    figure->lined = gk_board_has_lines(board);
    figure->view = figure_whole(figure);
    figure->turn = gk_board_winner(board) == GK_NOBODY ? gk_board_turn(board) : GK_NOBODY;
    figure->spots = calloc((size_t)figure->columns * (size_t)figure->rows, sizeof *figure->spots);
    figure->column_names = arena_take(&figure->arena, (size_t)figure->columns * sizeof(char *));
    if (!figure->spots || !figure->column_names)
        return GK_ERROR_MEMORY;
    for (int x = 0; x < figure->columns; x++) {
        const char *name = gk_board_column_name(board, x);
        figure->column_names[x] = arena_copy(&figure->arena, name, strlen(name));
        if (!figure->column_names[x])
            return GK_ERROR_MEMORY;
        for (int y = 0; y < figure->rows; y++)
            figure_take_spot(figure, board, x, y);
    }
    return GK_OK;
}

void figure_release(struct figure *figure)
{
    free(figure->spots);
    free(figure->steps);
    free(figure->arrows);
    text_release(&figure->action);
    text_release(&figure->caption);
    text_release(&figure->notes);
    arena_release(&figure->arena);
    *figure = (struct figure){0};
}

gk_status figure_status(const struct figure *figure)
{
    const bool failed =
        figure->failed || figure->action.failed || figure->caption.failed || figure->notes.failed;
    return failed ? GK_ERROR_MEMORY : GK_OK;
}

void figure_add_action(struct figure *figure, gk_board *board, gk_move move)
{
    const gk_step *steps;
    size_t count = 0;
    const gk_status status = gk_board_trace(board, move, &steps, &count);
    if (status == GK_ERROR_MEMORY ||
        !ARRAY_ROOM(figure->steps, figure->step_capacity, figure->step_count + count)) {
        figure->failed = true;
    } else if (status == GK_OK && count) {
        memcpy(figure->steps + figure->step_count, steps, count * sizeof *steps);
        figure->step_count += count;
    }
}

/* Adds the moves from a cell of the side to play. Deployments are too many to show at once. */
static gk_status add_moves_from(struct figure *figure, gk_board *board, int x, int y)
{
    const gk_move *moves;
    size_t count = 0;
    const gk_status status = gk_board_moves(board, &moves, &count);
    for (size_t i = 0; status == GK_OK && i < count; i++) {
        const size_t start = figure->step_count;
        figure_add_action(figure, board, moves[i]);
        bool wanted = figure->step_count > start && figure->steps[start].kind == GK_STEP_FROM &&
                      figure->steps[start].x == x && figure->steps[start].y == y;
        for (size_t at = start; wanted && at < figure->step_count; at++)
            wanted = figure->steps[at].kind != GK_STEP_DROP;
        if (!wanted)
            figure->step_count = start;
    }
    figure->option_steps = figure->step_count;
    return status;
}

/* The same position with `side` to play. */
static gk_status board_for_side(const gk_board *board, const char *game, gk_side side,
                                gk_board **other, gk_text *why)
{
    gk_text position = {0};
    gk_board_position(board, &position);
    text_cut(&position, strcspn(text_string(&position), " "));
    text_put(&position, side == GK_WHITE ? " w" : " b");
    const gk_status status =
        position.failed ? GK_ERROR_MEMORY : gk_board_parse(game, position.data, other, why);
    text_release(&position);
    return status;
}

gk_status figure_add_options(struct figure *figure, gk_board *board, const char *game,
                             const char *cell, gk_text *why)
{
    int x, y;
    const char *end = gk_board_find_cell(board, cell, &x, &y);
    if (!end || *end)
        return text_fail(why, GK_ERROR_ARGUMENT, "options: this board has no cell '%s'", cell);
    const gk_side owner = gk_board_owner(board, x, y);
    if (owner == GK_NOBODY || gk_board_count(board, x, y, GK_SHAPE_STONE))
        return text_fail(why, GK_ERROR_RECORD, "options: there is no stack on %s", cell);
    if (owner == gk_board_turn(board))
        return add_moves_from(figure, board, x, y);
    gk_board *other = NULL;
    gk_status status = board_for_side(board, game, owner, &other, why);
    if (status == GK_OK)
        status = add_moves_from(figure, other, x, y);
    gk_board_free(other);
    return status;
}

void region_add(struct region *region, int x, int y)
{
    region->left = x < region->left ? x : region->left;
    region->right = x > region->right ? x : region->right;
    region->bottom = y < region->bottom ? y : region->bottom;
    region->top = y > region->top ? y : region->top;
}

void figure_extent(const struct figure *figure, bool pieces, struct region *extent)
{
    for (int y = 0; y < figure->rows; y++)
        for (int x = 0; x < figure->columns; x++) {
            const struct spot *spot = figure_spot(figure, x, y);
            if (spot->mark || spot->label || spot->number || (pieces && spot->owner != GK_NOBODY))
                region_add(extent, x, y);
        }
    for (size_t i = 0; i < figure->step_count; i++)
        region_add(extent, figure->steps[i].x, figure->steps[i].y);
    for (size_t i = 0; i < figure->arrow_count; i++) {
        region_add(extent, figure->arrows[i].from_x, figure->arrows[i].from_y);
        region_add(extent, figure->arrows[i].to_x, figure->arrows[i].to_y);
    }
}

static void widen(int *low, int *high, int margin, int size)
{
    *low = *low - margin <= NEAR_EDGE ? 0 : *low - margin;
    *high = *high + margin >= size - 1 - NEAR_EDGE ? size - 1 : *high + margin;
}

void figure_crop_around(struct figure *figure, struct region extent, int margin)
{
    if (extent.left > extent.right)
        return;
    widen(&extent.left, &extent.right, margin, figure->columns);
    widen(&extent.bottom, &extent.top, margin, figure->rows);
    figure->view = extent;
}

gk_status figure_crop(struct figure *figure, const gk_board *board, const char *corners,
                      gk_text *why)
{
    struct region region = NO_REGION;
    if (same_word(corners, "auto")) {
        figure_extent(figure, true, &region);
        figure_crop_around(figure, region, 2);
        return GK_OK;
    }
    int x0, y0, x1, y1;
    const char *at = gk_board_find_cell(board, corners, &x0, &y0);
    at = at && is_one_of(*at, ":-") ? gk_board_find_cell(board, at + 1, &x1, &y1) : NULL;
    if (!at || *at)
        return text_fail(why, GK_ERROR_ARGUMENT,
                         "crop takes auto or two corners within %s1:%s%d, not '%s'",
                         figure->column_names[0], figure->column_names[figure->columns - 1],
                         figure->rows, corners);
    region_add(&region, x0, y0);
    region_add(&region, x1, y1);
    figure->view = region;
    return GK_OK;
}
