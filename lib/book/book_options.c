/* The options of gk_book. */
#include "base/chars.h"
#include "base/escape.h"
#include "book/book.h"
#include "draw/figure/figure_options.h"
#include "settings/option.h"

enum {
    MOST_COLUMNS = 6,
    MOST_PUZZLES = 8,
    LEAST_PAPER_MM = 70,
    MOST_PAPER_MM = 1500,
    LAST_FIRST_PAGE = 99999
};

static const struct paper {
    const char *name;
    double width, height; /* in mm */
} papers[] = {{"a4", 210, 297}, {"a5", 148, 210},         {"a3", 297, 420},       {"a6", 105, 148},
              {"b5", 176, 250}, {"letter", 215.9, 279.4}, {"legal", 215.9, 355.6}};

static bool suits_paper(double points)
{
    return points >= LEAST_PAPER_MM * POINTS_PER_MM && points <= MOST_PAPER_MM * POINTS_PER_MM;
}

static gk_status set_paper(gk_book *book, const char *value, gk_text *why)
{
    double width = 0, height = 0, width_unit = 0, height_unit = POINTS_PER_MM;
    const char *at = scan_length(value, &width, &width_unit);
    at = at && to_lower(*at) == 'x' ? scan_length(at + 1, &height, &height_unit) : NULL;
    if (!at || *at)
        width = 0;
    for (size_t i = 0; i < COUNT_OF(papers); i++)
        if (same_word(value, papers[i].name)) {
            width = papers[i].width;
            height = papers[i].height;
        }
    width *= width_unit > 0 ? width_unit : height_unit;
    height *= height_unit;
    if (!suits_paper(width) || !suits_paper(height))
        return text_fail(
            why, GK_ERROR_ARGUMENT,
            "'%s' is not a4, a5, letter, or a size such as 170x240mm with sides from %dmm to %dmm",
            value, LEAST_PAPER_MM, MOST_PAPER_MM);
    book->paper_width = width;
    book->paper_height = height;
    return GK_OK;
}

static gk_status set_puzzles(gk_book *book, const char *value, gk_text *why)
{
    uint32_t across = 0, down = 0;
    const char *at = scan_number(value, &across);
    if (to_lower(*at) != 'x' || !parse_number(at + 1, &down) || !across || !down ||
        across > MOST_PUZZLES || down > MOST_PUZZLES)
        return text_fail(why, GK_ERROR_ARGUMENT,
                         "'%s' is not columns and rows from 1 to %d, such as 2x3", value,
                         MOST_PUZZLES);
    book->puzzles.across = across;
    book->puzzles.down = down;
    return GK_OK;
}

static gk_status set_margins(gk_book *book, const char *value, gk_text *why)
{
    double sides[4];
    const gk_status status = value_margins(value, sides, why);
    if (status == GK_OK) {
        book->margins = (struct page_margins){sides[0], sides[1], sides[2], sides[3]};
        book->has_margins = true;
    }
    return status;
}

static gk_status set_figures(gk_book *book, const char *value, gk_text *why)
{
    /* A range gives at most two ends, and takes at least two bytes with what follows it. */
    uint32_t *plies = document_allocate(&book->document, strlen(value) + 1, sizeof *plies);
    size_t count = 0;
    struct ply_range range = {0};
    for (const char *at = skip_spaces(value); plies && (*at || !count);) {
        const size_t reached = range.last;
        if (!is_digit(*at) || next_ply_range(&at, NULL, &range, NULL) != GK_OK ||
            range.first <= reached)
            return text_fail(why, GK_ERROR_ARGUMENT,
                             "'%s' is not rising ranges of moves, such as 1-40,41-97,98-last",
                             value);
        /* Moves between two ranges get a figure of their own. */
        if (range.first - 1 > reached)
            plies[count++] = (uint32_t)range.first - 1;
        plies[count++] = (uint32_t)range.last;
    }
    book->figure_ends = (struct figure_ends){plies, count};
    return plies ? GK_OK : GK_ERROR_MEMORY;
}

/* The option is read as that of a single figure is. */
static gk_status set_look(struct look *look, const char *option, const char *value, gk_text *why)
{
    struct figure_options options = {0};
    const gk_status status = figure_options_set(&options, option, value, why);
    struct look chosen = figure_options_look(&options);
    look_inherit(&chosen, look);
    *look = chosen;
    figure_options_release(&options);
    return status;
}

static gk_status set_line(gk_text *text, const char *value)
{
    gk_text_clear(text);
    escape_line(text, value, strlen(value));
    return text_status(text);
}

gk_status book_set(gk_book *book, const char *option, const char *value, gk_text *why)
{
    static const char *const formats[] = {"pdf", "html", "latex", "markdown", NULL};
    static const char *const variations[] = {"all", "marked", "none", NULL};
    static const char *const solutions[] = {"end", "next-page", "none", NULL};
    const gk_status status = style_set(&book->style, option, value, why);
    if (same(option, "language"))
        book->language = book->document.language = book->style.language;
    if (status != GK_END)
        return status;
    if (same(option, "theme") || same(option, "flip") || same(option, "coordinates"))
        return set_look(&book->document.look, option, value, why);
    if (same(option, "paper"))
        return set_paper(book, value, why);
    if (same(option, "margins"))
        return set_margins(book, value, why);
    if (same(option, "columns"))
        return option_number(value, 1, MOST_COLUMNS, &book->columns, why);
    if (same(option, "first-page"))
        return option_number(value, 1, LAST_FIRST_PAGE, &book->first_page, why);
    if (same(option, "title-page"))
        return option_switch(value, &book->title_page, why);
    if (same(option, "chapters"))
        return option_switch(value, &book->chapters, why);
    book->contents_chosen |= same(option, "contents");
    if (same(option, "contents"))
        return option_switch(value, &book->contents, why);
    if (same(option, "bleed"))
        return value_bleed(value, &book->bleed, why);
    if (same(option, "font-size"))
        return value_font_size(value, &book->font_size, why);
    if (same(option, "to"))
        return option_choice(value, formats, &book->to, why);
    if (same(option, "variations"))
        return option_choice(value, variations, &book->variations, why);
    if (same(option, "solutions"))
        return option_choice(value, solutions, &book->solutions, why);
    if (same(option, "title"))
        return set_line(&book->title, value);
    if (same(option, "attachments"))
        return set_line(&book->attachment_stem, value);
    if (same(option, "author"))
        return set_line(&book->author, value);
    if (same(option, "puzzles"))
        return set_puzzles(book, value, why);
    if (same(option, "figures"))
        return set_figures(book, value, why);
    if (same(option, "every"))
        return option_number(value, 1, UINT16_MAX, &book->every, why);
    if (same(option, "diagram-size"))
        return value_width(value, &book->diagram_width, why);
    return option_unknown(option, why);
}
