/* The table of formats. A new format is a row here, and a test in detect.c if it can be read. */
#include "formats/format.h"

#include "base/chars.h"

enum { BOTH = GK_FORMAT_READ | GK_FORMAT_WRITE, TABLE = GK_FORMAT_WRITE | GK_FORMAT_MANY };

/* Paris and Boardspace have words for the default game only. */
static bool is_default(const struct game *game)
{
    return game == game_default();
}

static bool has_sgf_number(const struct game *game)
{
    return game->sgf_number != 0;
}

static const struct format formats[] = {
    {"gkr", "gkr ", BOTH | GK_FORMAT_MANY | GK_FORMAT_TIDY, .read = native_read,
     .resumes = gkr_starts, .splits = gkr_starts, .write = gkr_write},
    {"pgn", "pgn ", BOTH | GK_FORMAT_MANY | GK_FORMAT_TIDY, .read = native_read,
     .resumes = pgn_resumes, .splits = pgn_splits, .write = pgn_write},
    {"paris", "paris ", BOTH | GK_FORMAT_TIDY, .read = paris_read, .holds = is_default,
     .write = paris_write},
    {"paris-board", "", BOTH, .read = paris_board_read, .holds = is_default,
     .write = paris_board_write},
    {"boardspace", "", BOTH | GK_FORMAT_MANY, .own_charset = true, .read = boardspace_read,
     .resumes = sgf_root_starts, .holds = is_default, .write = boardspace_write},
    {"sgf", "sgf ", BOTH | GK_FORMAT_MANY, .own_charset = true, .read = sgf_read,
     .resumes = sgf_root_starts, .splits = sgf_root_starts, .holds = has_sgf_number,
     .write = sgf_write},
    {"json", "json jsonl ndjson ", BOTH | GK_FORMAT_MANY, .read = json_read,
     .resumes = json_resumes, .splits = json_splits, .write = json_write},
    {"markdown", "md markdown ", TABLE, .write = markdown_write},
    {"wiki", "wiki mediawiki ", TABLE, .write = wiki_write},
    {"latex", "tex latex ", TABLE, .write = latex_write},
    {"csv", "csv ", TABLE, .begin = csv_begin, .write = csv_write},
};

const struct format *format_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (name == formats[i].name || same_word(name, formats[i].name))
            return &formats[i];
    return NULL;
}

void format_names(unsigned flag, gk_text *out)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].flags & flag)
            text_fail(out, GK_OK, "%s%s", i ? ", " : "", formats[i].name);
}

unsigned gk_format_flags(const char *format)
{
    const struct format *found = format_find(format);
    return found ? found->flags : 0;
}

const char *gk_format_of_path(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(formats); i++)
        for (const char *at = formats[i].extensions; *at; at = strchr(at, ' ') + 1)
            if (same_slice(at, strcspn(at, " "), dot + 1))
                return formats[i].name;
    return NULL;
}
