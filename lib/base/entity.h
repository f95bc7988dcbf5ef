/* Character entities, which md4c leaves to its caller. */
#ifndef BASE_ENTITY_H
#define BASE_ENTITY_H

#include "base/text.h"

/* Appends the character of an entity such as "&nbsp;" or "&#233;", or else the entity itself. */
void entity_decode(const char *entity, size_t size, gk_text *out);

#endif
