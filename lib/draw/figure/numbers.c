/* Numbered figures, as Go books print them. The stones of a range of moves are added to the
 * position before it, and none is taken off. A move onto a point that is already in use becomes a
 * note. */
#include "draw/figure/figure.h"

#include "base/chars.h"

#include <stdlib.h>

struct placement {
    int x, y;
    gk_side side; /* GK_NOBODY for a pass */
};

/* Takes back one move, and tells where it was. */
static struct placement take_back(struct figure *figure, gk_board *board)
{
    struct placement placement = {0, 0, GK_NOBODY};
    const gk_side next = gk_board_turn(board);
    const gk_move move = gk_board_undo(board);
    const gk_step *steps;
    size_t count = 0;
    if (move && gk_board_trace(board, move, &steps, &count) == GK_ERROR_MEMORY)
        figure->failed = true;
    if (!count || steps[0].kind != GK_STEP_PLACE)
        return placement;
    /* Whose turn it was does not tell the colour: a move may be out of turn. */
    placement = (struct placement){steps[0].x, steps[0].y, next == GK_WHITE ? GK_BLACK : GK_WHITE};
    if (gk_board_move(board, move) == GK_OK) {
        const gk_side owner = gk_board_owner(board, placement.x, placement.y);
        if (owner != GK_NOBODY)
            placement.side = owner;
        gk_board_undo(board);
    } else {
        figure->failed = true;
    }
    return placement;
}

static void start_note(struct figure *figure, size_t number)
{
    text_put(&figure->notes, figure->notes.size ? NOTE_BREAK : "");
    text_number(&figure->notes, number);
}

/* The letters that no label uses, as bits from a. */
static uint32_t free_letters(const struct figure *figure)
{
    uint32_t letters = ((1U << 26) - 1) & ~(1U << ('l' - 'a') | 1U << ('o' - 'a'));
    for (int i = 0; i < figure->columns * figure->rows; i++) {
        const char *label = figure->spots[i].label;
        if (label && is_letter(label[0]) && !label[1])
            letters &= ~(1U << (to_lower(label[0]) - 'a'));
    }
    return letters;
}

/* Notes a move by the number or letter on its point, which is given one if it can be. */
static void note_move(struct figure *figure, size_t number, int x, int y, uint32_t *letters)
{
    struct spot *spot = figure_spot(figure, x, y);
    if (!spot->number && !spot->label && !spot->mark && *letters) {
        const char letter = (char)('a' + __builtin_ctz(*letters));
        *letters &= *letters - 1;
        spot->label = arena_copy(&figure->arena, &letter, 1);
        figure->failed |= !spot->label;
    }
    start_note(figure, number);
    if (spot->number)
        text_format(&figure->notes, " at %u", (unsigned)spot->number);
    else if (spot->label)
        text_format(&figure->notes, " at %s", spot->label);
    else
        text_format(&figure->notes, " at %s%d", figure->column_names[x], y + 1);
}

static void put_stone(struct spot *spot, gk_side side)
{
    spot->owner = side;
    spot->pieces[GK_SHAPE_STONE] = 1;
}

/* One note for all the moves outside the view, such as "1, 3-6 elsewhere". */
static void note_unseen(struct figure *figure, const struct placement *placements, size_t first,
                        size_t count)
{
    size_t run = 0, total = 0;
    for (size_t i = 0; i <= count; i++) {
        if (i < count && placements[i].side != GK_NOBODY &&
            !region_holds(figure->view, placements[i].x, placements[i].y)) {
            if (!run++)
                start_note(figure, first + i);
            total++;
            continue;
        }
        if (run > 1)
            text_format(&figure->notes, "\xE2\x80\x93%zu", first + i - 1);
        run = 0;
    }
    text_put(&figure->notes, total ? " elsewhere" : "");
}

static void place_all(struct figure *figure, const struct placement *placements, size_t first,
                      size_t last)
{
    uint32_t letters = free_letters(figure);
    note_unseen(figure, placements, first, last - first + 1);
    for (size_t number = first; number <= last; number++) {
        const struct placement at = placements[number - first];
        struct spot *spot = figure_spot(figure, at.x, at.y);
        if (at.side == GK_NOBODY) {
            start_note(figure, number);
            text_put(&figure->notes, " passes");
            continue;
        }
        const bool vacant = spot->owner == GK_NOBODY, seen = region_holds(figure->view, at.x, at.y);
        if (vacant)
            put_stone(spot, at.side);
        if (!seen)
            continue;
        if (vacant && !spot->label && (!spot->mark || number == last)) {
            spot->number = (uint32_t)number;
            spot->mark = MARK_NONE;
        } else if (!vacant || !spot->label || !is_digit(*spot->label)) {
            /* A stone that the annotator has numbered needs no note. */
            note_move(figure, number, at.x, at.y, &letters);
        }
    }
}

/* Shows the position before the moves, with any stones that were set up during them. */
static void rewind_figure(struct figure *figure, const gk_board *board,
                          const struct placement *placements, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (placements[i].side != GK_NOBODY)
            figure_take_spot(figure, board, placements[i].x, placements[i].y);
    for (int y = 0; y < figure->rows; y++)
        for (int x = 0; x < figure->columns; x++) {
            if (gk_board_owner(board, x, y) != GK_NOBODY)
                figure_take_spot(figure, board, x, y);
            figure_spot(figure, x, y)->flags &= GK_CELL_STAR | GK_CELL_DARK;
        }
}

/* For a position later than the range: only the stones that still stand get their numbers. */
static void number_survivors(struct figure *figure, const struct placement *placements,
                             size_t count, size_t first, size_t last)
{
    for (size_t i = 0; i < count; i++) {
        struct spot *spot = figure_spot(figure, placements[i].x, placements[i].y);
        if (spot->owner != GK_NOBODY && spot->owner == placements[i].side && !spot->mark &&
            !spot->label)
            spot->number = first + i <= last ? (uint32_t)(first + i) : 0;
    }
}

void figure_number(struct figure *figure, gk_board *board, size_t ply, size_t first, size_t last)
{
    if (first > ply)
        return;
    const size_t count = ply - first + 1;
    struct placement *placements = calloc(count, sizeof *placements);
    if (!placements) {
        figure->failed = true;
        return;
    }
    for (size_t i = count; i--;)
        placements[i] = take_back(figure, board);
    if (last < ply) {
        number_survivors(figure, placements, count, first, last);
    } else {
        rewind_figure(figure, board, placements, count);
        place_all(figure, placements, first, ply);
        figure->turn = GK_NOBODY;
    }
    free(placements);
}
