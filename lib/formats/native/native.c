/* The formats gkr and pgn, which differ only in their headers. */
#include "formats/native/native.h"

/* ---- Reading ---- */

const char *native_read_header(struct reading *reading, const char *at, bool *closed)
{
    gk_record *record = reading->record;
    const bool has_tags = tag_starts(at) || (*at == '[' && is_letter(at[1]));
    *closed = true;
    if (!has_tags && !header_rule_end(at))
        return at;
    record->format = has_tags ? pgn_format.name : gkr_format.name;
    record->typed |= TYPED_NEEDS_RESULT;
    return has_tags ? tags_read(reading, at) : header_read(reading, at, closed);
}

/* Reads the comments above and between tags, which must wait until the game has started. `flags`
 * are item_flag. */
static void read_early_comments(struct reading *reading, const char *at, const char *end,
                                unsigned flags)
{
    for (bool closed;
         at && (at = skip_blanks(at)) < end && (*at == '[' || comment_starts(reading, at));)
        at = *at == '[' ? tag_end(at, end) : comment_read(reading, at, flags, &closed);
}

/* Comments after the result belong to this record, unless they stand on later lines above tags. */
static const char *read_comments_below(struct reading *reading, const char *at)
{
    bool closed = true, are_ours = false;
    for (const char *next; closed && comment_starts(reading, next = skip_blanks(at));) {
        const size_t lines = count_lines(at, (size_t)(next - at));
        if ((reading->line_buffered && lines > 1) ||
            (lines && !are_ours && tag_starts(comments_skip(reading, next))))
            break;
        are_ours |= lines > 0;
        at = comment_read(reading, next, ITEM_BELOW, &closed);
    }
    return at;
}

void native_finish(struct reading *reading, const char *moves_end, const char *end)
{
    struct draft *draft = &reading->draft;
    gk_record *record = reading->record;
    const char *const next = skip_blanks(end);
    if (!(record->typed & TYPED_OPEN_ENDED))
        draft_report_open_variation(draft);
    /* Tidying may leave out every tag of the next record, but not the rules of a YAML header. */
    if (!record->closing && next < reading->end && !header_rule_end(next))
        record->typed |= TYPED_NEEDS_END;
    /* With no moves and no native header, the text would join that of a neighbour in another file.
     */
    if (!draft_ply(draft) && !(record->typed & TYPED_NEEDS_RESULT))
        record->typed |= TYPED_NOT_COPIED;
    draft_finish(draft, trim_end(reading->start, moves_end));
}

static const char *native_read(struct reading *reading)
{
    const char *const first = skip_blanks(reading->start);
    const char *const header = comments_skip(reading, first);
    bool closed;
    const char *at = native_read_header(reading, header, &closed);
    if (header > first)
        reading->record->typed |= TYPED_COMMENTS_ABOVE;
    draft_start(&reading->draft);
    read_early_comments(reading, first, header, ITEM_ABOVE);
    if (*header == '[')
        read_early_comments(reading, header, at, 0);
    if (closed && !(at = moves_read(reading, at)))
        return NULL;
    if (reading->record->closing)
        at = read_comments_below(reading, at);
    native_finish(reading, at, at);
    return at;
}

/* ---- Writing ---- */

static void begin_writing(struct writing *writing)
{
    if (writing->tidy)
        moves_write_above(writing);
    writing_lose_characters(writing, false);
    if (writing->spelling)
        writing_check_spelling(writing, writing->spelling->base);
}

void gkr_write(struct writing *writing)
{
    const gk_record *record = writing->record;
    begin_writing(writing);
    writing->header_start = writing->out->size;
    if (writing->tidy)
        header_write_as_typed(writing);
    else if (record->entry_count || !record->item_count || record->items[0].kind != GK_ITEM_MOVE)
        header_write(writing);
    writing->moves_start = writing->out->size;
    moves_write(writing, writing->moves_start == writing->header_start);
}

static void pgn_write(struct writing *writing)
{
    writing->for_other_readers = true;
    begin_writing(writing);
    const size_t header = writing->header_start = writing->moves_start = writing->out->size;
    tags_write(writing);
    const bool bare = writing->out->size == header;
    if (!bare)
        text_char(writing->out, '\n');
    moves_write(writing, bare);
    writing->for_other_readers = false;
}

/* ---- The table's rows ---- */

static bool starts_with_rule(const char *at, const char *end)
{
    (void)end;
    return header_rule_end(at) != NULL;
}

static bool starts_with_tag(const char *at, const char *end)
{
    (void)end;
    return tag_starts(at);
}

const struct format gkr_format = {
    NATIVE_FORMAT,
    "gkr ",
    READ_AND_WRITE | GK_FORMAT_MANY | GK_FORMAT_TIDY | GK_FORMAT_JOIN,
    .has_movetext = true,
    .starts = starts_with_rule,
    .read = native_read,
    .resumes = gkr_starts,
    .splits = gkr_starts,
    .write = gkr_write,
};

const struct format pgn_format = {
    "pgn",
    "pgn ",
    READ_AND_WRITE | GK_FORMAT_MANY | GK_FORMAT_TIDY | GK_FORMAT_JOIN,
    .has_movetext = true,
    .has_tags = true,
    .starts = starts_with_tag,
    .read = native_read,
    .resumes = pgn_resumes,
    .splits = pgn_splits,
    .write = pgn_write,
};
