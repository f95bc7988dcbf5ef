/* Replaces a file atomically. */
#include "common/replace.h"

#include "common/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_OPEN = 4, MOST_LINKS = 40 };

/* A signal may come on any thread at any time, so the names stand in memory that is never freed. */
static struct {
    char name[PATH_MAX];
    atomic_bool in_use;
} temporaries[MOST_OPEN];

void replace_abandon_all(void)
{
    for (size_t i = 0; i < MOST_OPEN; i++)
        if (temporaries[i].in_use)
            unlink(temporaries[i].name);
}

static void on_signal(int number)
{
    replace_abandon_all();
    raise(
        number); /* the handler has been reset, so this ends the process as the signal would have */
}

static void catch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU, SIGALRM};
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction old;
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(numbers[i], &action, NULL);
    }
}

static int directory_size(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* Follows links even to a file that does not exist yet. */
static char *follow_links(const char *path)
{
    char *at = cli_need(strdup(path)), link[PATH_MAX], *next = NULL;
    ssize_t size;
    for (int i = 0; i < MOST_LINKS && (size = readlink(at, link, sizeof link)) > 0;
         i++, at = next) {
        if (asprintf(&next, "%.*s%.*s", *link == '/' ? 0 : directory_size(at), at, (int)size,
                     link) < 0)
            cli_need(NULL);
        free(at);
    }
    return at;
}

/* The name is on record before the file exists, so there is no moment at which a signal misses it.
 */
static bool create_temporary(struct replacement *replacement)
{
    static unsigned made;
    size_t slot = 0;
    while (slot + 1 < MOST_OPEN && temporaries[slot].in_use)
        slot++;
    char *const name = replacement->temporary = temporaries[slot].name;
    do {
        temporaries[slot].in_use = false;
        if (snprintf(name, PATH_MAX, "%.*s.gounki-%ld-%u.tmp", directory_size(replacement->target),
                     replacement->target, (long)getpid(), made++) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return false;
        }
        temporaries[slot].in_use = true;
        replacement->descriptor =
            open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, replacement->existed ? 0600 : 0666);
    } while (replacement->descriptor < 0 && errno == EEXIST);
    return replacement->descriptor >= 0;
}

static void forget(struct replacement *replacement)
{
    for (size_t i = 0; i < MOST_OPEN; i++)
        if (replacement->temporary == temporaries[i].name)
            temporaries[i].in_use = false;
    free(replacement->target);
    *replacement = (struct replacement){.descriptor = -1};
}

void replace_cancel(struct replacement *replacement)
{
    const int error = errno;
    if (replacement->descriptor >= 0)
        close(replacement->descriptor);
    if (replacement->temporary)
        unlink(replacement->temporary);
    forget(replacement);
    errno = error;
}

bool replace_begin(struct replacement *replacement, const char *path)
{
    struct stat old;
    *replacement = (struct replacement){.descriptor = -1, .existed = stat(path, &old) == 0};
    if (!replacement->existed && errno != ENOENT)
        return false;
    if (replacement->existed &&
        (!S_ISREG(old.st_mode) || !strcmp(path, "/dev/stdout") || !strcmp(path, "/dev/stderr")))
        return (replacement->descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC)) >= 0;
    if (replacement->existed && access(path, W_OK) != 0)
        return false;
    catch_signals();
    replacement->target = follow_links(path);
    bool made = create_temporary(replacement);
    if (made && replacement->existed) {
        /* Only root may give a file away, and the group is worth keeping even so. */
        if (fchown(replacement->descriptor, old.st_uid, old.st_gid) != 0 &&
            fchown(replacement->descriptor, (uid_t)-1, old.st_gid) != 0)
            old.st_mode &= ~(mode_t)(S_ISUID | S_ISGID);
        made = fchmod(replacement->descriptor, old.st_mode & 07777) == 0 || errno == EPERM;
    }
    if (!made)
        replace_cancel(replacement);
    return made;
}

bool replace_is_unchanged(const struct replacement *replacement)
{
    const int old = replacement->temporary ? open(replacement->target, O_RDONLY | O_CLOEXEC) : -1;
    if (old < 0)
        return false;
    char before[1 << 14], after[sizeof before];
    ssize_t size;
    bool same = true;
    for (off_t at = 0; same; at += size) {
        size = pread(old, before, sizeof before, at);
        same = size >= 0 && pread(replacement->descriptor, after, sizeof after, at) == size &&
               !memcmp(before, after, (size_t)size);
        if (!size)
            break;
    }
    close(old);
    return same;
}

bool replace_commit(struct replacement *replacement)
{
    /* An old file is given up only once its successor is on the disk. */
    bool done = !replacement->temporary || !replacement->existed ||
                fsync(replacement->descriptor) == 0 || errno == EINVAL;
    if (done) {
        done = close(replacement->descriptor) == 0;
        replacement->descriptor = -1;
    }
    done = done &&
           (!replacement->temporary || rename(replacement->temporary, replacement->target) == 0);
    (done ? forget : replace_cancel)(replacement);
    return done;
}
