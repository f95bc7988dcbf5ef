/* Lays out a figure: its margins, cells or lines, coordinates and side-to-move marker. */
#include "draw/scene/graph_scene.h"
#include "draw/scene/painter.h"

#include <stdio.h>

#define FINEST_LINE_POINTS 0.25
#define PAST_CUT 11.0 /* how far an arrow runs on beyond a cut edge */

struct margins {
    double side, top, bottom;
};

/* A board of cells always has margins for a piece that leaves it, so that all the pictures of a
 * series have the same size. */
static struct margins margins_of(const struct figure *figure)
{
    if (!figure->lined)
        return (struct margins){60, 60, 60};
    return figure->look.coordinates == LOOK_OFF ? (struct margins){60, 15, 15}
                                                : (struct margins){85, 15, 80};
}

struct point figure_size(const struct figure *figure)
{
    if (figure->kind == FIGURE_GRAPH)
        return (struct point){GRAPH_WIDTH, GRAPH_HEIGHT};
    if (figure->kind != FIGURE_BOARD)
        return stacks_size(figure);
    const struct margins margins = margins_of(figure);
    const struct region view = figure->view;
    return (struct point){(view.right - view.left + 1) * CELL + 2 * margins.side,
                          (view.top - view.bottom + 1) * CELL + margins.top + margins.bottom};
}

double figure_natural_width(const struct figure *figure)
{
    const double cell_mm = figure->lined ? 5 : 60 / 9.2;
    return figure_size(figure).x / CELL * cell_mm * POINTS_PER_MM;
}

struct point centre_of(const struct scene *scene, int x, int y)
{
    const struct region view = scene->figure->view;
    const int across = scene->flip ? view.right - x : x - view.left;
    const int down = scene->flip ? y - view.bottom : view.top - y;
    return shifted(scene->corner, (across + 0.5) * CELL, (down + 0.5) * CELL);
}

static double round_to_step(double length, double step)
{
    return step > 0 ? fmax(1, round(length / step)) * step : length;
}

double line_width(const struct scene *scene, double width)
{
    return round_to_step(fmax(width, FINEST_LINE_POINTS / scene->scale), scene->pixel);
}

void trace_hatching(struct scene *scene, struct point centre, double pitch, double phase)
{
    const double middle = centre.x + centre.y - phase, half = CELL / 2;
    for (int i = (int)ceil((middle - CELL) / pitch); i * pitch < middle + CELL; i++) {
        const double sum = i * pitch - middle;
        const double low = fmax(-half, sum - half), high = fmin(half, sum + half);
        scene_segment(scene, shifted(centre, low, high), shifted(centre, high, low));
    }
}

static double hatch_width(const struct scene *scene)
{
    return round_to_step(fmax(1.7, FINEST_LINE_POINTS / scene->scale), scene->pixel * M_SQRT1_2);
}

/* Hatching is drawn as lines, since fill patterns look different on every device. The lines
 * continue from cell to cell. A small picture has fewer lines, so that it looks no darker. */
static void hatch_cell(struct scene *scene, struct point centre)
{
    const double lines = fmax(2, fmin(6, floor(CELL / (6 * hatch_width(scene)))));
    const double pitch = round_to_step(CELL / lines, scene->pixel);
    trace_hatching(scene, centre, pitch,
                   scene->pixel > 0 ? scene->pixel / 4
                                    : scene->corner.x + scene->corner.y + pitch / 2);
}

bool cut_to_view(const struct scene *scene, struct line_part *stretch)
{
    const struct point from = stretch->from, way = {stretch->to.x - from.x, stretch->to.y - from.y};
    /* For each side: how far inside it the line starts, and how fast it goes out. */
    const double inside[] = {from.x - scene->corner.x, from.y - scene->corner.y,
                             scene->opposite.x - from.x, scene->opposite.y - from.y};
    const double outward[] = {-way.x, -way.y, way.x, way.y};
    double enters = 0, leaves = 1;
    for (int side = 0; side < 4; side++) {
        const double room = inside[side] + (scene->edges[side] ? CELL : PAST_CUT);
        if (outward[side] > 0)
            leaves = fmin(leaves, room / outward[side]);
        else if (outward[side] < 0)
            enters = fmax(enters, room / outward[side]);
        else if (room < 0)
            return false;
    }
    *stretch = (struct line_part){along(from, way, enters), along(from, way, leaves), enters > 0,
                                  leaves < 1};
    return enters < leaves;
}

/* Strokes those sides of a box that are edges of the board. */
static void paint_edges(struct scene *scene, struct point a, struct point b, double width)
{
    const bool *edges = scene->edges;
    const struct point corners[] = {{a.x, b.y}, a, {b.x, a.y}, b, {a.x, b.y}};
    for (int i = 0; i < 4; i++) {
        if (!edges[i])
            continue;
        const struct point way = direction_of(corners[i], corners[i + 1]);
        scene_segment(scene, along(corners[i], way, edges[(i + 3) % 4] ? -width / 2 : 0),
                      along(corners[i + 1], way, edges[(i + 1) % 4] ? width / 2 : 0));
    }
    scene_stroke(scene, scene->theme->ink, width);
}

static void paint_cells(struct scene *scene)
{
    const struct region view = scene->figure->view;
    const bool hatched = scene->theme->inks == INKS_BLACK;
    if (!hatched || scene->transparent) {
        scene_box(scene, scene->corner, scene->opposite);
        scene_fill(scene, scene->theme->light);
    }
    for (int y = view.bottom; y <= view.top; y++)
        for (int x = view.left; x <= view.right; x++) {
            if (!(figure_spot(scene->figure, x, y)->flags & GK_CELL_DARK))
                continue;
            if (hatched)
                hatch_cell(scene, centre_of(scene, x, y));
            else
                scene_square(scene, centre_of(scene, x, y), CELL / 2);
        }
    if (hatched)
        scene_stroke(scene, scene->theme->ink, hatch_width(scene));
    else
        scene_fill(scene, scene->theme->dark);
    /* A cropped edge has a thinner line than an edge of the board. */
    if (!figure_is_whole(scene->figure)) {
        scene_box(scene, scene->corner, scene->opposite);
        scene_stroke(scene, scene->theme->ink, line_width(scene, 1.7));
    }
    const double width = line_width(scene, figure_is_whole(scene->figure) ? 4.5 : 5.5);
    paint_edges(scene, shifted(scene->corner, -width / 2, -width / 2),
                shifted(scene->opposite, width / 2, width / 2), width);
}

/* Lines stop at an edge of the board, and run on for half a cell where it is cropped. */
static void paint_lines(struct scene *scene)
{
    const struct region view = scene->figure->view;
    const double rim = 8;
    const bool *edges = scene->edges;
    if (scene->theme->wood != RGB_WHITE || scene->transparent) {
        scene_box(scene, shifted(scene->corner, -rim, -rim), shifted(scene->opposite, rim, rim));
        scene_fill(scene, scene->theme->wood);
    }
    const struct point a = shifted(scene->corner, edges[0] * CELL / 2, edges[1] * CELL / 2);
    const struct point b = shifted(scene->opposite, edges[2] * -CELL / 2, edges[3] * -CELL / 2);
    for (int x = view.left; x <= view.right; x++) {
        const double across = centre_of(scene, x, 0).x;
        scene_segment(scene, (struct point){across, a.y}, (struct point){across, b.y});
    }
    for (int y = view.bottom; y <= view.top; y++) {
        const double down = centre_of(scene, 0, y).y;
        scene_segment(scene, (struct point){a.x, down}, (struct point){b.x, down});
    }
    scene_stroke(scene, scene->theme->ink, line_width(scene, 2.6));
    if (a.x < b.x && a.y < b.y)
        paint_edges(scene, a, b, line_width(scene, 6.5));
    for (int y = view.bottom; y <= view.top; y++)
        for (int x = view.left; x <= view.right; x++)
            if (figure_spot(scene->figure, x, y)->flags & GK_CELL_STAR)
                scene_circle(scene, centre_of(scene, x, y), 9.5);
    scene_fill(scene, scene->theme->ink);
}

/* How far a column's name moves aside for an action that leaves the board there. */
static double exit_shift(const struct scene *scene, int x)
{
    const struct figure *figure = scene->figure;
    double shift = 0;
    for (size_t i = 0; i < figure->path_count; i++) {
        const struct path *path = &figure->paths[i];
        const gk_step *step = &figure->steps[path->first + path->count - 1];
        if (step->kind != GK_STEP_EXIT || step->x != x || (step->y < 0) == scene->flip)
            continue;
        const bool from_left = step[-1].x != x && (step[-1].x < x) != scene->flip;
        if (winner_in_view(figure, path))
            return from_left ? 42 : -42;
        shift = step[-1].x == x ? -34 : shift;
    }
    return shift;
}

static void paint_coordinates(struct scene *scene)
{
    const struct figure *figure = scene->figure;
    const double size = figure->lined ? 46 : 36, gap = figure->lined ? 46 : 29;
    struct lettering lettering = {
        .size = size, .squeeze = 1, .room = 0.8 * CELL, .color = scene->theme->ink};
    for (int x = figure->view.left; x <= figure->view.right; x++) {
        const char *name = figure->column_names[x];
        lettering.at.x = centre_of(scene, x, 0).x + exit_shift(scene, x);
        lettering.at.y = scene->opposite.y + gap + 0.36 * size;
        scene_part(scene, LAYER_UNDER);
        scene_text(scene, lettering, name, strlen(name));
    }
    scene_part(scene, LAYER_UNDER);
    for (int y = figure->view.bottom; y <= figure->view.top; y++) {
        char name[16];
        lettering.at.x = scene->corner.x - gap;
        lettering.at.y = centre_of(scene, 0, y).y + 0.36 * size;
        scene_text(scene, lettering, name, (size_t)snprintf(name, sizeof name, "%d", y + 1));
    }
}

/* Shows the side to move by a triangle of its colour, at its end of the board, pointing toward the
 * opponent. */
static void paint_turn(struct scene *scene)
{
    const gk_side side = scene->figure->turn;
    if (side == GK_NOBODY)
        return;
    const bool below = (side == GK_WHITE) != scene->flip;
    const double half = scene->figure->lined ? 19 : 16, way = below ? -half : half;
    const struct point centre = {scene->opposite.x + (scene->figure->lined ? 36 : 33),
                                 below ? scene->opposite.y - CELL / 2 : scene->corner.y + CELL / 2};
    scene_part(scene, LAYER_UNDER);
    scene_segment(scene, shifted(centre, -half, -way), shifted(centre, half, -way));
    scene_line(scene, shifted(centre, 0, way));
    scene_close(scene);
    scene_rounded(scene, scene->theme->pieces[side], scene->theme->ink, line_width(scene, 3.5));
}

static void paint_board(struct scene *scene)
{
    scene_part(scene, LAYER_BOARD);
    if (scene->figure->lined)
        paint_lines(scene);
    else
        paint_cells(scene);
    if (scene->figure->look.coordinates != LOOK_OFF)
        paint_coordinates(scene);
    paint_turn(scene);
    paint_frames(scene);
    paint_drops(scene);
    paint_pieces(scene);
    paint_marks(scene);
    paint_paths(scene);
}

gk_status scene_lay_out(struct scene *scene, const struct figure *figure, enum medium medium,
                        double width, unsigned dpi)
{
    const struct margins margins = margins_of(figure);
    const struct point size = figure_size(figure);
    scene_clear(scene);
    scene->figure = figure;
    scene->theme = theme_of(&figure->look, medium);
    dpi = scene->theme->inks == INKS_BLACK ? dpi : 0;
    scene->width = size.x;
    scene->height = size.y;
    scene->scale = width / size.x;
    /* Rounded up, since SVG gives widths to one decimal. */
    scene->finest = dpi ? 0 : ceil(10 * FINEST_LINE_POINTS / scene->scale) / 10;
    scene->corner = figure->kind == FIGURE_GRAPH ? (struct point){PLOT_LEFT, PLOT_TOP}
                                                 : (struct point){margins.side, margins.top};
    scene->transparent = figure->look.transparent;
    scene->flip = figure->look.flip == LOOK_ON;
    scene->opposite = (struct point){size.x - margins.side, size.y - margins.bottom};
    scene->pixel = dpi ? 72 / (dpi * scene->scale) : 0;
    const int turn = scene->flip ? 2 : 0;
    scene->edges[turn] = figure->view.left == 0;
    scene->edges[turn + 1] = figure->view.top == figure->rows - 1;
    scene->edges[2 - turn] = figure->view.right == figure->columns - 1;
    scene->edges[3 - turn] = figure->view.bottom == 0;
    if (figure->kind == FIGURE_BOARD)
        paint_board(scene);
    else if (figure->kind == FIGURE_GRAPH)
        paint_graph(scene);
    else
        paint_stacks(scene);
    return scene->failed ? GK_ERROR_MEMORY : GK_OK;
}
