/* Reads records from a window of the input, which grows only as far as one record needs. */
#include "io/reader.h"

#include "base/chars.h"
#include "io/aside_text.h"

enum {
    LOW_WATER = 16 << 10,
    PART_SIZE = 512 << 10,
    LARGE_RECORD = 1 << 20,
    PATIENCE_FOR_A_PART = 20, /* milliseconds */
    WINDOW_LIMIT = RECORD_LIMIT + 4 * LOOKAHEAD
};

static void begin_record(gk_reader *reader, gk_record *record)
{
    struct reading *reading = &reader->reading;
    const struct window *window = &reader->window;
    const size_t skip = reader->importer.choice.start;
    record_reset(record);
    gk_text_clear(&record->file);
    gk_text_clear(&reading->scratch);
    gk_text_clear(&reading->row.pending);
    text_join(&record->file, &reader->name);
    record->line = window->line;
    record->column = window->column;
    record->offset = window->offset;
    if (reading->format)
        record->format = reading->format->name;
    record->typed |= reader->hints.is_tab ? TYPED_IN_WORKBOOK : 0;
    reading->record = record;
    reading->row.failed = false;
    reading->source = reading->text = reading->furthest = window_start(window);
    reading->start = reading->text + (skip < window_size(window) ? skip : 0);
    reading->end = window_end(window);
    reading->final = window->final;
    reading->stalled = window->stalled;
    reading->no_record = !reading->format;
    record->begin = (uint32_t)(skip_blanks(reading->start) - reading->text);
    draft_begin(&reading->draft, record, reading->text);
}

/* The blank lines after a record are part of its source, and the next line's indentation is not. */
static const char *with_blank_lines(const char *at, const char *end)
{
    for (const char *next; (next = skip_spaces(at)) < end; at = next + 1)
        if (*next != '\n')
            return at;
    return end;
}

/* Reports a NUL byte, and drops the findings from there on, since the NUL may have caused them. */
static void check_bytes(gk_record *record, const struct format *format)
{
    const char *const source = text_string(&record->source), *const nul = memchr(
                                                                 source, '\0', record->source.size);
    const char *after = nul;
    while (nul && after < source + record->source.size && (!*after || *after == '\n'))
        after++;
    if (!nul || !record->number ||
        (format->may_end_in_nul && after == source + record->source.size))
        return;
    const uint32_t at = (uint32_t)(nul - source);
    size_t kept = 0, ply = 0;
    for (size_t i = 0; i < record->finding_count; i++) {
        const struct finding *finding = &record->findings[i];
        if (finding->code != CODE_BAD_HEADER && finding->span.at + finding->span.size < at)
            record->findings[kept++] = *finding;
        else if (finding->shown.severity == GK_ERROR && !ply)
            ply = finding->shown.ply;
    }
    record->finding_count = kept;
    record->errors = 0;
    for (size_t i = 0; i < kept; i++)
        record->errors += record->findings[i].shown.severity == GK_ERROR;
    struct finding *finding = record_report(record, CODE_BAD_BYTE, (struct span){at, 1},
                                            "there is a NUL byte here: the file may be damaged");
    if (finding)
        finding->shown.ply = ply;
    record_damage(record, DAMAGE_TEXT);
}

static void report_no_record(gk_reader *reader, gk_record *record)
{
    const gk_member_kind kind = reader->window.source.member.kind;
    record_forget_findings(record, 0);
    if (kind == GK_MEMBER_TAB)
        record_report(record, CODE_SKIPPED_TEXT, (struct span){0},
                      "this tab holds no game, and is set aside");
    else if (kind == GK_MEMBER_NONE)
        record_report(record, CODE_NO_RECORDS, (struct span){0},
                      "no member of this file holds a game record");
    else
        import_report_no_record(record, reader->hints.is_found ? GK_WARNING : GK_ERROR);
}

/* The first line from `from` on where a record seems to start, or NULL. */
static const char *find_resumption(const gk_reader *reader, const char *from)
{
    const struct window *window = &reader->window;
    line_test *const resumes = reader->reading.format ? reader->reading.format->resumes : NULL;
    const char *const end = window_end(window) - (window->final ? 0 : LOOKAHEAD);
    for (const char *at = from; resumes && at < end && (at = next_line(at, end)) < end;)
        if (resumes(window_start(window), at))
            return at;
    return NULL;
}

/* Whether the record ends with its result and has no loose text, so that it is read in the same way
 * whatever follows it. */
static bool ends_firmly(const gk_record *record)
{
    return record->closing && !record->damage && !aside_next(record, &(size_t){0}) &&
           !(record->typed & (TYPED_RUNS_ON | TYPED_NOT_COPIED));
}

/* The importer looks at the lines below a record to tell where it ends. This marks the records
 * after a wrong one, up to a firm end or to a header of YAML or tags that tidying leaves in its
 * place. */
static void mark_after_error(gk_reader *reader, gk_record *record)
{
    const char *const source = record->source.data;
    const bool is_marked =
        reader->has_open_error &&
        (!(record->typed & TYPED_NEEDS_RESULT) || record->typed & TYPED_HEADER_CHANGED ||
         record->column || skip_blanks(source) < source + record->begin);
    record->typed |= is_marked ? TYPED_AFTER_ERROR : 0;
    reader->has_open_error = (is_marked || record->errors) && !ends_firmly(record);
}

/* Finishes the record whose text ends at `end`. NULL means that it ends past the size limit. A
 * large record that `exhausted` the memory is treated as past the limit too. */
static void end_record(gk_reader *reader, gk_record *record, const char *end, bool exhausted)
{
    struct reading *reading = &reader->reading;
    const bool no_record = reading->no_record,
               too_long = !end || end - reading->text > RECORD_LIMIT,
               oversize = too_long || exhausted;
    const char *const excess = record->excess;
    if (oversize) {
        sgf_tree_release(&reading->tree);
        line_release(&reading->draft.judge.line);
        record_release_items(record);
        begin_record(reader, record);
        reader->in_oversize = !end;
        end = end ? end
                  : reading->text +
                        utf8_clip(reading->text, window_size(&reader->window), RECORD_LIMIT);
    }
    text_add(&record->source, reading->text, (size_t)(end - reading->text));
    record->failed |= !text_seal(&record->source) || record->file.failed;
    if (record->failed)
        return;
    if (!oversize && end < reading->end && end[-1] != '\n' && !reading->format->own_charset)
        record->typed |= TYPED_RUNS_ON;
    record->number = no_record ? 0 : ++reader->count;
    if (no_record)
        report_no_record(reader, record);
    else if (excess && !too_long)
        record_report(record, CODE_LIMIT, (struct span){record->begin, 1},
                      "this record has more than %s", excess);
    else if (oversize)
        record_report(record, CODE_LIMIT, (struct span){record->begin, 1},
                      "this record is larger than %s",
                      too_long ? "16 MiB" : "the memory at hand allows");
    else
        check_bytes(record, reading->format);
    if (!no_record)
        window_report_decoding(&reader->window, record);
    record_locate(record);
    mark_after_error(reader, record);
    if (!import_commit(&reader->importer) || oversize)
        window_consume(&reader->window, (size_t)(end - reading->text));
    reader->gave_any = true;
}

gk_status gk_reader_rest(gk_reader *reader, gk_text *out)
{
    struct window *window = &reader->window;
    if (!reader->in_oversize)
        return GK_END;
    if (!window_fill(window, PART_SIZE))
        return GK_ERROR_MEMORY;
    const char *const start = window_start(window), *end = find_resumption(reader, start);
    reader->in_oversize = !end && !window->final;
    if (!end) /* the blank lines before a record may be what marks it, so some text stays */
        end = window->final ? window_end(window)
                            : start + utf8_clip(start, window_size(window),
                                                window_size(window) - 2 * (size_t)LOOKAHEAD);
    if (out)
        text_add(out, start, (size_t)(end - start));
    window_consume(window, (size_t)(end - start));
    return out ? text_status(out) : GK_OK;
}

static gk_status end_input(gk_reader *reader, gk_text *why)
{
    const struct source *source = &reader->window.source;
    reader->open = false;
    return source->status == GK_OK
               ? GK_END
               : text_fail(why, source->status, "%s", text_string(&source->fault));
}

/* What came of reading a record from the window as it is. */
enum attempt { ATTEMPT_RECORD, ATTEMPT_NO_MORE, ATTEMPT_NEEDS_TEXT, ATTEMPT_NO_MEMORY };

static bool has_no_more(const gk_reader *reader, bool blank)
{
    const bool broken = reader->window.source.status != GK_OK;
    return reader->window.final &&
           (broken ? blank || !reader->reading.format : blank && reader->gave_any);
}

/* Whether the record read up to `end` is complete, so that more input could not change it. A record
 * that ran out of memory is not, since it may yet prove to be past the size limit. */
static bool is_whole(const struct reading *reading, const char *end)
{
    const char *const furthest = end > reading->furthest ? end : reading->furthest;
    return reading->final || (reading->end - furthest >= LOOKAHEAD && !reading->record->failed) ||
           (reading->stalled && live_record_is_finished(reading, end));
}

/* Where a record that ran out of memory seems to end, or NULL if that is past the window. */
static const char *end_of_exhausted(const gk_reader *reader, const gk_record *record)
{
    const char *const end = find_resumption(reader, reader->reading.text + record->begin);
    return end || !reader->window.final ? end : reader->reading.end;
}

/* Gives the record's end. What the format's own reader refuses is read again by the importer. */
static const char *read_record(gk_reader *reader, gk_record *record)
{
    struct reading *reading = &reader->reading;
    struct importer *importer = &reader->importer;
    if (import_leaves_record(importer)) {
        const char *end = reading->format->read(reading);
        if (end && (end = import_margins(importer, end)) != NULL)
            return end;
        if (record->failed || reader_lacks_memory(reader))
            return reading->end;
        /* The reader may only have met the end of the window. */
        if (!reading->final && !reading->stalled && reading->end - reading->furthest < LOOKAHEAD)
            return reading->end;
        begin_record(reader, record);
    }
    return import_read(importer);
}

static enum attempt attempt_record(gk_reader *reader, gk_record *record)
{
    struct reading *reading = &reader->reading;
    const size_t size = window_size(&reader->window);
    begin_record(reader, record);
    const bool blank = reading->text + record->begin == reading->end;
    if (has_no_more(reader, blank))
        return ATTEMPT_NO_MORE;
    reading->no_record |= blank;
    const char *end = reading->no_record ? reading->end : read_record(reader, record);
    assert(end <= reading->end && (end > reading->text || blank || record->failed));
    end = with_blank_lines(end, reading->end);
    /* The memory for the source is reserved now, so that a failure counts against this record. */
    record->failed |=
        reader_lacks_memory(reader) ||
        (is_whole(reading, end) && !text_reserve(&record->source, (size_t)(end - reading->text)));

    const bool whole = is_whole(reading, end), exhausted = record->failed;
    if (!whole && size < WINDOW_LIMIT)
        return ATTEMPT_NEEDS_TEXT;
    if (exhausted && !record->excess && size < LARGE_RECORD)
        return ATTEMPT_NO_MEMORY;
    if (exhausted)
        end = end_of_exhausted(reader, record);
    else if (!whole && reading->end - end < LOOKAHEAD)
        end = NULL;
    end_record(reader, record, end, exhausted);
    return record->failed ? ATTEMPT_NO_MEMORY : ATTEMPT_RECORD;
}

static bool skip_rest(gk_reader *reader)
{
    gk_status status;
    while ((status = gk_reader_rest(reader, NULL)) == GK_OK)
        continue;
    return status == GK_END;
}

gk_status gk_reader_next(gk_reader *reader, gk_record *record, gk_text *why)
{
    struct window *window = &reader->window;
    if (!reader->open)
        return GK_END;
    enum attempt attempt = skip_rest(reader) ? ATTEMPT_NEEDS_TEXT : ATTEMPT_NO_MEMORY;
    for (size_t wanted = LOW_WATER, least = 1; attempt == ATTEMPT_NEEDS_TEXT;) {
        const int patience = (int)(least / BYTES_A_MILLISECOND);
        attempt = window_fill_live(window, wanted, least, patience) ? attempt_record(reader, record)
                                                                    : ATTEMPT_NO_MEMORY;
        least = window_size(window) + 1;
        wanted = least * 4 < LOW_WATER      ? LOW_WATER
                 : least * 4 < WINDOW_LIMIT ? least * 4
                                            : WINDOW_LIMIT;
    }
    if (attempt == ATTEMPT_RECORD)
        return GK_OK;
    if (attempt == ATTEMPT_NO_MORE)
        return end_input(reader, why);
    reader->open = false;
    record_reset(record);
    return GK_ERROR_MEMORY;
}

/* The last line where a record surely starts, or NULL. */
static const char *find_split(const gk_reader *reader)
{
    const struct window *window = &reader->window;
    line_test *const splits = reader->reading.format->splits;
    const char *const start = window_start(window);
    if (!splits || window_size(window) < reader->importer.choice.start + 2 * (size_t)LOOKAHEAD)
        return NULL;
    const char *const first = skip_blanks(start + reader->importer.choice.start) + LOOKAHEAD;
    for (const char *at = window_end(window) - LOOKAHEAD;
         at > first && (at = memrchr(first, '\n', (size_t)(at - first))) != NULL;)
        if (splits(start, at + 1))
            return at + 1;
    return NULL;
}

gk_status gk_reader_split(gk_reader *reader, gk_reader *part)
{
    struct window *window = &reader->window;
    if (!reader->open || !reader->reading.format || reader->reading.format->read_row ||
        !reader->importer.choice.is_strict || reader->in_oversize)
        return GK_END;
    if (!window_fill_live(window, PART_SIZE, 0, PATIENCE_FOR_A_PART))
        return GK_ERROR_MEMORY;
    const char *const start = window_start(window);
    const char *const end = window->final ? window_end(window) : find_split(reader);
    if (!end || end - start > RECORD_LIMIT || skip_blanks(start) >= end ||
        window->source.status != GK_OK ||
        (!reader->gave_any && reader->reading.format->own_charset &&
         sgf_find_tree(skip_blanks(start), end) >= end))
        return GK_END;
    gk_text_clear(&part->name);
    text_join(&part->name, &reader->name);
    part->reading.format = reader->reading.format;
    part->reading.decoded = reader->reading.decoded;
    part->hints = reader->hints;
    part->reading.line_buffered = reader->reading.line_buffered;
    part->importer.choice = reader->importer.choice;
    part->count = 0;
    part->gave_any = true;
    part->in_oversize = false;
    part->has_open_error = reader->has_open_error;
    part->open =
        window_copy_part(window, (size_t)(end - start), &part->window) && !part->name.failed;
    if (!part->open)
        return GK_ERROR_MEMORY;
    window_consume(window, (size_t)(end - start));
    reader->importer.choice.start = 0;
    reader->gave_any = true;
    reader->has_open_error = false;
    return GK_OK;
}
