/* gk_article: its options, its source, and what all the steps of reading it share. */
#include "article/article.h"

#include "base/chars.h"
#include "io/reader.h"
#include "settings/option.h"

#include <stdlib.h>

gk_article *gk_article_new(void)
{
    gk_article *article = calloc(1, sizeof *article);
    if (article &&
        (!(article->report = gk_record_new()) || !(article->builder = gk_builder_new()))) {
        gk_article_free(article);
        return NULL;
    }
    return article;
}

void gk_article_free(gk_article *article)
{
    if (!article)
        return;
    prose_game_release(&article->prose);
    for (size_t i = 0; i < article->record_count; i++)
        gk_record_free(article->records[i].record);
    for (size_t i = 0; i < article->part_count; i++)
        gk_table_free((gk_table *)article->parts[i].table); /* it is const only for the caller */
    gk_record_free(article->report);
    gk_reader_free(article->block_reader);
    gk_builder_free(article->builder);
    gk_solver_free(article->solver);
    map_release(&article->file_names);
    map_release(&article->ids);
    matcher_release(&article->matcher);
    text_release(&article->scratch);
    text_release(&article->why);
    free(article->parts);
    free(article->extensions);
    free(article);
}

gk_status gk_article_set(gk_article *article, const char *option, const char *value, gk_text *why)
{
    if (same(option, "outside"))
        return option_switch(value, &article->outside, why);
    if (same(option, "prove")) {
        article->proof = same(value, "warn") ? GK_WARNING : GK_ERROR;
        return option_switch(same(value, "warn") ? "yes" : value, &article->proves, why);
    }
    if (!same(option, "game") && !same(option, "encoding"))
        return option_unknown(option, why);
    gk_reader *reader = gk_reader_new();
    const gk_status status = reader ? gk_reader_set(reader, option, value, why) : GK_ERROR_MEMORY;
    gk_reader_free(reader);
    if (status != GK_OK)
        return status;
    const char **kept = same(option, "game") ? &article->game : &article->encoding;
    *kept = *value ? record_keep(article->report, value, strlen(value)) : NULL;
    return article->report->failed ? GK_ERROR_MEMORY : GK_OK;
}

void gk_article_use(gk_article *article, const gk_spelling *spelling, const gk_schema *schema)
{
    article->spelling = spelling;
    article->schema = schema;
}

void gk_article_use_loader(gk_article *article, gk_container_loader *loader, void *self)
{
    article->loader = loader;
    article->loader_self = self;
}

/* ---- What the steps of reading share ---- */

gk_part *article_add(gk_article *article, gk_part_kind kind, uint32_t place)
{
    const bool room = ARRAY_ROOM(article->parts, article->part_capacity, article->part_count + 1);
    gk_part *part = room ? &article->parts[article->part_count++] : &article->spare;
    article->report->failed |= !room;
    *part = (gk_part){.kind = kind, .place = place, .text = "", .item = GK_START};
    return part;
}

gk_part *article_add_settings(gk_article *article, gk_part_kind kind,
                              const struct block_options *settings)
{
    gk_part *part = article_add(article, kind, settings->place);
    part->settings = settings->list;
    part->setting_count = settings->count;
    return part;
}

void article_set_text(gk_article *article, gk_part *part, const char *text, size_t size)
{
    part->text = record_keep(article->report, text, size);
    part->size = article->report->failed ? 0 : size;
}

struct finding *article_fault(gk_article *article, enum code code, size_t place, const char *format,
                              ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct finding *finding = record_vreport(article->report, code, GK_ERROR,
                                             (struct span){(uint32_t)place, 0}, format, arguments);
    va_end(arguments);
    return finding;
}

bool article_check(gk_article *article, gk_status status, enum code code, size_t place,
                   const char *subject)
{
    if (status == GK_ERROR_MEMORY || article->why.failed)
        article->report->failed = true;
    else if (status != GK_OK)
        article_fault(article, code, place, "%.*s: %s", QUOTED_STRING(subject),
                      text_string(&article->why));
    gk_text_clear(&article->why);
    return status == GK_OK;
}

bool article_check_setting(gk_article *article, const gk_setting *setting, gk_status status)
{
    return article_check(article, status, CODE_BAD_ARTICLE, setting->place, setting->name);
}

gk_record *article_keep_record(gk_article *article, gk_record *record, bool foreign)
{
    if (record && ARENA_ADD(&article->report->strings, article->records, article->record_count,
                            {record, !foreign, foreign}))
        return record;
    article->report->failed = true;
    gk_record_free(record);
    return NULL;
}

gk_reader *article_reader(gk_article *article, const struct block_options *settings)
{
    static const char *const names[] = {"game", "from", "encoding"};
    gk_reader *reader = gk_reader_new();
    bool ready =
        reader && (!article->game || gk_reader_set(reader, "game", article->game, NULL) == GK_OK);
    article->report->failed |= !ready;
    for (size_t i = 0; ready && settings && i < COUNT_OF(names); i++) {
        const gk_setting *setting = options_find(settings, names[i]);
        if (setting)
            ready = article_check_setting(
                article, setting, gk_reader_set(reader, names[i], setting->value, &article->why));
    }
    if (!ready) {
        gk_reader_free(reader);
        return NULL;
    }
    gk_reader_use(reader, article->spelling, article->schema);
    return reader;
}

bool article_add_id(gk_article *article, const char *id, bool figure)
{
    const size_t known = article->ids.count;
    const size_t number = map_add(&article->ids, id, strlen(id));
    article->report->failed |= number == MAP_NONE;
    if (number == known)
        article->ids.keys[number].value = figure;
    return number >= known;
}

void article_add_figure_id(gk_article *article, const gk_setting *id)
{
    if (!article_add_id(article, id->value, true))
        article_fault(article, CODE_BAD_ARTICLE, id->place, "the id '%.*s' is taken",
                      QUOTED_STRING(id->value));
}

void excerpt_add(struct excerpt *excerpt, const char *text, size_t size, uint32_t place,
                 bool in_source)
{
    const size_t start = excerpt->text.size;
    excerpt->text.failed |= !ARRAY_ROOM(excerpt->places, excerpt->capacity, start + size);
    if (excerpt->text.failed)
        return;
    text_add(&excerpt->text, text, size);
    for (size_t i = 0; i < size; i++)
        excerpt->places[start + i] = in_source ? place + (uint32_t)i : place;
    excerpt->end = in_source ? place + (uint32_t)size : place;
}

void excerpt_copy(struct excerpt *excerpt, const struct excerpt *from, size_t start, size_t end)
{
    const size_t size = excerpt->text.size;
    if (start == end)
        return;
    excerpt_add(excerpt, from->text.data + start, end - start, from->places[end - 1] + 1, false);
    if (!excerpt->text.failed)
        memcpy(excerpt->places + size, from->places + start, (end - start) * sizeof *from->places);
}

struct span excerpt_span(const struct excerpt *excerpt, size_t start, size_t end)
{
    if (start >= excerpt->text.size)
        return (struct span){excerpt->end, 0};
    const uint32_t at = excerpt->places[start];
    end = end < excerpt->text.size ? end : excerpt->text.size;
    return (struct span){at, end > start ? excerpt->places[end - 1] + 1 - at : 0};
}

bool excerpt_move_edits(const struct excerpt *excerpt, size_t start, const gk_fix *fix,
                        gk_edit *moved)
{
    const bool is_unbroken =
        excerpt_span(excerpt, 0, excerpt->text.size).size == excerpt->text.size;
    for (size_t i = 0; i < fix->edit_count; i++) {
        const gk_edit *edit = &fix->edits[i];
        const size_t at = start + edit->offset;
        const struct span span = excerpt_span(excerpt, at, at + edit->size);
        if (span.size != edit->size || (!is_unbroken && strchr(edit->text, '\n')))
            return false;
        moved[i] = (gk_edit){span.at, span.size, .text = edit->text};
    }
    return true;
}

void excerpt_release(struct excerpt *excerpt)
{
    text_release(&excerpt->text);
    free(excerpt->places);
}

/* ---- Reading ---- */

static gk_status load(gk_article *article, int descriptor, const char *data, size_t size,
                      gk_text *why)
{
    struct window window = {0};
    gk_record *report = article->report;
    source_open(&window.source, descriptor, data, size);
    gk_status status = decoder_open(&window.decoder, article->encoding, &window.source.plain.bytes);
    if (status == GK_OK) {
        decoder_start(&window.decoder, NULL, false, &window.text);
        status = window_fill(&window, RECORD_LIMIT + 1) ? window.source.status : GK_ERROR_MEMORY;
    }
    if (status != GK_OK) {
        text_fail(why, status, "%s", text_string(&window.source.fault));
    } else if (window.text.size > RECORD_LIMIT) {
        article_fault(article, CODE_LIMIT, 0, "the article is larger than 16 MiB");
    } else {
        text_join(&report->source, &window.text);
        window_report_decoding(&window, report);
    }
    window_release(&window);
    return text_seal(&report->source) ? status : GK_ERROR_MEMORY;
}

/* Whether the article's source, read as a game record, has a move in its first record. An illegal
 * move counts too. */
static bool reads_as_record(gk_article *article)
{
    const gk_text *source = &article->report->source;
    gk_reader *reader = article_reader(article, NULL);
    gk_record *record = gk_record_new();
    gk_status status = reader && record
                           ? gk_reader_open_memory(reader, source->data, source->size, "", NULL)
                           : GK_ERROR_MEMORY;
    if (status == GK_OK)
        status = gk_reader_next(reader, record, NULL);
    bool has_move = status == GK_OK && record->plies;
    for (size_t i = 0; status == GK_OK && i < record->finding_count; i++)
        has_move |= record->findings[i].shown.ply && record->findings[i].code != CODE_SYNTAX &&
                    record->findings[i].shown.severity == GK_ERROR;
    article->report->failed |= status == GK_ERROR_MEMORY;
    gk_record_free(record);
    gk_reader_free(reader);
    return has_move;
}

static void check_references(gk_article *article)
{
    const char *checked = NULL;
    for (size_t i = 0; i < article->part_count; i++) {
        const gk_part *part = &article->parts[i];
        if (part->kind > GK_PART_REFERENCE || !part->link || *part->link != '#' ||
            part->link == checked)
            continue;
        checked = part->link;
        const char *id = part->link + 1;
        const size_t number = map_find(&article->ids, id, strlen(id));
        if (number == MAP_NONE)
            article_fault(article, CODE_BAD_ARTICLE, part->place,
                          "no figure or heading has the id '%.*s'", QUOTED_STRING(id));
        else if (part->kind == GK_PART_REFERENCE && !article->ids.keys[number].value)
            article_fault(article, CODE_BAD_ARTICLE, part->place,
                          "'%.*s' is a heading, so a link to it needs words of its own",
                          QUOTED_STRING(id));
    }
}

void article_list_reports(gk_article *article)
{
    article->report_count = 0;
    for (size_t i = 0; i < article->record_count; i++)
        if (article->records[i].foreign && article->records[i].used)
            RECORD_ADD(article->report, article->reports, article->report_count,
                       article->records[i].record);
}

static gk_status read_article(gk_article *article, int descriptor, const char *data, size_t size,
                              const char *path, gk_text *why)
{
    gk_record *report = article->report;
    if (article->was_read)
        return text_fail(why, GK_ERROR_ARGUMENT, "this handle has read an article already");
    article->was_read = true;
    text_put(&report->file, path);
    report->number = report->line = 1;
    const gk_status status = load(article, descriptor, data, size, why);
    if (status != GK_OK || report->file.failed)
        return status != GK_OK ? status : GK_ERROR_MEMORY;
    const bool whole = !report->errors;
    const size_t first_nul = strlen(report->source.data);
    if (first_nul < report->source.size)
        article_fault(article, CODE_BAD_BYTE, first_nul, "this is a NUL byte, which no text holds");
    else
        markdown_read(article, blocks_front(article));
    prose_game_end(article);
    check_references(article);
    article->is_record = whole && !article->has_own_syntax && reads_as_record(article);
    article_list_reports(article);
    record_locate(report);
    report->failed |= article->scratch.failed;
    article->is_whole = !report->failed && !report->errors;
    return report->failed ? GK_ERROR_MEMORY : GK_OK;
}

gk_status gk_article_read(gk_article *article, int descriptor, const char *path, gk_text *why)
{
    return read_article(article, descriptor, NULL, 0, path, why);
}

gk_status gk_article_read_memory(gk_article *article, const void *data, size_t size,
                                 const char *path, gk_text *why)
{
    return read_article(article, -1, data, size, path, why);
}

/* ---- What was read ---- */

bool gk_article_is_record(const gk_article *article)
{
    return article->is_record;
}

size_t gk_article_errors(const gk_article *article)
{
    return article->report->errors;
}

const gk_record *gk_article_report(const gk_article *article, size_t index)
{
    return !index                           ? article->report
           : index <= article->report_count ? article->reports[index - 1]
                                            : NULL;
}

void gk_article_count(const gk_article *article, uint64_t *games, uint64_t *plies)
{
    *games = *plies = 0;
    for (size_t i = 0; i < article->record_count; i++)
        if (article->records[i].used) {
            ++*games;
            *plies += gk_record_plies(article->records[i].record);
        }
}

const char *gk_article_file(const gk_article *article, size_t index)
{
    return index < article->file_count ? article->files[index].path : NULL;
}

const gk_part *gk_article_part(const gk_article *article, size_t index)
{
    return article->is_whole && index < article->part_count ? &article->parts[index] : NULL;
}

gk_status gk_article_flag(gk_article *article, size_t place, gk_severity severity,
                          const char *message)
{
    if (place > article->report->source.size || severity > GK_ERROR)
        return GK_ERROR_ARGUMENT;
    record_report_as(article->report, CODE_BAD_ARTICLE, severity, (struct span){(uint32_t)place, 0},
                     "%s", message);
    record_locate(article->report);
    return article->report->failed ? GK_ERROR_MEMORY : GK_OK;
}
