/* The design of a printed page: its title, contents, headings, paragraphs and lists, as boxes. */
#include "draw/book/makeup.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The games start under the contents, unless those take more of the page than this. */
#define MOST_FRONT_MATTER 0.42

enum { MOST_KEPT_LINES = 9, NUMBER_SIZE = 32 };

/* A quote, list, item or game that has not ended. */
struct container {
    enum block_kind kind;
    double left, width; /* outside it */
    size_t number;      /* of a list's next item */
    size_t first_box;
};

struct walk {
    struct makeup *makeup;
    struct container *open;
    size_t depth, capacity;
    size_t indents, lists; /* how many of those are not games, and are lists */
    size_t marker;         /* the box after the last item's bullet, which shares its line */
    size_t section;        /* the level of the last heading's bookmark */
    size_t top_level;      /* of the document's highest headings */
};

void set_runs(struct makeup *makeup, struct range runs, const struct setting *setting)
{
    const struct run *all = makeup->book->document.runs;
    galley_set(&makeup->galley, all ? all + runs.first : NULL, runs.end - runs.first, setting);
}

const char *link_to_chapter(struct makeup *makeup, const char *kind, size_t chapter)
{
    char name[2 * NUMBER_SIZE];
    const int size = snprintf(name, sizeof name, "#%s-%zu", kind, chapter + 1);
    return document_copy(&makeup->book->document, name, (size_t)size);
}

void anchor_chapter(struct makeup *makeup, size_t box, const char *kind, size_t chapter)
{
    const char *link = link_to_chapter(makeup, kind, chapter);
    galley_ink(&makeup->galley, box, (struct ink){INK_ANCHOR, .text = link + (*link == '#')});
}

/* Takes the text, and leaves it empty. */
static void add_bookmark(struct makeup *makeup, size_t box, gk_text *name, size_t level)
{
    const char *copy = document_copy(&makeup->book->document, name->data, name->size);
    galley_ink(&makeup->galley, box, (struct ink){INK_BOOKMARK, .text = copy, .level = level});
    makeup->galley.failed |= name->failed;
    text_release(name);
}

/* ---- Columns ---- */

void turn_page(struct makeup *makeup)
{
    galley_place(&makeup->galley, makeup->plan, makeup->wide ? 1 : makeup->plan->columns, false,
                 &makeup->position);
    if (makeup->position.y > 0)
        makeup->position = (struct position){makeup->position.page + 1, 0};
}

/* Evens out the columns above what goes across them, or starts them again under it. */
static void set_wide(struct makeup *makeup, bool wide)
{
    const struct page_plan *plan = makeup->plan;
    if (wide == makeup->wide)
        return;
    if (makeup->galley.placed < makeup->galley.count) {
        galley_place(&makeup->galley, plan, makeup->wide ? 1 : plan->columns, false,
                     &makeup->position);
        makeup->position.y += plan->type_size;
    }
    makeup->wide = wide;
    makeup->width = wide ? plan->text_width : plan->column_width;
}

/* ---- The front ---- */

static void add_banner(struct makeup *makeup, const char *text, double scale, double space)
{
    galley_set_string(&makeup->galley, text,
                      &(struct setting){.face = FACE_BOLD,
                                        .size = scale * makeup->plan->type_size,
                                        .width = makeup->plan->text_width,
                                        .space = space,
                                        .alignment = ALIGN_CENTRE,
                                        .keep = true});
}

static void add_title(struct makeup *makeup, const char *title)
{
    const struct page_plan *plan = makeup->plan;
    struct galley *galley = &makeup->galley;
    add_banner(makeup, title, fmin(2.5, fmax(1.3, plan->text_width / plan->type_size / 16)), 0);
    galley_set_string(galley, text_string(&makeup->book->author),
                      &(struct setting){.face = FACE_ITALIC,
                                        .size = 1.15 * plan->type_size,
                                        .width = plan->text_width,
                                        .space = 0.3 * plan->type_size,
                                        .alignment = ALIGN_CENTRE});
    if (has_puzzle_pages(makeup->book)) {
        gk_text name = {0};
        text_put(&name, language_word(makeup->book->language, "puzzles"));
        add_bookmark(makeup, 0, &name, 1);
    }
    galley_place(galley, plan, 1, false, &makeup->position);
    if (makeup->position.y > 0)
        makeup->position.y += 1.5 * plan->type_size;
}

static void add_entry(struct makeup *makeup, size_t index, double left, double width)
{
    struct galley *galley = &makeup->galley;
    const double size = makeup->plan->type_size, hang = 2.6 * size, room = 4 * hang;
    const size_t first = galley->count;
    struct setting setting = {.face = FACE_TEXT,
                              .size = size,
                              .left = left + hang - 0.6 * size - room,
                              .width = room,
                              .space = 0.2 * size,
                              .alignment = ALIGN_RIGHT,
                              .keep = true};
    char number[NUMBER_SIZE];
    snprintf(number, sizeof number, "%zu.", index + 1);
    galley_set_string(galley, number, &setting);
    const size_t second = galley->count;
    setting.left = left + hang;
    setting.width = width - 2 * hang;
    setting.alignment = ALIGN_LEFT;
    const char *heading = text_string(&makeup->book->document.chapters[index].heading);
    const double end = setting.left + galley_set_string(galley, heading, &setting);
    galley_beside(galley, first, second);
    galley_ink(galley, galley->count - 1,
               (struct ink){
                   INK_LEADERS, {end, BASELINE * size}, {left + width - end, 0}, .chapter = index});
    galley_ink(galley, galley->count - 1,
               (struct ink){INK_LINK,
                            {left, 0},
                            {width, LEADING * size},
                            .text = link_to_chapter(makeup, "game", index)});
    galley_last(galley)->keep = false;
}

static void add_contents(struct makeup *makeup)
{
    const struct page_plan *plan = makeup->plan;
    const double size = plan->type_size, width = fmin(plan->text_width, 36 * size);
    const size_t first = makeup->galley.count;
    gk_text name = {0};
    text_put(&name, language_word(makeup->book->language, "contents"));
    add_banner(makeup, text_string(&name), 1.25, 0);
    add_bookmark(makeup, first, &name, 1);
    galley_last(&makeup->galley)->height += 0.3 * size;
    for (size_t i = 0; i < makeup->book->document.chapter_count; i++)
        add_entry(makeup, i, (plan->text_width - width) / 2, width);
    galley_place(&makeup->galley, plan, 1, false, &makeup->position);
    if (makeup->position.y > MOST_FRONT_MATTER * plan->text_height)
        turn_page(makeup);
    else
        makeup->position.y += 3 * size;
}

/* ---- Headings ---- */

static void add_rule(struct makeup *makeup, double space, double below, bool keep)
{
    galley_add(&makeup->galley,
               (struct box){.space = space, .height = below, .keep = keep, .barrier = true});
    galley_ink(&makeup->galley, makeup->galley.count - 1,
               (struct ink){INK_RULE, {makeup->left, 0.1}, .size = {makeup->width, 0.6}});
}

static void add_game_heading(const struct walk *walk, const struct block *block)
{
    struct makeup *makeup = walk->makeup;
    struct galley *galley = &makeup->galley;
    const struct chapter *chapter = &makeup->book->document.chapters[block->chapter];
    const double size = makeup->plan->type_size;
    const bool minor = chapter->puzzle || makeup->book->article;
    const size_t first = makeup->headings[block->chapter] = galley->count;
    struct setting setting = {.face = FACE_BOLD,
                              .size = (minor ? 1.05 : 1.25) * size,
                              .left = makeup->left,
                              .width = makeup->width,
                              .keep = true};
    gk_text name = {0};
    chapter_name(chapter, &name);
    add_rule(makeup, (minor ? 1 : 2) * size, 0.5 * size, true);
    galley_set_string(galley, text_string(&name), &setting);
    anchor_chapter(makeup, first, "game", block->chapter);
    add_bookmark(makeup, first, &name, walk->section + 1);
    if (chapter->puzzle)
        galley_ink(galley, first + 1,
                   (struct ink){INK_LINK,
                                {makeup->left, 0},
                                {makeup->width, LEADING * size},
                                .text = link_to_chapter(makeup, "puzzle", block->chapter)});
    setting.face = FACE_TEXT;
    setting.size = size;
    galley_set_string(galley, text_string(&chapter->players), &setting);
    setting.face = FACE_ITALIC;
    setting.size = SMALL * size;
    galley_set_string(galley, text_string(&chapter->details), &setting);
    galley_last(galley)->height += minor ? 0 : 0.2 * size;
}

static void add_heading(struct walk *walk, const struct block *block)
{
    static const double scales[DEEPEST_HEADING] = {1.6, 1.3, 1.1, 1, 1, SMALL};
    struct makeup *makeup = walk->makeup;
    struct galley *galley = &makeup->galley;
    const bool solutions = block->kind == BLOCK_SOLUTIONS;
    const bool banner = solutions && has_puzzle_pages(makeup->book);
    const size_t level = solutions ? walk->top_level : block->level, first = galley->count;
    const double size = makeup->plan->type_size, scale = banner ? 1.7 : scales[level - 1];
    if (banner)
        turn_page(makeup);
    set_runs(makeup, block->content,
             &(struct setting){.face = level > 4 ? FACE_ITALIC : FACE_BOLD,
                               .size = scale * size,
                               .left = makeup->left,
                               .width = makeup->width,
                               .space = 0.85 * scale * size,
                               .alignment = banner ? ALIGN_CENTRE : ALIGN_LEFT,
                               .keep = true});
    if (galley->count == first)
        galley_add(galley, (struct box){.keep = true});
    galley_box(galley, first)->barrier = true;
    if (block->anchor)
        galley_ink(galley, first, (struct ink){INK_ANCHOR, .text = block->anchor});
    gk_text name = {0};
    document_spell(&makeup->book->document, block->content, &name);
    walk->section = level - walk->top_level + 1;
    add_bookmark(makeup, first, &name, walk->section);
}

/* ---- Text ---- */

static void add_paragraph(const struct walk *walk, const struct block *block)
{
    struct makeup *makeup = walk->makeup;
    struct galley *galley = &makeup->galley;
    const double size = makeup->plan->type_size;
    const double indent =
        fmin(1.2 * size * (double)MIN(block->level, (size_t)DEEPEST_INDENT), makeup->width / 3);
    const size_t first = galley->count;
    set_runs(makeup, block->content,
             &(struct setting){
                 .face = FACE_TEXT,
                 .size = block->level || walk->indents > 2 * walk->lists ? SMALL * size : size,
                 .left = makeup->left + indent,
                 .width = makeup->width - indent,
                 .space = 0.36 * size,
                 .justified = true,
                 .language = block->language});
    if (!block->clings || galley->count == first)
        return;
    const size_t kept = galley->count - first <= MOST_KEPT_LINES ? galley->count - 1 : first;
    for (size_t i = first - 1; i < kept; i++)
        galley_box(galley, i)->keep = true;
}

static void add_code(struct makeup *makeup, const struct block *block)
{
    struct galley *galley = &makeup->galley;
    const struct document *document = &makeup->book->document;
    const double size = makeup->plan->type_size, inset = 0.7 * size;
    const struct setting setting = {
        .face = FACE_TEXT,
        .size = size * code_shrink(document, block, (makeup->width - inset) / size),
        .left = makeup->left + inset,
        .width = makeup->width - inset};
    const size_t first = galley->count;
    for (size_t i = block->content.first; i < block->content.end; i++) {
        const size_t line = galley->count;
        galley_set(galley, &document->runs[i], 1, &setting);
        if (galley->count == line)
            galley_add(galley, (struct box){.height = LEADING * setting.size});
    }
    for (size_t i = first; i < galley->count; i++)
        galley_ink(
            galley, i,
            (struct ink){INK_RULE, {makeup->left, 0}, .size = {0.4, galley->boxes[i].height}});
    galley_bind_ends(galley, first);
    galley_box(galley, first)->space = 0.55 * size;
    galley_last(galley)->height += 0.2 * size;
}

/* ---- Quotes and lists ---- */

/* The bullet or number takes no height, so that the item's first line comes up beside it. */
static void add_marker(struct walk *walk, struct container *list)
{
    static const char *const bullets[] = {"\xE2\x80\xA2", EN_DASH};
    struct makeup *makeup = walk->makeup;
    struct galley *galley = &makeup->galley;
    const double size = makeup->plan->type_size, room = 12 * size;
    const bool first = galley->count == list->first_box, shared = galley->count == walk->marker;
    char number[NUMBER_SIZE];
    snprintf(number, sizeof number, "%zu.", list->number++);
    galley_set_string(
        galley,
        list->kind == BLOCK_NUMBERS ? number : bullets[(walk->lists - 1) % COUNT_OF(bullets)],
        &(struct setting){.face = FACE_TEXT,
                          .size = size,
                          .left = makeup->left - 0.45 * size - room,
                          .width = room,
                          .space = shared ? 0 : (first && walk->lists == 1 ? 0.36 : 0.15) * size,
                          .alignment = ALIGN_RIGHT,
                          .keep = true});
    galley_last(galley)->height = 0;
    walk->marker = galley->count;
}

static void open_container(struct walk *walk, size_t index)
{
    struct makeup *makeup = walk->makeup;
    const struct blocks *blocks = &makeup->book->document.whole;
    const struct block *block = &blocks->list[index];
    if (!ARRAY_ROOM(walk->open, walk->capacity, walk->depth + 1)) {
        makeup->galley.failed = true;
        return;
    }
    if (block->kind == BLOCK_ITEM && walk->lists)
        add_marker(walk, &walk->open[walk->depth - 1]);
    walk->open[walk->depth++] = (struct container){block->kind, makeup->left, makeup->width,
                                                   block->number, makeup->galley.count};
    if (block->kind == BLOCK_GAME) {
        add_game_heading(walk, block);
        return;
    }
    walk->indents++;
    walk->lists += block->kind == BLOCK_BULLETS || block->kind == BLOCK_NUMBERS;
    const double indent = container_indent(makeup->book, makeup->plan, index, makeup->width);
    makeup->left += indent;
    makeup->width -= block->kind == BLOCK_QUOTE ? 2 * indent : indent;
}

static void close_container(struct walk *walk)
{
    struct makeup *makeup = walk->makeup;
    struct galley *galley = &makeup->galley;
    const struct container *container = &walk->open[--walk->depth];
    makeup->left = container->left;
    if (container->kind == BLOCK_GAME) {
        /* No figure is left until after the end of its game. */
        galley_last(galley)->barrier = true;
        galley_last(galley)->keep = false;
        galley_last(galley)->height += makeup->book->article ? 0.3 * makeup->plan->type_size : 0;
        return;
    }
    makeup->width = container->width;
    walk->indents--;
    walk->lists -= container->kind == BLOCK_BULLETS || container->kind == BLOCK_NUMBERS;
    if (galley->count == walk->marker)
        galley_add(galley, (struct box){.height = LEADING * makeup->plan->type_size});
}

/* ---- The whole ---- */

static void add_block(struct walk *walk, size_t index)
{
    struct makeup *makeup = walk->makeup;
    const struct block *block = &makeup->book->document.whole.list[index];
    const double size = makeup->plan->type_size;
    switch (block->kind) {
    case BLOCK_PARAGRAPH:
        add_paragraph(walk, block);
        break;
    case BLOCK_HEADING:
    case BLOCK_SOLUTIONS:
        add_heading(walk, block);
        break;
    case BLOCK_CODE:
        add_code(makeup, block);
        break;
    case BLOCK_RULE:
        add_rule(makeup, 0.9 * size, 0.5 * size, false);
        break;
    case BLOCK_TABLE:
        make_up_table(makeup, block);
        break;
    case BLOCK_FIGURES:
        make_up_figures(makeup, block);
        break;
    case BLOCK_PUZZLES:
        make_up_puzzles(makeup, block);
        break;
    case BLOCK_CONTENTS:
        add_contents(makeup);
        break;
    case BLOCK_END:
        if (walk->depth)
            close_container(walk);
        break;
    default:
        open_container(walk, index);
    }
}

gk_status make_up(struct makeup *makeup, const char *title)
{
    const struct document *document = &makeup->book->document;
    const struct page_plan *plan = makeup->plan;
    struct galley *galley = &makeup->galley;
    struct walk walk = {.makeup = makeup, .marker = NONE, .top_level = top_heading(document)};
    makeup->headings = calloc(document->chapter_count + 1, sizeof *makeup->headings);
    if (!makeup->headings)
        return GK_ERROR_MEMORY;
    makeup->width = plan->column_width;
    add_title(makeup, title);
    for (size_t i = 0; i < document->whole.count && !galley->failed; i++) {
        const bool beside_marker = galley->count == walk.marker;
        if (!walk.indents && plan->columns > 1 && document->whole.list[i].kind != BLOCK_END)
            set_wide(makeup, block_is_wide(makeup->book, plan, i));
        const size_t first = galley->count;
        add_block(&walk, i);
        if (beside_marker)
            galley_box(galley, first)->space = 0;
    }
    galley_place(galley, plan, makeup->wide ? 1 : plan->columns, true, &makeup->position);
    makeup->pages = galley->placed ? galley->boxes[galley->order[galley->placed - 1]].page + 1 : 1;
    free(walk.open);
    return galley->failed || document->failed ? GK_ERROR_MEMORY : GK_OK;
}
