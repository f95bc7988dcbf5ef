/* Keeps an output from replacing an input if anything in that input would be lost. It tracks what a
 * run has lost of each input. output.c and run.c apply it for every tool. */
#ifndef OUTPUT_GUARD_H
#define OUTPUT_GUARD_H

#include "input/inputs.h"

/* What an output holds of the inputs. */
enum output_content {
    HOLDS_REPORT,  /* no records, so it never replaces an input */
    HOLDS_RECORDS, /* the records, as far as they were understood */
    HOLDS_SOURCE   /* also the text that was skipped, and wrong records as they came */
};

enum loss {
    LOSS_UNREAD = 1,        /* text that was not understood, which only HOLDS_SOURCE keeps */
    LOSS_DROPPED = 2,       /* something that the output's format or the tool could not hold */
    LOSS_FAILED = 4,        /* the input could not be read to its end */
    LOSS_MISREAD = 8,       /* bytes that are not letters in its encoding */
    LOSS_DAMAGED = 32,      /* it has a byte that no text has */
    LOSS_CONTAINER = 64,    /* it is an archive, a workbook or a mail */
    LOSS_PASSED_OVER = 128, /* it was found in a directory, and holds no game */
};

/* The `enum loss` bits that a record's diagnostics imply. */
unsigned guard_losses(const gk_record *record);
/* Adds a record's guard_losses() to the input that is being delivered. */
void guard_note(struct cli *cli, const gk_record *record);
/* Adds losses to the input that is being delivered or, outside a run, to all the inputs. */
void guard_lose(struct cli *cli, unsigned losses);
/* Notes that the output lacks something that the inputs hold, so that it replaces none of them. */
void guard_lose_from_all(struct cli *cli);

/* Refuses each input that is also standard output or error. If all are refused, it exits 2. */
void guard_streams(struct cli *cli);
/* Exits 2 if `path` is a file that an option names, or if it is an input and the output holds no
 * records. `path` is NULL for standard output. */
void guard_admit(struct cli *cli, const char *path, enum output_content holding);
/* The losses of the inputs that are the file at `path`. */
unsigned guard_losses_at(struct cli *cli, const char *path);
/* Why an input with these losses must not be replaced by such an output, or NULL. */
const char *guard_objection(unsigned losses, enum output_content holding);

#endif
