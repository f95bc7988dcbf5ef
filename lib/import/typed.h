/* What the parts of the importer share. A function that takes `at` and `stop` looks at that part of
 * one line or one cell. */
#ifndef IMPORT_TYPED_H
#define IMPORT_TYPED_H

#include "base/chars.h"
#include "formats/native/native.h"
#include "import/import.h"
#include "import/shapes.h"

#define RESULT_HINT                                                                                \
    "write a result as 1-0, 0-1 or 1/2-1/2, or in a few words such as 'Black resigns'"
#define SPREADSHEET_HINT "format the column as text, or type an apostrophe first, as in '1-0"

/* ---- import.c ---- */

/* Forgets what has been seen, before another record is read. False if memory ran out. */
bool import_prepare(struct importer *importer);

/* ---- shapes.c: what text looks like, before any of it is read ---- */

/* The end of an action in any spelling, right or nearly so; or NULL. */
const char *action_end(struct importer *importer, const char *at, const char *stop);
/* The same for a move of any game. */
const char *any_move_end(struct importer *importer, const char *at, const char *stop);
/* Whether a line starts with moves, or with what is plainly meant as one. */
bool moves_start(struct importer *importer, const char *at, const char *stop);
/* Below a header, which may name any game: whether stones start here. */
bool stones_start(const char *at);

/* ---- lines.c ---- */

enum line_kind {
    LINE_MARKUP,   /* it says nothing of its own, such as the label "Moves:" */
    LINE_ENVELOPE, /* of a message: a field of its header, a forum's tag, a row of dashes */
    LINE_PROSE,
    LINE_HEADER, /* a YAML header or tags start here */
    LINE_COMMENT,
    LINE_TITLE,      /* such as "Round 7: A - B" */
    LINE_KEYS,       /* such as "Date: 2003-04-12" */
    LINE_PLAYERS,    /* keys that name a player, or a title with both players and their result */
    LINE_OTHER_KEYS, /* none of which has a meaning here */
    LINE_MOVES,
    LINE_SCORE, /* a result such as 1-0 */
    LINE_ENDING /* a result in words */
};

/* What has come before a line, in its record. */
enum line_context { OUTSIDE_GAME, BELOW_HEADER, AMONG_MOVES };

struct typed_line {
    const char *at, *end; /* without quote marks; it ends early where something else follows */
    enum line_kind kind;
    bool is_apart; /* a blank line or a change of quoting comes before it */
};

/* The start of the line of `at`, if only quote marks and spaces stand before `at`; else NULL. */
const char *start_of_bare_line(const struct reading *reading, const char *at);
/* The end of the line of `at`. A very long line is looked at in parts, and this is the end of one.
 */
const char *typed_line_end(const struct reading *reading, const char *at);
const char *skip_quote_marks(const char *line);
bool is_on_quoted_line(const struct reading *reading, const char *at);
/* The end of a code fence, of the mark for bold or of a forum's tag such as [quote]; or NULL. */
const char *wrapper_end(const char *at);
/* Skips blanks, quote marks and those wrappers that say nothing. */
const char *skip_margin(struct reading *reading, const char *at);
/* Whether this line is in a mail's header. It also notes where a signature starts. */
bool envelope_takes(struct importer *importer, const char *at, const char *stop, bool is_apart);
/* Whether another game starts here with its moves. Beside a result, it needs the move number 1. */
bool line_starts_game(struct importer *importer, const char *at);
/* Gives the first line from `at` on that is not blank. At the end of the text, it is empty. */
struct typed_line line_next(struct importer *importer, const char *at, enum line_context context);
/* What the keys, titles and prose from `at` on lead to: LINE_MOVES, LINE_PLAYERS or neither. */
enum line_kind lines_lead_to(struct importer *importer, const char *at);

/* ---- aside.c: text that is not read ---- */

/* Sets text aside with a note. */
void aside_note(struct importer *importer, const char *at, const char *end);
/* What the text looks like that must not be set aside, such as "moves"; or NULL. */
const char *aside_doubt(struct importer *importer, const char *at, const char *stop, bool is_below);
/* Sets text aside, or reports as an error that it looks like a part of the game. `is_below` is true
 * below the first move. */
void aside_loose(struct importer *importer, const char *at, const char *stop, bool is_below);
/* Reports as an error that the text looks like `doubt`, which is as aside_doubt() gives it. */
void aside_refuse_as(struct importer *importer, const char *at, const char *stop,
                     const char *doubt);
/* Reports as an error that some text cannot be set aside. `hint` says what to do, and may be NULL.
 */
struct finding *aside_refuse(struct importer *importer, struct span span, const char *hint,
                             const char *format, ...) PRINTF_LIKE(4, 5);

/* ---- key_lines.c: a header typed as "White: A" ---- */

struct typed_key {
    const char *key, *key_end, *value, *value_end;
    const char *rest; /* another key on the same line, or the line's end */
    struct known_word meaning;
    bool is_beside; /* it follows a player's name on its line */
};

bool key_scan(struct importer *importer, const char *at, const char *stop, struct typed_key *key);
/* The value that a line of keys gives this key, or NULL. */
const char *keys_value(struct importer *importer, const char *at, const char *stop, enum key known);
/* Gives the draft the entry, unless its value is empty or the header has it already. */
void key_take(struct importer *importer, const struct typed_key *key, struct span key_span,
              struct span value_span);
/* The same for a value whose key is not written. */
void key_take_value(struct importer *importer, enum key known, const char *at, const char *end);
void key_take_board(struct importer *importer, const char *at, const char *end, struct span span);
void keys_take_line(struct importer *importer, const char *at, const char *stop);
/* Ends the header, and starts the game. */
void keys_finish(struct importer *importer);

/* ---- title.c ---- */

enum title_part { TITLE_ROUND = 1, TITLE_PLAYERS = 2, TITLE_RESULT = 4 };

/* The end of a player's name, or NULL. It must have capitals unless `is_announced`. */
const char *player_name_end(struct importer *importer, const char *at, const char *stop,
                            bool is_announced);
/* Gives the parts that the title has, or 0 if the text is none. */
unsigned title_scan(struct importer *importer, const char *at, const char *stop);
/* Whether the line is a title with a round and both players, and the next line is their result. */
bool title_has_result_below(struct importer *importer, const struct typed_line *line);
/* Gives the draft the keys that it lacks, and sets the rest of the title aside. */
void title_take(struct importer *importer, const char *at, const char *stop);
/* Says that these two names are taken for White's and Black's. */
void title_report_guess(struct importer *importer, gk_severity severity, struct span span);

/* ---- phrases.c: how a game ended, in words ---- */

struct closing_phrase {
    const char *at, *end;
    const char *score, *score_end;    /* such as 1-0, or NULL */
    const char *termination;          /* or NULL */
    char counted[sizeof "B+1000.25"]; /* the result that a margin in words gives, or empty */
    enum outcome outcome;
    bool has_words;
    bool contradicts; /* its words say one thing and its score another */
};

/* Whether all up to the line's end or a comment is a closing phrase. `turn` is the side that
 * resigns if none is named; it may be GK_NOBODY. */
bool phrase_scan(struct importer *importer, const char *at, const char *stop, gk_side turn,
                 struct closing_phrase *phrase);
/* The same for the value of a key, which may also name the winner, or be a sign for a forfeit such
 * as +/-. */
bool phrase_scan_value(struct importer *importer, const char *at, const char *stop,
                       struct closing_phrase *phrase);
/* Whether the text speaks of how the game ended, though it may be no closing phrase. */
bool phrase_is_suggested(struct importer *importer, const char *at, const char *stop,
                         bool is_below);
/* Whether a line below a game that lacks its result starts with a side, as a closing phrase does.
 */
bool phrase_may_start(struct importer *importer, const char *at, const char *stop);
/* Closes the moves with it. */
void phrase_take(struct importer *importer, const struct closing_phrase *phrase);

/* ---- typed_moves.c ---- */

/* Reads a comment, without the marks that quote its lines, and gives its end. */
const char *typed_comment_read(struct importer *importer, const char *at, unsigned flags);
/* Reads moves up to a result, or to the end of a line on which no variation stays open, and gives
 * where they stop. `side` is the one whose column this is, or GK_NOBODY. */
const char *typed_moves_read(struct importer *importer, const char *at, gk_side side);

/* ---- typed_header.c ---- */

/* What has been found so far in the lines above the moves. */
struct preamble {
    struct importer *importer;
    const char *start;      /* the start of the header, or NULL if there is none so far */
    bool is_native;         /* the header is YAML or tags */
    bool is_closed;         /* false if that YAML or a tag is opened and never closed */
    bool has_result;        /* a title line has given the result */
    bool follows_keys;      /* the line before was a part of the header */
    bool meets_next_header; /* so the game has no moves, as in a list of results */
};

/* Whether a title or a line of keys is a part of a header. A line that names the players always is.
 * A line with only unknown keys must be next to other lines of the header. Any other line must have
 * a header above it, or a game or a result below it. */
bool preamble_takes(const struct preamble *preamble, const struct typed_line *line);
/* Reads a line above the moves, and gives its end. It gives NULL if the line starts the moves or
 * another game. */
const char *preamble_read_line(struct preamble *preamble, const struct typed_line *line);
/* Finishes the header and starts the game. A title gives only the keys that the header still lacks,
 * and the titles are taken from the last to the first, so the one nearest to the moves wins. The
 * comments that were kept for later are then read. */
void preamble_finish(struct importer *importer);

/* ---- typed_game.c ---- */

const char *typed_game_read(struct importer *importer);

#endif
