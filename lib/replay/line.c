/* Takes a game's state from one point of a record to another. */
#include "replay/line.h"

#include <stdlib.h>

static void drop_state(struct line *line)
{
    if (line->state && line->game->release)
        line->game->release(line->state);
    free(line->state);
    line->state = NULL;
}

enum code line_start(struct line *line, const struct game *game, const char *const *values,
                     enum key *key, gk_text *why)
{
    if (line->game != game)
        drop_state(line);
    line->game = game;
    line->last = 0;
    if (!line->state && !(line->state = calloc(1, game->state_size)))
        return CODE_MEMORY;
    line->state->game = game;
    return game->start(line->state, values, key, why);
}

gk_status line_start_record(struct line *line, const gk_record *record)
{
    const char *values[KEY_OTHER];
    enum key key;
    if (!record->started)
        return GK_ERROR_RECORD;
    record_values(record, values);
    return line_start(line, record->game, values, &key, NULL) == CODE_MEMORY ? GK_ERROR_MEMORY
                                                                             : GK_OK;
}

bool line_copy(struct line *copy, const struct line *line)
{
    *copy = (struct line){line->game, line->state, .last = line->last};
    return array_detach(&copy->state, 1, line->game->state_size) &&
           (!line->game->detach || line->game->detach(copy->state));
}

static bool play_item(struct line *line, const gk_record *record, uint32_t link)
{
    const struct item *item = &record->items[link - 1];
    gk_move played;
    const enum code code = item->kind == GK_ITEM_MOVE
                               ? line->game->play(line->state, item->move, &played)
                               : line->game->command(line->state, item->comment, NULL);
    if (code != CODE_MEMORY)
        line->last = link;
    return code != CODE_MEMORY;
}

bool line_go(struct line *line, const gk_record *record, uint32_t link)
{
    size_t count = 0;
    while (line->last != link) {
        if (line->last > link) {
            const struct item *item = &record->items[line->last - 1];
            line->game->undo(line->state, item->kind == GK_ITEM_MOVE ? item->move : 0);
            line->last = item->link;
        } else if (ARRAY_ROOM(line->path, line->path_capacity, count + 1)) {
            line->path[count++] = link;
            link = record->items[link - 1].link;
        } else {
            return false;
        }
    }
    while (count)
        if (!play_item(line, record, line->path[--count]))
            return false;
    return true;
}

void line_release(struct line *line)
{
    drop_state(line);
    free(line->path);
    *line = (struct line){0};
}
