/* Replaces a file atomically. */
#include "output/replace.h"

#include "common/cli.h"
#include "output/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { MOST_LINKS = 40, BLOCK_SIZE = 1 << 16 };

/* Follows links even to a file that does not exist yet. */
static char *follow_links(const char *path)
{
    char *at = cli_need(strdup(path)), link[PATH_MAX], *next = NULL;
    ssize_t size;
    for (int i = 0; i < MOST_LINKS && (size = readlink(at, link, sizeof link)) > 0;
         i++, at = next) {
        const int folder = *link == '/' ? 0 : (int)(basename(at) - at);
        next = cli_format("%.*s%.*s", folder, at, (int)size, link);
        free(at);
    }
    return at;
}

static bool write_all(int descriptor, const char *data, size_t size)
{
    while (size) {
        const ssize_t written = write(descriptor, data, size);
        if (written < 0 && errno != EINTR)
            return false;
        data += written < 0 ? 0 : written;
        size -= written < 0 ? 0 : (size_t)written;
    }
    return true;
}

/* Copies the first `size` bytes, or as many as there are. */
static bool copy_start(int from, int to, off_t size)
{
    char block[BLOCK_SIZE];
    for (off_t at = 0, got = 1; at < size && got; at += got) {
        got = pread(from, block, size - at < BLOCK_SIZE ? (size_t)(size - at) : BLOCK_SIZE, at);
        if (got < 0 || !write_all(to, block, (size_t)got))
            return false;
    }
    return true;
}

/* Copies the extended attributes. A failure to copy a security label, as of SELinux, is ignored. */
static bool copy_attributes(const char *from, int to)
{
    char names[XATTR_LIST_MAX], value[XATTR_SIZE_MAX];
    const ssize_t size = listxattr(from, names, sizeof names);
    if (size < 0)
        return errno == ENOTSUP;
    fremovexattr(to, "system.posix_acl_access"); /* it may be inherited from the folder */
    for (const char *name = names; name < names + size; name += strlen(name) + 1) {
        const ssize_t got = getxattr(from, name, value, sizeof value);
        if ((got < 0 || fsetxattr(to, name, value, (size_t)got, 0) != 0) &&
            strncmp(name, "security.", strlen("security.")) != 0)
            return false;
    }
    return true;
}

static bool copy_metadata(const char *path, int descriptor)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return false;
    /* Only root may set another owner. If that fails, try to keep at least the group. */
    if (fchown(descriptor, old.st_uid, old.st_gid) != 0 &&
        fchown(descriptor, (uid_t)-1, old.st_gid) != 0)
        old.st_mode &= ~(mode_t)(S_ISUID | S_ISGID);
    return copy_attributes(path, descriptor) &&
           (fchmod(descriptor, old.st_mode & 07777) == 0 || errno == EPERM);
}

static bool create_new_file(struct replacement *replacement)
{
    const bool existed = replacement->existed;
    if (existed && access(replacement->target, W_OK) != 0)
        return false;
    replacement->descriptor =
        temporary_create(replacement->target, existed ? 0600 : 0666, &replacement->temporary);
    return replacement->descriptor >= 0 &&
           (!existed || copy_metadata(replacement->target, replacement->descriptor));
}

static void release_replacement(struct replacement *replacement)
{
    const int error = errno;
    if (replacement->descriptor >= 0)
        close(replacement->descriptor);
    if (replacement->old >= 0)
        close(replacement->old);
    temporary_forget(replacement->temporary);
    free(replacement->target);
    *replacement = (struct replacement){.descriptor = -1, .old = -1};
    errno = error;
}

void replace_cancel(struct replacement *replacement)
{
    const int error = errno;
    if (replacement->temporary)
        unlink(replacement->temporary);
    errno = error;
    release_replacement(replacement);
}

bool replace_begin(struct replacement *replacement, const char *path, bool lazy)
{
    struct stat old;
    *replacement =
        (struct replacement){.descriptor = -1, .old = -1, .existed = stat(path, &old) == 0};
    if (!replacement->existed && errno != ENOENT)
        return false;
    if (replacement->existed &&
        (!S_ISREG(old.st_mode) || !strcmp(path, "/dev/stdout") || !strcmp(path, "/dev/stderr"))) {
        errno = ESPIPE;
        return !lazy &&
               (replacement->descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC)) >= 0;
    }
    replacement->target = follow_links(path);
    const bool begun = lazy ? (replacement->old = open(path, O_RDONLY | O_CLOEXEC)) >= 0
                            : create_new_file(replacement);
    if (!begun)
        replace_cancel(replacement);
    return begun;
}

/* Called once the output differs from the old file. Starts the new file with the bytes that have
 * matched so far. */
static bool diverge(struct replacement *replacement)
{
    if (!create_new_file(replacement) ||
        !copy_start(replacement->old, replacement->descriptor, replacement->matched))
        return false;
    close(replacement->old);
    replacement->old = -1;
    return true;
}

bool replace_write(struct replacement *replacement, const char *data, size_t size)
{
    while (replacement->old >= 0 && size) {
        char block[BLOCK_SIZE];
        const ssize_t got = pread(replacement->old, block, size < BLOCK_SIZE ? size : BLOCK_SIZE,
                                  replacement->matched);
        if (got > 0 && !memcmp(block, data, (size_t)got)) {
            replacement->matched += got;
            data += got;
            size -= (size_t)got;
        } else if (!diverge(replacement)) {
            return false;
        }
    }
    return write_all(replacement->descriptor, data, size);
}

bool replace_is_unchanged(const struct replacement *replacement)
{
    char next;
    return replacement->old >= 0 && pread(replacement->old, &next, 1, replacement->matched) == 0;
}

static bool same_time(struct timespec a, struct timespec b)
{
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

bool replace_is_overtaken(const struct replacement *replacement, const struct stat *seen)
{
    struct stat now;
    if (!replacement->target)
        return false;
    if (stat(replacement->target, &now) != 0)
        return replacement->existed;
    /* Replacing another hard link to the file changes its ctime too, so the ctime is compared only
     * if the number of links is unchanged. */
    return now.st_dev != seen->st_dev || now.st_ino != seen->st_ino ||
           now.st_size != seen->st_size || !same_time(now.st_mtim, seen->st_mtim) ||
           (now.st_nlink == seen->st_nlink && !same_time(now.st_ctim, seen->st_ctim));
}

bool replace_prepare(struct replacement *replacement)
{
    /* The new file must be on the disk before it replaces the old one. */
    return (replacement->old < 0 || diverge(replacement)) &&
           (!replacement->temporary || !replacement->existed ||
            fsync(replacement->descriptor) == 0 || errno == EINVAL);
}

bool replace_commit(struct replacement *replacement)
{
    const bool done =
        close(replacement->descriptor) == 0 &&
        (!replacement->temporary || rename(replacement->temporary, replacement->target) == 0);
    replacement->descriptor = -1;
    (done ? release_replacement : replace_cancel)(replacement);
    return done;
}
