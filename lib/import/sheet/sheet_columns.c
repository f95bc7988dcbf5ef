/* Tells what each column of a sheet is for, and which columns belong to one game. */
#include "import/typed.h"

enum { LONGEST_NAME = 80 };

/* ---- By name ---- */

static struct sheet_column column_by_word(struct known_word word)
{
    static const struct {
        unsigned kind;
        enum column_role role;
    } roles[] = {
        {WORD_NUMBER, COLUMN_NUMBER}, {WORD_PLY, COLUMN_PLY},       {WORD_MOVE, COLUMN_MOVE},
        {WORD_SIDE, COLUMN_SIDE},     {WORD_GLYPHS, COLUMN_GLYPHS}, {WORD_COMMENT, COLUMN_COMMENT},
        {WORD_RECORD, COLUMN_RECORD}, {WORD_BOARD, COLUMN_BOARD},   {WORD_FORFEIT, COLUMN_FORFEIT}};
    struct sheet_column column = {word.key == KEY_OTHER ? COLUMN_SPARE : COLUMN_KEY, word.key,
                                  side_of_kinds(word.kinds)};
    for (size_t i = 0; i < COUNT_OF(roles) && word.key == KEY_OTHER; i++)
        column.role = word.kinds & roles[i].kind ? roles[i].role : column.role;
    return column;
}

/* Finds a side at either end of a name, and narrows the name to what stands beside the side. */
static gk_side split_name(struct importer *importer, const char **at, const char **end)
{
    const char *side = *at, *after = words_skip(&importer->words, WORD_ANY_SIDE, side);
    const char *const stop = *end - ((*end)[-1] == ')');
    if (after) {
        *at = after + (starts_with(after, "'s") ? 2 : starts_with(after, "’s") ? strlen("’s") : 0);
    } else {
        for (side = stop; side > *at && !is_one_of(side[-1], " (\n");)
            side--;
        if (side == *at || words_skip(&importer->words, WORD_ANY_SIDE, side) != stop)
            return GK_NOBODY;
        *end = side - 1;
        after = stop;
    }
    for (size_t size;
         *at < *end &&
         (size = is_one_of(**at, " ([:_\n") ? 1 : dash_size(*at) + space_size(*at)) != 0;)
        *at += size;
    const bool ends_in_bracket =
        *end > *at && is_one_of((*end)[-1], ")]") && *at + strcspn(*at, "([") >= *end;
    *end = trim_end(*at, *end - ends_in_bracket);
    return side_of_kinds(words_find(&importer->words, side, after).kinds);
}

/* The key of a heading that says more than its name, as in "Result (1-0)" and "Round no.". */
static struct known_word explained_key(struct importer *importer, const struct sheet_cell *cell)
{
    const char *const end = cell_end(cell);
    const struct known_word word = words_longest(&importer->words, cell->is.text);
    const char *const rest = word.end ? skip_spaces(word.end) : end;
    const bool is_explained =
        (word.key == KEY_RESULT || word.key == KEY_ROUND || word.key == KEY_DATE) && rest < end &&
        (*rest == '(' || words_find(&importer->words, rest, end - (end[-1] == '.')).kinds &
                             (WORD_NUMBER | WORD_FILLER));
    return is_explained ? word : (struct known_word){.key = KEY_OTHER};
}

struct sheet_column column_by_name(struct importer *importer, const struct sheet_cell *cell,
                                   struct table_cell *player)
{
    const struct known_word whole = cell_word(importer, cell);
    const char *at = cell->is.text, *end = cell_end(cell);
    const gk_side side = whole.end || cell->kind != CELL_TEXT || cell->is.size > LONGEST_NAME
                             ? GK_NOBODY
                             : split_name(importer, &at, &end);
    player->size = 0;
    if (side == GK_NOBODY)
        return column_by_word(whole.end || cell->kind != CELL_TEXT ? whole
                                                                   : explained_key(importer, cell));
    /* As in "White's move", "Commentaire des blancs", "White (Elo)" and "White (Ann)". */
    const struct known_word word = words_longest(&importer->words, at);
    const unsigned kinds =
        word.end &&
                (word.end >= end ||
                 words_find(&importer->words, skip_spaces(word.end), end).kinds & WORD_FILLER) &&
                end - at > 1
            ? word.kinds
            : 0;
    const enum key key = side == GK_WHITE ? KEY_WHITE : KEY_BLACK;
    if (kinds & WORD_COMMENT)
        return (struct sheet_column){COLUMN_COMMENT, KEY_OTHER, GK_NOBODY};
    if (kinds & WORD_RATING)
        return (struct sheet_column){COLUMN_KEY, rating_key(side), GK_NOBODY};
    if (kinds & (WORD_MOVE | WORD_PLAYER) || at + strspn(at, ".#0123456789") >= end)
        return (struct sheet_column){kinds & WORD_MOVE ? COLUMN_MOVE : COLUMN_KEY, key, side};
    if (kinds & (WORD_TIME | WORD_OCCASION | WORD_RECORD | WORD_NUMBER) ||
        (word.key == KEY_RESULT && word.end >= end))
        return spare_column;
    *player = (struct table_cell){cell->is.at + (at - cell->is.text), cell->is.end, at, at,
                                  (uint32_t)(end - at)};
    return (struct sheet_column){COLUMN_SPARE, key, side};
}

/* "Tour" numbers the moves of a sheet, but the rounds of a list of results. */
static void find_french_round(const struct sheet_row *row, struct sheet_columns *names)
{
    if (!columns_have(names, COLUMN_KEY, KEY_RESULT))
        return;
    for (size_t i = 0; i < names->count; i++)
        if (same_word(sheet_cell(row, i)->is.text, "tour") &&
            !columns_have(names, COLUMN_KEY, KEY_ROUND))
            names->list[i] = (struct sheet_column){COLUMN_KEY, KEY_ROUND, GK_NOBODY};
}

bool row_names_columns(struct importer *importer, const struct sheet_row *row,
                       struct sheet_columns *names)
{
    struct sheet_column columns[COLUMN_LIMIT];
    const char *after_side[2] = {NULL, NULL}; /* an unknown word there may be a player's name */
    size_t filled = 0, known = 0;
    unsigned roles = 0, sides = 0;
    bool has_keys = false; /* such as "White: Ann" */
    for (size_t i = 0; i < row->count; i++) {
        const struct sheet_cell *cell = sheet_cell(row, i);
        struct table_cell player;
        if (cell->kind == CELL_ACTION || cell->kind == CELL_MOVES ||
            (cell->kind == CELL_NUMBER && sides != 3))
            return false;
        columns[i] = column_by_name(importer, cell, &player);
        /* A column of ratings is that of the player to its left. */
        if (i && columns[i - 1].side != GK_NOBODY && cell_word(importer, cell).kinds & WORD_RATING)
            columns[i] =
                (struct sheet_column){COLUMN_KEY, rating_key(columns[i - 1].side), GK_NOBODY};
        const bool is_known = columns[i].role != COLUMN_SPARE || columns[i].side != GK_NOBODY;
        filled += cell->kind != CELL_EMPTY;
        known += is_known;
        roles |= 1U << columns[i].role;
        sides |= columns[i].side == GK_NOBODY ? 0 : 1U << columns[i].side;
        has_keys |= player.size && strchr(cell->is.text, ':');
        if (!is_known && cell->kind != CELL_EMPTY && i && columns[i - 1].side != GK_NOBODY)
            after_side[columns[i - 1].side] = cell->is.text;
    }
    const bool gives_players =
        (has_keys || (after_side[0] && after_side[1] && !same(after_side[0], after_side[1]))) &&
        !(roles & (1U << COLUMN_NUMBER | 1U << COLUMN_MOVE));
    if (row->is_prose || gives_players ||
        (sides != 3 && !(roles & 1U << COLUMN_MOVE && (known > 1 || filled == 1))))
        return false;
    names->count = row->count;
    memcpy(names->list, columns, row->count * sizeof *columns);
    find_french_round(row, names);
    return true;
}

size_t columns_find(const struct sheet_columns *columns, enum column_role role, enum key key)
{
    for (size_t i = 0; i < columns->count; i++)
        if (columns->list[i].role == role && (role != COLUMN_KEY || columns->list[i].key == key))
            return i;
    return COLUMN_LIMIT;
}

/* ---- By content ---- */

struct tally {
    size_t kinds[CELL_TEXT + 1], filled;
    size_t sides; /* cells that name one */
    size_t steps; /* numbers that repeat or follow the one above */
    uint32_t first, last;
    const struct sheet_cell *top;
    bool varies;
};

static struct tally tally_column(struct importer *importer, size_t column)
{
    const struct typed_sheet *sheet = &importer->sheet;
    struct tally tally = {.filled = 0};
    for (const struct sheet_row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        const struct sheet_cell *cell = sheet_cell(row, column);
        if (row->kind != ROW_MOVES || cell->kind == CELL_EMPTY)
            continue;
        if (cell->kind == CELL_NUMBER) {
            tally.first = tally.kinds[CELL_NUMBER] ? tally.first : cell->number;
            tally.steps += !tally.kinds[CELL_NUMBER] || cell->number - tally.last <= 1;
            tally.last = cell->number;
        }
        tally.kinds[cell->kind]++;
        tally.sides += tally.sides == tally.filled && cell_side(importer, cell) != GK_NOBODY;
        tally.filled++;
        tally.top = tally.top ? tally.top : cell;
        tally.varies |= !same(tally.top->is.text, cell->is.text);
    }
    return tally;
}

static size_t count_actions(const struct tally *tally)
{
    return tally->kinds[CELL_ACTION] + tally->kinds[CELL_MOVES];
}

/* Where a sheet has actions, a column of only points holds something else. */
static bool holds_moves(const struct tally *tally, bool has_actions)
{
    const size_t moves = count_actions(tally) +
                         (has_actions && !count_actions(tally) ? 0 : tally->kinds[CELL_POINT]);
    return moves && (moves + tally->kinds[CELL_ENDING]) * 3 >= tally->filled;
}

static bool holds_numbers(const struct tally *tally)
{
    return tally->kinds[CELL_NUMBER] * 2 > tally->filled;
}

/* What is known of all the columns together. */
struct survey {
    bool has_named_moves;
    bool sides_hold_names; /* and other columns hold the moves */
    size_t action_columns;
};

/* A move number stays the same for two plies at most. */
static bool counts_rows(const struct tally *tally, const struct survey *survey)
{
    return tally->steps && tally->steps * 2 >= tally->filled &&
           (tally->varies || tally->filled <= (survey->action_columns > 1 ? 1 : 2));
}

static enum column_role role_of(const struct sheet_column *named, const struct tally *tally,
                                const struct survey *survey)
{
    if (named->role == COLUMN_MOVE)
        return holds_numbers(tally) ? COLUMN_NUMBER : COLUMN_MOVE;
    if (named->role == COLUMN_KEY && named->side != GK_NOBODY && !survey->has_named_moves &&
        !survey->sides_hold_names)
        return COLUMN_MOVE;
    if (named->key == KEY_GAME && tally->top && !game_find(tally->top->is.text))
        return COLUMN_RECORD;
    if (named->role == COLUMN_KEY)
        return !tally->varies || named->side != GK_NOBODY              ? COLUMN_KEY
               : named->key == KEY_ROUND && counts_rows(tally, survey) ? COLUMN_NUMBER
                                                                       : COLUMN_SPARE;
    if (named->role != COLUMN_SPARE)
        return named->role;
    if (!survey->has_named_moves &&
        (holds_moves(tally, survey->action_columns > 0) ||
         (named->side != GK_NOBODY && !holds_numbers(tally) && !tally->kinds[CELL_TEXT])))
        return COLUMN_MOVE;
    if (tally->filled && tally->sides == tally->filled)
        return COLUMN_SIDE;
    return named->side == GK_NOBODY && counts_rows(tally, survey) ? COLUMN_NUMBER : COLUMN_SPARE;
}

static bool has_role(const struct sheet_columns *columns, size_t from, size_t to,
                     enum column_role role)
{
    while (from < to && columns->list[from].role != role)
        from++;
    return from < to;
}

/* Beside a lone column of moves, one that no name explains holds the replies if they are all
 * miswritten. That must not pass as a spare column. */
static void find_replies(struct sheet_columns *columns, const struct tally *tallies)
{
    const size_t lone = columns_find(columns, COLUMN_MOVE, KEY_OTHER);
    if (lone == COLUMN_LIMIT || has_role(columns, lone + 1, columns->count, COLUMN_MOVE) ||
        tallies[lone].kinds[CELL_MOVES])
        return;
    for (size_t i = lone ? lone - 1 : 1; i <= lone + 1 && i < columns->count; i += 2) {
        const bool follows_number = i && i < lone && columns->list[i - 1].role == COLUMN_NUMBER;
        if (columns->list[i].role == COLUMN_SPARE &&
            (tallies[i].kinds[CELL_ACTION] || columns->list[i].side != GK_NOBODY ||
             (tallies[i].top && i > lone && looks_garbled(tallies[i].top->is.text) &&
              is_letter(*tallies[i].top->is.text)) ||
             (follows_number && tallies[i].filled >= tallies[lone].filled &&
              tallies[i].kinds[CELL_TEXT])))
            columns->list[i].role = COLUMN_MOVE;
    }
}

/* ---- Blocks ---- */

/* The columns of a block, as far as they have been looked at. */
struct block_state {
    size_t moves;                /* how many columns of moves */
    size_t rows;                 /* that the first of those fills */
    bool opens_game;             /* its top move is legal at the start of a game */
    unsigned sides;              /* that the columns of moves are named for */
    const struct tally *numbers; /* or NULL */
    bool has_gap;                /* an empty column has come since the last moves */
    bool has_ended;              /* its moves have a result, or stop above the last row */
};

/* Whether this column of moves is the first of another block. It is where a side is named again,
 * and after an empty column. It is also where its moves open a game, and could not go on a row. */
static bool moves_start_block(struct importer *importer, const struct sheet_columns *columns,
                              const struct tally *tallies, size_t i,
                              const struct block_state *block, bool *starts_game)
{
    const gk_side side = columns->list[i].side;
    const struct sheet_cell *const top = tallies[i].top;
    const bool opens = cells_open_game(importer, top, NULL);
    *starts_game = top && (block->has_ended || top->number == 1 || opens);
    if (side != GK_NOBODY && block->sides & 1U << side)
        return true;
    if (block->moves > 1 && top && (block->has_gap || top->number))
        return true;
    if (side != GK_NOBODY || !opens || !block->moves || block->rows < 2)
        return false;
    return block->moves == 1
               ? block->opens_game
               : i + 1 < columns->count && cells_open_game(importer, top, tallies[i + 1].top);
}

/* Whether this column of numbers is the first of another block, as it is if they start again or go
 * on from the last block's. */
static bool numbers_start_block(struct importer *importer, const struct sheet_columns *columns,
                                const struct tally *tallies, size_t i,
                                const struct block_state *block, bool *starts_game)
{
    const struct tally *const numbers = &tallies[i], *const before = block->numbers;
    if (!block->moves || !numbers->steps || !has_role(columns, i, columns->count, COLUMN_MOVE) ||
        columns->list[i + 1].role == COLUMN_SPARE)
        return false;
    *starts_game = numbers->first == 1;
    if (*starts_game)
        return block->moves > 1 || cells_open_game(importer, tallies[i + 1].top, NULL) ||
               has_role(columns, i, columns->count, COLUMN_SIDE);
    return before && numbers->first >= before->last && numbers->first > before->first &&
           (block->moves > 1 || numbers->first == before->last + 1);
}

static void find_blocks(struct importer *importer, struct sheet_layout *layout,
                        const struct tally *tallies)
{
    struct sheet_columns *columns = &layout->columns;
    struct sheet_block *last = layout->blocks;
    struct block_state block = {.moves = 0};
    size_t gap = 0;
    *last = (struct sheet_block){0, COLUMN_LIMIT, true};
    for (size_t i = 0; i < columns->count; i++) {
        struct sheet_column *column = &columns->list[i];
        bool starts_game;
        if ((column->role == COLUMN_MOVE &&
             moves_start_block(importer, columns, tallies, i, &block, &starts_game)) ||
            (column->role == COLUMN_NUMBER &&
             numbers_start_block(importer, columns, tallies, i, &block, &starts_game))) {
            last->to = block.has_gap ? gap + 1 : i;
            last[1] = (struct sheet_block){last->to, COLUMN_LIMIT, starts_game};
            last++;
            block = (struct block_state){.moves = 0};
        }
        /* Any other numbers to the right of moves, such as clock times, are spare. */
        if (column->role == COLUMN_NUMBER && block.moves)
            column->role = COLUMN_SPARE;
        else if (column->role == COLUMN_NUMBER && block.numbers)
            column->role = COLUMN_PLY;
        else if (column->role == COLUMN_NUMBER)
            block.numbers = &tallies[i];
        if (column->role == COLUMN_MOVE) {
            if (!block.moves++) {
                block.rows = tallies[i].filled;
                block.opens_game = cells_open_game(importer, tallies[i].top, NULL);
            }
            block.sides |= column->side == GK_NOBODY ? 0 : 1U << column->side;
            block.has_ended |= tallies[i].kinds[CELL_ENDING] > 0;
        }
        const bool is_gap = column->role == COLUMN_SPARE && !tallies[i].filled;
        block.has_gap = is_gap || (block.has_gap && column->role != COLUMN_MOVE);
        gap = is_gap ? i : gap;
    }
    layout->block_count = (size_t)(last + 1 - layout->blocks);
}

void columns_settle(struct importer *importer, struct sheet_layout *layout)
{
    const struct typed_sheet *sheet = &importer->sheet;
    struct sheet_columns *columns = &layout->columns;
    struct tally tallies[COLUMN_LIMIT];
    struct survey survey = {.action_columns = 0};
    size_t named_texts = 0, other_moves = 0;
    columns->count = 0;
    for (size_t i = 0; i < sheet->row_count; i++)
        if (sheet->rows[i].kind == ROW_MOVES && sheet->rows[i].count > columns->count)
            columns->count = sheet->rows[i].count;
    for (size_t i = 0; i < columns->count; i++) {
        const struct tally *tally = &tallies[i];
        tallies[i] = tally_column(importer, i);
        columns->list[i] = *column_at(&sheet->after.names, i);
        const bool has_side = columns->list[i].side != GK_NOBODY;
        survey.action_columns += count_actions(tally) > 0;
        survey.has_named_moves |= columns->list[i].role == COLUMN_MOVE && !holds_numbers(tally);
        named_texts +=
            has_side && tally->filled && tally->kinds[CELL_TEXT] == tally->filled && !tally->varies;
        other_moves += !has_side && count_actions(tally);
    }
    survey.sides_hold_names = named_texts > 1 && other_moves;
    for (size_t i = 0; i < columns->count; i++)
        columns->list[i].role = role_of(&columns->list[i], &tallies[i], &survey);
    find_replies(columns, tallies);
    find_blocks(importer, layout, tallies);
}
