/* Builds the mended record. Whatever follows a move on the sheet goes where that move goes. */
#include "base/chars.h"
#include "repair/repairer.h"

struct mending {
    const struct sheet *sheet;
    const struct view *view;
    gk_builder *builder;
    gk_text *text;
    gk_status status;
};

static void check(struct mending *mending, gk_status status)
{
    if (mending->status == GK_OK)
        mending->status = status;
}

static void copy(struct mending *mending, size_t first, size_t end)
{
    check(mending, gk_builder_copy(mending->builder, mending->sheet->record, first, end));
}

/* Adds [%was ...]. Brackets in the words would end the command, or start another. */
static void mark(struct mending *mending, const char *lead, const struct word *words, size_t count)
{
    gk_text *text = mending->text;
    gk_text_clear(text);
    text_format(text, "[%%was %s", lead);
    const size_t start = text->size;
    put_typed(words, count, text);
    for (size_t i = start; i < text->size; i++)
        if (is_one_of(text->data[i], "[]"))
            text->data[i] = text->data[i] == '[' ? '(' : ')';
    text_char(text, ']');
    check(mending, text_status(text));
    check(mending, gk_builder_add(mending->builder, GK_ITEM_COMMENT, text_string(text), NULL));
}

static size_t copy_glyphs(struct mending *mending, const struct word *word)
{
    size_t end = word->notes;
    while (end < word->end && mending->sheet->record->items[end].kind == GK_ITEM_GLYPH)
        end++;
    copy(mending, word->notes, end);
    return end;
}

/* Comments and variations. On a sheet that is seen from the other side, so are its variations. */
static void copy_notes(struct mending *mending, size_t first, size_t end)
{
    const struct sheet *sheet = mending->sheet;
    for (size_t i = first; i < end; i++) {
        if (!mending->view->mirror || !item_is_move(&sheet->record->items[i])) {
            copy(mending, i, i + 1);
            continue;
        }
        struct word word = {.notes = (uint32_t)i + 1, .end = (uint32_t)end};
        sheet_read_item(sheet, &sheet->record->items[i], &word);
        word_mirror(sheet, &word, mending->view->mirror);
        check(mending, gk_builder_add(mending->builder, GK_ITEM_MOVE, word.text.data, NULL));
        i = copy_glyphs(mending, &word) - 1;
        mark(mending, "", &word, 1);
    }
}

/* A move with a false mark goes in as text, so that the judge still warns of it. */
static void add_move(struct mending *mending, const struct step *step, bool is_changed)
{
    const struct item *item = step->word ? step->word->item : NULL,
                      *items = mending->sheet->record->items;
    if (step->word && step->false_mark && step->slip == SLIP_NONE)
        check(mending, gk_builder_add(mending->builder, GK_ITEM_MOVE, step->word->text.data, NULL));
    else if (item && !is_changed && (item->kind == GK_ITEM_MOVE || item->kind == ITEM_WRITTEN))
        copy(mending, (size_t)(item - items), (size_t)(item - items) + 1);
    else
        check(mending, gk_builder_move(mending->builder, step->played));
}

static void add_step(struct mending *mending, const struct step *step, size_t index)
{
    const struct view *view = mending->view;
    const bool opens_columns = view->columns_swapped && index < 2;
    const bool is_changed = step->slip != SLIP_NONE || view->mirror || opens_columns;
    add_move(mending, step, is_changed);
    if (!step->word) {
        mark(mending, "missing", NULL, 0);
        return;
    }
    const size_t notes = copy_glyphs(mending, step->word);
    if (opens_columns && step->slip == SLIP_NONE)
        mark(mending, "", &mending->sheet->views[0].words[step->slot - view->words], 1);
    else if (is_changed)
        mark(mending, "", step->slot, 1);
    copy_notes(mending, notes, step->word->end);
    for (size_t i = 1; i <= step->copies; i++) {
        const struct word *again = step->word + i * step->stride;
        const size_t more_notes = copy_glyphs(mending, again);
        mark(mending, "repeated ", again, 1);
        copy_notes(mending, more_notes, again->end);
    }
}

gk_status repair_build(gk_repair *repair, const struct candidate *candidate)
{
    const struct sheet *sheet = &repair->sheet;
    if ((!repair->builder && !(repair->builder = gk_builder_new())) ||
        (!repair->mended && !(repair->mended = gk_record_new())))
        return GK_ERROR_MEMORY;
    struct mending mending = {sheet, candidate->view, repair->builder, &repair->words,
                              gk_builder_begin(repair->builder, sheet->record)};
    copy(&mending, 0, sheet->lead);
    for (size_t i = 0; i < candidate->count; i++)
        add_step(&mending, &candidate->steps[i], i);
    return mending.status == GK_OK ? gk_builder_finish(repair->builder, repair->mended, NULL)
                                   : mending.status;
}
