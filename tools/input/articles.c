/* Finds and reads the articles among a tool's inputs. */
#include "input/articles.h"

#include "input/inputs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_markdown(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && is_listed(dot, ".md .markdown .qmd");
}

/* Replaces standard input by a temporary copy, and gives a second descriptor of it. An input that
 * turns out to be a record and no article is read twice, which a pipe does not allow. */
static int spool_standard_input(struct cli *cli)
{
    FILE *copy = tmpfile();
    char block[BUFSIZ];
    ssize_t size = copy ? 0 : -1;
    while (copy && (size = read(STDIN_FILENO, block, sizeof block)) > 0 &&
           write(fileno(copy), block, (size_t)size) == size)
        continue;
    if (size || dup2(fileno(copy), STDIN_FILENO) < 0 || lseek(STDIN_FILENO, 0, SEEK_SET) < 0)
        cli_misuse(cli, "%s: %s", inputs_standard_name(cli), strerror(errno));
    fclose(copy);
    return dup(STDIN_FILENO);
}

static gk_status load_records(void *cli, const char *name, gk_reader **reader, record_taker *take,
                              void *taker, gk_text *why)
{
    return inputs_read_file(cli, strcmp(name, "-") ? name : "./-", reader, take, taker, why);
}

gk_article *articles_new(struct cli *cli, const char *prove)
{
    gk_article *article = cli_need(gk_article_new());
    gk_article_use(article, cli->read_spelling, cli->schema);
    gk_article_use_loader(article, load_records, cli);
    cli_need_status(gk_article_set(article, "prove", prove, NULL));
    CLI_PASS(cli, gk_article_set, article, "game encoding");
    gk_article_set(article, "outside", cli_has(cli, "allow-outside") ? "yes" : "no", NULL);
    return article;
}

void articles_protect_files(struct cli *cli, const gk_article *article)
{
    for (size_t i = 0; gk_article_file(article, i); i++)
        inputs_protect(cli, gk_article_file(article, i));
}

/* Gives NULL if the input is no article or cannot be read. The reader of records then takes it, and
 * reports any failure. */
static gk_article *read_article(struct cli *cli, const struct input *input, const char *prove)
{
    struct stat file;
    if (cli_has(cli, "from") || !is_markdown(input->path) ||
        (input->found && !cli->inputs->takes_found_articles) ||
        (!input->standard && (stat(input->path, &file) != 0 || !S_ISREG(file.st_mode))))
        return NULL;
    const int descriptor =
        input->standard ? spool_standard_input(cli) : open(input->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    gk_article *article = articles_new(cli, prove);
    const gk_status status =
        cli_need_status(gk_article_read(article, descriptor, input->path, NULL));
    lseek(descriptor, 0, SEEK_SET);
    close(descriptor);
    uint64_t games, plies;
    gk_article_count(article, &games, &plies);
    if (status == GK_OK && !gk_article_is_record(article) && (games || !input->found))
        return article;
    gk_article_free(article);
    return NULL;
}

void articles_take(struct cli *cli, const char *prove,
                   void (*take)(void *self, gk_article *article), void *self)
{
    struct inputs *inputs = cli->inputs;
    inputs_list(cli);
    const size_t listed = inputs->count;
    gk_article **articles = cli_need(calloc(listed + 1, sizeof(gk_article *)));
    size_t count = 0;
    inputs->count = 0;
    for (size_t i = 0; i < listed; i++) {
        const struct input input = inputs->files[i];
        if (!(articles[count] = read_article(cli, &input, prove))) {
            inputs->files[inputs->count++] = input;
            continue;
        }
        inputs_protect(cli, input.path);
        articles_protect_files(cli, articles[count]);
        free(input.path);
        count++;
    }
    for (size_t i = 0; i < count; i++) {
        take(self, articles[i]);
        gk_article_free(articles[i]);
    }
    free(articles);
}
