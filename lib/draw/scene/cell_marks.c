/* Lays out what is written on a board: numbers, labels, marks and territory. */
#include "draw/scene/painter.h"

#include <stdio.h>

/* Traces four corner brackets, since a whole frame could be taken for a square piece. */
static void trace_brackets(struct scene *scene, struct point centre, double arm)
{
    const double half = 45;
    for (int corner = 0; corner < 4; corner++) {
        const double dx = corner & 1 ? 1 : -1, dy = corner & 2 ? 1 : -1;
        const struct point at = shifted(centre, dx * half, dy * half);
        scene_segment(scene, shifted(at, -dx * arm, 0), at);
        scene_line(scene, shifted(at, 0, -dy * arm));
    }
}

static void paint_frame(struct scene *scene, const struct spot *spot, struct point centre)
{
    const bool lined = scene->figure->lined;
    scene_part(scene, LAYER_UNDER);
    /* Brackets are hard to see on hatching, so only the middle of an empty cell stays hatched. */
    if (scene->theme->inks == INKS_BLACK && spot->flags & GK_CELL_DARK) {
        const double rim = spot->owner == GK_NOBODY ? 19 : CELL / 2;
        scene_square(scene, centre, (CELL - rim) / 2);
        scene_stroke(scene, RGB_WHITE, rim);
    }
    trace_brackets(scene, centre, lined ? 20 : 24);
    scene_stroke(scene, scene->theme->hues[spot->mark ? spot->hue : HUE_NONE],
                 line_width(scene, lined ? 7 : 9));
}

void paint_frames(struct scene *scene)
{
    const struct figure *figure = scene->figure;
    for (int y = figure->view.bottom; y <= figure->view.top; y++)
        for (int x = figure->view.left; x <= figure->view.right; x++) {
            const struct spot *spot = figure_spot(figure, x, y);
            if (spot->selected || (!figure->lined && spot->mark == MARK_PLAIN))
                paint_frame(scene, spot, centre_of(scene, x, y));
        }
}

void paint_fitted(struct scene *scene, const char *text, struct point centre,
                  struct lettering lettering)
{
    const size_t size = strlen(text);
    const double ems = estimate_width(text, size);
    lettering.squeeze = fmax(0.75, fmin(1, lettering.room / (ems * lettering.size)));
    lettering.size = fmin(lettering.size, lettering.room / (ems * lettering.squeeze));
    const bool low = strspn(text, "acegmnopqrsuvwxyz") == size;
    lettering.at = shifted(centre, 0, (low ? 0.25 : 0.36) * lettering.size);
    scene_text(scene, lettering, text, size);
}

/* Where a label or a mark is written. */
struct writing_place {
    struct point centre;
    double scale;
    rgb color;
};

static void paint_label(struct scene *scene, struct writing_place place, const char *label,
                        double size)
{
    paint_fitted(scene, label, place.centre,
                 (struct lettering){.size = size * place.scale,
                                    .room = 0.8 * CELL * place.scale,
                                    .color = place.color});
}

static void paint_mark(struct scene *scene, const struct spot *spot, struct writing_place place)
{
    const struct point centre = place.centre;
    const double scale = place.scale;
    if (spot->mark == MARK_SQUARE) {
        scene_square(scene, centre, 22 * scale);
    } else if (spot->mark == MARK_CIRCLE) {
        scene_circle(scene, centre, 25 * scale);
    } else if (spot->mark == MARK_CROSS) {
        trace_cross(scene, centre, 22 * scale);
    } else {
        scene_segment(scene, shifted(centre, -27 * scale, 16 * scale),
                      shifted(centre, 27 * scale, 16 * scale));
        scene_line(scene, shifted(centre, 0, -31 * scale));
        scene_close(scene);
    }
    const bool tinted =
        spot->hue != HUE_NONE && scene->theme->inks == INKS_COLOR && spot->owner != GK_BLACK;
    scene_rounded(scene, RGB_NONE, tinted ? scene->theme->hues[spot->hue] : place.color,
                  line_width(scene, 6.5 * sqrt(scale)));
}

/* Clears a place for a label or a mark. On a stack, that is a white disc in a corner that the
 * pieces leave free. */
static struct writing_place clear_writing_place(struct scene *scene, const struct spot *spot,
                                                struct point centre)
{
    const struct theme *theme = scene->theme;
    const int height = spot->pieces[GK_SHAPE_SQUARE] + spot->pieces[GK_SHAPE_CIRCLE];
    const bool hatched = theme->inks == INKS_BLACK && spot->flags & GK_CELL_DARK;
    if (height > 1) {
        centre = shifted(centre, -29, -29);
        scene_circle(scene, centre, 23);
        scene_fill(scene, RGB_WHITE);
        return (struct writing_place){centre, 0.6, theme->ink};
    }
    if (spot->owner == GK_NOBODY && (scene->figure->lined || hatched)) {
        scene_circle(scene, centre, spot->label || hatched ? 40 : 30);
        scene_fill(scene, theme->wood);
    }
    return (struct writing_place){centre, height ? 0.6 : 1, contrast_on(scene, spot)};
}

/* Dims a point with lines of the background's colour, since black-and-white print and EPS have no
 * transparency. */
static void paint_dimming(struct scene *scene, const struct spot *spot, struct point centre)
{
    const struct theme *theme = scene->theme;
    const double pitch = fmax(CELL / 8, 2.5 * scene->finest);
    trace_hatching(scene, centre, pitch, 0);
    scene_stroke(scene,
                 scene->figure->lined         ? theme->wood
                 : spot->flags & GK_CELL_DARK ? theme->dark
                                              : theme->light,
                 0.4 * pitch);
}

/* Paints a small square in the colour of the side that owns the point or captures the dead stone on
 * it. */
static void paint_territory(struct scene *scene, const struct spot *spot, struct point centre)
{
    const bool black = spot->flags & GK_CELL_DEAD ? spot->owner == GK_WHITE
                                                  : (spot->flags & GK_CELL_BLACK_TERRITORY) != 0;
    scene_square(scene, centre, 15);
    scene_outline(scene, scene->theme->pieces[black], scene->theme->ink, line_width(scene, 3));
}

static void paint_spot(struct scene *scene, const struct spot *spot, struct point centre)
{
    const bool marked = spot->mark && (scene->figure->lined || spot->mark != MARK_PLAIN);
    scene_part(scene, LAYER_MARKS);
    if (spot->dimmed && !(spot->owner != GK_NOBODY && (spot->number || spot->label || marked)))
        paint_dimming(scene, spot, centre);
    if (spot->number) {
        char digits[16];
        const int size = snprintf(digits, sizeof digits, "%u", (unsigned)spot->number);
        paint_label(scene, clear_writing_place(scene, spot, centre), digits, size < 3 ? 58 : 54);
    } else if (spot->label) {
        paint_label(scene, clear_writing_place(scene, spot, centre), spot->label, 68);
    } else if (marked) {
        paint_mark(scene, spot, clear_writing_place(scene, spot, centre));
    } else if (spot->flags & (GK_CELL_DEAD | GK_CELL_WHITE_TERRITORY | GK_CELL_BLACK_TERRITORY)) {
        paint_territory(scene, spot, centre);
    }
}

void paint_marks(struct scene *scene)
{
    const struct region view = scene->figure->view;
    for (int y = view.top; y >= view.bottom; y--)
        for (int x = view.left; x <= view.right; x++)
            paint_spot(scene, figure_spot(scene->figure, x, y), centre_of(scene, x, y));
}
