/* Plays the moves of Go. No chains are stored, so a move is undone from the journal alone. That is
 * fast, because a search for a liberty stops at the first one, which is nearly always beside the
 * stone. */
#include "games/go/go.h"

#include "base/array.h"
#include "base/chars.h"

#include <stdlib.h>

/* EMPTY is 0, so the product of the four neighbours is 0 if any of them is empty. */
static inline bool has_liberty(const uint8_t *cells, int point)
{
    return cells[point + 1] * cells[point - 1] * cells[point + GRID_STRIDE] *
               cells[point - GRID_STRIDE] ==
           EMPTY;
}

/* Gives 0 if the chain at `start` has a liberty. Otherwise gives its size, and leaves its stones in
 * go->chain. */
static size_t dead_chain(struct go *go, int start)
{
    const uint8_t *cells = go->grid.cells;
    if (++go->visit == 0) {
        memset(go->visited, 0, sizeof go->visited);
        go->visit = 1;
    }
    size_t size = 0;
    go->chain[size++] = (uint16_t)start;
    go->visited[start] = go->visit;
    const uint8_t colour = cells[start];
    const uint32_t visit = go->visit;
    for (size_t done = 0; done < size; done++) {
        const int point = go->chain[done];
        if (has_liberty(cells, point))
            return 0;
#pragma GCC unroll 4
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            /* This has no branch, since it would be mispredicted. */
            const int next = point + steps[i];
            go->chain[size] = (uint16_t)next;
            size += (cells[next] == colour) & (go->visited[next] != visit);
            go->visited[next] = visit;
        }
    }
    return size;
}

static void take_chain(struct go *go, size_t size, gk_side taker)
{
    for (size_t i = 0; i < size; i++)
        grid_set(&go->grid, go->chain[i], EMPTY);
    go->grid.state.captures[taker] += (uint32_t)size;
}

static void link_seen(struct go *go, size_t index)
{
    uint32_t *bucket = &go->buckets[go->seen[index].hash & (go->bucket_count - 1)];
    go->seen[index].older = *bucket;
    *bucket = (uint32_t)index + 1;
}

/* Forgets the positions of moves that were taken back, and makes room for one more. */
static bool prepare_seen(struct go *go)
{
    while (go->seen_count > go->grid.recent.seen) {
        const struct seen *last = &go->seen[--go->seen_count];
        go->buckets[last->hash & (go->bucket_count - 1)] = last->older;
    }
    if (go->seen_count * 4 >= go->bucket_count) {
        const size_t count = go->bucket_count ? go->bucket_count * 4 : 2048;
        uint32_t *buckets = calloc(count, sizeof *buckets);
        if (!buckets)
            return false;
        free(go->buckets);
        go->buckets = buckets;
        go->bucket_count = count;
        for (size_t i = 0; i < go->seen_count; i++)
            link_seen(go, i);
    }
    return ARRAY_ROOM(go->seen, go->seen_capacity, go->seen_count + 1);
}

static uint64_t superko_hash(const struct go *go, gk_side to_move)
{
    return go->grid.hash ^ (go->rules.repetition == REPETITION_SITUATIONAL ? to_move : 0);
}

static bool remember_position(struct go *go, gk_side to_move)
{
    if (!prepare_seen(go))
        return false;
    go->seen[go->seen_count].hash = superko_hash(go, to_move);
    link_seen(go, go->seen_count++);
    go->grid.recent.seen = (uint32_t)go->seen_count;
    return true;
}

static bool was_seen(const struct go *go, gk_side to_move)
{
    const uint64_t hash = superko_hash(go, to_move);
    uint32_t link = go->buckets[hash & (go->bucket_count - 1)];
    while (link && (go->seen[link - 1].hash != hash || link > go->grid.recent.seen))
        link = go->seen[link - 1].older;
    return link != 0;
}

static bool is_barred_at_start(const struct go *go, int point)
{
    for (size_t i = 0; i < go->barred_count; i++)
        if (go->barred[i] == point)
            return true;
    return false;
}

static bool stands_alone_in_atari(const uint8_t *cells, int point)
{
    int liberties = 0;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (cells[point + steps[i]] == cells[point])
            return false;
        liberties += cells[point + steps[i]] == EMPTY;
    }
    return liberties == 1;
}

/* Places a stone and removes what it captures. Gives false for a suicide that the rules forbid,
 * which the caller must then undo. */
static inline bool place(struct go *go, int point, gk_side side, bool *captures)
{
    struct grid *grid = &go->grid;
    size_t taken = 0;
    int last_taken = 0;
    grid_set(grid, point, stone_of(side));
    if (UNLIKELY(grid->cells[GRID_AREA + point] & GK_CELL_DEAD))
        grid_set(grid, GRID_AREA + point, grid->cells[GRID_AREA + point] & ~(unsigned)GK_CELL_DEAD);
    /* Only an enemy with no liberty next to it needs a search. One branch covers all four sides. */
    const uint8_t *const cells = &grid->cells[point];
    const unsigned enemy = stone_of(other_side(side));
    unsigned searches = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const int step = steps[i], across = steps[i ^ 2];
        const unsigned walled =
            (unsigned)(cells[step + step] * cells[step + across] * cells[step - across]);
        searches |= (unsigned)((cells[step] == enemy) & (walled != EMPTY)) << i;
    }
    for (; searches; searches &= searches - 1) {
        const int next = point + steps[__builtin_ctz(searches)];
        const size_t size = grid->cells[next] == EMPTY ? 0 : dead_chain(go, next);
        if (size) {
            take_chain(go, size, side);
            taken += size;
            last_taken = next;
        }
    }
    if (taken == 1 && stands_alone_in_atari(grid->cells, point))
        grid->recent.ko = (uint16_t)last_taken;
    *captures = taken > 0;
    const size_t lost = taken || has_liberty(grid->cells, point) ? 0 : dead_chain(go, point);
    if (lost)
        take_chain(go, lost, other_side(side));
    return !lost || (lost > 1 && go->rules.suicide);
}

static enum code play(struct state *state, gk_move written, gk_move *played)
{
    struct go *go = (struct go *)state;
    struct grid *grid = &go->grid;
    const struct recent before = grid->recent;
    const gk_side side = grid_mover(grid, written);
    const bool passes = written & POINT_PASS, checks_superko = grid->hashed;
    const int point = grid_point(point_x(written), point_y(written));
    if (!passes && !grid_holds(grid, point_x(written), point_y(written)))
        return CODE_OFF_BOARD;
    if (!passes && grid->cells[point] != EMPTY)
        return CODE_OCCUPIED;
    bool needs_force = !passes && point == before.ko && side != before.mover;
    if (needs_force && !(written & POINT_FORCED))
        return CODE_KO;
    if (!grid_begin(grid))
        return CODE_MEMORY;

    enum code code = side == before.mover ? CODE_OUT_OF_TURN : CODE_NONE;
    bool captures = false;
    state->winner = GK_NOBODY; /* play may go on from a position that names one */
    grid->recent.ko = 0;
    grid->recent.passes = (uint8_t)(passes ? before.passes + (before.passes < 2) : 0);
    if (passes && !before.first_pass)
        grid->recent.first_pass = (uint8_t)stone_of(side);
    const bool remembered = !checks_superko || remember_position(go, side);
    needs_force |= remembered && !passes && !place(go, point, side, &captures);
    if (!remembered)
        code = CODE_MEMORY;
    else if (needs_force && !(written & POINT_FORCED))
        code = CODE_SUICIDE;
    else if (!passes && !needs_force &&
             ((checks_superko && was_seen(go, other_side(side))) ||
              (grid->frame_count == 1 && side == state->turn && is_barred_at_start(go, point))))
        code = CODE_SUPERKO;
    else if (!passes && before.passes >= 2)
        code = CODE_PLAY_RESUMED;
    if (code == CODE_MEMORY || code == CODE_SUICIDE)
        grid_undo(state, 0);
    else
        *played = grid_finish(grid, written & ~(gk_move)POINT_FORCED, captures) |
                  (needs_force ? POINT_FORCED : 0);
    return code;
}

/* SGF can hold a move that the rules forbid. Such a move is spelled as in ko:D4. */
static const char *scan(const struct state *state, const char *at, gk_move *written)
{
    const bool forced = starts_with_word(at, "ko:");
    const char *const end = grid_scan(state, forced ? at + 3 : at, written);
    *written |= forced ? POINT_FORCED : 0;
    return end;
}

static char *spell(gk_move played, enum spelling spelling, char *out)
{
    return grid_spell(played, spelling, played & POINT_FORCED ? stpcpy(out, "ko:") : out);
}

static void explain(struct state *state, gk_move written, enum code code, gk_text *message,
                    gk_text *hint)
{
    const struct go *go = (const struct go *)state;
    const char *const mover = side_name(grid_mover(&go->grid, written));
    if (code == CODE_OUT_OF_TURN) {
        text_format(message, "%s plays twice in a row", mover);
    } else if (code == CODE_PLAY_RESUMED) {
        text_put(message, "play goes on after both sides have passed");
    } else if (code == CODE_SUPERKO) {
        text_format(message, "%s repeats an earlier position, which these rules forbid", mover);
    } else {
        grid_explain(&go->grid, written, code, message);
    }
    if (code == CODE_KO) {
        text_put(message, ": it retakes the ko at once");
        text_format(hint, "%s must first play elsewhere, or pass", mover);
    } else if (code == CODE_SUICIDE) {
        text_put(message, ": it captures nothing and leaves its own chain without a liberty");
    }
}

/* Places handicap stones in the order of the Go Text Protocol. False if the board has too few
 * handicap points. */
static bool place_handicap(struct grid *grid, uint32_t stones)
{
    static const int lines[][2] = {{0, 0}, {2, 2}, {0, 2}, {2, 0}, {0, 1}, {2, 1}, {1, 0}, {1, 2}};
    const int columns = grid->state.columns, rows = grid->state.rows;
    const int least = columns < rows ? columns : rows, inset = least > 11 ? 3 : 2;
    const int across[] = {inset, columns / 2, columns - 1 - inset};
    const int up[] = {inset, rows / 2, rows - 1 - inset};
    if (least < 7 || stones > (least > 7 && columns % 2 && rows % 2 ? 9U : 4U))
        return false;
    if (stones > 4 && stones % 2) {
        grid_store(grid, grid_point(across[1], up[1]), BLACK_STONE);
        stones--;
    }
    for (uint32_t i = 0; i < stones; i++)
        grid_store(grid, grid_point(across[lines[i][0]], up[lines[i][1]]), BLACK_STONE);
    return true;
}

static bool apply_condition(void *user, const char *name, const char *value)
{
    struct go *go = user;
    struct grid *grid = &go->grid;
    int x, y;
    if (same(name, "rules"))
        return go->rules.suicide = same(value, "suicide");
    if (same(name, "winner")) {
        grid->recent.passes = 2;
        grid->state.ending = "count";
        return (grid->state.winner = position_side(value)) != GK_NOBODY;
    }
    const char *const end = point_scan(value, &x, &y);
    if (!end || *end || !grid_holds(grid, x, y) || grid->cells[grid_point(x, y)] != EMPTY)
        return false;
    if (same(name, "ko")) {
        grid->recent.ko = (uint16_t)grid_point(x, y);
        grid->recent.mover = (uint8_t)other_side(grid->state.turn);
        return true;
    }
    if (!same(name, "superko") || go->barred_count == MOST_BARRED)
        return false;
    go->barred[go->barred_count++] = (uint16_t)grid_point(x, y);
    return true;
}

static void put_point_condition(const char *name, int point, gk_text *out)
{
    text_format(out, " %s=", name);
    point_put(out, point % GRID_STRIDE - 1, point / GRID_STRIDE - 2);
}

/* Names each point on which a stone would repeat a position. The stones are tried on a copy of the
 * state, since threads may share the state itself. */
static void put_superko(const struct go *go, gk_text *out)
{
    const gk_side side = go->grid.state.turn;
    struct change changes[MOST_LINES * MOST_LINES + 2];
    struct go trial = *go;
    trial.grid.changes = changes;
    trial.grid.change_count = 0;
    for (int point = 0; point < grid_point(0, go->grid.state.rows); point++) {
        if (go->grid.cells[point] != EMPTY || point == go->grid.recent.ko)
            continue;
        if (place(&trial, point, side, &(bool){false}) && was_seen(&trial, other_side(side)))
            put_point_condition("superko", point, out);
        while (trial.grid.change_count) {
            const struct change change = changes[--trial.grid.change_count];
            grid_store(&trial.grid, change.point, change.before);
        }
    }
}

static void conditions(const struct state *state, bool has_rules, gk_text *out)
{
    const struct go *go = (const struct go *)state;
    if (!has_rules && go->rules.suicide)
        text_put(out, " rules=suicide");
    if (go->grid.recent.ko && go->grid.recent.mover != state->turn)
        put_point_condition("ko", go->grid.recent.ko, out);
    for (size_t i = 0; !go->grid.frame_count && i < go->barred_count; i++)
        put_point_condition("superko", go->barred[i], out);
    /* No position can come back unless stones leave the board. */
    if (go->grid.recent.seen && (state->captures[GK_WHITE] || state->captures[GK_BLACK] ||
                                 go->rules.suicide || go->grid.frame_count > go->grid.recent.seen))
        put_superko(go, out);
    position_put_winner(go_winner(state), out);
}

static enum code start(struct state *state, const char *const *values, enum key *key, gk_text *why)
{
    struct go *go = (struct go *)state;
    const char *const rules = values[KEY_RULES] ? values[KEY_RULES] : "";
    const bool known = go_rules_named(rules, &go->rules);
    go->barred_count = 0;
    const enum code code = grid_start(&go->grid, values, apply_condition, key, why);
    if (code != CODE_NONE)
        return code;
    go->grid.hashed = go->rules.repetition != REPETITION_ALLOWED;
    if (!values[KEY_KOMI] || !parse_decimal(values[KEY_KOMI], &go->komi))
        go->komi = 0;
    scan_number(values[KEY_HANDICAP] ? skip_spaces(values[KEY_HANDICAP]) : "", &go->handicap);
    if (go->handicap >= 2 && !values[KEY_POSITION]) {
        state->turn = GK_WHITE;
        if (!place_handicap(&go->grid, go->handicap)) {
            *key = KEY_HANDICAP;
            text_fail(why, GK_OK,
                      "this board has no fixed points for %u handicap stones, so none are placed",
                      (unsigned)go->handicap);
            return CODE_HANDICAP_MISMATCH;
        }
    }
    if (known)
        return CODE_NONE;
    *key = KEY_RULES;
    text_fail(
        why, GK_OK,
        "the rules '%.*s' are not known: no suicide, simple ko and a count by territory apply",
        (int)utf8_clip(rules, strlen(rules), 40), rules);
    return CODE_UNKNOWN_RULES;
}

static void release(struct state *state)
{
    struct go *go = (struct go *)state;
    grid_release(state);
    free(go->seen);
    free(go->buckets);
}

static bool detach(struct state *copy)
{
    struct go *go = (struct go *)copy;
    const bool has_journal = grid_detach(copy);
    const bool has_seen = ARRAY_DETACH(go->seen, go->seen_capacity);
    return ARRAY_DETACH(go->buckets, go->bucket_count) && has_journal && has_seen;
}

/* A random player avoids passing and filling its own eyes, so that its games end. */
static bool pointless(const struct state *state, gk_move played)
{
    const uint8_t *cells = ((const struct grid *)state)->cells;
    const int point = grid_point(point_x(played), point_y(played));
    for (size_t i = 0; i < COUNT_OF(steps) && !(played & POINT_PASS); i++)
        if (cells[point + steps[i]] != EDGE && cells[point + steps[i]] != stone_of(state->turn))
            return false;
    return true;
}

const struct game go_game = {
    .name = "go",
    .title = "Go",
    .example = "moves look like Q16, W:Q16 and pass",
    .first = GK_BLACK,
    .point_moves = true,
    .free_turns = true,
    .sgf_number = 1,
    .state_size = sizeof(struct go),
    .most_moves = MOST_STEPS,
    .start = start,
    .release = release,
    .detach = detach,
    .scan = scan,
    .play = play,
    .undo = grid_undo,
    .explain = explain,
    .list = grid_list,
    .spell = spell,
    .position = grid_position,
    .conditions = conditions,
    .key = grid_key,
    .view = grid_view,
    .column_name = point_column_name,
    .trace = grid_trace,
    .command = grid_command,
    .count = go_count,
    .winner = go_winner,
    .pointless = pointless,
};
