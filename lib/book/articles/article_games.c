/* The moves in an article's prose, and its whole games. */
#include "base/chars.h"
#include "book/articles/article_text.h"
#include "book/games/game_text.h"
#include "language/language.h"

#include <stdio.h>

/* Starts a game whose moves are in the prose. On a web page the game gets a board that can show
 * each position. */
static gk_status begin_game(struct article_import *import, const gk_record *record)
{
    struct outline *outline = &import->outline;
    outline_release(outline);
    const gk_status status = outline_open(outline, record, &import->why);
    if (status != GK_OK)
        return status;
    import->game = document_game(import->document);
    if (import->game == NONE)
        return GK_ERROR_MEMORY;
    struct book_game *game = &import->document->games[import->game];
    game->in_prose = true;
    const struct region whole = {0, 0, gk_board_columns(outline->board) - 1,
                                 gk_board_rows(outline->board) - 1};
    return import->book->to == BOOK_HTML ? compose_steps(import->book, game, outline, whole)
                                         : GK_OK;
}

/* A move stays as its author wrote it, unless a spelling is asked for. */
void import_move(struct article_import *import, const gk_part *part)
{
    if (!part->record) {
        document_move(import->document, part->text, NONE, NONE);
        return;
    }
    if (import->outline.record != part->record &&
        !import_check(import, begin_game(import, part->record), part->place, NULL))
        return;
    gk_text *text = &import->scratch;
    gk_text_clear(text);
    text_add(text, part->text, part->move_at);
    if (import->book->spelling)
        import->document->failed |=
            gk_item_text(part->record, part->item, import->book->spelling, text) != GK_OK;
    else
        text_add(text, part->text + part->move_at, part->move_size);
    gk_text signs = {0}, words = {0};
    char glyph[8];
    int size = 0;
    for (const char *at = part->text + part->move_at + part->move_size;
         sscanf(at, "%7s%n", glyph, &size) == 1; at += size)
        language_glyph(import->book->language, glyph, &signs, &words);
    text_join(text, &signs);
    document_move(import->document, text_string(text), import->game,
                  gk_tree_node_at(import->outline.tree, part->item));
    gk_text_clear(text);
    if (words.size)
        text_format(text, " (%s)", words.data);
    document_prose(import->document, text_string(text), text->size);
    import->document->failed |= text_release(&words);
    text_release(&signs);
}

/* The options of a block hold for its own games only. */
void import_game(struct article_import *import, const gk_part *part, bool last)
{
    gk_book *book = import->book;
    const gk_book before = *book;
    const size_t illustration = import->document->illustration_count;
    bool valid = true;
    for (size_t i = 0; i < part->setting_count; i++) {
        const gk_setting *setting = &part->settings[i];
        const gk_status status =
            was_read(setting) ? GK_OK : book_set(book, setting->name, setting->value, &import->why);
        valid &= status == GK_OK;
        import_check(import, part->number == 1 ? status : GK_OK, setting->place, setting->name);
    }
    /* Without this check, a prize puzzle would be printed as a game, with all its moves. */
    if (valid && part->number == 1 && find_setting(part, "solutions") && !book->puzzles.across)
        import_flag(import, find_setting(part, "solutions")->place, GK_ERROR,
                    "solutions: it is for puzzles, so give a grid too, such as puzzles: 1x1");
    if (!part->number)
        book->puzzles.across = 0;
    import->numbered += !book->puzzles.across;
    book->game_number = import->numbers_games ? import->numbered : 0;
    if (!book->puzzles.across)
        number_record(import, &import->game_anchors, part->record,
                      import->document->game_count + 1);
    if (valid)
        import_check(import, gk_book_add(book, part->record, &import->why), part->place, NULL);
    if (last && book->puzzles.across)
        book_end_puzzles(book);
    for (size_t i = illustration;
         find_setting(part, "diagram-size") && i < import->document->illustration_count; i++)
        import->document->illustrations[i].width = book->diagram_width;

    book->figure_ends = before.figure_ends;
    book->document.look = before.document.look;
    book->every = before.every;
    book->solutions = before.solutions;
    book->variations = before.variations;
    book->diagram_width = before.diagram_width;
    book->puzzles = before.puzzles;
}
