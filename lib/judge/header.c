/* Judges a record's header, and starts its game. */
#include "base/chars.h"
#include "header/date.h"
#include "judge/judge.h"

enum { FORMAT_VERSION = 1 };

static void report_value(struct judge *judge, const struct entry *entry, const struct rule *rule)
{
    struct finding *finding =
        judge_report(judge, CODE_BAD_VALUE, rule->severity, entry->value_span,
                     "'%.*s' does not fit the key %s: %s %s", QUOTED_STRING(entry->value),
                     entry->key, rule->expected ? "expected" : "it should match",
                     rule->expected  ? rule->expected
                     : rule->pattern ? rule->pattern
                                     : "text");
    if (entry->nested)
        finding_hint(
            judge->record, finding,
            "YAML reads brackets and braces as a list or a mapping; put the value in quotes");
}

/* Puts the date in standard form, which always fits its pattern. False if the value is no date. */
static bool standardise_date(struct judge *judge, struct entry *entry)
{
    struct date date;
    char text[DATE_SIZE];
    const enum date_kind kind =
        date_parse(entry->value, judge->record->typed & TYPED_MONTH_FIRST, &date);
    if (kind == DATE_AMBIGUOUS)
        finding_hint(judge->record,
                     judge_report(judge, CODE_AMBIGUOUS_DATE, GK_WARNING, entry->value_span,
                                  "'%.*s' could be day first or month first, and is kept as typed",
                                  QUOTED_STRING(entry->value)),
                     "write it as year-month-day, such as %04d-12-31", date.year);
    if (kind != DATE_EXACT)
        return kind != DATE_WRONG;
    date_write(&date, text);
    if (!same(text, entry->value))
        entry->value = record_keep(judge->record, text, strlen(text));
    return true;
}

/* Checks a value and puts it in standard form. False if a wrong value prevents all play. */
static bool check_entry(struct judge *judge, struct entry *entry)
{
    static const struct rule any_text = {.expected = "text", .severity = GK_WARNING};
    gk_record *record = judge->record;
    const enum key key = entry->known;
    if (key == KEY_OTHER || !*entry->value)
        return true;
    if (!schema_builtin(&judge->builtin)) {
        record->failed = true;
        return false;
    }
    struct rule *rule = judge->builtin->known[key];
    bool wrong = entry->nested, by_pattern = rule->pattern && !wrong;
    if (by_pattern && key == KEY_DATE) {
        wrong = !standardise_date(judge, entry);
        by_pattern = false;
    } else if (by_pattern && key == KEY_RESULT) {
        const char *standard =
            result_parse(entry->value, record->game->count != NULL, &record->outcome);
        by_pattern = !(wrong = !standard);
        entry->value = standard ? standard : entry->value;
    }
    if (by_pattern) {
        const enum match match = schema_match_builtin(rule, &judge->matcher, entry->value);
        record->failed |= match == MATCH_NO_MEMORY;
        wrong = match != MATCH_YES;
    }
    /* The game checks a position, and perhaps a handicap, when it starts. */
    if (!wrong || key == KEY_POSITION || (key == KEY_HANDICAP && record->game->judges_handicap))
        return true;
    report_value(judge, entry, rule->pattern ? rule : &any_text);
    return rule->severity != GK_ERROR;
}

static void check_club_rules(struct judge *judge)
{
    gk_record *record = judge->record;
    for (size_t i = 0; i < judge->club->rule_count; i++) {
        const struct rule *rule = &judge->club->rules[i];
        const struct entry *entry = record_find_entry(record, rule->key);
        if (rule->required && (!entry || !*entry->value)) {
            judge_report(judge, CODE_MISSING_KEY, rule->severity,
                         entry ? entry->key_span : (struct span){record->begin, 0},
                         "the header has no %s, which the schema requires", rule->key);
        } else if (entry && rule->compiled) {
            const enum match match =
                pattern_match(rule->compiled, &judge->matcher, entry->value, strlen(entry->value));
            record->failed |= match == MATCH_NO_MEMORY;
            if (match != MATCH_YES)
                report_value(judge, entry, rule);
            if (match == MATCH_GAVE_UP && record->finding_count)
                finding_hint(record, &record->findings[record->finding_count - 1],
                             "the pattern backtracks too much, and stopped at PCRE2's match limit");
        }
    }
}

/* False if the rest of the header cannot be judged. */
static bool choose_game(struct judge *judge)
{
    gk_record *record = judge->record;
    struct entry *entry = record_entry(record, KEY_GAME);
    const struct entry *version = record_entry(record, KEY_GKR);
    uint32_t number;
    if (version && parse_number(version->value, &number) && number > FORMAT_VERSION) {
        judge_report(judge, CODE_BAD_VALUE, GK_ERROR, version->value_span,
                     "this record is in gkr version %.*s, and these tools know only version %d",
                     QUOTED_STRING(version->value), FORMAT_VERSION);
        return false;
    }
    const struct game *game = entry ? game_find(entry->value) : game_default();
    if (entry && !game) {
        gk_text_clear(&judge->message);
        game_names(&judge->message);
        record->failed |= judge->message.failed;
        judge_report(judge, CODE_BAD_VALUE, GK_ERROR, entry->value_span,
                     "the game '%.*s' is not one of %s", QUOTED_STRING(entry->value),
                     text_string(&judge->message));
        return false;
    }
    record->game = game;
    if (entry)
        entry->value = game->name;
    return true;
}

static void start_game(struct judge *judge)
{
    gk_record *record = judge->record;
    const char *values[KEY_OTHER];
    enum key key = KEY_GAME;
    record_values(record, values);
    gk_text_clear(&judge->message);
    const enum code code = line_start(&judge->line, record->game, values, &key, &judge->message);
    record->started = code != CODE_MEMORY && code != CODE_BAD_VALUE && code != CODE_BAD_POSITION;
    if (code == CODE_MEMORY || judge->message.failed)
        record->failed = true;
    else if (code != CODE_NONE)
        judge_report(judge, code, record->started ? code_severity(code) : GK_ERROR,
                     record_entry(record, key)->value_span, "%s", text_string(&judge->message));
}

void judge_header(struct judge *judge)
{
    gk_record *record = judge->record;
    const bool readable = record->damage != DAMAGE_HEADER, has_game = choose_game(judge);
    bool playable = readable && has_game;
    if (has_game) {
        for (size_t i = 0; i < record->entry_count; i++)
            playable &= check_entry(judge, &record->entries[i]);
        if (judge->club && readable)
            check_club_rules(judge);
    } else if (record->known[KEY_DATE]) {
        check_entry(judge, record_entry(record, KEY_DATE)); /* a date needs no game to be judged */
    }
    if (playable && !record->failed)
        start_game(judge);
    judge->progress = (struct progress){.stopped = !record->started || record->failed};
}
