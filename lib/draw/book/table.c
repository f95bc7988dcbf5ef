/* A table, as boxes. Its head is repeated in each column that it runs on into. */
#include "draw/book/makeup.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

/* A row with more lines than this may be split between columns. */
enum { MOST_KEPT_LINES = 6, ROWS_AT_AN_END = 2 };
/* A table with no more lines than this is never split. */
enum { SHORT_TABLE = 10 };

struct table {
    struct makeup *makeup;
    const struct block *block;
    struct reach *columns; /* `most` is each one's width */
    double size, left, width;
};

static void measure_columns(struct table *table)
{
    struct makeup *makeup = table->makeup;
    const struct document *document = &makeup->book->document;
    const struct range cells = table->block->content;
    const size_t across = table->block->across;
    assert(across > 0);
    for (size_t i = cells.first; i < cells.end; i++) {
        const struct range runs = document->cells[i].runs;
        if (runs.first == runs.end)
            continue;
        const struct reach reach = galley_measure(
            &makeup->galley, &document->runs[runs.first], runs.end - runs.first,
            &(struct setting){.face = i - cells.first < across ? FACE_BOLD : FACE_TEXT,
                              .size = table->size,
                              .width = INFINITY});
        struct reach *column = &table->columns[(i - cells.first) % across];
        *column = (struct reach){fmax(column->least, reach.least), fmax(column->most, reach.most)};
    }
    table->size *= share_width(table->columns, across, makeup->width, CELL_GAP * table->size);
    table->width = CELL_GAP * table->size * (double)(across - 1);
    for (size_t i = 0; i < across; i++)
        table->width += table->columns[i].most;
    table->left = makeup->left + (makeup->width - table->width) / 2;
}

static void add_rule(const struct table *table, double weight)
{
    struct galley *galley = &table->makeup->galley;
    const double height = 0.4 * table->size;
    galley_add(galley, (struct box){.height = height});
    galley_ink(galley, galley->count - 1,
               (struct ink){INK_RULE, {table->left, height / 2}, .size = {table->width, weight}});
}

static void add_row(const struct table *table, size_t first_cell, enum face face)
{
    struct makeup *makeup = table->makeup;
    struct galley *galley = &makeup->galley;
    const size_t first = galley->count;
    struct setting setting = {.face = face, .size = table->size, .left = table->left};
    galley_add(galley, (struct box){.height = LEADING * table->size});
    for (size_t i = 0; i < table->block->across; i++) {
        const struct cell *cell = &makeup->book->document.cells[first_cell + i];
        const size_t second = galley->count;
        setting.width = table->columns[i].most;
        setting.alignment = cell->alignment;
        set_runs(makeup, cell->runs, &setting);
        galley_beside(galley, first, second);
        setting.left += setting.width + CELL_GAP * table->size;
    }
    for (size_t i = first; i < galley->count; i++)
        galley->boxes[i].keep = i + 1 < galley->count && galley->count - first <= MOST_KEPT_LINES;
    galley_bind_ends(galley, first);
}

void make_up_table(struct makeup *makeup, const struct block *block)
{
    struct galley *galley = &makeup->galley;
    struct table table = {makeup, block, calloc(block->across, sizeof *table.columns),
                          .size = SMALL * makeup->plan->type_size};
    if (!table.columns) {
        galley->failed = true;
        return;
    }
    measure_columns(&table);
    /* The first box of a galley cannot be repeated, so an empty one goes before the head. */
    galley_add(galley, (struct box){.space = 0.5 * table.size, .keep = true, .barrier = true});
    const size_t head = galley->count;
    add_rule(&table, 0.7);
    add_row(&table, block->content.first, FACE_BOLD);
    add_rule(&table, 0.35);
    const bool repeated = galley->count - head <= MOST_KEPT_LINES;
    if (repeated)
        galley_fuse(galley, head);
    galley_last(galley)->keep = true;
    const size_t body = galley->count,
                 rows = (block->content.end - block->content.first) / block->across;
    for (size_t row = 1; row < rows; row++) {
        const size_t first = galley->count;
        add_row(&table, block->content.first + row * block->across, FACE_TEXT);
        galley_box(galley, first)->space = row > 1 ? 0.12 * table.size : 0;
        galley_last(galley)->keep = row < ROWS_AT_AN_END || row + ROWS_AT_AN_END >= rows;
    }
    for (size_t i = body; galley->count - body <= SHORT_TABLE && i < galley->count; i++)
        galley->boxes[i].keep = true;
    for (size_t i = body; repeated && i < galley->count; i++)
        galley->boxes[i].head = head;
    add_rule(&table, 0.7);
    galley_last(galley)->height += 0.3 * table.size;
    free(table.columns);
}
