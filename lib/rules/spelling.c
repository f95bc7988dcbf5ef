/* Built-in spellings by name, and a club's own from a file: see gounki-spelling(5). */
#include "rules/spelling.h"

#include "base/array.h"
#include "base/chars.h"
#include "settings/option.h"
#include "settings/settings.h"
#include "source/source.h"

#include <stdlib.h>

enum { LONGEST_MOVE = 256, LONGEST_NAME = 32 };

const char *const spelling_names[] = {"standard", "loose",       "long", "figurine",
                                      "paris",    "traditional", NULL};

/* For a `{name}` at `at`, gives its end and the number of that group, which is negative if the
 * pattern has none. NULL for any other text. */
static const char *placeholder(const pcre2_code *pattern, const char *at, int *group)
{
    char name[LONGEST_NAME + 1];
    size_t size = 0;
    if (*at++ != '{')
        return NULL;
    for (; size < LONGEST_NAME && (is_alnum(at[size]) || at[size] == '_'); size++)
        name[size] = at[size];
    if (!size || at[size] != '}')
        return NULL;
    name[size] = '\0';
    *group = pcre2_substring_number_from_name(pattern, (PCRE2_SPTR)name);
    return at + size + 1;
}

static void expand(const struct rewrite *rule, const struct matcher *matcher, const char *subject,
                   gk_text *out)
{
    const PCRE2_SIZE *groups = pcre2_get_ovector_pointer(matcher->data);
    for (const char *at = rule->template; *at;) {
        int group;
        const char *end = placeholder(rule->pattern, at, &group);
        if (!end) {
            text_char(out, *at++);
            continue;
        }
        const PCRE2_SIZE *found = groups + 2 * (size_t)group;
        if (found[0] != PCRE2_UNSET && found[1] > found[0])
            text_add(out, subject + found[0], found[1] - found[0]);
        at = end;
    }
}

/* Applies the first rule that matches at least one byte, and gives the size of the match or 0. */
static size_t rewrite(const struct rewrites *rewrites, struct matcher *matcher, const char *subject,
                      size_t size, gk_text *out)
{
    for (size_t i = 0; i < rewrites->count; i++) {
        const enum match match = pattern_match(rewrites->rules[i].pattern, matcher, subject, size);
        out->failed |= match == MATCH_NO_MEMORY;
        const size_t taken = match == MATCH_YES ? pcre2_get_ovector_pointer(matcher->data)[1] : 0;
        if (taken) {
            expand(&rewrites->rules[i], matcher, subject, out);
            return taken;
        }
    }
    return 0;
}

const char *spelling_read(const gk_spelling *spelling, struct matcher *matcher, const char *at,
                          const char *end, gk_text *out)
{
    const size_t size = utf8_clip(at, (size_t)(end - at), LONGEST_MOVE);
    const size_t taken = rewrite(&spelling->read, matcher, at, size, out);
    return taken ? at + taken : NULL;
}

void spelling_write(const gk_spelling *spelling, struct matcher *matcher, const struct game *game,
                    gk_move move, gk_text *out)
{
    char text[SPELLED_SIZE + TEXT_SLACK] = "";
    const bool covered = spelling_covers(spelling, game);
    const size_t size =
        (size_t)(game->spell(move, covered ? spelling->base : SPELLING_STANDARD, text) - text);
    if (!covered || !rewrite(&spelling->write, matcher, text, size, out))
        text_add(out, text, size);
}

static void check_template(struct settings_file *file, const yaml_node_t *node,
                           const struct rewrite *rule)
{
    for (const char *at = rule->template; *at; at++) {
        int group;
        const char *end = placeholder(rule->pattern, at, &group);
        if (end && (group < 0 || group >= MOST_GROUPS))
            settings_fail(file, node, "the pattern has no group named %.*s", (int)(end - at), at);
    }
}

static void load_rule(struct settings_file *file, const yaml_node_t *node, uint32_t options,
                      struct rewrites *rewrites)
{
    yaml_node_t *key, *value, *pattern = NULL, *template = NULL;
    for (size_t i = 0; settings_pair(file, node, i, &key, &value); i++) {
        const char *name = settings_text(file, key);
        if (same(name, "pattern"))
            pattern = value;
        else if (same(name, "template"))
            template = value;
        else
            settings_fail(file, key, "a rule has a pattern and a template, but no '%s'", name);
    }
    if (!pattern || !template) {
        settings_fail(file, node, "a rule needs both a pattern and a template");
        return;
    }
    if (!ARRAY_ROOM(rewrites->rules, rewrites->capacity, rewrites->count + 1)) {
        file->status = GK_ERROR_MEMORY;
        return;
    }
    struct rewrite *rule = &rewrites->rules[rewrites->count++];
    gk_text cause = {0};
    rule->template = strdup(settings_text(file, template));
    settings_take(file, pattern,
                  pattern_compile(settings_text(file, pattern), options, &rule->pattern, &cause),
                  &cause);
    if (!rule->template)
        file->status = GK_ERROR_MEMORY;
    else if (rule->pattern)
        check_template(file, template, rule);
}

static void load_setting(struct settings_file *file, const yaml_node_t *key, yaml_node_t *value,
                         gk_spelling *spelling)
{
    const char *name = settings_text(file, key);
    yaml_node_t *rule;
    if (same(name, "read")) {
        for (size_t i = 0; settings_element(file, value, i, &rule); i++)
            load_rule(file, rule, PCRE2_ANCHORED, &spelling->read);
    } else if (same(name, "write")) {
        for (size_t i = 0; settings_element(file, value, i, &rule); i++)
            load_rule(file, rule, PCRE2_ANCHORED | PCRE2_ENDANCHORED, &spelling->write);
    } else if (same(name, "base")) {
        gk_text cause = {0};
        settings_take(
            file, value,
            option_choice(settings_text(file, value), spelling_names, &spelling->base, &cause),
            &cause);
    } else if (same(name, "game")) {
        if (!(spelling->game = game_find(settings_text(file, value))))
            settings_fail(file, value, "there is no game '%s'", settings_text(file, value));
    } else if (!same(name, "name")) {
        settings_fail(file, key, "a spelling has name, game, base, read and write, but no '%s'",
                      name);
    }
}

gk_status spelling_parse(const char *name, const char *text, size_t size, gk_spelling **spelling,
                         gk_text *why)
{
    if (!(*spelling = calloc(1, sizeof **spelling)))
        return GK_ERROR_MEMORY;
    struct settings_file file;
    yaml_node_t *root = settings_parse(&file, name, text, size, why), *key, *value;
    for (size_t i = 0; settings_pair(&file, root, i, &key, &value); i++)
        load_setting(&file, key, value, *spelling);
    if (!(*spelling)->read.count && !(*spelling)->write.count)
        settings_fail(&file, root, "a spelling needs rules under 'read' or 'write'");
    settings_release(&file);
    if (file.status != GK_OK) {
        gk_spelling_free(*spelling);
        *spelling = NULL;
    }
    return file.status;
}

gk_status gk_spelling_new(const char *name, gk_spelling **spelling, gk_text *why)
{
    const int base = find_word(spelling_names, name, strlen(name));
    *spelling = NULL;
    if (base >= 0) {
        if (!(*spelling = calloc(1, sizeof **spelling)))
            return GK_ERROR_MEMORY;
        (*spelling)->base = (enum spelling)base;
        return GK_OK;
    }
    gk_text text = {0};
    gk_status status = source_load(name, &text, why);
    if (status == GK_OK)
        status = spelling_parse(name, text_string(&text), text.size, spelling, why);
    else if (status == GK_ERROR_IO && !strpbrk(name, "/."))
        text_fail(why, status,
                  "; the built-in spellings are standard, loose, long, figurine, "
                  "paris and traditional");
    text_release(&text);
    return status;
}

static void release_rewrites(struct rewrites *rewrites)
{
    for (size_t i = 0; i < rewrites->count; i++) {
        pcre2_code_free(rewrites->rules[i].pattern);
        free(rewrites->rules[i].template);
    }
    free(rewrites->rules);
}

void gk_spelling_free(gk_spelling *spelling)
{
    if (spelling) {
        release_rewrites(&spelling->read);
        release_rewrites(&spelling->write);
    }
    free(spelling);
}
