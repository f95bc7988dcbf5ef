/* A game whose moves are in an article's prose. The moves and variations come in any order, so they
 * are gathered in a tree, which becomes a record when the game ends. */
#include "article/article.h"

#include "replay/board.h"

#include <stdlib.h>

/* Notes whose turn it is at the node where the board stands. */
static bool keep_turn(struct prose_game *prose)
{
    const struct state *state = prose->board->line.state;
    if (!ARRAY_ROOM(prose->turns, prose->turn_capacity, prose->at + 1))
        return false;
    prose->turns[prose->at] = 2 * state->number + (state->turn != state->game->first);
    return true;
}

static gk_status build_start(gk_article *article, const char *game, const char *position)
{
    static const char *const keys[] = {"rules", "komi", "size", "handicap"};
    enum { KEYS_BESIDE_A_POSITION = 2 };
    gk_builder *builder = article->builder;
    gk_status status = gk_builder_begin(builder, NULL);
    const bool own_game = !game || (article->game && game_find(game) == game_find(article->game));
    if (status == GK_OK && (game || article->game))
        status = gk_builder_key(builder, "game", game ? game : article->game, &article->why);
    if (status == GK_OK && position)
        status = gk_builder_key(builder, "position", position, &article->why);
    const size_t count = !own_game ? 0 : position ? KEYS_BESIDE_A_POSITION : COUNT_OF(keys);
    for (size_t i = 0; status == GK_OK && i < count; i++)
        status = gk_builder_key(builder, keys[i], options_value(&article->front, keys[i]),
                                &article->why);
    return status == GK_OK ? gk_builder_finish(builder, article->prose.record, &article->why)
                           : status;
}

void prose_game_begin_unknown(gk_article *article)
{
    prose_game_end(article);
    article->prose =
        (struct prose_game){.record = article_keep_record(article, gk_record_new(), false),
                            .main.broken = true,
                            .awaits_first = true,
                            .first_part = article->part_count};
}

void prose_game_begin(gk_article *article, const char *game, const char *position, uint32_t place)
{
    struct prose_game *prose = &article->prose;
    prose_game_begin_unknown(article);
    if (!prose->record || !article_check(article, build_start(article, game, position),
                                         CODE_BAD_ARTICLE, place, "the game"))
        return;
    for (size_t i = 0; i < prose->record->finding_count; i++) {
        struct finding finding = prose->record->findings[i];
        finding.span = (struct span){position ? place : article->front.place, 0};
        if (finding.shown.severity == GK_ERROR)
            record_copy_finding(article->report, &finding);
    }
    if (prose->record->errors)
        return;
    if (gk_board_new(prose->record, &prose->board) == GK_OK &&
        gk_tree_new(NULL, &prose->tree) == GK_OK && keep_turn(prose)) {
        prose->main.broken = false;
        prose->awaits_first = prose->turns[0] / 2 == 1;
        return;
    }
    article->report->failed = true;
    prose_game_release(prose);
}

bool prose_game_go(gk_article *article, size_t node)
{
    struct prose_game *prose = &article->prose;
    gk_move *path = NULL;
    size_t depth = 0, capacity = 0;
    bool ok = true;
    for (size_t fork = node; ok && fork != prose->at;)
        if (prose_node(prose, fork)->ply <= prose_node(prose, prose->at)->ply) {
            gk_board_undo(prose->board);
            prose->at = prose_node(prose, prose->at)->parent;
        } else if ((ok = ARRAY_ROOM(path, capacity, depth + 1))) {
            path[depth++] = prose_node(prose, fork)->move;
            fork = prose_node(prose, fork)->parent;
        }
    while (ok && depth--)
        ok = gk_board_move(prose->board, path[depth]) == GK_OK;
    free(path);
    prose->at = node;
    article->report->failed |= !ok;
    return ok;
}

void prose_game_extend(gk_article *article, struct prose_line *line, gk_move move)
{
    struct prose_game *prose = &article->prose;
    const size_t parent = prose->at;
    size_t node = gk_tree_find(prose->tree, parent, move);
    if (gk_board_move(prose->board, move) == GK_OK &&
        (node != GK_NONE || gk_tree_add(prose->tree, parent, move, &node) == GK_OK)) {
        prose->at = node;
        if (line == &prose->main)
            gk_tree_continue(prose->tree, parent, node);
        if (keep_turn(prose)) {
            line->last = node;
            return;
        }
    }
    article->report->failed = line->broken = true;
}

/* Makes the tree a record, and sets `items` to the item of each node. */
static gk_status build_record(gk_article *article, size_t *items)
{
    struct prose_game *prose = &article->prose;
    prose->record->typed |= TYPED_WITH_NODES;
    /* Moves suggested after the game's last move are variations, not part of the main line. */
    gk_tree_continue(prose->tree, prose->main.last, GK_NONE);
    gk_status status = gk_builder_begin(article->builder, prose->record);
    if (status == GK_OK)
        status = gk_builder_tree(article->builder, prose->tree, items);
    return status == GK_OK ? gk_builder_finish(article->builder, prose->record, NULL) : status;
}

void prose_game_end(gk_article *article)
{
    struct prose_game *prose = &article->prose;
    if (!prose->board)
        return;
    gk_board_free(prose->board);
    prose->board = NULL;
    size_t *items = calloc(gk_tree_size(prose->tree), sizeof *items);
    const gk_status status = items ? build_record(article, items) : GK_ERROR_MEMORY;
    article->report->failed |= status == GK_ERROR_MEMORY;
    if (status == GK_ERROR_ARGUMENT)
        article_fault(article, CODE_LIMIT, article->parts[prose->first_part].place,
                      "this game's variations are nested more than %d deep", VARIATION_LIMIT);
    /* While the game was being read, the `item` of each part held its node. */
    for (size_t i = prose->first_part; items && i < article->part_count; i++)
        if (article->parts[i].record == prose->record)
            article->parts[i].item = items[article->parts[i].item];
    free(items);
    prose_game_release(prose);
}

void prose_game_release(struct prose_game *prose)
{
    gk_board_free(prose->board);
    gk_tree_free(prose->tree);
    free(prose->turns);
    *prose = (struct prose_game){.record = prose->record, .main.broken = true};
}
