/* Lists the files that a tool reads, and tells whether another file is one of them. */
#include "input/inputs.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <gounki/container.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_number(const char **at, uint64_t *number)
{
    char *end;
    if (**at < '0' || **at > '9')
        return false;
    *number = strtoull(*at, &end, 10);
    *at = end;
    return *number > 0;
}

static void add_ranges(struct cli *cli, struct inputs *inputs, const char *list)
{
    for (const char *at = list;; at += 1 + strspn(at + 1, " ")) {
        struct range range = {0, 0};
        bool fine = read_number(&at, &range.first);
        range.last = range.first;
        if (fine && *at == '-') {
            range.last = UINT64_MAX;
            fine = !*++at || *at == ',' || read_number(&at, &range.last);
        }
        if (!fine || range.last < range.first || (*at && *at != ','))
            cli_misuse(cli, "--record: '%s' is not a list such as 2,5-9; records count from 1",
                       list);
        CLI_ADD(inputs->ranges, inputs->range_count, range);
        if (inputs->range_count == 1 || range.last > inputs->last_wanted)
            inputs->last_wanted = range.last;
        if (!*at)
            return;
    }
}

struct inputs *inputs_new(struct cli *cli)
{
    struct inputs *inputs = cli_need(calloc(1, sizeof *inputs));
    inputs->last_wanted = UINT64_MAX;
    inputs->passed_over_names = cli_need(gk_text_new());
    /* libarchive calls mktime() for each entry of a zip. Unless TZ is set, glibc then checks each
     * time whether /etc/localtime has changed, which is slow. TZ is set here, before there are
     * threads. */
    setenv("TZ", ":/etc/localtime", 0);
    for (const struct cli_setting *list = NULL; (list = cli_next_setting(cli, list, "record"));)
        add_ranges(cli, inputs, list->value);
    return inputs;
}

static void keep(void *input)
{
    (void)input;
}

void inputs_free(struct inputs *inputs)
{
    tdestroy(inputs->by_identity, keep);
    for (size_t i = 0; i < inputs->count; i++) {
        gk_reader_free(inputs->files[i].opened);
        free(inputs->files[i].path);
    }
    free(inputs->files);
    free(inputs->ranges);
    for (size_t i = 0; i < inputs->side_count; i++)
        free(inputs->side_files[i].path);
    free(inputs->side_files);
    gk_text_free(inputs->passed_over_names);
    free(inputs);
}

static void add_found(struct inputs *inputs, const char *path, int error)
{
    CLI_ADD(
        inputs->files, inputs->count,
        (struct input){cli_need(strdup(path)), .found = true, .error = error, .descriptor = -1});
}

struct file_extension {
    char text[16]; /* with its dot; empty if there is none */
};

/* Gives a path's extension, ignoring that of a compressor: ".sgf" for "a.sgf.xz". */
static struct file_extension extension_of(const char *path)
{
    const char *const name = basename(path), *end = name + strlen(name), *dot = strrchr(name, '.');
    struct file_extension extension = {""};
    if (dot && is_listed(dot, ".gz .bz2 .xz .zst .lz .lz4 .lzma .z")) {
        end = dot;
        dot = memrchr(name, '.', (size_t)(end - name));
    }
    if (dot && (size_t)(end - dot) < sizeof extension.text)
        memcpy(extension.text, dot, (size_t)(end - dot));
    return extension;
}

bool inputs_is_table_or_markdown(const char *path)
{
    return is_listed(extension_of(path).text, ".csv .tsv .md .markdown .wiki .mediawiki");
}

bool inputs_is_usual_file(const char *path)
{
    /* An old .xls workbook cannot be read, but it is taken so that the user is told what to do. */
    static const char others[] = ".txt .jsonl .zip .7z .tar .tgz .tbz .tbz2 .txz .tzst .taz "
                                 ".xlsx .xlsm .ods .xls .xlsb .eml .mbox .mbx";
    const struct file_extension extension = extension_of(path);
    const char *const format = gk_format_of_path(extension.text);
    return (format && gk_format_flags(format) & GK_FORMAT_READ) ||
           is_listed(extension.text, others) || inputs_is_table_or_markdown(path) ||
           !strcmp(basename(path), "mbox"); /* as Apple Mail exports a mailbox */
}

bool inputs_takes_file(const struct cli *cli, const char *path)
{
    for (const struct cli_setting *glob = NULL; (glob = cli_next_setting(cli, glob, "include"));)
        if (fnmatch(glob->value, strchr(glob->value, '/') ? path : basename(path), 0) == 0)
            return true;
    return !cli_has(cli, "include") && inputs_is_usual_file(path);
}

void inputs_pass_over(struct cli *cli, const char *name)
{
    cli->inputs->passed_over++;
    if (cli_has(cli, "verbose"))
        cli_need_status(gk_text_append(cli->inputs->passed_over_names, name, strlen(name) + 1));
}

void inputs_name_passed_over(struct cli *cli)
{
    const gk_text *names = cli->inputs->passed_over_names;
    for (size_t at = 0; at < gk_text_size(names); at += strlen(gk_text_data(names) + at) + 1)
        cli_say(cli, EXIT_WELL, "%s: passed over", gk_text_data(names) + at);
}

/* Excel keeps a lock file that starts with "~$" beside each workbook that is open. */
static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && strncmp(entry->d_name, "~$", 2) != 0;
}

static int in_byte_order(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* Links to directories are not followed, so the walk cannot go round in a circle. The system's
 * limit on the length of a path bounds the depth of the recursion. */
static void walk(struct cli *cli, const char *directory)
{
    struct dirent **entries;
    const int count = scandir(directory, &entries, is_visible, in_byte_order);
    if (count < 0) {
        add_found(cli->inputs, directory, errno);
        return;
    }
    for (int i = 0; i < count; i++) {
        struct stat status;
        char *const path =
            cli_format("%s%s%s", directory, directory[strlen(directory) - 1] == '/' ? "" : "/",
                       entries[i]->d_name);
        if (entries[i]->d_type != DT_REG && lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            walk(cli, path);
        else if (inputs_takes_file(cli, path) &&
                 (entries[i]->d_type == DT_REG || stat(path, &status) != 0 ||
                  S_ISREG(status.st_mode)))
            add_found(cli->inputs, path, 0);
        else
            inputs_pass_over(cli, path);
        free(path);
        free(entries[i]);
    }
    free(entries);
}

const char *inputs_standard_name(const struct cli *cli)
{
    return cli_has(cli, "stdin-name") ? cli_value(cli, "stdin-name") : "-";
}

struct input inputs_named(const struct cli *cli, const char *name)
{
    const bool standard = !strcmp(name, "-");
    struct input input = {cli_need(strdup(standard ? inputs_standard_name(cli) : name)), standard,
                          .descriptor = -1};
    const size_t size = gk_member_path_size(name);
    if (name[size]) {
        input.path[size] = '\0';
        input.member_name = name;
    }
    return input;
}

void inputs_list(struct cli *cli)
{
    struct inputs *inputs = cli->inputs;
    if (inputs->listed)
        return;
    inputs->listed = true;
    if (!cli->path_count)
        CLI_ADD(inputs->files, inputs->count, inputs_named(cli, "-"));
    for (size_t i = 0; i < cli->path_count; i++) {
        const char *const name = cli->paths[i];
        const size_t before = inputs->count;
        struct stat status;
        if (strcmp(name, "-") != 0 && stat(name, &status) == 0 && S_ISDIR(status.st_mode))
            walk(cli, name);
        else
            CLI_ADD(inputs->files, inputs->count, inputs_named(cli, name));
        if (inputs->count == before && !cli_has(cli, "quiet"))
            cli_say(cli, EXIT_WELL, "%s: warning: it has no file to read; see --include", name);
    }
}

bool inputs_pick(const struct inputs *inputs, const gk_record *record)
{
    const uint64_t number = gk_record_number(record);
    for (size_t i = 0; i < inputs->range_count; i++)
        if (number >= inputs->ranges[i].first && number <= inputs->ranges[i].last)
            return true;
    return !inputs->range_count || !number;
}

static int compare_files(const struct stat *a, const struct stat *b)
{
    if (a->st_dev != b->st_dev)
        return a->st_dev < b->st_dev ? -1 : 1;
    return (a->st_ino > b->st_ino) - (a->st_ino < b->st_ino);
}

static int by_identity(const void *a, const void *b)
{
    return compare_files(&((const struct input *)a)->seen, &((const struct input *)b)->seen);
}

void inputs_look(struct cli *cli)
{
    struct inputs *inputs = cli->inputs;
    inputs_list(cli);
    if (inputs->looked)
        return;
    inputs->looked = true;
    for (size_t i = inputs->count; i-- > 0;) {
        struct input *file = &inputs->files[i];
        if ((file->standard ? fstat(STDIN_FILENO, &file->seen) : stat(file->path, &file->seen)) !=
            0)
            continue;
        struct input **first = cli_need(tsearch(file, &inputs->by_identity, by_identity));
        file->same_file = *first == file ? NULL : *first;
        *first = file;
    }
}

struct input *inputs_find(struct cli *cli, const struct stat *file)
{
    if (!S_ISREG(file->st_mode))
        return NULL;
    inputs_look(cli);
    struct input *const *first =
        tfind(&(struct input){.seen = *file}, &cli->inputs->by_identity, by_identity);
    return first ? *first : NULL;
}

bool inputs_include_output(struct cli *cli)
{
    const char *const path = cli_value(cli, "output");
    struct stat status;
    return path && stat(path, &status) == 0 && inputs_find(cli, &status);
}

void inputs_protect(struct cli *cli, const char *path)
{
    struct inputs *inputs = cli->inputs;
    struct stat status;
    if (path && stat(path, &status) == 0 && !inputs_protected(cli, &status))
        CLI_ADD(inputs->side_files, inputs->side_count,
                (struct side_file){cli_need(strdup(path)), status});
}

const char *inputs_protected(const struct cli *cli, const struct stat *file)
{
    for (size_t i = 0; i < cli->inputs->side_count; i++)
        if (!compare_files(&cli->inputs->side_files[i].seen, file))
            return cli->inputs->side_files[i].path;
    return NULL;
}
