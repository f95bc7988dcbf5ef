/* Character sets by name, and iconv's conversion from them. */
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
    if (!*name || strchr(name, '/')) /* these would mean the locale's set, or lossy options */
        return GK_ERROR_ARGUMENT;
    charset->converter = iconv_open("UTF-8", charset_real_name(name));
    if ((intptr_t)charset->converter == -1)
        return errno == ENOMEM ? GK_ERROR_MEMORY : GK_ERROR_ARGUMENT;
    charset->unit = starts_with_word(name, "UTF-16") ? 2 : starts_with_word(name, "UTF-32") ? 4 : 1;
    return GK_OK;
}

gk_status charset_open_narrow(struct charset *charset, const char *name)
{
    static const char probe[] = "(;B[a]\n)";
    gk_text converted = {0};
    gk_status status = charset_open(charset, name);
    if (status == GK_OK)
        charset_convert(charset, probe, strlen(probe), true, &converted);
    if (status == GK_OK && !same(text_string(&converted), probe)) {
        status = converted.failed ? GK_ERROR_MEMORY : GK_ERROR_ARGUMENT;
        charset_close(charset);
    }
    text_release(&converted);
    return status;
}

size_t charset_convert(struct charset *charset, const char *data, size_t size, bool final,
                       gk_text *out)
{
    char *from = (char *)data; /* iconv does not write through it */
    size_t left = size;
    while (left && text_reserve(out, left * 2 + 16)) {
        char *const start = out->data + out->size, *to = start;
        size_t room = left * 2 + 16;
        const int error =
            iconv(charset->converter, &from, &left, &to, &room) == (size_t)-1 ? errno : 0;
        text_commit(out, (size_t)(to - start));
        if (error == EINVAL && !final)
            break;
        if (error && error != E2BIG) {
            const size_t skipped = charset->unit < left ? charset->unit : left;
            text_char(out, '\xFF');
            from += skipped;
            left -= skipped;
        }
    }
    return size - left;
}

void charset_close(struct charset *charset)
{
    if (charset->unit)
        iconv_close(charset->converter);
    charset->unit = 0;
}
