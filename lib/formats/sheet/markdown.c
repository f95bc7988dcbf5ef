/* The format markdown: tables between bars, with a list of keys and prose round them. */
#include "base/entity.h"
#include "formats/sheet/sheet.h"

#include <md4c.h>

struct inline_text {
    gk_text *out;
    bool within_word; /* the stars of this emphasis are those of two deployments */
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
        text->within_word = text->out->size && is_digit(text->out->data[text->out->size - 1]);
        text_char(text->out, text->within_word ? '*' : MARK_EMPHASIS);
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
        text_char(text->out, text->within_word ? '*' : MARK_EMPHASIS_END);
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

/* md4c gives no places, so each cell goes to it as a table of its own. Most need no parsing. */
static void add_cell(struct reading *reading, const char *at, const char *end)
{
    static const MD_PARSER parser = {.flags = MD_FLAG_TABLES | MD_FLAG_NOHTMLBLOCKS,
                                     .enter_block = ignore_block,
                                     .leave_block = ignore_block,
                                     .enter_span = enter_span,
                                     .leave_span = leave_span,
                                     .text = take_text};
    struct sheet *sheet = &reading->sheet;
    gk_text *table = &reading->scratch;
    if (at + strcspn(at, "\\`*_&<[|\n") >= end) {
        text_add(&sheet->text, at, (size_t)(end - at));
    } else {
        gk_text_clear(table);
        text_put(table, "| ");
        text_add(table, at, (size_t)(end - at));
        text_put(table, " |\n| --- |\n");
        sheet->failed |= table->failed || md_parse(table->data, (MD_SIZE)table->size, &parser,
                                                   &(struct inline_text){.out = &sheet->text}) != 0;
    }
    sheet_add_cell(reading, at, end, true);
}

static const char *find_bar(const char *at, const char *stop)
{
    for (; at < stop && *at != '|'; at++)
        at += *at == '\\' && at + 1 < stop;
    return at;
}

/* The row of dashes below the names, or a rule. */
static bool is_rule(const char *at, const char *stop)
{
    return at + strspn(at, "|:-=+ \t") >= stop && memchr(at, '-', (size_t)(stop - at)) &&
           !memmem(at, (size_t)(stop - at), " -- ", 4);
}

static const char *add_row(struct reading *reading, const char *line, const char *end)
{
    struct sheet *sheet = &reading->sheet;
    const char *const stop = line_end(line, end), *at = skip_spaces(sheet_line_text(line, end));
    const char *const key_end = is_one_of(*at, "-*") && starts_with(at + 1, " **")
                                    ? memmem(at + 4, (size_t)(stop - at - 4), ":**", 3)
                                    : NULL;
    const bool has_bar = find_bar(at, stop) < stop;
    if (has_bar && is_rule(at, stop))
        return next_line(line, end);
    sheet_add_row(sheet, line,
                  has_bar      ? FORM_CELLS
                  : key_end    ? FORM_LISTED
                  : *at == '#' ? FORM_HEADING
                               : FORM_PROSE);
    if (has_bar) {
        at += *at == '|';
        for (const char *bar; skip_spaces(at) < stop && !sheet->failed; at = bar + (bar < stop))
            add_cell(reading, at, bar = find_bar(at, stop));
    } else if (key_end) {
        add_cell(reading, at + 4, key_end);
        add_cell(reading, key_end + 3, stop);
    } else if (at < stop && !is_rule(at, stop)) {
        add_cell(reading, at, stop);
    }
    return next_line(line, end);
}

static enum sighting markdown_detect(const struct probe *probe)
{
    struct reading *reading = probe->reading;
    const char *const stop = line_end(probe->at, probe->end);
    const enum sighting listed = listed_keys_start(probe, "- **", "| No. |");
    if (listed != SIGHTING_NO)
        return listed;
    /* With no keys, a table of ours may start with a comment, whatever that looks like. But after a
     * brace that is left open, the table stands in a comment of a native record. */
    const char *const brace = memrchr(probe->at, '{', (size_t)(stop - probe->at));
    const bool opens_comment = brace && (brace == probe->at || brace[-1] != '\\') &&
                               !memchr(brace, '}', (size_t)(stop - brace));
    if (starts_with(stop, "\n\n| No. | ") && !opens_comment && !is_one_of(*probe->at, "{[") &&
        !sgf_starts(probe->at))
        return SIGHTING_YES;
    if (find_bar(probe->at, stop) >= probe->at + strcspn(probe->at, "{\n") ||
        is_one_of(*probe->at, "{[(;%"))
        return SIGHTING_NO;
    sheet_clear(&reading->sheet);
    add_row(reading, probe->at, probe->end);
    reading->scratch.failed |= reading->sheet.failed && !reading->sheet.is_too_large;
    return row_starts_table(reading, sheet_last_row(&reading->sheet)) ? SIGHTING_YES : SIGHTING_NO;
}

const struct format markdown_format = {
    "markdown",
    "md markdown ",
    READ_AND_WRITE | GK_FORMAT_MANY,
    .detect = markdown_detect,
    .read = sheet_read_record,
    .read_row = add_row,
    .write = markdown_write,
};
