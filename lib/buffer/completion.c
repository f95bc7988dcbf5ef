/* What may be typed at an offset of a buffer. */
#include "buffer/completion.h"

#include "formats/format.h"

void completer_add(struct completer *completer, gk_completion completion, const char *suffix)
{
    gk_buffer *buffer = completer->buffer;
    const size_t number = map_add(&completer->labels, completion.label, strlen(completion.label));
    buffer->failed |= number == MAP_NONE;
    if (number != completer->count)
        return;
    text_put(&buffer->scratch, completion.text);
    text_put(&buffer->scratch, suffix);
    completion.text = buffer_take_scratch(buffer);
    completion.label = buffer_keep(buffer, &buffer->answer, completion.label);
    if (completion.detail)
        completion.detail = buffer_keep(buffer, &buffer->answer, completion.detail);
    ANSWER_ADD(buffer, completer->list, completer->count, completion);
}

bool completer_agrees(const struct completer *completer, const char *text)
{
    for (size_t at = completer->word.offset; at < completer->cursor; at++, text++)
        if (!*text || to_lower(*text) != to_lower(completer->buffer->plain[at]))
            return false;
    return true;
}

/* A text that has just been begun has too little in it for its format to be detected, and a list
 * of bare moves only seems to be in the format paris. */
static const struct format *format_to_read(const gk_buffer *buffer)
{
    const struct format *found = buffer->choice.format;
    const struct format *format = found ? found : buffer_named_format(buffer);
    if (buffer_is_markdown(buffer) || (!found && buffer_may_be_other_text(buffer)))
        return NULL;
    const bool can_be_read = format && gk_format_flags(format->name) & GK_FORMAT_READ;
    return can_be_read && format != &paris_format ? format : &gkr_format;
}

gk_status gk_buffer_complete(gk_buffer *buffer, size_t offset, gk_range *word,
                             const gk_completion **list, size_t *count)
{
    *word = (gk_range){offset, 0};
    *list = NULL;
    *count = 0;
    if (!buffer_begin(buffer))
        return buffer_status(buffer);
    struct completer completer = {.buffer = buffer, .cursor = buffer_plain_offset(buffer, offset)};
    const size_t segment = buffer_segment_at(buffer, completer.cursor);
    /* What is typed may join the game above, which also tells the spelling. */
    completer.passage = buffer_passage(buffer, segment - (segment > 0), segment);
    completer.passage.resumes &= buffer->choice.format == &csv_format;
    completer.passage.format = format_to_read(buffer);
    if (!complete_option(&completer) && !complete_header(&completer))
        complete_move(&completer);
    const gk_range outer = buffer_outer_range(buffer, completer.word);
    /* An offset within a line end or a byte order mark is in no word. */
    if (completer.count && ranges_touch(outer, *word)) {
        *word = outer;
        *list = completer.list;
        *count = buffer->failed ? 0 : completer.count;
    }
    map_release(&completer.labels);
    return buffer_status(buffer);
}
