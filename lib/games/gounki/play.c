/* Plays and undoes actions. */
#include "games/gounki/gounki_game.h"

static unsigned dropped_piece(gk_move played, unsigned index)
{
    return action_get(played, AT_SQUARE_DROPS + index, 1) ? ONE_SQUARE : ONE_CIRCLE;
}

static void apply(struct gounki *game, gk_move played)
{
    struct state *state = &game->state;
    const gk_side side = state->turn;
    unsigned carried = game->cells[action_origin(played)] & PIECES;
    game->cells[action_origin(played)] = 0;
    for (unsigned i = 0; i < action_count(played); i++) {
        const unsigned cell = action_target(played, i);
        if (cell == CELL_OUT) {
            state->pieces[side] -= stack_height(carried);
            state->winner = side;
            state->ending = "exit";
            return;
        }
        if (action_get(played, AT_CAPTURE, 1)) {
            state->captures[side] += stack_height(game->cells[cell]);
            state->pieces[other_side(side)] -= stack_height(game->cells[cell]);
            game->cells[cell] = 0;
            if (!state->pieces[other_side(side)]) {
                state->winner = side;
                state->ending = "capture";
            }
        }
        const unsigned left =
            action_kind(played) == ACTION_MOVE ? carried : dropped_piece(played, i);
        game->cells[cell] = (uint8_t)((game->cells[cell] + left) | stack_owner_bit(side));
        carried -= left;
    }
}

enum code gounki_play(struct state *state, gk_move written, gk_move *played)
{
    struct gounki *game = (struct gounki *)state;
    struct route route;
    const enum code code = gounki_judge(game, written, played, &route);
    if (code_severity(code) == GK_ERROR)
        return code;
    if (action_kind(*played) != ACTION_SKIP)
        apply(game, *played);
    state->number += state->turn == GK_BLACK;
    state->turn = other_side(state->turn);
    return code;
}

static void lift(struct gounki *game, unsigned cell, unsigned pieces)
{
    const unsigned rest = game->cells[cell] - pieces;
    game->cells[cell] = (uint8_t)(rest & PIECES ? rest : 0);
}

void gounki_undo(struct state *state, gk_move played)
{
    struct gounki *game = (struct gounki *)state;
    const gk_side side = move_side(played);
    state->turn = side;
    state->number -= side == GK_BLACK;
    state->winner = GK_NOBODY;
    if (action_kind(played) == ACTION_SKIP)
        return;
    const unsigned stack = stack_of(action_get(played, AT_STACK, 4), side);
    for (unsigned i = 0; i < action_count(played); i++) {
        const unsigned cell = action_target(played, i);
        if (cell == CELL_OUT)
            state->pieces[side] += stack_height(stack) - i;
        else
            lift(game, cell,
                 action_kind(played) == ACTION_MOVE ? stack & PIECES : dropped_piece(played, i));
    }
    if (action_get(played, AT_CAPTURE, 1)) {
        const unsigned victim = stack_of(action_get(played, AT_VICTIM, 4), other_side(side));
        game->cells[action_target(played, 0)] = (uint8_t)victim;
        state->pieces[other_side(side)] += stack_height(victim);
        state->captures[side] -= stack_height(victim);
    }
    game->cells[action_origin(played)] = (uint8_t)stack;
}
