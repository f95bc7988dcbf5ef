/* Builds the repaired record. The glyphs, comments and variations that follow a move on the sheet
 * go wherever that move goes. */
#include "base/chars.h"
#include "builder/batch.h"
#include "repair/repairer.h"

struct repair_rebuilding {
    const struct score_sheet *sheet;
    const struct repair_candidate *candidate;
    gk_text *text;
    struct batch batch;
};

static void copy(struct repair_rebuilding *rebuilding, size_t first, size_t end)
{
    batch_copy(&rebuilding->batch, rebuilding->sheet->record, first, end);
}

/* Adds a [%was ...] command. Square brackets in the words become round, since they would end it. */
static void add_was(struct repair_rebuilding *rebuilding, const char *lead,
                    const struct sheet_word *words, size_t count)
{
    gk_text *text = rebuilding->text;
    text_format(text, "[%%was %s", lead);
    const size_t start = text->size;
    put_typed(words, count, text);
    for (size_t i = start; i < text->size; i++)
        if (is_one_of(text->data[i], "[]"))
            text->data[i] = text->data[i] == '[' ? '(' : ')';
    text_char(text, ']');
    batch_take_comment(&rebuilding->batch, text);
}

/* Copies the glyphs with which a range of items starts, and gives the index after them. */
static size_t copy_glyphs(struct repair_rebuilding *rebuilding, size_t first, size_t end)
{
    for (; first < end && rebuilding->sheet->record->items[first].kind == GK_ITEM_GLYPH; first++)
        copy(rebuilding, first, first + 1);
    return first;
}

/* Copies comments and variations. If the whole sheet is mirrored, its variations are too. */
static void copy_notes(struct repair_rebuilding *rebuilding, size_t first, size_t end)
{
    const struct score_sheet *sheet = rebuilding->sheet;
    const unsigned mirror = rebuilding->candidate->reading->mirror;
    for (size_t i = first; i < end; i++) {
        if (!mirror || !item_is_move(&sheet->record->items[i])) {
            copy(rebuilding, i, i + 1);
            continue;
        }
        const struct sheet_word word = sheet_mirrored_word(sheet, &sheet->record->items[i], mirror);
        batch_add(&rebuilding->batch, GK_ITEM_MOVE, word.text.data);
        i = copy_glyphs(rebuilding, i + 1, end) - 1;
        add_was(rebuilding, "", &word, 1);
    }
}

/* Adds a ply's move. A move with a false mark is added as text, so that it still gets its
 * warning. */
static void add_move(struct repair_rebuilding *rebuilding, const struct candidate_ply *ply,
                     bool is_changed)
{
    const struct item *item = ply->word ? ply->word->item : NULL,
                      *items = rebuilding->sheet->record->items;
    if (ply->word && ply->false_mark && ply->slip == SLIP_NONE)
        batch_add(&rebuilding->batch, GK_ITEM_MOVE, ply->word->text.data);
    else if (item && !is_changed && (item->kind == GK_ITEM_MOVE || item->kind == ITEM_WRITTEN))
        copy(rebuilding, (size_t)(item - items), (size_t)(item - items) + 1);
    else
        batch_moves(&rebuilding->batch, &ply->played, 1);
}

/* If the correction's left-out words belong to the ply at `index`, adds each as a [%was] command
 * with its glyphs, comments and variations. */
static void add_left_out(struct repair_rebuilding *rebuilding, const struct correction *correction,
                         size_t index)
{
    if (index < correction->ply || index >= correction->ply + correction->stride)
        return;
    for (size_t i = index - correction->ply; i < correction->was_count; i += correction->stride) {
        const struct sheet_word *word = &correction->was[i];
        const size_t notes = copy_glyphs(rebuilding, word->notes, word->end);
        add_was(rebuilding, correction->slip == SLIP_EXTRA_PLY ? "extra " : "repeated ", word, 1);
        copy_notes(rebuilding, notes, word->end);
    }
}

static void add_ply(struct repair_rebuilding *rebuilding, size_t index)
{
    const struct candidate_ply *ply = &rebuilding->candidate->plies[index];
    const struct sheet_reading *reading = rebuilding->candidate->reading;
    /* Swapped columns are marked on the first two moves only. */
    const bool marks_columns = reading->columns_swapped && index < 2;
    const bool is_changed = ply->slip != SLIP_NONE || reading->mirror || marks_columns;
    add_move(rebuilding, ply, is_changed);
    if (!ply->word) {
        add_was(rebuilding, "missing", NULL, 0);
        return;
    }
    const size_t notes = copy_glyphs(rebuilding, ply->word->notes, ply->word->end);
    if (marks_columns && ply->slip == SLIP_NONE)
        add_was(rebuilding, "", &rebuilding->sheet->readings[0].words[ply->slot - reading->words],
                1);
    else if (is_changed)
        add_was(rebuilding, "", ply->slot, 1);
    copy_notes(rebuilding, notes, ply->word->end);
}

gk_status repair_build(gk_repair *repair, const struct repair_candidate *candidate)
{
    const struct score_sheet *sheet = &repair->sheet;
    if (!repair->rebuilt && !(repair->rebuilt = gk_record_new()))
        return GK_ERROR_MEMORY;
    const struct corrections list = corrections_of(sheet, candidate);
    struct repair_rebuilding rebuilding = {sheet, candidate, &repair->words,
                                           batch_begin(gk_builder_new(), sheet->record)};
    copy(&rebuilding, 0, sheet->first_move);
    for (size_t i = 0; i < candidate->count; i++) {
        add_ply(&rebuilding, i);
        for (size_t j = 0; j < list.count; j++)
            add_left_out(&rebuilding, &list.at[j], i);
    }
    batch_finish(&rebuilding.batch, repair->rebuilt, NULL);
    gk_builder_free(rebuilding.batch.builder);
    return rebuilding.batch.status;
}
