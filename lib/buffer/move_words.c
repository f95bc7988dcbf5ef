/* Says in words what a move does, from the steps of its path. */
#include "buffer/buffer.h"

struct described_move {
    const gk_board *board;
    gk_side side;
    const gk_step *steps, *end;
    gk_text *out;
};

/* This and put_stack() start with the words in `before`. */
static void put_cell(const struct described_move *move, const char *before, const gk_step *step)
{
    text_format(move->out, "%s%s%d", before, gk_board_column_name(move->board, step->x),
                step->y + 1);
}

/* Appends a name such as "a double circle" for the stack that stands at a step. */
static void put_stack(const struct described_move *move, const char *before, const gk_step *step)
{
    static const char *const heights[] = {"", "a", "a double", "a triple"};
    const int squares = gk_board_count(move->board, step->x, step->y, GK_SHAPE_SQUARE);
    const int circles = gk_board_count(move->board, step->x, step->y, GK_SHAPE_CIRCLE);
    text_put(move->out, before);
    if (squares && circles)
        text_format(move->out, "a stack of %s and %s", squares > 1 ? "two squares" : "a square",
                    circles > 1 ? "two circles" : "a circle");
    else
        text_format(move->out, "%s %s", heights[squares + circles], squares ? "square" : "circle");
}

/* What goes before the element at `index` of a list of `count`. */
static const char *separator(size_t index, size_t count)
{
    return !index ? "" : index + 1 < count ? ", " : " and ";
}

static bool lands_on_own_stack(const struct described_move *move, const gk_step *step)
{
    return gk_board_owner(move->board, step->x, step->y) == move->side &&
           (step->x != move->steps->x || step->y != move->steps->y);
}

static void put_stone(const struct described_move *move)
{
    enum { MOST_NAMED = 6 };
    const size_t captured = (size_t)(move->end - move->steps) - 1;
    put_cell(move, " plays ", move->steps);
    if (!captured)
        return;
    const gk_step *first = move->steps + 1;
    const bool is_suicide =
        gk_board_owner(move->board, first->x, first->y) != other_side(move->side);
    text_format(move->out, " and %s %zu stone%s", is_suicide ? "loses" : "captures", captured,
                captured > 1 ? "s" : "");
    for (size_t i = 0; i < captured && captured <= MOST_NAMED; i++)
        put_cell(move, i ? separator(i, captured) : ", on ", first + i);
}

static void put_deployment(const struct described_move *move)
{
    const bool leaves = move->end[-1].kind == GK_STEP_EXIT;
    const size_t drops = (size_t)(move->end - move->steps) - 1 - leaves;
    put_stack(move, " deploys ", move->steps);
    put_cell(move, " from ", move->steps);
    text_put(move->out, ", dropping ");
    for (size_t i = 0; i < drops; i++) {
        const gk_step *drop = &move->steps[i + 1];
        text_put(move->out, separator(i, drops));
        put_cell(move, drop->shape == GK_SHAPE_SQUARE ? "a square on " : "a circle on ", drop);
        if (lands_on_own_stack(move, drop)) {
            put_stack(move, " (where it joins ", drop);
            text_char(move->out, ')');
        }
    }
    text_put(move->out, leaves ? ", and leaves the board" : "");
}

static void put_stack_move(const struct described_move *move)
{
    const gk_step *last = move->end - 1;
    put_stack(move, " moves ", move->steps);
    put_cell(move, " from ", move->steps);
    if (last->kind == GK_STEP_EXIT) {
        text_put(move->out, " off the board");
        return;
    }
    put_cell(move, " to ", last);
    if (last->kind == GK_STEP_CAPTURE)
        put_stack(move, " and captures ", last);
    else if (lands_on_own_stack(move, last))
        put_stack(move, ", where it joins ", last);
}

gk_status put_move_words(gk_board *board, gk_move move, gk_text *out)
{
    const gk_step *steps;
    size_t count;
    const gk_status status = gk_board_trace(board, move, &steps, &count);
    if (status != GK_OK)
        return status;
    const struct described_move described = {board, move_side(move), steps, steps + count, out};
    text_put(out, side_name(described.side));
    if (!count)
        text_put(out, " passes");
    else if (steps[0].kind == GK_STEP_PLACE)
        put_stone(&described);
    else if (steps[1].kind == GK_STEP_DROP)
        put_deployment(&described);
    else
        put_stack_move(&described);
    text_char(out, '.');
    return text_status(out);
}
