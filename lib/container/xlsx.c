/* Reads the tabs of an .xlsx workbook (Office Open XML, ECMA-376). The list of tabs, the styles,
 * the strings that cells share, and each tab are separate XML files. */
#include "base/array.h"
#include "base/chars.h"
#include "container/workbook.h"

#include <glib.h>
#include <stdlib.h>

enum { MOST_TABS = 10000, MOST_DEFINITIONS = 2000000, LONGEST_VALUE = MIB, DAY = 24 * 60 * 60 };

/* A date or a time is stored as a number of days, and only the cell's style tells it apart. */
enum shown_as { SHOWN_AS_NUMBER, SHOWN_AS_DATE, SHOWN_AS_TIME, SHOWN_AS_DURATION };

struct xlsx {
    struct workbook *book;
    GHashTable *paths;   /* of the XML files, by the id and by the type of their relationship */
    GHashTable *formats; /* the enum shown_as of the workbook's own number formats, by their id */
    GPtrArray *tab_names, *tab_paths; /* a path belongs to `paths`, or is NULL */
    bool counts_from_1904;
    enum shown_as *styles;
    size_t style_count, style_capacity;
    struct cell_text *shared;
    size_t shared_count, shared_capacity;

    /* The cell or the shared string that is being read. */
    uint64_t row, next_row, column, next_column;
    char type[sizeof "inlineStr"];
    enum shown_as style;
    gk_text value, formula;
    bool has_value, has_formula; /* the cell has that element, even if it is empty */
    gk_text *collecting;         /* which of the two gets the text of the open element, or NULL */
};

static bool may_define(struct xlsx *xlsx, size_t count, size_t most)
{
    if (count >= most)
        workbook_exceed(xlsx->book, most == MOST_TABS ? "10,000 tabs or number formats"
                                                      : "2,000,000 styles or different texts");
    return xlsx->book->status == GK_OK;
}

/* ---- Which file holds what ---- */

/* A relationship names a file from the folder of the file that it belongs to, or from the root. */
static void add_relationship(struct xlsx *xlsx, const char **attributes, const char *folder)
{
    const char *const type = strrchr(workbook_attribute(attributes, "Type"), '/');
    if (!type || !may_define(xlsx, g_hash_table_size(xlsx->paths) / 2, MOST_TABS))
        return;
    char *const path = g_canonicalize_filename(workbook_attribute(attributes, "Target"), folder);
    g_hash_table_insert(xlsx->paths, g_strdup(type), g_strdup(path + 1));
    g_hash_table_insert(xlsx->paths, g_strdup(workbook_attribute(attributes, "Id")),
                        g_strdup(path + 1));
    g_free(path);
}

static void start_in_root_links(void *self, const char *name, const char **attributes)
{
    if (same(name, "Relationship") &&
        g_str_has_suffix(workbook_attribute(attributes, "Type"), "/officeDocument"))
        add_relationship(self, attributes, "/");
}

static void start_in_workbook_links(void *self, const char *name, const char **attributes)
{
    if (same(name, "Relationship"))
        add_relationship(self, attributes, "/xl");
}

static void start_in_workbook(void *self, const char *name, const char **attributes)
{
    struct xlsx *xlsx = self;
    if (same(name, "extLst")) {
        workbook_skip_element(xlsx->book);
    } else if (same(name, "workbookPr")) {
        xlsx->counts_from_1904 = is_one_of(*workbook_attribute(attributes, "date1904"), "1t");
    } else if (same(name, "sheet") && may_define(xlsx, xlsx->tab_names->len, MOST_TABS)) {
        g_ptr_array_add(xlsx->tab_names, g_strdup(workbook_attribute(attributes, "name")));
        g_ptr_array_add(xlsx->tab_paths,
                        g_hash_table_lookup(xlsx->paths, workbook_attribute(attributes, "id")));
    }
}

/* ---- Styles ---- */

static enum shown_as built_in_format(uint32_t id)
{
    /* Those from 27 on are the formats of East Asian and Thai versions. */
    static const struct {
        uint32_t first, last;
        enum shown_as shown;
    } ranges[] = {
        {14, 17, SHOWN_AS_DATE},     {18, 21, SHOWN_AS_TIME},     {22, 22, SHOWN_AS_DATE},
        {27, 31, SHOWN_AS_DATE},     {32, 35, SHOWN_AS_TIME},     {36, 36, SHOWN_AS_DATE},
        {45, 45, SHOWN_AS_TIME},     {46, 46, SHOWN_AS_DURATION}, {47, 47, SHOWN_AS_TIME},
        {50, 58, SHOWN_AS_DATE},     {71, 74, SHOWN_AS_DATE},     {75, 78, SHOWN_AS_TIME},
        {79, 79, SHOWN_AS_DURATION}, {80, 80, SHOWN_AS_TIME},     {81, 81, SHOWN_AS_DATE}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (id >= ranges[i].first && id <= ranges[i].last)
            return ranges[i].shown;
    return SHOWN_AS_NUMBER;
}

/* In a code such as `d "de" mmmm`, letters count unless they are quoted, escaped or in brackets. An
 * `m` is a month unless hours or seconds go with it. */
static enum shown_as format_of_code(const char *code)
{
    bool has_day_or_year = false, has_m = false, has_time = false;
    for (const char *at = code; *at && *at != ';'; at++) {
        const char letter = to_lower(*at);
        if (letter == '[' && at[1] && at[1 + strspn(at + 1, "hHmMsS")] == ']')
            return SHOWN_AS_DURATION;
        if (letter == '"' || letter == '[')
            at = strchrnul(at + 1, letter == '"' ? '"' : ']');
        else if (is_one_of(letter, "\\_*"))
            at++;
        if (!*at)
            break;
        has_day_or_year |= letter == 'd' || letter == 'y';
        has_m |= letter == 'm';
        has_time |= letter == 'h' || letter == 's';
    }
    if (has_day_or_year || (has_m && !has_time))
        return SHOWN_AS_DATE;
    return has_time ? SHOWN_AS_TIME : SHOWN_AS_NUMBER;
}

static void start_in_styles(void *self, const char *name, const char **attributes)
{
    struct xlsx *xlsx = self;
    const uint32_t id = workbook_number(attributes, "numFmtId");
    void *own = NULL;
    if (same(name, "cellStyleXfs") || same(name, "dxfs")) {
        workbook_skip_element(xlsx->book);
    } else if (same(name, "numFmt") &&
               may_define(xlsx, g_hash_table_size(xlsx->formats), MOST_TABS)) {
        g_hash_table_insert(
            xlsx->formats, GUINT_TO_POINTER(id),
            GUINT_TO_POINTER(format_of_code(workbook_attribute(attributes, "formatCode"))));
    } else if (same(name, "xf") && may_define(xlsx, xlsx->style_count, MOST_DEFINITIONS)) {
        const enum shown_as style =
            g_hash_table_lookup_extended(xlsx->formats, GUINT_TO_POINTER(id), NULL, &own)
                ? (enum shown_as)GPOINTER_TO_UINT(own)
                : built_in_format(id);
        workbook_check_memory(
            xlsx->book, ARRAY_ADD(xlsx->styles, xlsx->style_count, xlsx->style_capacity, style));
    }
}

/* ---- Strings ---- */

static void collect_text(void *self, const char *text, size_t size)
{
    struct xlsx *xlsx = self;
    if (!xlsx->collecting)
        return;
    if (xlsx->collecting->size + size > LONGEST_VALUE)
        workbook_exceed(xlsx->book, "1 MiB in one cell");
    text_add(xlsx->collecting, text, size);
    workbook_check_memory(xlsx->book, !xlsx->collecting->failed);
}

/* A string is one <t> or several, each with a font of its own. <rPh> tells how to pronounce it. */
static void start_in_string(void *self, const char *name, const char **attributes)
{
    struct xlsx *xlsx = self;
    (void)attributes;
    if (same(name, "rPh"))
        workbook_skip_element(xlsx->book);
    else if (same(name, "t"))
        xlsx->collecting = &xlsx->value;
}

/* A control character is written as in "_x000D_", and so is the underscore of such a text. */
static void add_escaped(struct workbook *book, const char *text)
{
    for (const char *at = text; (at = strstr(at, "_x00")) != NULL;) {
        const int high = g_ascii_xdigit_value(at[4]);
        const int low = high >= 0 && high < 8 ? g_ascii_xdigit_value(at[5]) : -1;
        if (low < 0 || at[6] != '_') {
            at++;
            continue;
        }
        const char character = (char)(high * 16 + low);
        tab_add_text(book, text, (size_t)(at - text));
        tab_add_text(book, character ? &character : " ", 1);
        text = at += 7;
    }
    tab_add_string(book, text);
}

static void end_in_shared_strings(void *self, const char *name)
{
    struct xlsx *xlsx = self;
    const size_t start = xlsx->book->strings.size;
    xlsx->collecting = NULL;
    if (!same(name, "si") || !may_define(xlsx, xlsx->shared_count, MOST_DEFINITIONS))
        return;
    add_escaped(xlsx->book, text_string(&xlsx->value));
    workbook_check_memory(xlsx->book,
                          ARRAY_ADD(xlsx->shared, xlsx->shared_count, xlsx->shared_capacity,
                                    tab_text_since(xlsx->book, start)));
    gk_text_clear(&xlsx->value);
}

/* ---- Cells ---- */

/* Reads a place such as "B7", and gives its end. A part that is missing is left as it was. */
static const char *read_place(const char *at, uint64_t *row, uint64_t *column)
{
    uint64_t letters = 0;
    uint32_t digits = 0;
    for (; is_letter(*at) && letters < UINT32_MAX; at++)
        letters = letters * 26 + (uint64_t)(to_upper(*at) - 'A' + 1);
    at = scan_number(at, &digits);
    *column = letters ? letters - 1 : *column;
    *row = digits ? digits - 1 : *row;
    return at;
}

static void start_cell(struct xlsx *xlsx, const char **attributes)
{
    const uint32_t style = workbook_number(attributes, "s");
    xlsx->column = xlsx->next_column;
    read_place(workbook_attribute(attributes, "r"), &xlsx->row, &xlsx->column);
    xlsx->next_column = xlsx->column + 1;
    g_strlcpy(xlsx->type, workbook_attribute(attributes, "t"), sizeof xlsx->type);
    xlsx->style = style < xlsx->style_count ? xlsx->styles[style] : SHOWN_AS_NUMBER;
    gk_text_clear(&xlsx->value);
    gk_text_clear(&xlsx->formula);
    xlsx->has_value = xlsx->has_formula = false;
}

static void add_merge(struct xlsx *xlsx, const char *range)
{
    uint64_t row = 0, column = 0, last_row = 0, last_column = 0;
    range = read_place(range, &row, &column);
    if (*range == ':')
        read_place(range + 1, &last_row, &last_column);
    if (column == last_column)
        tab_add_merge(xlsx->book,
                      (struct tab_merge){(uint32_t)row, (uint32_t)column, (uint32_t)last_row});
}

static void start_in_tab(void *self, const char *name, const char **attributes)
{
    struct xlsx *xlsx = self;
    if (same(name, "c")) {
        start_cell(xlsx, attributes);
    } else if (same(name, "v") || same(name, "f")) {
        xlsx->collecting = *name == 'v' ? &xlsx->value : &xlsx->formula;
        *(*name == 'v' ? &xlsx->has_value : &xlsx->has_formula) = true;
    } else if (same(name, "is")) {
        gk_text_clear(&xlsx->value);
    } else if (same(name, "row")) {
        const uint32_t number = workbook_number(attributes, "r");
        xlsx->row = number ? number - 1 : xlsx->next_row;
        xlsx->next_row = xlsx->row + 1;
        xlsx->next_column = 0;
    } else if (same(name, "mergeCell")) {
        add_merge(xlsx, workbook_attribute(attributes, "ref"));
    } else if (same(name, "extLst")) {
        workbook_skip_element(xlsx->book);
    } else {
        start_in_string(xlsx, name, attributes);
    }
}

static void add_date(struct xlsx *xlsx, double days)
{
    /* The usual system counts a 29 February 1900 that never was, as day 60. */
    const guint whole = (guint)(days + 0.5 / DAY);
    GDate date;
    char text[32];
    g_date_clear(&date, 1);
    if (xlsx->counts_from_1904)
        g_date_set_dmy(&date, 1, G_DATE_JANUARY, 1904);
    else
        g_date_set_dmy(&date, whole < 60 ? 31 : 30, G_DATE_DECEMBER, 1899);
    g_date_add_days(&date, whole);
    g_snprintf(text, sizeof text, "%04d-%02d-%02d", g_date_get_year(&date), g_date_get_month(&date),
               g_date_get_day(&date));
    tab_add_string(xlsx->book, text);
}

static void add_number(struct xlsx *xlsx, const char *value)
{
    enum { DAYS_TO_YEAR_10000 = 2958466 };
    char *end;
    const double number = g_ascii_strtod(value, &end);
    if (end == value || *end)
        add_escaped(xlsx->book, value);
    else if (xlsx->style == SHOWN_AS_NUMBER || !(number >= 0 && number < DAYS_TO_YEAR_10000))
        tab_add_number(xlsx->book, number);
    else if (xlsx->style == SHOWN_AS_DATE || (xlsx->style == SHOWN_AS_TIME && number > 366))
        add_date(xlsx, number);
    else
        tab_add_time(xlsx->book, number * DAY);
}

static struct cell_text text_of_cell(struct xlsx *xlsx)
{
    struct workbook *book = xlsx->book;
    const char *const value = text_string(&xlsx->value), *const type = xlsx->type;
    const size_t start = book->strings.size;
    const bool is_number = !*type || same(type, "n");
    uint32_t index = 0;
    if (!*value && xlsx->has_formula && (is_number || !xlsx->has_value)) {
        /* The program that wrote the file did not work the formula out. A cell that shares the
         * formula of another does not spell it out. */
        tab_add_text(book, "=", 1);
        add_escaped(book, xlsx->formula.size ? xlsx->formula.data : "(shared)");
    } else if (*value && same(type, "s")) {
        if (parse_number(value, &index) && index < xlsx->shared_count)
            return xlsx->shared[index];
        workbook_fail(book, GK_ERROR_IO, "it is damaged (the text of a cell is missing)");
    } else if (*value && same(type, "b")) {
        add_escaped(book, same(value, "0") ? "FALSE" : "TRUE");
    } else if (same(type, "d")) {
        tab_add_text(book, value, strcspn(value + (*value == 'T'), "T") + (*value == 'T'));
    } else if (is_number) {
        add_number(xlsx, value);
    } else {
        add_escaped(book, value);
    }
    return tab_text_since(book, start);
}

static void end_in_tab(void *self, const char *name)
{
    struct xlsx *xlsx = self;
    xlsx->collecting = NULL;
    if (same(name, "c"))
        tab_add_cell(xlsx->book, xlsx->row, xlsx->column, text_of_cell(xlsx));
}

/* ---- The whole workbook ---- */

static void read_definitions(struct xlsx *xlsx)
{
    struct workbook *book = xlsx->book;
    workbook_parse(book, "_rels/.rels", (struct xml_handlers){.start = start_in_root_links}, xlsx);
    const char *const named = g_hash_table_lookup(xlsx->paths, "/officeDocument");
    char *const name = g_path_get_basename(named ? named : "workbook.xml");
    char *const main_file = g_strconcat("xl/", name, NULL);
    char *const links = g_strconcat("xl/_rels/", name, ".rels", NULL);
    workbook_require(book, links, (struct xml_handlers){.start = start_in_workbook_links}, xlsx);
    workbook_require(book, main_file, (struct xml_handlers){.start = start_in_workbook}, xlsx);
    g_free(name);
    g_free(main_file);
    g_free(links);

    const char *const styles = g_hash_table_lookup(xlsx->paths, "/styles");
    if (styles)
        workbook_require(book, styles, (struct xml_handlers){.start = start_in_styles}, xlsx);
    /* Some programs name a file of shared strings and write none. A cell that needs one fails. */
    workbook_parse(book, g_hash_table_lookup(xlsx->paths, "/sharedStrings"),
                   (struct xml_handlers){start_in_string, end_in_shared_strings, collect_text},
                   xlsx);
}

void xlsx_read(struct workbook *book)
{
    struct xlsx xlsx = {.book = book,
                        .paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                        .formats = g_hash_table_new(NULL, NULL),
                        .tab_names = g_ptr_array_new_with_free_func(g_free),
                        .tab_paths = g_ptr_array_new()};
    read_definitions(&xlsx);
    for (guint i = 0; i < xlsx.tab_names->len && book->status == GK_OK; i++) {
        xlsx.row = xlsx.next_row = xlsx.next_column = 0;
        xlsx.collecting = NULL;
        workbook_require(book, xlsx.tab_paths->pdata[i],
                         (struct xml_handlers){start_in_tab, end_in_tab, collect_text}, &xlsx);
        tab_finish(book, xlsx.tab_names->pdata[i]);
    }
    g_hash_table_unref(xlsx.paths);
    g_hash_table_unref(xlsx.formats);
    g_ptr_array_unref(xlsx.tab_names);
    g_ptr_array_unref(xlsx.tab_paths);
    free(xlsx.styles);
    free(xlsx.shared);
    text_release(&xlsx.value);
    text_release(&xlsx.formula);
}
