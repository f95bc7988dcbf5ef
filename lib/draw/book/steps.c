/* What a web page needs to show any node of a game, without knowing its rules. Each node's scene is
 * cut into parts, and a page holds each distinct part once. A node then lists the parts that come
 * or go since the node before it: [parent, next, label, [part, ...]]. */
#include "base/escape.h"
#include "draw/book/figures.h"
#include "draw/render/render.h"

#include <math.h>
#include <stdlib.h>

struct part_list {
    uint32_t *parts;
    size_t count, capacity;
};

/* Lists the part that the table's markup holds, which is kept if it is new. */
static bool list_part(struct part_table *table, struct part_list *list)
{
    const size_t known = table->parts.count;
    if (table->markup.failed || !ARRAY_ROOM(table->seen, table->capacity, known + 1) ||
        !ARRAY_ROOM(list->parts, list->capacity, list->count + 1))
        return false;
    table->seen[known] = 0;
    const size_t number = map_add(&table->parts, table->markup.data, table->markup.size);
    list->parts[list->count++] = (uint32_t)number;
    return number != MAP_NONE;
}

static bool list_parts(struct part_table *table, const struct scene *scene, struct part_list *list)
{
    list->count = 0;
    for (size_t i = 0; i < scene->shape_count;) {
        text_cut(&table->markup, 0);
        text_number(&table->markup, scene->shapes[i].layer);
        do
            svg_shape(scene, &scene->shapes[i++], &table->markup);
        while (i < scene->shape_count && !scene->shapes[i].starts_part);
        if (!list_part(table, list))
            return false;
    }
    return true;
}

static void put_changes(struct part_table *table, const struct part_list *before,
                        const struct part_list *now, gk_text *out)
{
    const size_t serial = ++table->serial;
    size_t count = 0;
    for (size_t i = 0; i < now->count; i++) {
        size_t *seen = &table->seen[now->parts[i]];
        if (!before->count || *seen != serial - 1)
            text_format(out, "%s%u", count++ ? "," : "", (unsigned)now->parts[i]);
        *seen = serial;
    }
    for (size_t i = 0; i < before->count; i++)
        if (table->seen[before->parts[i]] != serial)
            text_format(out, "%s%u", count++ ? "," : "", (unsigned)before->parts[i]);
}

static void put_link(gk_text *out, size_t node)
{
    if (node == NONE)
        text_put(out, "-1,");
    else
        text_format(out, "%zu,", node);
}

/* The label is HTML, like the parts, so that no text of a user's can end the script element. */
static void put_label(const struct figure *figure, gk_text *out)
{
    gk_text label = {0};
    escape_xml(&label, text_string(&figure->action));
    escape_json(out, text_string(&label));
    out->failed |= label.failed;
    text_release(&label);
}

gk_status compose_steps(gk_book *book, struct chapter *chapter, struct outline *outline,
                        struct region extent)
{
    const struct style style = style_for(&book->style, false);
    size_t end = 0;
    while (outline->nodes[end].next != NONE)
        end = outline->nodes[end].next;
    gk_status status = node_figure(book, outline, end, &chapter->board);
    if (status != GK_OK)
        return status;
    chapter->board.view = figure_whole(&chapter->board);
    crop_to_play(&chapter->board, extent);
    const double width = figure_width(book, &chapter->board, INFINITY, INFINITY);

    gk_text *out = &chapter->steps;
    struct part_list lists[2] = {{0}, {0}};
    for (size_t node = 0; status == GK_OK && node < outline->count; node++) {
        struct figure figure = {0};
        status = node_figure(book, outline, node, &figure);
        figure.view = chapter->board.view;
        if (status == GK_OK)
            status = scene_lay_out(&book->scene, &figure, &style, width, 0);
        if (status == GK_OK && !list_parts(&book->parts, &book->scene, &lists[node % 2]))
            status = GK_ERROR_MEMORY;
        if (status == GK_OK) {
            text_put(out, node ? ",\n[" : "[[");
            put_link(out, outline->nodes[node].parent);
            put_link(out, outline->nodes[node].next);
            put_label(&figure, out);
            text_put(out, ",[");
            put_changes(&book->parts, &lists[(node + 1) % 2], &lists[node % 2], out);
            text_put(out, "]]");
        }
        figure_release(&figure);
    }
    text_char(out, ']');
    free(lists[0].parts);
    free(lists[1].parts);
    return status == GK_OK ? text_status(out) : status;
}

void parts_write(const struct part_table *table, gk_text *out)
{
    text_char(out, '[');
    for (size_t i = 0; i < table->parts.count; i++) {
        text_put(out, i ? ",\n" : "");
        escape_json_slice(out, table->parts.keys[i].text, table->parts.keys[i].size);
    }
    text_char(out, ']');
}

void parts_release(struct part_table *table)
{
    map_release(&table->parts);
    free(table->seen);
    text_release(&table->markup);
}
