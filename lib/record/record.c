/* A record's memory and header, and the public functions for them. */
#include "record/record.h"

#include "base/chars.h"

#include <gounki/reader.h>
#include <stdlib.h>

gk_record *gk_record_new(void)
{
    gk_record *record = calloc(1, sizeof *record);
    if (record)
        record_reset(record);
    return record;
}

void gk_record_free(gk_record *record)
{
    if (!record)
        return;
    text_release(&record->file);
    text_release(&record->source);
    arena_release(&record->strings);
    free(record->entries);
    free(record->items);
    free(record->findings);
    free(record->wrong_numbers);
    free(record);
}

void record_reset(gk_record *record)
{
    const size_t kept = offsetof(gk_record, entry_count);
    memset((char *)record + kept, 0, sizeof *record - kept);
    arena_reset(&record->strings);
    gk_text_clear(&record->source);
    record->game = game_default();
    record->format = NATIVE_FORMAT;
    record->result = outcome_text(OUTCOME_OPEN);
}

void record_forget_verdict(gk_record *record)
{
    const size_t kept = offsetof(gk_record, game);
    memset((char *)record + kept, 0, sizeof *record - kept);
    record->game = game_default();
    record->result = outcome_text(OUTCOME_OPEN);
    record_forget_stages(record, STAGE_JUDGING);
}

static const char *keep_string(gk_record *record, const char *string)
{
    return string ? record_keep(record, string, strlen(string)) : NULL;
}

void record_copy_all_but_items(gk_record *record, const gk_record *from)
{
    const size_t first = offsetof(gk_record, format), end = offsetof(gk_record, game);
    memcpy((char *)record + first, (const char *)from + first, end - first);
    record->closing = keep_string(record, from->closing);
    text_join(&record->file, &from->file);
    text_join(&record->source, &from->source);
    record->failed |= record->file.failed || record->source.failed;
    for (size_t i = 0; i < from->entry_count; i++) {
        struct entry entry = from->entries[i];
        entry.key = keep_string(record, entry.key);
        entry.value = keep_string(record, entry.value);
        entry.typed_key = keep_string(record, entry.typed_key);
        entry.typed_value = keep_string(record, entry.typed_value);
        record_insert_entry(record, record->entry_count, &entry);
    }
    for (size_t i = 0; i < from->finding_count; i++)
        if (from->findings[i].stage == STAGE_READING)
            record_copy_finding(record, &from->findings[i]);
}

void record_release_items(gk_record *record)
{
    free(record->items);
    record->items = NULL;
    record->item_count = record->item_capacity = 0;
}

const char *record_keep(gk_record *record, const char *data, size_t size)
{
    const char *copy = arena_copy(&record->strings, data, size);
    record->failed |= !copy;
    return copy ? copy : "";
}

const char *record_keep_text(gk_record *record, const gk_text *text)
{
    record->failed |= text->failed;
    return record_keep(record, text->data, text->size);
}

const char *record_keep_format(gk_record *record, const char *format, va_list arguments)
{
    /* This avoids printf where it can, since an archive may have a warning on every move. */
    if (same(format, "%s"))
        return keep_string(record, va_arg(arguments, const char *));
    gk_text text = {0};
    text_vformat(&text, format, arguments);
    const char *const kept = record_keep_text(record, &text);
    text_release(&text);
    return kept;
}

const struct fault *record_keep_fault(gk_record *record, const struct fault *fault)
{
    static const struct fault nothing = {CODE_SYNTAX, .message = ""};
    struct fault *kept = arena_take(&record->strings, sizeof *kept);
    record->failed |= !kept;
    if (!kept)
        return &nothing;
    *kept = *fault;
    kept->message = keep_string(record, fault->message);
    kept->hint = keep_string(record, fault->hint);
    return kept;
}

void record_values(const gk_record *record, const char *values[KEY_OTHER])
{
    memset(values, 0, KEY_OTHER * sizeof *values);
    for (size_t i = 0; i < record->entry_count; i++)
        if (record->entries[i].known != KEY_OTHER)
            values[record->entries[i].known] = record->entries[i].value;
}

struct entry *record_find_entry(const gk_record *record, const char *key)
{
    struct entry *found = NULL;
    for (size_t i = record->entry_count; i-- > 0;) {
        struct entry *entry = &record->entries[i];
        if (same(entry->key, key))
            return entry;
        if (same_word(entry->key, key))
            found = entry;
    }
    return found;
}

static void index_entries(gk_record *record, size_t from)
{
    for (size_t i = from; i < record->entry_count; i++)
        if (record->entries[i].known != KEY_OTHER)
            record->known[record->entries[i].known] = (uint32_t)i + 1;
}

struct entry *record_insert_entry(gk_record *record, size_t index, const struct entry *entry)
{
    if (!ARRAY_ROOM(record->entries, record->entry_capacity, record->entry_count + 1)) {
        record->failed = true;
        return NULL;
    }
    struct entry *place = &record->entries[index];
    if (index < record->entry_count)
        memmove(place + 1, place, (record->entry_count - index) * sizeof *place);
    *place = *entry;
    record->entry_count++;
    index_entries(record, index);
    return place;
}

void record_remove_entry(gk_record *record, const struct entry *entry)
{
    if (!entry)
        return;
    const size_t index = (size_t)(entry - record->entries);
    if (entry->known != KEY_OTHER)
        record->known[entry->known] = 0;
    memmove(&record->entries[index], entry + 1, (--record->entry_count - index) * sizeof *entry);
    index_entries(record, index);
}

const char *gk_record_file(const gk_record *record)
{
    return text_string(&record->file);
}

uint64_t gk_record_number(const gk_record *record)
{
    return record->number;
}

void gk_record_renumber(gk_record *record, uint64_t number)
{
    record->number = number;
}

uint64_t gk_record_line(const gk_record *record)
{
    return record->line + count_lines(text_string(&record->source), record->begin);
}

uint64_t gk_record_offset(const gk_record *record)
{
    return record->offset;
}

const char *gk_record_format(const gk_record *record)
{
    return record->format;
}

const char *gk_record_game(const gk_record *record)
{
    return record->game->name;
}

const char *gk_record_result(const gk_record *record)
{
    return record->result;
}

size_t gk_record_plies(const gk_record *record)
{
    return record->plies;
}

size_t gk_record_errors(const gk_record *record)
{
    return record->errors;
}

const char *gk_record_meta(const gk_record *record, const char *key)
{
    const struct entry *entry = record_find_entry(record, key);
    return entry ? entry->value : NULL;
}

const char *gk_record_key(const gk_record *record, size_t index)
{
    return index < record->entry_count ? record->entries[index].key : NULL;
}

bool gk_record_entry_ranges(const gk_record *record, size_t index, gk_range *key, gk_range *value)
{
    if (index >= record->entry_count)
        return false;
    const struct entry *entry = &record->entries[index];
    *key = span_range(entry->key_span);
    *value = span_range(entry->value_span);
    return entry_is_in_source(entry);
}

gk_status gk_record_source(const gk_record *record, gk_text *out)
{
    const char *source = text_string(&record->source);
    const size_t rest = record->charset.at + record->charset.size;
    text_add(out, source, record->charset.at);
    text_put(out, record->charset.size ? "UTF-8" : "");
    text_add(out, source + rest, record->source.size - rest);
    text_put(out, record->typed & TYPED_RUNS_ON ? "\n" : "");
    return text_status(out);
}
