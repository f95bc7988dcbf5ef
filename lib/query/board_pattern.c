/* Positions to search for. */
#include "query/board_pattern.h"

#include "base/chars.h"

enum { TALLEST = 3 };

static bool want_cell(void *user, int x, int rank, const char *letters, size_t size, gk_text *why)
{
    struct wanted_cell *cell = &((struct board_pattern *)user)->cells[rank][x];
    const bool stone = size == 1 && is_one_of(*letters, "WwBb");
    bool fine = size <= TALLEST;
    cell->any = *letters == '?';
    cell->owner = (stone ? to_upper(*letters) == 'W' : is_upper(*letters)) ? GK_WHITE : GK_BLACK;
    cell->count[GK_SHAPE_STONE] = stone;
    for (size_t i = 0; i < size && fine && !stone && !cell->any; i++) {
        fine = is_one_of(letters[i], cell->owner == GK_WHITE ? "SC" : "sc");
        cell->count[to_upper(letters[i]) == 'C' ? GK_SHAPE_CIRCLE : GK_SHAPE_SQUARE]++;
    }
    if (!fine)
        text_fail(why, GK_OK, "the position has '%.*s', which is no stack or stone",
                  size < 9 ? (int)size : 9, letters);
    return fine;
}

bool board_pattern_parse(struct board_pattern *pattern, const char *text, gk_text *why)
{
    pattern->position.allows_any = true;
    return position_parse(text, &pattern->position, want_cell, pattern, why);
}

bool board_pattern_fits(const struct board_pattern *pattern, const struct state *state)
{
    const struct position *position = &pattern->position;
    if (state->columns != position->columns || state->rows != position->rows ||
        (position->turn != GK_NOBODY && position->turn != state->turn))
        return false;
    for (int rank = 0; rank < position->rows; rank++)
        for (int x = 0; x < position->columns; x++) {
            const struct wanted_cell *cell = &pattern->cells[rank][x];
            if (cell->any)
                continue;
            const struct cell_view view = state->game->view(state, x, position->rows - 1 - rank);
            if (view.count[0] != cell->count[0] || view.count[1] != cell->count[1] ||
                view.count[2] != cell->count[2] ||
                (view.owner != GK_NOBODY && view.owner != cell->owner))
                return false;
        }
    return true;
}
