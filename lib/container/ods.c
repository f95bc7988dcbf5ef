/* Reads the tabs of an .ods workbook (OpenDocument). All of them are in one XML file, where a run
 * of equal cells or rows is written once, with a count. */
#include "base/chars.h"
#include "container/workbook.h"

#include <glib.h>

enum { LONGEST_RUN_OF_SPACES = 100 };

struct ods {
    struct workbook *book;
    char *tab_name;
    uint64_t row, column;
    uint32_t row_count, column_count; /* how often the open row and the open cell are repeated */
    size_t first_cell_of_row;         /* in book->cells */
    size_t cell_depth;                /* of the open cell's element, or 0 */
    size_t text_start;                /* of the open cell, in book->strings */
    bool has_value;                   /* the cell's paragraphs only show a value that was read */
    char *formula;                    /* of the open cell, unless the file has its outcome */
};

static uint32_t count_attribute(const char **attributes, const char *name)
{
    const uint32_t count = workbook_number(attributes, name);
    return count ? count : 1;
}

/* A time is a duration of ISO 8601, such as "PT01H30M00S". */
static double seconds_of(const char *duration)
{
    double seconds = 0;
    for (const char *at = duration; *(at += strcspn(at, "0123456789"));) {
        char *unit;
        const double count = g_ascii_strtod(at, &unit);
        seconds += count * (*unit == 'D' ? 86400 : *unit == 'H' ? 3600 : *unit == 'M' ? 60 : 1);
        at = unit;
    }
    return seconds;
}

/* Adds a value that is not a string, since its display depends on the format and the language. */
static bool add_value(struct workbook *book, const char **attributes)
{
    const char *const type = workbook_attribute(attributes, "value-type");
    const char *const date = workbook_attribute(attributes, "date-value");
    const char *const number = workbook_attribute(attributes, "value");
    if (same(type, "date") && *date) {
        tab_add_text(book, date, strcspn(date, "T"));
    } else if (same(type, "time")) {
        tab_add_time(book, seconds_of(workbook_attribute(attributes, "time-value")));
    } else if (same(type, "boolean")) {
        const bool is_true = same(workbook_attribute(attributes, "boolean-value"), "true");
        tab_add_string(book, is_true ? "TRUE" : "FALSE");
    } else if (!same(type, "string") && *number) {
        tab_add_number(book, g_ascii_strtod(number, NULL));
    } else {
        const char *const string = workbook_attribute(attributes, "string-value");
        tab_add_string(book, string);
        return *string;
    }
    return true;
}

static void start_cell(struct ods *ods, const char **attributes)
{
    struct workbook *book = ods->book;
    const uint64_t last_row = ods->row + count_attribute(attributes, "number-rows-spanned") - 1;
    ods->column_count = count_attribute(attributes, "number-columns-repeated");
    ods->cell_depth = book->depth;
    ods->text_start = book->strings.size;
    ods->has_value = add_value(book, attributes);
    if (!ods->has_value && !*workbook_attribute(attributes, "value-type"))
        ods->formula = g_strdup(strchr(workbook_attribute(attributes, "formula"), '='));
    if (count_attribute(attributes, "number-columns-spanned") == 1 && last_row < UINT32_MAX)
        tab_add_merge(book, (struct tab_merge){(uint32_t)ods->row, (uint32_t)ods->column,
                                               (uint32_t)last_row});
}

/* A cell's text is in its own paragraphs. Those of a comment or a drawing in it are not. */
static void start_in_cell(struct ods *ods, const char *name, const char **attributes)
{
    struct workbook *book = ods->book;
    const bool is_paragraph = same(name, "p") || same(name, "h");
    if (ods->has_value || same(name, "annotation") || same(name, "ruby-text") ||
        (book->depth == ods->cell_depth + 1 && !is_paragraph)) {
        workbook_skip_element(book);
        return;
    }
    if (is_paragraph) {
        g_clear_pointer(&ods->formula, g_free);
        tab_add_text(book, " ", 1);
    } else if (same(name, "tab") || same(name, "line-break") || same(name, "s")) {
        for (uint32_t i = MIN(count_attribute(attributes, "c"), LONGEST_RUN_OF_SPACES); i; i--)
            tab_add_text(book, " ", 1);
    }
}

static void start_element(void *self, const char *name, const char **attributes)
{
    struct ods *ods = self;
    if (ods->cell_depth) {
        start_in_cell(ods, name, attributes);
    } else if (same(name, "table-cell")) {
        start_cell(ods, attributes);
    } else if (same(name, "covered-table-cell")) { /* a merged cell hides it */
        ods->column += count_attribute(attributes, "number-columns-repeated");
        workbook_skip_element(ods->book);
    } else if (same(name, "table-row")) {
        ods->row_count = count_attribute(attributes, "number-rows-repeated");
        ods->first_cell_of_row = ods->book->cell_count;
        ods->column = 0;
    } else if (same(name, "table")) {
        g_free(ods->tab_name);
        ods->tab_name = g_strdup(workbook_attribute(attributes, "name"));
        ods->row = 0;
    } else if (same(name, "shapes") || same(name, "tracked-changes") || same(name, "dde-links")) {
        workbook_skip_element(ods->book);
    }
}

static void end_cell(struct ods *ods)
{
    struct workbook *book = ods->book;
    if (ods->formula)
        tab_add_string(book, ods->formula);
    g_clear_pointer(&ods->formula, g_free);
    const struct cell_text text = tab_text_since(book, ods->text_start);
    tab_add_cell(book, ods->row, ods->column, text);
    for (uint32_t i = 1; text.size && i < ods->column_count && book->status == GK_OK; i++)
        tab_repeat_cell(book, ods->row, ods->column + i, text);
    ods->column += ods->column_count;
    ods->cell_depth = 0;
}

static void end_row(struct ods *ods)
{
    struct workbook *book = ods->book;
    const size_t first = ods->first_cell_of_row, end = book->cell_count;
    for (uint32_t i = 1; first < end && i < ods->row_count && book->status == GK_OK; i++)
        for (size_t cell = first; cell < end; cell++)
            tab_repeat_cell(book, ods->row + i, book->cells[cell].column, book->cells[cell].text);
    ods->row += ods->row_count;
}

static void end_element(void *self, const char *name)
{
    struct ods *ods = self;
    if (ods->cell_depth == ods->book->depth)
        end_cell(ods);
    else if (!ods->cell_depth && same(name, "table-row"))
        end_row(ods);
    else if (!ods->cell_depth && same(name, "table"))
        tab_finish(ods->book, ods->tab_name);
}

static void add_text(void *self, const char *text, size_t size)
{
    const struct ods *ods = self;
    if (ods->cell_depth && ods->book->depth > ods->cell_depth)
        tab_add_text(ods->book, text, size);
}

static void start_in_manifest(void *book, const char *name, const char **attributes)
{
    (void)attributes;
    if (same(name, "encryption-data"))
        workbook_fail(book, GK_ERROR_IO, "this workbook is encrypted: save it with no password");
}

void ods_read(struct workbook *book)
{
    struct ods ods = {.book = book};
    workbook_parse(book, "META-INF/manifest.xml", (struct xml_handlers){.start = start_in_manifest},
                   book);
    workbook_require(book, "content.xml",
                     (struct xml_handlers){start_element, end_element, add_text}, &ods);
    g_free(ods.tab_name);
    g_free(ods.formula);
}
