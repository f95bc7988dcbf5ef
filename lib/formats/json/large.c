/* Large JSON records. */
#include "formats/json/large.h"

#include "base/chars.h"

uint32_t large_find_moves(const struct places *places, const char *text)
{
    const struct place *const at = places->at;
    for (uint32_t key = 1; key + 1 < places->count && at[key + 1].next > key + 1;
         key = at[key + 1].next)
        if (starts_with(text + at[key].span.at, "\"moves\"") && text[at[key + 1].span.at] == '[')
            return key + 1;
    return 0;
}

bool large_fits(const struct places *places, uint32_t moves)
{
    const uint32_t end = moves ? places->at[moves].next : 0;
    if (places->count > PLACE_LIMIT || places->count - (end - moves) > TREE_LIMIT)
        return false;
    for (uint32_t move = moves + 1; move < end; move = places->at[move].next)
        if (places->at[move].next - move > TREE_LIMIT)
            return false;
    return true;
}

json_t *large_load_without(const char *text, struct span whole, struct span moves, size_t flags,
                           json_error_t *error)
{
    const uint32_t before = moves.at + 1 - whole.at, close = moves.at + moves.size - 1;
    gk_text rest = {0};
    text_add(&rest, text + whole.at, before);
    text_add(&rest, text + close, whole.at + whole.size - close);
    json_t *const root = json_loadb(text_string(&rest), rest.failed ? 0 : rest.size, flags, error);
    if (error->position > (int)before)
        error->position += (int)moves.size - 2;
    text_release(&rest);
    return root;
}

bool large_is_gap(const char *at, const char *end, bool comma)
{
    at += strspn(at, " \t\n");
    if (comma && *at++ != ',')
        return false;
    return at + strspn(at, " \t\n") == end;
}
