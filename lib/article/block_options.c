/* The options in an article's front matter and blocks. Their names are checked here, and their
 * values by whoever uses them. */
#include "article/article.h"

#include "base/chars.h"
#include "settings/option.h"
#include "settings/settings.h"

/* The options that only an article has. gk_drawing_option() lists the others. */
static const struct {
    const char *name;
    unsigned sets;
} own_options[] = {{"date", FOR_FRONT},
                   {"lang", FOR_FRONT},
                   {"size", FOR_FRONT},
                   {"komi", FOR_FRONT},
                   {"rules", FOR_FRONT},
                   {"handicap", FOR_FRONT},
                   {"game", FOR_FRONT | FOR_BLOCKS | FOR_RECORD},
                   {"file", FOR_BLOCKS},
                   {"record", FOR_BLOCKS},
                   {"from", FOR_BLOCKS | FOR_RECORD},
                   {"encoding", FOR_BLOCKS},
                   {"id", FOR_DIAGRAM},
                   {"fig-cap", FOR_DIAGRAM},
                   {"start", FOR_DIAGRAM},
                   {"series", FOR_DIAGRAM},
                   {"wide", FOR_DIAGRAM},
                   {"table", FOR_STATS},
                   {"crosstable", FOR_STATS},
                   {"standings", FOR_STATS},
                   {"players", FOR_STATS}};

/* The usual keys of front matter that only pandoc or Quarto has a use for. */
static const char *const pandoc_keys[] = {"abstract",
                                          "bibliography",
                                          "classoption",
                                          "colorlinks",
                                          "cover-image",
                                          "csl",
                                          "css",
                                          "date-format",
                                          "description",
                                          "documentclass",
                                          "editor",
                                          "engine",
                                          "execute",
                                          "filters",
                                          "fontfamily",
                                          "fontsize",
                                          "format",
                                          "geometry",
                                          "header-includes",
                                          "identifier",
                                          "institute",
                                          "keywords",
                                          "linestretch",
                                          "link-citations",
                                          "mainfont",
                                          "nocite",
                                          "number-sections",
                                          "pagetitle",
                                          "papersize",
                                          "publisher",
                                          "references",
                                          "rights",
                                          "subject",
                                          "subtitle",
                                          "thanks",
                                          "toc",
                                          "toc-depth",
                                          "toc-title",
                                          NULL};

struct option_reader {
    gk_article *article;
    const struct excerpt *yaml;
    enum option_set set;
    struct settings_file file;
    size_t characters, bytes;     /* the position that place_of() last reached */
    struct block_options options; /* the set that is being read */
    size_t sets;                  /* how many sets of options have been begun */
};

/* The place in the source of a mark of libyaml's, which counts characters and not bytes. */
static uint32_t place_of(struct option_reader *reader, yaml_mark_t mark)
{
    const gk_text *text = &reader->yaml->text;
    if (mark.index < reader->characters)
        reader->characters = reader->bytes = 0;
    for (; reader->characters < mark.index && reader->bytes < text->size; reader->characters++)
        while ((text->data[++reader->bytes] & 0xC0) == 0x80)
            continue;
    return excerpt_span(reader->yaml, reader->bytes, reader->bytes).at;
}

const char *options_next_name(size_t *index, enum option_set set)
{
    while (*index < COUNT_OF(own_options))
        if (own_options[(*index)++].sets & set)
            return own_options[*index - 1].name;
    for (const gk_option *option; (option = gk_drawing_option((*index)++ - COUNT_OF(own_options)));)
        if (option->scope & set)
            return option->name;
    return NULL;
}

/* A switch that is listed as no-turn may also be named turn. */
static bool is_known(const char *name, enum option_set set)
{
    const char *known;
    for (size_t i = 0; (known = options_next_name(&i, set)) != NULL;)
        if (same(known, name) || (starts_with(known, "no-") && same(known + strlen("no-"), name)))
            return true;
    return false;
}

static void refuse_name(struct option_reader *reader, const char *name, uint32_t place)
{
    gk_article *article = reader->article;
    struct finding *finding = article_fault(article, CODE_BAD_ARTICLE, place,
                                            "there is no option '%.*s' here", QUOTED_STRING(name));
    gk_text_clear(&article->scratch);
    for (size_t i = 0; (name = options_next_name(&i, reader->set)) != NULL;)
        text_format(&article->scratch, " %s", name);
    finding_hint(article->report, finding, "the options are:%s", text_string(&article->scratch));
    if (reader->set == FOR_FRONT)
        finding_hint(article->report, finding, "'pandoc --filter gounki-pandoc' takes any key");
}

static void add_setting(struct option_reader *reader, const char *name, const yaml_node_t *node)
{
    gk_article *article = reader->article;
    const uint32_t place = place_of(reader, node->start_mark);
    if (node->type == YAML_MAPPING_NODE && same(name, "author")) {
        extension_add(article, (struct span){place, 0}, "an author with details", GK_ERROR);
        return;
    }
    if (node->type != YAML_SCALAR_NODE) {
        article_fault(article, CODE_BAD_ARTICLE, place,
                      "%s: expected text here; it may need quotes", name);
        return;
    }
    const char *value = (const char *)node->data.scalar.value;
    const size_t size = (size_t)(trim_end(value, value + strlen(value)) - value);
    const bool quoted = node->data.scalar.style == YAML_SINGLE_QUOTED_SCALAR_STYLE ||
                        node->data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    gk_setting setting = {name, record_keep(article->report, value, size),
                          place + (quoted && size)};
    if (same(name, "lang"))
        setting.name = "language";
    if (same(name, "fig-cap"))
        setting.name = "caption";
    if (same(setting.name, "language") || same(name, "spelling"))
        files_resolve(article, &setting);
    bool on = false;
    if (starts_with(name, "no-") &&
        article_check(article, option_switch(setting.value, &on, &article->why), CODE_BAD_ARTICLE,
                      place, name))
        setting = (gk_setting){name + strlen("no-"), on ? "no" : "yes", place};
    setting.name = record_keep(article->report, setting.name, strlen(setting.name));
    RECORD_ADD(article->report, reader->options.list, reader->options.count, setting);
}

static void add_settings(struct option_reader *reader, const yaml_node_t *mapping)
{
    yaml_node_t *key, *value, *element;
    for (size_t i = 0; settings_pair(&reader->file, mapping, i, &key, &value); i++) {
        const char *name = key->type == YAML_SCALAR_NODE ? (char *)key->data.scalar.value : "?";
        const uint32_t place = place_of(reader, key->start_mark);
        const bool in_front = reader->set == FOR_FRONT;
        if (in_front && same(name, "gounki") && value->type == YAML_MAPPING_NODE)
            add_settings(reader, value);
        else if (in_front && find_word(pandoc_keys, name, strlen(name)) >= 0)
            extension_add(reader->article, (struct span){place, (uint32_t)strlen(name)},
                          "this key of the front matter", GK_ERROR);
        else if (!is_known(name, reader->set))
            refuse_name(reader, name, place);
        else
            for (size_t k = 0; settings_element(&reader->file, value, k, &element); k++)
                add_setting(reader, name, element);
    }
}

static void read_set(struct option_reader *reader, const yaml_node_t *mapping, options_taker *take)
{
    gk_article *article = reader->article;
    const size_t errors = article->report->errors;
    struct block_options *options = &reader->options;
    *options = (struct block_options){.place = place_of(reader, mapping->start_mark)};
    if (mapping->type != YAML_MAPPING_NODE) {
        article_fault(article, CODE_BAD_ARTICLE, options->place, "expected 'option: value' here");
        return;
    }
    /* A set starts with the options that its block shares. An id goes only to the first set. */
    for (size_t i = 0; i < article->shared.count; i++)
        if (!reader->sets || !same(article->shared.list[i].name, "id"))
            RECORD_ADD(article->report, options->list, options->count, article->shared.list[i]);
    reader->sets++;
    add_settings(reader, mapping);
    /* The valid options of the front matter still apply if others are wrong. */
    if (!article->report->failed && (article->report->errors == errors || reader->set == FOR_FRONT))
        take(article, options);
}

/* An alias could make a few lines stand for millions of options, and libyaml's time grows with the
 * square of the nesting, so both are refused before the text is loaded. */
static bool check_yaml(struct option_reader *reader)
{
    enum { DEEPEST = 8 };
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        reader->article->report->failed = true;
        return false;
    }
    const gk_text *text = &reader->yaml->text;
    yaml_parser_set_input_string(&parser, (const unsigned char *)text_string(text), text->size);
    const char *problem = NULL;
    yaml_mark_t mark = {0};
    yaml_event_type_t type = YAML_NO_EVENT;
    for (int depth = 0, documents = 0; !problem && type != YAML_STREAM_END_EVENT;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            reader->article->report->failed |= parser.error == YAML_MEMORY_ERROR;
            problem = parser.problem ? parser.problem : "this is not YAML";
            mark = parser.problem_mark;
            break;
        }
        type = event.type;
        mark = event.start_mark;
        depth += (type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT) -
                 (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT);
        documents += type == YAML_DOCUMENT_START_EVENT;
        problem = type == YAML_ALIAS_EVENT ? "a value that starts with '*' needs quotes"
                  : depth > DEEPEST        ? "options are not nested this deep"
                  : documents > 1          ? "a block holds only one set of options, or one list"
                                           : NULL;
        yaml_event_delete(&event);
    }
    if (problem)
        finding_hint(
            reader->article->report,
            article_fault(reader->article, CODE_BAD_ARTICLE, place_of(reader, mark), "%s", problem),
            "a value that holds a colon, or in braces a comma or a brace, needs quotes");
    yaml_parser_delete(&parser);
    return !problem;
}

void options_read(gk_article *article, const struct excerpt *yaml, enum option_set set,
                  options_taker *take)
{
    struct option_reader reader = {.article = article, .yaml = yaml, .set = set};
    article->has_games |= set != FOR_FRONT;
    if (article->visitor.options)
        article->visitor.options(article->visitor.self, yaml, set);
    if (yaml->text.size > HEADER_LIMIT) {
        article_fault(article, CODE_LIMIT, yaml->places[0], "these options are larger than 1 MiB");
        return;
    }
    if (!check_yaml(&reader))
        return;
    yaml_node_t *element,
        *root = settings_parse(&reader.file, "", text_string(&yaml->text), yaml->text.size, NULL);
    article->report->failed |= reader.file.status == GK_ERROR_MEMORY;
    if (root && set != FOR_DIAGRAM)
        read_set(&reader, root, take);
    else if (root)
        for (size_t i = 0; settings_element(&reader.file, root, i, &element); i++)
            read_set(&reader, element, take);
    else if (reader.file.loaded)
        take(article, article->shared.count
                          ? &article->shared
                          : &(struct block_options){.place = excerpt_span(yaml, 0, 0).at});
    else
        article_fault(article, CODE_BAD_ARTICLE, excerpt_span(yaml, 0, 0).at,
                      "these options cannot be read");
    settings_release(&reader.file);
}

const gk_setting *options_find(const struct block_options *settings, const char *name)
{
    for (size_t i = settings->count; i--;)
        if (same(settings->list[i].name, name))
            return &settings->list[i];
    return NULL;
}

const char *options_value(const struct block_options *settings, const char *name)
{
    const gk_setting *setting = options_find(settings, name);
    return setting ? setting->value : NULL;
}

bool options_switch(gk_article *article, const struct block_options *settings, const char *name)
{
    const gk_setting *setting = options_find(settings, name);
    bool on = false;
    if (setting)
        article_check_setting(article, setting, option_switch(setting->value, &on, &article->why));
    return on;
}
