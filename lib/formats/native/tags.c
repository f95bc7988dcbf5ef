/* PGN's tag pairs, read and written. */
#include "base/chars.h"
#include "formats/native/native.h"
#include "header/date.h"

enum { LONGEST_NAME = 255 };

/* Word processors curl the quotes. */
static size_t quote_size(const char *at)
{
    return *at == '"' ? 1 : starts_with(at, "“") || starts_with(at, "”") ? 3 : 0;
}

static const char *name_end(const char *name)
{
    const char *at = name;
    if (!is_alnum(*at) && !(*at & 0x80))
        return name;
    while (at - name < LONGEST_NAME &&
           (is_alnum(*at) || is_one_of(*at, " \t_-.+#=:'?/") || (*at & 0x80 && !quote_size(at))))
        at++;
    return at;
}

bool tag_starts(const char *at)
{
    if (*at != '[')
        return false;
    const char *const name = skip_spaces(at + 1), *const end = name_end(name);
    return end > name && quote_size(end) && end[-1] != '='; /* as in [quote="A"] */
}

/* The quote that closes a value: one with a bracket after it. Other quotes are part of the value.
 */
static const char *value_end(const char *at, const char *end)
{
    for (; at < end && *at != '\n'; at++) {
        const size_t quote = *at & 0x80 || *at == '"' ? quote_size(at) : 0;
        if (quote && *skip_spaces(at + quote) == ']')
            return at;
        if (*at == '\\' && at[1] != '\n')
            at++;
    }
    return NULL;
}

const char *tag_end(const char *at, const char *end)
{
    const char *const quote = name_end(skip_spaces(at + 1));
    const char *const close = value_end(quote + quote_size(quote), end);
    return close ? skip_spaces(close + quote_size(close)) + 1 : NULL;
}

static bool is_escaped(const char *at)
{
    return *at == '\\' || quote_size(at);
}

/* Gives the tag's end, or NULL if it is not closed. */
static const char *read_tag(struct reading *reading, const char *at, struct entry *entry)
{
    const char *const name = skip_spaces(at + 1), *const quote = name_end(name);
    const char *const value = quote + quote_size(quote), *const close =
                                                             value_end(value, reading->end);
    if (!close)
        return NULL;
    gk_text *plain = reading_scratch(reading);
    for (const char *from = value, *slash; from < close; from = slash + 1) {
        if (!(slash = memchr(from, '\\', (size_t)(close - from))))
            slash = close;
        text_add(plain, from, (size_t)(slash - from));
        if (slash < close)
            text_char(plain, *(slash += is_escaped(slash + 1)));
    }

    *entry = (struct entry){.key_span = span_of(&reading->draft, name, trim_end(name, quote)),
                            .value_span = span_of(&reading->draft, value, close)};
    entry->typed_key = record_keep(reading->record, name, entry->key_span.size);
    entry->typed_value = entry->value = record_keep_text(reading->record, plain);
    draft_name_entry(&reading->draft, ALIAS_PGN, entry);
    return skip_spaces(close + quote_size(close)) + 1;
}

/* Removes the SetUp tag that PGN puts before a position, since it adds nothing. Also removes the
 * position "startpos", which referees of engine matches write for the usual start. */
static void drop_setup(gk_record *record)
{
    const struct entry *position = record_entry(record, KEY_POSITION);
    if (position && position > record->entries && same(position[-1].key, "SetUp") &&
        same(position[-1].value, "1")) {
        record_remove_entry(record, position - 1);
        record->typed |= TYPED_SETUP_TAG;
    }
    if (position && same_word(record_value(record, KEY_POSITION), "startpos")) {
        record_remove_entry(record, record_entry(record, KEY_POSITION));
        record->typed |= TYPED_HEADER_CHANGED | TYPED_STARTPOS;
    }
}

const char *tags_read(struct reading *reading, const char *at)
{
    struct draft *draft = &reading->draft;
    const char *const first = at, *end = at;
    for (; *at == '[' && at - first <= HEADER_LIMIT; at = comments_skip(reading, end)) {
        struct entry entry;
        const char *const after = tag_starts(at) ? read_tag(reading, at, &entry) : NULL;
        if (!after) {
            end = line_end(at, reading->end);
            finding_hint(reading->record,
                         draft_bad_header(draft, CODE_BAD_HEADER, span_of(draft, at, end),
                                          "cannot read this tag"),
                         "a tag looks like [White \"Name\"], on one line");
        } else if (draft_has_key(draft, entry.known, entry.key) &&
                   count_lines(end, (size_t)(at - end)) > 1) {
            break; /* the game had no moves, and this tag starts the next game */
        } else {
            draft_entry(draft, &entry);
            end = after;
        }
    }
    if (end - first > HEADER_LIMIT) {
        draft_bad_header(draft, CODE_LIMIT, span_of(draft, first, first + 1),
                         "the tags are larger than 1 MiB");
        for (const char *after; tag_starts(at) && (after = tag_end(at, reading->end)) != NULL;
             at = skip_blanks(end))
            end = after;
    }
    reading->record->typed |= TYPED_HEADER;
    drop_setup(reading->record);
    pente_org_follow(draft);
    return end;
}

static bool follows_blank_line(const char *text, const char *at, const char **before)
{
    *before = trim_end(text, at);
    return count_lines(*before, (size_t)(at - *before)) > 1;
}

bool pgn_resumes(const char *text, const char *at)
{
    const char *before;
    return tag_starts(at) && follows_blank_line(text, at, &before);
}

/* Blank lines may stand between the tags of one game, so the line before must end in a result. */
bool pgn_splits(const char *text, const char *at)
{
    const char *before;
    enum outcome outcome;
    if (!tag_starts(at) || !follows_blank_line(text, at, &before))
        return false;
    const char *word = before, *const line = find_line_start(text, before);
    while (word > text && word[-1] != ' ' && word[-1] != '\n')
        word--;
    return result_scan(word, true, &outcome) == before &&
           !memchr(line, ';', (size_t)(before - line)) &&
           !memchr(line, '"', (size_t)(before - line));
}

static void put_tag(gk_text *out, const char *name, const char *value)
{
    text_char(out, '[');
    text_put(out, name);
    text_put(out, " \"");
    for (size_t size; *value; value += size) {
        size = strcspn(value, "\"\\\n\r\xE2");
        text_add(out, value, size);
        if (!value[size])
            break;
        const char c = value[size];
        if (c == '\xE2' ? quote_size(value + size) && *skip_spaces(value + size + 3) == ']'
                        : c == '"' || c == '\\')
            text_char(out, '\\');
        text_char(out, (char)(c == '\n' || c == '\r' ? ' ' : c));
        size++;
    }
    text_put(out, "\"]\n");
}

static bool has_tag_name(struct writing *writing, const struct entry *entry)
{
    const size_t size = strlen(entry->key);
    if (entry->known != KEY_OTHER)
        return true;
    writing->out->failed |= !schema_builtin(&writing->builtin);
    return size && size < LONGEST_NAME && name_end(entry->key) == entry->key + size &&
           !space_size(entry->key) &&
           trim_end(entry->key, entry->key + size) == entry->key + size &&
           !schema_alias(writing->builtin, ALIAS_PGN, entry->key, size);
}

static void put_entry(struct writing *writing, const struct entry *entry)
{
    const char *const alias = writing_alias(writing, ALIAS_PGN, entry->known);
    char text[] = "????.??.??";
    struct date date;
    const bool is_date = entry->known == KEY_DATE &&
                         date_parse(entry->value, false, &date) == DATE_EXACT &&
                         strlen(entry->value) < sizeof text;
    for (size_t i = 0; is_date && entry->value[i]; i++)
        text[i] = (char)(entry->value[i] == '-' ? '.' : entry->value[i]);
    put_tag(writing->out, alias ? alias : entry->key, is_date ? text : entry->value);
}

static bool is_kept(struct writing *writing, const struct entry *entry)
{
    return (writing->tidy && (entry->typed_key || !entry->edited)) || has_tag_name(writing, entry);
}

void tags_write(struct writing *writing)
{
    const gk_record *record = writing->record;
    const struct entry *nested = NULL, *broken = NULL;
    for (size_t i = 0; i < record->entry_count; i++) {
        const struct entry *entry = &record->entries[i];
        if (entry->known == KEY_POSITION &&
            (writing->tidy && entry->typed_key
                 ? record->typed & TYPED_SETUP_TAG
                 : (!writing->tidy || entry->edited) && !record_find_entry(record, "SetUp")))
            put_tag(writing->out, "SetUp", "1");
        if (writing->tidy && entry->typed_key && !(entry->edited && entry->known == KEY_DATE)) {
            enum outcome outcome;
            const bool swaps = entry->edited && entry->known == KEY_RESULT &&
                               record->typed & TYPED_BLACK_FIRST &&
                               result_parse(entry->value, false, &outcome);
            put_tag(writing->out, entry->typed_key,
                    swaps ? outcome_text(outcome_swapped(outcome)) : entry->typed_value);
        } else if ((!writing->tidy || entry->edited) && has_tag_name(writing, entry)) {
            put_entry(writing, entry);
            nested = !nested && entry->nested ? entry : nested;
            broken = !broken && strpbrk(entry->value, "\n\r") ? entry : broken;
        }
    }
    if (writing->tidy && record->typed & TYPED_STARTPOS && !record->known[KEY_POSITION])
        put_tag(writing->out, "FEN", "startpos");
    writing_lose_keys(writing, is_kept);
    if (nested)
        writing_lose(writing, nested->key_span.at,
                     "nested header values, so they become JSON text");
    if (broken)
        writing_lose(writing, broken->key_span.at,
                     "line breaks in header values, so they become spaces");
}
