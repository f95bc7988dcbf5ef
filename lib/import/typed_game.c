/* Reads one game from text that a person typed, line by line, and finds where the next one starts.
 * A line that is no part of the game is "set aside", which reports it as skipped text. */
#include "import/typed.h"

struct body_state {
    struct importer *importer;
    const char *end; /* of the last text that was read as a part of the game */
    bool has_moves;
    bool is_interrupted; /* text has been set aside since the last moves */
};

/* The kind of the first line below that has no keys, or names a player. A blank line gives
 * LINE_PROSE. */
static enum line_kind kind_below_keys(struct importer *importer, const struct typed_line *line)
{
    enum { MOST_KEYS = 20 };
    const bool in_signature = importer->seen.in_signature;
    struct typed_line next = *line;
    int count = 0;
    do
        next = line_next(importer, next.end, BELOW_HEADER);
    while (!next.is_apart && (next.kind == LINE_KEYS || next.kind == LINE_OTHER_KEYS) &&
           ++count < MOST_KEYS);
    importer->seen.in_signature = in_signature;
    importer->seen.in_mail_header = false;
    return next.is_apart || next.at == next.end ? LINE_PROSE : next.kind;
}

/* Keys right below other text belong with that text, unless a game follows right below them. */
static bool touches_game(struct importer *importer, const struct typed_line *line)
{
    const enum line_kind kind = kind_below_keys(importer, line);
    return kind == LINE_PLAYERS || kind == LINE_MOVES || kind == LINE_TITLE || kind == LINE_KEYS;
}

/* Whether the line is the first of another game. */
static bool starts_next_game(const struct body_state *state, const struct typed_line *line)
{
    struct importer *importer = state->importer;
    struct reading *reading = importer->reading;
    const bool is_closed = reading->record->closing, in_signature = importer->seen.in_signature;
    switch (line->kind) {
    case LINE_HEADER:
    case LINE_PLAYERS:
        return true;
    case LINE_MOVES:
        return is_closed ||
               (state->has_moves &&
                numbers_start_again(reading, line->at, line->is_apart || state->is_interrupted) &&
                line_starts_game(importer, line->at));
    case LINE_SCORE:
        return importer->seen.has_score;
    case LINE_COMMENT:
        return (is_closed || in_signature) && start_of_bare_line(reading, line->at) &&
               tag_starts(skip_margin(reading, comments_skip(reading, line->at)));
    case LINE_ENDING: /* the first line of a header may be its result */
        return line->is_apart && keys_value(importer, line->at, line->end, KEY_RESULT) &&
               kind_below_keys(importer, line) == LINE_PLAYERS;
    case LINE_TITLE:
    case LINE_KEYS:
    case LINE_OTHER_KEYS:
        if (!line->is_apart &&
            (in_signature || (line->kind != LINE_TITLE && !touches_game(importer, line))))
            return false;
        return preamble_takes(&(struct preamble){importer, .start = NULL}, line);
    default:
        return false;
    }
}

/* Reads a line below the header, and gives where reading goes on. */
static const char *read_line_below(struct body_state *state, const struct typed_line *line)
{
    struct importer *importer = state->importer;
    struct reading *reading = importer->reading;
    struct closing_phrase phrase;
    const bool is_closed = reading->record->closing;
    const bool is_loose = state->is_interrupted || line->is_apart || importer->seen.in_signature;
    /* A single word right below the moves is more likely to be a mistyped move than a remark, so it
     * is read as a move. */
    const bool is_lone_word =
        line->kind == LINE_PROSE && !is_closed && !is_loose &&
        line->at + strcspn(line->at, " \t\n") >= trim_end(line->at, line->end);
    if (line->kind == LINE_MOVES || line->kind == LINE_SCORE || is_lone_word) {
        if (line->kind == LINE_MOVES && state->is_interrupted && state->has_moves &&
            !is_digit(*line->at))
            aside_refuse(importer, span_of(&reading->draft, line->at, line->at),
                         "number the moves, or end the game above with its result",
                         "these moves have no number, so after the text above them "
                         "they may be the same game or another");
        /* A stray number 1 would start a game if other text followed it. */
        if (numbers_start_again(reading, line->at, true))
            reading->record->typed |= TYPED_NOT_COPIED;
        state->has_moves = true;
        state->is_interrupted = importer->seen.in_signature = false;
        const char *const end = typed_moves_read(importer, line->at, GK_NOBODY);
        return end > line->at ? end : line->end;
    }
    if (line->kind == LINE_COMMENT && !importer->seen.in_signature)
        return typed_comment_read(importer, line->at, is_closed ? ITEM_BELOW : 0);
    if (line->kind == LINE_ENDING &&
        phrase_scan(importer, line->at, line->end, draft_turn(&reading->draft), &phrase)) {
        phrase_take(importer, &phrase);
        return phrase.end;
    }
    /* Right below a name, a site or a title is that person's. */
    importer->seen.in_signature |= state->is_interrupted && !line->is_apart &&
                                   (keys_value(importer, line->at, line->end, KEY_SITE) ||
                                    keys_value(importer, line->at, line->end, KEY_TITLE));
    if (line->kind == LINE_ENVELOPE)
        aside_note(importer, line->at, line->end);
    else if (line->kind == LINE_PROSE && !state->is_interrupted &&
             phrase_may_start(importer, line->at, line->end) &&
             lines_lead_to(importer, line->end) != LINE_MOVES)
        aside_refuse_as(importer, line->at, line->end, "a result");
    else if (line->kind != LINE_MARKUP)
        aside_loose(importer, line->at, line->end, true);
    else
        reading->record->typed |= TYPED_NOT_COPIED;
    state->is_interrupted |= line->kind != LINE_MARKUP;
    return line->end;
}

static bool goes_on_counting(const struct reading *reading, const char *at)
{
    const struct state *position = draft_position(&reading->draft);
    uint32_t number;
    return position && any_number_end(at, &number) && number == position->number && number > 1;
}

/* Where a record ends that has been read up to `at`, if the next one starts with this line. */
static const char *end_above(const struct reading *reading, const char *at,
                             const struct typed_line *line)
{
    const char *const start = start_of_bare_line(reading, line->at);
    return start && start > at ? start : at;
}

/* Reads the moves and the lines after them, up to the next game, and gives where it stopped. */
static const char *read_body(struct body_state *state, bool has_header)
{
    struct importer *importer = state->importer;
    struct reading *reading = importer->reading;
    const char *at = state->end;
    const char *before_markup = at; /* a label such as "Moves:" belongs to the game below it */
    const gk_record *record = reading->record;
    importer->seen.in_signature = importer->seen.in_mail_header = false;
    for (bool is_first = true; !(record->typed & TYPED_OPEN_ENDED) && !record->failed;
         is_first = false) {
        if (reading->line_buffered && record->closing &&
            count_lines(at, (size_t)(skip_blanks(at) - at)) > 1)
            break;
        /* In a game with no header, the first line of moves must be classified as it was by the
         * loop that read the lines above it, which is as a line outside a game. */
        const bool is_open =
            !record->closing && (state->has_moves || has_header) && !importer->seen.in_signature;
        struct typed_line line = line_next(importer, at, is_open ? AMONG_MOVES : OUTSIDE_GAME);
        if (line.at >= reading->end)
            return reading->end;
        /* After text that was set aside, a line with no move number is classified again by a
         * stricter test, so that prose is not taken for moves. */
        if (line.kind == LINE_MOVES && state->is_interrupted &&
            !move_number_end(line.at, &(uint32_t){0}) && !goes_on_counting(reading, line.at))
            line = line_next(importer, at, BELOW_HEADER);
        /* Moves that go on counting after the result are no other game. */
        if (line.kind == LINE_MOVES && record->closing &&
            (goes_on_counting(reading, line.at) || !line_starts_game(importer, line.at)))
            line.kind = LINE_PROSE;
        const bool must_read = is_first && (!has_header || line.kind == LINE_MOVES);
        if (!must_read && starts_next_game(state, &line))
            return line.kind == LINE_MOVES && before_markup < at ? before_markup
                                                                 : end_above(reading, at, &line);
        at = read_line_below(state, &line);
        before_markup = line.kind == LINE_MARKUP ? before_markup : at;
        state->end = state->is_interrupted ? state->end : before_markup;
    }
    return at;
}

const char *typed_game_read(struct importer *importer)
{
    struct reading *reading = importer->reading;
    gk_record *record = reading->record;
    struct preamble preamble = {importer, .is_closed = true};
    const char *at = reading->start;
    struct typed_line line = {at, at, .kind = LINE_MARKUP};
    if (!reading->format->has_tags)
        record->format = NATIVE_FORMAT;
    for (const char *end = at; end && preamble.is_closed && !record->failed;) {
        line = line_next(importer, at = end, preamble.start ? BELOW_HEADER : OUTSIDE_GAME);
        end = line.at < reading->end ? preamble_read_line(&preamble, &line) : NULL;
        at = end ? end : at;
    }
    reading->no_record = !preamble.start && line.at >= reading->end;
    if (reading->no_record || record->failed)
        return reading->end;
    const char *const first = preamble.start ? preamble.start : line.at;
    if (!importer->seen.pending_count || importer->pending[0].at >= first)
        record->begin = span_of(&reading->draft, first, first).at;
    if (preamble.start && !preamble.is_native) {
        record->format = NATIVE_FORMAT;
        /* This header will be written as YAML, below which a missing result is a warning. So
         * tidying must add a result. */
        record->typed |= TYPED_NEEDS_END;
    }
    preamble_finish(importer);
    struct body_state body = {importer, at, .has_moves = false};
    at = preamble.meets_next_header ? end_above(reading, at, &line)
                                    : read_body(&body, preamble.start);
    if (preamble.start && !preamble.is_native && !draft_ply(&reading->draft) && !record->closing &&
        !record->known[KEY_POSITION] && !record->errors &&
        !(record->known[KEY_RESULT] && (record->known[KEY_WHITE] || record->known[KEY_BLACK])))
        aside_refuse(importer, span_of(&reading->draft, first, typed_line_end(reading, first)),
                     "a header stands above the moves of its game",
                     "this header has no moves below it, and gives no players and result");
    /* If this text were copied to the start of a file, a forum's tag such as [quote] would be taken
     * for a tag of PGN. So the record must be written anew, and not copied. */
    if (wrapper_end(skip_blanks(reading->start)))
        record->typed |= TYPED_NOT_COPIED;
    native_finish(reading, body.end, at);
    return at;
}
