/* The course of a figure's actions, as arrows. */
#ifndef DRAW_SCENE_ARROW_LEGS_H
#define DRAW_SCENE_ARROW_LEGS_H

#include "draw/scene/painter.h"

#define BADGE_RADIUS 17.0

enum { MOST_LEG_POINTS = 16 };

/* One arrow of an action: from the origin or a drop, to the next place where something lands. */
struct leg {
    struct point points[MOST_LEG_POINTS];
    int count;
    bool dotted;   /* it starts with a dot, since its first cell is empty */
    bool headless; /* it runs off a cropped edge */
    const struct path *path;
    bool has_disc; /* the number of its path has been placed, at `disc` */
    struct point disc;
};

/* In the order of their paths. A zeroed struct is empty. */
struct legs {
    struct leg *all;
    size_t count, capacity;
};

/* arrow_legs.c */
void plan_legs(struct scene *scene, struct legs *legs);
/* action_paths.c: returns where the sign for a GK_STEP_CAPTURE step is drawn. */
struct point badge_place(const struct scene *scene, const gk_step *capture);
/* path_numbers.c: paints the number of each numbered path. */
void paint_path_numbers(struct scene *scene, struct legs *legs);

#endif
