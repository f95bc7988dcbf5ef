/* The notes under a figure, and the labels that are too long for a point and become notes. */
#include "base/chars.h"
#include "draw/figure/figure_words.h"

enum { WIDEST_LABEL = 5 };

uint32_t free_letters(const struct figure *figure)
{
    uint32_t letters = ((1U << 26) - 1) & ~(1U << ('l' - 'a') | 1U << ('o' - 'a'));
    for (int i = 0; i < figure->columns * figure->rows; i++) {
        const char *label = figure->spots[i].label;
        if (label && is_letter(label[0]) && !label[1])
            letters &= ~(1U << (to_lower(label[0]) - 'a'));
    }
    return letters;
}

void give_letter(struct figure *figure, struct spot *spot, uint32_t *letters)
{
    if (!*letters)
        return;
    const char letter = (char)('a' + __builtin_ctz(*letters));
    *letters &= *letters - 1;
    spot->label = arena_copy(&figure->arena, &letter, 1);
    figure->failed |= !spot->label;
}

void start_note(struct figure *figure, const char *joint)
{
    text_put(&figure->notes, figure->notes.size ? joint : "");
}

static void note_label(struct figure *figure, int x, int y, uint32_t *letters)
{
    struct spot *spot = figure_spot(figure, x, y);
    const char *const words = spot->label;
    spot->label = NULL;
    give_letter(figure, spot, letters);
    start_note(figure, LONG_NOTE_BREAK);
    SAY(figure->language, &figure->notes, "labelled",
        GAP("label", spot->label ? spot->label : name_cell(figure, x, y).text), GAP("text", words));
}

void figure_settle_labels(struct figure *figure)
{
    uint32_t letters = figure->has_labels ? free_letters(figure) : 0;
    for (int y = figure->view.top; figure->has_labels && y >= figure->view.bottom; y--)
        for (int x = figure->view.left; x <= figure->view.right; x++) {
            const char *label = figure_spot(figure, x, y)->label;
            if (label && utf8_width(label, strlen(label)) > WIDEST_LABEL)
                note_label(figure, x, y, &letters);
        }
}
