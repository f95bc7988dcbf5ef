/* Character sets: from bytes as people save them to UTF-8. */
#include "base/charset.h"

#include "base/chars.h"

#include <errno.h>

/* Compares names as iconv's aliases do, without case or punctuation. */
static bool same_name(const char *name, const char *plain)
{
    for (; *name; name++)
        if (is_alnum(*name) && to_lower(*name) != *plain++)
            return false;
    return !*plain;
}

const char *charset_real_name(const char *name)
{
    static const char *const supersets[][2] = {
        {"shiftjis", "CP932"}, {"sjis", "CP932"},        {"mskanji", "CP932"},
        {"cp932", "CP932"},    {"windows31j", "CP932"},  {"gb2312", "GB18030"},
        {"gbk", "GB18030"},    {"cp936", "GB18030"},     {"gb18030", "GB18030"},
        {"euckr", "CP949"},    {"ksc56011987", "CP949"}, {"cp949", "CP949"},
        {"big5", "BIG5"},      {"cp950", "BIG5"},        {"utf8", "UTF-8"}};
    for (size_t i = 0; i < COUNT_OF(supersets); i++)
        if (same_name(name, supersets[i][0]))
            return supersets[i][1];
    return name;
}

bool charset_is_utf8(const char *name)
{
    return same_name(name, "utf8");
}

bool charset_leads_pair(const char *real_name, char byte)
{
    const unsigned char value = (unsigned char)byte;
    if (value <= 0x80 || value == 0xFF)
        return false;
    if (same(real_name, "CP932"))
        return value < 0xA0 || value >= 0xE0;
    return same(real_name, "GB18030") || same(real_name, "BIG5");
}

gk_status charset_open(struct charset *charset, const char *name)
{
    errno = 0;
    if (*name && !strchr(name, '/')) { /* these would mean the locale's set, or lossy options */
        charset->converter = iconv_open("UTF-8", charset_real_name(name));
        charset->open = (intptr_t)charset->converter != -1;
    }
    return charset->open ? GK_OK : errno == ENOMEM ? GK_ERROR_MEMORY : GK_ERROR_ARGUMENT;
}

size_t charset_convert(struct charset *charset, const char *data, size_t size, gk_text *out,
                       bool *wrong)
{
    char *from = (char *)data; /* iconv does not write through it */
    size_t left = size;
    *wrong = false;
    while (left && text_reserve(out, left * 2 + 16)) {
        char *const start = out->data + out->size, *to = start;
        size_t room = left * 2 + 16;
        const bool stopped = iconv(charset->converter, &from, &left, &to, &room) == (size_t)-1;
        const int error = errno;
        text_commit(out, (size_t)(to - start));
        if (stopped && error != E2BIG) {
            *wrong = error == EILSEQ;
            break;
        }
    }
    return size - left;
}

void charset_close(struct charset *charset)
{
    if (charset->open)
        iconv_close(charset->converter);
    charset->open = false;
}

/* Whether a line that is not all UTF-8 is that with some damage, such as a name cut in the middle
 * of a character, and not Windows-1252 in which some bytes look like UTF-8 by chance. */
static bool is_mostly_utf8(const char *at, const char *end)
{
    size_t characters = 0, right = 0, wrong = 0;
    for (size_t size; at < end; at += size ? size : 1) {
        size = utf8_read(at, (size_t)(end - at), &(uint32_t){0});
        characters += size > 1;
        right += size > 1 ? size : 0;
        wrong += size == 0;
    }
    return characters >= 2 && right > wrong;
}

static void add_windows_1252(gk_text *out, const char *at, const char *end)
{
    /* 0x80 to 0x9F. The five bytes that the set leaves out stand for themselves. */
    static const uint16_t high[] = {0x20AC, 0x81,   0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
                                    0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0x8D,   0x017D, 0x8F,
                                    0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                    0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x9D,   0x017E, 0x0178};
    const bool keeps_utf8 = is_mostly_utf8(at, end);
    for (size_t size; at < end; at += size ? size : 1) {
        uint32_t character;
        size = keeps_utf8 ? utf8_read(at, (size_t)(end - at), &character) : 0;
        const unsigned byte = (unsigned char)*at;
        utf8_write(out, size ? character : byte - 0x80 < COUNT_OF(high) ? high[byte - 0x80] : byte);
    }
}

/* Western words do not have four such bytes in a row; East Asian and Cyrillic ones do. */
static bool has_high_run(const char *at, const char *end)
{
    size_t run = 0;
    for (; at < end && run < 4; at++)
        run = *at & 0x80 && *at != '\xA0' ? run + 1 : 0;
    return run == 4;
}

unsigned charset_guess(const char *data, size_t size, bool at_line_start, gk_text *out)
{
    const char *const end = data + size;
    unsigned flags = 0;
    for (const char *at = data; at < end;) {
        const char *const plain = at + ascii_span(at, (size_t)(end - at));
        text_add(out, at, (size_t)(plain - at));
        at = plain;
        const char *const stop = next_line(at, end);
        if (at == data ? at_line_start : at[-1] == '\n')
            for (; stop - at >= 3 && !memcmp(at, "\xEF\xBB\xBF", 3); at += 3)
                flags |= GK_INPUT_RECODED;
        if (utf8_valid(at, (size_t)(stop - at))) {
            text_add(out, at, (size_t)(stop - at));
        } else {
            add_windows_1252(out, at, stop);
            flags |= GK_INPUT_RECODED | (has_high_run(at, stop) ? GK_INPUT_DOUBTFUL : 0);
        }
        at = stop;
    }
    return flags;
}
