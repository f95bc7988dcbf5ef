/* Writes a Go game as a series of Sensei's Library diagrams, with up to ten moves in each. */
#include "formats/servers/sensei.h"

struct sensei_writing {
    struct writing *writing;
    struct sensei_diagram diagram;
    int count;      /* the number of moves in `diagram` */
    gk_text *notes; /* text for the title, such as "7 at 1" or "8 pass" */
    bool is_first;  /* no diagram has been written yet */
};

/* Whether the diagrams keep this header entry. They keep the size and the position, and a title if
 * it would be read back unchanged from the first line of a diagram. */
static bool is_kept(struct writing *writing, const struct entry *entry)
{
    const char *const value = entry->value, *const end = value + strlen(value);
    (void)writing;
    if (entry->known != KEY_TITLE)
        return entry->known == KEY_SIZE || entry->known == KEY_POSITION;
    return !entry->nested && *value && skip_blanks(value) == value && trim_end(value, end) == end &&
           !strpbrk(value, "\n\r") && !strcasestr(value, "[/go]") && !sensei_title_has_note(value);
}

/* Starts a new diagram with the stones of the current position. `side` plays its first move. */
static void begin_diagram(struct sensei_writing *to, gk_side side)
{
    const struct state *state = to->writing->line.state;
    struct sensei_diagram *diagram = &to->diagram;
    diagram->first_side = side;
    diagram->first_number += to->count;
    diagram->width = state->columns;
    diagram->height = state->rows;
    for (int y = 0; y < state->rows; y++)
        for (int x = 0; x < state->columns; x++)
            diagram->signs[y][x] = "OX."[state->game->view(state, x, state->rows - 1 - y).owner];
    to->count = 0;
    text_cut(to->notes, 0);
}

static void put_edge(gk_text *out, int columns)
{
    text_put(out, "$$ +");
    text_repeat(out, '-', 2 * (size_t)columns + 1);
    text_put(out, "+\n");
}

static void put_diagram(struct sensei_writing *to)
{
    const struct sensei_diagram *diagram = &to->diagram;
    const gk_record *record = to->writing->record;
    const struct entry *title = to->is_first ? record_entry(record, KEY_TITLE) : NULL;
    const bool has_title = title && is_kept(to->writing, title);
    gk_text *out = to->writing->out;
    text_format(out, "$$%cc", diagram->first_side == GK_WHITE ? 'W' : 'B');
    if (diagram->width == diagram->height &&
        (record->known[KEY_SIZE] || diagram->width != SGF_USUAL_SIZE))
        text_number(out, (uint64_t)diagram->width);
    if (diagram->first_number > 1)
        text_format(out, "m%d", diagram->first_number);
    if (has_title)
        text_format(out, " %s", title->value);
    if (to->notes->size)
        text_format(out, has_title ? " (%s)" : " %s", to->notes->data);
    text_char(out, '\n');
    put_edge(out, diagram->width);
    for (int y = 0; y < diagram->height; y++) {
        text_put(out, "$$ |");
        for (int x = 0; x < diagram->width; x++)
            text_add(out, (char[]){' ', diagram->signs[y][x]}, 2);
        text_put(out, " |\n");
    }
    put_edge(out, diagram->width);
    text_char(out, '\n');
    to->is_first = false;
}

/* Puts the move's digit on its point. A pass, or a move on a point that already shows something,
 * goes into the notes instead. */
static void add_move(struct sensei_writing *to, gk_move move)
{
    struct sensei_diagram *diagram = &to->diagram;
    char *const sign = move & POINT_PASS
                           ? NULL
                           : &diagram->signs[diagram->height - 1 - point_y(move)][point_x(move)];
    if (sign && *sign == '.') {
        *sign = sensei_digits[to->count++];
        return;
    }
    text_format(to->notes, "%s%d %s", to->notes->size ? ", " : "",
                diagram->first_number + to->count++, sign ? "at " : "pass");
    if (sign && is_digit(*sign))
        text_number(to->notes, (uint64_t)(diagram->first_number +
                                          (strchr(sensei_digits, *sign) - sensei_digits)));
    else if (sign)
        point_put(to->notes, point_x(move), point_y(move));
}

/* Draws the SGF marks and labels of a comment on the diagram, where the format allows. Gives true
 * if reading the diagram back would give the whole comment, so that nothing is lost. */
static bool add_marks(struct sensei_writing *to, const char *comment)
{
    struct sensei_diagram *diagram = &to->diagram;
    for (gk_command command = {.end = comment}; gk_comment_command(command.end, &command);) {
        const char *signs = NULL;
        if (!command_is(&command, "sgf"))
            continue;
        for (size_t i = 0; i < COUNT_OF(sensei_marks); i++)
            signs = starts_with(command.arguments, sensei_marks[i].name) ? sensei_marks[i].signs
                                                                         : signs;
        const size_t step = signs ? strlen("[aa]") : strlen("[aa:x]");
        if (!signs && !starts_with(command.arguments, "LB"))
            continue;
        for (size_t i = 2;
             i + step <= command.arguments_size && command.arguments[i + step - 1] == ']';
             i += step) {
            const char *const value = command.arguments + i + 1;
            const int x = sgf_coordinate(value[0]), y = sgf_coordinate(value[1]);
            if (x < 0 || y < 0 || x >= diagram->width || y >= diagram->height)
                continue;
            char *const sign = &diagram->signs[y][x];
            if (signs && is_one_of(*sign, "OX."))
                *sign = signs[*sign == 'O' ? 0 : *sign == 'X' ? 1 : 2];
            else if (!signs && *sign == '.' && is_letter(value[3]) && !is_upper(value[3]))
                *sign = value[3];
        }
    }
    gk_text *shown = &to->writing->scratch;
    text_cut(shown, 0);
    sensei_put_marks(diagram, shown);
    return shown->size && same(shown->data, comment);
}

void sensei_write(struct writing *writing)
{
    const gk_record *record = writing->record;
    struct sensei_writing to = {
        writing, {.first_number = 1}, .notes = &writing->notes, .is_first = true};
    if (!writing_start_line(writing))
        return;
    const struct state *state = writing->line.state;
    const struct item *lost_comment = NULL;
    bool may_replay_wrongly = record->known[KEY_RULES] || state->number != 1;
    begin_diagram(&to, state->turn);
    for (size_t i = 0; i < record->item_count && !writing->out->failed;
         i = record_skip(record, i)) {
        const struct item *item = &record->items[i];
        if (item->kind == GK_ITEM_MOVE) {
            const gk_side side = move_side(item->move);
            /* A diagram holds ten moves by alternate sides. A new one starts if it is full, or if
             * this move is not by the side whose turn it is in the diagram. */
            if (to.count == SENSEI_MOVES ||
                (side == to.diagram.first_side) == (to.count % 2 == 1)) {
                put_diagram(&to);
                may_replay_wrongly |= !to.count;
                begin_diagram(&to, side);
            }
            may_replay_wrongly |= (item->move & POINT_FORCED) != 0;
            add_move(&to, item->move);
        } else if (item->kind == GK_ITEM_COMMENT) {
            /* A diagram's marks are read back as a comment on its last position, so only such a
             * comment can be kept. */
            const bool is_last =
                to.count == SENSEI_MOVES || record_next_move(record, i) == record->item_count;
            if (item->flags & ITEM_PLAYED || !is_last || !add_marks(&to, item->comment) ||
                (i && item[-1].kind == GK_ITEM_COMMENT))
                lost_comment = lost_comment ? lost_comment : item;
        }
        if (item->flags & ITEM_PLAYED)
            writing->out->failed |= !line_go(&writing->line, record, (uint32_t)i + 1);
        /* A set-up command has changed the stones, so the diagram must start again from them. */
        if (item->kind == GK_ITEM_COMMENT && item->flags & ITEM_PLAYED &&
            strcasestr(item->comment, "setup")) {
            if (to.count)
                put_diagram(&to);
            begin_diagram(&to, state->turn);
            may_replay_wrongly = true;
        }
    }
    put_diagram(&to);
    writing_lose_keys(writing, is_kept);
    writing_lose_parts(writing, PART_GLYPHS | PART_VARIATIONS);
    if (lost_comment)
        writing_lose(writing, lost_comment->at, "comments, so they are dropped");
    if (record->outcome != OUTCOME_OPEN)
        writing_lose(writing, record->begin, "the result, so it is dropped");
    if (may_replay_wrongly)
        writing_lose(
            writing, record->begin,
            "rules, set-up or a forced move, so the diagrams may not be legal as one game");
}
