/* The title or the title page, and the list of contents, as boxes. */
#include "book/pdf/page_layout.h"

#include <math.h>

/* The text starts under the contents, unless those end lower on the page than this. */
#define MOST_FRONT_MATTER 0.42

/* `scale` and `space`, which is above the text, are multiples of the size of the type. */
static void add_centred(struct page_layout *layout, const char *text, enum face face, double scale,
                        double space)
{
    const double size = layout->plan->type_size;
    boxes_add_string(&layout->boxes, text,
                     &(struct type_style){.face = face,
                                          .size = scale * size,
                                          .width = layout->plan->text_width,
                                          .space = space * size,
                                          .alignment = GK_ALIGN_CENTRE});
}

static void add_title_page(struct page_layout *layout, double scale)
{
    const struct page_plan *plan = layout->plan;
    struct box_list *boxes = &layout->boxes;
    boxes_add(boxes, (struct box){.height = 0.25 * plan->text_height});
    add_centred(layout, layout->book->printed_title, FACE_BOLD, 1.25 * scale, 0);
    boxes_add(boxes, (struct box){.space = 1.5 * plan->type_size, .height = 1});
    boxes_add_rule(boxes, boxes->count - 1, (struct point){0.35 * plan->text_width, 0},
                   0.3 * plan->text_width, 0.6);
    add_centred(layout, layout->book->printed_author, FACE_ITALIC, 1.5, 1.5);
    add_centred(layout, layout->book->printed_date, FACE_TEXT, 1.15, 1.5);
    boxes_place(boxes, plan, 1, false, &layout->position);
    turn_page(layout);
}

void lay_out_title(struct page_layout *layout)
{
    const struct page_plan *plan = layout->plan;
    const double scale = fmin(2.5, fmax(1.3, plan->text_width / plan->type_size / 16));
    if (layout->book->title_page) {
        add_title_page(layout, scale);
        return;
    }
    add_centred(layout, layout->book->printed_title, FACE_BOLD, scale, 0);
    add_centred(layout, layout->book->byline, FACE_ITALIC, 1.15, 0.3);
    boxes_place(&layout->boxes, plan, 1, false, &layout->position);
    if (layout->position.y > 0)
        layout->position.y += 1.5 * plan->type_size;
}

/* A game's number hangs to the left of its name. */
static void add_entry(struct page_layout *layout, const struct contents_entry *entry, double left,
                      double width)
{
    struct box_list *boxes = &layout->boxes;
    struct document *document = &layout->book->document;
    const struct book_game *game =
        entry->block->kind == GK_PART_GAME ? &document->games[entry->block->item] : NULL;
    const double size = layout->plan->type_size, hang = 2.6 * size, room = 4 * hang;
    const double indent = (double)(entry->level - 1) * size + (game && game->number ? hang : 0);
    const bool major = !game && entry->level == 1;
    const size_t first = boxes->count;
    const char *name = game ? game->heading : block_name(document, entry->block);
    struct type_style type = {.face = major ? FACE_BOLD : FACE_TEXT,
                              .size = size,
                              .left = left + indent - 0.6 * size - room,
                              .width = room,
                              .space = (major ? 0.8 : 0.2) * size,
                              .alignment = GK_ALIGN_RIGHT,
                              .keep = true};
    if (game && game->number)
        boxes_add_string(boxes, document_format(document, "%zu.", game->number), &type);
    const size_t second = boxes->count;
    type.left = left + indent;
    type.width = width - indent - hang;
    type.alignment = GK_ALIGN_LEFT;
    const double end = type.left + boxes_add_string(boxes, name, &type);
    boxes_put_beside(boxes, first, second);
    if (boxes->count > first) {
        boxes_add_element(boxes, boxes->count - 1,
                          (struct element){ELEMENT_LEADERS,
                                           {end, BASELINE * size},
                                           {left + width - end, 0},
                                           .text = entry->block->text});
        boxes_add_element(
            boxes, boxes->count - 1,
            (struct element){ELEMENT_LINK,
                             {left, 0},
                             {width, LEADING * size},
                             .text = document_format(document, "#%s", entry->block->text)});
        struct contents_entry next = *entry;
        boxes_last(boxes)->keep = next_contents_entry(document, &next) && next.level > entry->level;
    }
}

void lay_out_contents(struct page_layout *layout)
{
    const gk_book *book = layout->book;
    const struct page_plan *plan = layout->plan;
    const double size = plan->type_size,
                 width = book->chapters ? plan->text_width : fmin(plan->text_width, 36 * size);
    const char *const name = language_word(book->language, "contents");
    const size_t first = layout->boxes.count;
    if (book->chapters) {
        add_chapter_heading(layout, (struct words){&(gk_part){.text = name}, 1}, name);
    } else {
        add_centred(layout, name, FACE_BOLD, 1.25, 0);
        boxes_last(&layout->boxes)->height += 0.3 * size;
    }
    boxes_last(&layout->boxes)->keep = true;
    add_bookmark_to(layout, first, name, 1);
    for (struct contents_entry entry = {.block = book->document.parts.list};
         next_contents_entry(&book->document, &entry);)
        add_entry(layout, &entry, (plan->text_width - width) / 2, width);
    boxes_place(&layout->boxes, plan, 1, false, &layout->position);
    if (book->title_page || book->chapters ||
        layout->position.y > MOST_FRONT_MATTER * plan->text_height)
        turn_page(layout);
    else
        layout->position.y += 3 * size;
}
