/* Commands in comments. */
#include "record/comment.h"

/* The bracket that closes a command, or the end of the text. Brackets within it open values, in
 * which a backslash escapes as it does in SGF. */
static const char *closing_bracket(const char *at)
{
    for (bool in_value = false; *at; at++) {
        if (in_value && *at == '\\' && at[1])
            at++;
        else if (*at == ']' && !in_value)
            break;
        else if (*at == '[' || *at == ']')
            in_value = *at == '[';
    }
    return at;
}

bool gk_comment_command(const char *comment, gk_command *command)
{
    for (const char *at = comment; (at = strchr(at, '[')) != NULL; at++) {
        if (at[1] != '%')
            continue;
        const char *const name = at + 2;
        const char *after = name;
        while (is_alnum(*after) || *after == '_')
            after++;
        const char *const arguments = skip_blanks(after);
        if (after == name || (arguments == after && *after != ']'))
            continue;
        const char *const close = closing_bracket(arguments);
        if (!*close)
            return false;
        *command = (gk_command){at,        close + 1,
                                name,      (size_t)(after - name),
                                arguments, (size_t)(trim_end(arguments, close) - arguments)};
        return true;
    }
    return false;
}

gk_status gk_comment_prose(const char *comment, gk_text *out)
{
    const size_t start = out->size;
    for (bool more = true; more;) {
        gk_command command;
        more = gk_comment_command(comment, &command);
        const char *const end = more ? command.start : comment + strlen(comment);
        if (out->size == start || is_one_of(out->data[out->size - 1], " \n"))
            comment = skip_blanks(comment);
        text_add(out, comment, (size_t)(end - comment));
        comment = more ? command.end : end;
    }
    if (out->size > start)
        text_cut(out, (size_t)(trim_end(out->data + start, out->data + out->size) - out->data));
    return text_status(out);
}

bool command_changes_play(const gk_command *command)
{
    static const char *const names[] = {"setup", "dead", "territory", NULL};
    return find_word(names, command->name, command->name_size) >= 0;
}

bool comment_changes_play(const char *comment)
{
    for (gk_command command; gk_comment_command(comment, &command); comment = command.end)
        if (command_changes_play(&command))
            return true;
    return false;
}

bool comment_has_open_command(const char *comment)
{
    const char *at = strchr(comment, '%');
    while (at && !starts_with(at, "%setup ") && !starts_with(at, "%territory "))
        at = strchr(at + 1, '%');
    if (!at)
        return false;
    for (gk_command command; gk_comment_command(comment, &command);)
        comment = command.end;
    return strstr(comment, "[%setup ") || strstr(comment, "[%territory ");
}

/* Whether `typed` is `name` with one letter added, left out or changed, or with two swapped. */
static bool is_one_slip_from(const char *typed, size_t size, const char *name)
{
    const size_t length = strlen(name);
    size_t head = 0, tail = 0;
    while (head < size && head < length && to_lower(typed[head]) == name[head])
        head++;
    while (tail < size - head && tail < length - head &&
           to_lower(typed[size - 1 - tail]) == name[length - 1 - tail])
        tail++;
    const size_t extra = size - head - tail, missing = length - head - tail;
    return (extra <= 1 && missing <= 1 && extra + missing > 0) ||
           (extra == 2 && missing == 2 && to_lower(typed[head]) == name[head + 1] &&
            to_lower(typed[head + 1]) == name[head]);
}

const char *comment_misspelt_command(const char *comment, gk_command *command)
{
    /* Short names are left out, because other programs have commands that differ from them by one
     * letter. */
    static const char *const names[] = {"diagram", "figure", "setup", "territory"};
    for (; gk_comment_command(comment, command); comment = command->end)
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (is_one_slip_from(command->name, command->name_size, names[i]))
                return names[i];
    return NULL;
}
