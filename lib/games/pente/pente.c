/* Pente and Go bang, which differ in their opening and in how many captures win. The rules are in
 * gounki-pente(7). */
#include "games/pente/pente.h"

#include "base/chars.h"

#include <stdlib.h>

extern const struct game gobang_game;

enum { PENTE_TARGET = 10, GOBANG_TARGET = 5, TOURNAMENT_DISTANCE = 3, MOST_CAPTURED_AT_ONCE = 16 };

static const char *scan_offset(const char *at, char less, char more, int *value)
{
    uint32_t steps;
    if ((to_upper(*at) != less && to_upper(*at) != more) || !is_digit(at[1]))
        return at;
    const char *end = scan_number(at + 1, &steps);
    *value += (steps > POINT_FAR ? POINT_FAR : (int)steps) * (to_upper(*at) == less ? -1 : 1);
    return end;
}

static const char *scan(const struct state *state, const char *at, gk_move *written)
{
    const struct pente *pente = (const struct pente *)state;
    const char *const start = grid_scan_side(at, written), *end;
    int x = state->columns / 2, y = state->rows / 2;
    if (pente->has_moved ? !pente->traditional : *start != '0')
        return grid_scan(state, at, written);
    end = *start == '0' ? start + 1 : scan_offset(scan_offset(start, 'L', 'R', &x), 'D', 'U', &y);
    if (end == start) {
        end = grid_scan(state, at, written);
        *written |= *written & POINT_PASS ? 0 : POINT_WRONG_SPELLING;
        return end;
    }
    *written |= point_move(x, y) | POINT_FROM_CENTRE | (*end == '*' ? POINT_CAPTURES : 0);
    end += *end == '*';
    return is_alnum(*end) ? NULL : end;
}

static char *spell_offset(char *out, char less, char more, int offset)
{
    if (!offset)
        return out;
    *out++ = (char)(offset < 0 ? less : more);
    if (abs(offset) >= 10)
        *out++ = (char)('0' + abs(offset) / 10);
    *out++ = (char)('0' + abs(offset) % 10);
    return out;
}

static char *spell(gk_move played, enum spelling spelling, char *out)
{
    if (spelling != SPELLING_TRADITIONAL || played & POINT_PASS)
        return grid_spell(played, spelling, out);
    char *const start = grid_spell_side(played, out);
    out = spell_offset(start, 'L', 'R', point_x(played) - (int)(played >> 24 & 0xFF));
    out = spell_offset(out, 'D', 'U', point_y(played) - (int)(played >> 32 & 0xFF));
    if (out == start)
        *out++ = '0';
    if (played & POINT_CAPTURES)
        *out++ = '*';
    return out;
}

static bool opens_spelling(gk_move played, enum spelling spelling)
{
    char text[SPELLED_SIZE];
    return spelling != SPELLING_TRADITIONAL ||
           spell(played & ~(gk_move)(POINT_NAMES_SIDE | POINT_CAPTURES), spelling, text) ==
               text + 1;
}

static enum code judge_opening(const struct pente *pente, gk_move written)
{
    const struct state *state = &pente->grid.state;
    const gk_side side = grid_mover(&pente->grid, written);
    const int dx = abs(point_x(written) - state->columns / 2),
              dy = abs(point_y(written) - state->rows / 2);
    const int distance = dx > dy ? dx : dy;
    if (!state->pieces[GK_WHITE] && !state->pieces[GK_BLACK])
        return pente->free_opening || (side == GK_WHITE && !distance) ? CODE_NONE : CODE_OPENING;
    if (side != state->turn && (pente->grid.recent.mover != GK_NOBODY || !pente->free_opening))
        return CODE_WRONG_TURN;
    const bool second =
        side == GK_WHITE && state->pieces[GK_WHITE] == 1 && state->pieces[GK_BLACK] == 1;
    return pente->tournament && second && distance < TOURNAMENT_DISTANCE ? CODE_OPENING : CODE_NONE;
}

static bool capture_pair(struct grid *grid, int point, int step, gk_side side)
{
    const enum content enemy = stone_of(other_side(side));
    if (grid->cells[point + step] != enemy || grid->cells[point + 2 * step] != enemy ||
        grid->cells[point + 3 * step] != stone_of(side))
        return false;
    grid_set(grid, point + step, EMPTY);
    grid_set(grid, point + 2 * step, EMPTY);
    grid->state.captures[side] += 2;
    return true;
}

static int run_length(const struct grid *grid, int point, int step)
{
    int length = 0;
    while (grid->cells[point + (length + 1) * step] == grid->cells[point])
        length++;
    return length;
}

static bool is_in_row(const struct grid *grid, int point)
{
    bool row = false;
    for (size_t i = 0; i < COUNT_OF(pente_lines); i++)
        row |= run_length(grid, point, pente_lines[i]) + 1 +
                   run_length(grid, point, -pente_lines[i]) >=
               WINNING_ROW;
    return row;
}

/* Finds a winner among stones that were set up and not played. If both sides have five in a row,
 * the side that is not to move has won. */
static void find_row(struct grid *grid)
{
    struct state *state = &grid->state;
    bool rows[2] = {false, false};
    for (int y = 0; y < state->rows && state->pieces[GK_WHITE] + state->pieces[GK_BLACK]; y++)
        for (int point = grid_point(0, y); grid->cells[point] != EDGE; point++)
            if (grid->cells[point] != EMPTY && is_in_row(grid, point))
                rows[grid->cells[point] == BLACK_STONE] = true;
    if (state->winner == GK_NOBODY && (rows[GK_WHITE] || rows[GK_BLACK])) {
        state->winner = rows[other_side(state->turn)] ? other_side(state->turn) : state->turn;
        state->ending = "line";
    }
}

static enum code command(struct state *state, const char *comment, gk_text *why)
{
    const enum code code = grid_command(state, comment, why);
    if (code == CODE_NONE)
        find_row((struct grid *)state);
    return code;
}

static enum code skip_turn(struct grid *grid, gk_move written, gk_move *played)
{
    if (!(written & MOVE_IN_VARIATION) || grid_mover(grid, written) != grid->state.turn)
        return CODE_NO_PASS;
    if (!grid_begin(grid))
        return CODE_MEMORY;
    *played = grid_finish(grid, written, false) | MOVE_IN_VARIATION;
    return CODE_NONE;
}

static enum code play(struct state *state, gk_move written, gk_move *played)
{
    struct pente *pente = (struct pente *)state;
    struct grid *grid = &pente->grid;
    const gk_side side = grid_mover(grid, written);
    const int point = grid_point(point_x(written), point_y(written));
    if (written & POINT_WRONG_SPELLING)
        return CODE_SYNTAX;
    if (state->winner != GK_NOBODY)
        return CODE_GAME_OVER;
    if (written & POINT_PASS)
        return skip_turn(grid, written, played);
    if (!grid_holds(grid, point_x(written), point_y(written)))
        return CODE_OFF_BOARD;
    if (grid->cells[point] != EMPTY)
        return CODE_OCCUPIED;
    const enum code code = judge_opening(pente, written);
    if (code != CODE_NONE)
        return code;
    if (!grid_begin(grid))
        return CODE_MEMORY;

    bool captures = false;
    grid_set(grid, point, stone_of(side));
    for (size_t i = 0; i < COUNT_OF(pente_lines); i++) {
        captures |= capture_pair(grid, point, pente_lines[i], side);
        captures |= capture_pair(grid, point, -pente_lines[i], side);
    }
    const bool row = is_in_row(grid, point);
    if (row || state->captures[side] >= pente->target) {
        state->winner = side;
        state->ending = row ? "line" : "capture";
    }
    if (!pente->has_moved)
        pente->traditional = written & POINT_FROM_CENTRE;
    pente->has_moved = true;
    *played = grid_finish(grid, written, captures);
    return written & POINT_CAPTURES && !captures ? CODE_FALSE_MARK : CODE_NONE;
}

/* Trying the moves must not decide the record's spelling. */
static size_t list(struct state *state, gk_move *moves)
{
    struct pente *pente = (struct pente *)state;
    const bool has_moved = pente->has_moved;
    const size_t count = grid_list(state, moves);
    pente->has_moved = has_moved;
    return count;
}

static uint64_t key_of(const struct state *state)
{
    return grid_key(state) ^ hash_mix((uint64_t)state->captures[GK_WHITE] << 40 |
                                      (uint64_t)state->captures[GK_BLACK] << 20);
}

static void explain(struct state *state, gk_move written, enum code code, gk_text *message,
                    gk_text *hint)
{
    if (code == CODE_GAME_OVER) {
        text_format(message, "the game is over: %s has won %s", side_name(state->winner),
                    same(state->ending, "line") ? "with five in a row" : "by captures");
    } else if (code == CODE_SYNTAX) {
        text_put(message,
                 "this record starts with 0, so its moves count from the centre, as R2U1 does");
    } else if (code == CODE_NO_PASS) {
        text_format(message, "%s has no pass: %s must place a stone", state->game->title,
                    side_name(state->turn));
    } else if (code == CODE_WRONG_TURN) {
        text_format(message, "it is %s's turn", side_name(state->turn));
    } else if (code == CODE_FALSE_MARK) {
        text_put(message, "'*' marks a capture, but this move captures nothing");
    } else if (code == CODE_OPENING && state->pieces[GK_WHITE]) {
        text_put(message,
                 "under tournament rules, White's second stone goes outside the central 5x5");
    } else if (code == CODE_OPENING) {
        text_put(message, "in Pente, White opens on the centre");
        text_put(hint, "White can play ");
        point_put(hint, state->columns / 2, state->rows / 2);
    } else {
        grid_explain((const struct grid *)state, written, code, message);
    }
}

static bool apply_condition(void *user, const char *name, const char *value)
{
    struct pente *pente = user;
    struct state *state = &pente->grid.state;
    if (same(name, "rules"))
        return pente->tournament = same(value, "tournament") && !pente->free_opening;
    const char *const dash = scan_number(value, &state->captures[GK_WHITE]);
    if (!same(name, "captures") || dash == value || *dash != '-' ||
        !parse_number(dash + 1, &state->captures[GK_BLACK]))
        return false;
    for (gk_side side = GK_WHITE; side != GK_NOBODY; side++) {
        if (state->captures[side] % 2 ||
            state->captures[side] >= pente->target + MOST_CAPTURED_AT_ONCE)
            return false;
        if (state->captures[side] >= pente->target) {
            state->winner = side;
            state->ending = "capture";
        }
    }
    return true;
}

static void conditions(const struct state *state, bool has_rules, gk_text *out)
{
    if (!has_rules && ((const struct pente *)state)->tournament && state->pieces[GK_WHITE] < 2 &&
        state->pieces[GK_BLACK] < 2)
        text_put(out, " rules=tournament");
    if (state->captures[GK_WHITE] || state->captures[GK_BLACK])
        text_format(out, " captures=%u-%u", (unsigned)state->captures[GK_WHITE],
                    (unsigned)state->captures[GK_BLACK]);
}

static enum code start(struct state *state, const char *const *values, enum key *key, gk_text *why)
{
    static const char *const names[] = {"tournament", "standard", "none", "", NULL};
    struct pente *pente = (struct pente *)state;
    const char *const rules = values[KEY_RULES] ? values[KEY_RULES] : "";
    const int chosen = find_word(names, rules, strlen(rules));
    pente->free_opening = state->game == &gobang_game;
    pente->target = pente->free_opening ? GOBANG_TARGET : PENTE_TARGET;
    pente->tournament = chosen == 0 && !pente->free_opening;
    const enum code code = grid_start(&pente->grid, values, apply_condition, key, why);
    pente->has_moved = pente->traditional = false;
    if (code == CODE_NONE)
        find_row(&pente->grid);
    if (code != CODE_NONE || chosen >= 0)
        return code;
    *key = KEY_RULES;
    text_fail(
        why, GK_OK,
        "the rules '%.*s' are not known, so the plain game applies; there is only 'tournament'",
        (int)utf8_clip(rules, strlen(rules), 40), rules);
    return CODE_UNKNOWN_RULES;
}

#define SHARED_FIELDS                                                                              \
    .example = "moves look like K10, or like L1U3 in a record whose first move is 0",              \
    .first = GK_WHITE, .start = start, .point_moves = true, .detach = grid_detach, .key = key_of,  \
    .free_turns = true, .state_size = sizeof(struct pente), .most_moves = MOST_STEPS,              \
    .release = grid_release, .scan = scan, .play = play, .undo = grid_undo, .explain = explain,    \
    .list = list, .spell = spell, .position = grid_position, .conditions = conditions,             \
    .view = grid_view, .column_name = point_column_name, .trace = grid_trace,                      \
    .opens_spelling = opens_spelling, .command = command, .search = &pente_search

const struct game pente_game = {.name = "pente", .title = "Pente", SHARED_FIELDS};
const struct game gobang_game = {.name = "gobang", .title = "Go bang", SHARED_FIELDS};
