/* Numbered figures, as Go books print them. The stones of a range of moves are added to the
 * position before it, and none is taken off. A move onto a point that is already in use becomes a
 * note. */
#include "base/chars.h"
#include "draw/figure/figure_words.h"

#include <stdlib.h>

struct placement {
    int x, y;
    gk_side side;    /* GK_NOBODY for a pass */
    uint32_t number; /* as it is printed */
    bool needs_note;
    size_t next; /* the index of the next move on this point that needs a note, or 0 */
};

/* Takes back one move, and tells where it was. */
static struct placement take_back(struct figure *figure, gk_board *board)
{
    struct placement placement = {.side = GK_NOBODY};
    const gk_side next = gk_board_turn(board);
    const gk_move move = gk_board_undo(board);
    const gk_step *steps;
    size_t count = 0;
    if (move && gk_board_trace(board, move, &steps, &count) == GK_ERROR_MEMORY)
        figure->failed = true;
    if (!count || steps[0].kind != GK_STEP_PLACE)
        return placement;
    /* Whose turn it was does not tell the colour: a move may be out of turn. */
    placement =
        (struct placement){steps[0].x, steps[0].y, .side = next == GK_WHITE ? GK_BLACK : GK_WHITE};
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

static uint32_t printed_number(const struct figure *figure, const struct numbering *numbering,
                               size_t index)
{
    const size_t number = numbering->numbers[index];
    const size_t hundreds = (numbering->numbers[0] - 1) / 100 * 100;
    if (numbering->from)
        return (uint32_t)(numbering->from + index);
    return (uint32_t)(figure->numerals == NUMERALS_WITHOUT_HUNDREDS && number > hundreds
                          ? number - hundreds
                          : number);
}

/* The placements of a figure, in the order of play. */
struct placements {
    struct placement *moves;
    size_t count;
    const struct numbering *numbering;
    bool hides_numbers; /* the stones are not to show their numbers */
};

/* Whether the annotator's label on a stone only repeats the move's number. */
static bool label_is_number(const struct placements *all, size_t index, const char *label)
{
    uint32_t number;
    return label && parse_number(label, &number) &&
           (number == all->moves[index].number || number == all->numbering->first + index ||
            number == all->numbering->numbers[index]);
}

static bool is_out_of_view(const struct figure *figure, const struct placement *move)
{
    return move->side != GK_NOBODY && !region_holds(figure->view, move->x, move->y);
}

static void place_all(struct figure *figure, const struct placements *all)
{
    for (size_t i = 0; i < all->count; i++) {
        struct placement *move = &all->moves[i];
        struct spot *spot = figure_spot(figure, move->x, move->y);
        const bool vacant = move->side != GK_NOBODY && spot->owner == GK_NOBODY;
        if (vacant) {
            spot->owner = move->side;
            spot->pieces[GK_SHAPE_STONE] = 1;
        }
        if (is_out_of_view(figure, move) || (vacant && all->hides_numbers))
            continue;
        const bool last = i + 1 == all->count;
        if (vacant && label_is_number(all, i, spot->label)) {
            spot->label = NULL;
            spot->mark = MARK_NONE;
        }
        move->needs_note =
            !vacant || (spot->label && !figure->unlabelled_stones) || (spot->mark && !last);
        if (!move->needs_note) {
            spot->number = move->number;
            spot->mark = MARK_NONE;
        }
    }
}

/* ---- The notes ---- */

/* Lists the moves outside the view, such as "1, 3-6". */
static void list_out_of_view(const struct figure *figure, const struct placements *all,
                             gk_text *out)
{
    for (size_t i = 0, length = 0; i <= all->count; i++) {
        if (i < all->count && is_out_of_view(figure, &all->moves[i])) {
            if (!length++)
                text_format(out, "%s%u", out->size ? ", " : "", (unsigned)all->moves[i].number);
            continue;
        }
        if (length > 1)
            text_format(out, "\xE2\x80\x93%u", (unsigned)all->moves[i - 1].number);
        length = 0;
    }
}

/* Whether a label could be taken for another stone's number. */
static bool label_misleads(const struct figure *figure, const char *label)
{
    uint32_t number = 0;
    for (int i = 0; parse_number(label, &number) && i < figure->columns * figure->rows; i++)
        if (number && figure->spots[i].number == number)
            return true;
    return false;
}

/* Names a stone by its number or its label. A stone with neither gets a letter if it can, and is
 * otherwise named by its coordinates. */
static void name_place(struct figure *figure, int x, int y, uint32_t *letters, gk_text *out)
{
    struct spot *spot = figure_spot(figure, x, y);
    if (!spot->number && !spot->label && !spot->mark && !figure->unlabelled_stones)
        give_letter(figure, spot, letters);
    if (spot->number)
        text_number(out, spot->number);
    else if (spot->label && !figure->unlabelled_stones && !label_misleads(figure, spot->label))
        text_put(out, spot->label);
    else
        text_put(out, name_cell(figure, x, y).text);
}

/* Links each move that needs a note to the next one on its point, so that a ko is one note. Returns
 * whether any link was made. */
static bool link_notes(struct figure *figure, const struct placements *all)
{
    size_t *const latest = calloc((size_t)figure->columns * (size_t)figure->rows, sizeof *latest);
    bool linked = false;
    figure->failed |= !latest;
    for (size_t i = all->count; latest && i--;) {
        struct placement *move = &all->moves[i];
        if (!move->needs_note || move->side == GK_NOBODY)
            continue;
        move->next = latest[move->y * figure->columns + move->x];
        latest[move->y * figure->columns + move->x] = i;
        linked |= move->next != 0;
    }
    free(latest);
    return linked;
}

static void add_notes(struct figure *figure, const struct placements *all)
{
    const bool long_notes = link_notes(figure, all) || figure->notes.size;
    const char *const joint = long_notes ? LONG_NOTE_BREAK : NOTE_BREAK;
    uint32_t letters = free_letters(figure);
    gk_text moves = {0}, place = {0};
    list_out_of_view(figure, all, &moves);
    if (moves.size) {
        start_note(figure, joint);
        SAY(figure->language, &figure->notes, "note-elsewhere", GAP("moves", moves.data));
    }
    for (size_t i = 0; i < all->count; i++) {
        const struct placement *move = &all->moves[i];
        if (!move->needs_note)
            continue;
        text_cut(&moves, 0);
        text_cut(&place, 0);
        text_number(&moves, move->number);
        for (size_t later = move->next; later; later = all->moves[later].next) {
            text_format(&moves, ", %u", (unsigned)all->moves[later].number);
            all->moves[later].needs_note = false;
        }
        if (move->side != GK_NOBODY)
            name_place(figure, move->x, move->y, &letters, &place);
        start_note(figure, joint);
        SAY(figure->language, &figure->notes, move->side == GK_NOBODY ? "note-passes" : "note-at",
            GAP("moves", text_string(&moves)), GAP("place", text_string(&place)));
    }
    figure->failed |= text_release(&moves);
    figure->failed |= text_release(&place);
}

/* ---- The figure ---- */

/* Shows the position before the moves, with any stones that were set up during them. */
static void rewind_figure(struct figure *figure, const gk_board *board,
                          const struct placements *all)
{
    for (size_t i = 0; i < all->count; i++)
        if (all->moves[i].side != GK_NOBODY)
            figure_take_spot(figure, board, all->moves[i].x, all->moves[i].y);
    for (int y = 0; y < figure->rows; y++)
        for (int x = 0; x < figure->columns; x++) {
            if (gk_board_owner(board, x, y) != GK_NOBODY)
                figure_take_spot(figure, board, x, y);
            figure_spot(figure, x, y)->flags &= GK_CELL_STAR | GK_CELL_DARK;
        }
}

/* Numbers only the stones still on the board. This is for a position later than the range. */
static void number_survivors(struct figure *figure, const struct placements *all)
{
    for (size_t i = 0; i < all->count && !all->hides_numbers; i++) {
        const struct placement *move = &all->moves[i];
        struct spot *spot = figure_spot(figure, move->x, move->y);
        if (spot->owner != GK_NOBODY && spot->owner == move->side && !spot->mark && !spot->label)
            spot->number = all->numbering->first + i <= all->numbering->last ? move->number : 0;
    }
}

static void number_moves(struct figure *figure, gk_board *board, const struct placements *all)
{
    const struct numbering *numbering = all->numbering;
    for (size_t i = all->count; i--;) {
        all->moves[i] = take_back(figure, board);
        all->moves[i].number = printed_number(figure, numbering, i);
    }
    figure->first_number = all->moves[0].number;
    /* A pass does not tell its side, but the board now stands before it. */
    figure->first_side =
        all->moves[0].side == GK_NOBODY ? gk_board_turn(board) : all->moves[0].side;
    if (numbering->last < numbering->ply) {
        figure->last_number = all->moves[numbering->last - numbering->first].number;
        number_survivors(figure, all);
        return;
    }
    figure->last_number = all->moves[all->count - 1].number;
    rewind_figure(figure, board, all);
    place_all(figure, all);
    add_notes(figure, all);
    figure->turn = GK_NOBODY;
}

void figure_number_stones(struct figure *figure, gk_board *board, const struct numbering *numbering)
{
    struct placements all = {.count = numbering->ply - numbering->first + 1,
                             .numbering = numbering,
                             .hides_numbers =
                                 figure->numerals == NUMERALS_NONE && !numbering->from};
    all.moves = calloc(all.count, sizeof *all.moves);
    figure->failed |= !all.moves;
    if (!figure->failed)
        number_moves(figure, board, &all);
    free(all.moves);
}
