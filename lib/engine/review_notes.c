/* Writes a review into its record: an evaluation after each move, and for a mistake a glyph, a
 * sentence and the better line. Nothing is removed, and each of these is added only where the move
 * does not have one, so a second run changes nothing. */
#include "engine/review.h"

#include "builder/batch.h"
#include "record/comment.h"

#include <stdlib.h>

/* An unproved line is cut to this many plies, since its end is little more than a guess. */
enum { LONGEST_ESTIMATED_LINE = 6 };

static const char *const glyphs[] = {
    [GK_INACCURACY] = "?!", [GK_MISTAKE] = "?", [GK_BLUNDER] = "??"};

struct annotator {
    struct batch batch;
    gk_tree *tree;
    const struct language *language;
    gk_text comment;
};

static bool has_evaluation(const gk_tree *tree, size_t node)
{
    gk_command command;
    for (const gk_note *note = gk_tree_note(tree, gk_tree_node(tree, node)->note); note;
         note = gk_tree_note(tree, note->next))
        for (const char *at = note->text;
             note->kind == GK_ITEM_COMMENT && gk_comment_command(at, &command); at = command.end)
            if (command_is(&command, "eval"))
                return true;
    return false;
}

static bool is_marked_as_mistake(const gk_tree *tree, size_t node)
{
    for (const gk_note *note = gk_tree_note(tree, gk_tree_node(tree, node)->note); note;
         note = gk_tree_note(tree, note->next))
        if (note->kind == GK_ITEM_GLYPH && *note->text == '?')
            return true;
    return false;
}

/* Whether a variation from `parent` begins with the move, with or without a comment before it. */
static bool has_variation(const gk_tree *tree, size_t parent, gk_move move)
{
    for (size_t child = gk_tree_node(tree, parent)->child; child != GK_NONE;
         child = gk_tree_node(tree, child)->sibling)
        if (gk_tree_node(tree, child)->move ? gk_tree_node(tree, child)->move == move
                                            : gk_tree_find(tree, child, move) != GK_NONE)
            return true;
    return false;
}

static void put_evaluation(const gk_evaluation *evaluation, gk_text *out)
{
    const int size = abs(evaluation->score);
    if (evaluation->winner != GK_NOBODY)
        text_format(out, "[%%eval #%s%u]", evaluation->winner == GK_BLACK ? "-" : "",
                    evaluation->win_in);
    else
        text_format(out, "[%%eval %s%d.%02d]", evaluation->score < 0 ? "-" : "", size / 100,
                    size % 100);
}

/* Adds a sentence to the comment: the phrase `if_proved` about the winner, or else `if_estimated`
 * about the chance of `side`. An estimate is never given as 0% or 100%. */
static void say(struct annotator *annotator, const gk_evaluation *evaluation, gk_side side,
                const char *if_proved, const char *if_estimated)
{
    const bool proved = evaluation->winner != GK_NOBODY;
    const int percent =
        chance_of_score(side == GK_WHITE ? evaluation->score : -evaluation->score, 100);
    text_put(&annotator->comment, annotator->comment.size ? " " : "");
    SAY(annotator->language, &annotator->comment, proved ? if_proved : if_estimated,
        GAP("side", language_side(annotator->language, proved ? evaluation->winner : side)),
        GAP_NUMBER("count", evaluation->win_in), GAP_NUMBER("percent", (uint64_t)percent));
}

/* Adds the comment to a node, unless it is empty, and clears it. */
static void take_comment(struct annotator *annotator, size_t node)
{
    batch_check(&annotator->batch, text_status(&annotator->comment));
    if (annotator->batch.status == GK_OK && annotator->comment.size)
        annotator->batch.status =
            gk_tree_add_note(annotator->tree, node, GK_ITEM_COMMENT, annotator->comment.data);
    gk_text_clear(&annotator->comment);
}

static void add_better_line(struct annotator *annotator, size_t node, const gk_engine_line *best)
{
    const bool proved = best->evaluation.winner != GK_NOBODY;
    for (size_t i = 0; i < best->count && (proved || i < LONGEST_ESTIMATED_LINE) &&
                       annotator->batch.status == GK_OK;
         i++) {
        annotator->batch.status = gk_tree_add(annotator->tree, node, best->moves[i], &node);
        if (i)
            continue;
        say(annotator, &best->evaluation, move_side(best->moves[0]), "solve-missed",
            "engine-better");
        take_comment(annotator, node);
    }
}

static void annotate_move(struct annotator *annotator, size_t node, const gk_reviewed_move *move)
{
    gk_tree *tree = annotator->tree;
    const size_t parent = gk_tree_node(tree, node)->parent;
    const bool is_new_mistake =
        move->judgement && !has_variation(tree, parent, move->best.moves[0]);
    if (move->judgement && !is_marked_as_mistake(tree, node))
        batch_check(&annotator->batch,
                    gk_tree_add_note(tree, node, GK_ITEM_GLYPH, glyphs[move->judgement]));
    if (!has_evaluation(tree, node))
        put_evaluation(&move->after, &annotator->comment);
    if (is_new_mistake)
        say(annotator, &move->after, move_side(move->move), "solve-allows", "engine-leaves");
    take_comment(annotator, node);
    if (is_new_mistake)
        add_better_line(annotator, parent, &move->best);
}

gk_status gk_review_annotate(gk_review *review, const gk_engine *engine, gk_record *annotated,
                             gk_text *why)
{
    const gk_record *record = review->record;
    const gk_reviewed_move *moves;
    if (gk_review_judge(review, &moves) != GK_OK)
        return text_fail(why, GK_ERROR_ARGUMENT, "not every ply has been searched");
    struct annotator annotator = {batch_begin(gk_builder_new(), record),
                                  .language = solver_language(engine->language, record)};
    struct batch *batch = &annotator.batch;
    batch_check(batch, gk_tree_new(record, &annotator.tree));
    for (size_t node = 0; node != GK_NONE && batch->status == GK_OK;
         node = gk_tree_node(annotator.tree, node)->next)
        if (gk_tree_node(annotator.tree, node)->move)
            annotate_move(&annotator, node, moves++);
    if (batch->status == GK_OK)
        batch->status = gk_builder_tree(batch->builder, annotator.tree, NULL);
    const gk_status status = batch_finish(batch, annotated, why);
    gk_builder_free(batch->builder);
    gk_tree_free(annotator.tree);
    text_release(&annotator.comment);
    return status;
}
