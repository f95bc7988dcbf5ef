/* Writes a scene as SVG, with its text as text. */
#include "base/chars.h"
#include "base/escape.h"
#include "draw/figure/figure_words.h"
#include "draw/render/render.h"

/* A faster text_decimal() with one decimal place, since most of an SVG file is numbers. */
static void put_tenths(gk_text *out, double number)
{
    if (number < 0 || number >= 9999 || !text_reserve(out, sizeof "9999.9")) {
        text_decimal(out, number, 1);
        return;
    }
    const unsigned tenths = (unsigned)(10 * number + 0.5), whole = tenths / 10;
    char *const start = out->data + out->size, *at = start;
    if (whole >= 1000)
        *at++ = (char)('0' + whole / 1000);
    if (whole >= 100)
        *at++ = (char)('0' + whole / 100 % 10);
    if (whole >= 10)
        *at++ = (char)('0' + whole / 10 % 10);
    *at++ = (char)('0' + whole % 10);
    if (tenths % 10) {
        *at++ = '.';
        *at++ = (char)('0' + tenths % 10);
    }
    text_commit(out, (size_t)(at - start));
}

static void put_pair(gk_text *out, double x, double y)
{
    put_tenths(out, x);
    text_char(out, ' ');
    put_tenths(out, y);
}

static inline void put_number(gk_text *out, const char *attribute, double number)
{
    text_put(out, attribute);
    text_put(out, "=\"");
    put_tenths(out, number);
    text_char(out, '"');
}

static inline void put_color(gk_text *out, const char *attribute, rgb color)
{
    char value[] = "=\"#rrggbb\"";
    for (int i = 0; i < 6; i++)
        value[3 + i] = "0123456789abcdef"[color >> (20 - 4 * i) & 15];
    text_put(out, attribute);
    text_put(out, color == RGB_NONE ? "=\"none\"" : value);
}

static void put_segment(gk_text *out, const struct segment *segment)
{
    if (segment->verb == VERB_CLOSE) {
        text_char(out, 'Z');
        return;
    }
    text_char(out, segment->verb == VERB_LINE ? 'L' : 'M');
    put_pair(out, segment->at.x + segment->radius, segment->at.y);
    for (int way = -1; segment->verb == VERB_CIRCLE && way <= 1; way += 2) {
        text_char(out, 'a');
        put_pair(out, segment->radius, segment->radius);
        text_put(out, " 0 0 1 ");
        put_pair(out, 2 * way * segment->radius, 0);
    }
}

static void put_path(const struct scene *scene, const struct shape *shape, gk_text *out)
{
    const struct segment *segments = scene->segments + shape->first;
    const struct pen *pen = &shape->pen;
    if (shape->count == 1 && segments->verb == VERB_CIRCLE) {
        put_number(out, "<circle cx", segments->at.x);
        put_number(out, " cy", segments->at.y);
        put_number(out, " r", segments->radius);
    } else {
        text_put(out, "<path d=\"");
        for (size_t i = 0; i < shape->count; i++)
            put_segment(out, &segments[i]);
        text_char(out, '"');
    }
    put_color(out, " fill", pen->fill);
    if (pen->stroke != RGB_NONE) {
        put_color(out, " stroke", pen->stroke);
        put_number(out, " stroke-width", pen->width);
    }
    if (pen->round)
        text_put(out, " stroke-linecap=\"round\" stroke-linejoin=\"round\"");
    if (pen->dash > 0) {
        text_put(out, " stroke-dasharray=\"");
        put_pair(out, pen->dash, pen->gap);
        text_char(out, '"');
    }
    text_put(out, "/>");
}

static void put_text(const struct scene *scene, const struct shape *shape, gk_text *out)
{
    const struct lettering *lettering = &shape->lettering;
    if (lettering->squeeze < 1) {
        PUT_DECIMALS(out, 3, "<text transform=\"matrix(@ 0 0 1 ", lettering->squeeze);
        put_pair(out, lettering->at.x, lettering->at.y);
        text_put(out, ")\"");
    } else {
        put_number(out, "<text x", lettering->at.x);
        put_number(out, " y", lettering->at.y);
    }
    put_number(out, " font-size", lettering->size);
    put_color(out, " fill", lettering->color);
    text_char(out, '>');
    escape_xml(out, shape_text(scene, shape));
    text_put(out, "</text>");
}

void svg_shape(const struct scene *scene, const struct shape *shape, gk_text *out)
{
    if (shape->is_text)
        put_text(scene, shape, out);
    else
        put_path(scene, shape, out);
}

static void put_families(const char *list, gk_text *out)
{
    static const char *const generic[] = {"serif", "sans-serif", "monospace", NULL};
    while (*(list = skip_blanks(list))) {
        const size_t size = strcspn(list, ",");
        const size_t name = (size_t)(trim_end(list, list + size) - list);
        const char *quote = find_word(generic, list, name) < 0 ? "'" : "";
        text_put(out, quote);
        for (size_t i = 0; i < name; i++)
            if (list[i] == '&')
                text_put(out, "\\26 ");
            else
                text_char(out, list[i]);
        text_put(out, quote);
        text_char(out, ',');
        list += size + (list[size] == ',');
    }
}

void css_families(const struct style *style, const char *fallbacks, gk_text *out)
{
    put_families(text_string(&style->font), out);
    put_families(fallbacks, out);
    if (!out->failed)
        text_cut(out, out->size - 1);
}

void svg_element(const struct scene *scene, const struct style *style, gk_text *out)
{
    const struct figure *figure = scene->figure;
    PUT_DECIMALS(out, 3,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                 "width=\"@mm\" height=\"@mm\" viewBox=\"0 0 ",
                 scene->width * scene->scale / POINTS_PER_MM,
                 scene->height * scene->scale / POINTS_PER_MM);
    put_pair(out, scene->width, scene->height);
    if (figure->language)
        text_format(out, "\" xml:lang=\"%s", language_word(figure->language, "tag"));
    text_put(out, "\" role=\"img\" text-anchor=\"middle\" font-family=\"");
    css_families(style, LABEL_FONTS ",sans-serif", out);
    text_put(out, "\">\n<title>");
    escape_xml(out, figure->caption.size
                        ? figure->caption.data
                        : language_word(figure->language,
                                        figure->kind == FIGURE_GRAPH ? "graph" : "board-diagram"));
    text_put(out, "</title>\n<desc>");
    gk_text description = {0};
    describe_figure(figure, &description);
    escape_xml(out, text_string(&description));
    out->failed |= text_release(&description);
    text_put(out, "</desc>\n");
    if (!scene->transparent) {
        put_number(out, "<rect width", scene->width);
        put_number(out, " height", scene->height);
        text_put(out, " fill=\"#ffffff\"/>\n");
    }
    text_put(out, "<g>\n");
    for (size_t i = 0; i < scene->shape_count; i++) {
        svg_shape(scene, &scene->shapes[i], out);
        text_char(out, '\n');
    }
    text_put(out, "</g>\n</svg>\n");
}

void render_svg(const struct scene *scene, const struct style *style, gk_text *out)
{
    text_put(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    svg_element(scene, style, out);
}
