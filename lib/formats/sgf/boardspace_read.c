/* Plays the gestures of a Boardspace game as moves. */
#include "formats/sgf/boardspace.h"

/* Reads the comments of the nodes before `before`. A comment within a turn is read only after that
 * turn is played. */
static void read_comments(struct boardspace *in, uint32_t before)
{
    for (uint32_t node = in->comments_node, index = in->comments_index;;) {
        const struct sgf_property *property = boardspace_next_property(in->tree, &node, &index);
        if (!property || node >= before)
            return;
        in->comments_node = node;
        in->comments_index = index;
        for (struct span value = {0};
             property->id == 'C' && sgf_next_value(in->tree, property, &value);) {
            const char *const text = sgf_text(in->reading, value);
            draft_comment(in->draft, text, in->reading->scratch.size, value, 0);
        }
    }
}

static void play_turn(struct boardspace *in)
{
    const struct turn *turn = &in->turn;
    gk_text *text = reading_scratch(in->reading);
    text_put(text, turn->verb == VERB_PASS ? "--" : "");
    for (int i = 0; i < turn->count && (i < 2 || !is_out(turn->cells[i - 1])); i++) {
        text_put(text, !i                                             ? ""
                       : i > 1                                        ? ","
                       : turn->count > 2 || turn->verb == VERB_DEPLOY ? "*"
                                                                      : "-");
        if (i && is_out(turn->cells[i]))
            text_put(text, "OUT");
        else
            text_format(text, "%c%d", to_lower((char)('A' + turn->cells[i].x)),
                        turn->cells[i].y + 1);
    }
    if (text_seal(text))
        draft_spelled(in->draft, text->data, turn->span, GK_NOBODY, (struct span){0});
}

static void declare(struct boardspace *in, enum outcome outcome, const char *termination,
                    struct span span)
{
    const struct state *position = draft_position(in->draft);
    if (!position || position->winner != GK_NOBODY || in->reading->record->closing)
        return;
    draft_result(in->draft, "", 0, outcome, span);
    if (termination)
        draft_derive(in->draft, KEY_TERMINATION, termination, span);
}

/* A result that the site has no gesture for, as we write it: RE[1/2-1/2 by agreement]. */
static void read_stated_result(struct boardspace *in)
{
    struct span span;
    enum outcome outcome;
    const char *const text = boardspace_root_text(in, "RE", &span);
    const char *const end = text && text_seal(&in->reading->scratch)
                                ? result_scan(in->reading->scratch.data, false, &outcome)
                                : NULL;
    if (end && outcome != OUTCOME_OPEN && (!*end || starts_with(end, " by ")))
        declare(in, outcome, *end ? end + strlen(" by ") : NULL, span);
}

static void confirm(struct boardspace *in)
{
    const struct turn *turn = &in->turn;
    if (turn->verb == VERB_RESIGN)
        declare(in, win_for(other_side(turn->side)), "resignation", turn->span);
    else if (turn->verb == VERB_ACCEPT_DRAW)
        declare(in, OUTCOME_DRAW, "agreement", turn->span);
    else if (in->reading->record->closing && turn->count > 1)
        draft_fault(in->draft, (struct fault){CODE_GAME_OVER, .is_move = true}, turn->span,
                    "the game is over: its result was declared before this move");
    else if (turn->count > 1 || turn->verb == VERB_PASS)
        play_turn(in);
}

/* A pick, a drop or a step of a human's turn. Gives false if it makes no sense here. */
static bool apply_pick_or_drop(struct turn *turn, const struct gesture *gesture)
{
    const struct square cell = gesture->cells[0];
    const bool on_last = turn->count && same_cell(cell, turn->cells[turn->count - 1]);
    if (gesture->verb == VERB_PICKB && turn->count > 1) {
        turn->count -= on_last;
        turn->verb = VERB_PICKB;
        return on_last;
    }
    if (gesture->verb == VERB_PICKB)
        *turn = (struct turn){VERB_PICKB, {cell}, 1, sgf_span(gesture->property), gesture->side};
    else if (on_last && turn->count == 1)
        *turn = (struct turn){.verb = VERB_UNKNOWN};
    else if (!turn->count || turn->count == MOST_CELLS)
        return false;
    else if (!on_last)
        turn->cells[turn->count++] = cell;
    return true;
}

/* Gives false for a gesture that cannot be read, or makes no sense here. */
static bool read_gesture(struct boardspace *in, const struct gesture *gesture)
{
    struct turn *turn = &in->turn;
    const struct span span = sgf_span(gesture->property);
    switch (gesture->verb) {
    case VERB_PICKB:
    case VERB_DROPB:
    case VERB_DSTEP:
        return gesture->count == 1 && apply_pick_or_drop(turn, gesture);
    case VERB_MOVE:
    case VERB_DEPLOY:
        if (turn->count > 1 || gesture->count < 2 ||
            (gesture->verb == VERB_MOVE && gesture->count > 2))
            return false;
        *turn = (struct turn){gesture->verb, .count = gesture->count, .span = span};
        memcpy(turn->cells, gesture->cells, sizeof turn->cells);
        return true;
    case VERB_RESIGN: /* repeating one of these gestures cancels it */
    case VERB_ACCEPT_DRAW:
    case VERB_PASS:
        *turn = (struct turn){turn->verb == gesture->verb ? VERB_UNKNOWN : gesture->verb,
                              .span = span, .side = gesture->side};
        return true;
    case VERB_WIN_ON_TIME:
    case VERB_DONE:
    case VERB_RESET:
    case VERB_EDIT:
        if (gesture->verb == VERB_DONE)
            confirm(in);
        else if (gesture->verb == VERB_WIN_ON_TIME && draft_position(in->draft))
            declare(in, win_for(draft_position(in->draft)->turn), "time", span);
        *turn = (struct turn){.verb = VERB_UNKNOWN};
        return true;
    default:
        return gesture->verb != VERB_UNKNOWN || is_metadata(gesture);
    }
}

static void read_moves(struct boardspace *in)
{
    struct draft *draft = in->draft;
    gk_record *record = in->reading->record;
    struct gesture gesture;
    in->node = in->index = 0;
    for (bool editing = false; !record->failed && boardspace_next_gesture(in, &gesture);) {
        const struct span span = sgf_span(gesture.property);
        const bool rearranges =
            editing && (gesture.verb == VERB_PICKB || gesture.verb == VERB_DROPB);
        if (in->turn.verb == VERB_UNKNOWN)
            read_comments(in, in->node);
        if (gesture.verb == VERB_EDIT || gesture.verb == VERB_START)
            editing = gesture.verb == VERB_EDIT;
        if (rearranges && draft_ply(draft))
            draft_fault(
                draft, (struct fault){.code = CODE_UNSUPPORTED}, span,
                "the board is edited in the middle of the game, which a record cannot hold");
        else if (!rearranges && !read_gesture(in, &gesture))
            draft_fault(draft, (struct fault){.code = CODE_SYNTAX}, span, "cannot follow %.*s here",
                        QUOTED(in->tree->text + span.at, span.size));
    }
    read_comments(in, UINT32_MAX);
    if (!draft_position(draft))
        return;
    if (in->turn.count > 1 || in->turn.verb == VERB_RESIGN)
        record_report(record, CODE_UNCONFIRMED, in->turn.span,
                      "this last turn is never confirmed with Done, so it is not played");
    read_stated_result(in);
    if (!record->closing && draft_ends_in_repetition(draft))
        declare(in, OUTCOME_DRAW, "repetition", (struct span){record->begin, 1});
    for (size_t i = 0; i < in->tree->node_count; i++)
        if (in->tree->nodes[i].sibling)
            record->unread = "Boardspace's clock times and variations";
}

/* Skips the next tree if it is a raw history of this game, and returns the end of what was read. */
static const char *skip_raw_history(struct boardspace *in, const char *end)
{
    struct reading *reading = in->reading;
    gk_record *record = reading->record;
    const struct sgf_property *name = sgf_find(in->tree, 0, SGF_ID('G', 'N'));
    const char *const next = skip_blanks(end);
    if (!name || next >= reading->end)
        return end;
    const char *const tree_end = sgf_tree_end(next, reading->end);
    const char *const after = tree_end ? sgf_next_game(tree_end, reading->end) : reading->end,
                      *pop = next;
    while ((pop = memmem(pop, (size_t)(after - pop), "P-1[", 4)) != NULL &&
           !starts_with_word(skip_blanks(scan_number(skip_blanks(pop + 4), &(uint32_t){0})), "Pop"))
        pop++;
    reading->furthest = after;
    if (!pop ||
        !memmem(next, (size_t)(after - next), in->tree->text + name->at, sgf_span(name).size))
        return end;
    record_report(record, CODE_RAW_HISTORY, span_of(in->draft, next, next + 1),
                  "this tree is a raw history of the game before it, and is skipped");
    return after;
}

static const char *boardspace_read(struct reading *reading)
{
    struct boardspace in = {.reading = reading,
                            .draft = &reading->draft,
                            .tree = &reading->tree,
                            .turn.verb = VERB_UNKNOWN};
    const struct game *game = reading->draft.implied_game = game_default();
    const char *end;
    struct span span;
    if (!sgf_load(reading, &end))
        return end;
    const struct sgf_property *named = sgf_find(in.tree, 0, SGF_ID('G', 'M'));
    const char *const name = boardspace_root_text(&in, "GM", &span);
    if (named && (!name || game_find(name) != game))
        sgf_refuse_game(reading, named, game->title);
    else
        boardspace_read_header(&in);
    draft_start(in.draft);
    read_moves(&in);
    draft_finish(in.draft, end);
    return skip_raw_history(&in, end);
}

static bool boardspace_starts(const char *at, const char *end)
{
    return sgf_starts(at) && sgf_has_players(at, end);
}

const struct format boardspace_format = {
    "boardspace",
    "",
    READ_AND_WRITE | GK_FORMAT_MANY | GK_FORMAT_JOIN,
    .own_charset = true,
    .starts = boardspace_starts,
    .read = boardspace_read,
    .resumes = sgf_root_starts,
    .only_game = "gounki",
    .write = boardspace_write,
};
