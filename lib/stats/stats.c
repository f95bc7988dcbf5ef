/* Counts results, lengths, terminations and openings. The tournament tells which records are of one
 * game, and keeps the standings. */
#include "stats/stats.h"

#include "base/chars.h"
#include "compare/symmetry.h"
#include "rules/point.h"
#include "settings/option.h"

#include <stdlib.h>

#define UNKNOWN_TERMINATION "unknown"

gk_stats *gk_stats_new(void)
{
    gk_stats *stats = calloc(1, sizeof *stats);
    if (!stats || !opening_tree_begin(&stats->openings) ||
        !(stats->tournament = gk_tournament_new())) {
        gk_stats_free(stats);
        return NULL;
    }
    stats->tournament->is_one_event = false;
    return stats;
}

void gk_stats_free(gk_stats *stats)
{
    if (!stats)
        return;
    gk_tournament_free(stats->tournament);
    free(stats->games);
    free(stats->lengths);
    map_release(&stats->terminations);
    opening_tree_release(&stats->openings);
    line_release(&stats->line);
    free(stats->held);
    arena_release(&stats->cells);
    free(stats);
}

gk_status gk_stats_set(gk_stats *stats, const char *option, const char *value, gk_text *why)
{
    static const char *const forms[] = {"text", "csv", "json", NULL};
    if (same(option, "openings"))
        return option_number(value, 0, UINT32_MAX, &stats->depth, why);
    if (same(option, "games"))
        return option_switch(value, &stats->lists_games, why);
    if (same(option, "symmetric"))
        return option_switch(value, &stats->symmetric, why);
    if (same(option, "to"))
        return option_choice(value, forms, &stats->form, why);
    return gk_tournament_set(stats->tournament, option, value, why);
}

/* Adds a game to the counts or, if `change` is -1, takes it back. */
static void count(gk_stats *stats, const struct counted_game *game, int change)
{
    if (!game->is_counted)
        return;
    opening_tree_count(&stats->openings, game->opening, (enum outcome)game->outcome, change);
    stats->terminations.keys[game->termination].value += (size_t)change;
    if (game->has_length) {
        stats->lengths[game->plies] += (uint64_t)change;
        stats->measured += (uint64_t)change;
        stats->plies += (uint64_t)change * game->plies;
    }
}

/* A game that starts from a position of its own has no opening. */
static bool take_opening(gk_stats *stats, const gk_record *record, struct counted_game *game)
{
    unsigned symmetries = ONLY_IDENTITY;
    size_t node = 0, i = record_next_move(record, 0);
    if (!stats->depth || record->known[KEY_POSITION] || !record->plies)
        return true;
    if (stats->symmetric) {
        if (!main_line_start(&stats->line, record, 0))
            return false;
        symmetries = symmetries_keeping(stats->line.state);
    }
    for (; i < record->item_count && record->items[i].ply <= stats->depth && node != GK_NONE;
         i = record_next_move(record, i + 1)) {
        gk_move move =
            record->items[i].move & (record->game->point_moves ? POINT_SPELLED : ~(gk_move)0);
        if (symmetries != ONLY_IDENTITY)
            move = symmetries_choose_move(&symmetries, stats->line.state, move);
        node = opening_tree_follow(&stats->openings, node, record->game, move);
    }
    game->opening = (uint32_t)node;
    return node != GK_NONE;
}

static bool take_moves(gk_stats *stats, const gk_record *record, struct counted_game *game)
{
    if (!ARRAY_ROOM(stats->lengths, stats->length_capacity, (size_t)record->plies + 1))
        return false;
    while (stats->length_count <= record->plies)
        stats->lengths[stats->length_count++] = 0;
    game->plies = record->plies;
    game->has_length = true;
    return take_opening(stats, record, game);
}

/* Fills in what a record with no error says of its game. */
static bool take_record(gk_stats *stats, const gk_record *record, struct counted_game *game)
{
    const struct admission *last = &stats->tournament->last;
    const bool has_moves = last->game == NO_GAME ? last->is_sheet : last->is_fullest_sheet;
    const char *const termination = termination_of(record);
    const bool takes_termination =
        !game->is_counted ||
        (termination && (has_moves || same(stats->terminations.keys[game->termination].text,
                                           UNKNOWN_TERMINATION)));
    game->is_counted = true;
    if (takes_termination) {
        const char *const name = termination ? termination : UNKNOWN_TERMINATION;
        const size_t number = map_add(&stats->terminations, name, strlen(name));
        if (number == MAP_NONE)
            return false;
        game->termination = (uint32_t)number;
    }
    return !has_moves || take_moves(stats, record, game);
}

gk_status gk_stats_add(gk_stats *stats, const gk_record *record, gk_text *out)
{
    const struct admission *last = &stats->tournament->last;
    const bool is_right = record->started && !record->errors;
    struct counted_game alone = {0}, *game = &alone;
    if (!ARRAY_ROOM(stats->games, stats->game_capacity, stats->tournament->count + 1) ||
        tournament_enter(stats->tournament, record, NULL) == GK_ERROR_MEMORY)
        return GK_ERROR_MEMORY;
    if (last->game != NO_GAME)
        game = &stats->games[last->game];
    if (last->is_new)
        *game = (struct counted_game){0};
    stats->wrong += !is_right && record->number;
    stats->repeats += is_right && !last->is_new;
    stats->byes += is_right && last->is_bye && last->is_new;
    const uint8_t outcome = last->game == NO_GAME ? (uint8_t)record->outcome
                                                  : stats->tournament->pairings[last->game].outcome;
    if (stats->lists_games) {
        game->outcome = outcome;
        game_rows_add(stats, is_right ? record : NULL, game, out);
        return text_status(out);
    }
    struct counted_game changed = *game;
    changed.outcome = outcome;
    if (is_right && !last->is_bye && !take_record(stats, record, &changed))
        return GK_ERROR_MEMORY;
    count(stats, game, -1);
    count(stats, &changed, 1);
    *game = changed;
    return GK_OK;
}

gk_status gk_stats_warn(const gk_stats *stats, gk_record *record)
{
    return tournament_warn(stats->tournament, record);
}

gk_status gk_stats_next_error(gk_stats *stats, size_t *next, gk_text *why)
{
    return gk_tournament_next_error(stats->tournament, next, why);
}

gk_status gk_stats_finish(gk_stats *stats, gk_text *out)
{
    if (stats->lists_games)
        game_rows_finish(stats, out);
    else
        stats_write_summary(stats, out);
    return text_status(out);
}
