/* Estimates how likely players are to choose a game's moves, to tell apart games that fit a score
 * sheet about equally well. A Gounki move is likely if the engine's quick estimate favours it, and
 * more so if it captures or joins. A stone is likely near the last few stones. A higher cost means
 * less likely; see slips.h. */
#include "base/map.h"
#include "repair/repairer.h"
#include "rules/engine_rules.h"
#include "rules/point.h"

#include <stdlib.h>

enum {
    CACHE_SIZE = 1 << 16,
    /* A sheet with more moves is judged without the engine, which would take seconds. */
    LONGEST_FOR_ENGINE = 200
};

/* The cost of one move in one position, for a player who tries to win and for a careless one. */
struct cached_cost {
    uint32_t check; /* the bits of the key that are not the index; never 0 */
    int16_t careful, careless;
};

struct plausibility {
    const struct game *game;
    struct engine_memory *engine; /* NULL if the game has no engine */
    struct cached_cost known[CACHE_SIZE];
    struct weighed_move {
        int score;       /* the engine's score, for the side that plays the move */
        uint64_t weight; /* in proportion to its probability */
    } weighed[MOST_LEGAL_MOVES];
    gk_move moves[MOST_LEGAL_MOVES];
};

/* What makes a move likelier, in tenths of a bit. These are a maximum-likelihood fit to 320
 * generated games, played by two different shallow searches with noise. */
enum bonus {
    BONUS_OF_WIN = 140,
    BONUS_OF_CAPTURE = 22,
    BONUS_OF_PIECE_CAPTURED = 5,
    BONUS_OF_JOIN = 10,
    BONUS_OF_GOING_SIDEWAYS = -13,
    BONUS_OF_PROVED_WIN = 36,
    BONUS_OF_PROVED_LOSS = -84,
    BONUS_OF_LOSS_AT_ONCE = -110
};

/* The bonus for a move that scores `score`, where the best estimate of any move is `best`. */
static int32_t bonus_of_score(int score, int best)
{
    if (score > MOST_ESTIMATE)
        return score == SCORE_WIN ? BONUS_OF_WIN : BONUS_OF_PROVED_WIN;
    if (score < -MOST_ESTIMATE)
        return score == -SCORE_WIN ? BONUS_OF_LOSS_AT_ONCE : BONUS_OF_PROVED_LOSS;
    const int32_t lost = best - score;
    return -(10 * lesser(lost, 50) + 7 * lesser(lost, 150) + 9 * lesser(lost, 500)) / 100;
}

/* The bonus for what a player sees of a move without thinking ahead. */
static int32_t bonus_of_path(struct score_sheet *sheet, gk_move move)
{
    struct state *state = sheet->start.state;
    gk_step steps[MOST_STEPS];
    const size_t count = state->game->trace(state, move, steps);
    sheet->failed |= count == SIZE_MAX;
    if (!count || count == SIZE_MAX)
        return 0;
    const gk_step *first = steps, *last = &steps[count - 1];
    const int32_t bonus = last->y == first->y ? BONUS_OF_GOING_SIDEWAYS : 0;
    if (last->kind != GK_STEP_CAPTURE && last->kind != GK_STEP_TO)
        return bonus;
    const struct cell_view cell = state->game->view(state, last->x, last->y);
    if (last->kind == GK_STEP_CAPTURE)
        return bonus + BONUS_OF_CAPTURE +
               BONUS_OF_PIECE_CAPTURED *
                   (cell.count[GK_SHAPE_SQUARE] + cell.count[GK_SHAPE_CIRCLE]);
    const bool returns = last->x == first->x && last->y == first->y;
    return cell.owner == state->turn && !returns ? bonus + BONUS_OF_JOIN : bonus;
}

/* Gives SCORE_WIN for a move that wins at once, and else the engine's estimate, or 0 with no
 * engine. */
static int score_of(const struct plausibility *plausibility, const struct engine_rules *engine,
                    struct state *state, gk_move move)
{
    state->game->play(state, move, &move);
    const int score = state->winner != GK_NOBODY ? SCORE_WIN
                      : engine && engine->accepts(state)
                          ? lesser(-engine->estimate(plausibility->engine, state), SCORE_WIN - 1)
                          : 0;
    state->game->undo(state, move);
    return score;
}

/* The cost of a move with this weight, if `at_random` sixteenths of all moves are played at random.
 */
static int16_t cost_of_move(uint64_t weight, uint64_t all, size_t count, unsigned at_random)
{
    return (int16_t)(cost_of_choice(16 * all * count) -
                     cost_of_choice((16 - at_random) * weight * count + at_random * all));
}

/* Gives the costs of one move. Other candidates often play other moves in the same position, so the
 * costs of all its moves are cached. */
static struct cached_cost costs_in_position(struct plausibility *plausibility,
                                            const struct engine_rules *engine,
                                            struct score_sheet *sheet, gk_move played)
{
    enum { MOST_BONUS = 180 };
    struct state *state = sheet->start.state;
    const uint64_t position = state->game->key(state) + (engine != NULL);
    const uint64_t wanted = hash_mix(position ^ hash_mix(played));
    struct cached_cost costs = plausibility->known[wanted % CACHE_SIZE];
    if (costs.check == ((uint32_t)(wanted >> 32) | 1))
        return costs;
    const gk_move *moves = plausibility->moves;
    struct weighed_move *weighed = plausibility->weighed;
    const size_t count = state->game->list(state, plausibility->moves);
    sheet->failed |= count == SIZE_MAX;
    if (sheet->failed)
        return costs;
    int best = -MOST_ESTIMATE;
    for (size_t i = 0; i < count; i++) {
        weighed[i].score = score_of(plausibility, engine, state, moves[i]);
        if (weighed[i].score > best && weighed[i].score <= MOST_ESTIMATE)
            best = weighed[i].score;
    }
    uint64_t all = 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t bonus =
            bonus_of_score(weighed[i].score, best) + bonus_of_path(sheet, moves[i]);
        all += weighed[i].weight = weight_of(MOST_BONUS - lesser(bonus, MOST_BONUS)) + 1;
    }
    for (size_t i = 0; i < count; i++) {
        const uint64_t key = hash_mix(position ^ hash_mix(moves[i]));
        struct cached_cost *known = &plausibility->known[key % CACHE_SIZE];
        *known = (struct cached_cost){(uint32_t)(key >> 32) | 1,
                                      cost_of_move(weighed[i].weight, all, count, 1),
                                      cost_of_move(weighed[i].weight, all, count, 13)};
        if (moves[i] == played)
            costs = *known;
    }
    return costs;
}

/* The cost of choosing a point within the smallest square that is centred on a recent stone and
 * holds the played point with a margin of one. */
static int32_t cost_of_stone(const struct state *state, const struct candidate_ply *plies,
                             size_t index)
{
    enum { RECENT = 4 };
    const gk_move played = plies[index].played;
    int points = state->columns * state->rows;
    for (size_t i = index > RECENT ? index - RECENT : 0; i < index; i++) {
        const int dx = abs(point_x(played) - point_x(plies[i].played)),
                  dy = abs(point_y(played) - point_y(plies[i].played));
        const int side = 2 * (dx > dy ? dx : dy) + 3;
        if (!((played | plies[i].played) & POINT_PASS) && side * side < points)
            points = side * side;
    }
    return cost_of_choice((uint64_t)points);
}

/* Gives the repair's memory for this game, or NULL if memory ran out. */
static struct plausibility *prepare(gk_repair *repair, const struct game *game)
{
    if (repair->plausibility && repair->plausibility->game == game)
        return repair->plausibility;
    plausibility_free(repair->plausibility);
    struct plausibility *made = repair->plausibility = calloc(1, sizeof *made);
    if (!made || (game->engine && !(made->engine = game->engine->create(0))))
        return NULL;
    made->game = game;
    return made;
}

int32_t plausibility_cost(gk_repair *repair, const struct repair_candidate *candidate)
{
    enum { COST_CARELESS_PLAYERS = 30 };
    struct score_sheet *sheet = &repair->sheet;
    const struct game *game = sheet->game;
    struct state *state = sheet->start.state;
    int32_t careful = 0, careless = COST_CARELESS_PLAYERS;
    size_t done = 0;
    if (game->point_moves) {
        for (size_t i = 0; i < candidate->count; i++)
            careful += cost_of_stone(state, candidate->plies, i);
        return careful;
    }
    const struct engine_rules *engine =
        sheet->readings[0].count <= LONGEST_FOR_ENGINE ? game->engine : NULL;
    struct plausibility *plausibility = prepare(repair, game);
    sheet->failed |= !plausibility;
    for (; done < candidate->count && !sheet->failed; done++) {
        gk_move played = candidate->plies[done].played;
        const struct cached_cost costs = costs_in_position(plausibility, engine, sheet, played);
        careful += costs.careful;
        careless += costs.careless;
        if (code_severity(game->play(state, played, &played)) == GK_ERROR)
            break;
    }
    while (done)
        game->undo(state, candidate->plies[--done].played);
    /* What the players or the engine overlook in one position, they often overlook in the next too.
     * The sum therefore overstates the evidence, and is reduced by a fifth. */
    return lesser(careful, careless) * 4 / 5;
}

void plausibility_free(struct plausibility *plausibility)
{
    if (plausibility)
        free(plausibility->engine);
    free(plausibility);
}
