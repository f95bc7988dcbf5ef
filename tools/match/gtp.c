/* The referee's side of the Go Text Protocol, version 2. */
#include "match/protocol.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char *const colours[] = {"black", "white"};

/* Sends a command, and tells whether it succeeded. `engine->answer` then holds the words of the
 * reply, with one space between them, or the command itself if it was refused. */
__attribute__((format(printf, 2, 3))) static bool ask(struct seated_engine *engine,
                                                      const char *format, ...)
{
    char command[128], *line, *rest;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    child_send(engine->child, "%s\n", command);
    while ((line = child_read(engine->child)) != NULL && *line != '=' && *line != '?')
        continue;
    const bool accepted = line && *line++ == '=';
    gk_text_clear(engine->answer);
    for (bool first = true; line && (first || *line);
         line = child_read(engine->child), first = false)
        for (const char *word; (word = strtok_r(line, " \t", &rest)) != NULL; line = NULL) {
            gk_text_append(engine->answer, " ", gk_text_size(engine->answer) > 0);
            gk_text_append(engine->answer, word, strlen(word));
        }
    if (!accepted) {
        gk_text_clear(engine->answer);
        gk_text_append(engine->answer, command, strlen(command));
    }
    return accepted && !engine->child->fault;
}

static bool begin(struct seated_engine *engine, const struct game_view *game)
{
    const struct time_control *control = &game->rules->control;
    if (!ask(engine, "boardsize %s", game->rules->size) || !ask(engine, "clear_board") ||
        !ask(engine, "komi %s", game->rules->komi))
        return false;
    /* An engine may refuse the time commands. GTP counts whole seconds, and has no increment. */
    if (control->clock)
        ask(engine, "time_settings %" PRId64 " 0 0", (control->clock + 999) / 1000);
    else if (control->move_time)
        ask(engine, "time_settings 0 %" PRId64 " 1", (control->move_time + 999) / 1000);
    return !engine->child->fault;
}

static bool tell_moves(struct seated_engine *engine, const struct game_view *game)
{
    while (engine->moves_told < gk_text_size(game->moves)) {
        const char *const move = gk_text_data(game->moves) + engine->moves_told + 1;
        const size_t size = strcspn(move, " ");
        if (!ask(engine, "play %s %.*s", colours[engine->next_told], (int)size, move))
            return false;
        engine->moves_told += 1 + size;
        engine->next_told ^= 1;
    }
    return true;
}

static bool prepare(struct seated_engine *engine, const struct game_view *game)
{
    const int64_t left = game->clocks[game->mover];
    if (!tell_moves(engine, game))
        return false;
    if (game->rules->control.clock)
        ask(engine, "time_left %s %" PRId64 " 0", colours[game->mover], left > 0 ? left / 1000 : 0);
    return !engine->child->fault;
}

static bool choose(struct seated_engine *engine, const struct game_view *game)
{
    return ask(engine, "genmove %s", colours[game->mover]);
}

static bool list_dead(struct seated_engine *engine, const struct game_view *game)
{
    return tell_moves(engine, game) && ask(engine, "final_status_list dead");
}

const struct protocol gtp_protocol = {begin, prepare, choose, list_dead};
