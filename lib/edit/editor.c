/* Changes records as gounki-fmt does: players' names, the closing result, and what is stripped. */
#include "base/map.h"
#include "edit/derived.h"
#include "record/comment.h"
#include "settings/option.h"
#include "settings/settings.h"
#include "source/source.h"

#include <stdlib.h>

enum edited_part { COMMENTS = 1, VARIATIONS = 2, GLYPHS = 4 };

struct gk_editor {
    struct map spellings; /* every name and every other spelling of one, with the name's number */
    unsigned strip;       /* enum edited_part */
    bool replaces_result;
};

gk_editor *gk_editor_new(void)
{
    return calloc(1, sizeof(gk_editor));
}

void gk_editor_free(gk_editor *editor)
{
    if (!editor)
        return;
    map_release(&editor->spellings);
    free(editor);
}

/* Adds a spelling of the name whose number is `name`, or with MAP_NONE adds a name. Returns the
 * number of what was added. */
static size_t add_spelling(gk_editor *editor, struct settings_file *file, const yaml_node_t *node,
                           size_t name)
{
    const char *const text = settings_text(file, node);
    const size_t known = editor->spellings.count;
    if (!*text && name == MAP_NONE)
        settings_fail(file, node, "expected a player's name here");
    if (!*text)
        return MAP_NONE;
    const size_t number = map_add(&editor->spellings, text, strlen(text));
    struct map_key *const keys = editor->spellings.keys;
    name = name == MAP_NONE ? number : name;
    if (number == MAP_NONE)
        file->status = GK_ERROR_MEMORY;
    else if (number == known)
        keys[number].value = name;
    else if (keys[number].value != name)
        settings_fail(file, node, "'%.*s' already stands for '%.*s'", QUOTED_STRING(text),
                      QUOTED_STRING(keys[keys[number].value].text));
    return number;
}

static gk_status load_names(gk_editor *editor, const char *path, gk_text *why)
{
    gk_text text = {0};
    struct settings_file file = {.status = source_load(path, &text, why)};
    const yaml_node_t *const root =
        file.status == GK_OK ? settings_parse(&file, path, text_string(&text), text.size, why)
                             : NULL;
    yaml_node_t *key, *value, *element;
    for (size_t i = 0; root && settings_pair(&file, root, i, &key, &value); i++) {
        const size_t name = add_spelling(editor, &file, key, MAP_NONE);
        for (size_t j = 0; settings_element(&file, value, j, &element); j++)
            add_spelling(editor, &file, element, name);
    }
    settings_release(&file);
    text_release(&text);
    return file.status;
}

gk_status gk_editor_set(gk_editor *editor, const char *option, const char *value, gk_text *why)
{
    if (same(option, "names"))
        return load_names(editor, value, why);
    if (same(option, "strip"))
        return option_strip(value, &editor->strip, why);
    return same(option, "result") ? option_switch(value, &editor->replaces_result, why)
                                  : option_unknown(option, why);
}

/* The name that a player is to have, or NULL to leave it. */
static const char *new_name(const gk_editor *editor, const gk_record *record, enum key key)
{
    const char *const value = record_value(record, key);
    const size_t found = value ? map_find(&editor->spellings, value, strlen(value)) : MAP_NONE;
    const struct map_key *const keys = editor->spellings.keys;
    return found == MAP_NONE || keys[found].value == found ? NULL : keys[keys[found].value].text;
}

/* Strips a comment down to its commands that are part of play, and to the properties of SGF that
 * are not prose, such as marks and clock times. */
static void strip_comment(const gk_editor *editor, struct batch *batch, const gk_record *record,
                          const struct item *item)
{
    const bool is_sgf = same(record->format, "sgf");
    gk_text kept = {0};
    text_put(&kept, item->flags & ITEM_NODE ? NODE_COMMAND : "");
    bool is_needed = kept.size && record->holds & HOLDS_VARIATIONS && !(editor->strip & VARIATIONS);
    for (gk_command command = {.end = item->comment}; gk_comment_command(command.end, &command);) {
        const bool is_property = is_sgf && command_is(&command, "sgf") &&
                                 !starts_with(command.arguments, "C[") &&
                                 !starts_with(command.arguments, "GC[");
        if (!is_property && !(item->flags & ITEM_PLAYED && command_changes_play(&command)))
            continue;
        text_put(&kept, kept.size ? " " : "");
        text_add(&kept, command.start, (size_t)(command.end - command.start));
        is_needed = true;
    }
    if (is_needed || kept.failed)
        batch_take_comment(batch, &kept);
    text_release(&kept);
}

static void copy_items(const gk_editor *editor, unsigned strip, struct batch *batch,
                       const gk_record *record)
{
    for (size_t i = 0; i < record->item_count; i++) {
        const struct item *item = &record->items[i];
        if (item->kind == GK_ITEM_OPEN && strip & VARIATIONS)
            i = item->close;
        else if (item->kind == GK_ITEM_COMMENT && strip & COMMENTS)
            strip_comment(editor, batch, record, item);
        else if (item->kind != GK_ITEM_GLYPH || !(strip & GLYPHS))
            batch_copy(batch, record, i, i + 1);
    }
}

gk_status gk_editor_apply(const gk_editor *editor, gk_builder *builder, gk_record *record)
{
    const char *const white = new_name(editor, record, KEY_WHITE);
    const char *const black = new_name(editor, record, KEY_BLACK);
    const char *const result = record_value(record, KEY_RESULT);
    const bool closes = editor->replaces_result && record->closing && result &&
                        result_parse(result, record->game->count != NULL, &(enum outcome){0});
    /* A format with GK_FORMAT_TIDY is stripped by its writer, so nothing is stripped here. */
    const unsigned strip = gk_format_flags(record->format) & GK_FORMAT_TIDY ? 0 : editor->strip;
    if (!record->started || (record->errors && !(closes && record->result_wrong)) ||
        (!white && !black && !closes && !strip))
        return GK_OK;
    struct batch batch = batch_begin(builder, record);
    if (white)
        batch_key(&batch, key_name(KEY_WHITE), white);
    if (black)
        batch_key(&batch, key_name(KEY_BLACK), black);
    if (closes)
        batch_check(&batch, gk_builder_result(builder, NULL, NULL));
    /* Stripping could hide a second error, which is not about the result. */
    copy_items(editor, record->errors > 1 ? 0 : strip, &batch, record);
    return batch_finish(&batch, record, NULL);
}
