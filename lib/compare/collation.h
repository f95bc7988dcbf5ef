/* How header values compare, for sorting. */
#ifndef COMPARE_COLLATION_H
#define COMPARE_COLLATION_H

#include "base/chars.h"

/* False for NULL, and for the values that PGN uses for "not known", such as "?". */
static inline bool value_is_given(const char *value)
{
    while (value && is_one_of(*value, "?.- "))
        value++;
    return value && *value;
}

/* Appends the letters and digits of a text, in lower case and without accents. */
void collation_fold(gk_text *out, const char *text);
/* Appends digits so that they compare as a number. */
void collation_digits(gk_text *out, const char *digits, size_t size);
/* Appends a key with no NUL in it. Comparing such keys as bytes orders their texts without regard
 * to case and accents, and with each run of digits as a number. */
void collation_key(gk_text *out, const char *text);

#endif
