/* Keeps records apart that are copied from different places into one output. */
#include "common/seam.h"

#include <string.h>

void seam_close(struct output *output, unsigned edges, const char *next)
{
    static const char result[] = "*\n\n";
    const bool has_header =
        !strncmp(next, "---", 3) || (*next == '[' && !(edges & GK_EDGE_OPEN_TAGS));
    if (edges & GK_EDGE_OPEN && !has_header && !output_is_fresh(output))
        output_write(output, result, strlen(result));
}
