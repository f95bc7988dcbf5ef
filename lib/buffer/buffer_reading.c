/* Reads a passage of a buffer as records or as an article. No record is kept: each question reads
 * the segment that it is about, which takes microseconds. */
#include "buffer/buffer.h"

#include "io/reader.h"
#include "replay/board.h"

#include <stdlib.h>

static bool has_extension(const gk_buffer *buffer, const char *extension)
{
    const char *const dot = strrchr(text_string(&buffer->name), '.');
    return dot && same_word(dot, extension);
}

bool buffer_is_markdown(const gk_buffer *buffer)
{
    return has_extension(buffer, ".md") || has_extension(buffer, ".markdown") ||
           has_extension(buffer, ".qmd");
}

const struct format *buffer_named_format(const gk_buffer *buffer)
{
    const char *const name = gk_format_of_path(text_string(&buffer->name));
    return name ? format_find(name) : NULL;
}

bool buffer_may_be_other_text(const gk_buffer *buffer)
{
    const struct format *format = buffer_named_format(buffer);
    return has_extension(buffer, ".txt") || (format && format->read_row);
}

/* ---- Records ---- */

static bool may_hold_no_record(const gk_buffer *buffer)
{
    return skip_blanks(buffer->plain) == buffer->plain + buffer->plain_size ||
           buffer_may_be_other_text(buffer);
}

gk_reader *buffer_open(gk_buffer *buffer, struct passage passage, gk_text *why)
{
    gk_reader *reader = passage.format ? buffer->told_reader : buffer->detecting_reader;
    if (passage.format)
        gk_reader_set(reader, "from", passage.format->name, NULL);
    const gk_status status = gk_reader_open_memory(
        reader, passage.text, passage.size + passage.following, text_string(&buffer->name), why);
    if (passage.resumes) {
        reader->importer.choice = buffer->choice;
        reader->importer.choice.start = 0;
        reader->importer.sheet.before = buffer->sheet_memory;
    }
    buffer->failed |= status == GK_ERROR_MEMORY;
    return status == GK_OK ? reader : NULL;
}

void buffer_read_records(gk_buffer *buffer, struct passage passage, const struct excerpt *block,
                         const struct text_visitor *visitor)
{
    struct placed_record placed = {buffer->record, block, passage.offset};
    gk_text why = {0};
    gk_reader *reader = buffer_open(buffer, passage, &why);
    gk_status status = reader ? GK_OK : GK_END;
    if (!reader && !buffer->failed && visitor->report) {
        /* The whole passage cannot be read, as an archive cannot. */
        record_reset(placed.record);
        record_report(placed.record, CODE_UNSUPPORTED, (struct span){0}, "%s", text_string(&why));
        buffer->failed |= placed.record->failed;
        visitor->report(visitor->self, &placed);
    }
    while (status == GK_OK && !buffer->failed &&
           (status = gk_reader_next(reader, placed.record, NULL)) == GK_OK) {
        if (passage.following && placed.record->offset >= passage.size)
            break;
        placed.start = passage.offset + (size_t)placed.record->offset;
        if (visitor->game && !visitor->game(visitor->self, &placed))
            break;
        if (visitor->report && placed.record->finding_count &&
            (placed.record->number || !may_hold_no_record(buffer)))
            visitor->report(visitor->self, &placed);
    }
    buffer->failed |= status == GK_ERROR_MEMORY;
    text_release(&why);
}

/* ---- Articles ---- */

static bool look_for_move(void *self, const struct placed_record *placed)
{
    const gk_record *record = placed->record;
    bool *const has_move = self;
    *has_move = record->plies > 0;
    for (const struct item *item = record->items; item < record->items + record->item_count; item++)
        *has_move |= item->kind == ITEM_WRITTEN &&
                     has_cell_and_sign(record->source.data + item->at, item->size);
    return false;
}

/* To gounki-check, "1. e4 e5" and "???" make a record of a Markdown file. Here they do not. */
static bool is_our_record(gk_buffer *buffer, struct passage passage)
{
    bool has_move = false;
    buffer_read_records(buffer, passage, NULL,
                        &(struct text_visitor){&has_move, .game = look_for_move});
    return has_move;
}

static bool read_markdown(gk_buffer *buffer, struct passage passage,
                          const struct text_visitor *visitor)
{
    gk_article *article = gk_article_new();
    gk_status status = !article ? GK_ERROR_MEMORY
                       : buffer->game.size
                           ? gk_article_set(article, "game", buffer->game.data, NULL)
                           : GK_OK;
    if (status == GK_OK) {
        article->visitor = *visitor;
        article->has_no_folder = !buffer->options.uses_files;
        gk_article_use(article, buffer->options.read_spelling, buffer->options.schema);
        gk_article_use_loader(article, buffer->loader, buffer->loader_self);
        status = gk_article_read_memory(article, passage.text, passage.size,
                                        text_string(&buffer->name), NULL);
    }
    buffer->failed |= status == GK_ERROR_MEMORY;
    const bool is_record =
        status == GK_OK && gk_article_is_record(article) && is_our_record(buffer, passage);
    /* To gounki-check, `1. Install` and `{s}` make an article. In an editor that opens every
     * Markdown file, they are not enough. */
    const bool is_article =
        status == GK_OK &&
        (article->has_games || (article->has_own_syntax && !article->has_doubtful_span));
    if (is_record)
        buffer_read_records(buffer, passage, NULL, visitor);
    else if (is_article && visitor->report)
        visitor->report(visitor->self, &(struct placed_record){.record = article->report});
    gk_article_free(article);
    return is_record || is_article;
}

bool buffer_read(gk_buffer *buffer, struct passage passage, const struct text_visitor *visitor)
{
    if (buffer_is_markdown(buffer))
        return read_markdown(buffer, passage, visitor);
    buffer_read_records(buffer, passage, NULL, visitor);
    return true;
}

bool buffer_read_edited(gk_buffer *buffer, struct passage passage, const gk_edit *edits,
                        size_t count, const struct text_visitor *visitor)
{
    gk_text text = {0};
    size_t copied = 0;
    for (const gk_edit *edit = edits; edit < edits + count; edit++) {
        text_add(&text, passage.text + copied, edit->offset - passage.offset - copied);
        text_put(&text, edit->text);
        copied = edit->offset - passage.offset + edit->size;
    }
    text_add(&text, passage.text + copied, passage.size + passage.following - copied);
    buffer->failed |= text.failed;
    passage.text = text_string(&text);
    passage.size = text.size - passage.following;
    const bool is_ours = !text.failed && buffer_read(buffer, passage, visitor);
    text_release(&text);
    return is_ours;
}

/* ---- From a record to the text ---- */

gk_range placed_range(const struct placed_record *placed, struct span span)
{
    const size_t start = placed->start + span.at;
    return placed->block ? span_range(excerpt_span(placed->block, start, start + span.size))
                         : (gk_range){start, span.size};
}

size_t placed_offset(const struct placed_record *placed, size_t offset)
{
    const size_t size = placed->record->source.size;
    if (!ranges_touch(placed_range(placed, (struct span){0, (uint32_t)size}),
                      (gk_range){offset, 0}))
        return SIZE_MAX;
    if (!placed->block)
        return offset - placed->start;
    size_t at = 0;
    while (at < size && placed->block->places[placed->start + at] < offset)
        at++;
    return at;
}

gk_fix placed_fix(gk_buffer *buffer, const struct placed_record *placed, const gk_fix *fix)
{
    struct arena *answer = &buffer->answer;
    gk_edit *edits = buffer_keep_array(buffer, answer, fix->edits, fix->edit_count * sizeof *edits);
    if (!edits || (placed->block && !excerpt_move_edits(placed->block, placed->start, fix, edits)))
        return (gk_fix){0};
    for (size_t i = 0; i < fix->edit_count; i++) {
        edits[i].offset += placed->block ? 0 : placed->start;
        edits[i].text = buffer_keep(buffer, answer, edits[i].text);
    }
    return (gk_fix){buffer_keep(buffer, answer, fix->summary), edits, fix->edit_count};
}

gk_board *board_before_item(gk_buffer *buffer, const gk_record *record, size_t item)
{
    const unsigned flags = record->items[item].flags;
    gk_board *board = NULL;
    if (!record->started || (flags & ITEM_UNREACHED && !(flags & ITEM_AT_FAULT)))
        return NULL;
    if (gk_board_new(record, &board) == GK_OK &&
        line_go(&board->line, record, record->items[item].link))
        return board;
    buffer->failed = true;
    gk_board_free(board);
    return NULL;
}
