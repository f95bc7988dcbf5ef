/* Appends JSON to a text, one value at a time.
 *
 * Inside an object, `key` names the value. Inside an array or at the top level, `key` is NULL. Each
 * function first appends a comma if the text ends with a value. So that no comma comes between two
 * top-level objects, close each with gk_json_end_line(). Call gk_text_status() afterwards to learn
 * whether memory ran out. */
#ifndef GOUNKI_JSON_H
#define GOUNKI_JSON_H

#include <gounki/text.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `bracket` is '{' or '[' to open, and '}' or ']' to close. */
void gk_json_open(gk_text *out, const char *key, char bracket);
void gk_json_close(gk_text *out, char bracket);
/* Closes the object at the top level, and ends the line. */
void gk_json_end_line(gk_text *out);

/* A NULL value is written as null. Bytes that are not UTF-8 become U+FFFD. */
void gk_json_string(gk_text *out, const char *key, const char *value);
/* Writes a text as a string. If an append to `value` has failed, `out` counts as failed too. */
void gk_json_text(gk_text *out, const char *key, const gk_text *value);
void gk_json_count(gk_text *out, const char *key, uint64_t value);
/* For a number that counts from 1, such as a line: 0 is written as null. */
void gk_json_ordinal(gk_text *out, const char *key, uint64_t value);
/* Writes at most `places` decimals, with a point in every locale. */
void gk_json_decimal(gk_text *out, const char *key, double value, int places);
void gk_json_bool(gk_text *out, const char *key, bool value);
/* Writes a value that is JSON already. */
void gk_json_raw(gk_text *out, const char *key, const char *json);

/* Appends any part of a JSON text, after a comma if the text ends with a value. In the
 * format, ' stands for ", and spaces are left out. Its conversions are %s for what gk_json_string()
 * writes, %d, %u, %zu, PRIu64, and %.0f to %.9f for what gk_json_decimal() writes. For example:
 *
 *     gk_json_format(out, "{'name': %s, 'moves': [", name); */
#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
void gk_json_format(gk_text *out, const char *format, ...);

#ifdef __cplusplus
}
#endif

#endif
