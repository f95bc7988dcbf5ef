/* Where results go: standard output, a file that is replaced atomically, or numbered files.
 * A failed write is reported, removes the unfinished file and exits 2. */
#ifndef COMMON_OUTPUT_H
#define COMMON_OUTPUT_H

#include "common/cli.h"

struct output;

/* `path` is NULL or "-" for standard output. Nothing is created before the first write. */
struct output *output_new(struct cli *cli, const char *path);
/* The same for a path that is never a numbered pattern. */
struct output *output_new_file(struct cli *cli, const char *path);
/* The -o of a tool that writes one result for all its records. */
struct output *output_new_report(struct cli *cli);
bool output_is_numbered(const struct output *output);
bool output_is_terminal(const struct output *output);
/* Whether nothing has been written yet to the file that the next write goes to. */
bool output_is_fresh(const struct output *output);
/* Control characters are made visible when the bytes go to a terminal. */
void output_write(struct output *output, const char *data, size_t size);
/* Writes a text and empties it. */
void output_text(struct output *output, gk_text *text);
/* The same for text whose control characters are our own, such as colours. */
void output_styled(struct output *output, gk_text *text);
/* Writes out what is held for standard output, pipes and devices, before input is awaited. */
void output_flush_all(struct cli *cli);
/* Whether all that was written equals the file that it would replace. */
bool output_is_unchanged(struct output *output);
/* Ends a record or figure: numbered output moves on to its next file. */
void output_next(struct output *output);
/* Puts the file in place, even if it is empty; or, if not `keep`, leaves the old one alone. */
void output_close(struct output *output, bool keep);
/* Closes the output of a tool that writes records. After trouble, an old file is replaced only by
 * something, and never if it is an input; nor is it then if not all was `whole`. */
void output_finish(struct output *output, bool whole);

#endif
