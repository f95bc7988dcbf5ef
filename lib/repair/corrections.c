/* Lists and describes the differences between a score sheet and a candidate, which is a legal game
 * that the sheet may stand for. A word is the text of one move on the sheet. */
#include "base/chars.h"
#include "repair/repairer.h"

const char *const slip_names[SLIP_COUNT + 1] = {[SLIP_NONE] = "none",
                                                [SLIP_CHARACTER] = "character",
                                                [SLIP_MIRROR] = "mirror",
                                                [SLIP_SHIFTED] = "shifted",
                                                [SLIP_BACKWARDS] = "backwards",
                                                [SLIP_MISSING_DROP] = "missing-drop",
                                                [SLIP_EXTRA_DROP] = "extra-drop",
                                                [SLIP_DROP_ORDER] = "drop-order",
                                                [SLIP_UNREADABLE] = "unreadable",
                                                [SLIP_MISSING_PLY] = "missing-ply",
                                                [SLIP_MISSING_PAIR] = "missing-pair",
                                                [SLIP_REPEATED_PLY] = "repeated-ply",
                                                [SLIP_REPEATED_PAIR] = "repeated-pair",
                                                [SLIP_EXTRA_PLY] = "extra-ply",
                                                [SLIP_SWAPPED] = "swapped",
                                                [SLIP_COLUMNS] = "columns",
                                                [SLIP_OTHER_SIDE] = "other-side",
                                                [SLIP_WRONG_MOVE] = "wrong-move"};

/* Adds the words that the candidate leaves out before the ply at `index`, which may be one past the
 * last ply. */
static void add_words_left_out(struct corrections *list, const struct repair_candidate *candidate,
                               size_t index)
{
    const struct sheet_reading *reading = candidate->reading;
    const struct candidate_ply *plies = candidate->plies;
    const struct sheet_word *first =
        index ? plies[index - 1].slot + (plies[index - 1].word != NULL) : reading->words;
    const struct sheet_word *end =
        index < candidate->count ? plies[index].slot : reading->words + reading->count;
    const size_t count = (size_t)(end - first);
    if (!count)
        return;
    for (size_t stride = 1; stride <= 2 && stride <= index; stride++)
        if (count % stride == 0 &&
            words_repeat(reading, (size_t)(first - reading->words), count, stride) &&
            plies[index - stride].word == first - stride) {
            list->at[list->count++] =
                (struct correction){stride == 1 ? SLIP_REPEATED_PLY : SLIP_REPEATED_PAIR,
                                    index - stride, first, count, stride};
            return;
        }
    list->at[list->count++] =
        (struct correction){SLIP_EXTRA_PLY, index - (index == candidate->count), first, count, 1};
}

struct corrections corrections_of(const struct score_sheet *sheet,
                                  const struct repair_candidate *candidate)
{
    const struct sheet_word *first = sheet->readings[0].words;
    struct corrections list = {.count = 0};
    if (candidate->reading->mirror)
        list.at[list.count++] = (struct correction){SLIP_OTHER_SIDE, 0, first, 1, 0};
    if (candidate->reading->columns_swapped)
        list.at[list.count++] = (struct correction){SLIP_COLUMNS, 0, first, 1, 0};
    for (size_t i = 0; i < candidate->count; i++) {
        const struct candidate_ply *ply = &candidate->plies[i];
        add_words_left_out(&list, candidate, i);
        if (ply->slip != SLIP_NONE)
            list.at[list.count++] =
                (struct correction){ply->slip, i, ply->slot, ply->word != NULL, 0};
    }
    add_words_left_out(&list, candidate, candidate->count);
    return list;
}

void put_typed(const struct sheet_word *words, size_t count, gk_text *out)
{
    for (size_t i = 0; i < count; i++) {
        text_put(out, i ? " " : "");
        text_put(out, *words[i].typed.data ? "" : "???");
        for (const char *at = words[i].typed.data; *at; at++)
            text_char(out, (char)(is_one_of(*at, "\n\t") ? ' ' : *at));
    }
}

void put_correction(const struct score_sheet *sheet, const struct repair_candidate *candidate,
                    const struct correction *correction, const char *verb, gk_text *out)
{
    static const char *const mirrors[] = {[MIRROR_FILES] = "has its files mirrored",
                                          [MIRROR_RANKS] = "has its ranks mirrored",
                                          [MIRROR_BOTH] = "is seen from the other side"};
    if (correction->slip == SLIP_OTHER_SIDE) {
        text_format(out, "the whole sheet %s", mirrors[candidate->reading->mirror]);
        return;
    }
    if (correction->slip == SLIP_COLUMNS) {
        text_put(out, "the two columns are swapped");
        return;
    }
    const struct candidate_ply *ply = &candidate->plies[correction->ply];
    const struct move_text move = move_spelled(
        sheet->game, ply->played,
        sheet->spelling == SPELLING_TRADITIONAL ? SPELLING_TRADITIONAL : SPELLING_STANDARD);
    if (correction->slip == SLIP_EXTRA_PLY) {
        put_typed(correction->was, correction->was_count, out);
        text_put(out, correction->was > ply->slot ? " after " : " before ");
    }
    text_number(out, ply->number);
    text_put(out, move_side(ply->played) == sheet->game->first ? ". " : "... ");
    if (correction->slip == SLIP_EXTRA_PLY) {
        text_format(out, "%s was not played", move.data);
    } else if (correction->stride) {
        put_typed(correction->was, correction->stride, out);
        text_put(out, correction->was_count == correction->stride ? " is written twice"
                                                                  : " is written several times");
    } else if (correction->was_count) {
        put_typed(correction->was, 1, out);
        text_format(out, " %s %s", verb, move.data);
    } else {
        text_format(out, "%s is missing", move.data);
    }
}

void put_corrections(const struct score_sheet *sheet, const struct repair_candidate *candidate,
                     const char *verb, gk_text *out)
{
    const struct corrections list = corrections_of(sheet, candidate);
    for (size_t i = 0; i < list.count; i++) {
        text_put(out, i ? ", and " : "");
        put_correction(sheet, candidate, &list.at[i], verb, out);
    }
}
