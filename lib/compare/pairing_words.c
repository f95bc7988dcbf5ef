/* Normalises the players' names and the round of a header, for comparing. */
#include "compare/pairing_words.h"

#include "base/chars.h"
#include "compare/collation.h"
#include "header/bye.h"

#include <stdlib.h>
#include <utf8proc.h>

const char *player_name(const gk_record *record, gk_side side)
{
    const char *const name = record_value(record, side == GK_WHITE ? KEY_WHITE : KEY_BLACK);
    return value_is_given(name) && !name_is_bye(name) ? name : NULL;
}

/* Appends the words from `at` up to `end`. Each comes after one space, unless it is at `start`. */
static void put_words(gk_text *out, size_t start, const char *at, const char *end)
{
    if (!text_reserve(out, (size_t)(end - at) + 1))
        return;
    char *const first = out->data + start, *to = out->data + out->size;
    for (; at < end; at++) {
        if ((unsigned char)*at > ' ' && to > first)
            *to++ = ' ';
        while (at < end && (unsigned char)*at > ' ')
            *to++ = *at++;
    }
    text_commit(out, (size_t)(to - out->data) - out->size);
}

void player_put_key(gk_text *out, const char *name)
{
    enum { FORM = UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE | UTF8PROC_LUMP };
    const size_t size = strlen(name), start = out->size;
    utf8proc_uint8_t *normal = NULL;
    if (ascii_span(name, size) < size)
        out->failed |= utf8proc_map((const utf8proc_uint8_t *)name, (utf8proc_ssize_t)size, &normal,
                                    (utf8proc_option_t)FORM) == UTF8PROC_ERROR_NOMEM;
    const char *const text = normal ? (const char *)normal : name, *const comma = strchr(text, ',');
    const char *const end = normal ? strchr(text, '\0') : name + size;
    const bool is_surname_first = comma && !strchr(comma + 1, ',');
    if (is_surname_first)
        put_words(out, start, comma + 1, end);
    put_words(out, start, text, is_surname_first ? comma : end);
    free(normal);
}

void player_put_likeness(gk_text *out, const char *name)
{
    enum { MOST_WORDS = 8 }; /* any further words count as part of the last */
    char *const copy = strdup(name), *rest = copy;
    gk_text folded = {.failed = !copy}; /* the words, each with a NUL */
    size_t starts[MOST_WORDS], count = 0;
    for (; rest && count < MOST_WORDS; count++) {
        const size_t start = folded.size;
        collation_fold(&folded, count + 1 < MOST_WORDS ? strsep(&rest, " ,") : rest);
        text_char(&folded, '\0');
        size_t place = count;
        for (; place && !folded.failed &&
               strcmp(folded.data + starts[place - 1], folded.data + start) > 0;
             place--)
            starts[place] = starts[place - 1];
        starts[place] = start;
        rest = rest ? rest + strspn(rest, " ,") : NULL;
    }
    for (size_t i = 0; i < count && !folded.failed; i++)
        text_put(out, folded.data + starts[i]);
    out->failed |= text_release(&folded);
    free(copy);
}

/* Gives the start of the number at `at` without its leading zeros. */
static const char *skip_zeros(const char *at)
{
    while (at[0] == '0' && is_digit(at[1]))
        at++;
    return at;
}

static const char *const round_words[] = {"round", "ronde", "runde", "rd", "r", NULL};

/* Whether the text after a number only makes it an ordinal, as in "1st" or "2e ronde". */
static bool is_ordinal_ending(const char *at, const char *end)
{
    static const char *const endings[] = {"st", "nd",  "rd",  "th", "e",
                                          "re", "ère", "ème", ".",  NULL};
    const char *const space = at + strcspn(at, " "), *const word = skip_spaces(space);
    return find_word(endings, at, (size_t)(space - at)) >= 0 &&
           (word >= end || find_word(round_words, word, (size_t)(end - word)) >= 0);
}

/* Whether the text after a round's number tells the number of rounds or the board, as in
 * "2 of 5" or "2 (board 3)". */
static bool is_remark(const char *at)
{
    static const char *const words[] = {"of", "sur", "von", "board", "table", "brett", NULL};
    at += strspn(at, " (,-");
    size_t letters = 0;
    while (is_letter(at[letters]))
        letters++;
    return find_word(words, at, letters) >= 0 && is_digit(*skip_spaces(at + letters));
}

struct round_name round_name_of(const char *value)
{
    if (!value_is_given(value))
        return (struct round_name){0};
    const char *at = skip_spaces(value);
    size_t letters = 0;
    while (is_letter(at[letters]))
        letters++;
    const bool has_label = letters ? find_word(round_words, at, letters) >= 0 : *at == '#';
    const char *const number = has_label ? at + letters + strspn(at + letters, ". #") : at;
    at = skip_zeros(is_digit(*number) ? number : at);
    const char *const end = trim_end(at, strchr(at, '\0'));
    const char *const dot = scan_number(at, &(uint32_t){0});
    /* A plain "3" or "3.12" is by far the commonest, and needs no search for words. */
    const bool has_words = dot < end && !(*dot == '.' && is_digit(dot[1]));
    if (dot > at && has_words && (is_ordinal_ending(dot, end) || is_remark(dot)))
        return (struct round_name){at, .round_size = (size_t)(dot - at)};
    if (dot == at || *dot != '.')
        return (struct round_name){at, .round_size = (size_t)(end - at)};
    const char *const board = skip_zeros(dot + 1);
    /* A spreadsheet writes round 3 as 3.0. */
    return (struct round_name){at, board, (size_t)(dot - at),
                               *board == '0' ? 0 : (size_t)(end - board)};
}
