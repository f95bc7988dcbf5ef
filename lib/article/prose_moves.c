/* Reads the moves in a code span, and finds where in the current game they belong. */
#include "article/article.h"

#include "fix/fixes.h"
#include "formats/native/native.h"
#include "record/comment.h"
#include "replay/board.h"
#include "rules/spelling.h"

struct written_number {
    uint32_t value; /* or 0, for an ellipsis alone */
    bool second;    /* written with an ellipsis */
    const char *start, *end;
};

struct span_reader {
    gk_article *article;
    struct prose_game *prose;
    const struct excerpt *span;
    const gk_part *model;
    struct prose_line *line;
    bool goes_on;       /* the span continues an earlier variation */
    const char *added;  /* the end of the text that has been added as parts */
    const char *number; /* the start of the number of the next move, or NULL */
};

/* Reads "12." or "12...", and before a move also "12)", "12:", "12" or "...". */
static bool scan_move_number(const gk_article *article, const char *at,
                             struct written_number *number)
{
    const char *end = move_number_end(at, &number->value);
    const bool dotted = end != NULL;
    *number = (struct written_number){dotted || is_digit(*at) ? number->value : 0,
                                      dotted && (end[-1] != '.' || end[-2] == '.'), at, NULL};
    if (!dotted && !(end = is_digit(*at) ? any_number_end(at, &number->value) : at))
        return false;
    const char *const dots = skip_spaces(end); /* as in "12. ... a8-b7" */
    if (skip_dots(dots) - dots >= (int)strlen("...")) {
        end = skip_dots(dots);
        number->second = true;
    }
    number->end = end;
    return dotted || (end > at && starts_with_move(article, skip_blanks(end)));
}

/* "1.5" and a lone "1." are only code. A variation needs a number to tell where it starts. */
bool prose_opens_moves(const gk_article *article, const char *text, bool bold)
{
    struct written_number number;
    return scan_move_number(article, skip_blanks(text), &number) && !is_digit(*number.end) &&
           *skip_blanks(number.end) && (bold || is_digit(*number.start));
}

static struct span place_of(const struct span_reader *reader, const char *start, const char *end)
{
    const char *text = reader->span->text.data;
    return excerpt_span(reader->span, (size_t)(start - text), (size_t)(end - text));
}

static const struct state *state_of(const struct span_reader *reader)
{
    return reader->prose->board->line.state;
}

/* ---- Where a span starts ---- */

/* Compares the number of the move that is due at a node with a written number, as strcmp() does. */
static int compare_due(const struct prose_game *prose, size_t node,
                       const struct written_number *number)
{
    const bool by_plies = prose->counts_plies && !number->second;
    const uint64_t due = by_plies ? prose_node(prose, node)->ply + 1 : prose->turns[node];
    const uint64_t wanted = by_plies ? number->value : 2 * (uint64_t)number->value + number->second;
    return (due > wanted) - (due < wanted);
}

/* The node on a line at which the move with this number is due, or GK_NONE. */
static size_t find_branch(const struct prose_game *prose, const struct prose_line *line,
                          const struct written_number *number)
{
    size_t node = line->last;
    while (node != line->first && compare_due(prose, node, number) > 0)
        node = prose_node(prose, node)->parent;
    return compare_due(prose, node, number) ? GK_NONE : node;
}

static void start_variation(struct span_reader *reader, const struct written_number *number)
{
    struct prose_game *prose = reader->prose;
    size_t node = prose->has_variation ? find_branch(prose, &prose->variation, number) : GK_NONE;
    reader->goes_on = node != GK_NONE && node != prose->variation.first;
    if (node != GK_NONE) {
        prose->variation = (struct prose_line){prose->variation.first, node, false};
        return;
    }
    /* A number beyond an error in the variation cannot be checked. */
    if (prose->has_variation && prose->variation.broken &&
        compare_due(prose, prose->variation.last, number) < 0)
        return;
    node = find_branch(prose, &prose->main, number);
    prose->has_variation = true;
    prose->variation = node == GK_NONE
                           ? (struct prose_line){prose->main.last, prose->main.last, true}
                           : (struct prose_line){node, node, false};
    if (node != GK_NONE || prose->main.broken)
        return;
    const bool early = compare_due(prose, 0, number) > 0;
    const size_t edge = early ? 0 : prose->main.last;
    struct finding *finding = record_report(
        reader->article->report, CODE_BAD_ARTICLE, place_of(reader, number->start, number->end),
        "this variation has no position to start from: the game %s at move %u%s",
        early ? "starts" : "stands",
        (unsigned)(prose->counts_plies ? prose_node(prose, edge)->ply + 1 : prose->turns[edge] / 2),
        prose->turns[edge] % 2 && !prose->counts_plies ? "..." : "");
    finding_hint(reader->article->report, finding,
                 "moves in bold continue the game, and a variation goes on only in its paragraph");
}

/* ---- The numbers, moves and result of a span ---- */

static void check_number(struct span_reader *reader, const struct written_number *number)
{
    struct prose_game *prose = reader->prose;
    const struct state *state = state_of(reader);
    const bool second = state->turn != state->game->first;
    const bool by_plies = state->game->free_turns && !number->second &&
                          number->value == prose_node(prose, prose->at)->ply + 1;
    if ((number->value == state->number || !is_digit(*number->start)) &&
        (second || !number->second))
        return;
    if (by_plies) {
        prose->counts_plies = true;
        return;
    }
    if (!is_digit(*number->start)) {
        record_report_as(reader->article->report, CODE_MOVE_NUMBER, GK_ERROR,
                         place_of(reader, number->start, number->end),
                         "an ellipsis is for the second side, but %s is to move",
                         side_name(state->turn));
        reader->line->broken = true;
        return;
    }
    /* In a record a wrong number is only a warning. Here it is an error, since the number is
     * printed as written. */
    const struct wrong_number wrong = {place_of(reader, number->start, number->end),
                                       .due = prose->counts_plies
                                                  ? (uint32_t)prose_node(prose, prose->at)->ply + 1
                                                  : state->number,
                                       .is_second = second && !prose->counts_plies};
    struct finding *finding = record_report_as(
        reader->article->report, CODE_MOVE_NUMBER, GK_ERROR, wrong.span,
        "this is move %u%s, not %u%s", (unsigned)wrong.due, wrong.is_second ? "..." : "",
        (unsigned)number->value, number->second ? "..." : "");
    fix_numbers(reader->article->report, finding, &wrong, 1);
    reader->line->broken = true;
}

static struct finding *report_move(struct span_reader *reader, enum code code, struct span place,
                                   const char *message, const char *hint)
{
    gk_record *report = reader->article->report;
    struct finding *finding = record_report(report, code, place, "%s", message);
    if (*hint)
        finding_hint(report, finding, "%s", hint);
    if (finding)
        finding->shown.ply = (uint32_t)prose_node(reader->prose, reader->prose->at)->ply + 1;
    if (code_severity(code) != GK_ERROR)
        return finding;
    reader->line->broken = true;
    if (reader->goes_on && code != CODE_SYNTAX)
        finding_hint(report, finding, "this goes on from the paragraph's last variation");
    gk_text_clear(&reader->article->scratch);
    gk_board_position(reader->prose->board, &reader->article->scratch);
    if (finding)
        finding->position = record_keep_text(report, &reader->article->scratch);
    return finding;
}

/* `played` is 0 for a move that is not legal. */
static void note_move(struct span_reader *reader, struct span place, gk_move played)
{
    gk_article *article = reader->article;
    const struct game *game = state_of(reader)->game;
    const char *const text = article->report->source.data + place.at;
    const bool is_ours = played || game != game_default() || has_cell_and_sign(text, place.size);
    article->has_games |= is_ours;
    article->has_doubtful_span |= !is_ours;
    if (played)
        tally_add_move(&article->spellings, game, played, text, place.size);
    if (article->visitor.prose_move)
        article->visitor.prose_move(article->visitor.self, reader->prose->board, span_range(place),
                                    played, tally_winner(&article->spellings));
}

static void play(struct span_reader *reader, gk_move written, struct span place)
{
    struct state *state = reader->prose->board->line.state;
    gk_move played = 0;
    const enum code code = state->game->play(state, written, &played);
    if (code == CODE_MEMORY) {
        reader->article->report->failed = reader->line->broken = true;
        return;
    }
    if (code == CODE_NONE || code_severity(code) != GK_ERROR)
        state->game->undo(state, played);
    if (code != CODE_NONE) {
        gk_text message = {0}, hint = {0};
        state->game->explain(state, written, code, &message, &hint);
        struct finding *finding =
            report_move(reader, code, place, text_string(&message), text_string(&hint));
        fix_move(reader->article->report, finding, state, written,
                 &(struct move_style){.spelling = tally_winner(&reader->article->spellings)});
        reader->article->report->failed |= text_release(&message);
        reader->article->report->failed |= text_release(&hint);
    }
    note_move(reader, place, reader->line->broken ? 0 : played);
    if (!reader->line->broken)
        prose_game_extend(reader->article, reader->line, played);
}

static const char *scan_move(struct span_reader *reader, const char *at, gk_move *written)
{
    gk_article *article = reader->article;
    const struct state *state = state_of(reader);
    const gk_text *text = &reader->span->text;
    gk_text_clear(&article->scratch);
    const char *end = spelling_covers(article->spelling, state->game)
                          ? spelling_read(article->spelling, &article->matcher, at,
                                          text->data + text->size, &article->scratch)
                          : NULL;
    if (!end)
        return state->game->scan(state, at, written);
    return text_seal(&article->scratch) && state->game->scan(state, article->scratch.data, written)
               ? end
               : NULL;
}

static gk_part *add_part(struct span_reader *reader, gk_part_kind kind, const char *start,
                         const char *end)
{
    gk_part *part = article_add(reader->article, kind, place_of(reader, start, end).at);
    article_set_text(reader->article, part, start, (size_t)(end - start));
    part->style = reader->model->style;
    part->link = reader->model->link;
    return part;
}

/* Adds a move or a result, after the space before it. */
static gk_part *add_word(struct span_reader *reader, const char *start, const char *end)
{
    if (reader->added && reader->added < start)
        add_part(reader, GK_PART_TEXT, reader->added, start);
    reader->added = end;
    reader->number = NULL;
    return add_part(reader, GK_PART_MOVE, start, end);
}

static const char *read_move(struct span_reader *reader, const char *at)
{
    gk_move written;
    const char *const end = scan_move(reader, at, &written);
    if (!end) {
        const struct game *game = state_of(reader)->game;
        const size_t size = strcspn(at, " ");
        text_format(&reader->article->why, "cannot read '%.*s' as a %s move", QUOTED(at, size),
                    game->title);
        report_move(reader, CODE_SYNTAX, place_of(reader, at, at + size),
                    text_string(&reader->article->why), game->example);
        gk_text_clear(&reader->article->why);
        note_move(reader, place_of(reader, at, at + size), 0);
        return at;
    }
    play(reader, written, place_of(reader, at, end));
    const char *const start = reader->number ? reader->number : at, *last = end;
    gk_text *text = &reader->article->scratch;
    gk_text_clear(text);
    text_add(text, start, (size_t)(end - start));
    unsigned glyph;
    for (const char *next; (next = glyph_scan(skip_spaces(last), &glyph)) != NULL; last = next)
        if (glyph_sign(glyph))
            text_format(text, " %s", glyph_sign(glyph));
        else
            text_format(text, " $%u", glyph);
    gk_part *part = add_word(reader, start, last);
    article_set_text(reader->article, part, text_string(text), text->size);
    part->move_at = (size_t)(at - start);
    part->move_size = (size_t)(end - at);
    part->record = reader->prose->record;
    part->item = reader->line->last;
    return last;
}

static void read_result(struct span_reader *reader, const char *at, const char *end,
                        enum outcome outcome)
{
    const gk_side winner = state_of(reader)->winner;
    if (winner != GK_NOBODY && outcome != OUTCOME_OPEN &&
        outcome != (winner == GK_WHITE ? OUTCOME_WHITE : OUTCOME_BLACK))
        record_report(reader->article->report, CODE_RESULT_MISMATCH, place_of(reader, at, end),
                      "the result is %.*s, but %s has won on the board",
                      QUOTED(at, (size_t)(end - at)), side_name(winner));
    add_word(reader, at, end);
}

static void read_words(struct span_reader *reader, const char *at)
{
    struct written_number number;
    enum outcome outcome;
    for (const char *end; !reader->line->broken && *(at = skip_blanks(at)); at = end) {
        if (!reader->number && scan_move_number(reader->article, at, &number)) {
            check_number(reader, &number);
            reader->number = at;
            end = number.end;
        } else if (!reader->number &&
                   (end = result_scan(at, state_of(reader)->game->count, &outcome)) != NULL &&
                   !*skip_blanks(end)) {
            read_result(reader, at, end, outcome);
        } else {
            end = read_move(reader, at);
        }
    }
    if (reader->number && !reader->line->broken)
        record_report(reader->article->report, CODE_SYNTAX, place_of(reader, reader->number, at),
                      "no move follows this number");
}

void prose_read(gk_article *article, const struct excerpt *span, const gk_part *model)
{
    struct prose_game *prose = &article->prose;
    struct span_reader reader = {.article = article, .prose = prose, .span = span, .model = model};
    struct written_number number;
    scan_move_number(article, skip_blanks(span->text.data), &number);
    const bool bold = model->style & GK_STYLE_BOLD;
    if (!prose->record || (bold && number.value == 1 && !number.second && !prose->awaits_first))
        prose_game_begin(article, NULL, NULL, (uint32_t)model->place);
    prose->awaits_first &= !bold;
    if (!prose->board)
        return;
    reader.line = bold ? &prose->main : &prose->variation;
    if (bold && article->visitor.main_line)
        article->visitor.main_line(article->visitor.self, span, prose->record);
    if (!bold)
        start_variation(&reader, &number);
    if (!reader.line->broken && prose_game_go(article, reader.line->last))
        read_words(&reader, number.start);
}
