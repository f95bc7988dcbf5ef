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
    plan->covers = calloc(outline->count, sizeof *plan->covers);
    gk_status status = plan->covers ? GK_OK : GK_ERROR_MEMORY;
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
    const bool goes_on = nodes[node].depth && !(nodes[node].flags & NODE_OPENS);
    const struct cover inherited =
        goes_on ? plan->covers[nodes[node].parent] : (struct cover){.shown = true};
    for (*moves = 0;; node = nodes[node].next) {
        plan->covers[node] = inherited;
        *moves += nodes[node].move != NONE;
        const size_t next = nodes[node].next;
        if (next == NONE || needs_own_figure(plan->outline, node))
            return node;
        if (*moves && (nodes[next].flags & NODE_BREAK ||
                       (nodes[next].move != NONE && figure_is_full(plan, &nodes[node], *moves))))
            return node;
    }
}

void name_variation(const struct figure_plan *plan, size_t node, gk_text *out)
{
    const size_t number = plan->covers[node].variation;
    text_format(out, "Variation %zu%s", number,
                plan->covers[plan->outline->nodes[node].parent].variation == number ? ", continued"
                                                                                    : "");
}

/* If the annotator has put a number on the first stone of a variation's figure, the others count on
 * from it. Gives how much less than their plies they then are. */
static size_t find_shift(struct outline *outline, size_t start, struct figure *figure)
{
    const size_t first =
        outline->nodes[start].move != NONE ? start : outline_next_move(outline, start);
    const gk_step *steps;
    size_t count = 0;
    uint32_t number = 0;
    gk_status status = outline_seek(outline, first);
    if (status == GK_OK)
        status = gk_board_trace(outline->board, gk_board_undo(outline->board), &steps, &count);
    figure->failed |= status == GK_ERROR_MEMORY;
    const char *const label = count ? figure_spot(figure, steps->x, steps->y)->label : NULL;
    const size_t ply = outline->nodes[first].ply;
    return label && parse_number(label, &number) && number && number < ply ? ply - number : 0;
}

/* Gives the nodes of a variation's figure their number and their shift. */
static gk_status enter_variation(struct figure_plan *plan, size_t start, size_t last, size_t moves,
                                 struct figure *figure)
{
    struct cover cover = plan->covers[start];
    const size_t shift = moves ? find_shift(plan->outline, start, figure) : 0;
    cover.variation = cover.variation ? cover.variation : ++plan->variations;
    cover.shift = shift ? shift : cover.shift;
    for (size_t node = start; node != plan->outline->nodes[last].next;
         node = plan->outline->nodes[node].next)
        plan->covers[node] = cover;
    name_variation(plan, start, &figure->caption);
    return outline_seek(plan->outline, last);
}

static gk_status numbered_at(struct figure_plan *plan, size_t start, struct figure *figure)
{
    struct outline *outline = plan->outline;
    const struct node *first = &outline->nodes[start];
    /* An introduction goes before the first figure, unless it has stones to speak of. */
    const bool introduces = !start && first->next != NONE && !(first->flags & NODE_BREAK) &&
                            !gk_record_meta(outline->record, "position") &&
                            !needs_own_figure(outline, start);
    if (plan->covers[start].shown || introduces)
        return GK_END;
    size_t moves;
    const size_t last = cover(plan, start, &moves);
    const struct node *end = &outline->nodes[last];
    const bool sets_up = (first->flags | end->flags) & NODE_BREAK;
    const bool worthwhile = moves > (end->depth ? 1 : 0) || !start || sets_up;
    if ((!worthwhile && !needs_own_figure(outline, last)) ||
        (!start && !moves && plan->book->puzzles_across))
        return GK_END;
    gk_status status = marked_figure(plan->book, outline, last, figure);
    if (status == GK_OK && end->depth)
        status = enter_variation(plan, start, last, moves, figure);
    else
        text_format(&figure->caption, "Figure %zu", ++plan->figures);
    if (status != GK_OK)
        return status;
    const size_t number = end->ply - plan->covers[last].shift;
    if (moves > 1)
        text_format(&figure->caption, " (%zu\xE2\x80\x93%zu)", number - moves + 1, number);
    else if (moves)
        text_format(&figure->caption, " (%zu)", number);
    if (!add_asked_caption(outline, last, ": ", figure) && first->flags & NODE_BREAK &&
        !(first->flags & NODE_DIAGRAM))
        add_asked_caption(outline, start, ": ", figure);
    figure_number(figure, outline->board, number, number - moves + 1, number);
    crop_to_play(figure, plan->extent);
    if (end->depth && moves && !sets_up && figure_is_whole(figure)) {
        struct region local = NO_REGION;
        figure_extent(figure, false, &local);
        figure_crop_around(figure, local, VARIATION_MARGIN);
    }
    return GK_OK;
}

gk_status figure_at(struct figure_plan *plan, size_t node, struct figure *figure)
{
    const gk_status status = (plan->covers ? numbered_at : diagram_at)(plan, node, figure);
    return status == GK_OK ? figure_status(figure) : status;
}

gk_status closing_figure(struct figure_plan *plan, struct figure *figure)
{
    size_t last = 0;
    while (plan->outline->nodes[last].next != NONE)
        last = plan->outline->nodes[last].next;
    const gk_status status = plan->covers && plan->outline->nodes[last].ply
                                 ? take_node(plan->outline, last, figure)
                                 : GK_END;
    unsigned flags = 0;
    for (int i = 0; status == GK_OK && i < figure->columns * figure->rows; i++)
        flags |= figure->spots[i].flags;
    if (!(flags & (GK_CELL_DEAD | GK_CELL_WHITE_TERRITORY | GK_CELL_BLACK_TERRITORY)))
        return status == GK_OK ? GK_END : status;
    figure->turn = GK_NOBODY;
    text_put(&figure->caption, "The count");
    return figure_status(figure);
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
