/* Reads a workbook, which is a zip archive of XML files, and holds each tab as a member. */
#ifndef CONTAINER_WORKBOOK_H
#define CONTAINER_WORKBOOK_H

#include "container/packed_file.h"

#include <expat.h>

enum workbook_kind { WORKBOOK_NONE, WORKBOOK_XLSX, WORKBOOK_XLSB, WORKBOOK_ODS };

/* The kind of workbook that the current entry shows the zip to be, if any. */
enum workbook_kind workbook_recognise(struct packed_file *file);
gk_status workbook_read(struct packed_file *file, enum workbook_kind kind, gk_text *why);

/* ---- For the readers of each kind ---- */

/* A stretch of the workbook's `strings`. */
struct cell_text {
    uint32_t at, size;
};

/* Rows and columns count from 0. */
struct tab_cell {
    uint32_t row, column;
    struct cell_text text;
};

/* Cells that are merged downwards from this one. */
struct tab_merge {
    uint32_t row, column, last_row;
};

/* Each is optional. Names of elements are given without their namespace prefix. */
struct xml_handlers {
    void (*start)(void *self, const char *name, const char **attributes);
    void (*end)(void *self, const char *name);
    void (*text)(void *self, const char *text, size_t size);
};

struct workbook {
    struct packed_file *file;
    gk_status status; /* of the first failure; it stops the parser */
    gk_text fault;
    bool is_past_limit; /* that failure is of the whole workbook, and not only of one tab */

    XML_Parser parser; /* while workbook_parse() is at work */
    struct xml_handlers handlers;
    void *self;
    size_t depth, skipped_depth;

    gk_text strings;        /* the text of all cells */
    struct tab_cell *cells; /* of the tab that is being read */
    size_t cell_count, cell_capacity;
    struct tab_merge *merges;
    size_t merge_count, merge_capacity;
    uint64_t repeated_cells, tab_bytes; /* in all the tabs so far */
};

/* workbook.c */

/* Parses the XML file with this path in the zip. Gives false if the file could not be opened. It is
 * no failure if there is no such file, or if `path` is NULL. */
bool workbook_parse(struct workbook *book, const char *path, struct xml_handlers handlers,
                    void *self);
/* The same for a file that the workbook must have. */
void workbook_require(struct workbook *book, const char *path, struct xml_handlers handlers,
                      void *self);
/* From a start handler: no handler is called for this element's contents or its end. */
void workbook_skip_element(struct workbook *book);
/* The value of the attribute with this name, whatever its prefix, or "". */
const char *workbook_attribute(const char **attributes, const char *name);
/* The attribute's value as a whole number, or 0. */
uint32_t workbook_number(const char **attributes, const char *name);
void workbook_fail(struct workbook *book, gk_status status, const char *cause);
/* Fails if an allocation did not succeed. */
void workbook_check_memory(struct workbook *book, bool succeeded);
/* Fails because the workbook has more than `excess`, which is a phrase such as "10,000 tabs". */
void workbook_exceed(struct workbook *book, const char *excess);

/* tab.c */

/* Appends to book->strings. Tabs and line breaks become spaces. */
void tab_add_text(struct workbook *book, const char *text, size_t size);
void tab_add_string(struct workbook *book, const char *string);
void tab_add_number(struct workbook *book, double number);
void tab_add_time(struct workbook *book, double seconds);
/* All that was appended to book->strings from `start` on, without spaces round it. */
struct cell_text tab_text_since(const struct workbook *book, size_t start);
/* An empty text adds no cell. */
void tab_add_cell(struct workbook *book, uint64_t row, uint64_t column, struct cell_text text);
/* The same for a cell that the file does not spell out, but gives as a repetition of another. */
void tab_repeat_cell(struct workbook *book, uint64_t row, uint64_t column, struct cell_text text);
void tab_add_merge(struct workbook *book, struct tab_merge merge);
/* Holds the cells that were added as a member with this label, if there are any. After a failure
 * that is not of the whole workbook, it holds that as an unreadable member, and clears it. */
void tab_finish(struct workbook *book, const char *label);

void xlsx_read(struct workbook *book);
void ods_read(struct workbook *book);

#endif
