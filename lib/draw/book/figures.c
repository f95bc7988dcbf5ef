/* Decides which figures a chapter has, and builds them. Pieces that move get a diagram where one is
 * asked for. Stones get numbered figures that between them show every move. */
#include "draw/book/figures.h"

#include "base/chars.h"
#include "draw/figure/words.h"

#include <stdlib.h>

enum { MOVES_A_FIGURE = 50, FEWEST_IN_LAST_FIGURE = 15, MARGIN = 2, VARIATION_MARGIN = 3 };

static gk_status take_node(struct outline *outline, size_t node, struct figure *figure)
{
    const gk_status status = outline_seek(outline, node);
    return status == GK_OK ? figure_take(figure, outline->board) : status;
}

gk_status plan_figures(struct figure_plan *plan, gk_book *book, struct outline *outline)
{
    *plan = (struct figure_plan){.book = book, .outline = outline, .extent = NO_REGION};
    if (!gk_board_has_lines(outline->board))
        return GK_OK;
    plan->covered = calloc(outline->count, sizeof *plan->covered);
    gk_status status = plan->covered ? GK_OK : GK_ERROR_MEMORY;
    for (size_t node = 0; status == GK_OK && node < outline->count; node++) {
        struct figure figure = {0};
        if (!node || outline->nodes[node].flags & NODE_BREAK) {
            status = take_node(outline, node, &figure);
            if (status == GK_OK)
                figure_extent(&figure, true, &plan->extent);
        }
        if (status == GK_OK && outline->nodes[node].move != NONE)
            status = outline_seek(outline, node);
        if (status == GK_OK && outline->nodes[node].move != NONE) {
            figure_add_action(&figure, outline->board, gk_board_undo(outline->board));
            if (figure.step_count)
                region_add(&plan->extent, figure.steps[0].x, figure.steps[0].y);
            status = figure_status(&figure);
        }
        figure_release(&figure);
    }
    return status;
}

void crop_to_play(struct figure *figure, struct region extent)
{
    if (!figure->lined || !figure_is_whole(figure))
        return;
    figure_extent(figure, true, &extent);
    figure_crop_around(figure, extent, MARGIN);
    const struct region view = figure->view;
    if (4 * (view.right - view.left + 1) * (view.top - view.bottom + 1) >
        3 * figure->columns * figure->rows)
        figure->view = figure_whole(figure);
}

static gk_status marked_figure(gk_book *book, struct outline *outline, size_t node,
                               struct figure *figure)
{
    const gk_status status = take_node(outline, node, figure);
    if (status != GK_OK)
        return status;
    figure_add_markup(figure, outline, node, &book->warnings);
    if (outline->nodes[node].move != NONE)
        name_move(outline, outline->nodes[node].move, book->spelling, &figure->action);
    figure->played = true;
    return figure_status(figure);
}

gk_status node_figure(gk_book *book, struct outline *outline, size_t node, struct figure *figure)
{
    const gk_status status = marked_figure(book, outline, node, figure);
    if (status == GK_OK && outline->nodes[node].move != NONE)
        figure_add_action(figure, outline->board, gk_board_undo(outline->board));
    return status == GK_OK ? figure_status(figure) : status;
}

/* Appends the caption that the node asks for, after `joint`, and tells whether there was one. */
static bool add_asked_caption(struct outline *outline, size_t node, const char *joint,
                              struct figure *figure)
{
    gk_text asked = {0};
    find_caption(outline, node, &asked);
    const bool found = asked.size > 0;
    text_put(&figure->caption, found ? joint : "");
    figure_set_caption(figure, text_string(&asked), outline->record, outline->nodes[node].ply);
    figure->failed |= asked.failed;
    text_release(&asked);
    return found;
}

/* ---- Pieces that move ---- */

/* Whether this is Black's half of a move whose number is a multiple of `every`. */
static bool is_due(struct outline *outline, const struct node *node, unsigned every)
{
    if (!every || node->depth || node->move == NONE ||
        gk_item_side(outline->record, node->move) != GK_BLACK)
        return false;
    uint32_t number = 0;
    text_cut(&outline->text, 0);
    gk_item_number(outline->record, node->move, &outline->text);
    scan_number(text_string(&outline->text), &number);
    return number % every == 0;
}

static gk_status diagram_at(struct figure_plan *plan, size_t at, struct figure *figure)
{
    struct outline *outline = plan->outline;
    const struct node *node = &outline->nodes[at];
    const bool set_up = !at && (gk_record_meta(outline->record, "position") || node->next == NONE);
    if (!at && plan->book->puzzles_across)
        return GK_END;
    if (!set_up && !(node->flags & NODE_DIAGRAM) && !is_due(outline, node, plan->book->every))
        return GK_END;
    const gk_status status = node_figure(plan->book, outline, at, figure);
    if (status != GK_OK || add_asked_caption(outline, at, "", figure))
        return status;
    if (figure->action.size)
        text_format(&figure->caption, "%s %s", node->depth ? "Variation, after" : "After",
                    figure->action.data);
    else if (figure->turn != GK_NOBODY)
        text_format(&figure->caption, "%s to move", side_name(figure->turn));
    return GK_OK;
}

/* ---- Stones ---- */

/* A comment that speaks of marks needs a figure that has them. */
static bool needs_own_figure(struct outline *outline, size_t node)
{
    const unsigned flags = outline->nodes[node].flags;
    return flags & NODE_DIAGRAM || (flags & NODE_PROSE && node_has_markup(outline, node));
}

static bool figure_is_full(const struct figure_plan *plan, const struct node *node, size_t moves)
{
    const unsigned every = plan->book->every;
    if (node->depth)
        return moves >= MOVES_A_FIGURE;
    if (every)
        return node->ply % every == 0;
    return node->ply % MOVES_A_FIGURE == 0 &&
           gk_record_plies(plan->outline->record) >= node->ply + FEWEST_IN_LAST_FIGURE;
}

/* Gives the last node of the figure that starts at `node`. */
static size_t cover(struct figure_plan *plan, size_t node, size_t *moves)
{
    const struct node *nodes = plan->outline->nodes;
    for (*moves = 0;; node = nodes[node].next) {
        plan->covered[node] = true;
        *moves += nodes[node].move != NONE;
        const size_t next = nodes[node].next;
        if (next == NONE || needs_own_figure(plan->outline, node))
            return node;
        if (*moves && (nodes[next].flags & NODE_BREAK ||
                       (nodes[next].move != NONE && figure_is_full(plan, &nodes[node], *moves))))
            return node;
    }
}

static void caption_range(struct figure_plan *plan, const struct node *end, size_t moves,
                          struct figure *figure)
{
    if (end->depth)
        text_format(&figure->caption, "Variation %zu", ++plan->variations);
    else
        text_format(&figure->caption, "Figure %zu", ++plan->figures);
    if (moves > 1)
        text_format(&figure->caption, " (%zu\xE2\x80\x93%zu)", end->ply - moves + 1, end->ply);
    else if (moves)
        text_format(&figure->caption, " (%zu)", end->ply);
}

static gk_status numbered_at(struct figure_plan *plan, size_t start, struct figure *figure)
{
    struct outline *outline = plan->outline;
    const struct node *first = &outline->nodes[start];
    /* An introduction goes before the first figure, unless it has stones to speak of. */
    const bool introduces = !start && first->next != NONE && !(first->flags & NODE_BREAK) &&
                            !gk_record_meta(outline->record, "position") &&
                            !needs_own_figure(outline, start);
    if (plan->covered[start] || introduces)
        return GK_END;
    size_t moves;
    const size_t last = cover(plan, start, &moves);
    const struct node *end = &outline->nodes[last];
    const bool worthwhile = moves > (end->depth ? 1 : 0) || !start || end->flags & NODE_BREAK;
    if ((!worthwhile && !needs_own_figure(outline, last)) ||
        (!start && !moves && plan->book->puzzles_across))
        return GK_END;
    const gk_status status = marked_figure(plan->book, outline, last, figure);
    if (status != GK_OK)
        return status;
    caption_range(plan, end, moves, figure);
    add_asked_caption(outline, last, ": ", figure);
    figure_number(figure, outline->board, end->ply, end->ply - moves + 1, end->ply);
    crop_to_play(figure, plan->extent);
    if (end->depth && moves && figure_is_whole(figure)) {
        struct region local = NO_REGION;
        figure_extent(figure, false, &local);
        figure_crop_around(figure, local, VARIATION_MARGIN);
    }
    return GK_OK;
}

gk_status figure_at(struct figure_plan *plan, size_t node, struct figure *figure)
{
    const gk_status status = (plan->covered ? numbered_at : diagram_at)(plan, node, figure);
    return status == GK_OK ? figure_status(figure) : status;
}

gk_status puzzle_figure(struct figure_plan *plan, struct figure *figure)
{
    struct outline *outline = plan->outline;
    const gk_status status = marked_figure(plan->book, outline, outline_settle(outline, 0), figure);
    if (status != GK_OK)
        return status;
    const size_t first = outline_next_move(outline, 0);
    if (first != NONE)
        figure->turn = gk_item_side(outline->record, outline->nodes[first].move);
    if (figure->turn != GK_NOBODY)
        text_format(&figure->caption, "%s to move", side_name(figure->turn));
    crop_to_play(figure, plan->extent);
    return figure_status(figure);
}
