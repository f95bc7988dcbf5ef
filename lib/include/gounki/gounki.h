/* libgounki: read, validate, replay and write game records. See gounki(3).
 *
 * Text is UTF-8 and ends in NUL. Handles are opaque, and every _free function accepts NULL. A
 * handle is for one thread at a time, but any number of threads may share one through const
 * pointers. Enums only grow. A `why` parameter may be NULL; if not, a failure appends its cause.
 */
#ifndef GOUNKI_GOUNKI_H
#define GOUNKI_GOUNKI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GK_VERSION "1.1.0"

const char *gk_version(void);

typedef enum {
    GK_OK = 0,
    GK_END = 1,            /* nothing more to give */
    GK_ERROR_MEMORY = 2,   /* an allocation failed */
    GK_ERROR_IO = 3,       /* a file could not be read */
    GK_ERROR_ARGUMENT = 4, /* an option or a value is not understood */
    GK_ERROR_RECORD = 5    /* the record or the action is wrong, or does not suit the request */
} gk_status;

const char *gk_game_name(size_t index); /* every game in turn, then NULL */

typedef enum { GK_WHITE = 0, GK_BLACK = 1, GK_NOBODY = 2 } gk_side;

/* A legal action, meaningful only in the position that gave it. Never 0. */
typedef uint64_t gk_move;

/* ---- Text: the growing buffer that all output is appended to ---- */

typedef struct gk_text gk_text;

gk_text *gk_text_new(void);
void gk_text_free(gk_text *text);
void gk_text_clear(gk_text *text);
const char *gk_text_data(const gk_text *text); /* never NULL; good until the text changes */
size_t gk_text_size(const gk_text *text);
gk_status gk_text_append(gk_text *text, const char *data, size_t size);
/* Appends a string with its control characters made visible, for a terminal. */
gk_status gk_text_append_visible(gk_text *text, const char *string);

/* ---- Spellings and schemas: loaded once, then read-only. NULL is the default of each. ---- */

typedef struct gk_spelling gk_spelling;
typedef struct gk_schema gk_schema;

/* `name` is a built-in spelling, or the path of a spelling file. */
gk_status gk_spelling_new(const char *name, gk_spelling **spelling, gk_text *why);
void gk_spelling_free(gk_spelling *spelling);
gk_status gk_schema_new(const char *path, gk_schema **schema, gk_text *why);
void gk_schema_free(gk_schema *schema);

/* ---- Records: one game, with what the judge found in it ---- */

typedef struct gk_record gk_record;

gk_record *gk_record_new(void);
void gk_record_free(gk_record *record);

const char *gk_record_file(const gk_record *record);
uint64_t gk_record_number(const gk_record *record); /* from 1; 0 for input that held no record */
uint64_t gk_record_line(const gk_record *record);
const char *gk_record_format(const gk_record *record);
const char *gk_record_game(const gk_record *record);
const char *gk_record_result(const gk_record *record); /* "*" when open */
size_t gk_record_plies(const gk_record *record);       /* of the main line, up to its first error */
size_t gk_record_errors(const gk_record *record);
/* A header value, or NULL. The key's case is ignored. A nested value comes as JSON. */
const char *gk_record_meta(const gk_record *record, const char *key);
const char *gk_record_key(const gk_record *record, size_t index); /* NULL past the last */
/* Appends the record as it came, and a line end if the next one started on its last line. For a
 * record that was built, this is the text of its origin. */
gk_status gk_record_source(const gk_record *record, gk_text *out);

/* What to mind when a record is copied beside others than it came with. gk_writer_join() does. */
typedef enum {
    GK_EDGE_LEAD = 1,     /* it has text above it that only the first of a file can have */
    GK_EDGE_OPEN = 2,     /* no result closes it, so moves or comments would join it */
    GK_EDGE_OPEN_TAGS = 4 /* and so would tags */
} gk_edge_flag;

unsigned gk_record_edges(const gk_record *record);
/* Makes a wrong record writable: what follows each error becomes a comment. The diagnostics stay.
 * GK_ERROR_RECORD if something would still be lost, or a schema refuses it. */
gk_status gk_record_salvage(gk_record *record);

/* The body of a record is a flat list of items, in the order of the native notation. Comments and
 * glyphs follow their move. OPEN starts an alternative to the move before it, and CLOSE ends it. */
typedef enum {
    GK_ITEM_MOVE = 0,
    GK_ITEM_COMMENT = 1,
    GK_ITEM_GLYPH = 2,
    GK_ITEM_OPEN = 3,
    GK_ITEM_CLOSE = 4,
    GK_ITEM_UNREAD = 5 /* the rest of a line after an error; the wrong move's alternatives follow */
} gk_item_kind;

size_t gk_record_items(const gk_record *record);
gk_item_kind gk_item_type(const gk_record *record, size_t item);
size_t gk_item_depth(const gk_record *record, size_t item); /* 0 on the main line */
size_t gk_item_ply(const gk_record *record, size_t item);   /* actions played once it is reached */
gk_move gk_item_move(const gk_record *record, size_t item); /* 0 unless it is a move */
gk_side gk_item_side(const gk_record *record, size_t item); /* who played it */
/* Appends a move, a comment's text, or a glyph such as "!?" or "$14". */
gk_status gk_item_text(const gk_record *record, size_t item, const gk_spelling *spelling,
                       gk_text *out);
/* Appends a move's number, as "12." or "12...". */
gk_status gk_item_number(const gk_record *record, size_t item, gk_text *out);
/* Resolves "0", "17", "last", "12w" or "12b" to a ply of the main line. GK_ERROR_ARGUMENT if that
 * is no way to name a ply, GK_ERROR_RECORD if this record does not have it. */
gk_status gk_record_find_ply(const gk_record *record, const char *name, size_t *ply, gk_text *why);

/* Stands for the start of a record, where an item is asked for. */
#define GK_START SIZE_MAX

/* Resolves those names too, and a path into a variation, such as "12w/1/14b": see gounki(1). It
 * gives the last item at that position, or GK_START, and fails in the same ways. */
gk_status gk_record_find_item(const gk_record *record, const char *name, size_t *item,
                              gk_text *why);

/* A command in a comment, such as [%cal Gb2b4]. All pointers lead into the comment. */
typedef struct {
    const char *start, *end;
    const char *name;
    size_t name_size;
    const char *arguments;
    size_t arguments_size;
} gk_command;

/* Finds the first command in `comment`; go on from command->end for the next. */
bool gk_comment_command(const char *comment, gk_command *command);
/* Appends the comment without its commands and outer spaces. */
gk_status gk_comment_prose(const char *comment, gk_text *out);

/* ---- A record as written ---- */

/* The same list with all that was written, past an error too. Any move is GK_ITEM_MOVE here, legal
 * or not, and GK_ITEM_UNREAD is a piece of text that is nothing at all. In a record with no error,
 * the two lists are the same. */
size_t gk_record_written(const gk_record *record);
gk_item_kind gk_written_type(const gk_record *record, size_t item);
size_t gk_written_depth(const gk_record *record, size_t item);
size_t gk_written_ply(const gk_record *record, size_t item);   /* moves written up to and with it */
gk_move gk_written_move(const gk_record *record, size_t item); /* 0 unless it was played */
/* Appends a move or unread text as it was typed, a comment's text, or a glyph. */
gk_status gk_written_text(const gk_record *record, size_t item, gk_text *out);

typedef struct {
    uint64_t line, column, end_line, end_column; /* as in a gk_diagnostic */
    size_t offset;                               /* for the library's own use */
} gk_place;

/* `place` must be zeroed, or hold an earlier answer for this record; going on from one is quick. */
gk_status gk_written_place(const gk_record *record, size_t item, gk_place *place);

/* ---- Building: the one way to make or change a record ---- */

/* Items are only collected until gk_builder_finish(), so a wrong move is no failure before that.
 * GK_ERROR_ARGUMENT is for text that is not what is asked for, and for brackets that do not pair.
 */
typedef struct gk_builder gk_builder;

gk_builder *gk_builder_new(void);
void gk_builder_free(gk_builder *builder);
/* Starts a record with no items. With an `origin`, which must last until it is finished, it gets
 * that one's header, closing result, source and place, and the diagnostics of its reader. */
gk_status gk_builder_begin(gk_builder *builder, const gk_record *origin);
/* Sets a header key, or with a NULL value removes it. */
gk_status gk_builder_key(gk_builder *builder, const char *key, const char *value, gk_text *why);
/* Adds a move in the game's standard spelling, a comment, a glyph or, with no text, a bracket. */
gk_status gk_builder_add(gk_builder *builder, gk_item_kind kind, const char *text, gk_text *why);
/* Adds an action that a board or a record of the same game gave. */
gk_status gk_builder_move(gk_builder *builder, gk_move move);
/* Adds the written items of any record of the same game, from `first` up to but not with `end`. */
gk_status gk_builder_copy(gk_builder *builder, const gk_record *from, size_t first, size_t end);
/* Sets the closing result, or with NULL leaves it to the header and the board. */
gk_status gk_builder_result(gk_builder *builder, const char *result, gk_text *why);
/* Judges what was built and moves it into `record`, which may be the origin. A wrong record is
 * GK_OK too: see gk_record_errors(). The builder is then empty. */
gk_status gk_builder_finish(gk_builder *builder, gk_record *record, gk_text *why);

/* ---- Diagnostics ---- */

typedef enum { GK_NOTE = 0, GK_WARNING = 1, GK_ERROR = 2 } gk_severity;

/* Owned by the record. Later versions may add fields at the end. */
typedef struct {
    const char *code;
    gk_severity severity;
    const char *message;
    uint64_t line, column; /* from 1; columns count characters */
    size_t ply;            /* from 1; 0 away from the moves */
    const char *const *hints;
    size_t hint_count;
    uint64_t end_line, end_column; /* one past its last character */
} gk_diagnostic;

const gk_diagnostic *gk_record_diagnostic(const gk_record *record, size_t index); /* or NULL */
const char *gk_code_name(size_t index);        /* every code in turn, then NULL */
const char *gk_code_explain(const char *code); /* NULL for an unknown code */

/* Renders diagnostics. Options: to (text, json, github, sarif, junit), ignore (codes, with commas
 * between), and the switches color, board, strict and quiet. A switch takes "yes" or "no". */
typedef struct gk_report gk_report;

gk_report *gk_report_new(void);
void gk_report_free(gk_report *report);
gk_status gk_report_set(gk_report *report, const char *option, const char *value, gk_text *why);
gk_status gk_report_add(gk_report *report, const gk_record *record, gk_text *out);
gk_status gk_report_finish(gk_report *report, gk_text *out);
uint64_t gk_report_count(const gk_report *report, gk_severity severity);

/* ---- Reading ---- */

/* Options: from, encoding, game, set (KEY=VALUE), unset (KEY), and the switch found (the input was
 * found in a directory, so holding no record is only a warning). One reader serves many inputs. */
typedef struct gk_reader gk_reader;

gk_reader *gk_reader_new(void);
void gk_reader_free(gk_reader *reader);
gk_status gk_reader_set(gk_reader *reader, const char *option, const char *value, gk_text *why);
/* Both are borrowed, and must outlive the reader. */
void gk_reader_use(gk_reader *reader, const gk_spelling *spelling, const gk_schema *schema);
/* From the next input on, gives each finished record of a pipe without waiting for more, and calls
 * this function before it does wait. */
void gk_reader_on_wait(gk_reader *reader, void (*call)(void *self), void *self);
/* Starts on an input and decides its format. The descriptor or the data stays the caller's, and
 * must last until the input has been read. `name` is for diagnostics. */
gk_status gk_reader_open(gk_reader *reader, int descriptor, const char *name, gk_text *why);
gk_status gk_reader_open_memory(gk_reader *reader, const void *data, size_t size, const char *name,
                                gk_text *why);
const char *gk_reader_format(const gk_reader *reader); /* NULL if the input holds no record */

typedef enum {
    GK_INPUT_GZIP = 1,
    GK_INPUT_RECODED = 2,  /* what was read so far was not plain UTF-8 with LF */
    GK_INPUT_DOUBTFUL = 4, /* text was read as Windows-1252, but does not look like it */
    GK_INPUT_GUESSED = 16, /* text was read as Windows-1252, which nothing declared */
    GK_INPUT_ENDED = 8     /* all of it has been read or split off */
} gk_input_flag;

unsigned gk_reader_flags(const gk_reader *reader);
/* Reads and validates the next record into `record`, which then depends on nothing else. A wrong
 * record is GK_OK too: see gk_record_errors(). Input that holds no record gives one numbered 0, to
 * carry that diagnostic. GK_END follows the last. */
gk_status gk_reader_next(gk_reader *reader, gk_record *record, gk_text *why);
/* A record past the size limit holds only the start of its source. Each call appends more of it to
 * `out`, which may be NULL, until GK_END. */
gk_status gk_reader_rest(gk_reader *reader, gk_text *out);
/* Moves the next block of whole records into `part`, for another thread to read. GK_END if no block
 * can be split off here; gk_reader_next() still works. Neither counts the other's records:
 * a part starts from 1, and gk_record_renumber() puts a record's number right. */
gk_status gk_reader_split(gk_reader *reader, gk_reader *part);
void gk_record_renumber(gk_record *record, uint64_t number);

/* ---- Writing ---- */

/* Options: to (a format; "same" tidies a record in the format that it came in, and "source" copies
 * it, wrong or not), width, layout (wrap, lines, columns), strip (comments, variations, glyphs,
 * with commas between), and the switch follows (move a GK_EDGE_LEAD into the record's comments). */
typedef struct gk_writer gk_writer;

gk_writer *gk_writer_new(void);
void gk_writer_free(gk_writer *writer);
gk_status gk_writer_set(gk_writer *writer, const char *option, const char *value, gk_text *why);
void gk_writer_use(gk_writer *writer, const gk_spelling *spelling); /* borrowed */
/* Appends what a file holds before its first record, such as CSV's column names. */
gk_status gk_writer_begin(gk_writer *writer, gk_text *out);
/* Appends one record, and adds to it a `lossy` warning for each kind of thing that was dropped.
 * GK_ERROR_RECORD, with nothing appended, if it has an error or the format cannot hold its game.
 * What a write adds to the diagnostics lasts until the next, and is not in gk_record_errors(). */
gk_status gk_writer_write(gk_writer *writer, gk_record *record, gk_text *out);

/* How the text of a record begins and ends. It may be stored, but its fields are the library's. A
 * zeroed one is that of any number of records that need nothing between them and others. */
typedef struct {
    uint32_t flags, title, header, moves;
} gk_seam;

/* The seam of what the last write appended or, if none did, of gk_record_source(). */
gk_seam gk_record_seam(const gk_record *record);
/* Appends the text of a record as the next of the file that gk_writer_begin() began, with what it
 * takes to keep the two apart. A `neighbour` came right after the last one, and needs nothing. */
gk_status gk_writer_join(gk_writer *writer, gk_seam seam, bool neighbour, const char *text,
                         size_t size, gk_text *out);

typedef enum {
    GK_FORMAT_READ = 1,
    GK_FORMAT_WRITE = 2,
    GK_FORMAT_MANY = 4, /* a file may hold several records */
    GK_FORMAT_TIDY = 8, /* it can be written as "same" */
    GK_FORMAT_JOIN = 16 /* copies of records from several files can stand in one */
} gk_format_flag;

const char *gk_format_name(size_t index);        /* every format in turn, then NULL */
unsigned gk_format_flags(const char *format);    /* 0 for an unknown format */
const char *gk_format_of_path(const char *path); /* by extension, or NULL */

/* ---- Boards: a position to look at and play on ---- */

typedef struct gk_board gk_board;

/* A board at the record's start. The record must outlive it, unchanged. GK_ERROR_RECORD if the
 * header gives no position to start from. */
gk_status gk_board_new(const gk_record *record, gk_board **board);
/* A board of its own. NULL for `game` is Gounki, and NULL for `position` the game's start. */
gk_status gk_board_parse(const char *game, const char *position, gk_board **board, gk_text *why);
/* The same for a figure, which may hold more pieces than a set has, or those of one side alone. */
gk_status gk_board_parse_figure(const char *game, const char *position, gk_board **board,
                                gk_text *why);
/* A board that stands where this one does, can take back the same actions, and shares its record.
 */
gk_status gk_board_copy(const gk_board *board, gk_board **copy);
void gk_board_free(gk_board *board);

/* Goes to where the record stands once `item` is reached, in any variation. */
gk_status gk_board_seek_item(gk_board *board, size_t item);
/* Goes to a ply of the main line, with the set-up commands that follow that action. */
gk_status gk_board_seek_ply(gk_board *board, size_t ply);
/* Plays written actions, with or without numbers. Those before a wrong one stay played. */
gk_status gk_board_play(gk_board *board, const char *actions, gk_text *why);
/* Takes back the last action and gives it, or 0 at the start. */
gk_move gk_board_undo(gk_board *board);
gk_status gk_board_move(gk_board *board, gk_move move);

/* The legal actions, in byte order of their standard spelling. The list is good until the next
 * call of this function. */
gk_status gk_board_moves(gk_board *board, const gk_move **moves, size_t *count);
/* The same list in the game's own order, which is much quicker. Each call replaces the other's. */
gk_status gk_board_moves_unsorted(gk_board *board, const gk_move **moves, size_t *count);
gk_status gk_board_spell(const gk_board *board, gk_move move, const gk_spelling *spelling,
                         gk_text *out);
gk_status gk_board_perft(gk_board *board, unsigned depth, uint64_t *count);
/* Appends a random whole game from this position, as a native record. `seed` is advanced. */
gk_status gk_board_random_game(gk_board *board, uint64_t *seed, gk_text *out);

gk_status gk_board_position(const gk_board *board, gk_text *out);
/* A hash of the position: the pieces, the side to move, and a ko or Pente's captures, but not the
 * move number. It may differ between releases. */
uint64_t gk_board_key(const gk_board *board);
gk_side gk_board_turn(const gk_board *board);
gk_side gk_board_winner(const gk_board *board);
size_t gk_board_pieces(const gk_board *board, gk_side side);
size_t gk_board_captures(const gk_board *board, gk_side side); /* pieces that this side took */
/* Black minus White, komi included. False in a game that is not counted. */
bool gk_board_score(const gk_board *board, double *territory, double *area);

/* What a board looks like. x counts from the left and y from the bottom, both from 0. */
typedef enum { GK_SHAPE_SQUARE = 0, GK_SHAPE_CIRCLE = 1, GK_SHAPE_STONE = 2 } gk_shape;

typedef enum {
    GK_CELL_DARK = 1,
    GK_CELL_STAR = 2,
    GK_CELL_DEAD = 4,
    GK_CELL_WHITE_TERRITORY = 8,
    GK_CELL_BLACK_TERRITORY = 16
} gk_cell_flag;

int gk_board_columns(const gk_board *board);
int gk_board_rows(const gk_board *board);
bool gk_board_has_lines(const gk_board *board); /* pieces stand on crossings, not in cells */
gk_side gk_board_owner(const gk_board *board, int x, int y);
int gk_board_count(const gk_board *board, int x, int y, gk_shape shape);
unsigned gk_board_flags(const gk_board *board, int x, int y);
const char *gk_board_column_name(const gk_board *board, int x); /* a row's name is y + 1 */
/* Reads a cell's name, such as b4 or Q16. Gives the end of the name, or NULL. */
const char *gk_board_find_cell(const gk_board *board, const char *name, int *x, int *y);

typedef enum {
    GK_STEP_FROM = 0,   /* the stack is picked up */
    GK_STEP_OVER = 1,   /* a cell is passed */
    GK_STEP_TO = 2,     /* the whole stack lands */
    GK_STEP_DROP = 3,   /* one piece is left behind */
    GK_STEP_EXIT = 4,   /* past the edge: y is -1 or the number of rows */
    GK_STEP_PLACE = 5,  /* a new stone */
    GK_STEP_CAPTURE = 6 /* what stood here is taken; these come last */
} gk_step_kind;

typedef struct {
    gk_step_kind kind;
    int x, y;
    gk_shape shape;
} gk_step;

/* The real path of an action that is legal here; a pass has none. The list is good until the next
 * call of this function. */
gk_status gk_board_trace(gk_board *board, gk_move move, const gk_step **steps, size_t *count);

typedef enum {
    GK_SHOW_ASCII = 1,
    GK_SHOW_FLIP = 2,
    GK_SHOW_BARE = 4, /* no coordinates */
    GK_SHOW_COLOR = 8,
    GK_SHOW_SCORE = 16
} gk_show_flag;

/* Appends the board as text for a terminal. */
gk_status gk_board_show(const gk_board *board, unsigned flags, gk_text *out);
/* Appends one ply of the main line as gounki-replay prints it. `to` is board, position or json.
 * The board must come from gk_board_new(), and is left at that ply. */
gk_status gk_board_show_ply(gk_board *board, size_t ply, const char *to, unsigned flags,
                            gk_text *out);

/* ---- Archives ---- */

/* Tests, all of which must hold: meta (KEY=PATTERN), player, moves, comment, position, after,
 * before, min-plies, max-plies, valid (yes or no). ignore-case applies to later patterns. */
typedef struct gk_filter gk_filter;

gk_filter *gk_filter_new(void);
void gk_filter_free(gk_filter *filter);
gk_status gk_filter_add(gk_filter *filter, const char *name, const char *value, gk_text *why);
/* GK_ERROR_ARGUMENT if a pattern ran into PCRE2's limits. */
gk_status gk_filter_match(gk_filter *filter, const gk_record *record, bool *match, gk_text *why);

/* Sorts records into groups of copies, numbered from 0 in the order first seen. */
typedef struct gk_copies gk_copies;

gk_copies *gk_copies_new(bool moves_only);
void gk_copies_free(gk_copies *copies);
/* Gives its group's number. `best` tells whether this record is now the one of them to keep. */
gk_status gk_copies_add(gk_copies *copies, const gk_record *record, size_t *number, bool *best);

/* Options: to (text, csv, json), openings (a depth in plies), and the switch games. */
typedef struct gk_stats gk_stats;

gk_stats *gk_stats_new(void);
void gk_stats_free(gk_stats *stats);
gk_status gk_stats_set(gk_stats *stats, const char *option, const char *value, gk_text *why);
gk_status gk_stats_add(gk_stats *stats, const gk_record *record, gk_text *out);
gk_status gk_stats_finish(gk_stats *stats, gk_text *out);

#ifdef __cplusplus
}
#endif

#endif
