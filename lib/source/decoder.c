/* Turns the bytes of an input into UTF-8 with LF line ends. */
#include "source/decoder.h"

#include "base/array.h"
#include "base/chars.h"

#include <stdlib.h>

enum { LARGE_RECORD = 1 << 20, MOST_PENDING = 17 << 20 /* more than any record may have */ };

static const char *encoding_of_mark(const gk_text *start)
{
    static const struct {
        const char *name, *mark;
        size_t size;
    } marks[] = {{"UTF-8", BYTE_ORDER_MARK, 3},
                 {"UTF-32LE", "\xFF\xFE\0\0", 4},
                 {"UTF-32BE", "\0\0\xFE\xFF", 4},
                 {"UTF-16LE", "\xFF\xFE", 2},
                 {"UTF-16BE", "\xFE\xFF", 2}};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (start->size >= marks[i].size && !memcmp(start->data, marks[i].mark, marks[i].size))
            return marks[i].name;
    return NULL;
}

gk_status decoder_open(struct decoder *decoder, const char *encoding, const gk_text *start)
{
    decoder->encoding = encoding ? encoding : encoding_of_mark(start);
    const bool is_utf8 = decoder->encoding && charset_is_utf8(decoder->encoding);
    decoder->tolerant = encoding || is_utf8;
    decoder->recoded = decoder->encoding && !is_utf8;
    return decoder->recoded ? charset_open(&decoder->charset, decoder->encoding) : GK_OK;
}

gk_text *decoder_input(struct decoder *decoder)
{
    return decoder->encoding && decoder->charset.unit ? &decoder->unconverted : &decoder->pending;
}

void decoder_add_fault(struct decoder *decoder, struct decoding_fault fault, gk_text *out)
{
    out->failed |=
        !ARRAY_ADD(decoder->faults, decoder->fault_count, decoder->fault_capacity, fault);
}

/* The end of the valid UTF-8 at `at`, or the first byte order mark in it. */
static const char *valid_end(const char *at, const char *end)
{
    for (uint32_t character = 0; at < end;) {
        const size_t left = (size_t)(end - at),
                     size = *at & 0x80 ? utf8_read(at, left, &character) : ascii_span(at, left);
        if (!size || (*at & 0x80 && character == 0xFEFF))
            break;
        at += size;
    }
    return at;
}

void decoder_add(struct decoder *decoder, const char *at, const char *end, gk_text *out)
{
    for (bool after_bad = false; !out->failed;) {
        const char *const stop = valid_end(at, end);
        text_add(out, at, (size_t)(stop - at));
        if (stop == end)
            return;
        const bool is_mark = end - stop >= 3 && starts_with(stop, BYTE_ORDER_MARK);
        if (!is_mark && (!after_bad || stop > at))
            decoder_add_fault(
                decoder, (struct decoding_fault){(uint32_t)out->size, DECODING_BAD_BYTES}, out);
        /* A byte order mark is dropped at the start of any line, since files may be joined. */
        if (!is_mark || (out->size && out->data[out->size - 1] != '\n'))
            utf8_write(out, is_mark ? 0xFEFF : 0xFFFD);
        decoder->recoded |= !is_mark || !out->size || out->data[out->size - 1] == '\n';
        after_bad = !is_mark;
        at = stop + (is_mark ? 3 : 1);
    }
}

static void drop_front(gk_text *text, size_t size)
{
    if (size) {
        memmove(text->data, text->data + size, text->size - size);
        text_cut(text, text->size - size);
    }
}

static void unify_line_ends(struct decoder *decoder)
{
    gk_text *text = &decoder->pending;
    char *const first = text->data + decoder->unified, *const end = text->data + text->size;
    char *to = decoder->after_cr ? first : memchr(first, '\r', (size_t)(end - first));
    if (!to)
        return;
    decoder->recoded = true;
    for (const char *at = to; at < end; at++) {
        const char c = *at;
        if (c != '\n' || !decoder->after_cr)
            *to++ = (char)(c == '\r' ? '\n' : c);
        decoder->after_cr = c == '\r';
    }
    text_cut(text, (size_t)(to - text->data));
}

/* Decodes pending bytes, and returns where it stopped. */
static const char *decode_pending(struct decoder *decoder, const char *at, const char *end,
                                  bool final, gk_text *out)
{
    size_t size = (size_t)(end - at);
    if (!decoder->decode_records) {
        const char *last = end; /* the start of a character that may go on in the next block */
        while (!final && last > at && end - last < 3 && (last[-1] & 0xC0) == 0x80)
            last--;
        end = !final && last > at && (last[-1] & 0xC0) == 0xC0 ? last - 1 : end;
        decoder_add(decoder, at, end, out);
        return end;
    }
    /* The end of a large record is looked for again only when its size has doubled. */
    if (!final && size > LARGE_RECORD && size < MOST_PENDING && size < 2 * decoder->searched)
        return at;
    at = decoder->decode_records(decoder, at, end, final, out);
    if (end - at >= MOST_PENDING)
        at = decoder->decode_records(decoder, at, end, true, out);
    decoder->searched = (size_t)(end - at);
    return at;
}

void decoder_run(struct decoder *decoder, bool final, gk_text *out)
{
    gk_text *bytes = &decoder->unconverted, *pending = &decoder->pending;
    drop_front(bytes, charset_convert(&decoder->charset, bytes->data, bytes->size, final, SIZE_MAX,
                                      pending));
    if (bytes->failed || !text_seal(pending)) {
        out->failed = true;
        return;
    }
    unify_line_ends(decoder);
    text_seal(pending);
    decoder->taken = (size_t)(decode_pending(decoder, pending->data + decoder->taken,
                                             pending->data + pending->size, final, out) -
                              pending->data);
    if (decoder->started) {
        drop_front(pending, decoder->taken);
        decoder->taken = 0;
    }
    decoder->unified = pending->size;
    text_seal(out);
}

void decoder_start(struct decoder *decoder, record_decoder *decode_records, bool final,
                   gk_text *out)
{
    decoder->started = true;
    if (decode_records && !decoder->encoding) {
        decoder->decode_records = decode_records;
        decoder->taken = decoder->fault_count = 0;
        text_cut(out, 0);
    }
    decoder_run(decoder, final, out);
    if (!decoder->pending.size) /* it has held all the text that was needed to tell the format */
        text_release(&decoder->pending);
}

void decoder_shift(struct decoder *decoder, size_t size)
{
    size_t kept = 0;
    for (size_t i = 0; i < decoder->fault_count; i++)
        if (decoder->faults[i].at >= size) {
            decoder->faults[kept] = decoder->faults[i];
            decoder->faults[kept++].at -= (uint32_t)size;
        }
    decoder->fault_count = kept;
}

void decoder_close(struct decoder *decoder)
{
    charset_close(&decoder->charset);
    text_release(&decoder->unconverted);
    text_release(&decoder->pending);
    free(decoder->faults);
    *decoder = (struct decoder){0};
}

void text_put_as_utf8(gk_text *out, const char *string)
{
    struct decoder decoder = {0};
    decoder_add(&decoder, string, string + strlen(string), out);
    decoder_close(&decoder);
}
