/* Merges the main lines of games into one tree for each starting position. An input record that is
 * itself such a tree is recognised by its title and comments, and counts as the games that it was
 * made from. */
#include "base/chars.h"
#include "base/map.h"
#include "compare/symmetry.h"
#include "edit/derived.h"
#include "replay/line.h"
#include "rules/point.h"
#include "settings/option.h"
#include "stats/opening_tree.h"
#include "stats/tournament.h"

#include <inttypes.h>
#include <stdlib.h>

#define TREE_TITLE "Opening tree"

/* With its number and its comment, no move takes more than 100 bytes of a record. */
enum { MOST_MOVES = 160000 };

/* The header of a tree. Its name in the map of starts is these values, each with a NUL. */
static const enum key start_keys[] = {KEY_GAME, KEY_SIZE, KEY_HANDICAP, KEY_POSITION};

struct gk_openings {
    size_t plies;
    bool symmetric;
    gk_tournament *games; /* it tells which records are of one game */
    struct map starts;
    struct opening_tree *trees; /* by start */
    size_t tree_capacity;
    struct line line;
    gk_text text;
};

gk_openings *gk_openings_new(size_t plies)
{
    gk_openings *openings = calloc(1, sizeof *openings);
    if (!openings || !(openings->games = gk_tournament_new())) {
        free(openings);
        return NULL;
    }
    openings->plies = plies;
    openings->games->is_one_event = false;
    return openings;
}

gk_status gk_openings_set(gk_openings *openings, const char *option, const char *value,
                          gk_text *why)
{
    return same(option, "symmetric")      ? option_switch(value, &openings->symmetric, why)
           : same(option, "every-record") ? gk_tournament_set(openings->games, option, value, why)
                                          : option_unknown(option, why);
}

void gk_openings_free(gk_openings *openings)
{
    if (!openings)
        return;
    for (size_t i = 0; i < openings->starts.count; i++)
        opening_tree_release(&openings->trees[i]);
    map_release(&openings->starts);
    free(openings->trees);
    gk_tournament_free(openings->games);
    line_release(&openings->line);
    text_release(&openings->text);
    free(openings);
}

static void put_results(const struct result_counts *results, gk_text *out)
{
    const uint64_t *const counts = results->outcomes;
    double score;
    text_format(out, "%" PRIu64 " game%s: +%" PRIu64 " =%" PRIu64 " -%" PRIu64, results->games,
                results->games == 1 ? "" : "s", counts[OUTCOME_WHITE], counts[OUTCOME_DRAW],
                counts[OUTCOME_BLACK]);
    if (!white_score(results, &score))
        return;
    text_put(out, ", ");
    text_decimal(out, score, 1);
    text_char(out, '%');
}

/* Reads what put_results() wrote, if the node's first comment is that. */
static bool read_results(const gk_tree *tree, size_t node, struct result_counts *results)
{
    static const char *const after[] = {" game", " =", " -", ""};
    uint32_t counts[COUNT_OF(after)];
    const gk_note *note = gk_tree_note(tree, gk_tree_node(tree, node)->note);
    while (note && note->kind == GK_ITEM_GLYPH)
        note = gk_tree_note(tree, note->next);
    const char *at = note ? note->text : "";
    for (size_t i = 0; i < COUNT_OF(after); i++) {
        const char *const end = scan_number(at, &counts[i]);
        if (end == at || !starts_with(end, after[i]))
            return false;
        at = end + strlen(after[i]);
        at += i ? 0 : strspn(at, "s: +");
    }
    *results = (struct result_counts){
        counts[0],
        {[OUTCOME_WHITE] = counts[1], [OUTCOME_DRAW] = counts[2], [OUTCOME_BLACK] = counts[3]}};
    return true;
}

static bool start_line(gk_openings *openings, const struct game *game, const char *const *values)
{
    return line_start(&openings->line, game, values, &(enum key){0}, NULL) != CODE_MEMORY;
}

/* Puts a name for the record's starting position in `openings->text`, and sets `openings->line` to
 * that position. */
static bool name_start(gk_openings *openings, const gk_record *record)
{
    const struct game *game = record->game;
    const char *values[KEY_OTHER] = {[KEY_GAME] = game->name};
    const char *const handicap = record_value(record, KEY_HANDICAP);
    gk_text *name = &openings->text, position = {0}, size = {0};
    if (!main_line_start(&openings->line, record, 0))
        return false;
    const struct state *state = openings->line.state;
    game->position(state, &position);
    text_format(&size, state->columns == state->rows ? "%d" : "%d:%d", state->columns, state->rows);
    values[KEY_SIZE] = game->point_moves ? text_string(&size) : NULL;
    if (game->judges_handicap && handicap && !same(handicap, "0") && !same_word(handicap, "none"))
        values[KEY_HANDICAP] = handicap;
    /* The position is named only if the other keys do not lead to it. */
    bool fine = start_line(openings, game, values);
    gk_text_clear(name);
    if (fine)
        game->position(openings->line.state, name);
    if (fine && !same(text_string(name), text_string(&position))) {
        values[KEY_POSITION] = text_string(&position);
        fine = start_line(openings, game, values);
    }
    text_cut(name, 0);
    for (size_t i = 0; i < COUNT_OF(start_keys); i++) {
        text_put(name, values[start_keys[i]] ? values[start_keys[i]] : "");
        text_char(name, '\0');
    }
    fine &= !text_release(&position);
    fine &= !text_release(&size);
    return fine && !name->failed;
}

/* The tree for the start that was named last, or NULL if memory ran out. */
static struct opening_tree *find_tree(gk_openings *openings)
{
    const gk_text *name = &openings->text;
    const size_t found = map_find(&openings->starts, name->data, name->size),
                 count = openings->starts.count;
    if (found != MAP_NONE)
        return &openings->trees[found];
    struct opening_tree tree = {0};
    if (!opening_tree_begin(&tree) ||
        !ARRAY_ROOM(openings->trees, openings->tree_capacity, count + 1) ||
        map_add(&openings->starts, name->data, name->size) == MAP_NONE) {
        opening_tree_release(&tree);
        return NULL;
    }
    openings->trees[count] = tree;
    return &openings->trees[count];
}

static unsigned symmetries_at_start(const gk_openings *openings)
{
    return openings->symmetric ? symmetries_keeping(openings->line.state) : ONLY_IDENTITY;
}

/* A game is followed until stones are set up, or it has a move that only its own rules allow. */
static bool add_game(gk_openings *openings, struct opening_tree *tree, const gk_record *record)
{
    unsigned symmetries = symmetries_at_start(openings);
    size_t node = 0;
    for (size_t i = record_next_move(record, 0); i < record->item_count;
         i = record_skip(record, i)) {
        const struct item *item = &record->items[i];
        if (!(item->flags & ITEM_PLAYED))
            continue;
        if (item->kind != GK_ITEM_MOVE || item->ply > openings->plies)
            break;
        gk_move move = symmetries_choose_move(&symmetries, openings->line.state, item->move);
        const enum code code = record->game->play(
            openings->line.state,
            record->game->point_moves ? point_by(move, move_side(move)) : move, &move);
        if (code != CODE_NONE && code != CODE_MEMORY && code_severity(code) == GK_ERROR)
            break;
        if (code == CODE_MEMORY ||
            (node = opening_tree_follow(tree, node, record->game, move)) == GK_NONE)
            return false;
    }
    opening_tree_count(tree, node, record->outcome, 1);
    return true;
}

/* Adds the counts of a record that is itself an opening tree. */
static bool add_tree(const gk_openings *openings, struct opening_tree *tree,
                     const struct game *game, const gk_tree *added)
{
    /* What each added node has become. A parent comes before its children. */
    struct {
        size_t node; /* GK_NONE if it is left out */
        unsigned symmetries;
    } *const places = calloc(gk_tree_size(added), sizeof *places);
    bool fine = places != NULL;
    for (size_t i = 0; fine && i < gk_tree_size(added); i++) {
        const gk_node *node = gk_tree_node(added, i);
        size_t *const place = &places[i].node;
        struct result_counts results;
        if (i)
            places[i] = places[node->parent];
        else
            places[i].symmetries = symmetries_at_start(openings);
        if (i && !node->move)
            continue;
        if (*place == GK_NONE || node->ply > openings->plies || !read_results(added, i, &results))
            *place = GK_NONE;
        else if (i)
            fine = (*place = opening_tree_follow(tree, *place, game,
                                                 symmetries_choose_move(&places[i].symmetries,
                                                                        openings->line.state,
                                                                        node->move))) != GK_NONE;
        if (*place == GK_NONE)
            continue;
        tree->openings[*place].results.games += results.games;
        for (size_t outcome = 0; outcome < OUTCOMES; outcome++)
            tree->openings[*place].results.outcomes[outcome] += results.outcomes[outcome];
    }
    free(places);
    return fine;
}

gk_status gk_openings_add(gk_openings *openings, const gk_record *record, gk_text *why)
{
    const struct admission *last = &openings->games->last;
    if (record->errors || !record->started)
        return GK_OK;
    if (tournament_enter(openings->games, record, NULL) == GK_ERROR_MEMORY)
        return GK_ERROR_MEMORY;
    /* A game between named players is counted once, from its first sheet. A listed result has no
     * opening. */
    if (last->game != NO_GAME && (!last->is_sheet || last->earlier.has_right_sheet))
        return GK_OK;
    const char *const title = record_value(record, KEY_TITLE);
    struct opening_tree *tree = name_start(openings, record) ? find_tree(openings) : NULL;
    gk_tree *added = NULL;
    if (!tree || (title && same(title, TREE_TITLE) && gk_tree_new(record, &added) != GK_OK))
        return GK_ERROR_MEMORY;
    const bool fine = added && read_results(added, 0, &(struct result_counts){0})
                          ? add_tree(openings, tree, record->game, added)
                          : add_game(openings, tree, record);
    gk_tree_free(added);
    if (fine && gk_tree_size(tree->moves) - 1 > MOST_MOVES)
        return text_fail(why, GK_ERROR_RECORD, "the tree has more than %d moves", MOST_MOVES);
    return fine ? GK_OK : GK_ERROR_MEMORY;
}

/* Gives each node one comment, which has its results. */
static gk_status write_results(struct opening_tree *tree, gk_text *text)
{
    gk_status status = opening_tree_sort(tree, false) ? GK_OK : GK_ERROR_MEMORY;
    for (size_t node = 0; status == GK_OK && node < gk_tree_size(tree->moves); node++) {
        const size_t old = gk_tree_node(tree->moves, node)->note;
        if (old != GK_NONE)
            gk_tree_remove_note(tree->moves, node, old);
        gk_text_clear(text);
        put_results(&tree->openings[node].results, text);
        status = text->failed ? GK_ERROR_MEMORY
                              : gk_tree_add_note(tree->moves, node, GK_ITEM_COMMENT, text->data);
    }
    return status;
}

gk_status gk_openings_tree(gk_openings *openings, size_t index, gk_record *tree, gk_text *why)
{
    if (index >= openings->starts.count)
        return GK_END;
    struct batch batch = batch_begin(gk_builder_new(), NULL);
    const char *value = openings->starts.keys[index].text;
    for (size_t i = 0; i < COUNT_OF(start_keys); value += strlen(value) + 1, i++)
        if (*value && !(start_keys[i] == KEY_GAME && same(value, game_default()->name)))
            batch_key(&batch, key_name(start_keys[i]), value);
    batch_key(&batch, key_name(KEY_TITLE), TREE_TITLE);
    batch_check(&batch, write_results(&openings->trees[index], &openings->text));
    if (batch.status == GK_OK)
        batch.status = gk_builder_tree(batch.builder, openings->trees[index].moves, NULL);
    const gk_status status = finish_right_record(&batch, tree, why);
    gk_builder_free(batch.builder);
    return status;
}
