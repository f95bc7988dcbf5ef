/* Says in a player's words why an action is wrong, and what could be played instead. */
#include "games/gounki/gounki_game.h"

#include <stdlib.h>

struct name {
    char text[SPELLED_SIZE + 1];
};

static struct name cell_name(unsigned cell)
{
    if (cell == CELL_OUT)
        return (struct name){"OUT"};
    return (struct name){{(char)('a' + cell_x(cell)), (char)('1' + cell_y(cell))}};
}

static struct name action_name(gk_move played, enum spelling spelling)
{
    struct name name;
    *gounki_spell(played, spelling, name.text) = '\0';
    return name;
}

static const char *stack_name(unsigned stack)
{
    static const char *const names[13] = {[1] = "circle",
                                          [2] = "double circle",
                                          [3] = "triple circle",
                                          [4] = "square",
                                          [5] = "square-circle stack",
                                          [6] = "stack of two circles and a square",
                                          [8] = "double square",
                                          [9] = "stack of two squares and a circle",
                                          [12] = "triple square"};
    return names[stack & SHAPES];
}

/* The action at fault, and what stands in its way. */
struct wrong_action {
    const struct gounki *game;
    gk_move written, played;
    struct route route;
    unsigned from, stack;
    gk_side side;
};

static const char *unreachable_because(const struct wrong_action *fault, unsigned to)
{
    const unsigned circles = stack_circles(fault->stack), squares = stack_squares(fault->stack);
    const int dx = abs(cell_x(to) - cell_x(fault->from));
    const int dy = (cell_y(to) - cell_y(fault->from)) * forward_of(fault->side);
    if (to == CELL_OUT)
        return "the far edge is too many steps away";
    if (dy < 0)
        return "nothing moves backward";
    if (!dx && !dy)
        return "only a rebound brings a stack back to its own cell";
    if (dx == dy ? !circles : !squares)
        return circles ? "circles move diagonally" : "squares move forward or sideways";
    if (stack_height(fault->stack) == 1)
        return "a single piece goes one step";
    if (dx && dy && dx != dy)
        return "a move keeps to one direction";
    return dx == dy ? "it goes one diagonal step for each circle"
                    : "it goes one straight step for each square";
}

static void explain_count(const struct wrong_action *fault, gk_text *message)
{
    const unsigned count = action_count(fault->written), height = stack_height(fault->stack);
    for (unsigned i = 0; i + 1 < count && i < TALLEST; i++)
        if (action_target(fault->written, i) == CELL_OUT) {
            text_put(message, "nothing can be dropped after OUT: the game is won there");
            return;
        }
    text_format(message, "the %s on %s has %u pieces to drop, but %s%u drop%s written",
                stack_name(fault->stack), cell_name(fault->from).text, height,
                count > TALLEST ? "more than " : "", count > TALLEST ? TALLEST : count,
                count == 1 ? " is" : "s are");
}

static void explain_path(const struct wrong_action *fault, gk_text *message)
{
    const unsigned index = (unsigned)fault->route.fault, to = action_target(fault->written, index);
    const unsigned from = index ? action_target(fault->written, index - 1) : fault->from;
    const int dx = abs(cell_x(to) - cell_x(from));
    const int dy = (cell_y(to) - cell_y(from)) * forward_of(fault->side);
    text_format(message, "the deployment cannot go from %s to %s: ", cell_name(from).text,
                cell_name(to).text);
    if (to == CELL_OUT) {
        text_put(message, cell_y(from) == far_rank(fault->side)
                              ? "no piece that is left can step over the edge from there"
                              : "only a step from the far rank leaves the board");
        return;
    }
    if (dy < 0 || dx > 1 || dy > 1 || (!dx && !dy)) {
        text_put(message, dy < 0 ? "nothing moves backward" : "each drop is one step on");
        return;
    }
    const gk_shape shape = fault->route.steps[index].shape;
    const char *word = shape == GK_SHAPE_CIRCLE ? "circle" : "square";
    unsigned left =
        shape == GK_SHAPE_CIRCLE ? stack_circles(fault->stack) : stack_squares(fault->stack);
    for (unsigned i = 0; i < index; i++)
        left -= fault->route.steps[i].shape == shape;
    if (left)
        text_format(message, "%ss keep to one direction", word);
    else
        text_format(message, "a %s step drops a %s, and the stack has %s",
                    shape == GK_SHAPE_CIRCLE ? "diagonal" : "straight", word,
                    index ? "none left" : "none");
}

static void explain_height(const struct wrong_action *fault, gk_text *message)
{
    const bool moves = action_kind(fault->written) == ACTION_MOVE;
    const unsigned to = action_target(fault->written, moves ? 0 : (unsigned)fault->route.fault);
    const unsigned height =
        moves ? stack_height(fault->stack) + stack_height(fault->game->cells[to]) : TALLEST + 1;
    text_format(message, "this would stack %u pieces on %s, and the limit is %d", height,
                cell_name(to).text, TALLEST);
}

void gounki_explain_mark(gk_move written, gk_move played, gk_text *message, gk_text *hint)
{
    const gk_move untrue = written & ~played;
    const unsigned joins = action_get(untrue, AT_JOINS, 3);
    enum spelling spelling = SPELLING_STANDARD;
    if (action_get(untrue, AT_CAPTURE, 1)) {
        text_put(message, "'x' marks a capture, but this move captures nothing");
    } else if (joins) {
        /* An archive may have this on most moves, and a format string would be slow. */
        text_put(message, "'+' marks a join, but ");
        text_put(message, side_name(move_side(played)));
        text_put(message, " has no stack on ");
        text_put(message, cell_name(action_target(played, (unsigned)__builtin_ctz(joins))).text);
    } else if (action_get(untrue, AT_SQUARES_FIRST, 1)) {
        text_put(message, "'+' says that squares are dropped first, but they are not");
    } else {
        text_format(message, "the pieces are wrongly named: this is %s's %s",
                    side_name(move_side(played)), stack_name(action_get(played, AT_STACK, 4)));
        spelling = SPELLING_LONG;
    }
    text_put(hint, "the action is ");
    text_put(hint, action_name(played, spelling).text);
}

static unsigned cell_distance(unsigned a, unsigned b, gk_side side)
{
    if (a == CELL_OUT || b == CELL_OUT)
        return a == b ? 0 : 1 + (unsigned)abs(far_rank(side) - cell_y(a == CELL_OUT ? b : a));
    return (unsigned)(abs(cell_x(a) - cell_x(b)) + abs(cell_y(a) - cell_y(b)));
}

static unsigned action_distance(gk_move written, gk_move legal)
{
    const gk_side side = move_side(legal);
    const unsigned count = action_count(written) < TALLEST ? action_count(written) : TALLEST;
    unsigned distance = cell_distance(action_origin(written), action_origin(legal), side) +
                        (action_kind(written) != action_kind(legal) ? 3U : 0U);
    for (unsigned i = 0; i < count; i++) {
        const unsigned index = i < action_count(legal) ? i : action_count(legal) - 1;
        distance += 2 * cell_distance(action_target(written, i), action_target(legal, index), side);
    }
    return distance;
}

/* Lists the actions of the stack that was meant to play or, if it has none, all the legal ones.
 * The first MOST_SUGGESTED are those nearest to the written action, in that order. */
static size_t rank_actions(const struct gounki *game, gk_move written, gk_move *actions,
                           bool *are_own)
{
    size_t count = gounki_actions(game, actions), own = 0;
    for (size_t i = 0; i < count; i++)
        if (action_origin(actions[i]) == action_origin(written) &&
            action_kind(written) != ACTION_SKIP)
            actions[own++] = actions[i];
    *are_own = own > 0;
    count = own ? own : count;
    for (size_t i = 0; i < count && i < MOST_SUGGESTED; i++) {
        size_t best = i;
        for (size_t j = i + 1; j < count; j++)
            if (action_distance(written, actions[j]) < action_distance(written, actions[best]))
                best = j;
        const gk_move nearest = actions[best];
        actions[best] = actions[i];
        actions[i] = nearest;
    }
    return count;
}

size_t gounki_suggest(const struct state *state, gk_move written, gk_move *moves)
{
    gk_move actions[MOST_ACTIONS];
    size_t count = rank_actions((const struct gounki *)state, written, actions, &(bool){false});
    count = count < MOST_SUGGESTED ? count : MOST_SUGGESTED;
    memcpy(moves, actions, count * sizeof *moves);
    return count;
}

static void suggest(const struct wrong_action *fault, gk_text *hint)
{
    gk_move actions[MOST_ACTIONS];
    bool are_own;
    const size_t count = rank_actions(fault->game, fault->written, actions, &are_own);
    const size_t shown = count < MOST_SUGGESTED ? count : MOST_SUGGESTED;
    if (shown)
        text_format(hint, "%s can play ", are_own ? "it" : side_name(fault->side));
    for (size_t i = 0; i < shown; i++) {
        text_put(hint, !i ? "" : i + 1 < shown ? ", " : " or ");
        text_put(hint, action_name(actions[i], SPELLING_STANDARD).text);
    }
    if (count > shown)
        text_put(hint, ", among others");
}

static void explain_illegal(const struct wrong_action *fault, enum code code, gk_text *message)
{
    const struct name from = cell_name(fault->from);
    const char *const stack = stack_name(fault->stack);
    const unsigned to = action_target(fault->written, 0);
    const gk_step *step = &fault->route.steps[fault->route.fault];
    const struct name place = cell_name(cell_at(step->x, step->y));
    const char *const us = side_name(fault->side), *const them = side_name(other_side(fault->side));
    switch (code) {
    case CODE_EMPTY_ORIGIN:
        text_format(message, "there is nothing on %s for %s to play", from.text, us);
        break;
    case CODE_NOT_YOUR_PIECE:
        text_format(message, "the %s on %s is %s's, and it is %s's turn", stack, from.text, them,
                    us);
        break;
    case CODE_UNREACHABLE:
        text_format(message, "the %s on %s ", stack, from.text);
        if (action_kind(fault->written) == ACTION_WIN)
            text_put(message, "cannot leave the board, by a move or by a deployment");
        else
            text_format(message, "cannot reach %s: %s", cell_name(to).text,
                        unreachable_because(fault, to));
        break;
    case CODE_PATH_BLOCKED:
        text_format(message, "the %s on %s cannot reach %s: %s is in the way", stack, from.text,
                    cell_name(to).text, place.text);
        break;
    case CODE_NOT_A_STACK:
        text_format(message, "the %s on %s is a single piece, and only a stack can deploy", stack,
                    from.text);
        break;
    case CODE_DEPLOY_COUNT:
        explain_count(fault, message);
        break;
    case CODE_DEPLOY_PATH:
        explain_path(fault, message);
        break;
    case CODE_DEPLOY_ORDER:
        text_put(
            message,
            "the shapes alternate: a deployment drops all of one shape, then all of the other");
        break;
    case CODE_DEPLOY_BLOCKED:
        text_format(message, "%s holds %s, and a deployment cannot capture", them, place.text);
        break;
    case CODE_STACK_TOO_TALL:
        explain_height(fault, message);
        break;
    case CODE_EXIT_BARRED:
        text_put(message,
                 "under the handicap exit-c-f, Black must cross the edge into file c, d, e or f");
        break;
    default:
        text_format(message, "%s cannot skip this turn: Gounki has no pass", us);
    }
}

void gounki_explain(struct state *state, gk_move written, enum code code, gk_text *message,
                    gk_text *hint)
{
    const struct gounki *game = (const struct gounki *)state;
    struct wrong_action fault = {.game = game,
                                 .written = written,
                                 .from = action_origin(written),
                                 .stack = game->cells[action_origin(written)],
                                 .side = state->turn};
    gounki_judge(game, written, &fault.played, &fault.route);
    if (code == CODE_GAME_OVER) {
        text_format(message, "the game is over: %s has %s", side_name(state->winner),
                    strcmp(state->ending, "exit") == 0 ? "left the board and won"
                                                       : "won by capturing every piece");
    } else if (code == CODE_MUST_PASS) {
        text_put(message, "under the handicap, Black skips this turn");
        text_put(hint, "a skipped turn is written --");
    } else if (code == CODE_FALSE_MARK) {
        gounki_explain_mark(written, fault.played, message, hint);
    } else if (code == CODE_AMBIGUOUS_EXIT) {
        text_format(message, "several deployments win from %s; this is read as %s",
                    cell_name(fault.from).text, action_name(fault.played, SPELLING_STANDARD).text);
    } else {
        explain_illegal(&fault, code, message);
        suggest(&fault, hint);
    }
}
