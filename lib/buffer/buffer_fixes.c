/* The fixes for a range of a buffer. Repairs are searched for first, then the diagnostics are
 * gathered with their own fixes, and last each fix is tried on a copy of the text. */
#include "base/escape.h"
#include "buffer/buffer.h"
#include "fix/fixes.h"

#include <stdlib.h>

/* These bound the work for a range that is a whole archive. */
enum { MOST_DIAGNOSTICS = 100, MOST_REPAIRED_GAMES = 8, MOST_BYTES_TRIED = 8 << 20 };
/* Where one repair is clearly the likeliest, only this many are offered. */
enum { REPAIRS_WHEN_SURE = 3 };

/* A repair, and the offset of the error that it is for. */
struct found_repair {
    size_t offset;
    gk_fix fix;
};

struct fix_search {
    gk_buffer *buffer;
    gk_range range;
    gk_repair *repair;
    unsigned repaired_games;
    struct found_repair *repairs;
    size_t repair_count;

    /* The games in an article's prose, one after another as records, and the last one's header. */
    struct excerpt prose;
    const gk_record *prose_game;

    gk_diagnostic *diagnostics;
    size_t diagnostic_count;
};

/* ---- Repairs ---- */

/* The error that a repair would remove: the main line's wrong move, or else a wrong result. */
static const struct finding *main_line_error(const gk_record *record)
{
    const struct finding *of_result = NULL;
    for (size_t i = 0; i < record->finding_count; i++) {
        const struct finding *finding = &record->findings[i];
        if (finding->shown.severity != GK_ERROR)
            continue;
        if (finding->item && !record->items[finding->item - 1].depth)
            return finding;
        of_result = finding->code == CODE_RESULT_MISMATCH ? finding : of_result;
    }
    return of_result;
}

static bool repair_game(void *self, const struct placed_record *placed)
{
    struct fix_search *search = self;
    gk_buffer *buffer = search->buffer;
    const struct finding *error = main_line_error(placed->record);
    const gk_range range = error ? placed_range(placed, error->span) : (gk_range){0};
    gk_repair_outcome outcome;
    if (!error || !ranges_touch(range, search->range) || !style_is_known(placed->record))
        return true;
    buffer->failed |= gk_repair_record(search->repair, placed->record, NULL, &outcome) != GK_OK;
    const size_t most = outcome == GK_REPAIR_REPAIRED ? REPAIRS_WHEN_SURE : SIZE_MAX;
    const gk_fix *fix;
    for (size_t i = 0; i < most && (fix = gk_repair_candidate_at(search->repair, i)) != NULL; i++)
        ANSWER_ADD(buffer, search->repairs, search->repair_count,
                   {range.offset, placed_fix(buffer, placed, fix)});
    return ++search->repaired_games < MOST_REPAIRED_GAMES;
}

/* Gathers the moves in bold under their game's header, so that they can be repaired as a record. */
static void gather_prose(void *self, const struct excerpt *span, const gk_record *game)
{
    struct fix_search *search = self;
    gk_text lead = {0};
    if (game != search->prose_game) {
        text_format(&lead, "\n---\ngame: %s\n", game->game->name);
        for (size_t i = 0; i < game->entry_count; i++)
            if (game->entries[i].known != KEY_GAME) {
                text_format(&lead, "%s: ", game->entries[i].key);
                escape_json(&lead, game->entries[i].value);
                text_char(&lead, '\n');
            }
        text_put(&lead, "---\n");
    }
    search->prose_game = game;
    text_char(&lead, ' ');
    excerpt_add(&search->prose, lead.data, lead.size, search->prose.end, false);
    excerpt_copy(&search->prose, span, 0, span->text.size);
    search->buffer->failed |= text_release(&lead) || search->prose.text.failed;
}

static void find_repairs(struct fix_search *search, struct passage passage)
{
    buffer_read(search->buffer, passage,
                &(struct text_visitor){search, repair_game, .main_line = gather_prose});
    const gk_text *prose = &search->prose.text;
    if (search->prose_game && !search->buffer->failed)
        buffer_read_records(search->buffer,
                            (struct passage){prose->data, prose->size, .format = &gkr_format},
                            &search->prose, &(struct text_visitor){search, .game = repair_game});
    excerpt_release(&search->prose);
}

/* ---- Gathering ---- */

struct fix_list {
    gk_fix *list;
    size_t count;
};

static void add_fix(gk_buffer *buffer, struct fix_list *fixes, gk_fix fix)
{
    for (size_t i = 0; i < fixes->count; i++)
        if (fixes_are_same(&fixes->list[i], &fix))
            return;
    if (fix.edit_count)
        ANSWER_ADD(buffer, fixes->list, fixes->count, fix);
}

static bool is_mark_or_number(const struct finding *finding)
{
    return finding->shown.fix_count &&
           (finding->code == CODE_FALSE_MARK || finding->code == CODE_MOVE_NUMBER);
}

/* Makes one fix that does the work of those for all the marks and numbers of a record. */
static gk_fix fix_for_all(gk_buffer *buffer, const struct placed_record *placed)
{
    const gk_record *record = placed->record;
    gk_edit *edits = NULL;
    size_t count = 0, kept = 0;
    for (size_t i = 0; i < record->finding_count; i++) {
        const struct finding *finding = &record->findings[i];
        for (size_t k = 0; is_mark_or_number(finding) && k < finding->shown.fixes->edit_count; k++)
            ANSWER_ADD(buffer, edits, count, finding->shown.fixes->edits[k]);
    }
    if (count)
        qsort(edits, count, sizeof *edits, edits_by_offset);
    for (size_t i = 0; i < count; i++)
        if (!kept || edits[i].offset >= edits[kept - 1].offset + edits[kept - 1].size)
            edits[kept++] = edits[i];
    return placed_fix(buffer, placed,
                      &(gk_fix){"Correct all the marks and move numbers", edits, kept});
}

static void gather_fixes(void *self, const struct placed_record *placed)
{
    struct fix_search *search = self;
    gk_buffer *buffer = search->buffer;
    gk_record *record = placed->record;
    bool has_fix_for_all = false;
    buffer->failed |= gk_record_find_fixes(record) != GK_OK;
    for (size_t i = 0; i < record->finding_count && search->diagnostic_count < MOST_DIAGNOSTICS;
         i++) {
        const struct finding *finding = &record->findings[i];
        const gk_range range = placed_range(placed, finding->span);
        if (!ranges_touch(range, search->range))
            continue;
        struct fix_list fixes = {0};
        for (size_t k = 0; k < search->repair_count && finding->shown.severity == GK_ERROR; k++)
            if (search->repairs[k].offset == range.offset)
                add_fix(buffer, &fixes, search->repairs[k].fix);
        for (size_t k = 0; k < finding->shown.fix_count; k++)
            add_fix(buffer, &fixes, placed_fix(buffer, placed, &finding->shown.fixes[k]));
        if (is_mark_or_number(finding) && !has_fix_for_all) {
            add_fix(buffer, &fixes, fix_for_all(buffer, placed));
            has_fix_for_all = true;
        }
        if (!fixes.count)
            continue;
        gk_diagnostic kept =
            buffer_keep_diagnostic(buffer, &buffer->answer, &finding->shown, range);
        kept.fixes = fixes.list;
        kept.fix_count = fixes.count;
        ANSWER_ADD(buffer, search->diagnostics, search->diagnostic_count, kept);
    }
}

/* ---- Trying ---- */

struct fix_trial {
    const char *code;
    size_t offset; /* at which the diagnostic would be after the edits */
    bool remains;
};

static void look_for_diagnostic(void *self, const struct placed_record *placed)
{
    struct fix_trial *trial = self;
    for (size_t i = 0; i < placed->record->finding_count; i++) {
        const struct finding *finding = &placed->record->findings[i];
        trial->remains |= same(finding->shown.code, trial->code) &&
                          placed_range(placed, finding->span).offset == trial->offset;
    }
}

static bool removes_diagnostic(gk_buffer *buffer, const gk_diagnostic *diagnostic,
                               const gk_fix *fix)
{
    const size_t offset = diagnostic->range.offset;
    const gk_edit *last = &fix->edits[fix->edit_count - 1];
    struct fix_trial trial = {diagnostic->code, offset, false};
    size_t end = 0;
    for (const gk_edit *edit = fix->edits; edit <= last; edit++) {
        if (edit->offset < end)
            return false;
        end = edit->offset + edit->size;
        if (end <= offset)
            trial.offset = trial.offset + strlen(edit->text) - edit->size;
    }
    const size_t first = fix->edits->offset < offset ? fix->edits->offset : offset;
    buffer_read_edited(buffer,
                       buffer_passage(buffer, buffer_segment_at(buffer, first),
                                      buffer_segment_at(buffer, end > offset ? end : offset)),
                       fix->edits, fix->edit_count,
                       &(struct text_visitor){&trial, .report = look_for_diagnostic});
    return !trial.remains;
}

/* Drops the fixes that do not work, and gives the others outer offsets. The diagnostic's fixes and
 * their edits are in the answer, and only const for those who read them. */
static void try_fixes(gk_buffer *buffer, gk_diagnostic *diagnostic)
{
    gk_fix *fixes = (gk_fix *)diagnostic->fixes;
    size_t kept = 0;
    for (size_t i = 0; i < diagnostic->fix_count && !buffer->failed; i++) {
        if (!removes_diagnostic(buffer, diagnostic, &fixes[i]))
            continue;
        /* Two errors at one place share their repairs, so the edits are copied. */
        gk_edit *edits = buffer_keep_array(buffer, &buffer->answer, fixes[i].edits,
                                           fixes[i].edit_count * sizeof *edits);
        for (size_t k = 0; edits && k < fixes[i].edit_count; k++)
            buffer_export_edit(buffer, &edits[k]);
        fixes[kept++] = (gk_fix){fixes[i].summary, edits, fixes[i].edit_count};
    }
    diagnostic->fix_count = kept;
    buffer_export_diagnostic(buffer, diagnostic);
}

gk_status gk_buffer_fixes(gk_buffer *buffer, gk_range range, gk_repair *repair,
                          const gk_diagnostic **list, size_t *count)
{
    *list = NULL;
    *count = 0;
    if (!buffer_begin(buffer))
        return buffer_status(buffer);
    struct fix_search search = {buffer, buffer_plain_range(buffer, range), .repair = repair};
    const struct passage passage =
        buffer_passage(buffer, buffer_segment_at(buffer, search.range.offset),
                       buffer_segment_at(buffer, range_end(search.range)));
    if (repair)
        find_repairs(&search, passage);
    if (!buffer->failed)
        buffer_read(buffer, passage, &(struct text_visitor){&search, .report = gather_fixes});
    size_t kept = 0, tried = 0;
    for (size_t i = 0; i < search.diagnostic_count && tried < MOST_BYTES_TRIED && !buffer->failed;
         i++) {
        const size_t segment = buffer_segment_at(buffer, search.diagnostics[i].range.offset);
        tried += search.diagnostics[i].fix_count * buffer->segments.list[segment].range.size;
        try_fixes(buffer, &search.diagnostics[i]);
        if (search.diagnostics[i].fix_count)
            search.diagnostics[kept++] = search.diagnostics[i];
    }
    *list = kept ? search.diagnostics : NULL;
    *count = buffer->failed ? 0 : kept;
    return buffer_status(buffer);
}
