/* Decides a file's format from its start: each line in turn is shown to each format. */
#include "base/chars.h"
#include "formats/native/native.h"

const struct line *reading_usual_start(struct reading *reading, const struct game *game)
{
    const char *const values[KEY_OTHER] = {0};
    return line_start(&reading->usual_start, game, values, &(enum key){KEY_GAME}, NULL) == CODE_NONE
               ? &reading->usual_start
               : NULL;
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

static enum sighting ask_formats(const struct probe *probe, const struct format **found)
{
    size_t count = 0;
    while (format_at(count))
        count++;
    if (!probe->final && probe->end - probe->at < LOOKAHEAD)
        return SIGHTING_NEEDS_MORE;
    while (count-- > 0) {
        *found = format_at(count);
        const enum sighting sighting = (*found)->detect ? (*found)->detect(probe) : SIGHTING_NO;
        if (sighting != SIGHTING_NO)
            return sighting;
    }
    return SIGHTING_NO;
}

bool format_detect(struct reading *reading, const char *text, const char *end, bool final,
                   struct detection *detection)
{
    struct probe probe = {reading, text, .end = end, .final = final};
    *detection = (struct detection){0};
    if (json_array_starts(text, end))
        return true;
    for (const char *line = text; line < end; line = next_line(probe.at, end)) {
        const struct format *format = NULL;
        probe.at = skip_spaces(line);
        enum sighting sighting = ask_formats(&probe, &format);
        if (sighting == SIGHTING_NO && is_one_of(*probe.at, "{;")) {
            probe.at = skip_line_comments(probe.at, end);
            sighting = ask_formats(&probe, &format);
        }
        if (sighting == SIGHTING_YES)
            *detection = (struct detection){
                format, (size_t)((format->has_movetext ? probe.first : line) - text)};
        if (sighting != SIGHTING_NO)
            return sighting == SIGHTING_YES;
        if (probe.at < end && *probe.at != '\n')
            probe.first = next_line(probe.at, end);
    }
    return final;
}
