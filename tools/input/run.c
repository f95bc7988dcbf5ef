/* Runs a tool over its inputs. It starts on one thread, so small inputs pay nothing for threads. */
#include "common/line_input.h"
#include "input/runner.h"

#include <inttypes.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

enum {
    PLIES_BEFORE_THREADS = 20000,
    MOST_THREADS = 256,
    MOST_BY_DEFAULT = 32,
    PROGRESS_EVERY_MS = 500
};

/* Reports the failure whose cause is in `run->why`, after all that was read before it. */
static void report(struct run *run, const char *path)
{
    pool_wait(run->pool);
    cli_say(run->cli, EXIT_TROUBLE, "%s: %s", path, gk_text_data(run->why));
    if (run->tool->failure)
        run->tool->failure(run->tool->self, path, gk_text_data(run->why));
    gk_text_clear(run->why);
}

void run_before_waiting(void *cli)
{
    const struct run *run = ((struct cli *)cli)->run;
    if (run) {
        pool_wait(run->pool);
        pool_wait(run->tool->pool);
    }
    output_flush_all(cli);
}

void run_show_progress(struct run *run)
{
    if (!run->shows_progress || clock_ms() - run->last_progress < PROGRESS_EVERY_MS)
        return;
    run->last_progress = clock_ms();
    run->cli->progress_shown = true;
    fprintf(stderr, "\r%s: %" PRIu64 " records\033[K", run->cli->program->name,
            run->totals.records);
}

bool run_open_input(struct run *run)
{
    while (!run->cursor.open) {
        const gk_status status = cli_need_status(inputs_next(&run->cursor, &run->reader, run->why));
        if (status == GK_END)
            return false;
        if (status != GK_OK)
            report(run, run->cursor.name);
    }
    return true;
}

void run_close_input(struct run *run)
{
    run->cursor.open->flags = gk_reader_flags(run->reader);
    inputs_close(run->cursor.open);
    run->cursor.open = NULL;
}

void run_begin_file(struct run *run, struct input *input)
{
    if (run->cli->inputs->current)
        return;
    run->cli->inputs->current = input;
    run->number = 0;
    if (run->tool->begin)
        run->tool->begin(run->tool->self, input);
}

void run_end_file(struct run *run)
{
    struct input *input = run->cli->inputs->current;
    input->ended = true;
    /* Bytes that look damaged among recoded ones may be text in a second encoding. */
    if (input->losses & LOSS_DAMAGED && input->flags & GK_INPUT_RECODED)
        input->losses |= LOSS_MISREAD;
    if (run->tool->end)
        run->tool->end(run->tool->self, input);
    inputs_release(input, run->number);
    run->cli->inputs->current = NULL;
}

static void end_file(struct run *run, bool failed)
{
    const struct inputs *inputs = run->cli->inputs;
    struct input *input = run->cursor.open;
    if (failed) {
        input->losses |= LOSS_FAILED;
        report(run, input->path);
    }
    const bool is_only_file = inputs->count == 1 && !input->container;
    for (size_t i = 0; i < inputs->range_count && is_only_file && !failed; i++)
        if (inputs->ranges[i].first > run->number) {
            cli_append(run->why, "there is no record %" PRIu64 ": it has %" PRIu64,
                       inputs->ranges[i].first, run->number);
            report(run, input->path);
        }
    run_close_input(run);
    run_end_file(run);
}

bool run_work(const struct run *run, void *worker, gk_record *record, gk_text *out)
{
    const struct tool *tool = run->tool;
    if (!tool->work || (!gk_record_number(record) && !tool->wants_empty))
        return true;
    return tool->work(tool->self, worker, record, out) || gk_record_diagnostic(record, 0);
}

void run_deliver(struct run *run, gk_record **record, const char *text, size_t size)
{
    const struct tool *tool = run->tool;
    const bool is_empty = record && !gk_record_number(*record) && !tool->wants_empty;
    if (record && (!tool->own_diagnostics || is_empty))
        cli_diagnose(run->cli, *record);
    if (record)
        guard_note(run->cli, *record);
    if (is_empty) /* the tool never sees this text, so no output holds it */
        guard_lose(run->cli, LOSS_DROPPED);
    run->delivered = record;
    if (tool->deliver && !is_empty && (record || size))
        tool->deliver(tool->self, record ? *record : NULL, text, size);
    if (tool->take && !is_empty && record)
        tool->take(tool->self, *record);
    if (record && *record)
        guard_note(run->cli, *record);
}

void run_directly(struct run *run, uint64_t plies)
{
    const struct inputs *inputs = run->cli->inputs;
    run_begin_file(run, run->cursor.open);
    run->reads_directly = true;
    for (uint64_t done = 0; done < plies;) {
        if (!run->spare)
            run->spare = cli_need(gk_record_new());
        gk_record *record = run->spare;
        const gk_status status = run->tool->wants_unselected || run->number < inputs->last_wanted
                                     ? gk_reader_next(run->reader, record, run->why)
                                     : GK_END;
        if (cli_need_status(status) != GK_OK) {
            end_file(run, status != GK_END);
            break;
        }
        done += gk_record_plies(record) + 1;
        if (gk_record_number(record)) {
            gk_record_renumber(record, ++run->number);
            if (!inputs_pick(inputs, record) && !run->tool->wants_unselected)
                continue;
            run->totals.records++;
            run->totals.plies += gk_record_plies(record);
        }
        const bool needed = run_work(run, run->worker, record, run->text);
        run_deliver(run, needed ? &run->spare : NULL, gk_text_data(run->text),
                    gk_text_size(run->text));
        gk_text_clear(run->text);
        /* This skips what is left of a record that is past the size limit. */
        if (gk_reader_rest(run->reader, NULL) != GK_END)
            guard_lose(run->cli, LOSS_DROPPED);
    }
    run->reads_directly = false;
    run_show_progress(run);
}

unsigned run_threads(struct cli *cli)
{
    cpu_set_t cores;
    const unsigned asked = (unsigned)cli_number(cli, "jobs", 0, MOST_THREADS, 0);
    if (asked || sched_getaffinity(0, sizeof cores, &cores) != 0)
        return asked ? asked : 1;
    return CPU_COUNT(&cores) < MOST_BY_DEFAULT ? (unsigned)CPU_COUNT(&cores) : MOST_BY_DEFAULT;
}

struct totals run_tool(struct cli *cli, const struct tool *tool)
{
    const unsigned asked = run_threads(cli);
    const unsigned threads = tool->one_thread || cli->inputs->range_count ? 1 : asked;
    struct run run = {.cli = cli,
                      .tool = tool,
                      .reader = inputs_reader(cli),
                      .worker = tool->worker_new ? tool->worker_new(tool->self) : NULL,
                      .text = cli_need(gk_text_new()),
                      .rest = cli_need(gk_text_new()),
                      .why = cli_need(gk_text_new()),
                      .shows_progress = !cli_has(cli, "quiet") && isatty(STDERR_FILENO),
                      .last_progress = clock_ms()};
    cli->run = &run;
    inputs_look(cli);
    run.cursor = (struct input_cursor){cli, cli->inputs->files, .left = cli->inputs->count};
    guard_streams(cli);
    output_admit_all(cli);
    while (run_open_input(&run))
        if (threads > 1 && run.totals.plies + run.totals.records >= PLIES_BEFORE_THREADS)
            run_in_parallel(&run, threads);
        else
            run_directly(&run, PLIES_BEFORE_THREADS);
    cli_clear_progress(cli);
    inputs_name_passed_over(cli);
    cli->run = NULL;
    if (tool->worker_free)
        tool->worker_free(run.worker);
    gk_reader_free(run.reader);
    gk_record_free(run.spare);
    gk_text_free(run.text);
    gk_text_free(run.rest);
    gk_text_free(run.why);
    return run.totals;
}

gk_record *run_keep(struct cli *cli)
{
    gk_record *record = *cli->run->delivered;
    *cli->run->delivered = NULL;
    return record;
}

const gk_text *run_next_rest(struct cli *cli)
{
    const struct run *run = cli->run;
    gk_text_clear(run->rest);
    /* A record past the size limit is always read directly. */
    const gk_status status = run->reads_directly ? gk_reader_rest(run->reader, run->rest) : GK_END;
    return cli_need_status(status) == GK_END ? NULL : run->rest;
}

void run_copy_rest(struct cli *cli, struct output *output)
{
    for (const gk_text *part; (part = run_next_rest(cli)) != NULL;)
        output_write(output, gk_text_data(part), gk_text_size(part));
}
