/* Implements rules/engine_rules.h for Gounki. The search works on the "plans" of repertoire.h, and
 * this file translates between those and the game's actions. */
#include "games/gounki/engine/alpha_beta.h"

#include <stdlib.h>

static struct engine_memory *create(size_t table_bytes)
{
    size_t size = 2;
    while (size <= table_bytes / sizeof(struct table_entry) / 2)
        size *= 2;
    struct engine_memory *memory = calloc(1, sizeof *memory + size * sizeof *memory->table);
    if (!memory)
        return NULL;
    memory->table_size = size;
    memory->weights = gounki_weights;
    repertoires_fill(&memory->all);
    return memory;
}

static void forget(struct engine_memory *memory)
{
    memset(memory->table, 0, memory->table_size * sizeof *memory->table);
    memset(memory->merits, 0, sizeof memory->merits);
    memset(memory->reply_merits, 0, sizeof memory->reply_merits);
    memset(memory->plies, 0, sizeof memory->plies);
    memory->age = 0;
}

static bool accepts(const struct state *state)
{
    return state->pieces[GK_WHITE] && state->pieces[GK_WHITE] <= MOST_PIECES &&
           state->pieces[GK_BLACK] && state->pieces[GK_BLACK] <= MOST_PIECES;
}

static struct sets sets_of_mover(const struct gounki *game)
{
    return sets_of(game, game->state.turn);
}

static int calibrated(const struct engine_memory *memory, int score)
{
    return abs(score) > MOST_ESTIMATE ? score
                                      : score * memory->weights[AT_CALIBRATION] / CALIBRATION_ONE;
}

static bool wins_game(struct gounki game, gk_move action)
{
    gounki_play(&game.state, action, &action);
    return game.state.winner != GK_NOBODY;
}

/* Whether a plan stands for this action. A plan does not record its action, so the two are played
 * and the resulting positions compared. */
static bool is_plan_of(const struct engine_memory *memory, const struct gounki *game,
                       const struct sets *sets, gk_move action, plan_index index)
{
    if (!index || action_kind(action) == ACTION_SKIP)
        return !index && action_kind(action) == ACTION_SKIP;
    const struct plan *plan = &memory->all.plans[index];
    const unsigned from = action_origin(action);
    if (plan->origin != cell_bit(cell_x(from), cell_y(from), game->state.turn == GK_BLACK) ||
        plan->deploys != (action_kind(action) == ACTION_DEPLOY))
        return false;
    struct gounki next = *game;
    gounki_play(&next.state, action, &action);
    const struct sets by_action = sets_of_mover(&next), by_plan = sets_after(memory, sets, index);
    return next.state.winner == GK_NOBODY && sets_key(&by_action) == sets_key(&by_plan);
}

/* Translates a line of plans into the actions of `move`, which has the first action already. If a
 * stopped search left a very short line with no proof, the line is extended from the table. */
static void translate_line(struct engine_memory *memory, struct gounki game,
                           const struct plan_line *line, struct ranked_move *move)
{
    enum { USEFUL_LENGTH = 6 };
    const size_t least = abs(line->score) > MOST_ESTIMATE ? 0 : USEFUL_LENGTH;
    gk_move actions[MOST_CHOICES], played;
    move->score = calibrated(memory, line->score);
    for (move->count = 1; move->count < line->count || move->count < least; move->count++) {
        gounki_play(&game.state, move->line[move->count - 1], &played);
        const struct sets sets = sets_of_mover(&game);
        const size_t count = gounki_actions(&game, actions);
        const plan_index plan = move->count < line->count
                                    ? line->plans[move->count]
                                    : alpha_beta_remembered_plan(memory, &sets);
        size_t i = 0;
        while (i < count && !is_plan_of(memory, &game, &sets, actions[i], plan))
            i++;
        if (i == count)
            return;
        move->line[move->count] = actions[i];
    }
}

/* The actions that the root's plans stand for. Two actions may have the same plan. */
struct root_actions {
    gk_move actions[MOST_CHOICES];
    plan_index plans[MOST_CHOICES];
    size_t wins; /* actions that win at once have no plan, and come first in the ranking */
};

static void set_up_root(struct engine_memory *memory, struct ranking *ranking,
                        struct root_actions *root)
{
    const struct gounki *game = (const struct gounki *)ranking->state;
    const struct sets *sets = &memory->plies[0].position.sets;
    plan_index plans[MOST_CHOICES + 1];
    const size_t count = list_plans(memory, sets, &ANY_TARGET, plans);
    plans[count] = 0;
    for (size_t i = 0; i < ranking->move_count; i++) {
        const gk_move action = ranking->moves[i].line[0];
        if (wins_game(*game, action)) {
            ranking->moves[root->wins++] = (struct ranked_move){SCORE_WIN, 1, {action}};
            continue;
        }
        size_t found = 0;
        while (found < count && !is_plan_of(memory, game, sets, action, plans[found]))
            found++;
        root->actions[memory->root_count] = action;
        root->plans[memory->root_count] = plans[found];
        memory->root[memory->root_count++] = (struct plan_line){0, 1, {plans[found]}};
    }
}

static void set_up_history(struct engine_memory *memory, const struct ranking *ranking)
{
    struct gounki game = *(const struct gounki *)ranking->state;
    unsigned *count = &memory->plies[0].reversible;
    while (*count < ranking->history_count && *count < MOST_HISTORY) {
        gounki_undo(&game.state, ranking->history[*count]);
        const struct sets sets = sets_of_mover(&game);
        memory->keys[MOST_HISTORY - ++*count] = sets_key(&sets);
    }
}

/* Copies the search's order into the ranking, with a score and a line for the wanted moves. */
static void update_ranking(struct engine_memory *memory, const struct root_actions *root,
                           struct ranking *ranking)
{
    bool used[MOST_CHOICES] = {false};
    for (size_t i = 0; i < memory->root_count; i++) {
        struct ranked_move *move = &ranking->moves[root->wins + i];
        size_t found = 0;
        while (used[found] || root->plans[found] != memory->root[i].plans[0])
            found++;
        used[found] = true;
        move->line[0] = root->actions[found];
        move->count = 1;
        move->score = 0;
        if (root->wins + i < ranking->wanted)
            translate_line(memory, *(const struct gounki *)ranking->state, &memory->root[i], move);
    }
}

/* Whether every wanted move is a proved win or loss, at a depth that would have found a quicker
 * one. */
static bool is_decided(const struct engine_memory *memory, size_t wanted)
{
    for (size_t i = 0; i < wanted && i < memory->root_count; i++)
        if (SCORE_WIN - abs(memory->root[i].score) + 2 > (int)memory->ranking->depth)
            return false;
    return true;
}

static void rank(struct engine_memory *memory, struct ranking *ranking)
{
    const struct sets sets = sets_of_mover((const struct gounki *)ranking->state);
    struct root_actions root = {.wins = 0};
    alpha_beta_begin(memory, &sets, ranking->state->turn, ranking);
    memory->age++;
    set_up_root(memory, ranking, &root);
    set_up_history(memory, ranking);
    const size_t wanted = ranking->wanted > root.wins ? ranking->wanted - root.wins : 0;
    for (bool goes_on = true; goes_on;) {
        goes_on = alpha_beta_deepen(memory, wanted);
        update_ranking(memory, &root, ranking);
        if (goes_on && ranking->on_depth)
            ranking->on_depth(ranking->user);
        goes_on = goes_on && ranking->depth < ranking->most_depth && !is_decided(memory, wanted) &&
                  !(ranking->must_stop && ranking->must_stop(ranking->user));
    }
}

static int estimate(struct engine_memory *memory, const struct state *state)
{
    const struct sets sets = sets_of_mover((const struct gounki *)state);
    struct ranking unlimited = {0};
    alpha_beta_begin(memory, &sets, state->turn, &unlimited);
    return calibrated(memory, alpha_beta_quiet_score(memory));
}

const struct engine_rules gounki_engine = {.usual_nodes = 1000000,
                                           .create = create,
                                           .forget = forget,
                                           .accepts = accepts,
                                           .rank = rank,
                                           .estimate = estimate};
