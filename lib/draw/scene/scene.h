/* A scene: a figure laid out as paths and text, which every graphic back end draws alike. One cell
 * is CELL units wide, and y grows downward. */
#ifndef DRAW_SCENE_SCENE_H
#define DRAW_SCENE_SCENE_H

#include "draw/scene/theme.h"

#define CELL 100.0

struct point {
    double x, y;
};

struct segment {
    enum verb { VERB_MOVE, VERB_LINE, VERB_CLOSE, VERB_CIRCLE } verb;
    struct point at;
    double radius;
};

struct pen {
    rgb fill, stroke; /* either may be RGB_NONE; the stroke goes over the fill */
    double width;
    double dash, gap; /* 0 for a solid line */
    bool round;       /* whether the line's ends and corners are rounded */
};

/* One line of text, centred on a point of its baseline. */
struct lettering {
    struct point at;
    double size;
    double squeeze; /* the factor by which the text is narrowed; 1 for none */
    double room;    /* the width that it was laid out to fit */
    rgb color;
};

/* Shapes come in parts, such as one stack. The parts of one layer may be drawn in any order. */
enum layer { LAYER_BOARD, LAYER_UNDER, LAYER_PIECES, LAYER_MARKS, LAYER_PATHS, LAYER_OVER };

struct shape {
    bool is_text, starts_part;
    enum layer layer;
    size_t first, count; /* its segments, or its bytes among the strings */
    union {
        struct pen pen;
        struct lettering lettering;
    };
};

/* A zeroed struct is empty. A failed allocation is remembered in `failed`. */
struct scene {
    const struct figure *figure; /* is borrowed until the scene has been drawn */
    const struct theme *theme;
    bool flip; /* the board is seen from Black's side */
    double width, height;
    double scale;          /* points on paper to a unit */
    double finest;         /* no line is made thinner than this */
    double pixel;          /* the size of a pixel, or 0 if lines are not fitted to pixels */
    struct point corner;   /* the top left of the cells in view, or of a graph's plot */
    struct point opposite; /* the bottom right of the cells in view, before any padding */
    bool edges[4];    /* whether the view's left, top, right and bottom on paper are the board's */
    bool transparent; /* there is no white background */
    struct shape *shapes;
    size_t shape_count, shape_capacity;
    struct segment *segments;
    size_t segment_count, segment_capacity;
    gk_text strings;
    size_t open_path; /* the first segment that no shape has yet */
    enum layer layer;
    bool new_part, failed;
};

static inline const char *shape_text(const struct scene *scene, const struct shape *shape)
{
    return scene->strings.data + shape->first;
}

/* ---- scene.c: building one ---- */

void scene_clear(struct scene *scene);
void scene_release(struct scene *scene);
/* Adds margins, in points: top, right, bottom and left. */
void scene_pad(struct scene *scene, const double margins[4]);
void scene_part(struct scene *scene, enum layer layer);
/* These add to the open path. */
void scene_move(struct scene *scene, struct point at);
void scene_line(struct scene *scene, struct point at);
void scene_close(struct scene *scene);
void scene_segment(struct scene *scene, struct point from, struct point to);
void scene_circle(struct scene *scene, struct point centre, double radius);
void scene_box(struct scene *scene, struct point corner, struct point opposite);
void scene_square(struct scene *scene, struct point centre, double half);
/* These make a shape of the open path. */
void scene_paint(struct scene *scene, struct pen pen);
void scene_fill(struct scene *scene, rgb color);
void scene_stroke(struct scene *scene, rgb color, double width);
/* These fill the path and stroke it, the first with square corners and the second with round. */
void scene_outline(struct scene *scene, rgb fill, rgb stroke, double width);
void scene_rounded(struct scene *scene, rgb fill, rgb stroke, double width);
void scene_text(struct scene *scene, struct lettering lettering, const char *text, size_t size);

/* ---- board_scene.c: laying out a figure ---- */

/* The size of a figure without its caption, in units. */
struct point figure_size(const struct figure *figure);
/* The default width of a figure, in points. */
double figure_natural_width(const struct figure *figure);
/* Replaces the scene with the figure, `width` points wide, without caption or notes. `dpi` is 0
 * unless it is for a PNG, whose lines are fitted to pixels if it has black ink only. */
gk_status scene_lay_out(struct scene *scene, const struct figure *figure, enum medium medium,
                        double width, unsigned dpi);

/* ---- caption.c ---- */

/* Adds the figure's notes and caption beneath, in type of this size, or 0 to suit the picture. */
gk_status scene_add_caption(struct scene *scene, double points);
/* Adds a text broken into lines, the first of them at `lettering.at`. Lines end after `joint` where
 * possible, unless `joint` is NULL. Returns the height of the lines. */
double scene_add_lines(struct scene *scene, const char *text, struct lettering lettering,
                       const char *joint);
/* A width in ems that the text stays within in common fonts. */
double estimate_width(const char *text, size_t size);

#endif
