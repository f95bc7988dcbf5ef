/* The heading of a game: its title, players, event, date and result, and its end in words. */
#include "base/chars.h"
#include "base/escape.h"
#include "book/games/game_text.h"

/* Returns a header value, or NULL if it is missing or only a placeholder such as "?". */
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

/* Appends a phrase whose gap holds an amount. An amount such as 6.50 loses the zeros at its end. */
static void say_amount(const struct language *language, gk_text *out, const char *key,
                       struct gap amount, const char *side)
{
    gk_text digits = {0};
    double number = 0;
    if (strchr(amount.text, '.') && parse_decimal(amount.text, &number))
        text_decimal(&digits, number, 3);
    amount.text = digits.size ? digits.data : amount.text;
    SAY(language, out, same(key, "wins-by") && same(amount.text, "1") ? "wins-by-one" : key, amount,
        GAP("side", side));
    out->failed |= text_release(&digits);
}

static void put_player(gk_text *out, const struct language *language, const gk_record *record,
                       gk_side side, bool with_side)
{
    const char *name = known(record, side == GK_WHITE ? "white" : "black");
    const char *rating = known(record, side == GK_WHITE ? "white-rating" : "black-rating");
    const char *colour = language_side(language, side);
    with_side &= name && !same_word(name, colour);
    put_value(out, name ? name : colour);
    if (!rating && !with_side)
        return;
    text_format(out, " (%s%s", with_side ? colour : "", with_side && rating ? ", " : "");
    put_value(out, rating ? rating : "");
    text_char(out, ')');
}

/* White is named first, as on a score sheet. A game of stones names the first mover first, and
 * gives each player's colour. */
static void put_players(gk_text *out, const struct language *language,
                        const struct outline *outline)
{
    const bool stones = gk_board_has_lines(outline->board);
    const size_t first = outline_next_move(outline, 0);
    const bool black_first = stones && first != NONE && outline->nodes[first].side == GK_BLACK;
    put_player(out, language, outline->record, black_first ? GK_BLACK : GK_WHITE, stones);
    text_put(out, " " EN_DASH " ");
    put_player(out, language, outline->record, black_first ? GK_WHITE : GK_BLACK, stones);
}

/* Returns the result, translated if it is a draw or the word Void. */
static const char *result_words(const struct language *language, const gk_record *record)
{
    const char *result = gk_record_result(record), *stated = gk_record_meta(record, "result");
    if (same(result, "*"))
        return "";
    if (stated && same_word(stated, "void"))
        return language_word(language, "void");
    const bool drawn =
        same(result, "0") || (stated && (same_word(stated, "draw") || same_word(stated, "jigo")));
    if (drawn)
        return language_word(language, "draw");
    return stated && is_letter(stated[0]) && is_letter(stated[1]) ? stated : result;
}

static void put_details(gk_text *out, const struct language *language, const gk_record *record,
                        bool puzzle)
{
    static const struct {
        const char *key;
        bool labelled;
    } details[] = {{"event", false},   {"round", true}, {"site", false},   {"date", false},
                   {"handicap", true}, {"komi", true},  {"result", false}, {"annotator", true}};
    gk_text detail = {0};
    for (size_t i = 0; i < COUNT_OF(details); i++) {
        const char *key = details[i].key, *value = known(record, key);
        text_cut(&detail, 0);
        if (same(key, "result"))
            text_put(&detail, puzzle ? "" : result_words(language, record));
        else if (!value || (details[i].labelled && !value[strspn(value, "0.")]))
            continue;
        else if (same(key, "komi"))
            say_amount(language, &detail, key, (struct gap)GAP("value", value), "");
        else if (same(key, "date"))
            language_date(language, &detail, value);
        /* A round may have a name of its own, such as "Final". */
        else if (details[i].labelled && (!same(key, "round") || is_digit(*value)))
            SAY(language, &detail, key, GAP("value", value));
        else
            text_put(&detail, value);
        text_put(out, out->size && detail.size ? " " MIDDLE_DOT " " : "");
        put_value(out, text_string(&detail));
    }
    out->failed |= text_release(&detail);
}

void compose_heading(gk_book *book, struct book_game *game, const struct outline *outline)
{
    game->puzzle = book->puzzles.across > 0;
    const size_t number = game->puzzle        ? ++book->document.puzzle_count
                          : book->game_number ? book->game_number
                                              : book->record_count + 1;
    const struct language *language = book->document.language;
    const gk_record *record = outline->record;
    const char *title = known(record, "title");
    const bool played = known(record, "white") || known(record, "black");
    gk_text heading = {0}, players = {0}, details = {0};
    if (title)
        put_value(&heading, title);
    if (played)
        put_players(title ? &players : &heading, language, outline);
    else if (!title)
        SAY(language, &heading, game->puzzle ? "puzzle-number" : "game-number",
            GAP_NUMBER("number", number));
    game->number = (game->puzzle || book->game_number) && (title || played) ? number : 0;
    put_details(&details, language, record, game->puzzle);
    game->heading = document_phrase(&book->document, &heading);
    game->players = document_phrase(&book->document, &players);
    game->details = document_phrase(&book->document, &details);
    text_release(&heading);
    text_release(&players);
    text_release(&details);
}

/* The phrase for the loser, from the header's termination or else from a result such as B+R. */
static const char *manner_of_loss(const char *termination, const char *margin)
{
    static const char *const manners[][2] = {
        {"resignation", "resigns"}, {"time", "loses-on-time"}, {"forfeit", "forfeits"}};
    for (size_t i = 0; i < COUNT_OF(manners); i++)
        if (same_word(termination, manners[i][0]) || to_lower(*margin) == manners[i][0][0])
            return manners[i][1];
    return NULL;
}

void describe_ending(const struct language *language, const gk_record *record, bool always,
                     gk_text *out)
{
    const char *result = gk_record_result(record), *stated = gk_record_meta(record, "termination");
    const char *termination = stated ? stated : "",
               *margin = result[0] && result[1] == '+' ? result + 2 : "";
    const bool white = same(result, "1-0") || starts_with(result, "W+");
    const bool black = same(result, "0-1") || starts_with(result, "B+");
    const char *manner = manner_of_loss(termination, margin);
    const char *winner = language_side(language, white ? GK_WHITE : GK_BLACK);
    if (same(result, "*"))
        return;
    if (same_word(termination, "adjudication") && !always)
        text_put(out, language_word(language, "adjudicated"));
    else if ((white || black) && manner)
        SAY(language, out, manner,
            GAP("side", language_side(language, white ? GK_BLACK : GK_WHITE)));
    else if ((white || black) && always && is_digit(*margin))
        say_amount(language, out, "wins-by", (struct gap)GAP("count", margin), winner);
    else if ((white || black) && always)
        SAY(language, out, "wins", GAP("side", winner));
    else if (!white && !black && same_word(termination, "agreement"))
        text_put(out, language_word(language, "draw-agreed"));
    else if (!white && !black && same_word(termination, "repetition"))
        text_put(out, language_word(language, "draw-repetition"));
    else if (always)
        text_put(out, starts_with(result, "1/2") ? language_word(language, "draw")
                                                 : result_words(language, record));
}

void describe_task(const struct language *language, const gk_record *record, gk_side side,
                   gk_text *out)
{
    const char *stipulation = known(record, "stipulation");
    uint32_t moves = 0;
    if (side != GK_NOBODY && stipulation && starts_with_word(stipulation, "win in ") &&
        parse_number(skip_spaces(stipulation + strlen("win in ")), &moves)) {
        SAY(language, out, "stipulation-win", GAP("side", language_side(language, side)),
            GAP_NUMBER("count", moves));
        return;
    }
    gk_text turn = {0};
    if (side != GK_NOBODY)
        SAY(language, &turn, "to-move", GAP("side", language_side(language, side)));
    if (turn.size && stipulation)
        SAY(language, out, "labelled", GAP("label", turn.data), GAP("text", stipulation));
    else
        text_put(out, stipulation ? stipulation : text_string(&turn));
    out->failed |= text_release(&turn);
}
