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
    gk_text *only;  /* the one record of a format that holds one: it is written last */
    unsigned edges; /* of the last record that was put */
    bool begun;
};

void records_open(struct record_output *records, struct cli *cli, const char *format);
/* For gounki-grep and gounki-uniq: --to, or as they came if all the inputs allow it, or gkr. */
const char *records_filter_format(struct cli *cli);
/* Appends a record for a filter, and tells whether it is there as it was. A wrong one is copied if
 * it came in this format, and else written up to its error with the rest as a comment.
 * `follows` if another comes before it in the output. */
bool records_render(const struct record_output *records, gk_writer *writer, gk_record *record,
                    bool follows, gk_text *out);
/* Whether each record must be put on its own, with its final number. */
bool records_go_singly(const struct record_output *records);
/* The gk_edge_flag that the record has once it is rendered. */
unsigned records_edges(const struct record_output *records, const gk_record *record);
/* `edges` are those of the last record in the text. */
void records_put(struct record_output *records, const char *text, size_t size, unsigned edges);
/* `whole` as in output_finish(). */
void records_close(struct record_output *records, bool whole);

#endif
