/* Checks a puzzle's claim of a win: first in its position, and then at each move of its
 * solution. */
#include "base/chars.h"
#include "solve/claim.h"
#include "solve/solver.h"

#include <inttypes.h>

enum { GLYPH_MISTAKE = 2, GLYPH_BLUNDER = 4, MOST_OTHERS_NAMED = 8 };

struct proof {
    gk_record *record;
    struct analysis *analysis;
    gk_severity gravest;
    unsigned win_in;
    const char *winner;
    struct span place;      /* of the claim */
    const struct item *key; /* the first move of the record's solution, or NULL */
    bool is_exact;          /* the fastest win is the one that is claimed */
    bool has_weak_defence;
    gk_text message, hint;
};

/* Reports the proof's message and hint at a move, or at the claim if `item` is NULL. Once the
 * search has run out of nodes, only CODE_UNPROVED is reported. The board must be at the position
 * before the move. */
static void report(struct proof *proof, enum code code, const struct item *item)
{
    gk_record *record = proof->record;
    const gk_severity own = code_severity(code);
    struct finding *finding =
        proof->analysis->stopped && code != CODE_UNPROVED
            ? NULL
            : record_report_as(record, code, own < proof->gravest ? own : proof->gravest,
                               item ? item_span(item) : proof->place, "%s",
                               text_string(&proof->message));
    if (finding)
        finding->stage = STAGE_PROVING;
    if (proof->hint.size)
        finding_hint(record, finding, "%s", text_string(&proof->hint));
    if (finding && code != CODE_UNPROVED) {
        gk_text position = {0};
        record->failed |= gk_board_position(proof->analysis->board, &position) != GK_OK;
        finding->position = record_keep_text(record, &position);
        text_release(&position);
        finding->shown.ply = item ? item->ply : 0;
    }
    record->failed |= proof->message.failed || proof->hint.failed;
    gk_text_clear(&proof->message);
    gk_text_clear(&proof->hint);
}

static void put_move(struct proof *proof, gk_move move, gk_text *out)
{
    analysis_put_line(proof->analysis, &move, 1, NULL, out);
}

static void put_best_line(struct proof *proof, gk_move first, unsigned depth, gk_text *out)
{
    const struct winning_line line = analysis_line(proof->analysis, first, depth);
    analysis_put_line(proof->analysis, line.at, line.count, NULL, out);
}

/* Says why the attacker's move does not win within `depth`. */
static void put_refutation(struct proof *proof, gk_move move, unsigned depth)
{
    struct analysis *analysis = proof->analysis;
    gk_move line[2] = {move, 0};
    if (depth > 1 && analysis_play(analysis, move)) {
        line[1] = analysis_escape(analysis, depth - 1);
        analysis_undo(analysis, 1);
    }
    text_put(&proof->message, line[1] ? "after " : "");
    analysis_put_line(analysis, line, line[1] ? 2 : 1, NULL, &proof->message);
    if (line[1])
        text_format(&proof->message, " there is no win in %u more", depth - 1);
    else
        text_put(&proof->message, " does not end the game");
}

/* If two or more actions win within `depth`, reports them. */
static void report_other_ways(struct proof *proof, enum code code, const struct item *item,
                              unsigned depth)
{
    struct action_list ways;
    analysis_keys(proof->analysis, depth, SIZE_MAX, &ways);
    if (ways.count < 2)
        return;
    const gk_move meant = item ? item->move : ways.at[0];
    const gk_move other = ways.at[ways.at[0] == meant];
    text_put(&proof->message, code == CODE_COOK ? "another first action wins as fast: "
                                                : "another action wins as fast here: ");
    put_best_line(proof, other, analysis_fastest_with(proof->analysis, other, depth),
                  &proof->message);
    text_format(&proof->hint, "%zu actions win in %u here:", ways.count, depth);
    for (size_t i = 0; i < ways.count && i < MOST_OTHERS_NAMED; i++) {
        text_char(&proof->hint, ' ');
        gk_board_spell(proof->analysis->board, ways.at[i], NULL, &proof->hint);
    }
    text_put(&proof->hint, ways.count > MOST_OTHERS_NAMED ? " and others" : "");
    report(proof, code, item);
}

/* Checks the claim in the starting position, and tells whether the attacker has a win there. */
static bool check_position(struct proof *proof)
{
    const unsigned fastest = analysis_fastest(proof->analysis, proof->win_in);
    proof->is_exact = fastest == proof->win_in;
    if (proof->is_exact) {
        report_other_ways(proof, CODE_COOK, proof->key, fastest);
    } else if (fastest == NEVER) {
        text_format(&proof->message, "%s has no forced win in %u: ", proof->winner, proof->win_in);
        if (proof->key)
            put_refutation(proof, proof->key->move, proof->win_in);
        else
            text_put(&proof->message, "every first action fails");
        report(proof, CODE_NO_SOLUTION, NULL);
    } else {
        text_format(&proof->message, "%s wins in %u, and not only in %u: ", proof->winner, fastest,
                    proof->win_in);
        put_best_line(proof, 0, fastest, &proof->message);
        report(proof, CODE_SHORT_SOLUTION, NULL);
    }
    return fastest != NEVER;
}

/* Tells whether the win still stands after this move of the attacker. */
static bool check_attack(struct proof *proof, const struct item *item, unsigned left)
{
    struct analysis *analysis = proof->analysis;
    const unsigned takes = analysis_fastest_with(analysis, item->move, left);
    if (takes == NEVER) {
        put_move(proof, item->move, &proof->message);
        text_put(&proof->message, " no longer forces the win: ");
        put_refutation(proof, item->move, left);
        text_format(&proof->hint, "%s wins with ", proof->winner);
        put_best_line(proof, 0, analysis_fastest(analysis, left), &proof->hint);
        report(proof, CODE_WRONG_SOLUTION, item);
    } else if (!item->depth && item != proof->key && takes > 1 && proof->is_exact) {
        report_other_ways(proof, CODE_DUAL, item, takes);
    }
    return takes != NEVER;
}

static void check_defence(struct proof *proof, const struct item *item, unsigned left)
{
    struct analysis *analysis = proof->analysis;
    const bool is_full_length = proof->record->plies + 1 >= 2 * proof->win_in;
    if (item->depth || !proof->is_exact || proof->has_weak_defence || is_full_length)
        return;
    const unsigned holds = analysis_fastest_with(analysis, item->move, left);
    const unsigned longest = analysis_fastest(analysis, left);
    if (holds >= longest)
        return;
    proof->has_weak_defence = true;
    put_move(proof, item->move, &proof->message);
    text_format(&proof->message, " loses in %u, and the best defence in %u: ", holds, longest);
    put_best_line(proof, 0, longest, &proof->message);
    report(proof, CODE_WEAK_DEFENCE, item);
}

/* Whether this move of the attacker is a try, which is shown because it fails. A try is the first
 * move of a variation, or a later move in one that is marked ? or ??. */
static bool is_try(const gk_record *record, size_t index, bool opens_line)
{
    const struct item *item = &record->items[index];
    const struct item *const end = record->items + record->item_count;
    if (!item->depth || opens_line)
        return item->depth > 0;
    while (++item < end && (item->kind == GK_ITEM_GLYPH || item->kind == GK_ITEM_COMMENT))
        if (item->kind == GK_ITEM_GLYPH &&
            (item->glyph == GLYPH_MISTAKE || item->glyph == GLYPH_BLUNDER))
            return true;
    return false;
}

static void check_moves(struct proof *proof)
{
    struct analysis *analysis = proof->analysis;
    const gk_record *record = proof->record;
    bool stands[VARIATION_LIMIT + 1] = {true}; /* whether the win stands, on each open line */
    size_t depth = 0;
    bool opens_line = false;
    for (size_t i = 0; i < record->item_count && !analysis->stopped; i++) {
        const struct item *item = &record->items[i];
        if (item->kind == GK_ITEM_OPEN) {
            stands[depth + 1] = stands[depth];
            depth++;
            opens_line = true;
        } else if (item->kind == GK_ITEM_CLOSE) {
            depth--;
            opens_line = false;
        } else if (item->kind == GK_ITEM_COMMENT && item->flags & ITEM_PLAYED) {
            /* A later change of the position ends the solution. */
            stands[depth] &= !item->ply && !depth;
        } else if (item->kind == GK_ITEM_MOVE && stands[depth]) {
            const unsigned left = proof->win_in - item->ply / 2;
            analysis_check_memory(
                analysis,
                gk_board_seek_item(analysis->board, item->link ? item->link - 1 : GK_START));
            if (move_side(item->move) != analysis->attacker)
                check_defence(proof, item, left);
            else
                stands[depth] = !is_try(record, i, opens_line) && check_attack(proof, item, left);
            opens_line = false;
        }
    }
}

/* If the claim cannot be checked at all, puts the reason into the proof's message. */
static void find_obstacle(struct proof *proof, const struct claim *claim, const gk_board *board)
{
    gk_text *why = &proof->message;
    const gk_side turn = gk_board_turn(board);
    const gk_side named = claim->side != GK_NOBODY ? claim->side
                          : proof->key             ? move_side(proof->key->move)
                                                   : turn;
    if (solver_accepts(proof->record->game, why) != GK_OK)
        return;
    if (!claim->win_in)
        text_format(why, "the stipulation '%.*s' is not understood; write it as 'win in 3'",
                    QUOTED_STRING(claim->stipulation->value));
    else if (claim->win_in > DEEPEST_SEARCH)
        text_format(why, "the solver goes no deeper than a win in %d", DEEPEST_SEARCH);
    else if (gk_board_winner(board) != GK_NOBODY)
        text_put(why, "the game is over before the puzzle starts");
    else if (named != turn || (proof->key && move_side(proof->key->move) != turn))
        text_format(why, "the claim is for %s, but %s is to move", side_name(other_side(turn)),
                    side_name(turn));
}

static gk_status prove(gk_solver *solver, struct proof *proof, const struct claim *claim,
                       const gk_board *board)
{
    find_obstacle(proof, claim, board);
    if (proof->message.size || proof->message.failed) {
        report(proof, CODE_UNPROVED, NULL);
        return GK_OK;
    }
    const gk_status status = solver_begin(solver, board, NULL);
    if (status != GK_OK)
        return status;
    proof->winner = side_name(gk_board_turn(board));
    if (check_position(proof))
        check_moves(proof);
    if (proof->analysis->stopped) {
        text_format(&proof->message,
                    "the search ran out of its %" PRIu64 " nodes before the win in %u was fully "
                    "checked",
                    proof->analysis->search.most_nodes, proof->win_in);
        text_put(&proof->hint, "gounki-check --prove --nodes N allows more");
        report(proof, CODE_UNPROVED, NULL);
    }
    return solver_end(solver);
}

static void forget_earlier_proof(gk_record *record)
{
    size_t kept = 0;
    for (size_t i = 0; i < record->finding_count; i++)
        if (record->findings[i].stage != STAGE_PROVING)
            record->findings[kept++] = record->findings[i];
    record->finding_count = kept;
}

gk_status gk_solver_prove(gk_solver *solver, gk_record *record, gk_severity gravest)
{
    if (gk_record_errors(record) || !record->started)
        return GK_OK;
    const struct claim claim = claim_of(record);
    if (!claim.win_in && !claim.stipulation)
        return GK_OK;
    const struct entry *const entry =
        claim.stipulation ? claim.stipulation : record_entry(record, KEY_POSITION);
    struct proof proof = {record, &solver->analysis, gravest, claim.win_in,
                          .place = entry->value_span};
    if (record->plies)
        proof.key = &record->items[record_next_move(record, 0)];
    forget_earlier_proof(record);
    gk_board *board;
    gk_status status = gk_board_new(record, &board);
    if (status == GK_OK && (status = gk_board_seek_ply(board, 0)) == GK_OK)
        status = prove(solver, &proof, &claim, board);
    gk_board_free(board);
    text_release(&proof.message);
    text_release(&proof.hint);
    record_locate(record);
    return record->failed ? GK_ERROR_MEMORY : status;
}
