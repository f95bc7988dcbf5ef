/* gounki-pandoc: the filter that checks and sets an article within pandoc. */
#include "input/articles.h"
#include "output/output.h"
#include "pandoc/caller.h"

#include <errno.h>
#include <glib.h>
#include <gounki/draw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_DOCUMENT = 256 << 20 };

static const struct option_spec options[] = {
    {"to", 0, "FORMAT", "the format that pandoc will write, such as docx (html)"},
    {"source", 0, "FILE", "the article that pandoc read, for its folder and its lines"},
    {"figure-folder", 0, "DIR", "write the figures as files there"},
    {"allow-outside", 0, NULL, "let an article use files outside its folder"},
    {0}};

static const struct program program = {
    "gounki-pandoc", "A filter for pandoc that checks an article's moves and draws its figures.",
    options,
    "  pandoc --filter gounki-pandoc -o article.docx article.md\n"
    "  pandoc -t json article.md | gounki-pandoc --to html --source article.md | pandoc -f json\n"};

/* pandoc gives a filter no options, so each may also come from the environment. */
static const char *option_or_variable(const struct cli *cli, const char *option,
                                      const char *variable)
{
    const char *value = cli_has(cli, option) ? cli_value(cli, option) : getenv(variable);
    return value && *value ? value : NULL;
}

static void write_figures(struct cli *cli, const gk_book *book)
{
    const void *data;
    size_t size;
    const char *path;
    for (size_t i = 0; (path = gk_book_attachment(book, i, &data, &size)) != NULL; i++) {
        char *const folder = g_path_get_dirname(path);
        /* If the folder cannot be made, the write of the file reports it. */
        (void)g_mkdir_with_parents(folder, 0777);
        g_free(folder);
        struct output *file = output_new_file(cli, path);
        output_write(file, data, size);
        output_close(file, true);
    }
}

static void filter(struct cli *cli, const gk_pandoc_job *job)
{
    gk_book *book = cli_need(gk_book_new());
    gk_article *article = articles_new(cli, "warn");
    gk_text *document = cli_need(gk_text_new());
    const char *outside = option_or_variable(cli, "allow-outside", "GOUNKI_ALLOW_OUTSIDE");
    cli_require(cli, gk_article_set(article, "outside", outside ? outside : "no", cli->why),
                "GOUNKI_ALLOW_OUTSIDE");
    const gk_status status = gk_book_filter(book, article, job, document, cli->why);
    for (size_t i = 0; gk_article_report(article, i); i++)
        cli_diagnose(cli, gk_article_report(article, i));
    for (const char *warning; (warning = gk_book_warning(book)) != NULL;)
        cli_say(cli, EXIT_WELL, "warning: %s", warning);
    if (cli_check(cli, status, NULL)) {
        articles_protect_files(cli, article);
        struct output *output = output_new_report(cli);
        write_figures(cli, book);
        output_text(output, document);
        output_close(output, true);
    }
    gk_text_free(document);
    gk_article_free(article);
    gk_book_free(book);
}

int main(int argc, char **argv)
{
    /* pandoc gives the format as the only argument. */
    const char *format = argc > 1 && *argv[1] != '-' ? argv[1] : NULL;
    if (format)
        argv[1] = argv[0];
    struct cli cli;
    cli_start_without_files(&cli, &program, argc - (format != NULL), argv + (format != NULL));
    if (isatty(STDIN_FILENO) || (format && strpbrk(format, "./") && !strstr(format, ".lua")))
        cli_misuse(&cli, "this is a filter; run 'pandoc --filter gounki-pandoc' on the article");
    gk_text *json = cli_need(gk_text_new());
    if (!read_to_end(STDIN_FILENO, LARGEST_DOCUMENT, json))
        cli_misuse(&cli, "standard input: %s", strerror(errno));
    struct caller caller = caller_find(&cli, option_or_variable(&cli, "source", "GOUNKI_SOURCE"));
    filter(&cli, &(gk_pandoc_job){.json = gk_text_data(json),
                                  .size = gk_text_size(json),
                                  .format = cli_has(&cli, "to") ? cli_value(&cli, "to")
                                            : format            ? format
                                                                : "html",
                                  .sources = caller.sources,
                                  .source_count = caller.source_count,
                                  .figure_folder = option_or_variable(&cli, "figure-folder",
                                                                      "GOUNKI_FIGURE_FOLDER"),
                                  .embeds = caller.writes_pdf});
    caller_release(&caller);
    gk_text_free(json);
    return cli_finish(&cli);
}
