/* A header as people type it: lines such as "White: A", with no rules round them. */
#include "base/chars.h"
#include "formats/looks.h"

enum { LONGEST_KEY = 40, LONGEST_BLOCK = 100, LONGEST_NAME = 200 };

/* Bold marks may stand on either side of the colon. */
static const char *skip_bold(const char *at)
{
    return starts_with(at, "**") ? at + 2 : at;
}

static const char *find_colon(const char *at)
{
    const char *const start = at;
    if (!is_letter(*at) && !(*at & 0x80))
        return NULL;
    while (at - start < LONGEST_KEY && (is_alnum(*at) || is_one_of(*at, " \t_.-") || *at & 0x80))
        at++;
    at = skip_spaces(skip_bold(at));
    return *at == ':' && at[1] != '/' ? at : NULL;
}

static const char *key_end(const char *key, const char *colon)
{
    while (colon > key && (colon = trim_end(key, colon))[-1] == '*')
        colon--;
    return colon;
}

/* Both players are often named on one line. */
static void find_second_key(struct reading *reading, struct key_line *line)
{
    for (const char *at = line->value + 1, *colon;
         at < line->value_end && at - line->value < LONGEST_NAME; at++)
        if (is_one_of(at[-1], " \t") && (colon = find_colon(at)) != NULL &&
            words_key(&reading->words, at, key_end(at, colon)) != KEY_OTHER) {
            line->rest = at;
            while (at > line->value && is_one_of(at[-1], " \t,;-/|"))
                at--;
            line->value_end = at;
        }
}

bool key_line_scan(struct reading *reading, const char *at, const char *end, struct key_line *line)
{
    at = skip_bold(is_one_of(*at, "-*") && at[1] == ' ' ? skip_spaces(at + 1) : at);
    const char *const colon = at < end ? find_colon(at) : NULL;
    if (!colon || colon >= end)
        return false;
    const char *const stop = line_end(colon, end), *const value = skip_spaces(skip_bold(colon + 1));
    *line = (struct key_line){at, key_end(at, colon), value < stop ? value : stop, .rest = stop};
    line->value_end = trim_end(line->value, stop);
    line->known = words_key(&reading->words, line->key, line->key_end);
    line->of_mail = words_match(&reading->words, WORD_MAIL, at) == line->key_end;
    if (line->known == KEY_WHITE || line->known == KEY_BLACK)
        find_second_key(reading, line);
    return line->known != KEY_OTHER || value > colon + 1 || value >= stop;
}

/* "Game: my best one" is a title. */
static bool names_game(const struct key_line *line)
{
    char name[LONGEST_KEY] = "";
    if (line->value_end - line->value < LONGEST_KEY)
        memcpy(name, line->value, (size_t)(line->value_end - line->value));
    return game_find(name) != NULL;
}

bool key_lines_start(struct reading *reading, const char *at, const char *end, bool alone)
{
    struct key_line line;
    bool has_date = false;
    for (int count = 0; count < LONGEST_BLOCK && key_line_scan(reading, at, end, &line); count++) {
        if (line.of_mail || (!count && line.value == line.value_end && line.known == KEY_OTHER))
            return false;
        has_date |= line.known == KEY_DATE; /* which a mail has too */
        if (line.known != KEY_OTHER && line.known != KEY_DATE && line.value < line.value_end &&
            (line.known != KEY_GAME || names_game(&line)))
            return true;
        at = skip_quote_marks(next_line(at, end));
    }
    return has_date && alone;
}

void key_line_take(struct reading *reading, const struct key_line *line, struct span key,
                   struct span value)
{
    gk_record *record = reading->record;
    struct entry entry = {
        .value = record_keep(record, line->value, (size_t)(line->value_end - line->value)),
        .key_span = key,
        .value_span = value,
        .known = line->known};
    entry.key = line->known == KEY_OTHER
                    ? record_keep(record, line->key, (size_t)(line->key_end - line->key))
                    : key_name(line->known);
    if (*entry.value || line->known == KEY_OTHER)
        draft_entry(&reading->draft, &entry);
}
