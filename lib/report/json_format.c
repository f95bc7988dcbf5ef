/* Appends JSON from a format that shows its shape. */
#include "base/chars.h"

#include <gounki/report.h>

/* Appends the value for the conversion at `at`, and gives the conversion's last letter. */
static const char *put_value(gk_text *out, const char *at, va_list *values)
{
    switch (*at) {
    case 's':
        gk_json_string(out, NULL, va_arg(*values, const char *));
        return at;
    case 'd':
        text_decimal(out, va_arg(*values, int), 0);
        return at;
    case '.':
        text_decimal(out, va_arg(*values, double), at[1] - '0');
        return strchr(at, 'f');
    case 'u':
        text_number(out, va_arg(*values, unsigned));
        return at;
    case 'z':
        text_number(out, va_arg(*values, size_t));
        return at + 1;
    default:
        text_number(out, va_arg(*values, uint64_t));
        return strchr(at, 'u');
    }
}

void gk_json_format(gk_text *out, const char *format, ...)
{
    const size_t most = strlen(format);
    va_list values;
    va_start(values, format);
    if (!is_one_of(*format, "]}"))
        gk_json_raw(out, NULL, ""); /* the comma, if one is due */
    for (const char *at = format; *at && text_reserve(out, most);) {
        char *const to = out->data + out->size;
        size_t size = 0;
        for (; *at && *at != '%'; at++)
            if (*at != ' ')
                to[size++] = (char)(*at == '\'' ? '"' : *at);
        text_commit(out, size);
        if (*at)
            at = put_value(out, at + 1, &values) + 1;
    }
    va_end(values);
}
