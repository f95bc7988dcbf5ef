/* Lays out the pieces that an action puts down: dashed on each drop, and beyond the edge. */
#include "draw/scene/painter.h"

#define DASHED_HALF 29.0
#define INNER_DASHED_HALF 19.0 /* a circle within a square, where either may be dropped */
#define RING 44.0
#define WINNER_PAST_EDGE 32.0
#define WINNER_HALF 24.5

void paint_dashed(struct scene *scene, struct point centre, gk_shape shape, double half, rgb fill)
{
    const bool square = shape == GK_SHAPE_SQUARE;
    /* The dashes on one side of a square, or on half of a circle. */
    const int on_side = half > 35 ? 4 : half > 20 ? 3 : 2;
    const int on_arc = half > 35 ? 7 : half > 25 ? 5 : 4;
    const double period = square ? 2 * half / on_side : M_PI * half / on_arc;
    if (square) {
        /* The outline starts half a dash before a corner, so that every corner is inked. */
        scene_segment(scene, shifted(centre, -half, 0.3 * period - half),
                      shifted(centre, -half, -half));
        scene_line(scene, shifted(centre, half, -half));
        scene_line(scene, shifted(centre, half, half));
        scene_line(scene, shifted(centre, -half, half));
        scene_close(scene);
    } else {
        scene_circle(scene, centre, half);
    }
    scene_paint(scene, (struct pen){.fill = fill,
                                    .stroke = scene->theme->action,
                                    .width = line_width(scene, half > 20 ? 4.2 : 3.6),
                                    .dash = 0.6 * period,
                                    .gap = 0.4 * period});
}

/* The most pieces of a shape that any one action drops on a cell. */
static int count_drops(const struct figure *figure, int x, int y, gk_shape shape)
{
    int most = 0, count = 0;
    for (size_t i = 0; i < figure->step_count; i++) {
        const gk_step *step = &figure->steps[i];
        count = step->kind == GK_STEP_FROM ? 0 : count;
        count += step->kind == GK_STEP_DROP && step->x == x && step->y == y && step->shape == shape;
        most = count > most ? count : most;
    }
    return most;
}

double dashed_reach(const struct figure *figure, int x, int y, struct point direction)
{
    if (count_drops(figure, x, y, GK_SHAPE_SQUARE))
        return DASHED_HALF / fmax(fabs(direction.x), fabs(direction.y));
    return count_drops(figure, x, y, GK_SHAPE_CIRCLE) ? DASHED_HALF : 0;
}

/* A drop is a piece's outline on an empty cell, and a ring round whatever stands on a full one. */
static void paint_cell(struct scene *scene, int x, int y)
{
    const struct figure *figure = scene->figure;
    const struct point centre = centre_of(scene, x, y);
    const bool empty = figure_spot(figure, x, y)->owner == GK_NOBODY;
    bool first = true;
    for (gk_shape shape = GK_SHAPE_SQUARE; shape <= GK_SHAPE_CIRCLE; shape++) {
        const int count = count_drops(figure, x, y, shape);
        const bool square = shape == GK_SHAPE_SQUARE;
        const bool hatched = first && scene->theme->inks == INKS_BLACK;
        const double half = !empty  ? RING + (square ? -1.5 : 1.5)
                            : first ? DASHED_HALF + (square ? -1.5 : 1.5)
                                    : INNER_DASHED_HALF;
        if (!count)
            continue;
        if (hatched && empty) {
            trace_shape(scene, shape, centre, half + 8);
            scene_fill(scene, RGB_WHITE);
        }
        paint_dashed(scene, centre, shape, half, hatched ? RGB_WHITE : RGB_NONE);
        if (count > 1)
            paint_dashed(scene, centre, shape, half + (empty ? 10 : 7), RGB_NONE);
        first = false;
    }
}

struct point winner_place(const struct scene *scene, const gk_step *exit)
{
    const struct point centre = centre_of(scene, exit->x, exit->y);
    const double back = CELL / 2 - WINNER_PAST_EDGE;
    return shifted(centre, 0, (exit->y < 0) != scene->flip ? -back : back);
}

/* The pieces that leave the board are drawn as large as the margin allows. */
static double winner_scale(const struct path *path)
{
    return WINNER_HALF / pieces_half_width(&path->winner);
}

double winner_reach(const struct path *path, struct point direction)
{
    return path->winner.owner == GK_NOBODY
               ? 0
               : winner_scale(path) * pieces_reach(&path->winner, direction) + 5;
}

bool winner_in_view(const struct figure *figure, const struct path *path)
{
    const gk_step *exit = &figure->steps[path->first + path->count - 1];
    return path->winner.owner != GK_NOBODY &&
           region_holds(figure->view, exit->x, exit->y < 0 ? 0 : figure->rows - 1);
}

static void paint_ends(struct scene *scene, const struct path *path)
{
    const struct figure *figure = scene->figure;
    const gk_step *steps = figure->steps + path->first;
    const bool ahead = path->kind != PATH_SHOWN || !figure->played;
    if (winner_in_view(figure, path))
        paint_spot_pieces(scene, &path->winner, winner_place(scene, &steps[path->count - 1]),
                          winner_scale(path), ahead);
    if (steps->kind == GK_STEP_PLACE && ahead && region_holds(figure->view, steps->x, steps->y))
        paint_dashed(scene, centre_of(scene, steps->x, steps->y), GK_SHAPE_STONE, RING,
                     scene->theme->wood);
}

void paint_drops(struct scene *scene)
{
    const struct figure *figure = scene->figure;
    struct region dropped = NO_REGION;
    scene_part(scene, LAYER_UNDER);
    for (size_t i = 0; i < figure->step_count; i++)
        if (figure->steps[i].kind == GK_STEP_DROP)
            region_add(&dropped, figure->steps[i].x, figure->steps[i].y);
    for (int y = dropped.bottom; y <= dropped.top; y++)
        for (int x = dropped.left; x <= dropped.right; x++)
            if (region_holds(figure->view, x, y))
                paint_cell(scene, x, y);
    for (size_t i = 0; i < figure->path_count; i++)
        paint_ends(scene, &figure->paths[i]);
}
