/* gk_diagram: takes options, and builds the figure for each entry. */
#include "draw/diagram/diagram.h"

#include "base/chars.h"
#include "draw/render/render.h"
#include "settings/option.h"

#include <math.h>
#include <stdlib.h>

enum { LEAST_DPI = 10, MOST_DPI = 4800, HIGHEST_PAGE = 99999 };
enum { DEFAULT_DELAY = 100, LEAST_DELAY_MS = 20, MOST_DELAY_MS = 60000 };

gk_diagram *gk_diagram_new(void)
{
    gk_diagram *diagram = calloc(1, sizeof *diagram);
    if (diagram)
        diagram->delay = DEFAULT_DELAY;
    return diagram;
}

void gk_diagram_free(gk_diagram *diagram)
{
    if (!diagram)
        return;
    figure_options_release(&diagram->options);
    text_release(&diagram->ply);
    style_release(&diagram->style);
    text_release(&diagram->warnings.lines);
    outline_release(&diagram->outline);
    scene_release(&diagram->scene);
    fonts_free(diagram->fonts);
    free(diagram->entries);
    free(diagram);
}

/* A number with no unit means seconds if it is below LEAST_DELAY_MS, and otherwise milliseconds. */
static gk_status set_delay(gk_diagram *diagram, const char *value, gk_text *why)
{
    char digits[16] = "";
    double number = 0;
    const size_t size = strspn(value, "0123456789.");
    const char *const unit = skip_spaces(value + size);
    if (size < sizeof digits)
        memcpy(digits, value, size);
    const bool read =
        parse_decimal(digits, &number) && (!*unit || same(unit, "s") || same(unit, "ms"));
    const double ms = (*unit ? *unit == 's' : number < LEAST_DELAY_MS) ? 1000 * number : number;
    if (!read || ms < LEAST_DELAY_MS || ms > MOST_DELAY_MS)
        return text_fail(why, GK_ERROR_ARGUMENT, "'%s' is not a time from %dms to %ds", value,
                         LEAST_DELAY_MS, MOST_DELAY_MS / 1000);
    diagram->delay = (unsigned)lround(ms / 10);
    return GK_OK;
}

static gk_status set_output(gk_diagram *diagram, const char *option, const char *value,
                            gk_text *why)
{
    static const char *const formats[] = {"text", "svg", "pdf",    "png", "eps",
                                          "tikz", "gif", "sensei", NULL};
    if (same(option, "to"))
        return option_choice(value, formats, &diagram->to, why);
    if (same(option, "dpi"))
        return option_number(value, LEAST_DPI, MOST_DPI, &diagram->dpi, why);
    if (same(option, "first-page"))
        return option_number(value, 1, HIGHEST_PAGE, &diagram->page, why);
    if (same(option, "delay"))
        return set_delay(diagram, value, why);
    if (same(option, "margins"))
        return value_margins(value, diagram->margins, why);
    if (same(option, "bleed"))
        return value_bleed(value, &diagram->bleed, why);
    if (same(option, "font-size"))
        return value_font_size(value, &diagram->caption_size, why);
    bool *on = same(option, "standalone")   ? &diagram->standalone
               : same(option, "ascii")      ? &diagram->ascii
               : same(option, "color")      ? &diagram->color
               : same(option, "partial")    ? &diagram->partial
               : same(option, "board-only") ? &diagram->board_only
                                            : NULL;
    return on ? option_switch(value, on, why) : option_unknown(option, why);
}

gk_status gk_diagram_set(gk_diagram *diagram, const char *option, const char *value, gk_text *why)
{
    gk_status status = figure_options_set(&diagram->options, option, value, why);
    if (status == GK_END)
        status = style_set(&diagram->style, option, value, why);
    if (same(option, "font")) {
        fonts_free(diagram->fonts);
        diagram->fonts = NULL;
    }
    if (status != GK_END)
        return status;
    if (!same(option, "ply"))
        return set_output(diagram, option, value, why);
    return *value ? value_string(value, &diagram->ply)
                  : text_fail(why, GK_ERROR_ARGUMENT, "it needs a value");
}

void gk_diagram_use(gk_diagram *diagram, const gk_spelling *spelling)
{
    diagram->spelling = spelling;
}

const char *gk_diagram_warning(gk_diagram *diagram)
{
    return warnings_take(&diagram->warnings);
}

const gk_grid *gk_diagram_grid(const gk_diagram *diagram)
{
    return &diagram->grid;
}

static gk_status start_series(gk_diagram *diagram, gk_status opened, gk_text *why)
{
    diagram->entry_count = diagram->drawn = 0;
    diagram->language = NULL;
    if (opened == GK_OK && !diagram->style.language)
        diagram->language =
            style_language(&diagram->style, diagram->outline.record, &diagram->warnings);
    const gk_status status = opened == GK_OK ? series_list(diagram, why) : opened;
    if (status != GK_OK)
        diagram->entry_count = 0;
    return status;
}

gk_status gk_diagram_open(gk_diagram *diagram, const gk_record *record, gk_text *why)
{
    outline_release(&diagram->outline);
    return start_series(
        diagram,
        (diagram->partial ? outline_open_partly : outline_open)(&diagram->outline, record, why),
        why);
}

gk_status gk_diagram_open_item(gk_diagram *diagram, const gk_record *record, size_t item,
                               gk_text *why)
{
    const gk_status status = gk_diagram_open(diagram, record, why);
    diagram->entry_count = 0;
    if (status != GK_OK)
        return status;
    if (item != GK_START && item >= gk_record_items(record))
        return text_fail(why, GK_ERROR_ARGUMENT, "the record has no item %zu", item);
    return series_add(diagram,
                      (struct series_entry){.node = gk_tree_node_at(diagram->outline.tree, item)});
}

gk_status gk_diagram_open_position(gk_diagram *diagram, const char *game, const char *position,
                                   gk_text *why)
{
    outline_release(&diagram->outline);
    return start_series(diagram, outline_open_position(&diagram->outline, game, position, why),
                        why);
}

static unsigned terminal_flags(const gk_diagram *diagram)
{
    return (diagram->ascii ? GK_SHOW_ASCII : 0U) | (diagram->color ? GK_SHOW_COLOR : 0U);
}

gk_status diagram_take_figure(gk_diagram *diagram, struct figure *figure, gk_text *why)
{
    if (diagram->drawn == diagram->entry_count)
        return GK_END;
    const struct series_entry entry = diagram->entries[diagram->drawn++];
    const struct figure_request request = {
        .outline = &diagram->outline,
        .node = entry.node,
        .warnings = &diagram->warnings,
        .options = &diagram->options,
        /* Readers of Sensei's Library know notes such as "7 at 1" only in English. */
        .language = diagram->to == TO_SENSEI  ? NULL
                    : diagram->style.language ? diagram->style.language
                                              : diagram->language,
        .spelling = diagram->spelling,
        .numbers = entry.numbers,
        .numbered_before = entry.numbered_before,
        .held_back = entry.held_back,
        .ignores_commands = diagram->to == TO_GIF || diagram->board_only,
        .unlabelled_stones = diagram->to == TO_SENSEI,
        .for_terminal = diagram->to == TO_TEXT,
        .terminal_flags = terminal_flags(diagram)};
    return figure_build(&request, figure, why);
}

gk_status gk_diagram_next(gk_diagram *diagram, gk_text *out, gk_text *why)
{
    const size_t start = out->size;
    if (diagram->drawn == diagram->entry_count)
        return GK_END;
    if (diagram->to == TO_GIF)
        return settle_output(out, start, draw_animation(diagram, out, why));
    struct figure figure = {0};
    gk_status status = diagram_take_figure(diagram, &figure, why);
    if (status == GK_OK && diagram->to == TO_TEXT)
        render_text(&figure, terminal_flags(diagram), out);
    else if (status == GK_OK && diagram->to == TO_SENSEI)
        status = render_sensei(&figure, &diagram->warnings, out, why);
    else if (status == GK_OK)
        status = draw_figure(diagram, &figure, out, why);
    figure_release(&figure);
    return settle_output(out, start, status);
}
