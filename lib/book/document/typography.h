/* From text as it is typed to text as it is printed. */
#ifndef BOOK_DOCUMENT_TYPOGRAPHY_H
#define BOOK_DOCUMENT_TYPOGRAPHY_H

#include "draw/figure/option_values.h"
#include "language/language.h"

#define NO_BREAK_SPACE "\xC2\xA0"
#define MIDDLE_DOT "\xC2\xB7"
#define EN_DASH "\xE2\x80\x93"

/* The state of quotation marks so far in a paragraph. It starts zeroed. */
struct quoting {
    bool after_word;   /* a quotation mark here closes */
    bool outer, inner; /* which quotations are open */
};

/* Appends one line of prose with true quotes, dashes and ellipses, and the language's spaces. */
void typeset_prose(const struct language *language, struct quoting *quoting, const char *text,
                   size_t size, gk_text *out);
/* Puts U+FFFD in place of each of Unicode's noncharacters, which no page may hold, and warns. */
void replace_noncharacters(char *text, struct warnings *warnings);

#endif
