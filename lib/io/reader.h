/* The inside of a gk_reader. */
#ifndef IO_READER_H
#define IO_READER_H

#include "formats/format.h"
#include "io/window.h"

struct gk_reader {
    struct reading reading;
    const struct format *from;
    char *encoding;

    struct window window;
    gk_text name;
    size_t skip;    /* text above the first record */
    uint64_t count; /* of the records read */
    bool open, gave_any;
    bool in_oversize; /* the rest of a record past the limit comes next */
};

/* Reports what the decoder has to say of the record's source, which starts the window. */
void reader_report_decoding(const gk_reader *reader, gk_record *record);

/* The same for any text, of which the record's source starts at `start`. */
void report_remarks(gk_record *record, const struct remark *remarks, size_t count, size_t start,
                    const char *encoding);

#endif
