/* Statistics as one row for each game. */
#include "base/escape.h"
#include "stats/stats.h"

#include <gounki/json.h>
#include <inttypes.h>
#include <stdio.h>

enum cell {
    FILE_NAME,
    RECORD,
    LINE,
    GAME,
    WHITE,
    BLACK,
    EVENT,
    DATE,
    ROUND,
    RESULT,
    TERMINATION,
    PLIES,
    CELLS
};

static const char *const headings[CELLS] = {"file",  "record", "line",        "game",
                                            "white", "black",  "event",       "date",
                                            "round", "result", "termination", "plies"};

struct held_row {
    const char *cells[CELLS];
};

/* A NULL cell is empty, or null in JSON. Text has tabs between its cells. */
static void put_row(enum stats_form form, const char *const *cells, gk_text *out)
{
    if (form == STATS_JSON)
        gk_json_open(out, NULL, '{');
    for (enum cell i = 0; i < CELLS; i++) {
        const bool is_number = i == RECORD || i == LINE || i == PLIES;
        text_put(out, !i || form == STATS_JSON ? "" : form == STATS_CSV ? "," : "\t");
        if (form == STATS_JSON)
            (is_number ? gk_json_raw : gk_json_string)(out, headings[i], cells[i]);
        else if (cells[i] && form == STATS_CSV)
            escape_csv(out, cells[i]);
        else if (cells[i])
            escape_line(out, cells[i], strlen(cells[i]));
    }
    text_put(out, form == STATS_JSON ? "}\n" : "\n");
}

static void put_heading(gk_stats *stats, gk_text *out)
{
    if (!stats->has_heading && stats->form != STATS_JSON)
        put_row(stats->form, headings, out);
    stats->has_heading = true;
}

/* Stores a record's cells in a held row. The game's longest sheet overwrites cells, and any other
 * record fills only the empty ones. */
static void hold(gk_stats *stats, struct held_row *row, const char *const *cells, gk_text *out)
{
    for (enum cell i = 0; i < CELLS; i++)
        if (cells[i] && (!row->cells[i] || stats->tournament->last.is_fullest_sheet))
            out->failed |= !(row->cells[i] = arena_copy(&stats->cells, cells[i], strlen(cells[i])));
}

static const char *name_of(const gk_stats *stats, const gk_record *record, gk_side side)
{
    const gk_tournament *tournament = stats->tournament;
    const size_t game = tournament->last.game;
    const uint32_t player = game == NO_GAME ? NO_PLAYER : tournament->pairings[game].players[side];
    return player == NO_PLAYER ? record_value(record, side == GK_WHITE ? KEY_WHITE : KEY_BLACK)
                               : tournament->players[player].name;
}

static void add_record(gk_stats *stats, const gk_record *record, struct counted_game *game,
                       gk_text *out)
{
    const gk_tournament *tournament = stats->tournament;
    char number[24], line[24], plies[24];
    snprintf(number, sizeof number, "%" PRIu64, record->number);
    snprintf(line, sizeof line, "%" PRIu64, gk_record_line(record));
    snprintf(plies, sizeof plies, "%" PRIu32, record->plies);
    const char *const cells[CELLS] = {gk_record_file(record),
                                      number,
                                      line,
                                      record->game->name,
                                      name_of(stats, record, GK_WHITE),
                                      name_of(stats, record, GK_BLACK),
                                      record_value(record, KEY_EVENT),
                                      record_value(record, KEY_DATE),
                                      record_value(record, KEY_ROUND),
                                      record->outcome == game->outcome
                                          ? record->result
                                          : outcome_text((enum outcome)game->outcome),
                                      termination_of(record),
                                      plies};
    const bool is_complete = tournament->last.game == NO_GAME || tournament->counts_every_record ||
                             (tournament->last.is_sheet && game->outcome != OUTCOME_OPEN);
    if (!game->is_counted && is_complete && !stats->held_count) {
        put_row(stats->form, cells, out);
    } else if (!game->is_counted) {
        out->failed |=
            !ARRAY_ADD(stats->held, stats->held_count, stats->held_capacity, (struct held_row){0});
        game->row = out->failed ? 0 : (uint32_t)stats->held_count;
    }
    game->is_counted = true;
    if (game->row)
        hold(stats, &stats->held[game->row - 1], cells, out);
}

void game_rows_add(gk_stats *stats, const gk_record *record, struct counted_game *game,
                   gk_text *out)
{
    const struct admission *last = &stats->tournament->last;
    put_heading(stats, out);
    if (game->row && game->outcome != last->earlier.outcome)
        stats->held[game->row - 1].cells[RESULT] = outcome_text((enum outcome)game->outcome);
    if (record)
        add_record(stats, record, game, out);
}

void game_rows_finish(gk_stats *stats, gk_text *out)
{
    put_heading(stats, out);
    for (size_t i = 0; i < stats->held_count && !out->failed; i++)
        put_row(stats->form, stats->held[i].cells, out);
}
