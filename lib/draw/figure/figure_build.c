/* Goes to a figure's position, and adds to it what each option asks for. */
#include "draw/figure/figure_build.h"

#include "base/chars.h"
#include "draw/figure/figure_words.h"

#include <stdlib.h>

/* A figure that is being built, and where its board stands. */
struct figure_work {
    const struct figure_request *request;
    const struct figure_options *options;
    struct outline *outline;
    struct figure *figure;
    size_t ply;
    size_t then_plies; /* how many actions of the option `then` have been played */
    gk_move next;      /* the action that is to be shown before it is played, or 0 */
    struct ply_range numbers;
    gk_text *why;
};

static bool has_option(const struct figure_work *work, enum figure_option option)
{
    return option_given(work->options, option);
}

static bool is_on(const struct figure_work *work, enum figure_option option)
{
    return work->options->values[option].number != 0;
}

static bool shows(const struct figure_work *work, enum shown_action shown)
{
    return has_option(work, OPTION_SHOW) && work->options->values[OPTION_SHOW].number == shown;
}

static gk_status play_on(struct outline *outline, size_t node, const char *then, gk_text *why)
{
    const gk_status status = outline_seek(outline, node);
    return status == GK_OK && *then ? gk_board_play(outline->board, then, why) : status;
}

gk_status count_played_on(struct outline *outline, size_t node, const char *then, size_t *count,
                          gk_text *why)
{
    *count = 0;
    if (!*then)
        return GK_OK;
    const gk_status status = play_on(outline, node, then, why);
    while (status == GK_OK && gk_board_undo(outline->board))
        ++*count;
    *count -= status == GK_OK ? outline->nodes[node].ply : 0;
    return status;
}

static gk_status seek_position(struct figure_work *work)
{
    struct outline *outline = work->outline;
    const size_t node = work->request->node;
    const char *const then = option_text(work->options, OPTION_THEN);
    gk_status status = count_played_on(outline, node, then, &work->then_plies, work->why);
    if (status == GK_OK)
        status = play_on(outline, node, then, work->why);
    gk_move held = 0;
    for (size_t i = 0; status == GK_OK && i < work->request->held_back; i++, work->then_plies--)
        held = gk_board_undo(outline->board);
    work->ply = outline->nodes[node].ply + work->then_plies;
    if (status != GK_OK || !shows(work, SHOW_NEXT))
        return status;
    const size_t next = outline_next_move(outline, node);
    if (held) {
        work->next = held;
    } else if (work->then_plies) {
        work->next = gk_board_undo(outline->board);
        work->ply--;
    } else if (next != NONE) {
        work->next = gk_item_move(outline->record, outline->nodes[next].move);
    }
    return GK_OK;
}

static gk_status choose_numbers(struct figure_work *work)
{
    const char *list = option_text(work->options, OPTION_NUMBERS);
    work->numbers = work->request->numbers;
    if (work->numbers.first || !*list)
        return GK_OK;
    const gk_status status =
        next_ply_range(&list, work->outline->record, &work->numbers, work->why);
    return status == GK_OK && *list
               ? text_fail(work->why, GK_ERROR_ARGUMENT, "at one ply, numbers takes one range")
               : status;
}

/* Names an action that is legal on the board. */
static void name_action(const struct figure_work *work, gk_move move)
{
    const gk_board *board = work->outline->board;
    struct figure *figure = work->figure;
    if (figure->lined) {
        const struct node *node = &work->outline->nodes[work->request->node];
        text_format(&figure->action, "%zu. ",
                    node->number + work->ply - node->ply + !figure->played);
    } else {
        gk_text position = {0};
        gk_board_position(board, &position);
        const char *number = strchr(text_string(&position), ' ');
        number = number ? number + strlen(" w ") : "";
        text_format(&figure->action, "%.*s%s ", (int)strcspn(number, " "), number,
                    gk_board_turn(board) == GK_WHITE ? "." : "...");
        figure->failed |= text_release(&position);
    }
    figure->failed |=
        gk_board_spell(board, move, work->request->spelling, &figure->action) == GK_ERROR_MEMORY;
    figure_translate_pass(figure);
}

static bool has_own_paths(const struct figure_work *work)
{
    return has_option(work, OPTION_OPTIONS) || has_option(work, OPTION_DEPLOYMENTS) ||
           has_option(work, OPTION_ACTIONS) || work->numbers.first;
}

/* Names the next action if it is to be shown, or else the last action, and adds its path if the
 * options ask for it. The board ends as it began, except that stones set up after the last action
 * are gone. */
static void add_action(const struct figure_work *work)
{
    gk_board *board = work->outline->board;
    const gk_move move = work->next ? work->next : gk_board_undo(board);
    if (!move)
        return;
    work->figure->played = !work->next;
    name_action(work, move);
    if (work->next ||
        (has_option(work, OPTION_SHOW) ? shows(work, SHOW_LAST) : !has_own_paths(work)))
        figure_add_path(work->figure, board, move, PATH_SHOWN, 0);
    if (work->figure->played)
        work->figure->failed |= gk_board_move(board, move) != GK_OK;
}

static void add_comments(const struct figure_work *work)
{
    /* A comment that follows at the same ply does not take the marks away. */
    const struct node *nodes = work->outline->nodes;
    const size_t node = work->request->node;
    size_t marked = node;
    while (marked && nodes[marked].move == NONE &&
           !(nodes[marked].flags & (NODE_BREAK | NODE_DIAGRAM | NODE_OPENS)) &&
           !node_has_commands(work->outline, marked))
        marked = nodes[marked].parent;
    if (marked != node)
        figure_add_commands(work->figure, work->outline, marked, work->request->warnings);
    figure_add_commands(work->figure, work->outline, node, work->request->warnings);
}

static gk_status add_marks(const struct figure_work *work)
{
    struct figure *figure = work->figure;
    const gk_board *board = work->outline->board;
    const char *const first = figure->column_names[0];
    const char *const last = figure->column_names[figure->columns - 1];
    const char *list = option_text(work->options, OPTION_ARROW);
    if (!figure_add_list(figure, board, list, strlen(list), true))
        return text_fail(work->why, GK_ERROR_ARGUMENT,
                         "arrow takes two cells of this board, such as %s1%s2, not '%s'", first,
                         figure->column_names[1], list);
    list = option_text(work->options, OPTION_MARK);
    if (!figure_add_list(figure, board, list, strlen(list), false))
        return text_fail(work->why, GK_ERROR_ARGUMENT,
                         "mark takes cells from %s1 to %s%d, not '%s'", first, last, figure->rows,
                         list);
    list = option_text(work->options, OPTION_LABEL);
    if (!figure_add_labels(figure, board, list))
        return text_fail(work->why, GK_ERROR_ARGUMENT,
                         "label takes a cell from %s1 to %s%d and a text, such as %s1:A, not '%s'",
                         first, last, figure->rows, first, list);
    return GK_OK;
}

static gk_status add_paths(const struct figure_work *work)
{
    gk_status status = figure_add_choices(work->figure, work->outline, PATH_OPTION,
                                          option_text(work->options, OPTION_OPTIONS), work->why);
    if (status == GK_OK)
        status = figure_add_choices(work->figure, work->outline, PATH_DEPLOYMENT,
                                    option_text(work->options, OPTION_DEPLOYMENTS), work->why);
    if (status == GK_OK)
        status = figure_add_actions(work->figure, work->outline,
                                    option_text(work->options, OPTION_ACTIONS),
                                    work->request->spelling, work->why);
    return status;
}

/* Fills `numbers` with the record's move number for each ply, from the first ply that is to be
 * numbered. */
static void list_numbers(const struct figure_work *work, size_t *numbers)
{
    const struct node *nodes = work->outline->nodes;
    size_t node = work->request->node;
    for (size_t ply = work->ply; ply >= work->numbers.first; ply--) {
        while (nodes[node].ply > ply || (nodes[node].ply == ply && nodes[node].move == NONE))
            node = nodes[node].parent;
        numbers[ply - work->numbers.first] = nodes[node].number + ply - nodes[node].ply;
    }
}

static gk_status add_numbers(const struct figure_work *work)
{
    if (!work->numbers.first || work->numbers.first > work->ply)
        return GK_OK;
    struct numbering numbering = {.ply = work->ply,
                                  .first = work->numbers.first,
                                  .last = work->numbers.last,
                                  .from = work->options->values[OPTION_FIRST_NUMBER].number};
    numbering.from += numbering.from ? work->request->numbered_before : 0;
    size_t *numbers = calloc(work->ply - work->numbers.first + 1, sizeof *numbers);
    if (!numbers)
        return GK_ERROR_MEMORY;
    list_numbers(work, numbers);
    numbering.numbers = numbers;
    gk_status status = GK_OK;
    if (work->figure->lined)
        figure_number_stones(work->figure, work->outline->board, &numbering);
    else
        status = figure_number_paths(work->figure, work->outline->board, &numbering,
                                     work->request->spelling, work->why);
    free(numbers);
    return status;
}

static void add_caption(const struct figure_work *work)
{
    gk_text asked = {0};
    if (!has_option(work, OPTION_CAPTION) && !work->then_plies)
        find_caption(work->outline, work->request->node, &asked);
    else
        work->figure->failed |=
            value_string(option_text(work->options, OPTION_CAPTION), &asked) != GK_OK;
    expand_caption(work->figure, text_string(&asked), work->outline->record, work->ply,
                   &work->figure->caption);
    work->figure->failed |= text_release(&asked);
}

static gk_status build_board(struct figure_work *work)
{
    struct figure *figure = work->figure;
    const char *const crop = option_text(work->options, OPTION_CROP);
    const bool crop_last = same_word(crop, "auto");
    gk_status status = choose_numbers(work);
    if (status == GK_OK)
        status = seek_position(work);
    if (status == GK_OK)
        status = figure_take(figure, work->outline->board);
    if (status == GK_OK && work->request->for_terminal)
        status = gk_board_show(work->outline->board,
                               look_flags(&figure->look) | work->request->terminal_flags,
                               &figure->shown);
    if (status == GK_OK && !work->then_plies)
        add_comments(work);
    if (status == GK_OK)
        status = add_marks(work);
    if (status == GK_OK)
        status = add_paths(work);
    if (status == GK_OK && *crop && !crop_last)
        status = figure_crop(figure, work->outline->board, crop, work->why);
    if (status != GK_OK)
        return status;
    add_action(work);
    add_caption(work);
    if (crop_last)
        figure->view = figure_whole(figure);
    figure_settle_labels(figure);
    status = add_numbers(work);
    if (has_option(work, OPTION_TURN) && !is_on(work, OPTION_TURN))
        figure->turn = GK_NOBODY;
    return status == GK_OK && crop_last ? figure_crop(figure, work->outline->board, crop, work->why)
                                        : status;
}

static gk_status build_without_board(struct figure_work *work)
{
    for (enum figure_option option = OPTION_THEN; option <= OPTION_CROP; option++)
        if (has_option(work, option))
            return text_fail(work->why, GK_ERROR_ARGUMENT,
                             "a piece, the legend or a graph has no board for '%s' to apply to",
                             option_text(work->options, option));
    if (has_option(work, OPTION_PIECE) + is_on(work, OPTION_LEGEND) + is_on(work, OPTION_GRAPH) > 1)
        return text_fail(work->why, GK_ERROR_ARGUMENT, "give only one of piece, legend and graph");
    const gk_status status =
        is_on(work, OPTION_GRAPH)
            ? figure_take_graph(work->figure, work->outline, work->request->node,
                                work->request->spelling, work->why)
        : is_on(work, OPTION_LEGEND)
            ? figure_take_legend(work->figure)
            : figure_take_piece(work->figure, option_text(work->options, OPTION_PIECE), work->why);
    if (status != GK_OK || (is_on(work, OPTION_GRAPH) && !has_option(work, OPTION_CAPTION)))
        return status;
    text_cut(&work->figure->caption, 0); /* a graph comes with a caption of its own */
    add_caption(work);
    return status;
}

static gk_status build_with(const struct figure_request *request,
                            const struct figure_options *options, struct figure *figure,
                            gk_text *why)
{
    struct figure_work work = {request, options, request->outline, figure, .why = why};
    figure->language = request->language;
    figure->unlabelled_stones = request->unlabelled_stones;
    figure->look = figure_options_look(options);
    const double width = figure->look.width.points;
    if (width > 0 && width < LEAST_WIDTH_MM * POINTS_PER_MM - 1e-6 &&
        !has_option(&work, OPTION_PIECE))
        return text_fail(why, GK_ERROR_ARGUMENT, "size: only a piece can be narrower than %dmm",
                         LEAST_WIDTH_MM);
    const gk_status status =
        has_option(&work, OPTION_PIECE) || is_on(&work, OPTION_LEGEND) || is_on(&work, OPTION_GRAPH)
            ? build_without_board(&work)
            : build_board(&work);
    return status == GK_OK ? figure_status(figure) : status;
}

/* Builds the figure with the options of the node's [%figure] commands, which the `given` options
 * override. */
static gk_status build_as_commanded(const struct figure_request *request,
                                    const struct figure_options *given, struct figure *figure,
                                    gk_text *why)
{
    struct figure_options options = {0};
    struct command_walk walk = {.node = request->node};
    gk_status status = GK_OK;
    while (status == GK_OK && outline_command(request->outline, &walk))
        if (command_is(&walk.command, "figure"))
            status = figure_options_read(&options, &walk.command, why);
    if (status == GK_OK)
        status = figure_options_add(&options, given);
    if (status == GK_OK)
        status = build_with(request, &options, figure, why);
    figure_options_release(&options);
    return status;
}

gk_status figure_build(const struct figure_request *request, struct figure *figure, gk_text *why)
{
    static const struct figure_options none;
    const struct figure_options *given = request->options ? request->options : &none;
    const struct node *node = &request->outline->nodes[request->node];
    if (!(node->flags & NODE_FIGURE) || request->ignores_commands ||
        *option_text(given, OPTION_THEN))
        return build_with(request, given, figure, why);
    gk_text cause = {0};
    gk_status status = build_as_commanded(request, given, figure, &cause);
    if (status != GK_OK && status != GK_ERROR_MEMORY) {
        figure_release(figure);
        status = build_with(request, given, figure, why);
        if (status == GK_OK)
            warnings_add(request->warnings, "ply %zu: [%%figure] is left out: %s", node->ply,
                         text_string(&cause));
    }
    text_release(&cause);
    return status;
}
