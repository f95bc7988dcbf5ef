/* The table of games. A new game is a row here. */
#include "base/chars.h"
#include "games/go/go.h"
#include "games/gounki/gounki.h"
#include "games/pente/pente.h"

static const struct game *const games[] = {&gounki_game, &go_game, &pente_game, &gobang_game};

const struct game *game_at(size_t index)
{
    return index < COUNT_OF(games) ? games[index] : NULL;
}

const struct game *game_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(games); i++) {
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
    for (size_t i = 0; i < COUNT_OF(games); i++)
        text_format(out, "%s%s", !i ? "" : i + 1 < COUNT_OF(games) ? ", " : " or ", games[i]->name);
}
