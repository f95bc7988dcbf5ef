/* Offers the kinds of block that an article can have, and the options of each. */
#include "buffer/completion.h"

struct option_search {
    size_t offset;
    enum option_set set; /* of the YAML that holds the offset, or 0 */
};

static void find_block(void *self, const struct excerpt *yaml, enum option_set set)
{
    struct option_search *search = self;
    for (size_t i = 0; i < yaml->text.size; i++)
        if (yaml->places[i] == search->offset && yaml->text.data[i] == '?')
            search->set = set;
}

static void add_value(struct completer *completer, const char *value, const char *detail)
{
    if (completer_agrees(completer, value))
        completer_add(completer, (gk_completion){GK_COMPLETE_VALUE, value, value, detail}, "");
}

/* The description of an option that the drawing tools have too, or NULL. */
static const gk_option *find_option(const char *name, size_t size, enum option_set set)
{
    const gk_option *option;
    for (size_t i = 0; (option = gk_drawing_option(i)) != NULL; i++)
        if (option->scope & set && same_slice(name, size, option->name))
            break;
    return option;
}

static void add_names(struct completer *completer, enum option_set set)
{
    const bool has_colon = completer->buffer->plain[range_end(completer->word)] == ':';
    const char *name;
    for (size_t i = 0; (name = options_next_name(&i, set)) != NULL;) {
        const gk_option *option = find_option(name, strlen(name), set);
        if (completer_agrees(completer, name))
            completer_add(
                completer,
                (gk_completion){GK_COMPLETE_KEY, name, name, option ? option->help : NULL},
                has_colon ? "" : ": ");
    }
}

/* Offers the values of the option whose name ends at `colon`: a game, or yes and no for a switch.
 */
static void add_values(struct completer *completer, const char *colon, enum option_set set)
{
    const char *name = colon, *game;
    while (name > completer->buffer->plain && is_key_character(name[-1]))
        name--;
    const size_t size = (size_t)(colon - name);
    const gk_option *option = find_option(name, size, set);
    if (option && !option->value) {
        add_value(completer, "yes", NULL);
        add_value(completer, "no", NULL);
    }
    for (size_t i = 0; same_slice(name, size, "game") && (game = gk_game_name(i)) != NULL; i++)
        add_value(completer, game, NULL);
}

static void add_kinds_of_block(struct completer *completer)
{
    add_value(completer, "gounki", "a record, set as a game");
    add_value(completer, "gounki-diagram", "a figure");
    add_value(completer, "gounki-book", "the games of a file");
    add_value(completer, "gounki-stats", "a table of the games of a file");
}

/* Whether an option's name can start at `word`, in a line that starts at `line`. */
static bool is_place_for_name(const char *line, const char *word)
{
    const char *const before = trim_end(line, word);
    if (line + strspn(line, " \t>-#|") >= word)
        return true;
    return is_one_of(before[-1], "{,") && memchr(line, '{', (size_t)(before - line));
}

bool complete_option(struct completer *completer)
{
    gk_buffer *buffer = completer->buffer;
    const char *const text = buffer->plain, *start = text + completer->cursor, *end = start;
    if (!buffer_is_markdown(buffer))
        return false;
    while (start > text && is_key_character(start[-1]))
        start--;
    while (is_key_character(*end))
        end++;
    const char *const line = find_line_start(text, start), *const before = trim_end(line, start);
    completer->word = (gk_range){(size_t)(start - text), (size_t)(end - start)};
    if (start - line >= 3 && starts_with(start - 3, "```") && start < text + completer->cursor) {
        add_kinds_of_block(completer);
        return true;
    }
    const bool is_name = is_place_for_name(line, start);
    if (!is_name && (before[-1] != ':' || before == start))
        return false;
    /* A blank line has no place in a block's text, so a mark is put in, and looked for. */
    struct option_search search = {.offset = completer->word.offset};
    const gk_edit mark = {search.offset, 0, .text = "?"};
    const bool is_ours = buffer_read_edited(buffer, completer->passage, &mark, 1,
                                            &(struct text_visitor){&search, .options = find_block});
    if (search.set && is_ours && is_name)
        add_names(completer, search.set);
    else if (search.set && is_ours)
        add_values(completer, before - 1, search.set);
    return search.set != 0;
}
