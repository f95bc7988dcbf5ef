/* Gives prose true quotes and dashes, and spaces that do not break. */
#include "book/document/typography.h"

#include "base/chars.h"

#define APOSTROPHE "\xE2\x80\x99"
#define EM_DASH "\xE2\x80\x94"
#define ELLIPSIS "\xE2\x80\xA6"
#define REPLACEMENT "\xEF\xBF\xBD"

enum { LONGEST_ABBREVIATION = 12 };

static bool starts_word(const char *at, const char *end)
{
    return at < end && (is_alnum(*at) || (unsigned char)*at > 0xC2) && !starts_with(at, "\xE2\x80");
}

/* Returns the size of the web address that starts at `at`, or 0. Addresses are printed as typed. */
static size_t address_size(const char *at, const char *end)
{
    const char *stop = at;
    while (stop < end && is_letter(*stop))
        stop++;
    if (stop == at || !(starts_with(stop, "://") || starts_with(at, "www.")))
        return 0;
    while (stop < end && !is_one_of(*stop, " \""))
        stop++;
    return (size_t)(stop - at);
}

static void put_double_quote(const struct language *language, struct quoting *quoting,
                             const char **at, const char *end, gk_text *out)
{
    const bool opens = !quoting->after_word && !(quoting->outer && !starts_word(*at + 1, end));
    const char *sign = language_word(language, opens ? "quote-open" : "quote-close");
    /* A quotation mark that includes a space replaces the space that was typed. */
    if (!opens && starts_with(sign, NO_BREAK_SPACE) && out->size && out->data[out->size - 1] == ' ')
        text_cut(out, out->size - 1);
    if (opens && strstr(sign, NO_BREAK_SPACE) && (*at)[1] == ' ')
        ++*at;
    text_put(out, sign);
    quoting->outer = opens;
    quoting->after_word = !opens;
}

static void put_single_quote(const struct language *language, struct quoting *quoting,
                             const char *at, const char *end, gk_text *out)
{
    /* A decade such as '90s takes an apostrophe, not an opening quote. */
    const bool decade = is_digit(at[1]) && is_digit(at[2]) && at[3] == 's';
    const bool opens = !quoting->after_word && !decade && at[1] != ' ';
    const bool closes = quoting->inner && quoting->after_word && !starts_word(at + 1, end);
    text_put(out, opens    ? language_word(language, "inner-quote-open")
                  : closes ? language_word(language, "inner-quote-close")
                           : APOSTROPHE);
    quoting->inner = opens || (quoting->inner && !closes);
    quoting->after_word = !opens;
}

/* Returns the dash that replaces `count` hyphens, or NULL to keep them, as in --option or in a row
 * of hyphens. */
static const char *dash_for(const char *text, const char *at, size_t count, bool after_word)
{
    const bool spaced = at > text && at[-1] == ' ' && at[count] == ' ';
    if (count == 1)
        return spaced ? EN_DASH : NULL;
    if (count > 3 || at[count] == '>' || (!after_word && is_letter(at[count])))
        return NULL;
    return count == 2 ? EN_DASH : EM_DASH;
}

/* Whether a list separated by spaces holds the word. */
static bool is_listed(const char *list, const char *word, size_t size)
{
    for (; *list; list = skip_spaces(list + strcspn(list, " ")))
        if (strcspn(list, " ") == size && memcmp(list, word, size) == 0)
            return true;
    return false;
}

/* Whether a line must not end at this space: within a number such as 1 200, between a number and
 * its unit, or after an initial or a title such as "Mr". */
static bool space_binds(const struct language *language, const char *text, const char *space)
{
    const char *word = space, *const next = space + 1;
    while (word > text && !is_one_of(word[-1], " (\"") && space - word < LONGEST_ABBREVIATION)
        word--;
    if (word == space || !*next)
        return false;
    if (is_digit(space[-1]))
        return strspn(next, "0123456789") == 3 ||
               is_listed(language_word(language, "units"), next, strcspn(next, " .,;:!?)"));
    const bool initial = space - word == 2 && is_upper(*word) && word[1] == '.' && is_upper(*next);
    return initial ||
           is_listed(language_word(language, "abbreviations"), word, (size_t)(space - word));
}

/* `text` ends in NUL. */
static void put_signs(const struct language *language, struct quoting *quoting, const char *text,
                      size_t size, gk_text *out)
{
    const char *const end = text + size;
    for (const char *at = text; at < end;) {
        size_t count = quoting->after_word ? 0 : address_size(at, end);
        const char *sign = NULL;
        if (*at == '"' || *at == '\'') {
            if (*at == '"')
                put_double_quote(language, quoting, &at, end, out);
            else
                put_single_quote(language, quoting, at, end, out);
            at++;
            continue;
        }
        if (*at == '-') {
            count = strspn(at, "-");
            sign = dash_for(text, at, count, quoting->after_word);
        } else if (*at == ' ') {
            sign = space_binds(language, text, at) ? NO_BREAK_SPACE : NULL;
        } else if (*at == '.') {
            /* The stops after a move's number are not an ellipsis. */
            count = strspn(at, ".");
            sign = count == 3 && !(at > text && is_digit(at[-1])) ? ELLIPSIS : NULL;
        }
        count = count ? count : 1;
        text_add(out, sign ? sign : at, sign ? strlen(sign) : count);
        quoting->after_word = !is_one_of(*at, " ([{") && !(sign && *at == '-' && !quoting->outer);
        at += count;
    }
}

void typeset_prose(const struct language *language, struct quoting *quoting, const char *text,
                   size_t size, gk_text *out)
{
    /* A temporary x is put first, so that a leading space counts as a space between words. */
    gk_text signed_text = {0}, spaced = {0};
    text_char(&signed_text, 'x');
    put_signs(language, quoting, text, size, &signed_text);
    language_space(language, &spaced, text_string(&signed_text), signed_text.size);
    if (spaced.size)
        text_add(out, spaced.data + 1, spaced.size - 1);
    out->failed |= text_release(&signed_text);
    out->failed |= text_release(&spaced);
}

void replace_noncharacters(char *text, struct warnings *warnings)
{
    const size_t size = strlen(text);
    size_t kept = ascii_span(text, size);
    for (size_t at = kept, step; at < size; at += step) {
        uint32_t character = 0;
        step = utf8_read(text + at, size - at, &character);
        step = step ? step : 1;
        const bool barred =
            (character & 0xFFFE) == 0xFFFE || (character >= 0xFDD0 && character <= 0xFDEF);
        if (barred)
            warnings_add(warnings, "U+%04X is not a character; U+FFFD stands in for it",
                         (unsigned)character);
        memmove(text + kept, barred ? REPLACEMENT : text + at, barred ? strlen(REPLACEMENT) : step);
        kept += barred ? strlen(REPLACEMENT) : step;
    }
    text[kept] = '\0';
}
