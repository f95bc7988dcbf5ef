/* Starts, talks to and stops the process of an engine. */
#include "match/child.h"

#include "common/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_BYTES_AN_ANSWER = 16 << 20, QUIT_MS = 500, EXIT_CANNOT_RUN = 127 };

/* Runs the engine's command in the forked child. The kernel kills the child if the referee dies. */
static _Noreturn void become_engine(const char *command, int input, int output)
{
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(EXIT_CANNOT_RUN);
}

struct child *child_start(const char *command, int wake)
{
    /* Whatever an engine leaves running becomes the referee's child, and so can be found. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    const pid_t pid = pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0 ? fork() : -1;
    const int cause = errno;
    if (pid == 0)
        become_engine(command, input[0], output[1]);
    close(input[0]);
    close(output[1]);
    if (pid < 0) {
        close(input[1]);
        close(output[0]);
        errno = cause;
        return NULL;
    }
    fcntl(input[1], F_SETFL, O_NONBLOCK);
    struct child *child = cli_need(calloc(1, sizeof *child));
    child->pid = pid;
    child->to_child = input[1];
    child->output.descriptor = output[0];
    child->output.wake = wake;
    return child;
}

void child_allow(struct child *child, int64_t milliseconds)
{
    child->deadline = clock_ms() + milliseconds;
    child->bytes_read = 0;
}

void child_send(struct child *child, const char *format, ...)
{
    char *command;
    va_list arguments;
    va_start(arguments, format);
    const int size = vasprintf(&command, format, arguments);
    va_end(arguments);
    cli_need(size < 0 ? NULL : command);
    for (ssize_t sent = 0; sent < size && !child->fault;) {
        const ssize_t more = write(child->to_child, command + sent, (size_t)(size - sent));
        if (more >= 0)
            sent += more;
        else if (errno == EAGAIN)
            child->fault =
                wait_until_ready(child->to_child, POLLOUT, child->output.wake, child->deadline);
        else if (errno != EINTR)
            break; /* The engine has gone. child_read() reports that after its last output. */
    }
    free(command);
}

char *child_read(struct child *child)
{
    char *line = NULL;
    if (!child->fault)
        child->fault = line_input_next(&child->output, child->deadline, &line);
    if (child->fault)
        return NULL;
    child->bytes_read += (size_t)(child->output.text + child->output.start - line);
    if (child->bytes_read > MOST_BYTES_AN_ANSWER)
        child->fault = LINE_TOO_LONG;
    return child->fault ? NULL : line;
}

/* This repeats until none is left, since a killed process's children are adopted too. */
void child_kill_orphans(pid_t session)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/self/task/%d/children", (int)getpid());
    for (bool found = true; found;) {
        FILE *const list = fopen(path, "re");
        found = false;
        for (int pid; list && fscanf(list, "%d", &pid) == 1;)
            if ((!session || getsid(pid) == session) && kill(pid, SIGKILL) == 0)
                found |= waitpid(pid, NULL, 0) == pid;
        if (list)
            fclose(list);
    }
}

void child_stop(struct child *child)
{
    if (!child->pid)
        return;
    const enum line_status fault = child->fault;
    child_allow(child, QUIT_MS);
    child_send(child, "quit\n");
    close(child->to_child);
    while (child_read(child))
        continue;
    child->fault = fault;
    close(child->output.descriptor);
    kill(-child->pid, SIGKILL);
    kill(child->pid, SIGKILL); /* in case it has not made its session yet */
    while (waitpid(child->pid, &child->status, 0) < 0 && errno == EINTR)
        continue;
    child_kill_orphans(child->pid);
    child->pid = 0;
}
