/* What a format provides, and what it is given to read and write with. Each format defines its own
 * `struct format`. A format knows its own grammar and no other. It hands the text of a move to the
 * game, and leaves text that is not in its grammar to the importer. */
#ifndef FORMATS_FORMAT_H
#define FORMATS_FORMAT_H

#include "builder/draft.h"
#include "formats/sgf/sgf_tree.h"
#include "formats/table/row.h"
#include "rules/position.h"
#include "rules/spelling.h"

#include <gounki/reader.h>

/* How far past the end of a record a reader may look without saying so in `furthest`. */
enum { LOOKAHEAD = 4096 };

struct reading {
    struct draft draft;
    gk_record *record;
    const struct format *format;
    const gk_spelling *spelling; /* a club's, or NULL */
    bool decoded;                /* the encoding was known, so no text in the file can change it */
    bool line_buffered;          /* a result and a blank line end a record */

    /* The text from this record on, with TEXT_SLACK zeros after `end`. More may follow unread: if a
     * reader comes near `end`, its work is thrown away and it is called again with more. */
    const char *text, *end;
    bool final;   /* no more follows */
    bool stalled; /* no more input has come yet, so a record that ends near `end` may be accepted */
    const char *start;    /* of the record, after any text that the importer has set aside */
    const char *furthest; /* how far the reader looked, if that is past the record */
    bool no_record;       /* what was read is well formed, but no game record */

    const char *source; /* the record's offsets count from here, even while a copy is being read */

    struct line usual_start; /* of the game that reading_usual_start() was last asked for */
    struct matcher matcher;
    gk_text scratch;
    struct sgf_tree tree;
    struct table_row row;
};

static inline void reading_look_at(struct reading *reading, const char *at)
{
    if (at > reading->furthest)
        reading->furthest = at;
}

/* Empties the scratch buffer, and gives it. It remembers a failed allocation until the record has
 * been read, so a reader need not check for one. */
static inline gk_text *reading_scratch(struct reading *reading)
{
    text_cut(&reading->scratch, 0);
    return &reading->scratch;
}

/* The start of the line that holds `at`, in a text that starts at `text`. */
static inline const char *find_line_start(const char *text, const char *at)
{
    const char *const before = at > text ? memrchr(text, '\n', (size_t)(at - text)) : NULL;
    return before ? before + 1 : text;
}

static inline enum key rating_key(gk_side side)
{
    return side == GK_WHITE ? KEY_WHITE_RATING : KEY_BLACK_RATING;
}

static inline enum outcome win_for(gk_side side)
{
    return side == GK_WHITE ? OUTCOME_WHITE : OUTCOME_BLACK;
}

/* The text that a reader goes back to, after it has read from a copy. */
struct reading_view {
    const char *start, *end, *furthest;
};

/* Goes on reading in a copy of a part of the source, such as a cell without its quotes. The copy
 * has TEXT_SLACK after it, and stands for the source from the offset `place` on. */
static inline struct reading_view reading_enter(struct reading *reading, const char *copy,
                                                size_t size, uint32_t place)
{
    const struct reading_view outer = {reading->start, reading->end, reading->furthest};
    reading->text = reading->start = reading->furthest = copy;
    reading->end = copy + size;
    reading->draft.text = copy;
    reading->draft.text_place = place;
    return outer;
}

static inline void reading_leave(struct reading *reading, struct reading_view outer)
{
    reading->text = reading->source;
    reading->start = outer.start;
    reading->end = outer.end;
    reading->furthest = outer.furthest;
    reading->draft.text = reading->source;
    reading->draft.text_place = 0;
}

enum layout { LAYOUT_WRAP, LAYOUT_LINES, LAYOUT_COLUMNS };
enum part { PART_COMMENTS = 1, PART_VARIATIONS = 2, PART_GLYPHS = 4 };

struct writing {
    const gk_spelling *chosen;
    size_t width;
    enum layout layout;
    unsigned strip; /* enum part */
    bool tidy;      /* keep how it was typed, as far as the layout allows */
    bool is_part;   /* the text may be only some lines of a game */

    gk_record *record;
    gk_text *out;
    const struct format *format;
    const gk_spelling *spelling; /* the chosen one, if this record can be written in it */
    bool for_other_readers; /* the output is for programs that do not know escapes in comments */
    gk_schema *builtin;
    struct matcher matcher;
    struct line line;
    gk_text scratch, notes;           /* the caller empties them, and checks them for failure */
    bool has_result;                  /* a part of a game may be left without one */
    size_t header_start, moves_start; /* where a format with movetext has put these in `out` */
};

/* Tests a line that starts at `at`. All from `text` on may be looked back at. */
typedef bool line_test(const char *text, const char *at);

struct format {
    const char *name;
    const char *extensions; /* each with a space after it */
    unsigned flags;         /* gk_format_flag */
    bool own_charset;       /* it decodes its own text, and sets the record's source */
    bool may_end_in_nul;    /* NUL bytes after its last word are padding, and no sign of damage */
    /* Its moves are in the native notation: comments may stand above a record, and only a result
     * or the next header ends one. */
    bool has_movetext;
    bool has_tags; /* its header is tags, among which comments may stand */

    /* Whether the text at `at` starts with this format's signature. The text is LOOKAHEAD bytes or
     * more, unless the input ends sooner. */
    bool (*starts)(const char *at, const char *end);
    /* Gives one record to the draft, and returns its end. The reader of a table or of movetext
     * returns NULL at text that is not in its grammar, and the importer then reads that record. */
    const char *(*read)(struct reading *reading);
    /* For a table: divides the row at `at` into reading->row, and gives its end. A line that is
     * only markup has no cells. */
    const char *(*read_row)(struct reading *reading, const char *at);
    line_test *resumes; /* a record very likely starts here */
    line_test *splits;  /* a record certainly starts here, whatever came before */

    const struct table_style *style; /* of a move table, which needs no `starts` */

    const char *only_game; /* the name of the one game that it holds, or NULL if it holds all */
    const char *instead;   /* a hint for a game that it does not hold */
    const char *heading;   /* what a file holds before its first record, or NULL */
    void (*write)(struct writing *writing);
};

/* The table of formats. Signatures are tried from the last row up, so a special case goes after
 * the general one. */
#define FORMATS(X)                                                                                 \
    X(gkr)                                                                                         \
    X(pgn)                                                                                         \
    X(paris)                                                                                       \
    X(paris_board)                                                                                 \
    X(sgf) X(boardspace) X(json) X(csv) X(markdown) X(wiki) X(latex) X(gib) X(ngf) X(ugf) X(sensei)

#define DECLARE_FORMAT(name) extern const struct format name##_format;
FORMATS(DECLARE_FORMAT)

enum { READ_AND_WRITE = GK_FORMAT_READ | GK_FORMAT_WRITE };

/* ---- format.c ---- */

const struct format *format_find(const char *name);
/* Appends the names of the formats that have this flag. */
void format_names(unsigned flag, gk_text *out);
/* Whether the text at `at` starts with the format's signature. */
bool format_starts(const struct format *format, const char *at, const char *end);
/* Gives the header the key `position`, unless it has that. */
void reading_derive_position(struct reading *reading, const struct position *position,
                             position_letters *letters, const void *user, struct span span);

/* The game at its usual start, or NULL if memory ran out. */
const struct line *reading_usual_start(struct reading *reading, const struct game *game);
/* The format whose signature stands at `at`, or NULL. */
const struct format *format_at_signature(const char *at, const char *end);

/* ---- json/json_read.c ---- */

/* Whether a JSON array of objects starts here. Such text is neither a record nor a title. */
bool json_array_starts(const char *at, const char *end);

/* ---- losses.c: for writers ---- */

/* Warns that the format cannot hold `what`. A writer calls it once for each kind. */
void writing_lose(struct writing *writing, uint32_t at, const char *what, ...) PRINTF_LIKE(3, 4);
/* Warns that each of these parts is dropped, if the record has it. */
void writing_lose_parts(struct writing *writing, unsigned parts);
/* Warns of the header keys, `game` aside, that `kept` does not accept. NULL accepts none. */
void writing_lose_keys(struct writing *writing,
                       bool (*kept)(struct writing *, const struct entry *));
/* Warns of characters that a text format does not read back. */
void writing_lose_characters(struct writing *writing, bool in_values);
/* Warns if a move in this spelling would be read back as another. */
void writing_check_spelling(struct writing *writing, enum spelling spelling);
/* Starts writing->line at the record's start. False if memory ran out, which is noted. */
bool writing_start_line(struct writing *writing);
/* The key's name in PGN or SGF, or NULL. */
const char *writing_alias(struct writing *writing, enum alias_kind kind, enum key key);

#endif
