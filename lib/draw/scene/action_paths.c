/* Lays out actions along their real paths, and the arrows of annotations. */
#include "draw/scene/arrow_legs.h"

#include <stdlib.h>

#define SHAFT 7.5
#define HEAD_LENGTH 26.0
#define HEAD_HALF 13.5
#define HALO 3.5

/* ---- The arrows of actions ---- */

/* Paints one arrow. With `halo`, paints the wider white shape that goes beneath the arrow. */
static void paint_leg(struct scene *scene, const struct leg *leg, bool halo)
{
    const rgb color = halo ? RGB_WHITE : scene->theme->action;
    const double more = halo ? 2 * HALO : 0;
    const struct point tip = leg->points[leg->count - 1];
    const struct point back = direction_of(tip, leg->points[leg->count - 2]);
    const struct point base = along(tip, back, HEAD_LENGTH), across = {-back.y, back.x};
    scene_move(scene, leg->points[0]);
    for (int i = 1; i < leg->count - 1; i++)
        scene_line(scene, leg->points[i]);
    scene_line(scene, leg->headless ? tip : base);
    scene_rounded(scene, RGB_NONE, color, SHAFT + more);
    if (!leg->headless) {
        scene_segment(scene, along(base, across, HEAD_HALF), tip);
        scene_line(scene, along(base, across, -HEAD_HALF));
        scene_close(scene);
    }
    if (leg->dotted)
        scene_circle(scene, leg->points[0], 8);
    scene_rounded(scene, color, color, 1.5 + more);
}

/* ---- Captures and new stones ---- */

/* The capture sign goes in a corner of the cell that stacks leave free, away from the arrow. */
struct point badge_place(const struct scene *scene, const gk_step *capture)
{
    const struct point centre = centre_of(scene, capture->x, capture->y);
    const struct point from = centre_of(scene, capture[-2].x, capture[-2].y);
    const double way = from.x + from.y < centre.x + centre.y ? 31 : -31;
    return shifted(centre, way, way);
}

static void paint_badge(struct scene *scene, const gk_step *step)
{
    const struct point at = badge_place(scene, step);
    scene_circle(scene, at, BADGE_RADIUS);
    scene_outline(scene, scene->theme->action, RGB_WHITE, 3.5);
    trace_cross(scene, at, 7.5);
    scene_stroke(scene, RGB_WHITE, 4.6);
}

static void paint_stone_step(struct scene *scene, const gk_step *step)
{
    const struct spot *spot = figure_spot(scene->figure, step->x, step->y);
    const struct point centre = centre_of(scene, step->x, step->y);
    const rgb color = spot->owner == GK_BLACK ? RGB_WHITE : scene->theme->action;
    if (spot->mark || spot->label || spot->number)
        return;
    if (step->kind == GK_STEP_CAPTURE) {
        trace_cross(scene, centre, 19);
        scene_stroke(scene, color, line_width(scene, 7));
    } else if (spot->owner != GK_NOBODY) {
        scene_circle(scene, centre, 15);
        scene_fill(scene, color);
    }
}

/* ---- Annotations ---- */

/* An annotator's arrow is broad and outlined, so that it differs from an action's arrow even in
 * black and white. */
static void paint_arrow(struct scene *scene, const struct arrow *arrow)
{
    const struct figure *figure = scene->figure;
    struct point tail = centre_of(scene, arrow->from_x, arrow->from_y);
    struct point tip = centre_of(scene, arrow->to_x, arrow->to_y);
    const struct point way = direction_of(tail, tip), back = {-way.x, -way.y};
    const struct point across = {-way.y, way.x};
    const double most = (distance_between(tail, tip) - 50) / 2;
    tail = along(tail, way,
                 fmin(most, pieces_reach(figure_spot(figure, arrow->from_x, arrow->from_y), way)));
    tip = along(tip, back,
                fmin(most, pieces_reach(figure_spot(figure, arrow->to_x, arrow->to_y), back)));
    struct line_part seen = {tail, tip, false, false};
    if (!cut_to_view(scene, &seen))
        return;
    tail = seen.from;
    tip = seen.to;
    const bool headless = arrow->headless || seen.cut_after;
    const double shaft = 6.5, head = headless ? shaft : 19;
    const struct point base = along(tip, back, headless ? 0 : 32);
    const bool hollow = scene->theme->inks != INKS_COLOR;
    const struct point outline[] = {
        along(tail, across, shaft), along(base, across, shaft),  along(base, across, head),  tip,
        along(base, across, -head), along(base, across, -shaft), along(tail, across, -shaft)};
    scene_move(scene, outline[0]);
    for (size_t i = 1; i < COUNT_OF(outline); i++)
        scene_line(scene, outline[i]);
    scene_close(scene);
    scene_rounded(scene, hollow ? RGB_WHITE : scene->theme->hues[arrow->hue],
                  hollow ? scene->theme->ink : RGB_WHITE, line_width(scene, hollow ? 3.5 : 2.5));
}

static void paint_outcome(struct scene *scene, const struct path *path)
{
    const struct figure *figure = scene->figure;
    for (size_t i = 0; i < path->count; i++) {
        const gk_step *step = &figure->steps[path->first + i];
        if (!region_holds(figure->view, step->x, step->y))
            continue;
        if (step->kind == GK_STEP_CAPTURE && i >= 2 && step[-1].kind == GK_STEP_TO)
            paint_badge(scene, step);
        else if (figure->lined && (step->kind == GK_STEP_CAPTURE || step->kind == GK_STEP_PLACE))
            paint_stone_step(scene, step);
    }
}

void paint_paths(struct scene *scene)
{
    const struct figure *figure = scene->figure;
    struct legs legs = {0};
    plan_legs(scene, &legs);
    scene_part(scene, LAYER_PATHS);
    /* All halos are painted first, since a halo painted later would cover part of another arrow. */
    for (size_t i = 0; i < legs.count; i++)
        paint_leg(scene, &legs.all[i], true);
    for (size_t i = 0; i < legs.count; i++)
        paint_leg(scene, &legs.all[i], false);
    for (size_t i = 0; i < figure->path_count; i++)
        paint_outcome(scene, &figure->paths[i]);
    paint_path_numbers(scene, &legs);
    free(legs.all);
    scene_part(scene, LAYER_OVER);
    for (size_t i = 0; i < figure->arrow_count; i++)
        paint_arrow(scene, &figure->arrows[i]);
}
