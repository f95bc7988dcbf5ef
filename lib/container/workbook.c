/* Recognises a workbook, and parses the XML files in it with expat. */
#include "container/workbook.h"

#include "base/chars.h"

#include <stdlib.h>

enum {
    DEEPEST_ELEMENT = 200,
    LONGEST_TAG = MIB,  /* expat scans an unfinished tag again for each block */
    SEARCH_COST = 1024, /* what looking at an entry's name is counted as, in unpacked bytes */
};

enum workbook_kind workbook_recognise(struct packed_file *file)
{
    const char *const path = packed_file_path(file);
    if (starts_with_word(path, "xl/_rels/workbook") && strstr(path, ".rels"))
        return strstr(path, ".bin") ? WORKBOOK_XLSB : WORKBOOK_XLSX;
    char type[64] = "";
    size_t size = sizeof type - 1;
    return same(path, "mimetype") && packed_file_read(file, type, &size, NULL) == GK_OK &&
                   starts_with(type, "application/vnd.oasis.opendocument.spreadsheet")
               ? WORKBOOK_ODS
               : WORKBOOK_NONE;
}

void workbook_fail(struct workbook *book, gk_status status, const char *cause)
{
    if (book->status != GK_OK)
        return;
    book->status = status;
    text_put(&book->fault, cause);
    if (book->parser)
        XML_StopParser(book->parser, XML_FALSE);
}

void workbook_check_memory(struct workbook *book, bool succeeded)
{
    if (!succeeded)
        workbook_fail(book, GK_ERROR_MEMORY, "");
}

void workbook_exceed(struct workbook *book, const char *excess)
{
    if (book->status != GK_OK)
        return;
    workbook_fail(book, GK_ERROR_IO, "this workbook is past a limit: it has more than ");
    text_put(&book->fault, excess);
    book->is_past_limit = true;
}

static const char *without_prefix(const char *name)
{
    const char *const colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *workbook_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (same(without_prefix(attributes[0]), name) && !starts_with(attributes[0], "xmlns"))
            return attributes[1];
    return "";
}

uint32_t workbook_number(const char **attributes, const char *name)
{
    uint32_t number;
    scan_number(workbook_attribute(attributes, name), &number);
    return number;
}

void workbook_skip_element(struct workbook *book)
{
    book->skipped_depth = book->depth;
}

static bool is_listening(const struct workbook *book)
{
    return book->status == GK_OK && !book->skipped_depth;
}

static void on_start(void *self, const char *name, const char **attributes)
{
    struct workbook *book = self;
    if (++book->depth > DEEPEST_ELEMENT)
        workbook_exceed(book, "200 levels of XML");
    if (is_listening(book) && book->handlers.start)
        book->handlers.start(book->self, without_prefix(name), attributes);
}

static void on_end(void *self, const char *name)
{
    struct workbook *book = self;
    if (is_listening(book) && book->handlers.end)
        book->handlers.end(book->self, without_prefix(name));
    if (book->skipped_depth == book->depth--)
        book->skipped_depth = 0;
}

static void on_text(void *self, const char *text, int size)
{
    struct workbook *book = self;
    if (is_listening(book) && book->handlers.text)
        book->handlers.text(book->self, text, (size_t)size);
}

/* No spreadsheet program declares entities, and they could expand without bound. */
static void on_entity(void *self, const char *name, int is_parameter, const char *value, int size,
                      const char *base, const char *system, const char *public, const char *type)
{
    (void)name, (void)is_parameter, (void)value, (void)size;
    (void)base, (void)system, (void)public, (void)type;
    workbook_fail(self, GK_ERROR_IO, "it is damaged (its XML declares an entity)");
}

/* The search starts after the current entry, since tabs are usually stored in order. */
static bool find_entry(struct workbook *book, const char *path)
{
    struct packed_file *file = book->file;
    for (bool has_restarted = false; book->status == GK_OK;) {
        gk_status status = packed_file_next(file, &book->fault);
        if (status == GK_OK && same_word(packed_file_path(file), path))
            return true;
        if (status == GK_END && has_restarted)
            break;
        if (status == GK_END) {
            status = packed_file_start(file, true, &book->fault);
            has_restarted = true;
        }
        book->status =
            status == GK_OK ? budget_spend(file->level->budget, SEARCH_COST, &book->fault) : status;
    }
    return false;
}

static void feed_parser(struct workbook *book)
{
    XML_Index fed = 0;
    for (size_t size = READ_BLOCK; size && book->status == GK_OK;) {
        void *const block = XML_GetBuffer(book->parser, READ_BLOCK);
        size = READ_BLOCK;
        book->status =
            block ? packed_file_read(book->file, block, &size, &book->fault) : GK_ERROR_MEMORY;
        if (book->status != GK_OK)
            return;
        fed += (XML_Index)size;
        if (XML_ParseBuffer(book->parser, (int)size, !size) == XML_STATUS_OK) {
            if (size && fed - XML_GetCurrentByteIndex(book->parser) > 2 * (XML_Index)LONGEST_TAG &&
                XML_GetCurrentByteIndex(book->parser) >= 0)
                workbook_exceed(book, "1 MiB in one XML tag");
        } else if (book->status == GK_OK) {
            const enum XML_Error error = XML_GetErrorCode(book->parser);
            book->status = text_fail(&book->fault,
                                     error == XML_ERROR_NO_MEMORY ? GK_ERROR_MEMORY : GK_ERROR_IO,
                                     "it is damaged (XML: %s)", XML_ErrorString(error));
        }
    }
}

bool workbook_parse(struct workbook *book, const char *path, struct xml_handlers handlers,
                    void *self)
{
    if (!path || !find_entry(book, path) ||
        (book->status = packed_file_check_entry(book->file, &book->fault)) != GK_OK)
        return false;
    if (!(book->parser = XML_ParserCreate(NULL))) {
        book->status = GK_ERROR_MEMORY;
        return false;
    }
    book->handlers = handlers;
    book->self = self;
    book->depth = book->skipped_depth = 0;
    XML_SetUserData(book->parser, book);
    XML_SetElementHandler(book->parser, on_start, on_end);
    XML_SetCharacterDataHandler(book->parser, on_text);
    XML_SetEntityDeclHandler(book->parser, on_entity);
    feed_parser(book);
    XML_ParserFree(book->parser);
    book->parser = NULL;
    return true;
}

void workbook_require(struct workbook *book, const char *path, struct xml_handlers handlers,
                      void *self)
{
    if (!workbook_parse(book, path, handlers, self))
        workbook_fail(book, GK_ERROR_IO, "it is damaged (a part of the workbook is missing)");
}

gk_status workbook_read(struct packed_file *file, enum workbook_kind kind, gk_text *why)
{
    struct workbook book = {.file = file};
    if (kind == WORKBOOK_XLSB)
        workbook_fail(&book, GK_ERROR_IO, "this is a binary .xlsb workbook: save it as .xlsx");
    else if (kind == WORKBOOK_XLSX)
        xlsx_read(&book);
    else
        ods_read(&book);
    if (book.status != GK_OK)
        text_fail(why, book.status, "%s", text_string(&book.fault));
    text_release(&book.fault);
    text_release(&book.strings);
    free(book.cells);
    free(book.merges);
    return book.status;
}
