/* Writes what a web page needs to show any node of a game, without knowing its rules. Each node's
 * picture is cut into fragments, and the node lists those that differ from the picture of the node
 * before it. */
#include "book/web/steps.h"
#include "book/games/game_figures.h"
#include "book/layout/layout.h"
#include "draw/render/render.h"

#include <math.h>
#include <stdlib.h>

size_t keep_entry(const struct steps_writer *writer, struct map *table)
{
    return writer->entry.failed ? MAP_NONE : map_add(table, writer->entry.data, writer->entry.size);
}

static int compare_indices(const void *a, const void *b)
{
    const size_t first = *(const size_t *)a, second = *(const size_t *)b;
    return (first > second) - (first < second);
}

gk_status lay_out_board(struct steps_writer *writer, struct figure *figure,
                        struct fragment_list *list)
{
    const struct figure *board = &writer->game->board;
    struct scene *scene = &writer->book->scene;
    figure->view = board->view;
    figure->look = board->look;
    const double width = figure_width(writer->book, board, INFINITY, INFINITY);
    const gk_status status = scene_lay_out(scene, figure, ON_SCREEN, width, 0);
    list->count = 0;
    for (size_t i = 0; status == GK_OK && i < scene->shape_count;) {
        text_cut(&writer->entry, 0);
        text_number(&writer->entry, scene->shapes[i].layer);
        do
            svg_shape(scene, &scene->shapes[i++], &writer->entry);
        while (i < scene->shape_count && !scene->shapes[i].starts_part);
        const size_t index = keep_entry(writer, &writer->book->fragments);
        if (index == MAP_NONE || !ARRAY_ADD(list->indices, list->count, list->capacity, index))
            return GK_ERROR_MEMORY;
    }
    if (list->count)
        qsort(list->indices, list->count, sizeof *list->indices, compare_indices);
    return status;
}

void put_changed_fragments(const struct fragment_list *before, const struct fragment_list *after,
                           gk_text *out)
{
    gk_json_open(out, NULL, '[');
    for (size_t i = 0, j = 0; i < before->count || j < after->count;) {
        const size_t old = i < before->count ? before->indices[i] : NONE;
        const size_t new = j < after->count ? after->indices[j] : NONE;
        const size_t least = old < new ? old : new;
        if (old != new)
            gk_json_count(out, NULL, least);
        /* A picture may hold a fragment twice, as when a comment repeats an arrow. */
        while (i < before->count && before->indices[i] == least)
            i++;
        while (j < after->count && after->indices[j] == least)
            j++;
    }
    gk_json_close(out, ']');
}

static void put_link(gk_text *out, size_t node)
{
    gk_json_decimal(out, NULL, node == NONE ? -1 : (double)node, 0);
}

static gk_status put_captures(struct outline *outline, size_t node, gk_text *out)
{
    const gk_status status = outline_seek(outline, node);
    const size_t white = gk_board_captures(outline->board, GK_WHITE);
    const size_t black = gk_board_captures(outline->board, GK_BLACK);
    if (white || black) {
        gk_json_open(out, "captures", '[');
        gk_json_count(out, NULL, white);
        gk_json_count(out, NULL, black);
        gk_json_close(out, ']');
    }
    return status;
}

static gk_status put_step(struct steps_writer *writer, size_t node)
{
    gk_text *out = &writer->game->steps;
    struct fragment_list *picture = &writer->pictures[node % 2];
    struct figure figure = {0};
    gk_status status = node_figure(writer->book, writer->outline, node, &figure);
    if (status == GK_OK)
        status = lay_out_board(writer, &figure, picture);
    gk_json_open(out, NULL, '[');
    put_link(out, writer->outline->nodes[node].parent);
    put_link(out, writer->outline->nodes[node].next);
    gk_json_text(out, NULL, &figure.action);
    put_changed_fragments(&writer->pictures[(node + 1) % 2], picture, out);
    gk_json_open(out, NULL, '{');
    if (status == GK_OK && figure.lined)
        status = put_captures(writer->outline, node, out);
    if (status == GK_OK && writer->game->puzzle)
        status = put_puzzle_facts(writer, node, out);
    gk_json_close(out, '}');
    gk_json_close(out, ']');
    figure_release(&figure);
    return status;
}

/* The end of the main line, with the captures of a game of stones as its note. */
static gk_status final_figure(gk_book *book, struct outline *outline, struct region extent,
                              struct figure *figure)
{
    const size_t end = outline_follow(outline, 0, TO_THE_END);
    gk_status status = node_figure(book, outline, end, figure);
    if (status == GK_OK)
        status = outline_seek(outline, end);
    if (status != GK_OK)
        return status;
    figure->look = book->document.look;
    figure->view = figure_whole(figure);
    crop_to_play(figure, extent);
    text_cut(&figure->notes, 0);
    if (figure->lined)
        SAY(figure->language, &figure->notes, "page-captures",
            GAP_NUMBER("white", gk_board_captures(outline->board, GK_WHITE)),
            GAP_NUMBER("black", gk_board_captures(outline->board, GK_BLACK)));
    return figure_status(figure);
}

gk_status compose_steps(gk_book *book, struct book_game *game, struct outline *outline,
                        struct region extent)
{
    struct steps_writer writer = {.book = book, .game = game, .outline = outline};
    gk_status status = final_figure(book, outline, extent, &game->board);
    if (status == GK_OK && game->puzzle)
        status = puzzle_open(&writer);
    gk_json_open(&game->steps, NULL, '[');
    for (size_t node = 0; status == GK_OK && node < outline->count; node++)
        status = put_step(&writer, node);
    gk_json_close(&game->steps, ']');
    free(writer.pictures[0].indices);
    free(writer.pictures[1].indices);
    text_release(&writer.entry);
    free(writer.lines);
    gk_solver_free(writer.prover);
    return status == GK_OK ? text_status(&game->steps) : status;
}
