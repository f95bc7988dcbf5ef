/* The values of string options. */
#include "settings/option.h"

#include "base/chars.h"

gk_status option_choice(const char *value, const char *const *words, unsigned *index, gk_text *why)
{
    const int found = find_word(words, value, strlen(value));
    if (found >= 0) {
        *index = (unsigned)found;
        return GK_OK;
    }
    text_fail(why, GK_OK, "'%s' is not known here; use ", value);
    for (size_t i = 0; words[i]; i++)
        text_fail(why, GK_OK, "%s%s", i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
    return GK_ERROR_ARGUMENT;
}

gk_status option_switch(const char *value, bool *on, gk_text *why)
{
    static const char *const words[] = {"no", "yes", "false", "true", NULL};
    unsigned index = *on;
    const gk_status status = option_choice(value, words, &index, why);
    *on = index % 2;
    return status;
}

gk_status option_number(const char *value, uint32_t least, uint32_t most, uint32_t *number,
                        gk_text *why)
{
    uint32_t read;
    if (!parse_number(value, &read) || read < least || read > most) {
        text_fail(why, GK_OK, "'%s' is not a whole number from %u ", value, (unsigned)least);
        return most == UINT32_MAX ? text_fail(why, GK_ERROR_ARGUMENT, "up")
                                  : text_fail(why, GK_ERROR_ARGUMENT, "to %u", (unsigned)most);
    }
    *number = read;
    return GK_OK;
}

gk_status option_unknown(const char *option, gk_text *why)
{
    return text_fail(why, GK_ERROR_ARGUMENT, "there is no option '%s'", option);
}

bool option_next_word(const char **list, const char **word, size_t *size)
{
    *word = *list + strspn(*list, ", ");
    *size = strcspn(*word, ", ");
    *list = *word + *size;
    return *size > 0;
}

gk_status option_strip(const char *list, unsigned *parts, gk_text *why)
{
    static const char *const names[] = {"comments", "variations", "glyphs", NULL};
    const char *word;
    for (size_t size; option_next_word(&list, &word, &size);) {
        const int part = find_word(names, word, size);
        if (part < 0)
            return text_fail(why, GK_ERROR_ARGUMENT,
                             "'%.*s' cannot be stripped; use comments, variations or glyphs",
                             (int)size, word);
        *parts |= 1U << part;
    }
    return GK_OK;
}
