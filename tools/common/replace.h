/* Replaces a file atomically: through a temporary file beside it, which an interrupt removes. */
#ifndef COMMON_REPLACE_H
#define COMMON_REPLACE_H

#include <stdbool.h>

struct replacement {
    int descriptor;
    char *target;    /* where the symbolic links end */
    char *temporary; /* NULL for a device or a pipe, which is written directly */
    bool existed;
};

/* These give false with errno set, and then leave nothing behind. */
bool replace_begin(struct replacement *replacement, const char *path);
bool replace_commit(struct replacement *replacement);
void replace_cancel(struct replacement *replacement);
/* Whether what has been written so far equals the old file. */
bool replace_is_unchanged(const struct replacement *replacement);
/* Removes every temporary file, for a process that is about to end. */
void replace_abandon_all(void);

#endif
