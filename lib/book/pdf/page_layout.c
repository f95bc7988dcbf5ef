/* The design of a printed page: its headings, paragraphs and lists, as boxes. */
#include "book/pdf/page_layout.h"

#include <math.h>

/* These are multiples of the size of the type. */
#define PARAGRAPH_STRETCH 0.3 /* how much the space above a paragraph may grow */
#define CAPTION_ROOM 5        /* what a picture needs besides its own height */

void add_bookmark_to(struct page_layout *layout, size_t box, const char *name, size_t level)
{
    boxes_add_element(&layout->boxes, box,
                      (struct element){ELEMENT_BOOKMARK, .text = name, .level = level});
}

/* ---- Columns ---- */

/* Places the last boxes of a chapter or of the book. A figure there is kept with the end of the
 * text before it, so that it does not stand alone on a page. */
static void place_ending(struct page_layout *layout)
{
    struct box_list *boxes = &layout->boxes;
    size_t first = boxes->count;
    if (first > boxes->placed && boxes_last(boxes)->is_figure) {
        for (first--; first > boxes->placed && boxes->list[first - 1].keep;)
            first--;
        if (first > boxes->placed && !boxes->list[first - 1].is_figure && !boxes->list[first].spans)
            boxes->list[first - 1].keep = true;
    }
    boxes_place(boxes, layout->plan, layout->wide ? 1 : layout->plan->columns, true,
                &layout->position);
}

void turn_page(struct page_layout *layout)
{
    place_ending(layout);
    if (layout->position.y > 0)
        layout->position = (struct page_position){layout->position.page + 1, 0};
}

/* Switches between columns and the full width of the page, after placing the boxes that are
 * pending. */
static void set_wide(struct page_layout *layout, bool wide)
{
    const struct page_plan *plan = layout->plan;
    if (wide == layout->wide)
        return;
    if (layout->boxes.placed < layout->boxes.count) {
        boxes_place(&layout->boxes, plan, layout->wide ? 1 : plan->columns, false,
                    &layout->position);
        layout->position.y += plan->type_size;
    }
    layout->wide = wide;
}

/* ---- Headings ---- */

static void add_rule(struct page_layout *layout, double space, double below, bool keep)
{
    /* A rule stays close under a heading. */
    const bool headed = boxes_last(&layout->boxes)->keep;
    boxes_add(&layout->boxes, (struct box){.space = headed ? space / 2 : space,
                                           .stretch = headed ? 0 : layout->plan->type_size,
                                           .height = below,
                                           .keep = keep,
                                           .barrier = true});
    boxes_add_rule(&layout->boxes, layout->boxes.count - 1, (struct point){layout->walk.left, 0.1},
                   layout->walk.width, 0.6);
}

static void add_game_heading(struct page_layout *layout, const gk_part *block)
{
    struct box_list *boxes = &layout->boxes;
    struct document *document = &layout->book->document;
    const struct book_game *game = &document->games[block->item];
    const double size = layout->plan->type_size;
    const bool minor = game->puzzle || layout->book->article;
    const size_t first = boxes->count;
    struct type_style type = {.face = FACE_BOLD,
                              .size = (minor ? 1.05 : 1.25) * size,
                              .left = layout->walk.left,
                              .width = layout->walk.width,
                              .keep = true};
    const char *name = block_name(document, block);
    add_rule(layout, (minor ? 1 : 2) * size, 0.5 * size, true);
    boxes_add_string(boxes, name, &type);
    boxes_add_anchor(boxes, first, (struct point){0, 0}, block->text);
    add_bookmark_to(layout, first, name, layout->section + 1);
    if (game->puzzle)
        boxes_add_element(
            boxes, first + 1,
            (struct element){ELEMENT_LINK,
                             {layout->walk.left, 0},
                             {layout->walk.width, LEADING * size},
                             .text = document_format(document, "#puzzle-%zu", block->item + 1)});
    type.face = FACE_TEXT;
    type.size = size;
    boxes_add_string(boxes, game->players, &type);
    type.face = FACE_ITALIC;
    type.size = SMALL * size;
    boxes_add_string(boxes, game->details, &type);
    boxes_last(boxes)->height += minor ? 0 : 0.2 * size;
}

void add_chapter_heading(struct page_layout *layout, struct words words, const char *name)
{
    const struct page_plan *plan = layout->plan;
    boxes_add(&layout->boxes,
              (struct box){.height = 0.04 * plan->text_height, .keep = true, .chapter = name});
    boxes_add_words(&layout->boxes, words,
                    &(struct type_style){.face = FACE_BOLD,
                                         .size = 2 * plan->type_size,
                                         .width = plan->text_width,
                                         .keep = true});
    boxes_last(&layout->boxes)->height += plan->type_size;
}

static void add_heading(struct page_layout *layout, const gk_part *block)
{
    static const double scales[DEEPEST_HEADING] = {1.6, 1.3, 1.1, 1, 1, SMALL};
    struct box_list *boxes = &layout->boxes;
    const char *name = block_name(&layout->book->document, block);
    const bool centred = block->kind == GK_PART_SOLUTIONS && has_puzzle_pages(layout->book);
    const size_t level = block->number, first = boxes->count;
    const double size = layout->plan->type_size, scale = centred ? 1.7 : scales[level - 1];
    if (centred)
        turn_page(layout);
    if (starts_chapter(layout->book, block))
        add_chapter_heading(layout, block_words(block), name);
    else
        boxes_add_words(boxes, block_words(block),
                        &(struct type_style){.face = level > 4 ? FACE_ITALIC : FACE_BOLD,
                                             .size = scale * size,
                                             .left = layout->walk.left,
                                             .width = layout->walk.width,
                                             .space = 0.85 * scale * size,
                                             .alignment = centred ? GK_ALIGN_CENTRE : GK_ALIGN_LEFT,
                                             .keep = true});
    if (boxes->count == first)
        boxes_add(boxes, (struct box){.keep = true});
    boxes_get(boxes, first)->barrier = true;
    boxes_get(boxes, first)->stretch = size;
    if (*block->text)
        boxes_add_anchor(boxes, first, (struct point){0, 0}, block->text);
    layout->section = level - layout->book->document.top_heading + 1;
    add_bookmark_to(layout, first, name, layout->section);
}

/* ---- Text ---- */

static void add_paragraph(struct page_layout *layout, const gk_part *block)
{
    struct box_list *boxes = &layout->boxes;
    const double size = layout->plan->type_size;
    const double indent = fmin(1.2 * size * (double)MIN(block->number, (size_t)DEEPEST_INDENT),
                               layout->walk.width / 3);
    const size_t first = boxes->count;
    boxes_add_words(
        &layout->boxes, block_words(block),
        &(struct type_style){.face = FACE_TEXT,
                             .size = block->number || layout->walk.indents > 2 * layout->walk.lists
                                         ? SMALL * size
                                         : size,
                             .left = layout->walk.left + indent,
                             .width = layout->walk.width - indent,
                             .space = 0.36 * size,
                             .justified = true,
                             .language = layout->walk.language});
    boxes_get(boxes, first)->stretch = PARAGRAPH_STRETCH * size;
    /* In a game of stones, each comment starts with the name of its move. */
    boxes_get(boxes, first - 1)->continues = block_words(block).list->kind != GK_PART_MOVE;
    /* The text of a variation floats with its figure, and starts in the same column. */
    const bool stays = block->style & STAYS_WITH_PREVIOUS;
    const bool attached = block->number && (stays || boxes_get(boxes, first - 1)->attached);
    for (size_t i = first; i < boxes->count; i++)
        boxes->list[i].attached = attached;
    if (stays && boxes->count > first)
        boxes_get(boxes, first - 1)->keep = true;
    if (attached && stays)
        boxes_get(boxes, first)->stretch = 0;
    else if (boxes_get(boxes, first - 1)->is_figure ||
             (!attached && boxes_get(boxes, first - 1)->attached))
        boxes_get(boxes, first)->stretch = STRETCH_BELOW_FIGURE * size;
}

static void add_code(struct page_layout *layout, const gk_part *block)
{
    struct box_list *boxes = &layout->boxes;
    const struct words lines = block_words(block);
    const double size = layout->plan->type_size, inset = 0.7 * size;
    const struct type_style type = {.face = FACE_TEXT,
                                    .size = size *
                                            code_shrink(lines, (layout->walk.width - inset) / size),
                                    .left = layout->walk.left + inset,
                                    .width = layout->walk.width - inset};
    const size_t first = boxes->count;
    for (size_t i = 0; i < lines.count; i++) {
        const size_t line = boxes->count;
        boxes_add_words(boxes, (struct words){&lines.list[i], 1}, &type);
        if (boxes->count == line)
            boxes_add(boxes, (struct box){.height = LEADING * type.size});
    }
    for (size_t i = first; i < boxes->count; i++)
        boxes_add_rule(boxes, i, (struct point){layout->walk.left, 0}, 0.4, boxes->list[i].height);
    boxes_keep_ends(boxes, first);
    boxes_get(boxes, first)->space = 0.55 * size;
    boxes_last(boxes)->height += 0.2 * size;
}

/* ---- Quotes and lists ---- */

/* The bullet or number takes no height, so that the item's first line comes up beside it. */
static void add_marker(struct page_layout *layout)
{
    static const char *const bullets[] = {"\xE2\x80\xA2", EN_DASH};
    struct box_list *boxes = &layout->boxes;
    const double size = layout->plan->type_size, room = 12 * size;
    const struct open_block *list = walk_list(&layout->walk);
    const bool first = list->items == 1, shared = boxes->count == layout->marker;
    const char *marker = list->block->kind == GK_PART_NUMBERS
                             ? document_format(&layout->book->document, "%zu.",
                                               list->block->number + list->items - 1)
                             : bullets[(layout->walk.lists - 1) % COUNT_OF(bullets)];
    boxes_add_string(
        boxes, marker,
        &(struct type_style){
            .face = FACE_TEXT,
            .size = size,
            .left = layout->walk.left - 0.45 * size - room,
            .width = room,
            .space = shared ? 0 : (first && layout->walk.lists == 1 ? 0.36 : 0.15) * size,
            .alignment = GK_ALIGN_RIGHT,
            .keep = true});
    boxes_last(boxes)->height = 0;
    layout->marker = boxes->count;
}

static void end_container(struct page_layout *layout, size_t kind)
{
    struct box_list *boxes = &layout->boxes;
    if (kind == GK_PART_GAME) {
        /* No figure may float past the end of its game. */
        boxes_last(boxes)->barrier = true;
        boxes_last(boxes)->keep = false;
        boxes_last(boxes)->height += layout->book->article ? 0.3 * layout->plan->type_size : 0;
    } else if (boxes->count == layout->marker) {
        boxes_add(boxes, (struct box){.height = LEADING * layout->plan->type_size});
    }
}

/* ---- The whole ---- */

static void add_block(struct page_layout *layout, const gk_part *block)
{
    const gk_part_kind kind = block->kind;
    if (kind == GK_PART_PARAGRAPH)
        add_paragraph(layout, block);
    else if (kind == GK_PART_HEADING || kind == GK_PART_SOLUTIONS)
        add_heading(layout, block);
    else if (kind == GK_PART_CODE)
        add_code(layout, block);
    else if (kind == GK_PART_RULE)
        add_rule(layout, 0.9 * layout->plan->type_size, 0.5 * layout->plan->type_size, false);
    else if (kind == GK_PART_TABLE)
        lay_out_table(layout, block);
    else if (kind == GK_PART_ROW)
        lay_out_figures(layout, block);
    else if (kind == GK_PART_PUZZLES)
        lay_out_puzzles(layout, block);
    else if (kind == GK_PART_CONTENTS)
        lay_out_contents(layout);
    else if (kind == GK_PART_PAGE_BREAK)
        turn_page(layout);
    else if (kind == GK_PART_COLUMN_BREAK)
        boxes_add(&layout->boxes, (struct box){.barrier = true, .ends_column = true});
    else if (kind == GK_PART_GAME)
        add_game_heading(layout, block);
    else if (kind == GK_PART_ITEM)
        add_marker(layout);
    else if (kind == GK_PART_END)
        end_container(layout, block->number);
}

/* Whether the block is a wide picture that does not fit under the columns before it. It then goes
 * to the top of the next page, and the text goes on. */
static bool must_span_later(struct page_layout *layout, const gk_part *block)
{
    const struct page_plan *plan = layout->plan;
    struct box_list *boxes = &layout->boxes;
    if (block->kind != GK_PART_ROW || !layout->walk.wide || layout->wide ||
        boxes->placed == boxes->count)
        return false;
    const struct illustrations all = block_illustrations(&layout->book->document, block);
    if (all.count > 1 || !all.list->picture)
        return false;
    /* The boxes are placed as a trial, and will be placed again. */
    const size_t placed = boxes->placed;
    const bool barrier = boxes_last(boxes)->barrier;
    struct page_position position = layout->position;
    boxes_place(boxes, plan, plan->columns, false, &position);
    boxes->placed = placed;
    boxes_last(boxes)->barrier = barrier;
    const struct row_plan row = plan_row(layout->book, plan, all, plan->text_width);
    return position.y + illustration_size(all.list, &row).y + CAPTION_ROOM * plan->type_size >
           plan->text_height;
}

gk_status lay_out_pages(struct page_layout *layout)
{
    const struct document *document = &layout->book->document;
    const struct page_plan *plan = layout->plan;
    struct box_list *boxes = &layout->boxes;

    boxes->document = document;
    boxes->first_page = layout->book->first_page;
    layout->marker = NONE;
    layout->walk = walk_begin(layout->book, plan);
    lay_out_title(layout);
    while (!boxes->failed && walk_next(&layout->walk)) {
        const gk_part *block = layout->walk.block;
        const size_t first = boxes->count;
        const bool beside_marker = first == layout->marker;
        const bool spans = must_span_later(layout, block);
        if (starts_chapter(layout->book, block))
            turn_page(layout);
        if (!spans && block->kind != GK_PART_PAGE_BREAK)
            set_wide(layout, layout->walk.wide);
        add_block(layout, block);
        for (size_t i = first; spans && i < boxes->count; i++)
            boxes->list[i].spans = true;
        if (beside_marker)
            boxes_get(boxes, first)->space = boxes_get(boxes, first)->stretch = 0;
    }
    place_ending(layout);
    layout->pages = boxes->placed ? boxes->list[boxes->order[boxes->placed - 1]].page + 1 : 1;
    return boxes->failed || document->failed ? GK_ERROR_MEMORY : GK_OK;
}
