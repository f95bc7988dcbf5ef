/* The heading of a game: its title, players, event, date and result. */
#include "base/chars.h"
#include "base/escape.h"
#include "draw/book/book.h"
#include "draw/figure/words.h"

#define DOT " \xC2\xB7 "

/* A header value, or NULL if it says nothing. */
static const char *known(const gk_record *record, const char *key)
{
    const char *value = gk_record_meta(record, key);
    return value && value[strspn(value, "?*-. \t\n")] ? value : NULL;
}

static void put_value(gk_text *out, const char *value)
{
    value = skip_blanks(value);
    escape_line(out, value, (size_t)(trim_end(value, value + strlen(value)) - value));
}

static void add_detail(gk_text *out, const char *label, const char *value)
{
    if (!value)
        return;
    text_put(out, out->size ? DOT : "");
    text_put(out, label);
    put_value(out, value);
}

static void put_player(gk_text *out, const gk_record *record, gk_side side, bool with_side)
{
    const char *name = known(record, side == GK_WHITE ? "white" : "black");
    const char *rating = known(record, side == GK_WHITE ? "white-rating" : "black-rating");
    with_side &= name != NULL;
    put_value(out, name ? name : side_name(side));
    if (!rating && !with_side)
        return;
    text_format(out, " (%s%s", with_side ? side_name(side) : "", with_side && rating ? ", " : "");
    put_value(out, rating ? rating : "");
    text_char(out, ')');
}

/* White is named first, as on a score sheet. With stones there is no such custom, so the sides are
 * spelled out. */
static void put_players(gk_text *out, const struct outline *outline)
{
    const bool stones = gk_board_has_lines(outline->board);
    const size_t first = outline_next_move(outline, 0);
    const bool black_first = stones && first != NONE &&
                             gk_item_side(outline->record, outline->nodes[first].move) == GK_BLACK;
    put_player(out, outline->record, black_first ? GK_BLACK : GK_WHITE, stones);
    text_put(out, " \xE2\x80\x93 ");
    put_player(out, outline->record, black_first ? GK_WHITE : GK_BLACK, stones);
}

const char *result_words(const gk_record *record)
{
    const char *const result = gk_record_result(record), *const stated =
                                                             gk_record_meta(record, "result");
    return stated && is_letter(stated[0]) && is_letter(stated[1]) && !same(result, "*") ? stated
                                                                                        : result;
}

void compose_heading(struct chapter *chapter, const struct outline *outline, size_t number,
                     bool puzzle)
{
    static const struct {
        const char *key, *label;
    } details[] = {{"event", ""}, {"round", "Round "},       {"site", ""},
                   {"date", ""},  {"handicap", "Handicap "}, {"komi", "Komi "}};
    const gk_record *record = outline->record;
    const char *title = known(record, "title"), *result = result_words(record);
    if (title)
        put_value(&chapter->heading, title);
    if (known(record, "white") || known(record, "black"))
        put_players(title ? &chapter->players : &chapter->heading, outline);
    else if (!title)
        text_format(&chapter->heading, "%s %zu", puzzle ? "Puzzle" : "Game", number);
    for (size_t i = 0; i < COUNT_OF(details); i++) {
        const char *value = known(record, details[i].key);
        const bool nothing = value && *details[i].label && !value[strspn(value, "0.")];
        /* A round may have a name of its own, such as "Final". */
        const bool named = value && same(details[i].key, "round") && !is_digit(*value);
        add_detail(&chapter->details, named ? "" : details[i].label, nothing ? NULL : value);
    }
    add_detail(&chapter->details, "", puzzle || same(result, "*") ? NULL : result);
    add_detail(&chapter->details, "Annotator: ", known(record, "annotator"));
}
