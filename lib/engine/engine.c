/* An engine's options and levels, and the ranking of one position. */
#include "engine/engine_state.h"

#include "base/chars.h"
#include "base/map.h"
#include "settings/option.h"

#include <stdlib.h>
#include <sys/param.h>

enum { DEEPEST = 64, FULL_LEVEL = 10, USUAL_MEBIBYTES = 16, MOST_MEBIBYTES = 2048, HISTORY = 64 };

/* A weaker level searches fewer nodes. It also adds a random amount, up to `noise`, to the score of
 * each of its best moves, and prefers the highest sum. */
static const struct playing_level {
    uint64_t nodes;
    size_t choices;
    unsigned noise;
} levels[FULL_LEVEL] = {{1, SIZE_MAX, 1500}, {1, SIZE_MAX, 700}, {1, SIZE_MAX, 300}, {1500, 4, 150},
                        {5000, 3, 100},      {12000, 2, 60},     {25000, 2, 30},     {50000, 1, 0},
                        {200000, 1, 0},      {UINT64_MAX, 1, 0}};

gk_engine *gk_engine_new(void)
{
    gk_engine *engine = calloc(1, sizeof *engine);
    if (engine) {
        engine->most_depth = DEEPEST;
        engine->lines_wanted = 1;
        engine->level = FULL_LEVEL;
        engine->mebibytes = USUAL_MEBIBYTES;
    }
    return engine;
}

static void drop_memory(gk_engine *engine)
{
    free(engine->memory);
    engine->memory = NULL;
}

void gk_engine_free(gk_engine *engine)
{
    if (!engine)
        return;
    drop_memory(engine);
    analysis_release(&engine->solver);
    language_free(engine->language);
    free(engine->ranking.moves);
    free(engine->lines);
    free(engine);
}

gk_status gk_engine_set(gk_engine *engine, const char *option, const char *value, gk_text *why)
{
    if (same(option, "nodes") && same(value, "unlimited")) {
        engine->most_nodes = UINT64_MAX;
        return GK_OK;
    }
    if (same(option, "nodes"))
        return solver_read_nodes(value, &engine->most_nodes, why);
    if (same(option, "depth"))
        return option_number(value, 1, DEEPEST, &engine->most_depth, why);
    if (same(option, "lines"))
        return option_number(value, 1, UINT32_MAX, &engine->lines_wanted, why);
    if (same(option, "level"))
        return option_number(value, 1, FULL_LEVEL, &engine->level, why);
    if (same(option, "play"))
        return option_switch(value, &engine->plays, why);
    if (same(option, "memory")) {
        drop_memory(engine);
        return option_number(value, 1, MOST_MEBIBYTES, &engine->mebibytes, why);
    }
    if (same(option, "language"))
        return language_load(value, &engine->language, why);
    return option_unknown(option, why);
}

void gk_engine_forget(gk_engine *engine)
{
    if (engine->memory)
        engine->rules->forget(engine->memory);
}

void gk_engine_watch(gk_engine *engine, const gk_engine_watcher *watcher)
{
    engine->watcher = watcher ? *watcher : (gk_engine_watcher){0};
}

/* This is the logistic function. It avoids exp(), whose last digits differ between C libraries. */
int chance_of_score(int score, int whole)
{
    double odds = 1, factor = 1.010050167084168; /* e to the power of 0.01 */
    for (int left = abs(score); left; left /= 2, factor *= factor)
        odds *= left % 2 ? factor : 1;
    const int underdog = ((int)(2 * whole / (1 + odds)) + 1) / 2, least = underdog ? underdog : 1;
    return score < 0 ? least : whole - least;
}

gk_evaluation evaluation_of(int score, gk_side mover)
{
    const int white = mover == GK_WHITE ? score : -score;
    if (score_is_proved(score))
        return (gk_evaluation){white > 0 ? GK_WHITE : GK_BLACK, score_actions(score), 0, white > 0};
    return (gk_evaluation){GK_NOBODY, 0, white, chance_of_score(white, 1000) / 1000.0};
}

gk_status engine_accepts(const struct state *state, gk_text *why)
{
    const struct game *game = state->game;
    if (!game->engine)
        return text_fail(why, GK_ERROR_ARGUMENT, "the engine does not know %s; it knows Gounki",
                         game->title);
    if (state->winner == GK_NOBODY && !game->engine->accepts(state))
        return text_fail(why, GK_ERROR_RECORD,
                         "no game reaches this position: a side has no pieces, or too many");
    return GK_OK;
}

static void fill_answer(gk_engine *engine)
{
    const struct ranking *ranking = &engine->ranking;
    for (size_t i = 0; i < engine->answer.count; i++) {
        const struct ranked_move *move = &ranking->moves[i];
        engine->lines[i] = (gk_engine_line){evaluation_of(move->score, move_side(move->line[0])),
                                            move->line, move->count};
    }
    engine->answer =
        (gk_ranking){engine->lines, engine->answer.count, ranking->depth, ranking->nodes};
}

static bool must_stop(void *self)
{
    const gk_engine_watcher *watcher = &((gk_engine *)self)->watcher;
    return watcher->must_stop && watcher->must_stop(watcher->user);
}

static void on_depth(void *self)
{
    gk_engine *engine = self;
    fill_answer(engine);
    if (engine->watcher.on_depth)
        engine->watcher.on_depth(engine->watcher.user, &engine->answer);
}

/* Adds noise to the scores, and moves the move with the highest sum to the front. The noise depends
 * on the position alone. A move that is proved to lose counts as only somewhat worse than the best,
 * so that a weak level overlooks threats. */
static void choose_carelessly(struct ranking *ranking, unsigned noise, uint64_t seed)
{
    enum { WORTH_OF_A_LOSS = 900 };
    const int best = ranking->moves[0].score;
    size_t chosen = 0;
    int highest = -SCORE_WIN - 1;
    for (size_t i = 0; i < ranking->wanted; i++) {
        const int own = ranking->moves[i].score;
        const int score =
            own < -MOST_ESTIMATE && !score_is_proved(best) ? best - WORTH_OF_A_LOSS : own;
        const int sum = score + (int)(random_next(&seed) % noise);
        chosen = sum > highest ? i : chosen;
        highest = sum > highest ? sum : highest;
    }
    const struct ranked_move move = ranking->moves[chosen];
    memmove(ranking->moves + 1, ranking->moves, chosen * sizeof move);
    ranking->moves[0] = move;
}

static gk_status prepare_memory(gk_engine *engine, const struct engine_rules *rules)
{
    if (engine->rules != rules)
        drop_memory(engine);
    engine->rules = rules;
    if (!engine->plays)
        gk_engine_forget(engine);
    if (!engine->memory)
        engine->memory = rules->create((size_t)engine->mebibytes << 20);
    return engine->memory ? GK_OK : GK_ERROR_MEMORY;
}

static gk_status list_moves(gk_engine *engine, gk_board *board, gk_move left_out)
{
    struct ranking *ranking = &engine->ranking;
    const gk_move *legal;
    size_t count;
    ranking->move_count = 0;
    if (gk_board_moves_unsorted(board, &legal, &count) != GK_OK ||
        !ARRAY_ROOM(ranking->moves, engine->move_capacity, count) ||
        !ARRAY_ROOM(engine->lines, engine->line_capacity, count))
        return GK_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++)
        if (legal[i] != left_out)
            ranking->moves[ranking->move_count++].line[0] = legal[i];
    return GK_OK;
}

/* Ranks the moves of `position`. `board` is a copy of it, on which moves are undone to list the
 * game's history. */
static gk_status search_copy(gk_engine *engine, const gk_board *position, gk_board *board,
                             size_t wanted)
{
    const struct engine_rules *rules = board->line.game->engine;
    const struct playing_level *level = &levels[engine->level - 1];
    const uint64_t nodes = engine->most_nodes ? engine->most_nodes : rules->usual_nodes;
    struct ranking *ranking = &engine->ranking;
    if (prepare_memory(engine, rules) != GK_OK)
        return GK_ERROR_MEMORY;
    gk_move history[HISTORY];
    size_t history_count = 0;
    while (engine->plays && history_count < HISTORY &&
           (history[history_count] = gk_board_undo(board)) != 0)
        history_count++;
    engine->answer.count = MIN(wanted, ranking->move_count);
    *ranking = (struct ranking){.state = position->line.state,
                                .history = history,
                                .history_count = history_count,
                                .wanted = MIN(MAX(wanted, level->choices), ranking->move_count),
                                .most_depth = engine->most_depth,
                                .most_nodes = MIN(nodes, level->nodes),
                                .must_stop = must_stop,
                                .on_depth = on_depth,
                                .user = engine,
                                .moves = ranking->moves,
                                .move_count = ranking->move_count};
    rules->rank(engine->memory, ranking);
    ranking->history = NULL;
    if (!engine->plays && !must_stop(engine) && engine_prove(engine, position) != GK_OK)
        return GK_ERROR_MEMORY;
    if (level->noise)
        choose_carelessly(ranking, level->noise, gk_board_key(position));
    fill_answer(engine);
    return GK_OK;
}

gk_status engine_search(gk_engine *engine, const gk_board *board, gk_move left_out, size_t wanted)
{
    gk_board *copy;
    engine->answer = (gk_ranking){0};
    gk_status status = gk_board_copy(board, &copy);
    if (status == GK_OK)
        status = list_moves(engine, copy, left_out);
    if (status == GK_OK && engine->ranking.move_count)
        status = search_copy(engine, board, copy, wanted);
    gk_board_free(copy);
    return status;
}

gk_status gk_engine_rank(gk_engine *engine, const gk_board *board, const gk_ranking **ranking,
                         gk_text *why)
{
    gk_status status = engine_accepts(board->line.state, why);
    if (status == GK_OK)
        status = engine_search(engine, board, 0, engine->lines_wanted);
    *ranking = status == GK_OK ? &engine->answer : NULL;
    return status;
}
