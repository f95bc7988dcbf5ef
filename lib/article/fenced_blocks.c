/* The front matter, and the fenced blocks that hold a record, games from a file, or a table. */
#include "article/article.h"

#include "base/chars.h"
#include "base/escape.h"
#include "settings/option.h"

#include <stdlib.h>

/* ---- The front matter ---- */

static void take_front(gk_article *article, const struct block_options *settings)
{
    const gk_setting *game = options_find(settings, "game");
    if (game)
        article_check_setting(article, game,
                              gk_article_set(article, "game", game->value, &article->why));
    article->front = *settings;
    article_add_settings(article, GK_PART_FRONT, settings);
}

static bool is_rule(const char *line, const char *rule)
{
    if (!starts_with(line, rule))
        return false;
    line = skip_spaces(line + strlen(rule));
    return !*line || *line == '\n';
}

uint32_t blocks_front(gk_article *article)
{
    const char *const source = article->report->source.data;
    const char *const end = source + article->report->source.size;
    const char *const first = next_line(skip_blanks(source), end), *line = first;
    /* A "---" with a blank line under it is a horizontal rule, not front matter. */
    if (!is_rule(skip_blanks(source), "---") || *skip_spaces(first) == '\n')
        return 0;
    while (line < end && !is_rule(line, "---") && !is_rule(line, "..."))
        line = next_line(line, end);
    if (line == end) {
        article_fault(article, CODE_BAD_ARTICLE, (size_t)(skip_blanks(source) - source),
                      "this front matter is never closed by a line '---'");
        return 0;
    }
    struct excerpt yaml = {0};
    excerpt_add(&yaml, first, (size_t)(line - first), (uint32_t)(first - source), true);
    if (text_seal(&yaml.text))
        options_read(article, &yaml, FOR_FRONT, take_front);
    article->report->failed |= yaml.text.failed;
    excerpt_release(&yaml);
    return (uint32_t)(next_line(line, end) - source);
}

/* ---- Records in the article itself ---- */

static void prove(gk_article *article, gk_record *record)
{
    if (!article->proves || (!gk_record_claim(record) && !gk_record_meta(record, "stipulation")))
        return;
    if (!article->solver)
        article->solver = gk_solver_new();
    article->report->failed |=
        !article->solver ||
        gk_solver_prove(article->solver, record, article->proof) == GK_ERROR_MEMORY;
}

/* Copies a record's fix to the article, unless an edit would cross the block's indentation or quote
 * marks. */
static void adopt_fix(gk_article *article, const struct excerpt *body, size_t start,
                      struct finding *finding, const gk_fix *fix)
{
    gk_edit *edits = malloc(fix->edit_count * sizeof *edits);
    article->report->failed |= !edits;
    if (edits && excerpt_move_edits(body, start, fix, edits))
        finding_add_fix(article->report, finding, SIZE_MAX,
                        &(gk_fix){fix->summary, edits, fix->edit_count});
    free(edits);
}

/* Copies a record's diagnostics to their places in the article. Gives where its text ends. */
static size_t adopt_findings(gk_article *article, const struct excerpt *body, size_t from,
                             gk_record *record)
{
    const char *const text = text_string(&body->text);
    const char *const found = memmem(text + from, body->text.size - from,
                                     text_string(&record->source), record->source.size);
    const size_t start = found ? (size_t)(found - text) : from;
    article->report->failed |= gk_record_find_fixes(record) != GK_OK;
    for (size_t i = 0; i < record->finding_count; i++) {
        struct finding finding = record->findings[i];
        const size_t at = start + finding.span.at;
        finding.span = excerpt_span(body, at, at + finding.span.size);
        finding.order = (uint32_t)article->report->finding_count;
        if (!gk_record_number(record))
            finding.shown.severity = GK_ERROR;
        struct finding *copy = record_copy_finding(article->report, &finding);
        for (size_t k = 0; found && k < finding.shown.fix_count; k++)
            adopt_fix(article, body, start, copy, &finding.shown.fixes[k]);
    }
    return found ? start + record->source.size : from;
}

static void read_records(gk_article *article, const struct excerpt *body, uint32_t place)
{
    /* A new reader takes longer to load its tables than to read a game. */
    if (!article->block_reader)
        article->block_reader = article_reader(article, NULL);
    gk_reader *reader =
        article->shared.count ? article_reader(article, &article->shared) : article->block_reader;
    gk_status status = reader ? gk_reader_open_memory(reader, text_string(&body->text),
                                                      body->text.size, "", &article->why)
                              : GK_END;
    size_t read = 0;
    while (status == GK_OK) {
        gk_record *record = gk_record_new();
        status = record ? gk_reader_next(reader, record, &article->why) : GK_ERROR_MEMORY;
        if (status != GK_OK)
            gk_record_free(record);
        if (status != GK_OK || !article_keep_record(article, record, false))
            break;
        if (article->proof == GK_ERROR)
            prove(article, record);
        article->has_games = true;
        const struct placed_record placed = {record, body, (size_t)record->offset};
        if (article->visitor.game && !article->visitor.game(article->visitor.self, &placed))
            article->visitor.game = NULL;
        read = adopt_findings(article, body, read, record);
        article_add(article, GK_PART_GAME, place)->record = record;
    }
    article_check(article, status == GK_END ? GK_OK : status, CODE_BAD_ARTICLE, place, "gounki");
    if (reader != article->block_reader)
        gk_reader_free(reader);
}

/* ---- Games and tables from files ---- */

static void take_game(gk_article *article, const struct block_options *settings, gk_record *record,
                      void *context)
{
    size_t *count = context;
    if (article->proof == GK_ERROR || options_find(settings, "puzzles") ||
        options_find(&article->front, "puzzles"))
        prove(article, record);
    gk_part *part = article_add_settings(article, GK_PART_GAME, settings);
    part->record = record;
    part->number = ++*count;
}

static void take_book(gk_article *article, const struct block_options *settings)
{
    files_records(article, settings, take_game, &(size_t){0});
}

/* A tournament, and the records that were offered to it. */
struct counted_games {
    gk_tournament *tournament;
    const gk_record **records;
    size_t count;
};

static void count_game(gk_article *article, const struct block_options *settings, gk_record *record,
                       void *context)
{
    struct counted_games *games = context;
    RECORD_ADD(article->report, games->records, games->count, record);
    const gk_status status = gk_tournament_add(games->tournament, record, &article->why);
    article->report->failed |= status == GK_ERROR_MEMORY;
    if (status == GK_ERROR_RECORD)
        record_report_as(article->report, CODE_BAD_ARTICLE, GK_WARNING,
                         (struct span){settings->place, 0}, "game %llu is not in the table: %s",
                         (unsigned long long)gk_record_number(record), text_string(&article->why));
    gk_text_clear(&article->why);
}

/* Reports the errors that show only once all the games have been counted. */
static void report_last_errors(gk_article *article, gk_tournament *tournament, uint32_t place)
{
    gk_status status = GK_ERROR_RECORD;
    for (size_t next = 0; status == GK_ERROR_RECORD;) {
        status = gk_tournament_next_error(tournament, &next, &article->why);
        article_check(article, status, CODE_BAD_ARTICLE, place, "gounki-stats");
    }
}

static void add_table(gk_article *article, const struct counted_games *games, gk_table_kind kind,
                      uint32_t place)
{
    gk_table *table = NULL;
    if (!article_check(article, gk_table_new(games->tournament, kind, &table, &article->why),
                       CODE_LIMIT, place, "gounki-stats"))
        return;
    gk_part *part = article_add(article, GK_PART_STATS, place);
    part->table = table;
    part->records = games->records;
    part->record_count = games->count;
    if (part == &article->spare)
        gk_table_free(table);
}

/* A table is asked for as "table: standings", or as the switch "standings: yes". */
static void take_stats(gk_article *article, const struct block_options *settings)
{
    static const char *const kinds[] = {[GK_TABLE_CROSS] = "crosstable",
                                        [GK_TABLE_STANDINGS] = "standings",
                                        [GK_TABLE_PLAYERS] = "players",
                                        NULL};
    struct counted_games games = {.tournament = gk_tournament_new()};
    if (!games.tournament) {
        article->report->failed = true;
        return;
    }
    unsigned wanted = 0; /* the bit 1 << kind for each table */
    for (size_t i = 0; i < settings->count; i++) {
        const gk_setting *setting = &settings->list[i];
        const int named = find_word(kinds, setting->name, strlen(setting->name));
        unsigned kind = (unsigned)named;
        if (same(setting->name, "table")
                ? article_check_setting(article, setting,
                                        option_choice(setting->value, kinds, &kind, &article->why))
                : named >= 0 && options_switch(article, settings, setting->name))
            wanted |= 1U << kind;
    }
    wanted = wanted ? wanted : 1U << GK_TABLE_CROSS;
    /* An index counts no points, so its games need not be those of one tournament. */
    if (wanted == 1U << GK_TABLE_PLAYERS)
        gk_tournament_set(games.tournament, "every-record", "yes", NULL);
    files_records(article, settings, count_game, &games);
    report_last_errors(article, games.tournament, settings->place);
    for (gk_table_kind kind = GK_TABLE_CROSS; kind <= GK_TABLE_PLAYERS; kind++)
        if (wanted >> kind & 1)
            add_table(article, &games, kind, settings->place);
    gk_tournament_free(games.tournament);
}

/* ---- The fence, and the options that Quarto and pandoc write beside it ---- */

/* Gives the block's language, which is the first word after the fence or one of the classes in
 * braces there. If none of them starts with "gounki", it gives NULL. */
static const char *read_fence(gk_article *article, const struct excerpt *info,
                              struct block_options *attributes)
{
    const char *const text = info->text.data;
    const size_t word = strcspn(text, " \t{"), brace = (size_t)(skip_spaces(text + word) - text);
    const bool whole = attributes_read(article, info, brace, true, attributes) > brace;
    if (options_find(attributes, "format"))
        extension_add(article, (struct span){attributes->place, 0}, "text for one output format",
                      GK_ERROR);
    if (text[brace] == '{' && !whole && starts_with_word(text + strspn(text, "{. "), "gounki") &&
        !starts_with(text, "{{"))
        article_fault(article, CODE_BAD_ARTICLE, attributes->place,
                      "these attributes cannot be read; write them as {.gounki-diagram #id "
                      "name=\"value\"}");
    if (starts_with_word(text, "gounki"))
        return record_keep(article->report, text, word);
    for (size_t i = 0; !word && i < attributes->count; i++)
        if (same(attributes->list[i].name, "class") &&
            starts_with_word(attributes->list[i].value, "gounki"))
            return attributes->list[i].value;
    return NULL;
}

/* Appends attributes as lines of YAML. Of the classes, only .wide is an option. */
static void add_attributes(const struct block_options *attributes, struct excerpt *yaml)
{
    gk_text line = {0};
    for (size_t i = 0; i < attributes->count; i++) {
        const gk_setting *attribute = &attributes->list[i];
        gk_text_clear(&line);
        if (!same(attribute->name, "class")) {
            text_format(&line, "%s: ", attribute->name);
            escape_json(&line, attribute->value);
        } else if (same(attribute->value, "wide")) {
            text_put(&line, "wide: yes");
        }
        text_char(&line, '\n');
        excerpt_add(yaml, line.data, line.size, (uint32_t)attribute->place, false);
    }
    yaml->text.failed |= text_release(&line);
}

/* Keeps the options that a block shares. A board's label has a colon, as in "d4:A". Any other
 * `label` is Quarto's name for an id. */
static void keep_shared(gk_article *article, const struct block_options *settings)
{
    for (size_t i = 0; i < settings->count; i++)
        if (same(settings->list[i].name, "label") && !strchr(settings->list[i].value, ':'))
            settings->list[i].name = "id";
    article->shared = *settings;
}

/* Reads the attributes, and the lines such as "#| label: x" that open the body, as the options that
 * the whole block shares. Copies the other lines of the body to `rest`. */
static void read_shared(gk_article *article, const struct block_options *attributes,
                        const struct excerpt *body, enum option_set set, struct excerpt *rest)
{
    const char *const text = body->text.data, *const end = text + body->text.size, *line = text;
    struct excerpt yaml = {0};
    add_attributes(attributes, &yaml);
    for (; starts_with(line, "#|"); line = next_line(line, end))
        excerpt_copy(&yaml, body, (size_t)(line - text) + strlen("#|") + (line[2] == ' '),
                     (size_t)(next_line(line, end) - text));
    rest->end = body->end;
    excerpt_copy(rest, body, (size_t)(line - text), body->text.size);
    article->report->failed |= !text_seal(&yaml.text) || !text_seal(&rest->text);
    if (!article->report->failed && *skip_blanks(yaml.text.data))
        options_read(article, &yaml, set, keep_shared);
    excerpt_release(&yaml);
}

bool blocks_read(gk_article *article, const struct excerpt *info, const struct excerpt *body)
{
    static const char *const languages[] = {"gounki", "gounki-diagram", "gounki-book",
                                            "gounki-stats", NULL};
    static const enum option_set sets[] = {FOR_RECORD, FOR_DIAGRAM, FOR_BOOK, FOR_STATS};
    struct block_options attributes;
    const char *language = read_fence(article, info, &attributes);
    const uint32_t place = excerpt_span(info, 0, 0).at;
    if (!language)
        return false;
    article->has_own_syntax = true;
    const int kind = find_word(languages, language, strlen(language));
    if (kind < 0) {
        article_fault(article, CODE_BAD_ARTICLE, place,
                      "there is no block '%.*s'; there are gounki, gounki-diagram, gounki-book and "
                      "gounki-stats",
                      QUOTED_STRING(language));
        return true;
    }
    struct excerpt rest = {0};
    read_shared(article, &attributes, body, sets[kind], &rest);
    if (sets[kind] == FOR_RECORD) {
        read_records(article, &rest, place);
    } else if (sets[kind] == FOR_DIAGRAM) {
        article_add(article, GK_PART_ROW, place);
        options_read(article, &rest, FOR_DIAGRAM, diagram_read);
        article_add(article, GK_PART_END, place)->number = GK_PART_ROW;
    } else {
        options_read(article, &rest, sets[kind], sets[kind] == FOR_BOOK ? take_book : take_stats);
    }
    article->shared = (struct block_options){0};
    excerpt_release(&rest);
    return true;
}
