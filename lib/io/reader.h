/* The inside of a gk_reader. */
#ifndef IO_READER_H
#define IO_READER_H

#include "import/import.h"
#include "io/window.h"

/* A record is parsed again whenever more input comes. To limit that work, the reader waits on a
 * pipe for longer the more text it already has, at this rate. */
enum { BYTES_A_MILLISECOND = 50000 };

struct gk_reader {
    struct reading reading;
    struct importer importer;
    struct input_hints hints;
    char *encoding;
    struct waiter waiter;

    struct window window;
    gk_text name;
    uint64_t count; /* of the records read */
    bool open, gave_any;
    bool in_oversize;    /* the rest of a record past the limit comes next */
    bool has_open_error; /* the next record's text may decide how a wrong one was read */
};

static inline bool reader_lacks_memory(const gk_reader *reader)
{
    return reader->reading.scratch.failed || reader->reading.row.failed ||
           reader->reading.row.pending.failed || reader->importer.words.failed;
}

/* ---- live.c ---- */

/* Whether the record that was read up to `end` is finished, though the input has stalled. */
bool live_record_is_finished(const struct reading *reading, const char *end);
/* Whether a stalled input has sent enough to tell its format, which is so once a record is whole.
 */
bool live_format_is_settled(const gk_reader *reader);

#endif
