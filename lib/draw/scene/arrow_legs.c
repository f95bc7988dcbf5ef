/* Works out the arrows of actions. They bend at rebounds, keep clear of pieces and of each other,
 * and are cut off where the board is cropped. */
#include "draw/scene/arrow_legs.h"

#define SHORTEST 34.0 /* an arrow overlaps the pieces at its ends rather than be shorter */
#define LANE 17.0     /* how far a path that doubles back keeps from the middle of its rank */
#define PAST_EDGE 52.0
#define ROUND_TAIL 4.0
#define AROUND_LABEL 32.0

enum { TURN_POINTS = 9 };

/* A path whose arrows are being made. */
struct course {
    struct scene *scene;
    const struct path *path;
    const gk_step *steps;
    size_t count;    /* without the captures */
    size_t reversal; /* the step at which it turns straight back, or 0 */
};

static bool same_cell(const gk_step *a, const gk_step *b)
{
    return a->x == b->x && a->y == b->y;
}

static size_t count_steps(const struct figure *figure, const struct path *path)
{
    const gk_step *steps = figure->steps + path->first;
    size_t count = path->count;
    while (count && steps[count - 1].kind == GK_STEP_CAPTURE)
        count--;
    return steps->kind == GK_STEP_FROM ? count : 0;
}

static bool takes_step(const struct figure *figure, const struct path *path, const gk_step *from,
                       const gk_step *to)
{
    const gk_step *steps = figure->steps + path->first;
    for (size_t i = 1; i < path->count; i++)
        if (same_cell(&steps[i - 1], from) && same_cell(&steps[i], to))
            return true;
    return false;
}

/* Whether any deployment among the paths before `end` takes this step. */
static bool deployment_takes_step(const struct figure *figure, const struct path *end,
                                  const gk_step *from, const gk_step *to)
{
    for (const struct path *path = figure->paths; path < end; path++)
        if (path->kind == PATH_DEPLOYMENT && takes_step(figure, path, from, to))
            return true;
    return false;
}

/* How far from a cell's centre an arrow keeps. */
static double clearance(const struct course *course, const gk_step *step, struct point direction)
{
    const struct scene *scene = course->scene;
    if (step->kind == GK_STEP_EXIT)
        return winner_reach(course->path, direction);
    if (!region_holds(scene->figure->view, step->x, step->y))
        return 0;
    const struct spot *spot = figure_spot(scene->figure, step->x, step->y);
    if (spot->owner != GK_NOBODY)
        return pieces_reach(spot, direction) + 6;
    const double dashed = dashed_reach(scene->figure, step->x, step->y, direction);
    return dashed > 0 ? dashed + 4 : spot->label ? AROUND_LABEL : 0;
}

static void add_point(struct leg *leg, struct point at)
{
    if (leg->count < MOST_LEG_POINTS)
        leg->points[leg->count++] = at;
}

/* Returns the point at which the path enters or leaves step `i`. A path that doubles back is
 * shifted to one side going out, and to the other coming back. */
static struct point place_of(const struct course *course, size_t i, bool leaving)
{
    const struct scene *scene = course->scene;
    const gk_step *steps = course->steps;
    const size_t reversal = course->reversal;
    const struct point centre = centre_of(scene, steps[i].x, steps[i].y);
    if (steps[i].kind == GK_STEP_EXIT && course->path->winner.owner != GK_NOBODY)
        return winner_place(scene, &steps[i]);
    if (steps[i].kind == GK_STEP_EXIT) {
        const struct point from = centre_of(scene, steps[i - 1].x, steps[i - 1].y);
        const double part =
            (CELL / 2 + PAST_EDGE) / CELL - (steps[i].x == steps[i - 1].x ? 0 : 0.2);
        return shifted(from, (centre.x - from.x) * part, (centre.y - from.y) * part);
    }
    const size_t other = leaving ? i + 1 : i - 1;
    if (course->path->kind == PATH_DEPLOYMENT) {
        const struct figure *figure = scene->figure;
        const gk_step *from = &steps[leaving ? i : other];
        const bool both_ways =
            from[0].y == from[1].y &&
            deployment_takes_step(figure, figure->paths + figure->path_count, from + 1, from);
        return shifted(centre, 0, !both_ways ? 0 : from[0].x < from[1].x ? LANE : -LANE);
    }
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

static void trim_leg(const struct course *course, struct leg *leg, const gk_step *from,
                     const gk_step *to)
{
    struct point *first = leg->points, *last = leg->points + leg->count - 1;
    const struct point out = direction_of(first[0], first[1]),
                       back = direction_of(last[0], last[-1]);
    double start = clearance(course, from, out), end = clearance(course, to, back);
    const double spare = distance_between(*first, *last) - SHORTEST;
    leg->dotted = start <= 0;
    start += leg->dotted ? 0 : ROUND_TAIL;
    /* On an empty cell the arrow ends past the centre, unless another arrow may start or end there.
     */
    if (end <= 0 && to->kind != GK_STEP_EXIT)
        end = course->path->kind == PATH_AHEAD && course->scene->figure->path_count > 1 ? 13 : -10;
    if (leg->count == 2 && start + end > spare) {
        const double part = spare / (start + end);
        start *= part;
        end *= part;
    }
    *first = along(*first, out, start);
    *last = along(*last, back, end);
}

/* Named actions that share a step are drawn side by side. Returns the sideways shift of this
 * action. */
static struct point find_lane(const struct course *course)
{
    const struct figure *figure = course->scene->figure;
    for (size_t i = 1; course->path->kind == PATH_AHEAD && i < course->count; i++) {
        const gk_step *a = &course->steps[i - 1], *b = a + 1;
        size_t before = 0, sharing = 0;
        for (const struct path *path = figure->paths; path < figure->paths + figure->path_count;
             path++)
            if (takes_step(figure, path, a, b) || takes_step(figure, path, b, a)) {
                before += path < course->path;
                sharing++;
            }
        if (sharing < 2)
            continue;
        const bool ordered = a->y != b->y ? a->y < b->y : a->x < b->x;
        const struct point way = direction_of(centre_of(course->scene, a->x, a->y),
                                              centre_of(course->scene, b->x, b->y));
        const double pitch = fmin(2 * LANE, 0.6 * CELL / (double)(sharing - 1));
        const double shift =
            ((double)before - (double)(sharing - 1) / 2) * (ordered ? pitch : -pitch);
        return (struct point){-way.y * shift, way.x * shift};
    }
    return (struct point){0, 0};
}

/* Keeps each stretch of a leg that is in view. */
static void keep_in_view(struct scene *scene, struct legs *legs, const struct leg *whole)
{
    struct leg part = {.path = whole->path};
    for (int i = 1; i < whole->count; i++) {
        struct line_part stretch = {whole->points[i - 1], whole->points[i], false, false};
        if (!cut_to_view(scene, &stretch))
            continue;
        if (!part.count) {
            part.dotted = whole->dotted && i == 1 && !stretch.cut_before;
            add_point(&part, stretch.from);
        }
        add_point(&part, stretch.to);
        part.headless = stretch.cut_after;
        if (stretch.cut_after || i + 1 == whole->count) {
            scene->failed |= !ARRAY_ADD(legs->all, legs->count, legs->capacity, part);
            part.count = 0;
        }
    }
}

static void plan_course(const struct course *course, struct legs *legs)
{
    const gk_step *steps = course->steps;
    const struct point lane = find_lane(course);
    struct leg leg = {.path = course->path};
    for (size_t i = 1, start = 0; i < course->count; i++) {
        if (!leg.count)
            add_point(&leg, place_of(course, start, true));
        const struct point at = place_of(course, i, false);
        const bool passing = steps[i].kind == GK_STEP_OVER && i + 1 < course->count;
        if (passing && i == course->reversal)
            add_turn(&leg, shifted(at, 0, -LANE), at.x > leg.points[0].x ? 1 : -1);
        else
            add_point(&leg, at);
        if (passing)
            continue;
        trim_leg(course, &leg, &steps[start], &steps[i]);
        for (int point = 0; point < leg.count; point++)
            leg.points[point] = shifted(leg.points[point], lane.x, lane.y);
        if (course->path->kind != PATH_DEPLOYMENT ||
            !deployment_takes_step(course->scene->figure, course->path, &steps[start], &steps[i]))
            keep_in_view(course->scene, legs, &leg);
        leg.count = 0;
        start = i;
    }
}

void plan_legs(struct scene *scene, struct legs *legs)
{
    const struct figure *figure = scene->figure;
    for (size_t index = 0; index < figure->path_count; index++) {
        const struct path *path = &figure->paths[index];
        struct course course = {scene, path, figure->steps + path->first, count_steps(figure, path),
                                0};
        for (size_t i = 1; !course.reversal && i + 1 < course.count; i++)
            if (same_cell(&course.steps[i - 1], &course.steps[i + 1]))
                course.reversal = i;
        plan_course(&course, legs);
    }
}
