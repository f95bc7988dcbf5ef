/* Lays out actions along their real paths, and the arrows of annotations. */
#include "draw/scene/painter.h"

#define SHAFT 7.5
#define HEAD_LENGTH 26.0
#define HEAD_HALF 13.5
#define HALO 3.5
#define SHORTEST 34.0 /* an arrow overlaps the pieces at its ends rather than be shorter */
#define LANE 17.0     /* how far a path that doubles back keeps from the middle of its rank */
#define PAST_EDGE 52.0
#define GHOST 29.0
#define RING 44.0

enum { TURN_POINTS = 9, MOST_POINTS = 32 };

/* One arrow of an action: from the origin or a drop, to the next place where something lands. */
struct leg {
    struct point points[MOST_POINTS];
    int count;
    bool dotted; /* it starts on an empty cell */
};

static bool in_view(const struct painter *painter, const gk_step *step)
{
    return region_holds(painter->figure->view, step->x, step->y);
}

static const struct spot *spot_of(const struct painter *painter, const gk_step *step)
{
    return figure_spot(painter->figure, step->x, step->y);
}

static bool is_on_path(const gk_step *step)
{
    return step->kind != GK_STEP_FROM && step->kind != GK_STEP_PLACE &&
           step->kind != GK_STEP_CAPTURE;
}

/* ---- Dashed outlines ---- */

static void paint_ghost(const struct painter *painter, struct point centre, gk_shape shape,
                        double half, rgb fill)
{
    const bool square = shape == GK_SHAPE_SQUARE;
    const double period =
        square ? 2 * half / (half > 35 ? 4 : 3) : M_PI * half / (half > 35 ? 7 : 5);
    struct scene *scene = painter->scene;
    if (square) {
        /* It starts half a dash before a corner, so that every corner is inked. */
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
                                    .stroke = painter->theme->action,
                                    .width = line_width(painter, 4.2),
                                    .dash = 0.6 * period,
                                    .gap = 0.4 * period});
}

/* A drop is a piece's outline on an empty cell, and a ring round whatever stands on a full one. */
static void paint_drop(const struct painter *painter, const gk_step *step, bool second)
{
    const struct spot *spot = spot_of(painter, step);
    const struct point centre = centre_of(painter, step->x, step->y);
    const bool hatched = painter->theme->inks == INKS_BLACK && !second;
    const bool square = step->shape == GK_SHAPE_SQUARE;
    double half = (spot->owner == GK_NOBODY ? GHOST : RING) - (square ? 1.5 : -1.5);
    if (second)
        half += spot->owner == GK_NOBODY ? 10 : 7;
    if (hatched && spot->owner == GK_NOBODY) {
        if (square)
            scene_square(painter->scene, centre, half + 8);
        else
            scene_circle(painter->scene, centre, half + 8);
        scene_fill(painter->scene, RGB_WHITE);
    }
    paint_ghost(painter, centre, step->shape, half, hatched ? RGB_WHITE : RGB_NONE);
}

void paint_drops(const struct painter *painter)
{
    const struct figure *figure = painter->figure;
    scene_part(painter->scene, LAYER_UNDER);
    for (size_t i = 0; i < figure->step_count; i++) {
        const gk_step *step = &figure->steps[i];
        if (!in_view(painter, step))
            continue;
        if (step->kind == GK_STEP_DROP)
            paint_drop(painter, step,
                       i > 2 && step[-2].kind == GK_STEP_DROP && step[-2].x == step->x &&
                           step[-2].y == step->y);
        else if (step->kind == GK_STEP_PLACE && !figure->played)
            paint_ghost(painter, centre_of(painter, step->x, step->y), GK_SHAPE_STONE, RING,
                        painter->theme->wood);
    }
}

/* ---- The arrows of actions ---- */

/* How far from a cell's centre an arrow keeps. */
static double clearance(const struct painter *painter, const gk_step *step, struct point direction)
{
    if (step->kind == GK_STEP_EXIT)
        return 0;
    const double reach = pile_reach(spot_of(painter, step), direction);
    if (reach > 0)
        return reach + 6;
    if (step->kind != GK_STEP_DROP)
        return 0;
    const double longest = fmax(fabs(direction.x), fabs(direction.y));
    return (step->shape == GK_SHAPE_SQUARE ? GHOST / longest : GHOST) + 4;
}

/* The index of the step at which a path turns straight back, or 0. */
static size_t find_reversal(const gk_step *steps, size_t count)
{
    for (size_t i = 1; i + 1 < count; i++)
        if (steps[i - 1].x == steps[i + 1].x && steps[i - 1].y == steps[i + 1].y)
            return i;
    return 0;
}

static void add_point(struct leg *leg, struct point at)
{
    if (leg->count < MOST_POINTS)
        leg->points[leg->count++] = at;
}

/* Where the path is as it enters or leaves a step. It goes out in one lane and back in another. */
static struct point place_of(const struct painter *painter, const gk_step *steps, size_t i,
                             size_t reversal, bool leaving)
{
    const struct point centre = centre_of(painter, steps[i].x, steps[i].y);
    if (steps[i].kind == GK_STEP_EXIT) {
        const struct point from = centre_of(painter, steps[i - 1].x, steps[i - 1].y);
        const double part =
            (CELL / 2 + PAST_EDGE) / CELL - (steps[i].x == steps[i - 1].x ? 0 : 0.2);
        return shifted(from, (centre.x - from.x) * part, (centre.y - from.y) * part);
    }
    const size_t other = leaving ? i + 1 : i - 1;
    if (!reversal || steps[i].y != steps[reversal].y || steps[other].y != steps[i].y)
        return centre;
    return shifted(centre, 0, i < reversal || (i == reversal && !leaving) ? LANE : -LANE);
}

static void add_turn(struct leg *leg, struct point centre, double way)
{
    for (int i = 0; i < TURN_POINTS; i++) {
        const double angle = M_PI * i / (TURN_POINTS - 1);
        add_point(leg, shifted(centre, way * LANE * sin(angle), LANE * cos(angle)));
    }
}

static void trim_leg(const struct painter *painter, struct leg *leg, const gk_step *from,
                     const gk_step *to)
{
    struct point *first = leg->points, *last = leg->points + leg->count - 1;
    const struct point out = direction_of(first[0], first[1]),
                       back = direction_of(last[0], last[-1]);
    double start = clearance(painter, from, out), end = clearance(painter, to, back);
    const double spare = distance_between(*first, *last) - SHORTEST;
    if (leg->count == 2 && start + end > spare) {
        const double part = spare / (start + end);
        start *= part;
        end *= part;
    }
    leg->dotted = start <= 0;
    *first = along(*first, out, start);
    *last = along(*last, back, end > 0 || to->kind == GK_STEP_EXIT ? end : -10);
}

/* With `halo`, the same arrow a little fatter, in white. */
static void paint_leg(const struct painter *painter, const struct leg *leg, bool halo)
{
    struct scene *scene = painter->scene;
    const rgb color = halo ? RGB_WHITE : painter->theme->action;
    const double more = halo ? 2 * HALO : 0;
    const struct point tip = leg->points[leg->count - 1];
    const struct point back = direction_of(tip, leg->points[leg->count - 2]);
    const struct point base = along(tip, back, HEAD_LENGTH), across = {-back.y, back.x};
    struct pen pen = {.fill = RGB_NONE, .stroke = color, .width = SHAFT + more, .round = true};
    scene_move(scene, leg->points[0]);
    for (int i = 1; i < leg->count - 1; i++)
        scene_line(scene, leg->points[i]);
    scene_line(scene, base);
    scene_paint(scene, pen);
    scene_segment(scene, along(base, across, HEAD_HALF), tip);
    scene_line(scene, along(base, across, -HEAD_HALF));
    scene_close(scene);
    if (leg->dotted)
        scene_circle(scene, leg->points[0], 8);
    pen.fill = color;
    pen.width = 1.5 + more;
    scene_paint(scene, pen);
}

static void paint_action(const struct painter *painter, const gk_step *steps, size_t count,
                         bool halo)
{
    const size_t reversal = find_reversal(steps, count);
    struct leg leg = {.count = 0};
    bool seen = true;
    for (size_t i = 1, start = 0; i < count; i++) {
        seen &= in_view(painter, &steps[i - 1]) &&
                (in_view(painter, &steps[i]) || steps[i].kind == GK_STEP_EXIT);
        if (!leg.count)
            add_point(&leg, place_of(painter, steps, start, reversal, true));
        const struct point at = place_of(painter, steps, i, reversal, false);
        const bool passing = steps[i].kind == GK_STEP_OVER && i + 1 < count;
        if (passing && i == reversal)
            add_turn(&leg, shifted(at, 0, -LANE), at.x > leg.points[0].x ? 1 : -1);
        else
            add_point(&leg, at);
        if (passing)
            continue;
        if (seen) {
            trim_leg(painter, &leg, &steps[start], &steps[i]);
            paint_leg(painter, &leg, halo);
        }
        leg.count = 0;
        start = i;
        seen = true;
    }
}

static void paint_actions(const struct painter *painter, bool halo)
{
    const struct figure *figure = painter->figure;
    for (size_t i = 0; i < figure->step_count; i++) {
        size_t count = 1;
        if (figure->steps[i].kind != GK_STEP_FROM)
            continue;
        while (i + count < figure->step_count && is_on_path(&figure->steps[i + count]))
            count++;
        paint_action(painter, &figure->steps[i], count, halo);
    }
}

/* ---- Captures and new stones ---- */

/* A badge in a corner that stacks leave free, on the side away from the arrow. */
static void paint_badge(const struct painter *painter, const gk_step *step)
{
    const struct point centre = centre_of(painter, step->x, step->y);
    const struct point from = centre_of(painter, step[-2].x, step[-2].y);
    const double way = from.x + from.y < centre.x + centre.y ? 31 : -31;
    const struct point at = shifted(centre, way, way);
    scene_circle(painter->scene, at, 17);
    scene_paint(painter->scene,
                (struct pen){.fill = painter->theme->action, .stroke = RGB_WHITE, .width = 3.5});
    trace_cross(painter->scene, at, 7.5);
    scene_stroke(painter->scene, RGB_WHITE, 4.6);
}

static void paint_stone_step(const struct painter *painter, const gk_step *step)
{
    const struct spot *spot = spot_of(painter, step);
    const struct point centre = centre_of(painter, step->x, step->y);
    if (spot->mark || spot->label || spot->number)
        return;
    if (step->kind == GK_STEP_CAPTURE) {
        trace_cross(painter->scene, centre, 19);
        scene_stroke(painter->scene, spot->owner == GK_BLACK ? RGB_WHITE : painter->theme->action,
                     line_width(painter, 7));
    } else if (spot->owner != GK_NOBODY) {
        scene_circle(painter->scene, centre, 15);
        scene_fill(painter->scene, spot->owner == GK_BLACK ? RGB_WHITE : painter->theme->action);
    }
}

/* ---- Annotations ---- */

/* Broad and outlined, so that it is not taken for an action even in black and white. */
static void paint_arrow(const struct painter *painter, const struct arrow *arrow)
{
    const struct figure *figure = painter->figure;
    if (!region_holds(figure->view, arrow->from_x, arrow->from_y) ||
        !region_holds(figure->view, arrow->to_x, arrow->to_y))
        return;
    struct point tail = centre_of(painter, arrow->from_x, arrow->from_y);
    struct point tip = centre_of(painter, arrow->to_x, arrow->to_y);
    const struct point way = direction_of(tail, tip), back = {-way.x, -way.y};
    const struct point across = {-way.y, way.x};
    const double most = (distance_between(tail, tip) - 50) / 2;
    tail = along(tail, way,
                 fmin(most, pile_reach(figure_spot(figure, arrow->from_x, arrow->from_y), way)));
    tip = along(tip, back,
                fmin(most, pile_reach(figure_spot(figure, arrow->to_x, arrow->to_y), back)));
    const double shaft = 6.5, head = arrow->headless ? shaft : 19;
    const struct point base = along(tip, back, arrow->headless ? 0 : 32);
    const bool hollow = painter->theme->inks != INKS_COLOR;
    const struct point outline[] = {
        along(tail, across, shaft), along(base, across, shaft),  along(base, across, head),  tip,
        along(base, across, -head), along(base, across, -shaft), along(tail, across, -shaft)};
    scene_move(painter->scene, outline[0]);
    for (size_t i = 1; i < COUNT_OF(outline); i++)
        scene_line(painter->scene, outline[i]);
    scene_close(painter->scene);
    scene_paint(painter->scene,
                (struct pen){.fill = hollow ? RGB_WHITE : painter->theme->hues[arrow->hue],
                             .stroke = hollow ? painter->theme->ink : RGB_WHITE,
                             .width = line_width(painter, hollow ? 3.5 : 2.5),
                             .round = true});
}

void paint_paths(const struct painter *painter)
{
    const struct figure *figure = painter->figure;
    scene_part(painter->scene, LAYER_PATHS);
    /* All halos go first, or one arrow's would cut into another. */
    paint_actions(painter, true);
    paint_actions(painter, false);
    for (size_t i = 0; i < figure->step_count; i++) {
        const gk_step *step = &figure->steps[i];
        if (!in_view(painter, step))
            continue;
        if (step->kind == GK_STEP_CAPTURE && i >= 2 && step[-1].kind == GK_STEP_TO)
            paint_badge(painter, step);
        else if (figure->lined && (step->kind == GK_STEP_CAPTURE || step->kind == GK_STEP_PLACE))
            paint_stone_step(painter, step);
    }
    scene_part(painter->scene, LAYER_OVER);
    for (size_t i = 0; i < figure->arrow_count; i++)
        paint_arrow(painter, &figure->arrows[i]);
}
