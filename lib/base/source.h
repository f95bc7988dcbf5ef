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

/* Whom to tell before a read that must wait for another program. */
struct waiter {
    void (*call)(void *self);
    void *self;
};

/* A zeroed struct is closed. */
struct source {
    int descriptor;       /* -1 when reading memory */
    struct waiter waiter; /* its `call` is NULL unless the input is a pipe or the like */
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
/* The same for an input that may come slowly, of which a first line is then enough. */
void source_open_live(struct source *source, int descriptor, struct waiter waiter);
/* Whether a live input still has nothing to read after this many milliseconds. */
bool source_stalls(const struct source *source, int patience);
/* Appends about `wanted` bytes, or fewer. There are no more once `ended` is set. */
void source_read(struct source *source, gk_text *out, size_t wanted);
void source_close(struct source *source);

/* Appends a whole small file as UTF-8. */
gk_status source_load(const char *path, gk_text *out, gk_text *why);

#endif
