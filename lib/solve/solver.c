/* A solver's options, and the solution of one position. */
#include "solve/solver.h"

#include "base/chars.h"
#include "settings/option.h"

#include <errno.h>
#include <stdlib.h>

enum { USUAL_DEPTH = 4, USUAL_BYTES = 64 << 20, LEAST_BYTES = 16 << 10 };

gk_solver *gk_solver_new(void)
{
    gk_solver *solver = calloc(1, sizeof *solver);
    if (solver) {
        solver->depth = USUAL_DEPTH;
        solver->most_bytes = USUAL_BYTES;
    }
    return solver;
}

void gk_solver_free(gk_solver *solver)
{
    if (!solver)
        return;
    analysis_release(&solver->analysis);
    language_free(solver->language);
    free(solver->plies);
    free(solver);
}

/* Reads a number from 1 up, and gives the text after it, or NULL if there is no such number. */
static const char *scan_count(const char *value, uint64_t *count)
{
    char *end;
    errno = 0;
    *count = strtoull(value, &end, 10);
    return is_digit(*value) && !errno && *count ? end : NULL;
}

gk_status solver_read_nodes(const char *value, uint64_t *nodes, gk_text *why)
{
    uint64_t count;
    const char *const end = scan_count(value, &count);
    if (!end || *end)
        return text_fail(why, GK_ERROR_ARGUMENT, "'%s' is not a whole number from 1 up", value);
    *nodes = count;
    return GK_OK;
}

static gk_status set_memory(gk_solver *solver, const char *value, gk_text *why)
{
    static const char *const units[] = {"K", "KB", "KiB", "M", "MB", "MiB", "G", "GB", "GiB", NULL};
    uint64_t size;
    const char *const end = scan_count(value, &size);
    const char *const name = !end ? "" : *end ? skip_blanks(end) : "M";
    const int unit = find_word(units, name, strlen(name));
    const int shift = 10 * (unit / 3 + 1);
    if (unit < 0 || size > SIZE_MAX >> shift || size << shift < LEAST_BYTES)
        return text_fail(why, GK_ERROR_ARGUMENT,
                         "'%s' is not a size from 16K up, such as 64 (in MiB), 512K or 2G", value);
    solver->most_bytes = (size_t)(size << shift);
    return GK_OK;
}

gk_status gk_solver_set(gk_solver *solver, const char *option, const char *value, gk_text *why)
{
    if (same(option, "depth"))
        return option_number(value, 1, DEEPEST_SEARCH, &solver->depth, why);
    if (same(option, "nodes"))
        return solver_read_nodes(value, &solver->most_nodes, why);
    if (same(option, "memory"))
        return set_memory(solver, value, why);
    if (same(option, "language"))
        return language_load(value, &solver->language, why);
    return option_unknown(option, why);
}

uint64_t gk_solver_unsettled(const gk_solver *solver)
{
    return solver->unsettled;
}

gk_status solver_accepts(const struct game *game, gk_text *why)
{
    return game->search
               ? GK_OK
               : text_fail(why, GK_ERROR_ARGUMENT,
                           "%s cannot be solved: the solver knows Gounki, Pente and Go bang",
                           game->title);
}

gk_status solver_open_game(const gk_record *record, gk_board **board, gk_text *why)
{
    *board = NULL;
    if (!record->started)
        return text_fail(why, GK_ERROR_RECORD, "the record has no position to start from");
    const gk_status status = solver_accepts(record->game, why);
    return status == GK_OK ? gk_board_new(record, board) : status;
}

gk_status solver_begin(gk_solver *solver, const gk_board *board, gk_text *why)
{
    const gk_status status = solver_accepts(board->line.game, why);
    return status == GK_OK
               ? analysis_begin(&solver->analysis, board, solver->most_nodes, solver->most_bytes)
               : status;
}

gk_status solver_end(gk_solver *solver)
{
    solver->unsettled += solver->analysis.stopped;
    return solver->analysis.failed ? GK_ERROR_MEMORY : GK_OK;
}

bool solver_solve(gk_solver *solver)
{
    struct analysis *analysis = &solver->analysis;
    gk_solution *solution = &solver->solution;
    const bool over = analysis->state->winner != GK_NOBODY;
    *solution = (gk_solution){.side = over ? GK_NOBODY : analysis->attacker};
    solver->keys.count = solver->line.count = 0;
    for (unsigned depth = 1; depth <= solver->depth && !over && !solution->win_in; depth++) {
        if (analysis_wins(analysis, depth))
            solution->win_in = depth;
        else if (!analysis->stopped)
            solution->no_win_in = depth;
    }
    if (solution->win_in)
        analysis_keys(analysis, solution->win_in, SIZE_MAX, &solver->keys);
    if (solver->keys.count)
        solver->line = analysis_line(analysis, solver->keys.at[0], solution->win_in);
    solution->keys = solver->keys.at;
    solution->key_count = solver->keys.count;
    solution->line = solver->line.at;
    solution->line_count = solver->line.count;
    solution->complete = !analysis->stopped;
    solution->nodes = analysis->search.searcher->nodes;
    return solution->complete && solution->key_count == 1 && !solver->line.has_dual;
}

gk_status gk_solver_solve(gk_solver *solver, const gk_board *board, const gk_solution **solution,
                          gk_text *why)
{
    gk_status status = solver_begin(solver, board, why);
    if (status == GK_OK) {
        solver_solve(solver);
        status = solver_end(solver);
    }
    *solution = status == GK_OK ? &solver->solution : NULL;
    return status;
}
