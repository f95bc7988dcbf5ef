/* Escapes a user's text for each kind of output, so that it is never read as markup. */
#include "base/escape.h"

#include "base/chars.h"

enum { REPLACEMENT = 0xFFFD };

/* Writes a replacement for the character and gives true, or gives false to have it copied. */
typedef bool escaper(gk_text *out, uint32_t c);

static bool is_control(uint32_t c)
{
    /* The last two ranges reorder the text around them. */
    return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x202A && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069);
}

static bool put(gk_text *out, const char *string)
{
    text_put(out, string);
    return true;
}

static bool in_set(uint32_t c, const char *set)
{
    return c < 0x80 && is_one_of((char)c, set);
}

static void escape(gk_text *out, const char *data, size_t size, escaper *special)
{
    for (size_t at = 0; at < size;) {
        size_t plain = at;
        while (plain < size && (is_alnum(data[plain]) || data[plain] == ' ' || data[plain] == '.' ||
                                data[plain] == '/'))
            plain++;
        text_add(out, data + at, plain - at);
        if ((at = plain) == size)
            break;
        uint32_t c = (unsigned char)data[at];
        const size_t step = c < 0x80 ? 1 : utf8_read(data + at, size - at, &c);
        if (!step)
            utf8_write(out, REPLACEMENT);
        else if (!special(out, c))
            text_add(out, data + at, step);
        at += step ? step : 1;
    }
}

static bool for_terminal(gk_text *out, uint32_t c)
{
    if (!is_control(c) || c == '\n' || c == '\t')
        return false;
    utf8_write(out, c < 0x20 ? 0x2400 + c : c == 0x7F ? 0x2421 : REPLACEMENT);
    return true;
}

/* The control characters that are read as blanks become spaces. */
static bool for_line(gk_text *out, uint32_t c)
{
    return in_set(c, "\n\t\v\f\x1A") ? put(out, " ") : for_terminal(out, c);
}

static bool for_json(gk_text *out, uint32_t c)
{
    if (c == '"' || c == '\\') {
        text_char(out, '\\');
        return false;
    }
    if (c == '\n' || c == '\t')
        return put(out, c == '\n' ? "\\n" : "\\t");
    if (!is_control(c) && c != 0x2028 && c != 0x2029 && c != 0xFEFF && (c | 1) != 0xFFFF)
        return false;
    text_format(out, "\\u%04x", (unsigned)c);
    return true;
}

static bool for_xml(gk_text *out, uint32_t c)
{
    static const char entities[][7] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    if (c < COUNT_OF(entities) && *entities[c])
        return put(out, entities[c]);
    return c == 0xFFFE || c == 0xFFFF ? put(out, "\xEF\xBF\xBD") : for_terminal(out, c);
}

static bool for_csv(gk_text *out, uint32_t c)
{
    return c == '"' ? put(out, "\"\"") : for_terminal(out, c);
}

static bool for_latex(gk_text *out, uint32_t c)
{
    static const char commands[][20] = {['\\'] = "\\textbackslash{}",
                                        ['~'] = "\\textasciitilde{}",
                                        ['^'] = "\\textasciicircum{}",
                                        ['<'] = "\\textless{}",
                                        ['>'] = "\\textgreater{}",
                                        ['|'] = "\\textbar{}",
                                        ['['] = "{[}",
                                        [']'] = "{]}",
                                        ['`'] = "{`}"};
    if (c < COUNT_OF(commands) && *commands[c])
        return put(out, commands[c]);
    if (is_control(c))
        return put(out, " ");
    if (in_set(c, "#$%&_{}"))
        text_char(out, '\\');
    else if (in_set(c, "-'") && out->size && out->data[out->size - 1] == (char)c)
        text_put(out, "{}"); /* or TeX would join the two into one sign */
    return false;
}

static bool for_markdown(gk_text *out, uint32_t c)
{
    if (in_set(c, "<>&"))
        return for_xml(out, c);
    if (in_set(c, "\\`*_[]|#~$"))
        text_char(out, '\\');
    return for_line(out, c);
}

static bool for_wiki(gk_text *out, uint32_t c)
{
    const bool doubled = out->size && out->data[out->size - 1] == (char)c;
    if (in_set(c, "<>&"))
        return for_xml(out, c);
    if (!in_set(c, "[]{}|='") && !(doubled && in_set(c, "~_!")))
        return for_line(out, c);
    text_format(out, "&#%u;", (unsigned)c);
    return true;
}

void escape_terminal(gk_text *out, const char *data, size_t size)
{
    escape(out, data, size, for_terminal);
}

void escape_line(gk_text *out, const char *data, size_t size)
{
    escape(out, data, size, for_line);
}

void escape_json_slice(gk_text *out, const char *data, size_t size)
{
    if (!text_reserve(out, size + 2))
        return;
    /* Most strings need no escape, so the plain start is copied as it is examined. */
    char *const to = out->data + out->size;
    size_t plain = 0;
    to[0] = '"';
    for (; plain < size && data[plain] >= ' ' && data[plain] <= '~' && data[plain] != '"' &&
           data[plain] != '\\';
         plain++)
        to[plain + 1] = data[plain];
    text_commit(out, plain + 1);
    if (plain < size)
        escape(out, data + plain, size - plain, for_json);
    text_char(out, '"');
}

void escape_json(gk_text *out, const char *string)
{
    escape_json_slice(out, string, strlen(string));
}

void escape_xml(gk_text *out, const char *string)
{
    escape(out, string, strlen(string), for_xml);
}

void escape_csv(gk_text *out, const char *string)
{
    const bool formula = is_one_of(*skip_blanks(string), "=+-@") || is_one_of(*string, "\t\r");
    const bool quoted = strpbrk(string, "\",;\t\n") != NULL;
    text_put(out, quoted ? "\"" : "");
    text_put(out, formula ? "'" : "");
    escape(out, string, strlen(string), for_csv);
    text_put(out, quoted ? "\"" : "");
}

void escape_latex(gk_text *out, const char *string)
{
    escape(out, string, strlen(string), for_latex);
}

void escape_markdown(gk_text *out, const char *string)
{
    escape(out, string, strlen(string), for_markdown);
}

void escape_wiki(gk_text *out, const char *string)
{
    escape(out, string, strlen(string), for_wiki);
}

void escape_percent(gk_text *out, const char *string, const char *special)
{
    for (; *string; string++)
        if ((unsigned char)*string < ' ' || strchr(special, *string))
            text_format(out, "%%%02X", (unsigned char)*string);
        else
            text_char(out, *string);
}

size_t markdown_fence_size(const char *string, size_t least)
{
    for (; (string = strchr(string, '`')) != NULL; string += strspn(string, "`"))
        least = strspn(string, "`") >= least ? strspn(string, "`") + 1 : least;
    return least;
}
