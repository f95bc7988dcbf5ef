/* gounki-uniq: drops repeated games. A later copy may be the one to keep, so every record that is
 * the best so far is spooled to a temporary file, and memory holds only where. */
#include "common/records.h"
#include "common/run.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct option_spec options[] = {
    {"moves-only", 0, NULL, "ignore the players, the date and the round"},
    {"repeated", 'd', NULL, "only list each copy's file:line, and the kept one's"},
    {"to", 0, "FORMAT", "write this format, not the records as they came"},
    {0}};

static const struct program program = {
    "gounki-uniq", "Drops repeated games, and keeps the copy with the most annotation.", options,
    "  gounki-uniq -o all.gkr archive/\n"
    "  gounki-uniq -d club.gkr club.pgn\n"
    "  gounki-uniq --moves-only engine.gkr\n"};

/* In the spool, this stands before each record's text, or with -d before its file:line. */
struct label {
    uint64_t group;
    uint32_t size, edges;
};

struct uniq {
    struct cli cli;
    struct record_output records;
    gk_copies *copies;
    gk_text *text;
    FILE *spool;
    uint64_t spooled;
    uint64_t *kept; /* for each group, where its best record's label is */
    size_t groups, capacity;
    bool lists, left_out;
};

static _Noreturn void fail(struct uniq *uniq)
{
    cli_misuse(&uniq->cli, "the temporary file (see TMPDIR): %s", strerror(errno));
}

static void open_spool(struct uniq *uniq)
{
    const char *const directory = getenv("TMPDIR");
    char *path = NULL;
    if (asprintf(&path, "%s/gounki-uniq-XXXXXX", directory && *directory ? directory : "/tmp") < 0)
        cli_need(NULL);
    const int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor < 0 || unlink(path) != 0 || !(uniq->spool = fdopen(descriptor, "w+")))
        fail(uniq);
    free(path);
}

static void spool(struct uniq *uniq, size_t group, unsigned edges)
{
    const struct label label = {group, (uint32_t)gk_text_size(uniq->text), edges};
    if (fwrite(&label, sizeof label, 1, uniq->spool) != 1 ||
        fwrite(gk_text_data(uniq->text), 1, label.size, uniq->spool) != label.size)
        fail(uniq);
    uniq->spooled += sizeof label + label.size;
    gk_text_clear(uniq->text);
}

static void deliver(void *self, gk_record *record, const char *text, size_t size)
{
    struct uniq *uniq = self;
    size_t group;
    bool best;
    (void)text, (void)size;
    cli_need_status(gk_copies_add(uniq->copies, record, &group, &best));
    if (group == uniq->capacity) {
        uniq->capacity += uniq->capacity / 2 + 64;
        uniq->kept = cli_need(realloc(uniq->kept, uniq->capacity * sizeof *uniq->kept));
    }
    uniq->groups += group == uniq->groups;
    if (best)
        uniq->kept[group] = uniq->spooled;
    if (uniq->lists) {
        char line[24];
        cli_need_status(
            gk_text_append(uniq->text, gk_record_file(record), strlen(gk_record_file(record))));
        cli_need_status(gk_text_append(
            uniq->text, line,
            (size_t)snprintf(line, sizeof line, ":%" PRIu64, gk_record_line(record))));
    } else if (best) {
        uniq->left_out |=
            !records_render(&uniq->records, uniq->records.writer, record, group > 0, uniq->text);
        if (run_is_cut(&uniq->cli)) {
            uniq->left_out = true;
            gk_text_clear(uniq->text);
        }
    }
    if (best || uniq->lists)
        spool(uniq, group, records_edges(&uniq->records, record));
    cli_diagnose(&uniq->cli, record);
}

/* Appends the text whose label is at `at`. */
static struct label unspool(struct uniq *uniq, uint64_t at)
{
    struct label label;
    char block[1 << 12];
    if ((ftello(uniq->spool) != (off_t)at && fseeko(uniq->spool, (off_t)at, SEEK_SET) != 0) ||
        fread(&label, sizeof label, 1, uniq->spool) != 1)
        fail(uniq);
    for (uint64_t left = label.size, size; left; left -= size) {
        size = left < sizeof block ? left : sizeof block;
        if (fread(block, 1, size, uniq->spool) != size)
            fail(uniq);
        cli_need_status(gk_text_append(uniq->text, block, size));
    }
    return label;
}

static void list_copies(struct uniq *uniq)
{
    static const char between[] = ": a copy of ";
    for (uint64_t at = 0; at < uniq->spooled; gk_text_clear(uniq->text)) {
        const struct label label = unspool(uniq, at);
        if (uniq->kept[label.group] != at) {
            cli_need_status(gk_text_append(uniq->text, between, strlen(between)));
            unspool(uniq, uniq->kept[label.group]);
            cli_need_status(gk_text_append(uniq->text, "\n", 1));
            output_text(uniq->records.output, uniq->text);
        }
        at += sizeof label + label.size;
    }
}

static void write_kept(struct uniq *uniq)
{
    for (size_t group = 0; group < uniq->groups; group++, gk_text_clear(uniq->text)) {
        const struct label label = unspool(uniq, uniq->kept[group]);
        if (label.size) {
            records_put(&uniq->records, gk_text_data(uniq->text), label.size, label.edges);
            output_next(uniq->records.output);
        }
    }
}

int main(int argc, char **argv)
{
    struct uniq uniq = {0};
    struct cli *cli = &uniq.cli;
    cli_start(cli, &program, argc, argv);
    uniq.lists = cli_has(cli, "repeated");
    uniq.copies = cli_need(gk_copies_new(cli_has(cli, "moves-only")));
    uniq.text = cli_need(gk_text_new());
    records_open(&uniq.records, cli, uniq.lists ? "source" : records_filter_format(cli));
    if (uniq.lists)
        output_refuse_inputs(uniq.records.output);
    open_spool(&uniq);
    run_tool(cli, &(struct tool){&uniq, .deliver = deliver, .own_diagnostics = true});
    if (fflush(uniq.spool) != 0)
        fail(&uniq);
    (uniq.lists ? list_copies : write_kept)(&uniq);
    records_close(&uniq.records, !uniq.left_out);
    fclose(uniq.spool);
    free(uniq.kept);
    gk_copies_free(uniq.copies);
    gk_text_free(uniq.text);
    return cli_finish(cli);
}
