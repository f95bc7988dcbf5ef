/* Breaks a game of stones into numbered figures, which between them show every move. */
#include "base/chars.h"
#include "book/games/game_figures.h"

#include <stdlib.h>

enum { MOVES_A_FIGURE = 50, FEWEST_IN_A_FIGURE = 15 };

/* The nodes of one figure. */
struct figure_span {
    size_t start, last, moves;
    bool chosen; /* the option `figures` chose its end, so nothing else ends it */
};

size_t stone_number(const struct figure_plan *plan, size_t node)
{
    const size_t own = plan->outline->nodes[node].number, shift = plan->infos[node].shift;
    return own > shift ? own - shift : own;
}

void name_stone(const struct figure_plan *plan, size_t node, gk_text *out)
{
    const struct language *language = plan->book->document.language;
    const gk_side side = plan->outline->nodes[node].side;
    SAY(language, out, "stone-move", GAP("side", language_side(language, side)),
        GAP_NUMBER("number", stone_number(plan, node)));
}

bool needs_figure(struct outline *outline, size_t at)
{
    const struct node *node = &outline->nodes[at];
    if (node->flags & NODE_FIGURE)
        return false;
    return node->flags & NODE_DIAGRAM ||
           ((node->flags & NODE_PROSE || node->move == NONE) && node_has_commands(outline, at));
}

static bool ends_figure(struct figure_plan *plan, size_t node)
{
    return needs_figure(plan->outline, node) &&
           (plan->outline->nodes[node].flags & NODE_DIAGRAM || has_own_marks(plan, node));
}

/* Whether the node after this one has numbers that start again or, with `at_set_up`, sets stones
 * up. */
static bool next_restarts(const struct figure_plan *plan, size_t node, bool at_set_up)
{
    const size_t next = plan->outline->nodes[node].next;
    const struct node *after = &plan->outline->nodes[next];
    return (after->move != NONE && plan->infos[next].shift != plan->infos[node].shift) ||
           (at_set_up && after->flags & NODE_BREAK);
}

/* Whether a figure that started after this node would end with only a few moves. */
static bool few_moves_follow(struct figure_plan *plan, size_t node)
{
    const struct node *nodes = plan->outline->nodes;
    for (size_t moves = 0; moves < FEWEST_IN_A_FIGURE; moves += nodes[node].move != NONE) {
        if (nodes[node].next == NONE || ends_figure(plan, node) || next_restarts(plan, node, true))
            return true;
        node = nodes[node].next;
    }
    return false;
}

/* The main line is divided at each multiple of 50, unless that would make a figure of a few moves.
 */
static bool is_full(struct figure_plan *plan, struct figure_span span)
{
    const struct node *node = &plan->outline->nodes[span.last];
    if (span.chosen)
        return figure_ends_at(plan->book, node->ply);
    if (node->depth)
        return span.moves >= MOVES_A_FIGURE;
    if (plan->book->every)
        return node->ply % plan->book->every == 0;
    return node->ply % MOVES_A_FIGURE == 0 && span.moves >= FEWEST_IN_A_FIGURE &&
           (span.moves > MOVES_A_FIGURE || !few_moves_follow(plan, span.last));
}

static struct figure_span find_span(struct figure_plan *plan, size_t start)
{
    const struct node *nodes = plan->outline->nodes;
    const struct figure_ends *ends = &plan->book->figure_ends;
    struct figure_span span = {.start = start,
                               .chosen = !nodes[start].depth && !plan->puzzle && ends->count &&
                                         ends->plies[ends->count - 1] >= nodes[start].ply};
    for (size_t node = start;; node = nodes[node].next) {
        const size_t next = nodes[node].next;
        plan->infos[node].passed = true;
        span.moves += nodes[node].move != NONE;
        span.last = node;
        if (next == NONE || (!span.chosen && ends_figure(plan, node)))
            return span;
        if (span.moves && (next_restarts(plan, node, !span.chosen) ||
                           (nodes[next].move != NONE && is_full(plan, span))))
            return span;
    }
}

/* Numbers a variation as the annotator did, or else like the line that it branches from. */
static void number_line(struct figure_plan *plan, size_t opening)
{
    const struct node *nodes = plan->outline->nodes;
    size_t shift = find_shift(plan, opening);
    if (shift == NONE) {
        const size_t parent = nodes[opening].parent, played = nodes[parent].next;
        shift = plan->infos[played == NONE ? parent : played].shift;
    }
    for (size_t node = opening; node != NONE; node = nodes[node].next)
        plan->infos[node].shift = shift;
    follow_renumbering(plan, opening);
}

/* The move that a variation is played in place of, or NONE. */
static size_t replaced_move(const struct outline *outline, size_t start)
{
    const struct node *node = &outline->nodes[start];
    return node->flags & NODE_OPENS ? outline_next_move(outline, node->parent) : NONE;
}

const char *with_move_range(struct document *document, const char *name, size_t first, size_t last)
{
    return first == last ? document_format(document, "%s (%zu)", name, first)
                         : document_format(document, "%s (%zu" EN_DASH "%zu)", name, first, last);
}

/* Returns the next number for a figure of the main line or of a variation; `key` names the phrase
 * of its label. An article numbers its own figures and those of all its games together. */
static size_t next_number(struct figure_plan *plan, const char *key, size_t *own_count)
{
    struct document *document = &plan->book->document;
    ++*own_count;
    return plan->book->article
               ? ++*document_series(document, language_word(document->language, key))
               : *own_count;
}

static const char *name_figure(struct figure_plan *plan, struct figure_span span)
{
    const struct node *nodes = plan->outline->nodes;
    struct document *document = &plan->book->document;
    const struct language *language = document->language;
    const size_t start = span.start;
    gk_text series = {0};
    if (nodes[start].depth) {
        const bool continued = plan->infos[start].variation;
        const size_t number = continued ? plan->infos[start].variation
                                        : next_number(plan, "variation", &plan->variations);
        for (size_t node = start; !continued && node != NONE; node = nodes[node].next)
            plan->infos[node].variation = number;
        SAY(language, &series, continued ? "variation-continued" : "variation",
            GAP_NUMBER("number", number));
    } else if (plan->puzzle && !plan->figures && nodes[span.last].next == NONE) {
        text_put(&series, language_word(language, "solution"));
    } else {
        SAY(language, &series, "figure",
            GAP_NUMBER("number", next_number(plan, "figure", &plan->figures)));
    }
    const char *name = document_take(document, &series);
    if (!span.moves)
        return name;
    const size_t first =
        nodes[start].move == NONE ? outline_next_move(plan->outline, start) : start;
    /* On the main line, the range has the game's numbers even if the stones have others. */
    if (!nodes[start].depth)
        return with_move_range(document, name, nodes[first].number, nodes[span.last].number);
    return with_move_range(document, name, stone_number(plan, first),
                           stone_number(plan, span.last));
}

/* Where the numbers do not tell it, the caption says which move a variation replaces. */
static void caption_figure(struct figure_plan *plan, struct figure_span span, struct figure *figure)
{
    const struct node *nodes = plan->outline->nodes;
    const size_t replaced = span.moves ? replaced_move(plan->outline, span.start) : NONE;
    const char *name = name_figure(plan, span);
    gk_text stone = {0};
    const struct node_info *other = replaced == NONE ? NULL : &plan->infos[replaced];
    if (other && (other->variation || plan->infos[span.start].shift != other->shift)) {
        name_stone(plan, replaced, &stone);
        SAY(figure->language, &figure->caption,
            other->variation ? "instead-of-variation" : "instead-of", GAP("figure", name),
            GAP("move", text_string(&stone)), GAP_NUMBER("number", other->variation));
    } else {
        text_put(&figure->caption, name);
    }
    for (size_t node = span.start; node != nodes[span.last].next; node = nodes[node].next)
        if (nodes[node].flags & (NODE_DIAGRAM | NODE_BREAK) && !(nodes[node].flags & NODE_FIGURE))
            add_asked_caption(plan->outline, node, figure);
    plan->name_size = starts_with(text_string(&figure->caption), name) ? strlen(name) : 0;
    figure->failed |= text_release(&stone);
}

/* Adds the points that the comments name, such as Q16. */
static void add_named_points(struct outline *outline, size_t node, struct region *extent)
{
    for (const gk_note *note = NULL; next_comment(outline, node, &note);) {
        const char *const comment = note->text;
        for (const char *at = comment; *at; at++) {
            int x, y;
            const bool starts =
                is_letter(*at) && is_digit(at[1]) && (at == comment || !is_alnum(at[-1]));
            const char *end = starts ? gk_board_find_cell(outline->board, at, &x, &y) : NULL;
            if (end && !is_alnum(*end))
                region_add(extent, x, y);
        }
    }
}

static void crop_variation(struct figure_plan *plan, struct figure_span span, struct figure *figure)
{
    const struct node *nodes = plan->outline->nodes;
    struct region extent = NO_REGION;
    for (size_t node = span.start; node != nodes[span.last].next; node = nodes[node].next) {
        if (nodes[node].flags & NODE_BREAK)
            return;
        if (plan->infos[node].x >= 0)
            region_add(&extent, plan->infos[node].x, plan->infos[node].y);
        add_named_points(plan->outline, node, &extent);
    }
    crop_to_subject(figure, extent);
}

static void number_stones(const struct figure_plan *plan, struct figure_span span,
                          struct figure *figure)
{
    const struct node *nodes = plan->outline->nodes;
    const size_t ply = nodes[span.last].ply;
    size_t *numbers = calloc(span.moves + 1, sizeof *numbers), count = 0;
    figure->failed |= !numbers;
    for (size_t node = span.start; numbers && count < span.moves; node = nodes[node].next)
        if (nodes[node].move != NONE)
            numbers[count++] = stone_number(plan, node);
    if (count)
        figure_number_stones(figure, plan->outline->board,
                             &(struct numbering){ply, ply - count + 1, ply, numbers, 0});
    free(numbers);
}

gk_status numbered_at(struct figure_plan *plan, size_t start, struct figure *figure)
{
    struct outline *outline = plan->outline;
    const struct node *first = &outline->nodes[start];
    /* A comment before the first move goes before the first figure, unless stones are set up or
     * marked there. The position of a puzzle has already been drawn in its grid. */
    const bool introduces = !start && !shows_start(outline) && !(first->flags & NODE_BREAK) &&
                            !needs_figure(outline, start);
    const bool posed =
        plan->puzzle && !first->depth && start <= outline_last_before_move(outline, 0);
    if (!start && !plan->book->figure_ends.count)
        follow_renumbering(plan, 0);
    if (plan->infos[start].passed || introduces || posed)
        return GK_END;
    if (first->flags & NODE_OPENS)
        number_line(plan, start);
    const struct figure_span span = find_span(plan, start);
    const struct node *end = &outline->nodes[span.last];
    const bool sets_up = (first->flags | end->flags) & NODE_BREAK;
    /* A variation of one move needs no figure, unless its text would stand under another
     * variation's figure. */
    const bool lone = end->depth && !plan->infos[start].variation &&
                      (plan->in_brackets || !plan->after_variation);
    if (span.moves <= (lone ? 1 : 0) && start && !sets_up && !needs_figure(outline, span.last))
        return GK_END;
    gk_status status = marked_figure(plan->book, outline, span.last, figure);
    if (status == GK_OK)
        status = gather_marks(plan, start, span.last, !span.chosen, figure);
    if (status != GK_OK)
        return status;
    for (size_t node = start; node != end->next; node = outline->nodes[node].next)
        plan->infos[node].drawn = true;
    plan->infos[span.last].last = true;
    plan->shows_end |= !span.moves && !end->depth && end->next == NONE;
    caption_figure(plan, span, figure);
    figure_settle_labels(figure);
    number_stones(plan, span, figure);
    crop_to_play(figure, plan->extent);
    if (end->depth && span.moves && figure_is_whole(figure))
        crop_variation(plan, span, figure);
    return figure_status(figure);
}
