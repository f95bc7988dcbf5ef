/* An -o such as '{date}-{white}.gkr', which names files by the headers of their records. The files
 * are written one by one, once all records are in. */
#ifndef CONVERT_NAMED_H
#define CONVERT_NAMED_H

#include "output/spool.h"

struct named_output {
    struct cli *cli;
    const char *pattern, *format;
    struct spool *spool;
    gk_text *path;
};

/* Whether the path, which may be NULL, has a {key} in it. */
bool is_named_by_header(const char *path);
void named_open(struct named_output *named, struct cli *cli, const char *format);
/* Keeps `text`, the record in the output's format, for the file that the record's header names. */
void named_put(struct named_output *named, const gk_record *record, const gk_text *text);
void named_close(struct named_output *named);

#endif
