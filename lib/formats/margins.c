/* Text round a record: titles, sign-offs, and the quoting and wrappers of mail and forums. */
#include "base/chars.h"
#include "formats/looks.h"

enum { LONGEST_WRAPPER = 200 };

const char *skip_quote_marks(const char *line)
{
    const char *at = skip_spaces(line);
    while (*at == '>')
        at = skip_spaces(at + 1);
    return at;
}

const char *wrapper_end(const char *at)
{
    static const char *const tags[] = {"quote", "pgn", "code", "pre", "spoiler", NULL};
    if (starts_with(at, "```") || starts_with(at, "~~~")) {
        const char *const name = at + strspn(at, "`~"), *end = name;
        while (is_letter(*end) || (end > name && *end == '-'))
            end++;
        return is_one_of(*skip_spaces(end), "\n") || !*skip_spaces(end) ? end : name;
    }
    if (*at != '[')
        return NULL;
    const char *const name = at + 1 + (at[1] == '/'), *end = name;
    while (is_letter(*end))
        end++;
    if (find_word(tags, name, (size_t)(end - name)) < 0 || !is_one_of(*end, "]= ") ||
        *skip_spaces(end) == '"')
        return NULL;
    while (end - at < LONGEST_WRAPPER && *end && !is_one_of(*end, "]\n"))
        end++;
    return *end == ']' ? end + 1 : NULL;
}

const char *start_of_bare_line(const struct reading *reading, const char *at)
{
    while (at > reading->text && is_one_of(at[-1], "> \t"))
        at--;
    return at == reading->text || at[-1] == '\n' ? at : NULL;
}

const char *skip_wrapping_slowly(struct reading *reading, const char *at)
{
    for (const char *end;; at = skip_blanks(end)) {
        if (*at == '>' && start_of_bare_line(reading, at)) {
            end = skip_quote_marks(at);
            reading->record->typed |= TYPED_QUOTED;
        } else if (!(end = wrapper_end(at))) {
            return at;
        } else if (memchr(at, '=', (size_t)(end - at))) {
            reading->record->unread = "what a forum's tag says";
        }
    }
}

static bool has_move(const struct reading *reading, const char *at, const char *end)
{
    const bool points = reading->record->game->point_moves;
    for (const char *const start = at; at < end; at++) {
        if (at > start && is_alnum(at[-1]))
            continue;
        if (is_letter(at[0]) && is_digit(at[1]) && is_one_of(at[2], "-x*") && is_letter(at[3]) &&
            is_digit(at[4]))
            return true;
        if (points && looks_like_point(at) &&
            looks_like_point(skip_blanks(at + strcspn(at, " \t\n"))))
            return true;
    }
    return false;
}

static bool has_key(struct reading *reading, const char *at, const char *end)
{
    for (struct key_line line; at < end; at = next_line(at, end))
        if (key_line_scan(reading, skip_quote_marks(at), end, &line) &&
            line.value < line.value_end &&
            (line.known == KEY_WHITE || line.known == KEY_BLACK || line.known == KEY_RESULT))
            return true;
    return false;
}

void margin_report(struct reading *reading, const char *at, const char *end, const char *message)
{
    const char *const doubt = has_move(reading, at, end)  ? ", though it seems to hold moves"
                              : has_key(reading, at, end) ? ", though it seems to hold a header"
                                                          : "";
    record_report_as(
        reading->record, CODE_SKIPPED_TEXT, *doubt ? GK_WARNING : GK_NOTE,
        (struct span){(uint32_t)(at - reading->text), (uint32_t)(line_end(at, end) - at)}, "%s%s",
        message, doubt);
}

void margin_keep(struct reading *reading, const char *at, const char *end, unsigned flags)
{
    gk_text *text = &reading->scratch;
    gk_text_clear(text);
    for (const char *next = at; next < end; next++) {
        const char *const wrapper = wrapper_end(next);
        if (wrapper && wrapper <= end && !memchr(next, '=', (size_t)(wrapper - next))) {
            next = wrapper - 1;
            continue;
        }
        text_char(text, *next);
        text_put(text, starts_with(next, "[%") ? " " : "");
    }
    const char *const start = skip_blanks(text_string(text)), *const stop = trim_end(
                                                                  start,
                                                                  text_string(text) + text->size);
    reading->record->failed |= text->failed;
    if (start < stop)
        draft_comment(&reading->draft, start, (size_t)(stop - start),
                      span_of(&reading->draft, at, end), flags);
}
