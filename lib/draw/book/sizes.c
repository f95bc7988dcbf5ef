/* How large figures are drawn, alone, in rows and in grids. */
#include "draw/book/book.h"

#include <math.h>

#define MM POINTS_PER_MM
#define POINTS_PER_PIXEL 0.75

enum { NARROWEST_SLOT_MM = 18, NARROWEST_PICTURE_MM = 30 };

static double scale_to_fit(struct point size, double width, double height)
{
    return fmin(width / size.x, height / size.y);
}

/* The points to a unit for a figure on its own. Stones are as large on a part of a board as on the
 * whole, and other pieces only a little larger. */
static double natural_scale(const gk_book *book, const struct figure *figure,
                            const struct style *style, double width, double height)
{
    struct figure uncropped = *figure;
    uncropped.view = figure_whole(figure);
    const struct point size = figure_size(figure, style), whole = figure_size(&uncropped, style);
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
    return figure_size(figure, &book->style).x *
           natural_scale(book, figure, &book->style, width, height);
}

struct point piece_size(const struct figure *piece, double type_size)
{
    const struct point size = figure_size(piece, &(struct style){0});
    const double height = 1.05 * type_size;
    return (struct point){height * size.x / size.y, height};
}

struct style plate_style(const gk_book *book, const struct plate *plate)
{
    struct style style = plate->style;
    style.font = book->style.font;
    style.theme = style.theme ? style.theme : book->style.theme;
    return style_for(&style, book->to != BOOK_HTML);
}

static struct point plate_units(const struct plate *plate)
{
    return plate->figure ? figure_size(plate->figure, &plate->style)
                         : (struct point){plate->picture->width, plate->picture->height};
}

struct point plate_size(const struct plate *plate, const struct row_plan *row)
{
    const struct point size = plate_units(plate);
    const double scale = plate->figure && plate->width <= 0
                             ? row->scales[plate->figure->lined]
                             : fmin(plate->width > 0 ? plate->width / size.x : POINTS_PER_PIXEL,
                                    scale_to_fit(size, row->slot, 0.7 * row->height));
    return (struct point){scale * size.x, scale * size.y};
}

/* The width below which a plate is better on a line of its own than beside others. */
static double least_width(const struct plate *plate, double natural)
{
    if (plate->width > 0)
        return plate->width;
    const double units = plate_units(plate).x;
    if (plate->picture)
        return fmin(units * POINTS_PER_PIXEL, NARROWEST_PICTURE_MM * MM);
    return units * fmin(natural, (plate->figure->lined ? 2.6 : 3.7) * MM / CELL);
}

/* Makes the boards of each kind as large as the tightest of them allows. */
static void fit_scales(const gk_book *book, const struct block *block, double height,
                       struct row_plan *row)
{
    for (size_t i = block->content.first; i < block->content.end; i++) {
        const struct plate *plate = &book->document.plates[i];
        if (!plate->figure || plate->width > 0)
            continue;
        double *scale = &row->scales[plate->figure->lined];
        *scale = fmin(*scale, scale_to_fit(plate_units(plate), row->slot, height));
    }
}

struct row_plan plan_row(const gk_book *book, const struct page_plan *plan,
                         const struct block *block, double width)
{
    const size_t count = block->content.end - block->content.first;
    struct row_plan row = {.gap = 0.8 * plan->type_size,
                           .height = plan->text_height,
                           .scales = {INFINITY, INFINITY},
                           .type_size = plan->type_size};
    double least = NARROWEST_SLOT_MM * MM;
    for (size_t i = block->content.first; i < block->content.end; i++) {
        const struct plate *plate = &book->document.plates[i];
        const double natural = plate->figure ? natural_scale(book, plate->figure, &plate->style,
                                                             plan->column_width, row.height)
                                             : 0;
        least = fmax(least, least_width(plate, natural));
        if (plate->figure && plate->width <= 0)
            row.scales[plate->figure->lined] = fmin(row.scales[plate->figure->lined], natural);
    }
    /* Those that do not fit on one line are shared evenly among several. */
    const size_t most = (size_t)fmax(1, (width + row.gap) / (least + row.gap));
    const size_t lines = (count + most - 1) / most;
    row.across = (count + lines - 1) / lines;
    row.slot = (width + row.gap) / (double)row.across - row.gap;
    fit_scales(book, block, row.height, &row);
    return row;
}

static double count_wrapped(const gk_book *book, struct range runs, double ems)
{
    return ceil(estimate_runs(&book->document, runs).most / ems);
}

struct row_plan plan_grid(const gk_book *book, const struct page_plan *plan,
                          const struct block *block, double width, double height)
{
    const bool paged = has_puzzle_pages(book);
    struct row_plan row = {
        .across = block->across,
        .gap = 0.8 * plan->type_size,
        .height = height / (double)block->down,
        .scales = {(paged ? 14 : 6.5) * MM / CELL, (paged ? 8 : 5.3) * MM / CELL}};
    row.slot = (width + row.gap) / (double)row.across - row.gap;
    row.type_size = fmin((paged ? 1 : SMALL) * plan->type_size, row.slot / 11);
    double titles = 1, captions = 1;
    for (size_t i = block->content.first; i < block->content.end; i++) {
        const struct plate *plate = &book->document.plates[i];
        titles = fmax(titles, count_wrapped(book, plate->title, row.slot / row.type_size));
        captions = fmax(captions, count_wrapped(book, plate->caption, row.slot / row.type_size));
        if (book->diagram_width > 0) {
            double *scale = &row.scales[plate->figure->lined];
            const double asked = book->diagram_width / plate_units(plate).x;
            *scale = i == block->content.first ? asked : fmin(*scale, asked);
        }
    }
    const double words = (titles + captions + 1.2) * LEADING * row.type_size;
    fit_scales(book, block, fmax(row.height - words, row.height / 2), &row);
    return row;
}
