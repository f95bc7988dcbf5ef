/* Writes a solution as a record: its header, its main line, and other defences as variations. */
#include "solve/solution.h"
#include "base/chars.h"
#include "solve/claim.h"

/* With more defences than this, only those that need a new answer are written. Nearly all the
 * others are stones far from the play. */
enum { MOST_DEFENCES_IN_FULL = 150 };

void solution_write_begin(struct solution_writer *writer, gk_solver *solver,
                          const gk_record *origin, bool edits)
{
    *writer = (struct solution_writer){solver, batch_begin(gk_builder_new(), edits ? origin : NULL),
                                       .language = solver_language(solver->language, origin)};
}

gk_status solution_write_end(struct solution_writer *writer, gk_record *record, gk_text *why)
{
    batch_finish(&writer->batch, record, why);
    gk_builder_free(writer->batch.builder);
    text_release(&writer->text);
    return writer->batch.status;
}

void solution_write_header(struct solution_writer *writer, const gk_board *board,
                           const gk_record *origin)
{
    static const char *const kept[] = {"handicap", "rules", "language"};
    if (board->line.game != game_default())
        batch_key(&writer->batch, "game", board->line.game->name);
    for (size_t i = 0; origin && i < COUNT_OF(kept); i++) {
        const char *const value = gk_record_meta(origin, kept[i]);
        const bool is_overruled = writer->solver->language && same(kept[i], "language");
        if (value && !is_overruled)
            batch_key(&writer->batch, kept[i], value);
    }
    gk_board_position(board, &writer->text);
    batch_take_key(&writer->batch, "position", &writer->text);
}

void solution_write_claim(struct solution_writer *writer)
{
    const gk_solution *solution = &writer->solver->solution;
    solver_say(writer->language, "solve-title", solution->side, solution->win_in, &writer->text);
    batch_take_key(&writer->batch, "title", &writer->text);
    text_format(&writer->text, "win in %u", solution->win_in);
    batch_take_key(&writer->batch, STIPULATION_KEY, &writer->text);
}

/* Writes the winning line that starts with `first` as a variation. Gives its second action, or
 * 0. */
static gk_move write_variation(struct solution_writer *writer, gk_move first, unsigned depth)
{
    struct analysis *analysis = &writer->solver->analysis;
    const struct winning_line line =
        analysis_line(analysis, first, analysis_fastest_with(analysis, first, depth));
    if (!analysis->stopped) {
        batch_add(&writer->batch, GK_ITEM_OPEN, NULL);
        batch_moves(&writer->batch, line.at, line.count);
        batch_add(&writer->batch, GK_ITEM_CLOSE, NULL);
    }
    return line.count > 1 ? line.at[1] : 0;
}

static bool is_answered(struct analysis *analysis, gk_move defence,
                        const struct action_list *answers, unsigned depth)
{
    bool answered = false;
    if (!analysis_play(analysis, defence))
        return false;
    for (size_t i = 0; i < answers->count && !answered; i++)
        answered = analysis_wins_with(analysis, answers->at[i], depth);
    analysis_undo(analysis, 1);
    return answered;
}

/* Writes the other defences as variations: all if `in_full`, or else those that need a new answer.
 * `main[0]` is the main line's defence, and `main[1]` its answer. */
static void write_defences(struct solution_writer *writer, const gk_move *main, unsigned depth,
                           bool in_full)
{
    struct analysis *analysis = &writer->solver->analysis;
    struct action_list defences, answers = {1, {main[1]}};
    analysis_actions(analysis, &defences);
    in_full &= defences.count <= MOST_DEFENCES_IN_FULL;
    for (size_t i = 0; i < defences.count && !analysis->stopped; i++) {
        const gk_move defence = defences.at[i];
        if (defence != main[0] && (in_full || !is_answered(analysis, defence, &answers, depth)))
            answers.at[answers.count++] = write_variation(writer, defence, depth);
    }
}

void solution_write_moves(struct solution_writer *writer, bool in_full)
{
    struct analysis *analysis = &writer->solver->analysis;
    const gk_solution *solution = &writer->solver->solution;
    size_t ply = 0;
    for (; ply < solution->line_count; ply++) {
        const gk_move *const move = &solution->line[ply];
        batch_moves(&writer->batch, move, 1);
        if (!ply && solution->key_count == 1 && solution->complete && solution->win_in > 1)
            batch_add(&writer->batch, GK_ITEM_GLYPH, "!");
        for (size_t i = 1; !ply && i < solution->key_count; i++)
            write_variation(writer, solution->keys[i], solution->win_in);
        if (ply % 2 && ply + 1 < solution->line_count)
            write_defences(writer, move, solution->win_in - (unsigned)(ply + 1) / 2,
                           in_full && ply == 1);
        if (!analysis_play(analysis, *move))
            break;
    }
    analysis_undo(analysis, ply);
}

gk_status gk_solver_record(gk_solver *solver, const gk_board *board, gk_record *record,
                           gk_text *why)
{
    const gk_status status = solver_begin(solver, board, why);
    if (status != GK_OK)
        return status;
    solver_solve(solver);
    struct solution_writer writer;
    solution_write_begin(&writer, solver, board->record, false);
    if (solver->solution.win_in)
        solution_write_claim(&writer);
    solution_write_header(&writer, board, board->record);
    solver_put_verdict(solver, " ", &writer.text);
    batch_take_comment(&writer.batch, &writer.text);
    solution_write_moves(&writer, true);
    if (solver->analysis.stopped && solver->solution.complete) {
        text_put(&writer.text, language_word(writer.language, "solve-partial"));
        batch_take_comment(&writer.batch, &writer.text);
    }
    batch_check(&writer.batch, solver_end(solver));
    return solution_write_end(&writer, record, why);
}
