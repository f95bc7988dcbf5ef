/* The files that a tool reads: those named, those found in directories, or standard input. */
#ifndef COMMON_INPUTS_H
#define COMMON_INPUTS_H

#include "common/cli.h"

#include <sys/stat.h>

struct input {
    char *path; /* or what standard input is called */
    bool standard;
    bool found;          /* in a directory */
    int error;           /* an errno from the walk, to report in its turn */
    int descriptor;      /* -1 unless it is open */
    gk_reader *opened;   /* a pipe that was looked into, and cannot be opened again */
    struct stat seen;    /* before anything was read; zeroed if it is not there */
    const char *refusal; /* why it must not be read, or NULL */
    unsigned losses;     /* enum loss */
    bool ended;          /* all of it has been delivered */
};

/* A file that is read for the options' sake, such as a schema. */
struct side_file {
    char *path;
    struct stat seen;
};

struct range {
    uint64_t first, last;
};

struct inputs {
    struct input *files;
    size_t count, capacity;
    bool listed;
    struct input **by_identity; /* the files, sorted by inputs_look() */
    struct input *current;      /* whose records are being delivered, or NULL */
    unsigned losses;            /* that are held against all the files */
    struct side_file *side_files;
    size_t side_count;
    struct range *ranges; /* of --record; none for all */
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
/* Lists the files and fills in each one's `seen`, once. */
void inputs_look(struct cli *cli);
/* The inputs that are this file, and how many they are. */
struct input *const *inputs_find(struct cli *cli, const struct stat *file, size_t *count);
/* Keeps every output off a file that an option names. NULL and missing files are ignored. */
void inputs_protect(struct cli *cli, const char *path);
/* The name under which this file is protected, or NULL. */
const char *inputs_protected(const struct cli *cli, const struct stat *file);

#endif
