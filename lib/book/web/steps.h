/* The data with which the script of a web page shows any node of a game, and lets a reader try a
 * puzzle. script/game_tree.js describes the JSON. */
#ifndef BOOK_WEB_STEPS_H
#define BOOK_WEB_STEPS_H

#include "book/book.h"

#include <gounki/solve.h>

/* The indices of the fragments of one picture, in ascending order. */
struct fragment_list {
    size_t *indices;
    size_t count, capacity;
};

/* How a line ends for the side that is to solve the puzzle. */
enum line_outcome { LINE_UNSAID, LINE_WINS, LINE_FAILS };

/* There is one for each node. Nodes without a move are passed over by the links. */
struct puzzle_line {
    size_t first_move;  /* the first node whose move can come next, or NONE */
    size_t alternative; /* the next node whose move can be played in place of this one, or NONE */
    enum line_outcome outcome;
    bool called_right; /* a comment here or further on calls the line right, as in Go problems */
    /* If right play leads here, one more than the moves that the reader has made. Otherwise 0. */
    unsigned progress;
};

struct steps_writer {
    gk_book *book;
    struct book_game *game;
    struct outline *outline;
    struct fragment_list pictures[2]; /* of the latest even node and the latest odd node */
    gk_text entry;                    /* the fragment or the move that is being made */
    /* Only a puzzle has these. */
    gk_side solver; /* the side that the reader plays */
    struct puzzle_line *lines;
    gk_solver *prover;
};

/* ---- steps.c ---- */

/* Adds `writer->entry` to one of the book's tables if it is new. Returns its index, or MAP_NONE if
 * memory ran out. */
size_t keep_entry(const struct steps_writer *writer, struct map *table);
/* Lays out a figure as the game's board, in the book's scene, and lists its fragments. */
gk_status lay_out_board(struct steps_writer *writer, struct figure *figure,
                        struct fragment_list *list);
/* Appends a JSON array of the fragments that are in only one of the lists. */
void put_changed_fragments(const struct fragment_list *before, const struct fragment_list *after,
                           gk_text *out);

/* ---- puzzle_lines.c ---- */

/* Reads what the record says of each of its lines. Sets `*lines` to an array for the caller to
 * free, even after a failure. */
gk_status read_puzzle_lines(struct outline *outline, gk_side solver, struct puzzle_line **lines);

/* ---- puzzle_turns.c ---- */

/* Sets the fields that only a puzzle has. The caller frees them, even after a failure. */
gk_status puzzle_open(struct steps_writer *writer);
/* Appends members to the JSON object of a node's facts. Call it for each node in order, while the
 * book's scene is that of the node. */
gk_status put_puzzle_facts(struct steps_writer *writer, size_t node, gk_text *out);

#endif
