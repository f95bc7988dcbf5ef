/* The format csv: cells between commas, semicolons or tabs, as spreadsheets save them. */
#include "formats/sheet/sheet.h"

#include <csv.h>

enum { NO_QUOTE = 0xFF /* no byte of UTF-8 */, ROWS_TO_TELL = 500 };

static const char separators[] = ";\t,";

struct parsing {
    struct reading *reading;
    const char *cell, *at; /* where the cell started, and the separator that may end it */
    bool has_ended;
};

/* The commas of a deployment that was typed without quotes cut it into cells. */
static bool goes_on_deploying(struct parsing *parsing, const char *text, size_t size)
{
    struct reading *reading = parsing->reading;
    struct sheet *sheet = &reading->sheet;
    const struct row *row = sheet_last_row(sheet);
    const struct cell *before = sheet_cell(sheet, row, row->count - 1);
    char drop[16] = "";
    if (sheet->separator != ',' || before->kind != CELL_ACTION || !strchr(before->text, '*') ||
        before->end[-1] == '"' || !size || size >= sizeof drop)
        return false;
    memcpy(drop, text, size);
    const bool is_cell = size >= 2 && (is_letter(*drop) || *drop == '?') &&
                         (is_digit(drop[1]) || drop[1] == '?') &&
                         !drop[2 + strspn(drop + 2, "+!?#")];
    if (!is_cell && !starts_with_word(drop, "out") &&
        !words_match(&reading->words, WORD_EXIT, drop))
        return false;
    text_format(&sheet->text, "%s,%s", before->text, drop);
    parsing->cell = before->at;
    sheet->cell_count--;
    sheet->rows[sheet->row_count - 1].count--;
    return true;
}

static void take_cell(void *data, size_t size, void *self)
{
    struct parsing *parsing = self;
    const char *const text = data;
    /* An apostrophe keeps a spreadsheet from running the cell as a formula. */
    size_t guard = size > 1 && *text == '\'';
    while (guard && guard < size - 1 && is_one_of(text[guard], " \t\n"))
        guard++;
    guard = guard && (is_one_of(text[guard], "=+-@") || text[1] == '\t');
    if (!goes_on_deploying(parsing, text, size) && size)
        text_add(&parsing->reading->sheet.text, text + guard, size - guard);
    sheet_add_cell(parsing->reading, parsing->cell, parsing->at, false);
    parsing->cell = parsing->at + 1;
}

static void end_row(int last, void *self)
{
    (void)last;
    ((struct parsing *)self)->has_ended = true;
}

/* libcsv gives no places, so it is fed up to one separator at a time. Gives NULL if the quotes of
 * the row do not pair. */
static const char *parse_row(struct reading *reading, const char *at, const char *end,
                             unsigned char quote)
{
    struct sheet *sheet = &reading->sheet;
    const char stops[] = {sheet->separator, '\n', '\0'};
    struct parsing parsing = {reading, at, at, false};
    struct csv_parser parser;
    bool ok = csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI) == 0;
    csv_set_delim(&parser, (unsigned char)*stops);
    csv_set_quote(&parser, quote);
    csv_set_blk_size(&parser, LOOKAHEAD);
    for (; ok && !parsing.has_ended && !sheet->failed && at < end;
         at = parsing.at + (parsing.at < end)) {
        parsing.at = at + strcspn(at, stops);
        const size_t size = (size_t)(parsing.at - at) + (parsing.at < end);
        ok = csv_parse(&parser, at, size, take_cell, end_row, &parsing) == size;
    }
    if (ok && !parsing.has_ended) {
        parsing.at = at;
        ok = csv_fini(&parser, take_cell, end_row, &parsing) == 0;
    }
    sheet->failed |= csv_error(&parser) == CSV_ENOMEM;
    csv_free(&parser);
    sheet->furthest = quote == NO_QUOTE ? sheet->furthest : at;
    return ok || sheet->failed ? at : NULL;
}

/* Excel may name the separator on a line of its own. */
static char named_separator(const char *line)
{
    line += *line == '"';
    return (char)(starts_with_word(line, "sep=") && is_one_of(line[4], separators) ? line[4]
                                                                                   : '\0');
}

static const char *add_row(struct reading *reading, const char *line, const char *end)
{
    struct sheet *sheet = &reading->sheet;
    const char *const at = sheet_line_text(line, end), *const stop = line_end(at, end);
    const size_t cells = sheet->cell_count;
    sheet_add_row(sheet, line, FORM_CELLS);
    if (sheet->failed || skip_spaces(at) >= stop || named_separator(at))
        return next_line(at, end);
    const char *const after = parse_row(reading, at, end, CSV_QUOTE);
    if (after)
        return after;
    /* Its quotes are then text, as in a title such as: "Spring" open. */
    sheet->cell_count = cells;
    sheet->rows[sheet->row_count - 1].count = 0;
    parse_row(reading, at, next_line(at, end), NO_QUOTE);
    return next_line(at, end);
}

/* Parses one row for a look at it. It is good until the next. */
static const struct row *try_row(struct reading *reading, const char *line, const char *end,
                                 char separator)
{
    const char *const near = end - line > LOOKAHEAD ? next_line(line + LOOKAHEAD, end) : end;
    sheet_clear(&reading->sheet);
    reading->sheet.separator = separator;
    add_row(reading, line, near);
    reading->scratch.failed |= reading->sheet.failed && !reading->sheet.is_too_large;
    return sheet_last_row(&reading->sheet);
}

/* The separator by which a table starts on this line, or 0. */
static char separator_of(struct reading *reading, const char *line, const char *end)
{
    const char *const text = skip_quote_marks(line);
    const size_t size = (size_t)(line_end(line, end) - line);
    const char *const number = move_number_end(text, &(uint32_t){0});
    const bool is_comment =
        starts_with(text, "; ") || (number && starts_with(number, " ; ") &&
                                    !memchr(number + 2, ';', (size_t)(line + size - number - 2)));
    const char *const brace = memchr(line, '{', size);
    for (const char *separator = separators; *separator && !is_one_of(*text, "{[(%") && !is_comment;
         separator++)
        if (memchr(line, *separator, brace ? (size_t)(brace - line) : size) &&
            (*text != ';' || *separator == ';') &&
            row_starts_table(reading, try_row(reading, line, end, *separator)))
            return *separator;
    return '\0';
}

static const char *csv_read(struct reading *reading)
{
    struct sheet *sheet = &reading->sheet;
    if (reading->record->line != 1)
        return sheet_read_record(reading);
    char separator = '\0';
    const char *at = reading->start;
    for (; !separator && at < reading->end; at = next_line(at, reading->end))
        if (!(separator = named_separator(at)))
            separator = separator_of(reading, at, reading->end);
    reading->furthest = at;
    sheet->separator = (char)(separator ? separator : ',');
    return sheet_read_record(reading);
}

/* Moves in one column, or between tabs, are native movetext as well. They are a table only if some
 * row has quotes, or words beside its moves, before anything that only movetext has. */
static bool needs_table(const struct probe *probe)
{
    struct reading *reading = probe->reading;
    const char *at = probe->at;
    for (int rows = 0; rows < ROWS_TO_TELL && at < probe->end;
         rows++, at = next_line(at, probe->end)) {
        const char *const stop = line_end(at, probe->end), *const mark =
                                                               at + strcspn(at, "\"\t{(;[%\n");
        if (at + strcspn(at, "{(;[%\n") < stop || starts_with(at, "---"))
            return false;
        if (mark >= stop)
            continue;
        const struct row *row = try_row(reading, at, probe->end, '\t');
        bool has_move = false;
        for (size_t i = 0; i < row->count; i++) {
            const struct cell *cell = sheet_cell(&reading->sheet, row, i);
            const bool is_spare =
                cell->kind == CELL_TEXT
                    ? !moves_start(reading, cell->text, cell->text + strlen(cell->text)) &&
                          (is_alnum(*cell->text) || *cell->text & 0x80)
                    : cell->kind == CELL_NUMBER && !strchr(cell->text, '.');
            if (cell_is_move(cell) ? cell->at > at && cell->at[-1] == '"' : has_move && is_spare)
                return true;
            has_move |= cell_is_move(cell);
        }
    }
    return false;
}

static enum sighting csv_detect(const struct probe *probe)
{
    struct reading *reading = probe->reading;
    const char separator = separator_of(reading, probe->at, probe->end);
    if (separator == '\t') {
        const struct cell *first = sheet_cell(&reading->sheet, sheet_last_row(&reading->sheet), 0);
        if (first->kind == CELL_TEXT ||
            (first->kind == CELL_NUMBER && is_digit(first->text[strlen(first->text) - 1])))
            return SIGHTING_YES;
    } else if (separator) {
        return SIGHTING_YES;
    }
    const char *const text = probe->at + (*probe->at == '"');
    return (separator || moves_start(reading, text, probe->end)) && needs_table(probe)
               ? SIGHTING_YES
               : SIGHTING_NO;
}

const struct format csv_format = {
    "csv",
    "csv ",
    READ_AND_WRITE | GK_FORMAT_MANY,
    .detect = csv_detect,
    .read = csv_read,
    .read_row = add_row,
    .begin = csv_begin_table,
    .write = csv_write_table,
};
