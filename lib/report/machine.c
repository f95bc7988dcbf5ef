/* Diagnostics for programs to read: JSON lines, GitHub's annotations, SARIF 2.1.0 and JUnit. */
#include "base/chars.h"
#include "base/escape.h"
#include "report/report.h"

#include <inttypes.h>

static void put_count(gk_text *out, const char *key, uint64_t number)
{
    text_format(out, number ? ",\"%s\":%" PRIu64 : ",\"%s\":null", key, number);
}

void report_json(const gk_record *record, const struct finding *finding, gk_text *out)
{
    const gk_diagnostic *shown = &finding->shown;
    text_put(out, "{\"file\":");
    escape_json(out, gk_record_file(record));
    put_count(out, "record", record->number);
    put_count(out, "line", shown->line);
    put_count(out, "column", shown->column);
    put_count(out, "ply", shown->ply);
    text_format(out,
                ",\"severity\":\"%s\",\"code\":\"%s\",\"message\":", severity_name(shown->severity),
                shown->code);
    escape_json(out, shown->message);
    text_put(out, ",\"hints\":[");
    for (size_t i = 0; i < shown->hint_count; i++) {
        text_put(out, i ? "," : "");
        escape_json(out, shown->hints[i]);
    }
    text_char(out, ']');
    if (finding->position)
        text_format(out, ",\"position\":\"%s\"", finding->position);
    text_put(out, "}\n");
}

/* The message with its hints, a line each, and control characters made visible. */
static void put_whole_message(const gk_diagnostic *shown, gk_text *out)
{
    escape_line(out, shown->message, strlen(shown->message));
    for (size_t i = 0; i < shown->hint_count; i++) {
        text_char(out, '\n');
        escape_line(out, shown->hints[i], strlen(shown->hints[i]));
    }
}

/* Percent-encodes control characters and those in `special`; with NULL, all that a URI must. */
static void put_encoded(gk_text *out, const char *text, const char *special)
{
    for (; *text; text++)
        if (special ? is_one_of(*text, special) || (unsigned char)*text < ' '
                    : !is_alnum(*text) && !is_one_of(*text, "/-._~"))
            text_format(out, "%%%02X", (unsigned char)*text);
        else
            text_char(out, *text);
}

void report_github(const gk_record *record, const struct finding *finding, gk_text *out)
{
    const gk_diagnostic *shown = &finding->shown;
    gk_text message = {0};
    put_whole_message(shown, &message);
    text_format(
        out, "::%s file=", shown->severity == GK_NOTE ? "notice" : severity_name(shown->severity));
    put_encoded(out, gk_record_file(record), "%:,");
    text_format(out, ",line=%" PRIu64 ",col=%" PRIu64 ",title=%s::", shown->line, shown->column,
                shown->code);
    put_encoded(out, text_string(&message), "%");
    text_char(out, '\n');
    out->failed |= message.failed;
    text_release(&message);
}

static void begin_sarif(gk_text *out)
{
    text_put(out,
             "{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\",\"version\":\"2.1.0\","
             "\"runs\":[{\"columnKind\":\"unicodeCodePoints\",\"results\":[");
}

void report_sarif(gk_report *report, const gk_record *record, const struct finding *finding,
                  gk_text *out)
{
    const gk_diagnostic *shown = &finding->shown;
    gk_text message = {0};
    put_whole_message(shown, &message);
    if (report->written++)
        text_char(out, ',');
    else
        begin_sarif(out);
    report->used[finding->code] = true;
    text_format(out, "\n{\"ruleId\":\"%s\",\"level\":\"%s\",\"message\":{\"text\":", shown->code,
                severity_name(shown->severity));
    escape_json(out, text_string(&message));
    text_put(out, "},\"locations\":[{\"physicalLocation\":{\"artifactLocation\":{\"uri\":\"");
    put_encoded(out, gk_record_file(record), NULL);
    text_format(out, "\"},\"region\":{\"startLine\":%" PRIu64 ",\"startColumn\":%" PRIu64 "}}}]}",
                shown->line, shown->column);
    out->failed |= message.failed;
    text_release(&message);
}

void report_sarif_finish(const gk_report *report, gk_text *out)
{
    if (!report->written)
        begin_sarif(out);
    text_put(out, "\n],\"tool\":{\"driver\":{\"name\":\"gounki-check\",\"version\":\"" GK_VERSION
                  "\",\"rules\":[");
    const char *separator = "";
    for (int code = CODE_NONE + 1; code < CODE_COUNT; code++)
        if (report->used[code]) {
            const char *const name = code_name((enum code)code);
            text_format(out, "%s\n{\"id\":\"%s\",\"shortDescription\":{\"text\":", separator, name);
            escape_json(out, gk_code_explain(name));
            text_put(out, "}}");
            separator = ",";
        }
    text_put(out, "]}}}]}\n");
}

void report_junit(gk_report *report, const gk_record *record)
{
    const gk_report plain = {.board = report->board};
    const struct finding *failure = NULL;
    gk_text details = {0}, *out = &report->cases_text;
    for (size_t i = 0; i < record->finding_count; i++) {
        const struct finding *finding = &record->findings[i];
        if (!report_shows(report, finding))
            continue;
        report_text(&plain, record, finding, &details);
        if (finding->shown.severity >= (report->strict ? GK_WARNING : GK_ERROR) &&
            (!failure || finding->shown.severity > failure->shown.severity))
            failure = finding;
    }
    report->cases++;
    report->failures += failure != NULL;
    text_put(out, "<testcase classname=\"");
    escape_xml(out, gk_record_file(record));
    text_format(out, "\" name=\"record %" PRIu64 "\">", record->number);
    if (failure) {
        text_format(out, "<failure type=\"%s\" message=\"", failure->shown.code);
        escape_xml(out, failure->shown.message);
        text_put(out, "\">");
    }
    text_put(out, !failure && details.size ? "<system-out>" : "");
    escape_xml(out, text_string(&details));
    text_put(out, failure ? "</failure>" : details.size ? "</system-out>" : "");
    text_put(out, "</testcase>\n");
    out->failed |= details.failed;
    text_release(&details);
}

void report_junit_finish(const gk_report *report, gk_text *out)
{
    text_put(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    for (int inner = 0; inner < 2; inner++)
        text_format(out,
                    "<testsuite%s name=\"gounki-check\" tests=\"%" PRIu64 "\" failures=\"%" PRIu64
                    "\" errors=\"0\">\n",
                    inner ? "" : "s", report->cases, report->failures);
    text_join(out, &report->cases_text);
    text_put(out, "</testsuite>\n</testsuites>\n");
}
