/* Reads the gestures of a Boardspace game, one by one. */
#include "formats/sgf/boardspace.h"

static const char *const verbs[] = {"id",        "ranking",     "time",       "start",  "edit",
                                    "move",      "deploy",      "pickb",      "dropb",  "dstep",
                                    "pass",      "done",        "reset",      "resign", "winontime",
                                    "offerdraw", "declinedraw", "acceptdraw", NULL};

const struct sgf_property *boardspace_next_property(const struct sgf_tree *tree, uint32_t *node,
                                                    uint32_t *index)
{
    while (*index == tree->nodes[*node].property_end) {
        if (!tree->nodes[*node].child)
            return NULL;
        *node = tree->nodes[*node].child;
        *index = tree->nodes[*node].first_property;
    }
    return &tree->properties[(*index)++];
}

static int read_cells(const char *at, struct square *cells)
{
    int count = 0;
    for (; *at && count < MOST_CELLS; count++) {
        const char *const row = skip_blanks(at + 1), *const digits = row + (*row == '-');
        uint32_t number;
        const char *const end = scan_number(digits, &number);
        if (!is_alnum(*at) && *at != '@')
            return -1;
        if (end == digits || number > 99)
            return -1;
        cells[count] =
            (struct square){to_upper(*at) - 'A', (*row == '-' ? -(int)number : (int)number) - 1};
        at = skip_blanks(end);
    }
    return *at ? -1 : count;
}

bool boardspace_next_gesture(struct boardspace *in, struct gesture *gesture)
{
    const struct sgf_property *property;
    do
        property = boardspace_next_property(in->tree, &in->node, &in->index);
    while (property && property->id != SGF_ID('P', '0') && property->id != SGF_ID('P', '1'));
    if (!property)
        return false;
    const char *at = skip_blanks(sgf_text(in->reading, sgf_first_value(property)));
    const char *const word = is_letter(*at) ? at : NULL;
    at = skip_blanks(scan_number(at, &(uint32_t){0}));
    const size_t size = strcspn(at, " \t\n");
    *gesture = (struct gesture){
        property, (property->id == SGF_ID('P', '1')) != in->swapped ? GK_BLACK : GK_WHITE,
        (enum verb)find_word(verbs, at, size), word, .arguments = skip_blanks(at + size)};
    gesture->count = read_cells(gesture->arguments, gesture->cells);
    return true;
}

const char *boardspace_root_text(struct boardspace *in, const char *name, struct span *span)
{
    for (uint32_t i = 0; i < in->tree->nodes[0].property_end; i++) {
        const struct sgf_property *property = &in->tree->properties[i];
        if (same_slice(in->tree->text + property->at, property->values - property->at, name)) {
            *span = sgf_first_value(property);
            return sgf_text(in->reading, *span);
        }
    }
    return NULL;
}
