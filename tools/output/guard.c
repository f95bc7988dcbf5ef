/* Keeps an output from replacing an input if anything in that input would be lost. */
#include "output/guard.h"

#include <string.h>
#include <unistd.h>

unsigned guard_losses(const gk_record *record)
{
    static const struct {
        const char *code;
        unsigned loss;
    } kinds[] = {{"skipped-text", LOSS_UNREAD},
                 {"raw-history", LOSS_UNREAD},
                 {"no-records", LOSS_UNREAD},
                 {"limit", LOSS_UNREAD},
                 {"bad-byte", LOSS_UNREAD | LOSS_DAMAGED},
                 {"too-many", LOSS_UNREAD},
                 {"lossy", LOSS_DROPPED},
                 {"encoding", LOSS_MISREAD}};
    unsigned losses = 0;
    const gk_diagnostic *diagnostic;
    const char *last = NULL;
    for (size_t i = 0; (diagnostic = gk_record_diagnostic(record, i)) != NULL;
         i++, last = diagnostic->code)
        for (size_t j = 0; diagnostic->code != last && j < sizeof kinds / sizeof *kinds; j++)
            if (!strcmp(diagnostic->code, kinds[j].code))
                losses |= kinds[j].loss;
    return losses;
}

void guard_lose(struct cli *cli, unsigned losses)
{
    struct inputs *inputs = cli->inputs;
    *(inputs->current ? &inputs->current->losses : &inputs->losses) |= losses;
}

void guard_lose_from_all(struct cli *cli)
{
    cli->inputs->losses |= LOSS_DROPPED;
}

void guard_note(struct cli *cli, const gk_record *record)
{
    guard_lose(cli, guard_losses(record));
}

static size_t refuse_stream(struct cli *cli, int descriptor, const char *refusal)
{
    struct stat stream;
    size_t refused = 0;
    for (struct input *input = fstat(descriptor, &stream) == 0 ? inputs_find(cli, &stream) : NULL;
         input; input = input->same_file)
        if (!input->refusal) {
            input->refusal = refusal;
            refused++;
        }
    return refused;
}

void guard_streams(struct cli *cli)
{
    const struct inputs *inputs = cli->inputs;
    size_t refused = refuse_stream(cli, STDOUT_FILENO, "this input is also standard output");
    refused += refuse_stream(cli, STDERR_FILENO, "this input is also standard error");
    if (refused && refused == inputs->count)
        cli_misuse(cli, "%s: %s", inputs->files[0].path, inputs->files[0].refusal);
}

void guard_admit(struct cli *cli, const char *path, enum output_content holding)
{
    struct stat target;
    if ((path ? stat(path, &target) : fstat(STDOUT_FILENO, &target)) != 0 ||
        !S_ISREG(target.st_mode))
        return;
    const char *name = inputs_protected(cli, &target);
    if (!name && holding == HOLDS_REPORT && cli->inputs->listed) {
        const struct input *input = inputs_find(cli, &target);
        name = input && input->seen.st_size ? input->path : NULL;
    }
    if (name && path)
        cli_misuse(cli, "%s is an input, and this output would replace it; name another file",
                   path);
    if (name)
        cli_misuse(cli, "%s: this input is also standard output", name);
}

unsigned guard_losses_at(struct cli *cli, const char *path)
{
    struct stat target;
    unsigned losses = cli->inputs->losses;
    for (const struct input *input = stat(path, &target) == 0 ? inputs_find(cli, &target) : NULL;
         input; input = input->same_file)
        losses |= input->losses | (input->ended ? 0 : LOSS_FAILED);
    return losses;
}

const char *guard_objection(unsigned losses, enum output_content holding)
{
    if (losses & LOSS_CONTAINER)
        return "an archive, a workbook or a mail is never rewritten";
    if (losses & LOSS_PASSED_OVER)
        return "it was passed over, so the new file would not hold what it holds";
    if (losses & LOSS_FAILED)
        return "it was not read to its end";
    if (losses & LOSS_MISREAD)
        return "its letters may have been misread; name its character set with --encoding";
    if (losses & LOSS_DROPPED)
        return "the new file would not hold all that it holds";
    if (losses & LOSS_UNREAD && holding != HOLDS_SOURCE)
        return "it has text that was not read";
    return NULL;
}
