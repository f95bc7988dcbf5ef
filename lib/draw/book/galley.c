/* Breaks text into lines, each a box of the galley. */
#include "draw/book/galley.h"

#include "base/chars.h"

#include <stdlib.h>

/* Pango's time grows faster than a paragraph, so a long one is set a piece at a time. */
enum { PIECE_BYTES = 2000 };

struct box *galley_add(struct galley *galley, struct box box)
{
    if (!ARRAY_ROOM(galley->boxes, galley->capacity, galley->count + 1)) {
        galley->failed = true;
        return NULL;
    }
    galley->boxes[galley->count] = box;
    return &galley->boxes[galley->count++];
}

void galley_release(struct galley *galley)
{
    if (galley->layouts)
        g_ptr_array_unref(galley->layouts);
    fonts_free(galley->fonts);
    free(galley->boxes);
    free(galley->order);
}

static void add_attribute(PangoAttrList *list, PangoAttribute *attribute, size_t start, size_t end)
{
    attribute->start_index = (guint)start;
    attribute->end_index = (guint)end;
    pango_attr_list_insert(list, attribute);
}

/* `*span` is the first span that may reach into this piece, and is moved on. */
static PangoLayout *lay_out(struct galley *galley, const char *text, size_t start, size_t end,
                            const struct setting *setting, size_t *span)
{
    PangoLayout *layout =
        fonts_layout(galley->fonts, setting->face, setting->size, text + start, end - start);
    PangoAttrList *list = pango_attr_list_new();
    add_attribute(list, pango_attr_insert_hyphens_new(FALSE), 0, end - start);
    while (*span < setting->span_count && setting->spans[*span].end <= start)
        ++*span;
    for (size_t i = *span; i < setting->span_count && setting->spans[i].start < end; i++) {
        const size_t from = MAX(setting->spans[i].start, start) - start;
        const size_t to = MIN(setting->spans[i].end, end) - start;
        /* A move too long for any line may break after all. */
        if (estimate_width(text + start + from, to - from) * setting->size < setting->width)
            add_attribute(list, pango_attr_allow_breaks_new(FALSE), from, to);
        /* The space after a move is wider than the one after its number. */
        if (start + to < end && text[start + to] == ' ')
            add_attribute(
                list, pango_attr_letter_spacing_new(pango_units_from_double(0.2 * setting->size)),
                to, to + 1);
        if (setting->bold_spans)
            add_attribute(list, pango_attr_weight_new(PANGO_WEIGHT_BOLD), from, to);
    }
    pango_layout_set_attributes(layout, list);
    pango_attr_list_unref(list);
    pango_layout_set_auto_dir(layout, !setting->span_count);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_width(layout, pango_units_from_double(setting->width));
    if (setting->most_lines) {
        pango_layout_set_height(layout, -setting->most_lines);
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    }
    fonts_check(galley->fonts, layout);
    if (!galley->layouts)
        galley->layouts = g_ptr_array_new_with_free_func(g_object_unref);
    g_ptr_array_add(galley->layouts, layout);
    return layout;
}

static void add_line(struct galley *galley, PangoLayoutLine *line, const struct setting *setting)
{
    const double extent = line_extent(line), spare = setting->width - extent;
    const double indent = setting->centred                            ? spare / 2
                          : line->resolved_dir == PANGO_DIRECTION_RTL ? spare
                                                                      : 0;
    galley_add(galley, (struct box){.kind = BOX_LINE,
                                    .height = LEADING * setting->size,
                                    .keep = setting->keep,
                                    .offset = {setting->left + indent, 0.98 * setting->size},
                                    .width = extent,
                                    .line = line});
}

double galley_set(struct galley *galley, const char *text, size_t start, size_t end,
                  const struct setting *setting)
{
    const size_t first = galley->count;
    for (size_t span = 0; start < end;) {
        const size_t stop = start + utf8_clip(text + start, end - start, PIECE_BYTES);
        PangoLayout *layout = lay_out(galley, text, start, stop, setting, &span);
        const GSList *const lines = pango_layout_get_lines_readonly(layout);
        size_t next = setting->most_lines ? end : stop;
        for (const GSList *line = lines; line; line = line->next) {
            /* The last line of a piece is set again, with what follows it. */
            if (next < end && !line->next && line != lines)
                next = start + (size_t)((PangoLayoutLine *)line->data)->start_index;
            else
                add_line(galley, line->data, setting);
        }
        start = next;
    }
    const size_t count = galley->count - first;
    if (count)
        galley->boxes[first].space = setting->space;
    /* Neither the first line nor the last stands alone in a column. */
    if (count > 1)
        galley->boxes[first].keep = galley->boxes[galley->count - 2].keep = true;
    return (double)count * LEADING * setting->size;
}
