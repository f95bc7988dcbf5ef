/* Printing the diagnostics of records, for people and for programs. */
#ifndef GOUNKI_REPORT_H
#define GOUNKI_REPORT_H

#include <gounki/gounki.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gk_report gk_report;

gk_report *gk_report_new(void);
void gk_report_free(gk_report *report);
/* The options are `to` (text, json, github, sarif or junit), `ignore` (codes, with commas between),
 * and the switches `color`, `board`, `strict`, `quiet` and `answers`. gounki-check(1) describes
 * them. `answers` gives the output that is described there for --line-buffered. */
gk_status gk_report_set(gk_report *report, const char *option, const char *value, gk_text *why);
/* Appends the diagnostics of a record. If `to` is junit, they are held until gk_report_finish(). */
gk_status gk_report_add(gk_report *report, const gk_record *record, gk_text *out);
/* Adds to the report that an input could not be read, so that the report does not look clean. If
 * `to` is github, this appends an annotation at once. For sarif and junit, the failure is held
 * until gk_report_finish(). The forms text and json have only diagnostics, so with them the caller
 * must report the failure itself. */
gk_status gk_report_add_failure(gk_report *report, const char *file, const char *cause,
                                gk_text *out);
/* Appends what was held, and whatever closes the report. */
gk_status gk_report_finish(gk_report *report, gk_text *out);
/* Gives how many diagnostics of this severity were added. Ignored codes and inputs that could not
 * be read do not count. */
uint64_t gk_report_count(const gk_report *report, gk_severity severity);

#ifdef __cplusplus
}
#endif

#endif
