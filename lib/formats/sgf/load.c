/* Takes one game tree from the input and decodes it. Each tree names its own character set, and in
 * some of those a character's second byte looks like a bracket or a backslash. */
#include "base/chars.h"
#include "base/charset.h"
#include "formats/format.h"

enum { LONGEST_CHARSET = 40 };

struct loading {
    struct reading *reading;
    gk_record *record;
    const char *tree, *tree_end; /* in the input, and once decoded in the record's source */
    const char *end;             /* in the input: where the next tree starts */
    char declared[LONGEST_CHARSET + 1];
    struct charset charset;
};

/* The value of the CA property, or NULL. It is searched for, since the bytes cannot be parsed for
 * sure before it is known. */
static const char *find_declared(const char *at, const char *end, size_t *size)
{
    for (const char *const start = at; (at = memmem(at, (size_t)(end - at), "CA[", 3)) != NULL;
         at++) {
        *size = strcspn(at + 3, "]\\[");
        if (at > start && is_one_of(at[-1], "];( \t\n") && *size <= LONGEST_CHARSET &&
            at[3 + *size] == ']' && ascii_span(at + 3, *size) == *size)
            return at + 3;
    }
    return NULL;
}

static void warn(struct loading *loading, size_t at, const char *before, const char *name,
                 const char *after)
{
    finding_hint(loading->record,
                 record_report(loading->record, CODE_ENCODING, (struct span){(uint32_t)at, 0},
                               "%s%s%s", before, name, after),
                 "name the file's character set with --encoding, as in --encoding SHIFT_JIS");
}

static bool needs_converting(const struct loading *loading)
{
    static const char *const guessed[] = {"",          "ISO-8859-1",   "ISO8859-1",
                                          "ISO8859_1", "latin1",       "ASCII",
                                          "US-ASCII",  "Windows-1252", NULL};
    return !loading->reading->decoded && !charset_is_utf8(loading->declared) &&
           find_word(guessed, loading->declared, strlen(loading->declared)) < 0;
}

/* Opens the declared set, if it is one that SGF's own signs can be written in. */
static void open_declared(struct loading *loading)
{
    static const char probe[] = "(;B[a]\n)";
    gk_text *converted = &loading->reading->scratch;
    const gk_status status = charset_open(&loading->charset, loading->declared);
    gk_text_clear(converted);
    if (status == GK_OK)
        charset_convert(&loading->charset, probe, strlen(probe), converted, &(bool){false});
    loading->record->failed |= status == GK_ERROR_MEMORY || converted->failed;
    if (!same(text_string(converted), probe))
        charset_close(&loading->charset);
}

static void convert(struct loading *loading)
{
    gk_text *source = &loading->record->source;
    const char *at = loading->reading->text;
    for (bool warned = false; !source->failed; at++, warned = true) {
        at += charset_convert(&loading->charset, at, (size_t)(loading->end - at), source,
                              &(bool){false});
        if (at == loading->end)
            break;
        if (!warned)
            warn(loading, source->size, "these bytes are not ", loading->declared,
                 ", and are read as U+FFFD");
        utf8_write(source, 0xFFFD);
    }
}

/* Reads UTF-8 as that and the rest as Windows-1252, which is worth a warning only if the file said
 * otherwise, or looks East Asian. */
static void guess(struct loading *loading)
{
    const char *const text = loading->reading->text, *first = NULL, *at = text;
    bool doubtful = charset_is_utf8(loading->declared);
    for (size_t size; (at += ascii_span(at, (size_t)(loading->end - at))) < loading->end;
         at += size ? size : 1) {
        size = utf8_read(at, (size_t)(loading->end - at), &(uint32_t){0});
        first = first || size ? first : at;
        doubtful |= size > 2;
        doubtful |= !size && (at[1] == '\\' || (at[1] & 0x80 && at[2] & 0x80));
    }
    gk_text *source = &loading->record->source;
    if (first && doubtful) {
        charset_guess(text, (size_t)(first - text), true, source);
        warn(loading, source->size, "this text is not ", "UTF-8", ", and is read as Windows-1252");
        text_cut(source, 0);
    }
    charset_guess(text, (size_t)(loading->end - text), true, source);
}

/* Editors save as UTF-8 and leave CA as it was. Short texts in other sets may be valid UTF-8 by
 * chance, but hardly with a character of three bytes. */
static bool was_saved_as_utf8(const struct loading *loading)
{
    const char *at = loading->tree;
    while (at < loading->tree_end && (unsigned char)*at < 0xE0)
        at++;
    return at < loading->tree_end &&
           utf8_valid(loading->tree, (size_t)(loading->tree_end - loading->tree));
}

static void parse_input(struct loading *loading, const char *charset)
{
    struct reading *reading = loading->reading;
    loading->tree_end = sgf_parse(reading, reading->text, loading->tree, reading->end, charset);
    loading->end = sgf_find_tree(loading->tree_end, reading->end);
    while (loading->end > loading->tree_end && loading->end < reading->end &&
           loading->end[-1] == ' ')
        loading->end--;
}

/* Leaves the tree, and the text round it, in the record's source. */
static void decode(struct loading *loading, bool is_ascii)
{
    gk_record *record = loading->record;
    if (is_ascii) {
        text_add(&record->source, loading->reading->text,
                 (size_t)(loading->end - loading->reading->text));
    } else {
        const bool stale = loading->charset.open && was_saved_as_utf8(loading);
        if (loading->charset.open && !stale)
            parse_input(loading, charset_real_name(loading->declared));
        record_forget_findings(record, 0);
        record->damage = DAMAGE_NONE;
        if (stale)
            warn(loading, 0, "the game declares ", loading->declared,
                 ", but is UTF-8 and is read as that");
        (loading->charset.open && !stale ? convert : guess)(loading);
    }
    record->failed |= !text_seal(&record->source);
    if (record->failed)
        return;
    const char *const source = record->source.data, *const end = source + record->source.size;
    const char *const tree = sgf_find_tree(skip_blanks(source), end);
    loading->tree_end = is_ascii ? source + (loading->tree_end - loading->reading->text)
                                 : sgf_parse(loading->reading, source, tree, end, NULL);
    loading->tree = is_ascii ? source + (loading->tree - loading->reading->text) : tree;
    loading->reading->tree.text = source;
    loading->reading->tree.size = (uint32_t)record->source.size;
}

static void report_text_round(struct loading *loading)
{
    gk_record *record = loading->record;
    const char *const source = record->source.data, *const end = source + record->source.size;
    const char *const before = skip_blanks(source), *const after = skip_blanks(loading->tree_end);
    const bool has_before = before < loading->tree, has_after = after < end;
    const char *const at = has_before ? before : after;
    record->begin = (uint32_t)(loading->tree - source);
    if (has_after && (strstr(after, ";B[") || strstr(after, ";W[") || strstr(after, "\n1. ") ||
                      starts_with(after, "1. ")))
        record_report(record, CODE_LOOSE_SGF, (struct span){(uint32_t)(after - source), 1},
                      "moves follow the ')' that ends the game, and are not read");
    else if (has_before || has_after)
        record_report(
            record, CODE_SKIPPED_TEXT,
            (struct span){(uint32_t)(at - source),
                          (uint32_t)(line_end(at, has_before ? loading->tree : end) - at)},
            "the text %s the game is skipped",
            !has_after   ? "before"
            : has_before ? "before and after"
                         : "after");
}

bool sgf_load(struct reading *reading, const char **end)
{
    struct loading loading = {.reading = reading,
                              .record = reading->record,
                              .tree = sgf_find_tree(skip_blanks(reading->text), reading->end)};
    gk_record *record = reading->record;
    *end = reading->end;
    reading->no_record = loading.tree == reading->end;
    if (reading->no_record)
        return false;
    parse_input(&loading, NULL);
    *end = loading.end;
    const size_t size = (size_t)(loading.end - reading->text);
    if (record->failed || size > RECORD_LIMIT ||
        (!reading->final && reading->end - loading.end < LOOKAHEAD))
        return false;

    size_t name_size;
    const char *declared = find_declared(loading.tree, loading.tree_end, &name_size);
    if (declared)
        memcpy(loading.declared, declared, name_size);
    const bool wanted = needs_converting(&loading),
               is_ascii = ascii_span(reading->text, size) == size;
    if (wanted)
        open_declared(&loading);
    const bool unknown = wanted && !loading.charset.open;
    decode(&loading, is_ascii);
    charset_close(&loading.charset);
    *end = loading.end;
    if (record->failed)
        return false;

    declared = declared && (unknown || !is_ascii || reading->decoded)
                   ? find_declared(loading.tree, loading.tree_end, &name_size)
                   : NULL;
    if (declared && (!is_ascii || reading->decoded))
        record->charset =
            (struct span){(uint32_t)(declared - record->source.data), (uint32_t)name_size};
    if (declared && unknown)
        warn(&loading, (size_t)(declared - record->source.data), "the character set '",
             loading.declared, "' is not known, and is ignored");
    report_text_round(&loading);
    draft_move_text(&reading->draft, record->source.data);
    return true;
}
