/* The formats gkr and pgn, and how their records are recognised. */
#include "base/chars.h"
#include "formats/native/native.h"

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

bool key_lines_belong(const struct format *format, const char *at)
{
    return format->has_movetext && !format->has_tags && !gkr_starts(at, at);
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
