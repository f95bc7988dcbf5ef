/* Writes gkr and pgn records. */
#include "base/chars.h"
#include "base/escape.h"
#include "formats/native/native.h"

static void put_source(struct writing *writing, struct span span)
{
    if (span.size) {
        text_add(writing->out, writing->record->source.data + span.at, span.size);
        text_char(writing->out, '\n');
    }
}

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

static void put_yaml(struct writing *writing)
{
    const gk_record *record = writing->record;
    gk_text *out = writing->out;
    text_put(out, "---\n");
    for (size_t i = 0; i < record->entry_count; i++) {
        const struct entry *entry = &record->entries[i];
        put_yaml_text(out, entry->key);
        text_put(out, ": ");
        (entry->nested ? put_yaml_nested : put_yaml_text)(out, entry->value);
        text_char(out, '\n');
    }
    text_put(out, "---\n");
}

static void put_above(struct writing *writing)
{
    if (writing->tidy) {
        put_source(writing, writing->record->skipped);
        moves_write_above(writing);
    }
    writing_lose_characters(writing, false);
    if (spelling_covers(writing->spelling, writing->record->game))
        writing_check_spelling(writing, writing->spelling->base);
}

void gkr_write(struct writing *writing)
{
    const gk_record *record = writing->record;
    put_above(writing);
    const size_t header = writing->out->size;
    if (writing->tidy)
        put_source(writing, record->header);
    else if (record->entry_count || !record->item_count || record->items[0].kind != GK_ITEM_MOVE)
        put_yaml(writing);
    moves_write(writing, writing->out->size == header);
}

void pgn_write(struct writing *writing)
{
    put_above(writing);
    const size_t header = writing->out->size;
    tags_write(writing);
    const bool bare = writing->out->size == header;
    if (!bare)
        text_char(writing->out, '\n');
    moves_write(writing, bare);
}
