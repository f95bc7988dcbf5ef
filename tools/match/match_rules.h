/* What all the games of a match have in common. */
#ifndef MATCH_MATCH_RULES_H
#define MATCH_MATCH_RULES_H

#include "common/cli.h"

/* What limits an engine's thinking. At most one of clock, move_time and nodes is not 0. Times are
 * in milliseconds. */
struct time_control {
    int64_t clock, increment, move_time;
    uint64_t nodes;
    int64_t margin; /* by which an engine may overrun */
};

struct match_rules {
    const char *game;
    bool is_go;
    const char *size, *komi; /* in Go; else NULL */
    struct time_control control;
    const char *control_name; /* for the header, or NULL */
    size_t most_plies;
    char date[16];
    int wake; /* a descriptor that becomes readable when the match is to stop */
};

/* Where a game starts, and the moves that are played for the engines. */
struct match_opening {
    char *position; /* NULL for the game's usual start */
    gk_move *moves;
    size_t count;
};

/* ---- openings.c ---- */

/* Begins a record with the keys that decide the rules. */
gk_builder *opening_begin_record(const struct match_rules *rules, const char *position);
/* Makes a record by opening_begin_record(), and gives a board at its start. The caller frees both.
 * The board is NULL if the record has an error. */
gk_board *opening_board(const struct match_rules *rules, const char *position, gk_record **record);
struct match_opening opening_at_random(const struct match_rules *rules, uint64_t *seed);
/* Reads a file of records, or of one position a line. Anything wrong in it is misuse. */
struct match_opening *openings_read(struct cli *cli, const struct match_rules *rules,
                                    const char *path, size_t *count);

/* ---- referee.c ---- */

struct contestant {
    const char *command;
    char *name;
};

enum game_end { GAME_FINISHED, GAME_INTERRUPTED, GAME_NOT_STARTED };

struct played_game {
    enum game_end end;
    unsigned half_points; /* of the engine that has the opening side */
    gk_record *record;    /* of a finished game */
    gk_text *remark;      /* why an engine forfeited or could not be started; else empty */
};

/* Plays one game. The first contestant has the side that opens the game. */
struct played_game referee_game(const struct match_rules *rules,
                                const struct contestant *const players[2],
                                const struct match_opening *opening, uint64_t round);

#endif
