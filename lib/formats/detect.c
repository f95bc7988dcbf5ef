/* Decides a file's format from its start, by the rules in gounki-formats(7). */
#include "base/chars.h"
#include "formats/native/native.h"

static bool starts_json(const char *at, const char *end)
{
    if (*at != '{' || *(at = skip_blanks(at + 1)) != '"')
        return false;
    for (at++; at < end && *at != '"' && *at != '\n'; at++)
        at += *at == '\\';
    return at < end && *at == '"' && *skip_blanks(at + 1) == ':';
}

bool json_array_starts(const char *at, const char *end)
{
    return *(at = skip_blanks(at)) == '[' && starts_json(skip_blanks(at + 1), end);
}

/* Also what is plainly meant as an action, so that a slip in the first one is not taken for a
 * title. */
static bool starts_action(struct reading *reading, const char *at, const char *end)
{
    const struct line *line = &reading->validator.line;
    gk_move written;
    gk_text_clear(&reading->scratch);
    if (spelling_covers(reading->spelling, line->game) &&
        spelling_read(reading->spelling, &reading->validator.matcher, at, end, &reading->scratch))
        return true;
    if (is_letter(at[0]) && is_digit(at[1]) && (is_one_of(at[2], "x*+#") || dash_size(at + 2)))
        return true;
    return !dash_size(at) && line->game->scan(line->state, at, &written);
}

static bool starts_moves(struct reading *reading, const char *at, const char *end)
{
    const char *const stop = line_end(at, end);
    const char *word = move_number_end(at, &(uint32_t){0});
    enum outcome outcome;
    if (!word && is_digit(*at)) { /* a number that lacks its dot */
        word = scan_number(at, &(uint32_t){0});
        return starts_action(reading, at, end) ||
               (*at == '1' && word == at + 1 &&
                starts_action(reading, skip_spaces(word + is_one_of(*word, "):")), end));
    }
    if (!word)
        return starts_action(reading, at, end);
    word = skip_blanks(word);
    if (is_one_of(*word, "{;") || starts_with(word, "--") || result_scan(word, false, &outcome))
        return true;
    /* A numbered line is a title only if none of its first words is an action. */
    for (int words = 0; words < 4 && *word && (!words || word < stop); words++) {
        if (starts_action(reading, word, end))
            return true;
        word = skip_blanks(word + strcspn(word, " \t\n"));
    }
    return false;
}

/* NULL if every line so far is a paris action and more may come. */
static const char *paris_or_gkr(const char *at, const char *end, bool final)
{
    for (; (at = skip_blanks(at)) < end; at = line_end(at, end))
        if (!paris_is_action(at, line_end(at, end)) && (final || end - at > LOOKAHEAD))
            return "gkr";
    return final ? "paris" : NULL;
}

static const char *skip_line_comments(const char *at, const char *end)
{
    for (bool closed; *at == '{' || *at == ';';) {
        const char *after = comment_end(at, end, gkr_starts, &closed);
        if (!closed)
            break;
        at = skip_spaces(after);
    }
    return at;
}

bool format_detect(struct reading *reading, const char *text, const char *end, bool final,
                   struct detection *detection)
{
    const char *first = text; /* after the last line that was skipped */
    *detection = (struct detection){0};
    if (json_array_starts(text, end))
        return true;
    for (const char *line = text; line < end; line = next_line(line, end)) {
        const char *at = skip_spaces(line), *name = NULL;
        if (!final && end - at < LOOKAHEAD)
            return false;
        const bool json = starts_json(at, end);
        if (!json && !sgf_starts(at))
            at = skip_line_comments(at, end);
        if (json) {
            name = "json";
        } else if (!final && (end - at < LOOKAHEAD || *at == '{')) {
            return false; /* a comment may close further on */
        } else if (paris_board_starts(at, end)) {
            name = "paris-board";
        } else if (header_rule_end(at) || *at == '{') {
            name = "gkr"; /* or a comment that is never closed, which the reader will say */
        } else if (tag_starts(at)) {
            name = "pgn";
        } else if (sgf_starts(at)) {
            name = sgf_has_players(at, end) ? "boardspace" : "sgf";
        } else if (starts_moves(reading, at, end)) {
            name = skip_blanks(first) < at ? "gkr" : paris_or_gkr(at, end, final);
            if (!name)
                return false;
        }
        if (name) {
            const struct format *format = format_find(name);
            const bool has_comments = format->read == native_read;
            *detection = (struct detection){format, (size_t)((has_comments ? first : line) - text)};
            return true;
        }
        line = at;
        if (at < end && *at != '\n')
            first = next_line(at, end);
    }
    return final;
}
