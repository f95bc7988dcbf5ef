/* The names of cells and moves, and captions. */
#include "draw/figure/figure_words.h"

#include "base/chars.h"
#include "base/escape.h"

#include <stdio.h>

enum { LONGEST_KEY = 63 };

struct cell_name name_cell(const struct figure *figure, int x, int y)
{
    struct cell_name name;
    snprintf(name.text, sizeof name.text, "%s%d", figure->column_names[x], y + 1);
    return name;
}

void name_move(const struct outline *outline, size_t item, const gk_spelling *spelling,
               gk_text *out)
{
    if (gk_board_has_lines(outline->board))
        text_format(out, "%zu.", gk_item_ply(outline->record, item));
    else
        gk_item_number(outline->record, item, out);
    text_char(out, ' ');
    out->failed |= gk_item_text(outline->record, item, spelling, out) == GK_ERROR_MEMORY;
}

void find_caption(struct outline *outline, size_t node, gk_text *out)
{
    struct command_walk walk = {.node = node};
    while (outline_command(outline, &walk))
        if (command_is(&walk.command, "diagram") && walk.command.arguments_size) {
            escape_line(out, walk.command.arguments, walk.command.arguments_size);
            return;
        }
    /* The value of SGF's FG is a number of flags, a colon and the figure's name. */
    for (walk = (struct command_walk){.node = node}; outline_command(outline, &walk);) {
        const char *at = walk.command.arguments;
        gk_text value = {0};
        const char *const colon =
            command_is_sgf(&walk.command, "FG") && command_next_value(&walk.command, &at, &value)
                ? strchr(text_string(&value), ':')
                : NULL;
        if (colon)
            escape_line(out, colon + 1, strlen(colon + 1));
        out->failed |= text_release(&value);
    }
}

static void put_date(const struct figure *figure, const char *date, gk_text *out)
{
    gk_text clean = {0};
    escape_line(&clean, date, strlen(date));
    language_date(figure->language, out, text_string(&clean));
    out->failed |= text_release(&clean);
}

/* Appends the value of a key. Returns false if the key is unknown. */
static bool expand(const struct figure *figure, const char *key, const gk_record *record,
                   size_t ply, gk_text *out)
{
    static const char *const usual[] = {
        "white",        "black",    "event",       "site",   "round",        "title",
        "annotator",    "source",   "date",        "result", "white-rating", "black-rating",
        "time-control", "handicap", "termination", "rules",  "komi",         NULL};
    const char *value = record ? gk_record_meta(record, key) : NULL;
    if (same(key, "move"))
        text_put(out, figure->action.size ? figure->action.data
                                          : language_word(figure->language, "the-start"));
    else if (same(key, "ply"))
        text_number(out, ply);
    else if (same(key, "turn"))
        text_put(out, language_side(figure->language, figure->turn));
    else if (value && figure->language && same_word(key, "date"))
        put_date(figure, value, out);
    else if (value)
        escape_line(out, value, strlen(value));
    else if (record && same_word(key, "result"))
        text_put(out, gk_record_result(record));
    else
        return find_word(usual, key, strlen(key)) >= 0;
    return true;
}

void expand_caption(const struct figure *figure, const char *pattern, const gk_record *record,
                    size_t ply, gk_text *out)
{
    gk_text spaced = {0};
    language_space(figure->language, &spaced, pattern, strlen(pattern));
    for (pattern = text_string(&spaced); *pattern;) {
        const size_t size = *pattern == '{' ? strcspn(pattern + 1, "{}") : 0;
        char key[LONGEST_KEY + 1] = "";
        if (size && size <= LONGEST_KEY && pattern[size + 1] == '}')
            memcpy(key, pattern + 1, size);
        if (*key && expand(figure, key, record, ply, out))
            pattern += size + 2;
        else
            text_char(out, *pattern++);
    }
    out->failed |= text_release(&spaced);
}

void figure_translate_pass(struct figure *figure)
{
    const char *const word = strrchr(text_string(&figure->action), ' ');
    if (word && same(word + 1, "pass")) {
        text_cut(&figure->action, (size_t)(word + 1 - figure->action.data));
        text_put(&figure->action, language_word(figure->language, "pass"));
    }
}
