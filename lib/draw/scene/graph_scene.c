/* Lays out the graph of White's chance of winning. The area between the curve and the middle line
 * has the colour of the side that is ahead. White's mistakes are named above the plot, and Black's
 * below it. */
#include "draw/scene/graph_scene.h"

#include <stdio.h>

#define MIDDLE ((PLOT_TOP + PLOT_BOTTOM) / 2.0)
#define TYPE_SIZE 32.0
#define SIGN_ROOM 40.0 /* the least distance between the signs of two mistakes */

static double x_of_ply(const struct graph *graph, size_t ply)
{
    return PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * (double)ply / (double)graph->plies;
}

static struct point place_of(const struct graph *graph, size_t ply)
{
    return (struct point){x_of_ply(graph, ply),
                          PLOT_BOTTOM -
                              (PLOT_BOTTOM - PLOT_TOP) * graph->points[ply].evaluation.chance};
}

/* The first ply from this one on that has an evaluation, or NONE. */
static size_t next_evaluated(const struct graph *graph, size_t ply)
{
    while (ply <= graph->plies && !graph->points[ply].evaluation.kind)
        ply++;
    return ply <= graph->plies ? ply : NONE;
}

static void paint_label(struct scene *scene, const char *text, struct point centre, double room)
{
    const double width = TYPE_SIZE * estimate_width(text, strlen(text));
    scene_text(scene,
               (struct lettering){.at = shifted(centre, 0, 0.36 * TYPE_SIZE),
                                  .size = TYPE_SIZE,
                                  .squeeze = fmin(1, room / width),
                                  .room = room,
                                  .color = scene->theme->ink},
               text, strlen(text));
}

/* ---- The curve ---- */

/* Fills the area where one side is ahead. */
static void paint_lead(struct scene *scene, gk_side side)
{
    const struct graph *graph = &scene->figure->graph;
    size_t ply = next_evaluated(graph, 0);
    struct point before = {x_of_ply(graph, ply), MIDDLE};
    scene_move(scene, before);
    for (; ply != NONE; ply = next_evaluated(graph, ply + 1)) {
        const struct point at = place_of(graph, ply);
        if ((before.y - MIDDLE) * (at.y - MIDDLE) < 0) {
            const double share = (MIDDLE - before.y) / (at.y - before.y);
            scene_line(scene, (struct point){before.x + share * (at.x - before.x), MIDDLE});
        }
        scene_line(scene, (struct point){at.x, side == GK_WHITE ? fmin(at.y, MIDDLE)
                                                                : fmax(at.y, MIDDLE)});
        before = at;
    }
    scene_line(scene, (struct point){before.x, MIDDLE});
    scene_close(scene);
    scene_fill(scene, scene->theme->pieces[side]);
}

static void paint_curve(struct scene *scene)
{
    const struct graph *graph = &scene->figure->graph;
    size_t ply = next_evaluated(graph, 0);
    scene_move(scene, place_of(graph, ply));
    for (; ply != NONE; ply = next_evaluated(graph, ply + 1))
        scene_line(scene, place_of(graph, ply));
    scene_rounded(scene, RGB_NONE, scene->theme->ink, line_width(scene, 4));
}

/* ---- The axes ---- */

static void paint_chances(struct scene *scene)
{
    gk_text label = {0};
    for (unsigned percent = 0; percent <= 100; percent += 50) {
        const double y = PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * percent / 100.0;
        text_cut(&label, 0);
        SAY(scene->figure->language, &label, "percent", GAP_NUMBER("number", percent));
        paint_label(scene, text_string(&label), (struct point){PLOT_LEFT / 2.0 - 2, y},
                    PLOT_LEFT - 14);
    }
    scene->failed |= text_release(&label);
}

static void paint_move_numbers(struct scene *scene)
{
    const struct graph *graph = &scene->figure->graph;
    const struct graph_point *points = graph->points;
    for (size_t ply = 1; ply <= graph->plies; ply++) {
        if (!has_number_on_axis(graph, ply))
            continue;
        const double x = x_of_ply(graph, ply);
        char label[24];
        snprintf(label, sizeof label, "%zu", points[ply].number);
        scene_segment(scene, (struct point){x, PLOT_BOTTOM}, (struct point){x, PLOT_BOTTOM + 8});
        scene_stroke(scene, scene->theme->ink, line_width(scene, 2.5));
        paint_label(scene, label, (struct point){x, PLOT_BOTTOM + 68},
                    fmin(90, 2 * (GRAPH_WIDTH - x)));
    }
}

/* ---- Mistakes ---- */

/* Whether the sign of a mistake is drawn. It is left out if the same side has a worse mistake
 * nearby, or an equally bad one just before. */
static bool has_room_for_sign(const struct graph *graph, size_t ply)
{
    const struct graph_point *point = &graph->points[ply];
    const size_t reach = (size_t)(SIGN_ROOM / (PLOT_RIGHT - PLOT_LEFT) * (double)graph->plies);
    for (size_t near = ply > reach ? ply - reach : 1; near <= ply + reach && near <= graph->plies;
         near++) {
        const struct graph_point *other = &graph->points[near];
        if (other->side == point->side &&
            (other->mistake > point->mistake || (other->mistake == point->mistake && near < ply)))
            return false;
    }
    return true;
}

static void paint_sign(struct scene *scene, size_t ply)
{
    const struct graph *graph = &scene->figure->graph;
    const struct graph_point *point = &graph->points[ply];
    const bool above = point->side == GK_WHITE;
    const struct point edge = {x_of_ply(graph, ply), above ? PLOT_TOP : PLOT_BOTTOM};
    paint_label(scene, mistake_sign(point->mistake), shifted(edge, 0, above ? -28 : 30), SIGN_ROOM);
    if (!point->evaluation.kind)
        return;
    scene_segment(scene, edge, place_of(graph, ply));
    scene_paint(scene, (struct pen){.fill = RGB_NONE,
                                    .stroke = scene->theme->ink,
                                    .width = line_width(scene, 2),
                                    .dash = 4,
                                    .gap = 6});
}

/* A worse mistake has a larger dot, so that the kinds differ in black and white too. */
static void paint_dot(struct scene *scene, size_t ply)
{
    static const enum hue hues[] = {
        [MISTAKE_INACCURACY] = HUE_BLUE, [MISTAKE_PLAIN] = HUE_YELLOW, [MISTAKE_BLUNDER] = HUE_RED};
    const struct graph *graph = &scene->figure->graph;
    const enum mistake mistake = graph->points[ply].mistake;
    const bool colored = scene->theme->inks == INKS_COLOR;
    scene_circle(scene, place_of(graph, ply), 4.5 + 2.5 * (int)mistake);
    scene_outline(scene, colored ? scene->theme->hues[hues[mistake]] : RGB_WHITE,
                  colored ? RGB_WHITE : scene->theme->ink, line_width(scene, colored ? 2.5 : 3.5));
}

void paint_graph(struct scene *scene)
{
    const struct graph *graph = &scene->figure->graph;
    const struct point corner = {PLOT_LEFT, PLOT_TOP}, opposite = {PLOT_RIGHT, PLOT_BOTTOM};
    scene_part(scene, LAYER_BOARD);
    scene_box(scene, corner, opposite);
    scene_fill(scene, scene->theme->wood);
    paint_lead(scene, GK_WHITE);
    paint_lead(scene, GK_BLACK);
    scene_box(scene, corner, opposite);
    scene_segment(scene, (struct point){PLOT_LEFT, MIDDLE}, (struct point){PLOT_RIGHT, MIDDLE});
    scene_stroke(scene, scene->theme->ink, line_width(scene, 2));
    paint_curve(scene);
    paint_chances(scene);
    paint_move_numbers(scene);
    if (graph->pointed != NONE) {
        const double x = x_of_ply(graph, graph->pointed);
        scene_segment(scene, (struct point){x, PLOT_TOP - 8}, (struct point){x, PLOT_BOTTOM + 8});
        scene_stroke(scene, scene->theme->action, line_width(scene, 5));
    }
    for (size_t ply = 1; ply <= graph->plies; ply++)
        if (graph->points[ply].mistake && has_room_for_sign(graph, ply))
            paint_sign(scene, ply);
    for (size_t ply = 1; ply <= graph->plies; ply++)
        if (graph->points[ply].mistake && graph->points[ply].evaluation.kind)
            paint_dot(scene, ply);
}
