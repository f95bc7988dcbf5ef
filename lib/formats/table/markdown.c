/* The format markdown, which is a table of moves with bars between its cells. The header is a list
 * above the table, and comments are prose. This file has only Markdown's syntax, and
 * move_table_read.c and move_table_write.c do the rest. */
#include "base/entity.h"
#include "base/escape.h"
#include "formats/table/table.h"

#include <md4c.h>

/* The state of md4c's callbacks, which reduce a cell to plain text. Emphasis, and a "(" that does
 * not open a variation, are kept in that text as the MARK_ characters. */
struct inline_text {
    gk_text *out;
    /* The emphasis that is open began right after a digit. Its stars are then really those of two
     * deployments, as in "b1*c2,c3 b8*c7,c6", and are put back into the text. */
    bool stars_are_literal;
};

static int ignore_block(MD_BLOCKTYPE type, void *detail, void *self)
{
    (void)type, (void)detail, (void)self;
    return 0;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *self)
{
    struct inline_text *text = self;
    (void)detail;
    if (type == MD_SPAN_EM) {
        text->stars_are_literal = text->out->size && is_digit(text->out->data[text->out->size - 1]);
        text_char(text->out, text->stars_are_literal ? '*' : MARK_EMPHASIS);
    }
    return 0;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *self)
{
    struct inline_text *text = self;
    const MD_ATTRIBUTE *address = type == MD_SPAN_A     ? &((const MD_SPAN_A_DETAIL *)detail)->href
                                  : type == MD_SPAN_IMG ? &((const MD_SPAN_IMG_DETAIL *)detail)->src
                                                        : NULL;
    if (type == MD_SPAN_EM)
        text_char(text->out, text->stars_are_literal ? '*' : MARK_EMPHASIS_END);
    else if (address && address->size)
        text_format(text->out, " %c%.*s)", MARK_BRACKET, (int)address->size, address->text);
    return 0;
}

static int take_text(MD_TEXTTYPE type, const MD_CHAR *data, MD_SIZE size, void *self)
{
    struct inline_text *text = self;
    if (type == MD_TEXT_ENTITY)
        entity_decode(data, size, text->out);
    else if (type == MD_TEXT_HTML && size >= 4 && starts_with_word(data, "<br"))
        text_char(text->out, '\n');
    else if (type == MD_TEXT_NORMAL && size == 1 && *data == '(' && data[-1] == '\\')
        text_char(text->out, MARK_BRACKET);
    else
        text_add(text->out, data, size);
    return 0;
}

/* Adds a cell to the row, without its markup. md4c does not tell where in its input a text stood,
 * so each cell is parsed separately, as a table with one cell. A cell with no markup characters is
 * not parsed at all. */
static void add_cell(struct reading *reading, const char *at, const char *end)
{
    static const MD_PARSER parser = {.flags = MD_FLAG_TABLES | MD_FLAG_NOHTMLBLOCKS,
                                     .enter_block = ignore_block,
                                     .leave_block = ignore_block,
                                     .enter_span = enter_span,
                                     .leave_span = leave_span,
                                     .text = take_text};
    gk_text *table = &reading->scratch;
    if (at + strcspn(at, "\\`*_&<[|\n") >= end) {
        row_add_cell(reading, at, end, at, (size_t)(end - at));
        return;
    }
    text_cut(table, 0);
    text_put(table, "| ");
    text_add(table, at, (size_t)(end - at));
    text_put(table, " |\n| --- |\n");
    reading->row.failed |=
        table->failed || md_parse(table->data, (MD_SIZE)table->size, &parser,
                                  &(struct inline_text){.out = &reading->row.pending});
    row_add_pending(reading, at, end);
}

/* Gives the first bar that no backslash escapes, or `stop`. */
static const char *find_bar(const char *at, const char *stop)
{
    for (; at < stop && *at != '|'; at++)
        at += *at == '\\' && at + 1 < stop;
    return at;
}

/* Whether this is the row of dashes below the names of the columns. A row that has " -- " is not,
 * since two dashes alone in a cell are a pass. */
static bool is_rule(const char *at, const char *stop)
{
    return at + strspn(at, "|:-=+ \t") >= stop && memchr(at, '-', (size_t)(stop - at)) &&
           !memmem(at, (size_t)(stop - at), " -- ", 4);
}

static const char *markdown_read_row(struct reading *reading, const char *at)
{
    struct table_row *row = &reading->row;
    const char *const stop = line_end(at = skip_spaces(at), reading->end);
    row_clear(row);
    row->is_prose = find_bar(at, stop) >= stop;
    if (row->is_prose) {
        add_cell(reading, at, stop);
    } else if (!is_rule(at, stop)) {
        at += *at == '|';
        for (const char *bar; skip_spaces(at) < stop; at = bar + (bar < stop))
            add_cell(reading, at, bar = find_bar(at, stop));
    }
    return next_line(stop, reading->end);
}

static const struct table_style style = {.escape = escape_markdown,
                                         .emphasis = "*",
                                         .emphasis_end = "*",
                                         .bracket = "\\(",
                                         .colon = "\\:",
                                         .move_quote = "`",
                                         .key_open = "- **",
                                         .key_close = ":** ",
                                         .key_end = "\n",
                                         .keys_end = "\n",
                                         .table_open = "",
                                         .table_close = "\n",
                                         .head_open = "| ",
                                         .head_between = " | ",
                                         .head_close = " |\n",
                                         .rule = "| --: | --- | --- |",
                                         .rule_of_notes = " --- |",
                                         .rule_close = "\n",
                                         .row_open = "| ",
                                         .between = " | ",
                                         .row_close = " |\n",
                                         .prose_open = "",
                                         .add_cell = add_cell};

const struct format markdown_format = {
    "markdown",
    "md markdown ",
    READ_AND_WRITE | GK_FORMAT_MANY,
    .read = move_table_read,
    .read_row = markdown_read_row,
    .style = &style,
    .write = move_table_write,
};
