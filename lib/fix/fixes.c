/* Fixes for moves, marks and move numbers. Nothing here runs unless a program asks for fixes, so
 * checking a record is no slower for them. */
#include "fix/fixes.h"

#include "base/chars.h"
#include "base/escape.h"
#include "replay/line.h"

#include <stdlib.h>

void fix_by_replacing(gk_record *record, struct finding *finding, struct span span,
                      const char *text)
{
    /* To correct a mark changes no game, so it comes before any repair from gk_repair_hint(). */
    const size_t rank = finding && finding->code == CODE_FALSE_MARK ? 0 : SIZE_MAX;
    const char *const typed = text_string(&record->source) + span.at;
    gk_text summary = {0};
    text_put(&summary, span.size ? "Change " : "Add");
    escape_line(&summary, typed, utf8_clip(typed, span.size, 60));
    text_put(&summary, span.size ? " to " : " ");
    escape_line(&summary, skip_blanks(text), strlen(skip_blanks(text)));
    const gk_edit edit = {span.at, span.size, .text = text};
    finding_add_fix(record, finding, rank, &(gk_fix){text_string(&summary), &edit, 1});
    record->failed |= text_release(&summary);
}

int edits_by_offset(const void *left, const void *right)
{
    const gk_edit *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

/* ---- Moves ---- */

static void add_move(gk_record *record, struct finding *finding, const struct state *state,
                     gk_move played, const struct move_style *style)
{
    gk_text text = {0};
    style_put_move(style, state, played, &text);
    fix_by_replacing(record, finding, finding->span, text_string(&text));
    record->failed |= text_release(&text);
}

/* Gives the only legal move, or 0 if there are more or none. */
static gk_move forced_move(gk_record *record, struct state *state)
{
    gk_move moves[MOST_LEGAL_MOVES];
    const size_t count = state->game->list(state, moves);
    record->failed |= count == SIZE_MAX;
    return count == 1 ? moves[0] : 0;
}

void fix_move(gk_record *record, struct finding *finding, struct state *state, gk_move written,
              const struct move_style *style)
{
    const struct game *game = state->game;
    gk_move moves[MOST_SUGGESTED] = {0};
    size_t count = 0;
    if (!finding)
        return;
    if (finding->code == CODE_FALSE_MARK) {
        count = game->play(state, written, moves) != CODE_MEMORY;
        record->failed |= !count;
        if (count)
            game->undo(state, moves[0]);
    } else if (finding->shown.severity == GK_ERROR && game->suggest) {
        count = game->suggest(state, written, moves);
    } else if (finding->shown.severity == GK_ERROR) {
        count = (moves[0] = forced_move(record, state)) != 0;
    }
    for (size_t i = 0; i < count; i++)
        add_move(record, finding, state, moves[i], style);
}

static void fix_moves(gk_record *record)
{
    struct spelling_tally tally = {0};
    struct line line = {0};
    for (size_t i = 0; i < record->finding_count && !record->failed; i++) {
        struct finding *finding = &record->findings[i];
        const struct item *item = record_item(record, (size_t)finding->item - 1);
        const bool is_illegal = item->kind == ITEM_WRITTEN && item->flags & ITEM_AT_FAULT;
        if (!item->size || !(is_illegal || finding->code == CODE_FALSE_MARK))
            continue;
        if (!line.state) {
            tally_add_record(&tally, record);
            record->failed |= line_start_record(&line, record) != GK_OK;
        }
        record->failed = record->failed || (is_illegal && !line_go(&line, record, item->link));
        if (record->failed)
            break;
        const struct move_style style = style_at(record, tally_winner(&tally), item->at);
        if (is_illegal)
            fix_move(record, finding, line.state, item->move, &style);
        else /* the item holds the move with its true marks already */
            add_move(record, finding, line.state, item->move, &style);
    }
    line_release(&line);
}

/* ---- Move numbers ---- */

/* A number keeps its own punctuation, as in "12)", unless that has to show whose move follows. */
static gk_edit number_edit(gk_record *record, const struct wrong_number *number)
{
    const char *const typed = text_string(&record->source) + number->span.at;
    const char *const end = typed + number->span.size, *digits = typed;
    while (digits < end && !is_digit(*digits))
        digits++;
    const char *const rest = digits < end ? scan_number(digits, &(uint32_t){0}) : end;
    const char *const dots = skip_spaces(rest);
    const bool has_dots = dots < end && (*dots == '.' || starts_with(dots, "…"));
    const bool has_ellipsis = has_dots && !(*dots == '.' && dots + 1 == end);
    const bool changes_dots =
        has_dots && has_ellipsis != number->is_second && !(record->typed & TYPED_IN_CELLS);
    gk_text text = {0};
    text_number(&text, number->due);
    text_put(&text, !changes_dots ? "" : number->is_second ? "..." : ".");
    const gk_edit edit = {number->span.at + (size_t)(digits - typed),
                          (size_t)((changes_dots ? end : rest) - digits),
                          .text = record_keep_text(record, &text)};
    text_release(&text);
    return edit;
}

void fix_numbers(gk_record *record, struct finding *finding, const struct wrong_number *numbers,
                 size_t count)
{
    gk_edit *edits = NULL;
    size_t edit_count = 0;
    for (size_t i = 0; i < count; i++)
        if (!i || numbers[i].span.at != numbers[i - 1].span.at) {
            const gk_edit edit = number_edit(record, &numbers[i]);
            RECORD_ADD(record, edits, edit_count, edit);
        }
    if (edit_count == 1)
        fix_by_replacing(record, finding,
                         (struct span){(uint32_t)edits->offset, (uint32_t)edits->size},
                         edits->text);
    else
        finding_add_fix(record, finding, SIZE_MAX,
                        &(gk_fix){"Renumber the moves from here on", edits, edit_count});
}

static int by_report(const void *left, const void *right)
{
    const struct wrong_number *a = left, *b = right;
    if (a->reported_at != b->reported_at)
        return a->reported_at < b->reported_at ? -1 : 1;
    return (a->span.at > b->span.at) - (a->span.at < b->span.at);
}

static void fix_all_numbers(gk_record *record)
{
    if (!record->wrong_number_count)
        return;
    const struct wrong_number *next = record->wrong_numbers, *const end =
                                                                 next + record->wrong_number_count;
    qsort(record->wrong_numbers, record->wrong_number_count, sizeof *next, by_report);
    for (size_t i = 0; i < record->finding_count; i++) {
        struct finding *finding = &record->findings[i];
        if (finding->code != CODE_MOVE_NUMBER)
            continue;
        while (next < end && next->reported_at < finding->span.at)
            next++;
        const struct wrong_number *const first = next;
        while (next < end && next->reported_at == finding->span.at)
            next++;
        fix_numbers(record, finding, first, (size_t)(next - first));
    }
}

gk_status gk_record_find_fixes(gk_record *record)
{
    if (!record->finding_count || !style_is_known(record))
        return GK_OK;
    fix_moves(record);
    fix_all_numbers(record);
    for (size_t i = 0; i < record->finding_count; i++)
        fix_value(record, &record->findings[i]);
    record_locate(record);
    return record->failed ? GK_ERROR_MEMORY : GK_OK;
}
