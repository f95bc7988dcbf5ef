/* Writes a document as plain Markdown, with each figure as a PNG file beside it. */
#include "base/chars.h"
#include "base/escape.h"
#include "book/layout/layout.h"
#include "draw/cairo/canvas.h"
#include "draw/render/render.h"
#include "language/language.h"

#include <math.h>

enum { DPI = 300, PIECE_TYPE_SIZE = 11, DEEPEST_BLOCK = 64 };

struct markdown_writer {
    gk_book *book;
    struct document *document;
    gk_text *out, *why;
    struct fonts *fonts;
    gk_status status;
    struct map linked; /* the anchors that links lead to */

    gk_text margin;     /* of each line, for the quotes and lists that are open */
    gk_text first_line; /* the margin of the next line, with any bullets that are due */
    struct markdown_level {
        size_t margin, number;
        bool numbered;
    } levels[DEEPEST_BLOCK];
    size_t depth;
    size_t gap; /* how much of the margin the blank line before the next block has */

    size_t line_start;
    unsigned open[2]; /* the kinds of emphasis, in the order in which they were opened */
    size_t open_count, spaces_due;
};

/* ---- Lines ---- */

static void begin_line(struct markdown_writer *writer)
{
    text_join(writer->out, &writer->first_line);
    text_cut(&writer->first_line, 0);
    text_join(&writer->first_line, &writer->margin);
    writer->line_start = writer->out->size;
}

static void begin_block(struct markdown_writer *writer)
{
    const char *margin = text_string(&writer->margin);
    text_add(writer->out, margin, (size_t)(trim_end(margin, margin + writer->gap) - margin));
    text_char(writer->out, '\n');
    writer->gap = writer->margin.size;
    begin_line(writer);
}

/* Escapes all that CommonMark or pandoc could take for markup. */
static void put_escaped(struct markdown_writer *writer, const char *text, size_t size)
{
    gk_text *out = writer->out;
    for (size_t i = 0; i < size && !out->failed; i++) {
        size_t word = writer->line_start;
        while (word < out->size && is_alnum(out->data[word]) && word < writer->line_start + 10)
            word++;
        const bool opens_line = out->size == writer->line_start;
        /* pandoc would make one sign of "..." or "--". */
        const bool repeats = i && text[i] == text[i - 1] && is_one_of(text[i], ".-");
        if (repeats || strchr("\\`*_[]<>#|~$&^@{", text[i]) ||
            (opens_line && is_one_of(text[i], "-+=:%(")) ||
            (word == out->size && is_one_of(text[i], ".)")) || (text[i] == '!' && i + 1 == size))
            text_char(out, '\\');
        text_char(out, text[i]);
    }
}

static void put_string(struct markdown_writer *writer, const char *text)
{
    put_escaped(writer, text, strlen(text));
}

static void put_address(gk_text *out, const char *address)
{
    text_char(out, '(');
    escape_percent(out, address, " ()<>\\\"|");
    text_char(out, ')');
}

/* ---- Pictures ---- */

static void put_file(struct markdown_writer *writer, const gk_text *png)
{
    const char *name = book_attach(writer->book, png);
    if (name)
        put_address(writer->out, name);
    else
        writer->status = GK_ERROR_MEMORY;
}

static void put_drawing(struct markdown_writer *writer, const struct figure *figure, double width)
{
    struct scene *scene = &writer->book->scene;
    gk_text png = {0};
    if (writer->status == GK_OK)
        writer->status = scene_lay_out(scene, figure, ON_SCREEN, width, DPI);
    if (writer->status == GK_OK)
        writer->status =
            render_png(scene, scene->theme->inks, DPI, writer->fonts, &png, writer->why);
    if (writer->status == GK_OK)
        put_file(writer, &png);
    text_release(&png);
}

/* ---- Words ---- */

/* A mark of emphasis must touch its word, so spaces wait until the marks are closed. */
static void change_emphasis(struct markdown_writer *writer, unsigned wanted)
{
    static const unsigned kinds[] = {GK_STYLE_BOLD, GK_STYLE_ITALIC};
    size_t kept = 0;
    for (; kept < writer->open_count && wanted & writer->open[kept]; kept++)
        wanted &= ~writer->open[kept];
    while (writer->open_count > kept)
        text_put(writer->out, writer->open[--writer->open_count] == GK_STYLE_BOLD ? "**" : "*");
    if (writer->spaces_due && writer->out->size > writer->line_start)
        text_char(writer->out, ' ');
    writer->spaces_due = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (wanted & kinds[i]) {
            writer->open[writer->open_count++] = kinds[i];
            text_put(writer->out, kinds[i] == GK_STYLE_BOLD ? "**" : "*");
        }
}

static void put_code_span(struct markdown_writer *writer, const char *code, bool in_table)
{
    const size_t fence = markdown_fence_size(code, 1);
    text_repeat(writer->out, '`', fence);
    text_repeat(writer->out, ' ', fence > 1);
    for (; *code; code++) {
        text_repeat(writer->out, '\\', in_table && *code == '|');
        text_char(writer->out, *code);
    }
    text_repeat(writer->out, ' ', fence > 1);
    text_repeat(writer->out, '`', fence);
}

static void put_word(struct markdown_writer *writer, const gk_part *word, bool in_line)
{
    const char *const start = word->text + strspn(word->text, " "), *end = start + strlen(start);
    while (end > start && end[-1] == ' ')
        end--;
    writer->spaces_due += (size_t)(start - word->text);
    if (word->kind == GK_PART_BREAK && !in_line) {
        writer->spaces_due = 0;
        change_emphasis(writer, 0);
        text_put(writer->out, "\\\n");
        begin_line(writer);
    }
    if (start == end)
        return;
    change_emphasis(writer, word->style);
    if (word->kind == GK_PART_PIECE) {
        text_format(writer->out, "![%s]", word->text);
        const struct figure *piece = &writer->document->pieces[word->item];
        put_drawing(writer, piece, piece_size(piece, PIECE_TYPE_SIZE).x);
        text_put(writer->out, "{height=1em}");
    } else if (word->style & GK_STYLE_CODE) {
        put_code_span(writer, word->text, in_line);
    } else {
        put_escaped(writer, start, (size_t)(end - start));
        writer->spaces_due = strlen(end);
    }
}

/* Plain Markdown cannot link to a figure, so such a link keeps only its words. */
static const char *link_of(const struct markdown_writer *writer, const gk_part *word)
{
    return word->link && *word->link == '#' && document_label(writer->document, word->link + 1)
               ? NULL
               : word->link;
}

static void put_words(struct markdown_writer *writer, struct words words, bool in_line)
{
    const gk_part *list = words.list;
    for (size_t i = 0; i < words.count; i++) {
        const char *link = link_of(writer, &list[i]);
        if (link && (i == 0 || list[i - 1].link != link)) {
            change_emphasis(writer, 0);
            text_char(writer->out, '[');
        }
        put_word(writer, &list[i], in_line);
        if (link && (i + 1 == words.count || list[i + 1].link != link)) {
            change_emphasis(writer, 0);
            text_char(writer->out, ']');
            put_address(writer->out, link);
        }
    }
    writer->spaces_due = 0;
    change_emphasis(writer, 0);
}

/* ---- Blocks ---- */

static void put_paragraph(struct markdown_writer *writer, const char *open, const char *text,
                          const char *close)
{
    if (!*text)
        return;
    begin_block(writer);
    text_put(writer->out, open);
    put_string(writer, text);
    text_format(writer->out, "%s\n", close);
}

static void begin_heading(struct markdown_writer *writer, size_t level)
{
    begin_block(writer);
    text_repeat(writer->out, '#', level < 6 ? level : 6);
    text_char(writer->out, ' ');
}

static void list_links(struct markdown_writer *writer)
{
    const struct part_list *parts = &writer->document->parts;
    for (const gk_part *part = parts->list; part < parts->list + parts->count; part++)
        if (is_word(part) && part->link && *part->link == '#' &&
            map_add(&writer->linked, part->link + 1, strlen(part->link + 1)) == MAP_NONE)
            writer->status = GK_ERROR_MEMORY;
}

/* pandoc derives different ids from headings than a book does, so any id that a link uses is
 * written out. */
static void end_heading(struct markdown_writer *writer, const char *anchor)
{
    if (map_find(&writer->linked, anchor, strlen(anchor)) != MAP_NONE && !strpbrk(anchor, "\"\\"))
        text_format(writer->out, is_letter(*anchor) ? " {#%s}" : " {id=\"%s\"}", anchor);
    text_char(writer->out, '\n');
}

static void put_game_heading(struct markdown_writer *writer, const gk_part *block)
{
    const struct book_game *game = &writer->document->games[block->item];
    begin_heading(writer, writer->document->top_heading + (writer->book->article || game->puzzle));
    put_string(writer, block_name(writer->document, block));
    end_heading(writer, block->text);
    put_paragraph(writer, "", game->players, "");
    put_paragraph(writer, "*", game->details, "*");
}

/* pandoc makes a picture that stands alone a figure, with its words as the caption. */
static void put_illustration(struct markdown_writer *writer,
                             const struct illustration *illustration)
{
    gk_book *book = writer->book;
    gk_text *out = writer->out;
    const bool captioned = illustration->caption.count;
    begin_block(writer);
    text_put(out, "![");
    put_string(writer, illustration->label ? illustration->label : "");
    put_string(writer, illustration->title ? illustration->title : "");
    text_put(out, captioned && (illustration->label || illustration->title) ? ". " : "");
    put_words(writer, illustration->caption, true);
    if (illustration->figure && illustration->figure->notes.size) {
        text_put(out, " (");
        put_string(writer, illustration->figure->notes.data);
        text_char(out, ')');
    }
    text_char(out, ']');
    const double width = illustration->figure && illustration->width <= 0
                             ? figure_width(book, illustration->figure, INFINITY, INFINITY)
                             : illustration->width;
    if (illustration->figure)
        put_drawing(writer, illustration->figure, width);
    else
        put_file(writer, &illustration->picture->bytes);
    /* Without a width, a browser would show a figure at three times its size. */
    if (width > 0)
        PUT_DECIMALS(out, 1, "{width=@mm}", width / POINTS_PER_MM);
    else if (illustration->share > 0)
        PUT_DECIMALS(out, 1, "{width=@%}", 100 * illustration->share);
    text_char(out, '\n');
}

static void put_code(struct markdown_writer *writer, struct words lines)
{
    size_t fence = 3;
    for (size_t i = 0; i < lines.count; i++)
        fence = markdown_fence_size(lines.list[i].text, fence);
    begin_block(writer);
    text_repeat(writer->out, '`', fence);
    text_char(writer->out, '\n');
    for (size_t i = 0; i < lines.count; i++) {
        begin_line(writer);
        text_format(writer->out, "%s\n", lines.list[i].text);
    }
    begin_line(writer);
    text_repeat(writer->out, '`', fence);
    text_char(writer->out, '\n');
}

static void put_table(struct markdown_writer *writer, const gk_part *block)
{
    static const char *const rules[] = {
        [GK_ALIGN_LEFT] = ":--|", [GK_ALIGN_CENTRE] = ":-:|", [GK_ALIGN_RIGHT] = "--:|"};
    const gk_part *cell = block;
    for (size_t row = 0; next_cell(cell); row++) {
        (row ? begin_line : begin_block)(writer);
        for (size_t i = 0; i < block->number; i++) {
            text_put(writer->out, i ? " | " : "| ");
            put_words(writer, block_words(cell = next_cell(cell)), true);
        }
        text_put(writer->out, " |\n");
        if (row)
            continue;
        begin_line(writer);
        text_char(writer->out, '|');
        for (const gk_part *head = block; head != cell;)
            text_put(writer->out, rules[(head = next_cell(head))->number]);
        text_char(writer->out, '\n');
    }
}

static void open_level(struct markdown_writer *writer, gk_part_kind kind, size_t number)
{
    const size_t start = writer->first_line.size;
    struct markdown_level *outer = writer->depth ? &writer->levels[writer->depth - 1] : NULL;
    writer->levels[writer->depth++] =
        (struct markdown_level){writer->margin.size, number, kind == GK_PART_NUMBERS};
    if (kind == GK_PART_QUOTE) {
        text_put(&writer->first_line, "> ");
        text_put(&writer->margin, "> ");
    } else if (kind == GK_PART_ITEM && outer) {
        if (outer->numbered)
            text_format(&writer->first_line, "%zu.  ", outer->number++);
        else
            text_put(&writer->first_line, "-   ");
        text_repeat(&writer->margin, ' ', writer->first_line.size - start);
    }
}

static void close_level(struct markdown_writer *writer)
{
    if (!same(text_string(&writer->first_line), text_string(&writer->margin)))
        put_paragraph(writer, "", " ", ""); /* an item with nothing in it */
    const size_t size = writer->levels[--writer->depth].margin;
    text_cut(&writer->margin, size);
    text_cut(&writer->first_line, size);
    writer->gap = writer->gap > size ? size : writer->gap;
}

/* A variation is set as a quote. */
static void put_text(struct markdown_writer *writer, const gk_part *block)
{
    if (block->number)
        open_level(writer, GK_PART_QUOTE, 0);
    begin_block(writer);
    put_words(writer, block_words(block), false);
    text_char(writer->out, '\n');
    if (block->number)
        close_level(writer);
}

static void put_block(struct markdown_writer *writer, const gk_part *block)
{
    const gk_part_kind kind = block->kind;
    if (kind == GK_PART_PARAGRAPH) {
        put_text(writer, block);
    } else if (kind == GK_PART_HEADING || kind == GK_PART_SOLUTIONS) {
        begin_heading(writer, block->number);
        put_words(writer, block_words(block), true);
        end_heading(writer, block->text);
    } else if (kind == GK_PART_CODE) {
        put_code(writer, block_words(block));
    } else if (kind == GK_PART_RULE) {
        begin_block(writer);
        text_put(writer->out, "***\n");
    } else if (kind == GK_PART_PAGE_BREAK) {
        begin_block(writer);
        text_put(writer->out, "\\newpage\n");
    } else if (kind == GK_PART_TABLE) {
        put_table(writer, block);
    } else if (kind == GK_PART_ROW || kind == GK_PART_PUZZLES) {
        const struct illustrations row = block_illustrations(writer->document, block);
        for (size_t i = 0; i < row.count; i++)
            put_illustration(writer, &row.list[i]);
    } else if (kind == GK_PART_GAME) {
        put_game_heading(writer, block);
    } else if (kind == GK_PART_END && block->number != GK_PART_GAME) {
        close_level(writer);
    } else if (kind != GK_PART_END && kind != GK_PART_CONTENTS && kind != GK_PART_COLUMN_BREAK) {
        open_level(writer, kind, block->number);
    }
}

/* pandoc reads the values as Markdown too. */
static void put_metadata(gk_text *out, const char *key, const char *value)
{
    gk_text escaped = {0};
    if (!*value)
        return;
    put_string(&(struct markdown_writer){.out = &escaped}, value);
    text_format(out, "%s: ", key);
    escape_json(out, text_string(&escaped));
    text_char(out, '\n');
    out->failed |= text_release(&escaped);
}

gk_status typeset_markdown(gk_book *book, gk_text *out, gk_text *why)
{
    struct markdown_writer writer = {.book = book,
                                     .document = &book->document,
                                     .out = out,
                                     .why = why,
                                     .fonts = fonts_new(&book->style, &book->warnings)};
    if (!writer.fonts)
        return GK_ERROR_MEMORY;
    list_links(&writer);
    text_put(out, "---\n");
    put_metadata(out, "title", book->printed_title);
    put_metadata(out, "author", book->printed_author);
    put_metadata(out, "date", book->printed_date);
    put_metadata(out, "lang", language_word(book->language, "tag"));
    text_put(out, "---\n");
    for (const gk_part *block = book->document.parts.list;
         writer.status == GK_OK && (block = next_block(block)) != NULL;) {
        put_block(&writer, block);
        if (writer.margin.failed || writer.first_line.failed)
            writer.status = GK_ERROR_MEMORY;
    }
    fonts_free(writer.fonts);
    map_release(&writer.linked);
    text_release(&writer.margin);
    text_release(&writer.first_line);
    return writer.status;
}
