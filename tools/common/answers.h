/* A program may keep a tool running and wait for one line of output for each record that it sends.
 * These functions write that line for a record that has no result. */
#ifndef COMMON_ANSWERS_H
#define COMMON_ANSWERS_H

#include "common/cli.h"

/* The record's first diagnostic that is an error, or NULL. */
const gk_diagnostic *first_error(const gk_record *record);
/* Opens an object of JSON with "file" and "record". NULL and 0 are written as null. */
void answer_begin(gk_text *out, const char *file, uint64_t record);
/* If the record has an error, adds its first error to an open object, as "error" and "code". */
void answer_add_error(gk_text *out, const gk_record *record);
/* If `is_json`, appends a line of JSON whose "error" is the record's first error, or else `cause`.
 * Otherwise, with --line-buffered, it appends an empty line. */
void answer_none(const struct cli *cli, bool is_json, gk_text *out, const gk_record *record,
                 const char *cause);
/* Appends a line of JSON for a record that lacks the ply of this name. */
void answer_missing_ply(gk_text *out, const gk_record *record, const char *name);

#endif
