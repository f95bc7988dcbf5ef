/* The diagnostics that a record collects. Lines and columns are worked out only at the end. */
#include "base/chars.h"
#include "record/record.h"

#include <stdlib.h>

struct finding *record_vreport(gk_record *record, enum code code, gk_severity severity,
                               struct span span, const char *format, va_list arguments)
{
    const bool first_error = severity == GK_ERROR && record->errors++ == 0;
    if (record->finding_count > FINDING_LIMIT && !first_error)
        return NULL;
    if (!ARRAY_ROOM(record->findings, record->finding_capacity, record->finding_count + 1)) {
        record->failed = true;
        return NULL;
    }
    const bool too_many = record->finding_count == FINDING_LIMIT && !first_error;
    struct finding *finding = &record->findings[record->finding_count];
    *finding = (struct finding){.code = too_many ? CODE_TOO_MANY : code,
                                .span = span,
                                .order = (uint32_t)record->finding_count++};
    finding->shown.code = code_name(finding->code);
    finding->shown.severity = too_many ? GK_NOTE : severity;
    finding->shown.message = too_many ? "there are more diagnostics for this record than are listed"
                                      : record_keep_format(record, format, arguments);
    return too_many ? NULL : finding;
}

struct finding *record_report(gk_record *record, enum code code, struct span span,
                              const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct finding *finding =
        record_vreport(record, code, code_severity(code), span, format, arguments);
    va_end(arguments);
    return finding;
}

struct finding *record_report_as(gk_record *record, enum code code, gk_severity severity,
                                 struct span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct finding *finding = record_vreport(record, code, severity, span, format, arguments);
    va_end(arguments);
    return finding;
}

void finding_hint(gk_record *record, struct finding *finding, const char *format, ...)
{
    if (!finding)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *const hint = record_keep_format(record, format, arguments);
    va_end(arguments);
    RECORD_ADD(record, finding->shown.hints, finding->shown.hint_count, hint);
}

bool fixes_are_same(const gk_fix *a, const gk_fix *b)
{
    bool is_same = a->edit_count == b->edit_count;
    for (size_t i = 0; is_same && i < a->edit_count; i++)
        is_same = a->edits[i].offset == b->edits[i].offset &&
                  a->edits[i].size == b->edits[i].size && same(a->edits[i].text, b->edits[i].text);
    return is_same;
}

void finding_add_fix(gk_record *record, struct finding *finding, size_t rank, const gk_fix *fix)
{
    /* The places in a workbook are cells, and not text that could be edited. */
    if (!finding || !fix->edit_count || record->typed & TYPED_IN_WORKBOOK)
        return;
    gk_diagnostic *shown = &finding->shown;
    for (size_t i = 0; i < shown->fix_count; i++)
        if (fixes_are_same(&shown->fixes[i], fix))
            return;
    gk_fix *fixes = arena_take(&record->strings, (shown->fix_count + 1) * sizeof *fixes);
    gk_edit *edits = arena_take(&record->strings, fix->edit_count * sizeof *edits);
    if (!fixes || !edits) {
        record->failed = true;
        return;
    }
    for (size_t i = 0; i < fix->edit_count; i++) {
        edits[i] = fix->edits[i];
        edits[i].text = record_keep(record, fix->edits[i].text, strlen(fix->edits[i].text));
    }
    rank = rank < shown->fix_count ? rank : shown->fix_count;
    for (size_t i = 0; i < shown->fix_count; i++)
        fixes[i + (i >= rank)] = shown->fixes[i];
    fixes[rank] =
        (gk_fix){record_keep(record, fix->summary, strlen(fix->summary)), edits, fix->edit_count};
    shown->fixes = fixes;
    shown->fix_count++;
}

void record_forget_findings(gk_record *record, size_t from)
{
    while (record->finding_count > from)
        record->errors -= record->findings[--record->finding_count].shown.severity == GK_ERROR;
    if (!from)
        record->errors = 0;
}

void record_forget_stages(gk_record *record, enum stage first)
{
    size_t kept = 0, errors = 0;
    for (size_t i = 0; i < record->finding_count; i++)
        if (record->findings[i].stage < first) {
            errors += record->findings[i].shown.severity == GK_ERROR;
            record->findings[kept++] = record->findings[i];
        }
    record->finding_count = kept;
    if (first < STAGE_WRITING) /* a writer's errors were never counted */
        record->errors = errors;
}

struct finding *record_copy_finding(gk_record *record, const struct finding *finding)
{
    const gk_diagnostic *shown = &finding->shown;
    struct finding *copy = record_report_as(record, finding->code, shown->severity, finding->span,
                                            "%s", shown->message);
    if (!copy)
        return NULL;
    const char *const message = copy->shown.message;
    *copy = *finding;
    copy->shown.message = message;
    copy->shown.hints = NULL;
    copy->shown.fixes = NULL;
    copy->shown.hint_count = copy->shown.fix_count = copy->item = 0;
    for (size_t i = 0; i < shown->hint_count; i++)
        finding_hint(record, copy, "%s", shown->hints[i]);
    if (finding->position)
        copy->position = record_keep(record, finding->position, strlen(finding->position));
    return copy;
}

static int by_place(const void *left, const void *right)
{
    const struct finding *a = left, *b = right;
    if (a->span.at != b->span.at)
        return a->span.at < b->span.at ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* Clips a span to the source. An empty span is widened to the word that starts there. */
static void fit_span(const gk_record *record, struct span *span)
{
    enum { LONGEST_WORD = 60 };
    const uint32_t size = (uint32_t)record->source.size;
    span->at = span->at < size ? span->at : size;
    if (span->size > size - span->at)
        span->size = size - span->at;
    if (span->size)
        return;
    const char *const word = text_string(&record->source) + span->at;
    size_t length = 0;
    while (length <= LONGEST_WORD && (unsigned char)word[length] > ' ')
        length++;
    span->size = (uint32_t)utf8_clip(word, length, LONGEST_WORD);
}

/* The number of the cell that holds this offset, in a row whose cells have tabs between them. */
static uint64_t cell_column(const gk_record *record, size_t offset)
{
    const char *const source = text_string(&record->source);
    uint64_t column = 1;
    for (; offset && source[offset - 1] != '\n'; offset--)
        column += source[offset - 1] == '\t';
    return column;
}

void fix_locate(const gk_record *record, const gk_fix *fix, gk_place place)
{
    /* The library owns the edits. They are const only for its users. */
    for (gk_edit *edit = (gk_edit *)fix->edits; edit < fix->edits + fix->edit_count; edit++) {
        record_place(record, (struct span){(uint32_t)edit->offset, (uint32_t)edit->size}, &place);
        *edit = (gk_edit){edit->offset,   edit->size,       place.line, place.column,
                          place.end_line, place.end_column, edit->text};
    }
}

void record_locate(gk_record *record)
{
    bool in_order = true;
    for (size_t i = 1; i < record->finding_count && in_order; i++)
        in_order = by_place(&record->findings[i - 1], &record->findings[i]) <= 0;
    if (!in_order)
        qsort(record->findings, record->finding_count, sizeof *record->findings, by_place);
    gk_place place = {0};
    for (size_t i = 0; i < record->finding_count; i++) {
        struct finding *finding = &record->findings[i];
        fit_span(record, &finding->span);
        record_place(record, finding->span, &place);
        finding->shown.line = place.line;
        finding->shown.column = place.column;
        finding->shown.end_line = place.end_line;
        finding->shown.end_column = place.end_column;
        if (record->typed & TYPED_IN_WORKBOOK) {
            finding->shown.column = cell_column(record, finding->span.at);
            finding->shown.end_column =
                cell_column(record, finding->span.at + finding->span.size) + 1;
        }
        finding->shown.range = span_range(finding->span);
        for (size_t k = 0; k < finding->shown.fix_count; k++)
            fix_locate(record, &finding->shown.fixes[k], place);
    }
}

const gk_diagnostic *gk_record_diagnostic(const gk_record *record, size_t index)
{
    return index < record->finding_count ? &record->findings[index].shown : NULL;
}
