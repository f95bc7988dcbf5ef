/* The bytes of one input, unpacked if it is gzip. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/text.h"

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
    bool ended;
    gk_status status; /* a failure ends the input, after the bytes that came before it */
    gk_text fault;
};

/* A failure is left in `status` and `fault`, and sets `ended` if there is nothing to read. The
 * first bytes are then in `plain`. */
void source_open(struct source *source, int descriptor, const char *memory, size_t size);
/* Appends about `wanted` bytes, or fewer. There are no more once `ended` is set. */
void source_read(struct source *source, gk_text *out, size_t wanted);
void source_close(struct source *source);

/* Appends a whole small file as UTF-8. */
gk_status source_load(const char *path, gk_text *out, gk_text *why);

#endif
