/* Reads lines from a pipe, with deadlines. */
#include "common/line_input.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

int64_t clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

enum line_status wait_until_ready(int descriptor, short events, int wake, int64_t deadline)
{
    for (;;) {
        struct pollfd watched[] = {{descriptor, events, 0}, {wake, POLLIN, 0}};
        const int64_t left = deadline - clock_ms();
        if (poll(watched, 2, left < 0 ? 0 : left > INT_MAX ? INT_MAX : (int)left) > 0)
            return watched[1].revents ? LINE_WOKEN : LINE_READ;
        if (left <= 0)
            return LINE_LATE;
    }
}

static enum line_status read_more(struct line_input *input, int64_t deadline)
{
    memmove(input->text, input->text + input->start, input->end -= input->start);
    input->start = 0;
    if (input->end == LONGEST_INPUT_LINE)
        return LINE_TOO_LONG;
    const enum line_status status =
        wait_until_ready(input->descriptor, POLLIN, input->wake, deadline);
    if (status != LINE_READ)
        return status;
    const ssize_t got =
        read(input->descriptor, input->text + input->end, LONGEST_INPUT_LINE - input->end);
    input->end += got > 0 ? (size_t)got : 0;
    input->ended = !got || (got < 0 && errno != EINTR && errno != EAGAIN);
    if (input->ended && input->end)
        input->text[input->end++] = '\n';
    return LINE_READ;
}

enum line_status line_input_peek(struct line_input *input, int64_t deadline, char **line)
{
    while (!input->next) {
        char *const start = input->text + input->start;
        char *const end = memchr(start, '\n', input->end - input->start);
        if (end) {
            *(end > start && end[-1] == '\r' ? end - 1 : end) = '\0';
            input->next = (size_t)(end + 1 - input->text);
            break;
        }
        const enum line_status status = input->ended ? LINE_END : read_more(input, deadline);
        if (status != LINE_READ)
            return status;
    }
    *line = input->text + input->start;
    return LINE_READ;
}

void line_input_drop(struct line_input *input)
{
    input->start = input->next;
    input->next = 0;
}

enum line_status line_input_next(struct line_input *input, int64_t deadline, char **line)
{
    const enum line_status status = line_input_peek(input, deadline, line);
    if (status == LINE_READ)
        line_input_drop(input);
    return status;
}

const char *after_word(const char *line, const char *word)
{
    line += strspn(line, " \t");
    const size_t size = strcspn(line, " \t");
    return size == strlen(word) && !strncmp(line, word, size)
               ? line + size + strspn(line + size, " \t")
               : NULL;
}
