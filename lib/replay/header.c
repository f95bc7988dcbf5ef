/* Validates a record's header, and starts its game. */
#include "base/chars.h"
#include "header/date.h"
#include "replay/validator.h"

enum { FORMAT_VERSION = 1 };

/* A wrong value of one of these leaves no game to judge. */
static bool decides_play(enum key key)
{
    return key == KEY_GAME || key == KEY_GKR || key == KEY_SIZE || key == KEY_POSITION ||
           key == KEY_HANDICAP;
}

struct finding *validator_bad_header(struct validator *validator, enum code code, struct span span,
                                     const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct finding *finding =
        record_vreport(validator->record, code, GK_ERROR, span, format, arguments);
    va_end(arguments);
    validator->record->header_wrong = validator->unplayable = true;
    return finding;
}

bool validator_has_key(const struct validator *validator, enum key known, const char *key)
{
    if (known != KEY_OTHER)
        return validator->record->known[known];
    return map_find(&validator->other_keys, key, strlen(key)) != MAP_NONE;
}

void validator_entry(struct validator *validator, const struct entry *entry)
{
    gk_record *record = validator->record;
    if (UNLIKELY(validator_has_key(validator, entry->known, entry->key))) {
        record_report(record, CODE_DUPLICATE_KEY, entry->key_span,
                      "the header already has the key '%.*s'", QUOTED_STRING(entry->key));
        record->header_wrong = true;
        validator->unplayable |= decides_play(entry->known);
        return;
    }
    if (entry->known == KEY_OTHER)
        record->failed |=
            map_add(&validator->other_keys, entry->key, strlen(entry->key)) == MAP_NONE;
    record_insert_entry(record, record->entry_count, entry);
}

void validator_derive(struct validator *validator, enum key key, const char *value,
                      struct span span)
{
    gk_record *record = validator->record;
    if (!record->known[key])
        record_insert_entry(record, key == KEY_GAME ? 0 : record->entry_count,
                            &(struct entry){.key = key_name(key),
                                            .value = record_keep(record, value, strlen(value)),
                                            .key_span = span,
                                            .value_span = span,
                                            .known = key});
}

void validator_forget_header(struct validator *validator)
{
    gk_record *record = validator->record;
    record->entry_count = 0;
    record->header_wrong = validator->unplayable = false;
    memset(record->known, 0, sizeof record->known);
    map_clear(&validator->other_keys);
}

void validator_name_entry(struct validator *validator, enum alias_kind kind, struct entry *entry)
{
    const char *name = entry->typed_key;
    const size_t size = strlen(name);
    entry->key = name;
    entry->known = kind == ALIAS_PGN ? key_find(name, size) : KEY_OTHER;
    if (entry->known == KEY_OTHER) {
        validator->record->failed |= !schema_builtin(&validator->builtin);
        const struct rule *rule = schema_alias(validator->builtin, kind, name, size);
        if (!rule && (rule = schema_alias(validator->club, kind, name, size)) != NULL)
            entry->key = record_keep(validator->record, rule->key, strlen(rule->key));
        entry->known = rule ? rule->known : KEY_OTHER;
    }
    if (entry->known != KEY_OTHER)
        entry->key = key_name(entry->known);
}

static void apply_override(struct validator *validator, const struct override *override)
{
    gk_record *record = validator->record;
    struct entry entry = {.typed_key = override->key,
                          .key_span = {record->begin, 0},
                          .value_span = {record->begin, 0}};
    validator_name_entry(validator, ALIAS_PGN, &entry);
    if (entry.known != KEY_OTHER && !same_word(entry.key, override->key))
        record_remove_entry(record, record_find_entry(record, override->key));
    struct entry *old = record_find_entry(record, entry.key);
    if (!override->value) {
        record_remove_entry(record, old);
        return;
    }
    gk_text value = {0};
    const char *at = override->value;
    for (const char *found; (found = strstr(at, "{file}")) != NULL; at = found + strlen("{file}")) {
        text_add(&value, at, (size_t)(found - at));
        text_join(&value, &record->file);
    }
    text_put(&value, at);
    entry.value = record_keep_text(record, &value);
    entry.typed_key = NULL;
    text_release(&value);
    if (entry.known == KEY_OTHER)
        entry.key = record_keep(record, entry.key, strlen(entry.key));
    if (old)
        *old = entry;
    else
        record_insert_entry(record, record->entry_count, &entry);
}

static void report_value(struct validator *validator, const struct entry *entry,
                         const struct rule *rule, bool fatal)
{
    struct finding *finding =
        record_report_as(validator->record, CODE_BAD_VALUE, rule->severity, entry->value_span,
                         "'%.*s' does not fit the key %s: %s %s", QUOTED_STRING(entry->value),
                         entry->key, rule->expected ? "expected" : "it should match",
                         rule->expected  ? rule->expected
                         : rule->pattern ? rule->pattern
                                         : "text");
    if (entry->nested)
        finding_hint(
            validator->record, finding,
            "YAML reads brackets and braces as a list or a mapping; put the value in quotes");
    validator->record->header_wrong |= rule->severity == GK_ERROR;
    validator->unplayable |= fatal && rule->severity == GK_ERROR;
}

/* Puts the date in standard form, and tells whether its pattern should still be tried. */
static bool standardise_date(struct validator *validator, struct entry *entry, bool *wrong)
{
    struct date date;
    char text[DATE_SIZE];
    const enum date_kind kind = date_parse(entry->value, validator->month_first, &date);
    *wrong = kind == DATE_WRONG;
    if (kind == DATE_AMBIGUOUS)
        finding_hint(validator->record,
                     record_report(validator->record, CODE_AMBIGUOUS_DATE, entry->value_span,
                                   "'%.*s' could be day first or month first, and is kept as typed",
                                   QUOTED_STRING(entry->value)),
                     "write it as year-month-day, such as %04d-12-31", date.year);
    if (kind != DATE_EXACT)
        return false;
    date_write(&date, text);
    if (!same(text, entry->value))
        entry->value = record_keep(validator->record, text, strlen(text));
    return true;
}

static void check_entry(struct validator *validator, struct entry *entry)
{
    static const struct rule any_text = {.expected = "text", .severity = GK_WARNING};
    gk_record *record = validator->record;
    const enum key key = entry->known;
    if (key == KEY_OTHER || !*entry->value)
        return;
    if (!schema_builtin(&validator->builtin)) {
        record->failed = true;
        return;
    }
    struct rule *rule = validator->builtin->known[key];
    bool wrong = entry->nested, by_pattern = rule->pattern && !wrong;
    if (by_pattern && key == KEY_DATE) {
        by_pattern = standardise_date(validator, entry, &wrong);
    } else if (by_pattern && key == KEY_RESULT) {
        const char *standard =
            result_parse(entry->value, record->game->count != NULL, &record->outcome);
        by_pattern = !(wrong = !standard);
        entry->value = standard ? standard : entry->value;
    }
    if (by_pattern) {
        const enum match match = schema_match_builtin(rule, &validator->matcher, entry->value);
        record->failed |= match == MATCH_NO_MEMORY;
        wrong = match != MATCH_YES;
    }
    /* The game has its own word on these. */
    if (wrong && key != KEY_POSITION && (key != KEY_HANDICAP || !record->game->judges_handicap))
        report_value(validator, entry, rule->pattern ? rule : &any_text, true);
}

static void check_club_rules(struct validator *validator)
{
    gk_record *record = validator->record;
    for (size_t i = 0; i < validator->club->rule_count; i++) {
        const struct rule *rule = &validator->club->rules[i];
        const struct entry *entry = record_find_entry(record, rule->key);
        if (rule->required && (!entry || !*entry->value)) {
            record_report_as(record, CODE_MISSING_KEY, rule->severity,
                             entry ? entry->key_span : (struct span){record->begin, 0},
                             "the header has no %s, which the schema requires", rule->key);
            record->header_wrong |= rule->severity == GK_ERROR;
        } else if (entry && rule->compiled) {
            const enum match match = pattern_match(rule->compiled, &validator->matcher,
                                                   entry->value, strlen(entry->value));
            record->failed |= match == MATCH_NO_MEMORY;
            if (match != MATCH_YES)
                report_value(validator, entry, rule, false);
            if (match == MATCH_GAVE_UP && record->finding_count)
                finding_hint(record, &record->findings[record->finding_count - 1],
                             "the pattern backtracks too much, and stopped at PCRE2's match limit");
        }
    }
}

/* False if the rest of the header cannot be judged. */
static bool choose_game(struct validator *validator)
{
    gk_record *record = validator->record;
    struct entry *entry = record_entry(record, KEY_GAME);
    const struct entry *version = record_entry(record, KEY_GKR);
    uint32_t number;
    if (version && parse_number(version->value, &number) && number > FORMAT_VERSION) {
        validator_bad_header(
            validator, CODE_BAD_VALUE, version->value_span,
            "this record is in gkr version %.*s, and these tools know only version %d",
            QUOTED_STRING(version->value), FORMAT_VERSION);
        return false;
    }
    const struct game *game = entry ? game_find(entry->value) : validator->implied_game;
    if (entry && !game) {
        gk_text_clear(&validator->message);
        game_names(&validator->message);
        record->failed |= validator->message.failed;
        validator_bad_header(validator, CODE_BAD_VALUE, entry->value_span,
                             "the game '%.*s' is not one of %s", QUOTED_STRING(entry->value),
                             text_string(&validator->message));
        return false;
    }
    record->game = game ? game : game_default();
    if (entry)
        entry->value = record->game->name;
    else if (record->game != game_default())
        validator_derive(validator, KEY_GAME, record->game->name, (struct span){record->begin, 0});
    return true;
}

static void start_game(struct validator *validator)
{
    gk_record *record = validator->record;
    const char *values[KEY_OTHER];
    enum key key = KEY_GAME;
    record_values(record, values);
    gk_text_clear(&validator->message);
    const enum code code =
        line_start(&validator->line, record->game, values, &key, &validator->message);
    record->started = code != CODE_MEMORY && code != CODE_BAD_VALUE && code != CODE_BAD_POSITION;
    record->header_wrong |= !record->started;
    if (code == CODE_MEMORY || validator->message.failed)
        record->failed = true;
    else if (code != CODE_NONE)
        record_report_as(record, code, record->started ? code_severity(code) : GK_ERROR,
                         record_entry(record, key)->value_span, "%s",
                         text_string(&validator->message));
}

void validator_start(struct validator *validator)
{
    gk_record *record = validator->record;
    for (size_t i = 0; i < validator->override_count; i++)
        apply_override(validator, &validator->overrides[i]);
    const bool readable = !validator->unplayable;
    if (choose_game(validator)) {
        for (size_t i = 0; i < record->entry_count; i++)
            check_entry(validator, &record->entries[i]);
        if (validator->club && readable)
            check_club_rules(validator);
    } else if (record->known[KEY_DATE]) {
        check_entry(validator, record_entry(record, KEY_DATE)); /* it is the same in any game */
    }
    if (!validator->unplayable && !record->failed)
        start_game(validator);
    validator->dead = !record->started || record->failed;
}
