/* gounki-convert: writes records in another format or spelling. */
#include "common/inputs.h"
#include "common/records.h"
#include "common/run.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct option_spec options[] = {
    {"to", 0, "FORMAT",
     "gkr, pgn, paris, paris-board, boardspace, sgf, json,\n"
     "                           markdown, wiki, latex or csv (default: by -o, or gkr)"},
    {"spelling", 0, "NAME|FILE", "standard, loose, long, figurine, paris or traditional"},
    {"set", 0, "KEY=VALUE", "set a header key; {file} is the input's name"},
    {"unset", 0, "KEY", "remove a header key"},
    {"rejects", 0, "DIR", "save wrong records there as they came"},
    {"keep-valid-part", 0, NULL, "write a wrong record up to its error, the rest as a comment"},
    {"schema", 0, "FILE", "also hold headers to a club's own rules"},
    {0}};

static const struct program program = {
    "gounki-convert", "Writes game records in another format or spelling.", options,
    "  gounki-convert -o club.pgn club.gkr\n"
    "  gounki-convert --to json --set 'source={file}' archive/\n"
    "  gounki-convert --to paris -o 'game-%03d.txt' club.gkr\n"};

struct convert {
    struct cli cli;
    struct record_output records;
    struct output *rejects; /* of the open input, once it has any */
    char *rejects_path;
    bool salvages, singly, left_out;
};

struct worker {
    const struct convert *convert;
    gk_writer *writer;
};

static void *worker_new(void *self)
{
    struct convert *convert = self;
    struct worker *worker = cli_need(malloc(sizeof *worker));
    *worker = (struct worker){convert, cli_writer(&convert->cli, convert->records.format)};
    return worker;
}

static void worker_free(void *self)
{
    gk_writer_free(((struct worker *)self)->writer);
    free(self);
}

/* A record that goes singly, or may need salvaging, is written when it is delivered. */
static bool work(void *self, gk_record *record, gk_text *out)
{
    struct worker *worker = self;
    const struct convert *convert = worker->convert;
    if (convert->singly || convert->salvages || gk_record_errors(record) ||
        !inputs_pick(convert->cli.inputs, record))
        return true;
    cli_need_status(gk_writer_write(worker->writer, record, out));
    return false;
}

/* The source's own name, with a number before its ending if that is taken: nothing is overwritten.
 */
static char *name_rejects(const char *directory, const char *source)
{
    const char *const slash = strrchr(source, '/');
    const char *const name = slash                      ? slash + 1
                             : strcmp(source, "-") != 0 ? source
                                                        : "standard-input";
    int size = (int)strlen(name);
    if (size > 3 && strcmp(name + size - 3, ".gz") == 0)
        size -= 3;
    const char *const dot = memrchr(name, '.', (size_t)size);
    const int stem = dot ? (int)(dot - name) : size;
    for (unsigned copy = 1;; copy++) {
        char number[16] = "", *path = NULL;
        if (copy > 1)
            snprintf(number, sizeof number, "-%u", copy);
        if (asprintf(&path, "%s/%.*s%s%.*s", directory, stem, name, number, size - stem,
                     name + stem) < 0)
            cli_need(NULL);
        if (access(path, F_OK) != 0)
            return path;
        free(path);
    }
}

static void make_directories(struct cli *cli, const char *directory)
{
    char *const path = cli_need(strdup(directory));
    for (char *slash = path; *slash && (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        mkdir(path, 0777); /* if this matters, the last one fails too */
    }
    free(path);
    if (mkdir(directory, 0777) != 0 && errno != EEXIST)
        cli_misuse(cli, "%s: %s", directory, strerror(errno));
}

static void reject(struct convert *convert, gk_record *record)
{
    struct cli *cli = &convert->cli;
    const char *const directory = cli_value(cli, "rejects");
    if (!directory)
        return;
    if (!convert->rejects) {
        make_directories(cli, directory);
        convert->rejects_path = name_rejects(directory, gk_record_file(record));
        convert->rejects = output_new_file(cli, convert->rejects_path);
    }
    cli_need_status(gk_record_source(record, convert->records.text));
    output_text(convert->rejects, convert->records.text);
    run_copy_rest(cli, convert->rejects);
}

/* Whether it is wrong, or the format cannot hold it. */
static bool is_refused(const gk_record *record)
{
    const gk_diagnostic *found;
    for (size_t i = 0; (found = gk_record_diagnostic(record, i)) != NULL; i++)
        if (found->severity == GK_ERROR)
            return true;
    return false;
}

static void deliver(void *self, gk_record *record, const char *text, size_t size)
{
    struct convert *convert = self;
    struct record_output *records = &convert->records;
    bool written = size > 0;
    gk_text *late = NULL;
    if (record && !inputs_pick(convert->cli.inputs, record)) { /* and -o names its file */
        convert->left_out = true;
        return;
    }
    if (record && !written && gk_record_number(record) && (convert->singly || convert->salvages)) {
        late = cli_need(gk_text_new());
        if (convert->salvages)
            cli_need_status(gk_record_salvage(record));
        const gk_status status = gk_writer_write(records->writer, record, late);
        cli_need_status(status);
        written = status == GK_OK;
        text = gk_text_data(late);
        size = gk_text_size(late);
    }
    if (record)
        cli_diagnose(&convert->cli, record);
    if (written) {
        records_put(records, text, size, 0);
        output_next(records->output);
    }
    if (record && is_refused(record)) {
        convert->left_out |= !written;
        reject(convert, record);
    }
    gk_text_free(late);
}

static void end(void *self, const struct input_file *file)
{
    struct convert *convert = self;
    (void)file;
    if (convert->rejects)
        output_close(convert->rejects, true);
    free(convert->rejects_path);
    convert->rejects = NULL;
    convert->rejects_path = NULL;
}

int main(int argc, char **argv)
{
    struct convert convert = {0};
    struct cli *cli = &convert.cli;
    cli_start(cli, &program, argc, argv);
    const char *const format = cli_output_format(cli);
    records_open(&convert.records, cli, format ? format : "gkr");
    convert.salvages = cli_has(cli, "keep-valid-part");
    convert.singly = records_go_singly(&convert.records);
    run_tool(cli,
             &(struct tool){&convert, worker_new, worker_free, work, deliver, .end = end,
                            .own_diagnostics = true, .wants_empty = true,
                            .wants_unselected = inputs_include(cli, cli_value(cli, "output"))});
    records_close(&convert.records, !convert.left_out);
    return cli_finish(cli);
}
