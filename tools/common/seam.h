/* Keeps records apart that are copied from different places into one output. */
#ifndef COMMON_SEAM_H
#define COMMON_SEAM_H

#include "common/output.h"

/* Writes a result before `next`, if that would join a record with these gk_edge_flag. */
void seam_close(struct output *output, unsigned edges, const char *next);

#endif
