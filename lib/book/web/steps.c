/* Writes what a web page needs to show any node of a game, without knowing its rules. Each node's
 * picture is cut into fragments, and the node lists those that differ from the picture of the node
 * before it. script/game_tree.js describes the JSON. */
#include "book/games/game_figures.h"
#include "book/layout/layout.h"
#include "book/web/puzzle_turns.h"

#include <math.h>
#include <stdlib.h>

struct steps_writer {
    gk_book *book;
    struct book_game *game;
    struct outline *outline;
    struct puzzle puzzle;             /* zeroed for a game */
    struct fragment_list pictures[2]; /* of the latest even node and the latest odd node */
};

gk_status lay_out_board(gk_book *book, const struct book_game *game, struct figure *figure,
                        struct fragment_list *list)
{
    figure->view = game->board.view;
    figure->look = game->board.look;
    const gk_status status = scene_lay_out(&book->scene, figure, ON_SCREEN,
                                           figure_width(book, &game->board, INFINITY, INFINITY), 0);
    return status == GK_OK ? list_fragments(&book->tables, &book->scene, list) : status;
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

/* The book's scene must be that of the node. */
static gk_status put_facts(struct steps_writer *writer, size_t node)
{
    gk_text *out = &writer->game->steps;
    gk_json_open(out, NULL, '{');
    gk_status status = writer->game->board.lined ? put_captures(writer->outline, node, out) : GK_OK;
    if (status == GK_OK && writer->game->puzzle)
        status = put_puzzle_facts(&writer->puzzle, node, out);
    gk_json_close(out, '}');
    return status;
}

static gk_status put_step(struct steps_writer *writer, size_t node)
{
    gk_text *out = &writer->game->steps;
    struct fragment_list *picture = &writer->pictures[node % 2];
    struct figure figure = {0};
    gk_status status = node_figure(writer->book, writer->outline, node, &figure);
    if (status == GK_OK)
        status = lay_out_board(writer->book, writer->game, &figure, picture);
    if (status == GK_OK) {
        gk_json_open(out, NULL, '[');
        put_link(out, writer->outline->nodes[node].parent);
        put_link(out, writer->outline->nodes[node].next);
        gk_json_text(out, NULL, &figure.action);
        put_changed_fragments(&writer->pictures[(node + 1) % 2], picture, out);
        status = put_facts(writer, node);
        gk_json_close(out, ']');
    }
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
    struct steps_writer writer = {book, game, outline,
                                  .puzzle = {.book = book, .game = game, .outline = outline}};
    gk_status status = final_figure(book, outline, extent, &game->board);
    if (status == GK_OK && game->puzzle)
        status = puzzle_open(&writer.puzzle);
    gk_json_open(&game->steps, NULL, '[');
    for (size_t node = 0; status == GK_OK && node < outline->count; node++)
        status = put_step(&writer, node);
    gk_json_close(&game->steps, ']');
    free(writer.pictures[0].indices);
    free(writer.pictures[1].indices);
    puzzle_release(&writer.puzzle);
    return status == GK_OK ? text_status(&game->steps) : status;
}
