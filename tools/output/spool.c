/* Keeps the text of records in a temporary file. */
#include "output/spool.h"

#include "input/run.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONG_READ = 1 << 16, SHORT_READ = 1 << 11 };

/* In the file, the fields of a `struct spooled` up to its pointers come before its bytes. */
enum { HEADER_SIZE = offsetof(struct spooled, text) };

struct keyed_record {
    uint64_t place;
    size_t key, key_size; /* in the spool's `keys` */
};

struct spool {
    struct cli *cli;
    FILE *file;
    uint64_t size;
    char *window; /* what was read last */
    uint64_t window_start;
    size_t window_size, window_capacity;
    bool has_rests;
    struct keyed_record *keyed;
    size_t keyed_count;
    gk_text *keys;
    char buffer[LONG_READ];
};

static _Noreturn void fail(const struct spool *spool)
{
    cli_misuse(spool->cli, "the temporary file (see TMPDIR): %s", strerror(errno));
}

struct spool *spool_new(struct cli *cli)
{
    struct spool *spool = cli_need(calloc(1, sizeof *spool));
    const char *const directory = getenv("TMPDIR");
    char *const path = cli_format("%s/%s-XXXXXX", directory && *directory ? directory : "/tmp",
                                  cli->program->name);
    spool->cli = cli;
    spool->keys = cli_need(gk_text_new());
    const int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor < 0 || unlink(path) != 0 || !(spool->file = fdopen(descriptor, "w")) ||
        setvbuf(spool->file, spool->buffer, _IOFBF, sizeof spool->buffer) != 0)
        fail(spool);
    free(path);
    return spool;
}

void spool_free(struct spool *spool)
{
    fclose(spool->file);
    free(spool->window);
    free(spool->keyed);
    gk_text_free(spool->keys);
    free(spool);
}

static void append(struct spool *spool, const void *data, size_t size)
{
    if (size && fwrite(data, 1, size, spool->file) != size)
        fail(spool);
    spool->size += size;
}

uint64_t spool_put(struct spool *spool, const struct spooled *entry)
{
    const uint64_t place = spool->size;
    append(spool, entry, HEADER_SIZE);
    append(spool, entry->text, entry->size);
    append(spool, entry->extra, entry->extra_size);
    return place;
}

void spool_put_rest(struct spool *spool)
{
    for (const gk_text *part; (part = run_next_rest(spool->cli)) != NULL; spool->has_rests = true)
        spool_put(spool, &(struct spooled){.size = gk_text_size(part),
                                           .is_rest = true,
                                           .text = gk_text_data(part)});
}

/* Gives `size` bytes of the file. It reads far ahead only while the reads are sequential. */
static const char *read_at(struct spool *spool, uint64_t place, size_t size)
{
    const bool follows =
        place >= spool->window_start && place <= spool->window_start + spool->window_size;
    if (follows && place + size <= spool->window_start + spool->window_size)
        return spool->window + (place - spool->window_start);
    if (fflush(spool->file) != 0)
        fail(spool);
    const size_t wanted = size + (follows && place > spool->window_start ? LONG_READ : SHORT_READ);
    if (wanted > spool->window_capacity)
        spool->window = cli_need(realloc(spool->window, spool->window_capacity = wanted));
    spool->window_start = place;
    for (spool->window_size = 0; spool->window_size < size;) {
        errno = EIO;
        const ssize_t got = pread(fileno(spool->file), spool->window + spool->window_size,
                                  wanted - spool->window_size, (off_t)(place + spool->window_size));
        if (got <= 0 && errno != EINTR)
            fail(spool);
        spool->window_size += got > 0 ? (size_t)got : 0;
    }
    return spool->window;
}

struct spooled spool_get(struct spool *spool, uint64_t place)
{
    struct spooled entry;
    memcpy(&entry, read_at(spool, place, HEADER_SIZE), HEADER_SIZE);
    entry.text = read_at(spool, place, HEADER_SIZE + entry.size + entry.extra_size) + HEADER_SIZE;
    entry.extra = entry.text + entry.size;
    return entry;
}

void spool_write(struct spool *spool, uint64_t place, struct record_output *records)
{
    struct spooled entry = spool_get(spool, place);
    if (!entry.size)
        return;
    records_put(records, entry.text, entry.size, entry.seam);
    while (spool->has_rests &&
           (place += HEADER_SIZE + entry.size + entry.extra_size) < spool->size &&
           (entry = spool_get(spool, place)).is_rest)
        output_write(records->output, entry.text, entry.size);
    output_next(records->output);
}

void spool_put_keyed(struct spool *spool, const gk_text *key, const gk_record *record,
                     const gk_text *text)
{
    const uint64_t place = spool_put(spool, &(struct spooled){.size = gk_text_size(text),
                                                              .seam = gk_record_seam(record),
                                                              .text = gk_text_data(text)});
    CLI_ADD(spool->keyed, spool->keyed_count,
            (struct keyed_record){place, gk_text_size(spool->keys), gk_text_size(key)});
    cli_need_status(gk_text_append(spool->keys, gk_text_data(key), gk_text_size(key)));
}

static int by_key(const void *left, const void *right, void *keys)
{
    const struct keyed_record *a = left, *b = right;
    const char *const bytes = gk_text_data(keys);
    const int order = memcmp(bytes + a->key, bytes + b->key,
                             a->key_size < b->key_size ? a->key_size : b->key_size);
    return order ? order : (a->place > b->place) - (a->place < b->place);
}

size_t spool_sort(struct spool *spool)
{
    if (spool->keyed_count)
        qsort_r(spool->keyed, spool->keyed_count, sizeof *spool->keyed, by_key, spool->keys);
    return spool->keyed_count;
}

const char *spool_key(const struct spool *spool, size_t index)
{
    return gk_text_data(spool->keys) + spool->keyed[index].key;
}

uint64_t spool_place(const struct spool *spool, size_t index)
{
    return spool->keyed[index].place;
}
