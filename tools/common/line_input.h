/* Reads lines from another program, and waits for them no longer than a deadline. */
#ifndef COMMON_LINE_INPUT_H
#define COMMON_LINE_INPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NO_DEADLINE INT64_MAX

enum { LONGEST_INPUT_LINE = 256 << 10 };

enum line_status {
    LINE_READ,
    LINE_LATE,     /* the deadline has passed */
    LINE_END,      /* the input has ended, or cannot be read */
    LINE_TOO_LONG, /* nothing more can be read after this */
    LINE_WOKEN
};

/* Set the first two fields, and zero the others. */
struct line_input {
    int descriptor;
    int wake; /* a descriptor that ends any wait with LINE_WOKEN once it is readable, or -1 */
    size_t start, next, end; /* `next` is past the line that was peeked at, or 0 */
    bool ended;
    char text[LONGEST_INPUT_LINE + 1];
};

/* Milliseconds on a clock that never goes back. All deadlines are times on this clock. */
int64_t clock_ms(void);
/* Waits until poll() finds `events` on a descriptor. Gives LINE_READ, LINE_LATE or LINE_WOKEN. */
enum line_status wait_until_ready(int descriptor, short events, int wake, int64_t deadline);

/* Gives the next line without its LF or CR LF. The line is valid until the next call. */
enum line_status line_input_next(struct line_input *input, int64_t deadline, char **line);
/* Like line_input_next(), but gives the same line again until line_input_drop() is called. */
enum line_status line_input_peek(struct line_input *input, int64_t deadline, char **line);
void line_input_drop(struct line_input *input);
/* If the first word of a line is `word`, gives the start of the rest of it, and otherwise NULL. */
const char *after_word(const char *line, const char *word);

#endif
