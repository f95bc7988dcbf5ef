/* The format wiki: MediaWiki's tables, with a list of keys and prose round them. */
#include "base/entity.h"
#include "formats/sheet/sheet.h"

enum { LONGEST_ENTITY = 10 };

static const char *take_entity(const char *at, const char *end, gk_text *out)
{
    const char *stop = at + 1;
    while (stop < end && stop - at < LONGEST_ENTITY && (is_alnum(*stop) || *stop == '#'))
        stop++;
    if (stop >= end || *stop != ';' || stop - at < 3)
        return NULL;
    if (starts_with(at, "&#40;"))
        text_char(out, MARK_BRACKET);
    else
        entity_decode(at, (size_t)(stop + 1 - at), out);
    return stop + 1;
}

static const char *take_tag(const char *at, const char *end, gk_text *out)
{
    static const char *const names[] = {"br", "nowiki", "code", "tt", "b", "i", "small", NULL};
    const char *const name = at + 1 + (at[1] == '/'), *stop = name;
    while (is_letter(*stop))
        stop++;
    const int found = find_word(names, name, (size_t)(stop - name));
    stop += strspn(stop, " /");
    if (found < 0 || stop >= end || *stop != '>')
        return NULL;
    text_put(out, found ? "" : "\n");
    return stop + 1;
}

/* Two apostrophes are italics, and three are bold. */
static void add_cell(struct reading *reading, const char *start, const char *end)
{
    gk_text *out = &reading->sheet.text;
    bool in_italics = false;
    for (const char *at = start, *next; at < end; at = next) {
        const size_t quotes = *at == '\'' ? strspn(at, "'") : 0;
        next = *at == '&'                                       ? take_entity(at, end, out)
               : *at == '<'                                     ? take_tag(at, end, out)
               : quotes > 1                                     ? at + quotes
               : starts_with(at, "[[") || starts_with(at, "]]") ? at + 2
                                                                : NULL;
        if (quotes == 2 || quotes == 5)
            text_char(out, (in_italics = !in_italics) ? MARK_EMPHASIS : MARK_EMPHASIS_END);
        if (!next) {
            text_char(out, *at);
            next = at + 1;
        }
    }
    sheet_add_cell(reading, start, end, true);
}

/* Adds the cells of one line, each without attributes such as: align="right" | */
static void add_cells(struct reading *reading, const char *at, const char *stop)
{
    const bool is_head = *at++ == '!';
    for (const char *end = at; end <= stop && !reading->sheet.failed; end++) {
        if (end < stop && !starts_with(end, "||") && !(is_head && starts_with(end, "!!")))
            continue;
        const char *const bar = memchr(at, '|', (size_t)(end - at));
        add_cell(reading, bar && memchr(at, '=', (size_t)(bar - at)) ? bar + 1 : at, end);
        at = ++end + 1;
    }
}

static const char *text_of(const char *line, const char *end)
{
    return skip_spaces(sheet_line_text(line, end));
}

static bool starts_cells(const char *at)
{
    return *at == '!' || (*at == '|' && !is_one_of(at[1], "-+}"));
}

static const char *add_row(struct reading *reading, const char *line, const char *end)
{
    struct sheet *sheet = &reading->sheet;
    const char *at = text_of(line, end), *const stop = line_end(line, end);
    const char *const key_end =
        starts_with(at, "* '''") ? memmem(at + 5, (size_t)(stop - at - 5), ":'''", 4) : NULL;
    if (starts_with(at, "{|") || starts_with(at, "|-") || starts_with(at, "|}"))
        return next_line(line, end);
    if (starts_cells(at)) {
        sheet_add_row(sheet, line, FORM_CELLS);
        for (; line < end && starts_cells(at = text_of(line, end)); line = next_line(line, end))
            add_cells(reading, at, line_end(at, end));
        return line;
    }
    sheet_add_row(sheet, line,
                  key_end                ? FORM_LISTED
                  : is_one_of(*at, "=|") ? FORM_HEADING
                                         : FORM_PROSE);
    if (key_end)
        add_cell(reading, at + 5, key_end);
    if (at < stop)
        add_cell(reading, key_end ? key_end + 4 : at, stop);
    return next_line(line, end);
}

static enum sighting wiki_detect(const struct probe *probe)
{
    const bool opens_table = starts_with(probe->at, "{|") &&
                             is_one_of(*skip_quote_marks(next_line(probe->at, probe->end)), "|!");
    return opens_table || starts_with(probe->at, "<nowiki/>")
               ? SIGHTING_YES
               : listed_keys_start(probe, "* '''", "{|");
}

const struct format wiki_format = {
    "wiki",
    "wiki mediawiki ",
    READ_AND_WRITE | GK_FORMAT_MANY,
    .detect = wiki_detect,
    .read = sheet_read_record,
    .read_row = add_row,
    .write = wiki_write,
};
