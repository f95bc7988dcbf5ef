/* Games of the engine against itself, from random openings. */
#include "fit.h"

#include "base/map.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_GAME = 200, TABLE_BYTES = 1 << 19 };

/* How much of a position's target comes from the rest of the game, and not from its own search. */
static const float later_share = 0.7F;

static struct engine_memory *new_player(const int16_t *weights)
{
    struct engine_memory *player = gounki_engine.create(TABLE_BYTES);
    if (!player)
        abort();
    player->weights = weights;
    return player;
}

/* Random actions from the start. With `varied`, there may be many, and some pieces may be missing,
 * so that the evaluation also learns the positions that good play never reaches. */
static struct sets random_opening(const struct engine_memory *player, bool varied, uint64_t *seed)
{
    const char *values[KEY_OTHER] = {NULL};
    struct gounki game;
    enum key key;
    gounki_game.start(&game.state, values, &key, NULL);
    const uint64_t style = varied ? random_next(seed) % 8 : 0;
    for (uint64_t i = style == 7 ? random_next(seed) % 24 : 0; i > 0; i--)
        game.cells[cell_at((int)(random_next(seed) % FILES), (int)(i % 2 * 6 + i / 2 % 2))] = 0;
    struct sets sets = sets_of(&game, GK_WHITE);
    for (uint64_t i = 4 + random_next(seed) % (style >= 5 ? 30 : 6);
         i > 0 && !wins_at_once(&player->all, &sets, ATTACKER); i--) {
        plan_index plans[MOST_CHOICES];
        const size_t count = list_plans(player, &sets, &ANY_TARGET, plans);
        sets = sets_after(player, &sets, plans[random_next(seed) % count]);
    }
    return sets;
}

static const struct plan_line *choose(struct engine_memory *player, const struct sets *sets,
                                      const uint64_t *keys, unsigned ply, uint64_t nodes)
{
    struct ranking ranking = {.most_nodes = nodes};
    plan_index plans[MOST_CHOICES];
    alpha_beta_begin(player, sets, (gk_side)(ply % 2), &ranking);
    player->age++;
    player->plies[0].reversible = ply < MOST_HISTORY ? ply : MOST_HISTORY;
    for (unsigned back = 1; back <= player->plies[0].reversible; back++)
        player->keys[MOST_HISTORY - back] = keys[ply - back];
    player->root_count = list_plans(player, sets, &ANY_TARGET, plans);
    for (size_t i = 0; i < player->root_count; i++)
        player->root[i].plans[0] = plans[i];
    while (alpha_beta_deepen(player, 1) && ranking.depth < 30 &&
           abs(player->root[0].score) <= MOST_ESTIMATE)
        ;
    return player->root;
}

/* Gives the result for the side that starts, as a sample holds it. A game is a draw when a position
 * comes up for the third time. */
static unsigned play_game(struct engine_memory *const players[2], struct sets sets, uint64_t nodes,
                          struct sample *samples, unsigned *count)
{
    const struct repertoires *all = &players[0]->all;
    uint64_t keys[LONGEST_GAME], unused = 0;
    for (unsigned ply = *count = 0; ply < LONGEST_GAME; *count = ++ply) {
        if (outlook_of_attack(all, &sets, 2, &unused) == OUTLOOK_WIN)
            return ply % 2 ? 0 : 2;
        unsigned seen = 0;
        keys[ply] = sets_key(&sets);
        for (unsigned earlier = ply % 2; earlier < ply; earlier += 2)
            seen += keys[earlier] == keys[ply];
        if (seen == 2)
            break;
        const struct plan_line *best = choose(players[ply % 2], &sets, keys, ply, nodes);
        const bool takes = plan_lands(&all->plans[best->plans[0]]) & sets.stacks[DEFENDER];
        samples[ply] = (struct sample){sets.stacks[ATTACKER], sets.height, sets.circles,
                                       .score = (int16_t)best->score,
                                       .quiet = !takes && !can_exit(all, &sets, DEFENDER, NULL)};
        sets = sets_after(players[0], &sets, best->plans[0]);
    }
    return 1;
}

void self_play(const int16_t *weights, unsigned games, uint64_t nodes, uint64_t seed, FILE *out)
{
    struct engine_memory *player = new_player(weights);
    for (; games; games--) {
        struct sample samples[LONGEST_GAME];
        unsigned count;
        const unsigned result =
            play_game((struct engine_memory *[]){player, player},
                      random_opening(player, true, &seed), nodes, samples, &count);
        float later = (float)(count % 2 ? 2 - result : result) / 2;
        for (unsigned ply = count; ply-- > 0;) {
            struct sample *sample = &samples[ply];
            const float own = 1 / (1 + expf((float)-sample->score / SCORE_ONE));
            const float share = abs(sample->score) > MOST_ESTIMATE ? 0 : later_share;
            sample->result = (uint8_t)(ply % 2 ? 2 - result : result);
            later = sample->target = (1 - share) * own + share * (1 - later);
        }
        fwrite(samples, sizeof *samples, count, out);
    }
    free(player);
}

void compare(const int16_t *const weights[2], unsigned games, uint64_t nodes, uint64_t seed)
{
    struct engine_memory *const players[] = {new_player(weights[0]), new_player(weights[1])};
    unsigned results[3] = {0}, count;
    for (unsigned pair = 0; pair < games / 2; pair++) {
        const struct sets sets = random_opening(players[0], false, &seed);
        struct sample samples[LONGEST_GAME];
        results[play_game(players, sets, nodes, samples, &count)]++;
        results[2 - play_game((struct engine_memory *[]){players[1], players[0]}, sets, nodes,
                              samples, &count)]++;
    }
    printf("%u wins, %u draws, %u losses: %.1f%%\n", results[2], results[1], results[0],
           (100.0 * results[2] + 50.0 * results[1]) / games);
    free(players[0]);
    free(players[1]);
}
