/* What every tool shares: options, messages and the exit status. */
#ifndef COMMON_CLI_H
#define COMMON_CLI_H

#include <gounki/gounki.h>

enum exit_status { EXIT_WELL = 0, EXIT_WRONG = 1, EXIT_TROUBLE = 2 };

struct option_spec {
    const char *name;
    char letter;          /* or 0 */
    const char *argument; /* its name in --help, or NULL for a switch */
    const char *help; /* a leading {read}, {write} or {games} lists those formats, or the games */
};

struct program {
    const char *name, *summary;
    const struct option_spec *options; /* ends with a NULL name */
    const char *examples;
};

struct cli_setting {
    const char *name, *value; /* a switch has the value "yes" */
};

struct cli {
    const struct program *program;
    struct cli_setting *settings; /* every option that was given, in order */
    size_t setting_count;
    char **paths;
    size_t path_count;
    gk_spelling *spelling;      /* from --spelling, in the tools that have it */
    gk_spelling *read_spelling; /* from --read-spelling */
    gk_schema *schema;          /* from --schema, in the tools that have it */
    gk_report *report;          /* for standard error */
    gk_text *why;               /* to pass to the library; cli_check() empties it */
    gk_text *text; /* in which the tool puts its output together, on the first thread */
    struct inputs *inputs;
    struct output *outputs; /* all that are open, as a list */
    struct run *run;        /* while run_tool() is at work */
    enum exit_status status;
    bool progress_shown;
};

/* Parses the command line. Misuse, --help and --version end the process here. */
void cli_start(struct cli *cli, const struct program *program, int argc, char **argv);
/* Like cli_start(), for a tool that reads no files. Naming a file is then misuse. */
void cli_start_without_files(struct cli *cli, const struct program *program, int argc, char **argv);
/* Frees everything and gives the exit status. */
int cli_finish(struct cli *cli);

const char *cli_value(const struct cli *cli, const char *name); /* the last one given, or NULL */
bool cli_has(const struct cli *cli, const char *name);
/* Whether a list with spaces between its words has this word, in any letter case. */
bool is_listed(const char *word, const char *list);
/* The first setting after `previous`, which may be NULL, whose name is listed in `names`. */
const struct cli_setting *cli_next_setting(const struct cli *cli,
                                           const struct cli_setting *previous, const char *names);
/* The option's value as a number from `least` to `most`; anything else is misuse. */
uint64_t cli_number(struct cli *cli, const char *name, uint64_t least, uint64_t most,
                    uint64_t fallback);
/* The format that --to or the extension of -o asks for, or else `fallback`. */
const char *cli_output_format(struct cli *cli, const char *fallback);
/* Like cli_output_format(), but does not check the name, for a tool that has forms of its own. */
const char *cli_output_form(const struct cli *cli, const char *fallback);
/* Whether standard input is among the inputs. */
bool cli_reads_standard_input(const struct cli *cli);
/* A writer with --spelling, and --width, --layout and --strip if they were given. */
gk_writer *cli_writer(struct cli *cli, const char *format);
/* Whether to use colour on this descriptor. */
bool cli_color(const struct cli *cli, int descriptor);

/* Passes the options of these names on to a handle of the library, through a function such as
 * gk_writer_set(). A wrong value is misuse. Of an option that is given several times, CLI_PASS()
 * passes only the last value. */
// clang-format off
#define CLI_PASS_EACH(cli, set, handle, names) \
    for (const struct cli_setting *given = NULL; (given = cli_next_setting(cli, given, names));) \
        cli_require_option(cli, set(handle, given->name, given->value, (cli)->why), given->name)
#define CLI_PASS(cli, set, handle, names) \
    for (const struct cli_setting *given = NULL; (given = cli_next_setting(cli, given, names));) \
        if (!cli_next_setting(cli, given, given->name)) \
            cli_require_option(cli, set(handle, given->name, given->value, (cli)->why), given->name)
// clang-format on

/* Prints "program: message" with control characters made visible, and raises the exit status. */
__attribute__((format(printf, 3, 4))) void cli_say(struct cli *cli, enum exit_status status,
                                                   const char *format, ...);
/* Prints a warning or a note after the record's file and line, unless -q is given. */
__attribute__((format(printf, 3, 4))) void cli_remark(struct cli *cli, const gk_record *record,
                                                      const char *format, ...);
/* Prints the message and exits 2, leaving no temporary file. */
__attribute__((format(printf, 2, 3))) _Noreturn void cli_misuse(struct cli *cli, const char *format,
                                                                ...);
/* Gives true for GK_OK. Otherwise prints cli->why after `subject`, which may be NULL, and gives
 * false. GK_ERROR_RECORD makes the exit status 1 and anything else 2. Running out of memory
 * exits. */
bool cli_check(struct cli *cli, gk_status status, const char *subject);
/* Like cli_check(), but names the record, and any failure makes the exit status 2. */
bool cli_check_record(struct cli *cli, gk_status status, const gk_record *record);
/* Like cli_check(), but any failure exits 2. */
void cli_require(struct cli *cli, gk_status status, const char *subject);
void cli_require_option(struct cli *cli, gk_status status, const char *option);
/* Exits 2 if `memory` is NULL, and gives it back if not. */
void *cli_need(void *memory);
/* Exits 2 if the status is GK_ERROR_MEMORY, and gives it back if not. */
gk_status cli_need_status(gk_status status);
/* These two format as printf() does, into a new string for free() or onto the end of a text. */
__attribute__((format(printf, 1, 2))) char *cli_format(const char *format, ...);
__attribute__((format(printf, 2, 3))) void cli_append(gk_text *text, const char *format, ...);
void cli_put(gk_text *text, const char *string);
/* Appends a value to an array that has `count` elements and is allocated only by this macro. No
 * capacity is stored, since cli_grow() doubles the array whenever `count` is a power of two. */
#define CLI_ADD(array, count, ...)                                                                 \
    ((array) = cli_grow(array, count, sizeof(__typeof__(*(array)))),                               \
     (array)[(count)++] = (__VA_ARGS__))
void *cli_grow(void *array, size_t count, size_t element_size);
/* Exits 2 at once, leaving no temporary file. */
_Noreturn void cli_abandon(void);
void cli_raise(struct cli *cli, enum exit_status status);
void cli_clear_progress(struct cli *cli);
/* Prints a record's diagnostics to standard error; an error makes the exit status 1. */
void cli_diagnose(struct cli *cli, const gk_record *record);

#endif
