/* The inside of a gk_report. Each form of report has its own functions. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "record/record.h"
#include <gounki/report.h>

enum report_form { REPORT_TEXT, REPORT_JSON, REPORT_GITHUB, REPORT_SARIF, REPORT_JUNIT };

struct gk_report {
    enum report_form form;
    bool color, board, strict, quiet, answers;
    bool ignored[CODE_COUNT], used[CODE_COUNT];
    uint64_t counts[GK_ERROR + 1];
    uint64_t written, cases, failures, unread;
    gk_text waiting; /* JUnit's cases or SARIF's notifications, which are written at the end */
};

static inline bool report_shows(const gk_report *report, const struct finding *finding)
{
    return !report->ignored[finding->code] &&
           (!report->quiet || finding->shown.severity == GK_ERROR);
}

const char *severity_name(gk_severity severity);

/* for_people.c */
void report_text(const gk_report *report, const gk_record *record, const struct finding *finding,
                 gk_text *out);

/* for_programs.c */
/* Writes a finding as a line of JSON. If `finding` is NULL, the line has only the file, the
 * record's number and a null code. */
void report_json(const gk_report *report, const gk_record *record, const struct finding *finding,
                 bool is_last, gk_text *out);
void report_github(const gk_record *record, const struct finding *finding, gk_text *out);
void report_github_failure(const char *file, const char *cause, gk_text *out);
void report_sarif_failure(gk_report *report, const char *file, const char *cause);
void report_junit_failure(gk_report *report, const char *file, const char *cause);
void report_sarif(gk_report *report, const gk_record *record, const struct finding *finding,
                  gk_text *out);
void report_sarif_finish(const gk_report *report, gk_text *out);
void report_junit(gk_report *report, const gk_record *record);
void report_junit_finish(const gk_report *report, gk_text *out);

#endif
