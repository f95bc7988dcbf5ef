/* The --position option: one position, or with "-" a position on each line of standard input. */
#ifndef COMMON_POSITIONS_H
#define COMMON_POSITIONS_H

#include "output/output.h"

struct given_position {
    gk_board *board;  /* may be played on, and is freed after the call */
    const char *file; /* NULL for a position on the command line */
    uint64_t number;  /* of its line or its record, from 1; or 0 on the command line */
    size_t ply;
    const gk_record *record; /* NULL for --position */
};

struct position_tool {
    void *self;
    void (*answer)(void *self, const struct given_position *position);
    /* The output that gets a line for each wrong position, or NULL. That line has "file", "record"
     * and "error" if `is_json`, and is otherwise empty. */
    struct output *output;
    bool is_json;
};

/* Exits 2 if --position is given with files or with --ply. */
void positions_check(struct cli *cli);
/* Calls `answer` for each position of --position, or without that option for the start of the game
 * that --game names. A wrong position on the command line is misuse. A wrong line is reported and
 * makes the exit status 1, and a blank line is skipped. Output is flushed before each wait for
 * input. */
void positions_run(struct cli *cli, const struct position_tool *tool);
/* Whether the positions come from standard input. */
bool positions_are_lines(const struct cli *cli);

#endif
