/* What the readers of the Go servers' formats share. These formats list comments and variations
 * apart from the moves, so a reader collects a tree, and server_game_finish() gives it to the draft
 * in the order of play. */
#ifndef FORMATS_SERVERS_SERVER_GAME_H
#define FORMATS_SERVERS_SERVER_GAME_H

#include "formats/sgf/sgf_go.h"

/* A piece of the text that is being read. */
struct piece {
    const char *at, *end;
};

/* A move or a stone. Its point counts from 0 at the upper left. */
struct server_move {
    gk_side side; /* GK_NOBODY for a move that cannot be read */
    int x, y;
    bool passes;
    struct piece source;
};

struct server_comment {
    const char *text;
    struct span span;
};

/* Links are indices. Node 0 is the root, so as a link 0 is none. The main line comes first, so node
 * N is its move N. */
struct server_node {
    struct server_move move;
    uint32_t parent, child, sibling;
    struct server_comment *comments;
    size_t comment_count;
    const struct stone_grid *figure; /* a position that it sets up in place of a move, or NULL */
};

struct server_game {
    struct reading *reading;
    int size;
    struct go_start start;
    bool has_stones; /* some are set up at the start */
    struct server_node *nodes;
    uint32_t moves; /* of the main line */
    size_t node_count, node_capacity, figure_count;
};

/* ---- Pieces of text ---- */

struct piece piece_trimmed(const char *at, const char *end);
/* Takes the next line, trimmed, off the front of `rest`. False if none is left. */
bool piece_next_line(struct piece *rest, struct piece *line);
/* Takes the text up to the next separator, trimmed, off the front of `rest`. */
struct piece piece_next_field(struct piece *rest, char separator);
bool piece_starts(struct piece piece, const char *prefix);
/* The whole number that the piece is, which may be negative; or `otherwise`. */
int piece_number(struct piece piece, int otherwise);
/* A copy that lasts as long as the record. */
const char *piece_keep(struct reading *reading, struct piece piece);

static inline bool piece_is(struct piece piece, const char *word)
{
    return same_slice(piece.at, (size_t)(piece.end - piece.at), word);
}

static inline struct span piece_span(const struct reading *reading, struct piece piece)
{
    return piece.at ? span_of(&reading->draft, piece.at, piece.end)
                    : (struct span){reading->record->begin, 0};
}

/* ---- The header. An empty value gives no key, and the first value of a key counts. ---- */

void server_key(struct reading *reading, enum key key, struct piece value);
void server_key_format(struct reading *reading, enum key key, struct piece source,
                       const char *format, ...) PRINTF_LIKE(4, 5);
void server_key_decimal(struct reading *reading, enum key key, struct piece source,
                        const char *prefix, double value);
/* Reads "2020- 8- 3", "2020/08/03", "2020:08:03" or "20200803", and ignores a time after it. */
void server_date(struct reading *reading, struct piece date);
void server_player(struct reading *reading, gk_side side, struct piece name, struct piece rank);
/* Sets the result from a sentence. False if that is not understood. */
bool server_read_result(struct reading *reading, struct piece sentence);
/* Reports a move that has another number than the one that is due. */
void server_check_number(struct reading *reading, struct piece move, int number, int due);
/* Reports that some text is not read. `what` names it, as in "this line". */
void server_skip(struct reading *reading, gk_severity severity, struct piece text,
                 const char *what);
/* Copies users' text for a comment, with a space in each "[%" that would start a command. The
 * reading's scratch buffer holds the copy too. */
const char *server_plain_comment(struct reading *reading, struct piece text);

/* ---- The tree. Once memory has run out, these return the root. ---- */

/* False if memory ran out, and the game must then only be finished. */
bool server_game_begin(struct server_game *game, struct reading *reading);
void server_set_size(struct server_game *game, struct piece size);
/* False, after a report, if the stone is on no point of the board. */
bool server_put_stone(struct server_game *game, struct stone_grid *grid, struct server_move stone);
void server_add_main_move(struct server_game *game, struct server_move move);
/* Call these only after the main line is complete. server_add_side_move() reuses a child of
 * `parent` that already has the move. server_add_figure() copies the grid. */
uint32_t server_add_side_move(struct server_game *game, uint32_t parent, struct server_move move);
uint32_t server_add_figure(struct server_game *game, uint32_t parent,
                           const struct stone_grid *figure, struct piece source);
/* The node after this many moves of the main line, or its last node. */
uint32_t server_main_node(const struct server_game *game, int moves);
void server_add_comment(struct server_game *game, uint32_t node, struct piece text);
/* Adds an SGF property as a comment. Its value is `prefix` and then `text`. */
void server_add_property(struct server_game *game, uint32_t node, const char *name,
                         const char *prefix, struct piece text);
/* Sets the result from a sentence. One that is not understood becomes the game's last comment. */
void server_result_sentence(struct server_game *game, struct piece sentence);
/* Gives the game to the draft, frees the tree, and returns `end`. */
const char *server_game_finish(struct server_game *game, const char *end);

#endif
