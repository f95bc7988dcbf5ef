/* The diagnostics that a record collects. Lines and columns are worked out only at the end. */
#include "base/chars.h"
#include "record/record.h"

#include <stdlib.h>

static const char *keep_format(gk_record *record, const char *format, va_list arguments)
    PRINTF_LIKE(2, 0);

static const char *keep_format(gk_record *record, const char *format, va_list arguments)
{
    gk_text text = {0};
    text_vformat(&text, format, arguments);
    const char *kept = record_keep_text(record, &text);
    text_release(&text);
    return kept;
}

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
                                      : keep_format(record, format, arguments);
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
    gk_diagnostic *shown = &finding->shown;
    const char **hints = arena_take(&record->strings, (shown->hint_count + 1) * sizeof *hints);
    if (!hints) {
        record->failed = true;
        return;
    }
    for (size_t i = 0; i < shown->hint_count; i++)
        hints[i] = shown->hints[i];
    va_list arguments;
    va_start(arguments, format);
    hints[shown->hint_count++] = keep_format(record, format, arguments);
    va_end(arguments);
    shown->hints = hints;
}

void record_forget_findings(gk_record *record, size_t from)
{
    while (record->finding_count > from)
        record->errors -= record->findings[--record->finding_count].shown.severity == GK_ERROR;
    if (!from)
        record->errors = 0;
}

static int by_place(const void *left, const void *right)
{
    const struct finding *a = left, *b = right;
    if (a->span.at != b->span.at)
        return a->span.at < b->span.at ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

void record_locate(gk_record *record)
{
    if (!record->finding_count)
        return;
    qsort(record->findings, record->finding_count, sizeof *record->findings, by_place);
    const char *const source = text_string(&record->source);
    const uint32_t size = (uint32_t)record->source.size;
    uint64_t line = record->line, column = record->column;
    size_t at = 0;
    for (size_t i = 0; i < record->finding_count; i++) {
        struct finding *finding = &record->findings[i];
        if (finding->span.at > size)
            finding->span.at = size;
        if (finding->span.size > size - finding->span.at)
            finding->span.size = size - finding->span.at;
        for (; at < finding->span.at; at++) {
            line += source[at] == '\n';
            column = source[at] == '\n' ? 0 : column + ((source[at] & 0xC0) != 0x80);
        }
        finding->shown.line = line;
        finding->shown.column = column + 1;
    }
}

const gk_diagnostic *gk_record_diagnostic(const gk_record *record, size_t index)
{
    return index < record->finding_count ? &record->findings[index].shown : NULL;
}
