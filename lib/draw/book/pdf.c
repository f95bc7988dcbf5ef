/* Draws a made-up document as PDF, with running heads, page numbers, links and bookmarks. */
#include "base/chars.h"
#include "draw/book/makeup.h"
#include "draw/book/picture.h"
#include "draw/render/press.h"

#include <cairo-pdf.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct printer {
    const struct makeup *makeup;
    cairo_t *cairo;
    struct style style;
    struct map places;                  /* the anchors that are on some page */
    int bookmarks[DEEPEST_HEADING + 2]; /* the last at each level, under which the next go */
    /* cairo reads the numbers in attributes by the locale, so they are all whole. */
    gk_text attributes;
    gk_status status;
};

static void draw_line(cairo_t *cairo, PangoLayoutLine *line, double x, double y)
{
    cairo_move_to(cairo, x, y);
    pango_cairo_show_layout_line(cairo, line);
    cairo_new_path(cairo);
}

/* The top left corner of a page's text. */
static struct point text_corner(const struct makeup *makeup, size_t page)
{
    const struct page_margins *margins = &makeup->plan->margins;
    const bool odd = (page + makeup->book->first_page) % 2;
    return (struct point){makeup->book->bleed + (odd ? margins->inner : margins->outer),
                          makeup->book->bleed + margins->top};
}

/* Draws a page's number with the given part of its width left of `at`, and gives that width. */
static double draw_folio(const struct printer *printer, size_t page, double size, struct point at,
                         double part)
{
    char digits[24];
    const int length =
        snprintf(digits, sizeof digits, "%zu", page + printer->makeup->book->first_page);
    PangoLayout *layout =
        fonts_layout(printer->makeup->galley.fonts, FACE_TEXT, size, digits, (size_t)length);
    PangoLayoutLine *line = pango_layout_get_line_readonly(layout, 0);
    const double width = line_extent(line);
    draw_line(printer->cairo, line, at.x - part * width, at.y);
    g_object_unref(layout);
    return width;
}

static void draw_leaders(const struct printer *printer, const struct ink *ink, struct point at)
{
    const struct makeup *makeup = printer->makeup;
    const double size = makeup->plan->type_size, pitch = 0.5 * size, right = at.x + ink->size.x;
    const size_t page = makeup->galley.boxes[makeup->headings[ink->chapter]].page;
    const double folio = draw_folio(printer, page, size, (struct point){right, at.y}, 1);
    for (long i = lround(ceil(at.x / pitch)) + 1; (double)(i + 1) * pitch < right - folio; i++) {
        cairo_new_sub_path(printer->cairo);
        cairo_arc(printer->cairo, (double)i * pitch, at.y - 0.5, 0.055 * size, 0, 2 * M_PI);
    }
    cairo_fill(printer->cairo);
}

static gk_status draw_figure(const struct printer *printer, const struct figure *figure,
                             const struct style *style, double width)
{
    struct scene *scene = &printer->makeup->book->scene;
    const gk_status status = scene_lay_out(scene, figure, style, width, 0);
    if (status == GK_OK)
        canvas_paint(printer->cairo, scene, printer->makeup->galley.fonts);
    return status;
}

static gk_status draw_image(const struct printer *printer, const struct ink *ink, struct point at)
{
    const gk_book *book = printer->makeup->book;
    gk_status status;
    cairo_save(printer->cairo);
    cairo_translate(printer->cairo, at.x, at.y);
    if (ink->kind == INK_PIECE) {
        status = draw_figure(printer, ink->piece, &(struct style){.theme = printer->style.theme},
                             ink->size.x);
    } else if (ink->plate->figure) {
        const struct style style = plate_style(book, ink->plate);
        status = draw_figure(printer, ink->plate->figure, &style, ink->size.x);
    } else {
        status = picture_paint(printer->cairo, ink->plate->picture, ink->size.x,
                               book->style.theme && book->style.theme->inks != INKS_COLOR);
    }
    cairo_restore(printer->cairo);
    return status;
}

/* Starts the attributes with a string. An address in a PDF is ASCII, and so is a name here. */
static gk_text *start_attributes(struct printer *printer, const char *key, const char *value)
{
    gk_text *attributes = &printer->attributes;
    text_cut(attributes, 0);
    text_format(attributes, "%s='", key);
    for (; *value; value++)
        if (*value > ' ' && *value < 0x7F && !is_one_of(*value, "'\\()"))
            text_char(attributes, *value);
        else
            text_format(attributes, "%%%02X", (unsigned char)*value);
    text_char(attributes, '\'');
    return attributes;
}

static void add_tag(struct printer *printer, const char *tag)
{
    if (printer->attributes.failed)
        return;
    cairo_tag_begin(printer->cairo, tag, printer->attributes.data);
    cairo_tag_end(printer->cairo, tag);
}

static void add_link(struct printer *printer, const struct ink *ink, struct point at)
{
    const bool inward = *ink->text == '#';
    const char *target = ink->text + inward;
    if (!*target || (inward && map_find(&printer->places, target, strlen(target)) == MAP_NONE))
        return;
    text_format(start_attributes(printer, inward ? "dest" : "uri", target),
                " rect=[%ld %ld %ld %ld]", lround(at.x), lround(at.y), lround(ink->size.x),
                lround(ink->size.y));
    add_tag(printer, CAIRO_TAG_LINK);
}

static void add_bookmark(struct printer *printer, const struct ink *ink, size_t page,
                         struct point at)
{
    text_cut(&printer->attributes, 0);
    text_format(&printer->attributes, "page=%zu pos=[%ld %ld]", page + 1, lround(at.x),
                lround(at.y - printer->makeup->plan->type_size));
    const int added = cairo_pdf_surface_add_outline(
        cairo_get_target(printer->cairo), printer->bookmarks[ink->level - 1], ink->text,
        text_string(&printer->attributes), CAIRO_PDF_OUTLINE_FLAG_OPEN);
    for (size_t level = ink->level; level < COUNT_OF(printer->bookmarks); level++)
        printer->bookmarks[level] = added;
}

static void draw_ink(struct printer *printer, const struct ink *ink, size_t page, struct point at)
{
    switch (ink->kind) {
    case INK_LINE:
        draw_line(printer->cairo, ink->line, at.x, at.y);
        break;
    case INK_PIECE:
    case INK_PLATE:
        if (printer->status == GK_OK)
            printer->status = draw_image(printer, ink, at);
        break;
    case INK_RULE:
        cairo_rectangle(printer->cairo, at.x, at.y, ink->size.x, ink->size.y);
        cairo_fill(printer->cairo);
        break;
    case INK_LEADERS:
        draw_leaders(printer, ink, at);
        break;
    case INK_LINK:
        add_link(printer, ink, at);
        break;
    case INK_ANCHOR:
        text_format(start_attributes(printer, "name", ink->text), " x=%ld y=%ld", lround(at.x),
                    lround(at.y - printer->makeup->plan->type_size));
        add_tag(printer, CAIRO_TAG_DEST);
        break;
    case INK_BOOKMARK:
        add_bookmark(printer, ink, page, at);
    }
}

static void draw_inks(struct printer *printer, const struct box *box, size_t page, struct point at)
{
    const struct ink *inks = printer->makeup->galley.inks;
    for (size_t i = box->first_ink; i; i = inks[i].next)
        draw_ink(printer, &inks[i], page, (struct point){at.x + inks[i].at.x, at.y + inks[i].at.y});
}

static void draw_box(struct printer *printer, const struct box *box)
{
    const struct point corner = text_corner(printer->makeup, box->page);
    const struct point at = {corner.x + box->at.x, corner.y + box->at.y};
    const struct box *head = &printer->makeup->galley.boxes[box->head];
    if (box->headed)
        draw_inks(printer, head, box->page, (struct point){at.x, at.y - head->height});
    draw_inks(printer, box, box->page, at);
}

/* A margin that is too narrow for the running head or the page's number goes without. */
static void draw_pages(struct printer *printer, const char *title)
{
    const struct makeup *makeup = printer->makeup;
    const struct page_plan *plan = makeup->plan;
    const struct galley *galley = &makeup->galley;
    const double size = 0.88 * plan->type_size, least = 2 * size;
    const double above = fmin(2 * size, plan->margins.top / 2 - 0.3 * size);
    const double below = fmin(2.8 * size, plan->margins.bottom / 2 + 0.3 * size);
    PangoLayout *layout = fonts_layout(galley->fonts, FACE_ITALIC, size, title, strlen(title));
    pango_layout_set_width(layout, pango_units_from_double(plan->text_width));
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    PangoLayoutLine *head = pango_layout_get_line_readonly(layout, 0);
    for (size_t page = 0, at = 0; page < makeup->pages; page++) {
        const struct point corner = text_corner(makeup, page);
        const double middle = corner.x + plan->text_width / 2;
        if (page && plan->margins.top >= least)
            draw_line(printer->cairo, head, middle - line_extent(head) / 2, corner.y - above);
        for (; at < galley->placed && galley->boxes[galley->order[at]].page == page; at++)
            draw_box(printer, &galley->boxes[galley->order[at]]);
        if (plan->margins.bottom >= least)
            draw_folio(printer, page, size,
                       (struct point){middle, corner.y + plan->text_height + below}, 0.5);
        if (makeup->book->first_page > 1) {
            text_cut(&printer->attributes, 0);
            text_number(&printer->attributes, page + makeup->book->first_page);
            cairo_pdf_surface_set_page_label(cairo_get_target(printer->cairo),
                                             text_string(&printer->attributes));
        }
        cairo_show_page(printer->cairo);
    }
    g_object_unref(layout);
}

static gk_status list_places(struct printer *printer)
{
    const struct galley *galley = &printer->makeup->galley;
    for (size_t i = 1; i <= galley->ink_count; i++) {
        const struct ink *ink = &galley->inks[i];
        if (ink->kind == INK_ANCHOR &&
            map_add(&printer->places, ink->text, strlen(ink->text)) == MAP_NONE)
            return GK_ERROR_MEMORY;
    }
    return GK_OK;
}

/* The book's inks, unless one of its figures asks for colour. */
static enum inks inks_used(const struct printer *printer)
{
    const struct document *document = &printer->makeup->book->document;
    for (size_t i = 0; i < document->plate_count; i++) {
        const struct plate *plate = &document->plates[i];
        const struct style style = plate_style(printer->makeup->book, plate);
        if (plate->figure && style_of_figure(&style, plate->figure).theme->inks == INKS_COLOR)
            return INKS_COLOR;
    }
    return printer->style.theme->inks;
}

static gk_status print(struct printer *printer, const char *title, gk_text *out, gk_text *why)
{
    const gk_book *book = printer->makeup->book;
    const struct page_plan *plan = printer->makeup->plan;
    const size_t start = out->size;
    cairo_surface_t *surface =
        canvas_pdf(plan->width + 2 * book->bleed, plan->height + 2 * book->bleed, title, out);
    if (book->author.size)
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_AUTHOR, book->author.data);
    printer->cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    draw_pages(printer, title);
    gk_status status = canvas_finish(printer->cairo, why);
    if (status == GK_OK)
        status = printer->attributes.failed ? GK_ERROR_MEMORY : printer->status;
    return status == GK_OK ? press_finish(out, start, inks_used(printer), book->bleed, why)
                           : status;
}

gk_status typeset_pdf(gk_book *book, const struct page_plan *plan, const char *title, gk_text *out,
                      gk_text *why)
{
    struct makeup makeup = {.book = book, .plan = plan};
    struct printer printer = {.makeup = &makeup, .style = style_for(&book->style, true)};
    makeup.galley.fonts = fonts_new(&printer.style, &book->warnings);
    gk_status status = makeup.galley.fonts ? make_up(&makeup, title) : GK_ERROR_MEMORY;
    if (status == GK_OK)
        status = list_places(&printer);
    if (status == GK_OK)
        status = print(&printer, title, out, why);
    map_release(&printer.places);
    text_release(&printer.attributes);
    galley_release(&makeup.galley);
    free(makeup.headings);
    return status;
}
