/* Reads the header of a Boardspace game: the players, the date, and a start that was edited. */
#include "formats/sgf/boardspace.h"
#include "header/date.h"

#include <stdio.h>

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

/* A pick lifts a stack's top piece. A dropped piece joins a stack of its own side, replaces an
 * opposing stack, or leaves the board. */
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

/* The game's name (GN) ends in the date and the time, and then perhaps in ".sgf". */
static void read_date(struct boardspace *in)
{
    struct span span;
    const char *const name = boardspace_root_text(in, "GN", &span);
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
    const char *const stamp = boardspace_root_text(in, "DT", &span), *const colon =
                                                                         stamp ? strchr(stamp, ':')
                                                                               : NULL;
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

/* Whether the root has a property that is neither read nor a mere setting of the site. */
static bool has_unknown_property(const struct sgf_tree *tree)
{
    static const char *const known[] = {"C",  "CA", "CM",  "DT", "FEN", "FF", "GM", "GN", "HA",
                                        "P0", "P1", "P-1", "RE", "SU",  "TC", "VV", NULL};
    for (uint32_t i = 0; i < tree->nodes[0].property_end; i++) {
        const struct sgf_property *property = &tree->properties[i];
        if (find_word(known, tree->text + property->at, property->values - property->at) < 0)
            return true;
    }
    return false;
}

void boardspace_read_header(struct boardspace *in)
{
    static const struct {
        const char *name;
        enum key key;
    } carried[] = {{"TC", KEY_TIME_CONTROL}, {"HA", KEY_HANDICAP}, {"FEN", KEY_POSITION}};
    struct edit edit = {0};
    gk_side first = GK_WHITE;
    struct span span;
    struct gesture gesture;
    const char *text = boardspace_root_text(in, "CM", &span);
    in->swapped = text && *skip_blanks(text) == '1';
    for (bool playing = false, was_edited = false; boardspace_next_gesture(in, &gesture);) {
        if (gesture.verb == VERB_ID || gesture.verb == VERB_RANKING || is_metadata(&gesture))
            read_player(in, &gesture);
        else if (gesture.verb == VERB_EDIT || gesture.verb == VERB_START)
            edit.active = gesture.verb == VERB_EDIT;
        else if (edit.active && !playing &&
                 (gesture.verb == VERB_PICKB || gesture.verb == VERB_DROPB))
            apply_edit(in, &edit, &gesture);
        was_edited |= gesture.verb == VERB_EDIT;
        /* Every game opens with Start P0, also when P0 is Black and White moves first. */
        if (gesture.verb == VERB_START && !playing && *gesture.arguments &&
            (was_edited || !in->swapped))
            first = starts_with_word(gesture.arguments, "P1") != in->swapped ? GK_BLACK : GK_WHITE;
        playing |= gesture.verb == VERB_DONE && !edit.active;
        if (gesture.verb == VERB_TIME)
            in->reading->record->unread = "Boardspace's clock times";
    }
    if (has_unknown_property(in->tree))
        in->reading->record->unread = "the SGF properties that Boardspace does not use";
    read_date(in);
    read_time_stamp(in);
    if (first == GK_BLACK && !edit.changed && !boardspace_root_text(in, "FEN", &span))
        begin_edit(in, &edit);
    if (edit.changed)
        reading_derive_position(in->reading, &(struct position){SIDE, SIDE, first, .number = 1},
                                edit_letters, &edit, (struct span){in->reading->record->begin, 1});
    for (size_t i = 0; i < COUNT_OF(carried); i++)
        if ((text = boardspace_root_text(in, carried[i].name, &span)) != NULL &&
            (i || !same(text, "None")))
            draft_derive(in->draft, carried[i].key, text, span);
}
