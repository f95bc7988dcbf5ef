/* Principal variation search with a table, null moves, late move reductions and futility pruning.
 * A threat to leave the board is treated as check is in chess, and the solver's outlook settles
 * every win in one or two actions exactly. Margins are in hundredths of log-odds. */
#include "games/gounki/engine/plan_order.h"

#include "base/map.h"

#include <stdlib.h>

enum { NODES_BETWEEN_CHECKS = 1024 };

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static int larger(int a, int b)
{
    return a > b ? a : b;
}

/* ---- Positions ---- */

uint64_t sets_key(const struct sets *sets)
{
    const uint64_t handicap = sets->waits[ATTACKER] | (unsigned)sets->waits[DEFENDER] << 8 |
                              (unsigned)sets->limited[ATTACKER] << 16 |
                              (unsigned)sets->limited[DEFENDER] << 17;
    return hash_mix(hash_mix(sets->stacks[ATTACKER]) + sets->circles.twos) ^
           hash_mix(hash_mix(~sets->height.ones) + sets->height.twos) * 3 ^
           hash_mix(hash_mix(sets->circles.ones) + handicap) * 5;
}

struct sets sets_after(const struct engine_memory *memory, const struct sets *sets, plan_index plan)
{
    struct sets next;
    if (plan)
        play_plan(sets, ATTACKER, &memory->all.plans[plan], &next);
    else
        skip_turn(sets, ATTACKER, &next);
    return turned_over(&next);
}

size_t list_plans(const struct engine_memory *memory, const struct sets *sets,
                  const struct targets *targets, plan_index *plans)
{
    const struct plan *found[MOST_CHOICES + 1], **end = found;
    for (cell_set left = sets->stacks[ATTACKER]; left; left &= left - 1)
        end = list_stack(&memory->all, sets, ATTACKER, first_cell(left), targets, end);
    for (const struct plan **plan = found; plan < end; plan++)
        *plans++ = (plan_index)((*plan)->code >> SEARCH_MOVE_BITS);
    return (size_t)(end - found);
}

static void play_to_next_ply(struct engine_memory *memory, int ply, plan_index index)
{
    struct search_ply *here = &memory->plies[ply], *next = here + 1;
    const struct plan *plan = &memory->all.plans[index];
    const unsigned taken = pieces_taken(&here->position.sets, plan);
    next->position.sets = sets_after(memory, &here->position.sets, index);
    next->position.pieces[ATTACKER] = (uint8_t)(here->position.pieces[DEFENDER] - taken);
    next->position.pieces[DEFENDER] = here->position.pieces[ATTACKER];
    next->arrival = index;
    const bool sideways = index && !taken && last_cell(plan) / FILES == plan->origin / FILES;
    next->reversible = sideways ? here->reversible + 1 : 0;
}

/* Updates the network's sums for a new ply, and evaluates the position unless the opponent
 * threatens to leave the board. */
static void evaluate(struct engine_memory *memory, int ply, bool threatened)
{
    struct search_ply *here = &memory->plies[ply];
    const struct plan *plan = &memory->all.plans[here->arrival];
    if (ply)
        network_follow(memory->weights, &here[-1].position.sets, &here->position.sets,
                       here->arrival ? plan_lands(plan) | (cell_set)1 << plan->origin : 0,
                       &here[-1].sums, &here->sums);
    position_find_reach(&here->position);
    here->standing =
        threatened ? SCORE_NONE : network_score(memory->weights, &here->position, &here->sums);
}

/* Counts a node and checks the limits. Gives the exact score if the side to move wins in one or two
 * actions, and otherwise SCORE_NONE. */
static int visit(struct engine_memory *memory, int ply)
{
    struct ranking *ranking = memory->ranking;
    const struct sets *sets = &memory->plies[ply].position.sets;
    memory->plies[ply].best.count = 0;
    if (UNLIKELY(++ranking->nodes >= memory->next_check) && ranking->depth) {
        const uint64_t next = ranking->nodes + NODES_BETWEEN_CHECKS;
        memory->stopped |= ranking->nodes >= ranking->most_nodes ||
                           (ranking->must_stop && ranking->must_stop(ranking->user));
        memory->next_check = next < ranking->most_nodes ? next : ranking->most_nodes;
    }
    if (outlook_of_attack(&memory->all, sets, 2, &ranking->nodes) != OUTLOOK_WIN)
        return SCORE_NONE;
    return SCORE_WIN - ply - (wins_at_once(&memory->all, sets, ATTACKER) ? 0 : 2);
}

static bool is_repetition(const struct engine_memory *memory, int ply)
{
    const uint64_t *key = &memory->keys[MOST_HISTORY + ply];
    for (int back = 2; back <= (int)memory->plies[ply].reversible; back += 2)
        if (key[-back] == *key)
            return true;
    return false;
}

/* ---- The table ---- */

/* A win is stored by its distance from the position, and not from the root. */
static int shift_win_distance(int score, int plies)
{
    return score > MOST_ESTIMATE ? score + plies : score < -MOST_ESTIMATE ? score - plies : score;
}

/* Gives the key's entry if the table has it, and otherwise the older or shallower of the two
 * entries that it may replace. */
static struct table_entry *entry_for(struct engine_memory *memory, uint64_t key)
{
    struct table_entry *pair = &memory->table[key & (memory->table_size - 2)];
    if (pair[0].key == key || pair[1].key == key)
        return pair + (pair[0].key != key);
    return pair + ((pair[1].age == memory->age) * 8 + pair[1].depth <
                   (pair[0].age == memory->age) * 8 + pair[0].depth);
}

plan_index alpha_beta_remembered_plan(struct engine_memory *memory, const struct sets *sets)
{
    const uint64_t key = sets_key(sets);
    const struct table_entry *entry = entry_for(memory, key);
    return entry->key == key ? entry->plan : 0;
}

/* ---- The search ---- */

static void set_line(struct plan_line *line, plan_index first, const struct plan_line *rest)
{
    line->plans[0] = first;
    memcpy(line->plans + 1, rest->plans, rest->count * sizeof *rest->plans);
    line->count = rest->count + 1;
}

/* Follows captures and answers to threats until the position is quiet. */
static int search_quiet(struct engine_memory *memory, int ply, int alpha, int beta)
{
    struct search_ply *here = &memory->plies[ply];
    const struct sets *sets = &here->position.sets;
    int best = visit(memory, ply);
    if (best != SCORE_NONE)
        return best;
    struct targets targets = ANY_TARGET;
    const bool threatened =
        ply < DEEPEST_PLY - 1 && can_exit(&memory->all, sets, DEFENDER, &targets);
    evaluate(memory, ply, threatened);
    best = threatened ? -(SCORE_WIN - ply - 1) : here->standing;
    if (best >= beta || ply >= DEEPEST_PLY - 1 || sets->waits[ATTACKER])
        return best;
    if (!threatened) {
        /* A stack takes a shorter one only where it cannot be taken back. */
        const cell_set capturable = sets->stacks[DEFENDER] & here->position.reach[ATTACKER];
        const cell_set unguarded = capturable & ~here->position.reach[DEFENDER];
        if (!capturable)
            return best;
        targets = (struct targets){{0, capturable, unguarded | (capturable & sets->height.twos),
                                    unguarded | (capturable & triples(sets))},
                                   0};
    }
    struct choices choices;
    choices.count = list_plans(memory, sets, &targets, choices.plans);
    rank_choices(memory, ply, 0, &choices);
    for (size_t i = 0; i < choices.count && best < beta && !memory->stopped; i++) {
        if (i >= 3 && best >= -MOST_ESTIMATE)
            break;
        select_choice(&choices, i);
        play_to_next_ply(memory, ply, choices.plans[i]);
        best = larger(best, -search_quiet(memory, ply + 1, -beta, -larger(alpha, best)));
    }
    return best;
}

static int search(struct engine_memory *memory, int ply, int depth, int alpha, int beta);

/* A score of at least `beta` if the position seems too good to need a search; else SCORE_NONE. */
static int prune_position(struct engine_memory *memory, int ply, int depth, int beta)
{
    const struct search_ply *here = &memory->plies[ply];
    const struct sets *sets = &here->position.sets;
    if (here->standing < beta || beta < -MOST_ESTIMATE)
        return SCORE_NONE;
    if (depth <= 6 && here->standing - 35 * depth >= beta)
        return (here->standing + beta) / 2;
    /* With few stacks, having to move is often what loses. */
    if (depth < 2 || !here->arrival || !has_more_than(sets->stacks[ATTACKER], 3))
        return SCORE_NONE;
    play_to_next_ply(memory, ply, 0);
    const int score = -search(memory, ply + 1, depth - 4 - depth / 4, -beta, 1 - beta);
    return score < beta ? SCORE_NONE : score > MOST_ESTIMATE ? beta : score;
}

/* The number of plies by which to reduce the search of a quiet plan that comes late in the order.
 * It grows as log(depth) * log(tried). */
static int reduction_of(int depth, size_t tried, int rank, bool principal)
{
    static const uint8_t logs[] = {0,  0,  11, 18, 22, 26, 29, 31, 33, 35, 37,
                                   38, 40, 41, 42, 43, 44, 45, 46, 47, 48}; /* 16 ln(n) */
    const int last = COUNT_OF(logs) - 1;
    const int plain = logs[smaller(depth, last)] * logs[smaller((int)tried + 1, last)];
    const int promise = rank >= RANK_SECOND_KILLER ? 1 : rank / 6000;
    return smaller(depth - 2, (plain + 750) / 500 - promise - principal);
}

/* Searches a plan other than the first, which has just been played. It uses a null window and a
 * reduced depth, and searches again in full only if the plan beats `alpha`. */
static int search_later_plan(struct engine_memory *memory, int ply, int depth, int reduction,
                             int alpha, int beta)
{
    int score = -search(memory, ply, depth - larger(reduction, 0), -alpha - 1, -alpha);
    if (score > alpha && reduction > 0)
        score = -search(memory, ply, depth, -alpha - 1, -alpha);
    return score > alpha && score < beta ? -search(memory, ply, depth, -beta, -alpha) : score;
}

/* Gives the best score among the choices, and leaves its line in the ply if that beats `alpha`. */
static int search_choices(struct engine_memory *memory, int ply, int depth, int alpha, int beta,
                          struct choices *choices)
{
    struct search_ply *here = &memory->plies[ply];
    const bool threatened = here->standing == SCORE_NONE, principal = beta - alpha > 1;
    const bool improving = ply < 2 || here->standing > here[-2].standing;
    const size_t most_quiet = (size_t)((4 + depth * depth) * (2 + improving) / 2);
    plan_index quiet[MOST_CHOICES];
    size_t quiet_count = 0;
    int best = -(SCORE_WIN - ply - 1);
    for (size_t i = 0; i < choices->count; i++) {
        select_choice(choices, i);
        const plan_index index = choices->plans[i];
        const struct plan *plan = &memory->all.plans[index];
        const bool takes = pieces_taken(&here->position.sets, plan);
        const bool is_late = !threatened && choices->ranks[i] <= RANK_FIRST_KILLER;
        if (is_late && best >= -MOST_ESTIMATE &&
            (quiet_count >= most_quiet ||
             (depth <= 5 && here->standing + 60 + 40 * depth <= alpha)))
            break;
        play_to_next_ply(memory, ply, index);
        const int next_depth = depth - 1 + (threatened && choices->count <= 2);
        const int reduction = is_late ? reduction_of(depth, i, choices->ranks[i], principal) : 0;
        const int score = i ? search_later_plan(memory, ply + 1, next_depth, reduction, alpha, beta)
                            : -search(memory, ply + 1, next_depth, -beta, -alpha);
        if (memory->stopped)
            break;
        best = larger(best, score);
        if (score > alpha) {
            alpha = score;
            set_line(&here->best, index, &here[1].best);
        }
        if (score >= beta) {
            if (!takes)
                reward_plan(memory, ply, depth, index, quiet, quiet_count);
            break;
        }
        if (!takes)
            quiet[quiet_count++] = index;
    }
    return best;
}

static int search(struct engine_memory *memory, int ply, int depth, int alpha, int beta)
{
    struct search_ply *here = &memory->plies[ply];
    const struct sets *sets = &here->position.sets;
    const bool principal = beta - alpha > 1;
    if (ply >= DEEPEST_PLY - 1 || (depth <= 0 && here->reversible < 2))
        return search_quiet(memory, ply, alpha, beta);
    const uint64_t key = memory->keys[MOST_HISTORY + ply] = sets_key(sets);
    __builtin_prefetch(&memory->table[key & (memory->table_size - 2)]);
    here->best.count = 0;
    if (is_repetition(memory, ply))
        return 0;
    if (depth <= 0)
        return search_quiet(memory, ply, alpha, beta);
    int score = visit(memory, ply);
    if (score != SCORE_NONE)
        return score;
    if (alpha >= SCORE_WIN - ply - 4)
        return alpha; /* a win in three would be no better */

    struct table_entry *entry = entry_for(memory, key);
    const struct table_entry known = entry->key == key ? *entry : (struct table_entry){0};
    score = shift_win_distance(known.score, -ply);
    if (!principal && known.bound & (score >= beta ? BOUND_LOWER : BOUND_UPPER) &&
        (known.depth >= depth || (score >= beta ? score : -score) > MOST_ESTIMATE))
        return score;

    struct targets targets = ANY_TARGET;
    evaluate(memory, ply, can_exit(&memory->all, sets, DEFENDER, &targets));
    if (!principal && (score = prune_position(memory, ply, depth, beta)) != SCORE_NONE)
        return score;
    depth -= depth >= 4 && !known.plan;

    struct choices choices;
    if (must_skip(&memory->all, sets, ATTACKER)) {
        choices.plans[0] = 0;
        choices.count = 1;
    } else {
        choices.count = list_plans(memory, sets, &targets, choices.plans);
    }
    rank_choices(memory, ply, known.plan, &choices);
    score = search_choices(memory, ply, depth, alpha, beta, &choices);
    if (!memory->stopped)
        *entry_for(memory, key) =
            (struct table_entry){key,
                                 (int16_t)shift_win_distance(score, ply),
                                 here->best.count ? here->best.plans[0] : known.plan,
                                 (uint8_t)depth,
                                 score >= beta   ? BOUND_LOWER
                                 : score > alpha ? BOUND_EXACT
                                                 : BOUND_UPPER,
                                 memory->age};
    return score;
}

/* ---- The root ---- */

void alpha_beta_begin(struct engine_memory *memory, const struct sets *sets, gk_side side,
                      struct ranking *ranking)
{
    struct search_ply *root = memory->plies;
    root->position = position_of_sets(sets);
    root->arrival = 0;
    root->reversible = 0;
    network_start(memory->weights, sets, &root->sums);
    evaluate(memory, 0, false);
    memory->keys[MOST_HISTORY] = sets_key(sets);
    memory->ranking = ranking;
    memory->next_check = ranking->nodes = ranking->depth = 0;
    memory->stopped = false;
    memory->root_side = side;
    memory->root_count = 0;
}

int alpha_beta_quiet_score(struct engine_memory *memory)
{
    return search_quiet(memory, 0, -SCORE_WIN, SCORE_WIN);
}

static void move_up(struct plan_line *lines, size_t from, size_t to)
{
    const struct plan_line line = lines[from];
    memmove(lines + to + 1, lines + to, (from - to) * sizeof line);
    lines[to] = line;
}

/* Searches the root moves from the index `first` on. Each move that beats `alpha` is moved to that
 * index. */
static int search_root(struct engine_memory *memory, size_t first, int depth, int alpha, int beta)
{
    const int earlier_score = memory->root[first].score;
    int best = SCORE_NONE;
    for (size_t i = first; i < memory->root_count && best < beta; i++) {
        struct plan_line *line = &memory->root[i];
        const struct plan *plan = &memory->all.plans[line->plans[0]];
        const bool takes = pieces_taken(&memory->plies[0].position.sets, plan);
        const int reduction = takes ? 0 : reduction_of(depth, i - first, 0, true);
        play_to_next_ply(memory, 0, line->plans[0]);
        const int score = i > first
                              ? search_later_plan(memory, 1, depth - 1, reduction, alpha, beta)
                              : -search(memory, 1, depth - 1, -beta, -alpha);
        if (memory->stopped) {
            /* The moves searched so far may all lose while a later move does not, so their loss is
             * not reported as proved. */
            if (earlier_score < -MOST_ESTIMATE && best < -MOST_ESTIMATE) {
                memory->root[first].score = earlier_score;
            } else if (best != SCORE_NONE && best < -MOST_ESTIMATE) {
                *line = (struct plan_line){earlier_score, 1, {line->plans[0]}};
                move_up(memory->root, i, first);
            }
            break;
        }
        best = larger(best, score);
        if (score > alpha) {
            line->score = alpha = score;
            set_line(line, line->plans[0], &memory->plies[1].best);
            move_up(memory->root, i, first);
        }
    }
    return best;
}

/* Starts with a narrow window round the last score, and widens it until the score lies inside. */
static void find_next_best(struct engine_memory *memory, size_t place, int depth)
{
    int score = memory->root[place].score;
    for (int width = 30;; width *= 3) {
        const bool narrow = depth > 3 && abs(score) + width < MOST_ESTIMATE && width < 1000;
        const int alpha = narrow ? score - width : SCORE_NONE;
        const int beta = narrow ? score + width : -SCORE_NONE;
        score = search_root(memory, place, depth, alpha, beta);
        if (memory->stopped || (score > alpha && score < beta))
            return;
    }
}

bool alpha_beta_deepen(struct engine_memory *memory, size_t wanted)
{
    struct plan_line *lines = memory->root, before[MOST_CHOICES];
    const size_t count = wanted < memory->root_count ? wanted : memory->root_count;
    if (count > 1)
        memcpy(before, lines, memory->root_count * sizeof *lines);
    for (size_t place = 0; place < count && !memory->stopped; place++) {
        find_next_best(memory, place, (int)memory->ranking->depth + 1);
        size_t to = place;
        while (to && lines[to - 1].score < lines[place].score)
            to--;
        move_up(lines, place, to);
    }
    /* Scores from two depths cannot be ranked together. */
    if (memory->stopped && count > 1)
        memcpy(lines, before, memory->root_count * sizeof *lines);
    memory->ranking->depth += !memory->stopped;
    return !memory->stopped;
}
