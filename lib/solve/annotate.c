/* Marks the turning points of a game: a move that gives up a proved win, and a move that allows a
 * forced loss which another move would have avoided. Both are judged at the same depth before and
 * after the move, so a slower win is no mistake while it can still be proved. */
#include "solve/solution.h"

#include "record/comment.h"

#include <stdio.h>

struct turning_point {
    gk_side side;
    unsigned had;               /* the length of the mover's win before the move, or 0 */
    unsigned allows;            /* the length of the other side's win after the move, or 0 */
    struct winning_line better; /* empty if the move is no turning point */
};

struct annotation {
    struct solution_writer writer;
    const gk_record *record;
    gk_board *board;
    size_t copied; /* how many of the record's items the writer has */
    /* The last result of win_at(), since the position after a move is usually the one before the
     * next. */
    uint64_t known_key;
    unsigned known_win;
    bool knows;
};

/* Goes to a position and starts its analysis. */
static bool begin_at(struct annotation *annotation, size_t item)
{
    struct solution_writer *writer = &annotation->writer;
    batch_check(&writer->batch, gk_board_seek_item(annotation->board, item));
    if (writer->batch.status == GK_OK)
        writer->batch.status = solver_begin(writer->solver, annotation->board, NULL);
    return writer->batch.status == GK_OK;
}

/* The length of the proved win of the side to move once `item` is reached, or 0. */
static unsigned win_at(struct annotation *annotation, size_t item)
{
    gk_solver *solver = annotation->writer.solver;
    if (!begin_at(annotation, item))
        return 0;
    const uint64_t key = gk_board_key(annotation->board);
    if (!annotation->knows || key != annotation->known_key) {
        const unsigned fastest = analysis_fastest(&solver->analysis, solver->depth);
        annotation->known_win = fastest == NEVER ? 0 : fastest;
        annotation->known_key = key;
        annotation->knows = true;
    }
    batch_check(&annotation->writer.batch, solver_end(solver));
    return annotation->known_win;
}

static void judge(struct annotation *annotation, size_t index, struct turning_point *point)
{
    gk_solver *solver = annotation->writer.solver;
    struct analysis *analysis = &solver->analysis;
    const struct item *item = &annotation->record->items[index];
    const size_t before = item->link ? item->link - 1 : GK_START;
    point->side = move_side(item->move);
    point->had = win_at(annotation, before);
    point->allows = win_at(annotation, index);
    point->better.count = 0;
    if ((!point->had && !point->allows) || !begin_at(annotation, before) ||
        analysis->attacker != point->side)
        return;
    if (!point->had) {
        analysis->attacker = other_side(point->side);
        point->better.at[0] = analysis_escape(analysis, solver->depth);
        point->better.count = point->better.at[0] != 0;
    } else if (point->allows ||
               analysis_fastest_with(analysis, item->move, solver->depth + 1) == NEVER) {
        point->better = analysis_line(analysis, 0, point->had);
    }
    batch_check(&annotation->writer.batch, solver_end(solver));
}

enum { EVAL_SIZE = 16 };

/* Spells the argument of an [%eval] command for a proved win, and gives it. */
static const char *spell_eval(gk_side winner, unsigned win_in, char eval[EVAL_SIZE])
{
    snprintf(eval, EVAL_SIZE, "#%s%u", winner == GK_BLACK ? "-" : "", win_in);
    return eval;
}

/* Whether a comment among these items has an [%eval] command with this argument. */
static bool has_eval(const gk_record *record, size_t first, size_t end, const char *eval)
{
    gk_command command;
    for (size_t i = first; i < end; i++)
        for (const char *at = record->items[i].comment;
             record->items[i].kind == GK_ITEM_COMMENT && gk_comment_command(at, &command);
             at = command.end)
            if (command_is(&command, "eval") &&
                same_slice(command.arguments, command.arguments_size, eval))
                return true;
    return false;
}

static bool has_glyph(const gk_record *record, size_t first, size_t end, const char *sign)
{
    unsigned glyph = 0;
    glyph_scan(sign, &glyph);
    for (size_t i = first; i < end; i = record_skip(record, i))
        if (record->items[i].kind == GK_ITEM_GLYPH && record->items[i].glyph == glyph)
            return true;
    return false;
}

/* Whether the item belongs to the move before it, and leaves its position alone. */
static bool is_attached(const gk_record *record, size_t index)
{
    return index < record->item_count && record->items[index].kind != GK_ITEM_MOVE &&
           !(record->items[index].flags & (ITEM_PLAYED | ITEM_NODE | ITEM_BELOW));
}

/* Adds a comment with a phrase of the language, after an [%eval] command unless that is NULL. */
static void write_comment(struct solution_writer *writer, const char *eval, const char *key,
                          gk_side side, unsigned count)
{
    if (eval)
        text_format(&writer->text, "[%%eval %s] ", eval);
    solver_say(writer->language, key, side, count, &writer->text);
    batch_take_comment(&writer->batch, &writer->text);
}

static void write_better_line(struct solution_writer *writer, const struct turning_point *point)
{
    char eval[EVAL_SIZE];
    batch_add(&writer->batch, GK_ITEM_OPEN, NULL);
    if (point->had)
        write_comment(writer, spell_eval(point->side, point->had, eval), "solve-missed",
                      point->side, point->had);
    batch_moves(&writer->batch, point->better.at, point->better.count);
    if (!point->had)
        write_comment(writer, NULL, "solve-no-win", other_side(point->side), writer->solver->depth);
    batch_add(&writer->batch, GK_ITEM_CLOSE, NULL);
}

/* Copies the record as far as a move with its glyphs, comments and variations, and adds the turning
 * point's glyph, comment and better line, each after the record's own. */
static void copy_and_mark(struct annotation *annotation, size_t move,
                          const struct turning_point *point)
{
    struct solution_writer *writer = &annotation->writer;
    const gk_record *record = annotation->record;
    size_t glyphs_end = move + 1, comments_end, end;
    while (is_attached(record, glyphs_end) && record->items[glyphs_end].kind == GK_ITEM_GLYPH)
        glyphs_end++;
    for (comments_end = glyphs_end;
         is_attached(record, comments_end) && record->items[comments_end].kind != GK_ITEM_OPEN;)
        comments_end++;
    for (end = comments_end; is_attached(record, end);)
        end = record_skip(record, end);

    char eval[EVAL_SIZE];
    spell_eval(point->allows ? other_side(point->side) : point->side,
               point->allows ? point->allows : point->had, eval);
    const char *const sign = point->had && point->allows ? "??" : "?";
    const bool has_sign = has_glyph(record, move, end, sign);
    if (has_sign && has_eval(record, move, end, eval))
        return;
    batch_copy(&writer->batch, record, annotation->copied, glyphs_end);
    if (!has_sign)
        batch_add(&writer->batch, GK_ITEM_GLYPH, sign);
    batch_copy(&writer->batch, record, glyphs_end, comments_end);
    if (point->allows)
        write_comment(writer, eval, "solve-allows", other_side(point->side), point->allows);
    else
        write_comment(writer, NULL, "solve-lets-go", point->side, writer->solver->depth);
    batch_copy(&writer->batch, record, comments_end, end);
    write_better_line(writer, point);
    annotation->copied = end;
}

gk_status gk_solver_annotate(gk_solver *solver, gk_record *record, gk_text *why)
{
    if (gk_record_errors(record))
        return text_fail(why, GK_ERROR_RECORD, "the record has an error");
    struct annotation annotation = {.record = record};
    struct solution_writer *writer = &annotation.writer;
    const gk_status status = solver_open_game(record, &annotation.board, why);
    if (status != GK_OK)
        return status;
    solution_write_begin(writer, solver, record, true);
    for (size_t i = 0; i < record->item_count && writer->batch.status == GK_OK;
         i = record_skip(record, i)) {
        if (record->items[i].kind != GK_ITEM_MOVE)
            continue;
        struct turning_point point;
        judge(&annotation, i, &point);
        if (point.better.count)
            copy_and_mark(&annotation, i, &point);
    }
    batch_copy(&writer->batch, record, annotation.copied, record->item_count);
    gk_board_free(annotation.board);
    return solution_write_end(writer, record, why);
}
