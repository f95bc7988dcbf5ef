/* Where results go: standard output, a file that is replaced atomically, or numbered files.
 * A failed write is reported, removes the unfinished file and exits 2. An output refuses to be one
 * of the inputs unless it holds their records; see guard.h. */
#ifndef OUTPUT_OUTPUT_H
#define OUTPUT_OUTPUT_H

#include "output/guard.h"

struct output;

/* `path` is NULL or "-" for standard output. Nothing is created before the first write. */
struct output *output_new(struct cli *cli, const char *path);
/* Like output_new(), but the path is never a numbered pattern. If it is the path of the input that
 * is being delivered, that file is rewritten in place, and only if it changes. A failure to rewrite
 * it does not stop the tool. */
struct output *output_new_file(struct cli *cli, const char *path);
/* Opens the output of -o, for a tool that writes one result for all its records. */
struct output *output_new_report(struct cli *cli);
/* Declares what the output holds of the inputs, which at first is HOLDS_REPORT. If it holds their
 * records, it may replace an input of which nothing is lost. */
void output_declare(struct output *output, enum output_content holding);
/* Declares that the output itself reports unreadable inputs, so that it replaces an old file even
 * after such a failure. */
void output_allow_trouble(struct output *output);
/* Exits 2 if an open output is an input that it may never replace. */
void output_admit_all(struct cli *cli);
bool output_is_numbered(const struct output *output);
bool output_is_terminal(const struct output *output);
/* Whether nothing has been written yet to the file that the next write goes to. */
bool output_is_fresh(const struct output *output);
/* Control characters are made visible when the bytes go to a terminal. */
void output_write(struct output *output, const char *data, size_t size);
/* Writes a text and empties it. */
void output_text(struct output *output, gk_text *text);
/* Like output_text(), but keeps control characters, such as the tool's own colours. */
void output_styled(struct output *output, gk_text *text);
/* Writes out what is held for standard output, pipes and devices, before input is awaited. */
void output_flush_all(struct cli *cli);
/* Ends a record or figure: numbered output moves on to its next file. */
void output_next(struct output *output);
/* Puts the new file in place, even if it is empty. If `keep` is false, the old file is left alone.
 * It is also left alone, with a message, after a failure, if it has changed meanwhile, or if it is
 * an input that would lose something. */
void output_close(struct output *output, bool keep);
/* Like output_close(), but after a failure an output to which nothing was written makes no file. */
void output_finish(struct output *output);

#endif
