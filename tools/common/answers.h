/* The lines of JSON with which tools answer for a record or a position. A program may keep a tool
 * running and wait for one line for each record that it sends, even if that has no result. */
#ifndef COMMON_ANSWERS_H
#define COMMON_ANSWERS_H

#include "common/cli.h"

/* The record's first diagnostic that is an error, or NULL. */
const gk_diagnostic *first_error(const gk_record *record);
/* Opens an object of JSON with "file" and "record". NULL and 0 are written as null. */
void answer_begin(gk_text *out, const char *file, uint64_t record);
/* Works as answer_begin() does, and adds "ply" and "position". */
void answer_begin_position(gk_text *out, const char *file, uint64_t record, size_t ply,
                           const gk_board *board);
void answer_add_moves(gk_text *out, const char *key, const gk_board *board,
                      const gk_spelling *spelling, const gk_move *moves, size_t count);
/* Ends the object and its line. The record's first error is added as "error" and "code". If it has
 * none, `cause` is the "error". Either may be NULL. */
void answer_end(gk_text *out, const gk_record *record, const char *cause);
/* Appends to cli->text the line for a record that has no result. Unless `is_json`, that line is
 * empty, and is written only with --line-buffered. */
void answer_none(const struct cli *cli, bool is_json, const gk_record *record, const char *cause);
/* Works as answer_none() does, for a record that lacks the ply of this name. */
void answer_missing_ply(const struct cli *cli, bool is_json, const gk_record *record,
                        const char *name);

#endif
