/* The bytes of one input, which is a file, some memory or a member of a container. Gzip is unpacked
 * on the way. */
#ifndef SOURCE_SOURCE_H
#define SOURCE_SOURCE_H

#include "source/signature.h"

#include <gounki/container.h>
#include <zlib.h>

/* Bytes that were read ahead. Those before `at` have been passed on. */
struct backlog {
    gk_text bytes;
    size_t at;
};

/* A function to call before a read that has to wait for another program. */
struct waiter {
    void (*call)(void *self);
    void *self;
};

/* A zeroed struct is closed. */
struct source {
    int descriptor;       /* -1 when reading memory or a member */
    bool is_live;         /* the input is a pipe or the like */
    struct waiter waiter; /* its `call` may be NULL */
    const char *memory;
    size_t memory_left;
    gk_member member;             /* zeroed unless the input is a member */
    struct backlog packed, plain; /* read ahead before and after gzip is unpacked */
    z_stream *gzip;
    enum container_kind container;
    bool is_started;     /* the first bytes have been examined */
    bool in_gzip_stream; /* a gzip file may hold several streams, and one of them has begun */
    bool drained;        /* the descriptor or the member has no more to give */
    bool ended;          /* source_read() has no more to give */
    gk_status status;    /* a failure ends the input, after the bytes that came before it */
    gk_text fault;       /* the cause of that failure */
};

/* source_open(), source_open_live() and source_open_member() read the first bytes into `plain`. A
 * failure is left in `status` and `fault`, and sets `ended` if there is nothing to read. They fail
 * on a container, such as a zip archive. */
void source_open(struct source *source, int descriptor, const char *memory, size_t size);
/* Opens an input that may arrive slowly, such as a pipe. It waits only for the first line. */
void source_open_live(struct source *source, int descriptor, struct waiter waiter);
void source_open_member(struct source *source, const gk_member *member);
/* The same as source_open_member(), except that a container is no failure, and can be read. */
void source_open_any(struct source *source, const gk_member *member);
/* The bytes that opening has taken from the input, as they were before gzip was unpacked. */
const gk_text *source_first_bytes(const struct source *source);
/* Whether a live input still has nothing to read after this many milliseconds. */
bool source_stalls(const struct source *source, int patience);
/* Gives up to `size` bytes, and tells how many. At the end that is 0, and `ended` is set. */
size_t source_take(struct source *source, char *to, size_t size);
/* Works as source_take() does, but appends the bytes to a text. */
void source_read(struct source *source, gk_text *out, size_t wanted);
void source_close(struct source *source);

/* Appends a whole small file as UTF-8. */
gk_status source_load(const char *path, gk_text *out, gk_text *why);

#endif
