/* Follows the correct lines of a puzzle. On the reader's turn it lists the legal moves and says
 * which are right. On the opponent's turn it names the reply. */
#include "book/web/puzzle_turns.h"

#include <stdio.h>
#include <stdlib.h>

/* The limits of the search for wins that the record does not give, in one position. */
#define PROVER_NODES "2000000"
#define PROVER_MEBIBYTES "4"
enum { DEEPEST_PROOF = 32 };

gk_status puzzle_open(struct puzzle *puzzle)
{
    const size_t first = outline_next_move(puzzle->outline, 0);
    puzzle->solver = first == NONE ? GK_NOBODY : puzzle->outline->nodes[first].side;
    puzzle->progress = calloc(puzzle->outline->count, sizeof *puzzle->progress);
    puzzle->prover = gk_solver_new();
    if (!puzzle->progress || !puzzle->prover)
        return GK_ERROR_MEMORY;
    puzzle->progress[0] = first != NONE;
    gk_solver_set(puzzle->prover, "nodes", PROVER_NODES, NULL);
    gk_solver_set(puzzle->prover, "memory", PROVER_MEBIBYTES, NULL);
    return read_puzzle_lines(puzzle->outline, puzzle->solver, &puzzle->lines);
}

void puzzle_release(struct puzzle *puzzle)
{
    free(puzzle->lines);
    free(puzzle->progress);
    gk_solver_free(puzzle->prover);
}

/* ---- Which moves are right ---- */

/* The record's preferred move after a node: the first that is called right, or else the first that
 * does not fail. It may be NONE. */
static size_t main_move(const struct puzzle *puzzle, size_t node)
{
    const struct puzzle_line *lines = puzzle->lines;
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
static gk_status find_wins(struct puzzle *puzzle, unsigned moves_made, gk_solution *wins)
{
    const unsigned claim = gk_record_claim(puzzle->outline->record);
    const unsigned left = claim > moves_made ? claim - moves_made : 1;
    char depth[16];
    snprintf(depth, sizeof depth, "%u", left < DEEPEST_PROOF ? left : DEEPEST_PROOF);
    gk_solver_set(puzzle->prover, "depth", depth, NULL);
    const gk_solution *solution = NULL;
    const gk_status status =
        gk_solver_solve(puzzle->prover, puzzle->outline->board, &solution, NULL);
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

static void put_move(const struct puzzle *puzzle, gk_move move, gk_text *out)
{
    gk_book *book = puzzle->book;
    put_move_index(&book->tables, puzzle->outline->board, move, book->spelling,
                   language_word(book->language, "page-pass"), out);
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
static gk_status put_recorded(struct puzzle *puzzle, size_t node, size_t chosen,
                              const gk_solution *wins, gk_text *out)
{
    const struct puzzle_line *lines = puzzle->lines;
    const uint64_t position = gk_board_key(puzzle->outline->board);
    gk_status status = GK_OK;
    gk_json_open(out, "recorded", '[');
    for (size_t at = lines[node].first_move; status == GK_OK && at != NONE;
         at = lines[at].alternative) {
        gk_move move;
        status = seek_before_move(puzzle->outline, at, &move);
        if (status != GK_OK || gk_board_key(puzzle->outline->board) != position ||
            puzzle->outline->nodes[at].side != puzzle->solver)
            continue;
        const bool right = at == chosen || lines[at].called_right ||
                           lines[at].outcome == LINE_WINS || is_key(wins, move);
        puzzle->progress[at] = right ? puzzle->progress[node] + 1 : 0;
        gk_json_open(out, NULL, '[');
        put_move(puzzle, move, out);
        gk_json_count(out, NULL, at);
        gk_json_bool(out, NULL, right);
        gk_json_close(out, ']');
    }
    gk_json_close(out, ']');
    return status;
}

/* Appends a move that is legal on the board, with the picture that it leads to. */
static gk_status put_with_picture(const struct puzzle *puzzle, gk_move move, gk_text *out)
{
    gk_board *board = puzzle->outline->board;
    struct figure figure = {.language = puzzle->book->document.language, .played = true};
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
        status = lay_out_board(puzzle->book, puzzle->game, &figure, &picture);
    gk_json_open(out, NULL, '[');
    put_move(puzzle, move, out);
    if (status == GK_OK)
        put_changed_fragments(&(struct fragment_list){0}, &picture, out);
    gk_json_close(out, ']');
    free(picture.indices);
    figure_release(&figure);
    return status;
}

static bool is_recorded(const struct puzzle *puzzle, size_t node, gk_move move)
{
    const struct outline *outline = puzzle->outline;
    for (size_t at = puzzle->lines[node].first_move; at != NONE; at = puzzle->lines[at].alternative)
        if (puzzle->progress[at] && gk_item_move(outline->record, outline->nodes[at].move) == move)
            return true;
    return false;
}

static gk_status put_legal(const struct puzzle *puzzle, gk_text *out)
{
    gk_board *board = puzzle->outline->board;
    const gk_move *moves = NULL;
    size_t count = 0;
    gk_status status = gk_board_moves_unsorted(board, &moves, &count);
    gk_json_open(out, "legal", '[');
    for (size_t i = 0; status == GK_OK && i < count; i++) {
        const gk_step *steps = NULL;
        size_t step_count = 0;
        status = gk_board_trace(board, moves[i], &steps, &step_count);
        if (!step_count || region_holds(puzzle->game->board.view, steps->x, steps->y))
            put_move(puzzle, moves[i], out);
    }
    gk_json_close(out, ']');
    return status;
}

static gk_status put_turn(struct puzzle *puzzle, size_t node, size_t chosen, gk_text *out)
{
    struct outline *outline = puzzle->outline;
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
        status = find_wins(puzzle, puzzle->progress[node] - 1, &wins);
    if (status == GK_OK)
        status = put_recorded(puzzle, node, chosen, &wins, out);
    if (status == GK_OK)
        status = seek_before_move(outline, chosen, &move);
    gk_json_open(out, "proved", '[');
    for (size_t i = 0; status == GK_OK && i < wins.key_count; i++)
        if (!is_recorded(puzzle, node, wins.keys[i]))
            status = put_with_picture(puzzle, wins.keys[i], out);
    gk_json_close(out, ']');
    if (status == GK_OK)
        status = put_legal(puzzle, out);
    gk_json_close(out, '}');
    return status;
}

/* ---- All the facts ---- */

/* Where the cells lie in the book's scene, as the BoardGrid of script/move_entry.js. */
static void put_grid(const struct puzzle *puzzle, gk_text *out)
{
    enum { PLACES = 5 };
    const struct scene *scene = &puzzle->book->scene;
    const struct figure *board = &puzzle->game->board;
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

gk_status put_puzzle_facts(struct puzzle *puzzle, size_t node, gk_text *out)
{
    const struct puzzle_line *line = &puzzle->lines[node];
    if (node)
        put_comment(puzzle->outline, node, out);
    else
        put_grid(puzzle, out);
    if (!puzzle->progress[node] || line->first_move == NONE)
        return GK_OK;
    const size_t chosen = main_move(puzzle, node);
    const size_t next = chosen == NONE ? line->first_move : chosen;
    if (puzzle->outline->nodes[next].side == puzzle->solver)
        return chosen == NONE ? GK_OK : put_turn(puzzle, node, chosen, out);
    puzzle->progress[next] = puzzle->progress[node];
    gk_json_count(out, "reply", next);
    return GK_OK;
}
