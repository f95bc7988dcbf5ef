/* The part of an input that is in memory. */
#include "io/window.h"

#include "base/chars.h"

enum { FIRST_BLOCK = 8 << 10, BLOCK = 32 << 10 };

void window_reset(struct window *window)
{
    source_close(&window->source);
    gk_text_clear(&window->text);
    decoder_close(&window->decoder);
    *window = (struct window){.text = window->text, .line = 1};
}

bool window_fill_live(struct window *window, size_t wanted, size_t least, int patience)
{
    window->stalled = false;
    gk_text *text = &window->text;
    if (!window->final && window_size(window) < wanted && window->at) {
        memmove(text->data, window_start(window), window_size(window));
        text_cut(text, window_size(window));
        decoder_shift(&window->decoder, window->at);
        window->at = window->first_fault = 0;
    }
    while (!window->final && window_size(window) < wanted && !text->failed) {
        if (window_size(window) >= least &&
            (window->stalled = source_stalls(&window->source, patience)))
            break;
        gk_text *bytes = decoder_input(&window->decoder);
        if (!window->source.ended) /* a small file needs only a small buffer */
            source_read(&window->source, bytes,
                        window->offset + bytes->size + text->size < FIRST_BLOCK ? FIRST_BLOCK
                                                                                : BLOCK);
        decoder_run(&window->decoder, window->source.ended, text);
        window->final = window->source.ended;
    }
    return text_seal(text) && window->source.status != GK_ERROR_MEMORY;
}

bool window_fill(struct window *window, size_t wanted)
{
    return window_fill_live(window, wanted, wanted, 0);
}

size_t window_fault_count(const struct window *window, size_t size)
{
    size_t end = window->first_fault;
    while (end < window->decoder.fault_count && window->decoder.faults[end].at < window->at + size)
        end++;
    return end - window->first_fault;
}

bool window_copy_part(const struct window *window, size_t size, struct window *part)
{
    window_reset(part);
    text_add(&part->text, window_start(window), size);
    part->decoder.encoding = window->decoder.encoding;
    part->decoder.tolerant = window->decoder.tolerant;
    for (size_t i = 0, count = window_fault_count(window, size); i < count; i++) {
        struct decoding_fault fault = window->decoder.faults[window->first_fault + i];
        fault.at -= (uint32_t)window->at;
        decoder_add_fault(&part->decoder, fault, &part->text);
    }
    part->final = true;
    part->offset = window->offset;
    part->line = window->line;
    part->column = window->column;
    return text_seal(&part->text);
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
    window->first_fault += window_fault_count(window, size);
    window->at += size;
    window->offset += size;
}

void window_release(struct window *window)
{
    source_close(&window->source);
    text_release(&window->text);
    decoder_close(&window->decoder);
}
