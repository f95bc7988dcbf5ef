/* Decides which figures a game has, and builds them. Pieces that move get a diagram where one is
 * asked for. Stones get numbered figures, which are in numbered_figures.c. */
#include "book/games/game_figures.h"

#include "base/chars.h"
#include "draw/figure/figure_build.h"
#include "draw/figure/figure_words.h"

#include <stdlib.h>

/* Builds the position at a node, with nothing else. */
static gk_status bare_figure(const gk_book *book, struct outline *outline, size_t node,
                             struct figure *figure)
{
    const gk_status status = outline_seek(outline, node);
    figure->language = book->document.language;
    return status == GK_OK ? figure_take(figure, outline->board) : status;
}

static gk_status find_stone(struct figure_plan *plan, size_t node)
{
    gk_board *board = plan->outline->board;
    const gk_step *steps;
    size_t count = 0;
    gk_status status = outline_seek(plan->outline, node);
    if (status == GK_OK &&
        gk_board_trace(board, gk_board_undo(board), &steps, &count) == GK_ERROR_MEMORY)
        status = GK_ERROR_MEMORY;
    if (count) {
        plan->infos[node] = (struct node_info){.x = steps->x, .y = steps->y};
        region_add(&plan->extent, steps->x, steps->y);
    }
    return status;
}

gk_status plan_figures(struct figure_plan *plan, gk_book *book, struct outline *outline)
{
    *plan = (struct figure_plan){book, outline, .puzzle = book->puzzles.across > 0,
                                 .extent = NO_REGION};
    if (!gk_board_has_lines(outline->board))
        return GK_OK;
    plan->infos = calloc(outline->count, sizeof *plan->infos);
    gk_status status = plan->infos ? GK_OK : GK_ERROR_MEMORY;
    for (size_t node = 0; status == GK_OK && node < outline->count; node++) {
        plan->infos[node].x = -1;
        if (!node || outline->nodes[node].flags & NODE_BREAK) {
            struct figure figure = {0};
            status = bare_figure(book, outline, node, &figure);
            if (status == GK_OK)
                figure_extent(&figure, true, &plan->extent);
            figure_release(&figure);
        }
        if (status == GK_OK && outline->nodes[node].move != NONE)
            status = find_stone(plan, node);
    }
    return status;
}

gk_status marked_figure(gk_book *book, struct outline *outline, size_t node, struct figure *figure)
{
    const gk_status status = bare_figure(book, outline, node, figure);
    if (status != GK_OK)
        return status;
    figure_add_commands(figure, outline, node, &book->warnings);
    if (outline->nodes[node].move != NONE)
        name_move(outline, outline->nodes[node].move, book->spelling, &figure->action);
    figure_translate_pass(figure);
    figure->played = true;
    return figure_status(figure);
}

gk_status node_figure(gk_book *book, struct outline *outline, size_t node, struct figure *figure)
{
    const gk_status status = marked_figure(book, outline, node, figure);
    figure_settle_labels(figure);
    if (status == GK_OK && outline->nodes[node].move != NONE)
        figure_add_path(figure, outline->board, gk_board_undo(outline->board), PATH_SHOWN, 0);
    return status == GK_OK ? figure_status(figure) : status;
}

bool add_asked_caption(struct outline *outline, size_t node, struct figure *figure)
{
    gk_text asked = {0}, words = {0};
    find_caption(outline, node, &asked);
    const bool found = asked.size > 0;
    expand_caption(figure, text_string(&asked), outline->record, outline->nodes[node].ply, &words);
    if (found && figure->caption.size) {
        gk_text label = figure->caption;
        figure->caption = (gk_text){0};
        SAY(figure->language, &figure->caption, "labelled", GAP("label", label.data),
            GAP("text", text_string(&words)));
        figure->failed |= text_release(&label);
    } else {
        text_join(&figure->caption, &words);
    }
    figure->failed |= text_release(&asked);
    figure->failed |= text_release(&words);
    return found;
}

void drop_caption_start(struct figure *figure, const char *rest)
{
    rest += starts_with(rest, NO_BREAK_SPACE) ? strlen(NO_BREAK_SPACE) : 0;
    rest += strspn(rest, " .:,");
    const size_t size = strlen(rest);
    memmove(figure->caption.data, rest, size);
    text_cut(&figure->caption, size);
}

bool figure_ends_at(const gk_book *book, size_t ply)
{
    for (size_t i = 0; i < book->figure_ends.count; i++)
        if (book->figure_ends.plies[i] == ply)
            return true;
    return false;
}

/* Whether an option asks for a diagram after a move: `figures` names it, or it is Black's and its
 * number is a multiple of `every`. The solution of a puzzle does not heed `every`. */
static bool is_due(const struct figure_plan *plan, const struct node *node)
{
    gk_book *book = plan->book;
    const struct outline *outline = plan->outline;
    const struct figure_ends *ends = &book->figure_ends;
    if (node->depth || node->move == NONE)
        return false;
    if (figure_ends_at(book, node->ply) ||
        (ends->count && ends->plies[ends->count - 1] > node->ply &&
         node->ply == gk_record_plies(outline->record)))
        return true;
    if (!book->every || plan->puzzle || node->side != GK_BLACK)
        return false;
    uint32_t number = 0;
    gk_text written = {0};
    gk_item_number(outline->record, node->move, &written);
    scan_number(text_string(&written), &number);
    book->document.failed |= text_release(&written);
    return number % book->every == 0;
}

/* The figure that a node's [%figure ...] asks for, with its caption; or else its position. */
static gk_status build_diagram(const struct figure_plan *plan, size_t node, struct figure *figure)
{
    if (!(plan->outline->nodes[node].flags & NODE_FIGURE))
        return node_figure(plan->book, plan->outline, node, figure);
    return figure_build(&(struct figure_request){plan->outline, node, &plan->book->warnings,
                                                 .language = plan->book->document.language,
                                                 .spelling = plan->book->spelling},
                        figure, NULL);
}

bool shows_start(const struct outline *outline)
{
    return gk_record_meta(outline->record, "position") ||
           (outline->nodes->next == NONE && same(gk_record_result(outline->record), "*"));
}

gk_status diagram_at(struct figure_plan *plan, size_t at, struct figure *figure)
{
    struct outline *outline = plan->outline;
    const struct node *node = &outline->nodes[at];
    const struct language *language = plan->book->document.language;
    const bool commanded = node->flags & NODE_FIGURE;
    const bool set_up = !at && shows_start(outline);
    const bool wanted = set_up || node->flags & NODE_DIAGRAM || is_due(plan, node);
    if ((plan->puzzle && at == outline_last_before_move(outline, 0)) ||
        !(plan->infos ? commanded : wanted))
        return GK_END;
    const gk_status status = build_diagram(plan, at, figure);
    if (status != GK_OK || figure->kind != FIGURE_BOARD || figure->caption.size)
        return status;
    if (add_asked_caption(outline, at, figure) || figure->named.size)
        return figure_status(figure);
    if (figure->action.size && figure->played)
        SAY(language, &figure->caption, node->depth ? "variation-after" : "after",
            GAP("move", figure->action.data));
    else if (figure->turn != GK_NOBODY)
        SAY(language, &figure->caption, "to-move",
            GAP("side", language_side(language, figure->turn)));
    return figure_status(figure);
}

gk_status closing_figure(struct figure_plan *plan, struct figure *figure)
{
    const size_t last = outline_follow(plan->outline, 0, TO_THE_END);
    const gk_status status = plan->infos && plan->outline->nodes[last].ply && !plan->shows_end
                                 ? bare_figure(plan->book, plan->outline, last, figure)
                                 : GK_END;
    unsigned flags = 0;
    for (int i = 0; status == GK_OK && i < figure->columns * figure->rows; i++)
        flags |= figure->spots[i].flags;
    if (!(flags & (GK_CELL_DEAD | GK_CELL_WHITE_TERRITORY | GK_CELL_BLACK_TERRITORY)))
        return status == GK_OK ? GK_END : status;
    figure->turn = GK_NOBODY;
    text_put(&figure->caption, language_word(figure->language, "the-count"));
    return figure_status(figure);
}

gk_status puzzle_figure(struct figure_plan *plan, struct figure *figure)
{
    struct outline *outline = plan->outline;
    const size_t posed = outline_last_before_move(outline, 0);
    const gk_status status = build_diagram(plan, posed, figure);
    if (status != GK_OK || outline->nodes[posed].flags & NODE_FIGURE)
        return status;
    add_asked_caption(outline, posed, figure);
    const size_t first = outline_next_move(outline, 0);
    if (first != NONE)
        figure->turn = outline->nodes[first].side;
    crop_to_play(figure, plan->extent);
    return figure_status(figure);
}
