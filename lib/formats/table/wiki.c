/* The format wiki: MediaWiki's tables, with a list of keys and prose round them. */
#include "base/entity.h"
#include "base/escape.h"
#include "formats/table/table.h"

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
    gk_text *out = &reading->row.pending;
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
    row_add_pending(reading, start, end);
}

/* Adds the cells of one line, each without attributes such as: align="right" | */
static void add_cells(struct reading *reading, const char *at, const char *stop)
{
    const bool is_head = *at++ == '!';
    for (const char *end = at; end <= stop; end++) {
        if (end < stop && !starts_with(end, "||") && !(is_head && starts_with(end, "!!")))
            continue;
        const char *const bar = memchr(at, '|', (size_t)(end - at));
        add_cell(reading, bar && memchr(at, '=', (size_t)(bar - at)) ? bar + 1 : at, end);
        at = ++end + 1;
    }
}

static bool starts_cells(const char *at)
{
    return *at == '!' || (*at == '|' && !is_one_of(at[1], "-+}"));
}

/* A row's cells may stand on several lines, which all start as the first one does. */
static const char *wiki_read_row(struct reading *reading, const char *at)
{
    const char *const first = find_line_start(reading->text, at), *line = first;
    const size_t indent = (size_t)(at - first);
    row_clear(&reading->row);
    for (; line < reading->end && !strncmp(line, first, indent) &&
           starts_cells(at = skip_spaces(line + indent));
         line = next_line(line, reading->end))
        add_cells(reading, at, line_end(at, reading->end));
    if (line > first)
        return line;
    reading->row.is_prose =
        !starts_with(at, "{|") && !starts_with(at, "|-") && !starts_with(at, "|}");
    if (reading->row.is_prose) /* a table's caption is prose too */
        add_cell(reading, starts_with(at, "|+") ? at + 2 : at, line_end(at, reading->end));
    return next_line(at, reading->end);
}

static const struct table_style style = {.escape = escape_wiki,
                                         .emphasis = "''",
                                         .emphasis_end = "''",
                                         .bracket = "&#40;",
                                         .colon = "&#58;",
                                         .move_quote = "",
                                         .key_open = "* '''",
                                         .key_close = ":''' ",
                                         .key_end = "\n",
                                         .keys_end = "\n",
                                         .table_open = "{| class=\"wikitable\"\n",
                                         .table_close = "|}\n\n",
                                         .head_open = "! ",
                                         .head_between = " !! ",
                                         .head_close = "\n",
                                         .rule = "",
                                         .rule_of_notes = "",
                                         .rule_close = "",
                                         .row_open = "|-\n| ",
                                         .between = " || ",
                                         .row_close = "\n",
                                         .prose_open = "<nowiki/>",
                                         .add_cell = add_cell};

const struct format wiki_format = {
    "wiki",
    "wiki mediawiki ",
    READ_AND_WRITE | GK_FORMAT_MANY,
    .read = move_table_read,
    .read_row = wiki_read_row,
    .style = &style,
    .write = move_table_write,
};
