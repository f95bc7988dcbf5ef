/* The bytes of one input. Each layer reads from the one above it in this file. */
#include "base/source.h"

#include "base/chars.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum { SIGNATURE_SIZE = 512, NARROW_START = 16, PACKED_BLOCK = 1 << 16, SMALL_FILE = 1 << 20 };

static size_t fail(struct source *source, gk_status status, const char *cause)
{
    if (source->status == GK_OK) {
        source->status = status;
        text_put(&source->fault, cause);
    }
    source->ended = true;
    return 0;
}

static void put_errno(gk_text *why, int error)
{
    char buffer[128];
    text_fail(why, GK_OK, "%s", strerror_r(error, buffer, sizeof buffer));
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
        if (!source->in_member && !packed->bytes.data[packed->at]) {
            packed->at++; /* tapes and some mailers pad with zeros */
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

static void read_converted(struct source *source, gk_text *out, size_t wanted)
{
    struct backlog *plain = &source->plain;
    const bool more = backlog_fill(source, plain, read_plain, wanted) > 0;
    const size_t start = out->size;
    const size_t unit = starts_with_word(source->encoding, "UTF-16")   ? 2
                        : starts_with_word(source->encoding, "UTF-32") ? 4
                                                                       : 1;
    size_t counted = start;
    for (bool wrong = true; wrong && backlog_size(plain) && !out->failed;) {
        plain->at += charset_convert(&source->charset, plain->bytes.data + plain->at,
                                     backlog_size(plain), out, &wrong);
        source->lines += count_lines(out->data + counted, out->size - counted);
        counted = out->size;
        if (wrong || (!more && backlog_size(plain))) {
            /* The NUL is an error in its own record, and the input as a whole fails at its end. */
            text_char(out, '\0');
            plain->at += unit < backlog_size(plain) ? unit : backlog_size(plain);
            source->wrong_line = source->wrong_line ? source->wrong_line : source->lines + 1;
        }
    }
    source->ended |= !more;
    if (!more && source->wrong_line && source->status == GK_OK) {
        text_format(&source->fault, "line %" PRIu64 " is not valid %s", source->wrong_line,
                    source->encoding);
        fail(source, GK_ERROR_IO, "; name the right encoding with --encoding");
    }
}

static void unify_line_ends(struct source *source, gk_text *out, size_t start)
{
    char *const first = out->data + start, *const end = out->data + out->size;
    char *to = source->after_cr ? first : memchr(first, '\r', (size_t)(end - first));
    if (!to)
        return;
    source->flags |= GK_INPUT_RECODED;
    for (const char *at = to; at < end; at++) {
        const char c = *at;
        if (c != '\n' || !source->after_cr)
            *to++ = (char)(c == '\r' ? '\n' : c);
        source->after_cr = c == '\r';
    }
    text_cut(out, (size_t)(to - out->data));
}

void source_read(struct source *source, gk_text *out, size_t wanted)
{
    const size_t start = out->size;
    if (!text_reserve(out, wanted)) {
        fail(source, GK_ERROR_MEMORY, "");
        return;
    }
    if (source->charset.open) {
        read_converted(source, out, wanted);
    } else {
        size_t got = backlog_take(&source->plain, out->data + start, wanted);
        if (!got)
            got = read_plain(source, out->data + start, wanted);
        text_commit(out, got);
        source->ended |= !got;
    }
    if (out->failed)
        fail(source, GK_ERROR_MEMORY, "");
    unify_line_ends(source, out, start);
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
    } archives[] = {{"zip", "PK\3\4", 0, 4},
                    {"zip", "PK\5\6", 0, 4},
                    {"xz", "\3757zXZ", 0, 6},
                    {"bzip2", "BZh91AY&SY", 0, 10},
                    {"zstd", "\x28\xB5\x2F\xFD", 0, 4},
                    {"7z", "7z\xBC\xAF", 0, 4},
                    {"rar", "Rar!\x1A", 0, 5},
                    {"lz4", "\4\"M\x18", 0, 4},
                    {"tar", "ustar", 257, 6},
                    {"tar", "ustar  ", 257, 8}};
    size_t marks = 0; /* which an editor may have put before it */
    while (has_signature(start, marks, "\xEF\xBB\xBF", 3))
        marks += 3;
    for (size_t i = 0; i < COUNT_OF(archives); i++)
        if (has_signature(start, marks + archives[i].at, archives[i].signature, archives[i].size))
            return archives[i].name;
    return NULL;
}

/* Whether it opens with UTF-8 text, whatever has been joined on after that. */
static bool starts_narrow(const gk_text *start)
{
    const size_t most = utf8_clip(start->data, start->size, NARROW_START);
    size_t size = 0;
    for (; size < most && !has_signature(start, size, "\xFF\xFE", 2) &&
           !has_signature(start, size, "\xFE\xFF", 2);
         size++)
        if ((unsigned char)start->data[size] < ' ' && !is_one_of(start->data[size], "\t\n\r"))
            return false;
    return size > 0 && utf8_valid(start->data, size);
}

/* By its byte order mark, or by the zeros that ASCII has in a wide encoding. */
static const char *wide_encoding(const gk_text *start)
{
    if (has_signature(start, 0, "\xFF\xFE\0\0", 4))
        return "UTF-32LE";
    if (has_signature(start, 0, "\0\0\xFE\xFF", 4))
        return "UTF-32BE";
    if (has_signature(start, 0, "\xFF\xFE", 2))
        return "UTF-16LE";
    if (has_signature(start, 0, "\xFE\xFF", 2))
        return "UTF-16BE";
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i + 1 < start->size; i += 2)
        if (!start->data[i] != !start->data[i + 1])
            zeros[!start->data[i + 1]]++;
    if (start->size < 4 || starts_narrow(start) ||
        (zeros[0] > zeros[1] ? zeros[0] : zeros[1]) * 4 <= start->size)
        return NULL;
    return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

static void read_signature(struct source *source, struct backlog *backlog, layer *from)
{
    while (backlog->bytes.size < SIGNATURE_SIZE &&
           backlog_fill(source, backlog, from, SIGNATURE_SIZE - backlog->bytes.size))
        continue;
}

static void open_gzip(struct source *source)
{
    source->flags |= GK_INPUT_GZIP;
    source->gzip = calloc(1, sizeof *source->gzip);
    if (!source->gzip || inflateInit2(source->gzip, MAX_WBITS + 16) != Z_OK)
        fail(source, GK_ERROR_MEMORY, "");
}

void source_open(struct source *source, int descriptor, const char *memory, size_t size,
                 const char *encoding)
{
    *source = (struct source){.descriptor = descriptor, .memory = memory, .memory_left = size};
    read_signature(source, &source->packed, read_file);
    if (has_signature(&source->packed.bytes, 0, "\x1F\x8B", 2))
        open_gzip(source);
    if (source->status == GK_OK)
        read_signature(source, &source->plain, read_plain);
    if (source->status != GK_OK)
        return;

    const char *archive = archive_name(&source->plain.bytes);
    if (archive) {
        text_format(&source->fault, "this is a %s archive: unpack it first", archive);
        fail(source, GK_ERROR_IO, " (only gzip is read directly)");
        return;
    }
    source->encoding = encoding ? encoding : wide_encoding(&source->plain.bytes);
    if (source->encoding) {
        source->flags |= charset_is_utf8(source->encoding) ? 0 : GK_INPUT_RECODED;
        const gk_status status = charset_open(&source->charset, source->encoding);
        if (status != GK_OK)
            fail(source, status, status == GK_ERROR_MEMORY ? "" : "iconv lacks this encoding");
    }
}

void source_close(struct source *source)
{
    if (source->gzip)
        inflateEnd(source->gzip);
    free(source->gzip);
    charset_close(&source->charset);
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
    gk_text bytes = {0};
    source_open(&source, descriptor, NULL, 0, NULL);
    while (!source.ended) {
        source_read(&source, &bytes, PACKED_BLOCK);
        if (bytes.size > SMALL_FILE)
            fail(&source, GK_ERROR_IO, "the file is larger than 1 MiB");
    }
    close(descriptor);
    gk_status status = source.status;
    if (status == GK_OK) {
        charset_guess(text_string(&bytes), bytes.size, true, out);
        status = text_status(out);
    } else {
        text_fail(why, status, "%s: %s", path, text_string(&source.fault));
    }
    text_release(&bytes);
    source_close(&source);
    return status;
}
