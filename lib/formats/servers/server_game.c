/* Collects the tree of a Go server's game, and gives it to the draft. */
#include "formats/servers/server_game.h"

#include <stdlib.h>

enum { NODE_LIMIT = 1000000, FIGURE_LIMIT = 1000 };

static uint32_t add_node(struct server_game *game, uint32_t parent, struct server_move move)
{
    gk_record *record = game->reading->record;
    if (game->node_count >= NODE_LIMIT)
        record_exceed(record, "a million moves");
    record->failed |= !ARRAY_ROOM(game->nodes, game->node_capacity, game->node_count + 1);
    if (record->failed)
        return 0;
    const uint32_t index = (uint32_t)game->node_count++;
    game->nodes[index] = (struct server_node){move, parent, .child = 0};
    uint32_t *link = &game->nodes[parent].child;
    while (*link)
        link = &game->nodes[*link].sibling;
    return *link = index;
}

bool server_game_begin(struct server_game *game, struct reading *reading)
{
    *game = (struct server_game){reading, SGF_USUAL_SIZE, .has_stones = false};
    reading->draft.implied_game = game_find("go");
    add_node(game, 0, (struct server_move){.side = GK_NOBODY});
    return !reading->record->failed;
}

void server_set_size(struct server_game *game, struct piece size)
{
    const int lines = piece_number(size, 0);
    if (!game->reading->record->known[KEY_SIZE] && lines >= 2 && lines <= MOST_LINES)
        game->size = lines;
    server_key(game->reading, KEY_SIZE, size); /* the judge refuses any other value */
}

bool server_put_stone(struct server_game *game, struct stone_grid *grid, struct server_move stone)
{
    const bool is_on_board = stone.side != GK_NOBODY && !stone.passes && stone.x >= 0 &&
                             stone.x < game->size && stone.y >= 0 && stone.y < game->size;
    if (is_on_board)
        grid->at[stone.y][stone.x] = stone.side == GK_BLACK ? 'b' : 'W';
    else
        draft_bad_header(&game->reading->draft, CODE_BAD_POSITION,
                         piece_span(game->reading, stone.source),
                         "this stone is on no point of the board");
    return is_on_board;
}

void server_add_main_move(struct server_game *game, struct server_move move)
{
    game->moves += add_node(game, game->moves, move) != 0;
}

uint32_t server_main_node(const struct server_game *game, int moves)
{
    return moves < 0 ? 0 : (uint32_t)moves < game->moves ? (uint32_t)moves : game->moves;
}

/* The child of `parent` that has this move, among those from `node` on; or 0. Moves off the board
 * all count as the same, since each only ends its line with an error. */
static uint32_t find_move(const struct server_game *game, uint32_t node, struct server_move move)
{
    const unsigned size = (unsigned)game->size;
    const bool is_off = (unsigned)move.x >= size || (unsigned)move.y >= size;
    for (; node; node = game->nodes[node].sibling) {
        const struct server_move *other = &game->nodes[node].move;
        if (!game->nodes[node].figure && other->side == move.side && other->passes == move.passes &&
            (move.passes || move.side == GK_NOBODY ||
             (is_off ? (unsigned)other->x >= size || (unsigned)other->y >= size
                     : other->x == move.x && other->y == move.y)))
            break;
    }
    return node;
}

/* A variation replaces a move. One that goes on after the game's last move must therefore start
 * with a copy of that move, which this returns. */
static uint32_t variation_parent(struct server_game *game, uint32_t parent)
{
    if (!parent || parent != game->moves)
        return parent;
    const struct server_node last = game->nodes[parent];
    const uint32_t copy = find_move(game, last.sibling, last.move);
    return copy ? copy : add_node(game, last.parent, last.move);
}

uint32_t server_add_side_move(struct server_game *game, uint32_t parent, struct server_move move)
{
    parent = variation_parent(game, parent);
    const uint32_t known = find_move(game, game->nodes[parent].child, move);
    return known ? known : add_node(game, parent, move);
}

uint32_t server_add_figure(struct server_game *game, uint32_t parent,
                           const struct stone_grid *figure, struct piece source)
{
    gk_record *record = game->reading->record;
    if (++game->figure_count > FIGURE_LIMIT)
        record_exceed(record, "1000 figures");
    const uint32_t node = add_node(game, variation_parent(game, parent),
                                   (struct server_move){GK_NOBODY, .source = source});
    struct stone_grid *const copy = node ? arena_take(&record->strings, sizeof *copy) : NULL;
    if (copy)
        game->nodes[node].figure = memcpy(copy, figure, sizeof *copy);
    else
        record->failed = true;
    return node;
}

static void attach(struct server_game *game, uint32_t node, const char *text, struct piece source)
{
    struct server_node *owner = &game->nodes[node];
    RECORD_ADD(game->reading->record, owner->comments, owner->comment_count,
               (struct server_comment){text, piece_span(game->reading, source)});
}

void server_add_comment(struct server_game *game, uint32_t node, struct piece text)
{
    text = piece_trimmed(text.at, text.end);
    if (text.at < text.end)
        attach(game, node, server_plain_comment(game->reading, text), text);
}

void server_add_property(struct server_game *game, uint32_t node, const char *name,
                         const char *prefix, struct piece text)
{
    if (text.at == text.end)
        return;
    const char *const value = piece_keep(game->reading, text);
    gk_text *command = reading_scratch(game->reading);
    text_format(command, "[%%sgf %s[%s", name, prefix);
    sgf_put_text(command, value, strlen(value));
    text_put(command, "]]");
    attach(game, node, record_keep_text(game->reading->record, command), text);
}

void server_result_sentence(struct server_game *game, struct piece sentence)
{
    struct reading *reading = game->reading;
    if (sentence.at == sentence.end || reading->record->known[KEY_RESULT] ||
        server_read_result(reading, sentence))
        return;
    record_report(reading->record, CODE_BAD_VALUE, piece_span(reading, sentence),
                  "this is not understood as a result, and is kept as a comment");
    server_add_comment(game, game->moves, sentence);
}

/* ---- Giving the tree to the draft ---- */

/* Sets up what differs between a figure and the position that its variation starts from. */
static void give_figure(const struct server_game *game, const struct server_node *node)
{
    struct draft *draft = &game->reading->draft;
    const struct state *position = draft_position(draft);
    gk_text *command = reading_scratch(game->reading);
    static const char start[] = NODE_COMMAND " [%setup";
    if (!position || position->columns != game->size || position->rows != game->size)
        return;
    text_put(command, start);
    for (int y = 0; y < game->size; y++)
        for (int x = 0; x < game->size; x++) {
            const char stone = node->figure->at[game->size - 1 - y][x];
            const gk_side side = !stone ? GK_NOBODY : stone == 'b' ? GK_BLACK : GK_WHITE;
            if (position->game->view(position, x, y).owner == side)
                continue;
            text_format(command, " %c:", stone ? to_upper(stone) : 'E');
            point_put(command, x, y);
        }
    if (command->size > strlen(start))
        text_char(command, ']');
    else /* a figure with no moves still needs a step of its own */
        text_cut(command, node->child ? 0 : strlen(NODE_COMMAND));
    if (command->size)
        draft_comment(draft, command->data, command->size,
                      piece_span(game->reading, node->move.source), 0);
}

static void give_move(const struct server_game *game, const struct server_move *move)
{
    struct draft *draft = &game->reading->draft;
    const struct span span = piece_span(game->reading, move->source);
    if (move->side == GK_NOBODY)
        draft_fault(draft, (struct fault){CODE_SYNTAX, .is_move = true}, span,
                    "'%.*s' is not a move in this format", QUOTED(move->source.at, span.size));
    else
        draft_move(draft,
                   point_by(move->passes ? MOVE_VALID | POINT_PASS
                                         : point_move(move->x, game->size - 1 - move->y),
                            move->side),
                   span, ITEM_NAMES_SIDE);
}

/* The draft refuses to open more than VARIATION_LIMIT variations, which bounds the recursion. */
static void give_line(const struct server_game *game, uint32_t first)
{
    struct draft *draft = &game->reading->draft;
    for (uint32_t index = first; !draft->record->failed;) {
        const struct server_node *node = &game->nodes[index];
        if (node->figure)
            give_figure(game, node);
        else if (index)
            give_move(game, &node->move);
        for (size_t i = 0; i < node->comment_count; i++)
            draft_comment(draft, node->comments[i].text, strlen(node->comments[i].text),
                          node->comments[i].span, 0);
        for (uint32_t other = index == first ? 0 : node->sibling; other;
             other = game->nodes[other].sibling) {
            const struct span span = piece_span(game->reading, game->nodes[other].move.source);
            if (draft_open(draft, span))
                give_line(game, other);
            draft_close(draft, span);
        }
        if ((index = node->child) == 0)
            break;
    }
}

const char *server_game_finish(struct server_game *game, const char *end)
{
    struct reading *reading = game->reading;
    if (!reading->record->failed) {
        const struct server_move *first = &game->nodes[server_main_node(game, 1)].move;
        const bool white_starts =
            first->side == GK_WHITE || (!game->moves && reading->record->known[KEY_HANDICAP]);
        game->start.columns = game->start.rows = game->size;
        game->start.turn = white_starts ? GK_WHITE : GK_BLACK;
        game->start.span.at = reading->record->begin;
        if (game->has_stones)
            go_derive_start(reading, &game->start);
        draft_start(&reading->draft);
        give_line(game, 0);
        draft_finish(&reading->draft, end);
    }
    free(game->nodes);
    return end;
}
