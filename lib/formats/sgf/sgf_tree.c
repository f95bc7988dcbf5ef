/* SGF's grammar, with the ways in which real files break it. */
#include "base/chars.h"
#include "formats/format.h"

#include <stdlib.h>

enum { MOST_INNER_GAMES = 8, NODE_LIMIT = 1500000 /* so that a record stays within 256 MiB */ };

struct sgf_parser {
    struct sgf_tree *tree;
    gk_record *record;
    const char *text, *end;
    size_t depth;
    uint32_t node;
    bool in_node, has_root, is_go;
    const char *stop;                /* where the next game is known to start, or NULL */
    const char *inner_game;          /* the first branch that starts as a game does */
    size_t inner_games, inner_depth; /* how many lie each inside the last, and how deep that is */
};

static struct span place(const struct sgf_parser *parser, const char *at, size_t size)
{
    return (struct span){(uint32_t)(at - parser->text), (uint32_t)size};
}

static inline bool append_property(struct sgf_parser *parser, struct sgf_property property)
{
    struct sgf_tree *tree = parser->tree;
    if (!ARRAY_ADD(tree->properties, tree->property_count, tree->property_capacity, property))
        return false;
    tree->nodes[parser->node].property_end = (uint32_t)tree->property_count;
    return true;
}

static bool add_node(struct sgf_parser *parser, const char *at)
{
    struct sgf_tree *tree = parser->tree;
    parser->in_node = true;
    if (!parser->has_root) {
        parser->has_root = true;
        return true;
    }
    if (tree->node_count >= NODE_LIMIT)
        record_exceed(parser->record, "1.5 million nodes");
    if (parser->record->failed ||
        !ARRAY_ROOM(tree->nodes, tree->node_capacity, tree->node_count + 1))
        return false;
    const uint32_t index = (uint32_t)tree->node_count++, first = (uint32_t)tree->property_count;
    struct sgf_node *parent = &tree->nodes[parser->node];
    tree->nodes[index] = (struct sgf_node){first, first, .at = place(parser, at, 0).at};
    *(parent->child ? &tree->nodes[parent->last_child].sibling : &parent->child) = index;
    parser->node = parent->last_child = index;
    return true;
}

static uint32_t property_id(const char *at)
{
    uint32_t id = 0;
    unsigned count = 0;
    bool all_lower = true;
    for (const char *c = at; sgf_is_name_char(*c); c++)
        all_lower &= !is_upper(*c);
    for (; sgf_is_name_char(*at) && count <= 2; at++)
        if (all_lower || !is_letter(*at) || is_upper(*at))
            id |= (uint32_t)to_upper(*at) << 8 * count++;
    return count <= 2 ? id : 0;
}

static void report_strays(struct sgf_parser *parser, const char *at, const char *end)
{
    for (; at < end; at += *at == '\\' ? 2 : 1)
        if (*at == ']') {
            finding_hint(
                parser->record,
                record_report(parser->record, CODE_LOOSE_SGF, place(parser, at, 1),
                              "this ']' cannot end the value, so it is read as part of it"),
                "inside a value, write it as \\]");
            return;
        }
}

/* Gives the property's end, or NULL if memory ran out. If a value is not closed, `*cut` is set. */
static const char *add_property(struct sgf_parser *parser, const char *name, const char *at,
                                bool *cut)
{
    if (!parser->in_node) {
        record_report(parser->record, CODE_LOOSE_SGF, place(parser, name, (size_t)(at - name)),
                      "a ';' is missing before this property; it is read as starting a node");
        if (!add_node(parser, name))
            return NULL;
    }
    struct sgf_property property = {place(parser, name, 0).at, place(parser, at, 0).at, 0, 0,
                                    at - name == 1 ? (uint32_t)to_upper(*name) : property_id(name)};
    for (const char *next = at; *next == '['; next = *at == ';' ? at : skip_blanks(at)) {
        const char *const close = sgf_value_end(next + 1, parser->end);
        if (close == parser->end || *close != ']') {
            record_report(parser->record, CODE_UNCLOSED_VARIATION, place(parser, next, 1),
                          "this value is never closed: the game may have been cut short");
            *cut = true;
            return close;
        }
        if (close - next != 3 && memchr(next, ']', (size_t)(close - next)))
            report_strays(parser, next + 1, close);
        property.close = property.close ? property.close : place(parser, close, 0).at;
        at = close + 1;
    }
    property.end = place(parser, at, 0).at;
    return append_property(parser, property) ? at : NULL;
}

/* The end of a move such as "B" or "B[p" that stops short of the next node or parenthesis, or NULL.
 */
static const char *unfinished_move_end(const struct sgf_parser *parser, const char *at)
{
    if (!is_one_of(*at, "BW") || !parser->is_go || !parser->node || !parser->in_node)
        return NULL;
    const char *end = at + 1;
    if (*end == '[')
        while (is_letter(*++end))
            continue;
    return is_one_of(*skip_blanks(end), ";()") ? end : NULL;
}

/* Most nodes are one move, such as ";B[pd]", with the next node straight after or on the next line.
 */
static inline bool is_move_node(const char *at)
{
    return at[0] == ';' && ((at[1] == 'B') | (at[1] == 'W')) && at[2] == '[' && is_letter(at[3]) &&
           is_letter(at[4]) && at[5] == ']' && *sgf_after_move_node(at) == ';';
}

/* Adds a run of nodes that each hold one move as a single node. Returns its end, or NULL if memory
 * ran out. */
static const char *add_move_run(struct sgf_parser *parser, const char *at)
{
    bool cut = false;
    if (!parser->in_node || !is_move_node(at))
        return at;
    if (!add_node(parser, at) || !add_property(parser, at + 1, at + 2, &cut))
        return NULL;
    do
        at = sgf_after_move_node(at);
    while (is_move_node(at));
    parser->tree->nodes[parser->node].run_end = place(parser, at, 0).at;
    return at;
}

static bool open_branch(struct sgf_parser *parser)
{
    struct sgf_tree *tree = parser->tree;
    if (!ARRAY_ROOM(tree->branches, tree->branch_capacity, parser->depth + 1))
        return false;
    parser->has_root |= parser->depth > 0;
    tree->branches[parser->depth++] = (struct sgf_branch){parser->node, (uint32_t)tree->node_count};
    parser->in_node = false;
    return true;
}

static void close_branch(struct sgf_parser *parser, const char *at)
{
    const struct sgf_branch *branch = &parser->tree->branches[--parser->depth];
    if (branch->first < parser->tree->node_count)
        parser->tree->nodes[branch->first].end = place(parser, at, 0).at;
    parser->node = branch->parent;
    parser->in_node = false;
    if (parser->depth && *skip_blanks(at + 1) == ';')
        record_report(parser->record, CODE_LOOSE_SGF, place(parser, skip_blanks(at + 1), 1),
                      "a node cannot follow a variation; it is read as starting another");
}

static const char *refuse_text(struct sgf_parser *parser, const char *at)
{
    const char *end = at + 1;
    while (end < parser->end && !is_one_of(*end, " \n;()["))
        end++;
    record_report(parser->record, CODE_SYNTAX, place(parser, at, (size_t)(end - at)),
                  "'%.*s' is not a property with a value, such as B[pd]",
                  QUOTED(at, (size_t)(end - at)));
    record_damage(parser->record, DAMAGE_TEXT);
    while ((end += strcspn(end, ";()")) < parser->end && !*end)
        end++;
    return end;
}

/* Tells whether the game ends before this parenthesis. */
static bool is_interrupted(struct sgf_parser *parser, const char *start, const char *at)
{
    if (!sgf_root_starts(at, at))
        return false;
    parser->inner_game = parser->inner_game ? parser->inner_game : at;
    parser->inner_games += parser->depth > parser->inner_depth;
    parser->inner_depth = parser->depth;
    return at == parser->stop || sgf_interrupts(start, at) ||
           parser->inner_games > MOST_INNER_GAMES;
}

/* Gives the end of the tree. It is closed if the depth is then 0. */
static const char *parse(struct sgf_parser *parser, const char *at)
{
    struct sgf_tree *tree = parser->tree;
    const char *const text = parser->text, *const end = parser->end;
    const char *const start = at;
    bool cut = false, fine = ARRAY_ROOM(tree->nodes, tree->node_capacity, 1);
    tree->text = text;
    tree->size = (uint32_t)(end - text);
    tree->property_count = tree->repeats = tree->expanded = 0;
    tree->node_count = 1;
    if (fine)
        tree->nodes[0] = (struct sgf_node){.at = place(parser, at, 0).at};
    fine = fine && open_branch(parser);
    if (*at == '(')
        at++;
    else
        record_report(parser->record, CODE_LOOSE_SGF, place(parser, at, 1),
                      "the '(' that starts a game is missing; it is read as if it were here");
    while (fine && parser->depth && !cut) {
        const char *bracket, *move_end;
        if (*at == ';') {
            const char *const after = add_move_run(parser, at);
            fine = after && add_node(parser, after);
            at = fine ? after + 1 : at;
        } else if ((move_end = unfinished_move_end(parser, at)) != NULL) {
            const uint32_t name = place(parser, at, 0).at, stop = place(parser, move_end, 0).at;
            fine = append_property(
                parser, (struct sgf_property){name, stop, stop, stop, SGF_UNFINISHED_MOVE});
            at = move_end;
        } else if ((bracket = sgf_name_bracket(at)) != NULL) {
            const char *const after = add_property(parser, at, bracket, &cut);
            fine = after != NULL;
            at = fine ? after : at;
        } else if (*at == '\n' || space_size(at)) {
            at = skip_blanks(at);
        } else if (at >= end || (*at == '(' && is_interrupted(parser, start, at))) {
            record_report(parser->record, CODE_UNCLOSED_VARIATION,
                          place(parser, trim_end(start, at), 0),
                          "the game's ')' is missing: it may have been cut short");
            cut = true;
        } else if (*at == '(') {
            fine = open_branch(parser);
            at++;
        } else if (*at == ')') {
            close_branch(parser, at++);
        } else {
            at = refuse_text(parser, at);
        }
    }
    parser->record->failed |= !fine;
    return at;
}

const char *sgf_parse(struct reading *reading, const char *at)
{
    gk_record *record = reading->record;
    const struct sgf_parser fresh = {&reading->tree, record, reading->text, reading->end,
                                     .is_go = reading->format == &sgf_format};
    const size_t findings = record->finding_count;
    const enum damage damage = record->damage;
    struct sgf_parser parser = fresh;
    const char *const end = parse(&parser, at), *const next = parser.inner_game;
    if (!parser.depth || !next || next == end || record->failed)
        return end;
    /* The game was cut short in the middle of a line, and what seemed to be a branch is the next
     * game. */
    reading->furthest = end;
    record_forget_findings(record, findings);
    record->damage = damage;
    parser = fresh;
    parser.stop = next;
    return parse(&parser, at);
}

void sgf_tree_release(struct sgf_tree *tree)
{
    free(tree->nodes);
    free(tree->properties);
    free(tree->branches);
    *tree = (struct sgf_tree){0};
}
