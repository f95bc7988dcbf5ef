/* Writes boardspace.net's dialect, in the forms that its robot uses. */
#include "base/chars.h"
#include "formats/format.h"
#include "header/date.h"

enum { ROWS_PAST_THE_EDGE = 2 };

struct boardspace_writer {
    struct writing *writing;
    gk_record *record;
    gk_text *out;
    unsigned index;
    bool warned;
};

static void begin_gesture(struct boardspace_writer *to, gk_side side, const char *verb)
{
    text_format(to->out, "\n; P%d[%u %s", (int)side, to->index++, verb);
}

static void confirm(struct boardspace_writer *to, gk_side side)
{
    text_char(to->out, ']');
    begin_gesture(to, side, "Done ]");
}

static void warn_unplayable(struct boardspace_writer *to, uint32_t at, const char *what)
{
    if (!to->warned)
        record_report(to->record, CODE_UNPLAYABLE, (struct span){at, 0},
                      "Boardspace cannot play %s; it is written all the same", what);
    to->warned = true;
}

/* Boardspace's board goes on past the edge, and a deployment names a cell for each piece: a
 * diagonal step for a circle and a straight one for a square. Gives how many pieces leave the
 * board. */
static int put_steps_past_edge(struct boardspace_writer *to, struct cell_view stack,
                               const gk_step *steps, size_t count)
{
    const int last_file = to->writing->line.state->columns - 1;
    int circles = stack.count[GK_SHAPE_CIRCLE], squares = stack.count[GK_SHAPE_SQUARE];
    int x = steps->x, y = steps->y, across = 0, leaving = 1;
    for (const gk_step *step = steps + 1; step < steps + count; step++) {
        if (step->kind == GK_STEP_OVER || step->kind == GK_STEP_CAPTURE)
            continue;
        across = step->y == y ? 0 : step->x - x;
        --*(across ? &circles : &squares);
        x = step->x;
        y = step->y;
    }
    for (; circles + squares > 0; leaving++) {
        const bool is_circle = circles > 0 && (across || squares <= 0);
        across = !is_circle ? 0 : x == 0 ? 1 : x == last_file || !across ? -1 : across;
        --*(is_circle ? &circles : &squares);
        x += across;
        y += y < 0 ? -1 : 1;
        text_format(to->out, " %c %d", 'A' + x, y + 1);
    }
    return leaving;
}

static void put_action(struct boardspace_writer *to, const struct item *item)
{
    const struct game *game = to->record->game;
    struct state *state = to->writing->line.state;
    gk_step steps[MOST_STEPS];
    char text[SPELLED_SIZE + 1];
    const size_t count = game->trace(state, item->move, steps);
    *game->spell(item->move, SPELLING_STANDARD, text) = '\0';
    const bool deploys = strchr(text, '*') != NULL;
    begin_gesture(to, state->turn, !count ? "Pass " : deploys ? "Deploy" : "Move");
    for (size_t i = 0; i < count; i++)
        if (steps[i].kind != GK_STEP_OVER && steps[i].kind != GK_STEP_CAPTURE)
            text_format(to->out, " %c %d", 'A' + steps[i].x, steps[i].y + 1);
    if (count) {
        const gk_step *last = &steps[count - 1];
        const struct cell_view stack = game->view(state, steps[0].x, steps[0].y);
        if (deploys && put_steps_past_edge(to, stack, steps, count) > ROWS_PAST_THE_EDGE)
            warn_unplayable(to, item->at, "a stack of three deploying straight off the board");
        if (!deploys && last->x == steps[0].x && last->y == steps[0].y)
            warn_unplayable(to, item->at, "a move back onto its own cell");
    }
    confirm(to, state->turn);
}

static bool has_whole_date(const gk_record *record)
{
    const char *const text = record_value(record, KEY_DATE);
    struct date date;
    return text && date_parse(text, false, &date) == DATE_EXACT && date.day;
}

static bool ends_by(const gk_record *record, const char *termination)
{
    return record->known[KEY_TERMINATION] &&
           same_word(record_value(record, KEY_TERMINATION), termination);
}

static bool is_kept(struct writing *writing, const struct entry *entry)
{
    const gk_record *record = writing->record;
    switch (entry->known) {
    case KEY_WHITE:
    case KEY_BLACK:
    case KEY_WHITE_RATING:
    case KEY_BLACK_RATING:
    case KEY_POSITION:
    case KEY_HANDICAP:
        return !entry->nested;
    case KEY_TIME_CONTROL:
        return !entry->nested && !same(entry->value, "None");
    case KEY_DATE:
        return has_whole_date(record);
    case KEY_TERMINATION:
        return !record->ending && record->outcome != OUTCOME_OPEN &&
               (ends_by(record, "resignation") || ends_by(record, "time") ||
                ends_by(record, "agreement") || ends_by(record, "repetition"));
    default:
        return !entry->nested &&
               (same(entry->key, "white-country") || same(entry->key, "black-country")) &&
               is_letter(*entry->value) && is_letter(entry->value[1]);
    }
}

static void put_fact(struct boardspace_writer *to, gk_side side, const char *verb,
                     const struct entry *entry, const char *quote)
{
    if (!entry || !is_kept(to->writing, entry))
        return;
    text_format(to->out, "\nP%d[%s %s", (int)side, verb, quote);
    sgf_put_text(to->out, entry->value, strlen(entry->value));
    text_format(to->out, "%s]", quote);
}

static void put_player(struct boardspace_writer *to, gk_side side, enum key name,
                       const char *country)
{
    const struct entry *rating = record_entry(to->record, rating_key(side));
    put_fact(to, side, "id", record_entry(to->record, name), "\"");
    put_fact(to, side, "ranking", rating,
             rating && parse_number(rating->value, &(uint32_t){0}) ? "" : "\"");
    put_fact(to, side, "country", record_find_entry(to->record, country), "");
}

/* The gesture by which the site reaches the record's declared result. Only the side to move can
 * resign there, or win on time, and Gounki has no offer of a draw. */
enum ending { ENDING_NONE, ENDING_RESIGN, ENDING_TIME, ENDING_ONLY_STATED };

static enum ending ending_of(const gk_record *record, gk_side turn)
{
    if (record->ending || record->outcome == OUTCOME_OPEN ||
        (record->outcome == OUTCOME_DRAW && ends_by(record, "repetition")))
        return ENDING_NONE;
    if (record->outcome == win_for(turn))
        return ends_by(record, "time") ? ENDING_TIME : ENDING_ONLY_STATED;
    const bool loses = record->outcome == win_for(other_side(turn));
    return loses && (ends_by(record, "resignation") || !record->known[KEY_TERMINATION])
               ? ENDING_RESIGN
               : ENDING_ONLY_STATED;
}

static void put_stated_result(struct boardspace_writer *to)
{
    const struct entry *termination = record_entry(to->record, KEY_TERMINATION);
    text_format(to->out, "\nRE[%s", outcome_text(to->record->outcome));
    if (termination && is_kept(to->writing, termination))
        text_format(to->out, " by %s", termination->value);
    text_char(to->out, ']');
    record_report(to->record, CODE_UNPLAYABLE,
                  to->record->closing ? to->record->closing_span
                                      : (struct span){to->record->begin, 0},
                  "Boardspace cannot end a game in this way, and will show it unfinished; the "
                  "result is kept in RE");
}

static void put_header(struct boardspace_writer *to)
{
    static const struct {
        const char *name;
        enum key key;
    } carried[] = {{"\nTC", KEY_TIME_CONTROL}, {"\nHA", KEY_HANDICAP}, {"\nFEN", KEY_POSITION}};
    const gk_record *record = to->record;
    text_format(to->out, "(;\nGM[%s]VV[1]\nCM[0,1]\nSU[%s 0]", record->game->title,
                record->game->title);
    if (has_whole_date(record))
        text_format(to->out, "\nGN[GK-%s-0000]", record_value(record, KEY_DATE));
    for (size_t i = 0; i < COUNT_OF(carried); i++) {
        const struct entry *entry = record_entry(record, carried[i].key);
        if (entry && !entry->nested)
            sgf_put_property(to->out, carried[i].name, entry->value);
        if (entry && entry->known != KEY_TIME_CONTROL)
            warn_unplayable(to, entry->key_span.at, "from a position or with a handicap");
    }
    put_player(to, GK_WHITE, KEY_WHITE, "white-country");
    put_player(to, GK_BLACK, KEY_BLACK, "black-country");
}

static void put_ending(struct boardspace_writer *to, enum ending ending)
{
    const gk_side turn = to->writing->line.state->turn;
    if (ending == ENDING_TIME)
        begin_gesture(to, turn, "WinOnTime ]");
    if (ending != ENDING_RESIGN)
        return;
    begin_gesture(to, turn, "Resign ");
    confirm(to, turn);
    if (!ends_by(to->record, "resignation"))
        writing_lose(to->writing, to->record->begin,
                     "this way of ending, so the result is written as a resignation");
}

void boardspace_write(struct writing *writing)
{
    struct boardspace_writer to = {
        .writing = writing, .record = writing->record, .out = writing->out};
    const gk_record *record = writing->record;
    if (!writing_start_line(writing))
        return;
    const gk_side first = writing->line.state->turn;
    /* In Gounki the sides take turns, and one that is skipped counts as a ply. */
    const enum ending ending = ending_of(record, record->plies % 2 ? other_side(first) : first);
    put_header(&to);
    if (ending == ENDING_ONLY_STATED)
        put_stated_result(&to);
    begin_gesture(&to, GK_WHITE, "Start P0]");
    for (size_t i = 0; i < record->item_count && !to.out->failed; i = record_skip(record, i)) {
        if (record->items[i].kind == GK_ITEM_COMMENT)
            sgf_put_property(to.out, "C", record->items[i].comment);
        if (record->items[i].kind == GK_ITEM_MOVE) {
            put_action(&to, &record->items[i]);
            to.out->failed |= !line_go(&writing->line, record, (uint32_t)i + 1);
        }
    }
    put_ending(&to, ending);
    text_put(to.out, "\n)\n");
    writing_lose_keys(writing, is_kept);
    writing_lose_parts(writing, PART_GLYPHS | PART_VARIATIONS);
    writing_lose_characters(writing, true);
}
