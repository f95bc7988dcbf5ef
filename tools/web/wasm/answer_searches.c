/* The commands that search, and so take time: repair, rank and review. */
#include "request.h"

/* ---- repair ---- */

static void put_candidate(gk_text *out, const gk_fix *fix)
{
    gk_json_format(out, "{'summary': %s, 'edits': [", fix->summary);
    for (const gk_edit *edit = fix->edits; edit < fix->edits + fix->edit_count; edit++)
        gk_json_format(out,
                       "{'line': %" PRIu64 ", 'column': %" PRIu64 ", 'end_line': %" PRIu64
                       ", 'end_column': %" PRIu64 ", 'text': %s}",
                       edit->line, edit->column, edit->end_line, edit->end_column, edit->text);
    gk_json_format(out, "]}");
}

gk_status answer_repair(struct request *request)
{
    gk_text *out = request->answer;
    gk_repair *repair = request->repair = gk_repair_new();
    gk_repair_outcome outcome;
    gk_status status = repair ? GK_OK : GK_ERROR_MEMORY;
    for (struct setting setting = {0};
         status == GK_OK && request_setting(request, "repair", &setting);)
        status = gk_repair_set(repair, setting.name, setting.value, request->why);
    if (status == GK_OK)
        status = gk_repair_record(repair, request->record, NULL, &outcome);
    if (status != GK_OK)
        return status;
    gk_json_format(out, "{'report':");
    gk_repair_json(repair, request->record, out);
    gk_json_format(out, ", 'candidates': [");
    for (size_t i = 0; gk_repair_candidate_at(repair, i); i++)
        put_candidate(out, gk_repair_candidate_at(repair, i));
    gk_json_close(out, ']');
    if (outcome == GK_REPAIR_REPAIRED && (status = gk_record_salvage(request->record)) == GK_OK &&
        (status = write_as_gkr(request, request->record)) == GK_OK)
        request_put_scratch(request, "text");
    gk_json_close(out, '}');
    return status == GK_ERROR_RECORD ? GK_OK : status;
}

/* ---- rank ---- */

static gk_status make_engine(struct request *request)
{
    gk_engine *engine = request->engine = gk_engine_new();
    gk_status status = engine ? gk_engine_set(engine, "memory", "8", NULL) : GK_ERROR_MEMORY;
    for (struct setting setting = {0};
         status == GK_OK && request_setting(request, "engine", &setting);)
        status = gk_engine_set(engine, setting.name, setting.value, request->why);
    return status;
}

static gk_status put_line(const struct request *request, const gk_engine_line *line)
{
    gk_board *board = NULL;
    gk_status status = gk_board_copy(request->board, &board);
    gk_json_format(request->answer, "{'winner': %s, 'winIn': %u, 'chance': %.3f, 'moves': [",
                   side_in_json(line->evaluation.winner), line->evaluation.win_in,
                   line->evaluation.chance);
    for (size_t i = 0; status == GK_OK && i < line->count; i++)
        if ((status = put_legal_move(request, board, line->moves[i])) == GK_OK)
            status = gk_board_move(board, line->moves[i]);
    gk_json_format(request->answer, "]}");
    gk_board_free(board);
    return status;
}

static gk_status put_ranking(const struct request *request, const gk_ranking *ranking)
{
    gk_status status = GK_OK;
    gk_json_format(request->answer, "{'depth': %u, 'lines': [", ranking->depth);
    for (size_t i = 0; status == GK_OK && i < ranking->count; i++)
        status = put_line(request, &ranking->lines[i]);
    gk_json_format(request->answer, "]}");
    return status;
}

/* Hands JavaScript the answer so far, unless writing it has failed, and empties the answer. */
static void send_progress(const struct request *request, gk_status status)
{
    if (status == GK_OK && gk_text_status(request->answer) == GK_OK)
        gounki_progress(gk_text_data(request->answer));
    gk_text_clear(request->answer);
}

static void report_depth(void *request, const gk_ranking *ranking)
{
    send_progress(request, put_ranking(request, ranking));
}

gk_status answer_rank(struct request *request)
{
    const gk_ranking *ranking = NULL;
    gk_status status = make_engine(request);
    if (status != GK_OK)
        return status;
    gk_engine_watch(request->engine,
                    &(gk_engine_watcher){.on_depth = report_depth, .user = request});
    status = gk_engine_rank(request->engine, request->board, &ranking, request->why);
    return status == GK_OK ? put_ranking(request, ranking) : status;
}

/* ---- review ---- */

gk_status answer_review(struct request *request)
{
    const size_t plies = gk_record_plies(request->record);
    gk_review *review = NULL;
    gk_status status = make_engine(request);
    if (status == GK_OK)
        status = gk_review_new(request->record, &review, request->why);
    for (size_t ply = 0; status == GK_OK && ply <= plies; ply++) {
        status = gk_review_search(review, ply, request->engine);
        gk_json_decimal(request->answer, NULL, (double)(ply + 1) / (double)(plies + 1), 3);
        send_progress(request, status);
    }
    if (status == GK_OK)
        status = gk_review_annotate(review, request->engine, request->record, request->why);
    if (status == GK_OK)
        status = write_as_gkr(request, request->record);
    request_put_scratch(request, NULL);
    gk_review_free(review);
    return status;
}
