/* Writes a YAML header: anew, or as it was typed with the keys that have changed put right. */
#include "base/chars.h"
#include "base/escape.h"
#include "formats/native/native.h"

static void put_yaml_text(gk_text *out, const char *text)
{
    const size_t size = strlen(text);
    if (header_value_is_plain(text, size))
        text_add(out, text, size);
    else
        escape_json(out, text);
}

/* Compact JSON is YAML too, but reads better with a space after each colon and comma. */
static void put_yaml_nested(gk_text *out, const char *json)
{
    for (bool quoted = false; *json; json++) {
        text_char(out, *json);
        if (quoted && *json == '\\')
            text_char(out, *++json);
        else if (*json == '"')
            quoted = !quoted;
        else if (!quoted && (*json == ':' || *json == ','))
            text_char(out, ' ');
    }
}

static void put_yaml_entry(gk_text *out, const struct entry *entry)
{
    put_yaml_text(out, entry->key);
    text_put(out, ": ");
    (entry->nested ? put_yaml_nested : put_yaml_text)(out, entry->value);
    text_char(out, '\n');
}

void header_write(struct writing *writing)
{
    text_put(writing->out, "---\n");
    for (size_t i = 0; i < writing->record->entry_count; i++)
        put_yaml_entry(writing->out, &writing->record->entries[i]);
    text_put(writing->out, "---\n");
}

/* The end of the lines that belong to the key on this one. */
static const char *block_end(const char *line, const char *end)
{
    const char *last = next_line(line, end);
    for (line = last; line < end && is_one_of(*line, " -\n"); line = next_line(line, end))
        if (!is_one_of(*skip_spaces(line), "#\n"))
            last = next_line(line, end);
    return last;
}

/* Keeps the key as it was typed, and any comment after a value of one line. */
static void put_edited(gk_text *out, const struct entry *entry, const char *source,
                       const char *line, const char *end)
{
    const char *const value = source + entry->value_span.at, *const after =
                                                                 value + entry->value_span.size;
    if (!entry->value_span.size || after >= next_line(line, end) || next_line(line, end) < end) {
        put_yaml_entry(out, entry);
        return;
    }
    text_add(out, line, (size_t)(value - line));
    put_yaml_text(out, entry->value);
    const char *const rest = *skip_spaces(after) == '#' ? after : end - 1;
    text_add(out, rest, (size_t)(end - rest));
}

static size_t next_typed(const gk_record *record, size_t index)
{
    while (index < record->entry_count && !record->entries[index].key_span.size)
        index++;
    return index;
}

static void put_added(const gk_record *record, gk_text *out)
{
    for (size_t i = 0; i < record->entry_count; i++)
        if (record->entries[i].edited && !record->entries[i].key_span.size)
            put_yaml_entry(out, &record->entries[i]);
}

/* False if the header is more than a key to a line, or a changed line may be named by an alias. */
static bool put_patched(const gk_record *record, gk_text *out)
{
    const char *const source = record->source.data, *const start = source + record->header.at;
    const char *const closing = (const char *)memrchr(start, '\n', record->header.size) + 1;
    size_t index = next_typed(record, 0);
    for (const char *line = start, *end; line < closing; line = end) {
        const bool has_key = header_key_end(line, false);
        const struct entry *entry = has_key && index < record->entry_count &&
                                            source + record->entries[index].key_span.at == line
                                        ? &record->entries[index]
                                        : NULL;
        end = has_key ? block_end(line, closing) : next_line(line, closing);
        const bool changes = has_key && (!entry || entry->edited);
        if (changes ? *skip_blanks(header_key_end(line, false) + 1) == '&'
                    : !has_key && line > start && !is_one_of(*skip_spaces(line), "#\n"))
            return false;
        if (!changes)
            text_add(out, line, (size_t)(end - line));
        else if (entry)
            put_edited(out, entry, source, line, end);
        index = entry ? next_typed(record, index + 1) : index;
    }
    put_added(record, out);
    text_add(out, closing, (size_t)(start + record->header.size - closing));
    text_char(out, '\n');
    return index == record->entry_count;
}

void header_write_as_typed(struct writing *writing)
{
    const gk_record *record = writing->record;
    gk_text *out = writing->out;
    const size_t start = out->size;
    bool changed = record->typed & TYPED_KEYS_REMOVED;
    for (size_t i = 0; i < record->entry_count; i++)
        changed |= record->entries[i].edited;
    if (!changed) {
        text_add(out, record->source.data + record->header.at, record->header.size);
        text_put(out, record->header.size ? "\n" : "");
    } else if (!record->header.size || !put_patched(record, out)) {
        text_cut(out, start);
        header_write(writing);
        if (record->typed & TYPED_HEADER_COMMENTS)
            record_report(writing->record, CODE_LOSSY, (struct span){record->header.at, 0},
                          "this header must be written anew, which drops its YAML comments");
    }
}
