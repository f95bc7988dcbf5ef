/* The files that a tool reads: those named, those found in directories, or standard input. */
#ifndef COMMON_INPUTS_H
#define COMMON_INPUTS_H

#include "common/cli.h"

struct input {
    char *path; /* or what standard input is called */
    bool standard;
    bool found;        /* in a directory */
    int error;         /* an errno from the walk, to report in its turn */
    int descriptor;    /* -1 unless it is open */
    gk_reader *opened; /* a pipe that was looked into, and cannot be opened again */
};

struct range {
    uint64_t first, last;
};

struct identity {
    uint64_t device, inode;
};

struct inputs {
    struct input *files;
    size_t count, capacity;
    bool listed;
    struct identity *identities; /* of the files, sorted, once they are needed */
    struct range *ranges;        /* of --record; none for all */
    size_t range_count;
};

/* Checks the options that concern reading. Directories are walked by inputs_list(). */
struct inputs *inputs_new(struct cli *cli);
void inputs_free(struct inputs *inputs);
void inputs_list(struct cli *cli);
/* --stdin-name, or "-". */
const char *inputs_standard_name(const struct cli *cli);

/* A reader with the options of the command line. */
gk_reader *inputs_reader(struct cli *cli);
/* Starts `*reader` on a file, perhaps swapping it for one that has started already. The failure's
 * cause is left in `why`. */
gk_status inputs_open(struct input *input, gk_reader **reader, gk_text *why);
void inputs_close(struct input *input);

bool inputs_select(const struct inputs *inputs, uint64_t number);
/* The same for a record, or for what stands for an input with none. */
bool inputs_pick(const struct inputs *inputs, const gk_record *record);
/* Whether --record wants any record after this one. */
bool inputs_want_more(const struct inputs *inputs, uint64_t number);
/* The format of all the inputs that hold records, or NULL if they differ. */
const char *inputs_common_format(struct cli *cli);
/* Whether the file at `path`, which may be NULL, is one of the inputs. */
bool inputs_include(struct cli *cli, const char *path);

#endif
