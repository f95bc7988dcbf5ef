/* Writes records to -o in a format: its opening once a file, and one record only if it holds one.
 */
#ifndef COMMON_RECORDS_H
#define COMMON_RECORDS_H

#include "common/output.h"

struct record_output {
    struct cli *cli;
    struct output *output;
    const char *format; /* or "source", to copy records as they came */
    gk_writer *writer;
    gk_text *text;
    gk_text *only; /* the one record of a format that holds one: it is written last */
    bool begun;
    bool has_heading; /* it is a table, whose rows hold the numbers of their records */
};

void records_open(struct record_output *records, struct cli *cli, const char *format);
/* The same for another output than -o. It may not replace an input. */
void records_open_output(struct record_output *records, struct cli *cli, const char *format,
                         struct output *output);
/* For a tool that passes records on: --to, or as they came if all the inputs allow it, or gkr. */
const char *records_filter_format(struct cli *cli);
/* Whether records_render() gives this record as it came. */
bool records_copies(const struct record_output *records, const gk_record *record);
/* Appends a record for a filter, and tells whether it is there as it was. A wrong one is copied if
 * it came in this format, and else written up to its error with the rest as a comment. */
bool records_render(const struct record_output *records, gk_writer *writer, gk_record *record,
                    gk_text *out);
/* As gk_writer_write(), with the text round a game of SGF. The writer gives the record's format. */
gk_status records_rewrite(gk_writer *writer, gk_record *record, gk_text *out);
/* Says that records_render() gave nothing for a record that belongs in the output. */
void records_miss(struct record_output *records, const gk_record *record);
/* Whether each record must be put on its own, with its final number. */
bool records_go_singly(const struct record_output *records);
/* Whether a record that was just written needs its seam, so that it cannot be put among others. */
bool records_need_seam(const gk_record *record);
/* `seam` is gk_record_seam() of the record in the text, or zeroed for any that need none. */
void records_put(struct record_output *records, const char *text, size_t size, gk_seam seam);
/* `whole` as in output_finish(). */
void records_close(struct record_output *records, bool whole);

#endif
