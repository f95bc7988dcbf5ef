/* Folds the main lines of games into a tree for each start. A tree that this file made is known by
 * its title and its comments, and counts as the games that it was made from. */
#include "archive/making.h"
#include "base/chars.h"
#include "base/map.h"
#include "replay/line.h"
#include "rules/point.h"

#include <inttypes.h>
#include <stdlib.h>

#define TREE_TITLE "Opening tree"

/* With its number and its comment, no move takes more than 100 bytes of a record. */
enum { MOST_MOVES = 160000 };

struct tally {
    uint64_t games, white, draws, black;
};

struct branch {
    gk_move move; /* 0 at a root */
    struct tally tally;
    uint32_t first_child, sibling; /* indices; 0 is a root, and so none */
};

/* The header of a tree. Its name in the map of starts is these values, each with a NUL. */
static const enum key start_keys[] = {KEY_GAME, KEY_SIZE, KEY_HANDICAP, KEY_POSITION};

struct tree {
    uint32_t root, moves;
};

struct gk_openings {
    size_t plies;
    struct map starts;
    struct tree *trees; /* by start */
    struct branch *branches;
    size_t tree_capacity, branch_count, branch_capacity;
    struct line line;
    gk_text text, usual;
    gk_builder *builder;
};

gk_openings *gk_openings_new(size_t plies)
{
    gk_openings *openings = calloc(1, sizeof *openings);
    if (openings && !(openings->builder = gk_builder_new())) {
        free(openings);
        return NULL;
    }
    if (openings)
        openings->plies = plies;
    return openings;
}

void gk_openings_free(gk_openings *openings)
{
    if (!openings)
        return;
    map_release(&openings->starts);
    free(openings->trees);
    free(openings->branches);
    line_release(&openings->line);
    text_release(&openings->text);
    text_release(&openings->usual);
    gk_builder_free(openings->builder);
    free(openings);
}

static void put_tally(const struct tally *tally, gk_text *out)
{
    const uint64_t decided = tally->white + tally->draws + tally->black;
    text_format(out, "%" PRIu64 " game%s: +%" PRIu64 " =%" PRIu64 " -%" PRIu64, tally->games,
                tally->games == 1 ? "" : "s", tally->white, tally->draws, tally->black);
    if (!decided)
        return;
    text_put(out, ", ");
    text_decimal(out, ((double)tally->white * 100 + (double)tally->draws * 50) / (double)decided,
                 1);
    text_char(out, '%');
}

/* Reads what put_tally() wrote, if the item is such a comment. */
static bool read_tally(const gk_record *record, size_t index, struct tally *tally)
{
    static const char *const after[] = {" game", " =", " -", ""};
    uint32_t counts[COUNT_OF(after)];
    const struct item *item = record_item(record, index);
    const char *at = item->kind == GK_ITEM_COMMENT ? item->comment : "";
    for (size_t i = 0; i < COUNT_OF(after); i++) {
        const char *const end = scan_number(at, &counts[i]);
        if (end == at || !starts_with(end, after[i]))
            return false;
        at = end + strlen(after[i]);
        at += i ? 0 : strspn(at, "s: +");
    }
    *tally = (struct tally){counts[0], counts[1], counts[2], counts[3]};
    return true;
}

static void add_tally(struct tally *sum, const struct tally *more)
{
    *sum = (struct tally){sum->games + more->games, sum->white + more->white,
                          sum->draws + more->draws, sum->black + more->black};
}

static bool start_line(gk_openings *openings, const struct game *game, const char *const *values)
{
    return line_start(&openings->line, game, values, &(enum key){0}, NULL) != CODE_MEMORY;
}

/* Names the start of a record whose first move is at `first`, and leaves the line there. */
static bool name_start(gk_openings *openings, const gk_record *record, size_t first)
{
    const struct game *game = record->game;
    const char *values[KEY_OTHER] = {[KEY_GAME] = game->name};
    gk_text *name = &openings->text, *usual = &openings->usual, position = {0}, size = {0};
    const struct item *move = first < record->item_count ? &record->items[first] : NULL;
    bool fine = line_start_record(&openings->line, record) == GK_OK &&
                line_go(&openings->line, record, move ? move->link : 0);
    if (fine) {
        struct state *state = openings->line.state;
        state->turn = move ? move_side(move->move) : state->turn;
        game->position(state, &position);
        text_format(&size, state->columns == state->rows ? "%d" : "%d:%d", state->columns,
                    state->rows);
        values[KEY_SIZE] = game->point_moves ? text_string(&size) : NULL;
        const char *const handicap = record_value(record, KEY_HANDICAP);
        if (game->judges_handicap && handicap && !same(handicap, "0") &&
            !same_word(handicap, "none"))
            values[KEY_HANDICAP] = handicap;
        fine = start_line(openings, game, values);
    }
    gk_text_clear(usual);
    if (fine)
        game->position(openings->line.state, usual);
    if (fine && !same(text_string(usual), text_string(&position))) {
        values[KEY_POSITION] = text_string(&position);
        fine = start_line(openings, game, values);
    }
    gk_text_clear(name);
    for (size_t i = 0; i < COUNT_OF(start_keys); i++) {
        text_put(name, values[start_keys[i]] ? values[start_keys[i]] : "");
        text_char(name, '\0');
    }
    fine &= !name->failed && !usual->failed && !position.failed && !size.failed;
    text_release(&position);
    text_release(&size);
    return fine;
}

/* Gives its index, or UINT32_MAX if memory ran out. */
static uint32_t new_branch(gk_openings *openings, gk_move move)
{
    if (openings->branch_count >= UINT32_MAX ||
        !ARRAY_ROOM(openings->branches, openings->branch_capacity, openings->branch_count + 1))
        return UINT32_MAX;
    openings->branches[openings->branch_count] = (struct branch){move, .tally = {0}};
    return (uint32_t)openings->branch_count++;
}

static struct tree *find_tree(gk_openings *openings)
{
    const gk_text *name = &openings->text;
    const size_t found = map_find(&openings->starts, name->data, name->size),
                 count = openings->starts.count;
    if (found != MAP_NONE)
        return &openings->trees[found];
    const uint32_t root = new_branch(openings, 0);
    if (root == UINT32_MAX || !ARRAY_ROOM(openings->trees, openings->tree_capacity, count + 1) ||
        map_add(&openings->starts, name->data, name->size) == MAP_NONE)
        return NULL;
    openings->trees[count] = (struct tree){root, 0};
    return &openings->trees[count];
}

/* Goes from the branch `*at` to its child with this move, which is made if there is none. */
static gk_status descend(gk_openings *openings, struct tree *tree, uint32_t *at, gk_move move,
                         const struct tally *tally)
{
    uint32_t child = openings->branches[*at].first_child, last = 0;
    for (; child && openings->branches[child].move != move;
         child = openings->branches[child].sibling)
        last = child;
    if (!child) {
        if (tree->moves == MOST_MOVES)
            return GK_ERROR_RECORD;
        if ((child = new_branch(openings, move)) == UINT32_MAX)
            return GK_ERROR_MEMORY;
        *(last ? &openings->branches[last].sibling : &openings->branches[*at].first_child) = child;
        tree->moves++;
    }
    add_tally(&openings->branches[child].tally, tally);
    *at = child;
    return GK_OK;
}

/* A game is followed until stones are set up, or it has a move that only its own rules allow. */
static gk_status add_game(gk_openings *openings, struct tree *tree, const gk_record *record,
                          size_t first, const struct tally *tally)
{
    uint32_t at = tree->root;
    gk_status status = GK_OK;
    for (size_t i = first; i < record->item_count && status == GK_OK; i = record_skip(record, i)) {
        const struct item *item = &record->items[i];
        gk_move move;
        if (!(item->flags & ITEM_PLAYED))
            continue;
        if (item->kind != GK_ITEM_MOVE || item->ply > openings->plies)
            break;
        const enum code code = record->game->play(
            openings->line.state,
            record->game->point_moves ? point_by(item->move, move_side(item->move)) : item->move,
            &move);
        if (code != CODE_NONE && code_severity(code) == GK_ERROR)
            return code == CODE_MEMORY ? GK_ERROR_MEMORY : GK_OK;
        status = descend(openings, tree, &at, move, tally);
    }
    return status;
}

/* Adds a line of a record that is itself a tree. The recursion is as deep as its variations are. */
static gk_status add_tree(gk_openings *openings, struct tree *tree, const gk_record *record,
                          size_t first, size_t end, uint32_t at)
{
    uint32_t parent = at;
    gk_status status = GK_OK;
    for (size_t i = first; i < end && status == GK_OK; i = record_skip(record, i)) {
        const struct item *item = &record->items[i];
        struct tally tally;
        size_t comment = i + 1;
        while (record_item(record, comment)->kind == GK_ITEM_GLYPH)
            comment++;
        if (item->kind == GK_ITEM_OPEN) {
            status = add_tree(openings, tree, record, i + 1, item->close, parent);
        } else if (item->kind == GK_ITEM_MOVE) {
            if (item->ply > openings->plies || !read_tally(record, comment, &tally))
                break;
            parent = at;
            status = descend(openings, tree, &at, item->move, &tally);
        }
    }
    return status;
}

gk_status gk_openings_add(gk_openings *openings, const gk_record *record, gk_text *why)
{
    if (record->errors || !record->started)
        return GK_OK;
    size_t first = 0;
    while (first < record->item_count && record->items[first].kind != GK_ITEM_MOVE)
        first = record_skip(record, first);
    struct tree *tree = name_start(openings, record, first) ? find_tree(openings) : NULL;
    if (!tree)
        return GK_ERROR_MEMORY;
    struct tally tally = {1, record->outcome == OUTCOME_WHITE, record->outcome == OUTCOME_DRAW,
                          record->outcome == OUTCOME_BLACK};
    const char *const title = record_value(record, KEY_TITLE);
    const bool is_tree = title && same(title, TREE_TITLE) && read_tally(record, 0, &tally);
    add_tally(&openings->branches[tree->root].tally, &tally);
    const gk_status status =
        is_tree ? add_tree(openings, tree, record, 0, record->item_count, tree->root)
                : add_game(openings, tree, record, first, &tally);
    return status == GK_ERROR_RECORD
               ? text_fail(why, status, "the tree has more than %d moves", MOST_MOVES)
               : status;
}

/* Puts the commonest child first, and equals in the order in which they were seen. */
static void sort_children(struct branch *branches, struct branch *parent)
{
    uint32_t rest = parent->first_child;
    parent->first_child = 0;
    while (rest) {
        const uint32_t child = rest;
        uint32_t *link = &parent->first_child;
        rest = branches[child].sibling;
        while (*link && branches[*link].tally.games >= branches[child].tally.games)
            link = &branches[*link].sibling;
        branches[child].sibling = *link;
        *link = child;
    }
}

static void write_branch(gk_openings *openings, const struct branch *branch, struct making *making)
{
    if (branch->move)
        making_check(making, gk_builder_move(making->builder, branch->move));
    gk_text_clear(&openings->text);
    put_tally(&branch->tally, &openings->text);
    making_comment(making, &openings->text);
}

/* Writes a branch and all that follows it. The builder's limit on depth bounds the recursion. */
static void write_line(gk_openings *openings, struct branch *branch, struct making *making)
{
    struct branch *const branches = openings->branches;
    write_branch(openings, branch, making);
    while (branch->first_child && making->status == GK_OK) {
        sort_children(branches, branch);
        branch = &branches[branch->first_child];
        write_branch(openings, branch, making);
        for (uint32_t other = branch->sibling; other; other = branches[other].sibling) {
            making_add(making, GK_ITEM_OPEN, NULL);
            write_line(openings, &branches[other], making);
            making_add(making, GK_ITEM_CLOSE, NULL);
        }
    }
}

gk_status gk_openings_tree(gk_openings *openings, size_t index, gk_record *tree, gk_text *why)
{
    if (index >= openings->starts.count)
        return GK_END;
    struct making making = making_begin(openings->builder, NULL);
    const char *value = openings->starts.keys[index].text;
    for (size_t i = 0; i < COUNT_OF(start_keys); value += strlen(value) + 1, i++)
        if (*value && !(start_keys[i] == KEY_GAME && same(value, game_default()->name)))
            making_key(&making, start_keys[i], value);
    making_key(&making, KEY_TITLE, TREE_TITLE);
    write_line(openings, &openings->branches[openings->trees[index].root], &making);
    return making_finish(&making, tree, why);
}
