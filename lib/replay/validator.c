/* Validates the moves of a record. Nothing is worded until something is wrong. */
#include "replay/validator.h"

#include "record/comment.h"
#include "rules/point.h"

#include <stdlib.h>

void validator_begin(struct validator *validator, gk_record *record, const char *text)
{
    validator->record = record;
    validator->text = text;
    validator->progress = (struct progress){0};
    validator->depth = validator->unread = validator->line.last = 0;
    validator->dead = 1;
    validator->implied_game = validator->default_game;
    validator->month_first = validator->unplayable = false;
    map_clear(&validator->other_keys);
}

void validator_release(struct validator *validator)
{
    for (size_t i = 0; i < validator->override_count; i++)
        free(validator->overrides[i].key);
    free(validator->overrides);
    gk_schema_free(validator->builtin);
    matcher_release(&validator->matcher);
    map_release(&validator->other_keys);
    line_release(&validator->line);
    text_release(&validator->message);
    text_release(&validator->hint);
}

static void out_of_memory(struct validator *validator)
{
    validator->record->failed = true;
    validator->dead = 1;
}

/* Ties a finding to the ply that is due. */
static struct finding *at_ply(struct validator *validator, struct finding *finding)
{
    if (!finding || validator->dead)
        return finding;
    finding->shown.ply = validator->progress.ply + 1;
    if (finding->shown.severity == GK_ERROR) {
        gk_text position = {0};
        validator->line.game->position(validator->line.state, &position);
        finding->position = record_keep_text(validator->record, &position);
        text_release(&position);
    }
    return finding;
}

struct finding *validator_error(struct validator *validator, enum code code, struct span span,
                                const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct finding *finding = at_ply(
        validator, record_vreport(validator->record, code, GK_ERROR, span, format, arguments));
    va_end(arguments);
    if (!validator->dead && validator_push(validator, GK_ITEM_UNREAD, span.at)) {
        validator->unread = (uint32_t)validator->record->item_count;
        validator->dead = 1;
    }
    return finding;
}

void validator_unreadable(struct validator *validator, struct span span, const char *text,
                          size_t size)
{
    const struct game *game = validator->line.game;
    struct finding *finding =
        validator_error(validator, CODE_SYNTAX, span, "cannot read '%.*s' as a %s move",
                        QUOTED(text, size), game->title);
    int x, y;
    const char *const point = point_scan(text, &x, &y);
    finding_hint(validator->record, finding, "%s", game->example);
    if (!validator->progress.ply && !validator->record->known[KEY_GAME] && point &&
        !is_one_of(*point, "-x*+#") && is_upper(*text))
        finding_hint(
            validator->record, finding,
            "for a game of stones, name it in the header, as in 'game: go', or with --game");
}

bool validator_scan(struct validator *validator, const char *text, struct span span,
                    gk_move *written)
{
    const char *end = validator->line.game->scan(validator->line.state, skip_blanks(text), written);
    if (end && !*skip_blanks(end))
        return true;
    validator_unreadable(validator, span, text, strlen(text));
    return false;
}

bool validator_verdict(struct validator *validator, enum code code, gk_move written, gk_move played,
                       struct span span)
{
    const struct game *game = validator->line.game;
    struct state *state = validator->line.state;
    const bool stands = code_severity(code) != GK_ERROR;
    if (code == CODE_MEMORY) {
        out_of_memory(validator);
        return false;
    }
    if (stands)
        game->undo(state, played);
    gk_text_clear(&validator->message);
    gk_text_clear(&validator->hint);
    if (validator->record->finding_count <= FINDING_LIMIT || !validator->record->errors)
        game->explain(state, written, code, &validator->message, &validator->hint);
    validator->record->failed |= validator->message.failed || validator->hint.failed;

    const char *message = text_string(&validator->message);
    struct finding *finding =
        stands ? at_ply(validator, record_report(validator->record, code, span, "%s", message))
               : validator_error(validator, code, span, "%s", message);
    if (validator->hint.size)
        finding_hint(validator->record, finding, "%s", validator->hint.data);
    if (stands && game->play(state, played, &played) == CODE_MEMORY)
        out_of_memory(validator);
    return !validator->dead;
}

const char *validator_take(struct validator *validator, const char *at)
{
    gk_record *record = validator->record;
    const uint16_t depth = (uint16_t)validator->depth;
    for (size_t count = MOST_TAKEN; count >= MOST_TAKEN - 1 && !validator->dead;) {
        if (!ARRAY_ROOM(record->items, record->item_capacity, record->item_count + MOST_TAKEN)) {
            out_of_memory(validator);
            break;
        }
        struct item *const items = &record->items[record->item_count];
        if (!(count =
                  validator->line.game->take(validator->line.state, validator->text, &at, items)))
            break;
        uint32_t link = (uint32_t)record->item_count, ply = validator->progress.ply;
        for (struct item *item = items; item < items + count; item++) {
            item->link = link++;
            item->ply = ++ply;
            item->depth = depth;
            item->kind = GK_ITEM_MOVE;
            item->flags = ITEM_PLAYED;
        }
        items->link = validator->line.last;
        record->item_count = validator->line.last = validator->progress.step = link;
        validator->progress.ply = ply;
    }
    return at;
}

void validator_wrong_number(struct validator *validator, uint32_t number, bool ellipsis,
                            struct span span)
{
    const struct game *game = validator->line.game;
    const struct state *state = validator->line.state;
    struct progress *progress = &validator->progress;
    if (game->free_turns && (number == state->number || number == progress->ply + 1))
        return;
    if (number == state->number) {
        if (state->turn == game->first && ellipsis)
            at_ply(validator, record_report(validator->record, CODE_MOVE_NUMBER, span,
                                            "'%u...' is for %s's action, but it is %s's turn",
                                            (unsigned)number, side_name(other_side(state->turn)),
                                            side_name(state->turn)));
    } else if (number - state->number != progress->drift) {
        progress->drift = number - state->number;
        at_ply(validator, record_report(validator->record, CODE_MOVE_NUMBER, span,
                                        "this is move %u, not move %u", (unsigned)state->number,
                                        (unsigned)number));
    }
}

void validator_comment(struct validator *validator, const char *text, size_t size, struct span span,
                       unsigned flags)
{
    if (validator->dead)
        return;
    const struct game *game = validator->line.game;
    const char *comment = record_keep(validator->record, text, size);
    if (game->command && starts_with(comment, NODE_COMMAND))
        flags |= ITEM_NODE;
    if (game->command && comment_has_open_command(comment)) {
        validator_error(validator, CODE_BAD_COMMAND, span,
                        "a command in this comment lacks its ']'");
    } else if (game->command && comment_changes_play(comment)) {
        gk_text_clear(&validator->message);
        const enum code code = game->command(validator->line.state, comment, &validator->message);
        if (code == CODE_MEMORY || validator->message.failed)
            out_of_memory(validator);
        else if (code != CODE_NONE)
            validator_error(validator, code, span, "%s", text_string(&validator->message));
        else if (validator->message.size)
            record_report_as(validator->record, CODE_BAD_COMMAND, GK_WARNING, span, "%s",
                             validator->message.data);
        flags |= ITEM_PLAYED;
        validator->record->has_commands = true;
    }
    struct item *item =
        validator->dead ? NULL : validator_push(validator, GK_ITEM_COMMENT, span.at);
    if (!item)
        return;
    item->comment = comment;
    item->flags = (uint8_t)flags;
    if (flags & ITEM_NODE)
        validator->progress.step = (uint32_t)validator->record->item_count;
    if (flags & ITEM_PLAYED)
        validator->line.last = (uint32_t)validator->record->item_count;
}

void validator_glyph(struct validator *validator, unsigned glyph, struct span span, unsigned flags)
{
    const uint32_t step = validator->progress.step;
    if (validator->dead)
        return;
    if (!step || validator->record->items[step - 1].kind != GK_ITEM_MOVE) {
        validator_error(validator, CODE_SYNTAX, span, "a glyph must follow a move");
        return;
    }
    struct item *item = validator_push(validator, GK_ITEM_GLYPH, span.at);
    if (item) {
        item->glyph = glyph;
        item->flags = (uint8_t)flags;
    }
}

void validator_open(struct validator *validator, struct span span)
{
    gk_record *record = validator->record;
    const struct progress progress = validator->progress;
    if (!validator->dead && !progress.step)
        validator_error(validator, CODE_SYNTAX, span,
                        "a variation must follow the move that it replaces");
    else if (!validator->dead && validator->depth == VARIATION_LIMIT)
        validator_error(validator, CODE_LIMIT, span, "variations are nested more than %d deep",
                        VARIATION_LIMIT);
    if (validator->dead) {
        validator->dead++;
        return;
    }
    const struct item *step = &record->items[progress.step - 1];
    validator->forks[validator->depth++] =
        (struct fork){progress, validator->line.last, (uint32_t)record->item_count};
    validator->progress =
        (struct progress){0, step->ply - (step->kind == GK_ITEM_MOVE), progress.drift};
    record->has_variations = true;
    if (!line_go(&validator->line, record, step->link))
        out_of_memory(validator);
    validator_push(validator, GK_ITEM_OPEN, span.at);
}

bool validator_close(struct validator *validator, uint32_t at)
{
    gk_record *record = validator->record;
    if (validator->dead > 1) {
        validator->dead--;
        return true;
    }
    if (validator->unread) {
        struct item *unread = &record->items[validator->unread - 1];
        unread->unread = at > unread->at ? at - unread->at : 0;
    }
    if (!validator->depth)
        return false;
    const struct fork *fork = &validator->forks[validator->depth - 1];
    if (!record->failed && line_go(&validator->line, record, fork->last)) {
        validator->progress = fork->progress;
        validator->dead = validator->unread = 0;
        record->items[fork->open].close = (uint32_t)record->item_count;
        validator_push(validator, GK_ITEM_CLOSE, at);
    } else {
        out_of_memory(validator);
    }
    validator->depth--;
    return true;
}
