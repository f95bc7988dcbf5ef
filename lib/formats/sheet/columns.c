/* Tells what each column of a sheet is for. */
#include "formats/sheet/sheet.h"

static const char *name_end(const char *text)
{
    const char *const end = text + strlen(text);
    return trim_end(text, end - (end > text && is_one_of(end[-1], ".:")));
}

enum key cell_key(struct reading *reading, const struct cell *cell)
{
    return cell->kind == CELL_TEXT ? words_key(&reading->words, cell->text, name_end(cell->text))
                                   : KEY_OTHER;
}

gk_side cell_side(struct reading *reading, const struct cell *cell)
{
    const enum key key = cell_key(reading, cell);
    if (key == KEY_WHITE || same_word(cell->text, "w"))
        return GK_WHITE;
    return key == KEY_BLACK || same_word(cell->text, "b") ? GK_BLACK : GK_NOBODY;
}

/* ---- By name ---- */

static struct column name_column(struct reading *reading, const struct cell *cell)
{
    static const struct {
        enum word_kind word;
        enum column_role role;
    } names[] = {{WORD_NUMBER, COLUMN_NUMBER}, {WORD_PLY, COLUMN_PLY},
                 {WORD_MOVE, COLUMN_MOVE},     {WORD_SIDE, COLUMN_SIDE},
                 {WORD_GLYPHS, COLUMN_GLYPHS}, {WORD_COMMENT, COLUMN_COMMENT},
                 {WORD_RECORD, COLUMN_RECORD}};
    enum { LONGEST_NAME = 60 };
    struct column column = {COLUMN_SPARE, cell_key(reading, cell), GK_NOBODY};
    const char *const end = name_end(cell->text);
    if (cell->kind != CELL_TEXT || end - cell->text > LONGEST_NAME)
        return column;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (words_match(&reading->words, names[i].word, cell->text) == end)
            column.role = names[i].role;
    if (column.key != KEY_OTHER)
        column.role = COLUMN_KEY;
    /* As in "White", "White (Alice)", "White's comment" and "Coup blanc". */
    const char *const space = strrchr(cell->text, ' ');
    if (!words_side(&reading->words, cell->text, &column.side) && space)
        words_side(&reading->words, space + 1, &column.side);
    if (column.side != GK_NOBODY && space &&
        (words_match(&reading->words, WORD_COMMENT, space + 1) ||
         words_match(&reading->words, WORD_COMMENT, cell->text)))
        column.role = COLUMN_COMMENT;
    return column;
}

bool row_names_columns(struct reading *reading, const struct row *row, struct table *table)
{
    const struct sheet *sheet = &reading->sheet;
    struct column columns[COLUMN_LIMIT + 1];
    const char *after_side[2] = {NULL, NULL}; /* an unknown word there may be a player's name */
    size_t filled = 0, known = 0;
    unsigned roles = 0, sides = 0;
    for (size_t i = 0; i < row->count; i++) {
        const struct cell *cell = sheet_cell(sheet, row, i);
        if (cell->kind == CELL_ACTION || cell->kind == CELL_NUMBER)
            return false;
        columns[i] = name_column(reading, cell);
        const bool is_known = columns[i].role != COLUMN_SPARE || columns[i].side != GK_NOBODY;
        filled += cell->kind != CELL_EMPTY;
        known += is_known;
        roles |= 1U << columns[i].role;
        sides |= columns[i].side == GK_NOBODY ? 0 : 1U << columns[i].side;
        if (!is_known && cell->kind != CELL_EMPTY && i && columns[i - 1].side != GK_NOBODY)
            after_side[columns[i - 1].side] = cell->text;
    }
    const bool names_players = after_side[0] && after_side[1] &&
                               !same(after_side[0], after_side[1]) &&
                               !(roles & (1U << COLUMN_NUMBER | 1U << COLUMN_MOVE));
    const bool names = row->form == FORM_CELLS && !names_players &&
                       (sides == 3 || (roles & 1U << COLUMN_MOVE && (known > 1 || filled == 1)));
    if (names && table) {
        table->named = row->count;
        memcpy(table->columns, columns, row->count * sizeof *columns);
    }
    return names;
}

/* ---- By content ---- */

struct tally {
    size_t kinds[CELL_TEXT + 1], filled;
    size_t sides; /* cells that name one */
    size_t steps; /* numbers that repeat or follow the one above */
    uint32_t first, last;
    bool varies;
};

static struct tally tally_column(struct reading *reading, size_t column)
{
    const struct sheet *sheet = &reading->sheet;
    struct tally tally = {.filled = 0};
    const char *value = NULL;
    for (const struct row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        const struct cell *cell = sheet_cell(sheet, row, column);
        if (row->kind != ROW_MOVES || cell->kind == CELL_EMPTY)
            continue;
        if (cell->kind == CELL_NUMBER) {
            tally.first = tally.kinds[CELL_NUMBER] ? tally.first : cell->number;
            tally.steps += !tally.kinds[CELL_NUMBER] || cell->number - tally.last <= 1;
            tally.last = cell->number;
        }
        tally.kinds[cell->kind]++;
        tally.sides += tally.sides == tally.filled && cell_side(reading, cell) != GK_NOBODY;
        tally.filled++;
        tally.varies |= value && !same(value, cell->text);
        value = cell->text;
    }
    return tally;
}

static bool sheet_has_actions(const struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->cell_count; i++)
        if (sheet->cells[i].kind == CELL_ACTION)
            return true;
    return false;
}

static bool holds_moves(const struct tally *tally, bool has_actions)
{
    const size_t moves = tally->kinds[CELL_ACTION] +
                         (has_actions && !tally->kinds[CELL_ACTION] ? 0 : tally->kinds[CELL_POINT]);
    return moves && (moves + tally->kinds[CELL_ENDING]) * 3 >= tally->filled;
}

static bool counts_rows(const struct tally *tally)
{
    return tally->steps && tally->steps * 2 >= tally->filled &&
           (tally->varies || tally->filled <= 2);
}

static enum column_role role_of(const struct column *named, const struct tally *tally,
                                bool has_actions, bool has_named_moves)
{
    const bool is_player =
        named->role == COLUMN_KEY && (named->key == KEY_WHITE || named->key == KEY_BLACK);
    if (named->role == COLUMN_MOVE)
        return tally->kinds[CELL_NUMBER] * 2 > tally->filled ? COLUMN_NUMBER : COLUMN_MOVE;
    if (is_player && !has_named_moves)
        return COLUMN_MOVE;
    if (named->key == KEY_GAME && tally->kinds[CELL_NUMBER])
        return COLUMN_RECORD;
    if (named->role == COLUMN_KEY)
        return !tally->varies                                  ? COLUMN_KEY
               : named->key == KEY_ROUND && counts_rows(tally) ? COLUMN_NUMBER
                                                               : COLUMN_SPARE;
    if (named->role != COLUMN_SPARE)
        return named->role;
    if (holds_moves(tally, has_actions) && !has_named_moves)
        return COLUMN_MOVE;
    if (tally->filled && tally->sides == tally->filled)
        return COLUMN_SIDE;
    return named->side == GK_NOBODY && counts_rows(tally) ? COLUMN_NUMBER : COLUMN_SPARE;
}

static bool has_role(const struct roles *roles, size_t from, size_t to, enum column_role role)
{
    for (size_t i = from; i < to; i++)
        if (roles->columns[i].role == role)
            return true;
    return false;
}

/* Beside a lone column of moves, one that no name explains holds the replies if they are all
 * miswritten: that must not pass as a spare column. */
static void find_replies(struct roles *roles, const struct tally *tallies)
{
    size_t count = 0, column = 0;
    for (size_t i = 0; i < roles->count; i++)
        if (roles->columns[i].role == COLUMN_MOVE && !count++)
            column = i;
    for (size_t i = column ? column - 1 : 1; count == 1 && i <= column + 1 && i < roles->count;
         i += 2)
        if (roles->columns[i].role == COLUMN_SPARE &&
            (tallies[i].kinds[CELL_ACTION] ||
             (i && i < column && roles->columns[i - 1].role == COLUMN_NUMBER &&
              tallies[i].filled >= tallies[column].filled && tallies[i].kinds[CELL_TEXT])))
            roles->columns[i].role = COLUMN_MOVE;
}

/* A block starts at numbers that go on from those of the block before, or where a side is named
 * again. Any other numbers to the right of moves, such as clock times, are spare. */
static void find_blocks(struct roles *roles, const struct tally *tallies)
{
    size_t start = 0, moves = 0;
    const struct tally *numbers = NULL;
    unsigned sides = 0;
    for (size_t i = 0; i < roles->count; i++) {
        struct column *column = &roles->columns[i];
        const bool is_number = column->role == COLUMN_NUMBER;
        const unsigned side =
            column->role == COLUMN_MOVE && column->side != GK_NOBODY ? 1U << column->side : 0;
        const bool goes_on = is_number && moves && numbers && tallies[i].first >= numbers->last &&
                             tallies[i].first > numbers->first && i + 1 < roles->count &&
                             column[1].role != COLUMN_SPARE &&
                             has_role(roles, i, roles->count, COLUMN_MOVE) &&
                             (moves > 1 || tallies[i].first == numbers->last + 1);
        if (goes_on || sides & side) {
            roles->block_ends[roles->blocks++] = start = i;
            moves = sides = 0;
        }
        if (is_number && moves)
            column->role = COLUMN_SPARE;
        else if (is_number && has_role(roles, start, i, COLUMN_NUMBER))
            column->role = COLUMN_PLY;
        else if (is_number)
            numbers = &tallies[i];
        moves += column->role == COLUMN_MOVE;
        sides |= side;
    }
    roles->block_ends[roles->blocks++] = roles->count;
}

void columns_settle(struct reading *reading, struct roles *roles)
{
    const struct sheet *sheet = &reading->sheet;
    const struct table *table = &sheet->table;
    const bool has_actions = sheet_has_actions(sheet);
    struct tally tallies[COLUMN_LIMIT];
    bool has_named_moves = false;
    roles->count = roles->blocks = 0;
    for (size_t i = 0; i < sheet->row_count; i++)
        if (sheet->rows[i].kind == ROW_MOVES && sheet->rows[i].count > roles->count)
            roles->count = sheet->rows[i].count;
    for (size_t i = 0; i < roles->count; i++) {
        roles->columns[i] = i < table->named ? table->columns[i]
                                             : (struct column){COLUMN_SPARE, KEY_OTHER, GK_NOBODY};
        tallies[i] = tally_column(reading, i);
        has_named_moves |= roles->columns[i].role == COLUMN_MOVE &&
                           tallies[i].kinds[CELL_NUMBER] * 2 <= tallies[i].filled;
    }
    for (size_t i = 0; i < roles->count; i++)
        roles->columns[i].role =
            role_of(&roles->columns[i], &tallies[i], has_actions, has_named_moves);
    find_replies(roles, tallies);
    find_blocks(roles, tallies);
}
