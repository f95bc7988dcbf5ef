/* Finds puzzles in games. A puzzle is a win in two or more, in whose main line the winner has only
 * one winning action at each turn but the last. */
#include "base/escape.h"
#include "solve/solution.h"

/* Solves the position at a ply. The solution and its analysis are left in the solver. */
static gk_status try_ply(gk_solver *solver, gk_board *board, size_t ply, bool *is_puzzle)
{
    gk_status status = gk_board_seek_ply(board, ply);
    if (status == GK_OK)
        status = solver_begin(solver, board, NULL);
    *is_puzzle = status == GK_OK && solver_solve(solver) && solver->solution.win_in > 1;
    return status == GK_OK ? solver_end(solver) : status;
}

/* A combination is a run of plies in which one side keeps a proved win. It gives one puzzle. If the
 * win is lost and comes back with the same key move, that is still the same combination. */
struct combination {
    bool lasts;
    gk_move key;
};

gk_status gk_solver_find_puzzles(gk_solver *solver, const gk_record *game, const size_t **plies,
                                 size_t *count, gk_text *why)
{
    struct combination combinations[2] = {{0}};
    gk_board *board;
    gk_status status = solver_open_game(game, &board, why);
    *count = 0;
    for (size_t ply = 0; status == GK_OK && ply <= game->plies; ply++) {
        bool is_puzzle;
        status = try_ply(solver, board, ply, &is_puzzle);
        struct combination *combination = &combinations[gk_board_turn(board)];
        combination->lasts &= solver->solution.win_in > 0;
        if (status != GK_OK || !is_puzzle || combination->lasts)
            continue;
        if (combination->key != solver->keys.at[0] &&
            !ARRAY_ADD(solver->plies, *count, solver->ply_capacity, ply))
            status = GK_ERROR_MEMORY;
        *combination = (struct combination){true, solver->keys.at[0]};
    }
    gk_board_free(board);
    *plies = solver->plies;
    return status;
}

static void put_part(gk_text *out, const char *between, const char *part)
{
    if (part && *part)
        text_format(out, "%s%s", out->size ? between : "", part);
}

static void write_source(struct solution_writer *writer, const gk_record *game, size_t ply)
{
    gk_text *out = &writer->text;
    const char *const white = gk_record_meta(game, "white");
    const char *const black = gk_record_meta(game, "black");
    put_part(out, "", white);
    put_part(out, " – ", black);
    put_part(out, "", white || black ? NULL : gk_record_meta(game, "title"));
    put_part(out, ", ", gk_record_meta(game, "event"));
    put_part(out, ", ", gk_record_meta(game, "date"));
    put_part(out, ", ", gk_record_meta(game, "source"));
    text_put(out, out->size ? "; " : "");
    gk_text file = {0};
    const char *const path = gk_record_file(game), *const slash = strrchr(path, '/');
    const char *const name = slash ? slash + 1 : path;
    escape_line(&file, name, strlen(name));
    SAY(writer->language, out, "solve-source", GAP("file", text_string(&file)),
        GAP_NUMBER("record", game->number), GAP_NUMBER("ply", ply));
    out->failed |= text_release(&file);
    batch_take_key(&writer->batch, "source", &writer->text);
}

gk_status gk_solver_puzzle(gk_solver *solver, const gk_record *game, size_t ply, gk_record *puzzle,
                           gk_text *why)
{
    gk_board *board;
    bool is_puzzle = false;
    gk_status status = solver_open_game(game, &board, why);
    if (status == GK_OK && ply <= game->plies)
        status = try_ply(solver, board, ply, &is_puzzle);
    gk_board_free(board);
    if (status != GK_OK)
        return status;
    if (!is_puzzle)
        return text_fail(why, GK_ERROR_RECORD, "there is no puzzle at ply %zu", ply);
    struct solution_writer writer;
    solution_write_begin(&writer, solver, game, false);
    solution_write_claim(&writer);
    write_source(&writer, game, ply);
    solution_write_header(&writer, solver->analysis.board, game);
    solution_write_moves(&writer, false);
    batch_check(&writer.batch, solver_end(solver));
    return solution_write_end(&writer, puzzle, why);
}
