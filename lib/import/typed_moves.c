/* Reads moves as people type them: with words of their own, question marks for what they could not
 * read, and the quote marks of a mail. All the rest is left to the native grammar. */
#include "import/typed.h"
#include "record/comment.h"

enum { LONGEST_MOVE = 48 };

static bool is_plain_words(struct importer *importer, const char *at, const char *end)
{
    return skip_letters(at) > at && !is_digit(*at) && !any_move_end(importer, at, end) &&
           !looks_garbled(at) && at + strcspn(at, ";|\t\n") >= end;
}

/* `line` is a place on the same line, or on an earlier one, that is outside any comment. */
static const char *read_comment(struct importer *importer, const char *line, const char *at,
                                unsigned flags)
{
    struct reading *reading = importer->reading;
    gk_record *record = reading->record;
    bool closed;
    const char *const end = comment_read(reading, at, flags, &closed);
    if (!closed || record->failed)
        return end;
    struct item *item = &record->items[record->item_count - 1];
    /* Tidying may put the comment on another line. There a semicolon could be read as dividing
     * moves or cells, so it is kept only before plain words. */
    if (*at != '{' && !is_plain_words(importer, skip_spaces(at + 1), end))
        item->flags &= (uint8_t)~ITEM_TO_EOL;
    if (!memmem(at, (size_t)(end - at), "\n>", 2) || !is_on_quoted_line(reading, line))
        return end;
    text_cut(&reading->scratch, 0);
    for (const char *text = item->comment; *text;) {
        text_char(&reading->scratch, *text++);
        text = text[-1] == '\n' && *text == '>' ? skip_quote_marks(text) : text;
    }
    item->comment = record_keep_text(record, &reading->scratch);
    return end;
}

const char *typed_comment_read(struct importer *importer, const char *at, unsigned flags)
{
    return read_comment(importer, at, at, flags);
}

/* ---- Words ---- */

/* Reads a move that the game cannot read as it stands: one that has a player's word for OUT or for
 * a pass, or that goes on after the quote marks of the next line. Gives its end, or NULL. */
static const char *read_reworded_move(struct importer *importer, const char *at)
{
    struct draft *draft = &importer->reading->draft;
    char text[LONGEST_MOVE + TEXT_SLACK] = "";
    const char *end = NULL;
    bool is_changed = false;
    size_t size = 0;
    for (bool in_margin = false; size < LONGEST_MOVE && at[size] && !end; size++) {
        const char *const next = at + size;
        in_margin = *next == '\n' || (in_margin && is_one_of(*next, "> "));
        is_changed |= in_margin && *next == '>';
        text[size] = (char)(in_margin && *next == '>' ? ' ' : *next);
        const bool starts_word = (!size || !is_letter(next[-1]) || to_lower(next[-1]) == 'x') &&
                                 is_letter(next[0]) && is_letter(next[1]);
        if (starts_word && (end = words_skip(&importer->words, size ? WORD_EXIT : WORD_PASS, next)))
            size = (size_t)(stpcpy(text + size, size ? "OUT" : "--") - text) - 1;
    }
    gk_move written;
    const char *const stop = is_changed || end ? draft_scan(draft, text, &written) : NULL;
    if (!stop || (!is_changed && stop != text + size))
        return NULL;
    end = end && stop == text + size ? end : at + (stop - text);
    draft_move(draft, written, span_of(draft, at, end), 0);
    return end;
}

static const char *word_end(const char *at, const char *end)
{
    do
        at++;
    while (at < end && !is_one_of(*at, "\n{;()") && !space_size(at));
    return at;
}

/* Adds the word as a move that could not be read. */
static const char *refuse_word(struct reading *reading, const char *at)
{
    const char *end = word_end(at, reading->end);
    /* It may be the first half of an action in the loose spelling. */
    if (end - at == 2 && *end == ' ' && (is_letter(end[1]) || end[1] == '?')) {
        const char *const second = word_end(end, reading->end);
        const bool is_doubtful = memchr(at, '?', (size_t)(second - at));
        if (is_doubtful ? second - end == 3 && !reading->record->game->point_moves
                        : is_digit(at[1]))
            end = second;
    }
    draft_word(&reading->draft, NULL, span_of(&reading->draft, at, end));
    return end;
}

/* ---- Question marks ---- */

static bool is_detached(const struct reading *reading, const char *at)
{
    return at == reading->start || is_one_of(at[-1], " \t\n.>") || !at[-1];
}

/* Question marks stand for what could not be read if there are three, or a move goes on after. */
static bool starts_unreadable(struct reading *reading, const char *at)
{
    const char *const end = at + strspn(at, "?");
    if (!is_detached(reading, at) || move_number_end(end, &(uint32_t){0}))
        return false;
    return end - at >= 3 || ((is_alnum(*end) || dash_size(end)) &&
                             !draft_scan(&reading->draft, end, &(gk_move){0}) &&
                             !result_scan(end, true, &(enum outcome){OUTCOME_OPEN}) &&
                             !glyph_scan(end, &(unsigned){0}));
}

/* A detached question mark may stand for a move: first on its line, or after a number or another.
 */
static void doubt_glyph(struct reading *reading, const char *at)
{
    const char *const before = trim_end(reading->start, at), *const end = at + strspn(at, "?");
    const struct state *position = draft_position(&reading->draft);
    const char *const number = move_number_end(skip_blanks(end), &(uint32_t){0});
    if (!position || !is_detached(reading, at) || *end == '!' ||
        closing_scan(reading, at, &(enum outcome){OUTCOME_OPEN}))
        return;
    const bool skips_reply =
        number && number[-1] == '.' && number[-2] != '.' && position->turn != position->game->first;
    if ((start_of_bare_line(reading, at) && !(reading->record->typed & TYPED_IN_CELLS)) ||
        skips_reply || (before > reading->start && is_one_of(before[-1], ".?")))
        finding_hint(reading->record,
                     record_report_as(
                         reading->record, CODE_UNREADABLE_MOVE, GK_WARNING,
                         span_of(&reading->draft, at, end),
                         "this is read as a glyph of the move before it, but may stand for a move"),
                     "write ??? for a move that cannot be read, and a glyph right after its move");
}

/* ---- Semicolons ---- */

/* A semicolon starts a comment, but people also put it between moves. Gives where reading goes on,
 * or NULL if it does start a comment. */
static const char *read_semicolon(struct importer *importer, const char *semicolon)
{
    struct reading *reading = importer->reading;
    const char *const stop = typed_line_end(reading, semicolon), *at = semicolon + 1, *end;
    const bool touches = semicolon > reading->start && !space_size(semicolon - 1);
    unsigned moves = 0;
    if (!draft_ply(&reading->draft))
        return NULL;
    for (; (at = skip_spaces(at)) < stop && !is_one_of(*at, ";{("); at = end + strspn(end, "!?,"))
        if ((end = any_move_end(importer, at, stop)) != NULL)
            moves++;
        else if (result_scan(at, false, &(enum outcome){OUTCOME_OPEN}) ||
                 !(end = any_number_end(at, &(uint32_t){0})))
            break;
    struct closing_phrase phrase;
    const bool is_ending = at < stop && phrase_scan(importer, at, stop, GK_WHITE, &phrase) &&
                           (moves || touches || !phrase.has_words);
    if (is_ending ||
        ((at >= stop || is_one_of(*at, ";{(")) && (moves || (touches && at >= stop)))) {
        reading->record->typed |= TYPED_NOT_COPIED;
        return semicolon + 1;
    }
    if (moves + touches < 2 &&
        !(touches && move_number_end(skip_spaces(semicolon + 1), &(uint32_t){0})))
        return NULL;
    aside_refuse(importer, span_of(&reading->draft, semicolon, stop),
                 "take the semicolon out, or put a remark in braces",
                 "this semicolon would start a comment, which would hide the moves after it");
    return stop;
}

/* ---- A line of moves ---- */

/* Reads a closing phrase or refuses the word, and gives its end. */
static const char *read_other_word(struct importer *importer, const char *at, gk_side side,
                                   enum token *token)
{
    struct reading *reading = importer->reading;
    struct draft *draft = &reading->draft;
    const char *const stop = typed_line_end(reading, at);
    struct closing_phrase phrase;
    *token = TOKEN_READ;
    /* After an error, a star that the grammar did not take for a result is a deployment's. */
    if (*at == '*' && at[1] != '*' && !draft_position(draft))
        return refuse_word(reading, at);
    if (phrase_scan(importer, at, stop, side == GK_NOBODY ? draft_turn(draft) : side, &phrase)) {
        /* At the end of a variation, a result is only a remark. */
        if (draft_depth(draft) && *comments_skip(reading, phrase.end) == ')') {
            draft_comment(draft, at, (size_t)(phrase.end - at), span_of(draft, at, phrase.end), 0);
        } else {
            phrase_take(importer, &phrase);
            *token = TOKEN_LAST;
        }
        return phrase.end;
    }
    if (!draft_position(draft))
        return refuse_word(reading, at);
    const char *const end = trim_end(at, at + strcspn(at + 1, "{;()\n") + 1);
    if (looks_garbled(at) || !phrase_is_suggested(importer, at, end, true) ||
        same(aside_doubt(importer, at, end, true), "moves"))
        return refuse_word(reading, at);
    draft_fault(draft, (struct fault){CODE_SYNTAX, .hint = RESULT_HINT}, span_of(draft, at, end),
                "'%.*s' looks like a result, but is not understood in full",
                QUOTED(at, (size_t)(end - at)));
    return end;
}

/* The end of a sign that only stands between two moves, or NULL. Where any stone may be played by
 * either side, a dash could stand for a missing move and nothing would show that. */
static const char *punctuation_end(const struct reading *reading, const char *at)
{
    const size_t size = is_one_of(*at, "./") ? 1 : dash_size(at);
    if (*at == ',')
        return at + 1;
    if (!size || (at[size] && !is_one_of(at[size], " \t\n")))
        return NULL;
    return *at == '.' || !reading->record->game->point_moves ? at + size : NULL;
}

/* Whether the move number at `at` is out of order in a way that shows another column of moves, or
 * another game on the same line. */
static bool starts_other_column(const struct reading *reading, const char *at)
{
    const struct draft *draft = &reading->draft;
    const struct state *position = draft_position(draft);
    uint32_t number;
    if (!position || draft_depth(draft) || draft_ply(draft) < 2 || !move_number_end(at, &number) ||
        number == position->number ||
        (position->game->point_moves && number == draft_ply(draft) + 1) ||
        start_of_bare_line(reading, at))
        return false;
    const bool is_apart = at[-1] == '\t' || (at - 2 >= reading->text && starts_with(at - 2, "  "));
    return number == 1 ? position->turn == position->game->first
                       : is_apart && number > position->number;
}

static const char *refuse_column(struct importer *importer, const char *at)
{
    struct reading *reading = importer->reading;
    const char *const end = move_number_end(at, &(uint32_t){0});
    draft_fault(
        &reading->draft,
        (struct fault){
            CODE_SYNTAX,
            .hint =
                "put these moves below the others, or put a tab between all the cells of each row"},
        span_of(&reading->draft, at, end),
        "the numbers jump here, as if another column of moves or another game started");
    return end;
}

/* Whether the rest of the line is a closing phrase in brackets, which is then no variation. */
static bool is_phrase_in_brackets(struct importer *importer, const char *at)
{
    const struct draft *draft = &importer->reading->draft;
    const char *const stop = typed_line_end(importer->reading, at);
    struct closing_phrase phrase;
    return !draft_depth(draft) && phrase_scan(importer, at, stop, draft_turn(draft), &phrase) &&
           skip_spaces(phrase.end) >= stop && memchr(at, ')', (size_t)(stop - at));
}

/* Reads what only people write, and gives its end; or NULL if the grammar should be asked. */
static const char *read_own_word(struct importer *importer, const char *line, const char *at)
{
    struct reading *reading = importer->reading;
    const char *end = NULL;
    if (draft_ply(&reading->draft) && (end = punctuation_end(reading, at)) != NULL)
        return end;
    if (is_digit(*at) && starts_other_column(reading, at))
        return refuse_column(importer, at);
    if (*at == ';' && (end = read_semicolon(importer, at)) != NULL)
        return end;
    if (comment_starts(reading, at))
        return read_comment(importer, line, at, 0);
    if ((end = wrapper_end(at)) != NULL) {
        aside_note(importer, at, end);
        return end;
    }
    if (*at == '?' && starts_unreadable(reading, at))
        return refuse_word(reading, at);
    if (*at == '?')
        doubt_glyph(reading, at);
    return is_letter(*at) || *at & 0x80 ? read_reworded_move(importer, at) : NULL;
}

const char *typed_moves_read(struct importer *importer, const char *at, gk_side side)
{
    struct reading *reading = importer->reading;
    struct draft *draft = &reading->draft;
    const bool has_shortcut = !spelling_covers(reading->spelling, reading->record->game);
    for (const char *const first = at;;) {
        const char *const last = at, *end;
        at = skip_margin(reading, last);
        if (memchr(last, '*', (size_t)(at - last)))
            reading->record->typed |= TYPED_NOT_COPIED; /* a mark for bold needs its other half */
        if (at >= reading->end || reading->record->typed & TYPED_OPEN_ENDED ||
            (last > first && !draft_depth(draft) && memchr(last, '\n', (size_t)(at - last))))
            return last;
        if (has_shortcut && (end = draft_take(draft, at)) > at) {
            at = end - 1; /* the blank after the last move, which may be the line's end */
            continue;
        }
        if ((end = read_own_word(importer, first, at)) != NULL) {
            at = end;
            continue;
        }
        /* In Go, "Draw" is a result of the grammar, but a sentence may start with it too. */
        const bool may_be_phrase =
            *at == '(' ? is_phrase_in_brackets(importer, at) : starts_with_word(at, "draw");
        enum token token = may_be_phrase ? TOKEN_UNKNOWN : token_read(reading, &at);
        importer->seen.has_score |= token == TOKEN_LAST;
        if (token == TOKEN_UNKNOWN)
            at = read_other_word(importer, at, side, &token);
        if (token != TOKEN_READ)
            return token == TOKEN_HEADER ? last : at;
    }
}
