/* Character sets: from bytes as people save them to UTF-8. */
#ifndef BASE_CHARSET_H
#define BASE_CHARSET_H

#include "base/text.h"

#include <iconv.h>

struct charset {
    iconv_t converter;
    bool open;
};

/* The superset that files which claim this set are really written in, such as CP932 for Shift_JIS;
 * or `name` itself. */
const char *charset_real_name(const char *name);
bool charset_is_utf8(const char *name);
/* Whether this byte starts a pair whose second byte may look like a bracket or a backslash. */
bool charset_leads_pair(const char *real_name, char byte);

/* GK_ERROR_ARGUMENT if iconv does not know the name. */
gk_status charset_open(struct charset *charset, const char *name);
/* Converts all that it can, and gives how many bytes that was. `wrong` tells whether it stopped at
 * bytes that the set does not have, and not just in the middle of a character. */
size_t charset_convert(struct charset *charset, const char *data, size_t size, gk_text *out,
                       bool *wrong);
void charset_close(struct charset *charset);

/* Appends each line as it is if it is UTF-8, and else as Windows-1252. A byte order mark at the
 * start of a line is dropped. Gives the gk_input_flag that this earns. */
unsigned charset_guess(const char *data, size_t size, bool at_line_start, gk_text *out);

#endif
