/* Takes a call from JavaScript, and hands it to its command. */
#include "request.h"

#include <locale.h>
#include <string.h>

const char *request_string(const struct request *request, const char *name)
{
    return json_string_value(json_object_get(request->options, name));
}

size_t request_number(const struct request *request, const char *name)
{
    const json_int_t number = json_integer_value(json_object_get(request->options, name));
    return number < 0 || number > INT32_MAX ? SIZE_MAX : (size_t)number;
}

bool request_flag(const struct request *request, const char *name)
{
    return json_is_true(json_object_get(request->options, name));
}

bool request_setting(const struct request *request, const char *list, struct setting *setting)
{
    const json_t *pair = json_array_get(json_object_get(request->options, list), setting->next++);
    setting->name = json_string_value(json_array_get(pair, 0));
    setting->value = json_string_value(json_array_get(pair, 1));
    return setting->name && setting->value;
}

gk_status request_fail(const struct request *request, gk_status status, const char *cause)
{
    text_append_string(request->why, cause);
    return status;
}

void request_put_scratch(const struct request *request, const char *key)
{
    gk_json_text(request->answer, key, request->scratch);
    gk_text_clear(request->scratch);
}

void text_append_string(gk_text *text, const char *string)
{
    gk_text_append(text, string, strlen(string));
}

const char *side_in_json(gk_side side)
{
    return side == GK_WHITE ? "white" : side == GK_BLACK ? "black" : NULL;
}

static gk_status run(const char *name, struct request *request)
{
    static const struct {
        const char *name;
        request_step *open, *answer;
    } commands[] = {{"check", request_reader, answer_check},
                    {"convert", request_reader, answer_convert},
                    {"split", request_reader, answer_split},
                    {"outline", request_game, answer_outline},
                    {"repair", request_game, answer_repair},
                    {"position", request_board, answer_position},
                    {"rank", request_board, answer_rank},
                    {"edit", request_valid_game, answer_edit},
                    {"draw", NULL, answer_draw},
                    {"review", request_valid_game, answer_review},
                    {"formats", NULL, answer_formats}};
    if (!request->options)
        return request_fail(request, GK_ERROR_ARGUMENT, "an option holds a NUL or is not text");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (!strcmp(name, commands[i].name)) {
            const gk_status status = commands[i].open ? commands[i].open(request) : GK_OK;
            return status == GK_OK ? commands[i].answer(request) : status;
        }
    return request_fail(request, GK_ERROR_ARGUMENT, "there is no such command");
}

static void request_release(struct request *request)
{
    gk_engine_free(request->engine);
    gk_repair_free(request->repair);
    gk_diagram_free(request->diagram);
    gk_writer_free(request->writer);
    gk_spelling_free(request->spelling);
    gk_report_free(request->report);
    gk_board_free(request->board);
    gk_tree_free(request->tree);
    gk_record_free(request->record);
    gk_text_free(request->scratch);
    gk_text_free(request->why);
    json_decref(request->options);
}

const char *gounki_call(const char *command, const char *options, const char *input, size_t size)
{
    static gk_text *answer;
    setlocale(LC_CTYPE, "C.UTF-8"); /* wasi-libc's iconv loses letters in the C locale */
    gk_text_free(answer);
    answer = gk_text_new();
    struct request request = {json_loads(options, 0, NULL),
                              input,
                              size,
                              answer,
                              .why = gk_text_new(),
                              .scratch = gk_text_new(),
                              .record = gk_record_new()};
    const gk_status status = answer && request.why && request.scratch && request.record
                                 ? run(command, &request)
                                 : GK_ERROR_MEMORY;
    if (status != GK_OK && status != GK_ERROR_MEMORY) {
        gk_text_clear(answer);
        gk_json_format(answer, "{'error': %s}", gk_text_data(request.why));
    }
    request_release(&request);
    if (status == GK_ERROR_MEMORY || gk_text_status(answer) != GK_OK)
        return NULL;
    return gk_text_data(answer);
}
