/* The contents of a book, as the same flat list of gk_part that an article has: words, then the
 * block that takes them. It says nothing of fonts or pages, and each back end walks it once.
 *
 * An article's parts name records and settings. In a book those have been drawn or set out, so a
 * few kinds say more than <gounki/article.h> tells:
 *
 *   MOVE       `number` is the index of its game and `item` its node there, or both are NONE.
 *   PIECE      `item` is an index into `pieces`.
 *   REFERENCE  `text` is the label of the figure, such as "Figure 3".
 *   PARAGRAPH  `number` is its depth in variations. So it is for a ROW.
 *   CODE       It takes each of its lines as one word.
 *   FIGURE     `item` is an index into `illustrations`. So it is for a PICTURE.
 *   GAME       `item` is an index into `games` and `text` its anchor. It holds parts up to its END.
 *   PUZZLES    It holds figures up to its END, as a ROW does.
 *   SOLUTIONS  It takes words as the heading over the solutions, and is like a HEADING.
 *
 * Strings are copied. A failed allocation is remembered in `failed`, and a function that gives a
 * pointer then points to a spare struct, whose changes have no effect. Every such pointer is valid
 * until the next thing is added. */
#ifndef BOOK_DOCUMENT_DOCUMENT_H
#define BOOK_DOCUMENT_DOCUMENT_H

#include "base/map.h"
#include "book/document/typography.h"
#include "draw/cairo/picture.h"
#include "draw/scene/scene.h"

#include <gounki/article.h>

enum { DEEPEST_HEADING = 6, CONTENTS_LEVELS = 3 };

/* More flags for the `style` of a part. */
enum {
    STAYS_WITH_PREVIOUS = 1 << 8, /* a paragraph that is kept in the column of the block before */
    MAY_FLOAT = 1 << 9,           /* a row that may wait for the next column */
    CITES_PAGE = 1 << 10          /* a reference to a game, which on paper gives its page as well */
};

struct words {
    const gk_part *list;
    size_t count;
};

/* How many puzzles a page has. */
struct puzzle_grid {
    unsigned across, down;
};

/* A figure or a picture, with the words that go with it. */
struct illustration {
    struct figure *figure; /* one of these two is NULL */
    struct picture *picture;
    double width; /* that was asked for, in points, or 0 */
    double share; /* the fraction of the available width, if that was asked for instead; or 0 */
    bool wide;    /* it goes across all the columns */
    const char *anchor;   /* or NULL */
    const char *label;    /* such as "Figure 3", which goes before the caption; or NULL */
    struct words caption; /* set by document_finish() */
    /* Only a puzzle has these. */
    const char *title;
    size_t game; /* the index of the game that holds the solution, or NONE */
    struct puzzle_grid grid;
};

/* The illustrations of a row, or of a grid of puzzles. */
struct illustrations {
    const struct illustration *list;
    size_t count;
};

/* A game. Its anchor is "game-" and its index plus one, and that of its puzzle is "puzzle-" and the
 * same number. */
struct book_game {
    const char *heading; /* the title, or else the players */
    const char *players; /* under a title */
    const char *details; /* event, date and result */
    size_t number;       /* that goes before its heading, or 0 */
    const struct language *language;
    bool puzzle;
    bool in_prose; /* its moves are in the text of an article, and it has no part of its own */
    bool unsolved; /* a puzzle whose solution is not in the book */
    struct figure board; /* for a web page: the end of the main line */
    gk_text steps;       /* for a web page: what its script needs to show any node, as JSON */
};

struct part_list {
    gk_part *list;
    size_t count, capacity;
};

/* A zeroed struct is empty. Only `warnings` must be set before use. */
struct document {
    struct part_list parts;     /* once finished, a FRONT part stands at each end */
    struct part_list solutions; /* not yet appended to `parts` */
    bool in_solutions;          /* new parts go to `solutions` */
    struct warnings *warnings;
    struct illustration *illustrations;
    size_t illustration_count, illustration_capacity;
    struct figure *pieces;
    size_t piece_count, piece_capacity;
    struct book_game *games;
    size_t game_count, game_capacity;
    size_t puzzle_count;
    size_t last_heading; /* the level of the latest heading, or 0 */
    size_t top_heading;  /* the level of the highest headings, once finished */

    /* These hold for the words and figures that are added next. The link must last: see
     * document_copy(). */
    const struct language *language;
    struct look look;
    unsigned style;
    const char *link;
    size_t place; /* the current place in the article, which every added part gets */

    /* The rest is private to document.c. */
    struct map anchors; /* each with the label of its figure, or NULL for a heading */
    struct map series;  /* the phrases that label figures, each with how many it has labelled */
    size_t spare_count;
    struct arena arena;
    struct quoting quoting;
    gk_text scratch;
    gk_part spare_part;
    struct illustration spare_illustration;
    bool failed;
};

/* ---- document.c: building one ---- */

void document_release(struct document *document);
/* Gives a copy that lasts as long as the document. */
const char *document_copy(struct document *document, const char *text, size_t size);
/* Like document_copy(), for a text, which it releases. */
const char *document_take(struct document *document, gk_text *text);
/* Like document_copy(), for a string formatted as by printf(). */
const char *document_format(struct document *document, const char *format, ...) PRINTF_LIKE(2, 3);
/* Like document_copy(), for prose that stands alone, such as a title. See document_prose(). */
const char *document_phrase(struct document *document, const gk_text *text);
/* Gives a zeroed array that lasts as long as the document, or NULL. `count` must not be 0. */
void *document_allocate(struct document *document, size_t count, size_t size);

/* Adds a word whose text is set as it stands. */
gk_part *document_word(struct document *document, gk_part_kind kind, const char *text);
/* Adds text with true quotes and dashes and its language's spaces, unless its style is code. */
void document_prose(struct document *document, const char *text, size_t size);
gk_part *document_move(struct document *document, const char *text, size_t game, size_t node);
/* Takes over the figure, and zeroes the caller's struct. */
void document_piece(struct document *document, struct figure *figure, const char *text);
/* The words that no block has taken yet. */
struct words document_pending(const struct document *document);

/* Adds a part that is not a word. */
gk_part *document_block(struct document *document, gk_part_kind kind, size_t number);
void document_heading(struct document *document, size_t level, const char *anchor);
/* Adds lines of code, which have line ends between them. */
void document_code(struct document *document, const char *text, size_t size);
/* Takes over the figure and zeroes the caller's struct. The caption is the pending words, or if
 * there are none, the figure's own. */
struct illustration *document_figure(struct document *document, struct figure *figure);
/* Takes over the picture's bytes. The caption is the pending words. */
struct illustration *document_picture(struct document *document, struct picture picture);
/* How many figures of a series have been numbered. A series is named by the phrase for its labels,
 * such as "Figure {number}". */
size_t *document_series(struct document *document, const char *phrase);
/* Gives a figure its label, which may be empty, and the anchor unless that is NULL. */
void document_label_figure(struct document *document, struct illustration *figure,
                           const char *label, const char *anchor);
/* Opens a grid of puzzles, or opens the last block again if it is a grid of that shape. */
void document_open_grid(struct document *document, struct puzzle_grid grid);
/* Adds an empty game and gives its index, or NONE. */
size_t document_game(struct document *document);

/* Adds the solutions that are waiting, under a heading of the highest level. */
void document_add_solutions(struct document *document);
/* Adds the waiting solutions on a new page, one level under the last heading. With `ruled`, a rule
 * follows them. */
void document_add_solutions_page(struct document *document, bool ruled);
/* Adds the contents if they are wanted and the solutions, and gives each reference its text. */
gk_status document_finish(struct document *document, bool contents);

/* ---- document_blocks.c: reading a finished one ---- */

static inline bool is_word(const gk_part *part)
{
    return part->kind <= GK_PART_REFERENCE;
}

/* The first block is the one after `parts.list`. This passes over words, and over what a table, a
 * row or a grid holds. It gives NULL after the last. */
const gk_part *next_block(const gk_part *block);
/* The cell after a table's first part or after one of its cells, or NULL. */
const gk_part *next_cell(const gk_part *part);
size_t count_rows(const gk_part *table);
/* The words that a block or a cell takes. */
struct words block_words(const gk_part *block);
struct illustrations block_illustrations(const struct document *document, const gk_part *block);

/* An entry in the list of contents. Start from `{.block = document->parts.list}`. */
struct contents_entry {
    const gk_part *block; /* a heading or a game, whose `text` is its anchor */
    size_t level;         /* from 1 to CONTENTS_LEVELS */
    size_t heading_level; /* that of the last heading that was listed, or 0 */
};

/* Moves to the next entry, or gives false. */
bool next_contents_entry(const struct document *document, struct contents_entry *entry);

/* Whether the words hold more prose than moves. Lines of moves are not justified, since moves
 * cannot be hyphenated. */
bool words_are_prose(struct words words);
/* The text of the words, without their styles. */
const char *words_text(struct document *document, struct words words);
/* The heading of the game with this index, after its number. */
const char *game_name(struct document *document, size_t index);
/* The text of a heading, or the name of a game. */
const char *block_name(struct document *document, const gk_part *block);
bool document_has_anchor(const struct document *document, const char *anchor);
/* The label of the figure that has this anchor, or NULL. */
const char *document_label(const struct document *document, const char *anchor);

#endif
