/* Finds SGF's games and the ends of its values, in text that need not be decoded yet. */
#include "formats/sgf/skim.h"

enum { SHORT_VALUE = 40, NEAR = 2048 };

static bool is_root_property(const char *at)
{
    static const char *const names[] = {"GM", "FF", "CA", "SZ", "AP", NULL};
    if (!is_upper(at[0]) || find_word(names, at, 2) < 0 || at[2] != '[')
        return false;
    size_t size = 3;
    while (size < SHORT_VALUE && at[size] && !is_one_of(at[size], "]\\\n"))
        size++;
    return at[size] == ']';
}

bool sgf_root_starts(const char *text, const char *at)
{
    (void)text;
    at = skip_spaces(at);
    return *at == '(' && *(at = skip_blanks(at + 1)) == ';' &&
           is_root_property(skip_blanks(at + 1));
}

bool sgf_starts(const char *at)
{
    if (*at == ';') /* some servers leave the parenthesis out */
        return is_root_property(at + 1);
    if (*at != '(')
        return false;
    at = skip_blanks(at + 1);
    if (*at != ';')
        return is_upper(*at) && sgf_name_bracket(at);
    at = skip_blanks(at + 1);
    return !*at || is_letter(*at) || is_one_of(*at, ";()");
}

const char *sgf_find_tree(const char *at, const char *end)
{
    for (const char *const start = at; (at += strcspn(at, "(;")) < end; at++)
        if ((*at == '(' || at == start || at[-1] == '\n') && sgf_starts(at))
            return at;
    return end;
}

/* A bracket that should have been escaped has text after it that cannot follow a value. */
static bool is_stray(const char *bracket, const char *end, bool opened)
{
    const char *const next = skip_blanks(bracket + 1);
    if (next >= end || is_one_of(*next, ";[()") || sgf_name_bracket(next))
        return false;
    for (const char *at = next; !opened && at < end && at - next < NEAR; at++)
        if (*at == '[' || *at == ']')
            return *at == ']';
    return opened;
}

const char *sgf_value_end(const char *at, const char *end, const char *pairs)
{
    if (is_letter(at[0]) && is_letter(at[1]) && at[2] == ']' && at[3] == ';')
        return at + 2;
    for (bool opened = false; at < end; at++) {
        if (!pairs && (at += strcspn(at, "[]\\(")) >= end)
            break;
        if (*at == '\\' && at + 1 < end)
            at++;
        else if (*at == '(' ? sgf_root_starts(at, at) : *at == ']' && !is_stray(at, end, opened))
            return at;
        else if (*at == '[' || *at == ']')
            opened = *at == '[';
        at += pairs && charset_leads_pair(pairs, *at) && (unsigned char)at[1] >= '0';
    }
    return end;
}

const char *sgf_next_game(const char *tree_end, const char *end)
{
    const char *next = sgf_find_tree(tree_end, end);
    while (next > tree_end && next < end && next[-1] == ' ')
        next--;
    return next;
}

/* Skims a tree to its end, or just to its first P0 property. NULL if it is not closed by `end`. */
static const char *skim(const char *start, const char *end, const char *pairs, bool *has_players)
{
    size_t depth = *start != '(';
    for (const char *at = start; at < end; at++) {
        if (*at == '[') {
            if (has_players && at[-1] == '0' && at[-2] == 'P')
                *has_players = true;
            /* It is Go, whatever else it has. */
            if (has_players && (*has_players || (at[-1] == 'M' && starts_with(at - 2, "GM[1]"))))
                return at;
            if ((at = sgf_value_end(at + 1, end, pairs)) == end)
                break;
            if (*at == '(')
                return at;
        } else if (*at == '(') {
            if (at > start && sgf_interrupts(start, at))
                return at;
            depth++;
        } else if (*at == ')' && depth-- <= 1) {
            return at + 1;
        }
    }
    return NULL;
}

bool sgf_has_players(const char *at, const char *end)
{
    bool has_players = false;
    skim(at, end, NULL, &has_players);
    return has_players;
}

const char *sgf_tree_end(const char *at, const char *end)
{
    const char *const tree_end = skim(at, end, NULL, NULL);
    return tree_end ? tree_end : end;
}

bool sgf_interrupts(const char *start, const char *at)
{
    const char *line = at;
    while (line > start && line[-1] == ' ')
        line--;
    return line > start && line[-1] == '\n' && sgf_root_starts(at, at);
}

/* As memmem(), which is slow for so short a text, by a byte of it that is rare in SGF. */
static const char *find_short(const char *at, const char *end, const char *text, size_t rare)
{
    for (const char *found = at + rare;
         found < end && (found = memchr(found, text[rare], (size_t)(end - found))) != NULL; found++)
        if ((size_t)(end - found) + rare >= strlen(text) && starts_with(found - rare, text))
            return found - rare;
    return NULL;
}

const char *sgf_declared_charset(const char *at, const char *end, char name[LONGEST_CHARSET + 1])
{
    for (const char *const start = at; (at = find_short(at, end, "CA[", 1)) != NULL; at++) {
        const size_t size = strcspn(at + 3, "]\\[");
        if (at > start && is_one_of(at[-1], "];( \t\n") && size <= LONGEST_CHARSET &&
            at[3 + size] == ']' && ascii_span(at + 3, size) == size) {
            memcpy(name, at + 3, size);
            name[size] = '\0';
            return at + 3;
        }
    }
    return NULL;
}

/* A byte beyond ASCII before an escaped bracket, where the game goes on as after a value's end. In
 * Shift_JIS, Big5 and GBK, that backslash is the second half of a character. */
static const char *find_hidden_end(const char *at, const char *end)
{
    for (const char *const start = at; (at = find_short(at, end, "\\]", 0)) != NULL; at++) {
        if (at == start || !(at[-1] & 0x80))
            continue;
        const char *const next = at + 2 + strspn(at + 2, " \t\n;()");
        const char *const bracket = is_upper(*next) ? sgf_name_bracket(next) : next;
        if (next >= end ||
            (bracket && *bracket == '[' && !memchr(next, ' ', (size_t)(bracket - next))))
            return at - 1;
    }
    return NULL;
}

struct stretch sgf_find_stretch(const char *at, const char *end, const char *pairs)
{
    struct stretch stretch = {0};
    const char *const tree = sgf_find_tree(skip_blanks(at), end);
    const char *const tree_end = skim(tree, end, pairs, NULL);
    sgf_declared_charset(tree, tree_end ? tree_end : end, stretch.charset);
    stretch.hidden = find_hidden_end(tree, tree_end ? tree_end : end);
    if (!tree_end)
        return stretch;
    const char *next = sgf_next_game(tree_end, end);
    /* A game that ends the text at hand is not kept waiting for the next. */
    if (next == end && (end[-1] != '\n' || skip_blanks(tree_end) < end))
        return stretch;
    while (next - tree_end >= 3 && starts_with(next - 3, "\xEF\xBB\xBF"))
        next -= 3;
    stretch.end = next;
    return stretch;
}
