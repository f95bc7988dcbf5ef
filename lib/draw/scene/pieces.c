/* Lays out stones, and stacks as offset pieces that overlap. */
#include "draw/scene/painter.h"

#define STONE_RADIUS 47.0
#define HALO 9.0

enum { TALLEST = 3 };

struct stacked_piece {
    gk_shape shape;
    struct point centre;
    double half; /* its radius, or half its side */
};

/* Lists a stack's pieces from back to front, and returns their number. Squares go behind, since a
 * circle hides less of a square than the reverse. */
static int spread_stack(const struct spot *spot, struct point centre, double scale,
                        struct stacked_piece pieces[TALLEST])
{
    static const struct {
        double square, circle, step;
    } sizes[TALLEST] = {{26, 29, 0}, {22.5, 25.5, 21}, {20.5, 23.5, 16.5}};
    const int squares = spot->pieces[GK_SHAPE_SQUARE];
    const int all = squares + spot->pieces[GK_SHAPE_CIRCLE], count = all < TALLEST ? all : TALLEST;
    /* A marked stack is smaller, to leave room for the brackets. */
    scale *= spot->mark != MARK_PLAIN && !spot->selected ? 1
             : count == 1                                ? 0.95
             : count == 2                                ? 0.85
                                                         : 0.8;
    for (int i = 0; i < count; i++) {
        const double shift = ((count - 1) / 2.0 - i) * sizes[count - 1].step * scale;
        pieces[i] = (struct stacked_piece){
            i < squares ? GK_SHAPE_SQUARE : GK_SHAPE_CIRCLE, shifted(centre, shift, -shift),
            scale * (i < squares ? sizes[count - 1].square : sizes[count - 1].circle)};
    }
    return count;
}

double pieces_reach(const struct spot *spot, struct point direction)
{
    if (spot->pieces[GK_SHAPE_STONE])
        return STONE_RADIUS;
    struct stacked_piece pieces[TALLEST];
    const int count = spread_stack(spot, (struct point){0, 0}, 1, pieces);
    for (int reach = 60; count && reach > 0; reach -= 2)
        for (int i = 0; i < count; i++) {
            const double dx = fabs(direction.x * reach - pieces[i].centre.x);
            const double dy = fabs(direction.y * reach - pieces[i].centre.y);
            const double half = pieces[i].half;
            if (pieces[i].shape == GK_SHAPE_SQUARE ? fmax(dx, dy) <= half
                                                   : dx * dx + dy * dy <= half * half)
                return reach;
        }
    return 0;
}

double pieces_half_width(const struct spot *spot)
{
    struct stacked_piece pieces[TALLEST];
    double half = spot->pieces[GK_SHAPE_STONE] ? STONE_RADIUS : 0;
    for (int i = spread_stack(spot, (struct point){0, 0}, 1, pieces); i--;)
        half = fmax(half, fabs(pieces[i].centre.x) + pieces[i].half);
    return half;
}

rgb contrast_on(const struct scene *scene, const struct spot *spot)
{
    return spot->owner == GK_BLACK ? RGB_WHITE : scene->theme->ink;
}

void trace_cross(struct scene *scene, struct point centre, double half)
{
    scene_segment(scene, shifted(centre, -half, -half), shifted(centre, half, half));
    scene_segment(scene, shifted(centre, -half, half), shifted(centre, half, -half));
}

void trace_shape(struct scene *scene, gk_shape shape, struct point centre, double half)
{
    if (shape == GK_SHAPE_SQUARE)
        scene_square(scene, centre, half);
    else
        scene_circle(scene, centre, half);
}

static void paint_stack(struct scene *scene, const struct spot *spot, struct point centre,
                        double scale)
{
    const struct theme *theme = scene->theme;
    struct stacked_piece pieces[TALLEST];
    const int count = spread_stack(spot, centre, scale, pieces);
    if (theme->inks == INKS_BLACK && spot->flags & GK_CELL_DARK)
        for (int i = 0; i < count; i++) {
            trace_shape(scene, pieces[i].shape, pieces[i].centre, pieces[i].half + HALO);
            scene_fill(scene, RGB_WHITE);
        }
    /* A light outline goes outside the piece, so that black pieces do not look smaller. */
    const double width = line_width(scene, sqrt(scale) * (spot->owner == GK_WHITE ? 4.4
                                                          : count > 1             ? 4.8
                                                                                  : 3));
    for (int i = 0; i < count; i++) {
        trace_shape(scene, pieces[i].shape, pieces[i].centre,
                    pieces[i].half + (spot->owner == GK_BLACK ? 1 + width / 2 : 0));
        scene_outline(scene, theme->pieces[spot->owner], contrast_on(scene, spot), width);
    }
}

static void paint_stone(struct scene *scene, gk_side side, struct point centre)
{
    const rgb color = scene->theme->pieces[side];
    scene_circle(scene, centre, STONE_RADIUS);
    scene_outline(scene, color, side == GK_BLACK ? color : scene->theme->ink,
                  line_width(scene, 3.8));
}

void paint_spot_pieces(struct scene *scene, const struct spot *spot, struct point centre,
                       double scale, bool dashed)
{
    struct stacked_piece pieces[TALLEST];
    if (spot->pieces[GK_SHAPE_STONE])
        paint_stone(scene, spot->owner, centre);
    else if (!dashed)
        paint_stack(scene, spot, centre, scale);
    for (int i = 0, count = dashed ? spread_stack(spot, centre, scale, pieces) : 0; i < count; i++)
        paint_dashed(scene, pieces[i].centre, pieces[i].shape, pieces[i].half, RGB_WHITE);
}

void paint_pieces(struct scene *scene)
{
    const struct region view = scene->figure->view;
    for (int y = view.top; y >= view.bottom; y--)
        for (int x = view.left; x <= view.right; x++) {
            const struct spot *spot = figure_spot(scene->figure, x, y);
            if (spot->owner == GK_NOBODY)
                continue;
            scene_part(scene, LAYER_PIECES);
            paint_spot_pieces(scene, spot, centre_of(scene, x, y), 1, false);
        }
}
