/* Reads the lines above the moves of a game that a person typed: a header in any form, titles and
 * comments. Any other line is "set aside", which reports it as skipped text. */
#include "header/bye.h"
#include "import/typed.h"

/* Keeps a title or a comment for preamble_finish(), which reads them once the header is complete.
 */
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

bool preamble_takes(const struct preamble *preamble, const struct typed_line *line)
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

const char *preamble_read_line(struct preamble *preamble, const struct typed_line *line)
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
            preamble_takes(preamble, line) && !(preamble->is_native && line->kind != LINE_PLAYERS);
        if (is_header && preamble->start && opens_next_header(preamble, line)) {
            preamble->meets_next_header =
                preamble_takes(&(struct preamble){importer, .start = NULL}, line);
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

void preamble_finish(struct importer *importer)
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
