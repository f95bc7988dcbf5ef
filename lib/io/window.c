/* The stretch of an input that is in memory. */
#include "io/window.h"

#include "base/chars.h"

enum { FIRST_BLOCK = 8 << 10, BLOCK = 128 << 10, LONGEST_HELD = 1 << 20 };

void window_reset(struct window *window)
{
    source_close(&window->source);
    gk_text_clear(&window->text);
    gk_text_clear(&window->held);
    *window = (struct window){.text = window->text, .held = window->held, .line = 1};
}

/* Decodes the text from `start` on. An encoding is guessed for a whole line, so the end of one that
 * is not all there yet is held back, from its first byte beyond ASCII. */
static void guess_from(struct window *window, size_t start)
{
    gk_text *text = &window->text, *held = &window->held;
    const size_t plain =
        held->size ? start : start + ascii_span(text->data + start, text->size - start);
    if (plain == text->size && !held->size)
        return;
    text_add(held, text->data + plain, text->size - plain);
    text_cut(text, plain);
    size_t size = held->size;
    if (!window->source.ended && size) {
        const char *const last = memrchr(held->data, '\n', size);
        size = last                  ? (size_t)(last + 1 - held->data)
               : size > LONGEST_HELD ? utf8_clip(held->data, size, size - 4)
                                     : 0;
    }
    const bool at_line_start =
        text->size > window->at ? text->data[text->size - 1] == '\n' : !window->column;
    if (size) {
        window->source.flags |= charset_guess(held->data, size, at_line_start, text);
        const size_t ascii = ascii_span(held->data + size, held->size - size);
        text_add(text, held->data + size, ascii);
        size += ascii;
        memmove(held->data, held->data + size, held->size - size);
        text_cut(held, held->size - size);
    }
    text->failed |= held->failed;
}

bool window_fill(struct window *window, size_t wanted)
{
    gk_text *text = &window->text;
    if (!window->final && window_size(window) < wanted && window->at) {
        memmove(text->data, window_start(window), window_size(window));
        text_cut(text, window_size(window));
        window->at = 0;
    }
    while (!window->final && window_size(window) < wanted && !text->failed) {
        const size_t start = text->size, missing = wanted - window_size(window);
        const size_t block = text->capacity / 2 < FIRST_BLOCK ? FIRST_BLOCK : BLOCK;
        if (!window->source.ended)
            source_read(&window->source, text, missing > block && block == BLOCK ? missing : block);
        if (window->guessing && !text->failed)
            guess_from(window, start);
        window->final = window->source.ended;
    }
    return text_seal(text) && window->source.status != GK_ERROR_MEMORY;
}

bool window_start_guessing(struct window *window)
{
    window->guessing = true;
    guess_from(window, window->at);
    return text_seal(&window->text);
}

void window_consume(struct window *window, size_t size)
{
    const char *const start = window_start(window), *line = start;
    const size_t lines = count_lines(start, size);
    if (lines) {
        line = (const char *)memrchr(start, '\n', size) + 1;
        window->line += lines;
        window->column = 0;
    }
    window->column += utf8_length(line, (size_t)(start + size - line));
    window->at += size;
}

void window_release(struct window *window)
{
    source_close(&window->source);
    text_release(&window->text);
    text_release(&window->held);
}
