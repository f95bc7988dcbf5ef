/* What the parts of the format json share. */
#ifndef FORMATS_JSON_H
#define FORMATS_JSON_H

#include "formats/format.h"

/* A key or a value. The members of an object or an array follow its token, in the text's order. */
struct json_token {
    struct span span; /* with its quotes or brackets */
    uint32_t next;    /* the index of the token after this one and all its members */
};

struct json_tokens {
    const char *text; /* what the spans count from */
    struct json_token *list;
    size_t count, capacity;
    const char *expected; /* what should stand where the text is not valid JSON, or NULL */
    bool too_many, failed;
};

/* Lists the tokens of the value at `at`, and returns its end. If the text is not valid JSON, it
 * sets `expected` and returns the place of the fault. */
const char *json_tokenise(struct json_tokens *tokens, const char *at);
/* Appends the text of a string token, without its quotes and escapes. */
void json_unquote(const char *quoted, size_t size, gk_text *out);
/* Whether the text is one valid value, in which no object has a key twice. */
bool json_is_valid(struct json_tokens *tokens, const char *at, size_t size);
/* Where a record that is not valid JSON seems to end. */
const char *json_broken_record_end(const char *at, const char *end);
line_test json_resumes, json_splits;

void json_write(struct writing *writing);

#endif
