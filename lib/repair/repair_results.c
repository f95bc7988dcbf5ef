/* Keeps the candidates of a repair for programs: as edits of the record's source, and as JSON. */
#include "base/chars.h"
#include "fix/fixes.h"
#include "repair/repairer.h"

#include <stdlib.h>

void results_clear(struct repair_results *results)
{
    arena_reset(&results->arena);
    gk_text_clear(&results->json);
    results->count = 0;
    results->failed = false;
}

const gk_fix *gk_repair_candidate_at(const gk_repair *repair, size_t index)
{
    return index < repair->results.count ? &repair->results.candidates[index] : NULL;
}

/* ---- Edits ---- */

/* The edits that are being collected for one candidate. */
struct edit_list {
    const struct score_sheet *sheet;
    const struct repair_candidate *candidate;
    struct repair_results *results;
    gk_text *text; /* the new text for the next edit */
    gk_edit *edits;
    size_t count;
    bool is_sgf, in_table;
    bool is_impossible; /* the repair cannot be made as edits */
};

/* Copies the text into the results' memory, and clears the text. */
static const char *keep_text(struct repair_results *results, gk_text *text)
{
    const char *const kept = arena_copy(&results->arena, text_string(text), text->size);
    results->failed |= !kept || text->failed;
    gk_text_clear(text);
    return kept ? kept : "";
}

/* Adds an edit that replaces the span by `list->text`. If it starts where the previous edit ends,
 * the two are merged. */
static void add_edit(struct edit_list *list, struct span span)
{
    gk_edit *last = &list->edits[list->count ? list->count - 1 : 0];
    const char *const text = keep_text(list->results, list->text);
    if (strlen(text) == span.size &&
        !memcmp(text, text_string(&list->sheet->record->source) + span.at, span.size))
        return;
    if (list->count && last->offset + last->size == span.at) {
        text_format(list->text, "%s%s", last->text, text);
        last->text = keep_text(list->results, list->text);
        last->size += span.size;
    } else {
        list->edits[list->count++] = (gk_edit){span.at, span.size, .text = text};
    }
}

/* Appends a move as it would be written in the place of this word. */
static void put_move(struct edit_list *list, gk_move move, const struct sheet_word *place)
{
    /* In a table, a comma might end a cell that has no quotes round it. */
    const struct move_style style = {list->sheet->spelling, list->is_sgf,
                                     list->in_table && !strchr(place->typed.data, ',')};
    style_put_move(&style, list->sheet->start.state, move, list->text);
    list->is_impossible |= place->is_respelled && !list->is_sgf;
}

/* Gives the word that the source has at this slot, before any mirroring or swap of columns. */
static const struct sheet_word *typed_at(const struct edit_list *list,
                                         const struct sheet_word *slot)
{
    return &list->sheet->readings[0].words[slot - list->candidate->reading->words];
}

static bool starts_line(const struct edit_list *list, uint32_t at)
{
    return !at || text_string(&list->sheet->record->source)[at - 1] == '\n';
}

static bool opens_row(const struct edit_list *list, size_t index)
{
    return list->sheet->plies_per_number == 1 ||
           move_side(list->candidate->plies[index].played) == list->sheet->game->first;
}

static void put_number(struct edit_list *list, size_t index)
{
    text_number(list->text, list->sheet->plies_per_number == 1
                                ? index + 1
                                : list->candidate->plies[index].number);
}

/* Changes the move number before a word to the number of the ply at `index`. */
static void renumber(struct edit_list *list, const struct sheet_word *word, size_t index)
{
    if (word->number.size && list->sheet->plies_per_number) {
        put_number(list, index);
        add_edit(list, word->number);
    }
}

/* Inserts the missing plies from `first` up to `end` before the word of the ply at `end`. If the
 * first of them starts a row, it takes over that word's move number. Otherwise they are inserted
 * before the number. */
static void insert_plies(struct edit_list *list, size_t first, size_t end)
{
    const struct candidate_ply *plies = list->candidate->plies;
    const struct sheet_word *word = typed_at(list, plies[first].slot);
    const bool is_numbered = list->sheet->plies_per_number > 0;
    const bool before_number = word->number.size && !opens_row(list, first);
    const bool has_own_line =
        starts_line(list, word->number.size ? word->number.at : word->span.at);
    if (!before_number)
        renumber(list, word, first);
    for (size_t i = first; i < end; i++) {
        const bool ends_row = i + 1 == list->candidate->count || opens_row(list, i + 1);
        put_move(list, plies[i].played, word);
        text_put(list->text, list->is_sgf                                 ? ";"
                             : has_own_line && (ends_row || !is_numbered) ? "\n"
                                                                          : " ");
        if (is_numbered && ends_row && i + 1 < list->candidate->count &&
            !(before_number && i + 1 == end)) {
            put_number(list, i + 1);
            text_put(list->text, ". ");
        }
    }
    add_edit(list, (struct span){before_number ? word->number.at : word->span.at, 0});
    if (before_number && end < list->candidate->count)
        renumber(list, word, end);
    list->is_impossible |= list->in_table;
}

/* Removes a word with its number and the spaces after it, and its line if nothing is left there. */
static void delete_word(struct edit_list *list, const struct sheet_word *word)
{
    const char *const source = text_string(&list->sheet->record->source);
    const uint32_t start = word->number.size ? word->number.at : word->span.at;
    const char *end = skip_spaces(source + word->span.at + word->span.size);
    /* In SGF, the node that held only this move goes too. */
    end += list->is_sgf && source[start - 1] == ';' && *end == ';';
    const gk_edit *last = list->count ? &list->edits[list->count - 1] : NULL;
    const bool continues = last && !*last->text && last->offset + last->size == start;
    const bool empties_line =
        *end == '\n' && starts_line(list, continues ? (uint32_t)last->offset : start);
    add_edit(list, (struct span){start, (uint32_t)(end + empties_line - source) - start});
    list->is_impossible |= list->in_table || (word->is_respelled && !list->is_sgf);
}

static void edit_main_line(struct edit_list *list)
{
    const struct repair_candidate *candidate = list->candidate;
    const struct sheet_reading *reading = candidate->reading;
    bool has_moved = false; /* the plies no longer stand where the sheet has them */
    size_t index = 0;
    for (const struct sheet_word *slot = reading->words; slot < reading->words + reading->count;
         slot++) {
        const struct sheet_word *word = typed_at(list, slot);
        const size_t first = index;
        while (index < candidate->count && candidate->plies[index].slot == slot &&
               !candidate->plies[index].word)
            index++;
        const bool stays = index < candidate->count && candidate->plies[index].slot == slot;
        /* No edits are made for plies that are missing before a deleted word. Such a candidate is
         * rare, since reading the word as a wrong move gives the same game at a lower cost. */
        list->is_impossible |= first < index && !stays;
        if (!stays)
            delete_word(list, word);
        else if (first < index)
            insert_plies(list, first, index);
        else if (has_moved)
            renumber(list, word, index);
        has_moved |= first < index || !stays;
        if (!stays)
            continue;
        const struct candidate_ply *ply = &candidate->plies[index++];
        if (ply->slip != SLIP_NONE || reading->mirror || reading->columns_swapped) {
            put_move(list, ply->played, word);
            add_edit(list, word->span);
        }
    }
}

static void mirror_variations(struct edit_list *list)
{
    const gk_record *record = list->sheet->record;
    for (const struct item *item = record->items; item < record->items + record->item_count; item++)
        if (item->depth && item_is_move(item)) {
            const struct sheet_word word =
                sheet_mirrored_word(list->sheet, item, list->candidate->reading->mirror);
            text_put(list->text, word.text.data);
            add_edit(list, word.span);
        }
}

static gk_fix edits_of(gk_repair *repair, const struct repair_candidate *candidate)
{
    const gk_record *record = repair->sheet.record;
    struct repair_results *results = &repair->results;
    /* A word may have its number corrected, plies put before it and its move changed. */
    const size_t most =
        3 * candidate->reading->count + (candidate->reading->mirror ? record->item_count : 0);
    struct edit_list list = {&repair->sheet,
                             candidate,
                             results,
                             &repair->words,
                             arena_take(&results->arena, most * sizeof *list.edits),
                             .is_sgf = repair->sheet.game->point_moves &&
                                       same(gk_record_format(record), "sgf"),
                             .in_table = record->typed & TYPED_IN_CELLS,
                             .is_impossible = record->is_built};
    put_corrections(&repair->sheet, candidate, "should be", list.text);
    const char *const summary = keep_text(results, list.text);
    if (!list.edits) {
        results->failed = true;
        return (gk_fix){summary, NULL, 0};
    }
    edit_main_line(&list);
    if (candidate->reading->mirror)
        mirror_variations(&list);
    qsort(list.edits, list.count, sizeof *list.edits, edits_by_offset);
    const gk_fix fix = {summary, list.edits, list.is_impossible ? 0 : list.count};
    fix_locate(record, &fix, (gk_place){0});
    return fix;
}

void results_keep_edits(gk_repair *repair, size_t count)
{
    struct repair_results *results = &repair->results;
    for (; results->count < count && results->count < MOST_LISTED; results->count++)
        results->candidates[results->count] = edits_of(repair, repair->ranked[results->count]);
}

/* ---- JSON ---- */

static void put_json_move(gk_text *out, const char *key, const struct game *game, gk_move move)
{
    const struct move_text text = move_spelled(game, move, SPELLING_STANDARD);
    gk_json_string(out, key, text.data);
}

static void put_json_changes(gk_repair *repair, const struct repair_candidate *candidate,
                             gk_text *out)
{
    const struct corrections list = corrections_of(&repair->sheet, candidate);
    gk_place place = {0};
    gk_json_open(out, "changes", '[');
    for (const struct correction *correction = list.at; correction < list.at + list.count;
         correction++) {
        record_place(repair->sheet.record, correction->was->span, &place);
        put_typed(correction->was, correction->was_count, &repair->words);
        gk_json_open(out, NULL, '{');
        gk_json_string(out, "kind", slip_names[correction->slip]);
        gk_json_count(out, "ply", correction->ply + 1);
        gk_json_count(out, "line", place.line);
        gk_json_count(out, "column", place.column);
        gk_json_text(out, "was", &repair->words);
        gk_text_clear(&repair->words);
        if (correction->stride)
            gk_json_string(out, "now", "");
        else
            put_json_move(out, "now", repair->sheet.game, candidate->plies[correction->ply].played);
        gk_json_close(out, '}');
    }
    gk_json_close(out, ']');
}

void results_keep_json(gk_repair *repair)
{
    gk_text *out = &repair->results.json;
    gk_json_open(out, NULL, '[');
    for (size_t i = 0; i < repair->ranked_count && i < MOST_LISTED; i++) {
        const struct repair_candidate *candidate = repair->ranked[i];
        gk_json_open(out, NULL, '{');
        gk_json_open(out, "moves", '[');
        for (size_t ply = 0; ply < candidate->count; ply++)
            put_json_move(out, NULL, repair->sheet.game, candidate->plies[ply].played);
        gk_json_close(out, ']');
        put_json_changes(repair, candidate, out);
        gk_json_close(out, '}');
    }
    gk_json_close(out, ']');
    repair->results.failed |= out->failed;
}

gk_status gk_repair_json(const gk_repair *repair, const gk_record *record, gk_text *out)
{
    static const char *const outcomes[] = {"valid", "repaired", "ambiguous", "failed", "cancelled"};
    const struct repair_results *results = &repair->results;
    gk_json_open(out, NULL, '{');
    gk_json_string(out, "file", gk_record_file(record));
    gk_json_count(out, "record", record->number);
    gk_json_string(out, "status", outcomes[results->outcome]);
    gk_json_raw(out, "candidates", results->json.size ? text_string(&results->json) : "[]");
    gk_json_end_line(out);
    return text_status(out);
}
