/* From bytes as people save them to UTF-8. Other sets go through iconv, and then every line through
 * add_lines(), which deals with all that is still not UTF-8. */
#include "base/decoder.h"

#include "base/array.h"
#include "base/chars.h"

#include <stdlib.h>

enum { NARROW_START = 16, LONGEST_LINE = 1 << 20, LONGEST_STRETCH = 17 << 20 };

/* What is known of some text. */
enum claim { CLAIM_NONE, CLAIM_WESTERN, CLAIM_UTF8, CLAIM_OTHER };

static bool opens_with(const char *at, size_t size, const char *mark, size_t mark_size)
{
    return size >= mark_size && !memcmp(at, mark, mark_size);
}

/* ---- The set of a whole input ---- */

/* Whether it opens with UTF-8 text, whatever has been joined on after that. */
static bool starts_narrow(const char *data, size_t most)
{
    size_t size = 0;
    for (; size < most && !starts_with(data + size, "\xFF\xFE") &&
           !starts_with(data + size, "\xFE\xFF");
         size++)
        if ((unsigned char)data[size] < ' ' && !is_one_of(data[size], "\t\n\r"))
            return false;
    return size > 0 && utf8_valid(data, size);
}

/* By its byte order mark, or by the zeros that ASCII has in UTF-16. */
static const char *wide_encoding(const char *data, size_t size)
{
    if (opens_with(data, size, "\xFF\xFE", 2))
        return opens_with(data, size, "\xFF\xFE\0\0", 4) ? "UTF-32LE" : "UTF-16LE";
    if (opens_with(data, size, "\xFE\xFF", 2) || opens_with(data, size, "\0\0\xFE\xFF", 4))
        return *data ? "UTF-16BE" : "UTF-32BE";
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i + 1 < size; i += 2)
        if (!data[i] != !data[i + 1])
            zeros[!data[i + 1]]++;
    if (size < 4 || starts_narrow(data, utf8_clip(data, size, NARROW_START)) ||
        (zeros[0] > zeros[1] ? zeros[0] : zeros[1]) * 4 <= size)
        return NULL;
    return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

static enum claim claim_of(const char *name)
{
    static const char *const plain[] = {"", "ASCII", "US-ASCII", NULL};
    static const char *const western[] = {"ISO-8859-1", "ISO8859-1",    "ISO8859_1",
                                          "latin1",     "Windows-1252", NULL};
    return same(name, "UTF-8") || same(charset_real_name(name), "UTF-8") ? CLAIM_UTF8
           : find_word(plain, name, strlen(name)) >= 0                   ? CLAIM_NONE
           : find_word(western, name, strlen(name)) >= 0                 ? CLAIM_WESTERN
                                                                         : CLAIM_OTHER;
}

gk_status decoder_open(struct decoder *decoder, const char *encoding, const gk_text *start)
{
    decoder->encoding = encoding ? encoding : wide_encoding(text_string(start), start->size);
    if (!decoder->encoding || claim_of(decoder->encoding) == CLAIM_UTF8)
        return GK_OK;
    decoder->flags |= GK_INPUT_RECODED;
    return charset_open(&decoder->whole, decoder->encoding);
}

static void drop_front(gk_text *text, size_t size)
{
    if (size) {
        memmove(text->data, text->data + size, text->size - size);
        text_cut(text, text->size - size);
    }
}

static void move_end(gk_text *text, size_t from, gk_text *to)
{
    text_add(to, text_string(text) + from, text->size - from);
    text_cut(text, from);
    text->failed |= !text_seal(to);
}

static void unify_line_ends(struct decoder *decoder, gk_text *text, size_t from)
{
    char *const first = text->data + from, *const end = text->data + text->size;
    char *to = decoder->after_cr ? first : memchr(first, '\r', (size_t)(end - first));
    if (!to)
        return;
    decoder->flags |= GK_INPUT_RECODED;
    for (const char *at = to; at < end; at++) {
        const char c = *at;
        if (c != '\n' || !decoder->after_cr)
            *to++ = (char)(c == '\r' ? '\n' : c);
        decoder->after_cr = c == '\r';
    }
    text_cut(text, (size_t)(to - text->data));
}

/* ---- Lines ---- */

void decoder_remark(struct decoder *decoder, gk_text *text, size_t at, enum remark_kind kind)
{
    if (ARRAY_ROOM(decoder->remarks, decoder->remark_capacity, decoder->remark_count + 1))
        decoder->remarks[decoder->remark_count++] = (struct remark){(uint32_t)at, kind};
    else
        text->failed = true;
    decoder->flags |= GK_INPUT_RECODED | (kind <= REMARK_HIDDEN ? GK_INPUT_GUESSED : 0) |
                      (kind == REMARK_DOUBTFUL || kind == REMARK_HIDDEN ? GK_INPUT_DOUBTFUL : 0);
}

struct looks {
    bool has_wide;    /* a character of UTF-8 with three bytes or more, which is hardly chance */
    bool has_run;     /* four bytes beyond ASCII in a row, which Western words do not have */
    bool has_pairs;   /* a byte that is not UTF-8, before two more or a backslash */
    bool mostly_utf8; /* it is that with some damage, such as a name cut in a character */
};

static struct looks look_at(const char *at, const char *end)
{
    struct looks looks = {0};
    size_t characters = 0, right = 0, wrong = 0, run = 0;
    for (size_t size; at < end; at += size ? size : 1) {
        size = utf8_read(at, (size_t)(end - at), &(uint32_t){0});
        characters += size > 1;
        right += size > 1 ? size : 0;
        wrong += size == 0;
        for (size_t i = 0; i < size + !size; i++)
            looks.has_run |= (run = at[i] & 0x80 && at[i] != '\xA0' ? run + 1 : 0) >= 4;
        looks.has_wide |= size > 2;
        looks.has_pairs |= !size && end - at > 2 && (at[1] == '\\' || at[1] & at[2] & 0x80);
    }
    looks.mostly_utf8 = characters >= 2 && right > wrong;
    return looks;
}

/* The five bytes that Windows-1252 leaves out stand for themselves. */
static void add_western(struct decoder *decoder, const char *byte, gk_text *out)
{
    if (!decoder->western.unit && charset_open(&decoder->western, "CP1252") != GK_OK)
        out->failed = true;
    else
        charset_convert(&decoder->western, byte, 1, true, out);
    if (!out->failed && out->data[out->size - 1] == '\xFF') {
        text_cut(out, out->size - 1);
        utf8_write(out, (unsigned char)*byte);
    }
}

/* How the lines of some text that are not UTF-8 are read, and what is said of them. */
struct mending {
    enum claim claim;
    bool doubtful;
    const char *hidden;
};

static void mend_line(struct decoder *decoder, struct mending how, const char *at, const char *end,
                      gk_text *out)
{
    const struct looks looks = look_at(at, end);
    const bool declared = how.claim == CLAIM_UTF8 || decoder->marked,
               doubtful = how.doubtful || looks.has_run;
    bool remarked = !declared && !doubtful && how.claim == CLAIM_WESTERN;
    decoder->flags |= GK_INPUT_RECODED;
    for (size_t size; at < end; at += size ? size : 1) {
        size = utf8_read(at, (size_t)(end - at), &(uint32_t){0});
        if (!size && !remarked)
            decoder_remark(decoder, out, out->size,
                           declared   ? REMARK_BROKEN
                           : doubtful ? REMARK_DOUBTFUL
                                      : REMARK_GUESSED);
        remarked |= !size;
        if (size > 1 && !declared && !looks.mostly_utf8)
            size = 0;
        if (!size && at == how.hidden)
            decoder_remark(decoder, out, out->size, REMARK_HIDDEN);
        if (size)
            text_add(out, at, size);
        else if (declared)
            utf8_write(out, 0xFFFD);
        else
            add_western(decoder, at, out);
    }
}

static const char *skip_marks(struct decoder *decoder, const char *at, const char *end)
{
    for (; opens_with(at, (size_t)(end - at), "\xEF\xBB\xBF", 3); at += 3)
        decoder->flags |= GK_INPUT_RECODED;
    return at;
}

/* Since files get joined, a mark may start any line, and speaks only for the record that it opens.
 */
static void add_lines(struct decoder *decoder, struct mending how, const char *data, size_t size,
                      gk_text *out)
{
    for (const char *at = data, *const end = data + size, *stop; at < end; at = stop) {
        const size_t plain = decoder->marked ? 0 : ascii_span(at, (size_t)(end - at));
        text_add(out, at, plain);
        at += plain;
        stop = next_line(at, end);
        if (at == data ? !decoder->in_line : at[-1] == '\n') {
            const char *const line = at;
            at = skip_marks(decoder, line, stop);
            decoder->marked = decoder->record_starts && !decoder->find_stretch &&
                              (at > line || (decoder->marked && !decoder->record_starts(data, at)));
        }
        if (utf8_valid(at, (size_t)(stop - at)))
            text_add(out, at, (size_t)(stop - at));
        else
            mend_line(decoder, how, at, stop, out);
    }
}

/* Gives how much of what is held it took: a line is judged whole, unless it is very long. */
static size_t take_lines(struct decoder *decoder, bool final, gk_text *out)
{
    const char *const data = decoder->held.data;
    size_t size = decoder->held.size;
    const char *const last = final ? NULL : memrchr(data, '\n', size);
    if (!final)
        size = last                  ? (size_t)(last + 1 - data)
               : size > LONGEST_LINE ? utf8_clip(data, size, size - 4)
                                     : 0;
    add_lines(decoder, (struct mending){.claim = decoder->encoding ? CLAIM_UTF8 : CLAIM_NONE}, data,
              size, out);
    return size;
}

/* ---- Records that name their own set ---- */

gk_status decoder_knows(const char *name)
{
    struct charset charset = {0};
    const gk_status status =
        claim_of(name) == CLAIM_OTHER ? charset_open_narrow(&charset, name) : GK_OK;
    charset_close(&charset);
    return status;
}

/* Gives the end of the stretch at `start`, or NULL if more must come first. */
static const char *take_stretch(struct decoder *decoder, const char *start, const char *end,
                                bool final, gk_text *out)
{
    const char *const at = skip_marks(decoder, start, end);
    struct stretch stretch = decoder->find_stretch(at, end, NULL);
    if (!stretch.end && !final)
        return NULL;
    size_t size = (size_t)((stretch.end ? stretch.end : end) - at);
    struct mending how = {at > start ? CLAIM_UTF8 : claim_of(stretch.charset),
                          .hidden = stretch.hidden};
    const bool is_utf8 = utf8_valid(at, size);
    struct charset declared = {0};
    if (!is_utf8 || (how.claim == CLAIM_OTHER && ascii_span(at, size) < size)) {
        const struct looks looks = look_at(at, at + size);
        how.doubtful = looks.has_wide || looks.has_pairs;
        if (how.claim == CLAIM_OTHER)
            out->failed |= charset_open_narrow(&declared, stretch.charset) == GK_ERROR_MEMORY;
        /* Editors save as UTF-8, and leave the name as it was. */
        if (declared.unit && is_utf8 && looks.has_wide) {
            decoder_remark(decoder, out, out->size, REMARK_STALE);
            charset_close(&declared);
        }
    }
    decoder->in_line = false;
    if (!declared.unit) {
        add_lines(decoder, how, at, size, out);
        return at + size;
    }
    stretch = decoder->find_stretch(at, end, charset_real_name(stretch.charset));
    const char *const stop = stretch.end ? stretch.end : final ? end : NULL;
    gk_text *converted = &decoder->converted;
    gk_text_clear(converted);
    charset_convert(&declared, at, stop ? (size_t)(stop - at) : 0, true, converted);
    charset_close(&declared);
    out->failed |= converted->failed;
    decoder->flags |= GK_INPUT_RECODED;
    add_lines(decoder, (struct mending){.claim = CLAIM_UTF8}, text_string(converted),
              converted->size, out);
    return stop;
}

/* Takes the records that are all ASCII, as far as the start of a line shows where one ends. */
static const char *take_ascii(const struct decoder *decoder, const char *at, const char *end,
                              gk_text *out)
{
    const char *line = end;
    while (decoder->record_starts && (line = memrchr(at, '\n', (size_t)(line - at))) != NULL)
        if (decoder->record_starts(at, line + 1)) {
            text_add(out, at, (size_t)(line + 1 - at));
            return line + 1;
        }
    return at;
}

/* Gives how much of what is held it took. A large stretch is searched only as often as it doubles.
 */
static size_t take_stretches(struct decoder *decoder, bool final, gk_text *out)
{
    const size_t size = decoder->held.size;
    const char *at = decoder->held.data, *const end = at + size;
    if (!final && size > LONGEST_LINE && size < LONGEST_STRETCH && size < 2 * decoder->searched)
        return 0;
    for (const char *next, *ascii_end = at; at < end && !out->failed; at = next) {
        if (at >= ascii_end && !decoder->marked) {
            ascii_end = at + ascii_span(at, (size_t)(end - at));
            at = take_ascii(decoder, at, ascii_end, out);
        }
        if (!(next = take_stretch(decoder, at, end, final || end - at >= LONGEST_STRETCH, out)))
            break;
    }
    decoder->searched = (size_t)(end - at);
    decoder->stretch = out->size;
    return size - decoder->searched;
}

/* ---- The stream ---- */

/* ASCII is the same in every set that is left, so it stays where it is until other bytes come. */
static void settle(struct decoder *decoder, gk_text *text, size_t consumed, size_t from, bool final)
{
    gk_text *held = &decoder->held;
    if (!held->size && !decoder->marked) {
        const size_t plain = from + ascii_span(text->data + from, text->size - from);
        decoder->in_line = plain > from ? text->data[plain - 1] != '\n' : decoder->in_line;
        if (plain == text->size)
            return;
        from = !decoder->find_stretch        ? plain
               : decoder->stretch > consumed ? decoder->stretch
                                             : consumed;
    }
    move_end(text, from, held);
    if (text->failed)
        return;
    size_t size = (decoder->find_stretch ? take_stretches : take_lines)(decoder, final, text);
    if (!decoder->marked && ascii_span(held->data + size, held->size - size) == held->size - size) {
        text_add(text, held->data + size, held->size - size);
        size = held->size;
    }
    decoder->in_line = size ? held->data[size - 1] != '\n' : decoder->in_line;
    drop_front(held, size);
}

void decoder_run(struct decoder *decoder, gk_text *text, size_t consumed, size_t from, bool final)
{
    gk_text *bytes = &decoder->unconverted;
    if (decoder->whole.unit) {
        move_end(text, from, bytes);
        drop_front(bytes, charset_convert(&decoder->whole, bytes->data, bytes->size, final, text));
    }
    if (!text_seal(text))
        return;
    unify_line_ends(decoder, text, from);
    if (decoder->started)
        settle(decoder, text, consumed, from, final);
}

void decoder_start(struct decoder *decoder, stretch_finder *find_stretch, line_test *record_starts,
                   gk_text *text, bool final)
{
    decoder->started = true;
    decoder->find_stretch = decoder->encoding ? NULL : find_stretch;
    decoder->record_starts = decoder->encoding ? NULL : record_starts;
    if (text_seal(text))
        settle(decoder, text, 0, 0, final);
}

void decoder_shift(struct decoder *decoder, size_t size)
{
    size_t kept = 0;
    for (size_t i = 0; i < decoder->remark_count; i++)
        if (decoder->remarks[i].at >= size) {
            decoder->remarks[kept] = decoder->remarks[i];
            decoder->remarks[kept++].at -= (uint32_t)size;
        }
    decoder->remark_count = kept;
    decoder->stretch -= size < decoder->stretch ? size : decoder->stretch;
}

void decoder_close(struct decoder *decoder)
{
    charset_close(&decoder->whole);
    charset_close(&decoder->western);
    text_release(&decoder->unconverted);
    text_release(&decoder->held);
    text_release(&decoder->converted);
    free(decoder->remarks);
    *decoder = (struct decoder){0};
}

void decode_text(const char *data, size_t size, gk_text *out)
{
    struct decoder decoder = {0};
    add_lines(&decoder, (struct mending){.claim = CLAIM_NONE}, data, size, out);
    decoder_close(&decoder);
}
