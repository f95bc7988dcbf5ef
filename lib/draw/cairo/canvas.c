/* Paints a scene with cairo, and writes it as PDF or EPS. */
#include "draw/cairo/canvas.h"

#include <cairo-pdf.h>
#include <cairo-ps.h>
#include <math.h>
#include <stdio.h>

/* Labels are shaped at one size and scaled, so that one font serves them all. */
#define SHAPING_SIZE 64.0

static void set_color(cairo_t *cairo, rgb color)
{
    cairo_set_source_rgb(cairo, (color >> 16) / 255.0, (color >> 8 & 255) / 255.0,
                         (color & 255) / 255.0);
}

static void paint_path(cairo_t *cairo, const struct scene *scene, const struct shape *shape)
{
    const struct pen *pen = &shape->pen;
    for (size_t i = 0; i < shape->count; i++) {
        const struct segment *segment = &scene->segments[shape->first + i];
        if (segment->verb == VERB_MOVE)
            cairo_move_to(cairo, segment->at.x, segment->at.y);
        if (segment->verb == VERB_LINE)
            cairo_line_to(cairo, segment->at.x, segment->at.y);
        if (segment->verb == VERB_CIRCLE) {
            cairo_new_sub_path(cairo);
            cairo_arc(cairo, segment->at.x, segment->at.y, segment->radius, 0, 2 * M_PI);
        }
        if (segment->verb == VERB_CIRCLE || segment->verb == VERB_CLOSE)
            cairo_close_path(cairo);
    }
    if (pen->fill != RGB_NONE) {
        set_color(cairo, pen->fill);
        cairo_fill_preserve(cairo);
    }
    if (pen->stroke != RGB_NONE) {
        set_color(cairo, pen->stroke);
        cairo_set_line_width(cairo, pen->width);
        cairo_set_line_cap(cairo, pen->round ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
        cairo_set_line_join(cairo, pen->round ? CAIRO_LINE_JOIN_ROUND : CAIRO_LINE_JOIN_MITER);
        cairo_set_dash(cairo, (double[]){pen->dash, pen->gap}, pen->dash > 0 ? 2 : 0, 0);
        cairo_stroke(cairo);
    }
    cairo_new_path(cairo);
}

static void paint_text(cairo_t *cairo, const struct scene *scene, const struct shape *shape,
                       struct fonts *fonts)
{
    const struct lettering *lettering = &shape->lettering;
    PangoLayout *layout =
        fonts_layout(fonts, FACE_LABEL, SHAPING_SIZE, shape_text(scene, shape), shape->count);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    fonts_check(fonts, layout);
    PangoLayoutLine *line = pango_layout_get_line_readonly(layout, 0);
    const double extent = line_extent(line), scale = lettering->size / SHAPING_SIZE;
    cairo_save(cairo);
    cairo_translate(cairo, lettering->at.x, lettering->at.y);
    /* Text that is wider than its room in the layout is condensed. */
    cairo_scale(cairo, fmin(scale * lettering->squeeze, lettering->room / fmax(extent, 1)), scale);
    cairo_move_to(cairo, -extent / 2, 0);
    set_color(cairo, lettering->color);
    pango_cairo_show_layout_line(cairo, line);
    cairo_restore(cairo);
    cairo_new_path(cairo);
    g_object_unref(layout);
}

void canvas_paint(cairo_t *cairo, const struct scene *scene, struct fonts *fonts)
{
    cairo_save(cairo);
    cairo_new_path(cairo);
    cairo_set_tolerance(cairo, 0.02);
    cairo_scale(cairo, scene->scale, scene->scale);
    for (size_t i = 0; i < scene->shape_count; i++)
        if (scene->shapes[i].is_text)
            paint_text(cairo, scene, &scene->shapes[i], fonts);
        else
            paint_path(cairo, scene, &scene->shapes[i]);
    cairo_restore(cairo);
}

gk_status canvas_finish(cairo_t *cairo, gk_text *why)
{
    cairo_surface_t *surface = cairo_get_target(cairo);
    cairo_surface_finish(surface);
    const cairo_status_t status =
        cairo_status(cairo) ? cairo_status(cairo) : cairo_surface_status(surface);
    cairo_destroy(cairo);
    return canvas_status(status, why);
}

gk_status canvas_status(cairo_status_t status, gk_text *why)
{
    if (status == CAIRO_STATUS_SUCCESS)
        return GK_OK;
    if (status == CAIRO_STATUS_NO_MEMORY)
        return GK_ERROR_MEMORY;
    return text_fail(why, GK_ERROR_IO, "cairo failed: %s", cairo_status_to_string(status));
}

/* A failed write is recorded in `out`. cairo is not told, since cairo 1.16 can then crash. */
static cairo_status_t append(void *closure, const unsigned char *data, unsigned size)
{
    gk_text *out = closure;
    text_add(out, (const char *)data, size);
    return CAIRO_STATUS_SUCCESS;
}

cairo_surface_t *canvas_pdf(double width, double height, const char *title, gk_text *out)
{
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(append, out, width, height);
    /* cairo writes the current date unless it is given one. An invalid date makes it write none. */
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "gounki");
    if (*title)
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
    return surface;
}

static gk_status paint_page(cairo_surface_t *surface, const struct scene *scene,
                            struct fonts *fonts, gk_text *why)
{
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    if (!scene->transparent) {
        cairo_rectangle(cairo, 0, 0, scene->width * scene->scale, scene->height * scene->scale);
        set_color(cairo, RGB_WHITE);
        cairo_fill(cairo);
    }
    canvas_paint(cairo, scene, fonts);
    return canvas_finish(cairo, why);
}

gk_status render_pdf(const struct scene *scene, const struct pdf_page *page, struct fonts *fonts,
                     gk_text *out, gk_text *why)
{
    const size_t start = out->size;
    cairo_surface_t *surface =
        canvas_pdf(scene->width * scene->scale, scene->height * scene->scale, page->title, out);
    char label[16];
    snprintf(label, sizeof label, "%u", page->page);
    if (page->page)
        cairo_pdf_surface_set_page_label(surface, label);
    const gk_status status = paint_page(surface, scene, fonts, why);
    return status == GK_OK ? prepress_finish(out, start, scene->theme->inks, page->bleed, why)
                           : status;
}

gk_status render_eps(const struct scene *scene, struct fonts *fonts, gk_text *out, gk_text *why)
{
    const double width = scene->width * scene->scale, height = scene->height * scene->scale;
    gk_text eps = {0};
    cairo_surface_t *surface = cairo_ps_surface_create_for_stream(append, &eps, width, height);
    cairo_ps_surface_set_eps(surface, TRUE);
    const gk_status status = paint_page(surface, scene, fonts, why);
    /* The line with the date is replaced by the exact size, which %%BoundingBox rounds up. */
    const char *rest = text_string(&eps);
    const char *const end = rest + eps.size, *const date = strstr(rest, "%%CreationDate:");
    if (date) {
        text_add(out, rest, (size_t)(date - rest));
        PUT_DECIMALS(out, 3, "%%HiResBoundingBox: 0 @ @ @", ceil(height) - height, width,
                     ceil(height));
        rest = date + strcspn(date, "\n");
    }
    text_add(out, rest, (size_t)(end - rest));
    out->failed |= text_release(&eps);
    return status;
}
