/* The referee's side of the Universal Game Interface. */
#include "match/protocol.h"

#include <inttypes.h>
#include <string.h>

/* Skips lines until one begins with this word, and gives the rest of it, or NULL after a fault. */
static const char *await_word(struct child *child, const char *word)
{
    const char *rest = NULL;
    for (const char *line; !rest && (line = child_read(child)) != NULL;)
        rest = after_word(line, word);
    return rest;
}

static bool is_ready(struct child *child)
{
    child_send(child, "isready\n");
    return await_word(child, "readyok") != NULL;
}

static bool begin(struct seated_engine *engine, const struct game_view *game)
{
    (void)game;
    child_send(engine->child, "ugi\n");
    await_word(engine->child, "ugiok");
    child_send(engine->child, "uginewgame\n");
    return is_ready(engine->child);
}

static bool prepare(struct seated_engine *engine, const struct game_view *game)
{
    child_send(engine->child, "position %s%s%s%s\n", game->position ? "fen " : "startpos",
               game->position ? game->position : "", gk_text_size(game->moves) ? " moves" : "",
               gk_text_data(game->moves));
    return is_ready(engine->child);
}

static bool choose(struct seated_engine *engine, const struct game_view *game)
{
    const struct time_control *control = &game->rules->control;
    if (control->clock)
        child_send(engine->child,
                   "go p1time %" PRId64 " p2time %" PRId64 " p1inc %" PRId64 " p2inc %" PRId64 "\n",
                   game->clocks[0] > 0 ? game->clocks[0] : 1,
                   game->clocks[1] > 0 ? game->clocks[1] : 1, control->increment,
                   control->increment);
    else if (control->nodes)
        child_send(engine->child, "go nodes %" PRIu64 "\n", control->nodes);
    else
        child_send(engine->child, "go movetime %" PRId64 "\n", control->move_time);
    const char *const move = await_word(engine->child, "bestmove");
    gk_text_clear(engine->answer);
    if (move)
        gk_text_append(engine->answer, move, strcspn(move, " \t"));
    return move != NULL;
}

const struct protocol ugi_protocol = {begin, prepare, choose, NULL};
