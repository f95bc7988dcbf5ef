/* The protocol's positions, ranges, edits and diagnostics, from and to those of a buffer. */
#include "lsp/server.h"

#include <string.h>

const json_t *find_member(const json_t *value, const char *const *keys)
{
    for (; *keys; keys++)
        value = json_object_get(value, *keys);
    return value;
}

int first_known(const json_t *list, const char *const *words)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *const text = json_string_value(json_array_get(list, i));
        for (int k = 0; text && words[k]; k++)
            if (!strcmp(text, words[k]))
                return k;
    }
    return -1;
}

static bool read_count(const json_t *object, const char *key, size_t *count)
{
    const json_t *value = json_object_get(object, key);
    const json_int_t number = json_integer_value(value);
    *count = number > INT32_MAX ? INT32_MAX : (size_t)number;
    return json_is_integer(value) && number >= 0;
}

bool read_position(const struct lsp_request *request, const json_t *position, size_t *offset)
{
    gk_cursor cursor;
    if (!read_count(position, "line", &cursor.line) ||
        !read_count(position, "character", &cursor.column))
        return false;
    *offset = gk_buffer_offset(request->document->buffer, cursor, request->server->client.unit);
    return true;
}

bool read_range(const struct lsp_request *request, const json_t *value, gk_range *range)
{
    size_t start, end;
    if (!read_position(request, json_object_get(value, "start"), &start) ||
        !read_position(request, json_object_get(value, "end"), &end) || end < start)
        return false;
    *range = (gk_range){start, end - start};
    return true;
}

void put_range(const struct lsp_request *request, const char *key, gk_range range)
{
    gk_buffer *buffer = request->document->buffer;
    const gk_unit unit = request->server->client.unit;
    const gk_cursor start = gk_buffer_cursor(buffer, range.offset, unit);
    const gk_cursor end = gk_buffer_cursor(buffer, range.offset + range.size, unit);
    gk_json_format(request->out,
                   "%s: {'start': {'line': %zu, 'character': %zu}, "
                   "'end': {'line': %zu, 'character': %zu}}",
                   key, start.line, start.column, end.line, end.column);
}

void put_text_edit(const struct lsp_request *request, const char *key, gk_range range,
                   const char *text)
{
    gk_json_open(request->out, key, '{');
    put_range(request, "range", range);
    gk_json_format(request->out, "'newText': %s}", text);
}

void put_text_edits(const struct lsp_request *request, const char *key, const gk_edit *edits,
                    size_t count)
{
    gk_json_open(request->out, key, '[');
    for (size_t i = 0; i < count; i++)
        put_text_edit(request, NULL, (gk_range){edits[i].offset, edits[i].size}, edits[i].text);
    gk_json_close(request->out, ']');
}

/* The hints follow the message, a line each, since that is all that most editors show. */
void put_diagnostic(const struct lsp_request *request, const gk_diagnostic *diagnostic)
{
    static const int severities[] = {[GK_ERROR] = 1, [GK_WARNING] = 2, [GK_NOTE] = 3};
    gk_text *message = cli_need(gk_text_new());
    gk_text_append_visible(message, diagnostic->message);
    for (size_t i = 0; i < diagnostic->hint_count; i++) {
        gk_text_append(message, "\n", 1);
        gk_text_append_visible(message, diagnostic->hints[i]);
    }
    gk_json_open(request->out, NULL, '{');
    put_range(request, "range", diagnostic->range);
    gk_json_format(request->out, "'severity': %d, 'code': %s, 'source': 'gounki'",
                   severities[diagnostic->severity], diagnostic->code);
    gk_json_text(request->out, "message", message);
    gk_json_close(request->out, '}');
    gk_text_free(message);
}
