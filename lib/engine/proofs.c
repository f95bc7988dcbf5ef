/* Corrects the engine's ranking with the solver. The engine's search prunes by guesses, so it may
 * miss a short win or find a longer one first. The solver is exact. If it runs out of nodes, every
 * score is still true, since a proved score gives only an upper limit on the length of a win. */
#include "engine/engine_state.h"

/* Wins this short are looked for even where the search has seen none. */
enum { ALWAYS_TRIED = 4, TABLE_BYTES = 4 << 20 };

static int win_score(unsigned actions)
{
    return SCORE_WIN - 2 * (int)(actions - 1);
}

static void set_score(struct ranked_move *move, int score)
{
    move->score = score;
    move->count = 1;
}

/* Sorts by score, and keeps the order of equal moves. */
static void sort_ranking(struct ranking *ranking)
{
    struct ranked_move *moves = ranking->moves;
    for (size_t i = 1; i < ranking->move_count; i++) {
        const struct ranked_move move = moves[i];
        size_t to = i;
        for (; to && moves[to - 1].score < move.score; to--)
            moves[to] = moves[to - 1];
        moves[to] = move;
    }
}

static void find_quickest_wins(struct analysis *solver, struct ranking *ranking)
{
    struct ranked_move *moves = ranking->moves;
    unsigned most = ALWAYS_TRIED;
    for (size_t i = 0; i < ranking->wanted && moves[i].score > MOST_ESTIMATE; i++)
        most = score_actions(moves[i].score) > most ? score_actions(moves[i].score) : most;
    for (unsigned actions = 1; actions <= most && actions <= DEEPEST_SEARCH; actions++) {
        size_t found = 0;
        for (size_t i = 0; i < ranking->move_count && found < ranking->wanted; i++) {
            if (moves[i].score < win_score(actions) && moves[i].score >= -MOST_ESTIMATE &&
                analysis_wins_with(solver, moves[i].line[0], actions))
                set_score(&moves[i], win_score(actions));
            found += moves[i].score >= win_score(actions);
        }
        sort_ranking(ranking);
    }
}

/* Checks whether each ranked losing move loses sooner than the search found. If it does, the
 * ranking is sorted again, and the move that takes its place is checked. */
static void find_longest_defences(struct analysis *solver, struct ranking *ranking)
{
    solver->attacker = other_side(ranking->state->turn);
    for (size_t i = 0; i < ranking->wanted;) {
        struct ranked_move *move = &ranking->moves[i];
        const unsigned most = move->score < -MOST_ESTIMATE ? score_actions(move->score) - 1 : 0;
        const unsigned fastest =
            analysis_fastest_with(solver, move->line[0], most < DEEPEST_SEARCH ? most : 0);
        if (fastest == NEVER) {
            i++;
            continue;
        }
        set_score(move, 1 - win_score(fastest));
        sort_ranking(ranking);
    }
}

/* Replaces a proved move's line by the solver's, since the search's line stops before the win. */
static void complete_line(struct analysis *solver, struct ranked_move *move)
{
    const gk_side mover = move_side(move->line[0]);
    solver->attacker = move->score > 0 ? mover : other_side(mover);
    if (score_actions(move->score) > DEEPEST_SEARCH)
        return;
    const struct winning_line line =
        analysis_line(solver, move->line[0], score_actions(move->score));
    if (line.count && (!solver->stopped || line.count > move->count)) {
        memcpy(move->line, line.at, line.count * sizeof *line.at);
        move->count = line.count;
    }
}

gk_status engine_prove(gk_engine *engine, const gk_board *board)
{
    struct analysis *solver = &engine->solver;
    struct ranking *ranking = &engine->ranking;
    /* The solver cannot be stopped, so its nodes are bounded even if the search's are not. */
    const uint64_t usual = board->line.game->search->usual_nodes;
    const uint64_t nodes = ranking->most_nodes < usual ? ranking->most_nodes : usual;
    /* The moves that were not ranked are no better than the last that was. */
    const int last = ranking->moves[ranking->wanted - 1].score;
    for (size_t i = ranking->wanted; i < ranking->move_count; i++)
        set_score(&ranking->moves[i], last < -MOST_ESTIMATE ? last : -MOST_ESTIMATE);

    if (analysis_begin(solver, board, nodes, TABLE_BYTES) != GK_OK)
        return GK_ERROR_MEMORY;
    find_quickest_wins(solver, ranking);
    find_longest_defences(solver, ranking);
    /* If the solver has run out of nodes, it gets a new budget for completing the lines. */
    if (solver->failed ||
        (solver->stopped && analysis_begin(solver, board, nodes / 2 + 1, TABLE_BYTES) != GK_OK))
        return GK_ERROR_MEMORY;
    for (size_t i = 0; i < ranking->wanted; i++)
        if (score_is_proved(ranking->moves[i].score))
            complete_line(solver, &ranking->moves[i]);
    return solver->failed ? GK_ERROR_MEMORY : GK_OK;
}
