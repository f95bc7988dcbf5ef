/* A game that is told in prose. Its moves come in any order, so they are gathered in a tree, which
 * becomes a record once the game ends. */
#include "article/article.h"

#include "record/comment.h"
#include "replay/board.h"

#include <stdlib.h>

static uint32_t add_node(gk_article *article, uint32_t parent, gk_move move)
{
    struct tale *tale = &article->tale;
    const struct state *state = tale->board->line.state;
    if (!ARRAY_ROOM(tale->nodes, tale->capacity, tale->count + 1)) {
        article->report->failed = true;
        return NOWHERE;
    }
    tale->nodes[tale->count] =
        (struct tale_node){.move = move,
                           .parent = parent,
                           .child = NOWHERE,
                           .sibling = NOWHERE,
                           .ply = parent == NOWHERE ? 0 : tale->nodes[parent].ply + 1,
                           .turn = 2 * state->number + (state->turn != state->game->first),
                           .item = GK_START};
    return (uint32_t)tale->count++;
}

static gk_status build_start(gk_article *article, const char *game, const char *position)
{
    static const char *const keys[] = {"rules", "komi", "size", "handicap"};
    enum { KEYS_BESIDE_A_POSITION = 2 };
    gk_builder *builder = article->builder;
    gk_status status = gk_builder_begin(builder, NULL);
    const bool own_game = !game || game_find(game) == game_find(text_string(&article->game));
    if (status == GK_OK && (game || article->game.size))
        status = gk_builder_key(builder, "game", game ? game : article->game.data, &article->why);
    if (status == GK_OK && position)
        status = gk_builder_key(builder, "position", position, &article->why);
    const size_t count = !own_game ? 0 : position ? KEYS_BESIDE_A_POSITION : COUNT_OF(keys);
    for (size_t i = 0; status == GK_OK && i < count; i++)
        status = gk_builder_key(builder, keys[i], options_value(&article->front, keys[i]),
                                &article->why);
    return status == GK_OK ? gk_builder_finish(builder, article->tale.record, &article->why)
                           : status;
}

void tale_lose(gk_article *article)
{
    struct tale *tale = &article->tale;
    tale_end(article);
    tale->record = article_new_record(article, false);
    tale->first_part = article->part_count;
    tale->count = tale->at = 0;
    tale->main = (struct thread){.broken = true};
    tale->has_aside = tale->counts_plies = false;
    tale->awaits_first = true;
}

void tale_begin(gk_article *article, const char *game, const char *position, uint32_t place)
{
    struct tale *tale = &article->tale;
    tale_lose(article);
    if (!tale->record || !article_check(article, build_start(article, game, position),
                                        CODE_BAD_ARTICLE, place, "the game"))
        return;
    for (size_t i = 0; i < tale->record->finding_count; i++) {
        struct finding finding = tale->record->findings[i];
        finding.span = (struct span){position ? place : article->front.place, 0};
        if (finding.shown.severity == GK_ERROR)
            record_copy_finding(article->report, &finding);
    }
    if (tale->record->errors)
        return;
    if (gk_board_new(tale->record, &tale->board) == GK_OK && add_node(article, NOWHERE, 0) == 0) {
        tale->main.broken = false;
        tale->awaits_first = tale->nodes[0].turn / 2 == 1;
        return;
    }
    article->report->failed = true;
    gk_board_free(tale->board);
    tale->board = NULL;
}

bool tale_go(gk_article *article, uint32_t node)
{
    struct tale *tale = &article->tale;
    const struct tale_node *nodes = tale->nodes;
    size_t depth = 0;
    bool ok = ARRAY_ROOM(tale->path, tale->path_capacity, (size_t)nodes[node].ply + 1);
    while (ok && node != tale->at)
        if (nodes[node].ply > nodes[tale->at].ply) {
            tale->path[depth++] = node;
            node = nodes[node].parent;
        } else {
            gk_board_undo(tale->board);
            tale->at = nodes[tale->at].parent;
        }
    while (ok && depth--)
        if ((ok = gk_board_move(tale->board, nodes[tale->path[depth]].move) == GK_OK))
            tale->at = tale->path[depth];
    article->report->failed |= !ok;
    return ok;
}

void tale_extend(gk_article *article, struct thread *thread, gk_move move)
{
    struct tale *tale = &article->tale;
    const uint32_t parent = tale->at;
    uint32_t before = NOWHERE, node = tale->nodes[parent].child;
    for (; node != NOWHERE && tale->nodes[node].move != move; node = tale->nodes[node].sibling)
        before = node;
    if (gk_board_move(tale->board, move) != GK_OK) {
        article->report->failed = thread->broken = true;
        return;
    }
    if (node == NOWHERE && (node = add_node(article, parent, move)) == NOWHERE) {
        gk_board_undo(tale->board);
        thread->broken = true;
        return;
    }
    struct tale_node *nodes = tale->nodes;
    if (before == NOWHERE) {
        nodes[parent].child = node;
    } else if (thread != &tale->main) {
        nodes[before].sibling = node;
    } else {
        nodes[before].sibling = nodes[node].sibling;
        nodes[node].sibling = nodes[parent].child;
        nodes[parent].child = node;
    }
    tale->at = thread->last = node;
}

/* ---- From the tree to a record ---- */

struct telling {
    gk_builder *builder;
    struct tale *tale;
    size_t items;
    gk_status status;
};

static void tell(struct telling *telling, gk_item_kind kind, const char *text)
{
    if (telling->status == GK_OK)
        telling->status = gk_builder_add(telling->builder, kind, text, NULL);
    telling->items++;
}

static void tell_move(struct telling *telling, uint32_t node)
{
    if (telling->status == GK_OK)
        telling->status = gk_builder_move(telling->builder, telling->tale->nodes[node].move);
    telling->tale->nodes[node].item = telling->items++;
}

/* Adds all that follows a node. The builder's limit on variations bounds the recursion. */
static void tell_line(struct telling *telling, uint32_t node)
{
    const struct tale_node *nodes = telling->tale->nodes;
    while (telling->status == GK_OK && nodes[node].child != NOWHERE) {
        /* Moves that are only thought of after the game's last need a step to stand in for. */
        const bool ends = node == telling->tale->main.last;
        const uint32_t next = nodes[node].child;
        if (ends)
            tell(telling, GK_ITEM_COMMENT, NODE_COMMAND);
        else
            tell_move(telling, next);
        for (uint32_t other = ends ? next : nodes[next].sibling; other != NOWHERE;
             other = nodes[other].sibling) {
            tell(telling, GK_ITEM_OPEN, NULL);
            tell_move(telling, other);
            tell_line(telling, other);
            tell(telling, GK_ITEM_CLOSE, NULL);
        }
        if (ends)
            return;
        node = next;
    }
}

void tale_end(gk_article *article)
{
    struct tale *tale = &article->tale;
    if (!tale->board)
        return;
    gk_board_free(tale->board);
    tale->board = NULL;
    tale->record->typed |= TYPED_WITH_NODES;
    struct telling telling = {article->builder, tale, 0,
                              gk_builder_begin(article->builder, tale->record)};
    tell_line(&telling, 0);
    if (telling.status == GK_OK)
        telling.status = gk_builder_finish(article->builder, tale->record, NULL);
    article->report->failed |= telling.status == GK_ERROR_MEMORY;
    if (telling.status == GK_ERROR_ARGUMENT)
        article_fault(article, CODE_LIMIT, article->parts[tale->first_part].place,
                      "this game's variations are nested more than %d deep", VARIATION_LIMIT);
    /* Until now, the item of a part has been its node. */
    for (size_t i = tale->first_part; i < article->part_count; i++)
        if (article->parts[i].record == tale->record)
            article->parts[i].item = tale->nodes[article->parts[i].item].item;
}

void tale_release(struct tale *tale)
{
    gk_board_free(tale->board);
    free(tale->nodes);
    free(tale->path);
}
