/* Follows the correct lines of a puzzle. On the reader's turn it lists the legal moves and says
 * which are right. On the opponent's turn it names the reply. */
#include "book/web/steps.h"

#include <stdio.h>
#include <stdlib.h>

/* The limits of the search for wins that the record does not give, in one position. */
#define PROVER_NODES "2000000"
#define PROVER_MEBIBYTES "4"
enum { DEEPEST_PROOF = 32 };

gk_status puzzle_open(struct steps_writer *writer)
{
    const size_t first = outline_next_move(writer->outline, 0);
    writer->solver = first == NONE ? GK_NOBODY : writer->outline->nodes[first].side;
    writer->prover = gk_solver_new();
    if (!writer->prover)
        return GK_ERROR_MEMORY;
    gk_solver_set(writer->prover, "nodes", PROVER_NODES, NULL);
    gk_solver_set(writer->prover, "memory", PROVER_MEBIBYTES, NULL);
    return read_puzzle_lines(writer->outline, writer->solver, &writer->lines);
}

/* ---- Which moves are right ---- */

/* The record's preferred move after a node: the first that is called right, or else the first that
 * does not fail. It may be NONE. */
static size_t main_move(const struct steps_writer *writer, size_t node)
{
    const struct puzzle_line *lines = writer->lines;
    const size_t first = lines[node].first_move;
    size_t sound = NONE;
    for (size_t move = first; move != NONE; move = lines[move].alternative) {
        if (lines[move].called_right)
            return move;
        if (sound == NONE && lines[move].outcome != LINE_FAILS)
            sound = move;
    }
    /* The puzzle ends at a comment that calls the line right, even if more moves follow. */
    if (node && lines[node].called_right)
        return NONE;
    return sound == NONE && !node ? first : sound;
}

/* Finds the moves that win within the moves left of the record's "win in N", or else that win at
 * once. It finds none in a game that the solver does not support. */
static gk_status find_wins(struct steps_writer *writer, unsigned moves_made, gk_solution *wins)
{
    const unsigned claim = gk_record_claim(writer->outline->record);
    const unsigned left = claim > moves_made ? claim - moves_made : 1;
    char depth[16];
    snprintf(depth, sizeof depth, "%u", left < DEEPEST_PROOF ? left : DEEPEST_PROOF);
    gk_solver_set(writer->prover, "depth", depth, NULL);
    const gk_solution *solution = NULL;
    const gk_status status =
        gk_solver_solve(writer->prover, writer->outline->board, &solution, NULL);
    *wins = status == GK_OK ? *solution : (gk_solution){0};
    return status == GK_ERROR_MEMORY ? status : GK_OK;
}

static bool is_key(const gk_solution *wins, gk_move move)
{
    for (size_t i = 0; i < wins->key_count; i++)
        if (wins->keys[i] == move)
            return true;
    return false;
}

/* ---- The reader's turn ---- */

/* Cells that a move passes over, and its captures, are left out, since the reader does not click
 * them. */
static void put_steps(const gk_step *steps, size_t count, gk_text *out)
{
    gk_json_open(out, "steps", '[');
    for (size_t i = 0; i < count; i++) {
        if (steps[i].kind == GK_STEP_OVER || steps[i].kind == GK_STEP_CAPTURE)
            continue;
        gk_json_open(out, NULL, '[');
        gk_json_count(out, NULL, steps[i].kind);
        gk_json_decimal(out, NULL, steps[i].x, 0);
        gk_json_decimal(out, NULL, steps[i].y, 0);
        gk_json_count(out, NULL, steps[i].shape);
        gk_json_close(out, ']');
    }
    gk_json_close(out, ']');
}

/* Appends the index that a move which is legal on the board has in the book's table. */
static void put_move(struct steps_writer *writer, gk_move move, gk_text *out)
{
    gk_book *book = writer->book;
    gk_board *board = writer->outline->board;
    const gk_step *steps = NULL;
    size_t count = 0;
    gk_text name = {0}, *entry = &writer->entry;
    out->failed |= gk_board_trace(board, move, &steps, &count) != GK_OK;
    if (count)
        gk_board_spell(board, move, book->spelling, &name);
    else
        text_put(&name, language_word(book->language, "page-pass"));
    text_cut(entry, 0);
    gk_json_open(entry, NULL, '{');
    gk_json_text(entry, "name", &name);
    put_steps(steps, count, entry);
    gk_json_close(entry, '}');
    text_release(&name);
    const size_t index = keep_entry(writer, &book->moves);
    out->failed |= index == MAP_NONE;
    gk_json_count(out, NULL, index);
}

/* Takes the board to where a node's move is played, and gives that move. */
static gk_status seek_before_move(struct outline *outline, size_t node, gk_move *move)
{
    const gk_status status = outline_seek(outline, node);
    *move = status == GK_OK ? gk_board_undo(outline->board) : 0;
    return status;
}

/* Appends the recorded moves after a node, and marks those that are right as reached. A line that
 * begins by setting up another position, or with the other side's move, is left out. */
static gk_status put_recorded(struct steps_writer *writer, size_t node, size_t chosen,
                              const gk_solution *wins, gk_text *out)
{
    struct puzzle_line *lines = writer->lines;
    const uint64_t position = gk_board_key(writer->outline->board);
    gk_status status = GK_OK;
    gk_json_open(out, "recorded", '[');
    for (size_t at = lines[node].first_move; status == GK_OK && at != NONE;
         at = lines[at].alternative) {
        gk_move move;
        status = seek_before_move(writer->outline, at, &move);
        if (status != GK_OK || gk_board_key(writer->outline->board) != position ||
            writer->outline->nodes[at].side != writer->solver)
            continue;
        const bool right = at == chosen || lines[at].called_right ||
                           lines[at].outcome == LINE_WINS || is_key(wins, move);
        lines[at].progress = right ? lines[node].progress + 1 : 0;
        gk_json_open(out, NULL, '[');
        put_move(writer, move, out);
        gk_json_count(out, NULL, at);
        gk_json_bool(out, NULL, right);
        gk_json_close(out, ']');
    }
    gk_json_close(out, ']');
    return status;
}

/* Appends a move that is legal on the board, with the picture that it leads to. */
static gk_status put_with_picture(struct steps_writer *writer, gk_move move, gk_text *out)
{
    gk_board *board = writer->outline->board;
    struct figure figure = {.language = writer->book->document.language, .played = true};
    struct fragment_list picture = {0};
    gk_status status = gk_board_move(board, move);
    if (status == GK_OK) {
        status = figure_take(&figure, board);
        gk_board_undo(board);
    }
    if (status == GK_OK) {
        figure_add_path(&figure, board, move, PATH_SHOWN, 0);
        status = figure_status(&figure);
    }
    if (status == GK_OK)
        status = lay_out_board(writer, &figure, &picture);
    gk_json_open(out, NULL, '[');
    put_move(writer, move, out);
    if (status == GK_OK)
        put_changed_fragments(&(struct fragment_list){0}, &picture, out);
    gk_json_close(out, ']');
    free(picture.indices);
    figure_release(&figure);
    return status;
}

static bool is_recorded(const struct steps_writer *writer, size_t node, gk_move move)
{
    const struct outline *outline = writer->outline;
    for (size_t at = writer->lines[node].first_move; at != NONE; at = writer->lines[at].alternative)
        if (writer->lines[at].progress &&
            gk_item_move(outline->record, outline->nodes[at].move) == move)
            return true;
    return false;
}

static gk_status put_legal(struct steps_writer *writer, gk_text *out)
{
    gk_board *board = writer->outline->board;
    const gk_move *moves = NULL;
    size_t count = 0;
    gk_status status = gk_board_moves_unsorted(board, &moves, &count);
    gk_json_open(out, "legal", '[');
    for (size_t i = 0; status == GK_OK && i < count; i++) {
        const gk_step *steps = NULL;
        size_t step_count = 0;
        status = gk_board_trace(board, moves[i], &steps, &step_count);
        if (!step_count || region_holds(writer->game->board.view, steps->x, steps->y))
            put_move(writer, moves[i], out);
    }
    gk_json_close(out, ']');
    return status;
}

static gk_status put_turn(struct steps_writer *writer, size_t node, size_t chosen, gk_text *out)
{
    struct outline *outline = writer->outline;
    gk_solution wins = {0};
    gk_move move;
    gk_json_open(out, "turn", '{');
    /* A comment that opens a variation may reveal the solution, so its marks are not shown. */
    size_t shown = outline->nodes[chosen].parent;
    for (size_t at = shown; at != node; at = outline->nodes[at].parent)
        if (outline->nodes[at].flags & NODE_OPENS && !(outline->nodes[at].flags & NODE_BREAK))
            shown = outline->nodes[at].parent;
    gk_json_count(out, "node", shown);
    gk_status status = seek_before_move(outline, chosen, &move);
    if (status == GK_OK)
        status = find_wins(writer, writer->lines[node].progress - 1, &wins);
    if (status == GK_OK)
        status = put_recorded(writer, node, chosen, &wins, out);
    if (status == GK_OK)
        status = seek_before_move(outline, chosen, &move);
    gk_json_open(out, "proved", '[');
    for (size_t i = 0; status == GK_OK && i < wins.key_count; i++)
        if (!is_recorded(writer, node, wins.keys[i]))
            status = put_with_picture(writer, wins.keys[i], out);
    gk_json_close(out, ']');
    if (status == GK_OK)
        status = put_legal(writer, out);
    gk_json_close(out, '}');
    return status;
}

/* ---- All the facts ---- */

/* Where the cells lie in the book's scene, as the BoardGrid of script/move_entry.js. */
static void put_grid(const struct steps_writer *writer, gk_text *out)
{
    enum { PLACES = 5 };
    const struct scene *scene = &writer->book->scene;
    const struct figure *board = &writer->game->board;
    const struct region view = board->view;
    gk_json_open(out, "grid", '{');
    gk_json_open(out, "box", '[');
    gk_json_decimal(out, NULL, scene->corner.x / scene->width, PLACES);
    gk_json_decimal(out, NULL, scene->corner.y / scene->height, PLACES);
    gk_json_decimal(out, NULL, (view.right - view.left + 1) * CELL / scene->width, PLACES);
    gk_json_decimal(out, NULL, (view.top - view.bottom + 1) * CELL / scene->height, PLACES);
    gk_json_close(out, ']');
    gk_json_open(out, "view", '[');
    const int edges[] = {view.left, view.bottom, view.right, view.top};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        gk_json_count(out, NULL, (uint64_t)edges[i]);
    gk_json_close(out, ']');
    gk_json_open(out, "columns", '[');
    for (int x = 0; x < board->columns; x++)
        gk_json_string(out, NULL, board->column_names[x]);
    gk_json_close(out, ']');
    gk_json_bool(out, "flipped", board->look.flip == LOOK_ON);
    gk_json_close(out, '}');
}

static void put_comment(const struct outline *outline, size_t node, gk_text *out)
{
    gk_text words = {0};
    for (const gk_note *comment = NULL; next_comment(outline, node, &comment);) {
        text_put(&words, words.size ? " " : "");
        gk_comment_prose(comment->text, &words);
    }
    if (words.size || words.failed)
        gk_json_text(out, "comment", &words);
    text_release(&words);
}

gk_status put_puzzle_facts(struct steps_writer *writer, size_t node, gk_text *out)
{
    const struct puzzle_line *line = &writer->lines[node];
    if (node)
        put_comment(writer->outline, node, out);
    else
        put_grid(writer, out);
    if (!line->progress || line->first_move == NONE)
        return GK_OK;
    const size_t chosen = main_move(writer, node);
    const size_t next = chosen == NONE ? line->first_move : chosen;
    if (writer->outline->nodes[next].side == writer->solver)
        return chosen == NONE ? GK_OK : put_turn(writer, node, chosen, out);
    writer->lines[next].progress = line->progress;
    gk_json_count(out, "reply", next);
    return GK_OK;
}
