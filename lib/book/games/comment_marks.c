/* The annotator's labels and marks, where one numbered figure serves several comments. */
#include "base/chars.h"
#include "book/games/game_figures.h"
#include "draw/figure/figure_words.h"

#include <stdlib.h>

/* Whether the words of a node's comments hold this number. */
static bool mentions(const struct figure_plan *plan, size_t node, size_t number)
{
    const struct outline *outline = plan->outline;
    gk_text words = {0};
    bool found = false;
    for (const gk_note *note = NULL; next_comment(outline, node, &note);)
        gk_comment_prose(note->text, &words);
    for (const char *at = text_string(&words); *at && !found;) {
        uint32_t read = 0;
        const char *end = scan_number(at, &read);
        found = end > at && read == number;
        at = end > at ? end : at + 1;
    }
    plan->book->document.failed |= text_release(&words);
    return found;
}

/* If a label only repeats the number of a move on its point, with or without the hundreds, gives
 * that move's node, which is `node` or an earlier one. Otherwise it gives NONE. On the main line, a
 * wrong number among right ones counts as the annotator's typing mistake, unless the comment uses
 * that number. */
static size_t numbered_move(const struct figure_plan *plan, size_t node, const char *label, int x,
                            int y)
{
    const struct node *nodes = plan->outline->nodes;
    size_t latest = NONE;
    uint32_t number = 0;
    if (!label || !parse_number(label, &number))
        return NONE;
    for (size_t at = node; at != NONE; at = nodes[at].parent) {
        if (plan->infos[at].x != x || plan->infos[at].y != y)
            continue;
        if (stone_number(plan, at) == number || stone_number(plan, at) % 100 == number)
            return at;
        latest = latest == NONE ? at : latest;
    }
    const bool slip = latest != NONE && !nodes[node].depth && !plan->infos[latest].drawn &&
                      nodes[node].flags & NODE_PROSE && plan->infos[node].repeats &&
                      !mentions(plan, node, number);
    return slip ? latest : NONE;
}

/* Fills a zeroed figure with a node's markup, and tells whether it has any. */
static bool take_marks(struct figure_plan *plan, size_t node, struct figure *marks)
{
    if (!node_has_commands(plan->outline, node))
        return false;
    const gk_status status = marked_figure(plan->book, plan->outline, node, marks);
    plan->book->document.failed |= status != GK_OK;
    for (int y = 0; status == GK_OK && y < marks->rows; y++)
        for (int x = 0; x < marks->columns; x++)
            if (numbered_move(plan, node, figure_spot(marks, x, y)->label, x, y) != NONE)
                plan->infos[node].repeats = true;
    return status == GK_OK;
}

/* The number that the annotator's label gives to the stone of a move, or 0. `last` is the node
 * whose comment has the labels. The label does not count if the stone has been captured or its
 * point played on again. */
static size_t label_on(const struct figure_plan *plan, const struct figure *marks, size_t move,
                       size_t last)
{
    const struct node *nodes = plan->outline->nodes;
    const struct node_info *stone = &plan->infos[move];
    const struct spot *spot = stone->x < 0 ? NULL : figure_spot(marks, stone->x, stone->y);
    uint32_t number = 0;
    if (!spot || !spot->label || !parse_number(spot->label, &number) ||
        number > nodes[move].number || spot->owner != nodes[move].side)
        return 0;
    for (size_t later = last; later != move; later = nodes[later].parent)
        if (plan->infos[later].x == stone->x && plan->infos[later].y == stone->y)
            return 0;
    return number;
}

size_t find_shift(struct figure_plan *plan, size_t opening)
{
    const struct node *nodes = plan->outline->nodes;
    const size_t before = nodes[nodes[opening].parent].number;
    size_t shift = NONE;
    for (size_t node = opening; node != NONE && shift == NONE; node = nodes[node].next) {
        struct figure marks = {0};
        const bool marked = take_marks(plan, node, &marks);
        /* The first stones may have been captured, so the earliest that has a number decides. */
        for (size_t move = opening; marked && shift == NONE && move != nodes[node].next;
             move = nodes[move].next) {
            const size_t number = label_on(plan, &marks, move, node);
            if (number && number + before >= nodes[move].number)
                shift = nodes[move].number - number;
        }
        figure_release(&marks);
    }
    return shift;
}

/* Detects labels that give the last moves up to `node` other numbers than their line does. Returns
 * the first such move and sets `*shift` to the difference, or returns NONE. The labels count only
 * if the comment uses their numbers, or if they start from 1 and do more than drop the hundreds. */
static size_t renumbered_run(struct figure_plan *plan, size_t node, size_t *shift)
{
    const struct node *nodes = plan->outline->nodes;
    struct figure marks = {0};
    size_t first = NONE, count = 0;
    bool used = false, contradicted = false;
    const bool marked = take_marks(plan, node, &marks);
    for (size_t move = node; marked && move != NONE; move = nodes[move].parent) {
        const size_t number = label_on(plan, &marks, move, node), own = nodes[move].number;
        if ((move != node && nodes[move].flags & (NODE_PROSE | NODE_DIAGRAM)) ||
            (first != NONE && own <= *shift) || (number && first != NONE && own - number != *shift))
            break;
        if (number) {
            *shift = own - number;
            first = move;
            count++;
            used |= mentions(plan, node, number);
            contradicted |= mentions(plan, node, stone_number(plan, move));
        }
        if (nodes[move].flags & (NODE_OPENS | NODE_BREAK))
            break;
    }
    figure_release(&marks);
    if (first == NONE || *shift == plan->infos[first].shift)
        return NONE;
    const bool hundreds = *shift % 100 == 0, from_one = nodes[first].number == *shift + 1;
    return (hundreds ? used && !contradicted : count > 1 && (used || from_one)) ? first : NONE;
}

void follow_renumbering(struct figure_plan *plan, size_t first)
{
    const struct node *nodes = plan->outline->nodes;
    for (size_t node = first; node != NONE; node = nodes[node].next) {
        size_t shift = 0;
        const size_t start =
            nodes[node].flags & NODE_PROSE ? renumbered_run(plan, node, &shift) : NONE;
        if (start == NONE)
            continue;
        /* Earlier moves without comments are renumbered too, back to the number 1. */
        for (size_t move = node;; move = nodes[move].parent) {
            plan->infos[move].shift = shift;
            const struct node *parent = &nodes[nodes[move].parent];
            if (move <= start &&
                (move == first || parent->number <= shift || parent->flags & NODE_PROSE))
                break;
        }
    }
}

bool has_own_marks(struct figure_plan *plan, size_t node)
{
    struct figure marks = {0};
    bool own = take_marks(plan, node, &marks) && marks.arrow_count;
    for (int y = 0; !own && marks.spots && y < marks.rows; y++)
        for (int x = 0; x < marks.columns; x++) {
            const struct spot *spot = figure_spot(&marks, x, y);
            own |= spot->mark || spot->selected ||
                   (spot->label && numbered_move(plan, node, spot->label, x, y) == NONE);
        }
    figure_release(&marks);
    return own;
}

/* ---- Several comments on one figure ---- */

struct merge {
    struct figure_plan *plan;
    struct figure *figure;
    size_t *played; /* for each point, the number of the figure's first move there, or 0 */
    size_t node;    /* whose marks are being added */
    struct figure marks;
    gk_text mark_note;
};

/* Puts the number of an earlier figure's move on its stone, if the reader needs it: in a variation,
 * or where the comment mentions the number. */
static void label_earlier_move(const struct merge *merge, size_t node, size_t move,
                               struct spot *spot)
{
    struct figure_plan *plan = merge->plan;
    const struct node_info *stone = &plan->infos[move];
    const size_t number = stone_number(plan, move);
    if (merge->played[stone->y * merge->figure->columns + stone->x] || spot->label || spot->mark ||
        !(plan->outline->nodes[node].depth || mentions(plan, node, number) ||
          mentions(plan, node, number % 100)))
        return;
    spot->label = document_format(&plan->book->document, "%zu", number);
}

/* Whether the figure already uses this mark or label on some point where the current comment does
 * not. */
static bool is_taken(const struct merge *merge, const struct spot *spot)
{
    const struct figure *figure = merge->figure;
    for (int i = 0; i < figure->columns * figure->rows; i++) {
        const struct spot *shown = &figure->spots[i], *meant = &merge->marks.spots[i];
        if (spot->label ? shown->label && same(shown->label, spot->label) &&
                              !(meant->label && same(meant->label, spot->label))
                        : shown->mark == spot->mark && meant->mark != spot->mark)
            return true;
    }
    return false;
}

static void add_mark_note(struct merge *merge, const struct spot *spot, int x, int y)
{
    static const char *const names[] = {[MARK_PLAIN] = "mark-selected",
                                        [MARK_TRIANGLE] = "mark-triangle",
                                        [MARK_SQUARE] = "mark-square",
                                        [MARK_CIRCLE] = "mark-circle",
                                        [MARK_CROSS] = "mark-cross"};
    const struct figure *figure = merge->figure;
    const size_t played = merge->played[y * figure->columns + x];
    text_put(&merge->mark_note, merge->mark_note.size ? ", " : "");
    SAY(figure->language, &merge->mark_note, "note-at",
        GAP("moves",
            spot->label ? spot->label : language_word(figure->language, names[spot->mark])),
        {"place", played ? NULL : name_cell(figure, x, y).text, played});
}

static void merge_spot(struct merge *merge, int x, int y)
{
    struct figure *figure = merge->figure;
    const struct spot *spot = figure_spot(&merge->marks, x, y);
    struct spot *shown = figure_spot(figure, x, y);
    const size_t move = numbered_move(merge->plan, merge->node, spot->label, x, y);
    const bool played = merge->played[y * figure->columns + x];
    if (move != NONE) {
        label_earlier_move(merge, merge->node, move, shown);
        return;
    }
    const bool there =
        spot->label ? shown->label && same(shown->label, spot->label) : shown->mark == spot->mark;
    const bool taken = is_taken(merge, spot);
    if (there && !taken)
        return;
    if (played || shown->label || shown->mark || taken) {
        add_mark_note(merge, spot, x, y);
    } else if (spot->label) {
        shown->label = arena_copy(&figure->arena, spot->label, strlen(spot->label));
        figure->failed |= !shown->label;
        figure->has_labels = true;
    } else {
        shown->mark = spot->mark;
        shown->hue = spot->hue;
    }
}

static void merge_node(struct merge *merge, bool with_arrows)
{
    struct figure *figure = merge->figure;
    const struct figure *marks = &merge->marks;
    for (int y = marks->rows; y--;)
        for (int x = 0; x < marks->columns; x++) {
            const struct spot *spot = figure_spot(marks, x, y);
            figure_spot(figure, x, y)->selected |= spot->selected;
            if (spot->label || spot->mark)
                merge_spot(merge, x, y);
        }
    if (merge->mark_note.size || merge->mark_note.failed)
        merge->plan->infos[merge->node].mark_note =
            document_take(&merge->plan->book->document, &merge->mark_note);
    for (size_t i = 0; with_arrows && i < marks->arrow_count; i++)
        figure_add_arrow(figure, marks->arrows[i]);
}

/* Takes away the marks that the figure got from its last node: all of them, or else the labels that
 * only repeat the numbers of its moves. */
static void clear_marks(const struct merge *merge, size_t last, bool all)
{
    const struct figure *figure = merge->figure;
    for (int y = 0; y < figure->rows; y++)
        for (int x = 0; x < figure->columns; x++) {
            struct spot *spot = figure_spot(figure, x, y);
            const size_t move = numbered_move(merge->plan, last, spot->label, x, y);
            if (all || move != NONE)
                spot->label = NULL;
            if (!all && move != NONE)
                label_earlier_move(merge, last, move, spot);
            if (all)
                spot->mark = MARK_NONE;
        }
}

gk_status gather_marks(struct figure_plan *plan, size_t start, size_t last, bool last_wins,
                       struct figure *figure)
{
    const struct node *nodes = plan->outline->nodes;
    struct merge merge = {
        .plan = plan,
        .figure = figure,
        .played = calloc((size_t)figure->columns * (size_t)figure->rows, sizeof *merge.played)};
    if (!merge.played)
        return GK_ERROR_MEMORY;
    for (size_t node = last; node != nodes[start].parent; node = nodes[node].parent)
        if (plan->infos[node].x >= 0)
            merge.played[plan->infos[node].y * figure->columns + plan->infos[node].x] =
                stone_number(plan, node);
    clear_marks(&merge, last, !last_wins);
    for (size_t node = start; node != (last_wins ? last : nodes[last].next);
         node = nodes[node].next) {
        merge.node = node;
        if ((node == last || (nodes[node].flags & (NODE_PROSE | NODE_DIAGRAM) &&
                              !(nodes[node].flags & NODE_FIGURE))) &&
            take_marks(plan, node, &merge.marks))
            merge_node(&merge, node != last);
        figure_release(&merge.marks);
    }
    free(merge.played);
    return outline_seek(plan->outline, last);
}
