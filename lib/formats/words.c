/* The words that people use on score sheets and in mail. */
#include "formats/words.h"

#include "base/chars.h"
#include "base/settings.h"

#include <stdlib.h>
#include <utf8proc.h>

static const char builtin_text[] = {
#include "words.inc"
};

static void load_list(struct words *words, struct settings_file *file, yaml_node_t *list,
                      struct word word)
{
    yaml_node_t *node;
    for (size_t i = 0; settings_element(file, list, i, &node); i++) {
        const char *const text = settings_text(file, node);
        word.text = arena_copy(&words->strings, text, strlen(text));
        if (word.text && ARRAY_ROOM(words->list, words->capacity, words->count + 1))
            words->list[words->count++] = word;
        else
            file->status = GK_ERROR_MEMORY;
    }
}

static void load(struct words *words)
{
    static const char *const kinds[] = {"exit",   "pass", "resigns", "draw", "white",  "black",
                                        "number", "ply",  "move",    "side", "glyphs", "comment",
                                        "record", "mail", "keys",    NULL};
    struct settings_file file;
    yaml_node_t *root =
                    settings_parse(&file, "words.yaml", builtin_text, sizeof builtin_text, NULL),
                *name, *lists, *list;
    for (size_t i = 0; settings_pair(&file, root, i, &name, &lists); i++) {
        const char *text = settings_text(&file, name);
        const enum word_kind kind = (enum word_kind)find_word(kinds, text, strlen(text));
        if (kind != WORD_KEY)
            load_list(words, &file, lists, (struct word){.kind = kind});
        for (size_t j = 0; kind == WORD_KEY && settings_pair(&file, lists, j, &name, &list); j++) {
            text = settings_text(&file, name);
            load_list(words, &file, list,
                      (struct word){.kind = kind, .key = key_find(text, strlen(text))});
        }
    }
    settings_release(&file);
    words->loaded = true;
    words->failed = file.status != GK_OK;
}

/* Reads a character without its case and accents. A lone accent is passed over. */
static int32_t next_letter(const char **at)
{
    for (;;) {
        uint32_t character;
        int32_t parts[8];
        const size_t size = **at & 0x80 ? utf8_read(*at, strnlen(*at, 4), &character) : 0;
        if (!size)
            return **at ? (unsigned char)to_lower(*(*at)++) : 0;
        *at += size;
        if (utf8proc_decompose_char((int32_t)character, parts, COUNT_OF(parts),
                                    UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK,
                                    NULL) > 0)
            return parts[0];
    }
}

static const char *match_word(const char *word, const char *at)
{
    while (*word)
        if (next_letter(&word) != next_letter(&at))
            return NULL;
    const int32_t next = next_letter(&(const char *){at});
    return next < 0x80 && is_alnum((char)next) ? NULL : at;
}

const char *words_match(struct words *words, enum word_kind kind, const char *at)
{
    const char *longest = NULL, *end;
    if (!words->loaded)
        load(words);
    for (size_t i = 0; i < words->count; i++)
        if (words->list[i].kind == kind && (end = match_word(words->list[i].text, at)) != NULL &&
            (!longest || end > longest))
            longest = end;
    return longest;
}

const char *words_side(struct words *words, const char *at, gk_side *side)
{
    const char *const white = words_match(words, WORD_WHITE, at), *const black = words_match(
                                                                      words, WORD_BLACK, at);
    *side = white ? GK_WHITE : black ? GK_BLACK : GK_NOBODY;
    return white ? white : black;
}

enum key words_key(struct words *words, const char *at, const char *end)
{
    const enum key known = key_find(at, (size_t)(end - at));
    gk_side side;
    if (known != KEY_OTHER)
        return known;
    if (words_side(words, at, &side) == end)
        return side == GK_WHITE ? KEY_WHITE : KEY_BLACK;
    for (size_t i = 0; i < words->count; i++)
        if (words->list[i].kind == WORD_KEY && match_word(words->list[i].text, at) == end)
            return words->list[i].key;
    return KEY_OTHER;
}

void words_release(struct words *words)
{
    arena_release(&words->strings);
    free(words->list);
}
