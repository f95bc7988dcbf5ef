/* Finds a YAML header, and reads it without libyaml if it is only plain `key: value` lines, since
 * libyaml takes longer than the moves do. Tests check that both ways give the same header. */
#include "base/chars.h"
#include "formats/native/native.h"

#include <endian.h>

static const char *rule_end(const char *at, char mark)
{
    if (at[0] != mark || at[1] != mark || at[2] != mark)
        return NULL;
    const char *end = skip_spaces(at + 3);
    if (*end == '#' && end > at + 3)
        end += strcspn(end, "\n");
    return *end == '\n' ? end + 1 : *end ? NULL : end;
}

const char *header_rule_end(const char *at)
{
    return rule_end(at, '-');
}

bool gkr_starts(const char *text, const char *at)
{
    (void)text;
    const char *next = header_rule_end(at);
    return next && header_key_end(next, true);
}

/* How many bytes are printable ASCII other than ':' and '#', taken eight at a time. Each test sets
 * the top bit of a special byte. Carries may set later bits wrongly, but never the first. */
static inline size_t ordinary_span(const char *at)
{
    const uint64_t ones = 0x0101010101010101U;
    for (size_t size = 0;; size += 8) {
        uint64_t word;
        memcpy(&word, at + size, sizeof word);
        word = le64toh(word);
        const uint64_t special = ((word - ' ' * ones) | (word + ones) | word |
                                  ((word ^ ':' * ones) - ones) | ((word ^ '#' * ones) - ones)) &
                                 ones << 7;
        if (special)
            return size + (size_t)__builtin_ctzll(special) / 8;
    }
}

/* Whether this byte is certainly allowed at this place in an unquoted value. In UTF-8, YAML's other
 * line breaks and forbidden characters all start with one of four bytes. */
static inline bool may_be_plain(const char *at)
{
    const unsigned char c = (unsigned char)*at;
    return c >= ' ' && c != 0x7F && c != 0xC2 && c != 0xE2 && c != 0xE3 && c != 0xEF &&
           (c != ':' || (unsigned char)at[1] > ' ') && (c != '#' || at[-1] != ' ');
}

static bool starts_plain(const char *value)
{
    return is_alnum(*value) || *value & 0x80;
}

bool header_value_is_plain(const char *value, size_t size)
{
    if (!starts_plain(value) || space_size(value) || trim_end(value, value + size) != value + size)
        return false;
    for (const char *at = value; *at;) {
        if (may_be_plain(at)) {
            at++;
            continue;
        }
        uint32_t c;
        const size_t step = utf8_read(at, (size_t)(value + size - at), &c);
        if (!step || c < 0xA0 || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) ||
            c == 0xFEFF || c >= 0xFFFE)
            return false;
        at += step;
    }
    return true;
}

static bool is_plain_key(const char *key, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (!is_alnum(key[i]) && key[i] != '-' && key[i] != '_')
            return false;
    return is_letter(*key) && size <= 100;
}

/* Gives the next line, or NULL if this one is not plain. */
static const char *read_plain_line(struct draft *draft, const char *key)
{
    const size_t size = ordinary_span(key);
    const char *const colon = key + size, *const value = colon + 2;
    if (colon[0] != ':' || colon[1] != ' ' || !starts_plain(value))
        return NULL;
    enum key known = key_find_short(key, size);
    if (known == KEY_OTHER) {
        if (!is_plain_key(key, size))
            return NULL;
        known = key_find(key, size);
    }
    const char *end = value;
    while (may_be_plain(end += ordinary_span(end)))
        end++;
    if (*end != '\n' || end[-1] == ' ')
        return NULL;
    struct entry entry = {.value = record_keep(draft->record, value, (size_t)(end - value)),
                          .key_span = span_of(draft, key, colon),
                          .value_span = span_of(draft, value, end),
                          .known = known};
    entry.key =
        entry.known == KEY_OTHER ? record_keep(draft->record, key, size) : key_name(entry.known);
    draft_entry(draft, &entry);
    return end + 1;
}

static void refuse_unclosed(struct reading *reading, const char *at, const char *end)
{
    const char *hint = "a line '---' goes between the header and the moves";
    const char *const above = find_line_start(reading->text, trim_end(reading->text, at));
    if (above < at && header_key_end(above, true))
        hint = "if this line ends the header above it, that needs a line '---' at its top too";
    for (const char *line = at; (line = next_line(line, end)) < end;)
        if (header_rule_end(skip_spaces(line)))
            hint = "the line '---' that closes a header must not be indented";
    finding_hint(reading->record,
                 draft_bad_header(&reading->draft, CODE_BAD_HEADER,
                                  span_of(&reading->draft, at, at + 3),
                                  "this header is never closed"),
                 "%s", hint);
}

const char *header_read(struct reading *reading, const char *at, bool *closed)
{
    struct draft *draft = &reading->draft;
    gk_record *record = reading->record;
    const size_t findings = record->finding_count;
    const char *const first = header_rule_end(at), *line = first, *end = NULL;
    for (const char *next;
         line - first <= HEADER_LIMIT && (next = read_plain_line(draft, line)) != NULL;)
        line = next;
    const char *const plain_end = line;
    /* An input may be divided where a game of PGN surely starts, so no header runs past that. */
    while (line < reading->end && !(end = header_rule_end(line)) && !(end = rule_end(line, '.')) &&
           !pgn_splits(reading->text, line))
        line = next_line(line, reading->end);
    *closed = end && !gkr_starts(reading->text, line);

    if (line != plain_end || !*closed || line - first > HEADER_LIMIT) {
        draft_forget_header(draft);
        record_forget_findings(record, findings);
    }
    if (line - first > HEADER_LIMIT)
        draft_bad_header(draft, CODE_LIMIT, span_of(draft, at, at + 3),
                         "the header is larger than 1 MiB");
    else if (!*closed)
        refuse_unclosed(reading, at, line);
    else if (line != plain_end)
        header_parse(reading, first, line);
    record->typed |= TYPED_HEADER | (*closed ? 0 : TYPED_OPEN_ENDED);
    if (!*closed)
        return line;
    if (first - at > 4 && memchr(at, '#', (size_t)(first - at)))
        record->typed |= TYPED_HEADER_COMMENTS;
    record->header = span_of(draft, at, trim_end(at, end));
    return end;
}
