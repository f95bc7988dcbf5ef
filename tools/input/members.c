/* Goes through the members of an input that is a container. */
#include "input/members.h"

#include <dlfcn.h>
#include <gounki/container.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct members {
    struct input_cursor *cursor;
    struct input *file;
    const char *named; /* the file, or the member of it that the user named */
    const gk_container_module *module;
    gk_container *container;
    uint64_t passed_over;
    bool has_picked;      /* a member is, or is within, the one that the user named */
    bool has_verdict;     /* a member held a record, or it was reported why one did not */
    bool body_has_record; /* a form (plain or HTML) of the last mail's text held a record */
    /* The name of that text, which is passed over unless a later form holds a record. */
    char *empty_body;
    bool has_ended;
};

/* The module stays loaded, since GLib cannot be unloaded. */
static const gk_container_module *load_module(gk_text *why)
{
    static const char from_program[] = "/../lib/gounki/containers.so";
    static const gk_container_module *module;
    if (module)
        return module;
    char path[PATH_MAX + sizeof from_program];
    const ssize_t size = readlink("/proc/self/exe", path, PATH_MAX);
    char *const slash = size > 0 ? memrchr(path, '/', (size_t)size) : NULL;
    if (slash)
        memcpy(slash, from_program, sizeof from_program);
    void *const library = slash ? dlopen(path, RTLD_LAZY) : NULL;
    const gk_container_module *const found = library ? dlsym(library, "gk_containers") : NULL;
    if (found && !strcmp(found->version, gk_version()))
        return module = found;
    const char *const cause = found ? "it is of another release" : dlerror();
    cli_append(why, ", and the module for that cannot be loaded: %s",
               cause ? cause : "/proc is not mounted");
    return NULL;
}

/* Whether `name` is the member `outer`, or a member within it. */
static bool is_within(const char *name, const char *outer)
{
    const size_t size = strlen(outer);
    return !strncmp(name, outer, size) && (!name[size] || name[size] == '(');
}

static bool is_picked(const struct members *members, const char *name)
{
    return !members->file->member_name || is_within(name, members->file->member_name);
}

static bool leads_to_picked(const struct members *members, const char *name)
{
    return members->file->member_name && is_within(members->file->member_name, name);
}

static bool wants(void *self, const char *name, const char *path)
{
    const struct members *members = self;
    const struct cli *cli = members->cursor->cli;
    /* A pattern such as *.zip, which chose the container, cannot be meant for its members too. */
    return leads_to_picked(members, name) ||
           (is_picked(members, name) &&
            (inputs_takes_file(cli, path) ||
             (inputs_takes_file(cli, members->file->path) && inputs_is_usual_file(path))));
}

static void pass_over(void *self, const char *name)
{
    struct members *members = self;
    if (members->cursor->only_looks || !is_picked(members, name))
        return;
    members->passed_over++;
    inputs_pass_over(members->cursor->cli, name);
}

struct members *members_open(struct input_cursor *cursor, struct input *file,
                             const gk_reader *reader, gk_text *why)
{
    const gk_container_module *const module = load_module(why);
    if (!module)
        return NULL;
    struct members *members = cli_need(malloc(sizeof *members));
    *members = (struct members){cursor, file, cursor->name, .module = module};
    gk_container_input input = {.name = file->path,
                                .descriptor = file->descriptor,
                                .encoding = cli_value(cursor->cli, "encoding"),
                                .wants = wants,
                                .pass_over = pass_over,
                                .self = members};
    input.start = gk_reader_container(reader, &input.start_size);
    members->container = cli_need(module->open(&input));
    gk_text_clear(why);
    return members;
}

static void pass_over_empty_body(struct members *members)
{
    if (members->empty_body && !members->body_has_record)
        pass_over(members, members->empty_body);
    free(members->empty_body);
    members->empty_body = NULL;
}

static struct input *new_input(const struct members *members, const char *name, bool found)
{
    struct input *input = cli_need(malloc(sizeof *input));
    *input = (struct input){cli_need(strdup(name)), .found = found, .descriptor = -1,
                            .container = members->file};
    return input;
}

/* Starts the reader on a member. Gives GK_END if the member holds no game and is passed over. */
static gk_status open_member(struct members *members, const gk_container_member *next,
                             gk_reader *reader, gk_text *why)
{
    const gk_member *member = &next->member;
    const bool found = members->file->found || strcmp(member->name, members->named) != 0;
    const bool is_body = member->kind == GK_MEMBER_MAIL_BODY;
    if (next->is_alternative && members->body_has_record)
        return GK_END;
    if (!next->is_alternative)
        pass_over_empty_body(members);
    gk_reader_set(reader, "found", found ? "yes" : "no", NULL);
    gk_status status = gk_reader_open_member(reader, member, why);
    const bool has_record = status == GK_OK && gk_reader_format(reader);
    if (is_body)
        members->body_has_record = has_record;
    const bool may_hold_none = member->file_name ? inputs_is_table_or_markdown(member->file_name)
                                                 : member->kind != GK_MEMBER_TAB;
    if (status == GK_OK && !has_record && (is_body || (found && may_hold_none)))
        status = inputs_read_to_end(reader, NULL, NULL, why);
    if (status == GK_END && !is_body)
        pass_over(members, member->name);
    else if (status == GK_END && !next->is_cover_letter && !members->empty_body)
        members->empty_body = cli_need(strdup(member->name));
    if (status == GK_OK)
        members->cursor->open = new_input(members, member->name, found);
    members->has_verdict |= status == GK_OK && (has_record || !found);
    return status;
}

/* After the last member, reports a missing member or record that the user asked for, or a named
 * container that holds no game. */
static gk_status finish(struct members *members, gk_reader *reader, gk_text *why)
{
    const struct input *file = members->file;
    const struct inputs *inputs = members->cursor->cli->inputs;
    pass_over_empty_body(members);
    if (file->member_name && !members->has_picked && !members->has_verdict) {
        cli_put(why, "the file has no member of this name");
        return GK_ERROR_IO;
    }
    if (!members->has_verdict && file->found && !members->passed_over)
        pass_over(members, file->path);
    if (!members->has_verdict && !file->found) {
        const gk_member none = {members->named, .kind = GK_MEMBER_NONE};
        gk_reader_set(reader, "found", "no", NULL);
        cli_need_status(gk_reader_open_member(reader, &none, why));
        members->cursor->open = new_input(members, none.name, false);
        return GK_OK;
    }
    for (size_t i = 0; i < inputs->range_count && inputs->count == 1 && file->most_records; i++)
        if (inputs->ranges[i].first > file->most_records) {
            cli_append(why,
                       "there is no record %" PRIu64 ": records are counted in each member, and "
                       "a member can be named as in 'FILE(MEMBER)'",
                       inputs->ranges[i].first);
            return GK_ERROR_IO;
        }
    return GK_END;
}

gk_status members_next(struct input_cursor *cursor, gk_reader *reader, gk_text *why)
{
    struct members *members = cursor->members;
    while (!members->has_ended) {
        gk_container_member next;
        gk_status status = cli_need_status(members->module->next(members->container, &next, why));
        if (status == GK_END) {
            members->has_ended = true;
            cursor->name = members->named;
            return finish(members, reader, why);
        }
        const char *const name = cursor->name = next.member.name;
        if (!is_picked(members, name) && (status == GK_OK || !leads_to_picked(members, name))) {
            gk_text_clear(why);
            continue;
        }
        members->has_picked = true;
        if (status == GK_OK)
            status = open_member(members, &next, reader, why);
        members->has_verdict |= status != GK_OK && status != GK_END;
        if (status != GK_END)
            return status;
    }
    return GK_END;
}

void members_close(struct members *members)
{
    if (!members)
        return;
    members->module->close(members->container);
    inputs_close(members->file);
    free(members->empty_body);
    free(members);
}
