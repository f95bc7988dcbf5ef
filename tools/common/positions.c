/* The --position option. */
#include "common/positions.h"

#include "common/answers.h"
#include "output/guard.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_LINE = 1 << 16 };

struct lines {
    struct cli *cli;
    const struct position_tool *tool;
    struct given_position position;
    size_t held; /* how much of the line is in `text`; LONGEST_LINE if the line does not fit */
    char text[LONGEST_LINE + 1];
};

static void refuse(const struct lines *lines, const char *cause)
{
    const struct given_position *position = &lines->position;
    cli_say(lines->cli, EXIT_WRONG, "%s:%" PRIu64 ": %s", position->file, position->number, cause);
    gk_text *text = lines->cli->text;
    if (!lines->tool->output)
        return;
    if (lines->tool->is_json) {
        answer_begin(text, position->file, position->number);
        answer_end(text, NULL, cause);
    } else {
        cli_put(text, "\n");
    }
    output_text(lines->tool->output, text);
}

static void answer_line(struct lines *lines)
{
    struct cli *cli = lines->cli;
    char *start = lines->text, *end = start + lines->held;
    if (!lines->position.number++ && end - start >= 3 && !memcmp(start, "\xEF\xBB\xBF", 3))
        start += 3;
    while (end > start && (end[-1] == '\r' || end[-1] == ' ' || end[-1] == '\t'))
        end--;
    *end = '\0';
    if (lines->held == LONGEST_LINE) {
        refuse(lines, "the line is longer than 64 KiB, so it is no position");
    } else if (start + strlen(start) < end) {
        refuse(lines, "the line holds a NUL byte, so it is no position");
    } else if (start < end) {
        const gk_status status = gk_board_parse(
            cli_value(cli, "game"), start + strspn(start, " \t"), &lines->position.board, cli->why);
        if (cli_need_status(status) == GK_OK) {
            lines->tool->answer(lines->tool->self, &lines->position);
            gk_board_free(lines->position.board);
        } else {
            refuse(lines, gk_text_data(cli->why));
        }
        gk_text_clear(cli->why);
    }
    lines->held = 0;
}

static void answer_lines(struct lines *lines)
{
    char block[LONGEST_LINE];
    for (ssize_t got = 1; got;) {
        output_flush_all(lines->cli);
        got = read(STDIN_FILENO, block, sizeof block);
        if (got < 0 && errno != EINTR)
            cli_misuse(lines->cli, "%s: %s", lines->position.file, strerror(errno));
        for (ssize_t i = 0; i < got; i++)
            if (block[i] == '\n')
                answer_line(lines);
            else if (lines->held < LONGEST_LINE)
                lines->text[lines->held++] = block[i];
    }
    if (lines->held)
        answer_line(lines);
}

void positions_check(struct cli *cli)
{
    if (cli_has(cli, "position") && (cli->path_count || cli_has(cli, "ply")))
        cli_misuse(cli, "--position cannot go with files or --ply");
}

bool positions_are_lines(const struct cli *cli)
{
    return cli_has(cli, "position") && !strcmp(cli_value(cli, "position"), "-");
}

void positions_run(struct cli *cli, const struct position_tool *tool)
{
    const bool reads = positions_are_lines(cli);
    gk_board *board;
    /* Before any line is read, this refuses a game that does not exist. */
    cli_require(cli,
                gk_board_parse(cli_value(cli, "game"), reads ? NULL : cli_value(cli, "position"),
                               &board, cli->why),
                NULL);
    if (reads) {
        inputs_look(cli);
        guard_streams(cli);
        output_admit_all(cli);
        answer_lines(&(struct lines){cli, tool, .position.file = inputs_standard_name(cli)});
    } else {
        tool->answer(tool->self, &(struct given_position){.board = board});
    }
    gk_board_free(board);
}
