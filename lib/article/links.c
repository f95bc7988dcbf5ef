/* The addresses of links and pictures, which md4c gives as they were written. */
#include "article/markdown_text.h"

#include "base/chars.h"
#include "base/entity.h"

#include <stdlib.h>

void decode_attribute(const MD_ATTRIBUTE *attribute, gk_text *out)
{
    for (size_t i = 0; attribute->size && attribute->substr_offsets[i] < attribute->size; i++) {
        const char *text = attribute->text + attribute->substr_offsets[i];
        const size_t size = attribute->substr_offsets[i + 1] - attribute->substr_offsets[i];
        if (attribute->substr_types[i] == MD_TEXT_ENTITY)
            entity_decode(text, size, out);
        else
            text_add(out, text, size);
    }
}

void unescape_address(gk_text *address)
{
    size_t size = 0;
    for (const char *at = text_string(address); *at; at++) {
        char digits[3] = "";
        if (*at == '%')
            memcpy(digits, at + 1, strnlen(at + 1, 2));
        const long byte =
            strspn(digits, "0123456789abcdefABCDEF") == 2 ? strtol(digits, NULL, 16) : 0;
        address->data[size++] = (char)(byte ? byte : *at);
        at += byte ? 2 : 0;
    }
    text_cut(address, size);
}

bool address_is_safe(const char *address)
{
    static const char *const schemes[] = {"http", "https", "ftp", "mailto", "tel", NULL};
    const size_t size = strcspn(address, ":/?#");
    return address[size] != ':' || find_word(schemes, address, size) >= 0;
}
