/* Stones on a grid: the start, the journal, and the view. */
#include "games/grid/grid.h"

#include "base/chars.h"
#include "record/comment.h"

#include <stdlib.h>

void grid_undo(struct state *state, gk_move played)
{
    (void)played;
    struct grid *grid = (struct grid *)state;
    const struct frame *frame = &grid->frames[--grid->frame_count];
    while (grid->change_count > frame->changes) {
        const struct change *change = &grid->changes[--grid->change_count];
        grid_store(grid, change->point, change->before);
    }
    grid->recent = frame->recent;
    state->number = frame->number;
    state->turn = (gk_side)frame->turn;
    state->winner = (gk_side)frame->winner;
    memcpy(state->captures, frame->captures, sizeof state->captures);
}

/* `user` is an array of the stones, by rank from the top. */
static bool note_stone(void *user, int x, int rank, const char *letters, size_t size, gk_text *why)
{
    uint8_t(*stones)[MOST_LINES] = user;
    if (size != 1 || !is_one_of(*letters, "WwBb")) {
        text_fail(why, GK_OK, "the position has '%.*s' where a stone belongs, W or b",
                  size < 9 ? (int)size : 9, letters);
        return false;
    }
    stones[rank][x] = to_upper(*letters) == 'W' ? WHITE_STONE : BLACK_STONE;
    return true;
}

static void clear(struct grid *grid, int columns, int rows)
{
    const struct game *game = grid->state.game;
    grid->state = (struct state){game, columns, rows, game->first, GK_NOBODY, .number = 1};
    grid->recent = (struct recent){.mover = GK_NOBODY};
    grid->hashed = false;
    grid->hash = grid->frame_count = grid->change_count = 0;
    const size_t used = (size_t)(rows + 4) * GRID_STRIDE;
    memset(grid->cells, EDGE, used);
    memset(grid->cells + GRID_AREA, 0, used);
    for (int y = 0; y < rows; y++)
        memset(grid->cells + grid_point(0, y), EMPTY, (size_t)columns);
}

static bool set_up(struct grid *grid, const char *text, struct position *position, gk_text *why)
{
    uint8_t stones[MOST_LINES][MOST_LINES] = {{0}};
    if (!position_parse(text, position, note_stone, stones, why))
        return false;
    clear(grid, position->columns, position->rows);
    for (int y = 0; y < position->rows; y++)
        for (int x = 0; x < position->columns; x++)
            grid_store(grid, grid_point(x, y), stones[position->rows - 1 - y][x]);
    if (position->turn != GK_NOBODY)
        grid->state.turn = position->turn;
    grid->state.number = position->number;
    return true;
}

enum code grid_start(struct grid *grid, const char *const *values, position_condition *apply,
                     enum key *key, gk_text *why)
{
    struct position position = {0};
    const char *const size = values[KEY_SIZE];
    *key = KEY_SIZE;
    if (size && !point_parse_size(size, &position.columns, &position.rows)) {
        text_fail(why, GK_OK,
                  "'%.*s' is no board size: boards run from 2 to %d lines, as in 19 or 5:7",
                  (int)utf8_clip(size, strlen(size), 40), size, MOST_LINES);
        return CODE_BAD_VALUE;
    }
    *key = KEY_POSITION;
    if (values[KEY_POSITION])
        return set_up(grid, values[KEY_POSITION], &position, why) &&
                       position_apply_conditions(&position, apply, grid, why)
                   ? CODE_NONE
                   : CODE_BAD_POSITION;
    clear(grid, size ? position.columns : DEFAULT_LINES, size ? position.rows : DEFAULT_LINES);
    return CODE_NONE;
}

void grid_release(struct state *state)
{
    struct grid *grid = (struct grid *)state;
    free(grid->frames);
    free(grid->changes);
}

bool grid_detach(struct state *copy)
{
    struct grid *grid = (struct grid *)copy;
    const bool has_frames = ARRAY_DETACH(grid->frames, grid->frame_capacity);
    return ARRAY_DETACH(grid->changes, grid->change_capacity) && has_frames;
}

uint64_t grid_key(const struct state *state)
{
    const struct grid *grid = (const struct grid *)state;
    return hash_bytes(grid->cells, (size_t)(state->rows + 4) * GRID_STRIDE,
                      (uint64_t)grid->recent.ko << 8 | state->winner << 2 | state->turn);
}

static void clear_territory(struct grid *grid)
{
    for (int y = 0; y < grid->state.rows; y++)
        for (int x = 0; x < grid->state.columns; x++) {
            const int mark = GRID_AREA + grid_point(x, y);
            if (grid->cells[mark] & ~GK_CELL_DEAD)
                grid_set(grid, mark, grid->cells[mark] & GK_CELL_DEAD);
        }
}

/* Writes a warning about a mark that is probably a slip, unless `why` already holds one. */
static void warn_of_mark(gk_text *why, int x, int y, const char *fault)
{
    if (why && !why->size) {
        point_put(why, x, y);
        text_put(why, fault);
    }
}

static bool apply_point(struct grid *grid, const gk_command *command, char label, int x, int y,
                        gk_text *why)
{
    const int point = grid_point(x, y);
    const unsigned marks = grid->cells[GRID_AREA + point];
    if (command_is(command, "dead")) {
        if (grid->cells[point] == EMPTY)
            warn_of_mark(why, x, y, " is marked as dead, but has no stone");
        grid_set(grid, GRID_AREA + point, marks | GK_CELL_DEAD);
        grid->recent.has_dead = true;
        return true;
    }
    if (command_is(command, "territory")) {
        if (marks & (label == 'W' ? GK_CELL_BLACK_TERRITORY : GK_CELL_WHITE_TERRITORY))
            warn_of_mark(why, x, y, " is marked as the territory of both sides");
        grid_set(grid, GRID_AREA + point,
                 (marks & GK_CELL_DEAD) |
                     (label == 'W' ? GK_CELL_WHITE_TERRITORY : GK_CELL_BLACK_TERRITORY));
        return is_one_of(label, "BW");
    }
    grid_set(grid, point, label == 'W' ? WHITE_STONE : label == 'B' ? BLACK_STONE : EMPTY);
    grid_set(grid, GRID_AREA + point, marks & ~(unsigned)GK_CELL_DEAD);
    return is_one_of(label, "BWE");
}

static enum code apply_command(struct grid *grid, const gk_command *command, gk_text *why)
{
    const bool sets_up = command_is(command, "setup");
    struct point_list list = {command->arguments, command->arguments + command->arguments_size, 0};
    if (!grid_make_room(grid))
        return CODE_MEMORY;
    if (sets_up) {
        grid->recent.ko = grid->recent.passes = 0;
        grid->recent.mover = GK_NOBODY;
    } else if (command_is(command, "territory")) {
        clear_territory(grid);
        grid->recent.has_territory = true;
    } else {
        grid->recent.has_dead = true;
    }
    for (;;) {
        int x, y;
        const char *at = skip_blanks(list.at + strspn(list.at, ","));
        const enum point_item item = point_list_next(&list, &x, &y);
        const char *fault = "is not understood";
        if (item == POINT_LIST_END)
            return CODE_NONE;
        if (!grid_make_room(grid))
            return CODE_MEMORY;
        if (item == POINT_LIST_TURN && sets_up) {
            grid->state.turn = (gk_side)x;
            continue;
        }
        if (item == POINT_LIST_POINT && !grid_holds(grid, x, y))
            fault = "is off the board";
        else if (item == POINT_LIST_POINT && apply_point(grid, command, list.label, x, y, why))
            continue;
        else if (item == POINT_LIST_POINT)
            fault = sets_up ? "needs B:, W: or E: before it" : "needs B: or W: before it";
        if (why)
            text_cut(why, 0);
        text_fail(why, GK_OK, "'%.*s' in the %.*s command %s",
                  (int)utf8_clip(at, strcspn(at, ", ]\n"), 20), at, (int)command->name_size,
                  command->name, fault);
        return CODE_BAD_COMMAND;
    }
}

enum code grid_command(struct state *state, const char *comment, gk_text *why)
{
    struct grid *grid = (struct grid *)state;
    if (!grid_begin(grid))
        return CODE_MEMORY;
    enum code code = CODE_NONE;
    for (gk_command command; code == CODE_NONE && gk_comment_command(comment, &command);
         comment = command.end)
        if (command_changes_play(&command))
            code = apply_command(grid, &command, why);
    if (code != CODE_NONE)
        grid_undo(state, 0);
    return code;
}

static const char *letters_at(const void *user, int x, int y)
{
    static const char letters[][2] = {"", "W", "b"};
    return letters[((const struct grid *)user)->cells[grid_point(x, y)]];
}

void grid_position(const struct state *state, gk_text *out)
{
    position_write(
        &(struct position){state->columns, state->rows, state->turn, .number = state->number},
        letters_at, state, out);
}

/* Gives 1 for a line through the corner star points, 2 for the middle line, and otherwise 0. */
static int star_line(int at, int lines)
{
    const int inset = lines > 11 ? 3 : 2;
    if (lines >= 7 && (at == inset || at == lines - 1 - inset))
        return 1;
    return lines >= 5 && lines % 2 && at == lines / 2 ? 2 : 0;
}

struct cell_view grid_view(const struct state *state, int x, int y)
{
    const struct grid *grid = (const struct grid *)state;
    const unsigned content = grid->cells[grid_point(x, y)];
    const int across = star_line(x, state->columns), up = star_line(y, state->rows);
    const bool side_stars = state->columns >= 15 && state->rows >= 15;
    struct cell_view view = {GK_NOBODY, .flags = grid->cells[GRID_AREA + grid_point(x, y)]};
    if (across && up && (across == up || side_stars))
        view.flags |= GK_CELL_STAR;
    if (content == EMPTY) {
        view.flags &= ~(unsigned)GK_CELL_DEAD;
        return view;
    }
    view.owner = (gk_side)(content - WHITE_STONE);
    view.count[GK_SHAPE_STONE] = 1;
    if (view.flags & (view.owner == GK_WHITE ? GK_CELL_BLACK_TERRITORY : GK_CELL_WHITE_TERRITORY))
        view.flags |= GK_CELL_DEAD;
    return view;
}

size_t grid_trace(struct state *state, gk_move played, gk_step *steps)
{
    struct grid *grid = (struct grid *)state;
    const size_t first = grid->change_count;
    const enum code code = state->game->play(state, played, &played);
    if (code_severity(code) == GK_ERROR)
        return code == CODE_MEMORY ? SIZE_MAX : 0;
    size_t count = 0;
    for (size_t i = first; i < grid->change_count; i++) {
        const int point = grid->changes[i].point;
        if (point < GRID_AREA)
            steps[count++] =
                (gk_step){grid->changes[i].before == EMPTY ? GK_STEP_PLACE : GK_STEP_CAPTURE,
                          point % GRID_STRIDE - 1, point / GRID_STRIDE - 2, GK_SHAPE_STONE};
    }
    state->game->undo(state, played);
    return count;
}

size_t grid_list(struct state *state, gk_move *moves)
{
    size_t count = 0;
    const int points = state->columns * state->rows;
    for (int i = 0; i <= points; i++) {
        const gk_move move =
            i < points ? point_move(i / state->rows, i % state->rows) : MOVE_VALID | POINT_PASS;
        gk_move played;
        const enum code code = state->game->play(state, move, &played);
        if (code == CODE_MEMORY)
            return SIZE_MAX;
        if (code_severity(code) == GK_ERROR)
            continue;
        state->game->undo(state, played);
        if (code != CODE_SUPERKO)
            moves[count++] = played;
    }
    return count;
}
