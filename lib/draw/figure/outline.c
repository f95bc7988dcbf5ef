/* Reads what the comments of each node of a record ask of a diagram. */
#include "draw/figure/outline.h"

#include "base/chars.h"

#include <stdlib.h>

enum { HIGHEST_MOVE_NUMBER = 999999 };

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

const char *command_judgement(const gk_command *command, gk_side *side)
{
    *side = command_is_sgf(command, "GW")   ? GK_WHITE
            : command_is_sgf(command, "GB") ? GK_BLACK
                                            : GK_NOBODY;
    if (*side != GK_NOBODY)
        return *skip_blanks(command->arguments + strlen("GB[")) == '2' ? "very-good-for"
                                                                       : "good-for";
    return command_is_sgf(command, "DM")   ? "even-position"
           : command_is_sgf(command, "UC") ? "unclear-position"
                                           : NULL;
}

static bool next_note(const struct outline *outline, size_t node, gk_item_kind kind,
                      const gk_note **note)
{
    do
        *note = gk_tree_note(outline->tree, *note ? (*note)->next : outline->nodes[node].note);
    while (*note && (*note)->kind != kind);
    return *note != NULL;
}

bool next_comment(const struct outline *outline, size_t node, const gk_note **comment)
{
    return next_note(outline, node, GK_ITEM_COMMENT, comment);
}

bool next_glyph(const struct outline *outline, size_t node, const gk_note **glyph)
{
    return next_note(outline, node, GK_ITEM_GLYPH, glyph);
}

bool node_has_glyph(const struct outline *outline, size_t node, const char *sign)
{
    for (const gk_note *glyph = NULL; next_glyph(outline, node, &glyph);)
        if (same(glyph->text, sign))
            return true;
    return false;
}

bool outline_command(const struct outline *outline, struct command_walk *walk)
{
    while (!walk->comment || !gk_comment_command(walk->command.end, &walk->command)) {
        if (!next_comment(outline, walk->node, &walk->comment))
            return false;
        walk->command.end = walk->comment->text;
    }
    return true;
}

static enum numerals numerals_of_mode(char mode)
{
    return mode == '0' ? NUMERALS_NONE : mode == '2' ? NUMERALS_WITHOUT_HUNDREDS : NUMERALS_WHOLE;
}

static void read_comment(struct node *node, const char *comment)
{
    const char *at = comment;
    for (gk_command command; gk_comment_command(at, &command); at = command.end) {
        uint32_t number = 0;
        if (skip_blanks(at) < command.start || command_has_words(&command) ||
            command_judgement(&command, &(gk_side){GK_NOBODY}))
            node->flags |= NODE_PROSE;
        if (command_is(&command, "diagram"))
            node->flags |= NODE_DIAGRAM;
        if (command_is(&command, "figure"))
            node->flags |= NODE_DIAGRAM | NODE_FIGURE;
        if (command_is(&command, "setup") || command_is_sgf(&command, "FG"))
            node->flags |= NODE_BREAK;
        if (command_is_sgf(&command, "VW"))
            node->view = comment;
        if (command_is_sgf(&command, "DD"))
            node->dimming = comment;
        if (command_is_sgf(&command, "PM"))
            node->numerals = numerals_of_mode(*skip_blanks(command.arguments + strlen("PM[")));
        if (command_is_sgf(&command, "MN"))
            scan_number(skip_blanks(command.arguments + strlen("MN[")), &number);
        if (number && number <= HIGHEST_MOVE_NUMBER)
            node->number = node->move == NONE ? number - 1 : number;
    }
    if (*skip_blanks(at))
        node->flags |= NODE_PROSE;
}

static gk_status read_nodes(struct outline *outline)
{
    if (gk_tree_new(outline->record, &outline->tree) != GK_OK ||
        !(outline->nodes = calloc(gk_tree_size(outline->tree), sizeof *outline->nodes)))
        return GK_ERROR_MEMORY;
    outline->count = gk_tree_size(outline->tree);
    for (size_t at = 0; at < outline->count; at++) {
        const gk_node *given = gk_tree_node(outline->tree, at);
        /* The root node has no parent, and inherits from its own zeroed entry. */
        const struct node parent = outline->nodes[at ? given->parent : 0];
        outline->nodes[at] = (struct node){
            .parent = given->parent,
            .next = given->next,
            .move = given->move ? given->item : NONE,
            .side = given->move ? gk_item_side(outline->record, given->item) : GK_NOBODY,
            .last = given->last_item,
            .note = given->note,
            .view = parent.view,
            .dimming = parent.dimming,
            .numerals = parent.numerals,
            .ply = given->ply,
            .depth = at ? gk_item_depth(outline->record, given->item) : 0,
            .number = parent.number + (given->move != 0),
            .flags = at && parent.next != at ? NODE_OPENS : 0};
        for (const gk_note *comment = NULL; next_comment(outline, at, &comment);)
            read_comment(&outline->nodes[at], comment->text);
    }
    return GK_OK;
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
    return status == GK_OK ? read_nodes(outline) : status;
}

gk_status outline_open_position(struct outline *outline, const char *game, const char *position,
                                gk_text *why)
{
    if (read_nodes(outline) != GK_OK)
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
    gk_tree_free(outline->tree);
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

size_t outline_last_before_move(const struct outline *outline, size_t node)
{
    return outline_follow(outline, node, outline->nodes[node].ply);
}

size_t outline_follow(const struct outline *outline, size_t node, size_t ply)
{
    const struct node *nodes = outline->nodes;
    while (nodes[node].next != NONE && nodes[nodes[node].next].ply <= ply)
        node = nodes[node].next;
    return node;
}

size_t outline_next_move(const struct outline *outline, size_t node)
{
    return outline->nodes[outline_last_before_move(outline, node)].next;
}

gk_status outline_find(const struct outline *outline, const char *name, size_t *node, gk_text *why)
{
    size_t item = GK_START;
    gk_status status = GK_OK;
    if (outline->record)
        status = gk_record_find_item(outline->record, name, &item, why);
    else if (!same(name, "0") && !same_word(name, "last"))
        status = text_fail(why, GK_ERROR_ARGUMENT, "a position on its own has no ply '%s'", name);
    *node = status == GK_OK ? gk_tree_node_at(outline->tree, item) : 0;
    return status;
}
