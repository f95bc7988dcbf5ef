/* Sets the number of each numbered path on a disc of its side's colour, where there is most room.
 */
#include "draw/scene/arrow_legs.h"

#include <stdio.h>

#define RADIUS 23.0
#define BESIDE 36.0     /* a disc's distance from the arrow, when it does not fit on the arrow */
#define ENOUGH_ROOM 3.0 /* the gap that is wanted between a disc and its neighbours */
#define HEAD_ROOM 28.0

static double distance_to_line(struct point at, struct point a, struct point b)
{
    const double dx = b.x - a.x, dy = b.y - a.y, square = dx * dx + dy * dy;
    const double part = square > 0 ? ((at.x - a.x) * dx + (at.y - a.y) * dy) / square : 0;
    return distance_between(at, along(a, (struct point){dx, dy}, fmax(0, fmin(1, part))));
}

static bool is_near(struct point a, struct point b, double reach)
{
    return fabs(a.x - b.x) < reach && fabs(a.y - b.y) < reach;
}

/* How much the disc at `at` would cover of something that is `distance` from its centre. */
static double overlap(double distance)
{
    return fmax(0, RADIUS + ENOUGH_ROOM - distance);
}

static double cost_of_cells(const struct scene *scene, struct point at)
{
    const struct figure *figure = scene->figure;
    double cost = 0;
    for (int y = figure->view.bottom; y <= figure->view.top; y++)
        for (int x = figure->view.left; x <= figure->view.right; x++) {
            const struct point centre = centre_of(scene, x, y);
            if (!is_near(at, centre, CELL))
                continue;
            const struct spot *spot = figure_spot(figure, x, y);
            const double distance = distance_between(at, centre);
            const struct point way = distance > 1 ? direction_of(centre, at) : (struct point){1, 0};
            const double reach = spot->owner != GK_NOBODY ? pieces_reach(spot, way)
                                 : spot->label            ? 30
                                                          : dashed_reach(figure, x, y, way);
            cost += reach > 0 ? 2 * overlap(distance - reach) : 0;
        }
    const double inside = fmin(fmin(at.x - scene->corner.x, scene->opposite.x - at.x),
                               fmin(at.y - scene->corner.y, scene->opposite.y - at.y));
    return cost + 3 * overlap(inside);
}

static double cost_of(const struct scene *scene, const struct legs *legs, const struct leg *own,
                      struct point at)
{
    double cost = cost_of_cells(scene, at);
    for (size_t i = 0; i < legs->count; i++)
        if (legs->all[i].has_disc && is_near(at, legs->all[i].disc, CELL))
            cost += 4 * overlap(distance_between(at, legs->all[i].disc) - RADIUS);
    for (size_t i = 2; i < scene->figure->step_count; i++) {
        const gk_step *step = &scene->figure->steps[i];
        if (step->kind == GK_STEP_CAPTURE)
            cost += overlap(distance_between(at, badge_place(scene, step)) - BADGE_RADIUS);
    }
    for (const struct leg *leg = legs->all; leg < legs->all + legs->count; leg++) {
        if (!is_near(at, leg->points[0], 4 * CELL))
            continue;
        const struct point tip = leg->points[leg->count - 1];
        const struct point head = along(tip, direction_of(tip, leg->points[leg->count - 2]), 17);
        cost += 4 * overlap(distance_between(at, head) - 10);
        double nearest = INFINITY;
        for (int i = 1; leg != own && i < leg->count; i++)
            nearest = fmin(nearest, distance_to_line(at, leg->points[i - 1], leg->points[i]));
        /* A disc beside another path's arrow could be taken for that path's number. */
        cost += leg->path == own->path ? overlap(nearest - 6) : 2 * overlap(nearest - 18);
    }
    return cost;
}

/* Tries places on and beside one stretch of a leg. */
static void try_stretch(const struct scene *scene, const struct legs *legs, const struct leg *leg,
                        int stretch, struct point *best, double *least)
{
    static const double parts[] = {0.5, 0.3, 0.7, 0.1, 0.9};
    const struct point from = leg->points[stretch], to = leg->points[stretch + 1];
    const double length = distance_between(from, to) - (stretch + 2 == leg->count ? HEAD_ROOM : 0);
    if (distance_between(from, to) < 20)
        return;
    const struct point way = direction_of(from, to), across = {-way.y, way.x};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        for (int side = -1; side <= 1; side++) {
            const double reached = parts[i] * (side ? distance_between(from, to) : length);
            if (!side && fmin(reached, length - reached) < RADIUS + 2)
                continue;
            const struct point at = along(along(from, way, reached), across, side * BESIDE);
            const double cost =
                cost_of(scene, legs, leg, at) + (side ? 4 : 0) + 0.5 * (double)i + stretch;
            if (cost < *least) {
                *least = cost;
                *best = at;
            }
        }
}

static void paint_disc(struct scene *scene, const struct path *path, struct point at)
{
    const bool black = path->side == GK_BLACK;
    char digits[16];
    const size_t size = (size_t)snprintf(digits, sizeof digits, "%u", (unsigned)path->number);
    scene_circle(scene, at, RADIUS + 3.5);
    scene_fill(scene, RGB_WHITE);
    scene_circle(scene, at, RADIUS - 1.5);
    scene_outline(scene, black ? scene->theme->action : RGB_WHITE, scene->theme->action,
                  line_width(scene, 3));
    paint_fitted(scene, digits, at,
                 (struct lettering){.size = size == 1 ? 39 : 35,
                                    .room = 1.55 * RADIUS,
                                    .color = black ? RGB_WHITE : scene->theme->ink});
}

void paint_path_numbers(struct scene *scene, struct legs *legs)
{
    for (size_t i = 0; i < legs->count;) {
        struct leg *first = &legs->all[i];
        const struct path *path = first->path;
        double least = INFINITY;
        first->disc = first->points[0];
        for (; i < legs->count && legs->all[i].path == path; i++)
            for (int stretch = 0; path->number && stretch + 1 < legs->all[i].count; stretch++)
                try_stretch(scene, legs, &legs->all[i], stretch, &first->disc, &least);
        first->has_disc = path->number;
        if (first->has_disc)
            paint_disc(scene, path, first->disc);
    }
}
