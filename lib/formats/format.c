/* Looks formats up in their table. */
#include "formats/format.h"

#include "formats/table/table.h"

#define FORMAT_ROW(name) &name##_format,

static const struct format *const formats[] = {FORMATS(FORMAT_ROW)};

bool format_starts(const struct format *format, const char *at, const char *end)
{
    return format->read == move_table_read ? move_table_starts(format->style, at, end)
                                           : format->starts && format->starts(at, end);
}

const struct format *format_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (name == formats[i]->name || same_word(name, formats[i]->name))
            return formats[i];
    return NULL;
}

const struct line *reading_usual_start(struct reading *reading, const struct game *game)
{
    const char *const values[KEY_OTHER] = {0};
    if (line_start(&reading->usual_start, game, values, &(enum key){KEY_GAME}, NULL) == CODE_NONE)
        return &reading->usual_start;
    line_release(&reading->usual_start);
    reading->usual_start = (struct line){0};
    return NULL;
}

void reading_derive_position(struct reading *reading, const struct position *position,
                             position_letters *letters, const void *user, struct span span)
{
    position_write(position, letters, user, reading_scratch(reading));
    draft_derive(&reading->draft, KEY_POSITION, text_string(&reading->scratch), span);
}

const struct format *format_at_signature(const char *at, const char *end)
{
    for (size_t i = COUNT_OF(formats); i-- > 0;)
        if (format_starts(formats[i], at, end))
            return formats[i];
    return NULL;
}

void format_names(unsigned flag, gk_text *out)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i]->flags & flag)
            text_fail(out, GK_OK, "%s%s", i ? ", " : "", formats[i]->name);
}

const char *gk_format_name(size_t index)
{
    return index < COUNT_OF(formats) ? formats[index]->name : NULL;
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
        for (const char *at = formats[i]->extensions; *at; at = strchr(at, ' ') + 1)
            if (same_slice(at, strcspn(at, " "), dot + 1))
                return formats[i]->name;
    return NULL;
}
