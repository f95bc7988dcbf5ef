/* Writes the lines of JSON with which tools answer for a record or a position. */
#include "common/answers.h"

#include <gounki/json.h>

const gk_diagnostic *first_error(const gk_record *record)
{
    const gk_diagnostic *found;
    for (size_t i = 0; (found = gk_record_diagnostic(record, i)) != NULL; i++)
        if (found->severity == GK_ERROR)
            break;
    return found;
}

void answer_begin(gk_text *out, const char *file, uint64_t record)
{
    gk_json_open(out, NULL, '{');
    gk_json_string(out, "file", file);
    gk_json_ordinal(out, "record", record);
}

void answer_begin_position(gk_text *out, const char *file, uint64_t record, size_t ply,
                           const gk_board *board)
{
    gk_text *position = cli_need(gk_text_new());
    gk_board_position(board, position);
    answer_begin(out, file, record);
    gk_json_count(out, "ply", ply);
    gk_json_text(out, "position", position);
    gk_text_free(position);
}

void answer_add_moves(gk_text *out, const char *key, const gk_board *board,
                      const gk_spelling *spelling, const gk_move *moves, size_t count)
{
    gk_text *word = cli_need(gk_text_new());
    gk_json_open(out, key, '[');
    for (size_t i = 0; i < count; i++) {
        gk_text_clear(word);
        gk_board_spell(board, moves[i], spelling, word);
        gk_json_text(out, NULL, word);
    }
    gk_json_close(out, ']');
    gk_text_free(word);
}

void answer_end(gk_text *out, const gk_record *record, const char *cause)
{
    const gk_diagnostic *const error = record ? first_error(record) : NULL;
    if (error || cause)
        gk_json_string(out, "error", error ? error->message : cause);
    if (error)
        gk_json_string(out, "code", error->code);
    gk_json_end_line(out);
    cli_need_status(gk_text_status(out));
}

void answer_none(const struct cli *cli, bool is_json, const gk_record *record, const char *cause)
{
    if (is_json) {
        answer_begin(cli->text, gk_record_file(record), gk_record_number(record));
        answer_end(cli->text, record, cause);
    } else if (cli_has(cli, "line-buffered")) {
        cli_put(cli->text, "\n");
    }
}

void answer_missing_ply(const struct cli *cli, bool is_json, const gk_record *record,
                        const char *name)
{
    gk_record_find_item(record, name, &(size_t){0}, cli->why);
    answer_none(cli, is_json, record, gk_text_data(cli->why));
    gk_text_clear(cli->why);
}
