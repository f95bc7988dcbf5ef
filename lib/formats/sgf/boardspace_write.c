/* Writes boardspace.net's dialect, in the forms that its robot uses. */
#include "base/chars.h"
#include "formats/format.h"
#include "header/date.h"

enum { ROWS_PAST_THE_EDGE = 2 };

struct boardspace {
    struct writing *writing;
    gk_record *record;
    gk_text *out;
    unsigned index;
    bool warned;
};

static void begin_gesture(struct boardspace *to, gk_side side, const char *verb)
{
    text_format(to->out, "\n; P%d[%u %s", (int)side, to->index++, verb);
}

static void confirm(struct boardspace *to, gk_side side)
{
    text_char(to->out, ']');
    begin_gesture(to, side, "Done ]");
}

static void warn_unplayable(struct boardspace *to, uint32_t at, const char *what)
{
    if (!to->warned)
        record_report(to->record, CODE_UNPLAYABLE, (struct span){at, 0},
                      "Boardspace cannot play %s; it is written all the same", what);
    to->warned = true;
}

static void put_action(struct boardspace *to, const struct item *item)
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
        /* Its board goes on past the edge, and a deployment names a cell for each piece. */
        const int carried =
            deploys ? stack.count[GK_SHAPE_SQUARE] + stack.count[GK_SHAPE_CIRCLE] - (int)count + 2
                    : 1;
        if (carried > 1)
            text_format(to->out, " %c %d", 'A' + last->x, last->y < 0 ? last->y : last->y + 2);
        if (carried > ROWS_PAST_THE_EDGE)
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
        return false;
    }
}

static void put_player(struct boardspace *to, gk_side side, enum key key, const char *verb)
{
    const struct entry *entry = record_entry(to->record, key);
    if (!entry || entry->nested)
        return;
    const char *const quote =
        *verb == 'i' || !parse_number(entry->value, &(uint32_t){0}) ? "\"" : "";
    text_format(to->out, "\nP%d[%s %s", (int)side, verb, quote);
    sgf_put_text(to->out, entry->value, strlen(entry->value));
    text_format(to->out, "%s]", quote);
}

static void put_header(struct boardspace *to)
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
    put_player(to, GK_WHITE, KEY_WHITE, "id");
    put_player(to, GK_WHITE, KEY_WHITE_RATING, "ranking");
    put_player(to, GK_BLACK, KEY_BLACK, "id");
    put_player(to, GK_BLACK, KEY_BLACK_RATING, "ranking");
}

static void put_declared_result(struct boardspace *to)
{
    const gk_record *record = to->record;
    const gk_side turn = to->writing->line.state->turn;
    const gk_side winner = record->outcome == OUTCOME_WHITE ? GK_WHITE : GK_BLACK;
    const char *as = NULL;
    if (record->ending || record->outcome == OUTCOME_OPEN ||
        (record->outcome == OUTCOME_DRAW && ends_by(record, "repetition")))
        return;
    if (record->outcome == OUTCOME_VOID) {
        as = "dropped";
    } else if (record->outcome == OUTCOME_DRAW) {
        begin_gesture(to, turn, "OfferDraw ");
        confirm(to, turn);
        begin_gesture(to, other_side(turn), "AcceptDraw ");
        confirm(to, other_side(turn));
        as = ends_by(record, "agreement") ? NULL : "written as agreed";
    } else if (ends_by(record, "time") && winner == turn) {
        begin_gesture(to, winner, "WinOnTime ]");
    } else {
        begin_gesture(to, other_side(winner), "Resign ");
        confirm(to, other_side(winner));
        as = ends_by(record, "resignation") ? NULL : "written as a resignation";
    }
    if (as)
        writing_lose(to->writing, record->begin, "this way of ending, so the result is %s", as);
}

void boardspace_write(struct writing *writing)
{
    struct boardspace to = {.writing = writing, .record = writing->record, .out = writing->out};
    const gk_record *record = writing->record;
    if (!writing_start_line(writing))
        return;
    put_header(&to);
    begin_gesture(&to, GK_WHITE, "Start P0]");
    for (size_t i = 0; i < record->item_count && !to.out->failed; i = record_skip(record, i)) {
        if (record->items[i].kind == GK_ITEM_COMMENT)
            sgf_put_property(to.out, "C", record->items[i].comment);
        if (record->items[i].kind == GK_ITEM_MOVE) {
            put_action(&to, &record->items[i]);
            to.out->failed |= !line_go(&writing->line, record, (uint32_t)i + 1);
        }
    }
    put_declared_result(&to);
    text_put(to.out, "\n)\n");
    writing_lose_keys(writing, is_kept);
    writing_lose_parts(writing, PART_GLYPHS | PART_VARIATIONS);
    writing_lose_characters(writing, true);
}
