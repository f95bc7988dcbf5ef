/* Offers the legal moves at the cursor.
 *
 * Only a format's reader knows whether a move may stand at a place, and which position it would be
 * played in. So the word at the cursor is replaced by a move that cannot be read, and the segment
 * is read with that. Where the line of play stops on this stand-in, the position is known. */
#include "buffer/completion.h"

#include "formats/format.h"
#include "replay/board.h"
#include "rules/spelling.h"

#include <stdio.h>

struct move_search {
    struct completer *completer;
    size_t stand_in; /* its offset */
    size_t skipped;  /* the bytes of SGF's "B[" that are typed already and stay as they are */
    gk_side side;    /* that those bytes name, or GK_NOBODY */
    struct spelling_tally earlier; /* of the games before the cursor's */
    bool is_found;
};

/* ---- The word at the cursor ---- */

/* The size of the letter, digit or sign of a move at `at`, or 0. A comma is not counted. */
static size_t move_character_size(const char *at)
{
    static const char *const signs[] = {"×", "□", "○", "■", "●"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (starts_with(at, signs[i]))
            return strlen(signs[i]);
    return is_alnum(*at) || is_one_of(*at, "*+#:") ? 1 : dash_size(at);
}

static size_t word_start(const char *text, size_t cursor)
{
    size_t start = cursor;
    for (size_t at = cursor; at-- > 0 && cursor - at <= SPELLED_SIZE;) {
        if ((text[at] & 0xC0) == 0x80)
            continue;
        if (!move_character_size(text + at))
            break;
        start = at;
    }
    return start;
}

/* A number or a result that starts at the cursor is no part of the word. */
static size_t word_end(const char *text, size_t start, size_t cursor, bool takes_commas)
{
    size_t end = cursor;
    if (start == cursor && (is_digit(text[end]) || text[end] == '*'))
        return end;
    for (size_t size = 1; size && end - cursor < SPELLED_SIZE; end += size)
        size = takes_commas && text[end] == ',' && is_letter(text[end + 1])
                   ? 1
                   : move_character_size(text + end);
    return end;
}

/* Finds a move such as B[dd] that is being typed, at any stage from the semicolon on. */
static bool find_sgf_word(struct move_search *search)
{
    struct completer *completer = search->completer;
    const char *const text = completer->buffer->plain, *const cursor = text + completer->cursor;
    const char *start = cursor, *end = cursor;
    while (start > text && cursor - start < 2 && is_letter(start[-1]))
        start--;
    if (start - text >= 2 && start[-1] == '[' && is_one_of(start[-2], "BW")) {
        start -= search->skipped = strlen("B[");
        search->side = *start == 'B' ? GK_BLACK : GK_WHITE;
        while (end - start < 4 && is_letter(*end))
            end++;
        end += *end == ']';
    } else {
        const char *const before = trim_end(text, start);
        if (before == text || before[-1] != ';' || is_alnum(*cursor) || *cursor == '[')
            return false;
    }
    completer->word = (gk_range){(size_t)(start - text), (size_t)(end - start)};
    return start == text || !is_letter(start[-1]);
}

/* While a span of an article is being typed, it may have no closing backquote yet. Gives the signs
 * that would close it. */
static const char *missing_span_end(const char *text, size_t offset)
{
    size_t paragraph = offset;
    while (paragraph && !(text[paragraph - 1] == '\n' && *skip_spaces(text + paragraph) == '\n'))
        paragraph--;
    const char *opening = NULL;
    bool is_open = false;
    for (const char *at = text + paragraph; *at; at++) {
        if (at > text + offset && at[-1] == '\n' && *skip_spaces(at) == '\n')
            break;
        if (*at != '`' || at[1] == '`' || (at > text && at[-1] == '`'))
            continue;
        is_open = !is_open;
        if (at < text + offset)
            opening = is_open ? at : NULL;
    }
    if (!opening || !is_open)
        return "";
    return opening - text >= 2 && starts_with(opening - 2, "**") ? "`** " : "` ";
}

/* ---- The moves ---- */

/* Compares as a reader does: joins, spaces and commas are optional, and a dash is true of a
 * capture too. */
static bool agrees_loosely(const char *typed, const char *end, const char *move)
{
    for (; typed < end; typed++, move++) {
        while (typed < end && is_one_of(*typed, "+, "))
            typed++;
        if (typed == end)
            break;
        while (is_one_of(*move, "+, ") || (is_one_of(*move, "-x") && !is_one_of(*typed, "-x*")))
            move++;
        if (to_lower(*typed) != to_lower(*move) && !(*typed == '-' && *move == 'x'))
            return false;
    }
    return true;
}

static void add_move(struct move_search *search, gk_board *board, gk_move move, const char *text)
{
    gk_buffer *buffer = search->completer->buffer;
    gk_text words = {0}, label = {0};
    /* After "B[", the label is the point, and the text closes the bracket too. */
    text_add(&label, text, strlen(text) - (search->skipped > 0));
    text_put(&label, label.size ? "" : "]");
    buffer->failed |= put_move_words(board, move, &words) != GK_OK || label.failed;
    completer_add(search->completer,
                  (gk_completion){GK_COMPLETE_MOVE, text_string(&label), text, text_string(&words)},
                  "");
    text_release(&words);
    text_release(&label);
}

/* Offers the legal moves that agree with what is typed, to the letter or else `loosely`. `club` is
 * NULL, or a spelling to use in place of the style's. */
static void add_agreeing_moves(struct move_search *search, gk_board *board,
                               const struct move_style *style, const gk_spelling *club,
                               bool loosely)
{
    struct completer *completer = search->completer;
    gk_buffer *buffer = completer->buffer;
    const char *const typed = buffer->plain + completer->word.offset;
    const char *const cursor = buffer->plain + completer->cursor;
    const gk_move *moves;
    size_t count;
    gk_text text = {0};
    buffer->failed |= gk_board_moves(board, &moves, &count) != GK_OK;
    for (size_t i = 0; i < count && !buffer->failed; i++) {
        char standard[SPELLED_SIZE + 1];
        *board->line.game->spell(moves[i], SPELLING_STANDARD, standard) = '\0';
        gk_text_clear(&text);
        if (club)
            gk_board_spell(board, moves[i], club, &text);
        else
            style_put_move(style, board->line.state, moves[i], &text);
        buffer->failed |= text.failed;
        const char *const move = text.failed ? "" : text.data + search->skipped;
        if (*move && (loosely ? agrees_loosely(typed, cursor, move) ||
                                    agrees_loosely(typed, cursor, standard)
                              : completer_agrees(completer, move)))
            add_move(search, board, moves[i], move);
    }
    text_release(&text);
}

/* Each way of matching is tried only if the ones before it found nothing. */
static void add_moves(struct move_search *search, gk_board *board, const struct move_style *style,
                      const gk_spelling *club)
{
    static const enum spelling others[] = {SPELLING_LONG, SPELLING_FIGURINE, SPELLING_PARIS};
    struct completer *completer = search->completer;
    search->is_found = true;
    if (search->side != GK_NOBODY && search->side != gk_board_turn(board))
        return;
    completer->word.offset += search->skipped;
    completer->word.size -= search->skipped;
    add_agreeing_moves(search, board, style, club, false);
    if (board->line.game->point_moves)
        return;
    if (!completer->count && is_alnum(completer->buffer->plain[completer->word.offset]))
        add_agreeing_moves(search, board, style, club, true);
    for (size_t i = 0; i < COUNT_OF(others) && !completer->count; i++)
        add_agreeing_moves(search, board,
                           &(struct move_style){others[i], false, style->avoids_commas}, NULL,
                           false);
}

/* A move may have spaces or commas in it. Then the line stops on its first part, a little before
 * the stand-in, and the word starts there. Tells whether a wrong move is that part or the stand-in.
 */
static bool takes_stand_in(struct move_search *search, gk_range wrong)
{
    struct completer *completer = search->completer;
    if (search->is_found || wrong.offset > search->stand_in ||
        search->stand_in - wrong.offset > SPELLED_SIZE ||
        memchr(completer->buffer->plain + wrong.offset, '\n', search->stand_in - wrong.offset))
        return false;
    if (wrong.offset < completer->word.offset)
        completer->word = (gk_range){wrong.offset, range_end(completer->word) - wrong.offset};
    return true;
}

static void search_prose(void *self, gk_board *board, gk_range range, gk_move played,
                         enum spelling spelling)
{
    struct move_search *search = self;
    const gk_range word = search->completer->word;
    if (played || !takes_stand_in(search, range))
        return;
    add_moves(search, board, &(struct move_style){.spelling = spelling}, NULL);
    /* That may have been a wrong move in an earlier span. */
    if (!search->completer->count) {
        search->completer->word = word;
        search->is_found = false;
    }
}

static bool has_votes(const struct spelling_tally *tally)
{
    return tally->votes[tally_winner(tally)] > 0;
}

/* The wrong move that starts last at or before an offset of the source, or GK_START. */
static size_t wrong_move_before(const gk_record *record, size_t offset)
{
    size_t found = GK_START;
    for (size_t i = 0; i < record->item_count; i++) {
        const struct item *item = &record->items[i];
        if (item->flags & ITEM_AT_FAULT && item_is_move(item) && item->at <= offset &&
            (found == GK_START || item->at > record->items[found].at))
            found = i;
    }
    return found;
}

/* Whether the stand-in is in a game, and is not all that makes a game of a blank line or of some
 * other text. */
static bool is_in_game(const gk_buffer *buffer, const struct placed_record *placed, size_t item)
{
    const gk_record *record = placed->record;
    if (record->plies || record->entry_count || record->items[item].number)
        return true;
    return record->number == 1 &&
           (placed->block || record->typed & TYPED_IN_CELLS || !buffer_may_be_other_text(buffer));
}

/* A game's own moves tell its spelling. Before its first move, the game above it does, except in
 * Pente, whose traditional spelling holds only for a game that opens in it. */
static struct spelling_tally tally_for(const struct move_search *search, const gk_record *record)
{
    const gk_buffer *buffer = search->completer->buffer;
    struct spelling_tally tally = {0};
    tally_add_record(&tally, record);
    tally.votes[SPELLING_PARIS] +=
        buffer->choice.format == &paris_format && !buffer_named_format(buffer);
    return record->plies || record->game->point_moves ? tally : search->earlier;
}

static void add_moves_of_item(struct move_search *search, const gk_record *record, size_t item)
{
    gk_buffer *buffer = search->completer->buffer;
    const struct spelling_tally tally = tally_for(search, record);
    const struct move_style style = style_at(record, tally_winner(&tally), record->items[item].at);
    const gk_spelling *club = buffer->options.read_spelling;
    const bool uses_club = spelling_covers(club, record->game) && club->write.count &&
                           !has_votes(&tally) && !style.is_sgf;
    gk_board *board = board_before_item(buffer, record, item);
    if (board)
        add_moves(search, board, &style, uses_club ? club : NULL);
    gk_board_free(board);
}

static bool search_game(void *self, const struct placed_record *placed)
{
    struct move_search *search = self;
    const gk_record *record = placed->record;
    const size_t offset = placed_offset(placed, search->stand_in);
    const size_t item = offset == SIZE_MAX ? GK_START : wrong_move_before(record, offset);
    /* A move of SGF has no parts, so only the stand-in itself will do. */
    if (item != GK_START && style_is_known(record) &&
        (record->items[item].at == offset || !same(record->format, sgf_format.name)) &&
        is_in_game(search->completer->buffer, placed, item) &&
        takes_stand_in(search, placed_range(placed, item_span(&record->items[item])))) {
        add_moves_of_item(search, record, item);
        return false;
    }
    if (!has_votes(&search->earlier))
        tally_add_record(&search->earlier, record);
    return placed->block || placed->start <= search->stand_in;
}

void complete_move(struct completer *completer)
{
    gk_buffer *buffer = completer->buffer;
    const struct format *format = completer->passage.format;
    struct move_search search = {.completer = completer, .side = GK_NOBODY};
    char stand_in[16];
    if (format == &sgf_format) {
        if (!find_sgf_word(&search))
            return;
        stpcpy(stand_in, search.side == GK_WHITE ? "W[?]" : "B[?]");
    } else {
        const size_t start = word_start(buffer->plain, completer->cursor);
        const size_t end = word_end(buffer->plain, start, completer->cursor, format != &csv_format);
        completer->word = (gk_range){start, end - start};
        /* Question marks that touch a bracket would be a glyph. */
        snprintf(stand_in, sizeof stand_in, "%s??? %s",
                 start && is_one_of(buffer->plain[start - 1], "()}") ? " " : "",
                 buffer_is_markdown(buffer) ? missing_span_end(buffer->plain, start) : "");
    }
    search.stand_in = completer->word.offset + (*stand_in == ' ');
    const gk_edit edit = {completer->word.offset, completer->word.size, .text = stand_in};
    buffer_read_edited(buffer, completer->passage, &edit, 1,
                       &(struct text_visitor){&search, search_game, .prose_move = search_prose});
}
