/* Lays out a figure: its margins, cells or lines, coordinates and side-to-move marker. */
#include "draw/scene/painter.h"

#include <stdio.h>

#define FINEST_LINE_POINTS 0.25
#define HATCH_PITCH (CELL / 6)

struct margins {
    double side, top, bottom;
};

/* Around cells there is always room for an exit, so that the pictures of a series are one size. */
static struct margins margins_of(const struct figure *figure, const struct style *style)
{
    if (!figure->lined)
        return (struct margins){60, 60, 60};
    return style->bare ? (struct margins){60, 15, 15} : (struct margins){85, 15, 80};
}

struct point figure_size(const struct figure *figure, const struct style *style)
{
    const struct margins margins = margins_of(figure, style);
    const struct region view = figure->view;
    return (struct point){(view.right - view.left + 1) * CELL + 2 * margins.side,
                          (view.top - view.bottom + 1) * CELL + margins.top + margins.bottom};
}

double figure_natural_width(const struct figure *figure, const struct style *style)
{
    const double cell_mm = figure->lined ? 5 : 60 / 9.2;
    return figure_size(figure, style).x / CELL * cell_mm * POINTS_PER_MM;
}

struct point centre_of(const struct painter *painter, int x, int y)
{
    const struct region view = painter->figure->view;
    const int across = painter->flip ? view.right - x : x - view.left;
    const int down = painter->flip ? y - view.bottom : view.top - y;
    return shifted(painter->corner, (across + 0.5) * CELL, (down + 0.5) * CELL);
}

static double in_steps(double length, double step)
{
    return step > 0 ? fmax(1, round(length / step)) * step : length;
}

double line_width(const struct painter *painter, double width)
{
    const double finest = fmin(FINEST_LINE_POINTS / painter->scene->scale, 2 * width);
    return in_steps(fmax(width, finest), painter->pixel);
}

/* The hatching is real lines, since patterns come out differently on every device. Each lies where
 * x + y is a multiple of the pitch, so that it runs on from cell to cell. */
static void hatch_cell(const struct painter *painter, struct point centre)
{
    const double pitch = in_steps(HATCH_PITCH, painter->pixel), half = CELL / 2;
    const double phase =
        painter->pixel > 0 ? painter->pixel / 4 : painter->corner.x + painter->corner.y + pitch / 2;
    const double middle = centre.x + centre.y - phase;
    for (int i = (int)ceil((middle - CELL) / pitch); i * pitch < middle + CELL; i++) {
        const double sum = i * pitch - middle;
        const double low = fmax(-half, sum - half), high = fmin(half, sum + half);
        scene_segment(painter->scene, shifted(centre, low, high), shifted(centre, high, low));
    }
}

/* Which edges of the picture are edges of the board: left, top, right, bottom. */
static void find_edges(const struct painter *painter, bool edges[4])
{
    const struct figure *figure = painter->figure;
    const int turn = painter->flip ? 2 : 0;
    edges[turn] = figure->view.left == 0;
    edges[turn + 1] = figure->view.top == figure->rows - 1;
    edges[2 - turn] = figure->view.right == figure->columns - 1;
    edges[3 - turn] = figure->view.bottom == 0;
}

/* Strokes those sides of a box that are edges of the board. */
static void paint_edges(const struct painter *painter, struct point a, struct point b, double width)
{
    bool edges[4];
    find_edges(painter, edges);
    const struct point corners[] = {{a.x, b.y}, a, {b.x, a.y}, b, {a.x, b.y}};
    for (int i = 0; i < 4; i++) {
        if (!edges[i])
            continue;
        const struct point way = direction_of(corners[i], corners[i + 1]);
        scene_segment(painter->scene, along(corners[i], way, edges[(i + 3) % 4] ? -width / 2 : 0),
                      along(corners[i + 1], way, edges[(i + 1) % 4] ? width / 2 : 0));
    }
    scene_stroke(painter->scene, painter->theme->ink, width);
}

static void paint_cells(const struct painter *painter)
{
    struct scene *scene = painter->scene;
    const struct region view = painter->figure->view;
    const bool hatched = painter->theme->inks == INKS_BLACK;
    if (!hatched) {
        scene_box(scene, painter->corner, painter->opposite);
        scene_fill(scene, painter->theme->light);
    }
    for (int y = view.bottom; y <= view.top; y++)
        for (int x = view.left; x <= view.right; x++) {
            if (!(figure_spot(painter->figure, x, y)->flags & GK_CELL_DARK))
                continue;
            if (hatched)
                hatch_cell(painter, centre_of(painter, x, y));
            else
                scene_square(scene, centre_of(painter, x, y), CELL / 2);
        }
    if (hatched)
        scene_stroke(scene, painter->theme->ink,
                     in_steps(fmax(1.7, fmin(FINEST_LINE_POINTS / scene->scale, 3)),
                              painter->pixel * M_SQRT1_2));
    else
        scene_fill(scene, painter->theme->dark);
    const double width = line_width(painter, 4.5);
    paint_edges(painter, shifted(painter->corner, -width / 2, -width / 2),
                shifted(painter->opposite, width / 2, width / 2), width);
}

/* Lines stop at an edge of the board, and run on for half a cell where it is cropped. */
static void paint_lines(const struct painter *painter)
{
    struct scene *scene = painter->scene;
    const struct region view = painter->figure->view;
    const double rim = 8;
    bool edges[4];
    find_edges(painter, edges);
    if (painter->theme->wood != RGB_WHITE) {
        scene_box(scene, shifted(painter->corner, -rim, -rim),
                  shifted(painter->opposite, rim, rim));
        scene_fill(scene, painter->theme->wood);
    }
    const struct point a = shifted(painter->corner, edges[0] * CELL / 2, edges[1] * CELL / 2);
    const struct point b = shifted(painter->opposite, edges[2] * -CELL / 2, edges[3] * -CELL / 2);
    for (int x = view.left; x <= view.right; x++) {
        const double across = centre_of(painter, x, 0).x;
        scene_segment(scene, (struct point){across, a.y}, (struct point){across, b.y});
    }
    for (int y = view.bottom; y <= view.top; y++) {
        const double down = centre_of(painter, 0, y).y;
        scene_segment(scene, (struct point){a.x, down}, (struct point){b.x, down});
    }
    scene_stroke(scene, painter->theme->ink, line_width(painter, 2.6));
    if (a.x < b.x && a.y < b.y)
        paint_edges(painter, a, b, line_width(painter, 6.5));
    for (int y = view.bottom; y <= view.top; y++)
        for (int x = view.left; x <= view.right; x++)
            if (figure_spot(painter->figure, x, y)->flags & GK_CELL_STAR)
                scene_circle(scene, centre_of(painter, x, y), 9.5);
    scene_fill(scene, painter->theme->ink);
}

/* Whether an action leaves the board straight through this column's name. */
static bool exit_covers(const struct painter *painter, int x)
{
    const struct figure *figure = painter->figure;
    for (size_t i = 1; i < figure->step_count; i++) {
        const gk_step *step = &figure->steps[i];
        if (step->kind == GK_STEP_EXIT && step->x == x && step[-1].x == x &&
            (step->y < 0) != painter->flip)
            return true;
    }
    return false;
}

static void paint_coordinates(const struct painter *painter)
{
    const struct figure *figure = painter->figure;
    const double size = figure->lined ? 46 : 36, gap = figure->lined ? 46 : 29;
    struct lettering lettering = {
        .size = size, .squeeze = 1, .room = 0.8 * CELL, .color = painter->theme->ink};
    for (int x = figure->view.left; x <= figure->view.right; x++) {
        const char *name = figure->column_names[x];
        lettering.at.x = centre_of(painter, x, 0).x - (exit_covers(painter, x) ? 34 : 0);
        lettering.at.y = painter->opposite.y + gap + 0.36 * size;
        scene_part(painter->scene, LAYER_UNDER);
        scene_text(painter->scene, lettering, name, strlen(name));
    }
    scene_part(painter->scene, LAYER_UNDER);
    for (int y = figure->view.bottom; y <= figure->view.top; y++) {
        char name[16];
        lettering.at.x = painter->corner.x - gap;
        lettering.at.y = centre_of(painter, 0, y).y + 0.36 * size;
        scene_text(painter->scene, lettering, name,
                   (size_t)snprintf(name, sizeof name, "%d", y + 1));
    }
}

/* A triangle of the side's colour, at that side's end, pointing the way it plays. */
static void paint_turn(const struct painter *painter)
{
    const gk_side side = painter->figure->turn;
    if (side == GK_NOBODY)
        return;
    const bool below = (side == GK_WHITE) != painter->flip;
    const double half = painter->figure->lined ? 19 : 16, way = below ? -half : half;
    const struct point centre = {painter->opposite.x + (painter->figure->lined ? 36 : 33),
                                 below ? painter->opposite.y - CELL / 2
                                       : painter->corner.y + CELL / 2};
    scene_part(painter->scene, LAYER_UNDER);
    scene_segment(painter->scene, shifted(centre, -half, -way), shifted(centre, half, -way));
    scene_line(painter->scene, shifted(centre, 0, way));
    scene_close(painter->scene);
    scene_paint(painter->scene, (struct pen){.fill = painter->theme->pieces[side],
                                             .stroke = painter->theme->ink,
                                             .width = line_width(painter, 3.5),
                                             .round = true});
}

gk_status scene_lay_out(struct scene *scene, const struct figure *figure, const struct style *style,
                        double width, unsigned dpi)
{
    const struct margins margins = margins_of(figure, style);
    const struct point size = figure_size(figure, style);
    scene_clear(scene);
    scene->width = size.x;
    scene->height = size.y;
    scene->scale = width / size.x;
    const struct painter painter = {.scene = scene,
                                    .figure = figure,
                                    .theme = style->theme,
                                    .flip = style->flip,
                                    .corner = {margins.side, margins.top},
                                    .opposite = {size.x - margins.side, size.y - margins.bottom},
                                    .pixel = dpi ? 72 / (dpi * scene->scale) : 0};
    scene_part(scene, LAYER_BOARD);
    if (figure->lined)
        paint_lines(&painter);
    else
        paint_cells(&painter);
    if (!style->bare)
        paint_coordinates(&painter);
    paint_turn(&painter);
    paint_frames(&painter);
    paint_drops(&painter);
    paint_pieces(&painter);
    paint_marks(&painter);
    paint_paths(&painter);
    return scene->failed ? GK_ERROR_MEMORY : GK_OK;
}
