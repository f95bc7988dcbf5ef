/* The values of string options. A message does not name the option, which its caller knows. */
#ifndef SETTINGS_OPTION_H
#define SETTINGS_OPTION_H

#include "base/text.h"

/* Finds `value` among `words`, a list that ends in NULL, or else lists the words in `why`. `index`
 * may point to an enum whose constants are in the order of the words. */
gk_status option_choice(const char *value, const char *const *words, unsigned *index, gk_text *why);
gk_status option_switch(const char *value, bool *on, gk_text *why);
gk_status option_number(const char *value, uint32_t least, uint32_t most, uint32_t *number,
                        gk_text *why);
/* Reads a list of comments, variations and glyphs, and adds their bits 1, 2 and 4 to `parts`. */
gk_status option_strip(const char *list, unsigned *parts, gk_text *why);
gk_status option_unknown(const char *option, gk_text *why);
/* Takes the next word of a list with commas between. False at its end. */
bool option_next_word(const char **list, const char **word, size_t *size);

#endif
