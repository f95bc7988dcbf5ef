/* The tables of an article's tournaments, whose cells link to the games that the article prints. */
#include "base/chars.h"
#include "book/articles/article_text.h"

static const struct {
    const char *key; /* of its heading's phrase, or NULL if the table's own heading serves */
    gk_alignment alignment;
} columns[] = {[GK_COLUMN_RANK] = {"table-rank", GK_ALIGN_RIGHT},
               [GK_COLUMN_NUMBER] = {"table-number", GK_ALIGN_RIGHT},
               [GK_COLUMN_PLAYER] = {"table-player", GK_ALIGN_LEFT},
               [GK_COLUMN_OPPONENT] = {NULL, GK_ALIGN_CENTRE},
               [GK_COLUMN_ROUND] = {NULL, GK_ALIGN_CENTRE},
               [GK_COLUMN_GAMES] = {"table-games", GK_ALIGN_RIGHT},
               [GK_COLUMN_WINS] = {"table-wins", GK_ALIGN_RIGHT},
               [GK_COLUMN_DRAWS] = {"table-draws", GK_ALIGN_RIGHT},
               [GK_COLUMN_LOSSES] = {"table-losses", GK_ALIGN_RIGHT},
               [GK_COLUMN_POINTS] = {"table-points", GK_ALIGN_RIGHT},
               [GK_COLUMN_SONNEBORN_BERGER] = {NULL, GK_ALIGN_RIGHT},
               [GK_COLUMN_BUCHHOLZ] = {NULL, GK_ALIGN_RIGHT},
               [GK_COLUMN_AS_WHITE] = {"table-as-white", GK_ALIGN_LEFT},
               [GK_COLUMN_AS_BLACK] = {"table-as-black", GK_ALIGN_LEFT}};

/* ---- The games that are printed ---- */

static bool is_game_list(size_t column)
{
    return column == GK_COLUMN_AS_WHITE || column == GK_COLUMN_AS_BLACK;
}

bool is_index(const gk_part *part)
{
    return part->kind == GK_PART_STATS &&
           is_game_list(gk_table_column(part->table, gk_table_columns(part->table) - 1));
}

void number_record(struct article_import *import, struct map *games, const gk_record *record,
                   size_t number)
{
    struct map_key *game = map_put(games, (const char *)&record, sizeof(gk_record *));
    import->document->failed |= !game;
    if (game && !game->value)
        game->value = number;
}

/* The number that a map of games gives a record, or 0. */
static size_t number_in(const struct map *games, const gk_record *record)
{
    const size_t index = map_find(games, (const char *)&record, sizeof(gk_record *));
    return index == MAP_NONE ? 0 : games->keys[index].value;
}

void list_games(struct article_import *import)
{
    size_t number = 0, from_files = 0;
    const gk_part *part;
    for (size_t i = 0;
         !import->document->failed && (part = gk_article_part(import->article, i)) != NULL; i++) {
        import->numbers_games |= is_index(part);
        /* A record that stands in the article itself is never a puzzle. */
        if (part->kind != GK_PART_GAME ||
            (part->number && (import->book->puzzles.across || find_setting(part, "puzzles"))))
            continue;
        number_record(import, &import->game_numbers, part->record, ++number);
        from_files += part->number > 0;
    }
    import->numbers_games |= from_files > 1;
}

void link_citations(struct article_import *import)
{
    struct document *document = import->document;
    for (size_t i = 0; i < document->parts.count; i++) {
        gk_part *word = &document->parts.list[i];
        if (!word->record)
            continue;
        word->link =
            document_format(document, "#game-%zu", number_in(&import->game_anchors, word->record));
        word->record = NULL;
    }
}

/* ---- Cells. Until link_citations() runs, a word that cites a game holds its record. ---- */

/* Replaces the table's own numbers of games, as in "1, 4", by the book's. Tells whether every one
 * of those games is printed. */
static bool add_game_list(struct article_import *import, const gk_part *part, const char *list)
{
    struct document *document = import->document;
    bool complete = true;
    for (uint32_t number = 0; is_digit(*list); list += strspn(list, ", ")) {
        list = scan_number(list, &number);
        const gk_record *record =
            number && number <= part->record_count ? part->records[number - 1] : NULL;
        const size_t game = number_in(&import->game_numbers, record);
        complete &= game > 0;
        if (!game)
            continue;
        if (document_pending(document).count)
            document_word(document, GK_PART_TEXT, ", ");
        gk_part *word =
            document_word(document, GK_PART_REFERENCE, document_format(document, "%zu", game));
        word->style = CITES_PAGE;
        word->record = record;
    }
    return complete;
}

static const char *player_in(const gk_table *table, size_t row)
{
    for (size_t column = 0; row && column < gk_table_columns(table); column++)
        if (gk_table_column(table, column) == GK_COLUMN_PLAYER)
            return gk_table_cell(table, row, column);
    return NULL;
}

/* The printed games of one row's player. */
struct player_games {
    const gk_record **list;
    size_t count;
};

static bool plays(const gk_record *record, const char *side, const char *name)
{
    return name && gk_record_meta(record, side) && same(gk_record_meta(record, side), name);
}

/* The first printed game that a cell of a cross table reports, or NULL. A round's cell such as
 * "4w1" gives the opponent's row and the colour, and otherwise the column's heading gives that row.
 */
static const gk_record *game_of_cell(const gk_table *table, struct player_games games, size_t row,
                                     size_t column)
{
    const bool round = gk_table_column(table, column) == GK_COLUMN_ROUND;
    uint32_t other = 0;
    const char colour = *scan_number(gk_table_cell(table, round ? row : 0, column), &other);
    const char *opponent = other == row ? NULL : player_in(table, other);
    for (size_t i = 0; i < games.count; i++)
        if ((colour != 'b' && plays(games.list[i], "black", opponent)) ||
            (colour != 'w' && plays(games.list[i], "white", opponent)))
            return games.list[i];
    return NULL;
}

/* Adds a row, and returns whether every game that the row lists is printed. */
static bool add_table_row(struct article_import *import, const gk_part *part, size_t row,
                          struct player_games games)
{
    struct document *document = import->document;
    const gk_table *table = part->table;
    bool complete = true;
    for (size_t column = 0; column < gk_table_columns(table); column++) {
        const size_t kind = gk_table_column(table, column);
        const char *key = kind < COUNT_OF(columns) && !row ? columns[kind].key : NULL;
        const char *text =
            key ? language_word(document->language, key) : gk_table_cell(table, row, column);
        if (row && is_game_list(kind) && import->game_numbers.count)
            complete &= add_game_list(import, part, text);
        else
            document_word(document, GK_PART_TEXT, text)->record =
                row && *text && (kind == GK_COLUMN_OPPONENT || kind == GK_COLUMN_ROUND)
                    ? game_of_cell(table, games, row, column)
                    : NULL;
        document_block(document, GK_PART_CELL,
                       kind < COUNT_OF(columns) ? columns[kind].alignment : GK_ALIGN_RIGHT);
    }
    return complete;
}

void import_stats(struct article_import *import, const gk_part *part)
{
    struct player_games games = {
        document_allocate(import->document, part->record_count + 1, sizeof(gk_record *)), 0};
    bool complete = true;
    document_block(import->document, GK_PART_TABLE, gk_table_columns(part->table));
    for (size_t row = 0; games.list && row < gk_table_rows(part->table); row++) {
        const char *name = is_index(part) ? NULL : player_in(part->table, row);
        games.count = 0;
        for (size_t i = 0; name && i < part->record_count; i++)
            if (number_in(&import->game_numbers, part->records[i]) &&
                (plays(part->records[i], "white", name) || plays(part->records[i], "black", name)))
                games.list[games.count++] = part->records[i];
        complete &= add_table_row(import, part, row, games);
    }
    document_block(import->document, GK_PART_END, GK_PART_TABLE);
    if (!complete)
        warnings_add(import->document->warnings,
                     "the index leaves out the games that the article does not print");
}
