/* Lays out a diagram's figures on their paper, and hands them to a back end. */
#include "draw/diagram/diagram.h"
#include "draw/render/render.h"
#include "draw/scene/graph_scene.h"

#include <math.h>

enum { DEFAULT_DPI = 300, SCREEN_DPI = 96 };

/* A size in px is that many pixels, unless a resolution is given too. */
static unsigned dpi_of(const gk_diagram *diagram, const struct figure *figure)
{
    return diagram->dpi ? diagram->dpi : figure->look.width.in_pixels ? SCREEN_DPI : DEFAULT_DPI;
}

static gk_grid grid_of(const struct scene *scene, const struct figure *figure)
{
    const struct region view = figure->view;
    const double left = scene->corner.x / scene->width, top = scene->corner.y / scene->height;
    if (figure->kind == FIGURE_GRAPH)
        return (gk_grid){left, top, .width = (PLOT_RIGHT - PLOT_LEFT) / scene->width,
                         .height = (PLOT_BOTTOM - PLOT_TOP) / scene->height};
    const double width = (view.right - view.left + 1) * CELL / scene->width;
    const double height = (view.top - view.bottom + 1) * CELL / scene->height;
    return (gk_grid){left, top, width, height, view.left, view.bottom, view.right, view.top};
}

static gk_status lay_out(gk_diagram *diagram, const struct figure *figure)
{
    struct scene *scene = &diagram->scene;
    const double asked = figure->look.width.points;
    const enum picture_format to = diagram->to;
    const enum medium medium = to == TO_SVG || to == TO_PNG || to == TO_GIF ? ON_SCREEN : ON_PAPER;
    if (scene_lay_out(scene, figure, medium, asked > 0 ? asked : figure_natural_width(figure),
                      to == TO_PNG ? dpi_of(diagram, figure) : 0) != GK_OK ||
        (!diagram->board_only && scene_add_caption(scene, diagram->caption_size) != GK_OK))
        return GK_ERROR_MEMORY;
    double margins[4];
    for (size_t i = 0; i < COUNT_OF(margins); i++)
        margins[i] = diagram->margins[i] + (to == TO_PDF ? diagram->bleed : 0);
    scene_pad(scene, margins);
    diagram->grid = grid_of(scene, figure);
    return GK_OK;
}

static bool load_fonts(gk_diagram *diagram)
{
    if (!diagram->fonts)
        diagram->fonts = fonts_new(&diagram->style, &diagram->warnings);
    return diagram->fonts != NULL;
}

gk_status draw_figure(gk_diagram *diagram, const struct figure *figure, gk_text *out, gk_text *why)
{
    const struct scene *scene = &diagram->scene;
    const size_t start = out->size;
    if (lay_out(diagram, figure) != GK_OK)
        return GK_ERROR_MEMORY;
    if (diagram->to == TO_SVG) {
        render_svg(scene, &diagram->style, out);
        return GK_OK;
    }
    if (diagram->to == TO_TIKZ) {
        render_tikz(scene, &diagram->style, diagram->standalone, out);
        tex_check_letters(out, start, &diagram->warnings);
        return GK_OK;
    }
    if (!load_fonts(diagram))
        return GK_ERROR_MEMORY;
    if (diagram->to == TO_PNG)
        return render_png(scene, scene->theme->inks, dpi_of(diagram, figure), diagram->fonts, out,
                          why);
    if (diagram->to == TO_EPS)
        return render_eps(scene, diagram->fonts, out, why);
    const struct pdf_page page = {text_string(&figure->caption), diagram->bleed,
                                  diagram->page ? diagram->page++ : 0};
    return render_pdf(scene, &page, diagram->fonts, out, why);
}

/* What the frames of an animation have in common. */
struct animation_frames {
    struct region view;
    struct point size; /* in points */
    struct animation *animation;
};

enum pass { PASS_VIEW, PASS_SIZE, PASS_DRAW };

static gk_status visit_frame(gk_diagram *diagram, struct animation_frames *frames, enum pass pass,
                             struct figure *figure, gk_text *out, gk_text *why)
{
    const struct scene *scene = &diagram->scene;
    if (pass == PASS_VIEW) {
        region_add(&frames->view, figure->view.left, figure->view.bottom);
        region_add(&frames->view, figure->view.right, figure->view.top);
        return GK_OK;
    }
    figure->view = frames->view;
    if (lay_out(diagram, figure) != GK_OK)
        return GK_ERROR_MEMORY;
    if (pass == PASS_SIZE) {
        frames->size = (struct point){scene->width * scene->scale,
                                      fmax(frames->size.y, scene->height * scene->scale)};
        return GK_OK;
    }
    if (!frames->animation)
        frames->animation =
            animation_new(frames->size, scene->theme, dpi_of(diagram, figure), diagram->delay, out);
    return frames->animation && load_fonts(diagram)
               ? animation_add(frames->animation, scene, diagram->fonts, why)
               : GK_ERROR_MEMORY;
}

/* Figures are quick to build, so each is built three times and none is kept. */
gk_status draw_animation(gk_diagram *diagram, gk_text *out, gk_text *why)
{
    struct animation_frames frames = {.view = NO_REGION};
    const size_t first = diagram->drawn;
    gk_status status = GK_OK;
    for (enum pass pass = PASS_VIEW; status == GK_OK && pass <= PASS_DRAW; pass++)
        for (diagram->drawn = first; status == GK_OK && diagram->drawn < diagram->entry_count;) {
            struct figure figure = {0};
            status = diagram_take_figure(diagram, &figure, why);
            if (status == GK_OK)
                status = visit_frame(diagram, &frames, pass, &figure, out, why);
            figure_release(&figure);
        }
    diagram->drawn = diagram->entry_count;
    animation_close(frames.animation);
    return status;
}
