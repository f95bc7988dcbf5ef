/* Writes records to the file of -o, or to standard output. It puts the format's heading at the
 * start of each file, and refuses a second record in a format that holds only one. */
#ifndef OUTPUT_RECORDS_H
#define OUTPUT_RECORDS_H

#include "output/output.h"

struct record_output {
    struct cli *cli;
    struct output *output;
    const char *format; /* or "source", to copy records as they came */
    gk_writer *writer;
    gk_text *text;
    gk_text *only;    /* if the format holds one record, that record, which is written on closing */
    bool begun;       /* the format's heading has been written */
    bool has_heading; /* the format is a table, in which each row has the number of its record */
};

void records_open(struct record_output *records, struct cli *cli, const char *format);
/* Like records_open(), but for an output other than -o. It is never allowed to replace an input. */
void records_open_output(struct record_output *records, struct cli *cli, const char *format,
                         struct output *output);
/* The format for a tool that passes records on. It is "source" if all the inputs have one format
 * whose records can be joined, and no other is asked for. Otherwise it is the one asked for, or
 * gkr.
 */
const char *records_filter_format(struct cli *cli);
/* Whether records_render() copies the source text of this record. */
bool records_copies(const struct record_output *records, const gk_record *record);
/* Appends a record for a tool that passes records on, and tells whether the record was written
 * whole. A record with an error is copied if it came in the output's format. Otherwise it is
 * written up to its error, with the rest as a comment. Any thread may call this. */
bool records_render_with(const struct record_output *records, gk_writer *writer, gk_record *record,
                         gk_text *out);
/* Does the same with the output's own writer, and leaves just that text in cli->text. Once a record
 * has not been written whole, the output replaces no input. */
bool records_render(struct record_output *records, gk_record *record);
/* As gk_writer_write(), but it also copies the text that stood before and after a game of SGF. The
 * writer must be set to the record's own format. */
gk_status records_rewrite(gk_writer *writer, gk_record *record, gk_text *out);
/* Reports a record that belongs in the output, and that records_render() could not write. */
void records_miss(struct record_output *records, const gk_record *record);
/* Whether each record needs its own call of records_put(), made once its number is final. */
bool records_go_singly(const struct record_output *records);
/* Whether a record that was just written needs its own call of records_put(), because text may have
 * to be added between it and its neighbours. gk_record_seam() describes that text. */
bool records_need_seam(const gk_record *record);
/* Writes the text of one record with its gk_record_seam(), or of several with a zeroed seam. */
void records_put(struct record_output *records, const char *text, size_t size, gk_seam seam);
/* Like records_put(), but takes a gk_text and empties it. */
void records_put_text(struct record_output *records, gk_text *text, gk_seam seam);
void records_close(struct record_output *records);

#endif
