/* The files that a tool reads: those that are named, those that are found in directories, or
 * standard input. Each member of a container is an input too. */
#ifndef INPUT_INPUTS_H
#define INPUT_INPUTS_H

#include "common/cli.h"

#include <sys/stat.h>

struct input {
    char *path;        /* or the name given to standard input, or a member's name */
    bool standard;     /* it is standard input */
    bool found;        /* it was not named, but found in a directory or a container */
    int error;         /* an errno from listing or opening it, reported when its turn comes */
    int descriptor;    /* -1 unless it is open */
    gk_reader *opened; /* a reader that has started on it, since a pipe cannot be opened twice */
    struct stat seen;  /* its status before anything was read; zeroed if it does not exist */
    struct input *same_file; /* the next input with the same device and inode, or NULL */
    const char *refusal;     /* why it must not be read, or NULL */
    unsigned losses;         /* enum loss */
    const char *format;      /* once it is open; NULL if it holds no record */
    unsigned flags;          /* gk_input_flag, once it has been read */
    bool ended;              /* all of it has been delivered */

    struct input *container; /* of a member; NULL for a file */
    const char *member_name; /* for a file that was named as "FILE(MEMBER)", that whole name */
    uint64_t most_records;   /* in any one member of the file */
};

/* A file that an option names, such as a schema. */
struct side_file {
    char *path;
    struct stat seen;
};

struct range {
    uint64_t first, last;
};

struct inputs {
    struct input *files;
    size_t count;
    bool listed, looked;   /* inputs_list() and inputs_look() have been called */
    void *by_identity;     /* a tree of tsearch() that holds the first input of each file */
    struct input *current; /* whose records are being delivered, or NULL */
    unsigned losses;       /* that count against all the files */
    struct side_file *side_files;
    size_t side_count;
    struct range *ranges; /* of --record; with none, all records are read */
    size_t range_count;
    uint64_t last_wanted;       /* no later record is picked */
    bool takes_found_articles;  /* an article in a directory is read, and is not passed over */
    uint64_t passed_over;       /* how many files and members were found and not read */
    gk_text *passed_over_names; /* with --verbose, each with a NUL */
};

/* ---- The list of files (inputs.c) ---- */

/* Checks the options that concern reading. Directories are walked later, by inputs_list(). */
struct inputs *inputs_new(struct cli *cli);
void inputs_free(struct inputs *inputs);
void inputs_list(struct cli *cli);
/* The input for a name on the command line that is no directory. The caller frees its `path`. */
struct input inputs_named(const struct cli *cli, const char *name);
/* --stdin-name, or "-". */
const char *inputs_standard_name(const struct cli *cli);

/* Whether the extension of this path is one that the tools read. */
bool inputs_is_usual_file(const char *path);
bool inputs_is_table_or_markdown(const char *path);
/* Whether a file found in a directory is read: it must match --include or, without that option,
 * have a usual extension. */
bool inputs_takes_file(const struct cli *cli, const char *path);
/* Counts a file or a member as passed over. */
void inputs_pass_over(struct cli *cli, const char *name);
/* With --verbose, names on standard error each file or member that was passed over. */
void inputs_name_passed_over(struct cli *cli);

/* Whether --record picks the record. Record 0, which stands for an input with no records, is always
 * picked. */
bool inputs_pick(const struct inputs *inputs, const gk_record *record);

/* Whether the file that -o names is one of the inputs. */
bool inputs_include_output(struct cli *cli);
/* Lists the files and fills in each one's `seen`, unless that has been done. */
void inputs_look(struct cli *cli);
/* The first input that is this file, if it is a regular file; or NULL. */
struct input *inputs_find(struct cli *cli, const struct stat *file);
/* Keeps any output from replacing a file that an option names. NULL and missing files are ignored.
 */
void inputs_protect(struct cli *cli, const char *path);
/* The name under which this file is protected, or NULL. */
const char *inputs_protected(const struct cli *cli, const struct stat *file);

/* ---- Opening them in turn (input_cursor.c) ---- */

/* Set the first three fields, and zero the others. */
struct input_cursor {
    struct cli *cli;
    struct input *next;      /* the first of the files that have not been opened yet */
    size_t left;             /* how many files have not been opened yet */
    bool only_looks;         /* no file is rewritten by -w, or counted as passed over */
    struct input *open;      /* the input that is being read, or NULL */
    struct members *members; /* of the file that is open, if it is a container */
    const char *name;        /* of the input that inputs_next() last opened or failed on */
};

/* A reader with the options of the command line. */
gk_reader *inputs_reader(struct cli *cli);
/* Starts `*reader` on the next file or member that is not passed over, or gives GK_END. It may swap
 * the reader for one that has started already. After a failure, `why` has the cause, and the next
 * call goes on with the rest. Any input that is still `open` is first closed and released. */
gk_status inputs_next(struct input_cursor *cursor, gk_reader **reader, gk_text *why);
/* Frees a cursor that has not come to GK_END. */
void inputs_stop(struct input_cursor *cursor);
void inputs_close(struct input *input);
/* Call this when an input's records have been delivered, with their number. If the input is a
 * member of a container, it is freed. */
void inputs_release(struct input *input, uint64_t records);

/* Receives a record, and owns it from then on. */
typedef void record_taker(void *self, gk_record *record);
/* Reads the rest of an input, and gives each record to `take` unless that is NULL. Gives GK_END, or
 * the failure that it meets. */
gk_status inputs_read_to_end(gk_reader *reader, record_taker *take, void *self, gk_text *why);
/* Gives each record of a file that an option names to `take`. It stops at the first failure, and
 * gives that status. */
gk_status inputs_read_file(struct cli *cli, const char *name, gk_reader **reader,
                           record_taker *take, void *self, gk_text *why);
/* The format of all the inputs that hold records, or NULL if they differ or that cannot be told. */
const char *inputs_common_format(struct cli *cli);
/* Whether there is one input, and it is no container. */
bool inputs_is_one_text(struct cli *cli);

#endif
