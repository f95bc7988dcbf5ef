/* Reads one game from text that a person typed: a header in any form, the moves, and the text round
 * them. It goes line by line, first through the lines above the moves and then through the rest. A
 * line that is no part of the game is "set aside", which reports it as skipped text. */
#include "header/bye.h"
#include "import/typed.h"

/* What has been found so far in the lines above the moves. */
struct preamble {
    struct importer *importer;
    const char *start;      /* the start of the header, or NULL if there is none so far */
    bool is_native;         /* the header is YAML or tags */
    bool is_closed;         /* false if that YAML or a tag is opened and never closed */
    bool has_result;        /* a title line has given the result */
    bool follows_keys;      /* the line before was a part of the header */
    bool meets_next_header; /* so the game has no moves, as in a list of results */
};

/* Keeps a title or a comment for start_game(), which reads them once the header is complete. */
static void add_pending(struct importer *importer, struct pending_line line)
{
    importer->reading->record->failed |= !ARRAY_ADD(importer->pending, importer->seen.pending_count,
                                                    importer->pending_capacity, line);
}

/* ---- A header of YAML or tags ---- */

/* Reads a header whose lines are quoted with ">", as in a reply to a mail. The readers of YAML and
 * tags do not know quoting, so they are given a copy of the text. In the copy, each line loses its
 * quote marks and gets as many spaces at its end, so that every line starts at the same offset as
 * before. */
static const char *read_quoted_header(struct reading *reading, const char *at, bool *closed)
{
    gk_record *record = reading->record;
    const char *const source = reading->text, *line = start_of_bare_line(reading, at);
    const size_t marks = (size_t)(at - line), first = (size_t)(line - source);
    const size_t findings = record->finding_count;
    gk_text copy = {0};
    text_add(&copy, source, first);
    for (int rules = 0; rules < 2 && line < reading->end && *skip_spaces(line) == '>' &&
                        (*at == '-' || is_one_of(*skip_quote_marks(line), "[\n"));
         line = next_line(line, reading->end)) {
        const size_t size = (size_t)(line_end(line, reading->end) - line),
                     there = strspn(line, "> \t");
        const size_t cut = there < marks ? there : marks;
        text_add(&copy, line + cut, size - cut);
        text_repeat(&copy, ' ', cut);
        text_put(&copy, line + size < reading->end ? "\n" : "");
        rules += header_rule_end(line + cut) != NULL;
    }
    reading_look_at(reading, line);
    record->failed |= !text_seal(&copy);
    if (!copy.failed) {
        const struct reading_view outer = reading_enter(reading, copy.data, copy.size, 0);
        const char *const end = native_read_header(reading, copy.data + first, closed);
        line = source + (end - copy.data);
        line = end[-1] == '\n' ? line : line + marks < outer.end ? line + marks : outer.end;
        reading_leave(reading, outer);
    }
    /* In the source, everything stands further right than in the copy, by the width of the quote
     * marks. */
    for (size_t i = 0; i < record->entry_count; i++) {
        record->entries[i].key_span.at += (uint32_t)marks;
        record->entries[i].value_span.at += (uint32_t)marks;
    }
    for (size_t i = findings; i < record->finding_count; i++)
        record->findings[i].span.at += (uint32_t)marks;
    record->header = (struct span){0};
    record->typed |= TYPED_HEADER_CHANGED;
    text_release(&copy);
    return line;
}

/* Reads a header of YAML or tags, and gives its end. Comments between the tags are kept for
 * later. */
static const char *read_native_header(struct preamble *preamble, const char *at)
{
    struct reading *reading = preamble->importer->reading;
    const enum damage damage = reading->record->damage;
    const char *const line = start_of_bare_line(reading, at);
    const char *const end = line && *skip_spaces(line) == '>'
                                ? read_quoted_header(reading, at, &preamble->is_closed)
                                : native_read_header(reading, at, &preamble->is_closed);
    record_damage(reading->record, damage);
    preamble->start = at;
    preamble->is_native = true;
    for (bool closed; *preamble->start == '[' && at && (at = skip_margin(reading, at)) < end;)
        if (comment_starts(reading, at)) {
            add_pending(preamble->importer, (struct pending_line){at, .is_comment = true});
            at = comment_end(reading, at, &closed);
        } else {
            at = tag_starts(at) ? tag_end(at, end) : NULL;
        }
    return end;
}

/* ---- Above the moves ---- */

/* Whether any of the lines of keys that start here gives a key that the header has already. */
static bool repeats_key(struct importer *importer, const char *at)
{
    struct reading *reading = importer->reading;
    for (struct typed_key key;
         at < reading->end && key_scan(importer, at, typed_line_end(reading, at), &key);
         at = *key.rest == '\n' ? skip_quote_marks(key.rest + 1) : key.rest) {
        reading_look_at(reading, key.rest);
        if (key.meaning.key != KEY_OTHER && reading->record->known[key.meaning.key])
            return true;
    }
    return false;
}

/* Whether a line of keys or a title belongs to the next game, so that this one has no moves. */
static bool opens_next_header(const struct preamble *preamble, const struct typed_line *line)
{
    struct importer *importer = preamble->importer;
    const gk_record *record = importer->reading->record;
    const bool has_result = preamble->has_result || record->known[KEY_RESULT];
    const bool has_player = record->known[KEY_WHITE] || record->known[KEY_BLACK];
    struct typed_key key;
    if (preamble->is_native || (preamble->has_result && line->kind != LINE_KEYS))
        return true;
    if (!key_scan(importer, line->at, line->end, &key) || key.meaning.key == KEY_OTHER)
        return has_result && line->is_apart && line->kind != LINE_OTHER_KEYS && has_player;
    return line->is_apart
               ? has_player && repeats_key(importer, line->at)
               : has_result && record->known[key.meaning.key] && key.meaning.key != KEY_RESULT;
}

/* Whether a title or a line of keys is a part of a header. A line that names the players always is.
 * A line with only unknown keys must be next to other lines of the header. Any other line must have
 * a header above it, or a game or a result below it. */
static bool is_in_header(const struct preamble *preamble, const struct typed_line *line)
{
    struct importer *importer = preamble->importer;
    if (line->kind != LINE_OTHER_KEYS)
        return line->kind == LINE_PLAYERS || title_has_result_below(importer, line) ||
               preamble->start || lines_lead_to(importer, line->end) != LINE_PROSE;
    if (preamble->follows_keys && !line->is_apart)
        return true;
    const char *const at = skip_quote_marks(next_line(line->end, importer->reading->end));
    const char *const stop = typed_line_end(importer->reading, at);
    struct typed_key key;
    reading_look_at(importer->reading, stop);
    return !importer->seen.in_signature && key_scan(importer, at, stop, &key) &&
           !(key.meaning.kinds & WORD_MAIL) && lines_lead_to(importer, line->end) != LINE_PROSE &&
           (key.meaning.key != KEY_OTHER || lines_lead_to(importer, line->end) == LINE_PLAYERS);
}

/* If a key such as "White:" has no value, and a name stands alone on the next line, takes that name
 * as the value and gives its end. Otherwise it gives NULL. */
static const char *take_name_below(struct importer *importer, struct typed_key *key)
{
    const struct draft *draft = &importer->reading->draft;
    const char *const at = skip_margin(importer->reading, key->rest);
    const char *const stop = trim_end(at, typed_line_end(importer->reading, at));
    if (!(key->meaning.kinds & WORD_ANY_SIDE) || key->value < key->value_end ||
        moves_start(importer, at, stop) || stones_start(at) ||
        player_name_end(importer, at, stop, false) != stop)
        return NULL;
    key->value = at;
    key->value_end = stop;
    key_take(importer, key, span_of(draft, key->key, key->key_end), span_of(draft, at, stop));
    return stop;
}

/* Adds a title, a result or a line of keys to the header, and gives the end of what it has read. */
static const char *take_header_line(struct preamble *preamble, const struct typed_line *line)
{
    struct importer *importer = preamble->importer;
    struct typed_key key;
    const bool has_key = key_scan(importer, line->at, line->end, &key);
    const enum key known = has_key ? key.meaning.key : KEY_OTHER;
    const unsigned title = known == KEY_OTHER ? title_scan(importer, line->at, line->end) : 0;
    const char *end = NULL;
    if (title)
        add_pending(importer, (struct pending_line){line->at, line->end, .is_comment = false});
    else if ((line->kind == LINE_ENDING || line->kind == LINE_SCORE) && known != KEY_RESULT)
        key_take_value(importer, KEY_RESULT, line->at, trim_end(line->at, line->end));
    else if (!has_key || !(end = take_name_below(importer, &key)))
        keys_take_line(importer, line->at, line->end);
    /* If this text were copied below another game, a title or a result at its start could be read
     * as a part of that game. So the record must be written anew, and not copied. */
    if (title || (line->kind != LINE_KEYS && line->kind != LINE_PLAYERS && !preamble->start))
        importer->reading->record->typed |= TYPED_NOT_COPIED;
    preamble->has_result |= (title & TITLE_RESULT) != 0;
    preamble->start = preamble->start ? preamble->start : line->at;
    importer->seen.in_signature = false;
    return end ? end : line->end;
}

/* Whether a result that comes before any move is a part of the header. If it is not, it may be the
 * closing result of a game that has no moves. */
static bool is_result_of_header(const struct preamble *preamble, const struct typed_line *line)
{
    struct importer *importer = preamble->importer;
    const enum line_kind below = lines_lead_to(importer, line->end);
    if (preamble->is_native || (line->kind == LINE_SCORE && (*line->at == '*' || !preamble->start)))
        return false;
    if (keys_value(importer, line->at, line->end, KEY_RESULT))
        return preamble->start || below != LINE_PROSE;
    return below == LINE_MOVES && !importer->reading->record->known[KEY_RESULT];
}

/* Whether a word of the line, but not the only one, stands for a bye. */
static bool speaks_of_bye(const struct typed_line *line)
{
    enum { LONGEST_WORD = 15 };
    bool has_bye = false, has_name = false;
    for (const char *at = line->at; at < line->end; at++) {
        const char *const end = skip_letters(at);
        char word[LONGEST_WORD + 1] = "";
        if (end - at <= LONGEST_WORD)
            memcpy(word, at, (size_t)(end - at));
        const bool is_bye = *word && name_is_bye(word);
        has_bye |= is_bye;
        has_name |= !is_bye && end > at;
        at = end;
    }
    return has_bye && has_name;
}

/* Reads a line above the moves, and gives its end. It gives NULL if the line starts the moves or
 * another game. */
static const char *read_line_above(struct preamble *preamble, const struct typed_line *line)
{
    struct importer *importer = preamble->importer;
    bool closed, is_header = false;
    switch (line->kind) {
    case LINE_MOVES:
        return NULL;
    case LINE_MARKUP:
        importer->reading->record->typed |= TYPED_NOT_COPIED;
        return line->end;
    case LINE_ENVELOPE:
        aside_note(importer, line->at, line->end);
        return line->end;
    case LINE_HEADER:
        return preamble->start ? NULL : read_native_header(preamble, line->at);
    case LINE_COMMENT: {
        const char *const end = comment_end(importer->reading, line->at, &closed);
        if (closed)
            add_pending(importer, (struct pending_line){line->at, end, true,
                                                        preamble->start ? 0 : ITEM_ABOVE});
        return closed ? end : NULL;
    }
    case LINE_SCORE:
    case LINE_ENDING:
        is_header = is_result_of_header(preamble, line);
        if (!is_header && (preamble->start || line->at == skip_blanks(importer->reading->start)))
            return NULL;
        break;
    case LINE_PROSE:
        if (!preamble->has_result || line->is_apart || !speaks_of_bye(line))
            break;
        aside_refuse(importer, span_of(&importer->reading->draft, line->at, line->end),
                     "write it as a game with the points that it gives, as in 'Ann - Bye 1-0'",
                     "this looks like a bye, but cannot be read as a result");
        return line->end;
    default:
        is_header =
            is_in_header(preamble, line) && !(preamble->is_native && line->kind != LINE_PLAYERS);
        if (is_header && preamble->start && opens_next_header(preamble, line)) {
            preamble->meets_next_header =
                is_in_header(&(struct preamble){importer, .start = NULL}, line);
            if (preamble->meets_next_header)
                return NULL;
            is_header = false;
        }
    }
    preamble->follows_keys = is_header;
    if (is_header)
        return take_header_line(preamble, line);
    aside_loose(importer, line->at, line->end, false);
    return line->end;
}

/* A title that gives only a round, such as "Round 3", applies to the games below it. This gives
 * that round to a game whose title names its players but no round, and keeps it for the next
 * game. */
static void follow_round_heading(struct importer *importer)
{
    struct reading *reading = importer->reading;
    bool has_heading = false, has_players = false;
    for (size_t i = 0; i < importer->seen.pending_count; i++) {
        const struct pending_line *line = &importer->pending[i];
        const unsigned parts = line->is_comment ? 0 : title_scan(importer, line->at, line->end);
        has_heading |= parts == TITLE_ROUND;
        has_players |= (parts & TITLE_PLAYERS) != 0;
    }
    const bool inherits = has_players && *importer->round && !reading->record->known[KEY_ROUND];
    if (inherits)
        draft_derive(&reading->draft, KEY_ROUND, importer->round,
                     (struct span){reading->record->begin, 0});
    const char *const round =
        has_heading || inherits ? record_value(reading->record, KEY_ROUND) : NULL;
    stpcpy(importer->next_round, round && strlen(round) < LONGEST_ROUND ? round : "");
}

/* Finishes the header and starts the game. A title gives only the keys that the header still lacks,
 * and the titles are taken from the last to the first, so the one nearest to the moves wins. The
 * comments that were kept for later are then read. */
static void start_game(struct importer *importer)
{
    struct reading *reading = importer->reading;
    const struct pending_line *const lines = importer->pending;
    for (size_t i = importer->seen.pending_count; i-- > 0;)
        if (!lines[i].is_comment)
            title_take(importer, lines[i].at, lines[i].end);
    follow_round_heading(importer);
    keys_finish(importer);
    for (size_t i = 0; i < importer->seen.pending_count; i++)
        if (lines[i].is_comment) {
            typed_comment_read(importer, lines[i].at, lines[i].flags);
            if (lines[i].flags)
                reading->record->typed |= TYPED_COMMENTS_ABOVE | TYPED_NOT_COPIED;
        }
}

/* ---- The moves, and what follows them ---- */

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
        return is_in_header(&(struct preamble){importer, .start = NULL}, line);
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
        end = line.at < reading->end ? read_line_above(&preamble, &line) : NULL;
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
    start_game(importer);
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
