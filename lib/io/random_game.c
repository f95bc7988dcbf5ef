/* Writes random games, for tests and benchmarks. Their headers say that they are generated. */
#include "base/chars.h"
#include "formats/format.h"
#include "replay/board.h"

enum { PLAYERS = 100, WIDTH = 79 };

static void add_key(gk_record *record, enum key key, const char *value)
{
    const struct entry entry = {
        .key = key_name(key), .value = record_keep(record, value, strlen(value)), .known = key};
    record_insert_entry(record, record->entry_count, &entry);
}

static void add_text(gk_record *record, enum key key, gk_text *value)
{
    record->failed |= value->failed;
    add_key(record, key, text_string(value));
    text_cut(value, 0);
}

static unsigned up_to(uint64_t *seed, unsigned most)
{
    return (unsigned)(random_next(seed) % most) + 1;
}

static void add_players(gk_record *record, uint64_t *seed, gk_text *value)
{
    const unsigned white = up_to(seed, PLAYERS),
                   black = (white + up_to(seed, PLAYERS - 1) - 1) % PLAYERS + 1;
    text_format(value, "Player %u", white);
    add_text(record, KEY_WHITE, value);
    text_format(value, "Player %u", black);
    add_text(record, KEY_BLACK, value);
    add_key(record, KEY_EVENT, "Generated games");
    add_key(record, KEY_SITE, "Nowhere");
    text_format(value, "2024-%02u", up_to(seed, 12));
    text_format(value, "-%02u", up_to(seed, 28));
    add_text(record, KEY_DATE, value);
    text_number(value, up_to(seed, 9));
    add_text(record, KEY_ROUND, value);
}

/* What the game needs to be replayed: where it starts, and by which rules. */
static void add_start(gk_record *record, const gk_board *board, gk_text *value)
{
    static const enum key of_play[] = {KEY_HANDICAP, KEY_RULES, KEY_KOMI};
    gk_text usual = {0};
    gk_board *start;
    record->failed |= board_at(record->game, NULL, &start, NULL) != GK_OK ||
                      gk_board_position(start, &usual) != GK_OK;
    gk_board_position(board, value);
    if (record->game != game_default())
        add_key(record, KEY_GAME, record->game->name);
    if (!same(text_string(value), text_string(&usual)))
        add_text(record, KEY_POSITION, value);
    for (size_t i = 0; board->record && i < COUNT_OF(of_play); i++)
        if (board->record->known[of_play[i]])
            add_key(record, of_play[i], record_value(board->record, of_play[i]));
    text_cut(value, 0);
    gk_board_free(start);
    text_release(&usual);
}

/* Takes the actions beyond `kept` back, into the record's items. */
static void take_moves(gk_record *record, gk_board *board, size_t kept)
{
    const size_t count = board->extra_count - kept;
    record->failed |= !ARRAY_ROOM(record->items, record->item_capacity, count);
    for (size_t i = count; i-- > 0;) {
        const gk_move move = gk_board_undo(board);
        if (!record->failed)
            record->items[i] = (struct item){
                .move = move, .number = board->line.state->number, .kind = GK_ITEM_MOVE};
    }
    record->item_count = count;
}

gk_status gk_board_random_game(gk_board *board, uint64_t *seed, gk_text *out)
{
    gk_record *record = gk_record_new();
    if (!record)
        return GK_ERROR_MEMORY;
    const size_t kept = board->extra_count;
    gk_text value = {0};
    record->game = board->line.game;
    add_start(record, board, &value);
    add_players(record, seed, &value);
    record->failed |= board_play_random(board, seed) != GK_OK;
    const gk_side winner = board->line.state->winner;
    record->result = outcome_text(winner == GK_NOBODY  ? OUTCOME_OPEN
                                  : winner == GK_WHITE ? OUTCOME_WHITE
                                                       : OUTCOME_BLACK);
    add_key(record, KEY_RESULT, record->result);
    take_moves(record, board, kept);
    if (!record->failed)
        gkr_write(&(struct writing){.width = WIDTH, .record = record, .out = out});
    const gk_status status = record->failed ? GK_ERROR_MEMORY : text_status(out);
    text_release(&value);
    gk_record_free(record);
    return status;
}
