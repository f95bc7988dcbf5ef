/* Reads which lines of a puzzle its record gives as winning: by their comments, their glyphs, their
 * evaluations, and how they end on the board. */
#include "book/web/steps.h"

#include "base/chars.h"
#include "draw/figure/graph.h"

#include <stdlib.h>

/* Whether a comment of the node starts with one of the phrases, in any case. */
static bool comment_starts_with(const struct outline *outline, size_t node,
                                const char *const *phrases)
{
    bool found = false;
    for (const gk_note *note = NULL; next_comment(outline, node, &note);) {
        const char *words = skip_blanks(note->text);
        for (gk_command command; gk_comment_command(words, &command) && command.start == words;)
            words = skip_blanks(command.end);
        for (const char *const *phrase = phrases; *phrase; phrase++)
            found |= strncasecmp(words, *phrase, strlen(*phrase)) == 0 &&
                     !is_letter(words[strlen(*phrase)]);
    }
    return found;
}

#define COMMENT_STARTS_WITH(outline, node, ...)                                                    \
    comment_starts_with(outline, node, (const char *const[]){__VA_ARGS__, NULL})

/* Collections of Go problems end each good line with RIGHT, or with a word such as "Correct". */
static bool is_called_right(const struct outline *outline, size_t node)
{
    for (const gk_note *note = NULL; next_comment(outline, node, &note);)
        if (strstr(note->text, "RIGHT"))
            return true;
    return COMMENT_STARTS_WITH(outline, node, "correct", "richtig", "正解", "정답");
}

static bool has_property(const struct outline *outline, size_t node, const char *property)
{
    for (struct command_walk walk = {.node = node}; outline_command(outline, &walk);)
        if (command_is_sgf(&walk.command, property))
            return true;
    return false;
}

/* The side for which the notes of a node call the position won, or GK_NOBODY. */
static gk_side winner_by_notes(const struct outline *outline, size_t node)
{
    const struct evaluation evaluation = node_evaluation(outline, node);
    if (evaluation.kind == EVALUATION_PROVED)
        return evaluation.chance > 0 ? GK_WHITE : GK_BLACK;
    if (node_has_glyph(outline, node, "$18") || node_has_glyph(outline, node, "$20") ||
        has_property(outline, node, "GW"))
        return GK_WHITE;
    if (node_has_glyph(outline, node, "$19") || node_has_glyph(outline, node, "$21") ||
        has_property(outline, node, "GB"))
        return GK_BLACK;
    return GK_NOBODY;
}

static enum line_outcome outcome_of_win(gk_side winner, gk_side solver)
{
    return winner == GK_NOBODY ? LINE_UNSAID : winner == solver ? LINE_WINS : LINE_FAILS;
}

static enum line_outcome outcome_by_notes(const struct outline *outline, size_t node,
                                          gk_side solver)
{
    const bool solvers = outline->nodes[node].move != NONE && outline->nodes[node].side == solver;
    if ((solvers && node_mistake(outline, node)) || has_property(outline, node, "WV") ||
        COMMENT_STARTS_WITH(outline, node, "wrong", "incorrect", "faux", "falsch"))
        return LINE_FAILS;
    if (solvers &&
        (node_has_glyph(outline, node, "!") || node_has_glyph(outline, node, "!!") ||
         COMMENT_STARTS_WITH(outline, node, "also wins", "wins too", "this also wins",
                             "this wins too", "also correct", "gagne aussi", "gewinnt auch")))
        return LINE_WINS;
    return outcome_of_win(winner_by_notes(outline, node), solver);
}

/* The solver needs one move that wins, and every defence must lose. A defence that is marked as a
 * mistake is ignored. */
static enum line_outcome outcome_by_moves(const struct outline *outline,
                                          const struct puzzle_line *lines, size_t node,
                                          gk_side solver)
{
    const size_t first = lines[node].first_move;
    const bool solvers = first != NONE && outline->nodes[first].side == solver;
    size_t counts[LINE_FAILS + 1] = {0};
    for (size_t move = first; move != NONE; move = lines[move].alternative)
        if (solvers || !node_mistake(outline, move))
            counts[lines[move].outcome]++;
    const enum line_outcome wanted = solvers ? LINE_WINS : LINE_FAILS;
    const enum line_outcome unwanted = solvers ? LINE_FAILS : LINE_WINS;
    return counts[wanted]                             ? wanted
           : counts[unwanted] && !counts[LINE_UNSAID] ? unwanted
                                                      : LINE_UNSAID;
}

/* The node of the latest move up to a node, or the start. */
static size_t latest_move(const struct outline *outline, size_t node)
{
    while (node && outline->nodes[node].move == NONE)
        node = outline->nodes[node].parent;
    return node;
}

/* Fills in a node's line, once that has been done for all the nodes that follow it. */
static gk_status read_line(struct outline *outline, struct puzzle_line *lines, size_t node,
                           gk_side solver)
{
    struct puzzle_line *line = &lines[node];
    const enum line_outcome noted = outcome_by_notes(outline, node, solver);
    line->called_right |= is_called_right(outline, node);
    lines[outline->nodes[node].parent].called_right |= line->called_right;
    line->outcome = noted ? noted : line->outcome;
    if (outline->nodes[node].move == NONE) {
        /* A comment with no move applies to the variation that it opens, or else to the move before
         * it. */
        const size_t subject = outline->nodes[node].flags & NODE_OPENS
                                   ? outline_next_move(outline, node)
                                   : latest_move(outline, node);
        if (noted && subject != NONE)
            lines[subject].outcome = noted;
        return GK_OK;
    }
    struct puzzle_line *before = &lines[latest_move(outline, outline->nodes[node].parent)];
    line->alternative = before->first_move;
    before->first_move = node;
    if (!line->outcome)
        line->outcome = outcome_by_moves(outline, lines, node, solver);
    if (line->outcome || line->first_move != NONE)
        return GK_OK;
    const gk_status status = outline_seek(outline, node);
    line->outcome = outcome_of_win(gk_board_winner(outline->board), solver);
    return status;
}

gk_status read_puzzle_lines(struct outline *outline, gk_side solver, struct puzzle_line **lines)
{
    if (!(*lines = calloc(outline->count, sizeof **lines)))
        return GK_ERROR_MEMORY;
    for (size_t node = 0; node < outline->count; node++)
        (*lines)[node].first_move = (*lines)[node].alternative = NONE;
    (*lines)->progress = solver != GK_NOBODY;
    gk_status status = GK_OK;
    for (size_t node = outline->count; status == GK_OK && --node;)
        status = read_line(outline, *lines, node, solver);
    return status;
}
