/* The bytes of one input: unpacked if it is gzip, converted if it is UTF-16 or its encoding is
 * given, and with every line end as LF. Other bytes pass as they are; see charset_guess(). */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/charset.h"

#include <zlib.h>

/* Bytes that were read ahead. */
struct backlog {
    gk_text bytes;
    size_t at;
};

/* A zeroed struct is closed. */
struct source {
    int descriptor; /* -1 when reading memory */
    const char *memory;
    size_t memory_left;
    struct backlog packed, plain;
    z_stream *gzip;
    bool in_member, drained;
    struct charset charset;
    const char *encoding;
    uint64_t lines;      /* counted only while converting, to place an error */
    uint64_t wrong_line; /* the first that the encoding could not read, or 0 */
    bool after_cr;
    bool ended;
    unsigned flags;   /* gk_input_flag */
    gk_status status; /* a failure also ends the input */
    gk_text fault;
};

/* `encoding` may be NULL, and is borrowed. A failure is left in `status` and `fault`. */
void source_open(struct source *source, int descriptor, const char *memory, size_t size,
                 const char *encoding);
/* Appends about `wanted` bytes, or fewer. There are no more once `ended` is set. */
void source_read(struct source *source, gk_text *out, size_t wanted);
void source_close(struct source *source);

/* Appends a whole small file as UTF-8. */
gk_status source_load(const char *path, gk_text *out, gk_text *why);

#endif
