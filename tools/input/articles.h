/* The articles among a tool's inputs. */
#ifndef INPUT_ARTICLES_H
#define INPUT_ARTICLES_H

#include "common/cli.h"

#include <gounki/article.h>

/* Makes an empty article with the options of the command line. */
gk_article *articles_new(struct cli *cli, const char *prove);
/* Keeps any output from replacing a file that the article uses. */
void articles_protect_files(struct cli *cli, const gk_article *article);

/* Reads each input that is an article, gives it to `take`, and removes it from the inputs. No
 * output may then replace the article or a file that it uses. Call this before anything else looks
 * at the inputs. `prove` is the value for each article's option "prove". */
void articles_take(struct cli *cli, const char *prove,
                   void (*take)(void *self, gk_article *article), void *self);

#endif
