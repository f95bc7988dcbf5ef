/* Results as people type them. */
#include "header/result.h"

#include "base/chars.h"

const char *outcome_text(enum outcome outcome)
{
    static const char texts[][8] = {"*", "1-0", "0-1", "1/2-1/2", "0-0"};
    return texts[outcome];
}

/* Reads one side's points, in halves. */
static const char *scan_points(const char *at, int *halves)
{
    static const char *const half[] = {"1/2", "½", "0.5", "0,5"};
    *halves = 1;
    if (at[0] & 0x80 || (is_digit(at[0]) && at[1] != '-' && at[1] > ' '))
        for (size_t i = 0; i < COUNT_OF(half); i++)
            if (starts_with(at, half[i]))
                return at + strlen(half[i]);
    *halves = *at == '1' ? 2 : 0;
    return *at == '0' || *at == '1' ? at + 1 : NULL;
}

static const char *scan_score(const char *at, enum outcome *outcome)
{
    int white, black;
    if (!(at = scan_points(at, &white)))
        return NULL;
    const char *dash = skip_spaces(at);
    const size_t size = *dash == ':' ? 1 : dash_size(dash);
    *outcome = OUTCOME_DRAW;
    if (!size)
        return white == 1 ? at : NULL;
    at = scan_points(skip_spaces(dash + size), &black);
    if (!at || (white + black != 2 && white + black != 0))
        return NULL;
    *outcome = white == 1 ? OUTCOME_DRAW
               : white    ? OUTCOME_WHITE
               : black    ? OUTCOME_BLACK
                          : OUTCOME_VOID;
    return at;
}

static const char *scan_counted(const char *at, enum outcome *outcome)
{
    static const char *const words[] = {"void", "draw", "jigo", NULL};
    const bool win = is_one_of(*at, "BWbw") && at[1] == '+';
    const char *end = win ? at + 2 : at;
    while (is_alnum(*end) || (win && *end == '.'))
        end++;
    const int word = find_word(words, at, (size_t)(end - at));
    if (win)
        *outcome = to_upper(*at) == 'W' ? OUTCOME_WHITE : OUTCOME_BLACK;
    else
        *outcome = word == 0 ? OUTCOME_VOID : OUTCOME_DRAW;
    return win || word >= 0 ? end : NULL;
}

const char *result_scan(const char *at, bool counted, enum outcome *outcome)
{
    if (*at == '*') {
        *outcome = OUTCOME_OPEN;
        return at + 1;
    }
    const char *end = is_letter(*at) ? NULL : scan_score(at, outcome);
    if (!end && counted)
        end = scan_counted(at, outcome);
    return end && !is_alnum(*end) ? end : NULL;
}

const char *result_parse(const char *text, bool counted, enum outcome *outcome)
{
    static const char *const open[] = {"?", "-", NULL};
    static const char *const drawn[] = {"draw", "drawn", "=", "nulle", "remis", NULL};
    const char *at = skip_spaces(text);
    const char *end = result_scan(at, false, outcome);
    if (end && !*skip_spaces(end))
        return outcome_text(*outcome);
    if (counted && (end = scan_counted(at, outcome)) && (!*end || at[1] == '+'))
        return text;
    *outcome = OUTCOME_DRAW;
    if (counted && same(at, "0"))
        return text;
    if (find_word(drawn, at, strlen(at)) >= 0)
        return outcome_text(*outcome);
    *outcome = OUTCOME_OPEN;
    return find_word(open, at, strlen(at)) >= 0 ? outcome_text(*outcome) : NULL;
}

bool result_is_detailed(const char *text)
{
    enum outcome outcome;
    const char *end = text[0] && text[1] == '+' ? scan_counted(text, &outcome) : NULL;
    return end && !*end;
}

bool result_margin(const char *text, double *margin)
{
    *margin = 0;
    if (same(text, "0") || same(text, "1/2-1/2") || same_word(text, "draw") ||
        same_word(text, "jigo"))
        return true;
    if (!result_is_detailed(text) || !parse_decimal(text + 2, margin))
        return false;
    if (to_upper(*text) == 'W')
        *margin = -*margin;
    return true;
}
