/* Draws a made-up booklet as PDF, with running heads, page numbers, links and bookmarks. */
#include "draw/book/makeup.h"

#include <cairo-pdf.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* cairo reads the numbers in attributes by the locale, so they are all whole. */
enum { ATTRIBUTES_SIZE = 160 };

struct press {
    const struct makeup *makeup;
    cairo_t *cairo;
    struct style style;
    gk_status status;
};

static void draw_line(cairo_t *cairo, PangoLayoutLine *line, double x, double y)
{
    cairo_move_to(cairo, x, y);
    pango_cairo_show_layout_line(cairo, line);
    cairo_new_path(cairo);
}

/* Draws a page's number with the given part of its width left of `at`, and gives that width. */
static double draw_folio(const struct press *press, size_t page, double size, struct point at,
                         double part)
{
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%zu", page + 1);
    PangoLayout *layout =
        fonts_layout(press->makeup->galley.fonts, FACE_TEXT, size, digits, (size_t)length);
    PangoLayoutLine *line = pango_layout_get_line_readonly(layout, 0);
    const double width = line_extent(line);
    draw_line(press->cairo, line, at.x - part * width, at.y);
    g_object_unref(layout);
    return width;
}

static const struct box *heading_of(const struct makeup *makeup, size_t chapter)
{
    return &makeup->galley.boxes[makeup->headings[chapter]];
}

static void draw_leaders(const struct press *press, const struct box *box, struct point at)
{
    const struct page_plan *plan = press->makeup->plan;
    const double size = plan->type_size, pitch = 0.5 * size, right = plan->side + box->width;
    const size_t page = heading_of(press->makeup, box->chapter)->page;
    const double folio = draw_folio(press, page, size, (struct point){right, at.y}, 1);
    const double start = at.x + line_extent(box->line) + pitch;
    for (long i = lround(ceil(start / pitch)); (double)(i + 1) * pitch < right - folio; i++) {
        cairo_new_sub_path(press->cairo);
        cairo_arc(press->cairo, (double)i * pitch, at.y - 0.5, 0.055 * size, 0, 2 * M_PI);
    }
    cairo_fill(press->cairo);
    char link[ATTRIBUTES_SIZE];
    snprintf(link, sizeof link, "dest='game-%zu' rect=[%ld %ld %ld %ld]", box->chapter + 1,
             lround(at.x), lround(at.y - size), lround(right - at.x), lround(box->height));
    cairo_tag_begin(press->cairo, CAIRO_TAG_LINK, link);
    cairo_tag_end(press->cairo, CAIRO_TAG_LINK);
}

static void draw_box(struct press *press, const struct box *box)
{
    const struct makeup *makeup = press->makeup;
    cairo_t *cairo = press->cairo;
    const struct point at = {makeup->plan->side + box->at.x + box->offset.x,
                             makeup->plan->top + box->at.y + box->offset.y};
    if (box->line)
        draw_line(cairo, box->line, at.x, at.y);
    if (box->kind == BOX_ENTRY) {
        draw_leaders(press, box, at);
    } else if (box->kind == BOX_RULE) {
        cairo_rectangle(cairo, at.x, at.y - 0.3, box->width, 0.6);
        cairo_fill(cairo);
    } else if (box->kind == BOX_FIGURE && press->status == GK_OK) {
        struct scene *scene = &makeup->book->scene;
        press->status = scene_lay_out(scene, box->figure, &press->style, box->width, 0);
        cairo_save(cairo);
        cairo_translate(cairo, at.x, at.y);
        if (press->status == GK_OK)
            canvas_paint(cairo, scene, makeup->galley.fonts);
        cairo_restore(cairo);
    }
}

static void add_bookmark(const struct press *press, const char *name, const struct box *box)
{
    const struct page_plan *plan = press->makeup->plan;
    char target[ATTRIBUTES_SIZE];
    snprintf(target, sizeof target, "page=%zu pos=[%ld %ld]", box->page + 1,
             lround(plan->side + box->at.x), lround(plan->top + box->at.y - plan->type_size));
    cairo_pdf_surface_add_outline(cairo_get_target(press->cairo), CAIRO_PDF_OUTLINE_ROOT, name,
                                  target, 0);
}

static void add_bookmarks(struct press *press)
{
    const struct makeup *makeup = press->makeup;
    const struct box *boxes = makeup->galley.boxes;
    if (makeup->contents != NONE)
        add_bookmark(press, "Contents", &boxes[makeup->contents]);
    if (makeup->solutions != NONE) {
        add_bookmark(press, "Puzzles", &boxes[0]);
        add_bookmark(press, "Solutions", &boxes[makeup->solutions]);
    }
    gk_text name = {0};
    for (size_t i = 0; i < makeup->book->chapter_count; i++) {
        text_cut(&name, 0);
        numbered_heading(makeup->book, i, &name);
        add_bookmark(press, text_string(&name), heading_of(makeup, i));
    }
    if (name.failed)
        press->status = GK_ERROR_MEMORY;
    text_release(&name);
}

/* Names the place that the contents link to. */
static void add_destination(const struct press *press, size_t chapter)
{
    const struct page_plan *plan = press->makeup->plan;
    const struct box *box = heading_of(press->makeup, chapter);
    char place[ATTRIBUTES_SIZE];
    snprintf(place, sizeof place, "name='game-%zu' x=%ld y=%ld", chapter + 1,
             lround(plan->side + box->at.x), lround(plan->top + box->at.y - plan->type_size));
    cairo_tag_begin(press->cairo, CAIRO_TAG_DEST, place);
    cairo_tag_end(press->cairo, CAIRO_TAG_DEST);
}

static void draw_pages(struct press *press, const char *title)
{
    const struct makeup *makeup = press->makeup;
    const struct page_plan *plan = makeup->plan;
    const struct galley *galley = &makeup->galley;
    const double size = 0.88 * plan->type_size;
    PangoLayout *layout = fonts_layout(galley->fonts, FACE_ITALIC, size, title, strlen(title));
    pango_layout_set_width(layout, pango_units_from_double(plan->text_width));
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    PangoLayoutLine *head = pango_layout_get_line_readonly(layout, 0);
    for (size_t page = 0, at = 0, chapter = 0; page < makeup->pages; page++) {
        if (page)
            draw_line(press->cairo, head, (plan->width - line_extent(head)) / 2,
                      plan->top - 2 * size);
        for (; at < galley->placed && galley->boxes[galley->order[at]].page == page; at++)
            draw_box(press, &galley->boxes[galley->order[at]]);
        while (chapter < makeup->book->chapter_count && heading_of(makeup, chapter)->page == page)
            add_destination(press, chapter++);
        draw_folio(press, page, size,
                   (struct point){plan->width / 2, plan->height - plan->bottom + 2.8 * size}, 0.5);
        cairo_show_page(press->cairo);
    }
    g_object_unref(layout);
}

gk_status typeset_pdf(gk_book *book, const struct page_plan *plan, const char *title, gk_text *out,
                      gk_text *why)
{
    struct makeup makeup = {.book = book, .plan = plan};
    struct press press = {.makeup = &makeup, .style = style_for(&book->style, true)};
    makeup.galley.fonts = fonts_new(&press.style, &book->warnings);
    press.status = makeup.galley.fonts ? make_up(&makeup, title) : GK_ERROR_MEMORY;
    if (press.status == GK_OK) {
        cairo_surface_t *surface = canvas_pdf(plan->width, plan->height, title, out);
        press.cairo = cairo_create(surface);
        cairo_surface_destroy(surface);
        draw_pages(&press, title);
        add_bookmarks(&press);
        const gk_status finished = canvas_finish(press.cairo, why);
        press.status = press.status == GK_OK ? finished : press.status;
    }
    galley_release(&makeup.galley);
    free(makeup.headings);
    return press.status;
}
