/* Adds a puzzle to its grid: the diagram, and under it the words of the task. */
#include "base/chars.h"
#include "book/games/game_figures.h"
#include "book/games/game_text.h"

/* A longer comment at the start of a puzzle goes with its solution. */
enum { LONGEST_TASK = 400 };

/* Appends the comments before the first move, as far as they fit, and sets `*task_end` to the item
 * after them. Tells whether there is a solution: a move, or a comment that did not fit. */
static bool take_comments(const struct language *language, const struct outline *outline,
                          gk_text *task, size_t *task_end)
{
    for (size_t node = 0; node < outline->count; node++) {
        if (outline->nodes[node].move != NONE || outline->nodes[node].depth)
            return true;
        for (const gk_note *comment = NULL; next_comment(outline, node, &comment);) {
            gk_text prose = {0};
            comment_paragraphs(language, comment->text, &prose);
            const bool fits = !prose.size || task->size + prose.size <= LONGEST_TASK;
            if (fits) {
                text_put(task, task->size && prose.size ? " " : "");
                text_join(task, &prose);
                *task_end = comment->item + 1;
            }
            task->failed |= text_release(&prose);
            if (!fits)
                return true;
        }
    }
    return false;
}

/* Adds the words of the task: the stipulation, the caption and the comments. The side to move is
 * left out if the comments start by naming it. */
static void add_task(struct document *document, const gk_record *record,
                     const struct figure *figure, const gk_text *comments)
{
    const struct language *language = document->language;
    gk_text asked = {0};
    const bool said = !gk_record_meta(record, "stipulation") && comments->size &&
                      starts_with_word(comments->data, language_side(language, figure->turn));
    if (!said)
        describe_task(language, record, figure->turn, &asked);
    const gk_text *const lines[] = {&asked, &figure->caption, comments};
    for (size_t i = 0, count = 0; i < COUNT_OF(lines); i++) {
        if (lines[i]->size && count++)
            document_word(document, GK_PART_BREAK, " ");
        document_prose(document, text_string(lines[i]), lines[i]->size);
    }
    document->failed |= text_release(&asked);
}

gk_status compose_puzzle(struct figure_plan *plan, size_t game, size_t *task_end)
{
    gk_book *book = plan->book;
    struct document *document = &book->document;
    struct figure figure = {0};
    gk_text comments = {0};
    const bool solved = take_comments(document->language, plan->outline, &comments, task_end);
    document->games[game].unsolved = !solved || book->solutions == SOLUTIONS_NONE;
    const gk_status status = puzzle_figure(plan, &figure);
    if (status == GK_OK) {
        document_open_grid(document, book->puzzles);
        add_task(document, plan->outline->record, &figure, &comments);
        struct illustration *puzzle = document_figure(document, &figure);
        puzzle->title = game_name(document, game);
        puzzle->game = game;
        puzzle->grid = book->puzzles;
        document_block(document, GK_PART_END, GK_PART_PUZZLES);
    }
    document->failed |= text_release(&comments);
    figure_release(&figure);
    return status;
}
