/* Tells what each row of a sheet is for. */
#include "import/sheet/gathering.h"

const struct sheet_cell *named_cell(const struct typed_sheet *sheet, const struct sheet_row *row,
                                    enum column_role role, enum key key)
{
    return sheet_cell(row, columns_find(&sheet->latest, role, key));
}

bool row_names_players(const struct gathering *seen, const struct sheet_row *row)
{
    const struct typed_sheet *sheet = &seen->importer->sheet;
    const struct sheet_columns *names = &sheet->latest;
    const bool lists_games = columns_have(names, COLUMN_MOVE, KEY_OTHER) ||
                             named_cell(sheet, row, COLUMN_KEY, KEY_RESULT)->is.size;
    bool has_name = false;
    for (enum key key = KEY_WHITE; key <= KEY_BLACK; key++) {
        const struct sheet_cell *cell = named_cell(sheet, row, COLUMN_KEY, key);
        const bool is_name = cell->kind == CELL_TEXT
                                 ? lists_games || !looks_garbled(cell->is.text)
                                 : cell->kind == CELL_POINT && lists_games &&
                                       !named_cell(sheet, row, COLUMN_NUMBER, KEY_OTHER)->is.size;
        if (!is_name && cell->kind != CELL_EMPTY)
            return false;
        has_name |= is_name;
    }
    return has_name;
}

/* Whether two names with no result are a game that is still to be played. They may as well be a
 * signature below the list. */
static bool goes_on_list(const struct gathering *seen, const struct sheet_row *row)
{
    struct importer *importer = seen->importer;
    const struct typed_sheet *sheet = &importer->sheet;
    const struct sheet_cell *white = named_cell(sheet, row, COLUMN_KEY, KEY_WHITE);
    const struct sheet_cell *first = sheet_filled_cell(row, 0);
    if (cell_word(importer, white).kinds & WORD_COURTESY)
        return false;
    return first->kind == CELL_NUMBER || seen->since.names || !seen->since.gap;
}

static bool is_row_of_players(const struct gathering *seen, const struct sheet_row *row)
{
    const struct typed_sheet *sheet = &seen->importer->sheet;
    const struct sheet_columns *names = &sheet->latest;
    const enum cell_kind moves = named_cell(sheet, row, COLUMN_MOVE, KEY_OTHER)->kind;
    const bool has_result = named_cell(sheet, row, COLUMN_KEY, KEY_RESULT)->is.size > 0;
    const bool is_pair = named_cell(sheet, row, COLUMN_KEY, KEY_WHITE)->is.size &&
                         named_cell(sheet, row, COLUMN_KEY, KEY_BLACK)->is.size;
    const bool follows_moves =
        seen->has_moves && !seen->since.names && !columns_have(names, COLUMN_MOVE, KEY_OTHER);
    for (size_t i = 0; i < row->count; i++)
        if (sheet_cell(row, i)->kind == CELL_MOVES || (sheet_cell(row, i)->kind == CELL_ACTION &&
                                                       column_at(names, i)->role != COLUMN_COMMENT))
            return false;
    if ((moves != CELL_EMPTY && moves != CELL_NUMBER) || (follows_moves && !has_result))
        return false;
    /* In a list of games, a row may name its game and no player. */
    if (!row_names_players(seen, row))
        return has_result && !seen->has_moves && !is_pair &&
               game_find(named_cell(sheet, row, COLUMN_KEY, KEY_GAME)->is.text);
    return has_result || (is_pair && goes_on_list(seen, row) &&
                          (columns_have(names, COLUMN_KEY, KEY_RESULT) ||
                           !named_cell(sheet, row, COLUMN_NUMBER, KEY_OTHER)->is.size));
}

/* A sentence has a space after each of its commas, and a row of cells mostly has none. */
static bool is_sentence(struct importer *importer, const struct sheet_row *row)
{
    bool has_commas = false;
    for (size_t i = 1; (i = sheet_next_filled(row, i)) < row->count; i++) {
        const char *const at = sheet_cell(row, i)->is.at;
        if (!(has_commas = at[-1] == ' ' && at[-2] == ','))
            return false;
    }
    return has_commas && *row->at != '"' &&
           cell_word(importer, sheet_cell(row, 0)).key == KEY_OTHER;
}

static enum row_kind kind_of_cells(struct gathering *seen, const struct sheet_row *row)
{
    struct importer *importer = seen->importer;
    struct typed_sheet *sheet = &importer->sheet;
    const struct sheet_cell *first = sheet_filled_cell(row, 0);
    const bool is_expected = seen->has_moves || sheet->latest.count;
    bool has_actions = false, has_ending = false, is_unsure = false;
    for (size_t i = 0; i < row->count; i++) {
        const struct sheet_cell *cell = sheet_cell(row, i);
        has_actions |= cell->kind == CELL_ACTION || cell->kind == CELL_MOVES;
        has_ending |= cell->kind == CELL_ENDING;
        is_unsure |= cell->kind == CELL_POINT ||
                     (is_expected && cell->kind == CELL_TEXT && !strchr(cell->is.text, ' ') &&
                      looks_garbled(cell->is.text));
    }
    if (!has_actions && !is_unsure && first->kind == CELL_ENDING && is_sentence(importer, row))
        return importer->seen.in_signature ? ROW_SIGNATURE : ROW_TEXT;
    if (has_actions && !is_row_of_players(seen, row))
        return ROW_MOVES;
    if (row_names_columns(importer, row, &sheet->latest))
        return ROW_NAMES;
    /* A second row of headings, as in "Name, Elo" below "White", is only set aside. */
    if (seen->since.names &&
        cell_word(importer, named_cell(sheet, row, COLUMN_KEY, KEY_WHITE)).kinds &
            cell_word(importer, named_cell(sheet, row, COLUMN_KEY, KEY_BLACK)).kinds & WORD_PLAYER)
        return ROW_ENVELOPE;
    const struct known_word word = cell_word(importer, first);
    if (word.kinds & WORD_ANY_SIDE &&
        (seen->is_by_side || named_cell(sheet, row, COLUMN_SIDE, KEY_OTHER) == first))
        return is_unsure || has_ending ? ROW_MOVES : ROW_TEXT;
    if (word.key != KEY_OTHER || cell_key(importer, first) != KEY_OTHER)
        return ROW_TEXT;
    if (is_row_of_players(seen, row))
        return ROW_PLAYERS;
    if (importer->seen.in_signature)
        return ROW_SIGNATURE;
    const bool is_named_move = sheet->latest.count &&
                               named_cell(sheet, row, COLUMN_MOVE, KEY_OTHER)->is.size &&
                               row_names_players(seen, row);
    return (first->kind == CELL_NUMBER && (is_expected || first->number == 1)) ||
                   (has_ending && is_expected) || is_named_move ||
                   (is_unsure && (is_expected || cell_has_moves(first)))
               ? ROW_MOVES
               : ROW_TEXT;
}

/* A column that is named "Game" or "Partie" may hold the games themselves. */
static void find_column_of_games(struct typed_sheet *sheet, const struct sheet_row *row)
{
    for (size_t i = 0; i < sheet->latest.count; i++) {
        struct sheet_column *column = &sheet->latest.list[i];
        const enum cell_kind kind = sheet_cell(row, i)->kind;
        if ((column->role == COLUMN_RECORD || column->key == KEY_GAME) &&
            (kind == CELL_ACTION || kind == CELL_MOVES))
            *column = (struct sheet_column){COLUMN_MOVE, KEY_OTHER, GK_NOBODY};
    }
}

/* A comment in the last column is cut into cells if it has commas and no quotes. */
static void join_comment(struct importer *importer, struct sheet_row *row)
{
    const struct typed_sheet *sheet = &importer->sheet;
    const size_t count = sheet->latest.count;
    if (!count || row->count <= count || sheet->latest.list[count - 1].role != COLUMN_COMMENT)
        return;
    const struct sheet_cell *comment = sheet_cell(row, count - 1);
    if (comment->is.size && comment[1].is.size &&
        comment->is.end[0] == importer->reading->row.separator && comment->is.end[1] == ' ')
        sheet_join_cells(importer, row, count - 1);
}

/* Whether the cell in this column is a known key with its value, or has its value in the next. */
static bool starts_key(struct importer *importer, const struct sheet_row *row, size_t column)
{
    const struct sheet_cell *cell = sheet_cell(row, column);
    const struct sheet_cell *value = sheet_cell(row, column + 1);
    const struct known_word next = cell_word(importer, value);
    if (cell_word(importer, cell).key != KEY_OTHER)
        return value->is.size && next.key == KEY_OTHER &&
               !(next.kinds & (WORD_MOVE | WORD_NUMBER | WORD_COMMENT));
    return cell_key(importer, cell) != KEY_OTHER && !value->is.size;
}

/* Header keys may stand to the right of a table's moves and names, past an empty column. */
static void part_keys_beside(const struct gathering *seen, struct sheet_row *row)
{
    struct importer *importer = seen->importer;
    const struct typed_sheet *sheet = &importer->sheet;
    struct sheet_row table = *row;
    struct sheet_columns names;
    size_t width = 0;
    for (size_t i = 0; i < row->count; i++)
        width = cell_has_moves(sheet_cell(row, i)) ? i + 1 : width;
    for (table.count = 2; table.count < row->count; table.count++)
        if (table.count > width && table.count > seen->width &&
            table.count >= sheet->latest.count &&
            sheet_cell(row, table.count - 1)->kind == CELL_EMPTY &&
            starts_key(importer, row, table.count) &&
            (width || row_names_columns(importer, &table, &names))) {
            row->count_beside = row->count - table.count;
            row->count = table.count;
        }
}

enum row_kind row_classify(struct gathering *seen, struct sheet_row *row)
{
    struct importer *importer = seen->importer;
    const struct typed_sheet *sheet = &importer->sheet;
    const char *const text = skip_spaces(row->at), *const stop =
                                                       line_end(text, importer->reading->end);
    const bool is_apart = row == sheet->rows || row[-1].kind == ROW_EMPTY;
    const char *const wrapper = wrapper_end(text);
    /* Excel may name the separator on a line of its own. */
    if (sheet_next_filled(row, 0) == row->count ||
        starts_with_word(text + (*text == '"'), "sep=") || header_rule_end(text) ||
        (wrapper && skip_margin(importer->reading, text) >= stop))
        return ROW_EMPTY;
    if (!is_digit(*text) && envelope_takes(importer, text, stop, is_apart))
        return ROW_ENVELOPE;
    find_column_of_games(&importer->sheet, row);
    join_comment(importer, row);
    part_keys_beside(seen, row);
    const enum row_kind kind = row->is_prose
                                   ? importer->seen.in_signature ? ROW_SIGNATURE : ROW_TEXT
                                   : kind_of_cells(seen, row);
    if ((kind == ROW_TEXT || kind == ROW_SIGNATURE) && is_sentence(importer, row))
        sheet_join_cells(importer, row, 0);
    const struct sheet_cell *first = sheet_filled_cell(row, 0);
    /* A greeting is no signature, and keys and names end one. */
    if (kind > ROW_TEXT || keys_value(importer, first->is.text, cell_end(first), KEY_WHITE) ||
        (!seen->has_moves && !seen->has_players))
        importer->seen.in_signature = false;
    return kind == ROW_SIGNATURE && !importer->seen.in_signature ? ROW_TEXT : kind;
}
