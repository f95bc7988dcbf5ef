/* Writes random games, for tests and benchmarks. Their headers say that they are generated. */
#include "base/chars.h"
#include "base/map.h"
#include "builder/batch.h"
#include "replay/board.h"

#include <gounki/writer.h>

enum { PLAYERS = 100, LONGEST_GAME = 20000 };

static unsigned up_to(uint64_t *seed, unsigned most)
{
    return (unsigned)(random_next(seed) % most) + 1;
}

static void add_players(struct batch *batch, uint64_t *seed)
{
    const unsigned white = up_to(seed, PLAYERS),
                   black = (white + up_to(seed, PLAYERS - 1) - 1) % PLAYERS + 1;
    gk_text value = {0};
    text_format(&value, "Player %u", white);
    batch_take_key(batch, "white", &value);
    text_format(&value, "Player %u", black);
    batch_take_key(batch, "black", &value);
    batch_key(batch, "event", "Generated games");
    batch_key(batch, "site", "Nowhere");
    text_format(&value, "2024-%02u", up_to(seed, 12));
    text_format(&value, "-%02u", up_to(seed, 28));
    batch_take_key(batch, "date", &value);
    text_number(&value, up_to(seed, 9));
    batch_take_key(batch, "round", &value);
    text_release(&value);
}

/* What the game needs to be replayed: where it starts, and by which rules. */
static void add_start(struct batch *batch, const gk_board *board)
{
    static const enum key of_play[] = {KEY_HANDICAP, KEY_RULES, KEY_KOMI};
    const struct game *game = board->line.game;
    gk_text usual = {0}, position = {0};
    gk_board *start;
    if (board_at(game, NULL, &start, NULL) != GK_OK || gk_board_position(start, &usual) != GK_OK ||
        gk_board_position(board, &position) != GK_OK)
        batch_check(batch, GK_ERROR_MEMORY);
    if (game != game_default())
        batch_key(batch, "game", game->name);
    if (!same(text_string(&position), text_string(&usual)))
        batch_take_key(batch, "position", &position);
    for (size_t i = 0; board->record && i < COUNT_OF(of_play); i++)
        if (board->record->known[of_play[i]])
            batch_key(batch, key_name(of_play[i]), record_value(board->record, of_play[i]));
    gk_board_free(start);
    text_release(&usual);
    text_release(&position);
}

static gk_status play_to_end(gk_board *board, uint64_t *seed)
{
    const struct game *game = board->line.game;
    const struct state *state = board->line.state;
    /* Kos can go on for ever. */
    const unsigned most_useful_plies = 3 * (unsigned)(state->columns * state->rows);
    gk_status status = GK_OK;
    for (unsigned plies = 0, passes = 0; status == GK_OK && passes < 2 && plies < LONGEST_GAME;
         plies++) {
        const gk_move *legal;
        gk_move useful[MOST_LEGAL_MOVES];
        size_t count, useful_count = 0;
        if ((status = gk_board_moves_unsorted(board, &legal, &count)) != GK_OK || !count)
            break;
        for (size_t i = 0; i < count; i++)
            if (!game->pointless ||
                (plies < most_useful_plies && !game->pointless(state, legal[i])))
                useful[useful_count++] = legal[i];
        /* If every move is pointless, the side passes. The pass is the last move in the list. */
        passes = useful_count ? 0 : passes + 1;
        status = gk_board_move(board, passes ? legal[count - 1]
                                             : useful[random_next(seed) % useful_count]);
    }
    return status;
}

static void add_game(struct batch *batch, gk_board *board, uint64_t *seed)
{
    static const char *const results[] = {
        [GK_WHITE] = "1-0", [GK_BLACK] = "0-1", [GK_NOBODY] = "*"};
    const size_t kept = board->extra_count;
    batch_check(batch, play_to_end(board, seed));
    batch_key(batch, "result", results[board->line.state->winner]);
    for (size_t i = kept; i < board->extra_count; i++)
        batch_moves(batch, &board->extra[i], 1);
    while (board->extra_count > kept)
        gk_board_undo(board);
}

gk_status gk_board_random_game(gk_board *board, uint64_t *seed, gk_text *out)
{
    struct batch batch = batch_begin(gk_builder_new(), NULL);
    gk_record *record = gk_record_new();
    gk_writer *writer = gk_writer_new();
    add_start(&batch, board);
    add_players(&batch, seed);
    add_game(&batch, board, seed);
    const bool is_written = record && writer && batch_finish(&batch, record, NULL) == GK_OK &&
                            gk_writer_write(writer, record, out) == GK_OK;
    gk_writer_free(writer);
    gk_builder_free(batch.builder);
    gk_record_free(record);
    return is_written ? text_status(out) : GK_ERROR_MEMORY;
}
