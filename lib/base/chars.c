/* Functions for characters and words that do not depend on the locale. */
#include "base/chars.h"

#include <utf8proc.h>

bool starts_with_word(const char *text, const char *word)
{
    for (; *word; text++, word++)
        if (to_lower(*text) != to_lower(*word))
            return false;
    return true;
}

bool same_slice(const char *slice, size_t size, const char *word)
{
    for (size_t i = 0; i < size; i++)
        if (!word[i] || to_lower(slice[i]) != to_lower(word[i]))
            return false;
    return !word[size];
}

bool same_word(const char *a, const char *b)
{
    return same_slice(a, strlen(a), b);
}

int find_word(const char *const *words, const char *word, size_t size)
{
    for (int i = 0; words[i]; i++)
        if (same_slice(word, size, words[i]))
            return i;
    return -1;
}

size_t odd_space_size(const char *at)
{
    const unsigned char *u = (const unsigned char *)at;
    switch (u[0]) {
    case '\t':
    case '\f':
    case '\v':
    case 0x1A: /* DOS's end of file */
        return 1;
    case 0xC2: /* no-break space */
        return u[1] == 0xA0 ? 2 : 0;
    case 0xE2: /* U+2000 to U+200B, U+202F, U+205F, U+2060 */
        if (u[1] == 0x80)
            return (u[2] >= 0x80 && u[2] <= 0x8B) || u[2] == 0xAF ? 3 : 0;
        return u[1] == 0x81 && (u[2] == 0x9F || u[2] == 0xA0) ? 3 : 0;
    case 0xE3: /* ideographic space */
        return u[1] == 0x80 && u[2] == 0x80 ? 3 : 0;
    case 0xEF: /* a byte order mark */
        return u[1] == 0xBB && u[2] == 0xBF ? 3 : 0;
    default:
        return 0;
    }
}

size_t odd_dash_size(const char *at)
{
    const unsigned char *u = (const unsigned char *)at;
    if (u[0] != 0xE2)
        return 0;
    /* U+2010 to U+2015, and the minus sign */
    return (u[1] == 0x80 && u[2] >= 0x90 && u[2] <= 0x95) || (u[1] == 0x88 && u[2] == 0x92) ? 3 : 0;
}

const char *trim_end(const char *start, const char *end)
{
    while (end > start) {
        const char *last = end - 1;
        while (last > start && end - last < 3 && (*last & 0xC0) == 0x80)
            last--;
        if (end[-1] == '\n')
            end--;
        else if (last + space_size(last) == end)
            end = last;
        else
            break;
    }
    return end;
}

const char *line_end(const char *at, const char *end)
{
    const char *found = memchr(at, '\n', (size_t)(end - at));
    return found ? found : end;
}

const char *next_line(const char *at, const char *end)
{
    at = line_end(at, end);
    return at < end ? at + 1 : end;
}

const char *scan_number(const char *at, uint32_t *number)
{
    uint64_t value = 0;
    for (; is_digit(*at); at++) {
        value = value * 10 + (uint64_t)(*at - '0');
        if (value > UINT32_MAX)
            value = UINT32_MAX;
    }
    *number = (uint32_t)value;
    return at;
}

bool parse_number(const char *text, uint32_t *number)
{
    return is_digit(*text) && !*scan_number(text, number);
}

bool parse_decimal(const char *text, double *number)
{
    const char *at = skip_spaces(text);
    const size_t minus = dash_size(at);
    at += minus ? minus : *at == '+';
    uint32_t whole;
    const char *end = scan_number(at, &whole);
    bool digits = end > at;
    double value = whole, scale = 1, fraction = 0;
    if (*end == '.' || *end == ',')
        for (end++; is_digit(*end); end++) {
            digits = true;
            if (scale < 1e9) {
                fraction = fraction * 10 + (*end - '0');
                scale *= 10;
            }
        }
    value += fraction / scale;
    *number = minus ? -value : value;
    return digits && !*skip_spaces(end);
}

size_t utf8_read(const char *at, size_t size, uint32_t *character)
{
    utf8proc_int32_t value;
    const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)at,
                                                     size < 4 ? (utf8proc_ssize_t)size : 4, &value);
    *character = length > 0 ? (uint32_t)value : (unsigned char)*at;
    return length > 0 ? (size_t)length : 0;
}

void utf8_write(gk_text *out, uint32_t character)
{
    utf8proc_uint8_t bytes[4];
    text_add(out, (const char *)bytes,
             (size_t)utf8proc_encode_char((utf8proc_int32_t)character, bytes));
}

bool utf8_valid(const char *data, size_t size)
{
    uint32_t character;
    for (size_t at = 0, step; (at += ascii_span(data + at, size - at)) < size; at += step)
        if (!(step = utf8_read(data + at, size - at, &character)))
            return false;
    return true;
}

size_t utf8_length(const char *data, size_t size)
{
    size_t length = ascii_span(data, size);
    for (size_t i = length; i < size; i++)
        length += (data[i] & 0xC0) != 0x80;
    return length;
}

size_t utf8_width(const char *data, size_t size)
{
    size_t width = 0;
    for (size_t at = 0; at < size;) {
        uint32_t character;
        const size_t step = utf8_read(data + at, size - at, &character);
        width += step > 1 ? (size_t)utf8proc_charwidth((utf8proc_int32_t)character) : 1;
        at += step ? step : 1;
    }
    return width;
}

size_t utf8_clip(const char *data, size_t size, size_t most)
{
    if (size <= most)
        return size;
    while (most && (data[most] & 0xC0) == 0x80)
        most--;
    return most;
}

/* The next two functions see every byte of the input, so they take sixteen bytes at a time. */
typedef unsigned char bytes16 __attribute__((vector_size(16)));

size_t ascii_span(const char *data, size_t size)
{
    size_t at = 0;
    for (; size - at >= 64; at += 64) {
        bytes16 block[4];
        uint64_t halves[2];
        memcpy(block, data + at, sizeof block);
        block[0] |= block[1] | block[2] | block[3];
        memcpy(halves, block, sizeof halves);
        if ((halves[0] | halves[1]) & 0x8080808080808080U)
            break;
    }
    for (uint64_t word; size - at >= sizeof word; at += sizeof word) {
        memcpy(&word, data + at, sizeof word);
        if (word & 0x8080808080808080U)
            break;
    }
    while (at < size && !(data[at] & 0x80))
        at++;
    return at;
}

size_t count_lines(const char *data, size_t size)
{
    size_t count = 0, at = 0;
    while (size - at >= 32) {
        /* Each byte of `sums` counts at most 2 a round, and its eight bytes must add up below 256.
         */
        const size_t rounds = (size - at) / 32 < 15 ? (size - at) / 32 : 15;
        bytes16 sums = {0}, first, second;
        uint64_t halves[2];
        for (const size_t end = at + rounds * 32; at < end; at += 32) {
            memcpy(&first, data + at, sizeof first);
            memcpy(&second, data + at + 16, sizeof second);
            sums -= (bytes16)(first == '\n') + (bytes16)(second == '\n');
        }
        memcpy(halves, &sums, sizeof halves);
        count += (halves[0] * 0x0101010101010101U >> 56) + (halves[1] * 0x0101010101010101U >> 56);
    }
    for (; at < size; at++)
        count += data[at] == '\n';
    return count;
}
