/* Lays out what is written on a board: numbers, labels, marks and territory. */
#include "draw/scene/painter.h"

#include <stdio.h>

/* Corner brackets, which cannot be taken for a square piece. */
static void trace_brackets(struct scene *scene, struct point centre)
{
    const double half = 45, arm = 24;
    for (int corner = 0; corner < 4; corner++) {
        const double dx = corner & 1 ? 1 : -1, dy = corner & 2 ? 1 : -1;
        const struct point at = shifted(centre, dx * half, dy * half);
        scene_segment(scene, shifted(at, -dx * arm, 0), at);
        scene_line(scene, shifted(at, 0, -dy * arm));
    }
}

void paint_frames(const struct painter *painter)
{
    const struct figure *figure = painter->figure;
    for (int y = figure->view.bottom; !figure->lined && y <= figure->view.top; y++)
        for (int x = figure->view.left; x <= figure->view.right; x++) {
            const struct spot *spot = figure_spot(figure, x, y);
            if (spot->mark != MARK_PLAIN)
                continue;
            scene_part(painter->scene, LAYER_UNDER);
            trace_brackets(painter->scene, centre_of(painter, x, y));
            scene_stroke(painter->scene, painter->theme->hues[spot->hue], line_width(painter, 9));
        }
}

static void paint_label(const struct painter *painter, const struct spot *spot, struct point centre,
                        const char *label)
{
    const size_t size = strlen(label);
    const double ems = estimate_width(label, size), room = 0.8 * CELL;
    struct lettering lettering = {.size = spot->number ? (size < 3 ? 58 : 54) : 68,
                                  .room = room,
                                  .color = contrast_on(painter, spot)};
    /* First it is condensed to fit, and then made smaller. */
    lettering.squeeze = fmax(0.75, fmin(1, room / (ems * lettering.size)));
    lettering.size = fmin(lettering.size, room / (ems * lettering.squeeze));
    const bool low = strspn(label, "acegmnopqrsuvwxyz") == size;
    lettering.at = shifted(centre, 0, (low ? 0.25 : 0.36) * lettering.size);
    scene_text(painter->scene, lettering, label, size);
}

static void paint_mark(const struct painter *painter, const struct spot *spot, struct point centre)
{
    struct scene *scene = painter->scene;
    if (spot->mark == MARK_SQUARE) {
        scene_square(scene, centre, 22);
    } else if (spot->mark == MARK_CIRCLE) {
        scene_circle(scene, centre, 25);
    } else if (spot->mark == MARK_CROSS) {
        trace_cross(scene, centre, 22);
    } else {
        scene_segment(scene, shifted(centre, -27, 16), shifted(centre, 27, 16));
        scene_line(scene, shifted(centre, 0, -31));
        scene_close(scene);
    }
    const bool tinted =
        spot->hue != HUE_NONE && painter->theme->inks == INKS_COLOR && spot->owner != GK_BLACK;
    scene_paint(scene, (struct pen){.fill = RGB_NONE,
                                    .stroke = tinted ? painter->theme->hues[spot->hue]
                                                     : contrast_on(painter, spot),
                                    .width = line_width(painter, 6.5),
                                    .round = true});
}

/* A small square of the side that holds the point, or that takes the dead stone on it. */
static void paint_territory(const struct painter *painter, const struct spot *spot,
                            struct point centre)
{
    const bool black = spot->flags & GK_CELL_DEAD ? spot->owner == GK_WHITE
                                                  : (spot->flags & GK_CELL_BLACK_TERRITORY) != 0;
    scene_square(painter->scene, centre, 15);
    scene_paint(painter->scene, (struct pen){.fill = painter->theme->pieces[black],
                                             .stroke = painter->theme->ink,
                                             .width = line_width(painter, 3)});
}

static void paint_spot(const struct painter *painter, const struct spot *spot, struct point centre)
{
    const bool lined = painter->figure->lined;
    const bool marked = spot->mark && (lined || spot->mark != MARK_PLAIN);
    scene_part(painter->scene, LAYER_MARKS);
    if ((spot->label || marked) && spot->owner == GK_NOBODY) {
        scene_circle(painter->scene, centre, spot->label ? 40 : 30);
        scene_fill(painter->scene, lined ? painter->theme->wood : painter->theme->light);
    }
    if (spot->number) {
        char digits[16];
        snprintf(digits, sizeof digits, "%u", (unsigned)spot->number);
        paint_label(painter, spot, centre, digits);
    } else if (spot->label) {
        paint_label(painter, spot, centre, spot->label);
    } else if (marked) {
        paint_mark(painter, spot, centre);
    } else if (spot->flags & (GK_CELL_DEAD | GK_CELL_WHITE_TERRITORY | GK_CELL_BLACK_TERRITORY)) {
        paint_territory(painter, spot, centre);
    }
}

void paint_marks(const struct painter *painter)
{
    const struct region view = painter->figure->view;
    for (int y = view.top; y >= view.bottom; y--)
        for (int x = view.left; x <= view.right; x++)
            paint_spot(painter, figure_spot(painter->figure, x, y), centre_of(painter, x, y));
}
