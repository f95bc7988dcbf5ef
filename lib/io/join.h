/* Joins the texts of records into one file, so that each reads back as it was. */
#ifndef IO_JOIN_H
#define IO_JOIN_H

#include "formats/format.h"

enum seam_flag {
    SEAM_LEAD = GK_EDGE_LEAD,           /* a title or comments stand above it */
    SEAM_OPEN = GK_EDGE_OPEN,           /* no result closes it */
    SEAM_OPEN_TAGS = GK_EDGE_OPEN_TAGS, /* and no moves end its tags */
    SEAM_IN_COMMENT = 8,                /* only the next header ends it */
    SEAM_MOVETEXT = 16,                 /* it can hold a title as comments */
    SEAM_TAGS = 32,                     /* its header is tags */
    SEAM_NEEDS_NUMBER = 64              /* nothing but a move number would show where it starts */
};

/* What a file ends in so far. A zeroed struct is at the start of one. */
struct joiner {
    unsigned last; /* enum seam_flag */
    bool has_text, in_line;
};

gk_seam seam_of_source(const gk_record *record);
/* For a text that is closed at its end. Its YAML header runs from `header` to `moves`. */
gk_seam seam_of_start(const gk_record *record, size_t header, size_t moves);
gk_seam seam_once_joined(gk_seam seam);
/* As gk_writer_join(). */
void join_record(struct joiner *joiner, gk_seam seam, bool neighbour, const char *text, size_t size,
                 gk_text *out);

#endif
