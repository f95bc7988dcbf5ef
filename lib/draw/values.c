/* The values of options, and the queue of warnings. */
#include "draw/values.h"

#include "base/chars.h"
#include "base/escape.h"

enum { LEAST_WIDTH_MM = 10, MOST_WIDTH_MM = 2000, MOST_WARNING_BYTES = 4096 };

const char *scan_length(const char *at, double *number, double *unit)
{
    static const struct {
        char name[3];
        double points;
    } units[] = {
        {"mm", POINTS_PER_MM}, {"cm", 10 * POINTS_PER_MM}, {"in", 72}, {"pt", 1}, {"px", 0.75}};
    char digits[16];
    const size_t size = strspn(at, "0123456789.");
    if (!size || size >= sizeof digits)
        return NULL;
    memcpy(digits, at, size);
    digits[size] = '\0';
    if (!parse_decimal(digits, number))
        return NULL;
    at = skip_spaces(at + size);
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (starts_with_word(at, units[i].name)) {
            *unit = units[i].points;
            return at + 2;
        }
    return at;
}

gk_status value_width(const char *value, double *points, gk_text *why)
{
    double number = 0, unit = POINTS_PER_MM;
    const char *end = scan_length(value, &number, &unit);
    const double mm = number * unit / POINTS_PER_MM;
    if (!end || *end || mm < LEAST_WIDTH_MM - 1e-6 || mm > MOST_WIDTH_MM + 1e-6)
        return text_fail(why, GK_ERROR_ARGUMENT,
                         "'%s' is not a length from %dmm to %dmm, in mm, cm, in, pt or px", value,
                         LEAST_WIDTH_MM, MOST_WIDTH_MM);
    *points = number * unit;
    return GK_OK;
}

gk_status value_string(const char *value, gk_text *kept)
{
    gk_text_clear(kept);
    escape_terminal(kept, value, strlen(value));
    return text_status(kept);
}

gk_status settle_output(gk_text *out, size_t start, gk_status status)
{
    if (status == GK_OK)
        status = text_status(out);
    if (status != GK_OK)
        text_cut(out, start);
    return status;
}

void warnings_add(struct warnings *warnings, const char *format, ...)
{
    gk_text *lines = &warnings->lines;
    const size_t start = lines->size;
    if (start > MOST_WARNING_BYTES)
        return;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(lines, format, arguments);
    va_end(arguments);
    text_char(lines, '\0');
    bool keep = !lines->failed;
    for (size_t at = 0; keep && at < start; at += strlen(lines->data + at) + 1)
        keep = !same(lines->data + at, lines->data + start);
    if (!keep)
        text_cut(lines, start);
}

const char *warnings_take(struct warnings *warnings)
{
    if (warnings->taken == warnings->lines.size) {
        gk_text_clear(&warnings->lines);
        warnings->taken = 0;
        return NULL;
    }
    const char *line = warnings->lines.data + warnings->taken;
    warnings->taken += strlen(line) + 1;
    return line;
}
