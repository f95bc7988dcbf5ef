/* libgounki: searching, sorting, merging and cutting the records of an archive.
 * See gounki-archive(3), and gounki.h for the conventions. */
#ifndef GOUNKI_ARCHIVE_H
#define GOUNKI_ARCHIVE_H

#include <gounki/gounki.h>

#ifdef __cplusplus
extern "C" {
#endif

/* GK_OK if this record's board has the size of each position in the filter, and room for each
 * pattern. GK_ERROR_RECORD if not, and GK_END if the record has no board. */
gk_status gk_filter_suits(gk_filter *filter, const gk_record *record, gk_text *why);

#ifdef __cplusplus
}
#endif

#endif
