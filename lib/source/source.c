/* The bytes of one input. read_plain() takes them from read_file(), through read_gzip() if they are
 * compressed. */
#include "source/source.h"

#include "base/chars.h"
#include "source/decoder.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SHORTEST_SIGNATURE = 4, PACKED_BLOCK = 1 << 16, SMALL_FILE = 1 << 20 };

static size_t fail(struct source *source, gk_status status, const char *cause)
{
    if (source->status == GK_OK) {
        source->status = status;
        text_put(&source->fault, cause);
    }
    return 0;
}

static void put_errno(gk_text *why, int error)
{
    char buffer[128];
    text_fail(why, GK_OK, "%s", strerror_r(error, buffer, sizeof buffer));
}

static bool would_wait(const struct source *source, int patience)
{
    return source->is_live && !source->drained &&
           poll(&(struct pollfd){source->descriptor, POLLIN, 0}, 1, patience) == 0;
}

static size_t read_member(struct source *source, char *to, size_t size)
{
    if (source->drained)
        return 0;
    const gk_status status = source->member.read(source->member.self, to, &size, &source->fault);
    source->drained = status != GK_OK || !size;
    return status == GK_OK ? size : fail(source, status, "");
}

static size_t read_file(struct source *source, char *to, size_t size)
{
    if (source->member.read)
        return read_member(source, to, size);
    if (source->descriptor < 0) {
        if (size > source->memory_left)
            size = source->memory_left;
        if (size) {
            memcpy(to, source->memory, size);
            source->memory += size;
            source->memory_left -= size;
        }
        return size;
    }
    if (source->waiter.call && would_wait(source, 0))
        source->waiter.call(source->waiter.self);
    while (!source->drained) {
        const ssize_t got = read(source->descriptor, to, size);
        if (got > 0)
            return (size_t)got;
        source->drained = got == 0 || errno != EINTR;
        if (got < 0 && source->drained) {
            put_errno(&source->fault, errno);
            fail(source, GK_ERROR_IO, "");
        }
    }
    return 0;
}

typedef size_t read_function(struct source *source, char *to, size_t size);

static size_t backlog_size(const struct backlog *backlog)
{
    return backlog->bytes.size - backlog->at;
}

/* Adds up to `size` bytes to the backlog, and tells how many came. Until the source has started,
 * the bytes that were passed on are kept too, for source_first_bytes(). */
static size_t backlog_fill(struct source *source, struct backlog *backlog, read_function *from,
                           size_t size)
{
    gk_text *bytes = &backlog->bytes;
    if (!text_reserve(bytes, size))
        return fail(source, GK_ERROR_MEMORY, "");
    if (source->is_started) {
        memmove(bytes->data, bytes->data + backlog->at, backlog_size(backlog));
        bytes->size = backlog_size(backlog);
        backlog->at = 0;
    }
    const size_t got = from(source, bytes->data + bytes->size, size);
    text_commit(bytes, got);
    return got;
}

static size_t backlog_take(struct backlog *backlog, char *to, size_t size)
{
    if (size > backlog_size(backlog))
        size = backlog_size(backlog);
    if (size)
        memcpy(to, backlog->bytes.data + backlog->at, size);
    backlog->at += size;
    return size;
}

static size_t read_gzip(struct source *source, char *to, size_t size)
{
    z_stream *gzip = source->gzip;
    struct backlog *packed = &source->packed;
    gzip->next_out = (Bytef *)to;
    gzip->avail_out = (uInt)size;
    while (gzip->avail_out == size && source->status == GK_OK) {
        const bool more =
            backlog_size(packed) || backlog_fill(source, packed, read_file, PACKED_BLOCK);
        if (!more && !source->in_gzip_stream)
            break;
        if (!source->in_gzip_stream && packed->bytes.data[packed->at] != '\x1F') {
            /* Skip the padding that tapes, mailers and modems add after the gzip data. */
            const char byte = packed->bytes.data[packed->at++];
            if (byte && !is_one_of(byte, " \t\r\n\x1A\xFF"))
                fail(source, GK_ERROR_IO, "other bytes follow the gzip data, and are not read");
            continue;
        }
        gzip->next_in = (Bytef *)packed->bytes.data + packed->at;
        gzip->avail_in = (uInt)backlog_size(packed);
        const int result = inflate(gzip, Z_NO_FLUSH);
        packed->at = packed->bytes.size - gzip->avail_in;
        source->in_gzip_stream = result != Z_STREAM_END;
        if (result == Z_STREAM_END)
            inflateReset(gzip);
        else if (result == Z_MEM_ERROR)
            fail(source, GK_ERROR_MEMORY, "");
        else if (result == Z_BUF_ERROR)
            fail(source, GK_ERROR_IO, "the gzip data is cut short");
        else if (result != Z_OK)
            fail(source, GK_ERROR_IO, "the gzip data is damaged");
    }
    return size - gzip->avail_out;
}

static size_t read_plain(struct source *source, char *to, size_t size)
{
    if (source->gzip)
        return read_gzip(source, to, size);
    const size_t taken = backlog_take(&source->packed, to, size);
    return taken ? taken : read_file(source, to, size);
}

size_t source_take(struct source *source, char *to, size_t size)
{
    size_t got = backlog_take(&source->plain, to, size);
    if (!got && source->status == GK_OK)
        got = read_plain(source, to, size);
    source->ended = !got;
    return got;
}

void source_read(struct source *source, gk_text *out, size_t wanted)
{
    if (text_reserve(out, wanted)) {
        text_commit(out, source_take(source, out->data + out->size, wanted));
    } else {
        fail(source, GK_ERROR_MEMORY, "");
        source->ended = true;
    }
}

bool source_stalls(const struct source *source, int patience)
{
    return !backlog_size(&source->packed) && !backlog_size(&source->plain) &&
           would_wait(source, patience);
}

static void read_signature(struct source *source, struct backlog *backlog, read_function *from)
{
    const gk_text *bytes = &backlog->bytes;
    while (bytes->size < SIGNATURE_SIZE &&
           backlog_fill(source, backlog, from, SIGNATURE_SIZE - bytes->size))
        if (bytes->size >= SHORTEST_SIGNATURE && memchr(bytes->data, '\n', bytes->size) &&
            would_wait(source, 0))
            break;
}

static void open_gzip(struct source *source)
{
    source->gzip = calloc(1, sizeof *source->gzip);
    if (!source->gzip || inflateInit2(source->gzip, MAX_WBITS + 16) != Z_OK)
        fail(source, GK_ERROR_MEMORY, "");
}

static void start(struct source *source)
{
    const bool is_file = source->member.kind == GK_MEMBER_FILE;
    const gk_text *plain = &source->plain.bytes;
    read_signature(source, &source->packed, read_file);
    if (is_file && starts_with(text_string(&source->packed.bytes), "\x1F\x8B"))
        open_gzip(source);
    if (source->status == GK_OK || !source->gzip)
        read_signature(source, &source->plain, read_plain);
    while (is_file && signature_is_undecided(text_string(plain), plain->size) &&
           backlog_fill(source, &source->plain, read_plain, plain->size))
        continue;
    if (is_file)
        source->container = signature_find(text_string(plain), plain->size);
    source->is_started = true;
    source->ended = source->status != GK_OK && !plain->size;
}

static void start_plain_file(struct source *source)
{
    start(source);
    if (source->container == CONTAINER_NONE)
        return;
    if (source->status == GK_OK)
        text_format(&source->fault, "this is %s, which has to be unpacked first",
                    signature_describe(source->container));
    fail(source, GK_ERROR_IO, "");
    source->ended = true;
}

void source_open(struct source *source, int descriptor, const char *memory, size_t size)
{
    *source = (struct source){.descriptor = descriptor, .memory = memory, .memory_left = size};
    start_plain_file(source);
}

void source_open_live(struct source *source, int descriptor, struct waiter waiter)
{
    struct stat file;
    *source = (struct source){.descriptor = descriptor, .waiter = waiter};
    source->is_live = fstat(descriptor, &file) == 0 && !S_ISREG(file.st_mode);
    start_plain_file(source);
}

void source_open_member(struct source *source, const gk_member *member)
{
    *source = (struct source){.descriptor = -1, .member = *member};
    start_plain_file(source);
}

void source_open_any(struct source *source, const gk_member *member)
{
    *source = (struct source){.descriptor = -1, .member = *member};
    start(source);
}

const gk_text *source_first_bytes(const struct source *source)
{
    return source->gzip ? &source->packed.bytes : &source->plain.bytes;
}

void source_close(struct source *source)
{
    if (source->gzip)
        inflateEnd(source->gzip);
    free(source->gzip);
    text_release(&source->packed.bytes);
    text_release(&source->plain.bytes);
    text_release(&source->fault);
    *source = (struct source){0};
}

gk_status source_load(const char *path, gk_text *out, gk_text *why)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        const int error = errno;
        text_fail(why, GK_OK, "%s: ", path);
        put_errno(why, error);
        return GK_ERROR_IO;
    }
    struct source source;
    struct decoder decoder = {0};
    gk_text text = {0};
    source_open(&source, descriptor, NULL, 0);
    const gk_status opened = decoder_open(&decoder, NULL, &source.plain.bytes);
    if (opened != GK_OK)
        fail(&source, opened, "iconv lacks its encoding");
    while (!source.ended) {
        source_read(&source, decoder_input(&decoder), PACKED_BLOCK);
        if (decoder_input(&decoder)->size > SMALL_FILE)
            fail(&source, GK_ERROR_IO, "the file is larger than 1 MiB");
    }
    close(descriptor);
    decoder_run(&decoder, true, &text);
    if (decoder.fault_count)
        fail(&source, GK_ERROR_IO, "it has bytes that do not decode; save it as UTF-8");
    if (source.status == GK_OK)
        text_join(out, &text);
    const gk_status status = source.status == GK_OK ? text_status(out)
                                                    : text_fail(why, source.status, "%s: %s", path,
                                                                text_string(&source.fault));
    text_release(&text);
    decoder_close(&decoder);
    source_close(&source);
    return status;
}
