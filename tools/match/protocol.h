/* What a referee asks of an engine, in UGI or in GTP. A failure to answer is left in the child's
 * `fault`. */
#ifndef MATCH_PROTOCOL_H
#define MATCH_PROTOCOL_H

#include "match/child.h"
#include "match/match_rules.h"

/* What the engines are told of a game. Arrays are by player: 0 is the side that opens the game. */
struct game_view {
    const struct match_rules *rules;
    const char *position; /* where the game started, or NULL */
    const gk_text *moves; /* so far, each after a space; in Go the first is Black's */
    int64_t clocks[2];
    unsigned mover;
};

struct seated_engine {
    struct child *child;
    size_t moves_told;  /* how many bytes of the moves it knows; GTP sends only the new ones */
    unsigned next_told; /* the player of the first move that it does not know */
    gk_text *answer;    /* its move or its dead stones, or the command that it refused */
};

/* Each function gives false if the engine has a fault or refuses a command that it must obey. */
struct protocol {
    bool (*begin)(struct seated_engine *engine, const struct game_view *game);
    /* Tells the engine the moves so far. The time is not charged to its clock. */
    bool (*prepare)(struct seated_engine *engine, const struct game_view *game);
    bool (*choose)(struct seated_engine *engine, const struct game_view *game);
    /* Asks for the dead stones, in Go only. It also gives false if the engine cannot tell. */
    bool (*list_dead)(struct seated_engine *engine, const struct game_view *game);
};

extern const struct protocol ugi_protocol, gtp_protocol;

#endif
