/* The character entities of HTML, which Markdown and MediaWiki use too. */
#include "base/entity.h"

#include "base/chars.h"

#include <stdlib.h>
#include <utf8proc.h>

static uint32_t named_character(const char *name, size_t size)
{
    /* The names of U+00A0 to U+00FF, in order. */
    static const char latin[] =
        "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg "
        "plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 "
        "iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml "
        "Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash "
        "Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring "
        "aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve "
        "oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml ";
    static const struct {
        char name[7];
        uint16_t character;
    } others[] = {{"quot", 0x22},     {"amp", 0x26},      {"lt", 0x3C},       {"gt", 0x3E},
                  {"OElig", 0x152},   {"oelig", 0x153},   {"ensp", 0x2002},   {"emsp", 0x2003},
                  {"thinsp", 0x2009}, {"ndash", 0x2013},  {"mdash", 0x2014},  {"lsquo", 0x2018},
                  {"rsquo", 0x2019},  {"sbquo", 0x201A},  {"ldquo", 0x201C},  {"rdquo", 0x201D},
                  {"bdquo", 0x201E},  {"dagger", 0x2020}, {"Dagger", 0x2021}, {"bull", 0x2022},
                  {"hellip", 0x2026}, {"prime", 0x2032},  {"lsaquo", 0x2039}, {"rsaquo", 0x203A},
                  {"euro", 0x20AC},   {"trade", 0x2122},  {"larr", 0x2190},   {"uarr", 0x2191},
                  {"rarr", 0x2192},   {"darr", 0x2193},   {"harr", 0x2194},   {"minus", 0x2212},
                  {"infin", 0x221E},  {"ne", 0x2260},     {"le", 0x2264},     {"ge", 0x2265},
                  {"apos", 0x27}};
    uint32_t character = 0xA0;
    for (const char *at = latin; *at; at = strchr(at, ' ') + 1, character++)
        if (strncmp(at, name, size) == 0 && at[size] == ' ')
            return character;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (strlen(others[i].name) == size && strncmp(others[i].name, name, size) == 0)
            return others[i].character;
    return 0;
}

void entity_decode(const char *entity, size_t size, gk_text *out)
{
    if (entity[1] == '#') {
        const bool hex = to_lower(entity[2]) == 'x';
        const int32_t number = (int32_t)strtol(entity + 2 + hex, NULL, hex ? 16 : 10);
        utf8_write(out, number && utf8proc_codepoint_valid(number) ? (uint32_t)number : 0xFFFD);
        return;
    }
    const uint32_t character = named_character(entity + 1, size - 2);
    if (character)
        utf8_write(out, character);
    else
        text_add(out, entity, size);
}
