/* One call from JavaScript into the library. A command reads its input and its options, and appends
 * one JSON value to `answer`. No call depends on an earlier one. package/index.d.ts
 * describes the answers. */
#ifndef WEB_WASM_REQUEST_H
#define WEB_WASM_REQUEST_H

#include <gounki/gounki.h>
#include <jansson.h>

struct request {
    const json_t *options;
    const char *input; /* the bytes of a record or a file */
    size_t size;
    gk_text *answer, *why;
    gk_text *scratch; /* empty between uses */
};

/* ---- request.c ---- */

/* Gives NULL, 0 or false for an option that is absent. */
const char *request_string(const struct request *request, const char *name);
size_t request_number(const struct request *request, const char *name);
bool request_flag(const struct request *request, const char *name);

/* An option of one of the library's handles. JavaScript sends lists of [name, value]. */
struct setting {
    const char *name, *value;
};

/* Gives false past the end of the list. */
bool request_setting(const struct request *request, const char *list, size_t index,
                     struct setting *setting);
/* Appends a cause to `why`, and gives the status back. */
gk_status request_fail(const struct request *request, gk_status status, const char *cause);
/* Writes the scratch text into the answer as a string, and empties it. */
void request_put_scratch(const struct request *request, const char *key);
void text_append_string(gk_text *text, const char *string);
const char *side_in_json(gk_side side); /* NULL for GK_NOBODY */

/* ---- request_input.c ---- */

/* The first record of the input, with a board at the node that the option "node" names. */
struct open_game {
    gk_reader *reader;
    gk_record *record;
    gk_tree *tree;
    gk_board *board; /* NULL if the record has no position to start from */
    size_t node;
};

/* Opens a reader on the input. The caller does not free it. */
gk_status request_reader(const struct request *request, gk_reader **reader);
/* Call open_game_release() afterwards, even if this fails. */
gk_status request_game(const struct request *request, struct open_game *game);
/* As request_game(), but a record with no board is a failure. */
gk_status request_board(const struct request *request, struct open_game *game);
void open_game_release(struct open_game *game);

/* The item of the record at which a node's position holds, or GK_START. */
size_t item_of_node(const gk_tree *tree, size_t node);
/* The last node of the main line. */
size_t main_line_end(const gk_tree *tree);
/* Fails with the message of the record's first error, if it has one. */
gk_status require_no_error(const struct request *request, const gk_record *record);
/* Appends a record to the scratch text as gkr, with the settings of the option "writer". One that
 * was read as gkr keeps its header as it was typed. */
gk_status write_as_gkr(const struct request *request, gk_record *record);

/* ---- The commands ---- */

gk_status answer_check(const struct request *request);
gk_status answer_convert(const struct request *request);
gk_status answer_formats(const struct request *request);
gk_status answer_split(const struct request *request);
gk_status answer_outline(const struct request *request);
gk_status answer_position(const struct request *request);
gk_status answer_edit(const struct request *request);
gk_status answer_draw(const struct request *request);
gk_status answer_repair(const struct request *request);
gk_status answer_rank(const struct request *request);
gk_status answer_review(const struct request *request);

/* Writes the name and the steps of a move that is legal on the board, into an open object. */
gk_status put_legal_move(const struct request *request, gk_board *board, gk_move move);

/* ---- Between the module and JavaScript ---- */

/* Runs a command. `options` is a JSON object. The answer is the command's value or
 * {"error": "..."}, and lasts until the next call. NULL means that memory ran out. */
const char *gounki_call(const char *command, const char *options, const char *input, size_t size);
/* JavaScript provides this function, and receives a JSON value from a command that takes long. */
void gounki_progress(const char *json);

#endif
