/* gk_board: goes to any position of a record, plays on from it, and tells what stands there. */
#include "replay/board.h"

#include "base/chars.h"
#include "rules/spelling.h"

#include <stdlib.h>

static gk_status free_on_failure(gk_board **board, gk_status status)
{
    if (status != GK_OK) {
        gk_board_free(*board);
        *board = NULL;
    }
    return status;
}

gk_status gk_board_new(const gk_record *record, gk_board **board)
{
    if (!(*board = calloc(1, sizeof **board)))
        return GK_ERROR_MEMORY;
    (*board)->record = record;
    return free_on_failure(board, line_start_record(&(*board)->line, record));
}

gk_status board_at(const struct game *game, const char *position, gk_board **board, gk_text *why)
{
    const char *values[KEY_OTHER] = {[KEY_POSITION] = position};
    enum key key;
    if (!(*board = calloc(1, sizeof **board)))
        return GK_ERROR_MEMORY;
    const enum code code = line_start(&(*board)->line, game, values, &key, why);
    if (code == CODE_BAD_POSITION)
        text_fail(why, GK_OK, " [%s]", code_name(code));
    return free_on_failure(board, code == CODE_NONE     ? GK_OK
                                  : code == CODE_MEMORY ? GK_ERROR_MEMORY
                                                        : GK_ERROR_ARGUMENT);
}

gk_status gk_board_parse(const char *game, const char *position, gk_board **board, gk_text *why)
{
    const struct game *found = game ? game_find(game) : game_default();
    *board = NULL;
    return found ? board_at(found, position, board, why)
                 : text_fail(why, GK_ERROR_ARGUMENT, "there is no game '%s'", game);
}

gk_status gk_board_parse_figure(const char *game, const char *position, gk_board **board,
                                gk_text *why)
{
    const struct game *found = game ? game_find(game) : game_default();
    const bool arranges = found && found->arrange && position;
    const gk_status status = gk_board_parse(game, arranges ? NULL : position, board, why);
    if (status != GK_OK || !arranges || found->arrange((*board)->line.state, position, why))
        return status;
    return free_on_failure(
        board, text_fail(why, GK_ERROR_ARGUMENT, " [%s]", code_name(CODE_BAD_POSITION)));
}

gk_status gk_board_copy(const gk_board *board, gk_board **copy)
{
    if (!(*copy = calloc(1, sizeof **copy)))
        return GK_ERROR_MEMORY;
    **copy = (gk_board){.record = board->record,
                        .extra = board->extra,
                        .extra_count = board->extra_count,
                        .extra_capacity = board->extra_count};
    const bool copied =
        ARRAY_DETACH((*copy)->extra, board->extra_count) && line_copy(&(*copy)->line, &board->line);
    return free_on_failure(copy, copied ? GK_OK : GK_ERROR_MEMORY);
}

void gk_board_free(gk_board *board)
{
    if (!board)
        return;
    line_release(&board->line);
    free(board->ply_links);
    free(board->extra);
    free(board->moves);
    free(board->steps);
    free(board);
}

static gk_status seek(gk_board *board, uint32_t link)
{
    while (board->extra_count)
        gk_board_undo(board);
    return line_go(&board->line, board->record, link) ? GK_OK : GK_ERROR_MEMORY;
}

gk_status gk_board_seek_item(gk_board *board, size_t item)
{
    if (item == GK_START)
        return seek(board, 0);
    if (!board->record || item >= gk_record_items(board->record))
        return GK_ERROR_ARGUMENT;
    const size_t index = record_index_of_judged(board->record, item);
    const struct item *it = &board->record->items[index];
    return seek(board, it->flags & ITEM_PLAYED ? (uint32_t)index + 1 : it->link);
}

gk_status gk_board_seek_ply(gk_board *board, size_t ply)
{
    const gk_record *record = board->record;
    if (!record)
        return ply ? GK_ERROR_ARGUMENT : seek(board, 0);
    if (ply > record->plies)
        return GK_ERROR_ARGUMENT;
    if (!board->ply_links) {
        if (!(board->ply_links = calloc((size_t)record->plies + 1, sizeof *board->ply_links)))
            return GK_ERROR_MEMORY;
        for (size_t i = 0; i < record->item_count; i = record_skip(record, i))
            if (record->items[i].flags & ITEM_PLAYED)
                board->ply_links[record->items[i].ply] = (uint32_t)i + 1;
    }
    return seek(board, board->ply_links[ply]);
}

static gk_status play(gk_board *board, gk_move written, gk_text *why)
{
    const struct game *game = board->line.game;
    if (!ARRAY_ROOM(board->extra, board->extra_capacity, board->extra_count + 1))
        return GK_ERROR_MEMORY;
    const enum code code =
        game->play(board->line.state, written, &board->extra[board->extra_count]);
    if (code_severity(code) != GK_ERROR) {
        board->extra_count++;
        return GK_OK;
    }
    if (code == CODE_MEMORY)
        return GK_ERROR_MEMORY;
    if (why) {
        gk_text hint = {0};
        game->explain(board->line.state, written, code, why, &hint);
        text_format(why, " [%s]%s%s", code_name(code), hint.size ? "; " : "", text_string(&hint));
        text_release(&hint);
    }
    return GK_ERROR_RECORD;
}

gk_status gk_board_move(gk_board *board, gk_move move)
{
    return move & MOVE_VALID ? play(board, move, NULL) : GK_ERROR_ARGUMENT;
}

gk_status board_play_text(gk_board *board, const char *actions, size_t *stop, gk_text *why)
{
    const struct game *game = board->line.game;
    gk_text text = {0};
    text_put(&text, actions);
    gk_status status = text_seal(&text) ? GK_OK : GK_ERROR_MEMORY;
    for (const char *at = text.data, *end; status == GK_OK && *(at = skip_blanks(at)); at = end) {
        uint32_t number;
        gk_move written;
        *stop = (size_t)(at - text.data);
        end = scan_number(at, &number);
        if (*end == '.' || (end == at && is_one_of(*at, "!?")))
            end += strspn(end, ".!?");
        else if ((end = game->scan(board->line.state, at, &written)) != NULL)
            status = play(board, written, why);
        else
            status = text_fail(why, GK_ERROR_RECORD, "cannot read '%.*s' as a %s move [%s]; %s",
                               QUOTED(at, strcspn(at, " \n")), game->title, code_name(CODE_SYNTAX),
                               game->example);
    }
    text_release(&text);
    return status;
}

gk_status gk_board_play(gk_board *board, const char *actions, gk_text *why)
{
    return board_play_text(board, actions, &(size_t){0}, why);
}

gk_move gk_board_undo(gk_board *board)
{
    struct line *line = &board->line;
    if (board->extra_count) {
        const gk_move move = board->extra[--board->extra_count];
        line->game->undo(line->state, move);
        return move;
    }
    const uint32_t link = line_last_move(line, board->record);
    if (!link)
        return 0;
    line_go(line, board->record, board->record->items[link - 1].link); /* going back cannot fail */
    return board->record->items[link - 1].move;
}

gk_status gk_board_spell(const gk_board *board, gk_move move, const gk_spelling *spelling,
                         gk_text *out)
{
    struct matcher matcher = {0};
    if (!(move & MOVE_VALID))
        return GK_ERROR_ARGUMENT;
    spelling_write(spelling, &matcher, board->line.game, move, out);
    matcher_release(&matcher);
    return text_status(out);
}

gk_status gk_board_trace(gk_board *board, gk_move move, const gk_step **steps, size_t *count)
{
    *count = 0;
    if (!board->steps && !(board->steps = malloc(MOST_STEPS * sizeof *board->steps)))
        return GK_ERROR_MEMORY;
    *steps = board->steps;
    const size_t traced =
        move & MOVE_VALID ? board->line.game->trace(board->line.state, move, board->steps) : 0;
    if (traced == SIZE_MAX)
        return GK_ERROR_MEMORY;
    *count = traced;
    return GK_OK;
}

gk_status gk_board_position(const gk_board *board, gk_text *out)
{
    state_put_position(board->line.state, out);
    return text_status(out);
}

uint64_t gk_board_key(const gk_board *board)
{
    return board->line.game->key(board->line.state);
}

gk_side gk_board_turn(const gk_board *board)
{
    return board->line.state->turn;
}

gk_side gk_board_winner(const gk_board *board)
{
    const struct state *state = board->line.state;
    return state->game->winner ? state->game->winner(state) : state->winner;
}

size_t gk_board_pieces(const gk_board *board, gk_side side)
{
    return side == GK_NOBODY ? 0 : board->line.state->pieces[side];
}

size_t gk_board_captures(const gk_board *board, gk_side side)
{
    return side == GK_NOBODY ? 0 : board->line.state->captures[side];
}

bool gk_board_score(const gk_board *board, double *territory, double *area)
{
    struct score score;
    if (!board->line.game->count)
        return false;
    board->line.game->count(board->line.state, &score);
    *territory = score.territory;
    *area = score.area;
    return true;
}

int gk_board_columns(const gk_board *board)
{
    return board->line.state->columns;
}

int gk_board_rows(const gk_board *board)
{
    return board->line.state->rows;
}

bool gk_board_has_lines(const gk_board *board)
{
    return board->line.game->point_moves;
}

static struct cell_view view(const gk_board *board, int x, int y)
{
    if (x < 0 || y < 0 || x >= gk_board_columns(board) || y >= gk_board_rows(board))
        return (struct cell_view){.owner = GK_NOBODY};
    return board->line.game->view(board->line.state, x, y);
}

gk_side gk_board_owner(const gk_board *board, int x, int y)
{
    return view(board, x, y).owner;
}

int gk_board_count(const gk_board *board, int x, int y, gk_shape shape)
{
    return shape <= GK_SHAPE_STONE ? view(board, x, y).count[shape] : 0;
}

unsigned gk_board_flags(const gk_board *board, int x, int y)
{
    return view(board, x, y).flags;
}

const char *gk_board_column_name(const gk_board *board, int x)
{
    return x >= 0 && x < gk_board_columns(board) ? board->line.game->column_name(x) : "";
}

const char *gk_board_find_cell(const gk_board *board, const char *name, int *x, int *y)
{
    size_t size = 0;
    uint32_t row;
    while (is_letter(name[size]))
        size++;
    const char *end = scan_number(name + size, &row);
    for (int column = 0;
         row && row <= (uint32_t)gk_board_rows(board) && column < gk_board_columns(board); column++)
        if (same_slice(name, size, gk_board_column_name(board, column))) {
            *x = column;
            *y = (int)row - 1;
            return end;
        }
    return NULL;
}
