/* The body of a record that is being read. */
#include "builder/draft.h"

#include "base/chars.h"
#include "rules/point.h"

#include <stdlib.h>

void draft_begin(struct draft *draft, gk_record *record, const char *text)
{
    draft->record = record;
    draft->text = text;
    draft->text_place = 0;
    draft->implied_game = draft->default_game;
    draft->faults = draft->too_deep = draft->number = 0;
    map_clear(&draft->other_keys);
    body_begin(&draft->body, record);
    judge_begin(&draft->judge, record, text);
}

void draft_release(struct draft *draft)
{
    for (size_t i = 0; i < draft->override_count; i++)
        free(draft->overrides[i].key);
    free(draft->overrides);
    map_release(&draft->other_keys);
    judge_release(&draft->judge);
}

const char *draft_scan(const struct draft *draft, const char *at, gk_move *written)
{
    const struct game *game = draft->record->game;
    if (!draft_position(draft) && game->scan_blind)
        return game->scan_blind(at, written);
    return draft_board(draft) ? game->scan(draft_board(draft), at, written) : NULL;
}

const char *draft_take(struct draft *draft, const char *at)
{
    gk_record *record = draft->record;
    if (!record->game->take || !draft_position(draft) || record->failed || draft->text_place)
        return at;
    for (size_t count = MOST_TAKEN; count >= MOST_TAKEN - 1;) {
        if (!ARRAY_ROOM(record->items, record->item_capacity, record->item_count + MOST_TAKEN)) {
            record->failed = true;
            break;
        }
        count = record->game->take(draft->judge.line.state, draft->text, &at,
                                   &record->items[record->item_count]);
        record->item_count += count;
        if (count) {
            judge_taken(&draft->judge, count);
            draft->number = 0;
        }
    }
    return at;
}

void draft_word(struct draft *draft, const char *word, struct span span)
{
    struct item *item = body_add(&draft->body, ITEM_WORD, span, 0);
    if (!item)
        return;
    item->word =
        word ? record_keep(draft->record, word, strlen(word))
        : draft->text != draft->judge.text
            ? record_keep(draft->record, draft->text + (span.at - draft->text_place), span.size)
            : NULL;
    item->number = draft->number;
    draft->number = 0;
    judge_item(&draft->judge, item);
}

void draft_spelled(struct draft *draft, const char *text, struct span span, gk_side side,
                   struct span side_span)
{
    gk_record *record = draft->record;
    gk_move written;
    const char *const end = draft_scan(draft, skip_blanks(text), &written);
    if (!end || *skip_blanks(end)) {
        draft_word(draft, text, span);
        return;
    }
    const bool names_side = side != GK_NOBODY && record->game->point_moves;
    if (names_side && !(written & POINT_NAMES_SIDE))
        written = point_by(written, side);
    draft_move(draft, written, span, names_side ? ITEM_NAMES_SIDE : 0);
    if (side != GK_NOBODY && draft_position(draft) && !record->failed &&
        move_side(record->items[record->item_count - 1].move) != side)
        judge_report(&draft->judge, CODE_FALSE_MARK, GK_WARNING, side_span, "this move is not %s's",
                     side_name(side));
}

void draft_comment(struct draft *draft, const char *text, size_t size, struct span span,
                   unsigned flags)
{
    struct item *item = body_add(&draft->body, GK_ITEM_COMMENT, span, flags);
    if (item) {
        item->comment = record_keep(draft->record, text, size);
        judge_item(&draft->judge, item);
    }
}

void draft_glyph(struct draft *draft, unsigned glyph, struct span span, unsigned flags)
{
    struct item *item = body_add(&draft->body, GK_ITEM_GLYPH, span, flags);
    if (item) {
        item->glyph = glyph;
        judge_item(&draft->judge, item);
    }
}

void draft_fault(struct draft *draft, struct fault fault, struct span span, const char *format, ...)
{
    /* Faults past FINDING_LIMIT are not listed, so they share one message to save memory. */
    static const struct fault generic_faults[] = {
        {CODE_SYNTAX, .message = "this cannot be read"},
        {CODE_SYNTAX, "this cannot be read", .is_move = true}};
    gk_record *record = draft->record;
    const struct fault *kept = &generic_faults[fault.is_move];
    if (draft->faults++ <= FINDING_LIMIT) {
        va_list arguments;
        va_start(arguments, format);
        fault.message = record_keep_format(record, format, arguments);
        va_end(arguments);
        kept = record_keep_fault(record, &fault);
    }
    struct item *item = body_add(&draft->body, ITEM_FAULT, span, 0);
    if (item) {
        item->fault = kept;
        judge_item(&draft->judge, item);
    }
}

bool draft_open(struct draft *draft, struct span span)
{
    if (draft->body.depth == VARIATION_LIMIT) {
        if (!draft->too_deep++)
            draft_fault(draft, (struct fault){.code = CODE_LIMIT}, span,
                        "variations are nested more than %d deep", VARIATION_LIMIT);
        return false;
    }
    struct item *item = body_add(&draft->body, GK_ITEM_OPEN, span, 0);
    if (item)
        judge_item(&draft->judge, item);
    return item != NULL;
}

bool draft_close(struct draft *draft, struct span span)
{
    if (draft->too_deep) {
        draft->too_deep--;
        return true;
    }
    struct item *item = draft->body.depth ? body_add(&draft->body, GK_ITEM_CLOSE, span, 0) : NULL;
    if (item)
        judge_item(&draft->judge, item);
    return item != NULL;
}

void draft_report_open_variation(struct draft *draft)
{
    gk_record *record = draft->record;
    if (draft->body.depth && !record->failed)
        record_report(record, CODE_UNCLOSED_VARIATION,
                      item_span(&record->items[draft->body.opens[draft->body.depth - 1]]),
                      "this variation is never closed");
}

void draft_result(struct draft *draft, const char *text, size_t size, enum outcome outcome,
                  struct span span)
{
    gk_record *record = draft->record;
    record->closing =
        size > 1 && text[1] == '+' ? record_keep(record, text, size) : outcome_text(outcome);
    record->closing_outcome = outcome;
    record->closing_span = span;
}

bool draft_ends_in_repetition(struct draft *draft)
{
    return draft_position(draft) && !draft->record->failed && judge_repetitions(&draft->judge) == 3;
}

void draft_finish(struct draft *draft, const char *end)
{
    draft->record->moves_end = span_of(draft, end, end).at;
    while (draft_close(draft, span_of(draft, end, end)))
        draft->record->typed |= TYPED_CUT_SHORT;
    judge_end(&draft->judge);
}
