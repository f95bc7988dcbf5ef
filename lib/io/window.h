/* The stretch of an input that is in memory, as UTF-8, and where it stands in the file. */
#ifndef IO_WINDOW_H
#define IO_WINDOW_H

#include "base/source.h"

/* A zeroed struct is closed. */
struct window {
    struct source source;
    gk_text text;          /* sealed */
    size_t at;             /* all before it has been consumed */
    gk_text held;          /* the end of a line whose encoding cannot be told yet */
    bool guessing;         /* lines that are not UTF-8 are being read as Windows-1252 */
    bool final;            /* the text runs to the end of the input */
    uint64_t line, column; /* of `at`; the column counts from 0 */
};

static inline size_t window_size(const struct window *window)
{
    return window->text.size - window->at;
}

static inline const char *window_start(const struct window *window)
{
    return window->text.data + window->at;
}

static inline const char *window_end(const struct window *window)
{
    return window->text.data + window->text.size;
}

/* Starts anew, keeping the memory. */
void window_reset(struct window *window);
/* Reads until `wanted` bytes are unconsumed, or the input ends. False if memory ran out. */
bool window_fill(struct window *window, size_t wanted);
/* Turns guessing on, also for what has been read. */
bool window_start_guessing(struct window *window);
void window_consume(struct window *window, size_t size);
void window_release(struct window *window);

#endif
