/* Diagnostics for programs to read: JSON lines, GitHub's annotations, SARIF 2.1.0 and JUnit. */
#include "base/chars.h"
#include "base/escape.h"
#include "report/report.h"

#include <gounki/json.h>
#include <inttypes.h>

static void put_json_fix(const gk_fix *fix, gk_text *out)
{
    gk_json_format(out, "{'summary': %s, 'edits': [", fix->summary);
    for (const gk_edit *edit = fix->edits; edit < fix->edits + fix->edit_count; edit++)
        gk_json_format(out,
                       "{'line': %" PRIu64 ", 'column': %" PRIu64 ", 'end_line': %" PRIu64
                       ", 'end_column': %" PRIu64 ", 'text': %s}",
                       edit->line, edit->column, edit->end_line, edit->end_column, edit->text);
    gk_json_format(out, "]}");
}

static void put_json_finding(const struct finding *finding, gk_text *out)
{
    const gk_diagnostic *shown = &finding->shown;
    gk_json_ordinal(out, "line", shown->line);
    gk_json_ordinal(out, "column", shown->column);
    gk_json_ordinal(out, "end_line", shown->end_line);
    gk_json_ordinal(out, "end_column", shown->end_column);
    gk_json_ordinal(out, "ply", shown->ply);
    gk_json_format(out, "'severity': %s, 'code': %s, 'message': %s, 'hints': [",
                   severity_name(shown->severity), shown->code, shown->message);
    for (size_t i = 0; i < shown->hint_count; i++)
        gk_json_string(out, NULL, shown->hints[i]);
    gk_json_close(out, ']');
    if (finding->position)
        gk_json_string(out, "position", finding->position);
    gk_json_open(out, "fixes", '[');
    for (size_t i = 0; i < shown->fix_count; i++)
        put_json_fix(&shown->fixes[i], out);
    gk_json_close(out, ']');
}

void report_json(const gk_report *report, const gk_record *record, const struct finding *finding,
                 bool is_last, gk_text *out)
{
    gk_json_format(out, "{'file': %s", gk_record_file(record));
    gk_json_ordinal(out, "record", record->number);
    if (finding)
        put_json_finding(finding, out);
    else
        gk_json_string(out, "code", NULL);
    if (report->answers)
        gk_json_bool(out, "last", is_last);
    gk_json_end_line(out);
}

/* Appends the message and each hint on a line of its own, with control characters made visible. */
static void put_whole_message(const gk_diagnostic *shown, gk_text *out)
{
    escape_line(out, shown->message, strlen(shown->message));
    for (size_t i = 0; i < shown->hint_count; i++) {
        text_char(out, '\n');
        escape_line(out, shown->hints[i], strlen(shown->hints[i]));
    }
}

/* Appends a path as a URI. */
static void put_uri(gk_text *out, const char *text)
{
    text_put(out, *text == '/' ? "file://" : "");
    for (; *text; text++)
        if (!is_alnum(*text) && !is_one_of(*text, "/-._~"))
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
    escape_percent(out, gk_record_file(record), "%:,");
    text_format(out,
                ",line=%" PRIu64 ",col=%" PRIu64 ",endLine=%" PRIu64 ",endColumn=%" PRIu64
                ",title=%s::",
                shown->line, shown->column, shown->end_line, shown->end_column, shown->code);
    escape_percent(out, text_string(&message), "%");
    text_char(out, '\n');
    out->failed |= text_release(&message);
}

void report_github_failure(const char *file, const char *cause, gk_text *out)
{
    text_put(out, "::error file=");
    escape_percent(out, file, "%:,");
    text_put(out, ",title=unreadable::");
    escape_percent(out, cause, "%");
    text_char(out, '\n');
}

/* In the messages of SARIF a brace starts a placeholder and a bracket a link, unless escaped. */
static void put_sarif_message(gk_text *out, const char *key, const char *text)
{
    gk_text escaped = {0};
    const bool has_link = strstr(text, "](") != NULL;
    for (; *text; text++) {
        if (is_one_of(*text, "{}"))
            text_char(&escaped, *text);
        else if (has_link && is_one_of(*text, "[]"))
            text_char(&escaped, '\\');
        text_char(&escaped, *text);
    }
    gk_json_open(out, key, '{');
    gk_json_text(out, "text", &escaped);
    gk_json_close(out, '}');
    text_release(&escaped);
}

static void put_sarif_region(gk_text *out, gk_place place)
{
    gk_json_format(out,
                   "{'startLine': %" PRIu64 ", 'startColumn': %" PRIu64 ", 'endLine': %" PRIu64
                   ", 'endColumn': %" PRIu64 "}",
                   place.line, place.column, place.end_line, place.end_column);
}

static void put_sarif_fix(gk_text *out, const gk_fix *fix, const char *uri)
{
    gk_json_open(out, NULL, '{');
    put_sarif_message(out, "description", fix->summary);
    gk_json_format(out, "'artifactChanges': [{'artifactLocation': {'uri': %s}, 'replacements': [",
                   uri);
    for (const gk_edit *edit = fix->edits; edit < fix->edits + fix->edit_count; edit++) {
        gk_json_format(out, "{'deletedRegion':");
        put_sarif_region(out,
                         (gk_place){edit->line, edit->column, edit->end_line, edit->end_column, 0});
        gk_json_format(out, "'insertedContent': {'text': %s}}", edit->text);
    }
    gk_json_format(out, "]}]}");
}

/* Writes a result or a notification on a line of its own. `shown` is NULL for a notification. */
static void put_sarif_entry(gk_text *out, const gk_diagnostic *shown, const char *file,
                            const char *message)
{
    gk_text uri = {0};
    put_uri(&uri, file);
    gk_json_format(out, "\n{");
    if (shown)
        gk_json_string(out, "ruleId", shown->code);
    gk_json_string(out, "level", severity_name(shown ? shown->severity : GK_ERROR));
    put_sarif_message(out, "message", message);
    gk_json_format(out, "'locations': [{'physicalLocation': {'artifactLocation': {'uri': %s}",
                   text_string(&uri));
    if (shown) {
        gk_json_format(out, "'region':");
        put_sarif_region(
            out, (gk_place){shown->line, shown->column, shown->end_line, shown->end_column, 0});
    }
    gk_json_format(out, "}}]");
    if (shown && shown->fix_count) {
        gk_json_open(out, "fixes", '[');
        for (size_t i = 0; i < shown->fix_count; i++)
            put_sarif_fix(out, &shown->fixes[i], text_string(&uri));
        gk_json_close(out, ']');
    }
    gk_json_close(out, '}');
    out->failed |= text_release(&uri);
}

void report_sarif_failure(gk_report *report, const char *file, const char *cause)
{
    put_sarif_entry(&report->waiting, NULL, file, cause);
}

static void begin_sarif(gk_text *out)
{
    gk_json_format(out,
                   "{'$schema': 'https://json.schemastore.org/sarif-2.1.0.json', "
                   "'version': '2.1.0', 'runs': [{'columnKind': 'unicodeCodePoints', 'results': [");
}

void report_sarif(gk_report *report, const gk_record *record, const struct finding *finding,
                  gk_text *out)
{
    gk_text message = {0};
    put_whole_message(&finding->shown, &message);
    if (report->written++)
        text_char(out, ',');
    else
        begin_sarif(out);
    report->used[finding->code] = true;
    put_sarif_entry(out, &finding->shown, gk_record_file(record), text_string(&message));
    out->failed |= text_release(&message);
}

static void put_sarif_rule(gk_text *out, enum code code)
{
    const char *const name = code_name(code), *const meaning = gk_code_explain(name);
    const char *const stop = strstr(meaning, ". ");
    gk_text text = {0};
    gk_json_format(out, "\n{'id': %s", name);
    text_add(&text, meaning, stop ? (size_t)(stop + 1 - meaning) : strlen(meaning));
    put_sarif_message(out, "shortDescription", text_string(&text));
    put_sarif_message(out, "fullDescription", meaning);
    text_cut(&text, 0);
    text_format(&text, "%s See gounki-diagnostics(7).", meaning);
    put_sarif_message(out, "help", text_string(&text));
    gk_json_format(out, "'defaultConfiguration': {'level': %s}}",
                   severity_name(code_severity(code)));
    out->failed |= text_release(&text);
}

void report_sarif_finish(const gk_report *report, gk_text *out)
{
    if (!report->written)
        begin_sarif(out);
    text_put(out, "\n]");
    gk_json_raw(out, "invocations", "[{");
    gk_json_bool(out, "executionSuccessful", !report->unread);
    gk_json_open(out, "toolExecutionNotifications", '[');
    text_join(out, &report->waiting);
    gk_json_format(out,
                   "]}], 'tool': {'driver': {'name': 'gounki-check', 'version': %s, 'rules': [",
                   gk_version());
    for (int code = CODE_NONE + 1; code < CODE_COUNT; code++)
        if (report->used[code])
            put_sarif_rule(out, (enum code)code);
    text_put(out, "]}}}]}\n");
}

void report_junit_failure(gk_report *report, const char *file, const char *cause)
{
    gk_text *out = &report->waiting;
    report->cases++;
    text_put(out, "<testcase classname=\"");
    escape_xml(out, file);
    text_put(out, "\" name=\"reading\"><error type=\"unreadable\" message=\"");
    escape_xml(out, cause);
    text_put(out, "\"/></testcase>\n");
}

void report_junit(gk_report *report, const gk_record *record)
{
    const gk_report plain = {.board = report->board};
    const struct finding *failure = NULL;
    gk_text details = {0}, *out = &report->waiting;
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
    out->failed |= text_release(&details);
}

void report_junit_finish(const gk_report *report, gk_text *out)
{
    text_put(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    for (int inner = 0; inner < 2; inner++)
        text_format(out,
                    "<testsuite%s name=\"gounki-check\" tests=\"%" PRIu64 "\" failures=\"%" PRIu64
                    "\" errors=\"%" PRIu64 "\">\n",
                    inner ? "" : "s", report->cases, report->failures, report->unread);
    text_join(out, &report->waiting);
    text_put(out, "</testsuite>\n</testsuites>\n");
}
