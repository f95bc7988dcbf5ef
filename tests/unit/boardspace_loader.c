/* A small model of how Boardspace loads a game, held against what we write. It knows stacks and
 * steps only: the site takes a circle for each diagonal drop and a square for each straight one, on
 * a board that goes on for two rows past each edge. */
#include "base/map.h"
#include "unit/help.h"

#include <stdlib.h>

enum { FILES = 8, ROWS = 12, FIRST_RANK = 2, GAMES = 2000 };

struct stack {
    int circles, squares, player;
};

static bool drop(struct stack *onto, struct stack piece)
{
    if (onto->circles + onto->squares && onto->player != piece.player)
        return false;
    *onto =
        (struct stack){onto->circles + piece.circles, onto->squares + piece.squares, piece.player};
    return onto->circles + onto->squares <= 3;
}

/* Reads " A 1" and moves past it. False at the end, or off the site's board. */
static bool next_cell(const char **at, int *x, int *y)
{
    char *end;
    if (**at != ' ')
        return false;
    *x = (*at)[1] - 'A';
    *y = (int)strtol(*at + 2, &end, 10) - 1 + FIRST_RANK;
    if (*x < 0 || *x >= FILES || *y < 0 || *y >= ROWS)
        return false;
    *at = end;
    return true;
}

static bool play(struct stack board[ROWS][FILES], int player, bool deploys, const char *at)
{
    int x, y, to_x, to_y;
    if (!next_cell(&at, &x, &y) || board[y][x].player != player)
        return false;
    struct stack hand = board[y][x];
    board[y][x] = (struct stack){0};
    for (; next_cell(&at, &to_x, &to_y); x = to_x, y = to_y) {
        const bool diagonal = to_x != x && to_y != y;
        const struct stack dropped = deploys ? (struct stack){diagonal, !diagonal, player} : hand;
        if (deploys &&
            (abs(to_x - x) > 1 || abs(to_y - y) > 1 || (to_y - y) * (player ? -1 : 1) < 0))
            return false;
        if (!deploys && board[to_y][to_x].player != player)
            board[to_y][to_x] = (struct stack){0};
        hand.circles -= dropped.circles;
        hand.squares -= dropped.squares;
        if (!drop(&board[to_y][to_x], dropped))
            return false;
    }
    return *at == ']' && !hand.circles && !hand.squares;
}

static bool loads(const char *text)
{
    struct stack board[ROWS][FILES] = {{{0}}};
    for (int i = 0; i < 4 * FILES; i++) {
        const int x = i % FILES, rank = i < 2 * FILES ? i / FILES : i / FILES + 4;
        board[rank + FIRST_RANK][x] = (struct stack){(x + rank) % 2, !((x + rank) % 2), rank > 1};
    }
    for (const char *at = text; (at = strstr(at, "\n; P")) != NULL; at++) {
        const char *const verb = strchr(at + 4, ' ') + 1;
        const bool deploys = starts_with(verb, "Deploy");
        if ((deploys || starts_with(verb, "Move")) &&
            !play(board, at[4] - '0', deploys, strchr(verb, ' ')))
            return false;
    }
    return true;
}

Test(boardspace_loader, refuses_a_square_step_for_a_circle)
{
    cr_expect(loads("\n; P0[1 Move B 1 C 2]\n; P0[2 Deploy C 2 D 3 E 4]"));
    cr_expect_not(loads("\n; P0[1 Move B 1 C 2]\n; P0[2 Deploy C 2 D 3 D 4]"));
}

Test(boardspace_loader, accepts_random_games)
{
    gk_text *game = new_text();
    uint64_t seed = 1;
    int loaded = 0, deployed_out = 0;
    while (loaded < GAMES) {
        gk_board *board = board_of(NULL, NULL);
        const gk_move *moves;
        gk_text_clear(game);
        for (size_t count; gk_board_moves(board, &moves, &count) == GK_OK && count;) {
            const size_t start = game->size;
            gk_board_spell(board, moves[random_next(&seed) % count], NULL, game);
            cr_assert_eq(gk_board_play(board, game->data + start, NULL), GK_OK);
            text_char(game, ' ');
        }
        gk_record *record = record_of(game->data);
        const char *const text = written(record, "boardspace", NULL);
        if (strstr(codes_of(record), "unplayable"))
            continue;
        cr_assert(loads(text), "%s", text);
        deployed_out += strstr(game->data, "*OUT") || strstr(game->data, ",OUT");
        loaded++;
    }
    cr_expect_gt(deployed_out, GAMES / 10);
}
