/* An engine as a child process, with a time limit on everything that is sent to it or read. */
#ifndef MATCH_CHILD_H
#define MATCH_CHILD_H

#include "common/line_input.h"

#include <sys/types.h>

struct child {
    pid_t pid; /* it leads a session of its own; 0 once it has been stopped */
    int to_child;
    /* LINE_READ, which is 0, until something goes wrong. After that, nothing more is sent or read.
     * LINE_WOKEN means that the match is being stopped, and the engine is not to blame. */
    enum line_status fault;
    int64_t deadline;
    size_t bytes_read; /* since the deadline was set */
    int status;        /* as waitpid() gives it, once it has been stopped */
    struct line_input output;
};

/* Runs a shell command. Every wait ends as soon as the descriptor `wake` is readable. Gives NULL,
 * with errno set, if the system cannot start a process. */
struct child *child_start(const char *command, int wake);
/* Sets the deadline for all further sending and reading to this many milliseconds from now. */
void child_allow(struct child *child, int64_t milliseconds);
/* Sends a command, which must end with a line feed. */
__attribute__((format(printf, 2, 3))) void child_send(struct child *child, const char *format, ...);
/* Gives the next line, or NULL after a fault. The line is valid until the next call. */
char *child_read(struct child *child);
/* Asks the engine to quit, and soon after kills its whole session. The caller then frees
 * `child`. */
void child_stop(struct child *child);
/* Kills what the engines have left running in one session or, if `session` is 0, in any. Give 0
 * only once every child is stopped. */
void child_kill_orphans(pid_t session);

#endif
