/* YAML's merge key, <<, whose value is a mapping or a list of them. A key's value comes from the
 * first mapping that has it. */
#include "formats/native/native.h"

#include <jansson.h>
#include <stdlib.h>

static void merge_value(struct reading *reading, const struct entry *merge, const char *key,
                        const json_t *value)
{
    gk_record *record = reading->record;
    struct entry entry = *merge;
    draft_set_key(&reading->draft, &entry, key, strlen(key));
    if (draft_has_key(&reading->draft, entry.known, key))
        return;
    entry.nested = !json_is_string(value);
    char *const json = entry.nested ? json_dumps(value, JSON_COMPACT) : NULL;
    const char *const text = entry.nested ? json : json_string_value(value);
    record->failed |= !text;
    entry.value = text ? record_keep(record, text, strlen(text)) : "";
    draft_entry(&reading->draft, &entry);
    free(json);
}

/* Returns false unless `from` is a mapping or a list of mappings. The header's limit on depth
 * bounds the recursion. */
static bool merge_all(struct reading *reading, const struct entry *merge, json_t *from)
{
    for (size_t i = 0; i < json_array_size(from); i++)
        if (!json_is_object(json_array_get(from, i)) ||
            !merge_all(reading, merge, json_array_get(from, i)))
            return false;
    if (!json_is_object(from))
        return json_is_array(from);
    for (void *member = json_object_iter(from); member;
         member = json_object_iter_next(from, member))
        if (!same(json_object_iter_key(member), "<<"))
            merge_value(reading, merge, json_object_iter_key(member),
                        json_object_iter_value(member));
    json_t *inner = json_object_get(from, "<<");
    return !inner || merge_all(reading, merge, inner);
}

void header_merge(struct reading *reading, const struct entry *merge)
{
    json_t *from = json_loads(merge->value, 0, NULL);
    if (!from)
        reading->record->failed = true;
    else if (!merge_all(reading, merge, from))
        draft_bad_header(&reading->draft, CODE_BAD_HEADER, merge->key_span,
                         "the key << takes a mapping to merge, or a list of them");
    json_decref(from);
}
