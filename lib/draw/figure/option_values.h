/* The values of options, and the queue of warnings: what diagrams and booklets share. */
#ifndef DRAW_FIGURE_OPTION_VALUES_H
#define DRAW_FIGURE_OPTION_VALUES_H

#include "base/text.h"

/* Lengths on paper are in PostScript points. */
#define POINTS_PER_MM (72 / 25.4)
#define POINTS_PER_PIXEL 0.75

enum { LEAST_PIECE_MM = 1, LEAST_WIDTH_MM = 10, MOST_WIDTH_MM = 2000 };
enum inks { INKS_BLACK, INKS_GREY, INKS_COLOR };

struct length {
    double points;
    bool in_pixels; /* it was given in px */
};

/* Reads a length such as 60mm. The bounds and the default unit are millimetres. */
gk_status value_length(const char *value, unsigned least, unsigned most, struct length *length,
                       gk_text *why);
/* The width of a picture. */
gk_status value_width(const char *value, double *points, gk_text *why);
/* One to four lengths, in the order and with the defaults of CSS: top, right, bottom, left. */
gk_status value_margins(const char *value, double points[4], gk_text *why);
gk_status value_bleed(const char *value, double *points, gk_text *why);
/* A size of type, by default in points. */
gk_status value_font_size(const char *value, double *points, gk_text *why);
/* The name of a theme. */
gk_status value_inks(const char *value, enum inks *inks, gk_text *why);
/* Copies the value to `kept`, with control characters made visible. */
gk_status value_string(const char *value, gk_text *kept);

/* Reads a number and its unit, and gives their end or NULL. Without a unit, `*unit` is unchanged.
 */
const char *scan_length(const char *at, double *number, double *unit);

/* Appends a pattern with the next of the numbers in place of each @, as text_decimal() writes it.
 * printf() will not do, since it follows the locale. */
void put_decimals(gk_text *out, int places, const char *pattern, const double *numbers);

#define PUT_DECIMALS(out, places, pattern, ...)                                                    \
    put_decimals(out, places, pattern, (const double[]){__VA_ARGS__})

/* Gives the status of a call that appended to `out` from `start`. If it failed, `out` is cut back.
 */
gk_status settle_output(gk_text *out, size_t start, gk_status status);

/* A zeroed struct is empty. */
struct warnings {
    gk_text lines; /* each ends in NUL */
    size_t taken;
};

/* A warning that is already waiting is not added again. Once 4 KiB are waiting, no more are added.
 */
void warnings_add(struct warnings *warnings, const char *format, ...) PRINTF_LIKE(2, 3);
const char *warnings_take(struct warnings *warnings);

#endif
