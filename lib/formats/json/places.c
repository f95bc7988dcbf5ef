/* Where records and values stand in a JSON text. */
#include "formats/json/places.h"

#include "base/chars.h"
#include "formats/json/json.h"

/* Just past the closing quote, or at the line end that came first. */
static const char *string_end(const char *at, const char *end)
{
    for (at++; (at += strcspn(at, "\"\\\n")) < end && *at != '\n';
         at += at[0] == '\\' && at[1] != '\n' ? 2 : 1)
        if (*at == '"')
            return at + 1;
    return at < end ? at : end;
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

const char *json_record_end(const char *at, const char *end)
{
    const char *const start = at;
    for (size_t depth = 0; (at += strcspn(at, "\"{}\n")) < end;) {
        const char c = *at;
        at = c == '"' ? string_end(at, end) : at + 1;
        depth += c == '{';
        if (c == '}' ? *start == '{' && !--depth : c == '\n' && json_resumes(start, at))
            return at;
    }
    return end;
}

bool places_find(struct places *places, const char *text, const char *at, const char *end,
                 size_t most)
{
    size_t depth = 0;
    uint32_t open = 0; /* while a collection is open, its `next` leads to the one around it */
    while ((at += strspn(at, " \t\n,:")) < end && places->count <= most) {
        if (depth && (*at == '}' || *at == ']')) {
            depth--;
            struct place *closed = &places->at[open];
            open = closed->next;
            closed->next = (uint32_t)places->count;
            closed->span.size = (uint32_t)(++at - text) - closed->span.at;
            continue;
        }
        if (!ARRAY_ROOM(places->at, places->capacity, places->count + 1))
            return false;
        const bool opens = *at == '{' || *at == '[';
        const char *const after = opens        ? at + 1
                                  : *at == '"' ? string_end(at, end)
                                               : at + 1 + strcspn(at + 1, " \t\n,]}");
        const uint32_t index = (uint32_t)places->count++;
        places->at[index] = (struct place){{(uint32_t)(at - text), (uint32_t)(after - at)},
                                           opens ? open : index + 1};
        depth += opens;
        open = opens ? index : open;
        at = after;
    }
    return true;
}
