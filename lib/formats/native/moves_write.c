/* Writes the moves of gkr and pgn, and lays them out. */
#include "formats/native/native.h"
#include "record/comment.h"

enum { NUMBER_COLUMN = 5, MOVE_COLUMN = 18 };

/* Text is appended after a space, which becomes a line end if the line grows too long. */
struct page {
    struct writing *writing;
    const gk_record *record;
    gk_text *out;
    size_t width;
    enum layout layout;
    size_t line;       /* where the last line starts */
    size_t gap;        /* just after its last such space, or 0 */
    bool glued;        /* the next word needs no space */
    bool needs_number; /* even if it is the second side's move */
    bool after_move;
    bool has_escaped;
};

static inline void fit(struct page *page)
{
    gk_text *out = page->out;
    const size_t size = out->size - page->line;
    if (size > page->width && page->gap && !out->failed &&
        utf8_length(out->data + page->line, size) > page->width) {
        out->data[page->gap - 1] = '\n';
        page->line = page->gap;
        page->gap = 0;
    }
}

static inline void begin_word(struct page *page)
{
    if (!page->glued) {
        text_char(page->out, ' ');
        page->gap = page->out->size;
    }
    page->glued = page->after_move = false;
}

static void break_line(struct page *page)
{
    if (page->out->size > page->line)
        text_char(page->out, '\n');
    page->line = page->out->size;
    page->gap = 0;
    page->glued = true;
}

static void pad_to(struct page *page, size_t column)
{
    const size_t used =
        utf8_length(text_string(page->out) + page->line, page->out->size - page->line);
    text_repeat(page->out, ' ', column > used ? column - used : used > 0);
    page->gap = 0;
    page->glued = true;
}

static inline char *put_number(char *out, uint32_t number, bool first)
{
    if (number >= 1000) {
        char digits[10];
        size_t count = 0;
        for (uint32_t rest = number / 1000; rest; rest /= 10)
            digits[count++] = (char)('0' + rest % 10);
        while (count)
            *out++ = digits[--count];
    }
    *out = (char)('0' + number / 100 % 10);
    out += number >= 100;
    *out = (char)('0' + number / 10 % 10);
    out += number >= 10;
    *out++ = (char)('0' + number % 10);
    out[0] = out[1] = out[2] = '.';
    out += first ? 1 : 3;
    *out++ = ' ';
    return out;
}

/* Starts a line for the move, or its column, and tells whether it still needs its number. */
static bool lay_out_move(struct page *page, const struct item *item, bool first, bool numbered)
{
    char number[16];
    if (numbered)
        break_line(page);
    if (page->layout != LAYOUT_COLUMNS)
        return numbered;
    if (numbered) {
        const size_t size = (size_t)(put_number(number, item->number, true) - number);
        text_repeat(page->out, ' ', size < NUMBER_COLUMN ? NUMBER_COLUMN - size : 0);
        text_add(page->out, number, size);
        text_put(page->out, first ? "" : "...");
    }
    if (!first)
        pad_to(page, NUMBER_COLUMN + MOVE_COLUMN);
    return false;
}

static inline void put_move(struct page *page, const struct item *item)
{
    const struct game *game = page->record->game;
    const gk_spelling *spelling = page->writing->spelling;
    const bool first = move_side(item->move) == game->first;
    bool numbered = first || page->needs_number;
    gk_text *out = page->out;
    if (UNLIKELY(page->layout != LAYOUT_WRAP) && !item->depth)
        numbered = lay_out_move(page, item, first, numbered);
    if (!text_reserve(out, SPELLED_SIZE + 32))
        return;
    char *const start = out->data + out->size, *at = start;
    if (LIKELY(!page->glued)) {
        *at++ = ' ';
        page->gap = out->size + 1;
    }
    if (numbered)
        at = put_number(at, item->number, first);
    if (LIKELY(!spelling))
        at = game->spell(item->move, SPELLING_STANDARD, at);
    text_commit(out, (size_t)(at - start));
    if (spelling)
        spelling_write(spelling, &page->writing->matcher, game, item->move, out);
    page->glued = page->needs_number = false;
    page->after_move = true;
    fit(page);
}

static void put_glyph(struct page *page, const struct item *item)
{
    const char *const sign =
        item->flags & ITEM_NUMERIC && page->writing->tidy ? NULL : glyph_sign(item->glyph);
    if (sign && page->after_move) {
        text_put(page->out, sign);
        page->after_move = false;
    } else {
        begin_word(page);
        text_format(page->out, "$%u", item->glyph);
    }
    fit(page);
}

static void put_braces(struct page *page, const char *text)
{
    gk_text *out = page->out;
    const size_t size = strlen(text);
    const bool padded = size >= 2 && text[0] == ' ' && text[size - 1] == ' ';
    text_put(out, padded ? "{ " : "{");
    for (const char *at = text; *at; at++) {
        const size_t plain = strcspn(at, "}\\\n\r");
        text_add(out, at, plain);
        if (!*(at += plain))
            break;
        if (*at == '}' || (*at == '\\' && (!at[1] || is_one_of(at[1], "}\\-["))))
            text_char(out, '\\');
        if (*at != '\n' && *at != '\r') {
            text_char(out, *at);
            continue;
        }
        at += at[0] == '\r' && at[1] == '\n';
        fit(page);
        text_char(out, '\n');
        page->line = out->size;
        page->gap = 0;
        while (starts_with(at + 1, "\xEF\xBB\xBF"))
            at += 3;
        if (starts_with(at + 1, "---") || tag_starts(at + 1))
            text_char(out, '\\');
    }
    text_put(out, padded ? " }" : "}");
}

/* What stripping leaves of a comment: the commands that are part of play. */
static const char *stripped(struct page *page, const struct item *item)
{
    struct writing *writing = page->writing;
    gk_text *kept = &writing->scratch;
    gk_text_clear(kept);
    if (item->flags & ITEM_NODE &&
        (item->flags & ITEM_PLAYED ||
         (page->record->holds & HOLDS_VARIATIONS && !(writing->strip & PART_VARIATIONS))))
        text_put(kept, NODE_COMMAND);
    gk_command command = {.end = item->comment};
    while (item->flags & ITEM_PLAYED && gk_comment_command(command.end, &command))
        if (command_changes_play(&command))
            text_format(kept, "%s%.*s", kept->size ? " " : "", (int)(command.end - command.start),
                        command.start);
    page->out->failed |= kept->failed;
    return kept->size ? kept->data : NULL;
}

static const char *comment_text(struct page *page, const struct item *item)
{
    struct writing *writing = page->writing;
    if (writing->strip & PART_COMMENTS)
        return stripped(page, item);
    gk_text_clear(&writing->scratch);
    if (!(writing->strip & PART_SGF) || !comment_without_sgf(item->comment, &writing->scratch))
        return item->comment;
    page->out->failed |= writing->scratch.failed;
    return writing->scratch.size ? writing->scratch.data : NULL;
}

/* Whether put_braces() would use a backslash, which is text to other readers of PGN. */
static bool needs_escapes(const char *text)
{
    for (const char *at = text; *(at += strcspn(at, "}\\\n")); at++)
        if (*at == '}' || (*at == '\\' ? !at[1] || is_one_of(at[1], "}\\-[")
                                       : starts_with(at + 1, "---") || tag_starts(at + 1)))
            return true;
    return false;
}

/* A comment after a semicolon needs none, but is one line and has no outer spaces. */
static bool goes_to_line_end(struct page *page, const struct item *item, const char *text)
{
    struct writing *writing = page->writing;
    const char *const end = text + strlen(text);
    if (writing->tidy && item->flags & ITEM_TO_EOL)
        return true;
    if (!writing->for_other_readers || !needs_escapes(text))
        return false;
    if (!strpbrk(text, "\n\r") && skip_spaces(text) == text && trim_end(text, end) == end &&
        !(writing->tidy && item->flags & ITEM_BELOW))
        return true;
    if (!writing->tidy && !page->has_escaped)
        writing_lose(writing, item->at,
                     "this comment without a backslash that only these tools understand");
    page->has_escaped = true;
    return false;
}

static void put_comment(struct page *page, const struct item *item)
{
    const char *const text = comment_text(page, item);
    if (!text)
        return;
    begin_word(page);
    page->needs_number = true;
    if (goes_to_line_end(page, item, text)) {
        text_format(page->out, ";%s%s", *text ? " " : "", text);
        fit(page);
        break_line(page);
    } else {
        put_braces(page, text);
        fit(page);
    }
}

static void put_items(struct page *page, size_t from, size_t to)
{
    const unsigned strip = page->writing->strip,
                   elsewhere = page->writing->tidy ? ITEM_ABOVE | ITEM_BELOW : 0;
    for (size_t i = from; i < to; i++) {
        const struct item *item = &page->record->items[i];
        if (LIKELY(item->kind == GK_ITEM_MOVE)) {
            put_move(page, item);
        } else if (item->kind == GK_ITEM_COMMENT && !(item->flags & elsewhere)) {
            put_comment(page, item);
        } else if (item->kind == GK_ITEM_GLYPH && !(strip & PART_GLYPHS)) {
            put_glyph(page, item);
        } else if (item->kind == GK_ITEM_OPEN && strip & PART_VARIATIONS) {
            i = item->close;
        } else if (item->kind == GK_ITEM_OPEN) {
            begin_word(page);
            text_char(page->out, '(');
            page->glued = page->needs_number = true;
        } else if (item->kind == GK_ITEM_CLOSE) {
            text_char(page->out, ')');
            page->glued = page->after_move = false;
            page->needs_number = true;
            fit(page);
        }
    }
}

static struct page page_of(struct writing *writing, gk_text *out)
{
    return (struct page){writing,         writing->record, out,           writing->width,
                         writing->layout, out->size,       .glued = true, .needs_number = true};
}

static void put_typed_at(struct page *page, unsigned place)
{
    const gk_record *record = page->record;
    size_t i = place == ITEM_ABOVE ? 0 : record->item_count;
    while (i > 0 && record->items[i - 1].flags & place)
        i--;
    for (; i < record->item_count && record->items[i].flags & place; i++) {
        if (place == ITEM_ABOVE && record->items[i].at < record->skipped.size)
            continue; /* the title, which is written as it was */
        put_comment(page, &record->items[i]);
        if (place == ITEM_ABOVE)
            break_line(page);
    }
}

void moves_write_above(struct writing *writing)
{
    struct page page = page_of(writing, writing->out);
    put_typed_at(&page, ITEM_ABOVE);
}

/* With no header, a record must start with a number, or its first comments would be read as the
 * last ones of the record before, and a lone result as no record at all. */
static void put_bare_start(struct page *page)
{
    const gk_record *record = page->record;
    for (size_t i = 0; i < record->item_count && !(record->items[i].flags & ITEM_BELOW); i++) {
        const struct item *item = &record->items[i];
        if (item->kind == GK_ITEM_MOVE)
            return;
        if (!(page->writing->tidy && item->flags & ITEM_ABOVE) && comment_text(page, item))
            break;
    }
    text_put(page->out, "1.");
    page->glued = false;
}

void moves_write(struct writing *writing, bool bare)
{
    const gk_record *record = writing->record;
    struct page page = page_of(writing, writing->out);
    if (bare)
        put_bare_start(&page);
    put_items(&page, 0, record->item_count);
    if (page.layout != LAYOUT_WRAP)
        break_line(&page);
    begin_word(&page);
    if (writing->tidy && record->closing_words.size) {
        text_add(page.out, record->source.data + record->closing_words.at,
                 record->closing_words.size);
        text_char(page.out, ' ');
    }
    const char *const result = writing->tidy && record->closing ? record->closing : record->result;
    const bool black_first = writing->tidy && record->typed & TYPED_BLACK_FIRST &&
                             (same(result, "1-0") || same(result, "0-1"));
    text_put(page.out, black_first ? (*result == '1' ? "0-1" : "1-0") : result);
    fit(&page);
    if (writing->tidy) {
        page.width = SIZE_MAX; /* on a later line, they would belong to the next game's tags */
        put_typed_at(&page, ITEM_BELOW);
    }
    break_line(&page);
    text_char(page.out, '\n');
}
