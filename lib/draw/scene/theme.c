/* The three themes, and the options for the font and the language. */
#include "draw/scene/theme.h"

#include "base/chars.h"

static const struct theme themes[] = {
    [INKS_BLACK] = {.inks = INKS_BLACK,
                    .ink = RGB_BLACK,
                    .light = RGB_WHITE,
                    .dark = RGB_WHITE,
                    .wood = RGB_WHITE,
                    .pieces = {RGB_WHITE, RGB_BLACK},
                    .action = RGB_BLACK,
                    .hues = {RGB_BLACK, RGB_BLACK, RGB_BLACK, RGB_BLACK, RGB_BLACK}},
    [INKS_GREY] = {.inks = INKS_GREY,
                   .ink = RGB_BLACK,
                   .light = 0xF2F2F2,
                   .dark = 0xBFBFBF,
                   .wood = 0xE6E6E6,
                   .pieces = {RGB_WHITE, RGB_BLACK},
                   .action = RGB_BLACK,
                   .hues = {0x4D4D4D, 0x4D4D4D, 0x4D4D4D, 0x4D4D4D, 0x4D4D4D}},
    [INKS_COLOR] = {.inks = INKS_COLOR,
                    .ink = 0x2B2118,
                    .light = 0xF3E4C4,
                    .dark = 0xC79F6B,
                    .wood = 0xE9C787,
                    .pieces = {RGB_WHITE, 0x1F1D1C},
                    .action = 0xB3261E,
                    .hues = {0x1E7B45, 0xD8402F, 0x1F62B8, 0xE0A100, 0x1F62B8}},
};

const struct theme *theme_of(const struct look *look, enum medium medium)
{
    const enum inks usual = medium == ON_PAPER ? INKS_BLACK : INKS_COLOR;
    return &themes[look->has_inks ? look->inks : usual];
}

gk_status style_set(struct style *style, const char *option, const char *value, gk_text *why)
{
    if (same(option, "language"))
        return language_load(value, &style->language, why);
    if (!same(option, "font"))
        return GK_END;
    if (!*skip_blanks(value) || strpbrk(value, "\"'\\{}<>;%#\n\t"))
        return text_fail(why, GK_ERROR_ARGUMENT, "'%s' is not the name of a font family", value);
    return value_string(value, &style->font);
}

void style_release(struct style *style)
{
    text_release(&style->font);
    language_free(style->language);
    *style = (struct style){0};
}

const struct language *style_language(const struct style *style, const gk_record *record,
                                      struct warnings *warnings)
{
    enum { QUOTED = 40 };
    const char *name = record && !style->language ? gk_record_meta(record, "language") : NULL;
    const struct language *language = name ? language_find(name) : style->language;
    if (name && !language)
        warnings_add(warnings,
                     "the language '%.*s' is not built in, so English is used; give its file with "
                     "--language",
                     (int)utf8_clip(name, strlen(name), QUOTED), name);
    return language;
}
