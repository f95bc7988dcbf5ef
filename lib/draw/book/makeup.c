/* The design of a printed booklet: its title, contents, puzzle pages and games, as boxes. */
#include "draw/book/makeup.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The games start under the contents, unless those take more of the page than this. */
#define MOST_FRONT_MATTER 0.42

static double set_string(struct makeup *makeup, const char *string, struct setting setting)
{
    return galley_set(&makeup->galley, string, 0, strlen(string), &setting);
}

static void add_rule(struct makeup *makeup, double left, double width, double space, double below)
{
    galley_add(&makeup->galley, (struct box){.kind = BOX_RULE,
                                             .space = space,
                                             .height = below,
                                             .keep = true,
                                             .barrier = true,
                                             .offset = {left, 0.4},
                                             .width = width});
}

void numbered_heading(const gk_book *book, size_t index, gk_text *out)
{
    if (book->chapter_count > 1 || book->puzzles_across)
        text_format(out, "%zu. ", index + 1);
    text_join(out, &book->chapters[index].heading);
}

static double set_heading(struct makeup *makeup, size_t index, struct setting setting)
{
    gk_text heading = {0};
    numbered_heading(makeup->book, index, &heading);
    const double height = set_string(makeup, text_string(&heading), setting);
    makeup->galley.failed |= heading.failed;
    text_release(&heading);
    return height;
}

/* A heading across the page. */
static void add_banner(struct makeup *makeup, const char *text, double scale, double space)
{
    set_string(makeup, text,
               (struct setting){.face = FACE_BOLD,
                                .size = scale * makeup->plan->type_size,
                                .width = makeup->plan->text_width,
                                .space = space,
                                .centred = true,
                                .keep = true});
}

/* ---- Games ---- */

static void add_heading(struct makeup *makeup, size_t index)
{
    const struct chapter *chapter = &makeup->book->chapters[index];
    const double size = makeup->plan->type_size;
    const bool solution = makeup->book->puzzles_across > 0;
    struct setting setting = {.face = FACE_BOLD,
                              .size = (solution ? 1.1 : 1.25) * size,
                              .width = makeup->plan->column_width,
                              .keep = true};
    makeup->headings[index] = makeup->galley.count;
    add_rule(makeup, 0, setting.width, (solution ? 1.3 : 2) * size, 0.5 * size);
    set_heading(makeup, index, setting);
    setting.face = FACE_TEXT;
    setting.size = size;
    set_string(makeup, text_string(&chapter->players), setting);
    setting.face = FACE_ITALIC;
    setting.size = 0.93 * size;
    set_string(makeup, text_string(&chapter->details), setting);
    galley_add(
        &makeup->galley,
        (struct box){.kind = BOX_SPACE, .height = 0.2 * size, .keep = chapter->block_count > 0});
}

/* A note such as "52 at 14" is not broken. */
static void add_notes(struct makeup *makeup, const gk_text *notes, struct setting setting)
{
    struct span *spans = NULL;
    size_t capacity = 0;
    setting.span_count = 0;
    for (size_t at = 0; at < notes->size; setting.span_count++) {
        const size_t end = at + strcspn(notes->data + at, ",");
        if (!ARRAY_ROOM(spans, capacity, setting.span_count + 1)) {
            makeup->galley.failed = true;
            break;
        }
        spans[setting.span_count] = (struct span){at, end, NONE};
        at = end + strlen(NOTE_BREAK);
    }
    setting.spans = spans;
    set_string(makeup, text_string(notes), setting);
    free(spans);
}

/* The text under a numbered figure of the main line speaks of its stones, so that one stays put. */
static void add_figure(struct makeup *makeup, const struct block *block)
{
    const struct figure *figure = block->figure;
    const struct page_plan *plan = makeup->plan;
    const struct point size = figure_size(figure, &makeup->book->style);
    const double width = figure_width(makeup->book, figure, plan->column_width, plan->text_height);
    galley_add(&makeup->galley, (struct box){.kind = BOX_FIGURE,
                                             .space = (figure->lined ? 0.6 : 0.1) * plan->type_size,
                                             .height = width * size.y / size.x + 1,
                                             .keep = true,
                                             .floats = !figure->lined || block->depth,
                                             .barrier = true,
                                             .offset = {(plan->column_width - width) / 2, 0},
                                             .width = width,
                                             .figure = figure});
    struct setting setting = {.face = FACE_TEXT,
                              .size = 0.82 * plan->type_size,
                              .width = plan->column_width,
                              .centred = true,
                              .keep = true};
    add_notes(makeup, &figure->notes, setting);
    setting.face = FACE_ITALIC;
    setting.size = 0.93 * plan->type_size;
    set_string(makeup, text_string(&figure->caption), setting);
    galley_add(&makeup->galley, (struct box){.kind = BOX_SPACE, .height = 0.45 * plan->type_size});
}

static void add_paragraph(struct makeup *makeup, const struct chapter *chapter,
                          const struct block *block)
{
    const double size = makeup->plan->type_size;
    const double indent = 1.2 * size * (double)MIN(block->depth, (size_t)DEEPEST_INDENT);
    if (block->clings && !makeup->galley.failed)
        makeup->galley.boxes[makeup->galley.count - 1].keep = true;
    galley_set(
        &makeup->galley, chapter->text.data, block->start, block->end,
        &(struct setting){.face = FACE_TEXT,
                          .size = block->depth ? 0.93 * size : size,
                          .left = indent,
                          .width = makeup->plan->column_width - indent,
                          .space = 0.36 * size,
                          .spans = chapter->spans ? chapter->spans + block->first_span : NULL,
                          .span_count = block->end_span - block->first_span,
                          .bold_spans = !block->depth});
}

static void add_chapter(struct makeup *makeup, size_t index)
{
    const struct chapter *chapter = &makeup->book->chapters[index];
    add_heading(makeup, index);
    for (size_t i = 0; i < chapter->block_count; i++)
        if (chapter->blocks[i].figure)
            add_figure(makeup, &chapter->blocks[i]);
        else
            add_paragraph(makeup, chapter, &chapter->blocks[i]);
    /* No figure is left until after the end of its game. */
    if (!makeup->galley.failed)
        makeup->galley.boxes[makeup->galley.count - 1].barrier = true;
}

/* ---- Contents ---- */

static void add_entry(struct makeup *makeup, size_t index, double left, double width)
{
    struct galley *galley = &makeup->galley;
    const double size = makeup->plan->type_size, hang = 2.6 * size;
    struct setting setting = {
        .face = FACE_TEXT, .size = size, .width = 4 * hang, .space = 0.2 * size, .keep = true};
    char number[32];
    snprintf(number, sizeof number, "%zu.", index + 1);
    set_string(makeup, number, setting);
    if (galley->failed)
        return;
    struct box *box = &galley->boxes[galley->count - 1];
    box->offset.x = left + hang - 0.6 * size - box->width;
    box->height = 0;
    setting.space = 0;
    setting.left = left + hang;
    setting.width = width - 2 * hang;
    set_string(makeup, text_string(&makeup->book->chapters[index].heading), setting);
    box = &galley->boxes[galley->count - 1];
    box->kind = BOX_ENTRY;
    box->chapter = index;
    box->width = left + width;
    box->keep = false;
}

static void add_contents(struct makeup *makeup)
{
    const double size = makeup->plan->type_size;
    const double width = fmin(makeup->plan->text_width, 36 * size);
    makeup->contents = makeup->galley.count;
    add_banner(makeup, "Contents", 1.25, 1.6 * size);
    galley_add(&makeup->galley,
               (struct box){.kind = BOX_SPACE, .height = 0.3 * size, .keep = true});
    for (size_t i = 0; i < makeup->book->chapter_count; i++)
        add_entry(makeup, i, (makeup->plan->text_width - width) / 2, width);
}

/* ---- Puzzles ---- */

/* Makes the boxes from `first` on take no height, and stack downward from `y` within their row. */
static void pin(struct galley *galley, size_t first, double y)
{
    for (size_t i = first; i < galley->count; i++) {
        struct box *box = &galley->boxes[i];
        box->offset.y += y;
        y += box->height;
        box->height = 0;
        box->keep = true;
    }
}

static void add_puzzle(struct makeup *makeup, size_t index, double left, struct point room)
{
    struct galley *galley = &makeup->galley;
    const struct figure *figure = &makeup->book->chapters[index].puzzle;
    const double size = fmin(makeup->plan->type_size, room.x / 12), line = LEADING * size;
    struct setting setting = {.face = FACE_BOLD,
                              .size = size,
                              .left = left + 0.03 * room.x,
                              .width = 0.94 * room.x,
                              .centred = true,
                              .most_lines = 2};
    const size_t first = galley->count;
    const double title = set_heading(makeup, index, setting);
    const struct point units = figure_size(figure, &makeup->book->style);
    const double tallest = fmax(room.y - 3.2 * line, room.y / 3);
    const double width = puzzle_width(makeup->book, figure, 0.96 * room.x, tallest);
    const double height = width * units.y / units.x;
    galley_add(galley, (struct box){.kind = BOX_FIGURE,
                                    .height = height,
                                    .offset = {left + (room.x - width) / 2, 0},
                                    .width = width,
                                    .figure = figure});
    setting.face = FACE_ITALIC;
    setting.size = 0.93 * size;
    set_string(makeup, text_string(&figure->caption), setting);
    pin(galley, first, 2 * line - title + (tallest - height) / 2);
}

/* Every page has rows of the height that the first leaves under the title. */
static void add_puzzles(struct makeup *makeup, struct position *position)
{
    const gk_book *book = makeup->book;
    const struct page_plan *plan = makeup->plan;
    const size_t across = book->puzzles_across, down = book->puzzles_down;
    if (position->y > plan->text_height / 3)
        *position = (struct position){position->page + 1, 0};
    const struct point room = {plan->text_width / (double)across,
                               (plan->text_height - position->y) / (double)down};
    for (size_t i = 0; i < book->chapter_count; i++) {
        const bool last = i + 1 == book->chapter_count;
        add_puzzle(makeup, i, (double)(i % across) * room.x, room);
        if (last || (i + 1) % across == 0)
            galley_add(&makeup->galley, (struct box){.kind = BOX_SPACE, .height = room.y});
        if (last || (i + 1) % (across * down) == 0) {
            galley_place(&makeup->galley, plan, 1, position);
            *position = (struct position){position->page + 1, 0};
        }
    }
    makeup->solutions = makeup->galley.count;
    add_banner(makeup, "Solutions", 1.7, 0);
}

gk_status make_up(struct makeup *makeup, const char *title)
{
    const gk_book *book = makeup->book;
    const struct page_plan *plan = makeup->plan;
    struct galley *galley = &makeup->galley;
    struct position position = {0, 0};
    makeup->contents = makeup->solutions = NONE;
    makeup->headings = calloc(book->chapter_count, sizeof *makeup->headings);
    if (!makeup->headings)
        return GK_ERROR_MEMORY;

    add_banner(makeup, title, fmin(2.5, plan->text_width / plan->type_size / 16), 0);
    if (book->puzzles_across) {
        galley_place(galley, plan, 1, &position);
        add_puzzles(makeup, &position);
    } else if (book->chapter_count > 1) {
        add_contents(makeup);
    }
    galley_place(galley, plan, 1, &position);
    if (position.y > MOST_FRONT_MATTER * plan->text_height)
        position = (struct position){position.page + 1, 0};
    else
        position.y += (makeup->contents == NONE ? 1.5 : 3) * plan->type_size;

    for (size_t i = 0; i < book->chapter_count; i++)
        add_chapter(makeup, i);
    galley_place(galley, plan, plan->columns, &position);
    makeup->pages = position.page + 1;
    return galley->failed ? GK_ERROR_MEMORY : GK_OK;
}
