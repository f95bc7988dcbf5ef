/* Goes through the members of an input that is a container, such as a zip archive, a workbook or a
 * saved mail. The unpacking is done by a module, which is loaded when it is first needed. */
#ifndef INPUT_MEMBERS_H
#define INPUT_MEMBERS_H

#include "input/inputs.h"

struct members;

/* `file` is open, and `reader` has just found that it is a container. Gives NULL, with the cause in
 * `why`, if the module cannot be loaded. */
struct members *members_open(struct input_cursor *cursor, struct input *file,
                             const gk_reader *reader, gk_text *why);
/* As inputs_next(), for the cursor's `members`. */
gk_status members_next(struct input_cursor *cursor, gk_reader *reader, gk_text *why);
/* Closes the container's file too. It accepts NULL. */
void members_close(struct members *members);

#endif
