/* How large figures are drawn, alone, in rows and in grids. */
#include "book/layout/layout.h"

#include <math.h>

#define MM POINTS_PER_MM

enum { NARROWEST_SLOT_MM = 18, NARROWEST_PICTURE_MM = 30 };

static double scale_to_fit(struct point size, double width, double height)
{
    return fmin(width / size.x, height / size.y);
}

/* The scale of a figure that stands alone, in points for each unit of its scene. On a cropped
 * board, stones are as large as on the whole board, and other pieces are at most a little larger.
 */
static double natural_scale(const gk_book *book, const struct figure *figure, double width,
                            double height)
{
    struct figure uncropped = *figure;
    uncropped.view = figure_whole(figure);
    const struct point size = figure_size(figure), whole = figure_size(&uncropped);
    const bool asked = book->diagram_width > 0, screen = book->to == BOOK_HTML;
    const double cell = MM * (figure->lined ? (screen ? 6.5 : 5.3) : (screen ? 9 : 6.5));
    /* Unless a size is asked for, two figures fit in a column. */
    height *= asked ? 0.7 : 0.42;
    const double wanted =
        asked ? book->diagram_width / (figure->lined ? whole.x : size.x) : cell / CELL;
    const double most = scale_to_fit(whole, width, height) * (figure->lined ? 1
                                                              : asked       ? 100
                                                                            : 1.2);
    return fmin(fmin(wanted, most), scale_to_fit(size, width, height));
}

double figure_width(const gk_book *book, const struct figure *figure, double width, double height)
{
    return figure_size(figure).x * natural_scale(book, figure, width, height);
}

struct point piece_size(const struct figure *piece, double type_size)
{
    const struct point size = figure_size(piece);
    const double height = 1.05 * type_size;
    return (struct point){height * size.x / size.y, height};
}

static struct point illustration_units(const struct illustration *illustration)
{
    return illustration->figure
               ? figure_size(illustration->figure)
               : (struct point){illustration->picture->width, illustration->picture->height};
}

struct point illustration_size(const struct illustration *illustration, const struct row_plan *row)
{
    const struct point size = illustration_units(illustration);
    const bool asked = illustration->width > 0 || illustration->share > 0;
    const double wanted = illustration->width > 0 ? illustration->width / size.x
                          : asked                 ? illustration->share * row->width / size.x
                                                  : POINTS_PER_PIXEL;
    const double height = fmin((asked && illustration->picture ? 0.85 : 0.7) * row->height,
                               row->tallest > 0 ? row->tallest : INFINITY);
    const double scale = illustration->figure && !asked
                             ? row->scales[illustration->figure->lined]
                             : fmin(wanted, scale_to_fit(size, row->slot, height));
    return (struct point){scale * size.x, scale * size.y};
}

/* The width below which an illustration is better on a line of its own than beside others. */
static double least_width(const struct illustration *illustration, double natural)
{
    if (illustration->width > 0)
        return illustration->width;
    const double units = illustration_units(illustration).x;
    if (illustration->picture)
        return fmin(units * POINTS_PER_PIXEL, NARROWEST_PICTURE_MM * MM);
    return units * fmin(natural, (illustration->figure->lined ? 2.6 : 3.7) * MM / CELL);
}

/* Lowers the row's scale for each kind of board until every board of that kind fits. */
static void fit_scales(struct illustrations all, double height, struct row_plan *row)
{
    for (size_t i = 0; i < all.count; i++) {
        const struct illustration *illustration = &all.list[i];
        if (!illustration->figure || illustration->width > 0)
            continue;
        double *scale = &row->scales[illustration->figure->lined];
        *scale = fmin(*scale, scale_to_fit(illustration_units(illustration), row->slot, height));
    }
}

struct row_plan plan_row(const gk_book *book, const struct page_plan *plan,
                         struct illustrations all, double width)
{
    if (all.list->grid.across)
        return plan_grid(book, plan, all, width, 0.9 * plan->text_height);
    const size_t count = all.count;
    struct row_plan row = {.width = width,
                           .gap = 0.8 * plan->type_size,
                           .height = plan->text_height,
                           .scales = {INFINITY, INFINITY},
                           .type_size = plan->type_size};
    double least = NARROWEST_SLOT_MM * MM;
    for (size_t i = 0; i < all.count; i++) {
        const struct illustration *illustration = &all.list[i];
        const double natural =
            illustration->figure
                ? plan->figure_scale *
                      natural_scale(book, illustration->figure,
                                    illustration->wide ? width : plan->column_width, row.height)
                : 0;
        least = fmax(least, least_width(illustration, natural));
        if (illustration->figure && illustration->width <= 0)
            row.scales[illustration->figure->lined] =
                fmin(row.scales[illustration->figure->lined], natural);
    }
    /* Illustrations that do not fit on one line are shared evenly among several lines. */
    const size_t most = (size_t)fmax(1, (width + row.gap) / (least + row.gap));
    const size_t lines = (count + most - 1) / most;
    row.across = (count + lines - 1) / lines;
    row.slot = (width + row.gap) / (double)row.across - row.gap;
    fit_scales(all, row.height, &row);
    return row;
}

static double count_wrapped(const gk_book *book, struct words words, double ems)
{
    return ceil(estimate_words(&book->document, words).most / ems);
}

struct row_plan plan_grid(const gk_book *book, const struct page_plan *plan,
                          struct illustrations all, double width, double height)
{
    const bool paged = has_puzzle_pages(book);
    struct row_plan row = {
        .width = width,
        .across = all.list->grid.across,
        .gap = 0.8 * plan->type_size,
        .height = height / (double)all.list->grid.down,
        .scales = {(paged ? 14 : 6.5) * MM / CELL, (paged ? 8 : 5.3) * MM / CELL}};
    row.slot = (width + row.gap) / (double)row.across - row.gap;
    row.type_size = fmin((paged ? 1 : SMALL) * plan->type_size, row.slot / 11);
    double titles = 1;
    for (size_t i = 0; i < all.count; i++) {
        const struct illustration *illustration = &all.list[i];
        const gk_part title = {.text = illustration->title};
        titles =
            fmax(titles, count_wrapped(book, (struct words){&title, 1}, row.slot / row.type_size));
        if (book->diagram_width > 0) {
            double *scale = &row.scales[illustration->figure->lined];
            const double asked = book->diagram_width / illustration_units(illustration).x;
            *scale = i == 0 ? asked : fmin(*scale, asked);
        }
    }
    /* Each board must fit above its own caption, not above the longest one. */
    for (size_t i = 0; i < all.count; i++) {
        const double task =
            fmax(1, count_wrapped(book, all.list[i].caption, row.slot / row.type_size));
        const double words = (titles + task + 1.2) * LEADING * row.type_size;
        fit_scales((struct illustrations){&all.list[i], 1},
                   fmax(row.height - words, row.height / 2), &row);
    }
    return row;
}
