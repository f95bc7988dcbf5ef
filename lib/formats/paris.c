/* The two formats of Université Paris Diderot's Gounki course: a list of actions, and a board. */
#include "base/chars.h"
#include "formats/native/native.h"

enum { SIDE = 8, CELLS = SIDE * SIDE, LINES_TO_TELL = 8 };

/* The stacks, in the order of the digits that stand for them. */
static const char stacks[2][10][4] = {{"", "S", "C", "SS", "CC", "SSS", "CCC", "SC", "SSC", "CCS"},
                                      {"", "s", "c", "ss", "cc", "sss", "ccc", "sc", "ssc", "ccs"}};

static const char *skip_cell(const char *at)
{
    return is_letter(at[0]) && is_digit(at[1]) ? at + 2 : NULL;
}

static bool paris_is_action(const char *at, const char *end)
{
    end = trim_end(at, end);
    if (starts_with(at, "--"))
        return at + 2 == end;
    if (!(at = skip_cell(at)))
        return false;
    if (*at == '#')
        return at + 1 == end;
    const bool deploys = *at == '+' || *at == '*';
    size_t sign = deploys ? 1 : dash_size(at);
    while (sign && (at = skip_cell(at + sign)) != NULL && at < end)
        sign = deploys ? dash_size(at) : 0;
    return sign && at == end;
}

/* Whether every line has the form of an action. */
bool paris_holds_lines(const char *at, const char *end)
{
    for (; (at = skip_blanks(at)) < end; at = line_end(at, end))
        if (!paris_is_action(at, line_end(at, end)))
            return false;
    return true;
}

static const char *paris_read(struct reading *reading)
{
    struct draft *draft = &reading->draft;
    draft->implied_game = game_default();
    draft_start(draft);
    for (const char *at = reading->start, *end; (at = skip_blanks(at)) < reading->end; at = end) {
        gk_move written;
        end = trim_end(at, line_end(at, reading->end));
        reading_look_at(reading, end);
        if (!paris_is_action(at, end))
            return NULL;
        if (draft_scan(draft, at, &written) == end)
            draft_move(draft, written, span_of(draft, at, end), 0);
        else
            draft_word(draft, NULL, span_of(draft, at, end));
    }
    draft_finish(draft, trim_end(reading->start, reading->end));
    return reading->end;
}

/* Whether the record is only actions. A program may have added to it. */
static bool is_bare(const gk_record *record)
{
    bool bare = !record->closing && !record->entry_count;
    for (size_t i = 0; bare && i < record->item_count; i++)
        bare = item_is_move(&record->items[i]);
    return bare;
}

static void paris_write(struct writing *writing)
{
    const gk_record *record = writing->record;
    gk_text *out = writing->out;
    if (writing->tidy && !is_bare(record)) {
        gkr_write(writing);
        return;
    }
    for (size_t i = 0; i < record->item_count; i = record_skip(record, i))
        if (record->items[i].kind == GK_ITEM_MOVE && text_reserve(out, SPELLED_SIZE + 1)) {
            char *const start = out->data + out->size;
            char *const end = record->game->spell(record->items[i].move, SPELLING_PARIS, start);
            *end = '\n';
            text_commit(out, (size_t)(end + 1 - start));
        }
    writing_lose_keys(writing, NULL);
    writing_lose_parts(writing, PART_COMMENTS | PART_GLYPHS | PART_VARIATIONS);
    if (!record->plies)
        writing_lose(writing, record->begin, "a game with no moves, so the file is empty");
    else if (record->outcome != OUTCOME_OPEN && !record->ending)
        writing_lose(writing, record->begin, "a result that the board does not show");
    writing_check_spelling(writing, SPELLING_PARIS);
}

static bool is_board_line(const char *at)
{
    const char *const rest =
        is_one_of(*at, "BNVbnv") && is_digit(at[1]) ? skip_spaces(at + 2) : NULL;
    return rest && (*rest == '\n' || !*rest);
}

/* Only the first few lines are looked at, so that a board with a wrong or missing line is still
 * reported as a board. */
static bool paris_board_starts(const char *at, const char *end)
{
    if (*at == '#')
        at = skip_blanks(line_end(at, end));
    for (int i = 0; i < LINES_TO_TELL; i++, at = skip_blanks(at + 2))
        if (!is_board_line(at))
            return false;
    return true;
}

static const char *board_letters(const void *user, int x, int y)
{
    return ((const char *const *)user)[y * SIDE + x];
}

/* Gives what is wrong with the line at `*at`, or NULL. */
static const char *read_cells(const char **at, const char *end, const char *cells[CELLS])
{
    for (int i = 0; i < CELLS; i++, *at = skip_blanks(*at + 2)) {
        if (*at >= end)
            return "the board has fewer than 64 lines";
        if (!is_board_line(*at))
            return "a line of the board is B, N or V and a digit";
        const char owner = to_upper(**at), digit = (*at)[1];
        if ((owner == 'V') != (digit == '0'))
            return owner == 'V' ? "an empty cell is V0, but this one has pieces"
                                : "this cell has an owner but no pieces; an empty cell is V0";
        cells[i] = stacks[owner == 'N'][digit - '0'];
    }
    return *at < end ? "the board has more than 64 lines" : NULL;
}

static const char *paris_board_read(struct reading *reading)
{
    struct draft *draft = &reading->draft;
    struct position position = {SIDE, SIDE, GK_WHITE, .number = 1};
    const char *const first = skip_blanks(reading->start), *at = first, *cells[CELLS];
    if (*at == '#') {
        const char *const end = line_end(at, reading->end), *const last = trim_end(at, end) - 1;
        if (to_upper(*last) == 'B' && !is_letter(last[-1]))
            position.turn = GK_BLACK;
        at = skip_blanks(end);
    }
    const char *const fault = read_cells(&at, reading->end, cells);
    draft->implied_game = game_default();
    if (fault)
        draft_bad_header(draft, CODE_BAD_POSITION, span_of(draft, at, line_end(at, reading->end)),
                         "%s", fault);
    else
        reading_derive_position(reading, &position, board_letters, cells,
                                span_of(draft, first, first));
    draft_start(draft);
    draft_finish(draft, at);
    return reading->end;
}

static bool is_position(struct writing *writing, const struct entry *entry)
{
    (void)writing;
    return entry->known == KEY_POSITION;
}

static void paris_board_write(struct writing *writing)
{
    static const char digits[4][5] = {"0246", "179", "38", "5"}; /* by squares, then circles */
    const gk_record *record = writing->record;
    if (!writing_start_line(writing) || !line_go(&writing->line, record, record->last)) {
        writing->out->failed = true;
        return;
    }
    const struct state *state = writing->line.state;
    text_put(writing->out, state->turn == GK_BLACK ? "#2B\n" : "");
    for (int i = 0; i < CELLS; i++) {
        const struct cell_view view = record->game->view(state, i % SIDE, i / SIDE);
        text_format(writing->out, "%c%c\n", "BNV"[view.owner],
                    digits[view.count[GK_SHAPE_SQUARE]][view.count[GK_SHAPE_CIRCLE]]);
    }
    writing_lose_keys(writing, is_position);
    writing_lose_parts(writing, PART_COMMENTS | PART_GLYPHS | PART_VARIATIONS);
    if (record->plies || state->number != 1 || record->outcome != OUTCOME_OPEN)
        writing_lose(writing, record->begin,
                     "moves, their number or a result, so only the last position is written");
}

const struct format paris_format = {
    "paris",
    "paris ",
    READ_AND_WRITE | GK_FORMAT_TIDY,
    .has_movetext = true,
    .read = paris_read,
    .only_game = "gounki",
    .write = paris_write,
};

const struct format paris_board_format = {
    "paris-board",
    "",
    READ_AND_WRITE,
    .starts = paris_board_starts,
    .read = paris_board_read,
    .only_game = "gounki",
    .write = paris_board_write,
};
