/* The values of options, and the queue of warnings. */
#include "draw/figure/option_values.h"

#include "base/chars.h"
#include "base/escape.h"
#include "settings/option.h"

enum { MOST_MARGIN_MM = 500, MOST_BLEED_MM = 25, LEAST_TYPE = 4, MOST_TYPE = 72 };
enum { MOST_WARNING_BYTES = 4096 };

const char *scan_length(const char *at, double *number, double *unit)
{
    static const struct {
        char name[3];
        double points;
    } units[] = {{"mm", POINTS_PER_MM},
                 {"cm", 10 * POINTS_PER_MM},
                 {"in", 72},
                 {"pt", 1},
                 {"px", POINTS_PER_PIXEL}};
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

gk_status value_length(const char *value, unsigned least, unsigned most, struct length *length,
                       gk_text *why)
{
    double number = 0, unit = POINTS_PER_MM;
    const char *end = scan_length(value, &number, &unit);
    const double mm = number * unit / POINTS_PER_MM;
    if (!end || *end || mm < least - 1e-6 || mm > most + 1e-6)
        return text_fail(why, GK_ERROR_ARGUMENT,
                         "'%s' is not a length from %umm to %umm, in mm, cm, in, pt or px", value,
                         least, most);
    *length = (struct length){number * unit, unit == POINTS_PER_PIXEL};
    return GK_OK;
}

static gk_status value_points(const char *value, unsigned least, unsigned most, double *points,
                              gk_text *why)
{
    struct length length = {*points, false};
    const gk_status status = value_length(value, least, most, &length, why);
    *points = length.points;
    return status;
}

gk_status value_width(const char *value, double *points, gk_text *why)
{
    return value_points(value, LEAST_WIDTH_MM, MOST_WIDTH_MM, points, why);
}

gk_status value_bleed(const char *value, double *points, gk_text *why)
{
    return value_points(value, 0, MOST_BLEED_MM, points, why);
}

gk_status value_margins(const char *value, double points[4], gk_text *why)
{
    double read[4];
    size_t count = 0;
    const char *at = value;
    while (at && *at && count < COUNT_OF(read)) {
        double number = 0, unit = POINTS_PER_MM;
        at = scan_length(at, &number, &unit);
        read[count++] = number * unit;
        at = at && number * unit <= MOST_MARGIN_MM * POINTS_PER_MM ? at + strspn(at, ", ") : NULL;
    }
    if (!at || *at || !count)
        return text_fail(why, GK_ERROR_ARGUMENT,
                         "'%s' is not one to four lengths of up to %dmm, such as 5mm or 5mm,10mm",
                         value, MOST_MARGIN_MM);
    for (size_t i = 0; i < COUNT_OF(read); i++)
        points[i] = i < count ? read[i] : points[i == 3 ? 1 : 0];
    return GK_OK;
}

gk_status value_font_size(const char *value, double *points, gk_text *why)
{
    double number = 0, unit = 1;
    const char *end = scan_length(value, &number, &unit);
    if (!end || *end || number * unit < LEAST_TYPE || number * unit > MOST_TYPE)
        return text_fail(why, GK_ERROR_ARGUMENT, "'%s' is not a size from %dpt to %dpt", value,
                         LEAST_TYPE, MOST_TYPE);
    *points = number * unit;
    return GK_OK;
}

gk_status value_inks(const char *value, enum inks *inks, gk_text *why)
{
    static const char *const names[] = {"print", "grey", "color", NULL};
    value = same_word(value, "gray") ? "grey" : same_word(value, "colour") ? "color" : value;
    return option_choice(value, names, inks, why);
}

gk_status value_string(const char *value, gk_text *kept)
{
    gk_text_clear(kept);
    escape_terminal(kept, value, strlen(value));
    return text_status(kept);
}

void put_decimals(gk_text *out, int places, const char *pattern, const double *numbers)
{
    for (const char *gap; (gap = strchr(pattern, '@')) != NULL; pattern = gap + 1) {
        text_add(out, pattern, (size_t)(gap - pattern));
        text_decimal(out, *numbers++, places);
    }
    text_put(out, pattern);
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
