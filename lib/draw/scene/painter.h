/* What the steps of laying out a figure share. */
#ifndef DRAW_SCENE_PAINTER_H
#define DRAW_SCENE_PAINTER_H

#include "draw/scene/scene.h"

#include <math.h>

struct painter {
    struct scene *scene;
    const struct figure *figure;
    const struct theme *theme;
    bool flip;
    struct point corner, opposite; /* of the cells in view: top left and bottom right */
    double pixel;                  /* in units, or 0 */
};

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

/* board.c */
struct point centre_of(const struct painter *painter, int x, int y);
/* A line's width, made no finer than a press can hold, and a whole number of pixels. */
double line_width(const struct painter *painter, double width);

/* pieces.c */
void paint_pieces(const struct painter *painter);
/* How far from a cell's centre its pieces reach in a direction. */
double pile_reach(const struct spot *spot, struct point direction);
/* The colour that shows on what a spot holds. */
rgb contrast_on(const struct painter *painter, const struct spot *spot);
void trace_cross(struct scene *scene, struct point centre, double half);

/* marks.c: under the pieces, and over them. */
void paint_frames(const struct painter *painter);
void paint_marks(const struct painter *painter);

/* paths.c: the same. */
void paint_drops(const struct painter *painter);
void paint_paths(const struct painter *painter);

#endif
