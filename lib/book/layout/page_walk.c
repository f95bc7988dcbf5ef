/* Walks through a document's blocks, and gives each its indent and its width. */
#include "book/layout/layout.h"

#include <math.h>

enum {
    SMALLEST_PUZZLE_IN_COLUMN_MM = 34,
    WIDEST_CELL_EMS = 14, /* a wider cell of a table is wrapped */
    NARROWEST_INDENTED_EMS = 9,
    MOST_HEADINGS_IN_A_ROW = 3
};

static bool table_is_wide(const struct page_walk *walk, const gk_part *table)
{
    const double ems =
        estimate_table(&walk->book->document, table, WIDEST_CELL_EMS, CELL_GAP) - CELL_GAP;
    /* The estimate is usually too wide, so it is reduced. */
    return 0.85 * ems * SMALL * walk->plan->type_size > walk->plan->column_width;
}

/* Whether a block that is in no list or quote goes across all the columns. */
static bool is_wide(const struct page_walk *walk, const gk_part *block)
{
    const gk_book *book = walk->book;
    const double column = walk->plan->column_width;
    if (starts_chapter(book, block))
        return true;
    /* Headings go with the block under them. */
    for (int i = 0; i < MOST_HEADINGS_IN_A_ROW && block->kind == GK_PART_HEADING &&
                    next_block(block) && !starts_chapter(book, next_block(block));
         i++)
        block = next_block(block);
    if (block->kind == GK_PART_TABLE)
        return table_is_wide(walk, block);
    if (block->kind != GK_PART_ROW && block->kind != GK_PART_PUZZLES)
        return block->kind == GK_PART_CONTENTS ||
               (block->kind == GK_PART_SOLUTIONS && has_puzzle_pages(book));
    const struct illustrations row = block_illustrations(&book->document, block);
    if (block->kind == GK_PART_PUZZLES)
        return has_puzzle_pages(book) ||
               column < row.list->grid.across * SMALLEST_PUZZLE_IN_COLUMN_MM * POINTS_PER_MM;
    for (size_t i = 0; i < row.count; i++)
        if (row.list[i].wide)
            return true;
    return plan_row(book, walk->plan, row, column).across < row.count ||
           row.list->width > 1.1 * column;
}

static bool is_container(size_t kind)
{
    return (kind >= GK_PART_QUOTE && kind <= GK_PART_ITEM) || kind == GK_PART_GAME;
}

/* The number of a list's last item. */
static size_t last_number(const gk_part *list)
{
    size_t items = 0, depth = 1;
    for (const gk_part *block = list; depth && (block = next_block(block)) != NULL;) {
        items += depth == 1 && block->kind == GK_PART_ITEM;
        depth += is_container(block->kind);
        depth -= block->kind == GK_PART_END;
    }
    return list->number + items - 1;
}

/* Returns how far a quote or a list is indented, which is 0 if little width is left. */
static double indent_of(const struct page_walk *walk)
{
    const struct page_plan *plan = walk->plan;
    if (walk->width < fmax(plan->column_width / 2, NARROWEST_INDENTED_EMS * plan->type_size))
        return 0;
    double ems = 1.3;
    for (size_t n = walk->block->kind == GK_PART_NUMBERS ? last_number(walk->block) : 0; n > 9;
         n /= 10)
        ems += 0.55;
    return fmin(ems * plan->type_size, walk->width / 2);
}

static void open_container(struct page_walk *walk)
{
    const gk_part_kind kind = walk->block->kind;
    if (kind == GK_PART_ITEM)
        walk->open[walk->depth - 1].items++;
    walk->open[walk->depth++] = (struct open_block){walk->block, walk->left, walk->width, 0};
    if (kind == GK_PART_GAME)
        walk->language = walk->book->document.games[walk->block->item].language;
    walk->indents += kind != GK_PART_GAME;
    walk->lists += kind == GK_PART_BULLETS || kind == GK_PART_NUMBERS;
    const double indent = kind == GK_PART_GAME || kind == GK_PART_ITEM ? 0 : indent_of(walk);
    walk->left += indent;
    walk->width -= kind == GK_PART_QUOTE ? 2 * indent : indent;
}

static void close_container(struct page_walk *walk)
{
    const struct open_block *closed = &walk->open[--walk->depth];
    const gk_part_kind kind = closed->block->kind;
    walk->left = closed->left;
    walk->width = closed->width;
    if (kind == GK_PART_GAME)
        walk->language = walk->book->language;
    walk->indents -= kind != GK_PART_GAME;
    walk->lists -= kind == GK_PART_BULLETS || kind == GK_PART_NUMBERS;
}

struct page_walk walk_begin(const gk_book *book, const struct page_plan *plan)
{
    return (struct page_walk){book, plan, book->document.parts.list, book->language,
                              .width = plan->column_width};
}

bool walk_next(struct page_walk *walk)
{
    const gk_part *block = walk->block = next_block(walk->block);
    if (!block)
        return false;
    if (block->kind == GK_PART_END) {
        close_container(walk);
    } else if (!walk->indents) {
        walk->wide = walk->plan->columns > 1 && is_wide(walk, block);
        walk->width = walk->wide ? walk->plan->text_width : walk->plan->column_width;
    }
    if (is_container(block->kind))
        open_container(walk);
    return true;
}
