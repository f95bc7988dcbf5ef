/* Cuts a galley into columns and pages. Boxes that are kept together form a group. A figure that
 * does not fit waits for the top of the next column while text fills this one, and the columns of
 * the last page are made even. */
#include "draw/book/galley.h"

#include <math.h>

#define SLACK 0.01
/* A smaller part of a column is left empty rather than take a figure from its place. */
#define LEAST_GAP_TO_FILL 0.2

/* All that changes as boxes are placed, so that a page can be tried again. */
struct cursor {
    size_t next;    /* the first box that is neither placed nor waiting */
    size_t waiting; /* the first box of a group that floats, or NONE */
    size_t placed;
    double lowest; /* the height of the page's longest column */
    bool split;    /* a group had to be broken */
};

struct column {
    size_t page;
    struct point corner;
    double height;
    bool whole;    /* it has the page's full height, so what does not fit here fits nowhere */
    bool floating; /* figures may wait */
    double used;
};

struct group {
    size_t end;
    double height; /* without the space above */
    bool barrier;
};

/* Stops measuring once the group is taller than `most`. */
static struct group group_at(const struct galley *galley, size_t first, double most)
{
    struct group group = {first, -galley->boxes[first].space, false};
    for (bool more = true; more && group.end < galley->count && group.height <= most + SLACK;) {
        const struct box *box = &galley->boxes[group.end++];
        group.height += box->space + box->height;
        group.barrier |= box->barrier;
        more = box->keep;
    }
    return group;
}

/* At the top of a column, the head of a table takes the place of any space. */
static double space_above(const struct galley *galley, const struct box *box,
                          const struct column *column)
{
    return column->used > 0 ? box->space : box->head ? galley->boxes[box->head].height : 0;
}

static void place(struct galley *galley, struct cursor *cursor, struct column *column, size_t first,
                  size_t end)
{
    for (size_t i = first; i < end; i++) {
        struct box *box = &galley->boxes[i];
        box->headed = box->head && column->used <= 0;
        column->used += space_above(galley, box, column);
        box->page = column->page;
        box->at = (struct point){column->corner.x, column->corner.y + column->used};
        column->used += box->height;
        galley->order[cursor->placed++] = i;
    }
    cursor->lowest = fmax(cursor->lowest, column->used);
}

static void fill_column(struct galley *galley, struct cursor *cursor, struct column column)
{
    if (cursor->waiting != NONE) {
        place(galley, cursor, &column, cursor->waiting,
              group_at(galley, cursor->waiting, INFINITY).end);
        cursor->waiting = NONE;
    }
    while (cursor->next < galley->count) {
        const size_t first = cursor->next;
        const struct group group = group_at(galley, first, column.height);
        const double top = column.used + space_above(galley, &galley->boxes[first], &column);
        if (group.barrier && cursor->waiting != NONE)
            return;
        if (top + group.height <= column.height + SLACK) {
            place(galley, cursor, &column, first, group.end);
            cursor->next = group.end;
        } else if (column.used <= 0 && column.whole) {
            cursor->next = group.end - first > 1 ? group.end - 1 : group.end;
            cursor->split = true;
            place(galley, cursor, &column, first, cursor->next);
            return;
        } else if (column.floating && galley->boxes[first].floats &&
                   group.height <= column.height &&
                   column.height - column.used > LEAST_GAP_TO_FILL * column.height) {
            cursor->waiting = first;
            cursor->next = group.end;
        } else {
            return;
        }
    }
}

static struct cursor fill_page(struct galley *galley, const struct page_plan *plan,
                               unsigned columns, struct cursor cursor, struct column column)
{
    cursor.lowest = 0;
    cursor.split = false;
    for (unsigned i = 0; i < columns; i++) {
        column.corner.x = i * (plan->column_width + plan->gutter);
        fill_column(galley, &cursor, column);
    }
    return cursor;
}

static bool is_done(const struct galley *galley, struct cursor cursor)
{
    return cursor.next == galley->count && cursor.waiting == NONE;
}

/* Fills the last page again, at the least height that holds it all in its own order. */
static struct cursor even_out(struct galley *galley, const struct page_plan *plan, unsigned columns,
                              struct cursor start, struct column column)
{
    struct column trial = column;
    trial.floating = trial.whole = false;
    if (!is_done(galley, fill_page(galley, plan, columns, start, trial)))
        return fill_page(galley, plan, columns, start, column);
    double low = 0, high = column.height;
    while (high - low > 1) {
        trial.height = (low + high) / 2;
        *(is_done(galley, fill_page(galley, plan, columns, start, trial)) ? &high : &low) =
            trial.height;
    }
    trial.height = high;
    return fill_page(galley, plan, columns, start, trial);
}

void galley_place(struct galley *galley, const struct page_plan *plan, unsigned columns, bool last,
                  struct position *position)
{
    if (galley->placed == galley->count)
        return;
    galley->failed |= !ARRAY_ROOM(galley->order, galley->order_capacity, galley->count);
    if (galley->failed)
        return;
    for (struct cursor cursor = {galley->placed, NONE, galley->placed, 0, false};;) {
        const struct column column = {.page = position->page,
                                      .corner = {0, position->y},
                                      .height = plan->text_height - position->y,
                                      .whole = position->y <= 0,
                                      .floating = true};
        const struct cursor start = cursor;
        cursor = fill_page(galley, plan, columns, start, column);
        if (is_done(galley, cursor)) {
            /* At the very end, less than half a column is left as it is. */
            const bool little = last && cursor.lowest < column.height / 2 &&
                                galley->boxes[galley->count - 1].at.x <= 0;
            if (columns > 1 && !cursor.split && !little)
                cursor = even_out(galley, plan, columns, start, column);
            position->y += cursor.lowest;
            galley->placed = cursor.placed;
            return;
        }
        *position = (struct position){position->page + 1, 0};
    }
}
