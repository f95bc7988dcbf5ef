/* The inside of a gk_buffer.
 *
 * Readers see a text with LF line ends and no byte order marks. That is the "plain" text here, and
 * every offset in this folder is one of the plain text unless it is called "outer". Only the public
 * functions convert between the two.
 *
 * A failed allocation is remembered in `failed`, and each public function checks that at its end.
 */
#ifndef BUFFER_BUFFER_H
#define BUFFER_BUFFER_H

#include "article/article.h"
#include "base/chars.h"
#include "import/import.h"

#include <gounki/buffer.h>

enum { BUFFER_LIMIT = 16 << 20 };

/* Offsets in rising order. */
struct offsets {
    size_t *list;
    size_t count, capacity;
};

/* A value that completion can offer in another header: a person, an event or a site. */
struct known_name {
    enum key key; /* KEY_WHITE for any person */
    const char *text;
    size_t offset;
};

/* Whole games that can be read without the text before them. An article is one segment. */
struct buffer_segment {
    gk_range range;
    size_t following;  /* how many of the bytes after it its reader may look at */
    uint64_t hash;     /* of its text and those bytes */
    bool is_cut_short; /* it has more diagnostics than the cache holds */
    size_t first_diagnostic, diagnostic_count, first_name, name_count; /* in the cache */
};

struct segments {
    struct buffer_segment *list;
    size_t count, capacity;
};

/* What the last check found in the text, in the order of its segments. */
struct findings_cache {
    struct buffer_segment *segments;
    gk_diagnostic *diagnostics;
    gk_diagnostic *shown; /* the same diagnostics, sorted and with outer offsets */
    struct known_name *names;
    size_t segment_count, diagnostic_count, name_count;
    struct arena arena; /* holds all of these and their strings */
};

/* How much has been worked out since the last change. Each stage needs those before it. */
enum buffer_stage { BUFFER_CHANGED, BUFFER_DIVIDED, BUFFER_CHECKED };

struct buffer_options {
    bool uses_files, is_ascii, tidies_all_formats;
    const gk_spelling *read_spelling, *written_spelling;
    const gk_schema *schema;
};

struct gk_buffer {
    gk_text name, game, width, layout; /* the last three are empty if they are not set */
    struct buffer_options options;
    gk_container_loader *loader;
    void *loader_self;

    gk_text outer;
    struct offsets line_starts; /* outer offsets, of every line but the first */
    struct {
        size_t offset, column;
        gk_unit unit;
    } last_cursor;

    enum buffer_stage stage;
    bool failed;
    const char *plain; /* the outer text, or `converted` */
    size_t plain_size;
    gk_text converted;
    /* The place after each piece of the outer text that the plain text leaves out, in both texts.
     */
    struct offsets outer_gaps, plain_gaps;
    struct format_choice choice; /* its format is NULL if the text is Markdown or has no record */
    struct sheet_memory sheet_memory; /* what a table's first segment leaves to the others */
    struct segments segments;
    struct findings_cache cache;

    gk_reader *detecting_reader, *told_reader; /* the second is always told the format */
    gk_writer *writer;
    gk_record *record;
    gk_schema *builtin;  /* NULL until it is needed */
    struct arena answer; /* holds the answer to the last question */
    gk_text scratch;     /* empty, except while a string for the answer is being put together */
};

/* ---- buffer.c ---- */

/* Prepares for a question. False if the text is past the limit, or memory ran out. */
bool buffer_begin(gk_buffer *buffer);
static inline gk_status buffer_status(const gk_buffer *buffer)
{
    return buffer->failed ? GK_ERROR_MEMORY : GK_OK;
}

/* These copy into an arena, and give "" or NULL after a failure. */
const char *buffer_keep(gk_buffer *buffer, struct arena *arena, const char *text);
void *buffer_keep_array(gk_buffer *buffer, struct arena *arena, const void *array, size_t size);
/* Moves the scratch text into the answer. */
const char *buffer_take_scratch(gk_buffer *buffer);
/* Appends a value to a list in the answer. */
#define ANSWER_ADD(buffer, array, count, ...)                                                      \
    ((buffer)->failed |= !ARENA_ADD(&(buffer)->answer, array, count, __VA_ARGS__))
/* A copy of a diagnostic's words, without its fixes. */
gk_diagnostic buffer_keep_diagnostic(gk_buffer *buffer, struct arena *arena,
                                     const gk_diagnostic *diagnostic, gk_range range);

static inline size_t range_end(gk_range range)
{
    return range.offset + range.size;
}

/* Whether they overlap, or one starts where the other ends. */
static inline bool ranges_touch(gk_range a, gk_range b)
{
    return a.offset <= range_end(b) && b.offset <= range_end(a);
}

/* ---- buffer_offsets.c ---- */

/* Makes the plain text from the outer text. */
void buffer_make_plain(gk_buffer *buffer);
size_t buffer_plain_offset(const gk_buffer *buffer, size_t outer);
gk_range buffer_plain_range(const gk_buffer *buffer, gk_range outer);
gk_range buffer_outer_range(const gk_buffer *buffer, gk_range plain);
/* These give it outer offsets, lines and columns. An edit's text gets the buffer's line ends. */
void buffer_export_diagnostic(gk_buffer *buffer, gk_diagnostic *diagnostic);
void buffer_export_edit(gk_buffer *buffer, gk_edit *edit);

/* ---- buffer_reading.c ---- */

/* Text to read: a segment, or a changed copy of one that stands in its place. */
struct passage {
    const char *text;
    size_t size;
    size_t offset;               /* of its first byte */
    const struct format *format; /* NULL to have it detected */
    size_t following;            /* bytes after it, which are looked at only to see how it ends */
    bool resumes;                /* it is read as the reader of the whole text would go on here */
};

/* The format that the extension of its name stands for, or NULL. */
const struct format *buffer_named_format(const gk_buffer *buffer);
bool buffer_is_markdown(const gk_buffer *buffer);
/* Whether its name is that of plain text or of a table, which may be about anything. */
bool buffer_may_be_other_text(const gk_buffer *buffer);
/* Gives a reader of the passage, or NULL and the reason. It lasts until the next reading. */
gk_reader *buffer_open(gk_buffer *buffer, struct passage passage, gk_text *why);
/* Gives false if it is Markdown with nothing of ours. */
bool buffer_read(gk_buffer *buffer, struct passage passage, const struct text_visitor *visitor);
/* Reads the passage as it would be after these edits, which lie within it. */
bool buffer_read_edited(gk_buffer *buffer, struct passage passage, const gk_edit *edits,
                        size_t count, const struct text_visitor *visitor);
/* Reads a passage as records. `block` is NULL, or the part of an article that it was taken from. */
void buffer_read_records(gk_buffer *buffer, struct passage passage, const struct excerpt *block,
                         const struct text_visitor *visitor);

/* Where a span of the record's source stands in the text. */
gk_range placed_range(const struct placed_record *placed, struct span span);
/* Where an offset of the text is in the record's source, or SIZE_MAX if it is outside that. */
size_t placed_offset(const struct placed_record *placed, size_t offset);
/* Copies a fix of the record into the answer, with the places that its edits have in the text. It
 * has no edits if they cannot be made there. */
gk_fix placed_fix(gk_buffer *buffer, const struct placed_record *placed, const gk_fix *fix);
/* A board at the position before a written item, or NULL if play does not reach it. */
gk_board *board_before_item(gk_buffer *buffer, const gk_record *record, size_t item);

/* ---- buffer_segments.c ---- */

/* Finds the format and the segments. */
void buffer_divide(gk_buffer *buffer);
size_t buffer_segment_at(const gk_buffer *buffer, size_t offset);
/* The segments from `first` to `last`, both included. */
struct passage buffer_passage(const gk_buffer *buffer, size_t first, size_t last);

/* ---- buffer_diagnostics.c ---- */

/* Brings the cache up to date. */
void buffer_check(gk_buffer *buffer);

/* ---- move_words.c ---- */

/* Appends a sentence that says what a legal move does on this board. */
gk_status put_move_words(gk_board *board, gk_move move, gk_text *out);

#endif
