/* A report's options, and its counts. */
#include "report/report.h"

#include "base/chars.h"
#include "settings/option.h"
#include "source/decoder.h"

#include <gounki/report.h>
#include <stdlib.h>

const char *severity_name(gk_severity severity)
{
    return severity == GK_ERROR ? "error" : severity == GK_WARNING ? "warning" : "note";
}

gk_report *gk_report_new(void)
{
    return calloc(1, sizeof(gk_report));
}

void gk_report_free(gk_report *report)
{
    if (report)
        text_release(&report->waiting);
    free(report);
}

static gk_status ignore(gk_report *report, const char *list, gk_text *why)
{
    const char *word;
    for (size_t size; option_next_word(&list, &word, &size);) {
        const enum code code = code_find(word, size);
        if (code == CODE_NONE)
            return text_fail(why, GK_ERROR_ARGUMENT,
                             "there is no code '%.*s'; see gounki-diagnostics(7)", (int)size, word);
        report->ignored[code] = true;
    }
    return GK_OK;
}

gk_status gk_report_set(gk_report *report, const char *option, const char *value, gk_text *why)
{
    static const char *const forms[] = {"text", "json", "github", "sarif", "junit", NULL};
    static const char *const names[] = {"color", "board", "strict", "quiet", "answers", NULL};
    bool *const switches[] = {&report->color, &report->board, &report->strict, &report->quiet,
                              &report->answers};
    const int index = find_word(names, option, strlen(option));
    if (index >= 0)
        return option_switch(value, switches[index], why);
    if (same(option, "ignore"))
        return ignore(report, value, why);
    if (same(option, "to"))
        return option_choice(value, forms, &report->form, why);
    return option_unknown(option, why);
}

gk_status gk_report_add(gk_report *report, const gk_record *record, gk_text *out)
{
    size_t shown_end = record->finding_count;
    while (shown_end && !report_shows(report, &record->findings[shown_end - 1]))
        shown_end--;
    for (size_t i = 0; i < record->finding_count; i++) {
        const struct finding *finding = &record->findings[i];
        report->counts[finding->shown.severity] += !report->ignored[finding->code];
        if (!report_shows(report, finding))
            continue;
        if (report->form == REPORT_TEXT)
            report_text(report, record, finding, out);
        else if (report->form == REPORT_JSON)
            report_json(report, record, finding, i + 1 == shown_end, out);
        else if (report->form == REPORT_GITHUB)
            report_github(record, finding, out);
        else if (report->form == REPORT_SARIF)
            report_sarif(report, record, finding, out);
    }
    if (report->form == REPORT_JUNIT)
        report_junit(report, record);
    else if (report->answers && report->form == REPORT_TEXT)
        text_char(out, '\n');
    else if (report->answers && report->form == REPORT_JSON && !shown_end)
        report_json(report, record, NULL, true, out);
    return report->waiting.failed ? GK_ERROR_MEMORY : text_status(out);
}

gk_status gk_report_add_failure(gk_report *report, const char *file, const char *cause,
                                gk_text *out)
{
    gk_text name = {0};
    text_put_as_utf8(&name, file);
    if (report->form == REPORT_GITHUB)
        report_github_failure(text_string(&name), cause, out);
    else if (report->form == REPORT_SARIF)
        report_sarif_failure(report, text_string(&name), cause);
    else if (report->form == REPORT_JUNIT)
        report_junit_failure(report, text_string(&name), cause);
    report->unread++;
    out->failed |= text_release(&name);
    return report->waiting.failed ? GK_ERROR_MEMORY : text_status(out);
}

gk_status gk_report_finish(gk_report *report, gk_text *out)
{
    if (report->form == REPORT_SARIF)
        report_sarif_finish(report, out);
    else if (report->form == REPORT_JUNIT)
        report_junit_finish(report, out);
    return text_status(out);
}

uint64_t gk_report_count(const gk_report *report, gk_severity severity)
{
    return severity <= GK_ERROR ? report->counts[severity] : 0;
}
