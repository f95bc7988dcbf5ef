/* The values of SGF properties, read and written. */
#include "base/chars.h"
#include "formats/format.h"

bool sgf_next_value(const struct sgf_tree *tree, const struct sgf_property *property,
                    struct span *value)
{
    if (!value->at) {
        *value = sgf_first_value(property);
        return true;
    }
    if (value->at + value->size + 1 >= property->end)
        return false;
    const char *const open = skip_blanks(tree->text + value->at + value->size + 1);
    const char *const close = sgf_value_end(open + 1, tree->text + tree->size);
    *value = (struct span){(uint32_t)(open + 1 - tree->text), (uint32_t)(close - open - 1)};
    return true;
}

const char *sgf_text(struct reading *reading, struct span value)
{
    const char *at = reading->tree.text + value.at, *const end = at + value.size;
    gk_text *out = reading_scratch(reading);
    for (const char *slash;
         (slash = memchr(at, '\\', (size_t)(end - at))) != NULL && slash + 1 < end;
         at = slash + 2) {
        text_add(out, at, (size_t)(slash - at));
        text_add(out, slash + 1, slash[1] != '\n');
    }
    text_add(out, at, (size_t)(end - at));
    return text_string(out);
}

void sgf_put_name(const struct sgf_tree *tree, const struct sgf_property *property, gk_text *out)
{
    const char *const name = tree->text + property->at, *const end = trim_end(
                                                            name, tree->text + property->values);
    bool has_upper = false;
    for (const char *at = name; at < end; at++)
        has_upper |= is_upper(*at);
    for (const char *at = name; at < end; at++)
        if (!has_upper || is_upper(*at) ||
            (!is_letter(*at) && out->size && is_alnum(out->data[out->size - 1])))
            text_char(out, to_upper(*at));
}

const struct sgf_property *sgf_find(const struct sgf_tree *tree, uint32_t node, uint32_t id)
{
    for (uint32_t i = tree->nodes[node].first_property; i < tree->nodes[node].property_end; i++)
        if (tree->properties[i].id == id)
            return &tree->properties[i];
    return NULL;
}

void sgf_put_simple_text(gk_text *out, const char *text)
{
    const char *const start = skip_blanks(text);
    const size_t first = out->size;
    text_add(out, start, (size_t)(trim_end(start, start + strlen(start)) - start));
    for (size_t i = first; i < out->size; i++)
        if ((unsigned char)(out->data[i] - '\t') <= '\r' - '\t')
            out->data[i] = ' ';
}

void sgf_put_text(gk_text *out, const char *text, size_t size)
{
    for (const char *at = text; at < text + size; at++) {
        /* An escaped parenthesis cannot be taken for the start of the next game, nor an escaped
         * bracket for that of a character set. */
        if (*at == ']' || *at == '\\' || (*at == '(' && *skip_blanks(at + 1) == ';') ||
            (at - text > 1 && starts_with(at - 2, "CA[")))
            text_char(out, '\\');
        at += at[0] == '\r' && at + 1 < text + size && at[1] == '\n';
        text_char(out, (char)(*at == '\r' ? '\n' : *at));
    }
}

void sgf_put_property(gk_text *out, const char *name, const char *text)
{
    text_format(out, "%s[", name);
    sgf_put_text(out, text, strlen(text));
    text_char(out, ']');
}

void sgf_refuse_game(struct reading *reading, const struct sgf_property *game, const char *wanted)
{
    /* The numbers that the SGF specification gives, and Boardspace uses for some of its games. */
    static const char *const names[] = {[1] = "Go",
                                        [2] = "Othello",
                                        [3] = "chess",
                                        [4] = "Gomoku or Renju",
                                        [5] = "Nine Men's Morris",
                                        [6] = "backgammon",
                                        [7] = "Chinese chess",
                                        [8] = "shogi",
                                        [9] = "Lines of Action",
                                        [11] = "Hex",
                                        [18] = "Amazons",
                                        [21] = "Twixt",
                                        [22] = "Zertz",
                                        [23] = "Plateau",
                                        [24] = "Yinsh",
                                        [25] = "Punct",
                                        [26] = "Gobblet",
                                        [27] = "Hive"};
    const char *const value = sgf_text(reading, sgf_first_value(game));
    uint32_t number = 0;
    const bool numbered = parse_number(value, &number);
    const char *const name = number < COUNT_OF(names) && names[number] ? names[number] : value;
    draft_bad_header(&reading->draft, CODE_OTHER_GAME, sgf_span(game),
                     "this is a record of %s%.*s, not of %s",
                     numbered && name == value ? "game number " : "", QUOTED_STRING(name), wanted);
}
