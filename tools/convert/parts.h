/* The parts of a record that --plies and --split-variations ask for. */
#ifndef CONVERT_PARTS_H
#define CONVERT_PARTS_H

#include "common/cli.h"

struct parts {
    struct cli *cli;
    char *first; /* the names of the plies, or NULL for all */
    const char *last;
    bool splits;
    gk_builder *builder;
    gk_record *cut, *line;
};

/* Exits 2 if the options are not understood. Gives false if they ask for no parts. */
bool parts_open(struct parts *parts, struct cli *cli);
void parts_close(struct parts *parts);
/* Gives the parts of a record to `write` until that fails, and gives false if it does. The record
 * must have no error, or have been through gk_record_salvage(). A part that cannot be made is
 * reported. */
bool parts_write(struct parts *parts, const gk_record *record,
                 bool (*write)(void *self, gk_record *part), void *self);

#endif
