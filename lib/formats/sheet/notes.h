/* Comments, glyphs and variations as the prose of a move table. */
#ifndef FORMATS_SHEET_NOTES_H
#define FORMATS_SHEET_NOTES_H

#include "formats/format.h"

struct markup {
    void (*escape)(gk_text *out, const char *string);
    const char *emphasis, *emphasis_end;
    const char *bracket; /* one that is not read back as the start of a variation */
    bool is_read;        /* so it keeps the commands that change the main line's play */
};

/* Sets `out` to the move at this item with the signs of its glyphs, not escaped. */
void notes_spell_move(struct writing *writing, size_t index, gk_text *out);
/* Appends, escaped, what stands from this item up to the next move of the main line. */
void notes_write(struct writing *writing, const struct markup *markup, size_t index, gk_text *out);
/* Warns of the commands that prose leaves out. */
void notes_lose_commands(struct writing *writing, const struct markup *markup);

#endif
