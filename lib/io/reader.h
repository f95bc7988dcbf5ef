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

#endif
