/* Rows of figures and grids of puzzles, as boxes. */
#include "book/pdf/page_layout.h"

#include "base/chars.h"

#include <math.h>

/* A note such as "52 at 14" is not broken. */
static void add_notes(struct box_list *boxes, const struct figure *figure,
                      const struct type_style *type)
{
    struct arena arena = {0};
    gk_part *words = NULL;
    size_t count = 0;
    const char *joint = note_joint(figure);
    for (const char *at = text_string(&figure->notes); *at && !boxes->failed;) {
        const char *mark = strstr(at, joint);
        const size_t size = mark ? (size_t)(mark - at) + strlen(joint) - 1 : strlen(at);
        const bool fits = estimate_width(at, size) * type->size < type->width;
        const gk_part note = {fits ? GK_PART_MOVE : GK_PART_TEXT,
                              .text = arena_copy(&arena, at, size)};
        boxes->failed |= !note.text || !ARENA_ADD(&arena, words, count, note) ||
                         (mark && !ARENA_ADD(&arena, words, count, {.text = " "}));
        at += size + (mark != NULL);
    }
    boxes_add_words(boxes, (struct words){words, count}, type);
    arena_release(&arena);
}

/* The illustrations of one line, and where the first one's room starts. */
struct figure_line {
    const struct illustration *illustrations;
    size_t count;
    double left;
    const struct row_plan *row;
};

static struct type_style type_for(const struct figure_line *line, size_t index, enum face face,
                                  double scale)
{
    const struct row_plan *row = line->row;
    return (struct type_style){.face = face,
                               .size = scale * row->type_size,
                               .left = line->left + (double)index * (row->slot + row->gap),
                               .width = row->slot,
                               .alignment = GK_ALIGN_CENTRE,
                               .keep = true};
}

static void add_titles(struct page_layout *layout, const struct figure_line *line)
{
    const size_t first = layout->boxes.count;
    for (size_t i = 0; i < line->count; i++) {
        const struct type_style type = type_for(line, i, FACE_BOLD, 1);
        const size_t second = layout->boxes.count;
        boxes_add_string(&layout->boxes, line->illustrations[i].title, &type);
        boxes_put_beside(&layout->boxes, first, second);
    }
}

/* Adds one box with the boards of a line. Their lower edges are level, so that their captions are
 * too. With `hanging`, their upper edges are level instead. */
static void add_boards(struct page_layout *layout, const struct figure_line *line, bool hanging)
{
    struct box_list *boxes = &layout->boxes;
    struct document *document = &layout->book->document;
    const size_t box = boxes->count;
    double height = 0;
    for (size_t i = 0; i < line->count; i++)
        height = fmax(height, illustration_size(&line->illustrations[i], line->row).y);
    boxes_add(boxes, (struct box){.height = height + 1, .keep = true});
    for (size_t i = 0; i < line->count; i++) {
        const struct illustration *illustration = &line->illustrations[i];
        const struct point size = illustration_size(illustration, line->row);
        const struct point at = {type_for(line, i, FACE_TEXT, 1).left +
                                     (line->row->slot - size.x) / 2,
                                 hanging ? 0 : height - size.y};
        boxes_add_element(
            boxes, box,
            (struct element){ELEMENT_ILLUSTRATION, at, size, .illustration = illustration});
        if (illustration->anchor)
            boxes_add_anchor(boxes, box, at, illustration->anchor);
        if (illustration->game == NONE)
            continue;
        const char *anchor = document_format(document, "puzzle-%zu", illustration->game + 1);
        const char *solution = document_format(document, "#game-%zu", illustration->game + 1);
        boxes_add_anchor(boxes, box, (struct point){0, 0}, anchor);
        boxes_add_element(boxes, box, (struct element){ELEMENT_LINK, at, size, .text = solution});
    }
}

static void add_captions(struct page_layout *layout, const struct figure_line *line, bool hanging)
{
    struct box_list *boxes = &layout->boxes;
    const size_t first = boxes->count;
    const double tallest = boxes_last(boxes)->height - 1;
    for (size_t i = 0; i < line->count; i++) {
        const struct illustration *illustration = &line->illustrations[i];
        const size_t second = boxes->count;
        struct type_style type = type_for(line, i, FACE_TEXT, 0.82);
        if (illustration->figure)
            add_notes(boxes, illustration->figure, &type);
        else
            boxes_add(boxes, (struct box){.height = 0.25 * type.size, .keep = true});
        type = type_for(line, i, FACE_ITALIC, SMALL);
        type.label = illustration->label;
        boxes_add_words(&layout->boxes, illustration->caption, &type);
        if (line->count == 1)
            continue;
        /* Under a board that is shorter than its neighbours, the caption moves up. */
        boxes_join(boxes, second);
        const double rise = hanging ? tallest - illustration_size(illustration, line->row).y : 0;
        struct box *box = boxes_last(boxes);
        for (size_t element = box->first_element; element; element = boxes->elements[element].next)
            boxes->elements[element].at.y -= rise;
        box->height = fmax(0, box->height - rise);
        boxes_put_beside(boxes, first, second);
    }
}

static struct figure_line line_at(const struct page_layout *layout, struct illustrations all,
                                  const struct row_plan *row, size_t first)
{
    return (struct figure_line){&all.list[first], MIN(row->across, all.count - first),
                                layout->walk.left, row};
}

/* Whether the caption names the diagram's move. A diagram that does not must not float, or it would
 * seem to show later moves. */
static bool names_its_move(const struct figure *figure)
{
    return figure->action.size && strstr(text_string(&figure->caption), figure->action.data);
}

/* The text after a figure of an article is usually about that figure. Unless the figure has an id
 * by which the text can name it, that text must not come to stand under another figure. */
static enum float_rule float_rule_for(const struct page_layout *layout, const gk_part *block,
                                      const struct illustration *first)
{
    if (!(block->style & MAY_FLOAT) || layout->walk.indents)
        return FLOAT_NEVER;
    const bool in_game = layout->walk.depth > 0;
    if (first->figure && in_game)
        return first->figure->lined            ? FLOAT_PAST_COMMENTS
               : names_its_move(first->figure) ? FLOAT_FREELY
                                               : FLOAT_NEVER;
    return first->picture || first->anchor ? FLOAT_FREELY : FLOAT_IF_FIRST;
}

/* The height that a page leaves for the first line of a row, between the headings that are kept
 * with it and its captions. */
static double room_under_headings(const struct page_layout *layout, struct illustrations all,
                                  const struct row_plan *row)
{
    const struct box_list *boxes = &layout->boxes;
    double room = layout->plan->text_height, lines = 0;
    for (size_t i = boxes->count; i-- > 0 && boxes->list[i].keep;)
        room -= boxes->list[i].space + boxes->list[i].height;
    for (size_t i = 0; i < row->across; i++)
        lines = fmax(lines, estimate_words(&layout->book->document, all.list[i].caption).most *
                                row->type_size / row->slot);
    return fmax(room - (ceil(lines) + 3) * LEADING * row->type_size, layout->plan->text_height / 3);
}

void lay_out_figures(struct page_layout *layout, const gk_part *block)
{
    const struct illustrations all = block_illustrations(&layout->book->document, block);
    struct box_list *boxes = &layout->boxes;
    struct row_plan row = plan_row(layout->book, layout->plan, all, layout->walk.width);
    row.tallest = room_under_headings(layout, all, &row);
    for (size_t at = 0; at < all.count; at += row.across) {
        struct figure_line line = line_at(layout, all, &row, at);
        const struct figure *figure = line.illustrations->figure;
        const size_t first = boxes->count;
        line.left += (double)(row.across - line.count) * (row.slot + row.gap) / 2;
        add_boards(layout, &line, false);
        add_captions(layout, &line, false);
        struct box *box = boxes_get(boxes, first);
        box->space =
            (figure && !figure->lined && !layout->book->article ? 0.1 : 0.6) * row.type_size;
        box->floats =
            line.count == all.count ? float_rule_for(layout, block, all.list) : FLOAT_NEVER;
        box->barrier = true;
        box->stretch = STRETCH_ABOVE_FIGURE * row.type_size;
        boxes_last(boxes)->is_figure = true;
        boxes_last(boxes)->height += 0.45 * row.type_size;
        boxes_last(boxes)->keep = false;
    }
}

/* In each row the titles are aligned, and so are the tops of the boards. All pages of puzzles use
 * the row height that fits under the title on the first page. */
void lay_out_puzzles(struct page_layout *layout, const gk_part *block)
{
    const struct illustrations all = block_illustrations(&layout->book->document, block);
    struct box_list *boxes = &layout->boxes;
    const struct page_plan *plan = layout->plan;
    const bool paged = has_puzzle_pages(layout->book);
    if (paged && (layout->position.y > plan->text_height / 3 || all.list->game))
        turn_page(layout);
    const double height = paged ? plan->text_height - layout->position.y : 0.9 * plan->text_height;
    const struct row_plan row = plan_grid(layout->book, plan, all, layout->walk.width, height);
    for (size_t at = 0; at < all.count; at += row.across) {
        const struct figure_line line = line_at(layout, all, &row, at);
        if (paged && at && at % (row.across * all.list->grid.down) == 0)
            turn_page(layout);
        const size_t first = boxes->count;
        add_titles(layout, &line);
        if (paged && !line.illustrations->game)
            add_bookmark_to(layout, first, language_word(layout->book->language, "puzzles"), 1);
        add_boards(layout, &line, true);
        add_captions(layout, &line, true);
        double used = 0;
        for (size_t i = first; i < boxes->count; i++)
            used += boxes->list[i].height;
        boxes_get(boxes, first)->space = paged ? 0 : 0.7 * plan->type_size;
        boxes_get(boxes, first)->barrier = true;
        boxes_last(boxes)->height += fmax(paged ? row.height - used : 0, 0.3 * row.type_size);
        boxes_last(boxes)->keep = false;
    }
}
