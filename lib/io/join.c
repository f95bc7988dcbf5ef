/* Joins the texts of records into one file, so that each reads back as it was. */
#include "io/join.h"

#include "base/chars.h"

gk_seam seam_of_start(const gk_record *record, size_t header, size_t moves)
{
    const struct format *format = format_find(record->format);
    const bool commented = record->typed & TYPED_COMMENTS_ABOVE && !format->has_tags;
    if (!record->skipped.size && !commented)
        return (gk_seam){0};
    /* Lines such as "White: A" are a header only if moves follow them. */
    const bool opens_itself =
        record->typed & TYPED_HEADER && (record->typed & TYPED_NEEDS_RESULT || record->plies);
    return (gk_seam){
        SEAM_LEAD | (format->has_movetext && format->flags & GK_FORMAT_MANY ? SEAM_MOVETEXT : 0U) |
            (opens_itself ? 0U : SEAM_NEEDS_NUMBER),
        record->skipped.size, (uint32_t)header, (uint32_t)moves};
}

gk_seam seam_of_source(const gk_record *record)
{
    const struct format *format = format_find(record->format);
    const char *const source = text_string(&record->source);
    const char *const moves = record->header.size
                                  ? next_line(source + record->header.at + record->header.size,
                                              source + record->source.size)
                                  : source;
    gk_seam seam = seam_of_start(record, record->header.at, (size_t)(moves - source));
    if (!format->has_movetext || !(format->flags & GK_FORMAT_MANY))
        return seam;
    /* It has a number below those words, and one above them would make them moves. */
    if (record->typed & TYPED_INTRODUCED)
        seam.flags &= ~(unsigned)SEAM_NEEDS_NUMBER;
    if (!record->closing)
        seam.flags |= SEAM_OPEN | (format->has_tags && !record->plies ? SEAM_OPEN_TAGS : 0U);
    if (record->typed & TYPED_OPEN_ENDED)
        seam.flags |= SEAM_IN_COMMENT | (format->has_tags ? SEAM_TAGS : 0U);
    return seam;
}

gk_seam seam_once_joined(gk_seam seam)
{
    return (gk_seam){.flags =
                         seam.flags & ~(unsigned)(SEAM_LEAD | SEAM_MOVETEXT | SEAM_NEEDS_NUMBER)};
}

gk_seam gk_record_seam(const gk_record *record)
{
    return record->is_written ? record->seam : seam_of_source(record);
}

unsigned gk_record_edges(const gk_record *record)
{
    return seam_of_source(record).flags & (GK_EDGE_LEAD | GK_EDGE_OPEN | GK_EDGE_OPEN_TAGS);
}

/* Each line as a comment, in which no command comes to life. */
static void put_title_as_comments(const char *at, const char *end, gk_text *out)
{
    while (at < end && (at = skip_blanks(at)) < end) {
        text_put(out, "; ");
        for (; at < end && *at != '\n'; at++) {
            text_char(out, *at);
            text_put(out, starts_with(at, "[%") ? " " : "");
        }
        text_char(out, '\n');
    }
}

/* After another record, a title would be no title, and a comment above a header would be that
 * record's. So the header comes first, or a move number if there is none, and then the title as
 * comments. Tags keep what is above them. */
static void put_header_first(gk_seam seam, const char *text, const char *end, gk_text *out)
{
    const char *lead = text + seam.title;
    while (lead < end && (*lead == '\n' || space_size(lead)))
        lead += *lead == '\n' ? 1 : space_size(lead);
    const bool moves_header = seam.moves > seam.header && text + seam.header >= lead;
    const char *const header = moves_header ? text + seam.header : lead, *const moves =
                                                                             moves_header
                                                                                 ? text + seam.moves
                                                                                 : lead;
    text_add(out, header, (size_t)(moves - header));
    text_put(out, moves > header && moves[-1] != '\n' ? "\n" : "");
    if (seam.flags & SEAM_MOVETEXT) {
        text_put(out, seam.flags & SEAM_NEEDS_NUMBER ? "1.\n" : "");
        put_title_as_comments(text, text + seam.title, out);
    }
    text_add(out, lead, (size_t)(header - lead));
    text_add(out, moves, (size_t)(end - moves));
}

/* Ends the record before, if the next one would otherwise be read as more of it. */
static void close_last(unsigned last, const char *next, size_t size, gk_text *out)
{
    const bool has_rule = size >= 3 && !memcmp(next, "---", 3), has_tag = *next == '[';
    if (last & SEAM_IN_COMMENT && !has_rule && !has_tag)
        text_put(out, last & SEAM_TAGS ? "\n[Gkr \"1\"]\n\n" : "---\ngkr: 1\n---\n");
    else if (last & SEAM_OPEN && !has_rule && (!has_tag || last & SEAM_OPEN_TAGS))
        text_put(out, "*\n\n");
}

void join_record(struct joiner *joiner, gk_seam seam, bool neighbour, const char *text, size_t size,
                 gk_text *out)
{
    const bool meets = joiner->has_text && !neighbour;
    const bool has_lead = seam.flags & SEAM_LEAD && seam.title <= size && seam.moves <= size;
    if (!size)
        return;
    if (meets) {
        const size_t first = has_lead && seam.moves > seam.header ? seam.header : 0;
        text_put(out, joiner->in_line ? "\n" : "");
        close_last(joiner->last, has_lead && !first ? "1" : text + first,
                   has_lead && !first ? 1 : size - first, out);
    }
    if (meets && has_lead)
        put_header_first(seam, text, text + size, out);
    else
        text_add(out, text, size);
    *joiner = (struct joiner){seam.flags, true, text[size - 1] != '\n'};
}
