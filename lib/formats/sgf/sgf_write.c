/* Writes a Go game as SGF, FF[4] in UTF-8. */
#include "formats/sgf/sgf_go.h"

#include <stdlib.h>

enum { LINE_WIDTH = 72, CLOSE_BRANCH = 0 };

struct sgf_writing {
    struct writing *writing;
    const gk_record *record;
    gk_text *out;
    gk_text *text; /* the comment of the node that is being written */
    int rows;
    size_t line;
    size_t node; /* where its properties start */
    bool has_text, has_move, has_setup, has_glyph, is_root;
    bool may_repeat;       /* a property may come twice in this node */
    bool has_open_command; /* the last comment has a "[%" that the next one could close */
    const struct item *lost_glyph, *lost_property;
    /* What is still to write, last first: a variation, by its link, or CLOSE_BRANCH. */
    uint32_t *pending;
    size_t pending_count, pending_capacity;
};

static void put_point(const struct sgf_writing *to, int x, int y)
{
    const char value[] = {'[', sgf_letter(x), sgf_letter(to->rows - 1 - y), ']'};
    text_add(to->out, value, sizeof value);
}

static void break_line(struct sgf_writing *to)
{
    text_char(to->out, '\n');
    to->line = to->out->size;
}

static void end_node(struct sgf_writing *to)
{
    if (to->may_repeat) {
        sgf_join_repeats(to->out, to->node);
        to->line = to->line < to->out->size ? to->line : to->out->size;
    }
    if (to->has_text) {
        text_put(to->out, "C[");
        text_join(to->out, to->text);
        text_char(to->out, ']');
    }
    text_cut(to->text, 0);
    to->has_text = to->has_move = to->has_setup = to->has_glyph = to->is_root = to->may_repeat =
        false;
}

static void begin_node(struct sgf_writing *to)
{
    end_node(to);
    if (to->out->size - to->line > LINE_WIDTH)
        break_line(to);
    text_char(to->out, ';');
    to->node = to->out->size;
}

static void begin_text(struct sgf_writing *to)
{
    text_put(to->text, to->has_text ? "\n" : "");
    to->has_text = true;
}

/* Each property is written once, and a point only in the last list that names it. */
static void put_lists(struct sgf_writing *to, const gk_command *command)
{
    const bool sets_up = command_is(command, "setup");
    char labels[MOST_LINES][MOST_LINES] = {{0}};
    int x, y, turn = -1;
    if (sets_up && (to->has_move || to->has_setup || to->is_root))
        begin_node(to);
    to->has_setup |= sets_up;
    to->may_repeat |= !sets_up;
    struct point_list list = {command->arguments, command->arguments + command->arguments_size, 0};
    const struct point_list start = list;
    for (enum point_item item; (item = point_list_next(&list, &x, &y)) != POINT_LIST_END;)
        if (item == POINT_LIST_TURN)
            turn = x;
        else
            labels[y][x] = list.label;
    for (const char *label = "BWE"; *label; label++) {
        bool named = false;
        list = start;
        for (enum point_item item; (item = point_list_next(&list, &x, &y)) != POINT_LIST_END;)
            if (item == POINT_LIST_POINT && labels[y][x] == *label) {
                if (!named)
                    text_format(to->out, "%c%c", sets_up ? 'A' : 'T', *label);
                named = true;
                labels[y][x] = 0;
                put_point(to, x, y);
            }
    }
    if (turn >= 0)
        text_put(to->out, turn == GK_BLACK ? "PL[B]" : "PL[W]");
}

/* The end of a property's name, if whole values and nothing else follow it; or NULL. */
static const char *property_values(const char *at, const char *end)
{
    const char *values = at;
    while (is_upper(*values) || (values > at && (is_digit(*values) || is_one_of(*values, "-_"))))
        values++;
    const char *value = values;
    while (value < end && *value == '[') {
        for (value++; value < end && *value != ']'; value++)
            value += *value == '\\';
        value++;
    }
    return values > at && values - at < 60 && value > values && value == end ? values : NULL;
}

/* Writes the property in an [%sgf] command. Returns false if it is malformed or would change the
 * game, and the command then stays in the comment. */
static bool put_carried(struct sgf_writing *to, const gk_command *command)
{
    static const char *const of_play[] = {"B", "W", NULL};
    static const char *const with_points[] = {"AB", "AW", "AE", NULL};
    const char *const name = command->arguments, *const end = name + command->arguments_size;
    const char *const values = property_values(name, end);
    const size_t size = values ? (size_t)(values - name) : 0;
    const int setup = find_word(with_points, name, size);
    if (!values || find_word(of_play, name, size) >= 0 ||
        (setup >= 0 && end - values > 2 && !(setup == 2 && to->is_root)))
        return false;
    if (same_slice(name, size, "C") && !memmem(values + 1, (size_t)(end - values - 1), "][", 2)) {
        begin_text(to);
        text_add(to->text, values + 1, (size_t)(end - values - 2));
    } else {
        text_add(to->out, name, command->arguments_size);
        to->may_repeat = true;
    }
    return true;
}

static bool ends_in_command(const char *text)
{
    const char *const last = strrchr(text, ']');
    return strstr(last ? last : text, "[%") != NULL;
}

static void put_comment(struct sgf_writing *to, const struct item *item)
{
    gk_text *rest = &to->writing->scratch;
    const char *at = item->comment;
    text_cut(rest, 0);
    for (gk_command command = {.end = at}; gk_comment_command(command.end, &command);) {
        if (!command_is_properties(&command))
            continue;
        if (command_is(&command, "sgf") && !put_carried(to, &command)) {
            to->lost_property = item;
            continue;
        }
        if (command_changes_play(&command))
            put_lists(to, &command);
        text_add(rest, at, (size_t)(command.start - at));
        at = command.end;
    }
    const bool whole = at == item->comment;
    text_put(rest, at);
    const char *const start = whole ? text_string(rest) : skip_blanks(text_string(rest));
    const char *const end = text_string(rest) + rest->size;
    if (whole || start < end) {
        if (to->has_open_command && to->has_text)
            writing_lose(to->writing, item->at,
                         "this comment apart from the one before it, whose '[%%' is not closed");
        to->has_open_command = ends_in_command(start);
        begin_text(to);
        sgf_put_text(to->text, start, (size_t)((whole ? end : trim_end(start, end)) - start));
    }
}

static void put_item(struct sgf_writing *to, const struct item *item)
{
    if (item->kind == GK_ITEM_MOVE) {
        text_char(to->out, *side_name(move_side(item->move)));
        if (item->move & POINT_PASS)
            text_put(to->out, "[]");
        else
            put_point(to, point_x(item->move), point_y(item->move));
        text_put(to->out, item->move & POINT_FORCED ? "KO[]" : "");
        to->has_move = true;
    } else if (item->kind == GK_ITEM_COMMENT) {
        put_comment(to, item);
    } else if (item->kind == GK_ITEM_GLYPH && glyph_sign(item->glyph) && to->has_move) {
        if (to->has_glyph)
            text_format(to->out, SGF_MORE_GLYPHS "[%u]", item->glyph);
        else
            text_put(to->out, sgf_glyphs[item->glyph - 1]);
        to->may_repeat |= to->has_glyph;
        to->has_glyph = true;
    } else if (item->kind == GK_ITEM_GLYPH && !to->lost_glyph) {
        to->lost_glyph = item;
    }
}

static void defer(struct sgf_writing *to, uint32_t task)
{
    to->out->failed |= !ARRAY_ADD(to->pending, to->pending_count, to->pending_capacity, task);
}

/* Opens a branch for the step at `index` if it has variations, and defers them until it closes. A
 * step that starts a branch already shares its parent with them. */
static void branch(struct sgf_writing *to, size_t index, size_t end, bool starts_branch)
{
    const gk_record *record = to->record;
    const size_t base = to->pending_count - starts_branch;
    to->pending_count = base;
    for (size_t i = index + 1; i < end && !item_is_step(&record->items[i]);
         i = record_skip(record, i))
        if (record->items[i].kind == GK_ITEM_OPEN)
            defer(to, (uint32_t)i + 1);
    for (size_t low = base, high = to->pending_count; low + 1 < high; low++, high--) {
        const uint32_t swapped = to->pending[low];
        to->pending[low] = to->pending[high - 1];
        to->pending[high - 1] = swapped;
    }
    if (to->pending_count > base && !starts_branch) {
        end_node(to);
        break_line(to);
        text_char(to->out, '(');
    }
    if (to->pending_count > base || starts_branch)
        defer(to, CLOSE_BRANCH);
}

static void put_line(struct sgf_writing *to, size_t from, size_t end, bool is_branch)
{
    const gk_record *record = to->record;
    if (is_branch && (from == end || !item_is_step(&record->items[from])))
        begin_node(to);
    for (size_t i = from; i < end && !to->out->failed; i = record_skip(record, i)) {
        if (item_is_step(&record->items[i])) {
            branch(to, i, end, is_branch && i == from);
            begin_node(to);
        }
        put_item(to, &record->items[i]);
    }
    end_node(to);
}

/* A win whose termination SGF can name, or NULL. */
static const char *declared_win(const gk_record *record)
{
    static const char *const ways[] = {"resignation", "time", "forfeit", NULL};
    static const char wins[][2][4] = {{"W+R", "B+R"}, {"W+T", "B+T"}, {"W+F", "B+F"}};
    const char *const termination = record_value(record, KEY_TERMINATION);
    const int way = termination ? find_word(ways, termination, strlen(termination)) : -1;
    return way >= 0 && (record->outcome == OUTCOME_WHITE || record->outcome == OUTCOME_BLACK)
               ? wins[way][record->outcome == OUTCOME_BLACK]
               : NULL;
}

static const char *result_of(const gk_record *record)
{
    static const char *const outcomes[] = {"?", "W+", "B+", "0", "Void"};
    const char *const stated = record_value(record, KEY_RESULT);
    enum outcome outcome;
    if (result_is_detailed(record->result) && !(stated && result_is_detailed(stated)))
        return record->result;
    if (stated && *stated && !result_parse(stated, false, &outcome))
        return stated;
    if (declared_win(record))
        return declared_win(record);
    return stated || record->outcome != OUTCOME_OPEN ? outcomes[record->outcome] : NULL;
}

/* Whether the header's result says something that the closing one does not, and the other way
 * round. */
static bool has_two_results(const gk_record *record)
{
    const char *const stated = record_value(record, KEY_RESULT);
    if (record->outcome == OUTCOME_OPEN || !stated || !*stated || same(stated, record->result))
        return false;
    return !result_parse(stated, true, &(enum outcome){OUTCOME_OPEN}) ||
           (result_is_detailed(stated) && result_is_detailed(record->result));
}

static bool has_property(struct writing *writing, const struct entry *entry)
{
    const char *const win = entry->known == KEY_TERMINATION ? declared_win(writing->record) : NULL;
    return entry->known == KEY_POSITION ||
           (win && starts_with_word(result_of(writing->record), win)) ||
           (writing_alias(writing, ALIAS_SGF, entry->known) && !entry->nested);
}

static void put_information(struct sgf_writing *to, const struct state *start)
{
    const gk_record *record = to->record;
    text_format(to->out, "(;GM[%d]FF[4]CA[UTF-8]", record->game->sgf_number);
    if (record->known[KEY_SIZE] || start->columns != SGF_USUAL_SIZE ||
        start->rows != SGF_USUAL_SIZE)
        text_format(to->out, start->columns == start->rows ? "SZ[%d]" : "SZ[%d:%d]", start->columns,
                    start->rows);
    for (size_t i = 0; i < record->entry_count; i++) {
        const struct entry *entry = &record->entries[i];
        const char *const name = writing_alias(to->writing, ALIAS_SGF, entry->known);
        if (!name || entry->nested || entry->known == KEY_SIZE)
            continue;
        if (to->out->size - to->line > LINE_WIDTH)
            break_line(to);
        sgf_put_information(to->out, name,
                            entry->known == KEY_RESULT ? result_of(record) : entry->value);
    }
    if (!record->known[KEY_RESULT] && result_of(record))
        sgf_put_information(to->out, "RE", result_of(record));
}

static void put_stones(struct sgf_writing *to, const struct state *start, gk_side side)
{
    text_put(to->out, !start->pieces[side] ? "" : side == GK_BLACK ? "AB" : "AW");
    for (int y = start->rows - 1; y >= 0 && start->pieces[side]; y--)
        for (int x = 0; x < start->columns; x++)
            if (start->game->view(start, x, y).owner == side)
                put_point(to, x, y);
}

/* Whether PL is needed. A reader takes the side to move from the first move, or else assumes Black.
 */
static bool needs_player(const gk_record *record, const struct state *start)
{
    size_t first = 0;
    for (; first < record->item_count && record->items[first].kind != GK_ITEM_MOVE;
         first = record_skip(record, first))
        if (record->items[first].kind == GK_ITEM_COMMENT &&
            strstr(record->items[first].comment, "[%sgf PL["))
            return false;
    const gk_side guessed =
        first < record->item_count ? move_side(record->items[first].move) : GK_BLACK;
    const bool has_stones =
        start->pieces[GK_BLACK] || start->pieces[GK_WHITE] || record->known[KEY_HANDICAP];
    return start->turn != (has_stones ? guessed : GK_BLACK) &&
           (has_stones || start->turn == GK_WHITE);
}

/* At the start of a line, a branch with a root's property would be read as the next game. */
static void join_false_roots(gk_text *out, size_t start)
{
    if (!text_seal(out))
        return;
    for (char *at = out->data + start; (at = strstr(at, "\n(")) != NULL; at++)
        if (sgf_root_starts(out->data, at + 1))
            *at = ' ';
}

void sgf_write(struct writing *writing)
{
    const gk_record *record = writing->record;
    if (!writing_start_line(writing))
        return;
    const struct state *start = writing->line.state;
    struct sgf_writing to = {writing,         record,      writing->out,
                             &writing->notes, start->rows, writing->out->size,
                             .is_root = true};
    const size_t begin = to.out->size;
    to.node = begin + strlen("(;");
    put_information(&to, start);
    put_stones(&to, start, GK_BLACK);
    put_stones(&to, start, GK_WHITE);
    if (needs_player(record, start))
        text_put(to.out, start->turn == GK_BLACK ? "PL[B]" : "PL[W]");
    put_line(&to, 0, record->item_count, false);
    while (to.pending_count && !to.out->failed) {
        const uint32_t link = to.pending[--to.pending_count];
        if (link == CLOSE_BRANCH) {
            text_char(to.out, ')');
            continue;
        }
        break_line(&to);
        text_char(to.out, '(');
        defer(&to, CLOSE_BRANCH);
        put_line(&to, link, record->items[link - 1].close, true);
    }
    text_put(to.out, ")\n");
    join_false_roots(to.out, begin);
    free(to.pending);

    writing_lose_keys(writing, has_property);
    writing_lose_characters(writing, true);
    if (has_two_results(record))
        writing_lose(writing, record->begin, "both the header's result and the closing one");
    if (start->number != 1)
        writing_lose(writing, record->begin, "the move number of the position");
    if (record->known[KEY_POSITION] && strchr(record_value(record, KEY_POSITION), '='))
        writing_lose(writing, record->begin, "the conditions of the position, such as a ko");
    if (to.lost_glyph)
        writing_lose(writing, to.lost_glyph->at,
                     "glyphs other than ! ? !! ?? !? ?!, so they are dropped");
    if (to.lost_property)
        writing_lose(writing, to.lost_property->at,
                     "this sgf command as a property, so it stays in the comment");
}
