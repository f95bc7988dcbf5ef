/* The files that an article names. They are found from its folder, and must lie within it. */
#include "article/article.h"

#include "base/chars.h"
#include "language/language.h"
#include "rules/spelling.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_PICTURE = 64 << 20 };

static void refuse(gk_article *article, const char *name, size_t place, int error)
{
    char buffer[128];
    if (error == ENOMEM)
        article->report->failed = true;
    else
        article_fault(article, CODE_MISSING_FILE, place, "cannot read '%.*s': %s",
                      QUOTED_STRING(name), strerror_r(error, buffer, sizeof buffer));
}

/* Sets the scratch text to the path, from the working directory, of a file that the article names.
 */
static const char *beside_article(gk_article *article, const char *name)
{
    const char *file = text_string(&article->report->file), *slash = strrchr(file, '/');
    gk_text_clear(&article->scratch);
    text_add(&article->scratch, file, slash && *name != '/' ? (size_t)(slash + 1 - file) : 0);
    text_put(&article->scratch, name);
    return text_string(&article->scratch);
}

/* Symbolic links are resolved before the path is checked, so that no link leads out of the folder.
 */
static bool may_read(gk_article *article, const char *name, size_t place)
{
    if (article->has_no_folder) {
        article_fault(article, CODE_MISSING_FILE, place,
                      "'%.*s' cannot be read until the article is saved in a folder",
                      QUOTED_STRING(name));
        return false;
    }
    char *const folder = realpath(beside_article(article, "."), NULL);
    text_cut(&article->scratch, gk_member_path_size(beside_article(article, name)));
    char *const real = folder ? realpath(text_string(&article->scratch), NULL) : NULL;
    const size_t errors = article->report->errors;
    struct stat file;
    if (!real || stat(real, &file) != 0)
        refuse(article, name, place, errno);
    else if (!article->outside && folder[1] &&
             !(starts_with(real, folder) && real[strlen(folder)] == '/'))
        finding_hint(article->report,
                     article_fault(article, CODE_MISSING_FILE, place,
                                   "'%.*s' lies outside the article's folder", QUOTED_STRING(name)),
                     "--allow-outside lets an article read any file");
    else if (!S_ISREG(file.st_mode))
        article_fault(article, CODE_MISSING_FILE, place, "'%.*s' is not a plain file",
                      QUOTED_STRING(name));
    free(folder);
    free(real);
    return article->report->errors == errors && !article->report->failed;
}

/* Gives the entry of a file that may be read, or NULL. A file that is read with different
 * `read_options` gets a separate entry. */
static struct used_file *use_file(gk_article *article, const char *name, size_t place,
                                  const char *read_options)
{
    if (!may_read(article, name, place))
        return NULL;
    const size_t size = strlen(beside_article(article, name));
    gk_text *key = &article->scratch;
    text_format(key, "\n%s", read_options);
    const size_t number =
        key->failed ? MAP_NONE : map_add(&article->file_names, key->data, key->size);
    if (number == article->file_count)
        RECORD_ADD(article->report, article->files, article->file_count,
                   {.path = record_keep(article->report, key->data, size)});
    article->report->failed |= number == MAP_NONE;
    return article->report->failed ? NULL : &article->files[number];
}

void files_resolve(gk_article *article, gk_setting *setting)
{
    const bool is_language = same(setting->name, "language");
    if (is_language ? language_find(setting->value) != NULL
                    : find_word(spelling_names, setting->value, strlen(setting->value)) >= 0)
        return;
    const struct used_file *file = use_file(article, setting->value, setting->place, "");
    if (file)
        setting->value = file->path;
}

/* ---- Pictures ---- */

static void load_picture(gk_article *article, struct used_file *file, const char *name,
                         size_t place)
{
    const int descriptor = open(file->path, O_RDONLY | O_CLOEXEC);
    const off_t size = descriptor < 0 ? -1 : lseek(descriptor, 0, SEEK_END);
    char *bytes = NULL;
    if (size > LARGEST_PICTURE)
        article_fault(article, CODE_LIMIT, place, "'%.*s' is larger than 64 MiB",
                      QUOTED_STRING(name));
    else if (size >= 0 && !(bytes = arena_take(&article->report->strings, (size_t)size + 1)))
        article->report->failed = true;
    else if (size < 0 || pread(descriptor, bytes, (size_t)size, 0) != size)
        refuse(article, name, place, errno);
    else if (size < 8 ||
             (memcmp(bytes, "\x89PNG\r\n\x1a\n", 8) != 0 && memcmp(bytes, "\xFF\xD8\xFF", 3) != 0))
        article_fault(article, CODE_BAD_ARTICLE, place, "'%.*s' is not a PNG or JPEG picture",
                      QUOTED_STRING(name));
    else
        *file = (struct used_file){.path = file->path, .picture = bytes, .size = (size_t)size};
    if (file->picture && bytes)
        bytes[size] = '\0';
    if (descriptor >= 0)
        close(descriptor);
}

void files_picture(gk_article *article, gk_part *part, const char *name)
{
    struct used_file *file = use_file(article, name, part->place, "");
    if (file && !file->picture)
        load_picture(article, file, name, part->place);
    if (!file || !file->picture)
        return;
    part->text = file->picture;
    part->size = file->size;
    part->link = file->path;
}

/* ---- Records ---- */

static void keep_record(void *article, gk_record *record)
{
    article_keep_record(article, record, true);
}

/* The default loader, which reads a plain file of records. */
static gk_status load_plain_file(void *self, const char *path, gk_reader **reader,
                                 void (*take)(void *taker, gk_record *record), void *taker,
                                 gk_text *why)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    char buffer[128];
    (void)self;
    if (descriptor < 0)
        return text_fail(why, GK_ERROR_IO, "%s", strerror_r(errno, buffer, sizeof buffer));
    gk_status status = gk_reader_open(*reader, descriptor, path, why);
    while (status == GK_OK) {
        gk_record *record = gk_record_new();
        status = record ? gk_reader_next(*reader, record, why) : GK_ERROR_MEMORY;
        if (status == GK_OK)
            take(taker, record);
        else
            gk_record_free(record);
    }
    close(descriptor);
    return status == GK_END ? GK_OK : status;
}

static bool load_records(gk_article *article, const struct block_options *settings,
                         const gk_setting *named, struct used_file *file)
{
    gk_reader *reader = article_reader(article, settings);
    gk_container_loader *const load = article->loader ? article->loader : load_plain_file;
    file->first = article->record_count;
    const gk_status status = reader ? load(article->loader_self, file->path, &reader, keep_record,
                                           article, &article->why)
                                    : GK_OK;
    const bool whole =
        reader && article_check(article, status, CODE_MISSING_FILE, named->place, named->value);
    file->end = whole ? article->record_count : file->first;
    gk_reader_free(reader);
    return whole;
}

/* Reads the next range of a list such as "2,5-7" or "9-", within `count` records. */
static bool next_range(const char **list, uint32_t count, uint32_t *first, uint32_t *last)
{
    const char *at = scan_number(skip_spaces(*list), first);
    *last = *first;
    if (*at == '-') {
        const char *const digits = ++at;
        if ((at = scan_number(digits, last)) == digits)
            *last = count;
    }
    at = skip_spaces(at);
    *list = at + (*at == ',');
    return (!*at || *at == ',') && *first >= 1 && *first <= *last && *last <= count;
}

static void take_records(gk_article *article, const struct block_options *settings,
                         const gk_setting *named, record_taker *take, void *context)
{
    const char *game = options_value(settings, "game"), *from = options_value(settings, "from");
    const char *encoding = options_value(settings, "encoding");
    gk_text read_options = {0};
    text_format(&read_options, "%s\n%s\n%s", game ? game : "", from ? from : "",
                encoding ? encoding : "");
    struct used_file *file =
        use_file(article, named->value, named->place, text_string(&read_options));
    article->report->failed |= text_release(&read_options);
    if (!file || (file->first == file->end && !load_records(article, settings, named, file)))
        return;
    const size_t base = file->first;
    const uint32_t count = (uint32_t)(file->end - base);
    const gk_setting all = {"record", "1-", named->place};
    const bool picks = options_find(settings, "record") != NULL;
    for (size_t i = 0; i < (picks ? settings->count : 1); i++) {
        const gk_setting *pick = picks ? &settings->list[i] : &all;
        for (const char *list = pick->value; same(pick->name, "record");) {
            uint32_t first = 0, last = 0;
            if (!next_range(&list, count, &first, &last)) {
                article_fault(article, CODE_BAD_ARTICLE, pick->place,
                              "record: expected numbers or ranges from 1 to %u, such as 1,3-5",
                              (unsigned)count);
                return;
            }
            for (size_t at = base + first - 1; at < base + last; at++) {
                gk_record *record = article->records[at].record;
                article->records[at].used = true;
                if (gk_record_errors(record) || !gk_record_number(record))
                    article_fault(article, CODE_BAD_ARTICLE, named->place,
                                  "'%.*s' has no right record at line %llu",
                                  QUOTED_STRING(named->value),
                                  (unsigned long long)gk_record_line(record));
                else
                    take(article, settings, record, context);
            }
            if (!*list)
                break;
        }
    }
}

void files_records(gk_article *article, const struct block_options *settings, record_taker *take,
                   void *context)
{
    if (!options_find(settings, "file"))
        article_fault(article, CODE_BAD_ARTICLE, settings->place, "this block needs a 'file'");
    for (size_t i = 0; i < settings->count; i++)
        if (same(settings->list[i].name, "file"))
            take_records(article, settings, &settings->list[i], take, context);
}
