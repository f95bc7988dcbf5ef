/* Reads a record's main line into a score sheet, and makes the readings in which the sheet is
 * mirrored or has its columns swapped. */
#include "repair/score_sheet.h"

#include "base/chars.h"
#include "record/comment.h"
#include "rules/point.h"

void *sheet_allocate(struct score_sheet *sheet, size_t count, size_t size)
{
    void *memory = arena_take(sheet->arena, (count + 1) * size);
    sheet->failed |= !memory;
    return memory;
}

static bool changes_play(const struct score_sheet *sheet, const struct item *item)
{
    return item->kind == GK_ITEM_COMMENT && sheet->game->command &&
           comment_changes_play(item->comment);
}

enum code sheet_command(const struct score_sheet *sheet, struct state *state, size_t first,
                        size_t end, unsigned *count)
{
    enum code code = CODE_NONE;
    *count = 0;
    for (size_t i = first; i < end && code == CODE_NONE; i = record_skip(sheet->record, i)) {
        const struct item *item = &sheet->record->items[i];
        if (changes_play(sheet, item)) {
            code = sheet->game->command(state, item->comment, NULL);
            *count += code == CODE_NONE;
        }
    }
    for (; code != CODE_NONE && *count; --*count)
        sheet->game->undo(state, 0);
    return code;
}

static struct move_text text_of(const char *data, size_t size)
{
    struct move_text text = {""};
    const char *const start = skip_blanks(data), *const end = data + size;
    if (start < end)
        memcpy(text.data, start,
               utf8_clip(start, (size_t)(trim_end(start, end) - start), LONGEST_MOVE));
    return text;
}

/* Spells the item's move, for a word whose source is in another notation. The marks of a played
 * move are left out, since they come from the rules and not from the player's sheet. */
static void read_move(const struct score_sheet *sheet, const struct item *item,
                      struct sheet_word *word)
{
    const struct game *game = sheet->game;
    word->is_respelled = true;
    if (game->point_moves) {
        word->written = item->move | (item->flags & ITEM_NAMES_SIDE ? POINT_NAMES_SIDE : 0);
        word->written &= ~(gk_move)POINT_CAPTURES;
        word->text = move_spelled(game, item->move & ~(gk_move)POINT_NAMES_SIDE, SPELLING_STANDARD);
        return;
    }
    word->text = item->kind == GK_ITEM_MOVE ? move_unmarked(game, item->move)
                                            : move_spelled(game, item->move, SPELLING_STANDARD);
    word->written = item->kind == GK_ITEM_MOVE ? word_scan(sheet, word, &word->text) : item->move;
}

/* A typed move keeps its text and its marks. A move in another notation, such as SGF or a club's
 * own, is given its standard spelling. `item` is NULL if the reader split the text in other places.
 */
static void read_word(const struct score_sheet *sheet, const struct item *item, struct span span,
                      struct sheet_word *word)
{
    const struct game *game = sheet->game;
    word->item = item;
    word->span = span;
    word->text = text_of(text_string(&sheet->record->source) + span.at, span.size);
    word->written = word_scan(sheet, word, &word->text);
    if (item && item->kind == ITEM_WORD && item->word) {
        const struct move_text typed = word->text;
        word->text = text_of(item->word, strlen(item->word));
        word->is_respelled = *typed.data && !same(typed.data, word->text.data);
        word->written = word_scan(sheet, word, &word->text);
    } else if (item && (item->kind == GK_ITEM_MOVE || item->kind == ITEM_WRITTEN) &&
               move_identity(game, word->written) != move_identity(game, item->move)) {
        read_move(sheet, item, word);
    }
    word->typed = word->text;
    word->identity = move_identity(game, word->written);
    count_marks(word->text.data, word->marks);
}

struct sheet_word sheet_mirrored_word(const struct score_sheet *sheet, const struct item *item,
                                      unsigned mirror)
{
    struct sheet_word word = {0};
    read_word(sheet, item, item_span(item), &word);
    word_mirror(sheet, &word, mirror);
    return word;
}

static size_t next_move(const gk_record *record, size_t index)
{
    while (index < record->item_count && !item_is_move(&record->items[index]))
        index = record_skip(record, index);
    return index;
}

/* Gives the index past the run of moves that starts here and has only blanks between its moves. */
static size_t run_end(const gk_record *record, size_t index)
{
    const char *const source = text_string(&record->source);
    const struct item *item = &record->items[index];
    for (; ++index < record->item_count && item_is_move(&item[1]) && item[1].size; item++)
        if (skip_blanks(source + item->at + item->size) != source + item[1].at)
            break;
    return index;
}

/* Whether the reader may have split a run of moves in the wrong places. A deployment with no comma
 * may have been given too few drops, or a part of the next move. Text that is no move may have been
 * cut in two because its start looked like a move, or may be a lone cell followed by the next
 * move. */
static bool may_be_split_wrongly(const struct score_sheet *sheet, size_t first, size_t end)
{
    const gk_record *record = sheet->record;
    if (!sheet->game->scan_blind || record->items[end - 1].kind == GK_ITEM_MOVE)
        return false;
    for (const struct item *item = &record->items[first]; item < &record->items[end]; item++) {
        const char *const text = text_string(&record->source) + item->at;
        const bool has_blank = memchr(text, ' ', item->size) || memchr(text, '\n', item->size);
        const bool is_cut = item > &record->items[first] && item->kind == ITEM_WORD &&
                            item[-1].at + item[-1].size == item->at;
        if (is_cut || (has_blank && item->kind == ITEM_WORD) ||
            (memchr(text, '*', item->size) && !memchr(text, ',', item->size) &&
             (has_blank || !memchr(text, '-', item->size))))
            return true;
    }
    return false;
}

static const char *token_end(const char *at, const char *end)
{
    while (at < end && skip_blanks(at) == at)
        at++;
    return at;
}

static size_t sign_size(const char *at)
{
    return is_one_of(*at, "xX*,") ? 1 : starts_with(at, "×") ? strlen("×") : dash_size(at);
}

/* The end of a run of tokens that signs join together, such as "d7 * c7". */
static const char *unit_end(const char *at, const char *end)
{
    for (const char *token = at;; token = skip_blanks(at)) {
        at = token_end(token, end);
        const char *const next = skip_blanks(at);
        const bool ends_in_sign = sign_size(at - 1) == 1 || token + sign_size(token) == at;
        const bool is_skip = dash_size(token) && dash_size(token + dash_size(token));
        const bool next_is_skip = dash_size(next) && dash_size(next + dash_size(next));
        if (next >= end || is_skip || next_is_skip ||
            !(ends_in_sign || sign_size(next) || *next == '+'))
            return at;
    }
}

/* Whether the text up to unit_end() is one cell alone, which may be miswritten. */
static bool is_cell(const char *at, const char *end)
{
    size_t digits = 0;
    if (at >= end || starts_with(at, "???"))
        return false;
    for (end = unit_end(at, end); at < end; at++) {
        if (sign_size(at) || *at == '#')
            return false;
        digits += is_digit(*at);
    }
    return digits <= 1;
}

/* Gives the end of the first move in a text whose moves may have spaces inside them, as in "d7 * c7
 * d6 e2 f3". The reader ends such a deployment by the height of its stack, which a slip can make
 * wrong. This function uses the text alone: an ordinary move has two cells, so a cell that is left
 * over belongs to the deployment. */
static const char *loose_move_end(const char *at, const char *end)
{
    const char *move_end = unit_end(at, end);
    const size_t size = (size_t)(move_end - at);
    const bool deploys = memchr(at, '*', size) && !memchr(at, ',', size);
    size_t cells = 0;
    for (const char *next = skip_blanks(move_end); deploys && is_cell(next, end); cells++)
        next = skip_blanks(unit_end(next, end));
    size_t wanted = deploys ? 2 - cells % 2 : is_cell(at, end);
    for (; wanted && is_cell(skip_blanks(move_end), end); wanted--)
        move_end = unit_end(skip_blanks(move_end), end);
    return move_end;
}

/* Appends the word at `span`, whose notes are the items from `notes` up to `end`. The first word is
 * also played on `after_first_move`, in which later words are scanned. If it is illegal, that
 * position stays the starting one. */
static void add_word(struct score_sheet *sheet, const struct item *item, struct span span,
                     size_t notes, size_t end)
{
    struct sheet_reading *reading = &sheet->readings[0];
    struct sheet_word word = {
        .notes = (uint32_t)notes, .end = (uint32_t)end, .is_first = !reading->count};
    gk_move played;
    read_word(sheet, item, span, &word);
    for (size_t i = notes; i < end; i = record_skip(sheet->record, i))
        word.has_commands |= changes_play(sheet, &sheet->record->items[i]);
    if (word.is_first && word.written)
        sheet->failed |=
            sheet->game->play(sheet->after_first_move.state, word.written, &played) == CODE_MEMORY;
    reading->words[reading->count++] = word;
}

/* Splits the text of a run of items into words again, and adds at most `room` words. The last word
 * gets the items from `end` up to `next` as its notes. */
static void split_run(struct score_sheet *sheet, size_t first, size_t end, size_t next, size_t room)
{
    const char *const source = text_string(&sheet->record->source);
    const struct item *item = &sheet->record->items[first], *last = &sheet->record->items[end - 1];
    const char *const stop = source + last->at + last->size;
    for (const char *at = source + item->at, *word_end; at < stop; at = skip_blanks(word_end)) {
        word_end = --room ? loose_move_end(at, stop) : stop;
        const struct span span = {(uint32_t)(at - source), (uint32_t)(word_end - at)};
        while (item < last && item->at < span.at)
            item++;
        const bool is_item = item->at == span.at && item->size == span.size;
        add_word(sheet, is_item ? item : NULL, span, end, word_end == stop ? next : end);
    }
}

/* Splitting a run again gives at most twice as many words as it has items. */
static void read_words(struct score_sheet *sheet)
{
    const gk_record *record = sheet->record;
    for (size_t first = sheet->first_move, next; first < record->item_count; first = next) {
        const size_t end = run_end(record, first);
        next = next_move(record, end);
        if (may_be_split_wrongly(sheet, first, end)) {
            split_run(sheet, first, end, next, 2 * (end - first));
            continue;
        }
        for (size_t i = first; i < end; i++)
            add_word(sheet, &record->items[i], item_span(&record->items[i]), i + 1,
                     i + 1 < end ? i + 1 : next);
    }
}

static void read_claims(struct score_sheet *sheet)
{
    static const char *const on_board[] = {"exit", "capture", "line", NULL};
    const gk_record *record = sheet->record;
    const char *const result = record_value(record, KEY_RESULT);
    const char *const termination = record_value(record, KEY_TERMINATION);
    sheet->claim = record->closing ? record->closing_outcome : OUTCOME_OPEN;
    if (sheet->claim == OUTCOME_OPEN && result && !result_parse(result, true, &sheet->claim))
        sheet->claim = OUTCOME_OPEN;
    sheet->claims_board = termination && find_word(on_board, termination, strlen(termination)) >= 0;
}

gk_status sheet_read(struct score_sheet *sheet, const gk_record *record, struct arena *arena)
{
    *sheet = (struct score_sheet){record, record->game, arena, .reading_count = 1};
    struct sheet_reading *reading = &sheet->readings[0];
    const gk_status status = line_start_record(&sheet->start, record);
    if (status != GK_OK)
        return status;
    size_t count = 0;
    sheet->first_move = next_move(record, 0);
    for (size_t i = sheet->first_move; i < record->item_count; i = next_move(record, i + 1))
        count++;
    sheet->is_too_long = count > MOST_WORDS;
    const enum code code =
        sheet_command(sheet, sheet->start.state, 0, sheet->first_move, &(unsigned){0});
    if (code != CODE_NONE || sheet->is_too_long)
        return code == CODE_MEMORY ? GK_ERROR_MEMORY : GK_ERROR_RECORD;
    if (!line_copy(&sheet->after_first_move, &sheet->start) ||
        !(reading->words = sheet_allocate(sheet, 2 * count, sizeof *reading->words)))
        return GK_ERROR_MEMORY;
    read_words(sheet);
    read_claims(sheet);
    sheet_learn_style(sheet);
    return sheet->failed ? GK_ERROR_MEMORY : GK_OK;
}

static void add_reading(struct score_sheet *sheet, unsigned mirror, bool columns_swapped)
{
    const struct sheet_reading *plain = &sheet->readings[0];
    struct sheet_reading reading = {sheet_allocate(sheet, plain->count, sizeof *reading.words),
                                    plain->count, mirror, columns_swapped,
                                    .slips = (unsigned)(mirror != 0) + columns_swapped};
    if (!reading.words)
        return;
    reading.cost =
        (columns_swapped ? COST_SHEET_TURNED : 0) + (mirror == MIRROR_BOTH ? COST_SHEET_TURNED
                                                     : mirror              ? COST_SHEET_MIRRORED
                                                                           : 0);
    for (size_t i = 0; i < reading.count; i++) {
        reading.words[i] = plain->words[columns_swapped && (i ^ 1) < reading.count ? i ^ 1 : i];
        if (mirror)
            word_mirror(sheet, &reading.words[i], mirror);
    }
    sheet->readings[sheet->reading_count++] = reading;
}

void sheet_add_readings(struct score_sheet *sheet, slip_set ruled_out)
{
    /* The mirror image of a game of stones is equally legal, so mirroring cannot repair such a
     * game. */
    const unsigned last =
        sheet->game->point_moves || slip_set_has(ruled_out, SLIP_OTHER_SIDE) ? 0 : MIRROR_BOTH;
    for (unsigned mirror = 0; mirror <= last; mirror++) {
        if (mirror)
            add_reading(sheet, mirror, false);
        if (!slip_set_has(ruled_out, SLIP_COLUMNS))
            add_reading(sheet, mirror, true);
    }
}

bool words_repeat(const struct sheet_reading *reading, size_t first, size_t count, size_t stride)
{
    for (size_t i = first; i < first + count; i++)
        if (i < stride || reading->words[i].identity != reading->words[i - stride].identity)
            return false;
    return true;
}

void sheet_release(struct score_sheet *sheet)
{
    line_release(&sheet->start);
    line_release(&sheet->after_first_move);
    sheet->failed = false;
}
