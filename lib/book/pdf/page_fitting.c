/* Lays a document out more than once: until the pages that it cites are right, and with smaller
 * figures if those fill the pages better. */
#include "book/pdf/page_layout.h"

enum {
    MOST_ATTEMPTS = 5,
    MOST_PAGES_TO_REFIT = 32,
    MOST_BOXES_WITH_A_FIGURE = 12,
    COLUMNS_FOR_EACH_SHORT_ONE = 8
};

/* Lays the pages out afresh, and again while a text has cited a page that turned out wrong. */
static gk_status lay_out_again(struct page_layout *layout, bool *settled)
{
    gk_status status = GK_OK;
    *settled = false;
    for (int attempt = 0; status == GK_OK && !*settled && attempt < MOST_ATTEMPTS; attempt++) {
        const struct box_list old = layout->boxes;
        boxes_release(&layout->boxes);
        *layout = (struct page_layout){
            layout->book, layout->plan,
            .boxes = {.guesses = old.guesses, .fonts = old.fonts, .hyphens = old.hyphens}};
        status = lay_out_pages(layout);
        *settled = boxes_check_guesses(&layout->boxes);
    }
    return status;
}

/* Scores a layout's faults. Each short column beyond one in eight counts 1. A page with a figure
 * and hardly anything else counts 2, if it is the last page or is half empty. */
static size_t count_layout_faults(const struct page_layout *layout)
{
    const struct box_list *boxes = &layout->boxes;
    size_t short_columns = 0, lone_figures = 0, on_page = 0, figures = 0;
    for (size_t i = 0; i < boxes->placed; i++) {
        const struct box *box = &boxes->list[boxes->order[i]];
        const bool last = i + 1 == boxes->placed;
        short_columns += box->ends_short;
        figures += box->is_figure;
        on_page++;
        if (!last && boxes->list[boxes->order[i + 1]].page == box->page)
            continue;
        lone_figures += box->page && figures == 1 && on_page <= MOST_BOXES_WITH_A_FIGURE &&
                        (last || box->at.y < layout->plan->text_height / 2);
        on_page = figures = 0;
    }
    const size_t allowed = (layout->pages - 1) * layout->plan->columns / COLUMNS_FOR_EACH_SHORT_ONE;
    return short_columns - MIN(short_columns, allowed) + 2 * lone_figures;
}

gk_status fit_pages(struct page_layout *layout, struct page_plan *plan)
{
    static const double scales[] = {0.97, 0.94, 0.9, 0.86};
    gk_book *book = layout->book;
    bool settled;
    gk_status status = lay_out_again(layout, &settled);
    const bool may_shrink = status == GK_OK && book->diagram_width <= 0 &&
                            book->document.illustration_count &&
                            layout->pages <= MOST_PAGES_TO_REFIT;
    size_t fewest = may_shrink ? count_layout_faults(layout) : 0;
    double best_scale = plan->figure_scale;
    for (size_t i = 0; status == GK_OK && fewest && i < COUNT_OF(scales); i++) {
        plan->figure_scale = scales[i];
        status = lay_out_again(layout, &settled);
        if (status == GK_OK && count_layout_faults(layout) < fewest) {
            fewest = count_layout_faults(layout);
            best_scale = scales[i];
        }
    }
    if (status == GK_OK && best_scale > plan->figure_scale) {
        plan->figure_scale = best_scale;
        status = lay_out_again(layout, &settled);
    }
    if (status == GK_OK && !settled)
        warnings_add(&book->warnings, "the index moves the games that it cites, so some of "
                                      "its pages may be one out; put it after them");
    return status;
}
