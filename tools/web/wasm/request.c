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
    const json_t *value = json_object_get(request->options, name);
    return json_is_true(value);
}

bool request_setting(const struct request *request, const char *list, size_t index,
                     struct setting *setting)
{
    const json_t *pair = json_array_get(json_object_get(request->options, list), index);
    *setting = (struct setting){json_string_value(json_array_get(pair, 0)),
                                json_string_value(json_array_get(pair, 1))};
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

static gk_status run(const char *name, const struct request *request)
{
    static const struct {
        const char *name;
        gk_status (*run)(const struct request *request);
    } commands[] = {
        {"check", answer_check}, {"convert", answer_convert}, {"formats", answer_formats},
        {"split", answer_split}, {"outline", answer_outline}, {"position", answer_position},
        {"edit", answer_edit},   {"draw", answer_draw},       {"repair", answer_repair},
        {"rank", answer_rank},   {"review", answer_review}};
    if (!request->options)
        return request_fail(request, GK_ERROR_ARGUMENT, "an option holds a NUL or is not text");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (!strcmp(name, commands[i].name))
            return commands[i].run(request);
    return request_fail(request, GK_ERROR_ARGUMENT, "there is no such command");
}

const char *gounki_call(const char *command, const char *options, const char *input, size_t size)
{
    static gk_text *answer;
    setlocale(LC_CTYPE, "C.UTF-8"); /* wasi-libc's iconv loses letters in the C locale */
    gk_text_free(answer);
    answer = gk_text_new();
    json_t *parsed = json_loads(options, 0, NULL);
    const struct request request = {parsed, input, size, answer, gk_text_new(), gk_text_new()};
    const gk_status status =
        answer && request.why && request.scratch ? run(command, &request) : GK_ERROR_MEMORY;
    if (status != GK_OK && status != GK_ERROR_MEMORY) {
        gk_text_clear(answer);
        gk_json_open(answer, NULL, '{');
        gk_json_text(answer, "error", request.why);
        gk_json_close(answer, '}');
    }
    json_decref(parsed);
    gk_text_free(request.why);
    gk_text_free(request.scratch);
    if (status == GK_ERROR_MEMORY || gk_text_status(answer) != GK_OK)
        return NULL;
    return gk_text_data(answer);
}
