/* A score sheet is the main line of a record as it was written. Each piece of text that stands for
 * a move is called a word, whether or not it can be read as a move. */
#ifndef REPAIR_SCORE_SHEET_H
#define REPAIR_SCORE_SHEET_H

#include "repair/slips.h"
#include "replay/line.h"

enum { MOST_WORDS = 2000, LONGEST_MOVE = 63, MOST_READINGS = 8, MOST_CELLS = 6 };

enum mirror { MIRROR_FILES = 1, MIRROR_RANKS = 2, MIRROR_BOTH = 3 };

/* The signs by which spellings mark a capture or a join. */
#define MARK_SIGNS "x+*"
enum { MARK_KINDS = sizeof MARK_SIGNS - 1 };

/* A move's text, with room for a scanner to look ahead. */
struct move_text {
    char data[LONGEST_MOVE + 1 + TEXT_SLACK];
};

/* The cells that a move's text names, in their order, and its signs. */
struct move_cells {
    int count;
    struct named_cell {
        int x, y;
    } cells[MOST_CELLS];
    bool deploys, captures, joins;
    bool is_move; /* the text can be read as a move, legal or not */
};

/* A move that a word may have been meant as. */
struct word_guess {
    gk_move written;
    int32_t cost;
    uint8_t slip;  /* enum slip */
    uint8_t slips; /* how many slips it takes */
};

struct sheet_word {
    struct move_text typed; /* as in the source, or respelled if that is in another notation */
    struct move_text text;  /* like `typed`, but mirrored in a mirrored reading */
    gk_move written;        /* 0 if the text is no move */
    uint64_t identity;      /* the same for every spelling of the move, with marks or without */
    struct span span;
    struct span number;      /* the digits of the move number before it, or else empty */
    const struct item *item; /* NULL if the reader split the text in other places */
    uint32_t notes, end;     /* the range of the items that follow it, up to the next move */
    bool has_commands;       /* a comment that follows it changes the position */
    /* The first word is scanned in the starting position, since it may decide the spelling. */
    bool is_first;
    bool is_respelled; /* the source has it in another notation, such as SGF's */
    /* How many plies the move numbers say are missing here. It is negative if there are extra
     * plies. */
    int gap;
    uint8_t marks[MARK_KINDS]; /* how many it has of each of MARK_SIGNS */

    /* Only in a reading that combines both players' sheets. */
    struct sheet_word *alternative; /* what the other sheet has in its place, if that differs */
    bool only_on_one, on_both;

    /* These are worked out when they are first needed. */
    const struct word_guess *guesses; /* the cheapest first */
    size_t guess_count;
    gk_move last_played; /* the last move that sheet_marks_cost() was asked about, and its answer */
    int32_t last_marks_cost;
};

/* One way to read the whole sheet: as it stands, mirrored, or with its two columns swapped. */
struct sheet_reading {
    struct sheet_word *words;
    size_t count;
    unsigned mirror; /* enum mirror, or 0 */
    bool columns_swapped;
    int32_t cost;
    unsigned slips;
};

struct score_sheet {
    const gk_record *record;
    const struct game *game;
    struct arena *arena;          /* holds the words and their guesses */
    struct line start;            /* the position after any set-up before the first move */
    struct line after_first_move; /* the position in which every later word is scanned */
    struct sheet_reading readings[MOST_READINGS]; /* the first is the sheet as it stands */
    size_t reading_count;
    size_t first_move; /* the index of the first move among the record's items */
    bool is_too_long;  /* it has more than MOST_WORDS moves */
    enum spelling spelling;
    int32_t
        unmarked[MARK_KINDS]; /* the cost of a missing mark, given how often marks are written */
    int plies_per_number;     /* 1 or 2; or 0 if its move numbers are absent or erratic */
    int64_t gaps;             /* the sum of all the gaps in its move numbers, however large */
    enum outcome claim;       /* the result that the record claims */
    bool claims_board;        /* its termination says that the game ended on the board */
    bool failed;              /* memory ran out */
};

/* ---- score_sheet.c ---- */

/* Gives GK_ERROR_RECORD if the record has no starting position, or more than MOST_WORDS moves. The
 * sheet must be released whatever the status. */
gk_status sheet_read(struct score_sheet *sheet, const gk_record *record, struct arena *arena);
/* Adds the readings that are mirrored or have swapped columns, unless those slips are ruled out. */
void sheet_add_readings(struct score_sheet *sheet, slip_set ruled_out);
/* Whether each of `count` words from `first` on is the same move as the word `stride` before it. */
bool words_repeat(const struct sheet_reading *reading, size_t first, size_t count, size_t stride);
void sheet_release(struct score_sheet *sheet);
void *sheet_allocate(struct score_sheet *sheet, size_t count, size_t size);
/* Gives the mirror image of a move in a variation, as a word with no notes. */
struct sheet_word sheet_mirrored_word(const struct score_sheet *sheet, const struct item *item,
                                      unsigned mirror);
/* Plays the commands that change the position in this range of the main line's items, and counts
 * them. If a command fails, all are taken back. */
enum code sheet_command(const struct score_sheet *sheet, struct state *state, size_t first,
                        size_t end, unsigned *count);

/* ---- sheet_style.c ---- */

/* Finds the sheet's spelling, how often it has marks, and its move numbers with their gaps. */
void sheet_learn_style(struct score_sheet *sheet);
void count_marks(const char *text, uint8_t marks[MARK_KINDS]);
/* The cost of the marks that this move has and the word lacks. */
int32_t sheet_marks_cost(const struct score_sheet *sheet, struct sheet_word *word, gk_move played);

/* ---- move_text.c ---- */

/* Reads all of `text` as a move in the word's place. Gives 0 if the text is no move. */
gk_move word_scan(const struct score_sheet *sheet, const struct sheet_word *word,
                  const struct move_text *text);
/* The text of a written or played move. */
struct move_text move_spelled(const struct game *game, gk_move move, enum spelling spelling);
struct move_text move_unmarked(const struct game *game, gk_move move);
uint64_t move_identity(const struct game *game, gk_move written);
void word_mirror(const struct score_sheet *sheet, struct sheet_word *word, unsigned mirror);
/* Whether a word with question marks in it could be this move. */
bool word_fits(const struct score_sheet *sheet, const struct sheet_word *word, gk_move played);

/* ---- guesses.c ---- */

/* Lists the moves that differ from the word by a character or, with `mirrors`, by a mirror. Each
 * takes at most `slips` slips. Gives how many texts were tried. */
size_t word_list_guesses(struct score_sheet *sheet, struct sheet_word *word, unsigned slips,
                         bool mirrors);

/* ---- resemblance.c ---- */

struct move_cells word_cells(const struct score_sheet *sheet, const struct sheet_word *word);
/* Gives the likeliest slip that turns the legal move `played` into a word with these cells. Its
 * cost includes that of wrong or missing marks, and is COST_NEVER only if the word already names
 * that move. */
struct word_guess guess_by_resemblance(const struct score_sheet *sheet,
                                       const struct move_cells *written, gk_move played,
                                       slip_set ruled_out);

/* ---- two_sheets.c ---- */

/* Combines both players' sheets. Each reading of `ours` that resembles a reading of `theirs` gives
 * one merged reading. Gives the number of merged readings. */
size_t sheets_merge(struct score_sheet *ours, const struct score_sheet *theirs,
                    struct sheet_reading merged[MOST_READINGS]);

#endif
