/* Appends JSON to a text, one value at a time. */
#include "base/chars.h"
#include "base/escape.h"

/* Writes the comma and the key that come before a value. */
static void begin_value(gk_text *out, const char *key)
{
    /* A value ends with a quote, a bracket, a digit, or the last letter of true, false or null. */
    const char last = *(out->size ? &out->data[out->size - 1] : "");
    if (is_digit(last) || is_one_of(last, "\"}]el"))
        text_char(out, ',');
    if (key) {
        escape_json(out, key);
        text_char(out, ':');
    }
}

void gk_json_open(gk_text *out, const char *key, char bracket)
{
    begin_value(out, key);
    text_char(out, bracket);
}

void gk_json_close(gk_text *out, char bracket)
{
    text_char(out, bracket);
}

void gk_json_end_line(gk_text *out)
{
    text_put(out, "}\n");
}

void gk_json_raw(gk_text *out, const char *key, const char *json)
{
    begin_value(out, key);
    text_put(out, json);
}

void gk_json_string(gk_text *out, const char *key, const char *value)
{
    begin_value(out, key);
    if (value)
        escape_json(out, value);
    else
        text_put(out, "null");
}

void gk_json_text(gk_text *out, const char *key, const gk_text *value)
{
    begin_value(out, key);
    escape_json_slice(out, text_string(value), value->size);
    out->failed |= value->failed;
}

void gk_json_count(gk_text *out, const char *key, uint64_t value)
{
    begin_value(out, key);
    text_number(out, value);
}

void gk_json_ordinal(gk_text *out, const char *key, uint64_t value)
{
    if (value)
        gk_json_count(out, key, value);
    else
        gk_json_string(out, key, NULL);
}

void gk_json_decimal(gk_text *out, const char *key, double value, int places)
{
    begin_value(out, key);
    text_decimal(out, value, places);
}

void gk_json_bool(gk_text *out, const char *key, bool value)
{
    gk_json_raw(out, key, value ? "true" : "false");
}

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
