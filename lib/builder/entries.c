/* Puts a record's header together, before it is judged. */
#include "base/chars.h"
#include "builder/draft.h"

/* Whether the moves cannot be judged without knowing the value of this key. */
static bool decides_play(enum key key)
{
    return key == KEY_GAME || key == KEY_GKR || key == KEY_SIZE || key == KEY_POSITION ||
           key == KEY_HANDICAP;
}

struct finding *draft_bad_header(struct draft *draft, enum code code, struct span span,
                                 const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct finding *finding =
        record_vreport(draft->record, code, GK_ERROR, span, format, arguments);
    va_end(arguments);
    record_damage(draft->record, DAMAGE_HEADER);
    return finding;
}

bool draft_has_key(const struct draft *draft, enum key known, const char *key)
{
    if (known != KEY_OTHER)
        return draft->record->known[known];
    return map_find(&draft->other_keys, key, strlen(key)) != MAP_NONE;
}

void draft_entry(struct draft *draft, const struct entry *entry)
{
    gk_record *record = draft->record;
    if (UNLIKELY(draft_has_key(draft, entry->known, entry->key))) {
        record_report(record, CODE_DUPLICATE_KEY, entry->key_span,
                      "the header already has the key '%.*s'", QUOTED_STRING(entry->key));
        record_damage(record, decides_play(entry->known) ? DAMAGE_HEADER : DAMAGE_TEXT);
        return;
    }
    if (entry->known == KEY_OTHER)
        record->failed |= map_add(&draft->other_keys, entry->key, strlen(entry->key)) == MAP_NONE;
    record_insert_entry(record, record->entry_count, entry);
}

void draft_derive(struct draft *draft, enum key key, const char *value, struct span span)
{
    gk_record *record = draft->record;
    if (!record->known[key])
        record_insert_entry(record, key == KEY_GAME ? 0 : record->entry_count,
                            &(struct entry){.key = key_name(key),
                                            .value = record_keep(record, value, strlen(value)),
                                            .key_span = span,
                                            .value_span = span,
                                            .known = key});
}

void draft_forget_header(struct draft *draft)
{
    gk_record *record = draft->record;
    record->entry_count = 0;
    record->damage = DAMAGE_NONE;
    memset(record->known, 0, sizeof record->known);
    map_clear(&draft->other_keys);
}

static void name_entry(struct judge *judge, gk_record *record, enum alias_kind kind,
                       struct entry *entry)
{
    const char *name = entry->typed_key;
    const size_t size = strlen(name);
    entry->key = name;
    entry->known = kind == ALIAS_SGF ? KEY_OTHER : key_find(name, size);
    if (entry->known == KEY_OTHER) {
        record->failed |= !schema_builtin(&judge->builtin);
        const struct rule *rule = schema_alias(judge->builtin, kind, name, size);
        if (!rule && (rule = schema_alias(judge->club, kind, name, size)) != NULL)
            entry->key = record_keep(record, rule->key, strlen(rule->key));
        entry->known = rule ? rule->known : KEY_OTHER;
    }
    if (entry->known != KEY_OTHER)
        entry->key = key_name(entry->known);
}

void draft_name_entry(struct draft *draft, enum alias_kind kind, struct entry *entry)
{
    name_entry(&draft->judge, draft->record, kind, entry);
}

void draft_set_key(struct draft *draft, struct entry *entry, const char *key, size_t size)
{
    entry->known = key_find(key, size);
    entry->key =
        entry->known == KEY_OTHER ? record_keep(draft->record, key, size) : key_name(entry->known);
}

static void remove_entry(gk_record *record, const struct entry *entry)
{
    record->typed |= entry ? TYPED_HEADER_CHANGED : 0;
    record_remove_entry(record, entry);
}

void entries_set(struct judge *judge, gk_record *record, const char *key, const char *value)
{
    const struct span nowhere = {record->begin, 0};
    struct entry entry = {
        .typed_key = key, .key_span = nowhere, .value_span = nowhere, .edited = true};
    name_entry(judge, record, ALIAS_PGN, &entry);
    if (entry.known != KEY_OTHER && !same_word(entry.key, key))
        remove_entry(record, record_find_entry(record, key));
    struct entry *old = record_find_entry(record, entry.key);
    if (!value) {
        remove_entry(record, old);
        return;
    }
    if (entry.known == KEY_OTHER)
        entry.key = record_keep(record, entry.key, strlen(entry.key));
    entry.value = record_keep(record, value, strlen(value));
    entry.typed_key = old ? old->typed_key : NULL;
    entry.typed_value = entry.value;
    if (!old) {
        record_insert_entry(record, record->entry_count, &entry);
    } else if (old->nested || !same(old->value, value) || !same(old->key, entry.key)) {
        entry.key_span = old->key_span;
        entry.value_span = old->value_span;
        *old = entry;
    }
}

static void apply_override(struct draft *draft, const struct override *override)
{
    gk_text value = {0};
    const char *at = override->value ? override->value : "";
    for (const char *found; (found = strstr(at, "{file}")) != NULL; at = found + strlen("{file}")) {
        text_add(&value, at, (size_t)(found - at));
        text_join(&value, &draft->record->file);
    }
    text_put(&value, at);
    draft->record->failed |= value.failed;
    entries_set(&draft->judge, draft->record, override->key,
                override->value ? text_string(&value) : NULL);
    text_release(&value);
}

void draft_start(struct draft *draft)
{
    for (size_t i = 0; i < draft->override_count; i++)
        apply_override(draft, &draft->overrides[i]);
    if (draft->implied_game && draft->implied_game != game_default())
        draft_derive(draft, KEY_GAME, draft->implied_game->name,
                     (struct span){draft->record->begin, 0});
    judge_header(&draft->judge);
    draft->first_turn = draft_board(draft) ? draft_board(draft)->turn : draft->record->game->first;
}
