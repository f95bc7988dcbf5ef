/* The formats gkr and pgn, and how their records are recognised. */
#include "base/chars.h"
#include "formats/native/native.h"

/* Also what is plainly meant as an action, so that a slip in the first one is not taken for a
 * title. */
static bool starts_action(struct reading *reading, const char *at, const char *end)
{
    const struct line *line = &reading->usual_start;
    gk_move written;
    gk_text_clear(&reading->scratch);
    if (spelling_covers(reading->spelling, line->game) &&
        spelling_read(reading->spelling, &reading->matcher, at, end, &reading->scratch))
        return true;
    if (is_letter(at[0]) && is_digit(at[1]) && (is_one_of(at[2], "x*+#") || dash_size(at + 2)))
        return true;
    return !dash_size(at) && line->game->scan(line->state, at, &written);
}

bool moves_start(struct reading *reading, const char *at, const char *end)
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

static enum sighting gkr_detect(const struct probe *probe)
{
    bool closed = true;
    if (*probe->at == '{') /* a comment that is never closed, which the reader will say */
        comment_end(probe->at, probe->end, gkr_starts, &closed);
    if (!closed)
        return probe->final ? SIGHTING_YES : SIGHTING_NEEDS_MORE;
    return header_rule_end(probe->at) || moves_start(probe->reading, probe->at, probe->end)
               ? SIGHTING_YES
               : SIGHTING_NO;
}

static enum sighting pgn_detect(const struct probe *probe)
{
    return tag_starts(probe->at) ? SIGHTING_YES : SIGHTING_NO;
}

const struct format gkr_format = {
    NATIVE_FORMAT,
    "gkr ",
    READ_AND_WRITE | GK_FORMAT_MANY | GK_FORMAT_TIDY | GK_FORMAT_JOIN,
    .has_movetext = true,
    .detect = gkr_detect,
    .read = native_read,
    .resumes = gkr_starts,
    .splits = gkr_starts,
    .write = gkr_write,
};

const struct format pgn_format = {
    "pgn",
    "pgn ",
    READ_AND_WRITE | GK_FORMAT_MANY | GK_FORMAT_TIDY | GK_FORMAT_JOIN,
    .has_movetext = true,
    .has_tags = true,
    .detect = pgn_detect,
    .read = native_read,
    .resumes = pgn_resumes,
    .splits = pgn_splits,
    .write = pgn_write,
};
