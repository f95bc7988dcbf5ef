/* Character sets by name, and iconv's conversion from them. */
#ifndef BASE_CHARSET_H
#define BASE_CHARSET_H

#include "base/text.h"

#include <iconv.h>

/* A zeroed struct is closed. */
struct charset {
    iconv_t converter;
    size_t unit; /* the bytes of its smallest character; 0 while it is closed */
};

/* The superset that files which claim this set are really written in, such as CP932 for Shift_JIS;
 * or `name` itself. */
const char *charset_real_name(const char *name);
/* Whether this byte starts a pair whose second byte may look like a bracket or a backslash. */
bool charset_leads_pair(const char *real_name, char byte);

/* GK_ERROR_ARGUMENT if iconv does not know the name. */
gk_status charset_open(struct charset *charset, const char *name);
/* The same for a name that stands in the text itself, whose set must therefore hold ASCII. */
gk_status charset_open_narrow(struct charset *charset, const char *name);
/* Appends UTF-8, with the byte 0xFF, which UTF-8 never has, for each unit that the set lacks. Gives
 * how much it took, which is all but the start of a last character unless that is `final`. */
size_t charset_convert(struct charset *charset, const char *data, size_t size, bool final,
                       gk_text *out);
void charset_close(struct charset *charset);

#endif
