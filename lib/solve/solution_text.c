/* Puts a solution into sentences. */
#include "solve/solver.h"

const struct language *solver_language(const struct language *option, const gk_record *record)
{
    return option || !record ? option : language_find(gk_record_meta(record, "language"));
}

void solver_say(const struct language *language, const char *key, gk_side side, unsigned count,
                gk_text *out)
{
    SAY(language, out, key, GAP("side", language_side(language, side)), GAP_NUMBER("count", count));
}

void solver_put_verdict(const gk_solver *solver, const char *between, gk_text *out)
{
    const struct language *language =
        solver_language(solver->language, solver->analysis.board->record);
    const gk_solution *solution = &solver->solution;
    const bool proves = solution->win_in || solution->no_win_in;
    if (solution->side == GK_NOBODY)
        text_put(out, language_word(language, "solve-over"));
    else if (solution->win_in)
        solver_say(language, "solve-wins-in", solution->side, solution->win_in, out);
    else if (solution->no_win_in)
        solver_say(language, "solve-no-win", solution->side, solution->no_win_in, out);
    if (solution->complete)
        return;
    text_put(out, proves ? between : "");
    if (solution->win_in)
        text_put(out, language_word(language, "solve-partial"));
    else
        solver_say(language, "solve-unsettled", solution->side, solution->no_win_in + 1, out);
}

static void put_moves(const struct language *language, const char *key, size_t count,
                      gk_text *moves, gk_text *out)
{
    SAY(language, out, key, GAP("moves", text_string(moves)), GAP_NUMBER("count", count));
    text_char(out, '\n');
    out->failed |= text_release(moves);
}

gk_status gk_solver_describe(gk_solver *solver, const gk_board *board, const gk_spelling *spelling,
                             gk_text *out, gk_text *why)
{
    const gk_solution *solution;
    const gk_status status = gk_solver_solve(solver, board, &solution, why);
    if (status != GK_OK)
        return status;
    const struct language *language = solver_language(solver->language, board->record);
    solver_put_verdict(solver, "\n", out);
    text_char(out, '\n');
    if (!solution->key_count)
        return text_status(out);
    gk_text keys = {0}, line = {0};
    for (size_t i = 0; i < solution->key_count; i++) {
        text_put(&keys, i ? " " : "");
        gk_board_spell(board, solution->keys[i], spelling, &keys);
    }
    put_moves(language, "solve-keys", solution->key_count, &keys, out);
    analysis_put_line(&solver->analysis, solution->line, solution->line_count, spelling, &line);
    put_moves(language, "solve-line", solution->line_count, &line, out);
    return text_status(out);
}
