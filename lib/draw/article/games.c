/* The moves in an article's prose, its whole games, and the tables of its tournaments. */
#include "base/chars.h"
#include "base/language.h"
#include "draw/article/setter.h"
#include "draw/book/compose.h"

#include <stdio.h>
#include <stdlib.h>

/* A web page gets a board that can show each position of the game. */
static gk_status begin_chapter(struct setter *setter, const gk_record *record)
{
    struct outline *outline = &setter->outline;
    outline_release(outline);
    const gk_status status = outline_open(outline, record, &setter->why);
    if (status != GK_OK)
        return status;
    setter->chapter = document_chapter(setter->document);
    if (setter->chapter == NONE)
        return GK_ERROR_MEMORY;
    const struct region whole = {0, 0, gk_board_columns(outline->board) - 1,
                                 gk_board_rows(outline->board) - 1};
    return setter->book->to == BOOK_HTML
               ? compose_steps(setter->book, &setter->document->chapters[setter->chapter], outline,
                               whole)
               : GK_OK;
}

/* A move stays as its author wrote it, unless a spelling is asked for. */
void set_move(struct setter *setter, const gk_part *part)
{
    if (!part->record) {
        document_move(setter->document, part->text, NONE, NONE);
        return;
    }
    if (setter->outline.record != part->record &&
        !setter_check(setter, begin_chapter(setter, part->record), part->place, NULL))
        return;
    gk_text *text = &setter->scratch;
    gk_text_clear(text);
    text_add(text, part->text, part->move_at);
    if (setter->book->spelling)
        setter->failed |=
            gk_item_text(part->record, part->item, setter->book->spelling, text) != GK_OK;
    else
        text_add(text, part->text + part->move_at, part->move_size);
    gk_text signs = {0}, words = {0};
    char glyph[8];
    int size = 0;
    for (const char *at = part->text + part->move_at + part->move_size;
         sscanf(at, "%7s%n", glyph, &size) == 1; at += size)
        language_glyph(setter->book->language, glyph, &signs, &words);
    text_join(text, &signs);
    document_move(setter->document, text_string(text), setter->chapter,
                  setter->outline.links[part->item].node);
    gk_text_clear(text);
    if (words.size)
        text_format(text, " (%s)", words.data);
    document_prose(setter->document, text_string(text), text->size);
    setter->failed |= words.failed;
    text_release(&signs);
    text_release(&words);
}

/* The options of a block hold for its own games only. Games that are not `alone` in their block
 * are numbered, as an index of players counts them. */
void set_game(struct setter *setter, const gk_part *part, bool alone)
{
    gk_book *book = setter->book;
    const gk_book before = *book;
    const size_t plate = setter->document->plate_count, chapter = setter->document->chapter_count;
    if (find_setting(part, "figures"))
        book->figure_ends = (struct figure_ends){0};
    bool right = true;
    for (size_t i = 0; i < part->setting_count; i++) {
        const gk_setting *setting = &part->settings[i];
        const gk_status status =
            was_read(setting) ? GK_OK : book_set(book, setting->name, setting->value, &setter->why);
        right &= status == GK_OK;
        setter_check(setter, part->number == 1 ? status : GK_OK, setting->place, setting->name);
    }
    if (!part->number)
        book->puzzles_across = 0;
    if (right)
        setter_check(setter, gk_book_add(book, part->record, &setter->why), part->place, NULL);
    if (!alone && !book->puzzles_across && chapter < setter->document->chapter_count)
        setter->document->chapters[chapter].number = part->number;
    for (size_t i = plate; find_setting(part, "diagram-size") && i < setter->document->plate_count;
         i++)
        setter->document->plates[i].width = book->diagram_width;

    if (find_setting(part, "figures"))
        free(book->figure_ends.plies);
    book->figure_ends = before.figure_ends;
    book->style = before.style;
    book->every = before.every;
    book->variations = before.variations;
    book->diagram_width = before.diagram_width;
    book->puzzles_across = before.puzzles_across;
    book->puzzles_down = before.puzzles_down;
}

void set_stats(struct setter *setter, const gk_table *table)
{
    static const struct {
        const char *key; /* of its heading, or NULL if that is a number */
        enum alignment alignment;
    } columns[] = {[GK_COLUMN_RANK] = {"table-rank", ALIGN_RIGHT},
                   [GK_COLUMN_NUMBER] = {"table-number", ALIGN_RIGHT},
                   [GK_COLUMN_PLAYER] = {"table-player", ALIGN_LEFT},
                   [GK_COLUMN_OPPONENT] = {NULL, ALIGN_CENTRE},
                   [GK_COLUMN_ROUND] = {NULL, ALIGN_CENTRE},
                   [GK_COLUMN_GAMES] = {"table-games", ALIGN_RIGHT},
                   [GK_COLUMN_WINS] = {"table-wins", ALIGN_RIGHT},
                   [GK_COLUMN_DRAWS] = {"table-draws", ALIGN_RIGHT},
                   [GK_COLUMN_LOSSES] = {"table-losses", ALIGN_RIGHT},
                   [GK_COLUMN_POINTS] = {"table-points", ALIGN_RIGHT},
                   [GK_COLUMN_SONNEBORN_BERGER] = {NULL, ALIGN_RIGHT},
                   [GK_COLUMN_BUCHHOLZ] = {NULL, ALIGN_RIGHT},
                   [GK_COLUMN_AS_WHITE] = {"table-as-white", ALIGN_LEFT},
                   [GK_COLUMN_AS_BLACK] = {"table-as-black", ALIGN_LEFT}};
    struct document *document = setter->document;
    const size_t first = document->cell_count;
    for (size_t row = 0; row < gk_table_rows(table); row++)
        for (size_t column = 0; column < gk_table_columns(table); column++) {
            const size_t kind = gk_table_column(table, column);
            const char *key = kind < COUNT_OF(columns) && !row ? columns[kind].key : NULL;
            const char *text =
                key ? language_word(document->language, key) : gk_table_cell(table, row, column);
            document_text(document, text, strlen(text));
            document_cell(document,
                          kind < COUNT_OF(columns) ? columns[kind].alignment : ALIGN_RIGHT);
        }
    document_table(document, first, gk_table_columns(table));
}
