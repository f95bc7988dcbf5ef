/* Names files by the headers of their records. */
#include "convert/named.h"

#include "convert/folders.h"
#include "output/guard.h"

#include <gounki/archive.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_VALUE = 80 };

/* The end of a {key} at `at`, or NULL. */
static const char *key_end(const char *at)
{
    const size_t size = *at == '{' ? strcspn(at + 1, "{}/") : 0;
    return size && at[1 + size] == '}' ? at + size + 2 : NULL;
}

static const char *first_key(const char *path)
{
    while (*path && !key_end(path))
        path++;
    return *path ? path : NULL;
}

bool is_named_by_header(const char *path)
{
    return path && first_key(path);
}

void named_open(struct named_output *named, struct cli *cli, const char *format)
{
    const char *const pattern = cli_value(cli, "output");
    struct output *trial = output_new(cli, pattern);
    if (output_is_numbered(trial))
        cli_misuse(cli, "-o: '%s' has both a number and a key in it", pattern);
    output_close(trial, false);
    *named = (struct named_output){cli, pattern, format, spool_new(cli), cli_need(gk_text_new())};
}

/* A character becomes an underscore if it could lead to another folder, hide the file, make the
 * name look like an option, or be refused by another operating system. */
static void put_value(gk_text *path, const char *value)
{
    size_t size = strnlen(value, LONGEST_VALUE);
    while (size && (value[size] & 0xC0) == 0x80)
        size--;
    for (size_t i = 0; i < size; i++) {
        const unsigned char byte = (unsigned char)value[i];
        const bool is_wide_control = byte == 0xC2 && (value[i + 1] & 0xE0) == 0x80;
        const bool is_safe = byte >= ' ' && byte != 0x7F && !is_wide_control &&
                             !strchr("/\\:*?\"<>|", byte) && (i || !strchr(".-", byte));
        cli_need_status(gk_text_append(path, is_safe ? value + i : "_", 1));
        i += is_wide_control;
    }
}

void named_put(struct named_output *named, const gk_record *record, const gk_text *text)
{
    gk_text_clear(named->path);
    for (const char *at = named->pattern, *end; *at; at = end) {
        if (!(end = key_end(at))) {
            cli_need_status(gk_text_append(named->path, at, 1));
            end = at + 1;
            continue;
        }
        char *const key = cli_need(strndup(at + 1, (size_t)(end - at - 2)));
        const char *const value = gk_record_value(record, key);
        put_value(named->path, value ? value : "unknown");
        free(key);
    }
    cli_need_status(gk_text_append(named->path, "", 1));
    spool_put_keyed(named->spool, named->path, record, text);
}

static bool shares_file_with_previous(const struct spool *spool, size_t index)
{
    return index && !strcmp(spool_key(spool, index - 1), spool_key(spool, index));
}

/* A header value could name a symbolic link, which could lead out of the folder. */
static void refuse_links(const struct named_output *named, const char *path)
{
    char *const part = cli_need(strdup(path));
    for (size_t end = (size_t)(first_key(named->pattern) - named->pattern); path[end];) {
        struct stat found;
        end += 1 + strcspn(path + end + 1, "/");
        part[end] = '\0';
        if (lstat(part, &found) == 0 && S_ISLNK(found.st_mode))
            cli_misuse(named->cli,
                       "%s is a symbolic link, which a name from a header may not follow", part);
        part[end] = path[end];
    }
    free(part);
}

/* Checks every name, before the first file is written. */
static void check_names(const struct named_output *named, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *const path = spool_key(named->spool, i);
        if (!shares_file_with_previous(named->spool, i)) {
            guard_admit(named->cli, path, HOLDS_REPORT);
            refuse_links(named, path);
        } else if (!(gk_format_flags(named->format) & GK_FORMAT_MANY)) {
            cli_misuse(named->cli, "%s holds one record, and several have the name %s",
                       named->format, path);
        }
    }
}

void named_close(struct named_output *named)
{
    const size_t count = spool_sort(named->spool);
    check_names(named, count);
    for (size_t i = 0; i < count;) {
        const char *const path = spool_key(named->spool, i);
        struct record_output records;
        make_folders_for(named->cli, path);
        records_open_output(&records, named->cli, named->format, output_new_file(named->cli, path));
        do
            spool_write(named->spool, spool_place(named->spool, i), &records);
        while (++i < count && shares_file_with_previous(named->spool, i));
        records_close(&records);
    }
    spool_free(named->spool);
    gk_text_free(named->path);
}
