/* Rankings and reviews as text and as JSON. */
#include "analyse/analysis_output.h"

#include "common/answers.h"

#include <math.h>
#include <stdio.h>

static void put_line_text(const gk_board *board, const gk_engine_line *line, size_t rank,
                          const gk_spelling *spelling, gk_text *out)
{
    const gk_evaluation *evaluation = &line->evaluation;
    const gk_side mover = gk_board_turn(board);
    const double chance =
        1 / (1 + exp((mover == GK_WHITE ? -evaluation->score : evaluation->score) / 100.0));
    char verdict[32];
    if (evaluation->winner != GK_NOBODY)
        snprintf(verdict, sizeof verdict, "%s in %u",
                 evaluation->winner == mover ? "wins" : "loses", evaluation->win_in);
    else
        snprintf(verdict, sizeof verdict, "about %.0f%%",
                 chance < 0.01   ? 1
                 : chance > 0.99 ? 99
                                 : 100 * chance);
    cli_append(out, "%2zu. %-11s", rank, verdict);
    for (size_t i = 0; i < line->count; i++) {
        cli_put(out, " ");
        gk_board_spell(board, line->moves[i], spelling, out);
    }
    cli_put(out, "\n");
}

void put_ranking_text(struct position_job *job, const gk_ranking *ranking,
                      const gk_spelling *spelling)
{
    const gk_side side = ranking->count ? gk_board_turn(job->board) : gk_board_winner(job->board);
    if (job->file)
        job_put_heading(job, true, job->text);
    cli_append(job->text, "%s %s\n", side == GK_WHITE ? "White" : "Black",
               ranking->count ? "to move:" : "has won.");
    for (size_t i = 0; i < ranking->count; i++)
        put_line_text(job->board, &ranking->lines[i], i + 1, spelling, job->text);
}

static void put_json_move(gk_text *out, const char *key, const gk_board *board, gk_move move)
{
    gk_text *word = cli_need(gk_text_new());
    gk_board_spell(board, move, NULL, word);
    gk_json_text(out, key, word);
    gk_text_free(word);
}

static void put_evaluation_json(const gk_evaluation *evaluation, gk_text *out)
{
    static const char *const winners[] = {[GK_WHITE] = "white", [GK_BLACK] = "black", NULL};
    gk_json_decimal(out, "chance", evaluation->chance, 3);
    gk_json_string(out, "winner", winners[evaluation->winner]);
    if (evaluation->winner == GK_NOBODY)
        gk_json_raw(out, "win_in", "null");
    else
        gk_json_count(out, "win_in", evaluation->win_in);
}

void put_ranking_json(struct position_job *job, const gk_ranking *ranking)
{
    gk_text *out = job->text;
    answer_begin_position(out, job->file, job->number, job->ply, job->board);
    gk_json_open(out, "lines", '[');
    for (const gk_engine_line *line = ranking->lines; line < ranking->lines + ranking->count;
         line++) {
        gk_json_open(out, NULL, '{');
        put_json_move(out, "move", job->board, line->moves[0]);
        put_evaluation_json(&line->evaluation, out);
        answer_add_moves(out, "line", job->board, NULL, line->moves, line->count);
        gk_json_close(out, '}');
    }
    gk_json_close(out, ']');
    answer_end(out, job->record, NULL);
}

void put_error_json(const struct position_job *job, gk_text *out)
{
    answer_begin(out, job->file, job->number);
    gk_json_count(out, "ply", job->ply);
    answer_end(out, NULL, gk_text_data(job->text));
}

void put_review_json(const struct position_job *job, gk_text *out)
{
    static const char *const judgements[] = {
        [GK_INACCURACY] = "inaccuracy", [GK_MISTAKE] = "mistake", [GK_BLUNDER] = "blunder"};
    const gk_reviewed_move *move;
    gk_board *board;
    cli_need_status(gk_review_judge(job->review, &move));
    cli_need_status(gk_board_new(job->record, &board));
    for (size_t ply = 1; ply <= gk_record_plies(job->record); ply++, move++) {
        answer_begin(out, job->file, job->number);
        gk_json_count(out, "ply", ply);
        put_json_move(out, "move", board, move->move);
        put_evaluation_json(&move->after, out);
        put_json_move(out, "best", board, move->best.moves[0]);
        answer_add_moves(out, "line", board, NULL, move->best.moves, move->best.count);
        gk_json_string(out, "judgement", judgements[move->judgement]);
        answer_end(out, NULL, NULL);
    }
    gk_board_free(board);
}
