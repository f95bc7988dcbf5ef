/* The parts of the format json that its row in read.c names. */
#ifndef FORMATS_JSON_H
#define FORMATS_JSON_H

#include "formats/format.h"

line_test json_resumes, json_splits;
void json_write(struct writing *writing);

#endif
