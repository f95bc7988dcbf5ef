/* Finds where each key and value of a JSON record stands. jansson keeps no places and takes over a
 * hundred bytes for each value, so it is asked only about escapes, numbers and keywords. */
#include "formats/json/json.h"

#include <errno.h>
#include <jansson.h>

enum { TOKEN_LIMIT = 4000000, NO_PARENT = TOKEN_LIMIT };

static json_t *load(const char *at, size_t size)
{
    errno = 0;
    return json_loadb(at, size, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES,
                      NULL);
}

bool json_is_valid(struct json_tokens *tokens, const char *at, size_t size)
{
    json_t *const value = load(at, size);
    const bool valid = value != NULL;
    tokens->failed |= !valid && errno == ENOMEM;
    json_decref(value);
    return valid;
}

void json_unquote(const char *quoted, size_t size, gk_text *out)
{
    if (!memchr(quoted, '\\', size)) {
        text_add(out, quoted + 1, size - 2);
        return;
    }
    json_t *const string = load(quoted, size);
    out->failed |= !string;
    text_add(out, json_string_value(string), json_string_length(string));
    json_decref(string);
}

static inline const char *skip_white(const char *at)
{
    while (*at == ' ' || *at == '\n' || *at == '\t')
        at++;
    return at;
}

/* Returns the place of the closing quote, or of the control character that comes first. */
static inline const char *closing_quote(const char *at, bool *has_escape)
{
    for (at++; *at != '"' && (unsigned char)*at >= ' '; at++)
        if (UNLIKELY(*at == '\\')) {
            *has_escape = true;
            at += (unsigned char)at[1] >= ' ';
        }
    return at;
}

/* Returns the end of a string, a number or a keyword, or NULL if there is no valid one. */
static inline const char *scalar_end(struct json_tokens *tokens, const char *at)
{
    bool needs_check = *at != '"';
    const char *end = needs_check ? at : closing_quote(at, &needs_check);
    if (*at != '"')
        while (is_alnum(*end) || is_one_of(*end, "+-."))
            end++;
    else if (*end++ != '"')
        return NULL;
    needs_check &= end != at + 1 || !is_digit(*at);
    return !needs_check || json_is_valid(tokens, at, (size_t)(end - at)) ? end : NULL;
}

static const char *expect(struct json_tokens *tokens, const char *at, const char *what)
{
    tokens->expected = what;
    return at;
}

const char *json_tokenise(struct json_tokens *tokens, const char *at)
{
    const char *const text = tokens->text;
    uint32_t parent = NO_PARENT; /* while a collection is open, its `next` is its own parent */
    for (bool is_key = false;;) {
        if ((tokens->too_many = tokens->count == TOKEN_LIMIT) ||
            (tokens->failed = !ARRAY_ROOM(tokens->list, tokens->capacity, tokens->count + 1)))
            return expect(tokens, at, "the record's end");
        const bool opens = *at == '{' || *at == '[';
        if (is_key && *at != '"')
            return expect(tokens, at, "a key in double quotes");
        const char *const end = opens ? at + 1 : scalar_end(tokens, at);
        if (!end)
            return expect(tokens, at,
                          *at == '"' ? "a closed string with valid escapes, no raw line break or "
                                       "tab, and no \\u0000"
                                     : "a value");
        const uint32_t index = (uint32_t)tokens->count++;
        tokens->list[index] = (struct json_token){{(uint32_t)(at - text), (uint32_t)(end - at)},
                                                  opens ? parent : index + 1};
        parent = opens ? index : parent;
        if (parent == NO_PARENT)
            return end;
        at = skip_white(end);
        if (is_key) {
            if (*at != ':')
                return expect(tokens, at, "':'");
            at = skip_white(at + 1);
            is_key = false;
            continue;
        }
        bool needs_comma = !opens;
        for (struct json_token *open; open = &tokens->list[parent],
                                      *at == ((is_key = text[open->span.at] == '{') ? '}' : ']');
             needs_comma = true) {
            parent = open->next;
            open->next = (uint32_t)tokens->count;
            open->span.size = (uint32_t)(++at - text) - open->span.at;
            if (parent == NO_PARENT)
                return at;
            at = skip_white(at);
        }
        if (needs_comma && *at != ',')
            return expect(tokens, at, is_key ? "',' or '}'" : "',' or ']'");
        at = skip_white(at + needs_comma);
    }
}

/* A brace in the first column starts a record, unless it is laid out as an element of a list. */
bool json_resumes(const char *text, const char *at)
{
    if (*at != '{')
        return false;
    const char *const before = trim_end(text, at);
    return before == text || !is_one_of(before[-1], "[,:") || starts_with(at, "{\"game\"");
}

bool json_splits(const char *text, const char *at)
{
    return at > text && *at == '{' && at[-1] == '\n' && at - 1 > text && at[-2] == '}';
}

const char *json_broken_record_end(const char *at, const char *end)
{
    const char *const start = at;
    for (size_t depth = 0; (at += strcspn(at, "\"{}\n")) < end;) {
        const char c = *at;
        at = c == '"' ? closing_quote(at, &(bool){false}) : at;
        at += c != '"' || *at == '"';
        depth += c == '{';
        if (c == '}' ? *start == '{' && !--depth : c == '\n' && json_resumes(start, at))
            return at;
    }
    return end;
}
