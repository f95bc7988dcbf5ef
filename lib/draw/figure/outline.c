/* Turns a record's flat list of items into a tree of nodes. */
#include "draw/figure/outline.h"

#include "base/array.h"
#include "base/chars.h"

#include <stdlib.h>

/* A line of play that is being read. */
struct open_line {
    size_t node; /* its latest, or for a line that has none yet, the one it branches from */
    size_t last_comment;
    bool empty;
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
    struct node node = {line->node, NONE, NONE, NONE, NONE, NONE, 0, depth, 0};
    if (line->node != NONE) {
        struct node *parent = &outline->nodes[line->node];
        node.view = parent->view;
        node.ply = parent->ply;
        if (line->empty)
            node.flags = NODE_OPENS;
        else
            parent->next = outline->count;
    }
    outline->nodes[outline->count] = node;
    *line = (struct open_line){outline->count++, NONE, false};
    return true;
}

static bool add_comment(struct outline *outline, struct open_line *line, size_t item)
{
    bool starts_node = line->empty, has_view = false;
    unsigned flags = 0;
    const char *at = outline_comment(outline, item);
    for (gk_command command; gk_comment_command(at, &command); at = command.end) {
        starts_node |= command_is(&command, "node");
        has_view |= command_is_sgf(&command, "VW");
        if (skip_blanks(at) < command.start || command_has_words(&command))
            flags |= NODE_PROSE;
        if (command_is(&command, "diagram"))
            flags |= NODE_DIAGRAM;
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
    if (has_view)
        node->view = item;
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
    return true;
}

static bool add_items(struct outline *outline, size_t items)
{
    struct open_line line = {NONE, NONE, false}, *outer = NULL;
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
            const size_t parent = outline->nodes[line.node].parent;
            line =
                (struct open_line){line.empty || parent == NONE ? line.node : parent, NONE, true};
        } else if (kind == GK_ITEM_CLOSE && depth) {
            line = outer[--depth];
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
    outline->record = record;
    const gk_status status = gk_board_new(record, &outline->board);
    if (status != GK_OK)
        return status;
    const size_t items = gk_record_items(record);
    outline->links = calloc(items + 1, sizeof *outline->links);
    return outline->links && add_items(outline, items) ? GK_OK : GK_ERROR_MEMORY;
}

gk_status outline_open_position(struct outline *outline, const char *game, const char *position,
                                gk_text *why)
{
    struct open_line line = {NONE, NONE, false};
    if (!add_node(outline, &line, 0))
        return GK_ERROR_MEMORY;
    return gk_board_parse(game, position, &outline->board, why);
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
