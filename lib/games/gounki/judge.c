/* Judges and plays one written action, without listing the others. */
#include "games/gounki/gounki.h"

#include <stdlib.h>

#define CLAIMS action_put(0x1F, AT_CAPTURE) /* the capture, the joins, and squares first */
#define NAMES action_put(0x7F, AT_NAMED_DROPS)
#define IDENTITY ((action_put(1, AT_CAPTURE) - 1) & ~(gk_move)MOVE_BY_BLACK)

/* Where the marks of a move come from: what stands on its target. */
static inline gk_move land(gk_move action, unsigned there, unsigned own)
{
    const unsigned joins = (there & own) != 0, captures = (there != 0) & !joins;
    return action | action_put(joins, AT_JOINS) | action_put(captures, AT_CAPTURE) |
           action_put(there & SHAPES & (0U - captures), AT_VICTIM);
}

static inline bool too_tall(unsigned stack, unsigned there, unsigned own)
{
    return ((there & own) != 0) & (stack_height(stack) + stack_height(there) > TALLEST);
}

/* Follows one direction, and gives how the target is reached that way. */
static enum code follow(const struct gounki *game, unsigned from, unsigned to, int dx, int dy,
                        struct route *route)
{
    const unsigned stack = game->cells[from];
    const gk_shape shape = dx && dy ? GK_SHAPE_CIRCLE : GK_SHAPE_SQUARE;
    const size_t most = shape == GK_SHAPE_CIRCLE ? stack_circles(stack) : stack_squares(stack);
    int x = cell_x(from), y = cell_y(from);
    bool blocked = false;
    if (rebound(x, dx) != dx)
        return CODE_UNREACHABLE;
    for (route->count = 0; route->count < most;) {
        dx = rebound(x, dx);
        x += dx;
        y += dy;
        const bool out = y < 0 || y >= FILES;
        const unsigned cell = out ? CELL_OUT : cell_at(x, y);
        const gk_step_kind kind = out ? GK_STEP_EXIT : cell == to ? GK_STEP_TO : GK_STEP_OVER;
        route->steps[route->count++] = (gk_step){kind, x, y, shape};
        if (cell == to)
            return blocked                      ? CODE_PATH_BLOCKED
                   : out && !exit_open(game, x) ? CODE_EXIT_BARRED
                                                : CODE_NONE;
        if (out)
            break;
        if (!blocked && cell != from && game->cells[cell]) {
            blocked = true;
            route->fault = route->count - 1;
        }
    }
    return CODE_UNREACHABLE;
}

/* How far a code is down the list of causes; a legal action has passed them all. */
static unsigned progress(enum code code)
{
    return code == CODE_NONE ? CODE_COUNT : code;
}

static enum code judge_move(const struct gounki *game, gk_move *action, struct route *route)
{
    static const int ways[][2] = {{0, 1}, {-1, 1}, {1, 1}, {-1, 0}, {1, 0}};
    const gk_side side = game->state.turn;
    const unsigned from = action_origin(*action), to = action_target(*action, 0);
    enum code best = CODE_UNREACHABLE;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        struct route tried = {.count = 0};
        const enum code code =
            follow(game, from, to, ways[i][0], ways[i][1] * forward_of(side), &tried);
        if (progress(code) > progress(best) ||
            (code == CODE_NONE && best == CODE_NONE && tried.count < route->count)) {
            best = code;
            *route = tried;
        }
    }
    if (best != CODE_NONE || to == CELL_OUT || to == from)
        return best;
    *action = land(*action, game->cells[to], stack_owner_bit(side));
    return too_tall(game->cells[from], game->cells[to], stack_owner_bit(side)) ? CODE_STACK_TOO_TALL
                                                                               : CODE_NONE;
}

/* A deployment under way. */
struct walk {
    int x, y, dx, dy; /* where it stands, and its last step */
    int left[2];      /* pieces still carried, by gk_shape */
    int shape;        /* of the last drop, or -1 */
};

/* Judges a step of a deployment by its path and order alone. */
static inline enum code judge_step(const struct walk *walk, int dx, int dy, int shape)
{
    const bool same_shape = shape == walk->shape;
    const bool turns = (dy != walk->dy) | (dx != rebound(walk->x, walk->dx));
    const bool no_step = (abs(dx) > 1) | ((unsigned)dy > 1) | ((dx | dy) == 0);
    if (no_step | (walk->left[shape] <= 0) | (same_shape & turns))
        return CODE_DEPLOY_PATH;
    return ((walk->shape >= 0) & !same_shape & (walk->left[!shape] > 0)) ? CODE_DEPLOY_ORDER
                                                                         : CODE_NONE;
}

/* OUT does not say which way it goes, so it is legal if any way is. */
static enum code judge_exit(const struct gounki *game, const struct walk *walk, gk_step *step)
{
    static const int ways[] = {0, -1, 1};
    const gk_side side = game->state.turn;
    enum code best = CODE_DEPLOY_PATH;
    for (size_t i = 0; i < COUNT_OF(ways) && walk->y == far_rank(side); i++) {
        const int dx = ways[i], shape = dx ? GK_SHAPE_CIRCLE : GK_SHAPE_SQUARE;
        enum code code =
            rebound(walk->x, dx) == dx ? judge_step(walk, dx, 1, shape) : CODE_DEPLOY_PATH;
        if (code == CODE_NONE && !exit_open(game, walk->x + dx))
            code = CODE_EXIT_BARRED;
        if (progress(code) > progress(best)) {
            best = code;
            *step =
                (gk_step){GK_STEP_EXIT, walk->x + dx, walk->y + forward_of(side), (gk_shape)shape};
        }
    }
    return best;
}

static inline enum code judge_count(gk_move action, unsigned height)
{
    const unsigned count = action_count(action);
    if (height == 1)
        return CODE_NOT_A_STACK;
    if (count > height || (count > 1 && action_target(action, 0) == CELL_OUT) ||
        (count > 2 && action_target(action, 1) == CELL_OUT))
        return CODE_DEPLOY_COUNT;
    return count < height && action_target(action, count - 1) != CELL_OUT ? CODE_DEPLOY_COUNT
                                                                          : CODE_NONE;
}

/* The codes stand in the table in the order in which the rules try them, so the least one wins. */
static inline enum code judge_deployment(const struct gounki *game, gk_move *action,
                                         struct route *route)
{
    const gk_side side = game->state.turn;
    const unsigned from = action_origin(*action), stack = game->cells[from];
    const unsigned own = stack_owner_bit(side), count = action_count(*action);
    enum code worst = judge_count(*action, stack_height(stack));
    if (worst != CODE_NONE)
        return worst;
    struct walk walk = {cell_x(from),
                        cell_y(from),
                        0,
                        0,
                        {(int)stack_squares(stack), (int)stack_circles(stack)},
                        -1};
    gk_move played = *action;
    for (unsigned i = 0; i < count; i++) {
        const unsigned cell = action_target(played, i);
        enum code code;
        if (UNLIKELY(cell == CELL_OUT)) {
            code = judge_exit(game, &walk, &route->steps[i]);
        } else {
            const int dx = cell_x(cell) - walk.x, dy = (cell_y(cell) - walk.y) * forward_of(side);
            const int shape = (dx != 0) & (dy != 0);
            const unsigned there = cell == from ? 0 : game->cells[cell];
            /* Only a third drop can come back to the cell of an earlier one. */
            const unsigned height =
                stack_height(there) + ((i == 2) & (cell == action_target(played, 0)));
            code = judge_step(&walk, dx, dy, shape);
            if (UNLIKELY(((there != 0) & !(there & own)) | (height >= TALLEST)) &&
                code == CODE_NONE)
                code = there & own ? CODE_STACK_TOO_TALL : CODE_DEPLOY_BLOCKED;
            played |=
                action_put(height > 0, AT_JOINS + i) | action_put(!shape, AT_SQUARE_DROPS + i);
            route->steps[i] = (gk_step){GK_STEP_DROP, cell_x(cell), cell_y(cell), (gk_shape)shape};
            walk = (struct walk){
                cell_x(cell), cell_y(cell), dx, dy, {walk.left[0] - !shape, walk.left[1] - shape},
                shape};
        }
        if (UNLIKELY(code != CODE_NONE) && code < progress(worst)) {
            worst = code;
            route->fault = i;
        }
    }
    route->count = count;
    *action = played | action_put(action_get(played, AT_SQUARE_DROPS, 1), AT_SQUARES_FIRST);
    return worst;
}

static bool names_are_true(gk_move written, gk_move played)
{
    const unsigned named = action_get(written, AT_NAMED_DROPS, 3);
    const gk_side side = move_side(played);
    return !action_get(written, AT_ODD_NAME, 1) &&
           !action_get(written, AT_FIGURINES + (unsigned)other_side(side), 1) &&
           !(action_get(written ^ played, AT_SQUARE_DROPS, 3) & named) &&
           !(action_get(written, AT_NAMED_STACK, 1) && action_get(written ^ played, AT_STACK, 4));
}

static inline enum code judge_marks(gk_move written, gk_move played)
{
    if (LIKELY(!(written & ((CLAIMS & ~played) | NAMES))))
        return CODE_NONE;
    return !(written & CLAIMS & ~played) && names_are_true(written, played) ? CODE_NONE
                                                                            : CODE_FALSE_MARK;
}

static bool must_skip(const struct gounki *game)
{
    gk_move actions[MOST_ACTIONS];
    return game->state.turn == GK_BLACK && (game->exit_limited || game->first_moves) &&
           gounki_actions(game, actions) == 1 && action_kind(actions[0]) == ACTION_SKIP;
}

enum code gounki_judge(const struct gounki *game, gk_move written, gk_move *played,
                       struct route *route)
{
    const gk_side side = game->state.turn;
    const enum action_kind kind = action_kind(written);
    const unsigned stack = game->cells[action_origin(written)];
    *route = (struct route){.count = 0};
    *played = action_by(written & IDENTITY, side, kind == ACTION_SKIP ? 0 : stack);
    if (game->state.winner != GK_NOBODY)
        return CODE_GAME_OVER;
    if (must_skip(game))
        return kind == ACTION_SKIP ? CODE_NONE : CODE_MUST_PASS;
    if (kind == ACTION_SKIP)
        return CODE_NO_PASS;
    if (!(stack & stack_owner_bit(side)))
        return stack ? CODE_NOT_YOUR_PIECE : CODE_EMPTY_ORIGIN;
    size_t choices = 1;
    enum code code;
    if (kind == ACTION_WIN) {
        *played = gounki_winning_action(game, action_origin(written), &choices);
        code = *played ? CODE_NONE : CODE_UNREACHABLE;
    } else {
        code = kind == ACTION_MOVE ? judge_move(game, played, route)
                                   : judge_deployment(game, played, route);
    }
    if (code == CODE_NONE)
        code = judge_marks(written, *played);
    return code == CODE_NONE && choices > 1 ? CODE_AMBIGUOUS_EXIT : code;
}

static inline void win(struct state *state, const char *ending)
{
    state->winner = state->turn;
    state->ending = ending;
}

static inline void apply_move(struct gounki *game, gk_move played)
{
    struct state *state = &game->state;
    const gk_side side = state->turn;
    const unsigned from = action_origin(played), to = action_target(played, 0);
    const unsigned stack = game->cells[from];
    const unsigned victim = action_get(played, AT_VICTIM, 4);
    const unsigned taken = stack_circles(victim) + stack_squares(victim);
    game->cells[from] = 0;
    if (UNLIKELY(to == CELL_OUT)) {
        state->pieces[side] -= stack_height(stack);
        win(state, "exit");
        return;
    }
    game->cells[to] =
        (uint8_t)(stack + (game->cells[to] & PIECES & (0U - action_get(played, AT_JOINS, 1))));
    state->captures[side] += taken;
    if (UNLIKELY((state->pieces[other_side(side)] -= taken) == 0))
        win(state, "capture");
}

static inline unsigned dropped_piece(gk_move played, unsigned index)
{
    return action_get(played, AT_SQUARE_DROPS + index, 1) ? ONE_SQUARE : ONE_CIRCLE;
}

static inline void apply_deployment(struct gounki *game, gk_move played)
{
    const gk_side side = game->state.turn;
    const unsigned from = action_origin(played), height = stack_height(game->cells[from]);
    game->cells[from] = 0;
    for (unsigned i = 0; i < action_count(played); i++) {
        const unsigned cell = action_target(played, i);
        if (UNLIKELY(cell == CELL_OUT)) {
            game->state.pieces[side] -= height - i;
            win(&game->state, "exit");
        } else {
            game->cells[cell] =
                (uint8_t)((game->cells[cell] + dropped_piece(played, i)) | stack_owner_bit(side));
        }
    }
}

/* The moves without a rebound, by the difference of their cells as White sees it: how many steps
 * they take, of which shape, and the cells that they pass. */
#define RUN(step, shift)                                                                           \
    [(uint8_t)(step)] = {1, shift, 0, 0}, [(uint8_t)(2 * (step))] = {2, shift, step, step},        \
    [(uint8_t)(3 * (step))] = {3, shift, step, 2 * (step)}

static const struct run {
    uint8_t steps, shift;
    int8_t first, second;
} runs[256] = {RUN(1, 2), RUN(-1, 2), RUN(RANK_STEP, 2), RUN(RANK_STEP - 1, 0),
               RUN(RANK_STEP + 1, 0)};

/* Most actions are legal moves without a rebound, and one look-up shows that. Whatever this does
 * not accept goes to gounki_judge(). */
static inline bool is_plain_move(const struct gounki *game, gk_move written, gk_move *played)
{
    const gk_side side = game->state.turn;
    const int sign = forward_of(side), from = (int)action_origin(written);
    const unsigned to = action_target(written, 0), own = stack_owner_bit(side);
    const unsigned stack = game->cells[from], there = game->cells[to];
    const struct run *run = &runs[(uint8_t)(((int)to - from) * sign)];
    const unsigned passed =
        game->cells[from + run->first * sign] | game->cells[from + run->second * sign];
    *played = land(action_by(written & IDENTITY, side, stack), there, own);
    return ((stack & own) != 0) & (run->steps - 1U < (stack >> run->shift & 3)) &
           ((run->steps == 1) | (passed == 0)) & !too_tall(stack, there, own);
}

static inline void pass_turn(struct state *state)
{
    state->number += state->turn == GK_BLACK;
    state->turn = other_side(state->turn);
}

__attribute__((noinline)) static enum code judge_and_play(struct gounki *game, gk_move written,
                                                          gk_move *played)
{
    struct route route;
    const enum code code = gounki_judge(game, written, played, &route);
    if (code_severity(code) == GK_ERROR)
        return code;
    if (action_kind(*played) == ACTION_MOVE)
        apply_move(game, *played);
    else if (action_kind(*played) == ACTION_DEPLOY)
        apply_deployment(game, *played);
    pass_turn(&game->state);
    return code;
}

enum code gounki_play(struct state *state, gk_move written, gk_move *played)
{
    struct gounki *game = (struct gounki *)state;
    gk_move action;
    if (action_kind(written) != ACTION_MOVE || UNLIKELY(state->winner != GK_NOBODY) ||
        UNLIKELY(state->number < game->first_moves) || !is_plain_move(game, written, &action))
        return judge_and_play(game, written, played);
    apply_move(game, action);
    pass_turn(state);
    *played = action;
    return judge_marks(written, action);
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
