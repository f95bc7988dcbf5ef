/* Schemas: grammar/metadata.yaml, which is built in, and a club's own file of the same form. */
#ifndef HEADER_SCHEMA_H
#define HEADER_SCHEMA_H

#include "base/array.h"
#include "header/keys.h"
#include "settings/pattern.h"

enum alias_kind { ALIAS_PGN, ALIAS_SGF, ALIAS_KINDS };

struct rule {
    const char *key;
    enum key known;
    const char *pattern;  /* or NULL */
    const char *expected; /* the pattern in words, or NULL */
    bool required;
    gk_severity severity;
    pcre2_code *compiled; /* in the built-in schema, only once it is needed */
    uint64_t fitted[16];  /* a cache of short values that matched, in slots chosen by their hash */
};

struct alias {
    const char *name;
    size_t size, rule;
    enum alias_kind kind;
};

struct gk_schema {
    struct arena strings;
    struct rule *rules;
    struct alias *aliases;
    size_t rule_count, rule_capacity, alias_count, alias_capacity;
    struct rule *known[KEY_OTHER];
    const char *written[ALIAS_KINDS][KEY_OTHER]; /* each known key's first alias */
};

gk_status schema_parse(const char *name, const char *text, size_t size, gk_schema **made,
                       gk_text *why);
/* Loads the built-in schema into `*schema` if that is NULL. Gives it, or NULL if memory ran out. */
gk_schema *schema_builtin(gk_schema **schema);
/* Matches a rule of the built-in schema. Its pattern is compiled when it is first needed, and to
 * machine code once it has been used often. */
enum match schema_match_builtin(struct rule *rule, struct matcher *matcher, const char *value);
/* The rule that has this alias, or NULL. */
const struct rule *schema_alias(const gk_schema *schema, enum alias_kind kind, const char *name,
                                size_t size);

#endif
