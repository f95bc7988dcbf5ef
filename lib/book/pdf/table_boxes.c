/* A table, as boxes. Its head is repeated in each column that it runs on into. */
#include "book/pdf/page_layout.h"

#include <assert.h>
#include <math.h>

/* A row with more lines than this may be split between columns. */
enum { MOST_KEPT_LINES = 6, ROWS_AT_AN_END = 2 };
/* A table with no more lines than this is never split. */
enum { SHORT_TABLE = 10 };

struct table_layout {
    struct page_layout *layout;
    const gk_part *block;
    struct width_range *columns; /* `most` is each one's width */
    const gk_part *cell;         /* the last that was set */
    double size, left, width;
};

static void measure_columns(struct table_layout *table)
{
    struct page_layout *layout = table->layout;
    const size_t across = table->block->number;
    assert(across > 0);
    size_t i = 0;
    for (const gk_part *cell = table->block; (cell = next_cell(cell)) != NULL; i++) {
        const struct width_range need =
            measure_words(&layout->boxes, block_words(cell),
                          &(struct type_style){.face = i < across ? FACE_BOLD : FACE_TEXT,
                                               .size = table->size,
                                               .width = INFINITY});
        struct width_range *column = &table->columns[i % across];
        *column =
            (struct width_range){fmax(column->least, need.least), fmax(column->most, need.most)};
    }
    table->size *= share_width(table->columns, across, layout->walk.width, CELL_GAP * table->size);
    table->width = CELL_GAP * table->size * (double)(across - 1);
    for (size_t i = 0; i < across; i++)
        table->width += table->columns[i].most;
    table->left = layout->walk.left + (layout->walk.width - table->width) / 2;
}

static void add_rule(const struct table_layout *table, double weight)
{
    struct box_list *boxes = &table->layout->boxes;
    const double height = 0.4 * table->size;
    boxes_add(boxes, (struct box){.height = height});
    boxes_add_rule(boxes, boxes->count - 1, (struct point){table->left, height / 2}, table->width,
                   weight);
}

static void add_row(struct table_layout *table, enum face face)
{
    struct page_layout *layout = table->layout;
    struct box_list *boxes = &layout->boxes;
    const size_t first = boxes->count;
    struct type_style type = {.face = face, .size = table->size, .left = table->left};
    boxes_add(boxes, (struct box){.height = LEADING * table->size});
    for (size_t i = 0; i < table->block->number; i++) {
        const gk_part *cell = table->cell = next_cell(table->cell);
        const size_t second = boxes->count;
        type.width = table->columns[i].most;
        type.alignment = (gk_alignment)cell->number;
        boxes_add_words(&layout->boxes, block_words(cell), &type);
        boxes_put_beside(boxes, first, second);
        type.left += type.width + CELL_GAP * table->size;
    }
    for (size_t i = first; i < boxes->count; i++)
        boxes->list[i].keep = i + 1 < boxes->count && boxes->count - first <= MOST_KEPT_LINES;
    boxes_keep_ends(boxes, first);
}

void lay_out_table(struct page_layout *layout, const gk_part *block)
{
    struct box_list *boxes = &layout->boxes;
    struct table_layout table = {
        layout, block,
        document_allocate(&layout->book->document, block->number, sizeof *table.columns), block,
        .size = SMALL * layout->plan->type_size};
    if (!table.columns)
        return;
    measure_columns(&table);
    /* A `head` of 0 means none, so an empty box goes first and the head never has that index. */
    boxes_add(boxes, (struct box){.space = 0.5 * table.size, .keep = true, .barrier = true});
    const size_t head = boxes->count;
    add_rule(&table, 0.7);
    add_row(&table, FACE_BOLD);
    add_rule(&table, 0.35);
    const bool repeated = boxes->count - head <= MOST_KEPT_LINES;
    if (repeated)
        boxes_join(boxes, head);
    boxes_last(boxes)->keep = true;
    const size_t body = boxes->count, rows = count_rows(block);
    /* Once a row has taken several lines, rows need more space between them. */
    bool wrapped = false;
    for (size_t row = 1; row < rows; row++) {
        const size_t first = boxes->count;
        add_row(&table, FACE_TEXT);
        wrapped |= boxes->count > first + 1;
        boxes_get(boxes, first)->space = row > 1 ? (wrapped ? 0.4 : 0.12) * table.size : 0;
        boxes_last(boxes)->keep = row < ROWS_AT_AN_END || row + ROWS_AT_AN_END >= rows;
    }
    for (size_t i = body; boxes->count - body <= SHORT_TABLE && i < boxes->count; i++)
        boxes->list[i].keep = true;
    for (size_t i = body; repeated && i < boxes->count; i++)
        boxes->list[i].head = head;
    add_rule(&table, 0.7);
    boxes_last(boxes)->height += 0.3 * table.size;
}
