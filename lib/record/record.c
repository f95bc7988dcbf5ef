/* A record's memory and header, and its public face. */
#include "record/record.h"

#include "record/comment.h"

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
    free(record);
}

void record_reset(gk_record *record)
{
    const size_t kept = offsetof(gk_record, entry_count);
    memset((char *)record + kept, 0, sizeof *record - kept);
    arena_reset(&record->strings);
    gk_text_clear(&record->source);
    record->game = game_at(0);
    record->format = "gkr";
    record->result = outcome_text(OUTCOME_OPEN);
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

void record_values(const gk_record *record, const char *values[KEY_OTHER])
{
    for (int key = 0; key < KEY_OTHER; key++)
        values[key] = record_value(record, (enum key)key);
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
    record->entry_count++;
    *place = *entry;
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

gk_status gk_record_source(const gk_record *record, gk_text *out)
{
    const char *source = text_string(&record->source);
    const size_t rest = record->charset.at + record->charset.size;
    text_add(out, source, record->charset.at);
    text_put(out, record->charset.size ? "UTF-8" : "");
    text_add(out, source + rest, record->source.size - rest);
    text_put(out, record->runs_on ? "\n" : "");
    return text_status(out);
}

static void salvage_result(gk_record *record)
{
    gk_text words = {0};
    text_put(&words, "The record claimed:");
    const enum key claims[] = {KEY_RESULT, KEY_TERMINATION};
    for (size_t i = 0; i < COUNT_OF(claims); i++) {
        const struct entry *entry = record_entry(record, claims[i]);
        if (entry)
            text_format(&words, " %s %s;", entry->key, entry->value);
        record_remove_entry(record, entry);
    }
    text_format(&words, " closing result %s", record->closing ? record->closing : "none");
    if (ARRAY_ROOM(record->items, record->item_capacity, record->item_count + 1))
        record->items[record->item_count++] =
            (struct item){.comment = record_keep_text(record, &words),
                          .kind = GK_ITEM_COMMENT,
                          .link = record->last,
                          .ply = record->plies};
    else
        record->failed = true;
    text_release(&words);
    record->closing = NULL;
}

/* What was not read may hold commands, which must not come to life in a comment. */
static const char *as_comment(gk_record *record, const char *at, size_t size)
{
    gk_text words = {0};
    for (const char *const end = trim_end(at, at + size); at < end; at++) {
        text_char(&words, *at);
        if (at[0] == '[' && at[1] == '%' && record->game->command)
            text_char(&words, ' ');
    }
    const char *comment = record_keep_text(record, &words);
    text_release(&words);
    return comment;
}

gk_status gk_record_salvage(gk_record *record)
{
    if (!record->errors || record->salvaged)
        return GK_OK;
    if (!record->started || record->header_wrong)
        return GK_ERROR_RECORD;
    for (size_t i = 0; i < record->item_count; i++) {
        struct item *item = &record->items[i];
        if (item->kind == GK_ITEM_UNREAD) {
            item->comment = as_comment(record, record->source.data + item->at, item->unread);
            item->kind = GK_ITEM_COMMENT;
        }
    }
    if (record->result_wrong)
        salvage_result(record);
    record->salvaged = true;
    return record->failed ? GK_ERROR_MEMORY : GK_OK;
}
