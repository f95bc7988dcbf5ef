/* One row of a table, divided into cells, whether it was CSV, Markdown or MediaWiki. */
#ifndef FORMATS_TABLE_ROW_H
#define FORMATS_TABLE_ROW_H

#include "base/array.h"
#include "base/text.h"

enum { COLUMN_LIMIT = 256 };

/* These stand in a cell's marked text for the start and end of emphasis, and for a '(' that was
 * escaped. */
#define MARK_EMPHASIS '\1'
#define MARK_EMPHASIS_END '\2'
#define MARK_BRACKET '\3'

struct table_cell {
    const char *at, *end; /* in the source; `at` is where the text starts */
    const char *text;     /* without markup and outer spaces, and with TEXT_SLACK after it */
    const char *marked;   /* the same text with the marks above */
    uint32_t size;        /* of `text` */
};

/* A zeroed struct is empty. */
struct table_row {
    struct table_cell cells[COLUMN_LIMIT];
    size_t count;
    bool is_prose;      /* it is a line outside any table, given as one cell */
    bool is_too_wide;   /* it has text past the last column that is kept */
    bool failed;        /* memory ran out; the caller resets it */
    char separator;     /* of CSV; the caller sets it */
    struct arena texts; /* of the cells; the caller resets it */
    gk_text pending; /* the marked text of the cell being read; the caller checks it for failure */
};

#endif
