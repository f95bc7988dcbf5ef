/* Names the files of --rejects. */
#include "convert/rejects.h"

#include "common/cli.h"

#include <gounki/container.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The name of an input without its folders, as a new string. A member of a container is named as in
 * "open.xlsx-Round 1.txt" or "games.zip-a.sgf", so that its extension tells what it holds. */
static char *plain_name(const char *source)
{
    const char *from = strcmp(source, "-") != 0 ? basename(source) : "standard-input";
    char *const name = cli_need(malloc(strlen(from) + sizeof ".txt")), *to = name;
    const bool is_member =
        gk_member_path_size(source) < strlen(source) || !strncmp(source, "-(", 2);
    const char *const bracket = strrchr(from, '(');
    const bool has_extension = !is_member || strchr(bracket ? bracket : from, '.');
    for (from += is_member && *from == '-'; *from; from++)
        if (!is_member || (*from != '(' && *from != ')'))
            *to++ = *from;
        else if (*from == '(' && to > name)
            *to++ = '-';
    snprintf(to, sizeof ".txt", "%s", has_extension ? "" : ".txt");
    return name;
}

char *name_rejects(const char *directory, const char *source)
{
    char *const name = plain_name(source);
    int size = (int)strlen(name);
    if (size > 3 && strcmp(name + size - 3, ".gz") == 0)
        size -= 3;
    const char *const dot = memrchr(name, '.', (size_t)size);
    const int stem = dot ? (int)(dot - name) : size;
    char *path = cli_format("%s/%.*s", directory, size, name);
    for (unsigned copy = 2; access(path, F_OK) == 0; copy++) {
        free(path);
        path = cli_format("%s/%.*s-%u%.*s", directory, stem, name, copy, size - stem, name + stem);
    }
    free(name);
    return path;
}
