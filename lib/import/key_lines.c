/* A header as people type it: lines such as "White: A", with no rules round them. */
#include "import/typed.h"

enum { LONGEST_KEY = 40, MOST_WORDS_OF_A_KEY = 3, LONGEST_NAME = 200 };

/* Bold marks may stand round a key, on either side of its colon. */
static const char *skip_bold(const char *at)
{
    const char *const end = starts_with(at, "__")  ? at + 2
                            : is_one_of(*at, "*[") ? wrapper_end(at)
                                                   : NULL;
    return end ? end : at;
}

/* A known key may have '=', a tab, a dash or a row of dots in place of its colon, and a rating
 * needs no sign. Gives the start of the value, or NULL. */
static const char *skip_other_sign(const struct typed_key *key)
{
    const char *const sign = skip_spaces(key->key_end);
    const size_t dash = dash_size(sign), leader = strspn(sign, "._");
    if (key->meaning.kinds & WORD_RATING)
        return is_digit(*sign) ? sign : NULL;
    if (*sign == '=' || leader > strlen("..."))
        return skip_spaces(sign + (leader ? leader : 1));
    if (dash && sign > key->key_end && space_size(sign + dash))
        return skip_spaces(sign + dash);
    return *key->key_end == '\t' ? sign : NULL;
}

/* Reads the key at `at`, and gives the start of its value or NULL. */
static const char *scan_name(struct importer *importer, const char *at, const char *stop,
                             struct typed_key *key)
{
    const char *end = key->key = at;
    if (is_digit(*at) || skip_letters(at) == at)
        return NULL;
    for (int words = 1; end - at < LONGEST_KEY && words <= MOST_WORDS_OF_A_KEY;) {
        const char *const word = skip_letters(end), *const next = skip_spaces(end);
        if (word == end && (next > end ? skip_letters(next) == next : !is_one_of(*end, "-_.'")))
            break;
        words += next > end;
        end = word > end ? word : next > end ? next : end + 1;
    }
    const char *sign = skip_spaces(skip_bold(end));
    if (sign < stop && *sign == ':' && sign[1] != '/') {
        key->meaning = words_find(&importer->words, at, key->key_end = end);
        return key->meaning.key != KEY_OTHER || key->meaning.kinds & WORD_RATING ||
                       skip_spaces(skip_bold(sign + 1)) > sign + 1
                   ? skip_spaces(skip_bold(sign + 1))
                   : NULL;
    }
    key->meaning = words_longest(&importer->words, at);
    if (key->meaning.key == KEY_OTHER && !(key->meaning.kinds & WORD_RATING))
        return NULL;
    key->key_end = key->meaning.end;
    const char *const value = skip_other_sign(key);
    return value && value < stop && !words_skip(&importer->words, WORD_ANY_SIDE, value) ? value
                                                                                        : NULL;
}

/* Whether `next`, which stands in the value of `key`, is a key of its own. A key that is not known
 * must stand well apart, or be one word after a player's name. */
static bool is_next_key(const struct typed_key *key, const struct typed_key *next)
{
    const char *const before = trim_end(key->value, next->key);
    const bool follows_name = key->meaning.kinds & WORD_ANY_SIDE;
    const bool is_rating = next->meaning.kinds & WORD_RATING;
    if (!memchr(next->key, ':', (size_t)(next->value - next->key)) || next->key[-1] == '(')
        return is_rating && follows_name;
    return next->meaning.key != KEY_OTHER || is_rating || *before == '\t' ||
           skip_spaces(before) > before + space_size(before) ||
           (follows_name && skip_letters(next->key) == next->key_end);
}

/* The end of a value, without the signs or the word such as "vs" that lead to the next key. */
static const char *trim_value(struct importer *importer, const char *value, const char *end)
{
    while ((end = trim_end(value, end)) > value && is_one_of(end[-1], ",;-/|(*"))
        end--;
    const char *const space = memrchr(value, ' ', (size_t)(end - value));
    return space && !starts_capital(space + 1) &&
                   words_skip(&importer->words, WORD_VERSUS, space + 1) == end
               ? trim_end(value, space)
               : end;
}

/* Several keys may share a line, so a value ends where the next key starts. */
static void find_next_key(struct importer *importer, struct typed_key *key)
{
    if (!(key->meaning.kinds & WORD_ANY_SIDE) &&
        !memchr(key->value, ':', (size_t)(key->rest - key->value)))
        return;
    for (const char *at = key->value + 1; at < key->rest && at - key->value < LONGEST_NAME; at++) {
        struct typed_key next;
        if (trim_end(key->value, at) == at && !is_one_of(at[-1], ",;|("))
            continue;
        next.value = scan_name(importer, skip_bold(at), key->rest, &next);
        if (next.value && next.value < key->rest && is_next_key(key, &next)) {
            key->value_end = trim_value(importer, key->value, key->rest = at);
            return;
        }
    }
}

/* "Game: my best one" names no game. */
static bool names_game(const struct typed_key *key)
{
    char name[LONGEST_KEY] = "";
    if (key->value_end - key->value < LONGEST_KEY)
        memcpy(name, key->value, (size_t)(key->value_end - key->value));
    return game_find(name) != NULL;
}

/* Reads a line such as "W: Ann" or "White Ann". It gives the letter before the colon, 'w' or 'b'
 * for a side's word, and 0 for any other line. */
static char scan_loose_player(struct importer *importer, const char *at, struct typed_key *key)
{
    const bool is_letter_key = is_one_of(*at, "WBNS") && *skip_spaces(at + 1) == ':';
    const char *const end =
        is_letter_key ? at + 1 : words_skip(&importer->words, WORD_ANY_SIDE, at);
    if (!end)
        return 0;
    const char *const stop = typed_line_end(importer->reading, at);
    const char *const name = skip_spaces(skip_spaces(end) + is_letter_key);
    const char *const name_end = player_name_end(importer, name, stop, false);
    const unsigned no_names = WORD_ANY_SIDE | WORD_PASS | WORD_WINS | WORD_LOSES | WORD_RESIGNS |
                              WORD_FORFEIT | WORD_DRAW | WORD_TIME;
    if (!name_end || (skip_spaces(name_end) < stop && *skip_spaces(name_end) != '(') ||
        looks_like_point(name) || looks_like_action(name) ||
        words_skip(&importer->words, no_names, name))
        return 0;
    *key = (struct typed_key){at, end, name, trim_end(name, stop), .rest = stop};
    return (char)(is_letter_key ? *at : words_skip(&importer->words, WORD_WHITE, at) ? 'w' : 'b');
}

/* Such a line names a player only if the line below or above it names the other in the same way.
 * The pair also tells whether B stands for Black or for Blancs. */
static bool scan_paired_player(struct importer *importer, const char *at, const char *stop,
                               struct typed_key *key)
{
    static const char *const pairs[] = {"wb", "WB", "BN", "WS"}; /* White's comes first */
    struct reading *reading = importer->reading;
    const char *const line =
        at >= reading->text && at < reading->end ? start_of_bare_line(reading, at) : NULL;
    const int own = line ? scan_loose_player(importer, at, key) : 0;
    if (!own || key->rest != stop)
        return false;
    const char *const neighbours[] = {
        next_line(stop, reading->end),
        find_line_start(reading->text, line - (line > reading->text))};
    reading_look_at(reading, typed_line_end(reading, neighbours[0]));
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
        const char other =
            scan_loose_player(importer, skip_quote_marks(neighbours[i]), &(struct typed_key){0});
        for (size_t j = 0; j < COUNT_OF(pairs); j++) {
            const bool is_black = pairs[j][1] == own;
            if (pairs[j][is_black] == own && pairs[j][!is_black] == other) {
                key->meaning = (struct known_word){key->key_end, is_black ? WORD_BLACK : WORD_WHITE,
                                                   is_black ? KEY_BLACK : KEY_WHITE};
                return true;
            }
        }
    }
    return false;
}

bool key_scan(struct importer *importer, const char *at, const char *stop, struct typed_key *key)
{
    if (at < stop && scan_paired_player(importer, at, stop, key))
        return true;
    const size_t bullet = is_one_of(*at, "-*") ? 1 : starts_with(at, "•") ? strlen("•") : 0;
    at = skip_bold(bullet && space_size(at + bullet) ? skip_spaces(at + bullet) : at);
    const char *const value = at < stop ? scan_name(importer, at, stop, key) : NULL;
    if (!value)
        return false;
    key->is_beside = false;
    key->value = value < stop ? value : stop;
    key->value_end = trim_end(key->value, key->rest = stop);
    find_next_key(importer, key);
    if (key->meaning.kinds & WORD_RATING && key->value_end > key->value &&
        key->value_end[-1] == ')' &&
        !memchr(key->value, '(', (size_t)(key->value_end - key->value)))
        key->value_end--;
    for (const char *mark = key->value + 1; mark < key->value_end; mark++)
        key->value_end =
            skip_bold(mark) == key->value_end ? trim_end(key->value, mark) : key->value_end;
    if (key->meaning.key != KEY_OTHER)
        return key->meaning.key != KEY_GAME || names_game(key);
    return key->value < key->value_end && !words_skip(&importer->words, WORD_COURTESY, at);
}

const char *keys_value(struct importer *importer, const char *at, const char *stop, enum key known)
{
    for (struct typed_key key; at < stop && key_scan(importer, at, stop, &key); at = key.rest)
        if (key.meaning.key == known)
            return key.value;
    return NULL;
}

/* Gives the value in a form that the judge reads; or NULL, after reporting that it is no result. */
static const char *result_value(struct importer *importer, const char *value, struct span span)
{
    struct closing_phrase phrase;
    const size_t size = strlen(value);
    if (result_parse(value, false, &(enum outcome){OUTCOME_OPEN}) || result_is_detailed(value) ||
        same_word(value, "jigo") || same_word(value, "void"))
        return value;
    gk_text *copy = &importer->reading->row.pending; /* it needs slack after it */
    text_cut(copy, 0);
    text_add(copy, value, size);
    if (!text_seal(copy))
        return NULL;
    if (phrase_scan_value(importer, copy->data, copy->data + size, &phrase) &&
        !phrase.contradicts) {
        importer->seen.termination = phrase.termination;
        if (*phrase.counted)
            return record_keep(importer->reading->record, phrase.counted, strlen(phrase.counted));
        return phrase.score && phrase.score[1] == '+'
                   ? record_keep(importer->reading->record, phrase.score,
                                 (size_t)(phrase.score_end - phrase.score))
                   : outcome_text(phrase.outcome);
    }
    const bool is_date = looks_like_date(copy->data);
    aside_refuse(importer, span,
                 is_date ? SPREADSHEET_HINT
                         : "write 1-0, 0-1 or 1/2-1/2, or such words as 'Black resigns'",
                 "'%.*s' %s", QUOTED(value, size),
                 is_date ? "is a date or a time where a result should be: the "
                           "spreadsheet has changed what was typed"
                         : "cannot be read as a result");
    return NULL;
}

/* A rating belongs to the player who was named last. So does any other key that comes twice, or
 * that is beside the player's name. */
static void name_entry(struct importer *importer, const struct typed_key *key, struct entry *entry)
{
    gk_record *record = importer->reading->record;
    const enum key side = importer->seen.side;
    const int size = (int)(key->key_end - key->key);
    entry->known = key->meaning.kinds & WORD_RATING && side != KEY_OTHER
                       ? side == KEY_WHITE ? KEY_WHITE_RATING : KEY_BLACK_RATING
                       : key->meaning.key;
    if (entry->known != KEY_OTHER) {
        entry->key = key_name(entry->known);
        return;
    }
    entry->key = record_keep(record, key->key, (size_t)size);
    if (side != KEY_OTHER &&
        (key->is_beside || draft_has_key(&importer->reading->draft, KEY_OTHER, entry->key))) {
        gk_text *name = reading_scratch(importer->reading);
        text_format(name, "%s-%.*s", key_name(side), size, key->key);
        for (size_t i = 0; i < name->size; i++)
            name->data[i] = to_lower(name->data[i]);
        entry->key = record_keep_text(record, name);
    }
}

void key_take(struct importer *importer, const struct typed_key *key, struct span key_span,
              struct span value_span)
{
    gk_record *record = importer->reading->record;
    struct entry entry = {.key_span = key_span, .value_span = value_span};
    name_entry(importer, key, &entry);
    if (key->meaning.kinds & WORD_ANY_SIDE)
        importer->seen.side = entry.known;
    entry.value = record_keep(record, key->value, (size_t)(key->value_end - key->value));
    if (*entry.value && entry.known == KEY_RESULT)
        entry.value = result_value(importer, entry.value, value_span);
    /* A key may be given again with the same value, as on each page of a sheet. */
    const char *const given = entry.known == KEY_OTHER ? NULL : record_value(record, entry.known);
    if (entry.value && *entry.value && !(given && same(given, entry.value)))
        draft_entry(&importer->reading->draft, &entry);
    record->typed |= TYPED_HEADER | TYPED_HEADER_CHANGED;
}

void key_take_value(struct importer *importer, enum key known, const char *at, const char *end)
{
    const struct span span = span_of(&importer->reading->draft, at, end);
    key_take(importer, &(struct typed_key){at, at, at, end, .meaning.key = known}, span, span);
}

void key_take_board(struct importer *importer, const char *at, const char *end, struct span span)
{
    static const char name[] = "board";
    if (!draft_has_key(&importer->reading->draft, KEY_OTHER, name))
        key_take(importer,
                 &(struct typed_key){name, name + strlen(name), at, end, .meaning.key = KEY_OTHER},
                 span, span);
}

/* Takes a rating of three or four digits in brackets off the end of a player's name, and gives its
 * start; or NULL. */
static const char *cut_rating(struct typed_key *key)
{
    const char *const open = memrchr(key->value, '(', (size_t)(key->value_end - key->value));
    const size_t digits = open ? strspn(open + 1, "0123456789") : 0;
    if (!(key->meaning.kinds & WORD_ANY_SIDE) || digits < 3 || digits > 4 || open == key->value ||
        open + digits + 2 != key->value_end || open[digits + 1] != ')')
        return NULL;
    key->value_end = trim_end(key->value, open);
    return open + 1;
}

void keys_take_line(struct importer *importer, const char *at, const char *stop)
{
    const struct draft *draft = &importer->reading->draft;
    bool is_beside = false;
    for (struct typed_key key; at < stop && key_scan(importer, at, stop, &key); at = key.rest) {
        const char *const rating = cut_rating(&key);
        key.is_beside = is_beside;
        key_take(importer, &key, span_of(draft, key.key, key.key_end),
                 span_of(draft, key.value, key.value_end));
        if (rating)
            key_take_value(importer,
                           key.meaning.key == KEY_WHITE ? KEY_WHITE_RATING : KEY_BLACK_RATING,
                           rating, strchr(rating, ')'));
        is_beside =
            key.meaning.kinds & WORD_ANY_SIDE || (is_beside && key.meaning.key == KEY_OTHER);
    }
    aside_loose(importer, at, stop, false);
}

void keys_finish(struct importer *importer)
{
    struct reading *reading = importer->reading;
    const struct entry *result = record_entry(reading->record, KEY_RESULT);
    if (result && importer->seen.termination)
        draft_derive(&reading->draft, KEY_TERMINATION, importer->seen.termination,
                     result->value_span);
    draft_start(&reading->draft);
}
