/* The pieces of a tool's own JSON lines. Running out of memory exits. */
#ifndef COMMON_JSON_H
#define COMMON_JSON_H

#include "common/cli.h"

/* Appends text that is JSON already, such as punctuation and keys. */
void json_put_raw(gk_text *out, const char *json);
/* Appends a string in quotes, or null for NULL. Text that is not UTF-8 keeps only its ASCII. */
void json_put_string(gk_text *out, const char *text);
void json_put_number(gk_text *out, uint64_t number);
/* Appends {"file":...,"record":... and leaves the object open. NULL and 0 are null. */
void json_open_place(gk_text *out, const char *file, uint64_t record);

#endif
