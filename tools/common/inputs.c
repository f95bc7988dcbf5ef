/* The files that a tool reads. */
#include "common/inputs.h"

#include "common/run.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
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
    inputs->ranges = cli_need(
        realloc(inputs->ranges, (inputs->range_count + strlen(list) + 1) * sizeof *inputs->ranges));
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
        inputs->ranges[inputs->range_count++] = range;
        if (!*at)
            return;
    }
}

gk_reader *inputs_reader(struct cli *cli)
{
    static const char *const names[] = {"from", "encoding", "game",
                                        "set",  "unset",    "line-buffered"};
    gk_reader *reader = cli_need(gk_reader_new());
    gk_reader_use(reader, cli->read_spelling, cli->schema);
    gk_reader_on_wait(reader, run_before_waiting, cli);
    for (size_t i = 0; i < cli->setting_count; i++)
        for (size_t j = 0; j < sizeof names / sizeof *names; j++)
            if (strcmp(cli->settings[i].name, names[j]) == 0)
                cli_require_option(
                    cli, gk_reader_set(reader, names[j], cli->settings[i].value, cli->why),
                    names[j]);
    return reader;
}

struct inputs *inputs_new(struct cli *cli)
{
    struct inputs *inputs = cli_need(calloc(1, sizeof *inputs));
    for (size_t i = 0; i < cli->setting_count; i++)
        if (strcmp(cli->settings[i].name, "record") == 0)
            add_ranges(cli, inputs, cli->settings[i].value);
    return inputs;
}

void inputs_free(struct inputs *inputs)
{
    for (size_t i = 0; i < inputs->count; i++) {
        gk_reader_free(inputs->files[i].opened);
        free(inputs->files[i].path);
    }
    free(inputs->files);
    free(inputs->ranges);
    free(inputs->by_identity);
    for (size_t i = 0; i < inputs->side_count; i++)
        free(inputs->side_files[i].path);
    free(inputs->side_files);
    free(inputs);
}

static void add_input(struct inputs *inputs, const char *path, bool found, int error)
{
    if (inputs->count == inputs->capacity) {
        inputs->capacity = inputs->capacity * 2 + 8;
        inputs->files = cli_need(realloc(inputs->files, inputs->capacity * sizeof *inputs->files));
    }
    inputs->files[inputs->count++] =
        (struct input){cli_need(strdup(path)), .found = found, .error = error, .descriptor = -1};
}

static bool is_wanted(const struct cli *cli, const char *path, const char *name)
{
    static const char *const endings[] = {".gkr", ".pgn", ".sgf", ".json", ".jsonl", ".txt"};
    for (size_t i = 0; i < cli->setting_count; i++)
        if (strcmp(cli->settings[i].name, "include") == 0 &&
            fnmatch(cli->settings[i].value, strchr(cli->settings[i].value, '/') ? path : name, 0) ==
                0)
            return true;
    size_t size = strlen(name);
    if (size > 3 && strcasecmp(name + size - 3, ".gz") == 0)
        size -= 3;
    for (size_t i = 0; i < sizeof endings / sizeof *endings && !cli_has(cli, "include"); i++)
        if (size > strlen(endings[i]) &&
            strncasecmp(name + size - strlen(endings[i]), endings[i], strlen(endings[i])) == 0)
            return true;
    return false;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static int in_byte_order(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* Links to directories are not followed, so the walk ends; the longest path bounds its depth. */
static void walk(struct cli *cli, const char *directory)
{
    struct dirent **entries;
    const int count = scandir(directory, &entries, is_visible, in_byte_order);
    if (count < 0) {
        add_input(cli->inputs, directory, true, errno);
        return;
    }
    for (int i = 0; i < count; i++) {
        struct stat status;
        char *path = NULL;
        if (asprintf(&path, "%s%s%s", directory, directory[strlen(directory) - 1] == '/' ? "" : "/",
                     entries[i]->d_name) < 0)
            cli_need(NULL);
        if (entries[i]->d_type != DT_REG && lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            walk(cli, path);
        else if (is_wanted(cli, path, entries[i]->d_name) &&
                 (entries[i]->d_type == DT_REG || stat(path, &status) != 0 ||
                  S_ISREG(status.st_mode)))
            add_input(cli->inputs, path, true, 0);
        free(path);
        free(entries[i]);
    }
    free(entries);
}

const char *inputs_standard_name(const struct cli *cli)
{
    return cli_has(cli, "stdin-name") ? cli_value(cli, "stdin-name") : "-";
}

static void add_standard_input(struct cli *cli)
{
    add_input(cli->inputs, inputs_standard_name(cli), false, 0);
    cli->inputs->files[cli->inputs->count - 1].standard = true;
}

void inputs_list(struct cli *cli)
{
    if (cli->inputs->listed)
        return;
    cli->inputs->listed = true;
    if (!cli->path_count)
        add_standard_input(cli);
    for (size_t i = 0; i < cli->path_count; i++) {
        struct stat status;
        const size_t before = cli->inputs->count;
        if (!strcmp(cli->paths[i], "-"))
            add_standard_input(cli);
        else if (stat(cli->paths[i], &status) == 0 && S_ISDIR(status.st_mode))
            walk(cli, cli->paths[i]);
        else
            add_input(cli->inputs, cli->paths[i], false, 0);
        if (cli->inputs->count == before && !cli_has(cli, "quiet"))
            cli_say(cli, EXIT_WELL, "%s: warning: it has no file to read; see --include",
                    cli->paths[i]);
    }
}

gk_status inputs_open(struct input *input, gk_reader **reader, gk_text *why)
{
    if (input->opened) {
        gk_reader_free(*reader);
        *reader = input->opened;
        input->opened = NULL;
        return GK_OK;
    }
    if (!input->error && !input->refusal) {
        input->descriptor =
            input->standard ? STDIN_FILENO : open(input->path, O_RDONLY | O_CLOEXEC);
        input->error = input->descriptor < 0 ? errno : 0;
    }
    if (input->error || input->refusal) {
        const char *const cause = input->refusal ? input->refusal : strerror(input->error);
        cli_need_status(gk_text_append(why, cause, strlen(cause)));
        return GK_ERROR_IO;
    }
    gk_reader_set(*reader, "found", input->found ? "yes" : "no", NULL);
    return gk_reader_open(*reader, input->descriptor, input->path, why);
}

void inputs_close(struct input *input)
{
    if (input->descriptor >= 0 && !input->standard)
        close(input->descriptor);
    input->descriptor = -1;
}

bool inputs_select(const struct inputs *inputs, uint64_t number)
{
    for (size_t i = 0; i < inputs->range_count; i++)
        if (number >= inputs->ranges[i].first && number <= inputs->ranges[i].last)
            return true;
    return !inputs->range_count;
}

bool inputs_pick(const struct inputs *inputs, const gk_record *record)
{
    return !gk_record_number(record) || inputs_select(inputs, gk_record_number(record));
}

bool inputs_want_more(const struct inputs *inputs, uint64_t number)
{
    for (size_t i = 0; i < inputs->range_count; i++)
        if (number < inputs->ranges[i].last)
            return true;
    return !inputs->range_count;
}

static int status_of(const struct input *input, struct stat *status)
{
    return input->standard ? fstat(STDIN_FILENO, status) : stat(input->path, status);
}

const char *inputs_common_format(struct cli *cli)
{
    const char *common = NULL;
    gk_reader *reader = inputs_reader(cli);
    bool differ = false;
    inputs_look(cli);
    for (size_t i = 0; i < cli->inputs->count && !differ; i++) {
        struct input *input = &cli->inputs->files[i];
        const bool once = input->standard || (input->seen.st_ino && !S_ISREG(input->seen.st_mode));
        const gk_status opened = inputs_open(input, &reader, cli->why);
        const char *const format = opened == GK_OK ? gk_reader_format(reader) : NULL;
        differ = format && common && strcmp(format, common) != 0;
        common = format ? format : common;
        if (once && opened != GK_OK && !input->error && !input->refusal)
            cli_require(cli, opened, input->path); /* it could not be said later */
        if (once && opened == GK_OK) {
            input->opened = reader;
            reader = inputs_reader(cli);
        } else {
            inputs_close(input);
        }
        gk_text_clear(cli->why);
    }
    gk_reader_free(reader);
    return differ ? NULL : common;
}

static int compare_files(const struct stat *a, const struct stat *b)
{
    if (a->st_dev != b->st_dev)
        return a->st_dev < b->st_dev ? -1 : 1;
    return (a->st_ino > b->st_ino) - (a->st_ino < b->st_ino);
}

static int by_identity(const void *a, const void *b)
{
    return compare_files(&(*(struct input *const *)a)->seen, &(*(struct input *const *)b)->seen);
}

void inputs_look(struct cli *cli)
{
    struct inputs *inputs = cli->inputs;
    inputs_list(cli);
    if (inputs->by_identity)
        return;
    inputs->by_identity = cli_need(calloc(inputs->count + 1, sizeof(struct input *)));
    for (size_t i = 0; i < inputs->count; i++) {
        inputs->by_identity[i] = &inputs->files[i];
        status_of(&inputs->files[i], &inputs->files[i].seen);
    }
    qsort(inputs->by_identity, inputs->count, sizeof(struct input *), by_identity);
}

struct input *const *inputs_find(struct cli *cli, const struct stat *file, size_t *count)
{
    const struct inputs *inputs = cli->inputs;
    size_t first = 0;
    inputs_look(cli);
    for (size_t end = inputs->count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (compare_files(&inputs->by_identity[middle]->seen, file) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    for (*count = 0; first + *count < inputs->count &&
                     !compare_files(&inputs->by_identity[first + *count]->seen, file);)
        ++*count;
    return inputs->by_identity + first;
}

bool inputs_include(struct cli *cli, const char *path)
{
    struct stat status;
    size_t count = 0;
    if (path && stat(path, &status) == 0 && S_ISREG(status.st_mode))
        inputs_find(cli, &status, &count);
    return count > 0;
}

void inputs_protect(struct cli *cli, const char *path)
{
    struct inputs *inputs = cli->inputs;
    struct stat status;
    if (!path || stat(path, &status) != 0)
        return;
    inputs->side_files = cli_need(
        realloc(inputs->side_files, (inputs->side_count + 1) * sizeof *inputs->side_files));
    inputs->side_files[inputs->side_count++] = (struct side_file){cli_need(strdup(path)), status};
}

const char *inputs_protected(const struct cli *cli, const struct stat *file)
{
    for (size_t i = 0; i < cli->inputs->side_count; i++)
        if (!compare_files(&cli->inputs->side_files[i].seen, file))
            return cli->inputs->side_files[i].path;
    return NULL;
}
