/* Draws the pages of a document as PDF, with running heads, page numbers, links and bookmarks. */
#include "base/chars.h"
#include "book/pdf/page_layout.h"
#include "draw/cairo/picture.h"

#include <cairo-pdf.h>
#include <math.h>

/* The type of running heads and page numbers, as a multiple of that of the text. */
#define MARGIN_TYPE 0.88

struct printer {
    const struct page_layout *layout;
    struct document *document;
    cairo_t *cairo;
    size_t page;                        /* the one that is being drawn, from 0 */
    struct point corner;                /* the top left corner of its text */
    int bookmarks[DEEPEST_HEADING + 2]; /* the last at each level, under which the next go */
    gk_status status;
};

static void draw_line(cairo_t *cairo, PangoLayoutLine *line, double x, double y)
{
    cairo_move_to(cairo, x, y);
    pango_cairo_show_layout_line(cairo, line);
    cairo_new_path(cairo);
}

static const char *page_label(gk_book *book, size_t page)
{
    return document_format(&book->document, "%zu", page + book->first_page);
}

/* Draws a text that is cut to `most` points, unless that is 0. The given part of its width is left
 * of `at`. Gives that width. */
static double draw_text(const struct printer *printer, enum face face, double size,
                        const char *words, struct point at, double part, double most)
{
    PangoLayout *text =
        fonts_layout(printer->layout->boxes.fonts, face, size, words, strlen(words));
    pango_layout_set_width(text, most > 0 ? pango_units_from_double(most) : -1);
    pango_layout_set_ellipsize(text, PANGO_ELLIPSIZE_END);
    PangoLayoutLine *line = pango_layout_get_line_readonly(text, 0);
    const double width = line_extent(line);
    draw_line(printer->cairo, line, at.x - part * width, at.y);
    g_object_unref(text);
    return width;
}

static void draw_leaders(const struct printer *printer, const struct element *element,
                         struct point at)
{
    const struct page_layout *layout = printer->layout;
    const double size = layout->plan->type_size, pitch = 0.5 * size, right = at.x + element->size.x;
    const char *page = page_label(layout->book, boxes_anchor_page(&layout->boxes, element->text));
    const double number_width =
        draw_text(printer, FACE_TEXT, size, page, (struct point){right, at.y}, 1, 0);
    for (long i = lround(ceil(at.x / pitch)) + 1; (double)(i + 1) * pitch < right - number_width;
         i++) {
        cairo_new_sub_path(printer->cairo);
        cairo_arc(printer->cairo, (double)i * pitch, at.y - 0.5, 0.055 * size, 0, 2 * M_PI);
    }
    cairo_fill(printer->cairo);
}

static gk_status draw_image(const struct printer *printer, const struct element *element,
                            struct point at)
{
    struct scene *scene = &printer->layout->book->scene;
    const struct figure *figure =
        element->kind == ELEMENT_PIECE ? element->piece : element->illustration->figure;
    cairo_save(printer->cairo);
    cairo_translate(printer->cairo, at.x, at.y);
    const gk_status status =
        figure ? scene_lay_out(scene, figure, ON_PAPER, element->size.x, 0)
               : picture_paint(printer->cairo, element->illustration->picture, element->size.x);
    if (figure && status == GK_OK)
        canvas_paint(printer->cairo, scene, printer->layout->boxes.fonts);
    cairo_restore(printer->cairo);
    return status;
}

/* Addresses and names in a PDF must be ASCII, so other bytes are written as %XX. */
static const char *ascii_name(const struct printer *printer, const char *name)
{
    gk_text ascii = {0};
    for (; *name; name++)
        if (*name > ' ' && *name < 0x7F && !is_one_of(*name, "'\\()"))
            text_char(&ascii, *name);
        else
            text_format(&ascii, "%%%02X", (unsigned char)*name);
    return document_take(printer->document, &ascii);
}

/* cairo parses numbers in attributes by the locale, so they must hold only integers. */
static void add_tag(const struct printer *printer, const char *tag, const char *attributes)
{
    if (printer->document->failed)
        return;
    cairo_tag_begin(printer->cairo, tag, attributes);
    cairo_tag_end(printer->cairo, tag);
}

static void add_link(const struct printer *printer, const struct element *element, struct point at)
{
    const bool inward = *element->text == '#';
    const char *target = element->text + inward;
    if (!*target || (inward && boxes_anchor_page(&printer->layout->boxes, target) == NONE))
        return;
    add_tag(printer, CAIRO_TAG_LINK,
            document_format(printer->document, "%s='%s' rect=[%ld %ld %ld %ld]",
                            inward ? "dest" : "uri", ascii_name(printer, target), lround(at.x),
                            lround(at.y), lround(element->size.x), lround(element->size.y)));
}

static void add_bookmark(struct printer *printer, const struct element *element, struct point at)
{
    const char *target =
        document_format(printer->document, "page=%zu pos=[%ld %ld]", printer->page + 1,
                        lround(at.x), lround(at.y - printer->layout->plan->type_size));
    const int added = cairo_pdf_surface_add_outline(
        cairo_get_target(printer->cairo), printer->bookmarks[element->level - 1], element->text,
        target, CAIRO_PDF_OUTLINE_FLAG_OPEN);
    for (size_t level = element->level; level < COUNT_OF(printer->bookmarks); level++)
        printer->bookmarks[level] = added;
}

static void draw_element(struct printer *printer, const struct element *element, struct point at)
{
    switch (element->kind) {
    case ELEMENT_LINE:
        draw_line(printer->cairo, element->line, at.x, at.y);
        break;
    case ELEMENT_PIECE:
    case ELEMENT_ILLUSTRATION:
        if (printer->status == GK_OK)
            printer->status = draw_image(printer, element, at);
        break;
    case ELEMENT_RULE:
        cairo_rectangle(printer->cairo, at.x, at.y, element->size.x, element->size.y);
        cairo_fill(printer->cairo);
        break;
    case ELEMENT_LEADERS:
        draw_leaders(printer, element, at);
        break;
    case ELEMENT_LINK:
        add_link(printer, element, at);
        break;
    case ELEMENT_ANCHOR:
        add_tag(printer, CAIRO_TAG_DEST,
                document_format(printer->document, "name='%s' x=%ld y=%ld",
                                ascii_name(printer, element->text), lround(at.x),
                                lround(at.y - printer->layout->plan->type_size)));
        break;
    case ELEMENT_BOOKMARK:
        add_bookmark(printer, element, at);
    }
}

static void draw_elements(struct printer *printer, const struct box *box, struct point at)
{
    const struct element *elements = printer->layout->boxes.elements;
    for (size_t i = box->first_element; i; i = elements[i].next)
        draw_element(printer, &elements[i],
                     (struct point){at.x + elements[i].at.x, at.y + elements[i].at.y});
}

static void draw_box(struct printer *printer, const struct box *box)
{
    const struct point at = {printer->corner.x + box->at.x, printer->corner.y + box->at.y};
    const struct box *head = &printer->layout->boxes.list[box->head];
    if (box->headed)
        draw_elements(printer, head, (struct point){at.x, at.y - head->height});
    draw_elements(printer, box, at);
}

/* Without a chapter, the title is centred. Otherwise the chapter's name goes at the outer edge and
 * the title at the inner edge. */
static void draw_running_head(const struct printer *printer, const char *chapter, bool odd)
{
    const struct page_plan *plan = printer->layout->plan;
    const double size = MARGIN_TYPE * plan->type_size, width = plan->text_width;
    const double left = printer->corner.x,
                 y = printer->corner.y - fmin(2 * size, plan->margins.top / 2 - 0.3 * size);
    const double outer = odd, title_part = chapter ? 1 - outer : 0.5;
    if (chapter)
        draw_text(printer, FACE_ITALIC, size, chapter, (struct point){left + outer * width, y},
                  outer, 0.55 * width);
    draw_text(printer, FACE_ITALIC, size, printer->layout->book->printed_title,
              (struct point){left + title_part * width, y}, title_part,
              chapter ? 0.42 * width : width);
}

/* The running head and the page number are left out where the margin is too narrow. The first page
 * and the first of each chapter have no head, and a title page has no number. */
static void draw_pages(struct printer *printer)
{
    const struct page_layout *layout = printer->layout;
    const struct page_plan *plan = layout->plan;
    const struct box_list *boxes = &layout->boxes;
    const double size = MARGIN_TYPE * plan->type_size, least = 2 * size;
    const double below = fmin(2.8 * size, plan->margins.bottom / 2 + 0.3 * size);
    const char *chapter = NULL;
    for (size_t page = 0, at = 0; page < layout->pages; page++) {
        const bool odd = (page + layout->book->first_page) % 2;
        const struct point corner = {layout->book->bleed +
                                         (odd ? plan->margins.inner : plan->margins.outer),
                                     layout->book->bleed + plan->margins.top};
        printer->page = page;
        printer->corner = corner;
        const char *opened = at < boxes->placed ? boxes->list[boxes->order[at]].chapter : NULL;
        chapter = opened ? opened : chapter;
        if (page && !opened && plan->margins.top >= least)
            draw_running_head(printer, chapter, odd);
        for (; at < boxes->placed && boxes->list[boxes->order[at]].page == page; at++)
            draw_box(printer, &boxes->list[boxes->order[at]]);
        if (plan->margins.bottom >= least && (page || !layout->book->title_page))
            draw_text(printer, FACE_TEXT, size, page_label(layout->book, page),
                      (struct point){corner.x + plan->text_width / 2,
                                     corner.y + plan->text_height + below},
                      0.5, 0);
        if (layout->book->first_page > 1)
            cairo_pdf_surface_set_page_label(cairo_get_target(printer->cairo),
                                             page_label(layout->book, page));
        cairo_show_page(printer->cairo);
    }
}

/* The book's inks, unless it has a picture or a figure that asks for colour. */
static enum inks inks_used(const struct document *document)
{
    for (size_t i = 0; i < document->illustration_count; i++) {
        const struct figure *figure = document->illustrations[i].figure;
        if (!figure || theme_of(&figure->look, ON_PAPER)->inks == INKS_COLOR)
            return INKS_COLOR;
    }
    return theme_of(&document->look, ON_PAPER)->inks;
}

static gk_status print(struct printer *printer, gk_text *out, gk_text *why)
{
    const gk_book *book = printer->layout->book;
    const struct page_plan *plan = printer->layout->plan;
    const size_t start = out->size;
    cairo_surface_t *surface = canvas_pdf(plan->width + 2 * book->bleed,
                                          plan->height + 2 * book->bleed, book->printed_title, out);
    if (*book->printed_author)
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_AUTHOR, book->printed_author);
    printer->cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    draw_pages(printer);
    gk_status status = canvas_finish(printer->cairo, why);
    if (status == GK_OK)
        status = printer->status;
    return status == GK_OK
               ? prepress_finish(out, start, inks_used(&book->document), book->bleed, why)
               : status;
}

gk_status typeset_pdf(gk_book *book, gk_text *out, gk_text *why)
{
    struct page_plan plan;
    gk_status status = plan_page(book, &plan, why);
    if (status != GK_OK)
        return status;
    struct map guesses = {0};
    struct hyphens hyphens = {0};
    struct page_layout layout = {book, &plan, .boxes = {.guesses = &guesses, .hyphens = &hyphens}};
    struct printer printer = {&layout, &book->document, .status = GK_OK};
    layout.boxes.fonts = fonts_new(&book->style, &book->warnings);
    status = layout.boxes.fonts ? fit_pages(&layout, &plan) : GK_ERROR_MEMORY;
    if (status == GK_OK)
        status = print(&printer, out, why);
    boxes_release(&layout.boxes);
    fonts_free(layout.boxes.fonts);
    hyphens_release(&hyphens);
    map_release(&guesses);
    return status;
}
