/* Hashes what was played in a record. */
#include "compare/main_line.h"

#include "base/map.h"
#include "compare/collation.h"
#include "compare/symmetry.h"
#include "record/comment.h"
#include "rules/point.h"

#include <limits.h>
#include <stdlib.h>

static uint64_t hash_position(struct main_line *main_line, unsigned *symmetries)
{
    struct state *state = main_line->line.state;
    const uint32_t number = state->number;
    if (main_line->symmetric)
        return symmetries_choose_board(symmetries, state);
    gk_text_clear(&main_line->text);
    state->number = 1; /* copies may number their moves differently */
    state->game->position(state, &main_line->text);
    state->number = number;
    return hash_bytes(main_line->text.data, main_line->text.size, 0);
}

/* Whether the main line sets stones up from this item on. */
static bool sets_up_later(const gk_record *record, size_t index)
{
    for (; record->holds & HOLDS_COMMANDS && index < record->item_count;
         index = record_skip(record, index)) {
        const struct item *item = &record->items[index];
        gk_command command = {.end = item->kind == GK_ITEM_COMMENT ? item->comment : ""};
        while (gk_comment_command(command.end, &command))
            if (command_is(&command, "setup"))
                return true;
    }
    return false;
}

/* Hashes the result, comments and header, which are all that distinguishes a record with no moves,
 * such as a forfeit. */
static uint64_t hash_text(const gk_record *record)
{
    uint64_t hash = hash_bytes(record->result, strlen(record->result), 0), header = 0;
    for (size_t i = 0; i < record->item_count; i++)
        if (record->items[i].kind == GK_ITEM_COMMENT)
            hash = hash_bytes(record->items[i].comment, strlen(record->items[i].comment), hash);
    for (const struct entry *entry = record->entries; entry < record->entries + record->entry_count;
         entry++) {
        const bool is_in_start =
            entry->known == KEY_GAME || entry->known == KEY_SIZE || entry->known == KEY_POSITION;
        uint64_t key = 0;
        for (const char *at = entry->key; *at; at++)
            key = hash_mix(key + (unsigned char)to_lower(*at));
        if (!is_in_start && entry->known != KEY_RESULT && value_is_given(entry->value))
            header += hash_bytes(entry->value, strlen(entry->value), key);
    }
    return hash_mix(hash ^ header);
}

/* Lessons and problems may have all their moves in variations. */
static uint64_t hash_without_main_line(const gk_record *record)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < record->item_count; i++)
        if (record->items[i].kind == GK_ITEM_MOVE)
            hash = hash_mix(hash ^ record->items[i].move);
    return hash ? hash : hash_text(record);
}

bool main_line_start(struct line *line, const gk_record *record, uint32_t otherwise)
{
    const size_t first = record_next_move(record, 0);
    const struct item *move = first < record->item_count ? &record->items[first] : NULL;
    if (line_start_record(line, record) != GK_OK ||
        !line_go(line, record, move ? move->link : otherwise))
        return false;
    if (move)
        line->state->turn = move_side(move->move);
    return true;
}

static bool hash_start(struct main_line *main_line, const gk_record *record, size_t first)
{
    const struct game *game = record->game;
    const bool is_usual = !record->known[KEY_POSITION] && !record->known[KEY_SIZE] &&
                          !record->known[KEY_HANDICAP] && !(record->holds & HOLDS_COMMANDS) &&
                          first < record->item_count &&
                          move_side(record->items[first].move) == game->first;
    if (is_usual && main_line->is_usual_start && main_line->line.game == game)
        return true;
    main_line->is_usual_start = false;
    if (!main_line_start(&main_line->line, record, record->last))
        return false;
    main_line->start_symmetries = main_line->symmetric ? UINT_MAX : ONLY_IDENTITY;
    main_line->start_hash = hash_bytes(game->name, strlen(game->name),
                                       hash_position(main_line, &main_line->start_symmetries));
    main_line->is_usual_start = is_usual && !main_line->text.failed;
    return !main_line->text.failed;
}

bool main_line_hash(struct main_line *main_line, const gk_record *record)
{
    struct line *line = &main_line->line;
    const size_t first = record_next_move(record, 0);
    const gk_move kept = record->game->point_moves ? ~(gk_move)POINT_NAMES_SIDE : ~(gk_move)0;
    if (!hash_start(main_line, record, first) ||
        !ARRAY_ROOM(main_line->prefixes, main_line->prefix_capacity, record->plies))
        return false;
    unsigned symmetries = main_line->start_symmetries;
    uint64_t hash = main_line->start_hash;
    uint32_t *const prefixes = main_line->prefixes;
    const size_t count = record->plies;
    const struct item *item = record->items;
    size_t done = 0;
    for (; done < count && symmetries != ONLY_IDENTITY; item++)
        if (item->kind == GK_ITEM_MOVE && !item->depth) {
            hash = hash_mix(hash ^
                            symmetries_choose_move(&symmetries, line->state, item->move & kept));
            prefixes[done++] = (uint32_t)hash;
        }
    /* This is the same loop for when no symmetry is left. It is much faster without the call. */
    for (; done < count; item++)
        if (item->kind == GK_ITEM_MOVE && !item->depth)
            prefixes[done++] = (uint32_t)(hash = hash_mix(hash ^ (item->move & kept)));
    main_line->prefix_count = count;
    if (sets_up_later(record, first)) {
        if (!line_go(line, record, record->last))
            return false;
        hash ^= hash_position(main_line, &symmetries);
        main_line->prefix_count = 0;
    }
    main_line->hash = record->plies ? hash : hash ^ hash_without_main_line(record);
    return !main_line->text.failed;
}

void main_line_release(struct main_line *main_line)
{
    free(main_line->prefixes);
    line_release(&main_line->line);
    text_release(&main_line->text);
}
