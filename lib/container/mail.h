/* Saved mail. */
#ifndef CONTAINER_MAIL_H
#define CONTAINER_MAIL_H

#include "container/level.h"

#include <gmime/gmime.h>

/* mail_parts.c: parses one message, and holds its text and its attachments as members of `level`.
 * Their names start with `name`. A part that cannot be read is held as an unreadable member. */
void mail_hold_parts(struct level *level, const char *name, GMimeStream *message);

/* mail_text.c: these append plain text as the sender saw it. */

/* From text in format=flowed (RFC 3676), whose lines are joined again. */
void mail_text_of_flowed(const char *text, size_t size, bool deletes_space, gk_text *out);
/* From HTML in UTF-8. Gives false if it could not be parsed to its end. */
bool mail_text_of_html(const char *html, size_t size, gk_text *out);

#endif
