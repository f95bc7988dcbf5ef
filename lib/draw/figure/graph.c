/* Reads the evaluations and the mistakes of a game's main line, and puts them in words. */
#include "draw/figure/graph.h"

#include "base/chars.h"
#include "draw/figure/figure_words.h"

#include <math.h>

enum { MOST_AXIS_NUMBERS = 8 };

/* The value is "#N" or "#-N" for a proved win, or else the log-odds of a White win. A comma and the
 * depth of the search may follow, as in PGN. */
static struct evaluation read_evaluation(const gk_command *command)
{
    char value[32] = "";
    if (command->arguments_size < sizeof value)
        memcpy(value, command->arguments, command->arguments_size);
    value[strcspn(value, ", \t\n")] = '\0';
    const bool proved = *value == '#', for_black = value[proved] == '-';
    double number = 0;
    if (!parse_decimal(value + proved + is_one_of(value[proved], "+-"), &number))
        return (struct evaluation){EVALUATION_NONE, 0};
    if (proved)
        return (struct evaluation){EVALUATION_PROVED, for_black ? 0 : 1};
    return (struct evaluation){EVALUATION_ESTIMATE, 1 / (1 + exp(for_black ? number : -number))};
}

struct evaluation node_evaluation(const struct outline *outline, size_t node)
{
    struct evaluation found = {EVALUATION_NONE, 0};
    for (struct command_walk walk = {.node = node};
         found.kind != EVALUATION_PROVED && outline_command(outline, &walk);) {
        const struct evaluation read =
            command_is(&walk.command, "eval") ? read_evaluation(&walk.command) : found;
        found = read.kind ? read : found;
    }
    return found;
}

const char *mistake_sign(enum mistake mistake)
{
    static const char *const signs[] = {"", "?!", "?", "??"};
    return signs[mistake];
}

enum mistake node_mistake(const struct outline *outline, size_t node)
{
    for (enum mistake mistake = MISTAKE_BLUNDER; mistake; mistake--)
        if (node_has_glyph(outline, node, mistake_sign(mistake)))
            return mistake;
    return MISTAKE_NONE;
}

/* How many moves the main line has, and how many of those have each kind of evaluation. */
struct evaluation_counts {
    size_t moves, estimates, proved;
};

static struct evaluation_counts count_evaluations(const struct outline *outline)
{
    struct evaluation_counts counts = {0};
    for (size_t node = 0; node != NONE; node = outline->nodes[node].next) {
        if (outline->nodes[node].move == NONE)
            continue;
        const struct evaluation evaluation = node_evaluation(outline, node);
        counts.moves++;
        counts.estimates += evaluation.kind == EVALUATION_ESTIMATE;
        counts.proved += evaluation.kind == EVALUATION_PROVED;
    }
    return counts;
}

bool deserves_graph(const struct outline *outline)
{
    const struct evaluation_counts counts = count_evaluations(outline);
    return counts.estimates && counts.moves > 1 &&
           2 * (counts.estimates + counts.proved) >= counts.moves;
}

static void take_move(struct figure *figure, const struct outline *outline, size_t node,
                      const gk_spelling *spelling, struct graph_point *point)
{
    gk_text name = {0};
    uint32_t number = 0;
    name_move(outline, outline->nodes[node].move, spelling, &name);
    scan_number(text_string(&name), &number);
    point->number = number;
    point->side = outline->nodes[node].side;
    point->mistake = node_mistake(outline, node);
    if (point->mistake)
        point->name = arena_copy(&figure->arena, text_string(&name), name.size);
    figure->failed |= name.failed || (point->mistake && !point->name);
    text_release(&name);
}

gk_status figure_take_graph(struct figure *figure, const struct outline *outline, size_t node,
                            const gk_spelling *spelling, gk_text *why)
{
    const struct evaluation_counts counts = count_evaluations(outline);
    if (!counts.estimates && (!counts.moves || counts.proved < counts.moves))
        return text_fail(
            why, GK_ERROR_RECORD,
            "the game has no evaluations to draw a graph of; gounki-analyse adds them");
    const bool points_to_node =
        node != NONE && !outline->nodes[node].depth && outline->nodes[node].ply < counts.moves;
    const size_t size = (counts.moves + 1) * sizeof(struct graph_point);
    struct graph_point *points = arena_take(&figure->arena, size);
    if (!points)
        return GK_ERROR_MEMORY;
    memset(points, 0, size);
    figure->kind = FIGURE_GRAPH;
    figure->view = NO_REGION;
    figure->turn = GK_NOBODY;
    figure->graph =
        (struct graph){points, counts.moves, points_to_node ? outline->nodes[node].ply : NONE};
    for (size_t at = 0, ply = 0; at != NONE; at = outline->nodes[at].next) {
        if (outline->nodes[at].move != NONE)
            take_move(figure, outline, at, spelling, &points[++ply]);
        if (!points[ply].evaluation.kind)
            points[ply].evaluation = node_evaluation(outline, at);
    }
    text_put(&figure->caption, language_word(figure->language, "graph"));
    return figure_status(figure);
}

/* Returns the least interval of 1, 2, 5, 10, 20 and so on that puts at most MOST_AXIS_NUMBERS
 * numbers on the axis. */
static size_t number_interval(size_t moves)
{
    static const size_t factors[] = {1, 2, 5};
    for (size_t power = 1;; power *= 10)
        for (size_t i = 0; i < COUNT_OF(factors); i++)
            if (moves <= MOST_AXIS_NUMBERS * factors[i] * power)
                return factors[i] * power;
}

bool has_number_on_axis(const struct graph *graph, size_t ply)
{
    const struct graph_point *points = graph->points;
    const size_t first = points[1].number, last = points[graph->plies].number;
    const size_t interval = number_interval(last < first ? graph->plies : last - first + 1);
    return points[ply].number % interval == 0 && points[ply].number != points[ply - 1].number;
}

/* Only a proved result is called 0% or 100%, as in the comments of gounki-analyse. */
static uint64_t percent(const struct graph_point *point)
{
    const double exact = 100 * point->evaluation.chance;
    const bool proved = point->evaluation.kind == EVALUATION_PROVED;
    return (uint64_t)lround(proved ? exact : fmin(fmax(exact, 1), 99));
}

void describe_graph(const struct figure *figure, const char *separator, gk_text *out)
{
    const struct graph *graph = &figure->graph;
    const struct graph_point *last = graph->points;
    gk_text list = {0};
    for (size_t ply = 1; ply <= graph->plies; ply++) {
        const struct graph_point *point = &graph->points[ply];
        last = point->evaluation.kind ? point : last;
        if (!point->name)
            continue;
        text_format(&list, "%s%s%s", list.size ? ", " : "", point->name,
                    mistake_sign(point->mistake));
        if (!point->evaluation.kind)
            continue;
        text_put(&list, " (");
        SAY(figure->language, &list, "percent", GAP_NUMBER("number", percent(point)));
        text_char(&list, ')');
    }
    if (list.size) {
        SAY(figure->language, out, "graph-mistakes", GAP("moves", list.data));
        text_format(out, ".%s", separator);
    }
    SAY(figure->language, out, "graph-end", GAP_NUMBER("move", last->number),
        GAP_NUMBER("number", percent(last)));
    text_format(out, ".%s", separator);
    out->failed |= text_release(&list);
}
