/* gk_diagram: takes options, builds the figure for each stop, and hands it to a back end. */
#include "draw/diagram.h"

#include "base/chars.h"
#include "base/option.h"
#include "draw/figure/words.h"
#include "draw/render/canvas.h"

#include <stdlib.h>

enum { DEFAULT_DPI = 300, LEAST_DPI = 10, MOST_DPI = 4800 };

gk_diagram *gk_diagram_new(void)
{
    gk_diagram *diagram = calloc(1, sizeof *diagram);
    if (diagram) {
        diagram->show = SHOW_DEFAULT;
        diagram->dpi = DEFAULT_DPI;
    }
    return diagram;
}

void gk_diagram_free(gk_diagram *diagram)
{
    if (!diagram)
        return;
    text_release(&diagram->caption);
    text_release(&diagram->ply);
    text_release(&diagram->then);
    text_release(&diagram->options);
    text_release(&diagram->arrows);
    text_release(&diagram->marks);
    text_release(&diagram->numbers);
    text_release(&diagram->crop);
    text_release(&diagram->game);
    style_release(&diagram->style);
    text_release(&diagram->warnings.lines);
    outline_release(&diagram->outline);
    scene_release(&diagram->scene);
    fonts_free(diagram->fonts);
    free(diagram->stops);
    free(diagram);
}

/* The options that are kept as text, since only a board can judge them. */
static gk_text *text_option(gk_diagram *diagram, const char *option)
{
    return same(option, "ply")       ? &diagram->ply
           : same(option, "then")    ? &diagram->then
           : same(option, "options") ? &diagram->options
           : same(option, "numbers") ? &diagram->numbers
           : same(option, "crop")    ? &diagram->crop
           : same(option, "arrow")   ? &diagram->arrows
           : same(option, "mark")    ? &diagram->marks
                                     : NULL;
}

static gk_status set_text(gk_diagram *diagram, const char *option, const char *value, gk_text *why)
{
    gk_text *text = text_option(diagram, option);
    if (!text)
        return option_unknown(option, why);
    if (!*value && !same(option, "then"))
        return text_fail(why, GK_ERROR_ARGUMENT, "it needs a value");
    if (same(option, "numbers") && series_check_numbers(value, why) != GK_OK)
        return GK_ERROR_ARGUMENT;
    if (!same(option, "arrow") && !same(option, "mark"))
        gk_text_clear(text);
    text_put(text, text->size ? "," : "");
    text_put(text, value);
    return text_seal(text) ? GK_OK : GK_ERROR_MEMORY;
}

gk_status gk_diagram_set(gk_diagram *diagram, const char *option, const char *value, gk_text *why)
{
    static const char *const formats[] = {"text", "svg", "pdf", "png", "eps", "tikz", NULL};
    static const char *const shown[] = {"last", "next", "none", NULL};
    gk_status status = style_set(&diagram->style, option, value, why);
    if (same(option, "font")) {
        fonts_free(diagram->fonts);
        diagram->fonts = NULL;
    }
    if (status != GK_END)
        return status;
    if (same(option, "to")) {
        int choice = (int)diagram->to;
        status = option_choice(value, formats, &choice, why);
        diagram->to = (enum picture_format)choice;
        return status;
    }
    if (same(option, "show")) {
        int choice = (int)diagram->show;
        status = option_choice(value, shown, &choice, why);
        diagram->show = (enum shown_action)choice;
        return status;
    }
    if (same(option, "caption")) {
        diagram->captioned = true;
        return value_string(value, &diagram->caption);
    }
    if (same(option, "size"))
        return value_width(value, &diagram->width, why);
    if (same(option, "dpi"))
        return option_number(value, LEAST_DPI, MOST_DPI, &diagram->dpi, why);
    bool *on = same(option, "standalone") ? &diagram->standalone
               : same(option, "ascii")    ? &diagram->ascii
               : same(option, "color")    ? &diagram->color
                                          : NULL;
    return on ? option_switch(value, on, why) : set_text(diagram, option, value, why);
}

void gk_diagram_use(gk_diagram *diagram, const gk_spelling *spelling)
{
    diagram->spelling = spelling;
}

const char *gk_diagram_warning(gk_diagram *diagram)
{
    return warnings_take(&diagram->warnings);
}

static gk_status start_series(gk_diagram *diagram, gk_status opened, const char *game, gk_text *why)
{
    diagram->stop_count = diagram->drawn = 0;
    gk_status status = opened == GK_OK ? value_string(game ? game : "", &diagram->game) : opened;
    if (status == GK_OK)
        status = series_list(diagram, why);
    if (status != GK_OK)
        diagram->stop_count = 0;
    return status;
}

gk_status gk_diagram_open(gk_diagram *diagram, const gk_record *record, gk_text *why)
{
    outline_release(&diagram->outline);
    return start_series(diagram, outline_open(&diagram->outline, record, why),
                        gk_record_game(record), why);
}

gk_status gk_diagram_open_position(gk_diagram *diagram, const char *game, const char *position,
                                   gk_text *why)
{
    outline_release(&diagram->outline);
    return start_series(diagram, outline_open_position(&diagram->outline, game, position, why),
                        game, why);
}

/* ---- One picture ---- */

/* Where the board stands while a figure is built. */
struct place {
    size_t node;
    size_t ply;
    size_t extra; /* the actions of `then` that are on the board */
    gk_move next; /* the action that is to be shown before it is played, or 0 */
};

static size_t count_undos(gk_board *board)
{
    size_t count = 0;
    while (gk_board_undo(board))
        count++;
    return count;
}

static gk_status play_on(gk_diagram *diagram, size_t node, gk_text *why)
{
    const gk_status status = outline_seek(&diagram->outline, node);
    return status == GK_OK && diagram->then.size
               ? gk_board_play(diagram->outline.board, diagram->then.data, why)
               : status;
}

static gk_status go_to(gk_diagram *diagram, struct place *place, gk_text *why)
{
    struct outline *outline = &diagram->outline;
    gk_status status = play_on(diagram, place->node, why);
    place->ply = outline->nodes[place->node].ply;
    if (status == GK_OK && diagram->then.size) {
        place->extra = count_undos(outline->board) - place->ply;
        place->ply += place->extra;
        status = play_on(diagram, place->node, why);
    }
    if (status != GK_OK || diagram->show != SHOW_NEXT)
        return status;
    const size_t next = outline_next_move(outline, place->node);
    if (place->extra) {
        place->next = gk_board_undo(outline->board);
        place->ply--;
    } else if (next != NONE) {
        place->next = gk_item_move(outline->record, outline->nodes[next].move);
    }
    return GK_OK;
}

/* Names an action that is legal on the board, which stands at `ply`. */
static void name_action(const gk_diagram *diagram, struct figure *figure, gk_move move, size_t ply)
{
    const gk_board *board = diagram->outline.board;
    if (figure->lined) {
        text_format(&figure->action, "%zu. ", ply + 1);
    } else {
        gk_text position = {0};
        gk_board_position(board, &position);
        const char *number = strrchr(text_string(&position), ' ');
        text_format(&figure->action, "%s%s ", number ? number + 1 : "",
                    gk_board_turn(board) == GK_WHITE ? "." : "...");
        figure->failed |= position.failed;
        text_release(&position);
    }
    figure->failed |=
        gk_board_spell(board, move, diagram->spelling, &figure->action) == GK_ERROR_MEMORY;
}

/* Names the action to show, or else the last one, and draws it if `drawn`. The board ends up as it
 * was, but for any stones that were set up after the last action. */
static void add_action(const gk_diagram *diagram, struct figure *figure, const struct place *place,
                       bool drawn)
{
    gk_board *board = diagram->outline.board;
    const gk_move move = place->next ? place->next : gk_board_undo(board);
    if (!move)
        return;
    figure->played = !place->next;
    name_action(diagram, figure, move, place->ply - figure->played);
    if (drawn && (place->next || diagram->show != SHOW_NEXT))
        figure_add_action(figure, board, move);
    if (figure->played)
        figure->failed |= gk_board_move(board, move) != GK_OK;
}

static gk_status add_annotations(gk_diagram *diagram, struct figure *figure,
                                 const struct place *place, gk_text *why)
{
    gk_board *board = diagram->outline.board;
    /* A comment that follows at the same ply does not take the marks away. */
    const struct node *nodes = diagram->outline.nodes;
    size_t marked = place->node;
    while (marked && nodes[marked].move == NONE &&
           !(nodes[marked].flags & (NODE_BREAK | NODE_DIAGRAM | NODE_OPENS)) &&
           !node_has_markup(&diagram->outline, marked))
        marked = nodes[marked].parent;
    if (!place->extra && marked != place->node)
        figure_add_markup(figure, &diagram->outline, marked, &diagram->warnings);
    if (!place->extra)
        figure_add_markup(figure, &diagram->outline, place->node, &diagram->warnings);
    const char *arrows = text_string(&diagram->arrows), *marks = text_string(&diagram->marks);
    if (!figure_add_arrows(figure, board, arrows, diagram->arrows.size))
        return text_fail(why, GK_ERROR_ARGUMENT,
                         "arrow takes two cells of this board, such as %s1%s2, not '%s'",
                         figure->column_names[0], figure->column_names[1], arrows);
    if (!figure_add_marks(figure, board, marks, diagram->marks.size))
        return text_fail(why, GK_ERROR_ARGUMENT, "mark takes cells from %s1 to %s%d, not '%s'",
                         figure->column_names[0], figure->column_names[figure->columns - 1],
                         figure->rows, marks);
    if (!diagram->options.size)
        return GK_OK;
    const char *game = diagram->game.size ? diagram->game.data : NULL;
    return figure_add_options(figure, board, game, diagram->options.data, why);
}

static void add_caption(gk_diagram *diagram, struct figure *figure, const struct place *place)
{
    gk_text asked = {0};
    if (!diagram->captioned && !place->extra)
        find_caption(&diagram->outline, place->node, &asked);
    figure_set_caption(figure, text_string(diagram->captioned ? &diagram->caption : &asked),
                       diagram->outline.record, place->ply);
    figure->failed |= asked.failed;
    text_release(&asked);
}

static unsigned terminal_flags(const gk_diagram *diagram)
{
    return (diagram->ascii ? GK_SHOW_ASCII : 0U) | (diagram->style.flip ? GK_SHOW_FLIP : 0U) |
           (diagram->style.bare ? GK_SHOW_BARE : 0U) | (diagram->color ? GK_SHOW_COLOR : 0U);
}

/* For a terminal, `plain` gets the board as libgounki shows it. */
static gk_status build_figure(gk_diagram *diagram, struct stop stop, struct figure *figure,
                              gk_text *plain, gk_text *why)
{
    gk_board *board = diagram->outline.board;
    struct place place = {.node = stop.node};
    gk_status status = go_to(diagram, &place, why);
    if (status == GK_OK)
        status = figure_take(figure, board);
    if (status == GK_OK && diagram->to == TO_TEXT)
        status = gk_board_show(board, terminal_flags(diagram), plain);
    if (status == GK_OK)
        status = add_annotations(diagram, figure, &place, why);
    if (status != GK_OK)
        return status;
    const bool crop_last = same_word(text_string(&diagram->crop), "auto");
    if (diagram->crop.size && !crop_last)
        status = figure_crop(figure, board, diagram->crop.data, why);
    const bool by_default = !diagram->options.size && !stop.first;
    add_action(diagram, figure, &place,
               diagram->show == SHOW_DEFAULT ? by_default : diagram->show != SHOW_NONE);
    add_caption(diagram, figure, &place);
    if (crop_last)
        figure->view = figure_whole(figure);
    if (stop.first)
        figure_number(figure, board, place.ply, stop.first, stop.last);
    if (crop_last)
        status = figure_crop(figure, board, diagram->crop.data, why);
    return status == GK_OK ? figure_status(figure) : status;
}

static gk_status render_scene(gk_diagram *diagram, const struct figure *figure, gk_text *out,
                              gk_text *why)
{
    const enum picture_format to = diagram->to;
    const struct style style = style_for(&diagram->style, to != TO_SVG && to != TO_PNG);
    const double width = diagram->width > 0 ? diagram->width : figure_natural_width(figure, &style);
    const bool one_bit = to == TO_PNG && style.theme->inks == INKS_BLACK;
    struct scene *scene = &diagram->scene;
    if (scene_lay_out(scene, figure, &style, width, one_bit ? diagram->dpi : 0) != GK_OK ||
        scene_add_caption(scene, figure, &style) != GK_OK)
        return GK_ERROR_MEMORY;
    if (to == TO_SVG) {
        render_svg(scene, figure, &style, out);
        return GK_OK;
    }
    if (to == TO_TIKZ) {
        const size_t start = out->size;
        render_tikz(scene, &style, diagram->standalone, out);
        tex_check_letters(out, start, &diagram->warnings);
        return GK_OK;
    }
    if (!diagram->fonts)
        diagram->fonts = fonts_new(&style, &diagram->warnings);
    if (!diagram->fonts)
        return GK_ERROR_MEMORY;
    if (to == TO_PNG)
        return render_png(scene, style.theme->inks, diagram->dpi, diagram->fonts, out, why);
    return to == TO_PDF ? render_pdf(scene, figure, style.theme->inks, diagram->fonts, out, why)
                        : render_eps(scene, diagram->fonts, out, why);
}

gk_status gk_diagram_next(gk_diagram *diagram, gk_text *out, gk_text *why)
{
    if (diagram->drawn == diagram->stop_count)
        return GK_END;
    const size_t start = out->size;
    struct figure figure = {0};
    gk_status status = build_figure(diagram, diagram->stops[diagram->drawn++], &figure, out, why);
    if (status == GK_OK && diagram->to != TO_TEXT) {
        status = render_scene(diagram, &figure, out, why);
    } else if (status == GK_OK) {
        if (terminal_needs_grid(&figure)) {
            text_cut(out, start);
            terminal_grid(&figure, terminal_flags(diagram), out);
        }
        terminal_words(&figure, out);
    }
    figure_release(&figure);
    return settle_output(out, start, status);
}
