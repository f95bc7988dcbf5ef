/* Turns a record's flat list of items into a tree of nodes. */
#include "draw/figure/outline.h"

#include "base/array.h"
#include "base/chars.h"

#include <stdlib.h>

enum { HIGHEST_MOVE_NUMBER = 999999 };

/* A line of play that is being read. */
struct open_line {
    size_t node; /* its latest, or for a line that has none yet, the one it branches from */
    size_t last_comment;
    bool empty;
    bool broken; /* an error has ended it */
};

bool command_is(const gk_command *command, const char *name)
{
    return same_slice(command->name, command->name_size, name);
}

bool command_is_sgf(const gk_command *command, const char *property)
{
    const size_t size = strlen(property);
    return command_is(command, "sgf") && command->arguments_size > size &&
           starts_with(command->arguments, property) && command->arguments[size] == '[';
}

bool command_next_value(const gk_command *command, const char **cursor, gk_text *value)
{
    const char *const end = command->arguments + command->arguments_size;
    const char *at = memchr(*cursor, '[', (size_t)(end - *cursor));
    if (!at)
        return false;
    text_cut(value, 0);
    for (at++; at < end && *at != ']'; at++) {
        at += *at == '\\' && at + 1 < end;
        text_char(value, *at);
    }
    *cursor = at;
    return true;
}

bool command_has_words(const gk_command *command)
{
    return (command_is_sgf(command, "GC") || command_is_sgf(command, "N")) &&
           *skip_blanks(strchr(command->arguments, '[') + 1) != ']';
}

const char *outline_comment(struct outline *outline, size_t item)
{
    text_cut(&outline->text, 0);
    gk_item_text(outline->record, item, NULL, &outline->text);
    return text_string(&outline->text);
}

bool outline_command(struct outline *outline, struct command_walk *walk)
{
    while (walk->item != NONE) {
        if (!walk->at)
            walk->at = outline_comment(outline, walk->item);
        if (gk_comment_command(walk->at, &walk->command)) {
            walk->at = walk->command.end;
            return true;
        }
        walk->item = outline->links[walk->item].comment;
        walk->at = NULL;
    }
    return false;
}

static bool add_node(struct outline *outline, struct open_line *line, size_t depth)
{
    if (!ARRAY_ROOM(outline->nodes, outline->capacity, outline->count + 1))
        return false;
    struct node node = {line->node, NONE, NONE, NONE, NONE, NONE, NONE, NONE, .depth = depth};
    if (line->node != NONE) {
        struct node *parent = &outline->nodes[line->node];
        node.view = parent->view;
        node.dimming = parent->dimming;
        node.numerals = parent->numerals;
        node.ply = parent->ply;
        node.number = parent->number;
        if (line->empty)
            node.flags = NODE_OPENS;
        else
            parent->next = outline->count;
    }
    outline->nodes[outline->count] = node;
    *line = (struct open_line){outline->count++, NONE, false, false};
    return true;
}

/* Takes on the SGF properties that later nodes inherit. */
static void take_settings(struct node *node, const char *comment, size_t item)
{
    for (gk_command command; gk_comment_command(comment, &command); comment = command.end) {
        uint32_t number = 0;
        if (command_is_sgf(&command, "VW"))
            node->view = item;
        if (command_is_sgf(&command, "DD"))
            node->dimming = item;
        if (command_is_sgf(&command, "PM"))
            node->numerals = item;
        if (command_is_sgf(&command, "MN"))
            scan_number(skip_blanks(command.arguments + strlen("MN[")), &number);
        if (number && number <= HIGHEST_MOVE_NUMBER)
            node->number = node->move == NONE ? number - 1 : number;
    }
}

static bool add_comment(struct outline *outline, struct open_line *line, size_t item)
{
    bool starts_node = line->empty;
    unsigned flags = 0;
    const char *const comment = outline_comment(outline, item), *at = comment;
    for (gk_command command; gk_comment_command(at, &command); at = command.end) {
        starts_node |= command_is(&command, "node");
        if (skip_blanks(at) < command.start || command_has_words(&command))
            flags |= NODE_PROSE;
        if (command_is(&command, "diagram"))
            flags |= NODE_DIAGRAM;
        if (command_is(&command, "figure"))
            flags |= NODE_DIAGRAM | NODE_FIGURE;
        if (command_is(&command, "setup") || command_is_sgf(&command, "FG"))
            flags |= NODE_BREAK;
    }
    if (*skip_blanks(at))
        flags |= NODE_PROSE;
    if (starts_node && !add_node(outline, line, gk_item_depth(outline->record, item)))
        return false;
    struct node *node = &outline->nodes[line->node];
    node->flags |= flags;
    node->last = item;
    take_settings(node, comment, item);
    if (line->last_comment == NONE)
        node->comment = item;
    else
        outline->links[line->last_comment].comment = item;
    line->last_comment = item;
    return true;
}

static bool add_move(struct outline *outline, struct open_line *line, size_t item)
{
    if (!add_node(outline, line, gk_item_depth(outline->record, item)))
        return false;
    struct node *node = &outline->nodes[line->node];
    node->move = node->last = item;
    node->ply = gk_item_ply(outline->record, item);
    node->number++;
    return true;
}

/* Where the variation that `open` starts branches off: before the line's last move, or after it if
 * it is an alternative to a wrong move, which has no node. */
static size_t branching_node(const struct outline *outline, const struct open_line *line,
                             size_t open)
{
    const struct node *node = &outline->nodes[line->node];
    const bool replaces_wrong = line->broken && node->ply == gk_item_ply(outline->record, open);
    return line->empty || replaces_wrong || node->parent == NONE ? line->node : node->parent;
}

static bool add_items(struct outline *outline, size_t items)
{
    struct open_line line = {NONE, NONE, false, false}, *outer = NULL;
    size_t depth = 0, capacity = 0;
    bool ok = add_node(outline, &line, 0);
    for (size_t item = 0; ok && item < items; item++) {
        const gk_item_kind kind = gk_item_type(outline->record, item);
        if (kind == GK_ITEM_MOVE) {
            ok = add_move(outline, &line, item);
        } else if (kind == GK_ITEM_COMMENT) {
            ok = add_comment(outline, &line, item);
        } else if (kind == GK_ITEM_OPEN) {
            ok = ARRAY_ROOM(outer, capacity, depth + 1);
            if (!ok)
                break;
            outer[depth++] = line;
            line = (struct open_line){branching_node(outline, &line, item), NONE, true, false};
        } else if (kind == GK_ITEM_CLOSE && depth) {
            line = outer[--depth];
        } else if (kind == GK_ITEM_UNREAD) {
            line.broken = true;
        }
        outline->links[item] = (struct link){line.node, NONE};
    }
    free(outer);
    return ok && !outline->text.failed;
}

gk_status outline_open(struct outline *outline, const gk_record *record, gk_text *why)
{
    if (gk_record_errors(record) || !gk_record_number(record))
        return text_fail(why, GK_ERROR_RECORD, "a record with an error is not drawn");
    return outline_open_partly(outline, record, why);
}

gk_status outline_open_partly(struct outline *outline, const gk_record *record, gk_text *why)
{
    outline->record = record;
    outline->game = gk_record_game(record);
    const gk_status status =
        gk_record_number(record) ? gk_board_new(record, &outline->board) : GK_ERROR_RECORD;
    if (status == GK_ERROR_RECORD)
        return text_fail(why, status, "the record has no position to start from");
    if (status != GK_OK)
        return status;
    const size_t items = gk_record_items(record);
    outline->links = calloc(items + 1, sizeof *outline->links);
    return outline->links && add_items(outline, items) ? GK_OK : GK_ERROR_MEMORY;
}

gk_status outline_open_position(struct outline *outline, const char *game, const char *position,
                                gk_text *why)
{
    struct open_line line = {NONE, NONE, false, false};
    if (!add_node(outline, &line, 0))
        return GK_ERROR_MEMORY;
    for (size_t i = 0; game && gk_game_name(i); i++)
        if (same_word(game, gk_game_name(i)))
            outline->game = gk_game_name(i);
    return gk_board_parse_figure(game, position, &outline->board, why);
}

void outline_release(struct outline *outline)
{
    gk_board_free(outline->board);
    free(outline->nodes);
    free(outline->links);
    text_release(&outline->text);
    *outline = (struct outline){0};
}

gk_status outline_seek(struct outline *outline, size_t node)
{
    if (!outline->record) {
        while (gk_board_undo(outline->board))
            continue;
        return GK_OK;
    }
    const size_t item = outline->nodes[node].last;
    return item == NONE ? gk_board_seek_ply(outline->board, 0)
                        : gk_board_seek_item(outline->board, item);
}

size_t outline_settle(const struct outline *outline, size_t node)
{
    const struct node *nodes = outline->nodes;
    while (nodes[node].next != NONE && nodes[nodes[node].next].move == NONE)
        node = nodes[node].next;
    return node;
}

size_t outline_next_move(const struct outline *outline, size_t node)
{
    return outline->nodes[outline_settle(outline, node)].next;
}

gk_status outline_find(const struct outline *outline, const char *name, size_t *node, gk_text *why)
{
    size_t item = GK_START;
    gk_status status = GK_OK;
    if (outline->record)
        status = gk_record_find_item(outline->record, name, &item, why);
    else if (!same(name, "0") && !same_word(name, "last"))
        status = text_fail(why, GK_ERROR_ARGUMENT, "a position on its own has no ply '%s'", name);
    *node = status != GK_OK || item == GK_START ? 0 : outline->links[item].node;
    return status;
}
