/* Answers questions about forced wins in a position. The moves that a question names are played on
 * an ordinary board, and the proof search takes over from there. */
#include "solve/analysis.h"

gk_status analysis_begin(struct analysis *analysis, const gk_board *board, uint64_t most_nodes,
                         size_t most_bytes)
{
    gk_board *copy;
    if (gk_board_copy(board, &copy) != GK_OK)
        return GK_ERROR_MEMORY;
    gk_board_free(analysis->board);
    analysis->board = copy;
    analysis->state = copy->line.state;
    analysis->attacker = analysis->state->turn;
    analysis->stopped = analysis->failed =
        !search_begin(&analysis->search, copy->line.game, most_nodes, most_bytes);
    return analysis->failed ? GK_ERROR_MEMORY : GK_OK;
}

void analysis_release(struct analysis *analysis)
{
    search_release(&analysis->search);
    gk_board_free(analysis->board);
}

void analysis_check_memory(struct analysis *analysis, gk_status status)
{
    if (status == GK_ERROR_MEMORY)
        analysis->stopped = analysis->failed = true;
}

bool analysis_play(struct analysis *analysis, gk_move move)
{
    const gk_status status = gk_board_move(analysis->board, move);
    analysis_check_memory(analysis, status);
    return status == GK_OK;
}

void analysis_undo(struct analysis *analysis, size_t count)
{
    while (count--)
        gk_board_undo(analysis->board);
}

static void list_unsorted(struct analysis *analysis, struct action_list *actions)
{
    const size_t count = analysis->state->game->list(analysis->state, actions->at);
    analysis_check_memory(analysis, count == SIZE_MAX ? GK_ERROR_MEMORY : GK_OK);
    actions->count = count == SIZE_MAX ? 0 : count;
    analysis->search.searcher->nodes += actions->count;
}

/* The number of pieces that an action captures, or UINT32_MAX if it wins. */
static uint32_t gain_of(struct analysis *analysis, gk_move move)
{
    const struct state *state = analysis->state;
    const gk_side side = state->turn;
    const uint32_t before = state->captures[side];
    if (!analysis_play(analysis, move))
        return 0;
    const uint32_t gain = state->winner == side ? UINT32_MAX : state->captures[side] - before;
    analysis_undo(analysis, 1);
    return gain;
}

void analysis_actions(struct analysis *analysis, struct action_list *actions)
{
    list_unsorted(analysis, actions);
    for (size_t i = 0; i < actions->count; i++) {
        const gk_move move = actions->at[i];
        const uint32_t gain = gain_of(analysis, move);
        size_t place = gain ? 0 : i;
        while (place < i && gain_of(analysis, actions->at[place]) >= gain)
            place++;
        memmove(actions->at + place + 1, actions->at + place, (i - place) * sizeof move);
        actions->at[place] = move;
    }
}

bool analysis_wins(struct analysis *analysis, unsigned depth)
{
    if (analysis->stopped)
        return false;
    const enum outlook outlook =
        search_ask(&analysis->search, analysis->state, analysis->attacker, depth);
    analysis->stopped = outlook == OUTLOOK_OPEN;
    analysis->failed = search_failed(&analysis->search);
    return outlook == OUTLOOK_WIN;
}

bool analysis_wins_with(struct analysis *analysis, gk_move move, unsigned depth)
{
    const bool counts = analysis->state->turn == analysis->attacker;
    if ((counts && !depth) || !analysis_play(analysis, move))
        return false;
    const bool wins = analysis_wins(analysis, depth - counts);
    analysis_undo(analysis, 1);
    return wins;
}

unsigned analysis_fastest(struct analysis *analysis, unsigned most)
{
    for (unsigned depth = 0; depth <= most; depth++)
        if (analysis_wins(analysis, depth))
            return depth;
    return NEVER;
}

unsigned analysis_fastest_with(struct analysis *analysis, gk_move move, unsigned most)
{
    for (unsigned depth = 1; depth <= most; depth++)
        if (analysis_wins_with(analysis, move, depth))
            return depth;
    return NEVER;
}

void analysis_keys(struct analysis *analysis, unsigned depth, size_t most, struct action_list *keys)
{
    size_t kept = 0;
    list_unsorted(analysis, keys);
    for (size_t i = 0; i < keys->count && kept < most && !analysis->stopped; i++)
        if (analysis_wins_with(analysis, keys->at[i], depth))
            keys->at[kept++] = keys->at[i];
    keys->count = kept;
    moves_sort(analysis->state->game, keys->at, keys->count);
}

gk_move analysis_escape(struct analysis *analysis, unsigned depth)
{
    struct action_list actions;
    analysis_actions(analysis, &actions);
    for (size_t i = 0; i < actions.count && !analysis->stopped; i++)
        if (!analysis_wins_with(analysis, actions.at[i], depth) && !analysis->stopped)
            return actions.at[i];
    return 0;
}

/* Of the defences that last for `depth`, gives the one that leaves the fewest winning answers. */
static gk_move best_defence(struct analysis *analysis, unsigned depth)
{
    enum { MOST_COMPARED = 100 };
    struct action_list actions, winning_moves;
    analysis_actions(analysis, &actions);
    gk_move best = 0;
    size_t fewest = SIZE_MAX, compared = 0;
    for (size_t i = 0; i < actions.count && fewest > 1 && compared < MOST_COMPARED; i++) {
        if (analysis->stopped || !analysis_play(analysis, actions.at[i]))
            break;
        if (!analysis_wins(analysis, depth - 1) && !analysis->stopped) {
            compared++;
            analysis_keys(analysis, depth, fewest, &winning_moves);
            if (winning_moves.count < fewest && !analysis->stopped) {
                fewest = winning_moves.count;
                best = actions.at[i];
            }
        }
        analysis_undo(analysis, 1);
    }
    return best;
}

struct winning_line analysis_line(struct analysis *analysis, gk_move first, unsigned depth)
{
    struct action_list winning_moves;
    struct winning_line line = {.count = 0};
    for (gk_move move = first; depth && line.count < COUNT_OF(line.at); move = 0) {
        const bool attacks = analysis->state->turn == analysis->attacker;
        if (!move && attacks) {
            analysis_keys(analysis, depth, SIZE_MAX, &winning_moves);
            line.has_dual |= winning_moves.count != 1 && depth > 1;
            move = winning_moves.count ? winning_moves.at[0] : 0;
        } else if (!move) {
            move = best_defence(analysis, depth);
        }
        if (!move || !analysis_play(analysis, move))
            break;
        line.at[line.count++] = move;
        depth -= attacks;
        if (analysis->stopped)
            break;
    }
    analysis_undo(analysis, line.count);
    return line;
}

void analysis_put_line(struct analysis *analysis, const gk_move *line, size_t count,
                       const gk_spelling *spelling, gk_text *out)
{
    const struct state *state = analysis->state;
    uint32_t number = state->number;
    for (size_t i = 0; i < count; i++) {
        const bool opens = move_side(line[i]) == state->game->first;
        text_put(out, i ? " " : "");
        if (opens || !i)
            text_format(out, "%u%s ", (unsigned)number, opens ? "." : "...");
        gk_board_spell(analysis->board, line[i], spelling, out);
        number += !opens;
    }
}
