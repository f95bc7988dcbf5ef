/* Tells whether an input holds a table of games, and how that is written. */
#include "import/typed.h"

enum { ROWS_TO_TELL = 500 };

/* Whether a row plainly holds moves, even with no names above it. */
static bool row_starts_table(struct importer *importer, const struct sheet_row *row)
{
    size_t column = sheet_next_filled(row, 0), moves = 0, others = 0;
    const struct sheet_cell *first = sheet_cell(row, column), *before = NULL;
    bool is_led = false; /* a number or a side stands before the first move */
    if (row->is_prose || row->count < 2 || first->kind == CELL_MOVES ||
        (first->kind == CELL_TEXT &&
         (strchr(first->is.text, '{') || moves_start(importer, first->is.text, cell_end(first)))))
        return false;
    for (; column < row->count; column = sheet_next_filled(row, column + 1)) {
        const struct sheet_cell *cell = sheet_cell(row, column);
        if (!moves && cell_has_moves(cell) && before) {
            is_led = before->kind == CELL_NUMBER ||
                     (cell_side(importer, before) != GK_NOBODY &&
                      (cell->kind == CELL_ACTION || first->kind == CELL_NUMBER));
            if (!is_led)
                return false;
        }
        /* An item such as A4 may have a number too, so a stone's row holds little else. */
        const bool counts = cell->kind == CELL_POINT
                                ? importer->reading->usual_start.game->point_moves ||
                                      (is_led && importer->sheet.before.names.count)
                                : cell_has_moves(cell);
        moves += counts;
        others += !counts;
        before = cell;
    }
    return moves && (is_led || moves > 1 || (!others && sheet_cell(row, 0)->kind != CELL_EMPTY));
}

/* Divides one row for a look at it. It is good until the next. */
static const struct sheet_row *try_row(struct importer *importer, const struct format *format,
                                       char separator, const char *at)
{
    static const struct sheet_row none;
    sheet_clear(importer);
    importer->reading->row.separator = separator;
    sheet_add_row(importer, format, at);
    return importer->sheet.row_count ? importer->sheet.rows : &none;
}

void sheet_expect_heading(struct importer *importer, const struct format *format, const char *at)
{
    row_names_columns(importer, try_row(importer, format, ',', at), &importer->sheet.before.names);
}

/* Whether the row is keys and their values, one of them a player. */
static bool names_player(struct importer *importer, const struct sheet_row *row)
{
    const size_t column = sheet_next_filled(row, 0);
    const struct sheet_cell *value = sheet_cell(row, column + 1);
    return cell_word(importer, sheet_cell(row, column)).kinds & WORD_ANY_SIDE && value->is.size &&
           (importer->reading->row.separator != ',' || value->is.at[-1] != ' ' ||
            starts_capital(value->is.text));
}

/* Whether the row holds a move or a result. It is below a row of names or keys. */
static bool holds_play(struct importer *importer, const struct sheet_row *row)
{
    for (size_t i = 0; i < row->count && !row->is_prose; i++) {
        const struct sheet_cell *cell = sheet_cell(row, i);
        const bool is_result = column_at(&importer->sheet.latest, i)->key == KEY_RESULT;
        if (cell_has_moves(cell) || cell->kind == CELL_ENDING || (is_result && cell->is.size))
            return true;
    }
    return false;
}

/* The cell of a score such as 1-0 or B+R, if the row has two names for each score; or NULL. */
static const struct sheet_cell *find_score(struct importer *importer, const struct sheet_row *row)
{
    const struct sheet_cell *score = NULL;
    size_t names = 0, scores = 0;
    for (size_t i = 0; i < row->count && !row->is_prose; i++) {
        const struct sheet_cell *cell = sheet_cell(row, i);
        const char *const text = cell->is.text;
        enum outcome outcome;
        if (cell_word(importer, cell).key != KEY_OTHER ||
            keys_value(importer, text, cell_end(cell), KEY_WHITE))
            return NULL;
        /* A lone half is a player's points, and an X is the diagonal of a cross table. */
        if (result_is_detailed(text) || (result_scan(text, false, &outcome) == cell_end(cell) &&
                                         outcome != OUTCOME_OPEN && half_points(cell) < 0))
            score = scores++ ? score : cell;
        else if (cell->kind == CELL_TEXT && skip_letters(text) > text && !is_digit(*text) &&
                 text[strspn(text, "Xx")])
            names += title_scan(importer, text, cell_end(cell)) & TITLE_PLAYERS ? 2 : 1;
    }
    return names >= 2 * scores ? score : NULL;
}

/* Moves in one column, or between tabs, are typed text as well. They are a table only if some row
 * has quotes, or has more than moves after its first move, before anything that only text has. */
static bool needs_table(struct importer *importer, const char *at)
{
    const char *const end = importer->reading->end;
    for (int rows = 0; rows < ROWS_TO_TELL && at < end; rows++, at = next_line(at, end)) {
        const char *const stop = line_end(at, end);
        if (at + strcspn(at, "{(;[%\n") < stop || starts_with(at, "---"))
            return false;
        if (at + strcspn(at, "\"\t\n") >= stop)
            continue;
        const struct sheet_row *row = try_row(importer, &csv_format, '\t', at);
        bool has_move = false;
        for (size_t i = 0; i < row->count; i++) {
            const struct sheet_cell *cell = sheet_cell(row, i);
            const bool is_spare = cell->kind == CELL_TEXT
                                      ? !moves_start(importer, cell->is.text, cell_end(cell)) &&
                                            skip_letters(cell->is.text) > cell->is.text
                                      : cell->kind == CELL_NUMBER &&
                                            (cell->number == 1 || !strchr(cell->is.text, '.'));
            if (cell_has_moves(cell) ? cell->is.at > at && cell->is.at[-1] == '"'
                                     : has_move && is_spare)
                return true;
            has_move |= cell_has_moves(cell);
        }
    }
    return false;
}

/* Whether the line shows that there is a table of games in this format. A row of names or of keys
 * only says how such a table would be written. */
static bool try_format(struct importer *importer, struct table_search *search,
                       const struct format *format, char separator, const char *at)
{
    const struct sheet_row *row = try_row(importer, format, separator, at);
    const struct sheet_cell *first = sheet_cell(row, 0);
    const bool is_expected = search->format == format && search->separator == separator;
    if (row->count > 1 && (row_names_columns(importer, row, &importer->sheet.latest) ||
                           (!is_expected && names_player(importer, row)))) {
        search->format = format;
        search->separator = separator;
        return false;
    }
    const struct sheet_cell *score = search->results_format ? NULL : find_score(importer, row);
    if (score) {
        search->results_format = format;
        importer->sheet.first_result =
            (struct span){(uint32_t)(score->is.at - importer->reading->text), score->is.size};
    }
    if (!(is_expected && holds_play(importer, row)) && !row_starts_table(importer, row))
        return false;
    const bool is_plain = separator != '\t' || is_expected || search->named == format ||
                          first->kind == CELL_TEXT ||
                          (first->kind == CELL_NUMBER && is_digit(cell_end(first)[-1]));
    search->separator = separator;
    return is_plain || needs_table(importer, at);
}

const struct format *sheet_search(struct importer *importer, struct table_search *search,
                                  const struct typed_line *line)
{
    const char *const at = start_of_bare_line(importer->reading, line->at);
    const char *const text = *skip_spaces(at) == '>' ? line->at : at;
    const size_t size = strcspn(text, "{\n");
    if (!search->format)
        importer->sheet.latest.count = 0;
    if (starts_with(line->at, "{|") &&
        is_one_of(*skip_quote_marks(next_line(at, importer->reading->end)), "|!")) {
        search->format = &wiki_format;
        search->separator = '\0';
        return NULL;
    }
    if (search->format == &wiki_format)
        return try_format(importer, search, &wiki_format, '\0', text) ? &wiki_format : NULL;
    if (importer->seen.in_mail_header || is_one_of(*line->at, "{[(%") ||
        starts_with(line->at, "; "))
        return NULL;
    if (!search->is_tab && memchr(text, '|', size) &&
        try_format(importer, search, &markdown_format, '\0', text))
        return &markdown_format;
    const char *const number = move_number_end(line->at, &(uint32_t){0});
    const bool is_comment = number && starts_with(number, " ; ") &&
                            !memchr(number + 2, ';', (size_t)(line->end - number - 2));
    for (const char *separator = search->is_tab ? "\t" : ";\t,"; *separator && !is_comment;
         separator++) {
        const bool is_expected = search->format == &csv_format && search->separator == *separator;
        if ((memchr(text, *separator, size) || (is_expected && *separator != '\t')) &&
            try_format(importer, search, &csv_format, *separator, text))
            return &csv_format;
    }
    const char *const move = line->at + (*line->at == '"');
    if (!moves_start(importer, move, line->end) || (line->kind != LINE_MOVES && move == line->at) ||
        !needs_table(importer, text))
        return NULL;
    search->separator = '\t';
    return &csv_format;
}
