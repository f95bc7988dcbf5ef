/* Reads the diagrams of Sensei's Library, which Go forums use. Each line starts with $$. A diagram
 * has at most ten moves, so a game is a series in which each diagram continues the one before. */
#include "formats/servers/sensei.h"

/* ---- One diagram ---- */

static const char *skip_forum_tags(const char *at)
{
    while (starts_with_word(at = skip_blanks(at), "[go]") || starts_with_word(at, "[/go]"))
        at = strchr(at, ']') + 1;
    return at;
}

/* Takes a line that starts with $$ off `rest`, and gives what follows those signs. */
static bool take_line(struct piece *rest, struct piece *line)
{
    struct piece after = *rest;
    if (!piece_next_line(&after, line) || !piece_starts(*line, "$$"))
        return false;
    const bool has_tag = line->end - line->at >= 7 && starts_with_word(line->end - 5, "[/go]");
    *line = (struct piece){line->at + 2, has_tag ? line->end - 5 : line->end};
    *rest = after;
    return true;
}

static bool is_edge(struct piece line)
{
    return line.at < line.end && line.at + strspn(line.at, "-+| \t") >= line.end &&
           memchr(line.at, '-', (size_t)(line.end - line.at));
}

static void refuse(struct sensei_diagram *diagram, struct piece place, const char *fault)
{
    diagram->fault_place = diagram->fault ? diagram->fault_place : place;
    diagram->fault = diagram->fault ? diagram->fault : fault;
}

/* Reads options such as "Wc13m41", and the title after them. */
static void read_first_line(struct sensei_diagram *diagram, struct piece line)
{
    uint32_t size = 0, number = 1;
    const char *at = line.at + is_one_of(*line.at, "BW");
    at = scan_number(at + (*at == 'c'), &size);
    at = *at == 'm' && is_digit(at[1]) ? scan_number(at + 1, &number) : at;
    if (at == line.end || space_size(at)) {
        diagram->first_side = *line.at == 'W' ? GK_WHITE : GK_BLACK;
        diagram->stated_size = size > MOST_LINES ? MOST_LINES + 1 : (int)size;
        diagram->first_number = number < STONE_ITEM_LIMIT ? (int)number : 1;
        line.at = at;
    }
    diagram->title = piece_trimmed(line.at, line.end);
}

/* Tells whether the row has an edge on its left (the flag 1) and on its right (the flag 2). */
static unsigned read_row(struct sensei_diagram *diagram, struct piece line)
{
    const bool left = is_one_of(*line.at, "|+"),
               right = line.end - line.at > 1 && is_one_of(line.end[-1], "|+");
    int x = 0;
    for (const char *at = line.at + left; (at = skip_spaces(at)) < line.end - right; at++, x++) {
        const char *const digit = is_digit(*at) ? strchr(sensei_digits, *at) : NULL;
        if (x == MOST_LINES || diagram->height == MOST_LINES)
            refuse(diagram, line, "a board has at most 52 lines");
        else if (!is_one_of(*at, ".,_?XOBWC#@SYQTZPM") && (!is_alnum(*at) || is_upper(*at)))
            refuse(diagram, (struct piece){at, at}, "this is no sign of a diagram");
        else if (digit && diagram->moves[digit - sensei_digits].source.at)
            refuse(diagram, (struct piece){at, at + 1}, "this number stands twice in the diagram");
        if (diagram->fault)
            return 0;
        diagram->signs[diagram->height][x] = *at;
        if (digit)
            diagram->moves[digit - sensei_digits] =
                (struct server_move){.x = x, .y = diagram->height, .source = {at, at + 1}};
    }
    if (diagram->height++ && x != diagram->width)
        refuse(diagram, line, "this row is not as long as the one above it");
    diagram->width = x;
    return (unsigned)left | (unsigned)right << 1;
}

/* A part of the board lies against the edges that it shows, or else in the middle. */
static int offset_of(int shown, int lines, unsigned edges)
{
    return edges & 1 ? 0 : edges & 2 ? lines - shown : (lines - shown) / 2;
}

static void place_on_board(struct sensei_diagram *d, unsigned across, unsigned down)
{
    const int size = d->stated_size ? d->stated_size
                     : across == 3  ? d->width
                     : down == 3    ? d->height
                                    : SGF_USUAL_SIZE;
    d->columns = across == 3 ? d->width : size;
    d->rows = down == 3 ? d->height : size;
    if (!d->width || d->width > d->columns || d->height > d->rows || d->columns < 2 ||
        d->rows < 2 || size > MOST_LINES ||
        (d->stated_size && (d->columns != size || d->rows != size)))
        refuse(d, d->opening, "this diagram does not fit the size of its board");
    d->left = offset_of(d->width, d->columns, across);
    d->top = offset_of(d->height, d->rows, down);
}

static void parse_diagram(const char *at, const char *end, struct sensei_diagram *diagram)
{
    struct piece rest = {at, end}, line;
    unsigned across = 0, down = 0; /* the edges that are shown */
    *diagram = (struct sensei_diagram){
        {at, at}, .opening = {at, at + 2}, .first_side = GK_BLACK, .first_number = 1};
    for (; take_line(&rest, &line); diagram->lines.end = rest.at) {
        const struct piece content = piece_trimmed(line.at, line.end);
        const bool is_first = diagram->lines.end == at;
        if (is_first && !is_edge(content) && !piece_starts(content, "|") &&
            !piece_starts(content, ". "))
            read_first_line(diagram, line);
        else if (content.at == content.end || is_one_of(*content.at, "[{"))
            continue;
        else if (down & 2) /* the next diagram starts with no blank line */
            break;
        else if (is_edge(content))
            down |= diagram->height ? 2 : 1;
        else
            across |= read_row(diagram, content);
    }
    place_on_board(diagram, across, down);
}

/* ---- Notes in a title: "7 at 1", "7 at a", "7 at D4" and "7 pass" ---- */

struct title_note {
    struct piece whole, target; /* a pass has no target */
    int number;
};

/* Finds the first note from `at` on. */
static bool find_note(struct piece title, const char *at, struct title_note *note)
{
    static const char *const passes[] = {"pass", "passes", "tenuki", "elsewhere", NULL};
    for (uint32_t number; at < title.end; at++) {
        const char *const start = at + is_one_of(*at, "BW");
        if (!is_digit(*start) || (at > title.at && is_alnum(at[-1])))
            continue;
        const char *const word = skip_spaces(scan_number(start, &number)), *end = word;
        while (is_letter(*end))
            end++;
        *note = (struct title_note){{at, end}, .number = (int)(number % STONE_ITEM_LIMIT)};
        if (find_word(passes, word, (size_t)(end - word)) >= 0)
            return true;
        if (!same_slice(word, (size_t)(end - word), "at"))
            continue;
        for (end = note->target.at = skip_spaces(end); is_alnum(*end) || is_one_of(*end, "#@");)
            end++;
        note->whole.end = note->target.end = end;
        if (end > note->target.at)
            return true;
    }
    return false;
}

bool sensei_title_has_note(const char *title)
{
    return find_note((struct piece){title, title + strlen(title)}, title, &(struct title_note){0});
}

/* A note numbers a move as the game does, or else from 1 in its diagram. Returns the move's index,
 * or -1. */
static int index_of(const struct sensei_diagram *diagram, int number)
{
    const int index = number - diagram->first_number;
    return index >= 0 && index < SENSEI_MOVES ? index : number <= SENSEI_MOVES ? number - 1 : -1;
}

static bool find_target(const struct sensei_diagram *d, struct piece target,
                        struct server_move *move)
{
    const int index = index_of(d, piece_number(target, 0));
    int found = 0, x, y;
    if (index >= 0) {
        *move = d->moves[index];
        return move->source.at != NULL;
    }
    if (point_scan(target.at, &x, &y) == target.end) {
        *move = (struct server_move){.x = x - d->left, .y = d->rows - 1 - y - d->top};
        return true;
    }
    for (int i = 0; target.end - target.at == 1 && i < d->width * d->height; i++)
        if (d->signs[i / d->width][i % d->width] == *target.at && !found++)
            *move = (struct server_move){.x = i % d->width, .y = i / d->width};
    return found == 1;
}

/* Adds the moves that the title gives, and takes the notes off its end. */
static void read_notes(struct reading *reading, struct sensei_diagram *diagram)
{
    const struct piece title = diagram->title;
    const char *first = NULL, *last = title.at; /* of the run of notes that was read last */
    for (struct title_note note = {.whole.end = title.at};
         find_note(title, note.whole.end, &note);) {
        const int index = index_of(diagram, note.number);
        struct server_move move = {.passes = true};
        if (index < 0 || diagram->moves[index].source.at)
            continue;
        if (note.target.at && !find_target(diagram, note.target, &move)) {
            server_skip(reading, GK_WARNING, note.whole, "this note names no one point, and");
            continue;
        }
        move.source = note.whole;
        diagram->moves[index] = move;
        first = first && last + strspn(last, ",;. ") == note.whole.at ? first : note.whole.at;
        last = note.whole.end;
    }
    if (first && last + strspn(last, ".) ") >= title.end) {
        first = trim_end(title.at, first);
        diagram->title =
            piece_trimmed(title.at, first - (first > title.at && is_one_of(first[-1], "(,;:")));
    }
}

/* ---- Reading ---- */

void sensei_put_marks(const struct sensei_diagram *d, gk_text *out)
{
    for (size_t kind = 0; kind <= COUNT_OF(sensei_marks); kind++) {
        const bool labels = kind == COUNT_OF(sensei_marks);
        const size_t start = out->size;
        for (int i = 0; i < d->width * d->height; i++) {
            const char sign = d->signs[i / d->width][i % d->width];
            if (labels ? sign != '?' && (sign < 'a' || sign > 'z')
                       : !strchr(sensei_marks[kind].signs, sign))
                continue;
            if (out->size == start)
                text_format(out, "%s[%%sgf %s", start ? " " : "",
                            labels ? "LB" : sensei_marks[kind].name);
            text_format(out, "[%c%c", sgf_letter(d->left + i % d->width),
                        sgf_letter(d->top + i / d->width));
            text_add(out, (char[]){':', sign}, labels ? 2 : 0);
            text_char(out, ']');
        }
        text_put(out, out->size > start ? "]" : "");
    }
}

/* Gives the draft the comment that has been put together in the scratch buffer. */
static void give_scratch(struct reading *reading, struct piece source)
{
    if (reading->scratch.size)
        draft_comment(&reading->draft, reading->scratch.data, reading->scratch.size,
                      piece_span(reading, source), 0);
    text_cut(&reading->scratch, 0);
}

static void give_text(struct reading *reading, struct piece text)
{
    server_plain_comment(reading, text);
    give_scratch(reading, text);
}

static char stone_of_sign(char sign)
{
    return (char)(is_one_of(sign, "XB#YZ") ? 'b' : is_one_of(sign, "OW@QP") ? 'W' : 0);
}

static size_t find_stones(const struct sensei_diagram *d, struct stone_grid *stones)
{
    size_t count = 0;
    *stones = (struct stone_grid){0};
    for (int y = 0; y < d->height; y++)
        for (int x = 0; x < d->width; x++)
            count += (stones->at[d->top + y][d->left + x] = stone_of_sign(d->signs[y][x])) != 0;
    return count;
}

static void give_header(struct reading *reading, const struct sensei_diagram *d)
{
    struct go_start start = {d->columns, d->rows, d->first_side,
                             .span = piece_span(reading, d->opening)};
    server_key(reading, KEY_TITLE, d->title);
    if (d->columns != d->rows)
        server_key_format(reading, KEY_SIZE, d->opening, "%d:%d", d->columns, d->rows);
    else if (d->stated_size || d->rows != SGF_USUAL_SIZE)
        server_key_format(reading, KEY_SIZE, d->opening, "%d", d->rows);
    if (find_stones(d, &start.stones) || d->first_side == GK_WHITE)
        go_derive_start(reading, &start);
    draft_start(&reading->draft);
    text_cut(&reading->scratch, 0);
    if (d->width < d->columns || d->height < d->rows)
        text_format(&reading->scratch, "[%%sgf VW[%c%c:%c%c]]", sgf_letter(d->left),
                    sgf_letter(d->top), sgf_letter(d->left + d->width - 1),
                    sgf_letter(d->top + d->height - 1));
    give_scratch(reading, d->opening);
}

/* Plays the moves, and returns the number of the move after them. */
static int give_moves(struct reading *reading, const struct sensei_diagram *d, bool is_first)
{
    int count = SENSEI_MOVES;
    while (count && !d->moves[count - 1].source.at)
        count--;
    for (int i = 0; i < count; i++) {
        const struct server_move *move = &d->moves[i];
        const struct span span = piece_span(reading, move->source);
        if (!move->source.at)
            record_report(reading->record, CODE_MOVE_NUMBER, piece_span(reading, d->opening),
                          "move %d is not in the diagram or its title, and is read as a pass",
                          d->first_number + i);
        draft_move(&reading->draft,
                   point_by(move->passes || !move->source.at
                                ? MOVE_VALID | POINT_PASS
                                : point_move(d->left + move->x, d->rows - 1 - d->top - move->y),
                            i % 2 ? other_side(d->first_side) : d->first_side),
                   span, ITEM_NAMES_SIDE);
        if (!i && is_first && d->first_number != 1)
            text_format(&reading->scratch, "[%%sgf MN[%d]]", d->first_number);
        give_scratch(reading, move->source);
    }
    sensei_put_marks(d, &reading->scratch);
    give_scratch(reading, d->opening);
    /* Links, lines and arrows are kept as they were typed. */
    struct piece rest = {next_line(d->lines.at, d->lines.end), d->lines.end};
    for (struct piece line; take_line(&rest, &line);)
        if (is_one_of(*skip_spaces(line.at), "[{"))
            give_text(reading, piece_trimmed(line.at, line.end));
    return d->first_number + count;
}

/* Whether a diagram has the next number, and starts from the position that has been reached. */
static bool goes_on(const struct sensei_diagram *d, const struct state *position, int number)
{
    struct stone_grid stones;
    if (d->fault || !position || number < 2 || d->first_number != number ||
        d->columns != position->columns || d->rows != position->rows)
        return false;
    find_stones(d, &stones);
    for (int y = d->top; y < d->top + d->height; y++)
        for (int x = d->left; x < d->left + d->width; x++)
            if (stones.at[y][x] != "Wb"[position->game->view(position, x, d->rows - 1 - y).owner])
                return false;
    return true;
}

/* A formula in TeX has $$ too, so a row or an edge must follow. */
static bool sensei_starts(const char *at, const char *end)
{
    struct piece rest = {starts_with_word(at, "[go]") ? skip_blanks(at + strlen("[go]")) : at, end},
                 line;
    for (int lines = 2; lines; lines--)
        if (!take_line(&rest, &line))
            return false;
    line = piece_trimmed(line.at, line.end);
    return is_edge(line) || piece_starts(line, "|") ||
           (memchr(line.at, '.', (size_t)(line.end - line.at)) &&
            !memchr(line.at, '\\', (size_t)(line.end - line.at)));
}

static const char *sensei_read(struct reading *reading)
{
    struct sensei_diagram diagram;
    const char *at = skip_forum_tags(reading->start);
    reading->no_record = !starts_with(at, "$$");
    if (reading->no_record)
        return reading->end;
    reading->draft.implied_game = game_find("go");
    parse_diagram(at, reading->end, &diagram);
    at = diagram.lines.end;
    if (diagram.fault) {
        draft_bad_header(&reading->draft, CODE_SYNTAX, piece_span(reading, diagram.fault_place),
                         "%s", diagram.fault);
        draft_start(&reading->draft);
    } else {
        read_notes(reading, &diagram);
        give_header(reading, &diagram);
    }
    for (int number = diagram.fault ? 0 : give_moves(reading, &diagram, true); number;) {
        parse_diagram(skip_forum_tags(at), reading->end, &diagram);
        reading->furthest = diagram.lines.end;
        if (!goes_on(&diagram, draft_position(&reading->draft), number))
            break;
        read_notes(reading, &diagram);
        give_text(reading, diagram.title);
        number = give_moves(reading, &diagram, false);
        at = diagram.lines.end;
    }
    draft_finish(&reading->draft, at);
    const char *text = NULL; /* the first line with words on it, before the next diagram */
    for (struct piece rest = {at, reading->end}, line;
         !sensei_starts(skip_spaces(at), reading->end) && piece_next_line(&rest, &line);
         at = rest.at)
        if (line.at < line.end && (text ? piece_starts(line, "$$") : !piece_is(line, "[/go]")))
            text = line.at;
    if (text)
        server_skip(reading, starts_with(text, "$$") ? GK_WARNING : GK_NOTE,
                    (struct piece){text, at}, "the text after the diagram");
    return at;
}

const struct format sensei_format = {
    "sensei",
    "sensei ",
    READ_AND_WRITE | GK_FORMAT_MANY,
    .starts = sensei_starts,
    .read = sensei_read,
    .only_game = "go",
    .write = sensei_write,
};
