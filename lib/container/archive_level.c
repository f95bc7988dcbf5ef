/* A level that is an archive, a compressed file or a workbook. */
#include "base/chars.h"
#include "container/workbook.h"

#include <glib.h>
#include <stdlib.h>

struct archive_level {
    struct packed_file file;
    gk_text path, name; /* of the current entry */
    gk_text damage;     /* why a zip's directory is of no use; it is reported after the members */
};

static void free_archive_level(void *self)
{
    struct archive_level *archive = self;
    packed_file_close(&archive->file);
    text_release(&archive->path);
    text_release(&archive->name);
    text_release(&archive->damage);
    free(archive);
}

/* A zip made on Windows may have its names in the character set of MS-DOS. */
static void name_entry(struct archive_level *archive)
{
    const struct level *level = archive->file.level;
    const char *const path = packed_file_path(&archive->file);
    char *converted = NULL;
    const char *const charsets[] = {level->input->encoding, "CP437"};
    for (size_t i = 0; i < COUNT_OF(charsets) && !converted && !utf8_valid(path, strlen(path)); i++)
        converted =
            charsets[i] ? g_convert(path, -1, "UTF-8", charsets[i], NULL, NULL, NULL) : NULL;
    gk_text_clear(&archive->path);
    text_put(&archive->path, converted ? converted : path);
    gk_text_clear(&archive->name);
    text_format(&archive->name, "%s(%s)", text_string(&level->name), text_string(&archive->path));
    g_free(converted);
}

/* Dot files are ignored as they are in a folder. So are the folder in which macOS puts the
 * attributes of files, and the lock file that Excel puts beside an open workbook. */
static bool is_hidden(const char *path)
{
    for (const char *at = path; at; at = strchr(at, '/') ? strchr(at, '/') + 1 : NULL)
        if ((*at == '.' && !starts_with(at, "../") && !starts_with(at, "./")) ||
            starts_with(at, "__MACOSX/") || starts_with(at, "~$"))
            return true;
    return false;
}

enum entry_use { ENTRY_IGNORED, ENTRY_PASSED_OVER, ENTRY_READ };

static enum entry_use choose_use(struct archive_level *archive)
{
    const gk_container_input *input = archive->file.level->input;
    struct archive_entry *entry = archive->file.entry;
    name_entry(archive);
    const char *const path = text_string(&archive->path);
    if (archive_entry_filetype(entry) == AE_IFDIR || is_hidden(path))
        return ENTRY_IGNORED;
    return archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry) &&
                   input->wants(input->self, text_string(&archive->name), path)
               ? ENTRY_READ
               : ENTRY_PASSED_OVER;
}

static gk_status next_entry(struct level *level, gk_member *member, gk_text *why)
{
    struct archive_level *archive = level->state;
    gk_status status = packed_file_next(&archive->file, why);
    if (status == GK_END && archive->damage.size)
        status = text_fail(why, GK_ERROR_IO, "%s", archive->damage.data);
    if (status != GK_OK) {
        gk_text_clear(&archive->damage);
        return status;
    }
    const enum entry_use use = choose_use(archive);
    if (archive->name.failed || archive->path.failed)
        return GK_ERROR_MEMORY;
    if (use == ENTRY_PASSED_OVER)
        level->input->pass_over(level->input->self, archive->name.data);
    if (use != ENTRY_READ)
        return GK_OK;
    *member = (gk_member){archive->name.data, text_string(&archive->path), .read = packed_file_read,
                          .self = &archive->file};
    return packed_file_check_entry(&archive->file, why);
}

/* The one member keeps the name of the compressed file. Its format goes by the extension before the
 * last one. */
static gk_status next_of_compressed_file(struct level *level, gk_member *member, gk_text *why)
{
    struct archive_level *archive = level->state;
    const gk_status status = packed_file_next(&archive->file, why);
    const char *const name = text_string(&level->file_name), *const dot = strrchr(name, '.');
    level->next = NULL;
    if (status != GK_OK)
        return status;
    text_add(&archive->path, name, dot ? (size_t)(dot - name) : strlen(name));
    *member = (gk_member){text_string(&level->name), text_string(&archive->path),
                          .read = packed_file_read, .self = &archive->file};
    return text_status(&archive->path);
}

/* Goes through the archive's directory without unpacking anything. It finds whether the archive is
 * a workbook, and adds up the sizes of the entries that would be unpacked. */
static gk_status survey_entries(struct archive_level *archive, enum workbook_kind *workbook,
                                uint64_t *size)
{
    struct packed_file *file = &archive->file;
    const bool is_zip = file->level->source.container == CONTAINER_ZIP;
    gk_status status = packed_file_start(file, true, &archive->damage);
    for (bool is_first = true;
         status == GK_OK && (status = packed_file_next(file, &archive->damage)) == GK_OK;
         is_first = false) {
        /* In a zip that is cut short, the directory that is found may be that of a member. */
        if (is_zip && is_first && !packed_file_is_at_first_entry(file))
            return GK_ERROR_IO;
        if (is_zip && *workbook == WORKBOOK_NONE)
            *workbook = workbook_recognise(file);
        /* In a 7z archive, reaching an entry may take unpacking all those before it. */
        if (!is_zip ||
            (choose_use(archive) == ENTRY_READ &&
             (file->level->budget->is_trial || packed_file_check_entry(file, NULL) == GK_OK)))
            *size += MIN(packed_file_entry_size(file), UINT32_MAX);
    }
    return status == GK_END ? GK_OK : status;
}

/* For a zip or 7z archive that can be read more than once. */
static gk_status open_with_directory(struct archive_level *archive, gk_text *why)
{
    struct packed_file *file = &archive->file;
    struct level *level = file->level;
    enum workbook_kind workbook = WORKBOOK_NONE;
    uint64_t size = 0;
    gk_status status = survey_entries(archive, &workbook, &size);
    if (status == GK_ERROR_IO && level->source.container == CONTAINER_ZIP &&
        workbook == WORKBOOK_NONE) {
        /* Each entry of a zip also has a header of its own, so the whole ones can be found. */
        gk_text_clear(&archive->damage);
        text_put(&archive->damage, "this file is damaged or cut short, so members may be missing");
        return packed_file_start(file, false, why);
    }
    if (status != GK_OK)
        return text_fail(why, status, "%s", text_string(&archive->damage));
    if (workbook != WORKBOOK_NONE) {
        level->next = NULL;
        return workbook_read(file, workbook, why);
    }
    if (level->is_file)
        level->budget->declared = size;
    level->is_counted = level->budget->is_trial;
    status = level->is_counted ? budget_spend(level->budget, size, why)
                               : packed_file_check_size(file, size, why);
    return status == GK_OK ? packed_file_start(file, true, why) : status;
}

gk_status archive_level_open(struct level *level, gk_text *why)
{
    struct archive_level *archive = level->state = calloc(1, sizeof *archive);
    if (!archive)
        return GK_ERROR_MEMORY;
    level->free_state = free_archive_level;
    level->next =
        level->source.container == CONTAINER_COMPRESSED ? next_of_compressed_file : next_entry;
    const gk_status status = packed_file_open(&archive->file, level, why);
    if (status != GK_OK)
        return status;
    if (archive->file.can_seek)
        return open_with_directory(archive, why);
    if (level->source.container == CONTAINER_7Z)
        return text_fail(why, GK_ERROR_IO, "a 7z archive this large must be a file of its own");
    return packed_file_start(&archive->file, false, why);
}
