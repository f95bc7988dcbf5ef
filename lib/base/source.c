/* The bytes of one input. Each layer reads from the one above it in this file. */
#include "base/source.h"

#include "base/chars.h"
#include "base/decoder.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SIGNATURE_SIZE = 512, SHORTEST_SIGNATURE = 4, PACKED_BLOCK = 1 << 16, SMALL_FILE = 1 << 20 };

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
    return source->waiter.call && !source->drained &&
           poll(&(struct pollfd){source->descriptor, POLLIN, 0}, 1, patience) == 0;
}

static size_t read_file(struct source *source, char *to, size_t size)
{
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
    if (would_wait(source, 0))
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

typedef size_t layer(struct source *source, char *to, size_t size);

static size_t backlog_size(const struct backlog *backlog)
{
    return backlog->bytes.size - backlog->at;
}

/* Adds to the backlog from a layer, and gives how much came. */
static size_t backlog_fill(struct source *source, struct backlog *backlog, layer *from, size_t size)
{
    gk_text *bytes = &backlog->bytes;
    if (!text_reserve(bytes, size))
        return fail(source, GK_ERROR_MEMORY, "");
    const size_t kept = backlog_size(backlog);
    memmove(bytes->data, bytes->data + backlog->at, kept);
    bytes->size = kept;
    backlog->at = 0;
    const size_t got = from(source, bytes->data + kept, size);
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
        if (!more && !source->in_member)
            break;
        if (!source->in_member && packed->bytes.data[packed->at] != '\x1F') {
            /* Tapes, mailers and modems pad a file. */
            const char byte = packed->bytes.data[packed->at++];
            if (byte && !is_one_of(byte, " \t\r\n\x1A\xFF"))
                fail(source, GK_ERROR_IO, "other bytes follow the gzip data, and are not read");
            continue;
        }
        gzip->next_in = (Bytef *)packed->bytes.data + packed->at;
        gzip->avail_in = (uInt)backlog_size(packed);
        const int result = inflate(gzip, Z_NO_FLUSH);
        packed->at = packed->bytes.size - gzip->avail_in;
        source->in_member = result != Z_STREAM_END;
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

void source_read(struct source *source, gk_text *out, size_t wanted)
{
    size_t got = 0;
    if (!text_reserve(out, wanted)) {
        fail(source, GK_ERROR_MEMORY, "");
    } else {
        got = backlog_take(&source->plain, out->data + out->size, wanted);
        if (!got && source->status == GK_OK)
            got = read_plain(source, out->data + out->size, wanted);
        text_commit(out, got);
    }
    source->ended = !got;
}

bool source_stalls(const struct source *source, int patience)
{
    return !backlog_size(&source->packed) && !backlog_size(&source->plain) &&
           would_wait(source, patience);
}

static bool has_signature(const gk_text *start, size_t at, const char *signature, size_t size)
{
    return start->size >= at + size && !memcmp(start->data + at, signature, size);
}

static const char *archive_name(const gk_text *start)
{
    static const struct {
        const char *name, *signature;
        size_t at, size;
    } archives[] = {{"zip", "PK\3\4", 0, 4},    {"zip", "PK\5\6", 0, 4},
                    {"xz", "\3757zXZ", 0, 6},   {"compress", "\x1F\x9D", 0, 2},
                    {"lzip", "LZIP\1", 0, 5},   {"zstd", "\x28\xB5\x2F\xFD", 0, 4},
                    {"7z", "7z\xBC\xAF", 0, 4}, {"rar", "Rar!\x1A", 0, 5},
                    {"lz4", "\4\"M\x18", 0, 4}, {"tar", "ustar", 257, 6},
                    {"tar", "ustar  ", 257, 8}};
    size_t marks = 0; /* which an editor may have put before it */
    while (has_signature(start, marks, "\xEF\xBB\xBF", 3))
        marks += 3;
    if (has_signature(start, marks, "BZh", 3) && /* then the level, and a block or the end */
        (has_signature(start, marks + 4, "1AY&SY", 6) ||
         has_signature(start, marks + 4, "\x17rE8P\x90", 6)))
        return "bzip2";
    for (size_t i = 0; i < COUNT_OF(archives); i++)
        if (has_signature(start, marks + archives[i].at, archives[i].signature, archives[i].size))
            return archives[i].name;
    return NULL;
}

static void read_signature(struct source *source, struct backlog *backlog, layer *from)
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
    read_signature(source, &source->packed, read_file);
    if (has_signature(&source->packed.bytes, 0, "\x1F\x8B", 2))
        open_gzip(source);
    if (source->status == GK_OK)
        read_signature(source, &source->plain, read_plain);
    const char *const archive = archive_name(&source->plain.bytes);
    if (archive && source->status == GK_OK) {
        text_format(&source->fault, "this is a %s archive: unpack it first", archive);
        fail(source, GK_ERROR_IO, " (only gzip is read directly)");
    }
    source->ended = source->status != GK_OK && (archive || !source->plain.bytes.size);
}

void source_open(struct source *source, int descriptor, const char *memory, size_t size)
{
    *source = (struct source){.descriptor = descriptor, .memory = memory, .memory_left = size};
    start(source);
}

void source_open_live(struct source *source, int descriptor, struct waiter waiter)
{
    struct stat file;
    *source = (struct source){.descriptor = descriptor};
    if (fstat(descriptor, &file) == 0 && !S_ISREG(file.st_mode))
        source->waiter = waiter;
    start(source);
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
        source_read(&source, &text, PACKED_BLOCK);
        if (text.size > SMALL_FILE)
            fail(&source, GK_ERROR_IO, "the file is larger than 1 MiB");
    }
    close(descriptor);
    decoder_run(&decoder, &text, 0, 0, true);
    decoder_start(&decoder, NULL, NULL, &text, true);
    if (decoder.encoding && decoder.remark_count)
        fail(&source, GK_ERROR_IO, "it has bytes that its encoding lacks");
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
