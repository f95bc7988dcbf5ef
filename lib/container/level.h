/* Containers may hold containers, so an open gk_container is a stack of levels: the file itself, a
 * container that was found in it, and so on. Each level reads its bytes from a member of the level
 * before it. */
#ifndef CONTAINER_LEVEL_H
#define CONTAINER_LEVEL_H

#include "source/source.h"

enum { MIB = 1 << 20, READ_BLOCK = 64 << 10 };

/* Guards against a small file that unpacks to a huge one. All levels share it. */
struct unpack_budget {
    uint64_t packed;   /* bytes of the file itself */
    uint64_t unpacked; /* bytes that were made of them, at all levels together */
    uint64_t position; /* how far into the file the reading has come */
    uint64_t declared; /* what the file's own directory says that it unpacks to */
    bool is_exceeded;
    bool is_trial; /* the file is only being measured, and nobody reads its members */
};

/* How many more bytes may be unpacked. */
uint64_t budget_left(const struct unpack_budget *budget);
/* Counts bytes as unpacked, and fails if they are too many. */
gk_status budget_spend(struct unpack_budget *budget, uint64_t size, gk_text *why);
/* Whether so much has come out of so little that the rest of the file should be measured. */
bool budget_is_suspect(const struct unpack_budget *budget);
/* Appends the cause for unpacking too much to `why`, and gives GK_ERROR_IO. */
gk_status budget_refuse(gk_text *why);

/* A member that is in memory: a tab of a workbook, or a part of a mail. */
struct held_member {
    gk_container_member given; /* of which only the kind and the switches are filled in */
    gk_text name, file_name;
    gk_text bytes; /* if it is unreadable, the cause */
    size_t bytes_read;
    bool is_unreadable;
};

struct level {
    const gk_container_input *input;
    struct unpack_budget *budget;
    gk_text name, file_name;
    struct source source;
    bool is_file;       /* the first level, whose bytes are those of input->descriptor */
    bool source_failed; /* level_read() has given the source's failure to its caller */
    bool is_counted;    /* in a trial, the sizes in its directory are in the budget already */

    /* The rest is set by the function that opens a container of the level's kind. */
    /* Gives the next member, after the held ones. Instead it may hold more members, and give GK_OK
     * with no name. It is NULL if there are only held members. A failure with no name is of the
     * level as a whole. */
    gk_status (*next)(struct level *level, gk_member *member, gk_text *why);
    void (*free_state)(void *state);
    void *state;
    struct held_member *held;
    size_t held_count, held_capacity, held_given;
    bool failed; /* memory ran out for a member that was to be held */
};

/* Reads the level's own bytes. It is a gk_member's `read`, with a struct level as `self`. */
gk_status level_read(void *self, void *to, size_t *size, gk_text *why);
/* Appends a block of those bytes to `out`, and gives GK_END if there are no more. */
gk_status level_read_block(struct level *level, gk_text *out, gk_text *why);
/* Holds a member under the name `within(label)`, or `within` if `label` is NULL. The level takes
 * over the member's texts. */
void level_hold(struct level *level, const char *within, const char *label,
                struct held_member member);
/* Holds a member that cannot be read, with the cause. */
void level_hold_failure(struct level *level, const char *within, const char *label,
                        const char *cause);
/* Gives the next held member. After the last it frees them all, and gives GK_END. */
gk_status level_next_held(struct level *level, gk_container_member *next, gk_text *why);
/* Frees everything, and zeroes the struct. */
void level_close(struct level *level);

/* These open a level whose source is of their kind. */
gk_status archive_level_open(struct level *level, gk_text *why);
gk_status mail_level_open(struct level *level);

#endif
