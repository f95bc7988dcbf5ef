/* The table of games. A new game is a row here. */
#include "base/chars.h"
#include "rules/game.h"

/* Each row names a struct game that the game's own file defines. */
#define EACH_GAME(row) row(gounki_game) row(go_game) row(pente_game) row(gobang_game)

#define DECLARE(name) extern const struct game name;
#define ADDRESS(name) &(name),
EACH_GAME(DECLARE)
static const struct game *const games[] = {EACH_GAME(ADDRESS)};

enum { GAMES = sizeof games / sizeof(const struct game *) };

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
