/* What the steps of laying out a figure share. */
#ifndef DRAW_SCENE_PAINTER_H
#define DRAW_SCENE_PAINTER_H

#include "draw/scene/scene.h"

#include <math.h>

static inline struct point shifted(struct point at, double dx, double dy)
{
    return (struct point){at.x + dx, at.y + dy};
}

static inline struct point along(struct point at, struct point direction, double distance)
{
    return shifted(at, direction.x * distance, direction.y * distance);
}

static inline double distance_between(struct point a, struct point b)
{
    return hypot(b.x - a.x, b.y - a.y);
}

/* The points must differ. */
static inline struct point direction_of(struct point from, struct point to)
{
    const double length = distance_between(from, to);
    return (struct point){(to.x - from.x) / length, (to.y - from.y) / length};
}

/* board_scene.c */
struct point centre_of(const struct scene *scene, int x, int y);
/* Widens `width` to the finest line that a press can print, and rounds it to whole pixels. */
double line_width(const struct scene *scene, double width);

/* Adds diagonal lines across a cell. Along each, x + y is `phase` plus a multiple of `pitch`. */
void trace_hatching(struct scene *scene, struct point centre, double pitch, double phase);

/* Part of a line. */
struct line_part {
    struct point from, to;
    bool cut_before, cut_after;
};

/* Shortens a line so that it runs only a little past a cropped edge. False if none of it is in
 * view. */
bool cut_to_view(const struct scene *scene, struct line_part *stretch);

/* pieces.c */
void paint_pieces(struct scene *scene);
/* Paints a spot's pieces round any centre. With `dashed`, it paints only dashed outlines. */
void paint_spot_pieces(struct scene *scene, const struct spot *spot, struct point centre,
                       double scale, bool dashed);
/* pieces_reach() is how far a spot's pieces extend from the centre in a direction.
 * pieces_half_width() is half their greatest width. */
double pieces_reach(const struct spot *spot, struct point direction);
double pieces_half_width(const struct spot *spot);
/* A colour that can be seen against a spot's pieces. */
rgb contrast_on(const struct scene *scene, const struct spot *spot);
void trace_shape(struct scene *scene, gk_shape shape, struct point centre, double half);
void trace_cross(struct scene *scene, struct point centre, double half);

/* legend_scene.c: a piece or the legend. */
struct point stacks_size(const struct figure *figure);
void paint_stacks(struct scene *scene);

/* cell_marks.c: frames go under the pieces, and marks go over them. */
void paint_frames(struct scene *scene);
void paint_marks(struct scene *scene);
/* Centres a short text on a point, condensed and then made smaller to fit its room. */
void paint_fitted(struct scene *scene, const char *text, struct point centre,
                  struct lettering lettering);

/* dashed_pieces.c: under the pieces. */
void paint_drops(struct scene *scene);
void paint_dashed(struct scene *scene, struct point centre, gk_shape shape, double half, rgb fill);
/* How far from an empty cell's centre its dashed pieces reach, or 0 if it has none. */
double dashed_reach(const struct figure *figure, int x, int y, struct point direction);
/* For the piece that a winning action takes off the board: whether it is drawn, where its centre
 * is, and how far it reaches from there. */
bool winner_in_view(const struct figure *figure, const struct path *path);
struct point winner_place(const struct scene *scene, const gk_step *exit);
double winner_reach(const struct path *path, struct point direction);

/* action_paths.c: over everything. */
void paint_paths(struct scene *scene);

#endif
