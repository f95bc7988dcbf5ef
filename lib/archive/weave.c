/* The moves and annotation of several copies of a game, as one tree. The main line is matched only
 * with the main line, so a variation that repeats its move stays a variation. */
#include "archive/weave.h"

#include "record/comment.h"
#include "rules/point.h"

#include <stdio.h>
#include <stdlib.h>

enum { BYTES_OF_A_STEP = 16 };

/* In the order in which they are written. The move stands after PLACE_BEFORE. */
enum place { PLACE_BEFORE, PLACE_GLYPH, PLACE_AFTER };

/* A move, a comment that is a step of its own, or a variation that has neither. Links are indices,
 * and 0 is none. */
struct step {
    gk_move move;
    gk_move sequel;   /* of a step with no move: the move that follows it, or 0 */
    uint64_t words;   /* of such a step: a hash of its comments */
    uint64_t setup;   /* a hash of the stones that its comments set up */
    const char *node; /* the comment that it is, or NULL */
    uint32_t item;    /* its index plus one, if the first copy has it */
    uint32_t next, alternative, first_remark, last_remark;
    uint32_t copy; /* the last one that had it */
    bool is_main;
};

struct remark {
    const char *comment; /* NULL for a glyph, and for what the first copy has */
    uint32_t glyph, item, next;
    enum place place;
};

void weave_begin(struct weave *weave)
{
    map_clear(&weave->said);
    arena_reset(&weave->texts);
    gk_text_clear(&weave->scratch);
    weave->copies = 0;
    weave->size = 0;
    weave->step_count = weave->remark_count = 1;
    weave->failed = !ARRAY_ROOM(weave->steps, weave->step_capacity, 1);
    if (!weave->failed)
        weave->steps[0] = (struct step){.is_main = true};
}

void weave_release(struct weave *weave)
{
    free(weave->steps);
    free(weave->remarks);
    map_release(&weave->said);
    arena_release(&weave->texts);
    text_release(&weave->scratch);
}

static const char *keep(struct weave *weave, const char *text)
{
    const char *const kept = arena_copy(&weave->texts, text, strlen(text));
    weave->failed |= !kept;
    weave->size += weave->copies > 1 ? strlen(text) + BYTES_OF_A_STEP : 0;
    return kept ? kept : "";
}

/* Leaves in the scratch text what a remark is known by, in which blanks count as one space. */
static void name_remark(struct weave *weave, uint32_t step, enum place place, const char *at,
                        const char *end)
{
    gk_text *name = &weave->scratch;
    text_cut(name, 0);
    text_add(name, (const char *)&step, sizeof step);
    text_char(name, (char)place);
    while (at < end && (at = skip_blanks(at)) < end) {
        text_char(name, ' ');
        for (; at < end && skip_blanks(at) == at; at++)
            text_char(name, *at);
    }
    weave->failed |= name->failed;
}

/* Notes that it has been said, and tells whether that is new. */
static bool say(struct weave *weave, uint32_t step, enum place place, const char *at,
                const char *end)
{
    const size_t known = weave->said.count;
    name_remark(weave, step, place, at, end);
    weave->failed |=
        map_add(&weave->said, text_string(&weave->scratch), weave->scratch.size) == MAP_NONE;
    return weave->said.count > known;
}

/* SGF joins the comments of a move as lines of one, so a comment is known by its lines too. */
static bool say_comment(struct weave *weave, uint32_t step, enum place place, const char *comment)
{
    const char *const end = comment + strlen(comment);
    if (!*skip_blanks(comment) || !say(weave, step, place, comment, end))
        return false;
    if (line_end(comment, end) == end)
        return true;
    const char *const last = trim_end(comment, end);
    bool is_new = line_end(skip_blanks(comment), last) == last;
    for (const char *at = comment; *(at = skip_blanks(at)); at = line_end(at, end))
        is_new |= say(weave, step, place, at, line_end(at, end));
    return is_new;
}

static void append_remark(struct weave *weave, uint32_t step, struct remark remark)
{
    if ((weave->failed |=
         !ARRAY_ROOM(weave->remarks, weave->remark_capacity, weave->remark_count + 1)))
        return;
    struct step *owner = &weave->steps[step];
    const uint32_t index = (uint32_t)weave->remark_count++;
    weave->remarks[index] = remark;
    *(owner->last_remark ? &weave->remarks[owner->last_remark].next : &owner->first_remark) = index;
    owner->last_remark = index;
}

static void add_comment(struct weave *weave, uint32_t step, enum place place, const char *comment)
{
    if (say_comment(weave, step, place, comment))
        append_remark(weave, step, (struct remark){keep(weave, comment), .place = place});
}

void weave_preface(struct weave *weave, const char *comment)
{
    add_comment(weave, 0, PLACE_AFTER, comment);
}

static void add_remark(struct weave *weave, uint32_t step, enum place place,
                       const gk_record *record, size_t index)
{
    const struct item *item = &record->items[index];
    char number[16];
    if (item->kind == GK_ITEM_GLYPH) {
        place = PLACE_GLYPH;
        const int size = snprintf(number, sizeof number, "%u", item->glyph);
        if (say(weave, step, place, number, number + size) && weave->copies > 1) {
            append_remark(weave, step, (struct remark){.glyph = item->glyph, .place = place});
            weave->size += (size_t)size;
        }
    } else if (weave->copies > 1) {
        add_comment(weave, step, place, item->comment);
    } else {
        say_comment(weave, step, place, item->comment);
    }
    if (weave->copies == 1)
        append_remark(weave, step, (struct remark){.item = (uint32_t)index + 1, .place = place});
}

/* Describes the step at `index`, whose comments start at `first`. Its line ends at `end`. */
static struct step describe(const struct weave *weave, const gk_record *record, size_t first,
                            size_t index, size_t end)
{
    const struct item *item = index < end ? &record->items[index] : NULL;
    struct step step = {item && item->kind == GK_ITEM_MOVE ? item->move : 0,
                        .node = item && item->flags & ITEM_NODE ? item->comment : NULL,
                        .item = item && weave->copies == 1 ? (uint32_t)index + 1 : 0,
                        .copy = weave->copies, .is_main = item && !item->depth};
    for (size_t i = first; record->items && record->holds & HOLDS_COMMANDS && i < end &&
                           (i <= index || !item_is_step(&record->items[i]));
         i = record_skip(record, i)) {
        gk_command command = {
            .end = record->items[i].kind == GK_ITEM_COMMENT ? record->items[i].comment : ""};
        while (gk_comment_command(command.end, &command))
            if (command_is(&command, "setup"))
                step.setup =
                    hash_bytes(command.arguments, command.arguments_size, step.setup + (i < index));
    }
    for (size_t i = index; step.node && i < end; i = record_skip(record, i)) {
        item = &record->items[i];
        if (i > index && item_is_step(item)) {
            step.sequel = item->kind == GK_ITEM_MOVE ? item->move : 0;
            break;
        }
        if (item->kind == GK_ITEM_COMMENT)
            step.words = hash_bytes(item->comment, strlen(item->comment), step.words);
    }
    return step;
}

static bool same_move(const gk_record *record, gk_move a, gk_move b)
{
    return !((a ^ b) & ~(gk_move)(record->game->point_moves ? POINT_NAMES_SIDE : 0));
}

/* How well a step of the tree stands for a new one: 0 is not at all, and 2 exactly. One without a
 * move is known by its text or by the move that follows, and is never another of the same copy. */
static int likeness(const gk_record *record, const struct step *old, const struct step *new)
{
    if (old->setup != new->setup || !old->node != !new->node ||
        !same_move(record, old->move, new->move))
        return 0;
    if (new->move || old->copy == new->copy)
        return new->move ? 2 : 0;
    return (old->words == new->words) + (old->sequel == new->sequel);
}

/* Puts a new step between `before` and what that has as its next step, or as its alternative. */
static uint32_t insert(struct weave *weave, struct step step, uint32_t before, bool as_alternative)
{
    if ((weave->failed |= !ARRAY_ROOM(weave->steps, weave->step_capacity, weave->step_count + 1)))
        return 0;
    const uint32_t index = (uint32_t)weave->step_count++;
    if (step.node && !step.item)
        step.node = keep(weave, step.node);
    if (step.node)
        say_comment(weave, index, PLACE_AFTER, step.node + strlen(NODE_COMMAND));
    step.next = as_alternative ? 0 : weave->steps[before].next;
    *(as_alternative ? &weave->steps[before].alternative : &weave->steps[before].next) = index;
    weave->steps[index] = step;
    weave->size += weave->copies > 1 ? BYTES_OF_A_STEP : 0;
    return index;
}

/* Finds the step among `head` and its alternatives, or makes it the last of them. */
static uint32_t place_beside(struct weave *weave, const gk_record *record, struct step step,
                             uint32_t head)
{
    uint32_t best = 0, last = head;
    int most = 0;
    for (uint32_t at = head; at && most < 2; last = at, at = weave->steps[at].alternative) {
        const int like = weave->steps[at].is_main ? 0 : likeness(record, &weave->steps[at], &step);
        best = like > most ? at : best;
        most = like > most ? like : most;
    }
    return best ? best : insert(weave, step, last, true);
}

/* Copies may differ in the steps between two moves of the main line. 0 if the move is another. */
static uint32_t place_on_main_line(struct weave *weave, const gk_record *record, struct step step,
                                   uint32_t last)
{
    uint32_t best = 0, at;
    int most = 0;
    for (; most < 2 && (at = weave->steps[last].next) && !weave->steps[at].move; last = at) {
        const int like = likeness(record, &weave->steps[at], &step);
        best = like > most ? at : best;
        most = like > most ? like : most;
    }
    if (best || !step.move || weave->copies == 1)
        return best ? best : insert(weave, step, last, false);
    at = weave->steps[last].next;
    return at && same_move(record, weave->steps[at].move, step.move) ? at : 0;
}

/* Adds the items from `first` up to `end`: the main line if `head` is 0, and else an alternative to
 * that step. The recursion is as deep as the variations are. */
static bool add_line(struct weave *weave, const gk_record *record, size_t first, size_t end,
                     uint32_t head)
{
    const bool is_main = !head;
    size_t i = first;
    while (!is_main && i < end && !item_is_step(&record->items[i]))
        i++;
    uint32_t current =
        is_main ? 0 : place_beside(weave, record, describe(weave, record, first, i, end), head);
    for (size_t lead = first; lead < i && !weave->failed; lead++)
        add_remark(weave, current, PLACE_BEFORE, record, lead);
    weave->steps[current].copy = weave->copies;
    for (const size_t placed = is_main ? end : i; i < end && !weave->failed;
         i = record_skip(record, i)) {
        const struct item *item = &record->items[i];
        if (item->kind == GK_ITEM_OPEN) {
            add_line(weave, record, i + 1, item->close, head);
            continue;
        }
        if (!item_is_step(item)) {
            add_remark(weave, current, PLACE_AFTER, record, i);
            continue;
        }
        if (i != placed) {
            const struct step step = describe(weave, record, i, i, end);
            const uint32_t next = weave->steps[current].next;
            current = is_main ? place_on_main_line(weave, record, step, current)
                      : next  ? place_beside(weave, record, step, next)
                              : insert(weave, step, current, false);
            head = is_main || !next ? current : next;
        }
        if (!current)
            return weave->failed;
        weave->steps[current].copy = weave->copies;
        if (item->flags & ITEM_NODE)
            add_comment(weave, current, PLACE_AFTER,
                        skip_spaces(item->comment + strlen(NODE_COMMAND)));
    }
    return true;
}

bool weave_add(struct weave *weave, const gk_record *record)
{
    weave->copies++;
    return weave->failed || add_line(weave, record, 0, record->item_count, 0);
}

static void write_remarks(const struct weave *weave, const struct step *step, enum place place,
                          struct making *making)
{
    for (uint32_t at = step->first_remark; at; at = weave->remarks[at].next) {
        const struct remark *remark = &weave->remarks[at];
        char glyph[16];
        if (remark->place != place)
            continue;
        if (remark->item) {
            making_copy(making, remark->item - 1, remark->item);
        } else if (remark->comment) {
            making_add(making, GK_ITEM_COMMENT, remark->comment);
        } else {
            snprintf(glyph, sizeof glyph, "$%u", (unsigned)remark->glyph);
            making_add(making, GK_ITEM_GLYPH, glyph);
        }
    }
}

static void write_step(const struct weave *weave, const struct step *step, struct making *making)
{
    write_remarks(weave, step, PLACE_BEFORE, making);
    if (step->item)
        making_copy(making, step->item - 1, step->item);
    else if (step->move)
        making_check(making, gk_builder_move(making->builder, step->move));
    else if (step->node)
        making_add(making, GK_ITEM_COMMENT, step->node);
    write_remarks(weave, step, PLACE_GLYPH, making);
    write_remarks(weave, step, PLACE_AFTER, making);
}

/* Writes a step and all that follows it. The builder's limit on depth bounds the recursion. */
static void write_line(const struct weave *weave, const struct step *step, struct making *making)
{
    write_step(weave, step, making);
    while (step->next && making->status == GK_OK) {
        step = &weave->steps[step->next];
        write_step(weave, step, making);
        for (uint32_t at = step->alternative; at; at = weave->steps[at].alternative) {
            making_add(making, GK_ITEM_OPEN, NULL);
            write_line(weave, &weave->steps[at], making);
            making_add(making, GK_ITEM_CLOSE, NULL);
        }
    }
}

void weave_write(struct weave *weave, struct making *making)
{
    making_check(making, weave->failed ? GK_ERROR_MEMORY
                         : making->origin->source.size + weave->size > RECORD_LIMIT
                             ? GK_ERROR_ARGUMENT
                             : GK_OK);
    if (making->status == GK_OK)
        write_line(weave, &weave->steps[0], making);
}
