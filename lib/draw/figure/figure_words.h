/* Figures in words: the names of moves, captions, and the description for screen readers. */
#ifndef DRAW_FIGURE_FIGURE_WORDS_H
#define DRAW_FIGURE_FIGURE_WORDS_H

#include "draw/figure/figure.h"

struct cell_name {
    char text[16];
};

struct cell_name name_cell(const struct figure *figure, int x, int y);
/* Appends a move with its number. Stones are counted one by one, as in Go books, and other moves in
 * pairs. */
void name_move(const struct outline *outline, size_t item, const gk_spelling *spelling,
               gk_text *out);

/* Appends the caption that a node's [%diagram] command gives, if any. */
void find_caption(struct outline *outline, size_t node, gk_text *out);
/* If the figure's action is a pass, translates the word "pass" into the figure's language. */
void figure_translate_pass(struct figure *figure);
/* Appends a caption, expanding {move}, {ply}, {turn} and the keys of the record, which may be NULL.
 * Any other braces stay as they are. */
void expand_caption(const struct figure *figure, const char *pattern, const gk_record *record,
                    size_t ply, gk_text *out);

/* ---- figure_notes.c: what numbers and labels share in writing the notes under a figure ---- */

/* Returns the letters that no label uses, as a set of bits in which bit 0 is 'a'. */
uint32_t free_letters(const struct figure *figure);
/* Takes the first of `letters`, if any is left, as the spot's label. */
void give_letter(struct figure *figure, struct spot *spot, uint32_t *letters);
/* Appends `joint` to the notes, unless there are none yet. */
void start_note(struct figure *figure, const char *joint);

/* ---- figure_description.c ---- */

/* Appends the lines that go beneath the board in a terminal. */
void describe_for_terminal(const struct figure *figure, gk_text *out);
/* Appends the whole figure in words, for screen readers. */
void describe_figure(const struct figure *figure, gk_text *out);

#endif
