/* Reads the nodes of a Go game. A property that a record has no place for is kept in a comment, as
 * a [%sgf] command. Such a property is said to be carried. */
#include "formats/sgf/sgf_go.h"

enum { LARGEST_WITH_TT = 19 }; /* on boards up to this, the point tt is a pass */

struct sgf_reading {
    struct reading *reading;
    struct draft *draft;
    const struct sgf_tree *tree;
    int columns, rows;
    struct span off_board; /* the first point in the commands that is off the board */
    gk_text taken;         /* for each property, whether the header has taken it */
    gk_move force;         /* POINT_FORCED in a node with KO */
    bool has_move;         /* the node that is being read has a move */
    gk_text commands;      /* of the comment that is being made */
};

enum role { ROLE_MOVE, ROLE_SETUP, ROLE_TERRITORY, ROLE_TEXT, ROLE_GLYPH, ROLE_OTHER, ROLE_TAKEN };

static unsigned glyph_of(const struct sgf_tree *tree, const struct sgf_property *property)
{
    const size_t size = property->end - property->values;
    for (unsigned i = 0; i < COUNT_OF(sgf_glyphs); i++)
        if (property->id == SGF_ID(sgf_glyphs[i][0], sgf_glyphs[i][1]) &&
            same_slice(tree->text + property->values, size, sgf_glyphs[i] + 2))
            return i + 1;
    return 0;
}

/* Whether this is our private property for the glyphs after a move's first glyph. */
static bool has_more_glyphs(const struct sgf_tree *tree, const struct sgf_property *property)
{
    if (!same_slice(tree->text + property->at, property->values - property->at, SGF_MORE_GLYPHS))
        return false;
    for (struct span value = {0}; sgf_next_value(tree, property, &value);)
        if (value.size != 1 || !is_one_of(tree->text[value.at], "123456"))
            return false;
    return true;
}

static void read_glyphs(const struct sgf_reading *in, const struct sgf_property *property)
{
    const unsigned glyph = glyph_of(in->tree, property);
    for (struct span value = {0}; sgf_next_value(in->tree, property, &value);)
        draft_glyph(in->draft, glyph ? glyph : (unsigned)(in->tree->text[value.at] - '0'),
                    sgf_span(property), 0);
}

static bool is_territory(const struct sgf_reading *in, const struct sgf_property *property)
{
    struct sgf_points points;
    for (struct span value = {0}; sgf_next_value(in->tree, property, &value);)
        if (!sgf_points(in->tree, value, in->columns, in->rows, &points))
            return false;
    return true;
}

static enum role role_of(const struct sgf_reading *in, uint32_t node, uint32_t index)
{
    const struct sgf_property *property = &in->tree->properties[index];
    if (index < in->taken.size && in->taken.data[index])
        return ROLE_TAKEN;
    switch (property->id) {
    case 'B':
    case 'W':
    case SGF_UNFINISHED_MOVE:
        return ROLE_MOVE;
    case 'C':
        return ROLE_TEXT;
    case SGF_ID('A', 'B'):
    case SGF_ID('A', 'W'):
    case SGF_ID('A', 'E'):
        return node && sgf_has_points(property) ? ROLE_SETUP : ROLE_OTHER;
    case SGF_ID(
        'P',
        'L'): /* in a node with a move, PL names the player of the next move, and is only carried */
        return node && !in->has_move && property->end - property->values == 3 &&
                       is_one_of(in->tree->text[property->values + 1], "BW")
                   ? ROLE_SETUP
                   : ROLE_OTHER;
    case SGF_ID('T', 'B'):
    case SGF_ID('T', 'W'):
        return is_territory(in, property) ? ROLE_TERRITORY : ROLE_OTHER;
    default:
        return glyph_of(in->tree, property) || has_more_glyphs(in->tree, property) ? ROLE_GLYPH
                                                                                   : ROLE_OTHER;
    }
}

__attribute__((noinline)) static void read_move(struct sgf_reading *in,
                                                const struct sgf_property *property)
{
    struct draft *draft = in->draft;
    if (property->id == SGF_UNFINISHED_MOVE) {
        draft_fault(draft, (struct fault){CODE_SYNTAX, .is_move = true}, sgf_span(property),
                    "the move '%.*s' is not finished; a whole one looks like B[pd]",
                    QUOTED(in->tree->text + property->at, sgf_span(property).size));
        return;
    }
    const char *at = in->tree->text + property->values + 1,
               *end = in->tree->text + property->end - 1;
    if (end - at != 2)
        end = trim_end(at = skip_blanks(at), end);
    const bool is_point = end - at == 2 && is_letter(at[0]) && is_letter(at[1]);
    const int x = is_point ? sgf_coordinate(at[0]) : 0,
              y = is_point ? in->rows - 1 - sgf_coordinate(at[1]) : 0;
    const bool is_tt = is_point && at[0] == 't' && at[1] == 't' && in->columns <= LARGEST_WITH_TT &&
                       in->rows <= LARGEST_WITH_TT,
               is_past_corner = is_point && !is_tt && x == in->columns && y == -1,
               passes = at == end || is_tt || is_past_corner ||
                        same_slice(at, (size_t)(end - at), "pass");
    if (is_past_corner)
        record_report(in->reading->record, CODE_LOOSE_SGF, sgf_span(property),
                      "this point is just past the board's corner, and is read as a pass");
    if (!passes && (!is_point || x >= in->columns || y < 0)) {
        draft_fault(draft, (struct fault){is_point ? CODE_OFF_BOARD : CODE_SYNTAX, .is_move = true},
                    sgf_span(property), "move %u, %.*s, is no point of this %dx%d board",
                    (unsigned)draft_ply(draft) + 1,
                    QUOTED(in->tree->text + property->at, sgf_span(property).size), in->columns,
                    in->rows);
        return;
    }
    draft_move(draft,
               point_by(passes ? MOVE_VALID | POINT_PASS : point_move(x, y) | in->force,
                        property->id == 'B' ? GK_BLACK : GK_WHITE),
               sgf_span(property), ITEM_NAMES_SIDE);
}

/* A shortcut for a run of nodes that are each one move. */
__attribute__((flatten)) static void read_move_run(struct sgf_reading *in,
                                                   const struct sgf_node *run)
{
    const char *const text = in->tree->text, *const end = text + run->run_end;
    const unsigned columns = (unsigned)in->columns < 26 ? (unsigned)in->columns : 26,
                   rows = (unsigned)in->rows < 26 ? (unsigned)in->rows : 26,
                   top = (unsigned)in->rows - 1;
    for (const char *at = text + run->at; at < end; at = sgf_after_move_node(at)) {
        const uint32_t name = (uint32_t)(at + 1 - text);
        const unsigned x = (unsigned)(at[3] - 'a'), y = (unsigned)(at[4] - 'a');
        if (LIKELY(x < columns && y < rows))
            draft_move(
                in->draft,
                point_by(point_move((int)x, (int)(top - y)), at[1] == 'B' ? GK_BLACK : GK_WHITE),
                (struct span){name, 5}, ITEM_NAMES_SIDE);
        else
            read_move(in,
                      &(struct sgf_property){name, name + 1, name + 4, name + 5, (uint32_t)at[1]});
    }
}

static void begin_command(gk_text *commands, const char *name)
{
    text_put(commands, commands->size ? " [%" : "[%");
    text_put(commands, name);
}

/* Appends a list of points, as in " B:D4,Q16". */
static void put_points(struct sgf_reading *in, const struct sgf_property *property)
{
    gk_text *out = &in->commands;
    if (property->id == SGF_ID('P', 'L')) {
        text_format(out, " P:%c", in->tree->text[property->values + 1]);
        return;
    }
    text_format(out, " %c:", (char)(property->id >> 8));
    bool listed[MOST_LINES][MOST_LINES] = {{false}};
    const size_t first = out->size;
    for (struct span value = {0}; sgf_next_value(in->tree, property, &value);) {
        struct sgf_points points;
        if (!sgf_points(in->tree, value, in->columns, in->rows, &points)) {
            in->off_board = in->off_board.at ? in->off_board : value;
            continue;
        }
        if (!sgf_afford(in->reading, &points))
            return;
        for (int y = points.top; y >= points.bottom; y--)
            for (int x = points.left; x <= points.right; x++)
                if (!listed[y][x]) {
                    listed[y][x] = true;
                    text_put(out, out->size > first ? "," : "");
                    point_put(out, x, y);
                }
    }
}

static void put_lists(struct sgf_reading *in, uint32_t node, enum role role)
{
    begin_command(&in->commands, role == ROLE_SETUP ? "setup" : "territory");
    for (uint32_t i = in->tree->nodes[node].first_property; i < in->tree->nodes[node].property_end;
         i++)
        if (role_of(in, node, i) == role)
            put_points(in, &in->tree->properties[i]);
    text_char(&in->commands, ']');
}

/* Carries a property in an [%sgf] command, with its values as written but every ']' in them
 * escaped. */
static void put_carried(struct sgf_reading *in, const struct sgf_property *property)
{
    gk_text *out = &in->commands;
    begin_command(out, "sgf ");
    sgf_put_name(in->tree, property, out);
    for (struct span value = {0}; sgf_next_value(in->tree, property, &value);) {
        text_char(out, '[');
        for (const char *at = in->tree->text + value.at, *const end = at + value.size; at < end;) {
            const size_t plain = strcspn(at, "\\]"), left = (size_t)(end - at);
            text_add(out, at, plain < left ? plain : left);
            if ((at += plain) >= end)
                break;
            text_put(out, *at ? "\\" : "");
            at += *at == '\\';
            text_char(out, *at++);
        }
        text_char(out, ']');
    }
    text_char(out, ']');
}

static void flush_commands(struct sgf_reading *in, uint32_t node)
{
    in->reading->record->failed |= in->commands.failed;
    if (in->commands.size)
        draft_comment(in->draft, in->commands.data, in->commands.size,
                      (struct span){in->tree->nodes[node].at, 1}, 0);
    text_cut(&in->commands, 0);
    if (in->off_board.at)
        draft_fault(in->draft, (struct fault){.code = CODE_OFF_BOARD}, in->off_board,
                    "'%.*s' is no point of this board",
                    QUOTED(in->tree->text + in->off_board.at, in->off_board.size));
    in->off_board = (struct span){0};
}

static bool names_points(const struct sgf_reading *in, const gk_command *command)
{
    struct point_list list = {command->arguments, command->arguments + command->arguments_size, 0};
    enum point_item item;
    for (int x, y; (item = point_list_next(&list, &x, &y)) == POINT_LIST_POINT;)
        if (x >= in->columns || y >= in->rows)
            return false;
    return item == POINT_LIST_END;
}

static void read_text(struct sgf_reading *in, const struct sgf_property *property)
{
    const gk_text *text = &in->reading->scratch;
    for (struct span value = {0}; sgf_next_value(in->tree, property, &value);) {
        gk_command command = {.end = sgf_text(in->reading, value)};
        bool inert = !starts_with(command.end, NODE_COMMAND);
        while (inert && gk_comment_command(command.end, &command))
            inert = !command_is_properties(&command) &&
                    (!command_is(&command, "dead") || names_points(in, &command));
        inert = inert && !comment_has_open_command(command.end);
        if (inert) {
            draft_comment(in->draft, text->data, text->size, value, 0);
        } else { /* the text would be taken for commands, so [%sgf] carries it */
            begin_command(&in->commands, "sgf C[");
            sgf_put_text(&in->commands, text->data, text->size);
            text_put(&in->commands, "]]");
        }
    }
}

static bool repeats_move(const struct sgf_tree *tree, const struct sgf_property *before,
                         const struct sgf_property *move)
{
    const size_t size = move->end - move->values;
    return before && before->id == move->id && before->end - before->values == size &&
           !memcmp(tree->text + before->values, tree->text + move->values, size);
}

/* Warns of the properties that we read and that the node has twice, and gives the roles it has. */
static unsigned check_node(struct sgf_reading *in, uint32_t node)
{
    static const uint32_t once[] = {SGF_ID('A', 'B'), SGF_ID('A', 'W'), SGF_ID('A', 'E'),
                                    SGF_ID('T', 'B'), SGF_ID('T', 'W'), 'C'};
    const struct sgf_property *last_move = NULL;
    unsigned roles = 0, seen = 0;
    for (uint32_t i = in->tree->nodes[node].first_property; i < in->tree->nodes[node].property_end;
         i++) {
        const struct sgf_property *property = &in->tree->properties[i];
        const char name[] = {(char)(property->id & 0xFF), (char)(property->id >> 8), '\0'};
        const enum role role = role_of(in, node, i);
        unsigned listed = 0;
        for (unsigned j = 0; j < COUNT_OF(once); j++)
            listed |= (unsigned)(once[j] == property->id) << j;
        if (role == ROLE_MOVE && last_move)
            record_report(in->reading->record, CODE_LOOSE_SGF, sgf_span(property),
                          repeats_move(in->tree, last_move, property)
                              ? "this node gives its move twice; it is played once"
                              : "this node has a second move; it is read as the next one");
        last_move = role == ROLE_MOVE ? property : last_move;
        if (seen & listed && sgf_first_repeat(&in->reading->tree))
            record_report(in->reading->record, CODE_REPEATED_PROPERTY, sgf_span(property),
                          "this node gives %s again; all its values are kept", name);
        if (node && property->id == SGF_ID('S', 'Z'))
            record_report(in->reading->record, CODE_LOOSE_SGF, sgf_span(property),
                          "only the first node can give the board's size, so this is ignored");
        roles |= 1U << role;
        seen |= listed;
    }
    return roles;
}

static void read_role(struct sgf_reading *in, uint32_t node, enum role role, unsigned roles)
{
    const bool has_move = roles & 1U << ROLE_MOVE;
    if (!(roles & (1U << role | 1U << ROLE_GLYPH)))
        return;
    for (uint32_t i = in->tree->nodes[node].first_property; i < in->tree->nodes[node].property_end;
         i++) {
        const struct sgf_property *property = &in->tree->properties[i];
        enum role its = role_of(in, node, i);
        if (its == ROLE_GLYPH && !has_move)
            its = ROLE_OTHER;
        if (its == role && role == ROLE_GLYPH)
            read_glyphs(in, property);
        else if (its == role && role == ROLE_TEXT)
            read_text(in, property);
        else if (its == role)
            put_carried(in, property);
    }
}

static void read_line(struct sgf_reading *in, uint32_t first);

/* The draft refuses to open more than VARIATION_LIMIT variations, which bounds the recursion.
 */
static void read_alternatives(struct sgf_reading *in, uint32_t *sibling)
{
    for (; *sibling; *sibling = in->tree->nodes[*sibling].sibling) {
        const struct sgf_node *node = &in->tree->nodes[*sibling];
        if (draft_open(in->draft, (struct span){node->at, 1}))
            read_line(in, *sibling);
        draft_close(in->draft,
                    (struct span){node->end ? node->end : in->tree->size, node->end != 0});
    }
}

/* Reads a node. Set-up stones and each move become separate steps, and the variations follow the
 * first step. */
static void read_node(struct sgf_reading *in, uint32_t node, uint32_t sibling)
{
    const struct sgf_node *it = &in->tree->nodes[node];
    in->has_move = sgf_find(in->tree, node, 'B') || sgf_find(in->tree, node, 'W');
    const unsigned roles = check_node(in, node);
    if (!node && in->has_move) { /* the root's own properties stay with the root */
        read_role(in, node, ROLE_OTHER, roles);
        flush_commands(in, node);
    }
    if (node && (roles & 1U << ROLE_SETUP || !(roles & 1U << ROLE_MOVE))) {
        text_put(&in->commands, NODE_COMMAND);
        if (roles & 1U << ROLE_SETUP)
            put_lists(in, node, ROLE_SETUP);
        flush_commands(in, node);
    }
    const bool is_forced = sgf_find(in->tree, node, SGF_ID('K', 'O')) != NULL;
    const struct sgf_property *last_move = NULL;
    bool has_step = node && roles & 1U << ROLE_SETUP;
    for (uint32_t i = it->first_property; i < it->property_end; i++) {
        if (role_of(in, node, i) != ROLE_MOVE)
            continue;
        if (repeats_move(in->tree, last_move, &in->tree->properties[i]))
            continue;
        if (has_step)
            read_alternatives(in, &sibling);
        in->has_move = true; /* reading the variations has changed it */
        in->force = is_forced ? POINT_FORCED : 0;
        read_move(in, last_move = &in->tree->properties[i]);
        in->force = 0;
        has_step = true;
    }
    if (roles & ~(1U << ROLE_MOVE)) {
        read_role(in, node, ROLE_GLYPH, roles);
        read_role(in, node, ROLE_TEXT, roles);
        if (roles & 1U << ROLE_TERRITORY)
            put_lists(in, node, ROLE_TERRITORY);
        if (node || !in->has_move)
            read_role(in, node, ROLE_OTHER, roles);
        flush_commands(in, node);
    }
    read_alternatives(in, &sibling);
}

static void read_line(struct sgf_reading *in, uint32_t first)
{
    uint32_t node = first;
    while (!in->reading->record->failed) {
        const struct sgf_node *it = &in->tree->nodes[node];
        if (it->run_end)
            read_move_run(in, it);
        else
            read_node(in, node, node == first ? 0 : it->sibling);
        if (!(node = it->child))
            break;
    }
}

static const char *sgf_read(struct reading *reading)
{
    struct sgf_reading in = {.reading = reading, .draft = &reading->draft, .tree = &reading->tree};
    const char *end;
    if (!sgf_load(reading, &end))
        return end;
    sgf_read_root(reading, &in.taken);
    draft_start(in.draft);
    const struct state *board = draft_board(in.draft);
    in.columns = board ? board->columns : LARGEST_WITH_TT;
    in.rows = board ? board->rows : LARGEST_WITH_TT;
    if (!reading->record->game->sgf_number)
        draft_fault(in.draft, (struct fault){.code = CODE_OTHER_GAME},
                    (struct span){reading->record->begin, 1}, "SGF is read for Go only");
    else if (!in.taken.failed)
        read_line(&in, 0);
    draft_finish(in.draft, end);
    text_release(&in.taken);
    text_release(&in.commands);
    return end;
}

static bool sgf_format_starts(const char *at, const char *end)
{
    (void)end;
    return sgf_starts(at);
}

const struct format sgf_format = {
    "sgf",
    "sgf ",
    READ_AND_WRITE | GK_FORMAT_MANY | GK_FORMAT_JOIN,
    .own_charset = true,
    .starts = sgf_format_starts,
    .read = sgf_read,
    .resumes = sgf_root_starts,
    .splits = sgf_root_starts,
    .only_game = "go",
    .instead = "Gounki's dialect of SGF is the format boardspace",
    .write = sgf_write,
};
