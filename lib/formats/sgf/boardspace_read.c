/* Reads boardspace.net's dialect, which records gestures: picks, drops and confirmations. */
#include "base/chars.h"
#include "formats/format.h"
#include "header/date.h"
#include "rules/position.h"

#include <stdio.h>

enum { SIDE = 8, MOST_CELLS = 6, TALLEST = 3, DATE_AND_TIME = sizeof "2023-05-11-0957" - 1 };

enum verb {
    VERB_ID,
    VERB_RANKING,
    VERB_TIME,
    VERB_START,
    VERB_EDIT,
    VERB_MOVE,
    VERB_DEPLOY,
    VERB_PICKB,
    VERB_DROPB,
    VERB_DSTEP,
    VERB_PASS,
    VERB_DONE,
    VERB_RESET,
    VERB_RESIGN,
    VERB_WIN_ON_TIME,
    VERB_OFFER_DRAW,
    VERB_DECLINE_DRAW,
    VERB_ACCEPT_DRAW,
    VERB_UNKNOWN = -1
};

static const char *const verbs[] = {"id",        "ranking",     "time",       "start",  "edit",
                                    "move",      "deploy",      "pickb",      "dropb",  "dstep",
                                    "pass",      "done",        "reset",      "resign", "winontime",
                                    "offerdraw", "declinedraw", "acceptdraw", NULL};

struct square {
    int x, y;
};

/* One value of a P0 or P1 property. */
struct gesture {
    const struct sgf_property *property;
    gk_side side;
    enum verb verb;
    const char *word;      /* its verb as written, if it has no number: then it may be metadata */
    const char *arguments; /* in the reading's scratch text */
    struct square cells[MOST_CELLS];
    int count; /* of cells; -1 if the arguments are not cells */
};

/* What a player has done since the last Done. */
struct turn {
    enum verb verb; /* VERB_UNKNOWN for nothing */
    struct square cells[MOST_CELLS];
    int count;
    struct span span;
    gk_side side;
};

struct boardspace {
    struct reading *reading;
    struct draft *draft;
    const struct sgf_tree *tree;
    bool swapped; /* P0 is Black */
    uint32_t node, index;
    uint32_t comments_node, comments_index; /* the first property whose comment may be unread */
    struct turn turn;
};

/* Steps through the properties of the main line. */
static const struct sgf_property *next_property(const struct sgf_tree *tree, uint32_t *node,
                                                uint32_t *index)
{
    while (*index == tree->nodes[*node].property_end) {
        if (!tree->nodes[*node].child)
            return NULL;
        *node = tree->nodes[*node].child;
        *index = tree->nodes[*node].first_property;
    }
    return &tree->properties[(*index)++];
}

static int read_cells(const char *at, struct square *cells)
{
    int count = 0;
    for (; *at && count < MOST_CELLS; count++) {
        const char *const row = skip_blanks(at + 1), *const digits = row + (*row == '-');
        uint32_t number;
        const char *const end = scan_number(digits, &number);
        if (!is_alnum(*at) && *at != '@')
            return -1;
        if (end == digits || number > 99)
            return -1;
        cells[count] =
            (struct square){to_upper(*at) - 'A', (*row == '-' ? -(int)number : (int)number) - 1};
        at = skip_blanks(end);
    }
    return *at ? -1 : count;
}

static bool next_gesture(struct boardspace *in, struct gesture *gesture)
{
    const struct sgf_property *property;
    do
        property = next_property(in->tree, &in->node, &in->index);
    while (property && property->id != SGF_ID('P', '0') && property->id != SGF_ID('P', '1'));
    if (!property)
        return false;
    const char *at =
        skip_blanks(sgf_text(in->tree, sgf_first_value(in->tree, property), &in->reading->scratch));
    const char *const word = is_letter(*at) ? at : NULL;
    at = skip_blanks(scan_number(at, &(uint32_t){0}));
    const size_t size = strcspn(at, " \t\n");
    *gesture = (struct gesture){
        property, (property->id == SGF_ID('P', '1')) != in->swapped ? GK_BLACK : GK_WHITE,
        (enum verb)find_word(verbs, at, size), word, .arguments = skip_blanks(at + size)};
    gesture->count = read_cells(gesture->arguments, gesture->cells);
    in->reading->record->failed |= in->reading->scratch.failed;
    return true;
}

/* Something said of a player, such as P0[country France]. */
static bool is_metadata(const struct gesture *gesture)
{
    return gesture->verb == VERB_UNKNOWN && gesture->word && gesture->count < 0;
}

static bool is_out(struct square cell)
{
    return cell.y < 0 || cell.y >= SIDE;
}

static bool on_board(struct square cell)
{
    return !is_out(cell) && cell.x >= 0 && cell.x < SIDE;
}

static bool same_cell(struct square a, struct square b)
{
    return a.x == b.x && a.y == b.y;
}

/* ---- The header ---- */

struct edit {
    char stacks[SIDE][SIDE][2 * TALLEST + 1];
    char hand[2 * TALLEST + 1];
    bool active, changed;
};

static const char *edit_letters(const void *user, int x, int y)
{
    return ((const struct edit *)user)->stacks[y][x];
}

static void begin_edit(struct boardspace *in, struct edit *edit)
{
    const struct line *line = reading_usual_start(in->reading, game_default());
    if (!line) {
        in->reading->record->failed = true;
        return;
    }
    for (int i = 0; i < SIDE * SIDE; i++) {
        const struct cell_view view = line->game->view(line->state, i % SIDE, i / SIDE);
        if (view.owner != GK_NOBODY)
            edit->stacks[i / SIDE][i % SIDE][0] =
                (view.owner == GK_WHITE ? "SC" : "sc")[view.count[GK_SHAPE_CIRCLE]];
    }
    edit->changed = true;
}

/* A pick lifts a stack's top piece. A drop joins its own side, replaces the other, or leaves the
 * board.
 */
static void apply_edit(struct boardspace *in, struct edit *edit, const struct gesture *gesture)
{
    if (!edit->changed)
        begin_edit(in, edit);
    const struct square cell = gesture->cells[0];
    char *const stack = gesture->count == 1 && on_board(cell) ? edit->stacks[cell.y][cell.x] : NULL;
    if (gesture->verb == VERB_PICKB && stack && *stack && !*edit->hand) {
        char *const top = stack + strlen(stack) - 1;
        *edit->hand = *top;
        *top = '\0';
    } else if (gesture->verb == VERB_DROPB && gesture->count == 1 && *edit->hand &&
               (!stack || is_upper(*stack) != is_upper(*edit->hand) ||
                strlen(stack) + strlen(edit->hand) <= TALLEST)) {
        if (stack)
            memcpy(stack + (is_upper(*stack) == is_upper(*edit->hand) ? strlen(stack) : 0),
                   edit->hand, TALLEST + 1);
        *edit->hand = '\0';
    } else if (in->reading->record->damage != DAMAGE_HEADER) {
        draft_bad_header(
            in->draft, CODE_BAD_POSITION, sgf_span(gesture->property),
            "this step of the edit picks nothing up, drops nothing, or stacks more than three");
    }
}

static void read_player(struct boardspace *in, const struct gesture *gesture)
{
    static const enum key keys[][2] = {{KEY_WHITE, KEY_BLACK},
                                       {KEY_WHITE_RATING, KEY_BLACK_RATING}};
    gk_record *record = in->reading->record;
    const struct span span = sgf_span(gesture->property);
    const char *at = gesture->arguments, *end = trim_end(at, at + strlen(at));
    if (end - at >= 2 && *at == '"' && end[-1] == '"') {
        at++;
        end--;
    }
    const char *const value = record_keep(record, at, (size_t)(end - at));
    if (!is_metadata(gesture)) {
        draft_derive(in->draft, keys[gesture->verb != VERB_ID][gesture->side], value, span);
        return;
    }
    gk_text name = {0};
    text_format(&name, "%s-%.*s", side_word(gesture->side),
                QUOTED(gesture->word, strcspn(gesture->word, " \t\n")));
    const struct entry entry = {record_keep_text(record, &name), value, .key_span = span,
                                .value_span = span,
                                .known = key_find(text_string(&name), name.size)};
    text_release(&name);
    if (!draft_has_key(in->draft, entry.known, entry.key))
        draft_entry(in->draft, &entry);
    else
        record->unread = "what is said of a player twice";
}

static const char *root_text(struct boardspace *in, const char *name, struct span *span)
{
    for (uint32_t i = 0; i < in->tree->nodes[0].property_end; i++) {
        const struct sgf_property *property = &in->tree->properties[i];
        if (same_slice(in->tree->text + property->at, property->values - property->at, name)) {
            *span = sgf_first_value(in->tree, property);
            return sgf_text(in->tree, *span, &in->reading->scratch);
        }
    }
    return NULL;
}

/* The name ends in the date and the time, and then perhaps in ".sgf". */
static void read_date(struct boardspace *in)
{
    struct span span;
    const char *const name = root_text(in, "GN", &span);
    size_t size = name ? strlen(name) : 0;
    if (size > 4 && same_word(name + size - 4, ".sgf"))
        size -= 4;
    char text[DATE_SIZE] = "";
    struct date date;
    if (size >= DATE_AND_TIME && is_digit(name[size - 1]))
        memcpy(text, name + size - DATE_AND_TIME, DATE_SIZE - 1);
    if (text[4] == '-' && date_parse(text, false, &date) == DATE_EXACT && date.day)
        draft_derive(in->draft, KEY_DATE, text, span);
}

/* The site writes DT as Java does: Thu May 11 09:57:00 UTC 2023. */
static void read_time_stamp(struct boardspace *in)
{
    struct span span;
    const char *const stamp = root_text(in, "DT", &span), *const colon =
                                                              stamp ? strchr(stamp, ':') : NULL;
    const char *const year = colon && colon - stamp > 2 ? strrchr(colon, ' ') : NULL;
    char day[72], text[DATE_SIZE];
    struct date date;
    if (year)
        snprintf(day, sizeof day, "%.*s%.5s", QUOTED(stamp, (size_t)(colon - 2 - stamp)), year);
    const enum date_kind kind = stamp ? date_parse(year ? day : stamp, false, &date) : DATE_WRONG;
    if (kind == DATE_EXACT || kind == DATE_LONGER) {
        date_write(&date, text);
        draft_derive(in->draft, KEY_DATE, text, span);
    }
}

/* The side of the player that a Start names. */
static gk_side started_side(const struct boardspace *in, const struct gesture *gesture)
{
    return starts_with_word(gesture->arguments, "P1") != in->swapped ? GK_BLACK : GK_WHITE;
}

static void read_header(struct boardspace *in)
{
    static const struct {
        const char *name;
        enum key key;
    } carried[] = {{"TC", KEY_TIME_CONTROL}, {"HA", KEY_HANDICAP}, {"FEN", KEY_POSITION}};
    struct edit edit = {0};
    gk_side first = GK_WHITE;
    struct span span;
    struct gesture gesture;
    const char *text = root_text(in, "CM", &span);
    in->swapped = text && *skip_blanks(text) == '1';
    for (bool playing = false; next_gesture(in, &gesture);) {
        if (gesture.verb == VERB_ID || gesture.verb == VERB_RANKING || is_metadata(&gesture))
            read_player(in, &gesture);
        else if (gesture.verb == VERB_EDIT || gesture.verb == VERB_START)
            edit.active = gesture.verb == VERB_EDIT;
        else if (edit.active && !playing &&
                 (gesture.verb == VERB_PICKB || gesture.verb == VERB_DROPB))
            apply_edit(in, &edit, &gesture);
        if (gesture.verb == VERB_START && !playing && edit.changed && *gesture.arguments)
            first = started_side(in, &gesture);
        playing |= gesture.verb == VERB_DONE && !edit.active;
        if (gesture.verb == VERB_TIME)
            in->reading->record->unread = "Boardspace's clock times";
    }
    read_date(in);
    read_time_stamp(in);
    if (edit.changed) {
        gk_text_clear(&in->reading->scratch);
        position_write(&(struct position){SIDE, SIDE, first, .number = 1}, edit_letters, &edit,
                       &in->reading->scratch);
        draft_derive(in->draft, KEY_POSITION, text_string(&in->reading->scratch),
                     (struct span){in->reading->record->begin, 1});
    }
    for (size_t i = 0; i < COUNT_OF(carried); i++)
        if ((text = root_text(in, carried[i].name, &span)) != NULL && (i || !same(text, "None")))
            draft_derive(in->draft, carried[i].key, text, span);
    in->reading->record->failed |= in->reading->scratch.failed;
}

/* ---- The moves ---- */

/* A comment belongs to the turn that it stands in, so it waits until that is played. */
static void read_comments(struct boardspace *in, uint32_t before)
{
    for (uint32_t node = in->comments_node, index = in->comments_index;;) {
        const struct sgf_property *property = next_property(in->tree, &node, &index);
        if (!property || node >= before)
            return;
        in->comments_node = node;
        in->comments_index = index;
        gk_text *text = &in->reading->scratch;
        for (struct span value = {0};
             property->id == 'C' && sgf_next_value(in->tree, property, &value);) {
            sgf_text(in->tree, value, text);
            in->reading->record->failed |= text->failed;
            draft_comment(in->draft, text->data, text->size, value, 0);
        }
    }
}

static void play_turn(struct boardspace *in)
{
    const struct turn *turn = &in->turn;
    gk_text *text = &in->reading->scratch;
    gk_text_clear(text);
    text_put(text, turn->verb == VERB_PASS ? "--" : "");
    for (int i = 0; i < turn->count && (i < 2 || !is_out(turn->cells[i - 1])); i++) {
        text_put(text, !i                                             ? ""
                       : i > 1                                        ? ","
                       : turn->count > 2 || turn->verb == VERB_DEPLOY ? "*"
                                                                      : "-");
        if (i && is_out(turn->cells[i]))
            text_put(text, "OUT");
        else
            text_format(text, "%c%d", to_lower((char)('A' + turn->cells[i].x)),
                        turn->cells[i].y + 1);
    }
    if (!text_seal(text))
        in->reading->record->failed = true;
    else
        draft_spelled(in->draft, text->data, turn->span, GK_NOBODY, (struct span){0});
}

static void declare(struct boardspace *in, enum outcome outcome, const char *termination,
                    struct span span)
{
    const struct state *position = draft_position(in->draft);
    if (!position || position->winner != GK_NOBODY || in->reading->record->closing)
        return;
    draft_result(in->draft, "", 0, outcome, span);
    if (termination)
        draft_derive(in->draft, KEY_TERMINATION, termination, span);
}

/* A result that the site has no gesture for, as we write it: RE[1/2-1/2 by agreement]. */
static void read_stated_result(struct boardspace *in)
{
    struct span span;
    enum outcome outcome;
    const char *const text = root_text(in, "RE", &span);
    const char *const end = text && text_seal(&in->reading->scratch)
                                ? result_scan(in->reading->scratch.data, false, &outcome)
                                : NULL;
    if (end && outcome != OUTCOME_OPEN && (!*end || starts_with(end, " by ")))
        declare(in, outcome, *end ? end + strlen(" by ") : NULL, span);
}

static enum outcome won_by(gk_side side)
{
    return side == GK_WHITE ? OUTCOME_WHITE : OUTCOME_BLACK;
}

static void confirm(struct boardspace *in)
{
    const struct turn *turn = &in->turn;
    if (turn->verb == VERB_RESIGN)
        declare(in, won_by(other_side(turn->side)), "resignation", turn->span);
    else if (turn->verb == VERB_ACCEPT_DRAW)
        declare(in, OUTCOME_DRAW, "agreement", turn->span);
    else if (in->reading->record->closing && turn->count > 1)
        draft_fault(in->draft, (struct fault){CODE_GAME_OVER, .is_move = true}, turn->span,
                    "the game is over: its result was declared before this move");
    else if (turn->count > 1 || turn->verb == VERB_PASS)
        play_turn(in);
}

/* A pick, a drop or a step of a human's turn. Gives false if it makes no sense here. */
static bool handle(struct turn *turn, const struct gesture *gesture)
{
    const struct square cell = gesture->cells[0];
    const bool on_last = turn->count && same_cell(cell, turn->cells[turn->count - 1]);
    if (gesture->verb == VERB_PICKB && turn->count > 1) {
        turn->count -= on_last;
        turn->verb = VERB_PICKB;
        return on_last;
    }
    if (gesture->verb == VERB_PICKB)
        *turn = (struct turn){VERB_PICKB, {cell}, 1, sgf_span(gesture->property), gesture->side};
    else if (on_last && turn->count == 1)
        *turn = (struct turn){.verb = VERB_UNKNOWN};
    else if (!turn->count || turn->count == MOST_CELLS)
        return false;
    else if (!on_last)
        turn->cells[turn->count++] = cell;
    return true;
}

/* Gives false for a gesture that cannot be read, or makes no sense here. */
static bool read_gesture(struct boardspace *in, const struct gesture *gesture)
{
    struct turn *turn = &in->turn;
    const struct span span = sgf_span(gesture->property);
    switch (gesture->verb) {
    case VERB_PICKB:
    case VERB_DROPB:
    case VERB_DSTEP:
        return gesture->count == 1 && handle(turn, gesture);
    case VERB_MOVE:
    case VERB_DEPLOY:
        if (turn->count > 1 || gesture->count < 2 ||
            (gesture->verb == VERB_MOVE && gesture->count > 2))
            return false;
        *turn = (struct turn){gesture->verb, .count = gesture->count, .span = span};
        memcpy(turn->cells, gesture->cells, sizeof turn->cells);
        return true;
    case VERB_RESIGN: /* a second one takes the first back */
    case VERB_ACCEPT_DRAW:
    case VERB_PASS:
        *turn = (struct turn){turn->verb == gesture->verb ? VERB_UNKNOWN : gesture->verb,
                              .span = span, .side = gesture->side};
        return true;
    case VERB_WIN_ON_TIME:
    case VERB_DONE:
    case VERB_RESET:
    case VERB_EDIT:
        if (gesture->verb == VERB_DONE)
            confirm(in);
        else if (gesture->verb == VERB_WIN_ON_TIME && draft_position(in->draft))
            declare(in, won_by(draft_position(in->draft)->turn), "time", span);
        *turn = (struct turn){.verb = VERB_UNKNOWN};
        return true;
    default:
        return gesture->verb != VERB_UNKNOWN || is_metadata(gesture);
    }
}

static void read_moves(struct boardspace *in)
{
    struct draft *draft = in->draft;
    gk_record *record = in->reading->record;
    struct gesture gesture;
    in->node = in->index = 0;
    for (bool editing = false; !record->failed && next_gesture(in, &gesture);) {
        const struct span span = sgf_span(gesture.property);
        const bool rearranges =
            editing && (gesture.verb == VERB_PICKB || gesture.verb == VERB_DROPB);
        if (in->turn.verb == VERB_UNKNOWN)
            read_comments(in, in->node);
        if (gesture.verb == VERB_EDIT || gesture.verb == VERB_START)
            editing = gesture.verb == VERB_EDIT;
        if (rearranges && draft_ply(draft))
            draft_fault(
                draft, (struct fault){.code = CODE_UNSUPPORTED}, span,
                "the board is edited in the middle of the game, which a record cannot hold");
        else if (!rearranges && !read_gesture(in, &gesture))
            draft_fault(draft, (struct fault){.code = CODE_SYNTAX}, span, "cannot follow %.*s here",
                        QUOTED(in->tree->text + span.at, span.size));
    }
    read_comments(in, UINT32_MAX);
    if (!draft_position(draft))
        return;
    if (in->turn.count > 1 || in->turn.verb == VERB_RESIGN)
        record_report(record, CODE_UNCONFIRMED, in->turn.span,
                      "this last turn is never confirmed with Done, so it is not played");
    read_stated_result(in);
    if (!record->closing && draft_ends_in_repetition(draft))
        declare(in, OUTCOME_DRAW, "repetition", (struct span){record->begin, 1});
    for (size_t i = 0; i < in->tree->node_count; i++)
        if (in->tree->nodes[i].sibling)
            record->unread = "Boardspace's clock times and variations";
}

/* Takes in the next tree if it is a raw history of this game, and gives the end of both. */
static const char *skip_raw_history(struct boardspace *in, const char *end)
{
    struct reading *reading = in->reading;
    gk_record *record = reading->record;
    const struct sgf_property *name = sgf_find(in->tree, 0, SGF_ID('G', 'N'));
    const char *const next = skip_blanks(end);
    if (!name || next >= reading->end)
        return end;
    const char *const after = sgf_next_game(sgf_tree_end(next, reading->end), reading->end),
                      *pop = next;
    while ((pop = memmem(pop, (size_t)(after - pop), "P-1[", 4)) != NULL &&
           !starts_with_word(skip_blanks(scan_number(skip_blanks(pop + 4), &(uint32_t){0})), "Pop"))
        pop++;
    reading->furthest = after;
    if (!pop ||
        !memmem(next, (size_t)(after - next), in->tree->text + name->at, sgf_span(name).size))
        return end;
    record_report(record, CODE_RAW_HISTORY, span_of(in->draft, next, next + 1),
                  "this tree is a raw history of the game before it, and is skipped");
    return after;
}

static const char *boardspace_read(struct reading *reading)
{
    struct boardspace in = {.reading = reading,
                            .draft = &reading->draft,
                            .tree = &reading->tree,
                            .turn.verb = VERB_UNKNOWN};
    const struct game *game = reading->draft.implied_game = game_default();
    const char *end;
    struct span span;
    if (!sgf_load(reading, &end))
        return end;
    const struct sgf_property *named = sgf_find(in.tree, 0, SGF_ID('G', 'M'));
    const char *const name = root_text(&in, "GM", &span);
    if (named && (!name || game_find(name) != game))
        sgf_refuse_game(reading, named, game->title);
    else
        read_header(&in);
    draft_start(in.draft);
    read_moves(&in);
    draft_finish(in.draft, in.tree->size);
    return skip_raw_history(&in, end);
}

static enum sighting boardspace_detect(const struct probe *probe)
{
    return sgf_starts(probe->at) && sgf_has_players(probe->at, probe->end) ? SIGHTING_YES
                                                                           : SIGHTING_NO;
}

const struct format boardspace_format = {
    "boardspace",
    "",
    READ_AND_WRITE | GK_FORMAT_MANY | GK_FORMAT_JOIN,
    .own_charset = true,
    .detect = boardspace_detect,
    .read = boardspace_read,
    .resumes = sgf_root_starts,
    .holds = format_holds_default,
    .write = boardspace_write,
};
