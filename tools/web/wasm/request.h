/* One call from JavaScript into the library. A command reads its input and its options, and appends
 * one JSON value to `answer`. No call depends on an earlier one. package/index.d.ts
 * describes the answers. */
#ifndef WEB_WASM_REQUEST_H
#define WEB_WASM_REQUEST_H

#include <gounki/draw.h>
#include <gounki/engine.h>
#include <gounki/repair.h>
#include <inttypes.h>
#include <jansson.h>

struct request {
    json_t *options;
    const char *input; /* the bytes of a record or a file */
    size_t size;
    gk_text *answer, *why;
    gk_text *scratch; /* empty between uses */
    gk_record *record;
    gk_reader *reader; /* on the input; it is kept for the next call */
    size_t node;       /* from the option "node" */

    /* These are NULL until a command needs them, and are freed when the call ends. */
    gk_tree *tree;
    gk_board *board; /* at `node`; NULL if the record has no position to start from */
    gk_report *report;
    gk_spelling *spelling;
    gk_writer *writer;
    gk_diagram *diagram;
    gk_repair *repair;
    gk_engine *engine;
};

/* ---- request.c ---- */

/* Gives NULL, 0 or false for an option that is absent. */
const char *request_string(const struct request *request, const char *name);
size_t request_number(const struct request *request, const char *name);
bool request_flag(const struct request *request, const char *name);

/* An option of one of the library's handles. JavaScript sends lists of [name, value]. */
struct setting {
    const char *name, *value;
    size_t next; /* the index of the setting after it */
};

/* Goes on to the next setting of a list, from a zeroed one to the first. Gives false at the end. */
bool request_setting(const struct request *request, const char *list, struct setting *setting);
/* Appends a cause to `why`, and gives the status back. */
gk_status request_fail(const struct request *request, gk_status status, const char *cause);
/* Writes the scratch text into the answer as a string, and empties it. */
void request_put_scratch(const struct request *request, const char *key);
void text_append_string(gk_text *text, const char *string);
const char *side_in_json(gk_side side); /* NULL for GK_NOBODY */

/* ---- request_input.c ---- */

/* Each of these does what the one before it does, and more. The first opens the reader. */
gk_status request_reader(struct request *request);
/* Reads the record that the option "record" names, and makes its tree and its board. */
gk_status request_game(struct request *request);
/* A record with no board is a failure. */
gk_status request_board(struct request *request);
/* A record with an error is a failure. */
gk_status request_valid_game(struct request *request);

/* Makes the spelling, if the option "spelling" names one. */
gk_status request_spelling(struct request *request);
/* Makes the writer for a format, or for gkr if that is NULL, and then sets the option "writer". */
gk_status request_writer(struct request *request, const char *format);

/* The item of the record at which a node's position holds, or GK_START. */
size_t item_of_node(const gk_tree *tree, size_t node);
/* The last node of the main line. */
size_t main_line_end(const gk_tree *tree);
/* Fails with the message of the record's first error, if it has one. */
gk_status require_no_error(const struct request *request, const gk_record *record);
/* Appends a record to the scratch text as gkr. One that was read as gkr keeps its header as it was
 * typed. */
gk_status write_as_gkr(struct request *request, gk_record *record);

/* ---- The commands ---- */

typedef gk_status request_step(struct request *request);

/* The table in request.c says what is opened for each of them. */
request_step answer_check, answer_convert, answer_formats, answer_split, answer_outline,
    answer_position, answer_edit, answer_draw, answer_repair, answer_rank, answer_review;

/* Writes a move that is legal on the board, as an object with its name and its steps. */
gk_status put_legal_move(const struct request *request, gk_board *board, gk_move move);

/* ---- Between the module and JavaScript ---- */

/* Runs a command. `options` is a JSON object. The answer is the command's value or
 * {"error": "..."}, and lasts until the next call. NULL means that memory ran out. */
const char *gounki_call(const char *command, const char *options, const char *input, size_t size);
/* JavaScript provides this function, and receives a JSON value from a command that takes long. */
void gounki_progress(const char *json);

#endif
