/* Sorts records into groups of copies. A group takes on every fact that one of its records gives,
 * so that a record with few facts cannot join two different games. */
#include "base/chars.h"
#include "compare/game_index.h"
#include "compare/prefix_index.h"
#include "settings/option.h"

#include <gounki/archive.h>
#include <stdlib.h>

struct copy_group {
    uint32_t plies, annotation; /* of its best record */
    uint32_t source;            /* a hash of the text of its latest record */
};

struct gk_copies {
    bool moves_only, by_prefix;
    struct main_line main_line;
    struct game_index index;
    struct prefix_index prefixes;
    struct copy_group *groups; /* numbered as the games of the index */
    size_t capacity;
    /* These are about the record that was added last. */
    struct game_facts facts;
    unsigned flags;            /* gk_copy_flag */
    enum outcome contradicted; /* the other result of an earlier copy, or OUTCOME_OPEN */
};

gk_copies *gk_copies_new(bool moves_only)
{
    gk_copies *copies = calloc(1, sizeof *copies);
    if (copies)
        copies->moves_only = moves_only;
    return copies;
}

void gk_copies_free(gk_copies *copies)
{
    if (!copies)
        return;
    main_line_release(&copies->main_line);
    game_index_release(&copies->index);
    prefix_index_release(&copies->prefixes);
    free(copies->groups);
    free(copies);
}

gk_status gk_copies_set(gk_copies *copies, const char *option, const char *value, gk_text *why)
{
    return same(option, "symmetric") ? option_switch(value, &copies->main_line.symmetric, why)
           : same(option, "prefix")  ? option_switch(value, &copies->by_prefix, why)
                                     : option_unknown(option, why);
}

static uint32_t weigh_annotation(const gk_record *record)
{
    /* Comments count by their length. Ties are broken by having a result, and then by the number of
     * header keys. */
    uint64_t weight = 0;
    for (size_t i = 0; record->item_count > record->plies && i < record->item_count; i++)
        if (record->items[i].kind == GK_ITEM_COMMENT)
            weight += 8 + strlen(record->items[i].comment);
        else if (record->items[i].kind != GK_ITEM_MOVE || record->items[i].depth)
            weight += 8;
    weight = (weight * 2 + (record->outcome != OUTCOME_OPEN)) * 64 +
             (record->entry_count < 63 ? record->entry_count : 63);
    return weight < UINT32_MAX ? (uint32_t)weight : UINT32_MAX;
}

/* Only a group's longest line is compared. Otherwise a short copy could join two different games.
 */
static bool suits_as_prefix(const void *user, size_t group, size_t plies)
{
    const gk_copies *copies = user;
    const struct game_query query = {.compared = (COPIES_SHARE & ~HAS_PLAY) | HAS_OUTCOME};
    return plies == copies->groups[group].plies &&
           game_index_suits(&copies->index, group, &copies->facts, query);
}

/* Results are compared in a second search, so that the hash table for that search is built only
 * when two results differ. */
static size_t find_same_moves(struct game_index *index, const struct game_facts *facts,
                              unsigned also)
{
    struct game_query query = {COPIES_SHARE, .required = HAS_PLAY};
    const size_t found = game_index_find(index, facts, query);
    query.compared |= also;
    return found == NO_GAME || game_index_suits(index, found, facts, query)
               ? found
               : game_index_find(index, facts, query);
}

/* `also` is HAS_OUTCOME if the results must agree, or else 0. */
static size_t find_group(gk_copies *copies, unsigned also)
{
    struct game_index *index = &copies->index;
    const struct game_facts *facts = &copies->facts;
    size_t found = find_same_moves(index, facts, also);
    if (found == NO_GAME && copies->by_prefix && also)
        found = prefix_index_find(&copies->prefixes, &copies->main_line, suits_as_prefix, copies);
    if (found == NO_GAME && facts->given & HAS_LISTING)
        found = game_index_find_pairing(index, facts, also);
    return found == NO_GAME ? game_index_find_other_half(index, facts, also) : found;
}

gk_status gk_copies_add(gk_copies *copies, const gk_record *record, size_t *number, bool *best)
{
    struct game_facts *facts = &copies->facts;
    const bool is_right = record->started && !record->errors;
    size_t found = NO_GAME, rival = NO_GAME;
    /* A record with an error has no facts, so no later record is matched with it. */
    *facts = (struct game_facts){0};
    if (is_right) {
        if (!main_line_hash(&copies->main_line, record))
            return GK_ERROR_MEMORY;
        *facts = game_facts_of(&copies->index, record, record->outcome);
        facts->given &= copies->moves_only ? HAS_OUTCOME | HAS_SHEET | HAS_LISTING : UINT32_MAX;
        game_facts_set_play(facts, copies->main_line.hash);
        found = find_group(copies, HAS_OUTCOME);
    }
    if (found == NO_GAME && facts->given & HAS_OUTCOME && !copies->moves_only &&
        (record->plies || facts->given & HAS_LISTING))
        rival = find_group(copies, 0);
    copies->contradicted = rival == NO_GAME
                               ? OUTCOME_OPEN
                               : (enum outcome)copies->index.games[rival].values[FACT_OUTCOME];
    const bool is_first_sheet =
        found != NO_GAME && facts->given & ~copies->index.games[found].given & HAS_SHEET;
    if (!ARRAY_ROOM(copies->groups, copies->capacity, copies->index.count + 1) ||
        (*number = game_index_add(&copies->index, found, facts)) == NO_GAME)
        return GK_ERROR_MEMORY;

    struct copy_group *group = &copies->groups[*number];
    const struct copy_group added = {
        record->plies, weigh_annotation(record),
        (uint32_t)hash_bytes(record->source.data, record->source.size, 0)};
    const bool is_longest = found == NO_GAME || is_first_sheet || added.plies > group->plies;
    const bool is_as_long =
        is_longest || (added.plies == group->plies &&
                       !(copies->index.games[*number].given & ~facts->given & HAS_SHEET));
    copies->flags = is_longest                                           ? GK_COPY_LONGEST
                    : added.source == group->source && !record->is_built ? GK_COPY_IDENTICAL
                                                                         : 0;
    *best = is_longest || (is_as_long && added.annotation > group->annotation);
    if (*best)
        *group = added;
    group->source = added.source;
    return is_right && is_longest && copies->by_prefix &&
                   !prefix_index_add(&copies->prefixes, &copies->main_line, *number)
               ? GK_ERROR_MEMORY
               : GK_OK;
}

unsigned gk_copies_last(const gk_copies *copies)
{
    return copies->flags;
}

gk_status gk_copies_warn(const gk_copies *copies, gk_record *record)
{
    const struct entry *entry = record_entry(record, KEY_RESULT);
    if (copies->contradicted == OUTCOME_OPEN)
        return GK_OK;
    record_report(
        record, CODE_CONFLICT, entry ? entry->value_span : record->closing_span,
        "this game has the result %.*s, and an earlier copy of it %s; both records are kept",
        QUOTED_STRING(record->result), outcome_text(copies->contradicted));
    record_locate(record);
    return record->failed ? GK_ERROR_MEMORY : GK_OK;
}
