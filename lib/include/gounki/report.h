/* More of what libgounki prints. See gounki-report(3). */
#ifndef GOUNKI_REPORT_H
#define GOUNKI_REPORT_H

#include <gounki/gounki.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Enters an input that could not be read, so that a github, sarif or junit report is not clean. */
gk_status gk_report_add_failure(gk_report *report, const char *file, const char *cause,
                                gk_text *out);

/* As gk_board_show_ply(), for the position at an item of any variation, or at GK_START. */
gk_status gk_board_show_item(gk_board *board, size_t item, const char *to, unsigned flags,
                             gk_text *out);

#ifdef __cplusplus
}
#endif

#endif
