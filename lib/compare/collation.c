/* How header values compare, for sorting. */
#include "compare/collation.h"

#include <utf8proc.h>

/* These letters have a stroke or are joined, and Unicode has no decomposition for them. */
static const char *plain_letters(utf8proc_int32_t character)
{
    static const struct {
        utf8proc_int32_t character;
        char letters[3];
    } table[] = {{0xE6, "ae"}, {0xF8, "o"},  {0x111, "d"}, {0x127, "h"},
                 {0x131, "i"}, {0x142, "l"}, {0x153, "oe"}};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (table[i].character == character)
            return table[i].letters;
    return NULL;
}

static void fold_character(gk_text *out, uint32_t character, bool keeps_signs)
{
    enum { MOST_PARTS = 32, HOW = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD };
    utf8proc_int32_t parts[MOST_PARTS];
    const utf8proc_ssize_t count = utf8proc_decompose_char(
        (utf8proc_int32_t)character, parts, MOST_PARTS, (utf8proc_option_t)HOW, &(int){0});
    for (utf8proc_ssize_t i = 0; i < count && i < MOST_PARTS; i++) {
        const utf8proc_category_t category = utf8proc_category(parts[i]);
        /* The marks of other scripts are vowels and voicings, which tell names apart. */
        const bool is_accent = parts[i] >= 0x300 && parts[i] < 0x370;
        const bool is_sign = category >= UTF8PROC_CATEGORY_PC || parts[i] == 0x2BC;
        const char *const letters = plain_letters(parts[i]);
        if (letters)
            text_put(out, letters);
        else if (!is_accent && (keeps_signs || !is_sign))
            utf8_write(out, (uint32_t)parts[i]);
    }
}

/* Folds one character, and gives its size. Without `keeps_signs`, it must not be ASCII. */
static size_t fold_next(gk_text *out, const char *at, bool keeps_signs)
{
    uint32_t character;
    const size_t size = *at & 0x80 ? utf8_read(at, strnlen(at, 4), &character) : 0;
    if (size)
        fold_character(out, character, keeps_signs);
    else if (keeps_signs)
        text_char(out, to_lower(*at));
    return size ? size : 1;
}

void collation_fold(gk_text *out, const char *text)
{
    for (const char *const end = strchr(text, '\0');
         text < end && text_reserve(out, (size_t)(end - text));) {
        char *const start = out->data + out->size, *to = start;
        for (; (signed char)*text > 0; text++)
            if (is_alnum(*text))
                *to++ = to_lower(*text);
        text_commit(out, (size_t)(to - start));
        while (*text & 0x80)
            text += fold_next(out, text, false);
    }
}

void collation_digits(gk_text *out, const char *digits, size_t size)
{
    enum { MOST_DIGITS = 254 };
    for (; size && *digits == '0'; size--)
        digits++;
    text_char(out, '0');
    text_char(out, (char)(1 + (size < MOST_DIGITS ? size : MOST_DIGITS)));
    text_add(out, digits, size);
}

void collation_key(gk_text *out, const char *text)
{
    while (*text) {
        const size_t digits = strspn(text, "0123456789");
        if (digits)
            collation_digits(out, text, digits);
        text += digits ? digits : fold_next(out, text, true);
    }
}
