/* Fills a figure from a board: the position, and the part to show. */
#include "draw/figure/figure.h"

#include "base/chars.h"

#include <stdlib.h>

/* A crop is extended to the board's edge if it would leave out no more lines than this. */
enum { NEAR_EDGE = 2 };

void look_inherit(struct look *look, const struct look *from)
{
    look->flip = look->flip ? look->flip : from->flip;
    look->coordinates = look->coordinates ? look->coordinates : from->coordinates;
    look->inks = look->has_inks ? look->inks : from->inks;
    look->has_inks |= from->has_inks;
}

unsigned look_flags(const struct look *look)
{
    return (look->flip == LOOK_ON ? GK_SHOW_FLIP : 0U) |
           (look->coordinates == LOOK_OFF ? GK_SHOW_BARE : 0U);
}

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
    if (!figure->lined && !gk_board_pieces(board, figure->turn))
        figure->turn = GK_NOBODY;
    figure->spots = calloc((size_t)figure->columns * (size_t)figure->rows, sizeof *figure->spots);
    figure->column_names = arena_take(&figure->arena, (size_t)figure->columns * sizeof(char *));
    if (!figure->spots || !figure->column_names)
        return GK_ERROR_MEMORY;
    for (int x = 0; x < figure->columns; x++) {
        figure->column_names[x] = gk_board_column_name(board, x); /* a constant of the game */
        for (int y = 0; y < figure->rows; y++)
            figure_take_spot(figure, board, x, y);
    }
    return GK_OK;
}

void figure_release(struct figure *figure)
{
    free(figure->spots);
    free(figure->steps);
    free(figure->paths);
    free(figure->arrows);
    text_release(&figure->named);
    text_release(&figure->action);
    text_release(&figure->shown);
    text_release(&figure->caption);
    text_release(&figure->notes);
    arena_release(&figure->arena);
    *figure = (struct figure){0};
}

gk_status figure_status(const struct figure *figure)
{
    const bool failed = figure->failed || figure->named.failed || figure->action.failed ||
                        figure->caption.failed || figure->notes.failed;
    return failed ? GK_ERROR_MEMORY : GK_OK;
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
            if (spot->mark || spot->label || spot->number || spot->selected ||
                (pieces && spot->owner != GK_NOBODY))
                region_add(extent, x, y);
        }
    for (size_t i = 0; i < figure->step_count; i++)
        region_add(extent, figure->steps[i].x, figure->steps[i].y);
    for (size_t i = 0; i < figure->arrow_count; i++) {
        region_add(extent, figure->arrows[i].from_x, figure->arrows[i].from_y);
        region_add(extent, figure->arrows[i].to_x, figure->arrows[i].to_y);
    }
}

static void widen(int *low, int *high, int margin, int near, int size)
{
    *low = *low - margin <= near ? 0 : *low - margin;
    *high = *high + margin >= size - 1 - near ? size - 1 : *high + margin;
}

void figure_crop_around(struct figure *figure, struct region extent, int margin)
{
    if (extent.left > extent.right)
        return;
    const int near = figure->lined ? NEAR_EDGE : 0;
    widen(&extent.left, &extent.right, margin, near, figure->columns);
    widen(&extent.bottom, &extent.top, margin, near, figure->rows);
    figure->view = extent;
}

/* Whether the figure draws any action besides the last or the next one of the game. */
static bool has_extra_paths(const struct figure *figure)
{
    for (size_t i = 0; i < figure->path_count; i++)
        if (figure->paths[i].kind != PATH_SHOWN)
            return true;
    return false;
}

gk_status figure_crop(struct figure *figure, const gk_board *board, const char *corners,
                      gk_text *why)
{
    struct region region = NO_REGION;
    if (same_word(corners, "auto")) {
        figure_extent(figure, figure->lined || !has_extra_paths(figure), &region);
        figure_crop_around(figure, region, figure->lined ? 2 : 1);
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
