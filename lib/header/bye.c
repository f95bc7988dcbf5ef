/* What people write in place of an opponent. */
#include "header/bye.h"

#include "base/chars.h"

bool name_is_bye(const char *name)
{
    static const char *const words[] = {
        "",          "bye",      "halfpointbye", "fullpointbye", "zeropointbye",
        "notpaired", "unpaired", "noopponent",   "exempt",       "exempte",
        "spielfrei", "freilos",  "nonapparié",   "nonapparie",   NULL};
    /* Most names differ from every word in their first two letters, which is quick to see. */
    bool may_match = !is_letter(name[0]) || !is_letter(name[1]);
#pragma GCC unroll 16
    for (size_t i = 1; i < COUNT_OF(words) - 1; i++)
        may_match =
            may_match || (to_lower(name[0]) == words[i][0] && to_lower(name[1]) == words[i][1]);
    if (!may_match)
        return false;
    char letters[16];
    size_t size = 0;
    for (const char *at = name; *at && !(size && is_one_of(*at, "([")); at++) {
        if (starts_with(at, "–") || starts_with(at, "—"))
            at += strlen("–") - 1;
        else if (size == sizeof letters)
            return false;
        else if (!is_one_of(*at, " ()[]<>*-"))
            letters[size++] = *at;
    }
    return find_word(words, letters, size) >= 0;
}
