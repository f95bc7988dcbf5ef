/* Writing records in any format, and the list of formats. */
#ifndef GOUNKI_WRITER_H
#define GOUNKI_WRITER_H

#include <gounki/record.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A writer turns records into text. */
typedef struct gk_writer gk_writer;

gk_writer *gk_writer_new(void);
void gk_writer_free(gk_writer *writer);
/* The options are:
 *
 *   to      A format. There are two more values: "same" tidies each record in the format that it
 *           was read from, and "source" copies its text, even if the record is wrong.
 *   width   The length of the longest line, or 0 for no limit.
 *   layout  One of wrap, lines and columns, as in gounki-fmt(1).
 *   strip   What to leave out: any of comments, variations and glyphs, with commas between.
 *   bom     With "yes", a file starts with a byte order mark.
 *   part    With "yes", the text may be only some lines of a game, so "same" adds no `*` after
 *           moves that have no result.
 *   in-order  With "yes", every record of an input is written, in order. "same" then copies a
 *           wrong record, and with a note those records below it that decide where it ends. */
gk_status gk_writer_set(gk_writer *writer, const char *option, const char *value, gk_text *why);
/* Sets the spelling of moves. It is not copied, and must outlive the writer. */
void gk_writer_use(gk_writer *writer, const gk_spelling *spelling);
/* Appends what a file holds before its first record, such as CSV's column names. */
gk_status gk_writer_begin(gk_writer *writer, gk_text *out);
/* Appends one record to `out`, and gives the record a `lossy` warning for each kind of thing that
 * the format dropped. If the record has an error or the format cannot hold its game, the status is
 * GK_ERROR_RECORD and nothing is appended. The diagnostics that a write adds last until the record
 * is next written, and gk_record_errors() does not count them. */
gk_status gk_writer_write(gk_writer *writer, gk_record *record, gk_text *out);

/* Describes how the text of a record begins and ends, such as whether its moves end with a result.
 * gk_writer_join() needs this to keep two records apart in one file. A program may store the
 * struct, but only the library reads its fields. A zeroed struct describes a text of any number of
 * records that needs nothing to keep it apart from the texts before and after it. */
typedef struct {
    uint32_t flags, comments, header, moves;
} gk_seam;

/* Describes the text that gk_writer_write() last appended for this record. If the record has not
 * been written, it describes the text that gk_record_source() gives. */
gk_seam gk_record_seam(const gk_record *record);
/* Appends the text of a record to the file that gk_writer_begin() began. If the text would be read
 * as a part of the previous record, this first appends what keeps the two apart, such as a closing
 * `*`. Set `neighbour` if the record came right after the previous one in the same input; nothing
 * is then put between them. */
gk_status gk_writer_join(gk_writer *writer, gk_seam seam, bool neighbour, const char *text,
                         size_t size, gk_text *out);

typedef enum {
    GK_FORMAT_READ = 1,
    GK_FORMAT_WRITE = 2,
    GK_FORMAT_MANY = 4, /* a file may hold several records */
    GK_FORMAT_TIDY = 8, /* a record in this format can be tidied, with `to` set to "same" */
    GK_FORMAT_JOIN = 16 /* the texts of records from several files can be joined in one file */
} gk_format_flag;

const char *gk_format_name(size_t index);        /* every format in turn, then NULL */
unsigned gk_format_flags(const char *format);    /* 0 for an unknown format */
const char *gk_format_of_path(const char *path); /* by extension, or NULL */

#ifdef __cplusplus
}
#endif

#endif
