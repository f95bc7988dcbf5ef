/* Lists the legal actions of a board. */
#include "replay/board.h"

#include <stdlib.h>

static int by_spelling(const void *left, const void *right, void *game_address)
{
    const struct game *game = *(const struct game *const *)game_address;
    char a[SPELLED_SIZE + 1], b[SPELLED_SIZE + 1];
    *game->spell(*(const gk_move *)left, SPELLING_STANDARD, a) = '\0';
    *game->spell(*(const gk_move *)right, SPELLING_STANDARD, b) = '\0';
    return strcmp(a, b);
}

void moves_sort(const struct game *game, gk_move *moves, size_t count)
{
    if (count > 1)
        qsort_r(moves, count, sizeof *moves, by_spelling, &game);
}

gk_status gk_board_moves_unsorted(gk_board *board, const gk_move **moves, size_t *count)
{
    const struct game *game = board->line.game;
    if (!board->moves)
        board->moves = malloc(game->most_moves * sizeof *board->moves);
    const size_t listed = board->moves ? game->list(board->line.state, board->moves) : SIZE_MAX;
    *moves = board->moves;
    *count = listed == SIZE_MAX ? 0 : listed;
    return listed == SIZE_MAX ? GK_ERROR_MEMORY : GK_OK;
}

gk_status gk_board_moves(gk_board *board, const gk_move **moves, size_t *count)
{
    const gk_status status = gk_board_moves_unsorted(board, moves, count);
    moves_sort(board->line.game, board->moves, *count);
    return status;
}
