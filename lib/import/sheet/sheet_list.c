/* What a list of results may leave to its reader: results as points, forfeits, byes, and rounds
 * that are not in every row. */
#include "formats/table/table.h"
#include "header/bye.h"
#include "import/typed.h"

int half_points(const struct sheet_cell *cell)
{
    static const char *const halves[] = {"0.5", "0,5", ".5", "½", "1/2", NULL};
    if (cell->kind == CELL_NUMBER)
        return cell->number <= 1 ? 2 * (int)cell->number : -1;
    return find_word(halves, cell->is.text, cell->is.size) >= 0 ? 1 : -1;
}

/* The column of the second player's points, where the first player's are in `column`. It is named
 * as that one is, or else it is the next that is filled and has no name. It is COLUMN_LIMIT if
 * there is none. */
static size_t find_other_points(const struct typed_sheet *sheet, const struct sheet_row *row,
                                size_t column)
{
    const struct sheet_columns *names = &sheet->players;
    const size_t next = sheet_next_filled(row, column + 1);
    for (size_t i = column + 1; i < names->count; i++)
        if (names->list[i].key == KEY_RESULT)
            return i;
    return next <= column + 2 && column_at(names, next)->role == COLUMN_SPARE ? next : COLUMN_LIMIT;
}

size_t list_read_points(struct importer *importer, const struct sheet_row *row, size_t column)
{
    static const char *const results[] = {"0-1", "1/2-1/2", "1-0"};
    const struct typed_sheet *sheet = &importer->sheet;
    const gk_record *record = importer->reading->record;
    const struct sheet_cell *cell = sheet_cell(row, column);
    const size_t other = find_other_points(sheet, row, column);
    const int first = half_points(cell), second = half_points(sheet_cell(row, other));
    const char *const white = record_value(record, KEY_WHITE);
    const char *const black = record_value(record, KEY_BLACK);
    const bool is_pair = first + second == 2;
    if (first < 0 || !(is_pair || (white && !name_is_bye(white) && (!black || name_is_bye(black)))))
        return COLUMN_LIMIT;
    const bool is_blacks = is_pair && columns_find(&sheet->players, COLUMN_KEY, KEY_BLACK) <
                                          columns_find(&sheet->players, COLUMN_KEY, KEY_WHITE);
    const char *const result = results[is_blacks ? second : first];
    draft_derive(&importer->reading->draft, KEY_RESULT, result,
                 cell_place(importer->reading, &cell->is));
    return is_pair ? other : column;
}

void list_take_round_of_tab(struct importer *importer)
{
    const gk_record *record = importer->reading->record;
    const char *const tab = strrchr(text_string(&record->file), '(');
    char round[sizeof "999"] = "";
    if (!(record->typed & TYPED_IN_WORKBOOK) || !tab)
        return;
    char word[2 * TEXT_SLACK] = "";
    size_t letters = 0;
    for (; letters < TEXT_SLACK && is_letter(tab[1 + letters]); letters++)
        word[letters] = tab[1 + letters];
    const char *const number = tab + 1 + letters + strspn(tab + 1 + letters, " ._-");
    const size_t digits = strspn(number, "0123456789");
    if (digits && digits < sizeof round && same(number + digits, ")") &&
        (same_word(word, "r") ||
         words_find(&importer->words, word, word + letters).key == KEY_ROUND))
        draft_derive(&importer->reading->draft, KEY_ROUND, memcpy(round, number, digits),
                     (struct span){record->begin, 0});
}

void list_carry_round_down(struct importer *importer, const struct sheet_row *row)
{
    struct typed_sheet *sheet = &importer->sheet;
    const char *const round = record_value(importer->reading->record, KEY_ROUND);
    if (!columns_have(&sheet->players, COLUMN_KEY, KEY_ROUND) ||
        columns_have(&sheet->players, COLUMN_RECORD, KEY_OTHER))
        return;
    if (round && strlen(round) < LONGEST_SHARED_VALUE)
        stpcpy(sheet->after.last_round, round);
    else if (!round && *sheet->after.last_round)
        draft_derive(&importer->reading->draft, KEY_ROUND, sheet->after.last_round,
                     (struct span){(uint32_t)(row->at - importer->reading->source), 0});
}

void list_take_forfeit(struct importer *importer, const struct sheet_cell *cell)
{
    static const char *const denials[] = {"no",    "n",    "non",    "nein", "0",
                                          "false", "faux", "falsch", NULL};
    if (cell->kind != CELL_EMPTY && find_word(denials, cell->is.text, cell->is.size) < 0)
        draft_derive(&importer->reading->draft, KEY_TERMINATION, "forfeit",
                     cell_place(importer->reading, &cell->is));
}

bool list_refuse_unnamed(struct importer *importer)
{
    const struct typed_sheet *sheet = &importer->sheet;
    const struct sheet_columns *names = &sheet->after.names;
    if (!sheet->first_result.size || columns_have(names, COLUMN_KEY, KEY_WHITE))
        return false;
    for (size_t i = 0; i < sheet->cell_count; i++)
        if (cell_has_moves(&sheet->cells[i]))
            return false;
    aside_refuse(importer, sheet->first_result,
                 "give each player a column, below headings such as White, Black and Result",
                 "this table holds results, but does not say who had White and who "
                 "had Black");
    return true;
}

bool list_refuse_turned_score(struct importer *importer, const struct sheet_columns *columns,
                              const struct sheet_cell *cell)
{
    const size_t white = columns_find(columns, COLUMN_KEY, KEY_WHITE);
    const char *const text = cell->is.text;
    struct closing_phrase phrase;
    if (white == COLUMN_LIMIT || white < columns_find(columns, COLUMN_KEY, KEY_BLACK) ||
        !phrase_scan_value(importer, text, cell_end(cell), &phrase) ||
        (!is_digit(*text) && (phrase.has_words || phrase.score)) ||
        (phrase.outcome != OUTCOME_WHITE && phrase.outcome != OUTCOME_BLACK))
        return false;
    aside_refuse(importer, cell_place(importer->reading, &cell->is),
                 "write the winner's name or colour, or put White's column and points first",
                 "Black's column comes before White's, so '%.*s' may be a win for "
                 "either player",
                 QUOTED_STRING(text));
    return true;
}

bool list_refuse_second_list(struct importer *importer, const struct sheet_row *row)
{
    const struct sheet_columns *names = &importer->sheet.players;
    size_t seen[2] = {0, 0};
    for (size_t i = 0; i < names->count; i++) {
        const struct sheet_column *column = &names->list[i];
        const struct sheet_cell *cell = sheet_cell(row, i);
        if (column->role != COLUMN_KEY || column->side == GK_NOBODY || cell->kind == CELL_EMPTY ||
            ++seen[column->side] < 2 || !seen[other_side(column->side)])
            continue;
        aside_refuse(importer, cell_place(importer->reading, &cell->is),
                     "put lists that stand side by side one below the other",
                     "this row of the list holds a second game");
        return true;
    }
    return false;
}

void list_refuse_loose_bye(struct importer *importer, const struct sheet_row *row)
{
    const struct sheet_cell *cell = sheet_filled_cell(row, 0);
    const size_t size = strcspn(cell->is.text, ":");
    char label[sizeof "half-point bye "] = "";
    if (size < cell->is.size && size < sizeof label && is_letter(*cell->is.text) &&
        name_is_bye(memcpy(label, cell->is.text, size)))
        aside_refuse(importer, cell_span(importer->reading, &cell->is, 0, size),
                     "give it a row of the list, with 'bye' as the opponent",
                     "this bye has no result, so it cannot be counted");
}
