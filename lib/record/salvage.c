/* Makes a wrong record writable: what was not read becomes comments. */
#include "base/chars.h"
#include "record/record.h"

static void add_comment(gk_record *record, const char *comment)
{
    if (ARRAY_ROOM(record->items, record->item_capacity, record->item_count + 1))
        record->items[record->item_count++] = (struct item){.comment = comment,
                                                            .kind = GK_ITEM_COMMENT,
                                                            .link = record->last,
                                                            .ply = record->plies};
    else
        record->failed = true;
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
    add_comment(record, record_keep_text(record, &words));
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

static bool has_finding(const gk_record *record, enum code code)
{
    for (size_t i = 0; i < record->finding_count; i++)
        if (record->findings[i].code == code)
            return true;
    return false;
}

/* With a wrong header, only the keys that do not concern play stand. */
static bool salvage_header(gk_record *record)
{
    static const enum key of_play[] = {KEY_GKR,      KEY_POSITION, KEY_SIZE,
                                       KEY_HANDICAP, KEY_RESULT,   KEY_TERMINATION};
    static const enum code hopeless[] = {CODE_LIMIT, CODE_BAD_BYTE, CODE_OTHER_GAME,
                                         CODE_NO_RECORDS, CODE_TOO_MANY};
    for (size_t i = 0; i < COUNT_OF(hopeless); i++)
        if (has_finding(record, hopeless[i]))
            return false;
    record->item_count = record->plies = record->last = 0;
    record->has_variations = record->has_commands = false;
    record->ending = NULL;
    for (size_t i = 0; i < COUNT_OF(of_play); i++)
        record_remove_entry(record, record_entry(record, of_play[i]));
    const struct entry *game = record_entry(record, KEY_GAME);
    if (game && !same(game->value, record->game->name))
        record_remove_entry(record, game);
    add_comment(record, as_comment(record, record->source.data + record->begin,
                                   record->source.size - record->begin));
    record->result = outcome_text(record->outcome = OUTCOME_OPEN);
    record->closing = NULL;
    record->result_wrong = false;
    return record->started = true;
}

gk_status gk_record_salvage(gk_record *record)
{
    if (!record->errors || record->salvaged)
        return GK_OK;
    const bool playable = record->started && !has_finding(record, CODE_DUPLICATE_KEY);
    if (playable ? record->header_wrong : !salvage_header(record))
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
