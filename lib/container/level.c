/* What all kinds of container share: reading their bytes within the budget, and holding members. */
#include "container/level.h"

#include "base/array.h"

#include <stdlib.h>

/* Records compress about tenfold, and the XML of a workbook up to about fifty times. */
enum { FREE_MIB = 64, MOST_RATIO = 100, SUSPECT_MIB = 2, SUSPECT_RATIO = 15 };

uint64_t budget_left(const struct unpack_budget *budget)
{
    const uint64_t allowed = (uint64_t)FREE_MIB * MIB + MOST_RATIO * budget->packed;
    return allowed > budget->unpacked ? allowed - budget->unpacked : 0;
}

bool budget_is_suspect(const struct unpack_budget *budget)
{
    return budget->unpacked >
           budget->declared + (uint64_t)SUSPECT_MIB * MIB + SUSPECT_RATIO * budget->position;
}

gk_status budget_refuse(gk_text *why)
{
    return text_fail(why, GK_ERROR_IO,
                     "it unpacks to more than the limit, which is %d MiB plus %d times the size of "
                     "the file",
                     FREE_MIB, MOST_RATIO);
}

gk_status budget_spend(struct unpack_budget *budget, uint64_t size, gk_text *why)
{
    budget->is_exceeded |= size > budget_left(budget);
    budget->unpacked += size;
    return budget->is_exceeded ? budget_refuse(why) : GK_OK;
}

gk_status level_read(void *self, void *to, size_t *size, gk_text *why)
{
    struct level *level = self;
    struct source *source = &level->source;
    *size = source_take(source, to, *size);
    gk_status status = GK_OK;
    if (!*size && source->status != GK_OK)
        status = text_fail(why, source->status, "%s", text_string(&source->fault));
    else if (source->gzip)
        status = budget_spend(level->budget, *size, why);
    level->source_failed |= status != GK_OK;
    return status;
}

gk_status level_read_block(struct level *level, gk_text *out, gk_text *why)
{
    size_t size = READ_BLOCK;
    if (!text_reserve(out, size))
        return GK_ERROR_MEMORY;
    const gk_status status = level_read(level, out->data + out->size, &size, why);
    text_commit(out, size);
    return status == GK_OK && !size ? GK_END : status;
}

static void release_member(struct held_member *member)
{
    text_release(&member->name);
    text_release(&member->file_name);
    text_release(&member->bytes);
}

void level_hold(struct level *level, const char *within, const char *label,
                struct held_member member)
{
    text_put(&member.name, within);
    if (label)
        text_format(&member.name, "(%s)", label);
    if (member.name.failed || member.file_name.failed || member.bytes.failed ||
        !ARRAY_ADD(level->held, level->held_count, level->held_capacity, member)) {
        release_member(&member);
        level->failed = true;
    }
}

void level_hold_failure(struct level *level, const char *within, const char *label,
                        const char *cause)
{
    struct held_member member = {.is_unreadable = true};
    text_put(&member.bytes, cause);
    level_hold(level, within, label, member);
}

static gk_status read_held(void *self, void *to, size_t *size, gk_text *why)
{
    struct held_member *held = self;
    (void)why;
    if (*size > held->bytes.size - held->bytes_read)
        *size = held->bytes.size - held->bytes_read;
    memcpy(to, text_string(&held->bytes) + held->bytes_read, *size);
    held->bytes_read += *size;
    return GK_OK;
}

static void free_held(struct level *level)
{
    while (level->held_count)
        release_member(&level->held[--level->held_count]);
    level->held_given = 0;
}

gk_status level_next_held(struct level *level, gk_container_member *next, gk_text *why)
{
    if (level->failed)
        return GK_ERROR_MEMORY;
    if (level->held_given == level->held_count) {
        free_held(level);
        return GK_END;
    }
    struct held_member *held = &level->held[level->held_given++];
    *next = held->given;
    next->member.name = text_string(&held->name);
    next->member.file_name = held->file_name.data;
    next->member.read = read_held;
    next->member.self = held;
    return held->is_unreadable ? text_fail(why, GK_ERROR_IO, "%s", text_string(&held->bytes))
                               : GK_OK;
}

void level_close(struct level *level)
{
    if (level->state)
        level->free_state(level->state);
    free_held(level);
    free(level->held);
    source_close(&level->source);
    text_release(&level->name);
    text_release(&level->file_name);
    *level = (struct level){0};
}
