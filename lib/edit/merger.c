/* Makes one record of the copies of a game. This file merges their headers and results, and
 * merged_moves.c their moves. */
#include "base/chars.h"
#include "compare/collation.h"
#include "compare/pairing_words.h"
#include "edit/derived.h"
#include "edit/merged_moves.h"

#include <inttypes.h>
#include <stdlib.h>

struct merged_key {
    const char *key, *value;
    bool nested;
    bool is_changed;   /* the first copy lacks it, or has another value */
    unsigned variants; /* how many of KEY-2, KEY-3 and so on are known to be taken */
};

struct gk_merger {
    const gk_record *first;
    unsigned flags, gains;
    struct merged_moves moves;
    struct merged_key *fields;
    size_t field_count, field_capacity;
    size_t header_added;     /* about how many bytes the later copies have added to it */
    size_t known[KEY_OTHER]; /* the index of each known key's field, plus one */
    struct map names;    /* every other key, as it is and in lower case, with its field's index */
    struct map variants; /* each key with each of the values that it has as KEY-2 and so on */
    const char *result;  /* NULL while no copy has one */
    struct arena strings;
    gk_text text;
    gk_builder *builder;
    bool failed;
};

gk_merger *gk_merger_new(void)
{
    gk_merger *merger = calloc(1, sizeof *merger);
    if (merger && !(merger->builder = gk_builder_new())) {
        free(merger);
        return NULL;
    }
    return merger;
}

void gk_merger_free(gk_merger *merger)
{
    if (!merger)
        return;
    merged_moves_release(&merger->moves);
    free(merger->fields);
    map_release(&merger->names);
    map_release(&merger->variants);
    arena_release(&merger->strings);
    text_release(&merger->text);
    gk_builder_free(merger->builder);
    free(merger);
}

static gk_status status_of(const gk_merger *merger)
{
    return merger->failed || merger->moves.failed || merger->text.failed ? GK_ERROR_MEMORY : GK_OK;
}

static const char *keep(gk_merger *merger, const char *text)
{
    const char *const kept = arena_copy(&merger->strings, text, strlen(text));
    merger->failed |= !kept;
    return kept ? kept : "";
}

/* Puts a key into the merger's text, for a look-up in `names`. The lower-case form ends in a NUL,
 * so that it differs from a key that was typed in lower case. */
static const gk_text *name_key(gk_merger *merger, const char *key, bool in_lower_case)
{
    text_cut(&merger->text, 0);
    for (; *key; key++)
        text_char(&merger->text, (char)(in_lower_case ? to_lower(*key) : *key));
    text_repeat(&merger->text, '\0', in_lower_case);
    return &merger->text;
}

static void append_field(gk_merger *merger, enum key known, struct merged_key field)
{
    const size_t index = merger->field_count;
    merger->failed |=
        !ARRAY_ADD(merger->fields, merger->field_count, merger->field_capacity, field);
    if (merger->failed)
        return;
    if (known != KEY_OTHER)
        merger->known[known] = index + 1;
    for (int lower = 0; known == KEY_OTHER && lower < 2; lower++) {
        const gk_text *name = name_key(merger, field.key, lower);
        const size_t count = merger->names.count;
        merger->failed |= map_add(&merger->names, text_string(name), name->size) == MAP_NONE;
        if (merger->names.count > count)
            merger->names.keys[count].value = index;
    }
}

/* Finds a key's field. An exact match is preferred to one in another letter case. */
static struct merged_key *find_field(gk_merger *merger, enum key known, const char *key)
{
    if (known != KEY_OTHER)
        return merger->known[known] ? &merger->fields[merger->known[known] - 1] : NULL;
    for (int lower = 0; lower < 2; lower++) {
        const gk_text *name = name_key(merger, key, lower);
        const size_t found = map_find(&merger->names, text_string(name), name->size);
        if (found != MAP_NONE)
            return &merger->fields[merger->names.keys[found].value];
    }
    return NULL;
}

static void set_field(gk_merger *merger, const struct entry *entry)
{
    struct merged_key *old = find_field(merger, entry->known, entry->key);
    const struct merged_key field = {old ? old->key : keep(merger, entry->key),
                                     keep(merger, entry->value), entry->nested, .is_changed = true};
    if (old)
        *old = field;
    else
        append_field(merger, entry->known, field);
    merger->header_added += strlen(field.key) + strlen(field.value) + strlen("[ \"\"]\n");
    merger->gains |= GK_GAIN_HEADER;
}

gk_status gk_merger_begin(gk_merger *merger, const gk_record *first, unsigned flags, gk_text *why)
{
    merger->first = NULL;
    if (need_right_record(first, why) != GK_OK)
        return GK_ERROR_RECORD;
    merger->first = first;
    merger->flags = flags;
    merger->field_count = merger->header_added = 0;
    memset(merger->known, 0, sizeof merger->known);
    map_clear(&merger->names);
    map_clear(&merger->variants);
    merger->result = first->outcome == OUTCOME_OPEN ? NULL : first->result;
    merger->failed = false;
    arena_reset(&merger->strings);
    gk_text_clear(&merger->text);
    for (const struct entry *entry = first->entries; entry < first->entries + first->entry_count;
         entry++)
        append_field(merger, entry->known,
                     (struct merged_key){entry->key, entry->value, entry->nested, false, 0});
    merged_moves_begin(&merger->moves, first);
    return status_of(merger);
}

/* Whether the round `value` gives all that `other` does. "3.12" covers "R3", and "03" covers "3".
 */
static bool covers_round(const char *value, const char *other)
{
    const struct round_name a = round_name_of(value), b = round_name_of(other);
    return b.round_size && a.round_size == b.round_size &&
           !memcmp(a.round, b.round, b.round_size) &&
           (!b.board_size ||
            (a.board_size == b.board_size && !memcmp(a.board, b.board, b.board_size)));
}

/* Whether two values of a key can both be right. */
static bool values_agree(gk_merger *merger, enum key key, const char *a, const char *b)
{
    double first, second;
    /* All copies have the same starting position, even if they write it differently. */
    if (same(a, b) || key == KEY_POSITION || key == KEY_SIZE)
        return true;
    if (key == KEY_WHITE || key == KEY_BLACK) {
        text_cut(&merger->text, 0);
        player_put_key(&merger->text, a);
        const size_t size = merger->text.size;
        player_put_key(&merger->text, b);
        return size && merger->text.size == 2 * size &&
               !memcmp(merger->text.data, merger->text.data + size, size);
    }
    if (key == KEY_ROUND)
        return covers_round(a, b) || covers_round(b, a);
    if (key == KEY_KOMI && parse_decimal(a, &first) && parse_decimal(b, &second))
        return first == second;
    return (key == KEY_TERMINATION || key == KEY_RULES || key == KEY_RESULT) && same_word(a, b);
}

/* Whether `value` is a more detailed form of `other`, as round 3.12 is of round 3. */
static bool is_fuller_value(enum key key, const char *value, const char *other)
{
    return key == KEY_ROUND && covers_round(value, other) && !covers_round(other, value);
}

/* Adds the text as a comment before the moves. A space keeps any "[%" from starting a command. */
static void add_preface(gk_merger *merger, const char *label, const char *at, const char *end)
{
    text_cut(&merger->text, 0);
    text_put(&merger->text, label);
    for (; at < end; at++) {
        text_char(&merger->text, *at);
        text_put(&merger->text, starts_with(at, "[%") ? " " : "");
    }
    merged_moves_preface(&merger->moves, text_string(&merger->text));
}

/* Records that KEY-2, KEY-3 or a later one has this value. False if that was known already. */
static bool enter_variant(gk_merger *merger, const char *key, const char *value)
{
    const size_t known = merger->variants.count;
    name_key(merger, key, true);
    text_put(&merger->text, value);
    merger->failed |=
        map_add(&merger->variants, text_string(&merger->text), merger->text.size) == MAP_NONE;
    return merger->variants.count > known;
}

/* Gives the first of KEY-2, KEY-3 and so on that is free, or NULL if one of them has this value. */
static const char *name_variant(gk_merger *merger, struct merged_key *field, const char *value)
{
    for (bool is_new = enter_variant(merger, field->key, value);
         is_new && status_of(merger) == GK_OK; field->variants++) {
        text_cut(&merger->text, 0);
        text_format(&merger->text, "%s-%u", field->key, field->variants + 2);
        const char *const name = keep(merger, text_string(&merger->text));
        const struct merged_key *taken = find_field(merger, KEY_OTHER, name);
        if (!taken)
            return name;
        enter_variant(merger, field->key, taken->value);
        is_new = !same(taken->value, value);
    }
    return NULL;
}

static void warn_of_dropped(const gk_merger *merger, gk_record *copy, struct span span,
                            const char *what)
{
    finding_hint(copy,
                 record_report(copy, CODE_LOSSY, span, "this copy is dropped, and its %.*s with it",
                               QUOTED_STRING(what)),
                 "the copy that stays is at %s:%" PRIu64 "; gounki-merge keeps it all",
                 gk_record_file(merger->first), gk_record_line(merger->first));
}

static void add_conflict(gk_merger *merger, gk_record *copy, const struct entry *entry,
                         const char *earlier)
{
    const size_t size = merger->moves.added;
    struct merged_key *field = find_field(merger, entry->known, entry->key);
    const char *variant = NULL;
    if (merger->flags & GK_MERGE_HEADER_ONLY) {
        warn_of_dropped(merger, copy, entry->value_span, entry->key);
    } else if (merger->flags & GK_MERGE_KNOWN_KEYS) {
        text_cut(&merger->text, 0);
        text_format(&merger->text, "Another copy has %s: ", entry->key);
        add_preface(merger, keep(merger, text_string(&merger->text)), entry->value,
                    entry->value + strlen(entry->value));
    } else if ((variant =
                    name_variant(merger, field ? field : &(struct merged_key){.key = entry->key},
                                 entry->value)) != NULL) {
        set_field(merger, &(struct entry){variant, entry->value, .known = KEY_OTHER,
                                          .nested = entry->nested});
    }
    if (!variant && merger->moves.added == size)
        return;
    finding_hint(copy,
                 record_report(copy, CODE_CONFLICT, entry->value_span,
                               "this copy has the %s '%.*s', and an earlier one '%.*s'", entry->key,
                               QUOTED_STRING(entry->value), QUOTED_STRING(earlier)),
                 "the first copy is at %s:%" PRIu64 "; this value is kept %s%s",
                 gk_record_file(merger->first), gk_record_line(merger->first),
                 variant ? "as " : "in a comment", variant ? variant : "");
}

/* Whether `result` is a more detailed form of `other`, as B+3.5 is of 0-1, and B+Resign of B+R. */
static bool is_fuller_result(const char *result, const char *other)
{
    return result_is_detailed(result) &&
           (!result_is_detailed(other) || (strlen(result) > strlen(other) && !is_digit(other[2]) &&
                                           starts_with_word(result, other)));
}

static void add_result(gk_merger *merger, gk_record *copy)
{
    const struct entry *entry = record_entry(copy, KEY_RESULT);
    const char *const result = copy->result, *const earlier = merger->result;
    if (copy->outcome == OUTCOME_OPEN)
        return;
    if (!earlier || is_fuller_result(result, earlier)) {
        merger->result = keep(merger, result);
        merger->gains |= GK_GAIN_HEADER;
    } else if (!same_word(result, earlier) && !is_fuller_result(earlier, result)) {
        add_conflict(merger, copy,
                     &(struct entry){key_name(KEY_RESULT), result, .known = KEY_RESULT,
                                     .value_span = entry ? entry->value_span : copy->closing_span},
                     earlier);
    }
    const struct merged_key *field = find_field(merger, KEY_RESULT, NULL);
    if (field ? merger->result != earlier : entry != NULL)
        set_field(merger,
                  &(struct entry){key_name(KEY_RESULT), merger->result, .known = KEY_RESULT});
}

static bool conflicts(gk_merger *merger, const struct entry *entry)
{
    const struct merged_key *field = find_field(merger, entry->known, entry->key);
    return field && value_is_given(field->value) && value_is_given(entry->value) &&
           !values_agree(merger, entry->known, field->value, entry->value);
}

static void add_entry(gk_merger *merger, gk_record *copy, const struct entry *entry)
{
    const struct merged_key *field = find_field(merger, entry->known, entry->key);
    if (field && same(field->value, entry->value))
        return;
    if (entry->known == KEY_RESULT && result_parse(entry->value, true, &(enum outcome){0}))
        return;
    if (!value_is_given(entry->value) && (field || merger->flags & GK_MERGE_HEADER_ONLY))
        return;
    if (!field || !value_is_given(field->value) ||
        is_fuller_value(entry->known, entry->value, field->value))
        set_field(merger, entry);
    else if (conflicts(merger, entry))
        add_conflict(merger, copy, entry, field->value);
}

/* If copies were matched by their moves alone, a copy may name other players. Its header must then
 * not be merged. */
static bool has_other_players(gk_merger *merger, const gk_record *copy)
{
    const struct entry *white = record_entry(copy, KEY_WHITE),
                       *black = record_entry(copy, KEY_BLACK);
    return (white && conflicts(merger, white)) || (black && conflicts(merger, black));
}

static void add_header(gk_merger *merger, gk_record *copy, bool has_same_start)
{
    if (merger->flags & GK_MERGE_HEADER_ONLY && has_other_players(merger, copy)) {
        warn_of_dropped(merger, copy, (struct span){copy->begin, 0}, "header");
        return;
    }
    for (size_t i = 0; i < copy->entry_count; i++)
        if (has_same_start || copy->entries[i].known != KEY_POSITION)
            add_entry(merger, copy, &copy->entries[i]);
    add_result(merger, copy);
}

static bool same_span(const gk_record *a, struct span in_a, const gk_record *b, struct span in_b)
{
    return in_a.size == in_b.size &&
           !memcmp(text_string(&a->source) + in_a.at, text_string(&b->source) + in_b.at, in_a.size);
}

/* Adds what a copy has outside its header's values and its items, or warns that it is dropped. */
static void add_other_text(gk_merger *merger, gk_record *copy)
{
    const gk_record *first = merger->first;
    gk_text own = {0}, known = {0};
    for (int below = 0; below < 2; below++)
        merger->failed |= gk_record_margin(copy, below, &own) != GK_OK ||
                          gk_record_margin(first, below, &known) != GK_OK;
    if (own.size && !same(own.data, text_string(&known)))
        add_preface(merger, "", own.data, own.data + own.size - 1);
    text_release(&own);
    text_release(&known);
    if (copy->typed & TYPED_HEADER_COMMENTS && !same_span(copy, copy->header, first, first->header))
        record_report(copy, CODE_LOSSY, (struct span){copy->header.at, 0},
                      "the YAML comments in the header of this copy are dropped");
    if (copy->unread)
        record_report(copy, CODE_LOSSY, (struct span){copy->begin, 0},
                      "joining this copy to another drops %s", copy->unread);
}

gk_status gk_merger_add(gk_merger *merger, gk_record *copy, unsigned *gains, gk_text *why)
{
    const gk_record *first = merger->first;
    const bool header_only = merger->flags & GK_MERGE_HEADER_ONLY;
    const size_t size = merger->moves.added;
    *gains = merger->gains = 0;
    if (!first)
        return text_fail(why, GK_ERROR_ARGUMENT, "the merger has not been begun");
    merger->first = NULL;
    if (need_right_record(copy, why) != GK_OK)
        return GK_ERROR_RECORD;
    const bool fits =
        (copy->game == first->game || !copy->plies) && merged_moves_add(&merger->moves, copy);
    if (!fits && (!header_only || copy->game != first->game))
        return text_fail(why, GK_ERROR_RECORD, "they have different main lines");
    merger->first = first;
    add_header(merger, copy, fits);
    add_other_text(merger, copy);
    const bool gains_annotation =
        merger->moves.added > size || (!fits && copy->item_count > copy->plies);
    if (gains_annotation && header_only)
        warn_of_dropped(merger, copy, (struct span){copy->begin, 0}, "annotation");
    record_locate(copy);
    *gains = merger->gains | (gains_annotation ? GK_GAIN_ANNOTATION : 0);
    return copy->failed ? GK_ERROR_MEMORY : status_of(merger);
}

static void write_header(gk_merger *merger, struct batch *batch)
{
    const gk_record *first = merger->first;
    for (size_t i = 0; i < merger->field_count && batch->status == GK_OK; i++) {
        const struct merged_key *field = &merger->fields[i];
        const bool is_known = key_find(field->key, strlen(field->key)) != KEY_OTHER;
        if (i >= first->entry_count && !is_known)
            batch->status =
                builder_append_key(batch->builder, field->key, field->value, field->nested);
        else if (field->is_changed)
            batch_key(batch, field->key, field->value);
    }
    if (merger->result && merger->result != first->result)
        batch_check(batch, gk_builder_result(batch->builder, merger->result, NULL));
}

gk_status gk_merger_finish(gk_merger *merger, gk_record *merged, gk_text *why)
{
    const gk_record *first = merger->first;
    if (!first)
        return text_fail(why, GK_ERROR_ARGUMENT, "the merger has not been begun");
    struct batch batch = batch_begin(merger->builder, first);
    batch_check(&batch, status_of(merger));
    if (first->header.size + merger->header_added > HEADER_LIMIT ||
        first->source.size + merger->header_added + merger->moves.added > RECORD_LIMIT)
        batch_check(&batch, GK_ERROR_ARGUMENT);
    write_header(merger, &batch);
    if (merger->flags & GK_MERGE_HEADER_ONLY)
        batch_copy(&batch, first, 0, first->item_count);
    else if (batch.status == GK_OK)
        batch.status = gk_builder_tree(merger->builder, merger->moves.tree, NULL);
    merger->first = NULL;
    return finish_right_record(&batch, merged, why);
}
