/* The command line: the options that every tool has, parsing, and --help. */
#include "common/cli.h"
#include "input/inputs.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MOST_OPTIONS = 64, FIRST_LONG_ONLY = 256, HELP_COLUMN = 27, LIST_WIDTH = 52 };

static const struct option_spec common_options[] = {
    {"output", 'o', "FILE", "write to FILE, or to numbered files such as game-%03d.txt"},
    {"from", 0, "FORMAT", "{read}"},
    {"encoding", 0, "NAME", "the input's character set, such as SHIFT_JIS"},
    {"read-spelling", 0, "FILE", "also read a club's own spelling"},
    {"game", 0, "NAME", "{games}, for input that does not say"},
    {"stdin-name", 0, "NAME", "what to call standard input in messages and results"},
    {"line-buffered", 0, NULL, "let a result and a blank line end a record at once"},
    {"record", 0, "LIST", "only these records of each file, such as 2,5-9"},
    {"include", 0, "GLOB", "the files to take from directories and archives"},
    {"verbose", 0, NULL, "name the files that are passed over"},
    {"jobs", 'j', "N", "threads for large inputs (default: one for each core)"},
    {"color", 0, "WHEN", "auto, always or never"},
    {"quiet", 'q', NULL, "say nothing on standard error but errors"},
    {"help", 'h', NULL, "show the tool's own options"},
    {"help-all", 0, NULL, "show these options too"},
    {"version", 0, NULL, "show the version"},
    {0}};

static bool starts_with(const char *text, const char *start)
{
    return !strncmp(text, start, strlen(start));
}

/* Gives a name from the list that a leading {read}, {write} or {games} in `text` stands for. Gives
 * NULL past the last name, or if the text starts with none of those. */
static const char *name_in_list(const char *text, size_t index)
{
    if (starts_with(text, "{games}"))
        return gk_game_name(index);
    const unsigned flag = starts_with(text, "{read}")    ? GK_FORMAT_READ
                          : starts_with(text, "{write}") ? GK_FORMAT_WRITE
                                                         : 0;
    const char *name;
    for (size_t i = 0; (name = gk_format_name(i)) != NULL; i++)
        if (gk_format_flags(name) & flag && !index--)
            break;
    return name;
}

/* Appends a text in which a leading {read}, {write} or {games} stands for the library's list. A
 * long list is broken if an `indent` is given. */
static void put_with_list(const char *text, const char *indent, gk_text *out)
{
    size_t line_start = gk_text_size(out);
    const char *name;
    for (size_t i = 0; (name = name_in_list(text, i)) != NULL; i++) {
        const char *const before = !i ? "" : name_in_list(text, i + 1) ? "," : " or";
        const bool breaks = indent && gk_text_size(out) - line_start + strlen(name) > LIST_WIDTH;
        cli_append(out, "%s%s%s", before, breaks ? indent : i ? " " : "", name);
        line_start = breaks ? gk_text_size(out) - strlen(name) : line_start;
    }
    cli_put(out, name_in_list(text, 0) ? strchr(text, '}') + 1 : text);
}

static void print_options(const struct option_spec *spec, gk_text *help)
{
    for (; spec->name; spec++) {
        const int used =
            printf("  %c%c%c --%s %s", spec->letter ? '-' : ' ', spec->letter ? spec->letter : ' ',
                   spec->letter ? ',' : ' ', spec->name, spec->argument ? spec->argument : "");
        gk_text_clear(help);
        put_with_list(spec->help, "\n                           ", help);
        printf("%*s%s\n", used < HELP_COLUMN ? HELP_COLUMN - used : 1, "", gk_text_data(help));
    }
}

static _Noreturn void finish_printing(struct cli *cli)
{
    if (fflush(stdout) != 0)
        cli_misuse(cli, "standard output: %s", strerror(errno));
    _exit(EXIT_WELL);
}

static _Noreturn void print_help(struct cli *cli, bool takes_files)
{
    const struct program *program = cli->program;
    printf("Usage: %s [OPTION]...%s\n%s\n\nOptions:\n", program->name,
           takes_files ? " [FILE]..." : "", program->summary);
    print_options(program->options, cli->why);
    if (cli_has(cli, "help-all")) {
        printf("\nOptions of every tool:\n");
        print_options(common_options, cli->why);
    }
    printf("\nExamples:\n%s\n", program->examples);
    if (takes_files && !cli_has(cli, "help-all"))
        printf("--help-all also lists the options of every tool, such as -o, --from and -q.\n");
    printf("%sSee %s(1).\n", takes_files ? "With no FILE, or with -, standard input is read. " : "",
           program->name);
    finish_printing(cli);
}

struct option_parser {
    const struct option_spec *specs[MOST_OPTIONS];
    struct option longs[MOST_OPTIONS + 1];
    char letters[2 * MOST_OPTIONS + 2];
    int count;
};

static void add_options(struct option_parser *parser, const struct option_spec *spec)
{
    for (; spec->name && parser->count < MOST_OPTIONS; spec++, parser->count++) {
        char *letter = parser->letters + strlen(parser->letters);
        parser->specs[parser->count] = spec;
        parser->longs[parser->count] = (struct option){spec->name, spec->argument != NULL, NULL,
                                                       FIRST_LONG_ONLY + parser->count};
        letter[0] = spec->letter;
        letter[1] = spec->letter && spec->argument ? ':' : '\0';
    }
}

static void parse(struct cli *cli, int argc, char **argv)
{
    struct option_parser parser = {.letters = ":"};
    add_options(&parser, cli->program->options);
    add_options(&parser, common_options);
    for (int found; (found = getopt_long(argc, argv, parser.letters, parser.longs, NULL)) != -1;) {
        const char letter[] = {'-', (char)optopt, '\0'};
        const char *const typed = optopt && optopt < FIRST_LONG_ONLY ? letter : argv[optind - 1];
        if (found == ':')
            cli_misuse(cli, "the option %s needs a value; see %s --help", typed,
                       cli->program->name);
        int index = 0;
        while (index < parser.count && found != parser.longs[index].val &&
               found != parser.specs[index]->letter)
            index++;
        if (index >= parser.count)
            cli_misuse(cli, "the option %s is not understood; see %s --help", typed,
                       cli->program->name);
        const char *const name = parser.specs[index]->name;
        if (is_listed(name, "schema read-spelling") && cli_has(cli, name))
            cli_misuse(cli, "--%s takes one file, and is given twice", name);
        CLI_ADD(cli->settings, cli->setting_count,
                (struct cli_setting){name, parser.specs[index]->argument ? optarg : "yes"});
    }
    cli->paths = argv + optind;
    cli->path_count = (size_t)(argc - optind);
}

static void start(struct cli *cli, const struct program *program, bool takes_files, int argc,
                  char **argv)
{
    *cli = (struct cli){.program = program,
                        .why = cli_need(gk_text_new()),
                        .text = cli_need(gk_text_new()),
                        .report = cli_need(gk_report_new())};
    signal(SIGXFSZ, SIG_IGN); /* so that a file over its quota is a failed write like any other */
    parse(cli, argc, argv);
    if (cli_has(cli, "help") || cli_has(cli, "help-all"))
        print_help(cli, takes_files);
    if (cli_has(cli, "version")) {
        printf("%s %s\n", program->name, gk_version());
        finish_printing(cli);
    }
    if (!takes_files && cli->path_count)
        cli_misuse(cli, "'%s' is not an option, and no files are taken; see %s --help",
                   cli->paths[0], program->name);
    const char *const color = cli_value(cli, "color");
    if (color && strcmp(color, "auto") != 0 && strcmp(color, "always") != 0 &&
        strcmp(color, "never") != 0)
        cli_misuse(cli, "--color: '%s' is not known here; use auto, always or never", color);
    if (!*inputs_standard_name(cli))
        cli_misuse(cli, "--stdin-name needs a name");
    gk_report_set(cli->report, "color", cli_color(cli, STDERR_FILENO) ? "yes" : "no", NULL);
    gk_report_set(cli->report, "quiet", cli_has(cli, "quiet") ? "yes" : "no", NULL);
    if (cli_has(cli, "spelling"))
        cli_require_option(
            cli, gk_spelling_new(cli_value(cli, "spelling"), &cli->spelling, cli->why), "spelling");
    if (cli_has(cli, "read-spelling"))
        cli_require_option(
            cli, gk_spelling_new(cli_value(cli, "read-spelling"), &cli->read_spelling, cli->why),
            "read-spelling");
    if (cli_has(cli, "schema"))
        cli_require_option(cli, gk_schema_new(cli_value(cli, "schema"), &cli->schema, cli->why),
                           "schema");
    cli->inputs = inputs_new(cli);
    for (const struct cli_setting *file = NULL;
         (file = cli_next_setting(cli, file, "schema spelling read-spelling names language"));)
        inputs_protect(cli, file->value);
}

void cli_start(struct cli *cli, const struct program *program, int argc, char **argv)
{
    start(cli, program, true, argc, argv);
}

void cli_start_without_files(struct cli *cli, const struct program *program, int argc, char **argv)
{
    start(cli, program, false, argc, argv);
}

const char *cli_value(const struct cli *cli, const char *name)
{
    for (size_t i = cli->setting_count; i-- > 0;)
        if (strcmp(cli->settings[i].name, name) == 0)
            return cli->settings[i].value;
    return NULL;
}

bool cli_has(const struct cli *cli, const char *name)
{
    return cli_value(cli, name) != NULL;
}

bool is_listed(const char *word, const char *list)
{
    for (size_t size; (size = strcspn(list, " ")) != 0; list += size + (list[size] == ' '))
        if (!strncasecmp(list, word, size) && !word[size])
            return true;
    return false;
}

const struct cli_setting *cli_next_setting(const struct cli *cli,
                                           const struct cli_setting *previous, const char *names)
{
    for (size_t i = previous ? (size_t)(previous - cli->settings) + 1 : 0; i < cli->setting_count;
         i++)
        if (is_listed(cli->settings[i].name, names))
            return &cli->settings[i];
    return NULL;
}

bool cli_reads_standard_input(const struct cli *cli)
{
    for (size_t i = 0; i < cli->path_count; i++)
        if (!strcmp(cli->paths[i], "-"))
            return true;
    return !cli->path_count;
}

uint64_t cli_number(struct cli *cli, const char *name, uint64_t least, uint64_t most,
                    uint64_t fallback)
{
    const char *const text = cli_value(cli, name);
    if (!text)
        return fallback;
    char *end;
    errno = 0;
    const uint64_t number = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno || number < least || number > most)
        cli_misuse(cli, "--%s: '%s' is not a whole number from %" PRIu64 " to %" PRIu64, name, text,
                   least, most);
    return number;
}

bool cli_color(const struct cli *cli, int descriptor)
{
    const char *const when = cli_value(cli, "color"), *const refused = getenv("NO_COLOR"),
                      *const terminal = getenv("TERM");
    if (when && strcmp(when, "auto") != 0)
        return strcmp(when, "always") == 0;
    if ((refused && *refused) || (terminal && strcmp(terminal, "dumb") == 0))
        return false;
    return (descriptor != STDOUT_FILENO || !cli_has(cli, "output")) && isatty(descriptor);
}

const char *cli_output_form(const struct cli *cli, const char *fallback)
{
    const char *const named = cli_value(cli, "to"), *const path = cli_value(cli, "output");
    if (named)
        return named;
    return path && gk_format_of_path(path) ? gk_format_of_path(path) : fallback;
}

const char *cli_output_format(struct cli *cli, const char *fallback)
{
    const char *const named = cli_value(cli, "to");
    if (named && !(gk_format_flags(named) & GK_FORMAT_WRITE)) {
        put_with_list("{write}", NULL, cli->why);
        cli_misuse(cli, "--to: there is no format '%s'; use %s", named, gk_text_data(cli->why));
    }
    return cli_output_form(cli, fallback);
}

gk_writer *cli_writer(struct cli *cli, const char *format)
{
    gk_writer *writer = cli_need(gk_writer_new());
    gk_writer_use(writer, cli->spelling);
    cli_require_option(cli, gk_writer_set(writer, "to", format, cli->why), "to");
    CLI_PASS_EACH(cli, gk_writer_set, writer, "width layout strip");
    gk_writer_set(writer, "bom", cli_has(cli, "bom") ? "yes" : "no", NULL);
    return writer;
}
