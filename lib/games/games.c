/* The table of games. A new game is a row here. */
#include "base/chars.h"
#include "rules/game.h"

/* Each game's own file defines its struct. */
extern const struct game gounki_game, go_game, pente_game, gobang_game;
static const struct game *const games[] = {&gounki_game, &go_game, &pente_game, &gobang_game};

enum { GAMES = COUNT_OF(games) };

const struct game *game_at(size_t index)
{
    return index < GAMES ? games[index] : NULL;
}

const struct game *game_default(void)
{
    return &gounki_game;
}

const char *gk_game_name(size_t index)
{
    return index < GAMES ? games[index]->name : NULL;
}

const struct game *game_find(const char *name)
{
    for (size_t i = 0; i < GAMES; i++) {
        const char *at = name, *wanted = games[i]->name;
        for (; *at && (is_one_of(*at, " -") || to_lower(*at) == *wanted); at++)
            wanted += is_letter(*at);
        if (!*at && !*wanted)
            return games[i];
    }
    return NULL;
}

void game_names(gk_text *out)
{
    for (size_t i = 0; i < GAMES; i++)
        text_format(out, "%s%s", !i ? "" : i + 1 < GAMES ? ", " : " or ", games[i]->name);
}
