/* Schemas: see gounki-schema(5). */
#include "header/schema.h"

#include "base/chars.h"
#include "settings/option.h"
#include "settings/settings.h"
#include "source/source.h"

#include <stdlib.h>

static const char builtin_text[] = {
#include "metadata.inc"
};

static const char *keep(struct settings_file *file, gk_schema *schema, const yaml_node_t *node)
{
    const char *text = settings_text(file, node);
    const char *copy = arena_copy(&schema->strings, text, strlen(text));
    if (!copy)
        file->status = GK_ERROR_MEMORY;
    return copy ? copy : "";
}

static void load_aliases(struct settings_file *file, gk_schema *schema, yaml_node_t *names,
                         enum alias_kind kind)
{
    yaml_node_t *node;
    for (size_t i = 0; settings_element(file, names, i, &node); i++) {
        const char *name = keep(file, schema, node);
        const struct alias alias = {name, strlen(name), schema->rule_count - 1, kind};
        if (!ARRAY_ADD(schema->aliases, schema->alias_count, schema->alias_capacity, alias))
            file->status = GK_ERROR_MEMORY;
    }
}

static void load_field(struct settings_file *file, gk_schema *schema, const yaml_node_t *key,
                       yaml_node_t *value, bool compile)
{
    enum field { PGN, SGF, PATTERN, EXPECT, REQUIRED, SEVERITY };
    static const char *const fields[] = {"pgn",      "sgf",      "pattern", "expect",
                                         "required", "severity", NULL};
    static const char *const severities[] = {"note", "warning", "error", NULL};
    struct rule *rule = &schema->rules[schema->rule_count - 1];
    gk_text cause = {0};
    unsigned field = UINT32_MAX;
    gk_status status = GK_OK;
    settings_take(file, key, option_choice(settings_text(file, key), fields, &field, &cause),
                  &cause);
    if (field == PGN || field == SGF) {
        load_aliases(file, schema, value, field == PGN ? ALIAS_PGN : ALIAS_SGF);
    } else if (field == PATTERN) {
        rule->pattern = keep(file, schema, value);
        pcre2_code_free(rule->compiled);
        if (compile)
            status = pattern_compile(rule->pattern, PCRE2_UCP, &rule->compiled, &cause);
    } else if (field == EXPECT) {
        rule->expected = keep(file, schema, value);
    } else if (field == REQUIRED) {
        status = option_switch(settings_text(file, value), &rule->required, &cause);
    } else if (field == SEVERITY) {
        status = option_choice(settings_text(file, value), severities, &rule->severity, &cause);
    }
    settings_take(file, value, status, &cause);
}

static void index_rules(gk_schema *schema)
{
    for (size_t i = 0; i < schema->rule_count; i++) {
        struct rule *rule = &schema->rules[i];
        if (rule->known != KEY_OTHER)
            schema->known[rule->known] = rule;
        if (rule->compiled)
            pattern_speed_up(rule->compiled);
    }
    for (size_t i = schema->alias_count; i-- > 0;) {
        const struct alias *alias = &schema->aliases[i];
        const enum key known = schema->rules[alias->rule].known;
        if (known != KEY_OTHER)
            schema->written[alias->kind][known] = alias->name;
    }
}

gk_status schema_parse(const char *name, const char *text, size_t size, gk_schema **made,
                       gk_text *why)
{
    gk_schema *schema = *made = calloc(1, sizeof *schema);
    if (!schema)
        return GK_ERROR_MEMORY;
    struct settings_file file;
    yaml_node_t *root = settings_parse(&file, name, text, size, why), *key, *fields, *field, *value;
    for (size_t i = 0; settings_pair(&file, root, i, &key, &fields); i++) {
        if (!ARRAY_ROOM(schema->rules, schema->rule_capacity, schema->rule_count + 1)) {
            file.status = GK_ERROR_MEMORY;
            break;
        }
        const char *kept = keep(&file, schema, key);
        schema->rules[schema->rule_count++] = (struct rule){
            .key = kept, .known = key_find(kept, strlen(kept)), .severity = GK_WARNING};
        for (size_t j = 0; settings_pair(&file, fields, j, &field, &value); j++)
            load_field(&file, schema, field, value, text != builtin_text);
    }
    settings_release(&file);
    if (file.status == GK_OK) {
        index_rules(schema);
    } else {
        gk_schema_free(schema);
        *made = NULL;
    }
    return file.status;
}

gk_status gk_schema_new(const char *path, gk_schema **schema, gk_text *why)
{
    gk_text text = {0};
    *schema = NULL;
    gk_status status = source_load(path, &text, why);
    if (status == GK_OK)
        status = schema_parse(path, text_string(&text), text.size, schema, why);
    text_release(&text);
    return status;
}

void gk_schema_free(gk_schema *schema)
{
    if (!schema)
        return;
    for (size_t i = 0; i < schema->rule_count; i++)
        pcre2_code_free(schema->rules[i].compiled);
    free(schema->rules);
    free(schema->aliases);
    arena_release(&schema->strings);
    free(schema);
}

gk_schema *schema_builtin(gk_schema **schema)
{
    if (!*schema)
        schema_parse("metadata.yaml", builtin_text, sizeof builtin_text, schema, NULL);
    return *schema;
}

/* Values of up to eight bytes are cached, since archives repeat results, ranks and komis. The
 * patterns are interpreted, since PCRE2's compiler to machine code would add a tenth to the memory
 * that checking an archive takes. */
enum match schema_match_builtin(struct rule *rule, struct matcher *matcher, const char *value)
{
    const size_t size = strlen(value);
    uint64_t bytes = 0;
    for (size_t i = 0; size <= sizeof bytes && i < size; i++)
        bytes = bytes << 8 | (unsigned char)value[i];
    uint64_t *const slot =
        &rule->fitted[(bytes * 0x9E3779B97F4A7C15U >> 32) % COUNT_OF(rule->fitted)];
    if (bytes && *slot == bytes)
        return MATCH_YES;
    if (!rule->compiled && pattern_compile(rule->pattern, 0, &rule->compiled, NULL) != GK_OK)
        return MATCH_NO_MEMORY;
    const enum match match = pattern_match(rule->compiled, matcher, value, size);
    if (bytes && match == MATCH_YES)
        *slot = bytes;
    return match;
}

const struct rule *schema_alias(const gk_schema *schema, enum alias_kind kind, const char *name,
                                size_t size)
{
    for (size_t i = 0; schema && i < schema->alias_count; i++) {
        const struct alias *alias = &schema->aliases[i];
        if (alias->size == size && alias->kind == kind &&
            to_lower(*name) == to_lower(*alias->name) && same_slice(name, size, alias->name))
            return &schema->rules[alias->rule];
    }
    return NULL;
}
