/* The pieces of a tool's own JSON lines. */
#include "common/json.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void json_put_raw(gk_text *out, const char *json)
{
    cli_need_status(gk_text_append(out, json, strlen(json)));
}

static int append(const char *data, size_t size, void *out)
{
    return gk_text_append(out, data, size) == GK_OK ? 0 : -1;
}

static json_t *ascii_string(const char *text)
{
    char *const copy = cli_need(strdup(text));
    for (char *at = copy; *at; at++)
        if ((unsigned char)*at > 0x7F)
            *at = '?';
    json_t *const string = cli_need(json_string(copy));
    free(copy);
    return string;
}

void json_put_string(gk_text *out, const char *text)
{
    json_t *value = text ? json_string(text) : json_null();
    if (text && !value)
        value = ascii_string(text);
    if (json_dump_callback(value, append, out, JSON_ENCODE_ANY) != 0)
        cli_need(NULL);
    json_decref(value);
}

void json_put_number(gk_text *out, uint64_t number)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, number);
    json_put_raw(out, digits);
}

void json_open_place(gk_text *out, const char *file, uint64_t record)
{
    json_put_raw(out, "{\"file\":");
    json_put_string(out, file);
    json_put_raw(out, record ? ",\"record\":" : ",\"record\":null");
    if (record)
        json_put_number(out, record);
}
