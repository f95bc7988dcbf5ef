/* The measures of a page and of the figures on it, which PDF and LaTeX share. */
#include "draw/book/book.h"

#include <math.h>

#define MM POINTS_PER_MM

enum { NARROWEST_COLUMN_MM = 38, SMALLEST_PUZZLE_MM = 22 };

gk_status plan_page(const gk_book *book, struct page_plan *plan, gk_text *why)
{
    plan->width = book->paper_width;
    plan->height = book->paper_height;
    plan->side = fmax(9 * MM, 0.09 * fmin(plan->width, plan->height));
    plan->top = plan->side + 5 * MM;
    plan->bottom = plan->side + 5 * MM;
    plan->text_width = plan->width - 2 * plan->side;
    plan->text_height = plan->height - plan->top - plan->bottom;
    plan->columns = book->columns ? book->columns : plan->width > 180 * MM ? 2 : 1;
    plan->gutter = 0.42 * plan->side;
    plan->column_width = (plan->text_width + plan->gutter) / plan->columns - plan->gutter;
    plan->type_size = plan->column_width < 60 * MM ? 8.5 : plan->width < 170 * MM ? 9.5 : 10;
    if (plan->column_width < NARROWEST_COLUMN_MM * MM)
        return text_fail(why, GK_ERROR_ARGUMENT,
                         "%u columns on this paper would be narrower than %dmm", plan->columns,
                         NARROWEST_COLUMN_MM);
    if (book->puzzles_across &&
        fmin(plan->text_width / book->puzzles_across,
             (plan->text_height - 20 * MM) / book->puzzles_down - 8 * MM) < SMALLEST_PUZZLE_MM * MM)
        return text_fail(why, GK_ERROR_ARGUMENT, "%ux%u puzzles do not fit on this paper",
                         book->puzzles_across, book->puzzles_down);
    return GK_OK;
}

static double fit(const gk_book *book, const struct figure *figure, double largest_cell,
                  double width, double height)
{
    const struct point size = figure_size(figure, &book->style);
    const double wanted =
        book->diagram_width > 0 ? book->diagram_width : size.x / CELL * largest_cell;
    return fmin(wanted, fmin(width, height * size.x / size.y));
}

double figure_width(const gk_book *book, const struct figure *figure, double width, double height)
{
    double cell = MM * (book->to == BOOK_HTML ? (figure->lined ? 6.5 : 9)
                        : figure->lined       ? 5.3
                                              : 6.5);
    /* Unless a size is asked for, two figures fit in a column. */
    height *= book->diagram_width > 0 ? 0.7 : 0.42;
    /* A part of a board is drawn only a little larger than the whole would be. */
    struct figure whole = *figure;
    whole.view = figure_whole(figure);
    const struct point size = figure_size(&whole, &book->style);
    cell = fmin(cell, 1.2 * CELL * fmin(width / size.x, height / size.y));
    return fit(book, figure, cell, width, height);
}

double puzzle_width(const gk_book *book, const struct figure *figure, double width, double height)
{
    return fit(book, figure, (figure->lined ? 8 : 14) * MM, width, height);
}
