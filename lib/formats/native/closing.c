/* Reads how a game ends: a result, or a player's word for one. */
#include "formats/native/native.h"

static const char *scan_result(const struct reading *reading, const char *at, enum outcome *outcome)
{
    const gk_record *record = reading->record;
    if (*at == '?') { /* pente.org's open result */
        const struct entry *stated = record_entry(record, KEY_RESULT);
        const char *const next = skip_blanks(at + 1);
        *outcome = OUTCOME_OPEN;
        return stated && stated->typed_value && same(stated->typed_value, "?") &&
                       is_one_of(at[-1], " \n") && (next >= reading->end || tag_starts(next))
                   ? at + 1
                   : NULL;
    }
    const bool after_word =
        *at == '*' && record_item(record, record->item_count - 1)->kind == ITEM_WORD;
    if (after_word || (*at == '*' && record->started && !draft_position(&reading->draft))) {
        /* After a word that is no move, a star before a cell is a deployment's. Past any other
         * error the moves may be out of step, so it is one too unless a whole move follows. */
        const char *next = skip_spaces(at + 1);
        next = *next == '\n' ? skip_spaces(next + 1) : next;
        const bool is_drop = starts_with_word(next, "out") ||
                             (is_letter(*next) && is_digit(next[1]) && !looks_like_action(next) &&
                              !record->game->point_moves);
        if (after_word ? is_letter(*next) || (*next & 0x80) : is_drop)
            return NULL;
    }
    return result_scan(at, record->game->count || !record->started, outcome);
}

const char *closing_scan(const struct reading *reading, const char *at, struct closing *closing)
{
    closing->words = NULL;
    closing->at = at;
    closing->end = scan_result(reading, at, &closing->outcome);
    if (closing->end && UNLIKELY(reading->record->typed & TYPED_BLACK_FIRST) && is_digit(*at))
        closing->outcome = outcome_swapped(closing->outcome);
    return closing->end;
}

static const char *scan_resignation(struct reading *reading, const char *at, gk_side turn,
                                    struct closing *closing)
{
    gk_side named;
    const char *const side = words_side(&reading->words, at, &named);
    const char *const end =
        words_match(&reading->words, WORD_RESIGNS, side ? skip_spaces(side) : at);
    closing->outcome = (side ? named : turn) == GK_WHITE ? OUTCOME_BLACK : OUTCOME_WHITE;
    closing->resigns = end != NULL;
    closing->is_sure = side != NULL || !end;
    return end;
}

const char *closing_scan_words(struct reading *reading, const char *at, gk_side turn,
                               struct closing *closing)
{
    struct key_line line;
    if (key_line_scan(reading, at, reading->end, &line) && line.known == KEY_RESULT &&
        closing_scan(reading, at = line.value, closing))
        return closing->end;
    const char *end = scan_resignation(reading, at, turn, closing);
    if (!end && (end = words_match(&reading->words, WORD_DRAW, at)) != NULL)
        closing->outcome = OUTCOME_DRAW;
    if (!end)
        return NULL;
    closing->words = closing->at = at;
    closing->end = closing->words_end = end + is_one_of(*end, ".!");
    /* A result may spell it out. */
    enum outcome stated;
    const char *const next = skip_blanks(closing->end), *const result = result_scan(
                                                            next,
                                                            reading->record->game->count != NULL,
                                                            &stated);
    if (result && stated != OUTCOME_OPEN && (!closing->is_sure || stated == closing->outcome) &&
        (stated == OUTCOME_DRAW) == !closing->resigns) {
        closing->outcome = stated;
        closing->at = next;
        closing->end = result;
    }
    return closing->end;
}

void closing_take(struct reading *reading, const struct closing *closing)
{
    struct draft *draft = &reading->draft;
    gk_record *record = reading->record;
    const struct span span = span_of(draft, closing->at, closing->end);
    const struct state *position = draft_position(draft);
    if (record->closing && record->closing_outcome != closing->outcome &&
        record->closing_outcome != OUTCOME_OPEN && closing->outcome != OUTCOME_OPEN)
        record_report(record, CODE_RESULT_MISMATCH, span,
                      "the result is given as %s, and here as %s", record->closing,
                      outcome_text(closing->outcome));
    else if (!record->closing || closing->outcome != OUTCOME_OPEN)
        draft_result(draft, closing->at, (size_t)(closing->end - closing->at), closing->outcome,
                     span);
    if (!closing->words)
        return;
    record->closing_words = span_of(draft, closing->words, closing->words_end);
    if (closing->resigns && (!position || position->winner == GK_NOBODY))
        draft_derive(draft, KEY_TERMINATION, "resignation", span);
}
