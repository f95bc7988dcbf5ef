/* Reads the text round the moves of a sheet, and the header keys in its columns. */
#include "formats/table/table.h"
#include "import/typed.h"

/* The columns of one game, in one row. */
struct row_part {
    struct importer *importer;
    const struct sheet_row *row;
    size_t from, to;
};

static const struct sheet_cell *cell_at(const struct row_part *part, size_t column)
{
    return sheet_cell(part->row, column < part->to ? column : COLUMN_LIMIT);
}

static void take_value(struct importer *importer, struct known_word meaning,
                       const struct table_cell *name, const struct table_cell *value)
{
    const char *const name_end = trim_end(
        name->text, name->text + name->size - (name->size && name->text[name->size - 1] == ':'));
    const struct typed_key key = {name->text, name_end, value->text, value->text + value->size,
                                  .meaning = meaning};
    if (value->size && !cell_refuse_formula(importer, value))
        key_take(importer, &key, cell_place(importer->reading, name),
                 cell_place(importer->reading, value));
}

static void take_known(struct importer *importer, enum key key, const struct table_cell *value)
{
    take_value(importer, (struct known_word){.key = key}, value, value);
}

/* ---- Rows of text ---- */

/* The column of the value, if the cell in this column is the name of a key; else `column`. */
static size_t find_value(const struct row_part *part, size_t column, struct known_word *meaning)
{
    struct importer *importer = part->importer;
    const struct sheet_cell *name = cell_at(part, column);
    const size_t next = sheet_next_filled(part->row, column + 1);
    const struct sheet_cell *value = cell_at(part, next);
    *meaning = cell_word(importer, name);
    const bool is_label = name->kind == CELL_TEXT && cell_end(name)[-1] == ':' &&
                          name->is.size < LONGEST_SHARED_VALUE &&
                          !words_skip(&importer->words, WORD_COURTESY, name->is.text);
    if (meaning->key == KEY_GAME && !game_find(value->is.text))
        return column;
    return (meaning->key != KEY_OTHER || meaning->kinds & (WORD_RATING | WORD_BOARD) || is_label) &&
                   value->is.size &&
                   (next == column + 1 || cell_word(importer, value).key == KEY_OTHER)
               ? next
               : column;
}

/* Reads a cell that is a line of text, as a part of the header. A key that is not known counts only
 * in a list, or after a player. */
static void read_header_cell(struct importer *importer, const struct sheet_cell *cell)
{
    const char *const at = cell->is.text, *const stop = cell_end(cell);
    const struct reading_view outer = cell_enter(importer->reading, cell);
    struct typed_key key;
    const bool has_key = key_scan(importer, at, stop, &key);
    if (!(has_key && key.meaning.key != KEY_OTHER) && title_scan(importer, at, stop))
        title_take(importer, at, stop);
    else if (has_key && (key.meaning.key != KEY_OTHER || is_one_of(*at, "-*") ||
                         importer->seen.side != KEY_OTHER))
        keys_take_line(importer, at, stop);
    else if (cell->kind == CELL_ENDING)
        key_take_value(importer, KEY_RESULT, at, stop);
    else
        aside_loose(importer, at, stop, false);
    reading_leave(importer->reading, outer);
}

/* Whether a cell below the moves is read with the header, as any known key is but the result. */
static bool belongs_to_header(struct importer *importer, const struct sheet_cell *cell)
{
    const enum key key = cell_key(importer, cell);
    return key != KEY_OTHER && key != KEY_RESULT;
}

/* Reads a cell of text below the moves, where a result closes them. */
static void read_footer_cell(struct importer *importer, const struct sheet_cell *cell,
                             bool is_signature)
{
    struct reading *reading = importer->reading;
    const char *const at = cell->is.text, *const stop = cell_end(cell);
    const struct reading_view outer = cell_enter(reading, cell);
    struct closing_phrase phrase;
    const bool was_read = !is_signature && belongs_to_header(importer, cell);
    importer->seen.in_signature = is_signature;
    if (phrase_scan(importer, at, stop, draft_turn(&reading->draft), &phrase) &&
        skip_spaces(phrase.end) >= stop)
        phrase_take(importer, &phrase);
    else if (!was_read)
        aside_loose(importer, at, stop, true);
    importer->seen.in_signature = false;
    reading_leave(reading, outer);
}

/* Games that stand side by side may share the word for a side at the left of a row, as in
 * "White, Ann, Cy". False if the row is not so. */
static bool read_shared_side(const struct row_part *part)
{
    struct importer *importer = part->importer;
    const size_t label = sheet_next_filled(part->row, 0);
    const size_t value = sheet_next_filled(part->row, part->from);
    const struct known_word word = cell_word(importer, sheet_cell(part->row, label));
    if (label >= part->from || !(word.kinds & WORD_ANY_SIDE) ||
        cell_at(part, value)->kind != CELL_TEXT || strchr(cell_at(part, value)->is.text, ':') ||
        cell_at(part, sheet_next_filled(part->row, value + 1))->is.size)
        return false;
    for (size_t i = label + 1; i <= value; i++)
        if (cell_word(importer, sheet_cell(part->row, i)).key != KEY_OTHER)
            return false;
    take_known(importer, word.key, &cell_at(part, value)->is);
    return true;
}

/* Keys may stand below the moves too. They are read with the header, but for a result. */
static void read_keys(const struct row_part *part, bool is_below)
{
    struct importer *importer = part->importer;
    for (size_t i = part->from;
         (i = sheet_next_filled(part->row, i)) < part->to && i < part->row->count; i++) {
        const struct sheet_cell *cell = cell_at(part, i);
        struct known_word meaning;
        const size_t value = find_value(part, i, &meaning);
        if (value > i &&
            !(is_below && meaning.key == KEY_RESULT && cell_at(part, value)->kind == CELL_ENDING))
            take_value(importer, meaning, &cell->is, &cell_at(part, value)->is);
        else if (value == i && meaning.key == KEY_OTHER &&
                 (!is_below || belongs_to_header(importer, cell)))
            read_header_cell(importer, cell);
        i = value;
    }
}

static void read_keys_beside(const struct row_part *part)
{
    struct sheet_row whole = *part->row;
    whole.count += whole.count_beside;
    read_keys(&(struct row_part){part->importer, &whole,
                                 part->from > part->row->count ? part->from : part->row->count,
                                 part->to},
              false);
}

void sheet_read_footer(struct importer *importer, const struct sheet_row *row, size_t from,
                       size_t to)
{
    const struct row_part part = {importer, row, from, to};
    for (size_t i = from; (i = sheet_next_filled(row, i)) < to && i < row->count; i++) {
        struct known_word meaning = {.key = KEY_OTHER};
        const size_t value = row->kind == ROW_TEXT ? find_value(&part, i, &meaning) : i;
        if (value > i ? meaning.key == KEY_RESULT && cell_at(&part, value)->kind == CELL_ENDING
                      : meaning.key == KEY_OTHER)
            read_footer_cell(importer, cell_at(&part, value), row->kind == ROW_SIGNATURE);
        i = value;
    }
}

/* ---- Rows of names ---- */

/* Finds the two columns of moves. False if the game has more or fewer in its first block. */
static bool find_move_columns(const struct sheet_layout *layout, size_t from, size_t pair[2])
{
    const struct sheet_block *block = layout->blocks;
    size_t count = 0;
    while (block->from != from)
        block++;
    for (size_t i = from; i < block->to && i < layout->columns.count; i++)
        if (layout->columns.list[i].role == COLUMN_MOVE && count++ < 2)
            pair[count - 1] = i;
    return count == 2;
}

/* Whether only ratings and the names of the columns stand between the row and the moves. */
static bool heads_moves(struct importer *importer, const struct sheet_row *row)
{
    const struct sheet_row *next = row + 1, *const end =
                                                importer->sheet.rows + importer->sheet.row_count;
    next += next < end && next->kind == ROW_TEXT &&
            cell_word(importer, sheet_filled_cell(next, 0)).kinds & WORD_RATING;
    next += next < end && next->kind == ROW_NAMES;
    return next < end && next->kind == ROW_MOVES;
}

/* Reads a row such as "No, Ann, Bo", right above the moves or the names of their columns. False if
 * the row is none. */
static bool read_bare_names(const struct row_part *part, const struct sheet_layout *layout)
{
    enum {
        LABELS = WORD_NUMBER | WORD_PLY | WORD_MOVE | WORD_GLYPHS | WORD_COMMENT | WORD_RECORD |
                 WORD_BOARD | WORD_PLAYER | WORD_TIME | WORD_VERSUS
    };
    struct importer *importer = part->importer;
    const gk_record *record = importer->reading->record;
    size_t pair[2];
    if (!find_move_columns(layout, part->from, pair) || record->known[KEY_WHITE] ||
        record->known[KEY_BLACK] || record->known[KEY_GAME] ||
        importer->reading->usual_start.game->first != GK_WHITE)
        return false;
    for (size_t i = part->from; i < part->to && i < part->row->count; i++) {
        const struct sheet_cell *cell = cell_at(part, i);
        if (i == pair[0] || i == pair[1]
                ? cell->kind != CELL_TEXT ||
                      player_name_end(importer, cell->is.text, cell_end(cell), false) !=
                          cell_end(cell)
                : cell->is.size && !(cell_word(importer, cell).kinds & LABELS))
            return false;
    }
    if (pair[1] >= part->row->count)
        return false;
    const bool black_is_first = layout->columns.list[pair[0]].side == GK_BLACK;
    take_known(importer, KEY_WHITE, &cell_at(part, pair[black_is_first])->is);
    take_known(importer, KEY_BLACK, &cell_at(part, pair[!black_is_first])->is);
    title_report_guess(importer, GK_NOTE,
                       cell_place(importer->reading, &cell_at(part, pair[0])->is));
    return true;
}

/* Reads a row such as "Elo, 1500, 1400", whose values stand above the columns of the two sides.
 * False if the row is none. */
static bool read_ratings(const struct row_part *part, const struct sheet_layout *layout)
{
    struct importer *importer = part->importer;
    size_t pair[2];
    if (!(cell_word(importer, sheet_filled_cell(part->row, 0)).kinds & WORD_RATING) ||
        !find_move_columns(layout, part->from, pair) ||
        sheet_next_filled(part->row, sheet_next_filled(part->row, 0) + 1) != pair[0] ||
        sheet_next_filled(part->row, pair[0] + 1) != pair[1] ||
        !is_digit(*cell_at(part, pair[1])->is.text) ||
        sheet_next_filled(part->row, pair[1] + 1) < part->row->count)
        return false;
    const gk_side named = layout->columns.list[pair[0]].side;
    const bool black_is_first =
        (named == GK_NOBODY ? importer->reading->usual_start.game->first : named) == GK_BLACK;
    take_known(importer, KEY_WHITE_RATING, &cell_at(part, pair[black_is_first])->is);
    take_known(importer, KEY_BLACK_RATING, &cell_at(part, pair[!black_is_first])->is);
    return true;
}

/* Reports a row such as "Name, Ann, Bo" that was set aside, if the game has no players without it.
 */
static void refuse_loose_names(struct importer *importer, const struct sheet_row *row)
{
    gk_record *record = importer->reading->record;
    const size_t first = sheet_next_filled(row, sheet_next_filled(row, 0) + 1);
    const struct sheet_cell *second = sheet_filled_cell(row, first + 1);
    if (row->kind == ROW_TEXT && !record->known[KEY_WHITE] && !record->known[KEY_BLACK] &&
        cell_word(importer, sheet_filled_cell(row, 0)).kinds & WORD_PLAYER &&
        second->kind == CELL_TEXT && !cell_word(importer, second).end)
        aside_refuse(importer, cell_place(importer->reading, &sheet_cell(row, first)->is),
                     "give each a row of their own, such as 'White, Name'",
                     "this row names the players, but does not say who had White");
}

/* A row of names may give the players, as in "White (Ann)", and may have keys beside it. */
static void read_names(const struct row_part *part, const struct sheet_layout *layout)
{
    struct importer *importer = part->importer;
    for (size_t i = part->from; i < part->to && i < part->row->count; i++) {
        const struct sheet_cell *cell = cell_at(part, i);
        struct table_cell player;
        struct typed_key key;
        const struct sheet_column column = column_by_name(importer, cell, &player);
        if (player.size &&
            (i >= layout->columns.count || layout->columns.list[i].role == COLUMN_MOVE)) {
            take_known(importer, column.key, &player);
            if (player.size < LONGEST_SHARED_VALUE)
                *(char *)mempcpy(importer->sheet.after.shared[column.key], player.text,
                                 player.size) = '\0';
        } else if (!player.size && key_scan(importer, cell->is.text, cell_end(cell), &key)) {
            read_header_cell(importer, cell);
        }
    }
}

/* ---- Columns of keys ---- */

/* What a column calls a game may be its title. A number or a short name only tells games apart. */
static void take_name_of_game(struct importer *importer, const struct sheet_cell *cell)
{
    if (cell->kind == CELL_TEXT && strchr(cell->is.text, ' '))
        read_header_cell(importer, cell);
}

/* The game is a key only where it is not the usual one. */
static void take_column(struct importer *importer, const struct sheet_columns *columns,
                        size_t index, const struct sheet_cell *cell)
{
    const struct sheet_column *column = &columns->list[index];
    const struct game *game = column->key == KEY_GAME ? game_find(cell->is.text) : NULL;
    struct table_cell value = cell->is;
    if (cell->kind == CELL_NUMBER) /* a spreadsheet may have written it as 7.0 */
        value.size = (uint32_t)strspn(value.text, "0123456789");
    if (cell_refuse_formula(importer, &value))
        return;
    if (game)
        importer->reading->draft.implied_game = game;
    else if (column->role == COLUMN_RECORD || column->key == KEY_GAME)
        take_name_of_game(importer, cell);
    else if (column->role == COLUMN_FORFEIT)
        list_take_forfeit(importer, cell);
    else if (column->role == COLUMN_BOARD)
        key_take_board(importer, cell->is.text, cell_end(cell),
                       cell_place(importer->reading, &cell->is));
    else if (column->key != KEY_RESULT ||
             !(same(cell->is.text, "*") || list_refuse_turned_score(importer, columns, cell)))
        take_known(importer, column->key, &value);
}

/* If the rows of several games take turns, the first game comes again after another. Its parts must
 * not pass as games of their own. */
static void check_order_of_games(struct importer *importer, const struct sheet_cell *cell)
{
    struct sheet_memory *memory = &importer->sheet.after;
    if (!*memory->first_game && cell->is.size < LONGEST_SHARED_VALUE)
        stpcpy(memory->first_game, cell->is.text);
    else if (!same(memory->first_game, cell->is.text))
        memory->has_other_game = true;
    else if (memory->has_other_game)
        aside_refuse(importer, cell_place(importer->reading, &cell->is),
                     "sort the rows by this column, or give each game a number of its own",
                     "game %.*s comes again here, after the rows of another",
                     QUOTED_STRING(cell->is.text));
}

static void read_players(struct importer *importer, const struct sheet_row *row)
{
    const struct sheet_columns *names = &importer->sheet.players;
    const size_t result = columns_find(names, COLUMN_KEY, KEY_RESULT);
    size_t points = COLUMN_LIMIT;
    /* The result comes last, since it may speak of a player by name. */
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < row->count; i++) {
            const struct sheet_cell *cell = sheet_cell(row, i);
            const struct sheet_column *column = column_at(names, i);
            const bool is_key = column->role >= COLUMN_RECORD;
            if (!cell->is.size || pass != (!is_key || column->key == KEY_RESULT))
                continue;
            if (i == result)
                points = list_read_points(importer, row, i);
            if (points != COLUMN_LIMIT && (i == result || i == points))
                continue;
            if (is_key)
                take_column(importer, names, i, cell);
            else if (cell->kind != CELL_EMPTY && column->role != COLUMN_COMMENT)
                sheet_skip_cell(importer, cell, i, false);
        }
    list_carry_round_down(importer, row);
}

/* The first cell of this column that is filled in a row of moves, or NULL. */
static const struct sheet_cell *top_cell(const struct typed_sheet *sheet, size_t column)
{
    for (const struct sheet_row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++)
        if (row->kind == ROW_MOVES && sheet_cell(row, column)->kind != CELL_EMPTY)
            return sheet_cell(row, column);
    return NULL;
}

static void check_one_player(struct importer *importer, size_t column, const struct sheet_cell *top)
{
    const struct typed_sheet *sheet = &importer->sheet;
    for (const struct sheet_row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        const struct sheet_cell *cell = sheet_cell(row, column);
        if (row->kind == ROW_MOVES && cell->kind != CELL_EMPTY &&
            !same(cell->is.text, top->is.text)) {
            aside_refuse(importer, cell_place(importer->reading, &cell->is), NULL,
                         "this is not '%.*s', the player in the first row of this game",
                         QUOTED_STRING(top->is.text));
            return;
        }
    }
}

static void read_key_columns(struct importer *importer, const struct sheet_layout *layout,
                             size_t from, size_t to)
{
    const struct sheet_cell *only_key = NULL;
    size_t keys = 0;
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = from; i < to && i < layout->columns.count; i++) {
            const struct sheet_column *column = &layout->columns.list[i];
            const bool is_due =
                column->role >= COLUMN_RECORD && pass == (column->key == KEY_RESULT);
            const struct sheet_cell *cell = is_due ? top_cell(&importer->sheet, i) : NULL;
            if (!cell)
                continue;
            take_column(importer, &layout->columns, i, cell);
            if (column->side != GK_NOBODY)
                check_one_player(importer, i, cell);
            only_key = !keys++ && column->role == COLUMN_RECORD ? cell : NULL;
        }
    if (only_key && layout->block_count == 1 && !importer->reading->record->known[KEY_ROUND])
        check_order_of_games(importer, only_key);
}

/* ---- Keys that several games share ---- */

static bool is_shared(enum key key)
{
    return key == KEY_EVENT || key == KEY_SITE || key == KEY_DATE || key == KEY_ROUND ||
           key == KEY_GAME || key == KEY_TIME_CONTROL || key == KEY_RULES || key == KEY_SIZE ||
           key == KEY_KOMI;
}

/* What stands above a table holds for all its games. Another round has another date. */
static void remember_keys(struct importer *importer)
{
    const gk_record *record = importer->reading->record;
    char(*const shared)[LONGEST_SHARED_VALUE] = importer->sheet.after.shared;
    if (record->known[KEY_ROUND] && *shared[KEY_ROUND])
        *shared[KEY_DATE] = '\0';
    for (enum key key = 0; key < KEY_OTHER; key++)
        if (is_shared(key) && record->known[key] &&
            strlen(record_value(record, key)) < LONGEST_SHARED_VALUE)
            stpcpy(shared[key], record_value(record, key));
}

/* Whether the table is plainly one of several games, and not one sheet after another. */
static bool lists_games(const struct typed_sheet *sheet, const struct sheet_layout *layout,
                        bool has_players)
{
    const struct sheet_columns *columns = &layout->columns;
    return sheet->game || (has_players && !columns->count) ||
           columns_have(columns, COLUMN_RECORD, KEY_OTHER) ||
           columns_have(columns, COLUMN_BOARD, KEY_OTHER) ||
           columns_have(columns, COLUMN_KEY, KEY_WHITE);
}

void sheet_read_header(struct importer *importer, const struct sheet_layout *layout, size_t from,
                       size_t to)
{
    struct typed_sheet *sheet = &importer->sheet;
    struct reading *reading = importer->reading;
    const struct sheet_row *players = NULL, *const end = sheet->rows + sheet->row_count;
    bool is_below = false;
    for (const struct sheet_row *row = sheet->rows; row < end; row++) {
        const struct row_part part = {importer, row, from, to};
        if (row->kind == ROW_NAMES && !is_below)
            *sheet->after.shared[KEY_WHITE] = *sheet->after.shared[KEY_BLACK] = '\0';
        if (row->kind == ROW_NAMES)
            read_names(&part, layout);
        else if (row->kind == ROW_ENVELOPE && !from)
            aside_note(importer, row->at, line_end(row->at, reading->end));
        else if (row->kind == ROW_TEXT && !read_shared_side(&part) &&
                 !read_ratings(&part, layout) &&
                 (is_below || !heads_moves(importer, row) || !read_bare_names(&part, layout)))
            read_keys(&part, is_below);
        if (row->kind != ROW_EMPTY && row->kind < ROW_NAMES && !layout->columns.count)
            list_refuse_loose_bye(importer, row);
        read_keys_beside(&part);
        players = row->kind == ROW_PLAYERS ? row : players;
        is_below |= row->kind == ROW_MOVES || (row->kind == ROW_PLAYERS && !layout->columns.count);
    }
    remember_keys(importer);
    if (players && !from && !list_refuse_second_list(importer, players))
        read_players(importer, players);
    read_key_columns(importer, layout, from, to);
    for (enum key key = 0; key < KEY_OTHER && lists_games(sheet, layout, players); key++)
        if (*sheet->after.shared[key] && (is_shared(key) || !sheet->game))
            draft_derive(&reading->draft, key, sheet->after.shared[key],
                         (struct span){reading->record->begin, 0});
    for (const struct sheet_row *row = sheet->rows; row < end; row++)
        refuse_loose_names(importer, row);
    if (players && !layout->columns.count)
        list_take_round_of_tab(importer);
}
