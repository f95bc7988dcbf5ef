/* Judges the items of a record. */
#include "judge/judge.h"
#include "record/comment.h"
#include "rules/point.h"

static void out_of_memory(struct judge *judge)
{
    judge->record->failed = judge->progress.stopped = true;
}

/* Gives a finding the number of the ply that is due and, for an error, the position there. */
static struct finding *add_ply_and_position(struct judge *judge, struct finding *finding)
{
    if (!finding || judge->progress.stopped)
        return finding;
    finding->shown.ply = judge->progress.ply + 1;
    if (finding->shown.severity == GK_ERROR) {
        gk_text position = {0};
        state_put_position(judge->line.state, &position);
        finding->position = record_keep_text(judge->record, &position);
        text_release(&position);
    }
    return finding;
}

/* Whether a variation is starting beside a move that may be only half typed. That move may have
 * been put in between the variation and the move which it was written for. */
static bool replaces_unfinished_move(const struct progress *progress)
{
    return !progress->step &&
           (progress->cause == CODE_SYNTAX || progress->cause == CODE_UNREADABLE_MOVE ||
            progress->cause == CODE_DEPLOY_COUNT);
}

/* Whether a variation's first move fails for the same reason as the move that it replaces. After a
 * missing or an extra move it is the wrong side's turn, so every alternative would be reported. */
static bool repeats_mistake(const struct progress *progress, enum code code)
{
    const bool about_turn = code == CODE_NOT_YOUR_PIECE || code == CODE_GAME_OVER ||
                            code == CODE_MUST_PASS || code == CODE_WRONG_TURN;
    return about_turn &&
           (replaces_unfinished_move(progress) || (!progress->step && progress->cause == code));
}

/* Ends the line at this item, with an error. */
static struct finding *stop(struct judge *judge, struct item *item, enum code code,
                            const char *message)
{
    struct finding *finding =
        repeats_mistake(&judge->progress, code)
            ? NULL
            : add_ply_and_position(
                  judge, judge_report(judge, code, GK_ERROR, item_span(item), "%s", message));
    if (finding)
        finding->item = (uint32_t)(item - judge->record->items) + 1;
    if (!judge->progress.stopped) {
        item->flags |= ITEM_UNREACHED | ITEM_AT_FAULT;
        judge->progress.stopped = true;
        judge->progress.cause = code;
    }
    return finding;
}

bool judge_verdict(struct judge *judge, struct item *item, enum code code, gk_move written,
                   gk_move played)
{
    const struct game *game = judge->line.game;
    struct state *state = judge->line.state;
    const bool is_legal = code_severity(code) != GK_ERROR;
    if (code == CODE_MEMORY) {
        out_of_memory(judge);
        return false;
    }
    if (is_legal && ((code == CODE_FALSE_MARK && item->flags & ITEM_OUR_MARKS) ||
                     judge->record->finding_count > FINDING_LIMIT))
        return true;
    const bool is_mark = code == CODE_FALSE_MARK && game->explain_mark;
    if (is_legal && !is_mark)
        game->undo(state, played);
    gk_text_clear(&judge->message);
    gk_text_clear(&judge->hint);
    if (is_mark)
        game->explain_mark(written, played, &judge->message, &judge->hint);
    else if (judge->record->finding_count <= FINDING_LIMIT || !judge->record->errors)
        game->explain(state, written, code, &judge->message, &judge->hint);
    judge->record->failed |= judge->message.failed || judge->hint.failed;

    const char *const message = text_string(&judge->message);
    struct finding *finding =
        is_legal ? add_ply_and_position(judge, judge_report(judge, code, code_severity(code),
                                                            item_span(item), "%s", message))
                 : stop(judge, item, code, message);
    if (finding)
        finding->item = (uint32_t)(item - judge->record->items) + 1;
    if (judge->hint.size)
        finding_hint(judge->record, finding, "%s", judge->hint.data);
    if (is_legal && !is_mark && game->play(state, played, &played) == CODE_MEMORY)
        out_of_memory(judge);
    return !judge->progress.stopped;
}

void judge_taken(struct judge *judge, size_t count)
{
    gk_record *record = judge->record;
    struct item *const items = &record->items[record->item_count - count];
    const uint16_t depth = (uint16_t)judge->depth;
    uint32_t link = (uint32_t)(record->item_count - count), ply = judge->progress.ply;
    for (struct item *item = items; item < items + count; item++) {
        item->link = link++;
        item->ply = ++ply;
        item->depth = depth;
        item->kind = GK_ITEM_MOVE;
        item->flags = ITEM_PLAYED | ITEM_OUR_MARKS;
    }
    items->link = judge->line.last;
    judge->line.last = judge->progress.step = link;
    judge->progress.ply = ply;
}

/* Keeps a wrong number, so that gk_record_find_fixes() can correct it. */
static void keep_wrong_number(struct judge *judge, uint32_t number, struct span span,
                              uint32_t reported_at)
{
    enum { MOST_KEPT = 10 * FINDING_LIMIT };
    gk_record *record = judge->record;
    const struct state *state = judge->line.state;
    const uint32_t ply = judge->progress.ply + 1;
    /* Where numbers may count either plies or pairs of moves, the nearer of the two was meant. */
    const bool counts_plies = state->game->free_turns && number > (ply + state->number) / 2;
    if (record->wrong_number_count == MOST_KEPT)
        return;
    record->failed |=
        !ARRAY_ADD(record->wrong_numbers, record->wrong_number_count, record->wrong_number_capacity,
                   (struct wrong_number){span, reported_at, counts_plies ? ply : state->number,
                                         !counts_plies && state->turn != state->game->first});
}

void judge_number(struct judge *judge, uint32_t number, bool ellipsis, struct span span)
{
    const struct game *game = judge->line.game;
    const struct state *state = judge->line.state;
    struct progress *progress = &judge->progress;
    assert(!progress->stopped);
    const bool is_due = (number == state->number && ellipsis == (state->turn != game->first)) ||
                        (game->free_turns && number == progress->ply + 1);
    struct item *last = judge->depth ? &judge->record->items[judge->record->item_count - 1] : NULL;
    if (!is_due && last && last->kind == GK_ITEM_OPEN && replaces_unfinished_move(progress)) {
        last->flags |= ITEM_OUT_OF_STEP; /* numbers are not kept, but judging again needs this */
        progress->stopped = true;
        return;
    }
    if (game->free_turns && (number == state->number || number == progress->ply + 1))
        return;
    if (number == state->number) {
        if (state->turn != game->first || !ellipsis)
            return;
        keep_wrong_number(judge, number, span, span.at);
        add_ply_and_position(
            judge, judge_report(judge, CODE_MOVE_NUMBER, GK_WARNING, span,
                                "'%u...' is for %s's action, but it is %s's turn", (unsigned)number,
                                side_name(other_side(state->turn)), side_name(state->turn)));
        return;
    }
    if (number - state->number != progress->drift) {
        progress->drift = number - state->number;
        progress->drift_at = span.at;
        add_ply_and_position(judge, judge_report(judge, CODE_MOVE_NUMBER, GK_WARNING, span,
                                                 "this is move %u, not move %u",
                                                 (unsigned)state->number, (unsigned)number));
    }
    keep_wrong_number(judge, number, span, progress->drift_at);
}

/* Whether the question marks in a word stand for unreadable characters of a move, and are not a
 * glyph. A word with four letters in a row is not taken for a move. */
static bool is_unreadable(const char *word)
{
    const char *const mark = strchr(word, '?');
    size_t letters = 0;
    for (const char *at = word; *at && letters < 4; at++)
        letters = is_letter(*at) ? letters + 1 : 0;
    return mark && letters < 4 &&
           (mark == word || mark[strspn(mark, "?!")] || !is_one_of(mark[-1], "0123456789+!"));
}

static void refuse_unreadable(struct judge *judge, struct item *item, const char *word)
{
    finding_hint(judge->record,
                 stop(judge, item, CODE_UNREADABLE_MOVE,
                      word[strspn(word, "?")] ? "part of this move could not be read on the sheet"
                                              : "this move could not be read on the sheet"),
                 "gounki-repair may find it from the moves that follow");
}

static void refuse_word(struct judge *judge, struct item *item, const char *word)
{
    const struct game *game = judge->line.game;
    const bool is_first = !judge->progress.ply;
    gk_text_clear(&judge->message);
    text_format(&judge->message, "cannot read '%.*s' as a %s move", QUOTED_STRING(word),
                game->title);
    judge->record->failed |= judge->message.failed;
    struct finding *finding = stop(judge, item, CODE_SYNTAX, text_string(&judge->message));
    int x, y;
    const char *const point = point_scan(word, &x, &y);
    finding_hint(judge->record, finding, "%s", game->example);
    if (is_first && !judge->record->known[KEY_GAME] && point && !is_one_of(*point, "-x*+#") &&
        is_upper(*word))
        finding_hint(
            judge->record, finding,
            "for a game of stones, name it in the header, as in 'game: go', or with --game");
}

/* Reads a word as a move, now that the position is known. Gives 0 after stopping the line. */
static gk_move read_word(struct judge *judge, struct item *item)
{
    gk_text *word = &judge->hint;
    gk_move written;
    gk_text_clear(word);
    text_add(word, item->word ? item->word : judge->text + item->at,
             item->word ? strlen(item->word) : item->size);
    if (!text_seal(word)) {
        out_of_memory(judge);
        return 0;
    }
    const char *const end =
        judge->line.game->scan(judge->line.state, skip_blanks(word->data), &written);
    if (end && skip_blanks(end) == word->data + word->size)
        return written;
    (is_unreadable(word->data) ? refuse_unreadable : refuse_word)(judge, item, word->data);
    return 0;
}

static void judge_fault(struct judge *judge, struct item *item)
{
    if (judge->progress.stopped && !item->fault->is_urgent)
        return;
    struct finding *finding = stop(judge, item, item->fault->code, item->fault->message);
    if (item->fault->hint)
        finding_hint(judge->record, finding, "%s", item->fault->hint);
}

static void play_commands(struct judge *judge, struct item *item)
{
    gk_text_clear(&judge->message);
    const enum code code =
        judge->line.game->command(judge->line.state, item->comment, &judge->message);
    if (code == CODE_MEMORY || judge->message.failed) {
        out_of_memory(judge);
    } else if (code != CODE_NONE) {
        stop(judge, item, code, text_string(&judge->message));
    } else {
        if (judge->message.size)
            judge_report(judge, CODE_BAD_COMMAND, GK_WARNING, item_span(item), "%s",
                         judge->message.data);
        item->flags |= ITEM_PLAYED;
        judge->line.last = (uint32_t)(item - judge->record->items) + 1;
        judge->record->holds |= HOLDS_COMMANDS;
    }
}

static void judge_comment(struct judge *judge, struct item *item)
{
    const bool takes_commands = judge->record->game->command != NULL;
    judge->record->holds |= HOLDS_COMMENTS;
    if ((takes_commands || judge->record->typed & TYPED_WITH_NODES) &&
        starts_with(item->comment, NODE_COMMAND))
        item->flags |= ITEM_NODE;
    if (judge->progress.stopped || !strchr(item->comment, '%'))
        return;
    gk_command command;
    const char *const meant = comment_misspelt_command(item->comment, &command);
    if (meant)
        finding_hint(judge->record,
                     judge_report(judge, CODE_BAD_COMMAND, GK_WARNING, item_span(item),
                                  "there is no command '%.*s', so it is kept as text",
                                  (int)command.name_size, command.name),
                     "did you mean [%%%s]?", meant);
    if (takes_commands && comment_has_open_command(item->comment))
        stop(judge, item, CODE_BAD_COMMAND, "a command in this comment lacks its ']'");
    else if (takes_commands && comment_changes_play(item->comment))
        play_commands(judge, item);
}

static void open_variation(struct judge *judge, struct item *item)
{
    gk_record *record = judge->record;
    assert(judge->depth < VARIATION_LIMIT);
    if (!judge->progress.step && !judge->progress.stopped)
        stop(judge, item, CODE_SYNTAX, "a variation must follow the move that it replaces");
    const struct progress outer = judge->progress;
    const struct item *step = outer.step ? &record->items[outer.step - 1] : NULL;
    const bool replaces_fault = step && step->flags & ITEM_AT_FAULT;
    const bool reached =
        step && (replaces_fault || !(step->flags & ITEM_UNREACHED)) && !record->failed;
    judge->forks[judge->depth++] = (struct fork){outer, judge->line.last, reached};
    judge->progress = (struct progress){.ply = step ? step->ply - item_is_move(step) : outer.ply,
                                        .drift = outer.drift,
                                        .drift_at = outer.drift_at,
                                        .stopped = !reached,
                                        .cause = replaces_fault ? outer.cause : CODE_NONE};
    record->holds |= HOLDS_VARIATIONS;
    if (!reached)
        return;
    item->flags &= (uint8_t)~ITEM_UNREACHED;
    item->link = step->link;
    judge->progress.stopped =
        item->flags & ITEM_OUT_OF_STEP && replaces_unfinished_move(&judge->progress);
    if (!line_go(&judge->line, record, step->link))
        out_of_memory(judge);
}

static void close_variation(struct judge *judge, struct item *item)
{
    assert(judge->depth > 0);
    const struct fork *fork = &judge->forks[--judge->depth];
    judge->progress = fork->progress;
    item->link = fork->last;
    item->flags = fork->reached ? 0 : ITEM_UNREACHED;
    if (judge->record->failed || !line_go(&judge->line, judge->record, fork->last))
        out_of_memory(judge);
}

void judge_item(struct judge *judge, struct item *item)
{
    struct progress *progress = &judge->progress;
    item->link = judge->line.last;
    item->flags |= progress->stopped ? ITEM_UNREACHED : 0;
    const gk_move written = progress->stopped            ? 0
                            : item->kind == ITEM_WRITTEN ? item->move
                            : item->kind == ITEM_WORD    ? read_word(judge, item)
                                                         : 0;
    if (written) {
        judge_move(judge, item, written);
        return;
    }
    if (item->kind == GK_ITEM_COMMENT)
        judge_comment(judge, item);
    else if (item->kind == GK_ITEM_OPEN)
        open_variation(judge, item);
    else if (item->kind == GK_ITEM_CLOSE)
        close_variation(judge, item);
    else if (item->kind == ITEM_FAULT)
        judge_fault(judge, item);
    else if (item->kind == GK_ITEM_GLYPH && !progress->stopped &&
             (!progress->step || judge->record->items[progress->step - 1].kind != GK_ITEM_MOVE))
        stop(judge, item, CODE_SYNTAX, "a glyph must follow a move");
    item->ply = progress->ply += item_is_move(item);
    if (item_is_step(item))
        progress->step = (uint32_t)(item - judge->record->items) + 1;
}
