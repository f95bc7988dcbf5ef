/* Splits moves that are written with spaces inside them, as in "d7 * c7 d6 e2 f3".
 *
 * A reader tells where such a deployment ends by the height of its stack, which a slip makes wrong.
 * Here only the text counts: a move has two cells, so an odd one out belongs to the deployment. */
#include "base/chars.h"
#include "repair/sheet.h"

static const char *token_end(const char *at, const char *end)
{
    while (at < end && skip_blanks(at) == at)
        at++;
    return at;
}

static size_t sign_size(const char *at)
{
    return is_one_of(*at, "xX*,") ? 1 : starts_with(at, "×") ? strlen("×") : dash_size(at);
}

/* Tokens with no blanks in them, and those that a sign joins to them. */
static const char *unit_end(const char *at, const char *end)
{
    for (const char *token = at;; token = skip_blanks(at)) {
        at = token_end(token, end);
        const char *const next = skip_blanks(at);
        const bool ends_in_sign = sign_size(at - 1) == 1 || token + sign_size(token) == at;
        const bool is_skip = dash_size(token) && dash_size(token + dash_size(token));
        const bool next_is_skip = dash_size(next) && dash_size(next + dash_size(next));
        if (next >= end || is_skip || next_is_skip ||
            !(ends_in_sign || sign_size(next) || *next == '+'))
            return at;
    }
}

/* Whether the unit is a cell alone, which may be miswritten. */
static bool is_cell(const char *at, const char *end)
{
    size_t digits = 0;
    if (at >= end || starts_with(at, "???"))
        return false;
    for (end = unit_end(at, end); at < end; at++) {
        if (sign_size(at) || *at == '#')
            return false;
        digits += is_digit(*at);
    }
    return digits <= 1;
}

const char *loose_move_end(const char *at, const char *end)
{
    const char *move_end = unit_end(at, end);
    const size_t size = (size_t)(move_end - at);
    const bool deploys = memchr(at, '*', size) && !memchr(at, ',', size);
    size_t cells = 0;
    for (const char *next = skip_blanks(move_end); deploys && is_cell(next, end); cells++)
        next = skip_blanks(unit_end(next, end));
    size_t wanted = deploys ? 2 - cells % 2 : is_cell(at, end);
    for (; wanted && is_cell(skip_blanks(move_end), end); wanted--)
        move_end = unit_end(skip_blanks(move_end), end);
    return move_end;
}
