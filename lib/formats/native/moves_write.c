/* Writes the moves of gkr and pgn, and lays them out. */
#include "formats/native/native.h"
#include "record/comment.h"

enum { NUMBER_COLUMN = 5, MOVE_COLUMN = 18 };

/* Text is appended after a space, which becomes a line end if the line grows too long. */
struct movetext {
    struct writing *writing;
    const gk_record *record;
    gk_text *out;
    size_t width;
    enum layout layout;
    size_t line;       /* where the last line starts */
    size_t gap;        /* just after the last space at which that line may be broken, or 0 */
    bool glued;        /* the next word needs no space */
    bool needs_number; /* the next move gets its number, even if it is the second side's */
    bool after_move;
    bool has_escaped;
};

static inline void fit(struct movetext *moves)
{
    gk_text *out = moves->out;
    const size_t size = out->size - moves->line;
    if (size > moves->width && moves->gap && !out->failed &&
        utf8_length(out->data + moves->line, size) > moves->width) {
        out->data[moves->gap - 1] = '\n';
        moves->line = moves->gap;
        moves->gap = 0;
    }
}

static inline void begin_word(struct movetext *moves)
{
    if (!moves->glued) {
        text_char(moves->out, ' ');
        moves->gap = moves->out->size;
    }
    moves->glued = moves->after_move = false;
}

static void break_line(struct movetext *moves)
{
    if (moves->out->size > moves->line)
        text_char(moves->out, '\n');
    moves->line = moves->out->size;
    moves->gap = 0;
    moves->glued = true;
}

static void pad_to(struct movetext *moves, size_t column)
{
    const size_t used =
        utf8_length(text_string(moves->out) + moves->line, moves->out->size - moves->line);
    text_repeat(moves->out, ' ', column > used ? column - used : used > 0);
    moves->gap = 0;
    moves->glued = true;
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
static bool lay_out_move(struct movetext *moves, const struct item *item, bool first, bool numbered)
{
    char number[16];
    if (numbered)
        break_line(moves);
    if (moves->layout != LAYOUT_COLUMNS)
        return numbered;
    if (numbered) {
        const size_t size = (size_t)(put_number(number, item->number, true) - number);
        text_repeat(moves->out, ' ', size < NUMBER_COLUMN ? NUMBER_COLUMN - size : 0);
        text_add(moves->out, number, size);
        text_put(moves->out, first ? "" : "...");
    }
    if (!first)
        pad_to(moves, NUMBER_COLUMN + MOVE_COLUMN);
    return false;
}

static inline void put_move(struct movetext *moves, const struct item *item)
{
    const struct game *game = moves->record->game;
    const gk_spelling *spelling = moves->writing->spelling;
    const bool first = move_side(item->move) == game->first;
    bool numbered = first || moves->needs_number;
    gk_text *out = moves->out;
    if (UNLIKELY(moves->layout != LAYOUT_WRAP) && !item->depth)
        numbered = lay_out_move(moves, item, first, numbered);
    if (!text_reserve(out, SPELLED_SIZE + 32))
        return;
    char *const start = out->data + out->size, *at = start;
    if (LIKELY(!moves->glued)) {
        *at++ = ' ';
        moves->gap = out->size + 1;
    }
    if (numbered)
        at = put_number(at, item->number, first);
    if (LIKELY(!spelling))
        at = game->spell(item->move, SPELLING_STANDARD, at);
    text_commit(out, (size_t)(at - start));
    if (spelling)
        spelling_write(spelling, &moves->writing->matcher, game, item->move, out);
    moves->glued = moves->needs_number = false;
    moves->after_move = true;
    fit(moves);
}

static void put_glyph(struct movetext *moves, const struct item *item)
{
    const char *const sign =
        item->flags & ITEM_NUMERIC && moves->writing->tidy ? NULL : glyph_sign(item->glyph);
    if (sign && moves->after_move) {
        text_put(moves->out, sign);
        moves->after_move = false;
    } else {
        begin_word(moves);
        text_format(moves->out, "$%u", item->glyph);
    }
    fit(moves);
}

static void put_braces(struct movetext *moves, const char *text)
{
    gk_text *out = moves->out;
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
        fit(moves);
        text_char(out, '\n');
        moves->line = out->size;
        moves->gap = 0;
        while (starts_with(at + 1, "\xEF\xBB\xBF"))
            at += 3;
        if (starts_with(at + 1, "---") || tag_starts(at + 1))
            text_char(out, '\\');
    }
    text_put(out, padded ? " }" : "}");
}

/* The text of a comment. Stripping keeps only the commands that affect play, and gives NULL if
 * there are none. */
static const char *comment_text(struct movetext *moves, const struct item *item)
{
    struct writing *writing = moves->writing;
    gk_text *kept = &writing->scratch;
    if (!(writing->strip & PART_COMMENTS))
        return item->comment;
    text_cut(kept, 0);
    if (item->flags & ITEM_NODE &&
        (item->flags & ITEM_PLAYED ||
         (moves->record->holds & HOLDS_VARIATIONS && !(writing->strip & PART_VARIATIONS))))
        text_put(kept, NODE_COMMAND);
    gk_command command = {.end = item->comment};
    while (item->flags & ITEM_PLAYED && gk_comment_command(command.end, &command))
        if (command_changes_play(&command))
            text_format(kept, "%s%.*s", kept->size ? " " : "", (int)(command.end - command.start),
                        command.start);
    return kept->size ? kept->data : NULL;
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

/* A comment after a semicolon needs no backslash, but it must be one line and have no outer spaces.
 */
static bool goes_to_line_end(struct movetext *moves, const struct item *item, const char *text)
{
    struct writing *writing = moves->writing;
    const char *const end = text + strlen(text);
    if (writing->tidy && item->flags & ITEM_TO_EOL)
        return true;
    if (!writing->for_other_readers || !needs_escapes(text))
        return false;
    if (!strpbrk(text, "\n\r") && skip_spaces(text) == text && trim_end(text, end) == end &&
        !(writing->tidy && item->flags & ITEM_BELOW))
        return true;
    if (!writing->tidy && !moves->has_escaped)
        writing_lose(writing, item->at,
                     "this comment without a backslash that only these tools understand");
    moves->has_escaped = true;
    return false;
}

static void put_comment(struct movetext *moves, const struct item *item)
{
    const char *const text = comment_text(moves, item);
    if (!text)
        return;
    begin_word(moves);
    moves->needs_number = true;
    if (goes_to_line_end(moves, item, text)) {
        text_format(moves->out, ";%s%s", *text ? " " : "", text);
        fit(moves);
        break_line(moves);
    } else {
        put_braces(moves, text);
        fit(moves);
    }
}

static void put_items(struct movetext *moves, size_t from, size_t to)
{
    const unsigned strip = moves->writing->strip,
                   elsewhere = moves->writing->tidy ? ITEM_ABOVE | ITEM_BELOW : 0;
    for (size_t i = from; i < to; i++) {
        const struct item *item = &moves->record->items[i];
        if (LIKELY(item->kind == GK_ITEM_MOVE)) {
            put_move(moves, item);
        } else if (item->kind == GK_ITEM_COMMENT && !(item->flags & elsewhere)) {
            put_comment(moves, item);
        } else if (item->kind == GK_ITEM_GLYPH && !(strip & PART_GLYPHS)) {
            put_glyph(moves, item);
        } else if (item->kind == GK_ITEM_OPEN && strip & PART_VARIATIONS) {
            i = item->close;
        } else if (item->kind == GK_ITEM_OPEN) {
            begin_word(moves);
            text_char(moves->out, '(');
            moves->glued = moves->needs_number = true;
        } else if (item->kind == GK_ITEM_CLOSE) {
            text_char(moves->out, ')');
            moves->glued = moves->after_move = false;
            moves->needs_number = true;
            fit(moves);
        }
    }
}

static struct movetext movetext_of(struct writing *writing)
{
    return (struct movetext){writing,        writing->record,     writing->out,
                             writing->width, writing->layout,     writing->out->size,
                             .glued = true,  .needs_number = true};
}

static void put_typed_at(struct movetext *moves, unsigned place)
{
    const gk_record *record = moves->record;
    size_t i = place == ITEM_ABOVE ? 0 : record->item_count;
    while (i > 0 && record->items[i - 1].flags & place)
        i--;
    for (; i < record->item_count && record->items[i].flags & place; i++) {
        put_comment(moves, &record->items[i]);
        if (place == ITEM_ABOVE)
            break_line(moves);
    }
}

void moves_write_above(struct writing *writing)
{
    struct movetext moves = movetext_of(writing);
    put_typed_at(&moves, ITEM_ABOVE);
}

/* With no header, a record must start with a number, or its first comments would be read as the
 * last ones of the record before, and a lone result as no record at all. */
static void put_bare_start(struct movetext *moves)
{
    const gk_record *record = moves->record;
    for (size_t i = 0; i < record->item_count && !(record->items[i].flags & ITEM_BELOW); i++) {
        const struct item *item = &record->items[i];
        if (item->kind == GK_ITEM_MOVE)
            return;
        if (!(moves->writing->tidy && item->flags & ITEM_ABOVE) && comment_text(moves, item))
            break;
    }
    text_put(moves->out, "1.");
    moves->glued = false;
}

/* Whether to write a result. A part of a game gets no `*`, which would end the game there. */
static bool needs_result(const struct writing *writing, bool bare)
{
    const gk_record *record = writing->record;
    return !writing->tidy || !writing->is_part || record->closing || record->is_built ||
           record->typed & TYPED_NEEDS_END ||
           (record->plies ? record->outcome != OUTCOME_OPEN : bare);
}

static void put_result(struct movetext *moves)
{
    const gk_record *record = moves->record;
    const bool tidy = moves->writing->tidy;
    const char *const result = tidy && record->closing ? record->closing : record->result;
    const bool swaps =
        tidy && record->typed & TYPED_BLACK_FIRST && (same(result, "1-0") || same(result, "0-1"));
    if (moves->layout != LAYOUT_WRAP)
        break_line(moves);
    begin_word(moves);
    text_put(moves->out, swaps ? (*result == '1' ? "0-1" : "1-0") : result);
    fit(moves);
}

void moves_write(struct writing *writing, bool bare)
{
    struct movetext moves = movetext_of(writing);
    if (bare)
        put_bare_start(&moves);
    put_items(&moves, 0, writing->record->item_count);
    writing->has_result = needs_result(writing, bare);
    if (writing->has_result)
        put_result(&moves);
    if (writing->tidy) {
        moves.width = SIZE_MAX; /* on a later line, these comments would be the next game's */
        put_typed_at(&moves, ITEM_BELOW);
    }
    break_line(&moves);
    text_char(moves.out, '\n');
}
